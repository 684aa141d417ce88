//! Digits and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

/// What a cell can hold: 0 to [`Digit::MAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    pub const MAX: u8 = 31;

    pub fn new(number: impl TryInto<u8>) -> Option<Self> {
        number.try_into().ok().filter(|&number| number <= Self::MAX).map(Self)
    }

    pub fn get(self) -> u8 {
        self.0
    }

    /// The digit as formulas count it.
    pub fn number(self) -> i64 {
        self.0.into()
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u32);

impl DigitSet {
    pub const EMPTY: Self = Self(0);

    /// The digits from `low` to `high`, both included.
    pub fn span(low: u8, high: u8) -> Self {
        (low..=high).filter_map(Digit::new).collect()
    }

    pub fn only(digit: Digit) -> Self {
        Self(1 << digit.0)
    }

    /// Bit `d` stands for the digit `d`.
    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.0 & 1 == 1
    }

    pub fn insert(&mut self, digit: Digit) {
        self.0 |= 1 << digit.0;
    }

    pub fn remove(&mut self, digit: Digit) {
        self.0 &= !(1 << digit.0);
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn lowest(self) -> Option<Digit> {
        Digit::new(self.0.trailing_zeros())
    }

    pub fn highest(self) -> Option<Digit> {
        self.0.checked_ilog2().and_then(Digit::new)
    }

    /// The set's digit, if it has exactly one.
    pub fn single(self) -> Option<Digit> {
        self.lowest().filter(|_| self.len() == 1)
    }

    /// Each subset of `size` digits.
    pub fn subsets(self, size: usize) -> impl Iterator<Item = Self> {
        itertools::Itertools::combinations(self.iter(), size).map(Self::from_iter)
    }

    pub fn iter(mut self) -> impl Iterator<Item = Digit> + Clone {
        std::iter::from_fn(move || self.lowest().inspect(|&digit| self.remove(digit)))
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::EMPTY, |set, digit| set | Self::only(digit))
    }
}

impl BitOr for DigitSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for DigitSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for DigitSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
