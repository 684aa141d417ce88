//! The path through a puzzle from its givens: how far it gets, and how hard it is.

use std::collections::BTreeSet;

use super::deduce::{Chains, Contradiction, Deducer, Deduction, Effort};
use super::known::{Possibilities, Survey, Var, View};
use super::{Grade, Rating, Technique};
use crate::grid::{Position, Solution};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;
use crate::solver::{self, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathEnd {
    /// Every digit, border and layer is deduced, so the puzzle has no other solution.
    Finished,
    /// No technique of the grade finds anything more.
    Stuck,
    Stopped,
    /// The clues contradict each other.
    Broken,
}

#[derive(Clone, Debug)]
pub struct Path {
    outcome: PathEnd,
    /// For each advance to something that can be marked, the hardest technique that it took.
    advances: Vec<Technique>,
    used: BTreeSet<ClueId>,
}

/// Rates a puzzle, or gives `None` if it has not exactly one solution or `stop` comes first.
pub fn rate(puzzle: &Puzzle, stop: &Stop) -> Option<Rating> {
    let search = solver::solve(puzzle, &Position::empty(puzzle.grid.shape), 2, stop);
    if search.count != 1 || !search.complete {
        return None;
    }
    let path = Path::towards(puzzle, search.solutions.first(), Technique::LongChain, stop);
    match path.outcome {
        PathEnd::Finished => Some(path.rating()),
        // With one solution, suppositions within suppositions always get there.
        PathEnd::Stuck => {
            Some(Rating::of(&[&path.advances[..], &[Technique::NestedChain]].concat()))
        }
        PathEnd::Stopped | PathEnd::Broken => None,
    }
}

impl Path {
    /// Deduces all that the techniques up to `grade` can.
    pub fn follow(puzzle: &Puzzle, grade: Grade, stop: &Stop) -> Self {
        Self::towards(puzzle, puzzle.solution.as_ref(), grade.hardest(), stop)
    }

    /// `solution`, if given, spares the search for chains from supposing what is true.
    fn towards(
        puzzle: &Puzzle,
        solution: Option<&Solution>,
        hardest: Technique,
        stop: &Stop,
    ) -> Self {
        let survey = Survey::new(puzzle);
        let marks = survey.marks(&Position::empty(puzzle.grid.shape));
        let mut deducer =
            Deducer::new(Possibilities::blank(&survey).with(marks.iter().map(|mark| mark.0)), stop);
        let mut advances = Vec::new();
        let chains = Chains::new(&survey, solution, Effort::First);
        let outcome = walk(&mut deducer, chains, hardest, &mut advances).unwrap_or(PathEnd::Broken);
        // Clues that state borders, ban repeats or apply to the whole grid act without a deduction
        // of their own, so they always count as used.
        let everywhere =
            (0..puzzle.clues.len()).map(ClueId).filter(|&id| puzzle.clue(id).cells.is_empty());
        let mut used = everywhere
            .chain(marks.iter().filter_map(|&(_, clue)| clue))
            .chain(survey.groups.iter().filter_map(|group| group.clue()))
            .collect();
        note_clues(&deducer.log, &survey, &mut used);
        Self { outcome, advances, used }
    }

    pub fn outcome(&self) -> PathEnd {
        self.outcome
    }

    pub fn rating(&self) -> Rating {
        Rating::of(&self.advances)
    }

    /// Whether a clue may have had a part in the path.
    pub fn used(&self, clue: ClueId) -> bool {
        self.used.contains(&clue)
    }
}

fn walk<'s>(
    deducer: &mut Deducer<'s>,
    mut chains: Chains<'s>,
    hardest: Technique,
    advances: &mut Vec<Technique>,
) -> Result<PathEnd, Contradiction> {
    let (mut left, mut effort) = (unmarked(&deducer.board), None);
    while left > 0 {
        let Some(technique) = chains.advance(deducer, hardest)? else {
            return Ok(if deducer.stop.is_due() { PathEnd::Stopped } else { PathEnd::Stuck });
        };
        effort = effort.max(Some(technique));
        let before = std::mem::replace(&mut left, unmarked(&deducer.board));
        if left < before {
            advances.extend(effort.take());
        }
    }
    let board = &deducer.board;
    let is_broken = board.clash().is_some() || {
        let view = View::new(board);
        board.survey.conditions.iter().any(|&condition| view.breaks(condition))
    };
    Ok(if is_broken { PathEnd::Broken } else { PathEnd::Finished })
}

fn note_clues(deductions: &[Deduction], survey: &Survey, used: &mut BTreeSet<ClueId>) {
    for deduction in deductions {
        used.extend(deduction.contradiction.clues(survey));
        note_clues(&deduction.chain, survey, used);
    }
}

/// How many digits, edges and places of layers are still to mark.
fn unmarked(board: &Possibilities) -> usize {
    let pairs = board.survey.edges.iter().map(|edge| edge.cells());
    let edges = pairs.filter(|&(a, b)| board.same(a, b).is_none()).count();
    let places = board.survey.answers.iter().map(|&(id, place)| Var::Layer(id, place));
    let places = places.filter(|&var| board.values(var).count() > 1).count();
    edges + places + board.survey.cells.iter().filter(|&&cell| board.placed(cell).is_none()).count()
}
