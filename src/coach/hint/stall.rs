//! How far the techniques get with a puzzle that is still being set, kept so that each further clue
//! is followed up from there and not from the start.

use itertools::Itertools;

use super::deduce::{Chains, Deducer, Effort};
use super::known::{Fact, Possibilities, Survey, Var};
use super::{Grade, Technique};
use crate::grid::{Cell, CellMap, Position, Solution, Step};
use crate::puzzle::Puzzle;
use crate::rules::Requirement;
use crate::solver::Stop;

/// The weights that make up `openness`, as integers so that it is the same on every machine. Edges
/// count most: a setter who chases digits ends with every digit placed and no room for the regions.
const PER_BIT_OF_DIGIT: u32 = 6;
const PER_BIT_OF_VALUE: u32 = 2;
const PER_SIDE: u32 = 24;

#[derive(Clone, Default)]
pub struct Stall {
    facts: Vec<Fact>,
    /// About how much is still to be found. It is 0 once every digit and edge is.
    pub openness: u32,
    /// The cells with an open digit or edge, first those around which most is known.
    pub frontier: Vec<Cell>,
}

impl Stall {
    /// Carries on deducing from here, with the clues of `puzzle`. `None` at a contradiction.
    pub fn onward(
        &self,
        puzzle: &Puzzle,
        solution: Option<&Solution>,
        hardest: Technique,
        stop: &Stop,
    ) -> Option<Self> {
        self.follow(&Survey::new(puzzle), solution, hardest, stop)
    }

    /// Like [`Self::onward`], with easy techniques and only the requirements that `is_heeded`
    /// accepts. The others may still have some effect, as when a cage keeps digits apart, so this
    /// is only an estimate.
    pub fn glance(
        &self,
        puzzle: &Puzzle,
        is_heeded: &dyn Fn(&Requirement) -> bool,
        stop: &Stop,
    ) -> Option<Self> {
        self.follow(&Survey::of_part(puzzle, is_heeded), None, Grade::Easy.hardest(), stop)
    }

    fn follow(
        &self,
        survey: &Survey,
        solution: Option<&Solution>,
        hardest: Technique,
        stop: &Stop,
    ) -> Option<Self> {
        let marks = survey.marks(&Position::empty(survey.puzzle.grid.shape));
        let marks = marks.iter().map(|mark| mark.0).filter(|it| !self.facts.contains(it));
        let mut facts = self.facts.iter().copied().chain(marks).collect_vec();
        let board = Possibilities::blank(survey).with(facts.iter().copied());
        let mut deducer = Deducer::new(board, stop);
        let mut chains = Chains::new(survey, solution, Effort::First);
        while chains.advance(&mut deducer, hardest).ok()?.is_some() {}
        facts.extend(deducer.log.iter().map(|deduction| deduction.fact));

        let left = left_to_find(&deducer.board);
        let mean_around = |&cell: &Cell| {
            let ring = left.shape().near(cell, &Step::RING).chain([cell]);
            100 * ring.clone().map(|it| left[it]).sum::<u32>() / ring.count() as u32
        };
        let open = survey.cells.iter().copied().filter(|&cell| left[cell] > 0);
        let frontier = open.sorted_by_cached_key(mean_around).collect_vec();
        Some(Self { facts, openness: frontier.iter().map(|&cell| left[cell]).sum(), frontier })
    }

    /// The digits and edges that have been found.
    pub fn position(&self, puzzle: &Puzzle) -> Position {
        let (survey, mut position) = (Survey::new(puzzle), Position::empty(puzzle.grid.shape));
        let board = Possibilities::blank(&survey).with(self.facts.iter().copied());
        position.digits = CellMap::from_fn(puzzle.grid.shape, |cell| board.placed(cell));
        for &edge in &survey.edges {
            match board.same(edge.cells().0, edge.cells().1) {
                Some(true) => position.joins.insert(edge),
                Some(false) => position.walls.insert(edge),
                None => false,
            };
        }
        position
    }
}

fn left_to_find(board: &Possibilities) -> CellMap<u32> {
    let survey = board.survey;
    let weighed = |count: u64, per_bit: u32| count.min(15).pow(per_bit).ilog2();
    let mut left = CellMap::from_fn(survey.puzzle.grid.shape, |cell| {
        let digits = board.candidates(cell).len() as u64;
        let has_values = survey.puzzle.rulebook.values.is_some() && digits > 1;
        let values = if has_values { board.values(Var::Worth(cell)).count() } else { 1 };
        weighed(digits, PER_BIT_OF_DIGIT) + weighed(values, PER_BIT_OF_VALUE)
    });
    for (a, b) in survey.edges.iter().map(|edge| edge.cells()) {
        if board.same(a, b).is_none() {
            left[a] += PER_SIDE;
            left[b] += PER_SIDE;
        }
    }
    left
}
