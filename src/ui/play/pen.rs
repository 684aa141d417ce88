//! Drawing edges with the mouse.

use crate::game::{EdgeMark, Edit, Game};
use crate::grid::{Cell, Edge};
use crate::ui::aim::{Aim, Hit, Vertex};
use crate::ui::drag::by_sides;

/// How far a drag may overshoot a corner, in cells, without starting the next edge.
const OVERSHOOT: f32 = 0.3;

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

/// A drag along the grid's lines. They are thin and hands waver, so a line counts only where the
/// pointer runs along it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracer {
    pen: Pen,
    corner: Vertex,
    aim: Aim,
    has_moved: bool,
}

impl Tracer {
    /// `None` unless the pointer is on a line.
    pub fn new(pen: Pen, aim: Aim) -> Option<Self> {
        let corner = aim.nearest_corner()?;
        let is_on_line = !matches!(aim.hit()?, Hit::Cell(_));
        is_on_line.then_some(Self { pen, corner, aim, has_moved: false })
    }

    pub fn go_to(&mut self, to: Aim, game: &mut Game) {
        // Counted in slacks, so that a tremor is no move and has no direction.
        let way = to.point - self.aim.point;
        let [down, across] =
            [way.row / to.slack.row, way.col / to.slack.col].map(|it| it.abs().round() as u32);
        if down.max(across) == 0 {
            return;
        }
        let from = std::mem::replace(&mut self.aim, to);
        let edge_along = |aim: Aim| match aim.hit()? {
            Hit::Edge(edge) if (edge.cells().0.col == edge.cells().1.col) == (across >= down) => {
                Some(edge)
            }
            _ => None,
        };
        let is_clear_of_corners = |aim: Aim| {
            let gap = aim.gap_to_corner();
            gap.row.max(gap.col) > OVERSHOOT
        };
        if !std::mem::replace(&mut self.has_moved, true) {
            self.pen.draw(edge_along(from).filter(|_| is_clear_of_corners(from)), game);
        }
        if edge_along(to).is_some() || matches!(to.hit(), Some(Hit::Corner(_))) {
            self.draw_to_corner(game);
            self.pen.draw(edge_along(to).filter(|_| is_clear_of_corners(to)), game);
        }
    }

    /// A click toggles its edge, and a drag ends at the nearest corner.
    pub fn lift(&mut self, game: &mut Game) {
        match self.aim.hit() {
            Some(Hit::Edge(edge)) if !self.has_moved => self.pen.draw(Some(edge), game),
            _ => self.draw_to_corner(game),
        }
    }

    fn draw_to_corner(&mut self, game: &mut Game) {
        let Some(to) = self.aim.nearest_corner() else { return };
        let (shape, from) = (self.aim.shape, self.corner);
        for next in by_sides(Cell::new(from.row, from.col), Cell::new(to.row, to.col)) {
            let next = Vertex { row: next.row, col: next.col };
            self.pen.draw(std::mem::replace(&mut self.corner, next).edge_to(next, shape), game);
        }
    }
}
