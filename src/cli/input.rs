//! The arguments that name a puzzle and a position.

use clap::{Args, ValueHint};

use super::Failure;
use crate::formats::native::read_position;
use crate::grid::Position;
use crate::puzzle::Puzzle;
use crate::store::Home;
use crate::store::short_link::Fetch;
use crate::store::source::{self, NamedText, STDIN};

#[derive(Args)]
pub struct PuzzleArgument {
    /// A file, - for standard input, the name of a bundled puzzle, or a link
    #[arg(value_hint = ValueHint::FilePath)]
    pub puzzle: String,
    /// Fetch a short link afresh, instead of using the copy in the cache
    #[arg(long, display_order = 90)]
    pub refetch: bool,
}

impl PuzzleArgument {
    pub fn load(&self) -> Result<Puzzle, Failure> {
        Ok(Home::locate().load(&self.puzzle, self.fetch())?)
    }

    pub fn load_untaught(&self) -> Result<Puzzle, Failure> {
        Ok(source::load_with(&self.puzzle, self.fetch())?)
    }

    fn fetch(&self) -> Fetch {
        if self.refetch { Fetch::Afresh } else { Fetch::IfNeeded }
    }

    /// The puzzle and a position of it, which is the empty one if no file is named.
    pub fn load_with(&self, position: Option<&str>) -> Result<(Puzzle, Position), Failure> {
        if self.puzzle == STDIN && position == Some(STDIN) {
            return Err(Failure::bad_input("the puzzle and the position cannot both be `-`"));
        }
        let puzzle = self.load()?;
        let position = match position.map(source::read).transpose()? {
            Some(NamedText { name, text }) => read_position(&text, &name, &puzzle)?,
            None => Position::empty(puzzle.grid.shape),
        };
        Ok((puzzle, position))
    }
}
