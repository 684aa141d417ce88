//! The command line. Each subcommand has a file with its arguments and what it does.

mod check;
mod diagnose;
mod edit;
mod export;
mod generate;
mod grade;
mod hint;
mod import;
mod input;
mod list;
mod manual;
mod output;
mod paths;
mod play;
mod position;
mod report;
mod search;
mod show;
mod showing;
mod solve;
mod steps;
mod teach;
mod template;
mod walkthrough;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand, ValueHint};

use self::input::PuzzleArgument;
use self::output::Output;
use self::play::Play;
use crate::formats::native::FileError;
use crate::spelling::suggest;
use crate::store::bundled;
use crate::store::source::SourceError;
use crate::ui::Start;

const HELP: &str = include_str!("../../assets/help.txt");

/// Play variant sudoku in the terminal, with every rule checked
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = HELP)]
#[command(override_usage = "nonomino [PUZZLE]\n       nonomino <COMMAND> [OPTIONS]")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The puzzle to play: a file, the name of a bundled one, or a link. With none, the library
    /// opens
    #[arg(value_hint = ValueHint::FilePath)]
    puzzle: Option<String>,
    /// Whatever follows a misspelt command, so that the error can be about the command.
    #[arg(hide = true, trailing_var_arg = true)]
    surplus: Vec<String>,
    /// Print the answer as JSON
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Play(Play),
    Edit(edit::Edit),
    List(list::List),
    Show(show::Show),
    Position(position::Position),
    Check(check::Check),
    Solve(solve::Solve),
    Diagnose(diagnose::Diagnose),
    Hint(hint::Hint),
    Walkthrough(walkthrough::Walkthrough),
    Grade(grade::Grade),
    Generate(generate::Generate),
    Template(template::Template),
    Import(import::Import),
    Teach(teach::Teach),
    Export(export::Export),
    Report(report::Report),
    Paths(paths::Paths),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Fine = 0,
    /// A conflict, a dead end, or not exactly one solution.
    Wrong = 1,
    BadInput = 2,
    OutOfTime = 3,
}

/// Why a command has no answer.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{1}")]
    Other(Exit, String),
}

impl Failure {
    fn bad_input(message: impl ToString) -> Self {
        Self::Other(Exit::BadInput, message.to_string())
    }
}

type Outcome = Result<Exit, Failure>;

/// The whole program. This is for its own `main`, and is no part of the library.
pub fn run() -> ExitCode {
    let exit = Cli::parse().run().unwrap_or_else(|failure| {
        output::remark(&format!("error: {failure}"));
        if let Failure::Other(exit, _) = failure { exit } else { Exit::BadInput }
    });
    ExitCode::from(exit as u8)
}

impl Cli {
    fn run(self) -> Outcome {
        match (self.puzzle, self.command) {
            (None, None) => play::open(Start::Library),
            (None, Some(command)) => command.run(Output { json: self.json }),
            (Some(word), None) if self.surplus.is_empty() => play_or_advise(word),
            (Some(word), _) => Err(Failure::bad_input(format!(
                "there is no command `{word}`{}",
                nearest_word(&word, [])
            ))),
        }
    }
}

/// A lone word that names no puzzle may be a misspelt command.
fn play_or_advise(word: String) -> Outcome {
    Play { puzzle: PuzzleArgument { puzzle: word, refetch: false } }.run().map_err(|failure| {
        match failure {
            Failure::Source(SourceError::Unknown { name, .. }) => {
                let nearest = nearest_word(&name, bundled::all().map(|puzzle| puzzle.name));
                SourceError::Unknown { name, nearest }.into()
            }
            other => other,
        }
    })
}

/// Advice on the nearest of the commands and `others`.
fn nearest_word(word: &str, others: impl IntoIterator<Item = &'static str>) -> String {
    let cli = Cli::command();
    let mut words: Vec<&str> = others.into_iter().collect();
    words.extend(cli.get_subcommands().map(clap::Command::get_name));
    suggest(word, words)
}

impl Command {
    fn run(self, out: Output) -> Outcome {
        match self {
            Self::Play(command) => command.run(),
            Self::Edit(command) => command.run(),
            Self::Diagnose(command) => command.run(out),
            Self::List(command) => command.run(out),
            Self::Show(command) => command.run(out),
            Self::Position(command) => command.run(out),
            Self::Check(command) => command.run(out),
            Self::Solve(command) => command.run(out),
            Self::Hint(command) => command.run(out),
            Self::Walkthrough(command) => command.run(out),
            Self::Grade(command) => command.run(out),
            Self::Generate(command) => command.run(out),
            Self::Template(command) => command.run(out),
            Self::Import(command) => command.run(out),
            Self::Teach(command) => command.run(out),
            Self::Export(command) => command.run(out),
            Self::Report(command) => command.run(out),
            Self::Paths(command) => command.run(out),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
