//! The command line. Each subcommand has a file with its arguments and what it does.

mod check;
mod export;
mod import;
mod input;
mod manual;
mod output;
mod paths;
mod position;
mod report;
mod search;
mod show;
mod solve;
mod template;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::output::Output;
use crate::formats::native::FileError;
use crate::store::source::SourceError;

const HELP: &str = include_str!("../../assets/help.txt");

/// Play variant sudoku in the terminal, with every rule checked
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print the answer as JSON
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Show(show::Show),
    Position(position::Position),
    Check(check::Check),
    Solve(solve::Solve),
    Template(template::Template),
    Import(import::Import),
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
    let Cli { command, json } = Cli::parse();
    let exit = command.run(Output { json }).unwrap_or_else(|failure| {
        output::remark(&format!("error: {failure}"));
        if let Failure::Other(exit, _) = failure { exit } else { Exit::BadInput }
    });
    ExitCode::from(exit as u8)
}

impl Command {
    fn run(self, out: Output) -> Outcome {
        match self {
            Self::Show(command) => command.run(out),
            Self::Position(command) => command.run(out),
            Self::Check(command) => command.run(out),
            Self::Solve(command) => command.run(out),
            Self::Template(command) => command.run(out),
            Self::Import(command) => command.run(out),
            Self::Export(command) => command.run(out),
            Self::Report(command) => command.run(out),
            Self::Paths(command) => command.run(out),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
