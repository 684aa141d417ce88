//! The few primitives that every clue is drawn with.

pub use crate::colour::Hue;
use crate::grid::{Cell, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    /// A dashed outline, with its label at the top left.
    Cage {
        cells: Vec<Cell>,
        label: Option<String>,
    },
    /// A line through cell centres. `tag` tells its kind apart without colour.
    Line {
        path: Vec<Cell>,
        hue: Hue,
        tag: Option<char>,
        start: Cap,
        end: Cap,
    },
    /// A circle or pill, and an arrow from the bulb cell that touches the shaft.
    Arrow {
        bulb: Vec<Cell>,
        shaft: Vec<Cell>,
    },
    /// A mark on the side that two neighbours share.
    EdgeMark {
        from: Cell,
        to: Cell,
        symbol: EdgeSymbol,
    },
    CornerText {
        cell: Cell,
        corner: Corner,
        text: String,
    },
    /// Text where four cells meet; `top_left` is the first of them.
    Vertex {
        top_left: Cell,
        text: String,
    },
    /// A shape around a cell's digit.
    Token {
        cell: Cell,
        shape: TokenShape,
        filled: bool,
    },
    /// Tinted cells, with a `tag` in each.
    Shade {
        cells: Vec<Cell>,
        hue: Hue,
        tag: char,
    },
    /// Small arrows in a cell.
    Rays {
        cell: Cell,
        steps: Vec<Step>,
    },
    /// Text outside the grid, one step back from `first`.
    Outside {
        first: Cell,
        inward: Step,
        text: String,
        tag: Option<char>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    Plain,
    /// A thermometer's bulb.
    Bulb,
    Circle,
    Diamond,
    Arrowhead,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EdgeSymbol {
    /// A solid arrowhead that points at `to`.
    Pointer,
    Diamond,
    WhiteDot,
    BlackDot,
    /// An inequality sign whose narrow end is at `from`.
    Less,
    /// A thick bar along the whole side.
    Wall,
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenShape {
    Circle,
    Square,
    Diamond,
}
