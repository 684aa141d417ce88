//! The puzzles that are built into the program.

use include_dir::{Dir, include_dir};
use itertools::Itertools;

use crate::formats::native::{FileError, read_puzzle};
use crate::puzzle::Puzzle;

static PUZZLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/puzzles");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bundled {
    /// Its file's stem.
    pub name: &'static str,
    /// The puzzle file.
    pub text: &'static str,
}

impl Bundled {
    pub fn load(self) -> Result<Puzzle, FileError> {
        read_puzzle(self.text, self.name)
    }
}

/// Every bundled puzzle, by name.
pub fn all() -> impl Iterator<Item = Bundled> {
    let puzzles = PUZZLES.files().filter_map(|file| {
        let name = file.path().to_str()?.strip_suffix(".toml")?;
        Some(Bundled { name, text: file.contents_utf8()? })
    });
    puzzles.sorted_by_key(|puzzle| puzzle.name)
}

pub fn named(name: &str) -> Option<Bundled> {
    all().find(|puzzle| puzzle.name.eq_ignore_ascii_case(name))
}
