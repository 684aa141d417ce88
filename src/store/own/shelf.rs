//! Listing the user's own puzzles, and opening one for the editor.

use std::cmp::Reverse;
use std::path::{self, Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, io, process};

use itertools::Itertools;
use serde::Deserialize;

use super::{OwnPuzzle, Target, checksum};
use crate::formats::native::write_puzzle;
use crate::formats::text::printable;
use crate::puzzle::Draft;
use crate::store::Home;
use crate::store::source::{self, NamedText, SourceError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnEntry {
    pub place: PathBuf,
    pub title: String,
    pub size: Option<u8>,
    /// The file that it is saved to.
    pub file: Option<PathBuf>,
}

/// What a listing needs of a puzzle file.
#[derive(Default, Deserialize)]
struct Cover {
    title: Option<String>,
    size: Option<u8>,
}

pub(super) fn note_beside(place: &Path) -> PathBuf {
    place.with_extension("saved-to")
}

fn target_of(place: &Path) -> Option<Target> {
    serde_json::from_slice(&fs::read(note_beside(place)).ok()?).ok()
}

fn read(path: &Path) -> Result<NamedText, SourceError> {
    source::read(&path.to_string_lossy())
}

impl Home {
    /// The puzzles on the shelf, the most recently changed first.
    pub fn own_puzzles(&self) -> Vec<OwnEntry> {
        let entry = |place: PathBuf| {
            let cover = read(&place).ok().and_then(|file| toml::from_str(&file.text).ok());
            let (Cover { title, size }, file) =
                (cover.unwrap_or_default(), target_of(&place).map(|it| it.path));
            let name =
                file.as_ref().and_then(|it| Some(it.file_name()?.to_string_lossy().into_owned()));
            let title =
                printable(title.or(name).as_deref().unwrap_or("Untitled")).replace('\n', " ");
            OwnEntry { place, title, size, file }
        };
        self.places().map(entry).collect()
    }

    /// A puzzle that is yet to be [begun](OwnPuzzle::begin).
    pub fn edit_new(&self) -> OwnPuzzle {
        OwnPuzzle::unbegun(self.free_place(), None)
    }

    pub fn edit_copy(&self, draft: &Draft) -> Result<OwnPuzzle, SourceError> {
        Ok(self.edit_new().starting_with(&write_puzzle(draft), "the copy")?)
    }

    /// Opens a puzzle on the shelf, or a file elsewhere, which need not exist yet. If the shelf
    /// holds changes that were never saved to that file, editing resumes with them.
    pub fn edit_file(&self, path: &Path) -> Result<OwnPuzzle, SourceError> {
        let path =
            &path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or(path.to_owned());
        let is_of_it = |place: &PathBuf| {
            place.canonicalize().is_ok_and(|it| it == *path)
                || target_of(place).is_some_and(|it| it.path == *path)
        };
        let (place, target) = match self.places().find(is_of_it) {
            Some(place) => {
                let (kept, target) = (read(&place)?, target_of(&place));
                let is_saved =
                    |it: &Target| it.checksum == Some(checksum(&kept.text)) && it.path.exists();
                match target {
                    Some(target) if is_saved(&target) => (place, Target::as_it_is(&target.path)),
                    _ => {
                        return Ok(OwnPuzzle::unbegun(place, target)
                            .starting_with(&kept.text, &kept.name)?);
                    }
                }
            }
            None => (self.free_place(), Target::as_it_is(path)),
        };
        let file = target.path.exists().then(|| read(&target.path)).transpose()?;
        let own = OwnPuzzle::unbegun(place, Some(target));
        let Some(NamedText { name, text }) = file else { return Ok(own) };
        Ok(own.starting_with(&text, &name)?)
    }

    /// Moves a puzzle off the shelf, and says where to.
    pub fn discard_own(&self, place: &Path) -> io::Result<PathBuf> {
        let folder = self.puzzles_folder().join("discarded");
        let kept = folder.join(place.file_name().unwrap_or_default());
        fs::create_dir_all(folder)?;
        fs::rename(place, &kept)?;
        // Without its puzzle, the note is never read.
        _ = fs::remove_file(note_beside(place));
        Ok(kept)
    }

    fn places(&self) -> impl Iterator<Item = PathBuf> {
        let files = fs::read_dir(self.puzzles_folder()).into_iter().flatten().flatten();
        let files = files.filter(|file| file.path().extension().is_some_and(|it| it == "toml"));
        let changed =
            |file: &fs::DirEntry| Reverse(file.metadata().and_then(|it| it.modified()).ok());
        files.sorted_by_cached_key(changed).map(|file| file.path())
    }

    fn free_place(&self) -> PathBuf {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        self.puzzles_folder().join(format!("{}-{}.toml", now.as_micros(), process::id()))
    }
}
