//! The puzzles that the user sets. Each is kept as a puzzle file in the home's puzzles folder (the
//! "shelf"), which is rewritten at every change. If the puzzle was opened from or saved to a file
//! elsewhere, a note beside it records that file's path.

mod shelf;
mod writer;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use shelf::OwnEntry;

use self::writer::DraftWriter;
use super::{atomic, source};
use crate::formats::native::{FileError, read_puzzle, rewrite, write_puzzle};
use crate::game::amendment::Amendment;
use crate::grid::{Grid, Regions};
use crate::puzzle::{Draft, Puzzle};

/// The name that error messages give the puzzle's text, in place of a file name.
const NAME: &str = "your puzzle";

/// A puzzle that is open in the editor.
pub struct OwnPuzzle {
    /// The puzzle's text after each change, for undo. Empty until a new puzzle is begun.
    versions: Vec<Arc<str>>,
    at: usize,
    puzzle: Arc<Puzzle>,
    target: Option<Target>,
    writer: DraftWriter,
}

/// The file that saving writes to.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Target {
    path: PathBuf,
    /// The checksum of the file's text when we last read or wrote it. `None` if it did not exist.
    checksum: Option<u32>,
}

impl Target {
    fn as_it_is(path: &Path) -> Self {
        let text = source::read(&path.to_string_lossy());
        Self { path: path.to_owned(), checksum: text.ok().map(|file| checksum(&file.text)) }
    }
}

fn checksum(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}

impl OwnPuzzle {
    fn unbegun(place: PathBuf, target: Option<Target>) -> Self {
        let blank = Puzzle::new(Draft::new(Grid::square(9, Regions::None)));
        let puzzle = Arc::new(blank.expect("a bare grid is sound"));
        Self { versions: Vec::new(), at: 0, puzzle, target, writer: DraftWriter::new(place) }
    }

    /// Nothing is put on the shelf until there is a change to keep.
    fn starting_with(mut self, text: &str, name: &str) -> Result<Self, FileError> {
        (self.puzzle, self.versions) = (Arc::new(read_puzzle(text, name)?), vec![text.into()]);
        Ok(self)
    }

    pub fn is_begun(&self) -> bool {
        !self.versions.is_empty()
    }

    pub fn begin(&mut self, draft: &Draft) -> Result<(), FileError> {
        let text = write_puzzle(draft);
        (self.puzzle, self.versions) = (Arc::new(read_puzzle(&text, NAME)?), vec![text.into()]);
        Ok(())
    }

    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    pub fn text(&self) -> &str {
        self.versions.get(self.at).map_or("", |text| text)
    }

    /// If the amended puzzle would be invalid, nothing is changed and the error says why.
    pub fn amend(&mut self, amendment: Amendment) -> Result<(), String> {
        let draft = amendment.apply(self.puzzle.draft().clone()).map_err(|it| it.message)?;
        self.replace(&rewrite(self.text(), &self.puzzle, &draft)).map_err(|error| error.message)
    }

    pub fn replace(&mut self, text: &str) -> Result<(), FileError> {
        if text != self.text() {
            self.puzzle = Arc::new(read_puzzle(text, NAME)?);
            self.versions.splice(self.at + 1.., [text.into()]);
            self.at += 1;
            self.keep();
        }
        Ok(())
    }

    /// Undoes or redoes. Returns whether there was a version to go to.
    pub fn go(&mut self, steps: isize) -> bool {
        let Some(at) = self.at.checked_add_signed(steps) else { return false };
        let Some(Ok(puzzle)) = self.versions.get(at).map(|it| read_puzzle(it, NAME)) else {
            return false;
        };
        (self.at, self.puzzle) = (at, Arc::new(puzzle));
        self.keep();
        true
    }

    /// The path of its copy on the shelf.
    pub fn place(&self) -> &Path {
        self.writer.place()
    }

    /// The file that it is saved to, if it has one.
    pub fn file(&self) -> Option<&Path> {
        self.target.as_ref().map(|target| &*target.path)
    }

    /// Whether it has a file, and has changed since that was read or written.
    pub fn is_unsaved(&self) -> bool {
        self.target.as_ref().is_some_and(|it| it.checksum != Some(checksum(self.text())))
    }

    /// Whether saving to `path` would overwrite something that we have not seen.
    pub fn would_overwrite(&self, path: &Path) -> bool {
        let seen = self.target.as_ref().filter(|it| it.path == path).and_then(|it| it.checksum);
        path.exists() && (seen.is_none() || Target::as_it_is(path).checksum != seen)
    }

    pub fn save(&mut self, path: &Path) -> io::Result<()> {
        atomic::write(path, self.text())?;
        let (path, checksum) = (path.canonicalize()?, Some(checksum(self.text())));
        self.target = Some(Target { path, checksum });
        self.keep();
        Ok(())
    }

    /// The error from the latest write to the shelf, if that failed.
    pub fn trouble(&self) -> Option<String> {
        self.writer.trouble()
    }

    /// Waits for the last write to the shelf. If that failed, the error says why, and names the
    /// temporary file that holds the puzzle instead, if one could be written.
    pub fn close(self) -> Result<(), String> {
        let text = self.text().to_owned();
        self.writer.close().map_err(|trouble| {
            let rescue = tempfile::Builder::new().prefix("nonomino-").suffix(".toml").tempfile();
            match rescue
                .and_then(|file| Ok(file.keep()?.1))
                .and_then(|it| atomic::write(&it, text).map(|()| it))
            {
                Ok(path) => format!("{trouble}. It is in {} instead", path.display()),
                Err(_) => trouble,
            }
        })
    }

    fn keep(&mut self) {
        self.writer.write(Arc::clone(&self.versions[self.at]), self.target.clone());
    }
}
