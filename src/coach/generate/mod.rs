//! Making puzzles that a person can solve.
//!
//! A Chaos Construction is built up clue by clue, and any other grid is filled and covered with true
//! clues. Either way, what the hints can do without at the grade is then taken away. Only the seed
//! decides anything: never the clock, nor which of two threads is the faster.

mod builder;
mod fill;
mod filled_grid;
mod occupied;
mod pieces;
mod proof;
mod proposals;
mod regions;
mod rule_set;
mod setter;
#[cfg(test)]
mod tests;
mod ties;

use std::fmt;

use itertools::Itertools;
use rand::SeedableRng;

pub use filled_grid::FilledGrid;
pub use rule_set::RuleSet;

use self::builder::Builder;
use self::setter::Setter;
use super::hint::Grade;
use crate::puzzle::{Draft, Puzzle};
use crate::rules::Dice;
use crate::solver::Stop;

/// The grades that can be asked for.
pub const GRADES: [Grade; 3] = [Grade::Easy, Grade::Medium, Grade::Hard];

/// How many puzzles may come out too easy before the hardest of them is taken. Some grids, such as
/// a classic 4x4, have no hard puzzle at all.
const MOST_TOO_EASY: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub rules: &'static RuleSet,
    pub size: u8,
    pub grade: Grade,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// Says what is possible.
    #[error("{0}")]
    Impossible(String),
    #[error("stopped before a puzzle was ready")]
    Stopped,
}

impl Request {
    pub fn vet(&self) -> Result<(), GenerateError> {
        let RuleSet { name, sizes, .. } = self.rules;
        let refusal = if !sizes.contains(&self.size) {
            let plural = if sizes.len() > 1 { "s" } else { "" };
            let (sizes, size) = (sizes.iter().join(", "), self.size);
            format!("`{name}` puzzles come in size{plural} {sizes}, not {size}")
        } else if !GRADES.contains(&self.grade) {
            format!("the grades that can be generated are {}", GRADES.iter().join(", "))
        } else {
            return Ok(());
        };
        Err(GenerateError::Impossible(refusal))
    }

    /// Where there are clues to place, they and not the givens should do the work.
    fn most_givens(&self) -> usize {
        usize::from(self.size).pow(2) / if self.grade == Grade::Easy { 5 } else { 6 }
    }

    /// Gives a puzzle its title and credits.
    fn sign(&self, draft: Draft, grade: Grade) -> Draft {
        let Self { rules, size, seed, .. } = self;
        let credit = rules.inventor.map(|name| format!("Rules by {name}. ")).unwrap_or_default();
        let command = format!(
            "nonomino generate --rules {} --size {size} --difficulty {} --seed {seed}",
            rules.name, self.grade
        );
        Draft {
            title: Some(format!("{} {size}x{size}, {grade}, no. {seed}", rules.title)),
            author: Some("nonomino".into()),
            source: Some(format!("{credit}Grid made by: {command}")),
            ..draft
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// From 1.
    pub attempt: usize,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Filling,
    Adding { found: u32, whole: u32 },
    Removing { tried: usize, pieces: usize },
    Exchanging { tried: usize, givens: usize },
    Proving,
}

impl Progress {
    /// How far this attempt has got, from 0 to 1.
    pub fn fraction(self) -> f64 {
        match self.stage {
            Stage::Filling => 0.0,
            Stage::Adding { found, whole } => f64::from(found) / f64::from(whole),
            Stage::Removing { tried, pieces } => tried as f64 / pieces as f64,
            Stage::Exchanging { tried, givens } => tried as f64 / givens as f64,
            Stage::Proving => 1.0,
        }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.attempt > 1 {
            write!(f, "attempt {}: ", self.attempt)?;
        }
        match self.stage {
            Stage::Filling => f.write_str("filling a grid"),
            Stage::Removing { tried, pieces } => write!(f, "removing clues, {tried} of {pieces}"),
            Stage::Adding { found, whole } => {
                write!(f, "adding clues, {}% solved", 100 * found / whole)
            }
            Stage::Exchanging { tried, givens } => {
                write!(f, "trying clues in place of givens, {tried} of {givens}")
            }
            Stage::Proving => f.write_str("proving it unique"),
        }
    }
}

/// A new puzzle with exactly one solution, which the hints find within the grade.
pub fn generate(
    request: &Request,
    stop: &Stop,
    report: &mut dyn FnMut(Progress),
) -> Result<Draft, GenerateError> {
    request.vet()?;
    let blank = Puzzle::new(request.rules.blank(request.size))
        .map_err(|error| GenerateError::Impossible(error.to_string()))?;
    let dice = &mut Dice::seed_from_u64(request.seed);
    let mut found: Vec<(Puzzle, Grade)> = Vec::new();
    for attempt in 1.. {
        let mut report = |stage: Stage| report(Progress { attempt, stage });
        report(Stage::Filling);
        let filled = FilledGrid::with_tie(&blank, dice, stop).ok_or(GenerateError::Stopped)?;
        let setter = |filled: &FilledGrid, pieces| {
            let base = Draft { solution: Some(filled.solution.clone()), ..blank.draft().clone() };
            Setter { request, base, pieces, stop }
        };
        let set = if request.rules.is_chaos {
            let mut builder = Builder::new(*request, &blank, filled, stop);
            if !builder.build(dice, &mut report)? {
                continue;
            }
            let Some(pieces) = setter(&builder.filled, builder.pieces.clone()).trim(&mut report)?
            else {
                continue;
            };
            builder.pieces = pieces;
            // An easy puzzle keeps its givens as a way in, and a hard one would take a third longer.
            if request.grade == Grade::Medium {
                builder.exchange_givens(dice, &mut report)?;
            }
            setter(&builder.filled, builder.pieces).whole()?
        } else {
            let pieces = pieces::all(request.rules, &blank.grid, &filled, dice);
            setter(&filled, pieces).set(&mut report)?
        };
        let Some((puzzle, grade)) = set else { continue };
        report(Stage::Proving);
        if !proof::settles_a_tie(&puzzle, stop)
            || !proof::is_unique(&puzzle, stop)?
            || !proof::needs_its_rules(&puzzle, stop)?
        {
            continue;
        }
        found.push((puzzle, grade));
        if grade == request.grade || found.len() == MOST_TOO_EASY {
            break;
        }
    }
    let hardest = found.into_iter().max_by_key(|&(_, grade)| grade);
    let (puzzle, grade) = hardest.expect("the loop ends only after finding a puzzle");
    Ok(request.sign(puzzle.draft().clone(), grade))
}
