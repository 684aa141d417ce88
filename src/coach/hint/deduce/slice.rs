//! Cutting a run of deductions down to those that one conclusion needs.

use std::collections::BTreeMap;

use super::contradiction::Contradiction;
use super::deduction::Deduction;
use crate::coach::hint::known::{Fact, Possibilities, without};
use crate::formula::Values;
use crate::minimal;

/// In a longer run of deductions, [`straighten`] moves only those that give nothing to mark, since
/// each move copies the board many times.
const MOST_ORDERED: usize = 40;

/// The deductions of `log`, which starts from `base`, that make `goal` true, each ruling out no
/// more than it must. `None` if they cost more than `most`.
pub fn slice(
    base: &Possibilities,
    log: &[Deduction],
    most: usize,
    goal: impl Fn(&Possibilities) -> bool,
) -> Option<Vec<Deduction>> {
    let mut wanted = BTreeMap::new();
    want(base, log, &mut wanted, goal);
    let (mut kept, mut cost) = (Vec::new(), 0);
    // Going backwards, a deduction is reached only after all the later ones that need it.
    while let Some((index, fact)) = wanted.pop_last() {
        // Weakening a chain's conclusion would not shorten it, so the whole fact is kept.
        let fact = if log[index].chain.is_empty() { fact } else { log[index].fact };
        let deduction = trimmed(Deduction { fact, ..log[index].clone() }, base, &log[..index]);
        cost += deduction.cost();
        if cost + wanted.keys().map(|&it| log[it].technique.cost()).sum::<usize>() > most {
            return None;
        }
        want(base, &log[..index], &mut wanted, |board| deduction.holds(board));
        kept.push(deduction);
    }
    kept.reverse();
    Some(kept)
}

/// Moves each deduction to just before the first that needs it, so that one thought is finished
/// before the next is begun.
pub fn straighten(base: &Possibilities, deductions: &mut [Deduction]) {
    for start in (0..deductions.len()).rev() {
        let has_mark = !matches!(deductions[start].fact, Fact::Pair(a, b, _) if a.distance(b) > 1);
        if has_mark && deductions.len() > MOST_ORDERED {
            continue;
        }
        let mut board = base.with(deductions[..start].iter().map(|deduction| deduction.fact));
        for next in start + 1..deductions.len() - 1 {
            if !deductions[next].holds(&board) {
                break;
            }
            board.add(deductions[next].fact);
            deductions.swap(next - 1, next);
        }
    }
}

/// The needed links of a chain from `base` to `end`, in the order for telling them. It ends early
/// if a link's own contradiction already shows, as can happen when links were found in one sweep.
pub fn tightened(
    base: &Possibilities,
    chain: &[Deduction],
    end: &Contradiction,
) -> (Vec<Deduction>, Contradiction) {
    let mut chain = slice(base, chain, usize::MAX, |it| end.shows(it)).unwrap_or_default();
    straighten(base, &mut chain);
    let mut board = base.clone();
    for (index, link) in chain.iter().enumerate() {
        if board.clash().is_none() && link.chain.is_empty() && link.contradiction.shows(&board) {
            return tightened(base, &chain[..index], &link.contradiction);
        }
        board.add(link.fact);
    }
    (chain, end.clone())
}

/// The deduction without the links of its chain that its contradiction does not need.
fn trimmed(mut deduction: Deduction, base: &Possibilities, earlier: &[Deduction]) -> Deduction {
    if deduction.chain.len() > 1 {
        let start = base.with(earlier.iter().map(|deduction| deduction.fact));
        let start = start.with(start.denial(deduction.fact));
        let chain = slice(&start, &deduction.chain, usize::MAX, |board| {
            deduction.contradiction.shows(board)
        });
        deduction.chain = chain.unwrap_or(deduction.chain);
    }
    deduction
}

/// Adds to `wanted`, by their index in `log`, the further facts that it takes to make `goal` true.
fn want(
    base: &Possibilities,
    log: &[Deduction],
    wanted: &mut BTreeMap<usize, Fact>,
    goal: impl Fn(&Possibilities) -> bool,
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
pub fn weaken(facts: &mut [Fact], base: &Possibilities, goal: impl Fn(&Possibilities) -> bool) {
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
