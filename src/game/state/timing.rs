//! The clock as the player sees it. Restarting a solved puzzle begins a new attempt, timed afresh.

use std::time::Duration;

use super::Game;
use crate::game::Move;

impl Game {
    /// What the player's clock shows.
    pub fn time(&self) -> Duration {
        self.solved_in().unwrap_or_else(|| self.since_start(self.clock.read()))
    }

    pub(super) fn since_start(&self, time: Duration) -> Duration {
        time.saturating_sub(self.state().started)
    }

    /// How long this attempt took. Undoing moves afterwards does not unsolve it.
    pub fn solved_in(&self) -> Option<Duration> {
        self.solves.get(&self.state().started).copied()
    }

    /// How long the puzzle took when it was first solved.
    pub fn first_solved_in(&self) -> Option<Duration> {
        self.solves.values().next().copied()
    }

    /// Notes that the grid is solved, and stops the clock.
    pub fn finish(&mut self) {
        if self.solved_in().is_none() {
            self.play(Move::Solved);
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn pause(&mut self) {
        self.paused = true;
        self.tick();
    }

    /// Sets the clock going after a pause, or after saved moves were applied.
    pub fn resume(&mut self) {
        self.paused = false;
        self.wind_clock();
    }

    /// Records the clock's reading as a move, so that it is saved.
    pub fn tick(&mut self) {
        self.play(Move::Tick);
    }

    pub(super) fn wind_clock(&mut self) {
        self.clock.run(!self.paused && self.solved_in().is_none());
    }
}
