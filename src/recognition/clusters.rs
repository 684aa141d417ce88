//! Sorting items into connected sets.

/// Groups items that are related, directly or through others.
pub fn clusters<T>(items: Vec<T>, are_related: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut clusters: Vec<Vec<T>> = Vec::new();
    for item in items {
        let touched =
            clusters.extract_if(.., |it| it.iter().any(|other| are_related(other, &item)));
        let mut merged: Vec<T> = touched.flatten().collect();
        merged.push(item);
        clusters.push(merged);
    }
    clusters
}
