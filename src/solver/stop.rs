//! Cutting a search short.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// What a search polls: a flag, and perhaps a deadline or a limit on work. Clones share the flag
/// and the progress.
#[derive(Clone, Debug)]
pub struct Stop {
    /// Its own flag comes last, after those of the tasks that it is part of.
    flags: Vec<Arc<AtomicBool>>,
    deadline: Option<Instant>,
    most_work: Option<u64>,
    progress: Arc<Progress>,
}

#[derive(Debug, Default)]
struct Progress {
    dead_ends: AtomicU64,
    solutions: AtomicU64,
    work: AtomicU64,
}

impl Default for Stop {
    fn default() -> Self {
        Self {
            flags: vec![Arc::default()],
            deadline: None,
            most_work: None,
            progress: Arc::default(),
        }
    }
}

impl Stop {
    pub fn after(timeout: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(timeout), ..Self::default() }
    }

    /// Searches under this stop end the same way on every machine, as they also keep to one thread.
    /// A unit of work is about what it takes to assign a variable and to undo that.
    pub fn after_work(work: u64) -> Self {
        Self { most_work: Some(work), ..Self::default() }
    }

    /// A stop that is due whenever this one is, and can also be requested on its own.
    pub fn subtask(&self) -> Self {
        let mut subtask = self.clone();
        subtask.flags.push(Arc::default());
        subtask
    }

    /// The same stop, which is also due after `timeout`.
    pub fn within(&self, timeout: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(timeout)).min();
        Self { deadline, ..self.clone() }
    }

    /// The same stop, which is also due after so much more work.
    pub fn within_work(&self, work: u64) -> Self {
        let most = self.progress.work.load(Ordering::Relaxed).saturating_add(work);
        Self { most_work: Some(self.most_work.map_or(most, |own| own.min(most))), ..self.clone() }
    }

    pub fn request(&self) {
        self.flag().store(true, Ordering::Relaxed);
    }

    /// Setting it requests the stop, as a signal handler may.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.flags[self.flags.len() - 1])
    }

    pub fn is_due(&self) -> bool {
        self.flags.iter().any(|flag| flag.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.most_work.is_some_and(|most| self.progress.work.load(Ordering::Relaxed) >= most)
    }

    pub(super) fn limits_work(&self) -> bool {
        self.most_work.is_some()
    }

    pub(super) fn count_work(&self, work: u64) {
        if self.limits_work() {
            self.progress.work.fetch_add(work, Ordering::Relaxed);
        }
    }

    /// The dead ends met so far, for showing progress.
    pub fn dead_ends(&self) -> u64 {
        self.progress.dead_ends.load(Ordering::Relaxed)
    }

    /// The solutions found so far, for showing progress.
    pub fn solutions(&self) -> u64 {
        self.progress.solutions.load(Ordering::Relaxed)
    }

    pub(super) fn count_dead_ends(&self, count: u64) {
        self.progress.dead_ends.fetch_add(count, Ordering::Relaxed);
    }

    pub(super) fn report_solutions(&self, count: u64) {
        self.progress.solutions.fetch_max(count, Ordering::Relaxed);
    }
}
