//! `nonomino hint`

use clap::{Args, ValueHint};
use itertools::Itertools;
use serde::Serialize;

use super::input::PuzzleArgument;
use super::output::{Output, cell_names, indented};
use super::search::Patience;
use super::{Exit, Outcome};
use crate::coach::DeepCheck;
use crate::coach::hint::{self, Finding, NoHint};

/// Give the easiest next step, and why
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino hint mine.toml      Where to begin
  nonomino position mine.toml | nonomino hint mine.toml -")]
#[command(mut_arg("timeout", |timeout| timeout.default_value("30")))]
pub struct Hint {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// A position file, or - for standard input [default: the empty position]
    #[arg(value_hint = ValueHint::FilePath)]
    position: Option<String>,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Serialize)]
struct Answer {
    fact: Option<Fact>,
    rules: Vec<usize>,
    because: String,
}

#[derive(Serialize)]
struct Fact {
    kind: &'static str,
    cells: Vec<String>,
    digit: Option<u8>,
    #[serde(flatten)]
    mark: Option<LayerMark>,
}

#[derive(Serialize)]
struct LayerMark {
    layer: String,
    value: i64,
}

impl From<&Finding> for Fact {
    fn from(finding: &Finding) -> Self {
        let (kind, digit) = match finding {
            Finding::Digit(_, digit) => ("digit", Some(digit.get())),
            Finding::Wall(_) => ("wall", None),
            Finding::Join(_) => ("join", None),
            Finding::Layer(..) => ("layer", None),
            Finding::Mistake(_) => ("mistake", None),
        };
        let mark = match *finding {
            Finding::Layer(ref it, _, value) => Some(LayerMark { layer: it.name.clone(), value }),
            _ => None,
        };
        Self { kind, cells: cell_names(&finding.cells()), digit, mark }
    }
}

impl Hint {
    pub fn run(self, out: Output) -> Outcome {
        let (puzzle, position) = self.puzzle.load_with(self.position.as_deref())?;
        let search = |stop: &_| hint::hint(&puzzle, &position, &mut DeepCheck::default(), stop);
        match self.patience.search("Looking for a hint", search) {
            Ok(hint) => explain(&hint, out),
            Err(why) => excuse(&why, out),
        }
    }
}

fn explain(hint: &hint::Hint, out: Output) -> Outcome {
    let rules = hint.light().clues.iter().map(|clue| clue.0 + 1).sorted().dedup().collect();
    let answer = Answer { fact: Some((&hint.finding).into()), rules, because: hint.because() };
    let steps = hint.steps.iter().map(|step| indented(step.depth + 1, &step.words)).join("\n");
    out.answer(&answer, &format!("{}\n{steps}", hint.finding))?;
    Ok(if matches!(hint.finding, Finding::Mistake(_)) { Exit::Wrong } else { Exit::Fine })
}

fn excuse(why: &NoHint, out: Output) -> Outcome {
    let answer = Answer { fact: None, rules: Vec::new(), because: why.to_string() };
    out.answer(&answer, &answer.because)?;
    Ok(match why {
        NoHint::Finished => Exit::Fine,
        NoHint::Stuck => Exit::Wrong,
        NoHint::Stopped => Exit::OutOfTime,
    })
}
