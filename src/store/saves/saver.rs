//! Saving a game as it is played, on a thread of its own.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use super::label::Label;
use super::log::{self, MAX_BYTES, shown, write_line};
use super::record::{Record, SaveSummary};
use super::writer::SaveWriter;
use crate::game::{Game, Move, Played};

/// How often the clock is saved when there are no moves, and so the most time that a crash loses.
const CLOCK_INTERVAL: Duration = Duration::from_secs(10);
/// How long after a move the disk is synced, or a failed write is tried again.
const SETTLE: Duration = Duration::from_secs(1);
/// How long a move waits for the one before it to be written. After one such wait runs out, no
/// later move waits.
const HEADWAY: Duration = Duration::from_millis(100);
/// How long leaving waits for the disk.
const PATIENCE: Duration = Duration::from_secs(5);

/// Sends a game's moves to the thread that writes its save. Dropping it waits for the moves that
/// were sent, so a panic loses none.
pub struct Saver {
    jobs: Sender<Job>,
    trouble: Arc<Mutex<Option<String>>>,
    edited: Duration,
    saved_time: Duration,
    pub(super) label: Label,
    /// The save's length in bytes once all that was sent is written. Past `limit`, the game's
    /// history is shortened.
    length: usize,
    pub(super) limit: usize,
    /// In a second window on a game, the lines that are held back until the player changes
    /// something, so that merely looking makes no second save.
    held_back: Option<Vec<u8>>,
    /// Disconnects once the writer has dealt with the player's latest change.
    in_flight: Option<Receiver<()>>,
    is_disk_slow: bool,
    is_closed: bool,
}

enum Job {
    /// Replaces the whole save.
    StartOver {
        image: Vec<u8>,
        keeps_original: bool,
    },
    Save {
        lines: Vec<u8>,
        receipt: Option<Sender<()>>,
    },
    /// Answers once all earlier jobs are done, saying what went wrong.
    Finish {
        rescue: bool,
        reply: Sender<Result<(), String>>,
    },
}

impl Saver {
    pub(super) fn start(
        writer: SaveWriter,
        label: Label,
        summary: SaveSummary,
        is_second_window: bool,
    ) -> Self {
        let length = writer.image.len();
        let (jobs, queue) = mpsc::channel();
        let trouble = Arc::new(Mutex::new(None));
        let report = Arc::clone(&trouble);
        thread::spawn(move || work(writer, &queue, &report));
        let SaveSummary { edited, time: saved_time, .. } = summary;
        let held_back = is_second_window.then(Vec::new);
        Self {
            jobs,
            trouble,
            edited,
            saved_time,
            label,
            length,
            limit: MAX_BYTES,
            held_back,
            in_flight: None,
            is_disk_slow: false,
            is_closed: false,
        }
    }

    /// Hands over the game's new moves. Call it after every event and clock tick.
    pub fn save(&mut self, game: &mut Game) {
        if game.time().abs_diff(self.saved_time) >= CLOCK_INTERVAL {
            game.tick();
        }
        let moves = game.take_unsaved();
        if moves.is_empty() {
            return;
        }
        let is_work = moves.iter().any(is_work);
        if is_work {
            self.note_work();
        }
        let lines = self.lines(moves, game);
        self.length += lines.len();
        if self.length > self.limit {
            return self.shorten(game);
        }
        match &mut self.held_back {
            Some(held_back) if !is_work => held_back.extend(lines),
            _ => {
                let lines = [self.held_back.take().unwrap_or_default(), lines].concat();
                let receipt = is_work.then(|| self.begin_write());
                self.send(Job::Save { lines, receipt });
            }
        }
    }

    /// Rewrites the whole save from `game`, all of whose moves must be unsaved. A new `label` means
    /// a different reading of the puzzle, which may have no place for some marks, so the old save
    /// is kept as a backup.
    pub(super) fn start_over(&mut self, game: &mut Game, label: Option<Label>) {
        let keeps_original = label.map(|label| self.label = label).is_some();
        let image = self.image(game);
        self.replace(image, keeps_original);
        if self.length > self.limit {
            self.shorten(game);
        }
    }

    /// Halves the history that is kept until the save has room again.
    fn shorten(&mut self, game: &mut Game) {
        const SHORTEST_STEP: usize = 100;
        let mut most = self.limit / SHORTEST_STEP;
        loop {
            let mut shorter = game.shortened(most);
            let image = self.image(&mut shorter);
            if image.len() <= self.limit / 2 || most == 0 {
                *game = shorter;
                return self.replace(image, false);
            }
            most = most.min(game.replay().steps().max(game.checkpoints().len())) / 2;
        }
    }

    fn image(&mut self, retold: &mut Game) -> Vec<u8> {
        let moves = retold.take_unsaved();
        [log::head(&self.label, retold.original()), self.lines(moves, retold)].concat()
    }

    fn replace(&mut self, image: Vec<u8>, keeps_original: bool) {
        (self.length, self.held_back) = (image.len(), None);
        self.send(Job::StartOver { image, keeps_original });
    }

    pub(super) fn note_work(&mut self) {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        self.edited = now.max(self.edited + Duration::from_millis(1));
    }

    fn lines(&mut self, moves: Vec<Played>, game: &Game) -> Vec<u8> {
        self.saved_time = game.time();
        let summary = SaveSummary {
            edited: self.edited,
            filled: game.position().digits.filled().count(),
            time: self.saved_time,
            solved_in: game.first_solved_in(),
        };
        let mut lines = Vec::new();
        moves.into_iter().for_each(|played| write_line(&mut lines, &Record::new(played, summary)));
        lines
    }

    fn send(&mut self, job: Job) {
        self.is_closed = false;
        drop(self.jobs.send(job));
    }

    /// Waits for the previous move to be written, so that a burst of keys cannot outrun the writer.
    /// At the pace of typing there is no wait. Returns the sender that the writer drops once it has
    /// dealt with this move.
    fn begin_write(&mut self) -> Sender<()> {
        let (receipt, landing) = mpsc::channel();
        if let Some(previous) = self.in_flight.replace(landing).filter(|_| !self.is_disk_slow) {
            self.is_disk_slow = previous.recv_timeout(HEADWAY) == Err(RecvTimeoutError::Timeout);
        }
        receipt
    }

    /// Why the latest moves are not on the disk. They are kept, and written as soon as they can be.
    pub fn trouble(&self) -> Option<String> {
        self.trouble.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Saves the clock too, and waits for the disk. The error says why saving failed, and where a
    /// rescue copy is, if one was made.
    pub fn close(&mut self, game: &mut Game) -> Result<(), String> {
        game.tick();
        self.save(game);
        self.is_closed = true;
        self.finish(!self.edited.is_zero())
    }

    fn finish(&self, rescue: bool) -> Result<(), String> {
        let (reply, answer) = mpsc::channel();
        drop(self.jobs.send(Job::Finish { rescue, reply }));
        let late = |_| Err("the disk is not answering; the latest moves may be unsaved".to_owned());
        answer.recv_timeout(PATIENCE).unwrap_or_else(late)
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        if !self.is_closed {
            drop(self.finish(false));
        }
    }
}

/// Whether a move counts as editing the game, unlike a change of selection or a tick of the clock.
fn is_work(played: &Played) -> bool {
    !matches!(
        played.made,
        Move::Select(_) | Move::Level(_) | Move::Proved(_) | Move::Solved | Move::Tick
    )
}

fn work(mut writer: SaveWriter, jobs: &Receiver<Job>, trouble: &Mutex<Option<String>>) {
    let (mut is_behind, mut due) = (false, None::<Instant>);
    loop {
        let job = match due {
            Some(due) => jobs.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => jobs.recv().map_err(RecvTimeoutError::from),
        };
        let (mut finishing, mut landing) = (None, None);
        match job {
            Ok(Job::StartOver { image, keeps_original }) => {
                writer.start_over(image, keeps_original);
                is_behind = true;
            }
            Ok(Job::Save { lines, receipt }) => {
                writer.image.extend(lines);
                (is_behind, landing) = (true, receipt);
            }
            Ok(Job::Finish { rescue, reply }) => finishing = Some((rescue, reply)),
            Err(RecvTimeoutError::Timeout) => {
                due = None;
                writer.sync_in_background();
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
        let mut failure = None;
        if is_behind {
            failure = writer.write().err().map(|error| format!("not saved: {}", cause(&error)));
            is_behind = failure.is_some();
            due.get_or_insert(Instant::now() + SETTLE);
            trouble.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&failure);
        }
        drop(landing);
        if let Some((rescue, reply)) = finishing {
            // The game may be opened again at once, so the lock is released before the reply.
            writer.claim = None;
            writer.sync_in_background();
            let outcome = failure.map(|failure| failure_report(&writer, &failure, rescue));
            drop(reply.send(outcome.map_or(Ok(()), Err)));
        }
    }
}

fn cause(error: &std::io::Error) -> String {
    use std::io::ErrorKind::{
        FileTooLarge, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull,
    };
    match error.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "the disk is full".to_owned(),
        PermissionDenied | ReadOnlyFilesystem => "the games folder is read-only".to_owned(),
        _ => format!("cannot write to the games folder: {error}"),
    }
}

fn failure_report(writer: &SaveWriter, failure: &str, rescue: bool) -> String {
    let folder = shown(&writer.folder.0);
    match rescue.then(|| writer.rescue()) {
        Some(Ok(copy)) => {
            format!("{failure}. The game is in {}; move it to {folder} to resume", shown(&copy))
        }
        _ => format!("{failure} ({folder})"),
    }
}
