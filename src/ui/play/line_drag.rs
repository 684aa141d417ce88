//! Following the mouse along the grid's lines, for walls and for the pen.

use crate::grid::Cell;
use crate::ui::aim::{Aim, GridPoint, Hit};
use crate::ui::drag::by_sides;

/// How far a drag may overshoot a corner, in cells, without starting the next edge.
const OVERSHOOT: f32 = 0.3;

/// The first place of a stroke decides whether all of it draws or erases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrokeMark<Mark> {
    Undecided(Mark),
    Sets(Option<Mark>),
}

impl<Mark: Copy + PartialEq> StrokeMark<Mark> {
    /// The mark to put on a place that has the mark `there`. `None` erases.
    pub fn over(&mut self, there: Option<Mark>) -> Option<Mark> {
        let mark = match *self {
            Self::Undecided(mark) => Some(mark).filter(|_| there != Some(mark)),
            Self::Sets(mark) => mark,
        };
        *self = Self::Sets(mark);
        mark
    }
}

/// A drag along the grid lines. Hands waver, so a side counts only where the pointer runs along it.
/// Each move returns the sides of cells that it has passed, each as its two ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineDrag {
    corner: GridPoint,
    aim: Aim,
    has_moved: bool,
}

impl LineDrag {
    /// `None` unless the pointer is on a line or the rim.
    pub fn new(aim: Aim) -> Option<Self> {
        let corner = aim.nearest_corner()?;
        let is_on_line = aim.side().is_some() || matches!(aim.hit()?, Hit::Corner(_));
        is_on_line.then_some(Self { corner, aim, has_moved: false })
    }

    pub fn go_to(&mut self, to: Aim) -> Vec<[GridPoint; 2]> {
        // Movement is counted in units of `slack`, so that a tremor rounds to no move at all.
        let way = to.point - self.aim.point;
        let [down, across] =
            [way.row / to.slack.row, way.col / to.slack.col].map(|it| it.abs().round() as u32);
        let mut passed = Vec::new();
        if down.max(across) == 0 {
            return passed;
        }
        let from = std::mem::replace(&mut self.aim, to);
        let side_along =
            |aim: Aim| aim.side().filter(|[a, b]| (a.row == b.row) == (across >= down));
        let is_clear_of_corners = |aim: Aim| {
            let gap = aim.gap_to_corner();
            gap.row.max(gap.col) > OVERSHOOT
        };
        if !std::mem::replace(&mut self.has_moved, true) {
            passed.extend(side_along(from).filter(|_| is_clear_of_corners(from)));
        }
        if side_along(to).is_some() || matches!(to.hit(), Some(Hit::Corner(_))) {
            passed.extend(self.finish());
            passed.extend(side_along(to).filter(|_| is_clear_of_corners(to)));
        }
        passed
    }

    /// The side that was pressed, if the pointer has not moved since.
    pub fn clicked(&self) -> Option<[GridPoint; 2]> {
        self.aim.side().filter(|_| !self.has_moved)
    }

    /// The sides on the way to the nearest corner, where a drag ends.
    pub fn finish(&mut self) -> Vec<[GridPoint; 2]> {
        let Some(to) = self.aim.nearest_corner() else { return Vec::new() };
        let way = by_sides(Cell::new(self.corner.row, self.corner.col), Cell::new(to.row, to.col));
        let corners = way.into_iter().map(|next| GridPoint { row: next.row, col: next.col });
        corners.map(|next| [std::mem::replace(&mut self.corner, next), next]).collect()
    }
}
