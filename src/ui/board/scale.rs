//! The size of a cell in characters, and the room that a puzzle needs around its grid.

use crate::grid::{Cell, Shape};
use crate::puzzle::Puzzle;

/// A character's place, counted from the grid's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

/// The characters from one grid line to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub across: i32,
    pub down: i32,
}

impl Scale {
    /// Largest first. Widths are even, so that a cell has a middle column.
    pub const ALL: [Self; 7] = [
        Self { across: 12, down: 6 },
        Self { across: 10, down: 5 },
        Self { across: 8, down: 4 },
        Self { across: 8, down: 3 },
        Self { across: 6, down: 3 },
        Self { across: 6, down: 2 },
        Self { across: 4, down: 2 },
    ];

    /// Whether a cell has a single row.
    pub fn is_small(self) -> bool {
        self.down == 2
    }

    /// The junction at a cell's top left.
    pub fn corner(self, cell: Cell) -> Spot {
        Spot { x: i32::from(cell.col) * self.across, y: i32::from(cell.row) * self.down }
    }

    pub fn far_corner(self, shape: Shape) -> Spot {
        self.corner(Cell::new(shape.height, shape.width))
    }

    /// Where a cell's digit goes. Of two middle rows it is the lower, which leaves labels room.
    pub fn centre(self, cell: Cell) -> Spot {
        let Spot { x, y } = self.corner(cell);
        Spot { x: x + self.across / 2, y: y + (self.down + 1) / 2 }
    }
}

/// The characters beyond each side of the rim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margins {
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
    pub left: i32,
}

impl Margins {
    pub fn of(_: &Puzzle, _: Scale) -> Self {
        Self::default()
    }

    /// The first and last spots of a board.
    pub fn bounds(self, shape: Shape, scale: Scale) -> (Spot, Spot) {
        let Spot { x, y } = scale.far_corner(shape);
        (Spot { x: -self.left, y: -self.top }, Spot { x: x + self.right, y: y + self.bottom })
    }

    /// The numbers of columns keep away from outside clues, for which they could be mistaken.
    pub fn numbers_below(self) -> bool {
        self.top > 0 && self.bottom == 0
    }

    pub fn numbers_right(self) -> bool {
        self.left > 0 && self.right == 0
    }
}
