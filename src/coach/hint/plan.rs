//! Choosing the digit, wall, join or layer mark with the smallest argument.

use itertools::Itertools;

use super::deduce::{Chains, Contradiction, Deducer, Deduction, cost, slice};
use super::known::{Fact, Possibilities, Var};
use super::words::Narrator;
use super::{Finding, Technique};
use crate::formula::Knowledge;
use crate::grid::{Layer, Place};
use crate::solver::Stop;

/// How many goals of one round have their arguments compared.
const MOST_COMPARED: usize = 8;

/// Something to mark, and the fact that settles it.
pub type Goal = (Finding, Fact);

/// The easiest argument for a goal from the narrator's marks, with techniques up to `hardest`.
pub fn easiest<'s>(
    narrator: &Narrator<'s>,
    goals: &[Goal],
    mut chains: Chains<'s>,
    hardest: Technique,
    stop: &'s Stop,
) -> Option<Vec<Deduction>> {
    let start = narrator.start();
    let mut contest = Contest { goals, start, best: Vec::new() };
    let mut deducer = Deducer::new(start.clone(), stop);
    while !contest.enter(&deducer) {
        chains.advance(&mut deducer, hardest).ok()??;
    }
    // One deduction by another technique of the same grade may be shorter than many easier ones.
    let used = contest.best.iter().flatten().map(|it| it.technique.grade()).max()?;
    let rivals = Technique::all().filter(|&it| it.grade() <= used && it < Technique::ShortChain);
    for technique in rivals.filter(|&technique| technique != Technique::Cases) {
        let mut rival = Deducer::new(start.clone(), stop);
        if contest.least() > technique.cost() && rival.sweep(technique).ok()? {
            while !contest.enter(&rival)
                && rival.advance(|easy| easy < Technique::Clue).ok()?.is_some()
            {}
        }
    }
    contest.best.into_iter().min_by_key(|argument| narrator.marks_used(argument))
}

/// Each digit, wall, join and mark on an answer layer that is not yet marked and might be true.
pub fn goals(board: &Possibilities, marked: &Knowledge, stop: &Stop) -> Vec<Goal> {
    let empty = board.survey.cells.iter().filter(|&&cell| marked.candidates[cell].len() > 1);
    let digits = empty.flat_map(|&cell| {
        let digits = board.candidates(cell).iter();
        digits.map(move |digit| (Finding::Digit(cell, digit), Fact::holds(cell, digit)))
    });
    let edges = marked.fragments.undecided_edges().flat_map(|edge| {
        let (a, b) = edge.cells();
        [
            (Finding::Join(edge), Fact::Pair(a, b, true)),
            (Finding::Wall(edge), Fact::Pair(a, b, false)),
        ]
    });
    digits.chain(edges).chain(layer_goals(board, marked, stop)).collect()
}

/// The goals on answer layers. Crossing off a link that one clue forbids at a glance is not one,
/// since few players bother to.
fn layer_goals(board: &Possibilities, marked: &Knowledge, stop: &Stop) -> Vec<Goal> {
    let (survey, mut goals) = (board.survey, Vec::new());
    let mut glance = Deducer::new(board.clone(), stop);
    if survey.answers.iter().any(|(_, place)| matches!(place, Place::Pair(..))) {
        // Any contradiction can be ignored here, since the main search will meet it again.
        _ = glance.sweep(Technique::Clue);
    }
    for &(id, place) in &survey.answers {
        let layer = survey.formula.layer(id);
        let is_unmarked = marked.layers.get(&layer.name, place).is_none();
        for value in board.values(Var::Layer(id, place)).iter().filter(|_| is_unmarked) {
            let fact = Fact::Is(Var::Layer(id, place), value);
            let is_cross = matches!(place, Place::Pair(..)) && value == Layer::OFF;
            if !(is_cross && glance.board.knows(fact)) {
                goals.push((Finding::Layer(layer.clone(), place, value), fact));
            }
        }
    }
    goals
}

struct Contest<'b> {
    start: &'b Possibilities<'b>,
    goals: &'b [Goal],
    /// The arguments that tie for the least cost.
    best: Vec<Vec<Deduction>>,
}

impl Contest<'_> {
    fn least(&self) -> usize {
        self.best.first().map_or(usize::MAX, |best| cost(best))
    }

    /// Compares the arguments for the goals that `deducer` has reached. Returns whether it has any.
    fn enter(&mut self, deducer: &Deducer) -> bool {
        let is_stated = |goal: Fact| deducer.log.iter().any(|it| states(it.fact, goal));
        let reached = self.goals.iter().map(|it| it.1).filter(|&goal| deducer.board.knows(goal));
        let reached = reached.sorted_by_key(|&goal| !is_stated(goal)).collect_vec();
        for &goal in reached.iter().take(MOST_COMPARED) {
            let least = self.least();
            let Some(mut argument) = slice(self.start, &deducer.log, least, |it| it.knows(goal))
            else {
                continue;
            };
            if !argument.last().is_some_and(|last| states(last.fact, goal)) {
                argument.push(Deduction::new(goal, Technique::Closure, Contradiction::Clash));
            }
            if cost(&argument) < least {
                self.best.clear();
            }
            if cost(&argument) <= least && !self.best.contains(&argument) {
                self.best.push(argument);
            }
        }
        !reached.is_empty()
    }
}

/// Whether the words for `fact` say `goal`, given that the goal is reached.
fn states(fact: Fact, goal: Fact) -> bool {
    match fact {
        Fact::Not(var @ Var::Layer(..), _) => goal.var() == Some(var),
        Fact::Pair(a, b, same) => Fact::Pair(a.min(b), a.max(b), same) == goal,
        _ => fact == goal,
    }
}
