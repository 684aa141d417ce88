//! The folder of saves: their names, and which window may write to which.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::SaveError;
use super::label::Label;
use super::log::glance;
use super::record::SaveSummary;
use crate::puzzle::Fingerprint;

pub(super) const EXTENSION: &str = "game";

#[derive(Clone, Debug)]
pub(in crate::store) struct Folder(pub PathBuf);

/// What a listing knows of a save, from only its first and last lines.
#[derive(Debug)]
pub(in crate::store) struct Listed {
    pub path: PathBuf,
    pub label: Option<Label>,
    pub summary: SaveSummary,
    /// Why it cannot be opened.
    pub obstacle: Option<SaveError>,
}

impl Listed {
    /// Whether the file is named after this fingerprint. Several saves can be, once a puzzle has
    /// been played in two windows at a time.
    pub(super) fn is_named(&self, contents: Fingerprint) -> bool {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().starts_with(&contents.to_string())
    }
}

/// The right to write to a save. The system takes it back when the process ends, however it ends.
#[derive(Debug)]
pub(super) struct SaveLock {
    pub path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Every save, most recently edited first.
    pub fn list(&self) -> Vec<Listed> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut saves: Vec<Listed> = (entries.map(|entry| entry.path()))
            .filter(|path| path.extension().is_some_and(|end| end == EXTENSION) && path.is_file())
            .map(|path| match glance(&path) {
                Ok((label, summary)) => Listed { path, label, summary, obstacle: None },
                Err(error) => Listed {
                    path,
                    label: None,
                    summary: SaveSummary::default(),
                    obstacle: Some(error),
                },
            })
            .collect();
        saves.sort_by_cached_key(|save| (Reverse(save.summary.edited), save.path.clone()));
        saves
    }

    /// The unused paths that a new save of the puzzle could take.
    pub(super) fn free_names(&self, contents: Fingerprint) -> impl Iterator<Item = PathBuf> {
        let name = move |copy: u32| self.0.join(format!("{contents}-{copy}.{EXTENSION}"));
        (1..).map(name).filter(|path| !is_taken(path))
    }

    /// Locks a save. `None` if another window holds the lock. The lock is on a separate file, since
    /// on Windows locking the save itself would shut out readers too.
    pub(super) fn claim(&self, path: &Path) -> io::Result<Option<SaveLock>> {
        let locks = self.0.join("locks");
        fs::create_dir_all(&locks)?;
        let name = locks.join(path.file_stem().unwrap_or_default());
        let lock = File::options().append(true).read(true).create(true).open(name)?;
        Ok(match lock.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            // Where a file system has no locks, the only guard is the writer's check that the
            // file's length is unchanged.
            Ok(()) | Err(TryLockError::Error(_)) => {
                Some(SaveLock { path: path.to_owned(), _lock: lock })
            }
        })
    }

    /// Moves a save out of the listing, under a name that no game in play takes, so that moving
    /// it back overwrites nothing.
    pub(super) fn set_aside(&self, claim: &SaveLock) -> io::Result<PathBuf> {
        let bin = self.0.join("discarded");
        fs::create_dir_all(&bin)?;
        let stem = claim.path.file_stem().unwrap_or_default().to_string_lossy();
        let kept = first_free(|number| bin.join(format!("{stem}-old{number}.{EXTENSION}")));
        fs::rename(&claim.path, &kept)?;
        Ok(kept)
    }
}

pub(super) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// A free path for a backup of a save. `why`, such as "damaged", goes in its extension.
pub(super) fn keepsake_name(save: &Path, why: &str) -> PathBuf {
    first_free(|number| save.with_extension(format!("{why}-{number}")))
}

fn first_free(name: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(name).find(|name| !is_taken(name)).expect("no folder holds every number")
}
