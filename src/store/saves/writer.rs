//! Writing a save to the disk, in such a way that a failed write can be tried again.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;

use super::folder::{EXTENSION, Folder, SaveLock, is_taken, keepsake_name};
use crate::puzzle::Fingerprint;

/// The save that a game was read from.
pub(super) struct LoadedFile {
    pub path: PathBuf,
    /// The length that the file should have. Any other means that somebody else has written to it.
    pub length: usize,
    pub state: State,
}

pub(super) enum State {
    /// The file is a prefix of the writer's `image`, so new moves are appended to it.
    Current,
    /// The file does not match the writer's `image`, and has to be replaced whole.
    Stale,
    /// The file is to be copied to this path, and then replaced.
    Kept(PathBuf),
}

pub(super) struct SaveWriter {
    pub folder: Folder,
    /// What a new file is named after.
    pub name: Fingerprint,
    /// The whole save as it should be, so that it can be written anew wherever that is needed.
    pub image: Vec<u8>,
    pub source: Option<LoadedFile>,
    pub claim: Option<SaveLock>,
}

impl SaveWriter {
    /// Brings the disk up to date. After an error, what was saved before is still there, and the
    /// next call picks up where this one stopped.
    pub fn write(&mut self) -> io::Result<()> {
        match self.write_to_source() {
            Ok(true) => Ok(()),
            Ok(false) => self.write_new(),
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => self.write_new(),
            Err(error) => Err(error),
        }
    }

    /// Takes a new image. The next write replaces the file, after making a backup of it if
    /// `keeps_original`.
    pub fn start_over(&mut self, image: Vec<u8>, keeps_original: bool) {
        self.image = image;
        if let Some(source) = self.source.as_mut().filter(|it| !matches!(it.state, State::Kept(_)))
        {
            source.state = match keeps_original {
                true => State::Kept(keepsake_name(&source.path, "earlier")),
                false => State::Stale,
            };
        }
    }

    /// Updates the file that the game was read from. Returns false, having written nothing, if
    /// there is none, or if somebody else has locked or changed it.
    fn write_to_source(&mut self) -> io::Result<bool> {
        let Some(source) = &mut self.source else { return Ok(false) };
        if self.claim.as_ref().is_none_or(|claim| claim.path != source.path) {
            self.claim = self.folder.claim(&source.path)?;
        }
        let is_unchanged = |file: fs::Metadata| file.len() == source.length as u64;
        if self.claim.is_none() || !fs::metadata(&source.path).is_ok_and(is_unchanged) {
            return Ok(false);
        }
        if let State::Kept(keepsake) = &source.state {
            put(keepsake, &fs::read(&source.path)?, true)?;
            source.state = State::Stale;
        }
        if let State::Stale = source.state {
            put(&source.path, &self.image, true)?;
            (source.length, source.state) = (self.image.len(), State::Current);
        }
        let mut file = File::options().append(true).open(&source.path)?;
        while source.length < self.image.len() {
            match file.write(&self.image[source.length..])? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                written => source.length += written,
            }
        }
        Ok(true)
    }

    fn write_new(&mut self) -> io::Result<()> {
        let mut names = self.folder.free_names(self.name);
        let path = loop {
            match &self.claim {
                Some(SaveLock { path, .. }) if !is_taken(path) => break path.clone(),
                _ => self.claim = self.folder.claim(&names.next().unwrap_or_default())?,
            }
        };
        fs::create_dir_all(&self.folder.0)?;
        put(&path, &self.image, false)?;
        self.source = Some(LoadedFile { path, length: self.image.len(), state: State::Current });
        Ok(())
    }

    /// Syncs the file, to guard against a power cut. That can take a while, so it has a thread of
    /// its own and moves do not queue behind it.
    pub fn sync_in_background(&self) {
        let Some(path) = self.source.as_ref().map(|source| source.path.clone()) else { return };
        let sync = move || File::options().append(true).open(path)?.sync_data();
        drop(thread::Builder::new().spawn(sync));
    }

    /// Leaves the game in the temporary folder, as a last resort.
    pub fn rescue(&self) -> io::Result<PathBuf> {
        let (prefix, suffix) = (format!("{}-", self.name), format!(".{EXTENSION}"));
        let mut file = tempfile::Builder::new().prefix(&prefix).suffix(&suffix).tempfile()?;
        file.write_all(&self.image)?;
        Ok(file.keep()?.1)
    }
}

/// Writes a file so that it appears whole or not at all. If `precious`, the data is synced before
/// the rename, so that a power cut cannot lose both the old save and the new.
fn put(path: &Path, bytes: &[u8], precious: bool) -> io::Result<()> {
    let part = path.with_extension("part");
    let write = || {
        let mut file = File::create(&part)?;
        file.write_all(bytes)?;
        if precious { file.sync_data() } else { Ok(()) }
    };
    write().and_then(|()| fs::rename(&part, path)).inspect_err(|_| drop(fs::remove_file(&part)))
}
