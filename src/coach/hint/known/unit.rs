//! Houses and regions, as places that hold each digit once.

use std::borrow::Cow;

use super::{Extent, Possibilities, Terrain};
use crate::grid::{Cell, DigitSet};

/// Somewhere that holds each digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// The group with this index, which has as many cells as there are digits.
    Group(usize),
    /// The region of this cell in a Chaos Construction, finished or not.
    Region(Cell),
}

impl Unit {
    /// The full groups that `changed` touches, and the finished regions.
    pub fn finished<'s>(
        board: &Possibilities<'s>,
        changed: Extent,
    ) -> impl Iterator<Item = (Self, Cow<'s, [Cell]>)> {
        let size = board.survey.size;
        let groups = board.survey.groups_in(changed).filter(move |it| it.1.cells.len() == size);
        let regions = board.fragments().filter(move |(_, cells)| cells.len() == size);
        let units = groups.map(|it| Self::Group(it.0)).chain(regions.map(|it| Self::Region(it.0)));
        units.map(|unit| (unit, unit.cells(board)))
    }

    /// Its cells or, for an unfinished region, those that it can reach.
    pub fn cells<'s>(self, board: &Possibilities<'s>) -> Cow<'s, [Cell]> {
        match self {
            Self::Group(index) => Cow::Borrowed(&board.survey.groups[index].cells),
            Self::Region(cell) if board.mates(cell).len() == board.survey.size => {
                board.mates(cell).iter().collect()
            }
            Self::Region(cell) => Terrain::new(board).reach(cell).iter().collect(),
        }
    }

    /// Those of its cells that may hold any of `digits`.
    pub fn places(self, digits: DigitSet, board: &Possibilities) -> Vec<Cell> {
        board.places(&self.cells(board), digits).collect()
    }
}
