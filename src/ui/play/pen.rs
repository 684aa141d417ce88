//! Drawing edges with the mouse.

use ratatui::layout::Position;

use super::trail;
use crate::game::{EdgeMark, Edit, Game};
use crate::grid::{Cell, Edge};
use crate::ui::board::{Geometry, Hit, Vertex};

/// The first edge of a stroke decides whether all of it draws or erases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pen {
    Undecided(EdgeMark),
    Sets(Option<EdgeMark>),
}

impl Pen {
    /// Passing along the rim is no mistake, and draws nothing.
    pub fn draw(&mut self, edge: Option<Edge>, game: &mut Game) {
        let Some(edge) = edge else { return };
        let mark = match *self {
            Self::Undecided(mark) => Some(mark).filter(|_| game.marks().edge(edge) != Some(mark)),
            Self::Sets(mark) => mark,
        };
        *self = Self::Sets(mark);
        let _ = game.edit(Edit::SetEdge(edge, mark));
    }
}

/// A drag along the grid's lines. They are one character thick and hands waver, so a line counts
/// only where the pointer runs along it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tracer {
    pen: Pen,
    corner: Vertex,
    pointer: Position,
    has_moved: bool,
}

impl Tracer {
    /// `None` unless the pointer is on a line.
    pub fn new(pen: Pen, pointer: Position, board: &Geometry) -> Option<Self> {
        let corner = board.nearest_corner(pointer)?;
        let is_on_line = !matches!(board.hit(pointer)?, Hit::Cell(_));
        is_on_line.then_some(Self { pen, corner, pointer, has_moved: false })
    }

    pub fn go_to(&mut self, to: Position, board: &Geometry, game: &mut Game) {
        let from = std::mem::replace(&mut self.pointer, to);
        if from == to {
            return;
        }
        let is_across = from.x.abs_diff(to.x) >= from.y.abs_diff(to.y);
        let edge_along = |at: Position| match board.hit(at)? {
            Hit::Edge(edge) if (edge.cells().0.col == edge.cells().1.col) == is_across => {
                Some(edge)
            }
            _ => None,
        };
        // Overshooting a corner by one column must not start the next edge.
        let is_clear_of_corners = |at: Position| {
            let beside = [at.x.saturating_sub(1), at.x.saturating_add(1)];
            !beside.iter().any(|&x| matches!(board.hit(Position { x, ..at }), Some(Hit::Corner(_))))
        };
        if !std::mem::replace(&mut self.has_moved, true) {
            self.pen.draw(edge_along(from).filter(|_| is_clear_of_corners(from)), game);
        }
        if edge_along(to).is_some() || matches!(board.hit(to), Some(Hit::Corner(_))) {
            self.draw_to_corner(board, game);
            self.pen.draw(edge_along(to).filter(|_| is_clear_of_corners(to)), game);
        }
    }

    /// A click toggles its edge, and a drag ends at the nearest corner.
    pub fn lift(&mut self, board: &Geometry, game: &mut Game) {
        match board.hit(self.pointer) {
            Some(Hit::Edge(edge)) if !self.has_moved => self.pen.draw(Some(edge), game),
            _ => self.draw_to_corner(board, game),
        }
    }

    fn draw_to_corner(&mut self, board: &Geometry, game: &mut Game) {
        let Some(to) = board.nearest_corner(self.pointer) else { return };
        let (shape, from) = (game.puzzle().grid.shape, self.corner);
        for next in trail::by_sides(Cell::new(from.row, from.col), Cell::new(to.row, to.col)) {
            let next = Vertex { row: next.row, col: next.col };
            self.pen.draw(std::mem::replace(&mut self.corner, next).edge_to(next, shape), game);
        }
    }
}
