//! What lies under the mouse, on either sort of board.

use crate::grid::{Cell, Edge, Shape};
use crate::puzzle::Point;

/// A point where grid lines meet: the top left corner of the cell with these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridPoint {
    pub row: u8,
    pub col: u8,
}

impl GridPoint {
    /// The edge between this point and a neighbouring one. `None` if that runs along the rim.
    pub fn edge_to(self, other: Self, shape: Shape) -> Option<Edge> {
        let after = Cell::new(self.row.min(other.row), self.col.min(other.col));
        let before = match (self.row.abs_diff(other.row), self.col.abs_diff(other.col)) {
            (0, 1) => Cell::new(after.row.checked_sub(1)?, after.col),
            (1, 0) => Cell::new(after.row, after.col.checked_sub(1)?),
            _ => return None,
        };
        Edge::between(before, after).filter(|_| shape.contains(after))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    Cell(Cell),
    Edge(Edge),
    Corner(GridPoint),
}

/// Where the pointer is among the cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub shape: Shape,
    /// The pointer's place, in cells. It may be in the margin, or off the board altogether.
    pub point: Point,
    /// How near a grid line the pointer must be to count as on it, in cells down and across.
    pub slack: Point,
    /// Whether the board shows `point`, as a part of the grid or of its margin.
    pub is_in_view: bool,
}

impl Aim {
    /// The corner, edge or cell under the pointer. A side on the rim counts as the cell inside it.
    pub fn hit(self) -> Option<Hit> {
        let (cell, corner, gap) = (self.cell()?, self.nearest_corner()?, self.gap_to_corner());
        if gap.row < self.slack.row && gap.col < self.slack.col {
            return Some(Hit::Corner(corner));
        }
        let edge = self.side().and_then(|[from, to]| from.edge_to(to, self.shape));
        Some(edge.map_or(Hit::Cell(cell), Hit::Edge))
    }

    /// The ends of the side of a cell that the pointer is on, which may be a part of the rim.
    pub fn side(self) -> Option<[GridPoint; 2]> {
        let (cell, corner, gap) = (self.cell()?, self.nearest_corner()?, self.gap_to_corner());
        match (gap.row < self.slack.row, gap.col < self.slack.col) {
            (true, false) => Some([cell.col, cell.col + 1].map(|col| GridPoint { col, ..corner })),
            (false, true) => Some([cell.row, cell.row + 1].map(|row| GridPoint { row, ..corner })),
            _ => None,
        }
    }

    /// The cell under the pointer. The very middle of a grid line counts as the cell below it or to
    /// its right.
    pub fn cell(self) -> Option<Cell> {
        let row = (self.point.row as u8).min(self.shape.height - 1);
        let col = (self.point.col as u8).min(self.shape.width - 1);
        self.is_on_grid().then(|| Cell::new(row, col))
    }

    pub fn nearest_corner(self) -> Option<GridPoint> {
        let [row, col] = [self.point.row, self.point.col].map(|place| (place - 0.5).ceil() as u8);
        self.is_on_grid().then_some(GridPoint { row, col })
    }

    /// How far the nearest corner is, down and across.
    pub fn gap_to_corner(self) -> Point {
        let [row, col] = [self.point.row, self.point.col].map(|at| (at - at.round()).abs());
        Point { row, col }
    }

    fn is_on_grid(self) -> bool {
        let spans = |at: f32, slack: f32, cells: u8| -slack < at && at < f32::from(cells) + slack;
        self.is_in_view
            && spans(self.point.row, self.slack.row, self.shape.height)
            && spans(self.point.col, self.slack.col, self.shape.width)
    }
}
