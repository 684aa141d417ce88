//! Phrases that several kinds share.

use itertools::Itertools;

use crate::english::listed;
use crate::formula::{Evaluation, Term, Values};
use crate::grid::Cell;
use crate::rules::Statement;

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

/// What a cell holds: "5 at r1c2", "4 or 6 at r1c2", or "any digit at r1c2".
pub fn held(e: &Evaluation, cell: Cell) -> String {
    let candidates = e.candidates(cell);
    if candidates == e.formula().grid().digits && candidates.len() > 1 {
        format!("any digit at {cell}")
    } else if candidates.len() > 4 {
        format!("any digit left at {cell}")
    } else {
        format!("{} at {cell}", listed(candidates.iter(), "or"))
    }
}

/// How `found` misses a number: "14, not 12".
pub fn missing(found: Values, wanted: i64) -> String {
    format!("{}, not {wanted}", found.against(Values::only(wanted)))
}

/// The digits of `cells` as far as they are decided: "2 < ? < 5".
pub fn digits_along(e: &Evaluation, cells: &[Cell], separator: &str) -> String {
    let digit = |&cell: &Cell| e.digit(cell).map_or_else(|| "?".to_owned(), |d| d.to_string());
    cells.iter().map(digit).join(separator)
}

/// Adds a line that never changes to the inspector.
pub fn caption(s: &mut Statement, cells: &[Cell], line: impl Into<String>) {
    let line = line.into();
    s.inspect(cells, move |_| vec![line.clone()]);
}

/// Digits in the least room that keeps them apart: "124", or "1,12".
pub fn packed(digits: &[i64]) -> String {
    digits.iter().join(if digits.iter().all(|digit| (0..10).contains(digit)) { "" } else { "," })
}
