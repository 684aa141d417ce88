//! Sets of cells of a Chaos Construction, as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::grid::{Cell, Grid};

/// Bit `16 * row + col` stands for a cell, so that a whole set takes a step by shifting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u64; 4]);

const STRIDE: u8 = Grid::MAX_CHAOS_SIDE;
const _: () = assert!(STRIDE <= 16);

impl CellSet {
    pub const EMPTY: Self = Self([0; 4]);

    fn place(cell: Cell) -> (usize, u64) {
        let index = cell.row * STRIDE + cell.col;
        (usize::from(index / 64), 1 << (index % 64))
    }

    pub fn only(cell: Cell) -> Self {
        let mut set = Self::EMPTY;
        set.insert(cell);
        set
    }

    pub fn insert(&mut self, cell: Cell) {
        let (word, bit) = Self::place(cell);
        self.0[word] |= bit;
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let (word, bit) = Self::place(cell);
        self.0[word] & bit != 0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn first(self) -> Option<Cell> {
        let word = self.0.iter().position(|&word| word != 0)?;
        let index = word as u8 * 64 + self.0[word].trailing_zeros() as u8;
        Some(Cell::new(index / STRIDE, index % STRIDE))
    }

    /// The cells, in reading order.
    pub fn iter(mut self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            let (word, bit) = Self::place(cell);
            self.0[word] ^= bit;
            Some(cell)
        })
    }

    fn later(self, by: u8) -> Self {
        let carry = |word: usize| word.checked_sub(1).map_or(0, |low| self.0[low] >> (64 - by));
        Self(std::array::from_fn(|word| self.0[word] << by | carry(word)))
    }

    fn earlier(self, by: u8) -> Self {
        let carry = |word: usize| self.0.get(word + 1).map_or(0, |high| high << (64 - by));
        Self(std::array::from_fn(|word| self.0[word] >> by | carry(word)))
    }
}

/// The edges that may be crossed, each filed under the first of its cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passages {
    pub east: CellSet,
    pub south: CellSet,
}

impl Passages {
    /// The cells one crossing away from any of `cells`.
    pub fn beyond(&self, cells: CellSet) -> CellSet {
        ((cells & self.east).later(1) | (cells.earlier(1) & self.east))
            | ((cells & self.south).later(STRIDE) | (cells.earlier(STRIDE) & self.south))
    }

    /// The cells of `within` that `cell` is connected to.
    pub fn flood(&self, cell: Cell, within: CellSet) -> CellSet {
        let mut found = CellSet::only(cell);
        loop {
            let more = (self.beyond(found) & within) - found;
            if more.is_empty() {
                return found;
            }
            found |= more;
        }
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
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for CellSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for CellSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
