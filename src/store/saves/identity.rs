//! When two puzzles are the same one, and when one is a correction of the other.

use std::collections::HashSet;
use std::fmt;

use crate::formats::native::write_puzzle;
use crate::puzzle::{Draft, Puzzle};
use crate::rules::{Clue, Origin};

/// A fingerprint of what there is to solve. Titles and credits are no part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Identity(u64);

impl Identity {
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut draft = Draft { title: None, author: None, source: None, ..puzzle.draft().clone() };
        // Where rules are unchecked, the solution or else the prose has to stand in for them.
        let is_understood = draft.unchecked.is_empty();
        draft.text.take_if(|_| is_understood || draft.solution.is_some());
        draft.solution.take_if(|_| is_understood);
        draft.unchecked.truncate(1);
        draft.unchecked.iter_mut().for_each(String::clear);
        // A save names the clues that are switched off by their place, so those may not move.
        if draft.clues.iter().all(|clue| clue.origin == Origin::Stated) {
            draft.clues.sort_by_cached_key(spelled);
        }
        Self(fnv1a(write_puzzle(&draft).as_bytes()))
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// The standard library's hashes may change between releases, and file names must not.
fn fnv1a(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

fn spelled(clue: &Clue) -> String {
    format!("{} {:?} {:?}", clue.kind.name, clue.cells, clue.fields)
}

/// Whether two puzzles share most of their givens, clues and drawings.
pub(super) fn resemble(a: &Puzzle, b: &Puzzle) -> bool {
    let parts = |puzzle: &Puzzle| -> HashSet<String> {
        let givens = puzzle.givens.filled().map(|(cell, digit)| format!("{cell} {digit}"));
        let drawings = puzzle.drawings.iter().map(|drawing| format!("{drawing:?}"));
        givens.chain(puzzle.clues.iter().map(spelled)).chain(drawings).collect()
    };
    let (a, b) = (parts(a), parts(b));
    let most = a.len().max(b.len());
    most - a.intersection(&b).count() <= (most / 2).max(2)
}
