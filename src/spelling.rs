//! The nearest valid spelling, for error messages.

/// "; did you mean `x`?" for the known word nearest to `typed`, or nothing if none is near.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let scored = known
        .into_iter()
        .map(|word| (strsim::normalized_damerau_levenshtein(&typed, &word.to_lowercase()), word));
    scored
        .filter(|&(likeness, _)| likeness >= 0.4)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map_or_else(String::new, |(_, word)| format!("; did you mean `{word}`?"))
}
