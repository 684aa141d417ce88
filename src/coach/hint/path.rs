//! The path through a puzzle from its givens: how far it gets, and how hard it is.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::board::{Board, Check, Notes, Survey, View};
use super::deduce::{Deducer, Flaw, Spent, Step};
use super::{Grade, Rating, Technique};
use crate::formula::Knowledge;
use crate::grid::{Cell, DigitSet, Position};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;
use crate::solver::Stop;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every digit and border is deduced, so the puzzle has no other solution.
    Finished,
    /// No technique of the grade finds anything more.
    Stuck,
    Stopped,
    /// The clues contradict each other.
    Broken,
}

#[derive(Clone, Debug)]
pub struct Path {
    notes: Notes,
    spent: FxHashMap<Check, Spent>,
    outcome: Outcome,
    openness: usize,
    /// The hardest technique that each advance to a digit or an edge took.
    advances: Vec<Technique>,
    /// The hardest technique since the last advance.
    effort: Option<Technique>,
    used: BTreeSet<ClueId>,
    is_chaos: bool,
}

/// Rates a puzzle, or gives `None` if no path to its end was found.
pub fn rate(puzzle: &Puzzle, stop: &Stop) -> Option<Rating> {
    let path = Path::follow(puzzle, Grade::Expert, stop);
    (path.outcome == Outcome::Finished).then(|| path.rating())
}

impl Path {
    /// Deduces all that the techniques up to `grade` can.
    pub fn follow(puzzle: &Puzzle, grade: Grade, stop: &Stop) -> Self {
        let survey = Survey::new(puzzle);
        let mut path = Self {
            notes: Board::blank(&survey).into_notes(),
            spent: FxHashMap::default(),
            outcome: Outcome::Stuck,
            openness: 0,
            advances: Vec::new(),
            effort: None,
            used: BTreeSet::new(),
            is_chaos: survey.is_chaos,
        };
        path.walk(&survey, grade, stop);
        path
    }

    /// Goes on, at any grade, in the same puzzle with givens added or clues appended.
    pub fn resume(&mut self, puzzle: &Puzzle, grade: Grade, stop: &Stop) {
        self.walk(&Survey::new(puzzle), grade, stop);
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    pub fn rating(&self) -> Rating {
        Rating::of(&self.advances)
    }

    /// How many candidates are left to rule out, and edges to decide.
    pub fn openness(&self) -> usize {
        self.openness
    }

    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.notes.candidates(cell)
    }

    /// Whether two cells of a Chaos Construction are known to share a region, or known not to.
    pub fn same(&self, a: Cell, b: Cell) -> Option<bool> {
        self.is_chaos.then(|| self.notes.same(a, b))?
    }

    pub fn knowledge(&self, puzzle: &Puzzle) -> Knowledge {
        Board::resuming(&Survey::new(puzzle), &self.notes).knowledge()
    }

    /// Whether a clue may have had a part in the path. Without one that had none, it is the same.
    pub fn used(&self, clue: ClueId) -> bool {
        self.used.contains(&clue)
    }

    fn walk(&mut self, survey: &Survey, grade: Grade, stop: &Stop) {
        let marks = survey.marks(&Position::empty(survey.puzzle.grid.shape));
        self.used.extend(marks.iter().filter_map(|&(_, clue)| clue));
        self.used.extend(survey.groups.iter().filter_map(|group| group.origin.err()));
        let clues = (0..survey.puzzle.clues.len()).map(ClueId);
        self.used.extend(clues.filter(|&id| survey.puzzle.clue(id).cells.is_empty()));
        let mut board = Board::resuming(survey, &self.notes);
        marks.iter().for_each(|&(fact, _)| board.add(fact));
        let mut deducer = Deducer::new(board, stop);
        deducer.recall(&self.spent);
        self.outcome = self.deduce(&mut deducer, grade, stop).unwrap_or(Outcome::Broken);
        deducer.log.iter().for_each(|step| self.note_clues(step, survey));
        let spare = |&cell: &Cell| deducer.board.candidates(cell).len() - 1;
        self.openness = survey.cells.iter().map(spare).sum::<usize>() + open_edges(&deducer.board);
        self.spent = deducer.spent();
        self.notes = deducer.board.into_notes();
    }

    fn deduce(
        &mut self,
        deducer: &mut Deducer,
        grade: Grade,
        stop: &Stop,
    ) -> Result<Outcome, Flaw> {
        let mut left = unmarked(&deducer.board);
        while left > 0 {
            let Some(technique) = deducer.advance(|technique| technique.grade() <= grade)? else {
                return Ok(if stop.is_due() { Outcome::Stopped } else { Outcome::Stuck });
            };
            self.effort = self.effort.max(Some(technique));
            let before = std::mem::replace(&mut left, unmarked(&deducer.board));
            if left < before {
                self.advances.extend(self.effort.take());
            }
        }
        let board = &deducer.board;
        let view = View::new(board);
        let is_broken =
            board.clash().is_some() || board.survey.checks.iter().any(|&check| view.breaks(check));
        Ok(if is_broken { Outcome::Broken } else { Outcome::Finished })
    }

    fn note_clues(&mut self, step: &Step, survey: &Survey) {
        self.used.extend(step.flaw.clues(survey));
        step.chain.iter().for_each(|step| self.note_clues(step, survey));
    }
}

fn open_edges(board: &Board) -> usize {
    let pairs = board.survey.edges.iter().map(|edge| edge.cells());
    pairs.filter(|&(a, b)| board.same(a, b).is_none()).count()
}

/// How many digits and edges are still to mark.
fn unmarked(board: &Board) -> usize {
    board.survey.cells.iter().filter(|&&c| board.placed(c).is_none()).count() + open_edges(board)
}
