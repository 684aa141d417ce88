//! `nonomino completions` and `nonomino man`: the command line's description of itself.

use std::io::Write;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::output::print;
use super::{Cli, Exit, HELP, Outcome};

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
    /// One page for everything, where clap would make one for each subcommand.
    pub fn run(self) -> Outcome {
        let mut cli = Cli::command();
        cli.build();
        let (man, mut page) = (clap_mangen::Man::new(cli.clone()), Vec::new());
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        man.render_synopsis_section(&mut page)?;
        man.render_options_section(&mut page)?;
        writeln!(page, ".SH COMMANDS")?;
        for command in cli.get_subcommands().filter(|command| command.get_name() != "help") {
            let help = command.clone().term_width(72).render_long_help().to_string();
            writeln!(page, ".SS {}\n{}", command.get_name(), verbatim(&help))?;
        }
        for (heading, body) in HELP.split("\n\n").filter_map(|part| part.split_once(":\n")) {
            writeln!(page, ".SH {}\n{}", heading.to_uppercase(), verbatim(body))?;
        }
        print(&page)?;
        Ok(Exit::Fine)
    }
}

/// Roff that shows `text` as it is.
fn verbatim(text: &str) -> String {
    let escaped = text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
    format!(".nf\n\\&{}\n.fi", escaped.trim_end().replace('\n', "\n\\&"))
}
