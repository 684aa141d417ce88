//! The size of a cell in characters, and where its parts lie.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::grid::{Cell, Shape, Step};
use crate::puzzle::Point;

/// A character's place, counted from the grid's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

impl Spot {
    pub fn moved(self, right: i32, down: i32) -> Self {
        Self { x: self.x + right, y: self.y + down }
    }

    /// Every spot of the rectangle from this one to `last`, in reading order.
    pub fn through(self, last: Self) -> impl Iterator<Item = Self> + Clone {
        iproduct!(self.y..=last.y, self.x..=last.x).map(|(y, x)| Self { x, y })
    }
}

/// The characters from one grid line to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scale {
    pub across: i32,
    pub down: i32,
}

impl Scale {
    /// Largest first.
    pub const ALL: [Self; 8] = [
        Self { across: 12, down: 6 },
        Self { across: 10, down: 5 },
        Self { across: 8, down: 4 },
        Self { across: 8, down: 3 },
        Self { across: 6, down: 3 },
        Self { across: 6, down: 2 },
        Self { across: 5, down: 2 },
        Self::SMALLEST,
    ];
    pub const SMALLEST: Self = Self { across: 4, down: 2 };

    /// The scale that zooming in from this one gives.
    pub fn zoomed(self) -> Self {
        let down = self.down + 2;
        Self { across: 2 * down, down }
    }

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

    /// Where a step from a cell's centre meets the grid: the middle of a side, or a corner.
    pub fn crossing(self, cell: Cell, step: Step) -> Spot {
        let (corner, centre) = (self.corner(cell), self.centre(cell));
        let pick = |part: i8, first: i32, middle: i32, pitch: i32| match part {
            ..0 => first,
            0 => middle,
            1.. => first + pitch,
        };
        Spot {
            x: pick(step.right, corner.x, centre.x, self.across),
            y: pick(step.down, corner.y, centre.y, self.down),
        }
    }

    /// The first and last spots inside a cell.
    pub fn inside(self, cell: Cell) -> (Spot, Spot) {
        let corner = self.corner(cell);
        (corner.moved(1, 1), corner.moved(self.across - 1, self.down - 1))
    }

    /// The spots of one side of a cell, between its junctions.
    pub fn side(self, cell: Cell, side: Step) -> impl Iterator<Item = Spot> + Clone {
        let ((first, last), Spot { x, y }) = (self.inside(cell), self.crossing(cell, side));
        if side.down == 0 {
            Spot { x, ..first }.through(Spot { x, ..last })
        } else {
            Spot { y, ..first }.through(Spot { y, ..last })
        }
    }

    /// The spots inside these cells, and on the lines between them.
    pub fn patch(self, cells: &[Cell]) -> Vec<Spot> {
        let mut sorted = cells.to_vec();
        sorted.sort_unstable();
        sorted.dedup();
        let mut spots = Vec::new();
        for &cell in &sorted {
            let has = |down, right| {
                sorted.binary_search(&Cell::new(cell.row + down, cell.col + right)).is_ok()
            };
            let (first, last) = self.inside(cell);
            let (right, below) = (has(0, 1), has(1, 0));
            spots.extend(first.through(last.moved(right.into(), below.into())));
            if right && below && !has(1, 1) {
                spots.pop();
            }
        }
        spots
    }

    /// The grid lines around these cells: those that touch one, and are not between two.
    pub fn frame(self, cells: &BTreeSet<Cell>) -> Vec<Spot> {
        let around = |&cell: &Cell| self.corner(cell).through(self.crossing(cell, Step::SE));
        let is_outer = |spot: &Spot| {
            spot.x == 0 || spot.y == 0 || !self.cells_at(*spot).all(|cell| cells.contains(&cell))
        };
        cells.iter().flat_map(around).filter(is_outer).sorted().dedup().collect()
    }

    /// The cell that holds a spot, or those that meet at it. They may lie beyond the far rim.
    pub fn cells_at(self, spot: Spot) -> impl Iterator<Item = Cell> + Clone {
        let span = |place: i32, pitch: i32| ((place - 1) / pitch) as u8..=(place / pitch) as u8;
        iproduct!(span(spot.y, self.down), span(spot.x, self.across)).map(|(r, c)| Cell::new(r, c))
    }

    /// The spot that a drawing's point falls on.
    pub fn nearest(self, point: Point, shape: Shape) -> Spot {
        let (x, y) = self.project(point, shape);
        Spot { x: x.round() as i32, y: y.round() as i32 }
    }

    /// A drawing's point in columns and rows. Margins stay small however large the cells are.
    pub fn project(self, point: Point, shape: Shape) -> (f32, f32) {
        let along = |place: f32, side: u8, pitch: i32, beyond: i32| {
            let within = place.clamp(0.0, side.into());
            within * pitch as f32 + (place - within) * beyond as f32
        };
        let x = along(point.col, shape.width, self.across, self.in_margin().across);
        (x, along(point.row, shape.height, self.down, self.in_margin().down))
    }

    /// The point that a spot shows.
    pub fn point_at(self, spot: Spot, shape: Shape) -> Point {
        let along = |place: i32, side: u8, pitch: i32, beyond: i32| {
            let within = place.clamp(0, i32::from(side) * pitch);
            within as f32 / pitch as f32 + (place - within) as f32 / beyond as f32
        };
        Point {
            row: along(spot.y, shape.height, self.down, self.in_margin().down),
            col: along(spot.x, shape.width, self.across, self.in_margin().across),
        }
    }

    /// How many columns a margin cell has on each side of its middle.
    pub fn margin_reach(self) -> i32 {
        (self.in_margin().across - 2) / 2
    }

    fn in_margin(self) -> Self {
        Self { across: self.across.min(6), down: 2 }
    }
}
