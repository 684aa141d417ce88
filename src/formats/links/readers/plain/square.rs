//! Finding a grid among rows of cells, which may come with labels, margins and further grids.

use itertools::Itertools;

use super::rows::Row;
use super::{Attempt, size_for, symbols};
use crate::formats::links::LinkError;
use crate::formats::links::PLAIN_SIZES;
use crate::formats::links::contents::LinkContents;

pub fn attempt(mut rows: Vec<Row>) -> Option<Attempt> {
    let lines = rows.first()?.line..=rows.last()?.line;
    if rows.iter().all(|row| row.cells.is_empty()) {
        let (cells, fit) = (rows.len().pow(2), rows.len() - 1);
        return Some(Attempt { lines, cells, fit, outcome: Err(LinkError::Unaligned) });
    }
    let all = rows.clone();
    restore_empty_ends(&mut rows);
    drop_margins(&mut rows);
    drop_labels(&mut rows);
    let size = usual_length(&rows);
    let agreeing = rows.iter().filter(|row| row.cells.len() == size).count();
    let is_about_square = size > 3 && 2 * agreeing > size;
    let square = is_about_square.then(|| square(rows, size).and_then(|rows| grid(&rows)));
    let is_sized = PLAIN_SIZES.map(usize::from).contains(&size);
    let outcome = match square {
        Some(outcome) if outcome.is_ok() || is_sized => outcome,
        // If no grid has rows of this length, they may be one long line that was wrapped.
        Some(fault) => flowing(&all).or(fault),
        None => flowing(&all),
    };
    let cells = outcome.as_ref().map_or(agreeing * size, |contents| contents.canvas.area());
    Some(Attempt { lines, cells, fit: if is_about_square { agreeing } else { 0 }, outcome })
}

fn grid(rows: &[Row]) -> Result<LinkContents, LinkError> {
    let size = PLAIN_SIZES.into_iter().find(|&size| usize::from(size) == rows.len());
    let cells = rows.iter().flat_map(|row| &row.cells).copied().collect_vec();
    let boxes_across = rows.iter().map(|row| row.parts).all_equal_value().ok();
    symbols::grid(size.ok_or(LinkError::PlainSize(rows.len()))?, &cells, boxes_across)
}

/// Reads the cells as one sequence, however the lines are broken.
fn flowing(rows: &[Row]) -> Result<LinkContents, LinkError> {
    let cells = rows.iter().flat_map(|row| &row.cells).copied().collect_vec();
    if let Some(contents) = symbols::candidates_in_place(&cells) {
        return contents;
    }
    // In a collection each long line is a whole grid, and all are equally long. One grid that is
    // wrapped ends in a shorter line.
    let is_wrapped =
        size_for(cells.len()).is_some() && !rows.iter().map(|it| it.cells.len()).all_equal();
    let first_long = rows.iter().map(|row| &row.cells).find(|cells| cells.len() > 25);
    let cells =
        first_long.filter(|it| !is_wrapped && size_for(it.len()).is_some()).unwrap_or(&cells);
    symbols::grid(size_for(cells.len()).ok_or(LinkError::CellCount(cells.len()))?, cells, None)
}

fn usual_length(rows: &[Row]) -> usize {
    let counts = rows.iter().map(|row| row.cells.len()).counts();
    counts.into_iter().max_by_key(|&(length, count)| (count, length)).map_or(0, |it| it.0)
}

/// The `size` rows that make the grid, or an error if it is not clear which they are.
fn square(rows: Vec<Row>, size: usize) -> Result<Vec<Row>, LinkError> {
    let fits = |row: &Row| row.cells.len() == size;
    let rows = rows.into_iter().filter(|row| fits(row) || !row.is_empty()).collect_vec();
    // Lines of another length above and below the grid, such as a date, are skipped.
    let (first, last) = rows.iter().positions(fits).minmax().into_option().unwrap_or((0, 0));
    let mut body = rows[first..=last].to_vec();
    let filled = body.iter().filter(|row| !row.is_empty()).cloned().collect_vec();
    if body.len() > size && filled.len() >= size {
        body = filled;
    }
    if body.len() > size && body.len() <= size + 2 && counts_up(&body[0].cells) {
        body.remove(0);
        body.pop_if(|row| counts_up(&row.cells));
    }
    let ends_there = match body.get(size..) {
        None => false,
        Some(rest) if rest.iter().all(Row::is_empty) => rest.is_empty() || !body[0].is_empty(),
        Some(rest) => rest[0].follows_empty_line || rest.len().is_multiple_of(size),
    };
    if ends_there && body[..size].iter().all(fits) {
        body.truncate(size);
        return Ok(body);
    }
    let suspects = if body.len() < size || !body.iter().all(fits) { &rows[..] } else { &[] };
    let misfits = suspects.iter().filter(|row| !fits(row));
    Err(match misfits.min_by_key(|row| row.cells.len().abs_diff(size)) {
        Some(row) => LinkError::RowLength { line: row.line, cells: row.cells.len(), size },
        None => {
            let [first, last] = [body.first(), body.last()].map(|it| it.map_or(0, |row| row.line));
            LinkError::RowCount { rows: body.len(), size, first, last }
        }
    })
}

/// Pads rows that have lost their trailing empty cells. Some programs leave those out of every row,
/// and trimming the text removes them from the last row.
fn restore_empty_ends(rows: &mut [Row]) {
    if !rows.iter().any(|row| row.cells.contains(&"")) {
        return;
    }
    let keeps_ends = |row: &Row| row.cells.last() == Some(&"") && !row.is_empty();
    let longest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let whole = if rows.iter().any(keeps_ends) { rows.len() - 1 } else { 0 };
    let length = if whole == 0 { longest } else { usual_length(rows) };
    let is_cut = |row: &&mut Row| row.cells.len() < length && row.cells.last() != Some(&"");
    rows[whole..].iter_mut().filter(is_cut).for_each(|row| row.cells.resize(length, ""));
}

/// Removes the empty columns to the left and right of a grid copied from a spreadsheet.
fn drop_margins(rows: &mut [Row]) {
    let length = usual_length(rows);
    let filled = rows.iter().flat_map(|row| row.cells.iter().positions(|cell| !cell.is_empty()));
    let Some((left, right)) = filled.minmax().into_option() else { return };
    let height = rows.iter().filter(|row| !row.is_empty()).count();
    let is_size = |size: usize| PLAIN_SIZES.map(usize::from).contains(&size);
    let kept = match () {
        () if is_size(length) && length <= rows.len() => return,
        () if left == 0 && is_size(rows.len()) && (right + 1..length).contains(&rows.len()) => {
            0..rows.len()
        }
        () if is_size(right + 1 - left) && right + 1 - left == height => left..right + 1,
        () => return,
    };
    for row in rows.iter_mut().filter(|row| row.cells.len() == length && kept.end <= length) {
        row.cells = row.cells[kept.clone()].to_vec();
    }
}

/// Takes away the rows' numbers or letters, on the left and on the right.
fn drop_labels(rows: &mut [Row]) {
    for on_left in [true, false] {
        let length = usual_length(rows);
        let Some(last) = length.checked_sub(1) else { return };
        let column = if on_left { 0 } else { last };
        let mut labelled = rows.iter_mut().filter(|row| row.cells.len() == length).collect_vec();
        let labels = labelled.iter().map(|row| row.cells[column]);
        let labels = labels.skip_while(|label| label.is_empty()).collect_vec();
        if (1..=2).contains(&length.saturating_sub(labels.len())) && counts_up(&labels) {
            labelled.iter_mut().for_each(|row| _ = row.cells.remove(column));
        }
    }
}

/// Whether these are 1, 2, 3 or r1, r2, r3 or 0, 1, 2 or A, B, C and so on. Letters may skip I.
fn counts_up(labels: &[&str]) -> bool {
    let number = |label: &&str| label.trim_start_matches(['r', 'R', 'c', 'C']).parse().ok();
    let numbered =
        |first: usize| labels.iter().map(number).eq((first..).map(Some).take(labels.len()));
    let letters = labels.concat().to_ascii_uppercase();
    let lettered =
        |skipped| ('A'..='Z').filter(|&it| it != skipped).take(labels.len()).eq(letters.chars());
    labels.len() > 3 && (numbered(0) || numbered(1) || lettered(' ') || lettered('I'))
}
