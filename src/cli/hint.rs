//! `nonomino hint`

use clap::{Args, ValueHint};
use serde::Serialize;

use super::input::PuzzleArgument;
use super::output::Output;
use super::search::Patience;
use super::steps::{FactAnswer, StepAnswer, exit_without_hint, remarks};
use super::{Exit, Outcome};
use crate::coach::DeepCheck;
use crate::coach::hint::{self, Basis, Finding, NoHint, Proved};
use crate::english::capitalised;
use crate::solver::Stop;

/// Give the easiest next digit or edge, and why
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino hint mine.toml      Where to begin
  nonomino position mine.toml | nonomino hint mine.toml - --step")]
#[command(mut_arg("timeout", |timeout| timeout.default_value("30")))]
pub struct Hint {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// A position file, or - for standard input [default: the empty position]
    #[arg(value_hint = ValueHint::FilePath)]
    position: Option<String>,
    /// Give only the first step towards it, which may be an elimination
    #[arg(long)]
    step: bool,
    /// If no argument is found, reveal a digit of the solution
    #[arg(long)]
    reveal: bool,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Default, Serialize)]
struct Answer {
    fact: Option<FactAnswer>,
    rules: Vec<usize>,
    because: String,
}

impl Hint {
    pub fn run(self, out: Output) -> Outcome {
        let (puzzle, position) = self.puzzle.load_with(self.position.as_deref())?;
        let mut deep = DeepCheck::default();
        let search =
            |stop: &Stop| hint::hints(&puzzle, &position, &Proved::default(), &mut deep, stop);
        let found = self.patience.search("Looking for a hint", search);
        match (found, hint::reveal(&puzzle, &position, &deep, None)) {
            (Ok(hints), _) => self.explain(hints, out),
            (Err(_), Some(reveal)) if self.reveal => self.explain(vec![reveal], out),
            (Err(why), reveal) => self.excuse(why, reveal.is_some(), out),
        }
    }

    fn explain(&self, mut hints: Vec<hint::Hint>, out: Output) -> Outcome {
        if self.step {
            // The next call knows only what a position file holds, so a step has to end in that.
            let is_markable = |hint: &hint::Hint| hint.findings.iter().any(Finding::is_markable);
            hints.truncate(hints.iter().position(is_markable).unwrap_or_default() + 1);
        }
        let hint = hints.into_iter().reduce(hint::Hint::then).expect("a search gives a step");
        let (finding, words) = (&hint.findings[0], remarks(&hint.remarks));
        if self.step {
            let words = format!("{}\n{words}", capitalised(hint.basis.name()));
            out.answer(&StepAnswer::from(&hint), &words)?;
        } else {
            let rules = hint.light().clues.iter().map(|clue| clue.0 + 1).collect();
            let answer = Answer { fact: Some(finding.into()), rules, because: hint.because() };
            out.answer(&answer, &format!("{finding}\n{words}"))?;
        }
        Ok(if hint.basis == Basis::Mistake { Exit::Wrong } else { Exit::Fine })
    }

    fn excuse(&self, why: NoHint, can_reveal: bool, out: Output) -> Outcome {
        let offer = if can_reveal { " With --reveal, a digit is given without one." } else { "" };
        let (because, words) = (why.to_string(), format!("{why}{offer}"));
        if self.step {
            out.answer(&StepAnswer::without_hint(because), &words)?;
        } else {
            out.answer(&Answer { because, ..Answer::default() }, &words)?;
        }
        Ok(exit_without_hint(why))
    }
}
