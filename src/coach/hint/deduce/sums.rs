//! Deductions from totals: the least and the most that cells can make, and the ways to make them.

use super::clues::combinations;
use super::contradiction::Contradiction;
use super::deduction::{Deduction, Deductions};
use crate::coach::hint::Technique;
use crate::coach::hint::known::{Demand, End, Extent, Fact, Possibilities, TotalId};
use crate::grid::Digit;
use crate::solver::Stop;

/// An implied total's fillings are listed only if it has at most this many open cells.
const MOST_LEFT_OVER: usize = 4;

/// Applies a technique to the totals that `changed` touches, going through the fillings of no more
/// than `most_filled` cells.
pub fn totals(
    board: &Possibilities,
    changed: Extent,
    technique: Technique,
    most_filled: usize,
    stop: &Stop,
) -> Deductions {
    let totals: &mut dyn Iterator<Item = _> = match technique {
        Technique::Leftovers => &mut board.survey.implied_totals(),
        _ => &mut board.survey.stated_totals(),
    };
    let mut deductions = Vec::new();
    for (id, total) in totals.filter(|(_, total)| total.extent.meets(changed)) {
        let (by_bounds, by_fillings) = match (technique, total.open(board)) {
            (Technique::Clue, open) => (false, open <= 2),
            (Technique::Bounds, open) => (open > 2, false),
            (Technique::Combinations, open) => (false, (2..=most_filled).contains(&open)),
            (_, open) => (open > 2, open <= MOST_LEFT_OVER),
        };
        if by_bounds {
            deductions.extend(bounds(board, id, technique)?);
        }
        if by_fillings {
            deductions.extend(combinations(board, Demand::Total(id), technique, stop)?);
        }
    }
    Ok(deductions)
}

/// Rules out of each cell what is too small or too large for what the others can make.
pub fn bounds(board: &Possibilities, id: TotalId, technique: Technique) -> Deductions {
    let total = board.survey.total(id);
    let slack = (total.sum - total.bound(End::Least, None, board))
        .min(total.bound(End::Greatest, None, board) - total.sum);
    let digits = board.survey.puzzle.grid.digits;
    let ends = [digits.lowest(), digits.highest()].map(|end| end.map_or(0, Digit::number));
    let mut deductions = Vec::new();
    for (weight, cell) in total.terms() {
        if weight.abs() * (ends[1] - ends[0]) <= slack || board.placed(cell).is_some() {
            continue;
        }
        let (lost, why) = (total.out_of_range(cell, board), Contradiction::OutOfRange(id, cell));
        if lost == board.candidates(cell) {
            return Err(why);
        }
        deductions.extend(Fact::lacks(cell, lost).map(|it| Deduction::new(it, technique, why)));
    }
    Ok(deductions)
}
