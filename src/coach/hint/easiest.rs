//! Choosing the digit, wall, join or layer mark with the smallest argument.

use itertools::Itertools;

use super::board::{Board, Fact, Var};
use super::deduce::{Deducer, Flaw, Step, slice};
use super::words::Writer;
use super::{Finding, Technique};
use crate::formula::Knowledge;
use crate::grid::{Layer, Place};
use crate::solver::Stop;

/// How many findings of one round have their arguments compared.
const MOST_COMPARED: usize = 8;

pub struct Argument {
    pub finding: Finding,
    pub steps: Vec<Step>,
}

/// The easiest argument from the writer's marks, with techniques up to `hardest`.
pub fn easiest(
    writer: &Writer,
    marked: &Knowledge,
    hardest: Technique,
    stop: &Stop,
) -> Option<Argument> {
    let start = writer.start();
    let goals = goals(start, marked).into_iter().chain(layer_goals(start, stop)).collect();
    let mut contest = Contest { goals, start, best: Vec::new() };
    let mut deducer = Deducer::new(start.clone(), stop);
    while !contest.enter(&deducer) {
        deducer.advance(|technique| technique <= hardest).ok()??;
    }
    // One harder step may be less to read than many easy ones.
    for technique in Technique::all().take_while(|&technique| technique < Technique::Cases) {
        let mut rival = Deducer::new(start.clone(), stop);
        if contest.best.first().is_some_and(|best| cost(&best.steps) > weight(technique))
            && rival.sweep(technique).ok()?
        {
            while rival.advance(|easy| easy < Technique::Clue).ok()?.is_some()
                && !contest.enter(&rival)
            {}
            contest.enter(&rival);
        }
    }
    contest.best.into_iter().min_by_key(|argument| writer.marks_used(&argument.steps))
}

/// Each digit, wall and join that is not marked, and might be true.
fn goals(board: &Board, marked: &Knowledge) -> Vec<(Finding, Fact)> {
    let empty = board.survey.cells.iter().filter(|&&cell| board.placed(cell).is_none());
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
    digits.chain(edges).collect()
}

/// Each mark on the answer's layers that is not made, and might be true. A link that one clue
/// forbids at a glance is left out, since few players cross those off.
fn layer_goals(board: &Board, stop: &Stop) -> Vec<(Finding, Fact)> {
    let (survey, mut goals) = (board.survey, Vec::new());
    let mut glance = Deducer::new(board.clone(), stop);
    if survey.answers.iter().any(|(_, place)| matches!(place, Place::Pair(..))) {
        // A flaw is met again by the search proper.
        _ = glance.sweep(Technique::Clue);
    }
    for &(id, place) in &survey.answers {
        let values = board.values(Var::Layer(id, place));
        for value in values.iter().filter(|_| values.count() > 1) {
            let fact = Fact::Is(Var::Layer(id, place), value);
            let is_cross = matches!(place, Place::Pair(..)) && value == Layer::OFF;
            if !(is_cross && glance.board.knows(fact)) {
                goals.push((Finding::Layer(survey.formula.layer(id).clone(), place, value), fact));
            }
        }
    }
    goals
}

struct Contest<'b> {
    start: &'b Board<'b>,
    goals: Vec<(Finding, Fact)>,
    /// The arguments that tie for the least cost.
    best: Vec<Argument>,
}

impl Contest<'_> {
    /// Compares the arguments for the goals that `deducer` has reached. Returns whether it has any.
    fn enter(&mut self, deducer: &Deducer) -> bool {
        let is_stated = |goal: Fact| deducer.log.iter().any(|step| states(step.fact, goal));
        let reached = self.goals.iter().filter(|(_, goal)| deducer.board.knows(*goal));
        let reached = reached.sorted_by_key(|(_, goal)| !is_stated(*goal)).cloned().collect_vec();
        for (finding, goal) in reached.iter().take(MOST_COMPARED).cloned() {
            let least = self.best.first().map_or(usize::MAX, |best| cost(&best.steps));
            let most = least / weight(Technique::HiddenSingle);
            let Some(mut steps) = slice(self.start, &deducer.log, most, |b| b.knows(goal)) else {
                continue;
            };
            if !steps.last().is_some_and(|last| states(last.fact, goal)) {
                steps.push(Step::new(goal, Technique::Closure, Flaw::Clash));
            }
            if cost(&steps) < least {
                self.best.clear();
            }
            if cost(&steps) <= least && self.best.iter().all(|best| best.finding != finding) {
                self.best.push(Argument { finding, steps });
            }
        }
        !reached.is_empty()
    }
}

/// Whether the words for `fact` say `goal`, given that the goal is reached.
fn states(fact: Fact, goal: Fact) -> bool {
    match fact {
        Fact::Not(var @ Var::Layer(..), _) => matches!(goal, Fact::Is(own, _) if own == var),
        Fact::Pair(a, b, same) => Fact::Pair(a.min(b), a.max(b), same) == goal,
        _ => fact == goal,
    }
}

fn weight(technique: Technique) -> usize {
    2 + usize::from(technique >= Technique::Clue) + 2 * technique.grade() as usize
}

fn cost(steps: &[Step]) -> usize {
    steps.iter().map(|step| weight(step.technique) + cost(&step.chain)).sum()
}
