//! The time spent on a game.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    banked: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    /// In whole milliseconds, so that a time is the same once saved.
    pub fn read(self) -> Duration {
        let running = self.running_since.map_or(Duration::ZERO, |since| since.elapsed());
        let time = self.banked.saturating_add(running);
        Duration::new(time.as_secs(), time.subsec_millis() * 1_000_000)
    }

    pub fn run(&mut self, running: bool) {
        if running != self.running_since.is_some() {
            *self = Self { banked: self.read(), running_since: running.then(Instant::now) };
        }
    }

    /// Stops the clock at `time`.
    pub fn set(&mut self, time: Duration) {
        *self = Self { banked: time, running_since: None };
    }
}
