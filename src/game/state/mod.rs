//! A game, and the one function that changes it.

mod checking;
mod past;
mod retelling;
mod timing;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

pub use past::Checkpoint;

use super::change::UndoState;
use super::clock::Clock;
use super::editing::edited;
use super::history::History;
use super::sight::Sight;
use super::{Edit, Habits, Marks, Move, Played, Refusal, Selection, switch};
use crate::coach::Level;
use crate::grid::{Position, Solution};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;

/// The most characters in the notes on a whole puzzle.
pub const MAX_NOTEPAD: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stroke {
    None,
    /// Begun, but nothing has changed yet.
    Ready,
    Drawing,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub habits: Habits,
    /// The puzzle as it was set.
    original: Arc<Puzzle>,
    switched_off: BTreeSet<ClueId>,
    in_force: Arc<Puzzle>,
    /// Rises when the rules change, and is added to the history's revision.
    switches: u64,
    pub(super) sight: RefCell<Option<Sight>>,
    only_solution: Option<Solution>,
    history: History,
    selection: Selection,
    stroke: Stroke,
    checkpoints: Vec<Checkpoint>,
    level: Level,
    hints: u32,
    clock: Clock,
    paused: bool,
    /// How long each solved attempt took, by when it started.
    solves: BTreeMap<Duration, Duration>,
    unsaved: Vec<Played>,
}

/// Making moves.
impl Game {
    /// A new game, with its clock running.
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        let mut game = Self {
            habits: Habits::default(),
            history: History::new(Marks::empty(puzzle.grid.shape)),
            in_force: Arc::clone(&puzzle),
            original: puzzle,
            switched_off: BTreeSet::new(),
            switches: 0,
            sight: RefCell::default(),
            only_solution: None,
            selection: Selection::default(),
            stroke: Stroke::None,
            checkpoints: Vec::new(),
            level: Level::default(),
            hints: 0,
            clock: Clock::default(),
            paused: false,
            solves: BTreeMap::new(),
            unsaved: Vec::new(),
        };
        game.wind_clock();
        game
    }

    /// Carries out a move, whether it is new or saved, and stops the clock at its time. A move that
    /// does not fit the puzzle changes nothing, and gives `false`.
    pub fn apply(&mut self, Played { time, made }: Played) -> bool {
        if !made.fits(&self.original) {
            return false;
        }
        match made {
            Move::Extend { number, changes } if number == self.history.number() => {
                self.history.extend(changes);
            }
            Move::Step { number, changes } | Move::Extend { number, changes } => {
                self.history.begin(number, time, self.selection.clone());
                self.history.extend(changes);
            }
            Move::Seek(number) => {
                if let Some(selection) = self.history.seek(number) {
                    self.selection.clone_from(selection);
                }
            }
            Move::Select(selection) => self.selection = selection,
            Move::SetCheckpoint { number, name } => {
                let (time, marks) = (self.since_start(time), self.marks().clone());
                self.checkpoints.push(Checkpoint { number, name, time, marks });
            }
            Move::DropCheckpoint(number) => self.checkpoints.retain(|kept| kept.number != number),
            Move::Level(level) => self.level = level,
            Move::SwitchRule { clue, on } if !self.switch(clue, on) => return false,
            Move::Proved(solution) => self.only_solution = Some(*solution),
            Move::Hinted => self.hints = self.hints.saturating_add(1),
            Move::Solved => drop(self.solves.insert(self.state().started, self.since_start(time))),
            Move::SwitchRule { .. } | Move::Tick => {}
        }
        self.clock.set(time);
        true
    }

    fn switch(&mut self, clue: ClueId, on: bool) -> bool {
        let mut off = self.switched_off.clone();
        off.remove(&clue);
        off.extend((!on).then_some(clue));
        let Ok(puzzle) = switch::without(&self.original, &off) else { return false };
        (self.switched_off, self.in_force, self.only_solution) = (off, puzzle, None);
        self.switches += 1;
        true
    }

    /// Makes a new move, which is then to be saved.
    fn play(&mut self, made: Move) -> bool {
        let played = Played { time: self.clock.read(), made };
        let clock = self.clock;
        let applied = self.apply(played.clone());
        self.unsaved.extend(applied.then_some(played));
        self.clock = clock;
        self.wind_clock();
        applied
    }

    /// The moves made since this was last called.
    pub fn take_unsaved(&mut self) -> Vec<Played> {
        std::mem::take(&mut self.unsaved)
    }

    /// Alters the state as one step, or as part of the stroke. Returns whether anything changed.
    fn alter(&mut self, alteration: impl FnOnce(&mut UndoState)) -> bool {
        let mut state = self.state().clone();
        alteration(&mut state);
        let mut changes = self.state().changes_to(&state);
        changes.retain(|change| change.fits(&self.original));
        if changes.is_empty() {
            return false;
        }
        let number = self.history.number();
        if self.stroke == Stroke::Drawing {
            return self.play(Move::Extend { number, changes });
        }
        if self.stroke == Stroke::Ready {
            self.stroke = Stroke::Drawing;
        }
        self.play(Move::Step { number: number + 1, changes })
    }

    /// Returns whether anything changed.
    pub fn edit(&mut self, edit: Edit) -> Result<bool, Refusal> {
        let marks = edited(self, edit)?;
        Ok(self.alter(|state| state.marks = marks))
    }

    /// Starts a stroke: all edits up to [`Self::end_stroke`] make one undo step.
    pub fn begin_stroke(&mut self) {
        self.stroke = Stroke::Ready;
    }

    pub fn end_stroke(&mut self) {
        self.stroke = Stroke::None;
    }

    /// Makes the rest of the current stroke a new undo step.
    fn break_stroke(&mut self) {
        if self.stroke == Stroke::Drawing {
            self.stroke = Stroke::Ready;
        }
    }

    /// Alters the state as a step of its own, even in the middle of a stroke.
    fn alter_apart(&mut self, alteration: impl FnOnce(&mut UndoState)) -> bool {
        self.break_stroke();
        let changed = self.alter(alteration);
        self.break_stroke();
        changed
    }

    pub fn select(&mut self, selection: Selection) {
        if selection != self.selection {
            self.play(Move::Select(selection));
        }
    }

    /// Clears the board as a step that can be undone. A solved puzzle is timed afresh.
    pub fn restart(&mut self) -> bool {
        let empty = Marks::empty(self.original.grid.shape);
        let started = match self.solved_in() {
            Some(_) => self.clock.read().max(self.state().started + Duration::from_millis(1)),
            None => self.state().started,
        };
        self.alter_apart(|state| (state.marks, state.started) = (empty, started))
    }

    pub fn set_notepad(&mut self, text: &str) -> Result<bool, Refusal> {
        if text.chars().count() > MAX_NOTEPAD {
            return Err(Refusal::TooLong(MAX_NOTEPAD));
        }
        let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
        Ok(self.alter(|state| state.notepad = text))
    }
}

/// The board.
impl Game {
    /// The puzzle with the rules that are in force.
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.in_force
    }

    /// The puzzle as it was set, with every rule.
    pub fn original(&self) -> &Arc<Puzzle> {
        &self.original
    }

    fn state(&self) -> &UndoState {
        self.history.state()
    }

    pub fn marks(&self) -> &Marks {
        &self.state().marks
    }

    pub fn position(&self) -> &Position {
        &self.marks().position
    }

    pub fn notepad(&self) -> &str {
        &self.state().notepad
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// Rises whenever the verdict may have changed: on a change to the rules, or to any part of the
    /// position but its centre marks.
    pub fn revision(&self) -> u64 {
        self.history.revision() + self.switches
    }
}
