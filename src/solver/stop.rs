//! Cutting a search short.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// A flag and an optional deadline that a search polls. Clones share the flag and the progress.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    shared: Arc<Shared>,
    deadline: Option<Instant>,
}

#[derive(Debug, Default)]
struct Shared {
    requested: AtomicBool,
    dead_ends: AtomicU64,
    solutions: AtomicU64,
}

impl Stop {
    pub fn after(timeout: Duration) -> Self {
        Self { shared: Arc::default(), deadline: Instant::now().checked_add(timeout) }
    }

    pub fn request(&self) {
        self.shared.requested.store(true, Ordering::Relaxed);
    }

    pub fn is_due(&self) -> bool {
        self.shared.requested.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The dead ends met so far, for showing progress.
    pub fn dead_ends(&self) -> u64 {
        self.shared.dead_ends.load(Ordering::Relaxed)
    }

    /// The solutions found so far, for showing progress.
    pub fn solutions(&self) -> u64 {
        self.shared.solutions.load(Ordering::Relaxed)
    }

    pub(super) fn count_dead_ends(&self, count: u64) {
        self.shared.dead_ends.fetch_add(count, Ordering::Relaxed);
    }

    pub(super) fn count_solution(&self) {
        self.shared.solutions.fetch_add(1, Ordering::Relaxed);
    }
}
