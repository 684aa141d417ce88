//! Sets of cells, for grids no larger than the largest Chaos Construction.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::{Bits, Cell, Grid};

/// Bit `STRIDE * row + col` stands for a cell, whatever the grid's width.
pub(super) const STRIDE: usize = Grid::MAX_CHAOS_SIDE as usize;
pub(super) const WORDS: usize = STRIDE * STRIDE / 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSet(pub(super) Bits<WORDS>);

impl CellSet {
    pub const EMPTY: Self = Self(Bits::EMPTY);

    fn bit(cell: Cell) -> usize {
        usize::from(cell.row) * STRIDE + usize::from(cell.col)
    }

    fn cell(bit: usize) -> Cell {
        Cell::new((bit / STRIDE) as u8, (bit % STRIDE) as u8)
    }

    pub fn only(cell: Cell) -> Self {
        Self::from_iter([cell])
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0.insert(Self::bit(cell));
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0.contains(Self::bit(cell))
    }

    pub fn len(self) -> usize {
        self.0.len()
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn first(self) -> Option<Cell> {
        self.0.first().map(Self::cell)
    }

    /// The cells, in reading order.
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        self.0.iter().map(Self::cell)
    }

    /// Divides the set into parts, given the part that each cell lies in.
    pub fn split(mut self, part: impl Fn(Cell) -> Self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let found = part(self.first()?);
            self = self - found;
            Some(found)
        })
    }
}

impl Default for CellSet {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitOr for CellSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for CellSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for CellSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
