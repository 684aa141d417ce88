//! When two puzzles are the same one, and when one is a correction of the other.

use std::collections::HashSet;

use crate::formats::native::write_puzzle;
use crate::puzzle::{Draft, Fingerprint, Puzzle};
use crate::rules::Clue;

/// A fingerprint of what there is to solve, without titles, credits or the order of the rules.
///
/// The fingerprint depends on how `write_puzzle` spells a puzzle, which can differ between
/// releases. So it names a new save, but an older save is compared by fingerprinting its own copy
/// of the puzzle afresh.
pub(super) fn contents(puzzle: &Puzzle) -> Fingerprint {
    let mut draft = Draft { title: None, author: None, source: None, ..puzzle.draft().clone() };
    // If some rules are unchecked, the clues do not identify the puzzle, so the solution is
    // included, or else the rule text.
    let is_understood = draft.unchecked.is_empty();
    draft.text.take_if(|_| is_understood || draft.solution.is_some());
    draft.solution.take_if(|_| is_understood);
    draft.unchecked.truncate(1);
    draft.unchecked.iter_mut().for_each(String::clear);
    for clue in draft.clues.iter_mut().filter(|clue| clue.kind.any_order) {
        clue.cells.sort_unstable();
    }
    draft.clues.sort_by_cached_key(spelled);
    Fingerprint::of(&write_puzzle(&draft))
}

/// Whether both list the same clues in the same order. A save refers to a clue that is switched off
/// by its index.
pub(super) fn has_same_order(a: &Puzzle, b: &Puzzle) -> bool {
    a.clues.iter().map(spelled).eq(b.clues.iter().map(spelled))
}

fn spelled(clue: &Clue) -> String {
    format!("{} {:?} {:?}", clue.kind.name, clue.cells, clue.fields)
}

/// Whether two puzzles of one title share most of their givens, clues and drawings. Clues and
/// drawings depend on how a link was read, so the same rule text and author with mostly the same
/// givens is enough too.
pub(super) fn resemble(a: &Puzzle, b: &Puzzle) -> bool {
    let givens = |puzzle: &Puzzle| -> HashSet<String> {
        puzzle.givens.filled().map(|(cell, digit)| format!("{cell} {digit}")).collect()
    };
    let parts = |puzzle: &Puzzle| -> HashSet<String> {
        let drawings = puzzle.drawings.iter().map(|drawing| format!("{drawing:?}"));
        givens(puzzle).into_iter().chain(puzzle.clues.iter().map(spelled)).chain(drawings).collect()
    };
    let overlap = |a: HashSet<String>, b: HashSet<String>| {
        let most = a.len().max(b.len());
        most - a.intersection(&b).count() <= (most / 2).max(2)
    };
    let has_same_words = a.text.is_some() && (&a.text, &a.author) == (&b.text, &b.author);
    overlap(parts(a), parts(b)) || has_same_words && overlap(givens(a), givens(b))
}
