//! `nonomino check`

use clap::{Args, ValueHint};
use serde::Serialize;

use super::input::PuzzleArgument;
use super::output::{Output, cell_names, section, unchecked_section};
use super::search::Patience;
use super::{Exit, Outcome};
use crate::api::{Conflict, Status, Verdict};
use crate::english::counted;

/// Judge a position
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino check mine.toml position.toml
  nonomino position mine.toml | nonomino check mine.toml - --deep")]
pub struct Check {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// A position file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    position: String,
    /// Also search for a way to finish it
    #[arg(long)]
    deep: bool,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Serialize)]
struct Answer<'a> {
    status: &'a str,
    unchecked: &'a [String],
    conflicts: Vec<ConflictAnswer<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong_marks: Option<Vec<String>>,
}

#[derive(Serialize)]
struct ConflictAnswer<'a> {
    kind: &'a str,
    cells: Vec<String>,
    message: &'a str,
}

impl<'a> From<&'a Conflict> for ConflictAnswer<'a> {
    fn from(Conflict(conflict): &'a Conflict) -> Self {
        Self {
            kind: &conflict.kind,
            cells: cell_names(&conflict.cells),
            message: &conflict.message,
        }
    }
}

impl Check {
    pub fn run(self, out: Output) -> Outcome {
        let (puzzle, position) = self.puzzle.load_with(Some(&self.position))?;
        let judge = if self.deep { Verdict::deep } else { Verdict::new };
        let verdict = self.patience.search("Checking", |stop| judge(&puzzle, &position, stop));
        let (status, exit) = match verdict.status() {
            Status::Open => ("open", Exit::Fine),
            Status::Solved => ("solved", Exit::Fine),
            Status::Unverified => ("unverified", Exit::Fine),
            Status::Conflict => ("conflict", Exit::Wrong),
            Status::DeadEnd => ("dead-end", Exit::Wrong),
            Status::Unknown => ("unknown", Exit::OutOfTime),
        };
        let conflicts = verdict.conflicts().iter().map(Into::into).collect();
        let words = [
            self.finding(&verdict),
            section(
                "Centre marks that leave out the true digit:",
                cell_names(&verdict.wrong_marks),
            ),
            section("Still to decide:", verdict.undecided.iter().map(ToString::to_string)),
            section("Still to mark:", &verdict.undrawn),
            unchecked_section(&puzzle.unchecked),
        ];
        let wrong_marks = self.deep.then(|| cell_names(&verdict.wrong_marks));
        let answer = Answer { status, unchecked: &puzzle.unchecked, conflicts, wrong_marks };
        out.answer(&answer, &words.concat())?;
        Ok(exit)
    }

    fn finding(&self, verdict: &Verdict) -> String {
        let sentence = match verdict.status() {
            Status::Open if self.deep => "Open: no rule is broken, and it can still be finished.",
            Status::Open => "Open: no rule is broken so far.",
            Status::Solved => "Solved.",
            Status::Unverified => {
                "Unverified: the grid is full and breaks no rule that is checked."
            }
            Status::DeadEnd => "Dead end: no rule is broken yet, but it cannot be finished.",
            Status::Unknown => {
                "Unknown: no rule is plainly broken, and the search ran out of time."
            }
            Status::Conflict => return conflicts_section(verdict.conflicts()),
        };
        format!("{sentence}\n")
    }
}

pub fn conflicts_section(conflicts: &[Conflict]) -> String {
    let heading = format!("{}:", counted(conflicts.len() as u64, "conflict"));
    section(&heading, conflicts.iter().map(Conflict::message))
}
