//! A game in progress: marks, moves, history and the clock. Nothing here knows a key.
//!
//! An [`Edit`] is what the player asks for, and a [`Move`] is what came of it. Only
//! [`Game::apply`] carries out a move, so a game is rebuilt by applying its moves again.

mod aids;
mod calculator;
mod clock;
mod code;
mod edit;
mod editor;
mod history;
mod marks;
mod moves;
mod selection;
mod sheet;
mod sight;
mod state;
mod switch;
#[cfg(test)]
mod tests;

pub use calculator::Calculation;
pub use edit::{Edit, Habits, Layer, MAX_NOTE, Refusal};
pub use history::Replay;
pub use marks::{Colours, EdgeMark, Marks};
pub use moves::{Move, Played};
pub use selection::Selection;
pub use sheet::Change;
pub use state::{Game, MAX_NOTEPAD};
