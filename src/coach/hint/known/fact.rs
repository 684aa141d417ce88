//! What can be known about a grid, one statement at a time.

use std::ops::{BitOr, BitOrAssign};

use itertools::Either;

use crate::formula::{LayerId, Values};
use crate::grid::{Cell, Digit, DigitSet, Place, Shape};

/// A number that a cell or another place has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Var {
    Digit(Cell),
    /// A cell's value, where a rule makes that differ from its digit. It is an unknown of its own
    /// because people note what a cell may be worth and then reason about totals.
    Worth(Cell),
    Layer(LayerId, Place),
}

impl Var {
    pub fn place(self) -> Place {
        match self {
            Self::Digit(cell) | Self::Worth(cell) => cell.into(),
            Self::Layer(_, place) => place,
        }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.place().cells()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Is(Var, i64),
    /// The number has none of these values.
    Not(Var, Values),
    /// Two cells share a region, or do not.
    Pair(Cell, Cell, bool),
}

impl Fact {
    pub fn holds(cell: Cell, digit: Digit) -> Self {
        Self::Is(Var::Digit(cell), digit.number())
    }

    pub fn lacks(cell: Cell, digits: DigitSet) -> Option<Self> {
        Some(Self::Not(Var::Digit(cell), Values::of_digits(digits)?))
    }

    /// The ways in which it could be false.
    pub fn alternatives(self) -> impl Iterator<Item = Self> + Clone {
        match self {
            Self::Not(var, values) => Either::Left(values.iter().map(move |v| Self::Is(var, v))),
            _ => Either::Right([self.opposite()].into_iter()),
        }
    }

    /// Its negation. If it rules out several values, only the lowest is considered.
    pub fn opposite(self) -> Self {
        match self {
            Self::Is(var, value) => Self::Not(var, Values::only(value)),
            Self::Not(var, values) => Self::Is(var, values.low()),
            Self::Pair(a, b, same) => Self::Pair(a, b, !same),
        }
    }

    /// The number that it is about, if it is about one.
    pub fn var(self) -> Option<Var> {
        match self {
            Self::Is(var, _) | Self::Not(var, _) => Some(var),
            Self::Pair(..) => None,
        }
    }

    pub fn cells(self) -> Vec<Cell> {
        match self {
            Self::Is(var, _) | Self::Not(var, _) => var.cells().collect(),
            Self::Pair(a, b, _) => vec![a, b],
        }
    }
}

/// Something undecided that a supposition can be made about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    Var(Var),
    Pair(Cell, Cell),
}

/// The values of `all` that are not among `some`.
pub fn without(all: Values, some: Values) -> Option<Values> {
    match all.intersection(some) {
        None => Some(all),
        Some(_) => Values::of(all.iter().filter(|&value| !some.contains(value))),
    }
}

pub fn digits_of(values: Values) -> DigitSet {
    values.iter().filter_map(Digit::new).collect()
}

/// A set of cells' numbers and a set of cells' regions, as bits: what something reads, or what has
/// changed. On a grid beyond 11x11 several cells share a bit, which costs only needless work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    numbers: u128,
    regions: u128,
}

impl Extent {
    pub const NOTHING: Self = Self { numbers: 0, regions: 0 };
    pub const EVERYTHING: Self = Self { numbers: u128::MAX, regions: u128::MAX };

    fn bit(cell: Cell) -> u128 {
        1 << ((u32::from(cell.row) * 11 + u32::from(cell.col)) % u128::BITS)
    }

    pub fn number(cell: Cell) -> Self {
        Self { numbers: Self::bit(cell), regions: 0 }
    }

    pub fn numbers(cells: impl IntoIterator<Item = Cell>) -> Self {
        cells.into_iter().fold(Self::NOTHING, |all, cell| all | Self::number(cell))
    }

    /// The numbers of a place's cells. The whole grid has no cells, and borrows the bit of r1c1.
    pub fn place(place: Place) -> Self {
        let first = Self::number(place.cells().next().unwrap_or_default());
        place.cells().fold(first, |all, cell| all | Self::number(cell))
    }

    pub fn region(cell: Cell) -> Self {
        Self { numbers: 0, regions: Self::bit(cell) }
    }

    pub fn is_exact(shape: Shape) -> bool {
        shape.width.max(shape.height) <= 11
    }

    /// How many cells' numbers are in every one of `extents`.
    pub fn shared_numbers(extents: impl Iterator<Item = Self>) -> usize {
        extents.fold(u128::MAX, |all, it| all & it.numbers).count_ones() as usize
    }

    pub fn meets(self, other: Self) -> bool {
        self.numbers & other.numbers | self.regions & other.regions != 0
    }

    pub fn has_regions(self) -> bool {
        self.regions != 0
    }
}

impl BitOr for Extent {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self { numbers: self.numbers | other.numbers, regions: self.regions | other.regions }
    }
}

impl BitOrAssign for Extent {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
