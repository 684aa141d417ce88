//! Sets of cells as bits, and flooding them across a square grid.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// Bit `i` stands for the `i`th cell in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn only(cell: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == cell / 64) << (cell % 64)))
    }

    #[inline]
    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64 % WORDS] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, cell: usize) {
        self.0[cell / 64 % WORDS] |= 1 << (cell % 64);
    }

    #[inline]
    pub fn remove(&mut self, cell: usize) {
        self.0[cell / 64 % WORDS] &= !(1 << (cell % 64));
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are at least two cells. This is cheaper than [`Self::len`].
    #[inline]
    pub fn has_several(self) -> bool {
        let several_in_a_word =
            self.0.iter().fold(0, |all, word| all | word & word.wrapping_sub(1));
        several_in_a_word != 0 || self.0.iter().filter(|&&word| word != 0).count() > 1
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(index * 64 + bit)
        })
    }

    /// Each cell moved `by` places later in reading order; `by` is 1 to 63.
    #[inline]
    fn later(self, by: u32) -> Self {
        let carry = |word: usize| if word == 0 { 0 } else { self.0[word - 1] >> (64 - by) };
        Self(std::array::from_fn(|word| self.0[word] << by | carry(word)))
    }

    #[inline]
    fn earlier(self, by: u32) -> Self {
        let carry = |word: usize| self.0.get(word + 1).map_or(0, |next| next << (64 - by));
        Self(std::array::from_fn(|word| self.0[word] >> by | carry(word)))
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::only(cell))
    }
}

macro_rules! wordwise {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $op for Bits<WORDS> {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                let combine = |$a: u64, $b: u64| $word;
                Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
            }
        }

        impl<const WORDS: usize> $assign for Bits<WORDS> {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

wordwise!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
wordwise!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
wordwise!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

/// The edges that may be crossed.
#[derive(Clone, Copy, Debug)]
pub struct Passages<const WORDS: usize> {
    width: u32,
    /// The cells whose right edge is open. `south` is the same for bottom edges.
    east: Bits<WORDS>,
    south: Bits<WORDS>,
}

impl<const WORDS: usize> Passages<WORDS> {
    /// An open edge is recorded at the cell to its left or above it. A row takes `width` bits.
    pub fn new(width: usize, east: Bits<WORDS>, south: Bits<WORDS>) -> Self {
        Self { width: width as u32, east, south }
    }

    pub fn all_open(size: usize) -> Self {
        Self {
            width: size as u32,
            east: (0..size * size).filter(|cell| cell % size < size - 1).collect(),
            south: (0..size * (size - 1)).collect(),
        }
    }

    pub fn close_between(&mut self, a: Bits<WORDS>, b: Bits<WORDS>) {
        self.east -= a & b.earlier(1) | b & a.earlier(1);
        self.south -= a & b.earlier(self.width) | b & a.earlier(self.width);
    }

    /// `cells` and the neighbours that they reach through open edges.
    #[inline]
    pub fn grow(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        let across = (cells & self.east).later(1) | cells.earlier(1) & self.east;
        let along = (cells & self.south).later(self.width) | cells.earlier(self.width) & self.south;
        cells | across | along
    }

    /// `cells` and all of `within` that connects to them.
    #[inline]
    pub fn flood(&self, mut cells: Bits<WORDS>, within: Bits<WORDS>) -> Bits<WORDS> {
        loop {
            let more = (self.grow(cells) & within) - cells;
            if more.is_empty() {
                return cells;
            }
            cells |= more;
        }
    }
}
