//! `nonomino generate`

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::output::Output;
use super::search::Patience;
use super::{Exit, Failure, Outcome};
use crate::coach::generate::{GRADES, GenerateError, Request, RuleSet, generate};
use crate::coach::hint::Grade;
use crate::formats::native::write_puzzle;

/// Print a new puzzle with one solution
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino generate --rules duels --size 6 > new.toml
  nonomino generate --rules killer --difficulty hard --seed 7 | nonomino play -")]
pub struct Generate {
    /// The rule set
    #[arg(long, value_parser = rule_sets(), ignore_case = true)]
    rules: &'static RuleSet,
    /// The grid's side [default: the rule set's usual one]
    #[arg(long, value_name = "N")]
    size: Option<u8>,
    /// How hard it is for a person
    #[arg(long, value_parser = grades(), ignore_case = true, default_value = "medium")]
    difficulty: Grade,
    /// The same seed gives the same puzzle on every machine [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    patience: Patience,
}

fn rule_sets() -> impl TypedValueParser<Value = &'static RuleSet> {
    let names = RuleSet::all().iter().map(|set| PossibleValue::new(set.name).help(set.title));
    PossibleValuesParser::new(names).try_map(|name| RuleSet::named(&name.to_lowercase()))
}

fn grades() -> impl TypedValueParser<Value = Grade> {
    PossibleValuesParser::new(GRADES.map(Grade::name))
        .try_map(|name| name.to_lowercase().parse::<Grade>())
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Stopped => {
                Self::Other(Exit::OutOfTime, "time ran out before a puzzle was ready".into())
            }
            impossible => Self::bad_input(impossible),
        }
    }
}

impl Generate {
    pub fn run(self, out: Output) -> Outcome {
        // Short enough to type again.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let size = self.size.unwrap_or(self.rules.usual_size);
        let request = Request { rules: self.rules, size, grade: self.difficulty, seed };
        let draft = self.patience.search_in_stages("Generating", |stop, stages| {
            generate(&request, stop, &mut |progress| _ = stages.send(progress.to_string()))
        })?;
        let file = write_puzzle(&draft);
        out.answer(&json!({ "file": file, "seed": seed }), &file)?;
        Ok(Exit::Fine)
    }
}
