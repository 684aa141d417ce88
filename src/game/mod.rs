//! A game in progress: marks, moves, history and the clock. Nothing here knows a key.
//!
//! An [`Edit`] is what the player asks for, and a [`Move`] is what came of it. Only
//! [`Game::apply`] carries out a move, so a game is rebuilt by applying its moves again.

mod aids;
pub mod amendment;
mod board_cell;
mod calculator;
mod change;
mod clock;
mod code;
mod deleting;
mod edit;
mod editing;
mod history;
mod jotting;
mod layers;
mod marks;
mod moves;
mod pen;
mod selection;
mod sight;
mod state;
mod switch;
#[cfg(test)]
mod tests;

pub use board_cell::BoardCell;
pub use calculator::Calculation;
pub use change::Change;
pub use edit::{Edit, Habits, MAX_NOTE, Mode, Refusal};
pub use history::Replay;
pub use jotting::{Jotting, Symbol};
pub use marks::{Colours, EdgeMark, Marks};
pub use moves::{Move, Played};
pub use pen::{Pen, PenMark, PenPlace};
pub use selection::Selection;
pub use state::{Game, MAX_NOTEPAD};
