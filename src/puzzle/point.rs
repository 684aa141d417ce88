//! Places among the cells, for what is drawn between and beside them.

use std::ops::{Add, Mul, Sub};

use crate::grid::{Cell, Shape, Step};

/// A place in cell units: (0, 0) is the top left corner of r1c1, and (0.5, 0.5) its centre.
/// The margin lies below 0 and beyond the grid's size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub row: f32,
    pub col: f32,
}

pub const fn point(row: f32, col: f32) -> Point {
    Point { row, col }
}

pub fn centre_of(cell: Cell) -> Point {
    point(f32::from(cell.row) + 0.5, f32::from(cell.col) + 0.5)
}

impl From<Step> for Point {
    fn from(step: Step) -> Self {
        point(step.down.into(), step.right.into())
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.row + other.row, self.col + other.col)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.row - other.row, self.col - other.col)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        point(self.row * factor, self.col * factor)
    }
}

pub fn cell_under(shape: Shape, at: Point) -> Option<Cell> {
    let cell = Cell::new(at.row as u8, at.col as u8);
    (at.row >= 0.0 && at.col >= 0.0 && shape.contains(cell)).then_some(cell)
}
