//! Going back: undo, checkpoints and replay.

use std::time::Duration;

use super::Game;
use crate::game::edit::plain_line;
use crate::game::{Marks, Move, Replay};
use crate::grid::Position;

const MAX_CHECKPOINT_NAME: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pub(super) number: u32,
    pub name: String,
    /// What the player's clock showed.
    pub time: Duration,
    pub marks: Marks,
}

impl Game {
    pub fn undo(&mut self) -> bool {
        self.history.number() > 0 && self.seek(self.history.number_before(1))
    }

    pub fn redo(&mut self) -> bool {
        self.history.next_number().is_some_and(|number| self.seek(number))
    }

    fn seek(&mut self, number: u32) -> bool {
        self.break_stroke();
        self.play(Move::Seek(number))
    }

    /// Each earlier position, latest first, with the number of steps back to it. It borrows
    /// nothing, so another thread can look for one that can be solved.
    pub fn earlier_positions(&self) -> impl Iterator<Item = (usize, Position)> + Send + use<> {
        self.history.clone().into_earlier_positions()
    }

    /// Backs out of a dead end, leaving a checkpoint there.
    pub fn go_back(&mut self, steps: usize) {
        self.set_checkpoint("dead end");
        self.seek(self.history.number_before(steps));
    }

    pub fn replay(&self) -> Replay {
        self.history.clone().into_replay()
    }

    /// Oldest first.
    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.checkpoints
    }

    /// A checkpoint with no name is given its number.
    pub fn set_checkpoint(&mut self, name: &str) {
        let number = self.checkpoints.last().map_or(0, |last| last.number) + 1;
        let name: String = name.chars().take(MAX_CHECKPOINT_NAME).collect();
        let name = plain_line(&name, MAX_CHECKPOINT_NAME).ok().filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("checkpoint {number}"));
        self.play(Move::SetCheckpoint { number, name });
    }

    /// Puts a checkpoint's marks on the board, as a step that can be undone.
    pub fn return_to(&mut self, checkpoint: usize) -> bool {
        let marks = self.checkpoints.get(checkpoint).map(|checkpoint| checkpoint.marks.clone());
        marks.is_some_and(|marks| self.alter_apart(|state| state.marks = marks))
    }

    pub fn drop_checkpoint(&mut self, checkpoint: usize) {
        if let Some(checkpoint) = self.checkpoints.get(checkpoint) {
            self.play(Move::DropCheckpoint(checkpoint.number));
        }
    }
}
