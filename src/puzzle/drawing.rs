//! What a setter drew, kept as it is because we know no rule for it.

use super::Point;
use crate::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

/// Whether a colour is the paper's.
pub fn is_white(Colour { red, green, blue }: Colour) -> bool {
    red.min(green).min(blue) > 247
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
