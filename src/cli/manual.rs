//! `nonomino completions` and `nonomino man`: the command line's description of itself.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::output::print;
use super::{Cli, Exit, Outcome};

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino completions bash > ~/.local/share/bash-completion/completions/nonomino
  nonomino completions fish > ~/.config/fish/completions/nonomino.fish")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "nonomino", &mut script);
        print(&script)?;
        Ok(Exit::Fine)
    }
}

/// Print the manual page
#[derive(Args)]
#[command(after_help = "Example:
  nonomino man > ~/.local/share/man/man1/nonomino.1")]
pub struct Man;

impl Man {
    pub fn run(self) -> Outcome {
        let mut page = Vec::new();
        clap_mangen::Man::new(Cli::command()).render(&mut page)?;
        print(&page)?;
        Ok(Exit::Fine)
    }
}
