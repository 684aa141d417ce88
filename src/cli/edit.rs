//! `nonomino edit`

use std::path::Path;

use clap::{Args, ValueHint};

use super::{Outcome, play};
use crate::store::Home;
use crate::store::short_link::Fetch;
use crate::ui::Start;

/// Enter or set a puzzle on the board
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino edit                Start from a rule set and a size
  nonomino edit mine.toml      Change a file, or start one of that name
  nonomino edit ten-paces      Change a copy of a bundled puzzle or a link")]
pub struct Edit {
    /// A file, the name of a bundled puzzle, or a link
    #[arg(value_hint = ValueHint::FilePath)]
    puzzle: Option<String>,
}

impl Edit {
    pub fn run(self) -> Outcome {
        let home = Home::locate();
        let is_toml = |name: &&str| {
            Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
        };
        let own = match (self.puzzle.as_deref(), self.puzzle.as_deref().filter(is_toml)) {
            (_, Some(file)) => home.edit_file(Path::new(file))?,
            (Some(other), None) => home.edit_copy(home.load(other, Fetch::IfNeeded)?.draft())?,
            (None, _) => home.edit_new(),
        };
        play::open(Start::Editor(Box::new(own)))
    }
}
