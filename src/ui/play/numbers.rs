//! What a number key does in each mode.

use super::Said;
use super::tools::{Awaited, Brush, Tools};
use crate::game::{Edit, Game, Mode, Pen, Symbol};
use crate::grid::{Digit, Paint};
use crate::ui::commands::Command;
use crate::ui::widgets::Notice;

/// How many paints and free colours have keys: 1 to 9, and then 0 followed by 0 to 8.
pub const SWATCHES: u8 = 18;

/// What a number is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberUse {
    Enter(Mode),
    Fill,
}

impl Tools {
    pub(super) fn number(&mut self, number: u8, purpose: NumberUse, game: &mut Game) -> Said {
        let has_tens = match purpose {
            NumberUse::Enter(Mode::Paint | Mode::Colour) | NumberUse::Fill => true,
            NumberUse::Enter(Mode::Pen | Mode::Layer) => false,
            NumberUse::Enter(Mode::Digit | Mode::Edge) if self.is_off_grid(game) => false,
            NumberUse::Enter(_) => game.puzzle().grid.digits.highest() >= Digit::new(10),
        };
        if number == 0 && has_tens {
            self.awaited = Some(Awaited::Units(1, purpose));
            return None;
        }
        self.apply(number, purpose, game)
    }

    pub(super) fn apply(&mut self, number: u8, purpose: NumberUse, game: &mut Game) -> Said {
        let digit = Digit::new(number);
        let paint = usize::from(number).checked_sub(1).and_then(Paint::nth);
        let jot = |mode| Edit::Jot(self.cells(game), mode, Symbol::Number(number));
        let edit = match purpose {
            NumberUse::Fill => paint.map(Edit::Repaint),
            NumberUse::Enter(Mode::Paint) if self.brush.is_some() => {
                self.brush = paint.map(Brush::Paint).or(self.brush);
                return self.spread(game.selection().cursor, game);
            }
            NumberUse::Enter(Mode::Paint) => {
                self.loaded = paint;
                paint.map(Edit::Paint)
            }
            NumberUse::Enter(Mode::Pen) if self.brush.is_some() => {
                return self.draw_step(Command::Number(number, None).direction()?, game);
            }
            NumberUse::Enter(Mode::Pen) => {
                self.pen = Pen::new(number)?;
                return None;
            }
            NumberUse::Enter(Mode::Layer) => return self.enter_value(number, game),
            NumberUse::Enter(Mode::Colour) if !(1..=SWATCHES).contains(&number) => None,
            NumberUse::Enter(Mode::Colour) if self.margin.cursor.is_some() => {
                Some(jot(Mode::Colour))
            }
            NumberUse::Enter(Mode::Colour) => digit.map(Edit::Colour),
            NumberUse::Enter(mode @ (Mode::Corner | Mode::Centre)) if self.is_off_grid(game) => {
                Some(jot(mode))
            }
            NumberUse::Enter(_) if self.is_off_grid(game) => {
                return self.write_figure(number, game);
            }
            // Edge mode is for the mouse, and leaves the keys free for digits.
            NumberUse::Enter(Mode::Digit | Mode::Edge) => digit.map(Edit::Digit),
            NumberUse::Enter(Mode::Corner) => digit.map(Edit::Corner),
            NumberUse::Enter(Mode::Centre) => digit.map(Edit::Centre),
        };
        match edit {
            Some(edit) => self.edit(edit, game),
            None => Some(Notice::refusal(format!("there is no {number} to enter"))),
        }
    }

    /// Whether no selected cell takes a digit, all being in the margin or holes.
    fn is_off_grid(&self, game: &Game) -> bool {
        self.cells(game).iter().all(|cell| cell.playable(&game.puzzle().grid).is_none())
    }

    /// Outside the grid, two figures that are typed one after the other make one number.
    fn write_figure(&mut self, figure: u8, game: &mut Game) -> Said {
        let tens = self.margin.first_figure.take();
        let number = Symbol::Number(10 * tens.unwrap_or(0) + figure);
        let said = self.edit(Edit::Jot(self.cells(game), Mode::Digit, number), game);
        let is_written = game.entry(self.cursor(game)) == Some(number);
        self.margin.first_figure =
            Some(figure).filter(|&it| it > 0 && tens.is_none() && is_written);
        said
    }
}
