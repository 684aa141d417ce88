//! `nonomino walkthrough`

use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use super::Outcome;
use super::input::PuzzleArgument;
use super::output::Output;
use super::search::Patience;
use super::steps::{StepAnswer, exit_without_hint, remarks};
use crate::coach::DeepCheck;
use crate::coach::hint::{self, Hint, NoHint};
use crate::english::capitalised;
use crate::solver::Stop;

/// Print a whole solve, step by step
#[derive(Args)]
#[command(after_help = "Example:
  nonomino walkthrough mine.toml --timeout 60")]
pub struct Walkthrough {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Serialize)]
struct Answer {
    finished: bool,
    steps: Vec<StepAnswer>,
}

impl Walkthrough {
    pub fn run(self, out: Output) -> Outcome {
        let (puzzle, mut steps) = (self.puzzle.load()?, Vec::new());
        let walk = |stop: &Stop| {
            hint::walk(&puzzle, &mut DeepCheck::default(), stop, |more| steps.extend(more))
        };
        let end = self.patience.search("Solving step by step", walk);
        let words = |(hint, number): (&Hint, usize)| {
            format!("{number}. {}\n{}", capitalised(hint.basis.name()), remarks(&hint.remarks))
        };
        let finished = end == NoHint::Finished;
        let last = if finished { "Solved.".to_owned() } else { end.to_string() };
        let words = steps.iter().zip(1..).map(words).chain([last]).join("\n");
        out.answer(&Answer { finished, steps: steps.iter().map(Into::into).collect() }, &words)?;
        Ok(exit_without_hint(end))
    }
}
