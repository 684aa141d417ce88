//! Search over formulas. Nothing here knows a kind of rule.
//!
//! `shapes` recognises the requirements that have a treatment of their own. `lower` turns a formula
//! into clauses for the engine in `sat`, beside which `regions` reasons about a Chaos Construction
//! and `connectivity` about shading and lines.
//! `backtrack` is a second, lighter search for fixed regions, and `search` runs the two.

mod backtrack;
mod connectivity;
mod exact;
mod ladder;
mod learner;
mod lower;
mod problem;
mod propagators;
mod regions;
mod sat;
mod search;
mod shapes;
mod stop;

#[cfg(test)]
mod tests;

pub use stop::Stop;

use itertools::Itertools;
use problem::Problem;

use crate::formula::{Test, Truth};
use crate::grid::{Position, Solution};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;

/// What a search found.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub count: u64,
    /// The search tried everything, so `count` is exact.
    pub complete: bool,
    /// It was cut short by its [`Stop`], and has proved nothing beyond what it found.
    pub stopped: bool,
    /// The first two solutions.
    pub solutions: Vec<Solution>,
}

/// Finds up to `limit` solutions that extend `position`, from the rules alone.
pub fn solve(puzzle: &Puzzle, position: &Position, limit: u64, stop: &Stop) -> Search {
    let required = &all_requirements(puzzle, position);
    Problem { puzzle, position, required, limit, may_pair: true }.solve(stop)
}

/// Like [`solve`], but the clause learner is not copied to a second core. That is slower on a Chaos
/// Construction, but leaves the interface a core.
pub fn solve_in_background(
    puzzle: &Puzzle,
    position: &Position,
    limit: u64,
    stop: &Stop,
) -> Search {
    let required = &all_requirements(puzzle, position);
    Problem { puzzle, position, required, limit, may_pair: false }.solve(stop)
}

fn all_requirements(puzzle: &Puzzle, position: &Position) -> Vec<Truth> {
    puzzle.rulebook.requirements_on(position).map(|rule| rule.holds).collect()
}

/// For a `position` with every digit: a minimal set of clues that no choice of regions and hidden
/// layers satisfies together. Empty if some choice satisfies all, and `None` if the search was
/// stopped.
pub fn clashing_clues(puzzle: &Puzzle, position: &Position, stop: &Stop) -> Option<Vec<ClueId>> {
    let book = &puzzle.rulebook;
    let clash = |clues: &[ClueId]| {
        let kept = book.requirements_on(position).filter(|rule| clues.contains(&rule.clue));
        let required = &kept.map(|rule| rule.holds).collect_vec();
        Problem { puzzle, position, required, limit: 1, may_pair: false }.solve(stop).count == 0
    };
    let all: Vec<ClueId> = book.requirements_on(position).map(|rule| rule.clue).unique().collect();
    let mut clues = Vec::new();
    if clash(&all) {
        clues = crate::minimal::subset(all, clash);
        // Elections hold in every search, so they are to blame if no clue is.
        let mut elections = book
            .requirements
            .iter()
            .filter(|rule| matches!(book.formula.test(rule.holds), Test::Elects(..)));
        if clues.is_empty() {
            clues.extend(elections.next().map(|rule| rule.clue));
        }
    }
    (!stop.is_due()).then_some(clues)
}
