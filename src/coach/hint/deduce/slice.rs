//! Cutting a run of deductions down to those that one conclusion needs.

use std::collections::BTreeMap;

use super::step::Step;
use crate::coach::hint::board::{Board, Fact, without};
use crate::formula::Values;
use crate::minimal;

/// The steps of `log`, which starts from `base`, that make `goal` true, each ruling out no more
/// than it must. `None` if they come to more than `most`.
pub fn slice(
    base: &Board,
    log: &[Step],
    most: usize,
    goal: impl Fn(&Board) -> bool,
) -> Option<Vec<Step>> {
    let mut wanted = BTreeMap::new();
    want(base, log, &mut wanted, goal);
    let (mut kept, mut length) = (Vec::new(), 0);
    // Working backwards, all that is asked of a step is known by the time that it is reached.
    while let Some((index, fact)) = wanted.pop_last() {
        let step = trimmed(Step { fact, ..log[index].clone() }, base, &log[..index]);
        length += step.length();
        if length + wanted.len() > most {
            return None;
        }
        want(base, &log[..index], &mut wanted, |board| step.holds(board));
        kept.push(step);
    }
    kept.reverse();
    Some(kept)
}

/// Moves each step to just before the first that needs it, so that one thought is finished before
/// the next is begun.
pub fn straighten(base: &Board, steps: &mut [Step]) {
    for start in (0..steps.len()).rev() {
        let mut board = base.with(steps[..start].iter().map(|step| step.fact));
        for next in start + 1..steps.len() - 1 {
            if !steps[next].holds(&board) {
                break;
            }
            board.add(steps[next].fact);
            steps.swap(next - 1, next);
        }
    }
}

/// The step without those of its chain that lead nowhere.
fn trimmed(mut step: Step, base: &Board, earlier: &[Step]) -> Step {
    if step.chain.len() > 1 {
        let start = base.with(earlier.iter().map(|step| step.fact).chain([step.fact.opposite()]));
        let chain = slice(&start, &step.chain, usize::MAX, |board| step.flaw.shows(board));
        step.chain = chain.unwrap_or(step.chain);
    }
    step
}

/// Adds to `wanted` what else of `log` it takes to make `goal` true.
fn want(
    base: &Board,
    log: &[Step],
    wanted: &mut BTreeMap<usize, Fact>,
    goal: impl Fn(&Board) -> bool,
) {
    let known = base.with(wanted.values().copied());
    let indices = minimal::subset((0..log.len()).collect(), |indices| {
        goal(&known.with(indices.iter().map(|&index| log[index].fact)))
    });
    let mut facts: Vec<Fact> = indices.iter().map(|&index| log[index].fact).collect();
    weaken(&mut facts, &known, goal);
    for (index, fact) in indices.into_iter().zip(facts) {
        let both = match (fact, wanted.get(&index)) {
            (Fact::Not(var, values), Some(&Fact::Not(_, more))) => {
                Fact::Not(var, values.union(more))
            }
            _ => fact,
        };
        wanted.insert(index, both);
    }
}

/// Takes out of `facts` each ruled-out value that `goal` does not need on top of `base`.
pub fn weaken(facts: &mut [Fact], base: &Board, goal: impl Fn(&Board) -> bool) {
    for place in 0..facts.len() {
        let Fact::Not(var, mut values) = facts[place] else { continue };
        for value in values.iter() {
            let Some(fewer) = without(values, Values::only(value)) else { break };
            facts[place] = Fact::Not(var, fewer);
            if goal(&base.with(facts.iter().copied())) {
                values = fewer;
            }
        }
        facts[place] = Fact::Not(var, values);
    }
}
