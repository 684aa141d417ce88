//! Trying clues against the setter's solution, or failing that against the givens.

use crate::formula::Evaluation;
use crate::grid::{CellMap, Position, Solution};
use crate::puzzle::{Draft, Puzzle};
use crate::rules::{Clue, ClueId};
use crate::solver::{self, Stop};

/// The most work that one import spends on finding regions that fit a solution's digits.
pub const MOST_WORK: u64 = 5_000_000;

/// Clues that stand or fall together, since one reading of the rules gave them all.
pub trait OnTrial {
    fn clues(&self) -> &[Clue];

    /// Whether it may be kept even if it could not be tried.
    fn is_trusted(&self) -> bool;

    /// Whether it is so surely a rule that givens which break it are the puzzle's mistake.
    fn outweighs_givens(&self) -> bool;
}

/// Splits the suspects into those that hold, together with the draft's own clues, and the rest.
pub fn sift<S: OnTrial>(draft: &Draft, suspects: Vec<S>, stop: &Stop) -> (Vec<S>, Vec<S>) {
    let is_sure = |suspect: &S| draft.solution.is_none() && suspect.outweighs_givens();
    let (sure, others): (Vec<S>, Vec<S>) = suspects.into_iter().partition(is_sure);
    let without_givens = Draft { givens: CellMap::new(draft.grid.shape), ..draft.clone() };
    let (mut kept, mut dropped) = drop_broken(&without_givens, sure, stop);
    let (more_kept, more_dropped) = drop_broken(draft, others, stop);
    kept.extend(more_kept);
    dropped.extend(more_dropped);
    (kept, dropped)
}

fn drop_broken<S: OnTrial>(draft: &Draft, mut kept: Vec<S>, stop: &Stop) -> (Vec<S>, Vec<S>) {
    let mut dropped = Vec::new();
    while !kept.is_empty() {
        let owners =
            kept.iter().enumerate().flat_map(|(index, it)| it.clues().iter().map(move |_| index));
        let owners: Vec<usize> = owners.collect();
        let clues = kept.iter().flat_map(OnTrial::clues).chain(&draft.clues).cloned().collect();
        let guilty: Vec<usize> = match broken(Draft { clues, ..draft.clone() }, stop) {
            Some(clues) => clues.iter().filter_map(|clue| owners.get(clue.0).copied()).collect(),
            None => (0..kept.len()).filter(|&index| !kept[index].is_trusted()).collect(),
        };
        if guilty.is_empty() {
            break;
        }
        let mut indexes = 0..;
        dropped
            .extend(kept.extract_if(.., |_| indexes.next().is_some_and(|it| guilty.contains(&it))));
    }
    (kept, dropped)
}

/// Some clues that cannot be right, or none if all hold. `None` if the search was cut short.
fn broken(draft: Draft, stop: &Stop) -> Option<Vec<ClueId>> {
    let puzzle = match Puzzle::new(draft) {
        Ok(puzzle) => puzzle,
        Err(error) => return Some(vec![error.clue]),
    };
    broken_in(&puzzle, stop)
}

/// The clues that the setter's solution breaks or, if there is no solution, that the givens break.
/// `None` if the search was cut short.
pub fn broken_in(puzzle: &Puzzle, stop: &Stop) -> Option<Vec<ClueId>> {
    let position = puzzle
        .solution
        .as_ref()
        .map_or_else(|| Position::empty(puzzle.grid.shape), |it| it.position());
    let knowledge = puzzle.knowledge(&position);
    let evaluation = Evaluation::new(&puzzle.rulebook.formula, &knowledge);
    let verdicts =
        || puzzle.rulebook.requirements.iter().map(|it| (it.clue, evaluation.truth(it.holds)));
    let false_ones: Vec<ClueId> =
        verdicts().filter(|it| it.1 == Some(false)).map(|it| it.0).collect();
    let is_filled = puzzle.solution.is_some()
        && puzzle.grid.cells().all(|cell| evaluation.digit(cell).is_some());
    if !false_ones.is_empty() || !is_filled || verdicts().all(|it| it.1.is_some()) {
        return Some(false_ones);
    }
    solver::clashing_clues(puzzle, &position, stop)
}

/// Whether it is proved that no regions fit the setter's solution. Only one with gaps is searched,
/// since the rows of a full one always serve as regions.
pub fn admits_no_regions(draft: &Draft, stop: &Stop) -> bool {
    let has_gaps = |solution: &&Solution| solution.digits.iter().any(|(_, digit)| digit.is_none());
    let search = draft.solution.as_ref().filter(has_gaps).and_then(|solution| {
        Some(solver::solve(&Puzzle::new(draft.clone()).ok()?, &solution.position(), 1, stop))
    });
    search.is_some_and(|search| search.complete && search.count == 0)
}
