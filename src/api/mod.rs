//! The public library. Its types are opaque, so that the inside stays free to change.

mod search;
mod verdict;

use std::str::FromStr;
use std::time::Duration;

pub use search::{Search, Solution};
pub use verdict::{Conflict, Status, Verdict};

use crate::formats::native::{read_position, read_puzzle};
use crate::grid::Position;
use crate::solver::{self, Stop};
use crate::store::source::{self, SourceError};

/// A puzzle with its rules. [`str::parse`] reads one from the text of a puzzle file.
#[derive(Debug)]
pub struct Puzzle(crate::puzzle::Puzzle);

/// Bad input. It displays as a message for people, with the line at fault where there is one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(SourceError);

impl Puzzle {
    /// Loads whatever the command line takes for a puzzle: a file, `-` for standard input, the name
    /// of a bundled puzzle, or a link. A short link is fetched over the network and cached on disk.
    pub fn load(source: &str) -> Result<Self, Error> {
        source::load(source).map(Self).map_err(Error)
    }

    /// The puzzle's title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.0.title.as_deref()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.grid.shape.height.into()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.0.grid.shape.width.into()
    }

    /// Each part of the puzzle that is drawn or stated but not understood, and so is left out of
    /// every check and search.
    pub fn unchecked(&self) -> &[String] {
        &self.0.unchecked
    }

    /// Judges the text of a position file by what it already breaks. It searches only for the
    /// hidden layers of a finished grid, and for no longer than `timeout`.
    pub fn check(&self, position: &str, timeout: Option<Duration>) -> Result<Verdict, Error> {
        Ok(Verdict::new(&self.0, &self.position(position)?, &stop(timeout)))
    }

    /// Like [`Self::check`], and also searches for a way to finish the position.
    pub fn check_deep(&self, position: &str, timeout: Option<Duration>) -> Result<Verdict, Error> {
        Ok(Verdict::deep(&self.0, &self.position(position)?, &stop(timeout)))
    }

    /// Counts up to `limit` solutions from the rules alone. A limit of 2 tests uniqueness.
    pub fn solve(&self, limit: u64, timeout: Option<Duration>) -> Search {
        let empty = Position::empty(self.0.grid.shape);
        Search::new(solver::solve(&self.0, &empty, limit, &stop(timeout)), &self.0.grid)
    }

    fn position(&self, text: &str) -> Result<Position, Error> {
        read_position(text, "position", &self.0).map_err(|error| Error(error.into()))
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read_puzzle(text, "puzzle").map(Self).map_err(|error| Error(error.into()))
    }
}

pub(crate) fn stop(timeout: Option<Duration>) -> Stop {
    timeout.map_or_else(Stop::default, Stop::after)
}
