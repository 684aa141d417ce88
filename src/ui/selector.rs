//! What the keys do to the cursor and the selection, on any screen with a board.

use std::collections::BTreeSet;

use super::commands::Command;
use super::widgets::Notice;
use crate::game::Selection;
use crate::grid::{Cell, Shape, Step};

#[derive(Clone, Debug, Default)]
pub struct Selector {
    /// Cells that stay selected while the cursor moves on.
    pins: BTreeSet<Cell>,
}

impl Selector {
    /// The selection after `command`, or `None` if that is not one for moving or selecting.
    pub fn run(&mut self, command: Command, before: &Selection, shape: Shape) -> Option<Selection> {
        let (cursor, mut cells) = (before.cursor, before.cells());
        Some(match command {
            Command::Move(step) => {
                Selection { cursor: wrapping_step(shape, cursor, step), others: self.pins.clone() }
            }
            Command::Extend(step) => {
                Selection { cursor: wrapping_step(shape, cursor, step), others: cells }
            }
            Command::Pin => {
                cells.retain(|cell| *cell != cursor || !self.pins.contains(cell));
                self.pins = cells.clone();
                Selection { cursor, others: cells }
            }
            Command::SelectAll => {
                self.unpin();
                Selection { cursor, others: shape.cells().collect() }
            }
            Command::InvertSelection => {
                self.unpin();
                Selection::near(cursor, shape.cells().filter(|it| !cells.contains(it)).collect())
            }
            _ => return None,
        })
    }

    /// Says what [`Command::Pin`] has just done.
    pub fn pin_notice(&self, cursor: Cell) -> Notice {
        let negation = if self.pins.contains(&cursor) { "" } else { "no longer " };
        Notice::plain(format!("{cursor} is {negation}pinned"))
    }

    pub fn unpin(&mut self) {
        self.pins.clear();
    }
}

/// The next cell in a direction, coming round again past the rim.
fn wrapping_step(shape: Shape, from: Cell, step: Step) -> Cell {
    let far_end = || shape.ray(from, step.back()).last().unwrap_or(from);
    shape.step(from, step).unwrap_or_else(far_end)
}
