//! Following the mouse through the cells, on any screen with a board.

use std::mem::replace;
use std::time::{Duration, Instant};

use super::aim::{Aim, Hit};
use crate::grid::Cell;

const DOUBLE_CLICK: Duration = Duration::from_millis(500);

/// Tells a double click from two single ones.
#[derive(Debug, Default)]
pub struct Clicks {
    last: Option<(Cell, Instant)>,
}

impl Clicks {
    /// Notes a click, and says whether it is the second of a pair.
    pub fn is_double(&mut self, cell: Cell) -> bool {
        let earlier = self.last.replace((cell, Instant::now()));
        let is_double =
            earlier.is_some_and(|(at, when)| at == cell && when.elapsed() < DOUBLE_CLICK);
        self.last.take_if(|_| is_double);
        is_double
    }

    /// A press that is dragged out of its cell was no click.
    pub fn drag_to(&mut self, aim: Aim) {
        self.last.take_if(|(cell, _)| aim.cell() != Some(*cell));
    }
}

/// A drag through cells, holding the cell that it has reached. Each move returns the cell that it
/// left and the one that it came to. A fast move skips cells, which [`by_sides`] or [`by_corners`]
/// can fill in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellDrag(pub Cell);

impl CellDrag {
    /// Ignores the pointer while it is on a grid line, so that a diagonal drag does not pick up the
    /// cells beside its path.
    pub fn go_to(&mut self, aim: Aim) -> Option<(Cell, Cell)> {
        let Hit::Cell(to) = aim.hit()? else { return None };
        Some((replace(&mut self.0, to), to))
    }

    /// The last move of a drag. A release on a grid line counts only if it is more than one step
    /// from the cell that was last reached.
    pub fn end_at(self, aim: Aim) -> Option<(Cell, Cell)> {
        let to = aim.cell()?;
        let is_in_dead_zone = aim.hit() != Some(Hit::Cell(to));
        (to.distance(self.0) > usize::from(is_in_dead_zone)).then_some((self.0, to))
    }
}

/// The cells after `from` up to `to`, on as straight a path as orthogonal steps allow.
pub fn by_sides(from: Cell, to: Cell) -> Vec<Cell> {
    let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    let (mut down, mut across) = (0, 0);
    let halfway = |done: u8, other: u8| (2 * u16::from(done) + 1) * u16::from(other);
    let step = |_| {
        if halfway(down, cols) < halfway(across, rows) {
            down += 1
        } else {
            across += 1
        }
        Cell::new(towards(from.row, to.row, down), towards(from.col, to.col, across))
    };
    (0..from.distance(to)).map(step).collect()
}

/// Like [`by_sides`], but a step may be diagonal.
pub fn by_corners(from: Cell, to: Cell) -> Vec<Cell> {
    let steps = u16::from(from.row.abs_diff(to.row).max(from.col.abs_diff(to.col)));
    let part = |from: u8, to: u8, step: u16| {
        towards(from, to, ((u16::from(from.abs_diff(to)) * step + steps / 2) / steps) as u8)
    };
    (1..=steps).map(|n| Cell::new(part(from.row, to.row, n), part(from.col, to.col, n))).collect()
}

fn towards(from: u8, to: u8, by: u8) -> u8 {
    if to < from { from - by } else { from + by }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::grid::Shape;

    #[test]
    fn a_way_has_no_gap_and_ends_where_the_pointer_is() {
        let cells = Shape::square(7).cells();
        for (from, to) in iproduct!(cells.clone(), cells) {
            let (sides, corners) = (by_sides(from, to), by_corners(from, to));
            let steps = |trail: &[Cell]| {
                assert_eq!(trail.last().unwrap_or(&from), &to);
                [from].iter().chain(trail).tuple_windows().map(|(a, b)| a.step_to(*b)).collect_vec()
            };
            assert!(steps(&sides).iter().all(|step| step.down.abs() + step.right.abs() == 1));
            assert!(steps(&corners).iter().all(|step| step.down.abs().max(step.right.abs()) == 1));
        }
    }
}
