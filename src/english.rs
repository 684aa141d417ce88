//! The grammar that messages share.

use std::fmt::Display;

use itertools::Itertools;

/// "1 cell", "3 cells" or "at least 1 cell".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let is_one = matches!(&*count, "1" | "at least 1" | "at most 1");
    format!("{count} {noun}{}", if is_one { "" } else { "s" })
}

/// "1, 2 and 3", with "and" or "or".
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let words = items.into_iter().map(|item| item.to_string()).collect_vec();
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

pub fn capitalised(name: &str) -> String {
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}

/// `text` with a capital, unless it starts with a cell's name or a file's.
pub fn sentence(text: &str) -> String {
    let first_word = text.split(' ').next().unwrap_or_default().trim_end_matches([',', ':']);
    let is_plain = first_word.bytes().all(|byte| byte.is_ascii_lowercase());
    if is_plain { capitalised(text) } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_cells_and_files_keep_their_case() {
        assert_eq!(sentence("pair: 1 and 2"), "Pair: 1 and 2");
        assert_eq!(sentence("r1c1 is 4"), "r1c1 is 4");
        assert_eq!(sentence("mine.toml is empty"), "mine.toml is empty");
    }
}
