//! Shrinking a set of reasons to those that matter.

/// A subset of `items` that is `enough`, from which no item can be dropped. All of `items` must be
/// enough, and so must any superset of what is. Earlier items are preferred.
pub fn subset<T: Copy>(mut items: Vec<T>, mut enough: impl FnMut(&[T]) -> bool) -> Vec<T> {
    let mut needed: Vec<T> = Vec::new();
    while !items.is_empty() && !enough(&needed) {
        // The shortest prefix that is enough ends in an item that is needed.
        let lengths: Vec<usize> = (1..items.len()).collect();
        let last =
            lengths.partition_point(|&length| !enough(&[&needed, &items[..length]].concat()));
        needed.insert(0, items[last]);
        items.truncate(last);
    }
    needed
}
