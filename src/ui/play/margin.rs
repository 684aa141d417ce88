//! The cursor outside the grid. The game's own cursor waits at the nearest cell meanwhile.

use std::collections::BTreeSet;

use super::tools::Tools;
use crate::game::{BoardCell, Game, Mode, Selection};
use crate::grid::Step;
use crate::picture::geometry::Bounds;
use crate::picture::outline;
use crate::ui::commands::Command;

#[derive(Clone, Debug, Default)]
pub struct MarginCursor {
    /// Whether a ring of cells shows around the grid, into which the cursor can move.
    pub is_open: bool,
    pub cursor: Option<BoardCell>,
    /// The selected cells of the margin, including the cursor's.
    pub selection: BTreeSet<BoardCell>,
    /// The figure that was just typed, which the next one may extend.
    pub first_figure: Option<u8>,
}

impl MarginCursor {
    pub fn leave(&mut self) {
        *self = Self { is_open: self.is_open, ..Self::default() };
    }

    /// Called before each command. One that means nothing in the margin brings the cursor back.
    pub fn prepare_for(&mut self, command: Command, mode: Mode) {
        use Command::*;
        match command {
            Number(_, None) | Brush if matches!(mode, self::Mode::Paint | self::Mode::Layer) => {
                self.leave()
            }
            Outline if mode != self::Mode::Pen => self.leave(),
            Pin | SelectAlike | SelectAll | InvertSelection | Note | Choice | Mark | Wall
            | Join | Fill | Calculator | InferredRules => self.leave(),
            Number(..) => {}
            _ => self.first_figure = None,
        }
    }
}

impl Tools {
    /// Opens the margin and steps out into it by the nearest side, or closes it.
    pub(super) fn toggle_margin(&mut self, game: &mut Game) {
        let (from, shape) = (game.selection().cursor, game.puzzle().grid.shape);
        self.margin.is_open ^= true;
        if !self.margin.is_open {
            return self.margin.leave();
        }
        let way_out = |side: Step| (shape.ray(from, side).count(), side);
        let (_, side) = [Step::N, Step::W, Step::S, Step::E]
            .map(way_out)
            .into_iter()
            .min_by_key(|it| it.0)
            .unwrap_or((0, Step::N));
        let rim = shape.ray(from, side).last().unwrap_or(from);
        self.go_to(BoardCell::from(rim).moved(side), false, game);
    }

    /// Whether a step starts or ends in the margin.
    pub(super) fn crosses_margin(&self, step: Step, game: &Game) -> bool {
        let leaves_grid = game.puzzle().grid.shape.step(game.selection().cursor, step).is_none();
        self.margin.cursor.is_some() || self.margin.is_open && leaves_grid
    }

    pub(super) fn step_in_margin(&mut self, step: Step, extends: bool, game: &mut Game) {
        let to = self.cursor(game).moved(step);
        if is_in_reach(to, game) {
            self.go_to(to, extends, game);
        }
    }

    /// Puts the cursor on any cell. `extends` keeps what is selected in the margin.
    pub(super) fn go_to(&mut self, to: BoardCell, extends: bool, game: &mut Game) {
        let shape = game.puzzle().grid.shape;
        let kept = std::mem::take(&mut self.margin.selection).into_iter().filter(|_| extends);
        self.select(Selection::only(to.nearest_in_grid(shape)), game);
        if to.in_grid(shape).is_none() {
            (self.margin.cursor, self.margin.selection) = (Some(to), kept.chain([to]).collect());
        }
    }
}

/// The cursor goes one cell past the rim, or as far as the setter has drawn.
pub fn is_in_reach(cell: BoardCell, game: &Game) -> bool {
    let puzzle = game.puzzle();
    let ring = Bounds::of_grid(puzzle.grid.shape).grown(1.0);
    let drawn = || {
        let drawings = puzzle.drawings.iter().chain(&puzzle.artwork).filter(|it| !it.is_mask());
        drawings.filter_map(outline::bounds).fold(ring, Bounds::union).grown(0.25)
    };
    cell.is_on_board(puzzle.grid.shape)
        && (ring.contains(cell.centre()) || drawn().contains(cell.centre()))
}
