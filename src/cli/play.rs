//! `nonomino play`, and the library that `nonomino` alone opens.

use std::sync::Arc;

use clap::Args;

use super::input::PuzzleArgument;
use super::{Exit, Outcome};
use crate::store::Home;
use crate::store::source::STDIN;
use crate::ui::{self, Start};

/// Play a puzzle, resuming its saved game
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino play mine.toml
  nonomino 'https://sudokupad.app/...'      The word `play` may be left out")]
pub struct Play {
    #[command(flatten)]
    pub puzzle: PuzzleArgument,
}

impl Play {
    pub fn run(self) -> Outcome {
        let puzzle = Arc::new(self.puzzle.load()?);
        let origin = Some(self.puzzle.puzzle).filter(|argument| argument != STDIN);
        open(Start::Puzzle { puzzle, origin })
    }
}

pub fn open(start: Start) -> Outcome {
    ui::run(Home::locate(), start)?;
    Ok(Exit::Fine)
}
