//! `nonomino import`

use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::input::PuzzleArgument;
use super::output::{Output, remark, section, unchecked_section};
use super::{Exit, Outcome};
use crate::coach::conflicts;
use crate::formats::native::write_puzzle_with_groups;
use crate::formula::Evaluation;
use crate::grid::Position;
use crate::puzzle::Puzzle;
use crate::recognition;
use crate::rules::{Clue, Origin};

/// Print a link or a plain grid as a puzzle file
///
/// What is and is not checked goes to standard error. Any solution in the file is sealed, so you
/// can finish the rules by hand without seeing it.
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino import 'https://sudokupad.app/...' > puzzle.toml
  nonomino import grid.sdk")]
pub struct Import {
    #[command(flatten)]
    puzzle: PuzzleArgument,
}

impl Import {
    pub fn run(self, out: Output) -> Outcome {
        let puzzle = self.puzzle.load()?;
        let mut groups = recognition::groups(&puzzle);
        groups.retain(|group| !group.is_explained_in(&puzzle));
        let file = write_puzzle_with_groups(&puzzle, &groups);
        let (checked, unchecked) = (checked(&puzzle), &puzzle.unchecked);
        out.answer(&json!({ "file": file, "checked": checked, "unchecked": unchecked }), &file)?;
        let all_known = if unchecked.is_empty() { "Nothing is left unchecked." } else { "" };
        remark(
            &(section("Checked:", &checked)
                + &unchecked_section(unchecked)
                + all_known
                + &flaw(&puzzle)),
        );
        Ok(Exit::Fine)
    }
}

/// A line that says so if the givens already break a rule, unless fog may be hiding them.
fn flaw(puzzle: &Puzzle) -> String {
    let empty = Position::empty(puzzle.grid.shape);
    let knowledge = puzzle.knowledge(&empty);
    let found = conflicts(puzzle, &empty, &Evaluation::new(&puzzle.rulebook.formula, &knowledge));
    let first = found.first().filter(|_| puzzle.fog.is_none());
    first.map_or_else(String::new, |it| format!("\nThe puzzle is broken: {}.", it.message))
}

/// The houses, then each kind of clue with how many there are.
fn checked(puzzle: &Puzzle) -> Vec<String> {
    let houses = puzzle.grid.houses().into_iter().map(|house| house.kind.name()).dedup();
    let chaos = puzzle.grid.is_chaos().then_some("chaos region");
    let houses = houses.chain(chaos).map(|name| format!("{name}s")).join(", ");

    let origin = |clue: &Clue| match clue.origin {
        Origin::Stated => "",
        Origin::Inferred => " (inferred)",
        Origin::Taught => " (taught)",
    };
    let clues = puzzle.clues.iter().map(|clue| (&clue.kind.name, origin(clue)));
    let kinds = clues.sorted().dedup_with_count().map(|(count, (kind, origin))| {
        let times = if count > 1 { format!(" x {count}") } else { String::new() };
        format!("{kind}{times}{origin}")
    });
    [houses].into_iter().filter(|houses| !houses.is_empty()).chain(kinds).collect()
}
