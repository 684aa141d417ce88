//! What the solver must confirm about a generated puzzle, apart from the hints that shaped it.

use super::GenerateError;
use super::ties::{Tie, elections, ties};
use crate::grid::{Cell, Position, Solution};
use crate::puzzle::{Draft, Puzzle};
use crate::rules::{Clue, Footprint};
use crate::solver::{Stop, solve};

/// Whether the rules alone lead to the puzzle's own solution and to no other.
pub fn is_unique(puzzle: &Puzzle, stop: &Stop) -> Result<bool, GenerateError> {
    let search = solve(puzzle, &Position::empty(puzzle.grid.shape), 2, stop);
    if search.stopped {
        return Err(GenerateError::Stopped);
    }
    Ok(search.solutions.iter().eq(&puzzle.solution))
}

/// Whether, in a puzzle with a special role, some region has a tie for it that the clues settle: a
/// tied cell cannot take the role without breaking one.
pub fn settles_a_tie(puzzle: &Puzzle, stop: &Stop) -> bool {
    let Some(solved) = puzzle.solution.as_ref().map(Solution::position) else { return false };
    let is_ruled_out = |role: &str, cell: Cell| {
        let mut position = solved.clone();
        position.layers.set(role, cell, Some(1));
        let search = solve(puzzle, &position, 1, stop);
        search.count == 0 && search.complete
    };
    let is_settled = |tie: &Tie| tie.cells.iter().any(|&cell| is_ruled_out(&tie.role, cell));
    elections(puzzle).next().is_none() || ties(puzzle, &solved).iter().any(is_settled)
}

/// Whether the puzzle falls apart without its clues, and without each whole-grid rule or that
/// rule's options, such as a special role.
pub fn needs_its_rules(puzzle: &Puzzle, stop: &Stop) -> Result<bool, GenerateError> {
    let mut weakened: Vec<Vec<Clue>> = Vec::from_iter((!puzzle.clues.is_empty()).then(Vec::new));
    for (index, clue) in puzzle.clues.iter().enumerate() {
        if clue.kind.footprint == Footprint::WholeGrid {
            let plain = (!clue.fields.is_empty()).then(|| Clue::new(&clue.kind, []));
            let mut clues = puzzle.clues.clone();
            clues.splice(index..=index, plain);
            weakened.extend((!clues.is_empty()).then_some(clues));
        }
    }
    let solution = puzzle.solution.as_ref().map(|solution| solution.position());
    for clues in weakened {
        let Ok(weaker) = Puzzle::new(Draft { clues, ..puzzle.draft().clone() }) else { continue };
        // Trying the solution first spares a long search of rules that it does not even fit.
        let still_fits = solution.iter().all(|whole| solve(&weaker, whole, 1, stop).count > 0);
        if still_fits && is_unique(&weaker, stop)? {
            return Ok(false);
        }
    }
    if stop.is_due() { Err(GenerateError::Stopped) } else { Ok(true) }
}
