//! What can make a board impossible to finish.

use std::sync::Arc;

use itertools::Itertools;

use crate::coach::hint::known::{
    Balance, Condition, Demand, Fillings, Possibilities, Survey, Terrain, TotalId, Unit, View,
};
use crate::grid::{Cell, Digit, DigitSet};
use crate::rules::ClueId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contradiction {
    /// A fact could not even be added. See [`Possibilities::clash`].
    Clash,
    /// The digits have fewer places in the unit than they need.
    NoPlace(Unit, DigitSet),
    /// Cells that all see each other have fewer digits than they need.
    Crowded(Vec<Cell>),
    /// The digit's places in these rows, or columns, lie in too few crossing lines for each to have
    /// one.
    Fish(Digit, Vec<usize>),
    /// Each candidate of the cell is the only candidate of one of the other cells, which it sees.
    Cornered(Cell, Vec<Cell>),
    /// The cell's digit, whichever it is, has no place in a unit that the cell is outside.
    Unmatched(Cell, Unit),
    Unbalanced(Arc<Balance>),
    /// This cell's region cannot grow to its size, or cannot connect.
    Cramped(Cell),
    /// This cell's area cannot be divided into regions.
    Indivisible(Cell),
    /// The listed cells lie one in each region, and none of those regions can reach the single
    /// cell.
    NoRegion(Cell, Vec<Cell>),
    Breaks(Condition),
    /// No way of filling the clue's or the total's cells satisfies it.
    Unfillable(Demand),
    /// Every digit of the cell is too small or too large for the total.
    OutOfRange(TotalId, Cell),
}

impl Contradiction {
    /// The clues that it arises in.
    pub fn clues(&self, survey: &Survey) -> Vec<ClueId> {
        match *self {
            Self::Breaks(it) | Self::Unfillable(Demand::Condition(it)) => {
                Vec::from_iter(survey.clue(it))
            }
            Self::NoPlace(Unit::Group(index), _) | Self::Unmatched(_, Unit::Group(index)) => {
                Vec::from_iter(survey.groups[index].clue())
            }
            Self::OutOfRange(id, _) | Self::Unfillable(Demand::Total(id)) => {
                survey.total(id).clues.clone()
            }
            _ => Vec::new(),
        }
    }

    /// Whether this contradiction, or a clash, is evident on `board`. Adding facts keeps it so.
    pub fn shows(&self, board: &Possibilities) -> bool {
        if board.clash().is_some() {
            return true;
        }
        match *self {
            Self::Clash => false,
            Self::NoPlace(unit, digits) => {
                board.places(&unit.cells(board), digits).count() < digits.len()
            }
            Self::Crowded(ref cells) => {
                board.candidates_of(cells).len() < cells.len()
                    && cells.iter().array_combinations().all(|[&a, &b]| board.sees(a, b))
            }
            Self::Fish(digit, ref groups) => {
                let only = DigitSet::only(digit);
                let all =
                    groups.iter().flat_map(|&g| Unit::Group(g).places(only, board)).collect_vec();
                let lines = |line: fn(&Cell) -> u8| all.iter().map(line).unique().count();
                let is_row = board.survey.groups[groups[0]].cells.iter().map(|c| c.row).all_equal();
                lines(if is_row { |cell| cell.col } else { |cell| cell.row }) < groups.len()
            }
            Self::Cornered(cell, ref others) => {
                let seen = others.iter().filter(|&&other| board.sees(cell, other));
                let taken = seen.filter_map(|&other| board.candidates(other).single()).collect();
                (board.candidates(cell) - taken).is_empty()
            }
            Self::Unmatched(cell, unit) => {
                unit.places(board.candidates(cell), board).iter().all(|&it| board.sees(cell, it))
            }
            Self::Unbalanced(ref balance) => balance.is_upset(board),
            Self::Cramped(cell) => !Terrain::new(board).has_room(cell),
            Self::Indivisible(cell) => {
                !Terrain::new(board).area(cell).len().is_multiple_of(board.survey.size)
            }
            Self::NoRegion(cell, ref anchors) => {
                let terrain = Terrain::new(board);
                anchors.iter().array_combinations().all(|[&a, &b]| board.are_apart(a, b))
                    && anchors.iter().all(|&anchor| !terrain.reach(anchor).contains(cell))
            }
            Self::Breaks(condition) => View::new(board).breaks(condition),
            Self::Unfillable(demand) => {
                Fillings::new(board, demand).is_some_and(|it| it.are_none_again(board))
            }
            Self::OutOfRange(id, cell) => {
                board.survey.total(id).out_of_range(cell, board) == board.candidates(cell)
            }
        }
    }
}
