//! The rules that were taught for each link.

use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::short_link::Fetch;
use super::source::{self, SourceError};
use super::{Home, atomic};
use crate::formats::native::{read_puzzle_up_to, write_puzzle};
use crate::puzzle::{Draft, Fingerprint, Puzzle};

/// What is stored for a link: the rules as they were taught (`answer`), and the puzzle file that
/// they gave (`file`). Keeping the file means that a later importer cannot change a tested puzzle.
#[derive(Serialize, Deserialize)]
struct Kept {
    answer: String,
    file: String,
}

impl Home {
    /// Loads as [`source::load_with`] does, with whatever was taught for a link.
    pub fn load(&self, argument: &str, fetch: Fetch) -> Result<Puzzle, SourceError> {
        let untaught = source::load_with(argument, fetch)?;
        let Some(published) = untaught.published else { return Ok(untaught) };
        let name = self.taught_file(published).display().to_string();
        let taught = self.kept(published).and_then(|kept| {
            let read = |kept: Kept| read_puzzle_up_to(usize::MAX, &kept.file, &name);
            kept.map(read).transpose().map_err(io::Error::other)
        });
        let draft = match taught {
            Ok(None) => return Ok(untaught),
            Ok(Some(taught)) => taught.draft().clone(),
            Err(_) => {
                let mut draft = untaught.draft().clone();
                draft.unchecked.push(format!("the taught rules in {name}, which cannot be read"));
                draft
            }
        };
        let mut puzzle = Puzzle::new(Draft { published: Some(published), ..draft })?;
        puzzle.untaught = Some(Box::new(untaught));
        Ok(puzzle)
    }

    /// The answer that was last kept for a link.
    pub fn taught_answer(&self, link: Fingerprint) -> Option<String> {
        Some(self.kept(link).ok()??.answer)
    }

    /// Stores `answer` and the puzzle that it gave, `taught`, in place of any kept for the link.
    pub fn keep_taught(&self, link: Fingerprint, answer: &str, taught: &Draft) -> io::Result<()> {
        let kept = Kept { answer: answer.to_owned(), file: write_puzzle(taught) };
        atomic::write(&self.taught_file(link), serde_json::to_string(&kept)?)
    }

    /// Returns whether anything had been taught. The file is only renamed.
    pub fn forget_taught(&self, link: Fingerprint) -> io::Result<bool> {
        let file = self.taught_file(link);
        match fs::rename(&file, file.with_extension("forgotten")) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
            other => other.map(|()| true),
        }
    }

    fn kept(&self, link: Fingerprint) -> io::Result<Option<Kept>> {
        match fs::read_to_string(self.taught_file(link)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            text => Ok(Some(serde_json::from_str(&text?)?)),
        }
    }

    fn taught_file(&self, link: Fingerprint) -> PathBuf {
        self.taught_folder().join(format!("{link}.json"))
    }
}
