//! `nonomino export`

use clap::Args;
use serde_json::json;

use super::input::PuzzleArgument;
use super::output::Output;
use super::{Exit, Outcome};
use crate::formats::links;

/// Print a SudokuPad link to a puzzle
#[derive(Args)]
#[command(after_help = "Example:
  nonomino export mine.toml")]
pub struct Export {
    #[command(flatten)]
    puzzle: PuzzleArgument,
}

impl Export {
    pub fn run(self, out: Output) -> Outcome {
        let link = links::export(&self.puzzle.load()?);
        out.answer(&json!({ "link": link }), &link)?;
        Ok(Exit::Fine)
    }
}
