//! `nonomino grade`

use clap::Args;
use serde::Serialize;

use super::input::PuzzleArgument;
use super::output::Output;
use super::search::Patience;
use super::{Exit, Outcome};
use crate::coach::hint::{Rating, rate};
use crate::solver::Stop;

/// Say how hard a puzzle is for a person, by following the hints to its end
#[derive(Args)]
#[command(after_help = "Example:
  nonomino grade mine.toml --timeout 60")]
pub struct Grade {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Default, Serialize)]
struct Answer {
    grade: Option<String>,
    hardest: Option<String>,
    typical: Option<String>,
}

impl Grade {
    pub fn run(self, out: Output) -> Outcome {
        let puzzle = self.puzzle.load()?;
        let search = |stop: &Stop| (rate(&puzzle, stop), stop.is_due());
        let (answer, words, exit) = match self.patience.search("Grading", search) {
            (Some(Rating { grade, hardest, typical, .. }), _) => {
                let words = format!("{grade}\nHardest step: {hardest}\nTypical step: {typical}");
                let [grade, hardest, typical] =
                    [grade.to_string(), hardest.to_string(), typical.to_string()].map(Some);
                (Answer { grade, hardest, typical }, words, Exit::Fine)
            }
            (None, true) => (Answer::default(), "Out of time.".to_owned(), Exit::OutOfTime),
            (None, false) => {
                let words = "No grade: the checked rules do not lead to exactly one solution.";
                (Answer::default(), words.to_owned(), Exit::Wrong)
            }
        };
        out.answer(&answer, &words)?;
        Ok(exit)
    }
}
