//! What placed digits rule out: the bookkeeping of pencil marks.

use super::{Game, Marks};
use crate::grid::{Cell, CellMap, DigitSet, Fragments, Position};
use crate::puzzle::Puzzle;

/// Tells which cells must differ: those in one house, in one fragment, or under a no-repeats clue.
pub(super) struct Repeats<'a> {
    pub puzzle: &'a Puzzle,
    pub fragments: &'a Fragments,
}

impl Repeats<'_> {
    pub fn are_banned(&self, a: Cell, b: Cell) -> bool {
        self.puzzle.rulebook.formula.must_differ(a, b)
            || (self.puzzle.grid.is_chaos() && self.fragments.same(a, b) == Some(true))
    }
}

/// For each empty cell, the digits that would repeat there.
pub(super) fn seen_digits(puzzle: &Puzzle, position: &Position) -> CellMap<DigitSet> {
    let fragments = puzzle.knowledge(position).fragments;
    let digit = |cell: Cell| puzzle.givens[cell].or(position.digits[cell]);
    let placed = CellMap::from_fn(puzzle.grid.shape, digit);
    let sees = |a, b| Repeats { puzzle, fragments: &fragments }.are_banned(a, b);
    CellMap::from_fn(puzzle.grid.shape, |cell| match placed[cell] {
        Some(_) => DigitSet::EMPTY,
        None => placed.filled().filter(|&(other, _)| sees(cell, other)).map(|(_, d)| d).collect(),
    })
}

/// Takes `digits` out of both kinds of pencil mark in a cell.
pub(super) fn strike(marks: &mut Marks, cell: Cell, digits: DigitSet) {
    marks.corner[cell] = marks.corner[cell] - digits;
    marks.position.centre[cell] = marks.position.centre[cell] - digits;
}

impl Game {
    /// The pencil marks that a placed digit rules out.
    pub fn ruled_out(&self) -> CellMap<DigitSet> {
        let (marks, seen) = (self.marks(), seen_digits(&self.seen(), self.position()));
        CellMap::from_fn(seen.shape(), |cell| {
            seen[cell] & (marks.corner[cell] | marks.position.centre[cell])
        })
    }
}
