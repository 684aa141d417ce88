//! The answer to a check.

use crate::coach::{self, DeepCheck, Level, Prospect};
use crate::grid::{Cell, Edge, Position};
use crate::puzzle::Puzzle;
use crate::solver::Stop;

/// Where a position stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Unfinished, and nothing was found wrong.
    Open,
    /// Finished and right.
    Solved,
    /// It breaks a rule.
    Conflict,
    /// It breaks no rule yet, but a deep check proved that it cannot be finished.
    DeadEnd,
    /// Finished and breaking no known rule, but some are unchecked and the puzzle has no solution
    /// to compare it with.
    Unverified,
    /// The search ran out of time.
    Unknown,
}

/// What a check found.
#[derive(Clone, Debug)]
pub struct Verdict {
    status: Status,
    conflicts: Vec<Conflict>,
    pub(crate) undecided: Vec<Edge>,
    pub(crate) undrawn: Vec<String>,
    /// What a deep check found of the centre marks, which never change the status.
    pub(crate) wrong_marks: Vec<Cell>,
}

impl Verdict {
    pub(crate) fn new(puzzle: &Puzzle, position: &Position, stop: &Stop) -> Self {
        let seen = puzzle.lit(position).map(|lit| puzzle.as_seen(&lit));
        Self::of_seen(seen.as_ref().unwrap_or(puzzle), position, stop)
    }

    /// For a puzzle that has already lost what its fog hides.
    pub(crate) fn of_seen(seen: &Puzzle, position: &Position, stop: &Stop) -> Self {
        let verdict = coach::judge(seen, position, Level::Rules, stop);
        let status = match verdict.status {
            coach::Status::Open => Status::Open,
            coach::Status::Solved => Status::Solved,
            coach::Status::Conflict => Status::Conflict,
            coach::Status::Unverified => Status::Unverified,
            coach::Status::Unknown => Status::Unknown,
        };
        let conflicts = verdict.conflicts.into_iter().map(Conflict).collect();
        let coach::Verdict { undecided, undrawn, .. } = verdict;
        Self { status, conflicts, undecided, undrawn, wrong_marks: Vec::new() }
    }

    pub(crate) fn deep(puzzle: &Puzzle, position: &Position, stop: &Stop) -> Self {
        let (mut verdict, mut deep) = (Self::new(puzzle, position, stop), DeepCheck::default());
        if verdict.status == Status::Open {
            verdict.status = match deep.prospect(puzzle, &position.without_centre_marks(), stop) {
                Prospect::Solvable | Prospect::WrongMarks => Status::Open,
                Prospect::DeadEnd => Status::DeadEnd,
                Prospect::Unknown => Status::Unknown,
            };
        }
        if position.candidates().next().is_some() {
            deep.prepare(puzzle, stop);
            match deep.wrong_marks(puzzle, position, stop) {
                Some(cells) => verdict.wrong_marks = cells,
                None if verdict.status == Status::Open => verdict.status = Status::Unknown,
                None => {}
            }
        }
        verdict
    }

    /// Where the position stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The rules that it breaks.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }
}

/// A rule that a position breaks.
#[derive(Clone, Debug)]
pub struct Conflict(pub(crate) coach::Conflict);

impl Conflict {
    /// The rule's kind, or `row`, `column`, `region`, `given` or `solution`.
    pub fn kind(&self) -> &str {
        &self.0.kind
    }

    /// The row and column of each cell at fault, counted from 1.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.cells.iter().map(|cell| (usize::from(cell.row) + 1, usize::from(cell.col) + 1))
    }

    /// What is wrong, in words that may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}
