//! Watching a solve again.

use std::time::{Duration, Instant};

use crate::game::{Game, Replay};
use crate::grid::Step;
use crate::ui::commands::Command;
use crate::ui::widgets::clock;

/// Steps a second.
const SPEEDS: [u32; 6] = [1, 2, 4, 8, 16, 32];

pub const KEYS: &[(Command, &str)] = &[
    (Command::NextMode, "play or stop"),
    (Command::Move(Step::W), "back"),
    (Command::Move(Step::E), "on"),
    (Command::Move(Step::N), "faster"),
    (Command::Move(Step::S), "slower"),
    (Command::PageDown, "skip"),
    (Command::Cancel, "close"),
];

pub struct ReplayPlayer {
    pub replay: Replay,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// When the next step shows, unless the replay is stopped.
    due: Option<Instant>,
}

impl ReplayPlayer {
    pub fn new(game: &Game) -> Option<Self> {
        let mut replay_player = Self { replay: game.replay(), speed: 2, due: None };
        replay_player.play();
        (replay_player.replay.steps() > 0).then_some(replay_player)
    }

    /// Returns whether the replay stays open.
    pub fn run(&mut self, command: Command) -> bool {
        let tenth = self.replay.steps().div_ceil(10) as isize;
        match command {
            Command::Cancel | Command::Replay | Command::Leave => return false,
            Command::NextMode | Command::Pause | Command::Brush if self.due.take().is_none() => {
                if self.replay.step() == self.replay.steps() {
                    self.replay.seek(0);
                }
                self.play();
            }
            Command::Move(Step::N) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::Move(Step::S) => self.speed = self.speed.saturating_sub(1),
            Command::Move(side) => {
                self.due = None;
                self.skip(side.right.into());
            }
            Command::PageUp => self.skip(-tenth),
            Command::PageDown => self.skip(tenth),
            _ => {}
        }
        true
    }

    pub fn catch_up(&mut self) {
        if self.due.take_if(|due| *due <= Instant::now()).is_some() {
            self.skip(1);
            self.play();
        }
    }

    pub fn next_tick(&self) -> Option<Duration> {
        Some(self.due?.saturating_duration_since(Instant::now()))
    }

    pub fn caption(&self) -> String {
        let (step, steps, time) = (self.replay.step(), self.replay.steps(), self.replay.time());
        let pace =
            self.due.map_or("stopped".to_owned(), |_| format!("{} a second", SPEEDS[self.speed]));
        format!("Step {step} of {steps}, at {}; {pace}", clock(time))
    }

    fn play(&mut self) {
        let has_more = self.replay.step() < self.replay.steps();
        self.due = has_more.then(|| Instant::now() + Duration::from_secs(1) / SPEEDS[self.speed]);
    }

    fn skip(&mut self, steps: isize) {
        self.replay.seek(self.replay.step().saturating_add_signed(steps));
    }
}
