//! Places on a grid and the steps between them.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

/// A cell, counted from 0 here and from 1 wherever a person sees it. Cells sort in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: u8,
    pub col: u8,
}

impl Cell {
    pub const fn new(row: u8, col: u8) -> Self {
        Self { row, col }
    }

    /// The number of orthogonal steps to `other`.
    pub fn distance(self, other: Self) -> usize {
        usize::from(self.row.abs_diff(other.row)) + usize::from(self.col.abs_diff(other.col))
    }

    pub fn step_to(self, other: Self) -> Step {
        let gap = |from: u8, to: u8| to.wrapping_sub(from).cast_signed();
        Step::new(gap(self.row, other.row), gap(self.col, other.col))
    }

    /// Whether the two share a side or a corner.
    pub fn touches(&self, other: &Self) -> bool {
        Step::RING.contains(&self.step_to(*other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", u16::from(self.row) + 1, u16::from(self.col) + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a cell; write one as r1c1, counting from 1")]
pub struct NotACell(String);

impl FromStr for Cell {
    type Err = NotACell;

    fn from_str(text: &str) -> Result<Self, NotACell> {
        let index = |number: &str| {
            let plain = number.bytes().all(|byte| byte.is_ascii_digit());
            number.parse::<u8>().ok().filter(|_| plain)?.checked_sub(1)
        };
        text.strip_prefix(['r', 'R'])
            .and_then(|rest| rest.split_once(['c', 'C']))
            .and_then(|(row, col)| Some(Self::new(index(row)?, index(col)?)))
            .ok_or_else(|| NotACell(text.to_owned()))
    }
}

/// Cells as files and messages list them: `r1c1 r1c2`.
pub fn names(cells: &[Cell]) -> String {
    cells.iter().join(" ")
}

/// A move across the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub down: i8,
    pub right: i8,
}

impl Step {
    pub const N: Self = Self::new(-1, 0);
    pub const E: Self = Self::new(0, 1);
    pub const S: Self = Self::new(1, 0);
    pub const W: Self = Self::new(0, -1);
    pub const NE: Self = Self::new(-1, 1);
    pub const SE: Self = Self::new(1, 1);
    pub const SW: Self = Self::new(1, -1);
    pub const NW: Self = Self::new(-1, -1);

    pub const ORTHOGONAL: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];
    pub const DIAGONAL: [Self; 4] = [Self::NE, Self::SE, Self::SW, Self::NW];
    pub const RING: [Self; 8] =
        [Self::N, Self::E, Self::S, Self::W, Self::NE, Self::SE, Self::SW, Self::NW];
    /// The compass names of [`Self::RING`], in its order.
    pub const COMPASS: [&str; 8] = ["n", "e", "s", "w", "ne", "se", "sw", "nw"];
    pub const KNIGHT: [Self; 8] = [
        Self::new(-2, -1),
        Self::new(-2, 1),
        Self::new(-1, -2),
        Self::new(-1, 2),
        Self::new(1, -2),
        Self::new(1, 2),
        Self::new(2, -1),
        Self::new(2, 1),
    ];

    pub const fn new(down: i8, right: i8) -> Self {
        Self { down, right }
    }

    pub const fn back(self) -> Self {
        Self::new(self.down.wrapping_neg(), self.right.wrapping_neg())
    }

    pub fn from_compass(name: &str) -> Option<Self> {
        let index = Self::COMPASS.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        Some(Self::RING[index])
    }

    pub fn compass(self) -> Option<&'static str> {
        Self::RING.iter().position(|&step| step == self).map(|index| Self::COMPASS[index])
    }
}

/// The side that two neighbours share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge(Cell, Cell);

impl Edge {
    pub fn between(a: Cell, b: Cell) -> Option<Self> {
        (a.distance(b) == 1).then(|| Self(a.min(b), a.max(b)))
    }

    /// The two neighbours, in reading order.
    pub fn cells(self) -> (Cell, Cell) {
        (self.0, self.1)
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}
