//! Cells that must hold the same digits, one to one or set to set.

use std::sync::Arc;

use itertools::Itertools;

use super::contradiction::Contradiction;
use super::deduction::{Deduction, Deductions};
use crate::coach::hint::Technique;
use crate::coach::hint::known::{Balance, Extent, Fact, Possibilities, Unit};

/// Colouring: a cell's digit is somewhere in each unit, and where only one cell there can take it,
/// the two are equal.
pub fn equal_cells(board: &Possibilities) -> Deductions {
    let mut deductions = Vec::new();
    for (unit, cells) in Unit::finished(board, Extent::EVERYTHING) {
        let outside = board.survey.cells.iter().filter(|cell| !cells.contains(cell));
        for &cell in outside.filter(|&&cell| board.placed(cell).is_none()) {
            let digits = board.candidates(cell);
            let unseen = board.places(&cells, digits).filter(|&other| !board.sees(cell, other));
            let twin = unseen.exactly_one().ok();
            let fact = twin.and_then(|twin| Fact::lacks(twin, board.candidates(twin) - digits));
            let why = Contradiction::Unmatched(cell, unit);
            deductions.extend(fact.map(|fact| Deduction::new(fact, Technique::EqualCells, why)));
        }
    }
    Ok(deductions)
}

/// The law of leftovers: one set of cells can have a digit no more often than the other can.
pub fn same_digits(board: &Possibilities) -> Deductions {
    let mut deductions = Vec::new();
    for balance in Balance::all(board).into_iter().map(Arc::new) {
        let why = Contradiction::Unbalanced(Arc::clone(&balance));
        if why.shows(board) {
            return Err(why);
        }
        for (side, cells) in balance.cells.iter().enumerate() {
            let used_up = balance.used_up(side, 0, board);
            let open = cells.iter().filter(|&&cell| board.candidates(cell).len() > 1);
            let facts = open.filter_map(|&c| Fact::lacks(c, board.candidates(c) & used_up));
            deductions
                .extend(facts.map(|it| Deduction::new(it, Technique::SameDigits, why.clone())));
        }
    }
    Ok(deductions)
}
