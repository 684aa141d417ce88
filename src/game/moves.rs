//! Everything that can happen to a game.

use std::time::Duration;

use super::change::is_plain;
use super::{Change, Selection};
use crate::coach::Level;
use crate::grid::Solution;
use crate::puzzle::Puzzle;
use crate::rules::{ClueId, Origin};

/// One saved event of a game. Moves name steps of the history by number, never as "the last one",
/// so that one lost move does not alter the meaning of those after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    /// Makes step `number`, counting from 1, in place of that step and any later ones.
    Step {
        number: u32,
        changes: Vec<Change>,
    },
    /// Adds changes to step `number`, as a stroke continues.
    Extend {
        number: u32,
        changes: Vec<Change>,
    },
    /// Undoes or redoes until the steps up to this number are in force.
    Seek(u32),
    Select(Selection),
    SetCheckpoint {
        number: u32,
        name: String,
    },
    DropCheckpoint(u32),
    Level(Level),
    SwitchRule {
        clue: ClueId,
        on: bool,
    },
    /// The rules in force have this solution and no other.
    Proved(Box<Solution>),
    Hinted,
    Solved,
    /// Only time has passed.
    Tick,
}

/// A move, and what the clock read when it was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    pub time: Duration,
    pub made: Move,
}

impl Move {
    /// Whether all that the move names exists in `puzzle`.
    pub(super) fn fits(&self, puzzle: &Puzzle) -> bool {
        let shape = puzzle.grid.shape;
        match self {
            Self::Step { number, changes } | Self::Extend { number, changes } => {
                (1..u32::MAX).contains(number) && changes.iter().all(|change| change.fits(puzzle))
            }
            Self::Select(Selection { cursor, others }) => {
                others.iter().chain([cursor]).all(|&cell| shape.contains(cell))
            }
            Self::SwitchRule { clue, .. } => {
                puzzle.clues.get(clue.0).is_some_and(|clue| clue.origin != Origin::Stated)
            }
            Self::Proved(solution) => {
                solution.digits.shape() == shape
                    && solution.regions.iter().all(|regions| regions.shape() == shape)
            }
            Self::SetCheckpoint { number, name } => *number < u32::MAX && is_plain(name),
            Self::Seek(_)
            | Self::DropCheckpoint(_)
            | Self::Level(_)
            | Self::Hinted
            | Self::Solved
            | Self::Tick => true,
        }
    }
}
