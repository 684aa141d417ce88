//! The steps that led to a state, and those that were undone.

use std::time::Duration;

use super::change::UndoState;
use super::{Change, Marks, Selection};
use crate::grid::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct UndoStep {
    /// Numbers rise along the history, by one except where a save was damaged.
    number: u32,
    pub time: Duration,
    pub selection: Selection,
    /// The changes that undo the step while it is in force, or redo it while it is undone.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct History {
    state: UndoState,
    steps: Vec<UndoStep>,
    /// How many of `steps` are in force.
    done: usize,
    /// Counts the changes to what the player claims: see `Change::is_claim`.
    revision: u64,
}

impl History {
    pub fn new(marks: Marks) -> Self {
        let state = UndoState { marks, notepad: String::new(), started: Duration::ZERO };
        Self { state, steps: Vec::new(), done: 0, revision: 0 }
    }

    pub fn state(&self) -> &UndoState {
        &self.state
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The number of the latest step in force, or 0.
    pub fn number(&self) -> u32 {
        self.number_before(0)
    }

    /// What [`Self::number`] would be after undoing `steps` steps.
    pub fn number_before(&self, steps: usize) -> u32 {
        self.steps[..self.done.saturating_sub(steps)].last().map_or(0, |step| step.number)
    }

    /// The number of the step that redo would bring back.
    pub fn next_number(&self) -> Option<u32> {
        self.steps.get(self.done).map(|step| step.number)
    }

    /// Begins an empty step in place of step `number` and all after it.
    pub fn begin(&mut self, number: u32, time: Duration, selection: Selection) {
        self.seek(number - 1);
        self.steps.truncate(self.done);
        self.steps.push(UndoStep { number, time, selection, changes: Vec::new() });
        self.done += 1;
    }

    /// Makes `changes` as part of the latest step in force.
    pub fn extend(&mut self, mut changes: Vec<Change>) {
        self.steps.truncate(self.done);
        let Some(step) = self.steps.last_mut() else { return };
        changes.iter_mut().for_each(|change| self.state.swap(change));
        self.revision += u64::from(changes.iter().any(Change::is_claim));
        changes.reverse();
        changes.append(&mut step.changes);
        step.changes = changes;
    }

    /// Undoes or redoes until the steps up to `number` are in force. Returns the selection of the
    /// last step that was undone or redone.
    pub fn seek(&mut self, number: u32) -> Option<&Selection> {
        if number == self.number() {
            return None;
        }
        let crossed = self.travel(self.steps.partition_point(|step| step.number <= number))?;
        Some(&self.steps[crossed].selection)
    }

    /// Puts the first `done` steps in force. Returns the index of the last one undone or redone.
    fn travel(&mut self, done: usize) -> Option<usize> {
        let mut crossed = None;
        while self.done != done {
            let next = if done > self.done { self.done + 1 } else { self.done - 1 };
            let changes = &mut self.steps[*crossed.insert(next.min(self.done))].changes;
            changes.iter_mut().for_each(|change| self.state.swap(change));
            changes.reverse();
            self.revision += u64::from(changes.iter().any(Change::is_claim));
            self.done = next;
        }
        crossed
    }

    /// Each earlier position, latest first, with the number of steps back to it.
    pub fn into_earlier_positions(mut self) -> impl Iterator<Item = (usize, Position)> {
        (0..self.done).rev().zip(1..).filter_map(move |(done, steps_back)| {
            let later = self.state.marks.position.clone();
            self.travel(done);
            let position = &self.state.marks.position;
            (*position != later).then(|| (steps_back, position.clone()))
        })
    }

    /// The steps, as changes to apply from the empty state, and how many are in force. At most
    /// `most` are kept on either side of the present, and all earlier ones are merged into one.
    pub fn into_steps(mut self, most: usize) -> (Vec<UndoStep>, usize) {
        let (done, merged) = (self.done, self.done.saturating_sub(most));
        self.steps.truncate(done.saturating_add(most));
        self.travel(merged);
        let merged_state = self.state.clone();
        self.travel(0);
        let earlier = merged.saturating_sub(1);
        self.steps.drain(..earlier);
        if merged > 0 {
            self.steps[0].changes = self.state.changes_to(&merged_state);
        }
        // Each change to the notepad holds its whole text, so a step needs only its last one.
        let is_page = |change: &Change| matches!(change, Change::Notepad(_));
        for UndoStep { changes, .. } in &mut self.steps {
            let page = changes.extract_if(.., |change| is_page(change)).last();
            changes.extend(page);
        }
        (self.steps, done - earlier)
    }

    pub fn into_replay(mut self) -> Replay {
        self.steps.truncate(self.done);
        self.travel(0);
        Replay(self)
    }
}

/// A copy of the history up to the present position, to be watched without touching the game.
#[derive(Clone, Debug)]
pub struct Replay(History);

impl Replay {
    pub fn marks(&self) -> &Marks {
        &self.0.state.marks
    }

    /// How many steps have been shown.
    pub fn step(&self) -> usize {
        self.0.done
    }

    pub fn steps(&self) -> usize {
        self.0.steps.len()
    }

    pub fn seek(&mut self, step: usize) {
        self.0.travel(step.min(self.steps()));
    }

    /// What was selected when the latest step shown was made.
    pub fn selection(&self) -> Selection {
        self.latest().map(|step| step.selection.clone()).unwrap_or_default()
    }

    /// What the player's clock showed at the latest step shown.
    pub fn time(&self) -> Duration {
        self.latest().map_or(Duration::ZERO, |step| step.time.saturating_sub(self.0.state.started))
    }

    fn latest(&self) -> Option<&UndoStep> {
        self.0.steps[..self.0.done].last()
    }
}
