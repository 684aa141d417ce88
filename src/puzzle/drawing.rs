//! What a setter drew, kept as it is because we know no rule for it.

use crate::grid::Cell;

/// A place in cell units: (0, 0) is the top left corner of r1c1, and (0.5, 0.5) its centre.
/// The margin lies below 0 and beyond the grid's size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub row: f32,
    pub col: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

/// Lengths are in cells, and a colour that is `None` is not painted.
#[derive(Clone, Debug, PartialEq)]
pub enum Drawing {
    Line {
        points: Vec<Point>,
        colour: Colour,
        thickness: f32,
        arrowhead: bool,
    },
    /// A rectangle or, if `round`, a circle or pill, turned by `angle` degrees.
    Shape {
        centre: Point,
        width: f32,
        height: f32,
        round: bool,
        angle: f32,
        fill: Option<Colour>,
        outline: Option<Colour>,
    },
    Text {
        centre: Point,
        text: String,
        size: f32,
    },
    Cage {
        cells: Vec<Cell>,
        label: Option<String>,
    },
}
