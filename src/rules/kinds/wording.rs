//! Phrases that several kinds share.

use itertools::Itertools;

use crate::formula::{Evaluation, Term};

/// A sum as far as it is decided: "4+5 = 9", or "4+?+2 = 6 so far".
pub fn running_sum(e: &Evaluation, terms: &[Term]) -> String {
    let values: Vec<Option<i64>> = terms.iter().map(|&term| e.value(term)).collect();
    let parts =
        values.iter().map(|value| value.map_or("?".to_owned(), |v| v.to_string())).join("+");
    let total: i64 = values.iter().flatten().sum();
    match values.iter().flatten().count() {
        0 => parts,
        known if known < values.len() => format!("{parts} = {total} so far"),
        1 => parts,
        _ => format!("{parts} = {total}"),
    }
}
