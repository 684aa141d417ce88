//! The cells that a player can mark: those of the grid, and those of the margin around it.

use std::fmt;

use crate::grid::{Cell, Grid, Shape, Step};
use crate::puzzle::{Point, point};

/// A cell of the grid or of its margin. The margin lies below 0 and beyond the grid's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoardCell {
    pub row: i8,
    pub col: i8,
}

impl BoardCell {
    /// How many cells deep the margin is.
    pub const MARGIN: i8 = 4;

    pub fn under(at: Point) -> Self {
        Self { row: at.row.floor() as i8, col: at.col.floor() as i8 }
    }

    pub fn centre(self) -> Point {
        point(f32::from(self.row) + 0.5, f32::from(self.col) + 0.5)
    }

    pub fn moved(self, Step { down, right }: Step) -> Self {
        Self { row: self.row.saturating_add(down), col: self.col.saturating_add(right) }
    }

    pub fn step_to(self, other: Self) -> Step {
        Step::new(other.row.saturating_sub(self.row), other.col.saturating_sub(self.col))
    }

    /// The cell of the grid that this is, unless it is in the margin.
    pub fn in_grid(self, shape: Shape) -> Option<Cell> {
        let cell = Cell::new(self.row.try_into().ok()?, self.col.try_into().ok()?);
        shape.contains(cell).then_some(cell)
    }

    /// The cell of the grid that this is, unless it is in the margin or a hole.
    pub fn playable(self, grid: &Grid) -> Option<Cell> {
        self.in_grid(grid.shape).filter(|&cell| grid.is_playable(cell))
    }

    pub fn nearest_in_grid(self, shape: Shape) -> Cell {
        let clamp = |index: i8, count: u8| index.max(0).cast_unsigned().min(count - 1);
        Cell::new(clamp(self.row, shape.height), clamp(self.col, shape.width))
    }

    /// Whether it is in the grid or the margin, and not beyond.
    pub fn is_on_board(self, shape: Shape) -> bool {
        let Step { down, right } = Self::from(self.nearest_in_grid(shape)).step_to(self);
        [down, right].iter().all(|gap| (-Self::MARGIN..=Self::MARGIN).contains(gap))
    }
}

impl From<Cell> for BoardCell {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row.cast_signed(), col: cell.col.cast_signed() }
    }
}

/// Extends the grid's numbering into the margin, so that `r0c1` is above `r1c1`.
impl fmt::Display for BoardCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", i16::from(self.row) + 1, i16::from(self.col) + 1)
    }
}
