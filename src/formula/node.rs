//! The nodes that formulas are made of.

use std::ops::Not;

use super::{Measure, SharedGraph};
use crate::grid::{Cell, Place};

/// An integer in a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(pub(super) u32);

impl Term {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A statement in a formula: a [`Test`] or, under `!`, its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Truth(u32);

impl Truth {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub(super) fn of_test(index: u32) -> Self {
        Self(index << 1)
    }

    pub fn index(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for Truth {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl From<bool> for Truth {
    fn from(answer: bool) -> Self {
        if answer { Self::TRUE } else { Self::FALSE }
    }
}

/// One of a formula's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayerId(pub(super) usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Constant(i64),
    Digit(Cell),
    Layer(LayerId, Place),
    If(Truth, Term, Term),
    /// Terms, each with its coefficient.
    Sum(Vec<(i64, Term)>),
    Binary(Operation, Term, Term),
    Measure(SharedGraph, Measure),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    True,
    Same(Cell, Cell),
    AtMost(Term, Term),
    Equal(Term, Term),
    All(Vec<Truth>),
    Distinct(Vec<Term>),
    /// This cell's region has exactly one valid winner. Only ever required, never negated.
    Elects(LayerId, Cell),
}

/// Every operation is total: dividing by zero gives 0, and a result too large saturates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Product,
    /// Rounds down, as Python's `//` does.
    Quotient,
    /// Takes the divisor's sign, as Python's `%` does.
    Remainder,
    Max,
    Min,
    /// The absolute difference.
    Distance,
}

impl Operation {
    pub fn apply(self, a: i64, b: i64) -> i64 {
        let remainder = || match a.checked_rem(b) {
            Some(rest) if rest != 0 && (rest < 0) != (b < 0) => rest + b,
            rest => rest.unwrap_or(0),
        };
        match self {
            Self::Product => a.saturating_mul(b),
            Self::Quotient if b == 0 => 0,
            Self::Quotient => a.saturating_sub(remainder()).saturating_div(b),
            Self::Remainder => remainder(),
            Self::Max => a.max(b),
            Self::Min => a.min(b),
            Self::Distance => a.saturating_sub(b).saturating_abs(),
        }
    }
}

/// A variable of a formula, whose value depends on how the grid is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Unknown {
    Digit(Cell),
    Same(Cell, Cell),
    Layer(LayerId, Place),
}
