//! From what a person types for PUZZLE to the puzzle.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::bundled;
use crate::formats::native::{FileError, MAX_FILE_BYTES, read_puzzle};
use crate::formats::text::decode;
use crate::puzzle::Puzzle;
use crate::spelling::suggest;

/// The argument that stands for standard input.
pub const STDIN: &str = "-";

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("{0} is larger than the limit of {most} MiB", most = MAX_FILE_BYTES >> 20)]
    TooLarge(String),
    #[error("there is no file or bundled puzzle `{name}`{nearest}")]
    Unknown { name: String, nearest: String },
}

/// Loads a file, [`STDIN`], or a bundled puzzle by its name.
pub fn load(argument: &str) -> Result<Puzzle, SourceError> {
    if argument == STDIN || Path::new(argument).exists() {
        let Text { name, text } = read(argument)?;
        return Ok(read_puzzle(&text, &name)?);
    }
    match bundled::named(argument) {
        Some(puzzle) => Ok(puzzle.load()?),
        None => {
            let nearest = suggest(argument, bundled::all().map(|puzzle| puzzle.name));
            Err(SourceError::Unknown { name: argument.to_owned(), nearest })
        }
    }
}

/// What a file holds, and what messages call it.
pub struct Text {
    pub name: String,
    pub text: String,
}

/// Reads a file or [`STDIN`], stopping at the limit so that an endless one is refused too.
pub fn read(argument: &str) -> Result<Text, SourceError> {
    let name = if argument == STDIN { "standard input" } else { argument }.to_owned();
    let (mut bytes, most) = (Vec::new(), MAX_FILE_BYTES as u64 + 1);
    let outcome = if argument == STDIN {
        io::stdin().take(most).read_to_end(&mut bytes)
    } else {
        File::open(argument).and_then(|file| file.take(most).read_to_end(&mut bytes))
    };
    match outcome {
        Ok(length) if length > MAX_FILE_BYTES => Err(SourceError::TooLarge(name)),
        Ok(_) => Ok(Text { name, text: decode(&bytes) }),
        Err(cause) => Err(SourceError::Unreadable { name, cause }),
    }
}
