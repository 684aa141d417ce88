//! Text in, text out: each test reads a puzzle file and looks at what the player would see.

mod defects;
mod graphs;
mod manual;
mod meaning;
mod mistakes;
mod solving;
mod wording;

use crate::formats::native::{FileError, read_puzzle};
use crate::puzzle::Puzzle;
use crate::rules::tests::example::{conflicts_on, position};

/// A chaos grid with a clue on r1c1 to r1c5, of a kind with these `keys`, and then further
/// `tables`.
fn file(keys: &str, tables: &str) -> String {
    format!(
        "size = 6\nregions = 'chaos'\n[kind.k]\n{keys}\n[[rule]]\nkind = 'k'\n\
         cells = 'r1c1 r1c2 r1c3 r1c4 r1c5'\nvalue = 7\nsteps = [[1, 1], [2, 0]]\nflag = true\n{tables}"
    )
}

fn requiring(expression: &str) -> String {
    format!("require = '''{expression}'''")
}

fn load(text: &str) -> Result<Puzzle, FileError> {
    read_puzzle(text, "test")
}

fn puzzle(text: &str) -> Puzzle {
    load(text).unwrap_or_else(|error| panic!("{error}"))
}

/// Each conflict as "cells: message".
fn complaints(puzzle: &Puzzle, marks: &str) -> Vec<String> {
    let conflicts = conflicts_on(puzzle, &position(puzzle, marks)).into_iter();
    conflicts.map(|c| format!("{}: {}", crate::grid::names(&c.cells), c.message)).collect()
}
