//! Puzzle and position files.

mod clues;
mod definitions;
mod document;
mod drawings;
mod error;
mod groups;
mod layers;
mod layout;
mod literal;
mod maps;
mod position;
mod puzzle;
mod rewrite;
mod solution;
mod syntax;
mod taught;
#[cfg(test)]
mod tests;
mod writer;

pub use error::FileError;
pub use position::{read_position, write_position};
pub use puzzle::{
    is_puzzle_file, read_puzzle, read_puzzle_up_to, write_puzzle, write_puzzle_with_groups,
};

pub use rewrite::rewrite;
pub use taught::{Taught, read_taught, write_groups};

/// The newest `format` that we read, and the one that we write.
const FORMAT: i64 = 1;

/// The largest file that we read.
pub const MAX_FILE_BYTES: usize = 4 << 20;
