//! `nonomino teach`

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use serde_json::json;

use super::input::PuzzleArgument;
use super::output::{Output, remark};
use super::search::{Patience, seconds};
use super::{Exit, Failure, Outcome};
use crate::english::sentence;
use crate::formats::native::write_puzzle;
use crate::puzzle::Puzzle;
use crate::recognition::teaching::{self, Examination, Secrecy};
use crate::store::assistant::{Assistant, AssistantError, REPLY_PATIENCE, TEST_PATIENCE};
use crate::store::source::{self, STDIN};
use crate::store::{Home, atomic};

/// Print a brief for writing a puzzle's unchecked rules, or test and keep an answer to it
///
/// Neither the brief nor a problem holds a digit of the solution.
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino teach 'https://sudokupad.app/...' > brief.md
  nonomino teach 'https://sudokupad.app/...' rules.toml
  nonomino teach 'https://sudokupad.app/...' --with 'my-assistant --quiet'")]
pub struct Teach {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// The answer: a TOML file of rules, or - for standard input
    #[arg(value_hint = ValueHint::FilePath, group = "job")]
    rules: Option<String>,
    /// Have this shell command answer the brief; by default, the `assistant` setting
    #[arg(long, value_name = "COMMAND", group = "job")]
    with: Option<Option<String>>,
    /// Forget what was taught for this link
    #[arg(long, group = "job")]
    forget: bool,
    /// Write the finished puzzle to this file too
    #[arg(long, value_name = "FILE", requires = "job")]
    output: Option<PathBuf>,
    /// The most time for one reply, and for testing it [default: 600 and 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

impl Teach {
    pub fn run(self, out: Output) -> Outcome {
        if self.puzzle.puzzle == STDIN && self.rules.as_deref() == Some(STDIN) {
            return Err(Failure::bad_input("the puzzle and the rules cannot both be `-`"));
        }
        let (home, base) = (Home::locate(), self.puzzle.load_untaught()?);
        let (answer, examination) = match (&self.rules, &self.with) {
            (Some(rules), _) => self.examine(&base, rules)?,
            (_, Some(command)) => self.ask(&base, command.clone().or(home.settings().assistant))?,
            _ if self.forget => return forget(&home, &base, out),
            _ => {
                let brief = teaching::brief(&base);
                out.answer(&json!({ "brief": brief }), &brief)?;
                return Ok(Exit::Fine);
            }
        };
        let file = examination.taught.as_ref().map(write_puzzle);
        let link = base.published.zip(examination.taught.as_ref());
        // The verdict is worth having even where nothing can be written.
        let kept = link.map(|(link, taught)| home.keep_taught(link, &answer, taught));
        if let Some(Err(cause)) = &kept {
            remark(&format!("warning: cannot keep the rules for this link: {cause}"));
        }
        if let Some((path, file)) = self.output.as_ref().zip(file.as_ref()) {
            let failure = |cause| format!("cannot write {}: {cause}", path.display());
            atomic::write(path, file).map_err(failure).map_err(Failure::bad_input)?;
        }
        let (is_kept, problems) =
            (matches!(kept, Some(Ok(()))), examination.problems(Secrecy::KnowsClues));
        let json = json!({
            "verdict": examination.outcome,
            "problems": problems,
            "file": file,
            "answer": answer,
            "kept": is_kept,
        });
        let fate = match (is_kept, &file, &self.output) {
            (true, ..) => "The rules are kept for this link, and its game will check them.",
            (false, Some(_), None) => "Nothing is kept; --output FILE writes the finished puzzle.",
            (false, Some(_), Some(_)) => "The finished puzzle is written.",
            (false, None, _) => "Nothing is kept.",
        };
        let problems: String = problems.iter().map(|it| format!("{}\n", problem(it))).collect();
        out.answer(&json, &format!("{}\n{problems}{fate}", examination.outcome.heading()))?;
        Ok(match examination.outcome {
            teaching::Outcome::Complete => Exit::Fine,
            _ if examination.is_out_of_time => Exit::OutOfTime,
            _ => Exit::Wrong,
        })
    }

    fn examine(&self, base: &Puzzle, rules: &str) -> Result<(String, Examination), Failure> {
        let file = source::read(rules)?;
        let answer = teaching::answer_in(&file.text);
        let patience = Patience::of(Some(self.timeout.unwrap_or(TEST_PATIENCE)));
        let found =
            patience.search("Testing", |it| teaching::examine(base, &answer, &file.name, it));
        Ok((answer, found))
    }

    fn ask(
        &self,
        base: &Puzzle,
        command: Option<String>,
    ) -> Result<(String, Examination), Failure> {
        let missing = "name a command after --with, or as `assistant` in the settings";
        let assistant = Assistant {
            command: command.ok_or_else(|| Failure::bad_input(missing))?,
            reply_patience: self.timeout.unwrap_or(REPLY_PATIENCE),
            test_patience: self.timeout.unwrap_or(TEST_PATIENCE),
        };
        let taught = Patience::of(None).search_in_stages("Teaching", |stop, stages| {
            stop_on_interrupt(stop);
            assistant.teach(base, stop, |stage| _ = stages.send(stage))
        });
        taught.map_err(|error| match error {
            AssistantError::OutOfTime => Failure::Other(Exit::OutOfTime, error.to_string()),
            _ => Failure::bad_input(error),
        })
    }
}

/// The assistant has a process group of its own, which Ctrl+C does not reach.
fn stop_on_interrupt(stop: &crate::solver::Stop) {
    #[cfg(unix)]
    for signal in signal_hook::consts::TERM_SIGNALS {
        _ = signal_hook::flag::register(*signal, stop.flag());
    }
    #[cfg(not(unix))]
    let _ = stop;
}

/// An error in the answer has lines of its own, which put a caret under the place.
fn problem(text: &str) -> String {
    if text.contains('\n') { text.to_owned() } else { format!("- {}", sentence(text)) }
}

fn forget(home: &Home, base: &Puzzle, out: Output) -> Outcome {
    let forgotten = base.published.map(|link| home.forget_taught(link)).transpose()? == Some(true);
    let words = if forgotten { "The taught rules are forgotten." } else { "Nothing was taught." };
    out.answer(&json!({ "forgotten": forgotten }), words)?;
    Ok(Exit::Fine)
}
