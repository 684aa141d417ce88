//! `nonomino template`

use clap::{Args, ValueEnum};
use serde_json::json;

use super::output::Output;
use super::{Exit, Outcome};

/// Print a commented puzzle file to fill in from a picture
#[derive(Args)]
#[command(after_help = "Example:
  nonomino template duels > mine.toml")]
pub struct Template {
    #[arg(ignore_case = true)]
    rules: Rules,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rules {
    /// Duelling Regions, by Mad-Tyas
    Duels,
    /// Chaconopia, by Mad-Tyas
    Roles,
    /// 9 Kings, by Killer Joe
    Kings,
    /// Classic or jigsaw sudoku
    Classic,
}

impl Rules {
    fn file(self) -> &'static str {
        match self {
            Self::Duels => include_str!("../../assets/templates/duels.toml"),
            Self::Roles => include_str!("../../assets/templates/roles.toml"),
            Self::Kings => include_str!("../../assets/templates/kings.toml"),
            Self::Classic => include_str!("../../assets/templates/classic.toml"),
        }
    }
}

impl Template {
    pub fn run(self, out: Output) -> Outcome {
        let file = self.rules.file();
        out.answer(&json!({ "file": file }), file)?;
        Ok(Exit::Fine)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::formats::native::read_puzzle;

    /// In a template, an example is a comment with no space after its `#`.
    fn uncommented(line: &str) -> &str {
        line.strip_prefix('#').filter(|rest| !rest.starts_with(' ')).unwrap_or(line)
    }

    #[test]
    fn templates_load_as_they_are_and_with_their_examples() {
        for rules in Rules::value_variants() {
            let bare = read_puzzle(rules.file(), "template").unwrap();
            let filled = rules.file().lines().map(uncommented).join("\n");
            let filled = read_puzzle(&filled, "template").unwrap();
            assert!(filled.clues.len() > bare.clues.len(), "{}", rules.file());
        }
    }
}
