//! The deep check: can a position still be finished?

use crate::grid::{Position, Solution};
use crate::puzzle::Puzzle;
use crate::solver::{self, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    Solvable,
    DeadEnd,
    /// The search was stopped, and has proved nothing.
    Unknown,
}

/// Answers for one puzzle, remembering what earlier searches proved.
#[derive(Clone, Debug, Default)]
pub struct DeepCheck {
    /// Every solution of the puzzle, once it is proved to have at most one.
    proved: Option<Option<Solution>>,
    /// Solutions met while the puzzle is known to have several, latest last.
    witnesses: Vec<Solution>,
}

impl DeepCheck {
    /// Picks up from a [`Self::only_solution`] of the very same puzzle.
    pub fn knowing(only_solution: Solution) -> Self {
        Self { proved: Some(Some(only_solution)), witnesses: Vec::new() }
    }

    /// The puzzle's solution, once it is proved to be the only one. Worth saving with the game.
    pub fn only_solution(&self) -> Option<&Solution> {
        self.proved.as_ref()?.as_ref()
    }

    /// Solves the puzzle itself, unless that is done. This does not depend on the position, so a
    /// move need not stop it. Returns whether it is done.
    pub fn prepare(&mut self, puzzle: &Puzzle, stop: &Stop) -> bool {
        if self.proved.is_some() || !self.witnesses.is_empty() || setters_word(puzzle).is_some() {
            return true;
        }
        let mut search = solver::solve(puzzle, &Position::empty(puzzle.grid.shape), 2, stop);
        if search.count > 1 {
            self.witnesses = search.solutions;
        } else if search.complete {
            self.proved = Some(search.solutions.pop());
        }
        !search.stopped
    }

    pub fn prospect(&mut self, puzzle: &Puzzle, position: &Position, stop: &Stop) -> Prospect {
        if !self.prepare(puzzle, stop) {
            return Prospect::Unknown;
        }
        let mut narrowed = position.clone();
        if let Some(only) =
            setters_word(puzzle).map(Some).or(self.proved.as_ref().map(Option::as_ref))
        {
            let Some(only) = only.filter(|only| only.extends(position)) else {
                return Prospect::DeadEnd;
            };
            // What a solution leaves open still needs a search: hidden choices, and the regions
            // that a setter's solution does not give.
            let lacks_regions = only.regions.is_none() && position.pairings().next().is_some();
            if position.choices.is_empty() && !(puzzle.grid.is_chaos() && lacks_regions) {
                return Prospect::Solvable;
            }
            narrowed.digits = only.digits.clone();
            if only.regions.is_some() {
                narrowed.paints = only.position().paints;
            }
        } else if position.choices.is_empty() && self.witnesses.iter().any(|s| s.extends(position))
        {
            return Prospect::Solvable;
        }
        let mut search = solver::solve(puzzle, &narrowed, 1, stop);
        match search.solutions.pop() {
            Some(witness) => {
                if let Some(latest) = self.witnesses.last_mut() {
                    *latest = witness;
                }
                Prospect::Solvable
            }
            None if search.complete => Prospect::DeadEnd,
            None => Prospect::Unknown,
        }
    }
}

/// The setter's solution, where it must judge because some rules are unchecked.
fn setters_word(puzzle: &Puzzle) -> Option<&Solution> {
    puzzle.solution.as_ref().filter(|_| !puzzle.unchecked.is_empty())
}
