//! Keeping a puzzle's copy on the shelf up to date, on a thread of its own.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use super::Target;
use super::shelf::note_beside;
use crate::store::atomic;

type Version = (Arc<str>, Option<Target>);

pub struct DraftWriter {
    place: PathBuf,
    versions: Sender<Version>,
    trouble: Arc<Mutex<Option<String>>>,
    thread: JoinHandle<()>,
}

impl DraftWriter {
    pub fn new(place: PathBuf) -> Self {
        let (versions, queue) = mpsc::channel::<Version>();
        let trouble = Arc::<Mutex<Option<String>>>::default();
        let (path, report) = (place.clone(), Arc::clone(&trouble));
        let thread = thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                let outcome = write(&path, queue.try_iter().last().unwrap_or(first));
                let cause = outcome
                    .err()
                    .map(|it| format!("cannot keep your puzzle in {}: {it}", path.display()));
                _ = report.lock().map(|mut trouble| *trouble = cause);
            }
        });
        Self { place, versions, trouble, thread }
    }

    pub fn place(&self) -> &Path {
        &self.place
    }

    pub fn write(&self, text: Arc<str>, target: Option<Target>) {
        // This fails only once the thread has panicked, which is reported where it happens.
        _ = self.versions.send((text, target));
    }

    pub fn trouble(&self) -> Option<String> {
        self.trouble.lock().ok()?.clone()
    }

    pub fn close(self) -> Result<(), String> {
        drop(self.versions);
        _ = self.thread.join();
        self.trouble.lock().ok().and_then(|mut trouble| trouble.take()).map_or(Ok(()), Err)
    }
}

fn write(place: &Path, (text, target): Version) -> io::Result<()> {
    atomic::write(place, &*text)?;
    target.map_or(Ok(()), |it| atomic::write(&note_beside(place), serde_json::to_vec(&it)?))
}
