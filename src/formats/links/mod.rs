//! Other programs' puzzles: SudokuPad, f-puzzles and SudokuMaker links, and plain grids.

mod address;
mod plain;
pub mod report;

pub use address::{Pasted, classify};

use crate::puzzle::{Draft, Puzzle};

/// The longest text that [`import`] reads, in bytes.
pub const MAX_TEXT: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("this is not a link or a grid that nonomino can read")]
    NotALink,
}

/// Reads a text that holds its puzzle. The draft always passes [`Puzzle::new`].
pub fn import(_text: &str) -> Result<Draft, LinkError> {
    Err(LinkError::NotALink)
}

/// A SudokuPad link.
pub fn export(_puzzle: &Puzzle) -> String {
    String::new()
}
