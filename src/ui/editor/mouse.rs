//! Selecting and placing clues with the mouse.

use crossterm::event::{KeyModifiers, MouseButton, MouseEventKind};

use super::{Editor, Said};
use crate::game::Selection;
use crate::grid::{Cell, Step};
use crate::rules::Footprint;
use crate::ui::aim::{Aim, Hit};
use crate::ui::drag::{CellDrag, by_corners, by_sides};
use crate::ui::input::{Input, Pointer};

impl Editor {
    pub(super) fn point(&mut self, pointer: &Pointer, input: &Input) -> Said {
        if let Some(rows) = input.wheel() {
            self.scroll.by(rows * 2);
        }
        let aim = self.placement?.aim(pointer.at, pointer.within);
        let is_adding = pointer.modifiers.intersects(KeyModifiers::ALT | KeyModifiers::CONTROL);
        match pointer.kind {
            MouseEventKind::Down(MouseButton::Left) if !is_adding => return self.press(aim),
            MouseEventKind::Down(_) => {
                let cell = aim.cell()?;
                self.select(self.selection.including(cell, !self.trail.contains(&cell)));
            }
            MouseEventKind::Drag(MouseButton::Left) => {
                let (from, to) = self.drag.as_mut()?.go_to(aim)?;
                self.drag_through(from, to);
            }
            MouseEventKind::Up(MouseButton::Left) => {
                if let Some((from, to)) = self.drag.take()?.end_at(aim) {
                    self.drag_through(from, to);
                }
                return self.release();
            }
            _ => {}
        }
        self.notice.take()
    }

    fn press(&mut self, aim: Aim) -> Said {
        self.gesture = None;
        let (footprint, grid) = (self.footprint(), &self.puzzle().grid);
        let there = match (footprint, aim.hit()) {
            (Some(Footprint::Edge), Some(Hit::Edge(edge))) => {
                Some(<[Cell; 2]>::from(edge.cells()).into())
            }
            (Some(it @ Footprint::Square), Some(Hit::Corner(at))) => {
                let cell =
                    Some(Cell::new(at.row, at.col)).filter(|&cell| grid.shape.contains(cell));
                cell.and_then(|cell| it.pointed(cell, Step::NW, grid))
            }
            (Some(it @ Footprint::RowOrColumn), None) => {
                from_margin(aim).and_then(|(first, inward)| it.pointed(first, inward, grid))
            }
            _ => None,
        };
        if let Some(cells) = there {
            self.select(Selection::only(cells[0]));
            return self.place_on(cells, "");
        }
        let cell = aim.cell()?;
        self.select(Selection::only(cell));
        self.drag = Some(CellDrag(cell));
        None
    }

    fn drag_through(&mut self, from: Cell, to: Cell) {
        let is_line = self.footprint().is_some_and(|it| it.is_traced() || it.is_pointed());
        if is_line {
            by_corners(from, to).into_iter().for_each(|cell| self.trace_to(cell));
        } else {
            for cell in by_sides(from, to) {
                self.select(self.selection.including(cell, true));
            }
        }
    }

    /// Places the clue at the end of a drag. An area is not placed yet, since more cells may be
    /// added.
    fn release(&mut self) -> Said {
        let (&[first, second, ..], footprint) = (&self.trail[..], self.footprint()?) else {
            return None;
        };
        match footprint.pointed(first, first.step_to(second), &self.puzzle().grid) {
            Some(cells) => self.place_on(cells, ""),
            None => (footprint.is_traced() || footprint.is_pointed()).then(|| self.place(""))?,
        }
    }
}

/// The cell beside a point in the margin, and the way from there into the grid.
fn from_margin(aim: Aim) -> Option<(Cell, Step)> {
    // For one axis: the nearest row or column, and the inward direction if `at` is in the margin.
    let along = |at: f32, cells: u8, ways: [Step; 2]| match at {
        -1.5..0.0 => Some((0, Some(ways[0]))),
        _ if (0.0..f32::from(cells)).contains(&at) => Some((at as u8, None)),
        _ => (0.0..f32::from(cells) + 1.5).contains(&at).then_some((cells - 1, Some(ways[1]))),
    };
    let (row, down) = along(aim.point.row, aim.shape.height, [Step::S, Step::N])?;
    let (col, across) = along(aim.point.col, aim.shape.width, [Step::E, Step::W])?;
    Some((Cell::new(row, col), down.xor(across)?))
}
