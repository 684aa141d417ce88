//! The deep check: can a position still be finished?

use itertools::Itertools;

use crate::grid::{Cell, Position, Solution};
use crate::minimal;
use crate::puzzle::Puzzle;
use crate::solver::{self, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    Solvable,
    DeadEnd,
    /// It can be finished, but only with a digit that some cell's centre marks leave out.
    WrongMarks,
    /// The search was stopped, and has proved nothing.
    Unknown,
}

impl Prospect {
    pub fn is_wrong(self) -> bool {
        matches!(self, Self::DeadEnd | Self::WrongMarks)
    }
}

/// What is proved about a puzzle's solutions.
#[derive(Clone, Debug, Default)]
enum Solutions {
    #[default]
    Unknown,
    None,
    Only(Solution),
    Several,
}

/// The deep check of one puzzle. It remembers what earlier searches proved.
#[derive(Clone, Debug, Default)]
pub struct DeepCheck {
    solutions: Solutions,
    /// The solution found last, which most moves still agree with.
    witness: Option<Solution>,
}

impl DeepCheck {
    /// Starts with a solution that [`Self::only_solution`] gave earlier for the very same puzzle.
    pub fn knowing(only_solution: Solution) -> Self {
        Self { solutions: Solutions::Only(only_solution), witness: None }
    }

    /// The puzzle's solution, once it is proved to be the only one. Worth saving with the game.
    pub fn only_solution(&self) -> Option<&Solution> {
        match &self.solutions {
            Solutions::Only(solution) => Some(solution),
            _ => None,
        }
    }

    /// Solves the puzzle itself, unless that is done, so that most later questions need no search.
    /// This does not depend on the position, so a move need not stop it.
    pub fn prepare(&mut self, puzzle: &Puzzle, stop: &Stop) {
        if !matches!(self.solutions, Solutions::Unknown) || puzzle.trusted_solution().is_some() {
            return;
        }
        let mut search =
            solver::solve_in_background(puzzle, &Position::empty(puzzle.grid.shape), 2, stop);
        self.witness = search.solutions.pop().or(self.witness.take());
        self.solutions = match (search.count, &self.witness) {
            _ if search.stopped => Solutions::Unknown,
            (1, Some(only)) => Solutions::Only(only.clone()),
            (0, _) => Solutions::None,
            _ => Solutions::Several,
        };
    }

    /// The setter's solution if some rules are unchecked, or else one proved to be the only one.
    pub fn answer<'a>(&'a self, puzzle: &'a Puzzle) -> Option<&'a Solution> {
        puzzle.trusted_solution().or(self.only_solution())
    }

    pub fn prospect(&mut self, puzzle: &Puzzle, position: &Position, stop: &Stop) -> Prospect {
        let prospect = self.search(puzzle, &position.without_centre_marks(), stop);
        if prospect != Prospect::Solvable || position.candidates().next().is_none() {
            return prospect;
        }
        match self.wrong_marks(puzzle, position, stop).as_deref() {
            Some([]) => Prospect::Solvable,
            Some(_) => Prospect::WrongMarks,
            None => Prospect::Unknown,
        }
    }

    /// The cells whose centre marks leave out the true digit. If there are several solutions, it is
    /// a minimal set of cells whose marks together rule out all. `None` if the search was stopped.
    pub fn wrong_marks(
        &mut self,
        puzzle: &Puzzle,
        position: &Position,
        stop: &Stop,
    ) -> Option<Vec<Cell>> {
        if let Some(answer) = self.answer(puzzle) {
            return Some(answer.left_out_by(position).filter(|&it| puzzle.is_open(it)).collect());
        }
        let mut leave_none = |cells: &[Cell]| {
            let mut part = position.without_centre_marks();
            cells.iter().for_each(|&cell| part.centre[cell] = position.centre[cell]);
            self.search(puzzle, &part, stop) == Prospect::DeadEnd
        };
        let marked = position.candidates().map(|(cell, _)| cell).collect_vec();
        let is_wrong = !marked.is_empty() && leave_none(&marked);
        let wrong = if is_wrong { minimal::subset(marked, leave_none) } else { Vec::new() };
        (!stop.is_due()).then_some(wrong)
    }

    fn search(&mut self, puzzle: &Puzzle, position: &Position, stop: &Stop) -> Prospect {
        let only = puzzle.trusted_solution().or(self.only_solution());
        if matches!(self.solutions, Solutions::None)
            || only.is_some_and(|only| !only.extends(position))
        {
            return Prospect::DeadEnd;
        }
        // A known solution settles the question only if it covers every mark. It says nothing of
        // hidden layers, and a setter's may lack regions and layers.
        let has_regions = puzzle.grid.is_chaos() && position.pairings().next().is_some();
        let settles = |known: &Solution| {
            known.extends(position)
                && known.left_out_by(position).next().is_none()
                && position.layers.iter().all(|(name, at, _)| known.layers.get(name, at).is_some())
                && (known.regions.is_some() || !has_regions)
        };
        if only.into_iter().chain(&self.witness).any(settles) {
            return Prospect::Solvable;
        }
        let mut narrowed = position.clone();
        if let Some(only) = only {
            narrowed.digits = only.digits.clone();
            narrowed.layers.extend(only.layers.iter());
            if only.regions.is_some() {
                narrowed.paints = only.position().paints;
            }
        }
        let mut search = solver::solve_in_background(puzzle, &narrowed, 1, stop);
        match search.solutions.pop() {
            Some(witness) => {
                self.witness = Some(witness);
                Prospect::Solvable
            }
            None if search.complete => Prospect::DeadEnd,
            None => Prospect::Unknown,
        }
    }
}
