//! `nonomino solve`

use std::time::Instant;

use clap::{Args, value_parser};
use itertools::Itertools;
use serde::Serialize;

use super::input::PuzzleArgument;
use super::output::{Layers, Output, Rows, layers, paragraphs, rows, unchecked_section};
use super::search::Patience;
use super::{Exit, Outcome};
use crate::api::{Search, Solution};
use crate::english::counted;
use crate::formats::native::write_position;
use crate::grid::{self, Digit, Layer, Place, Position, names};
use crate::puzzle::Puzzle;
use crate::solver;

/// Find a puzzle's solutions from its rules alone
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino solve mine.toml --count      Is it unique? Shows no digit
  nonomino solve mine.toml --count --limit 1000 --timeout 60")]
pub struct Solve {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// Stop at this many solutions; the first two are shown
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u64).range(1..))]
    limit: u64,
    /// Only count them, which spoils nothing
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Serialize)]
struct Answer<'a> {
    count: u64,
    complete: bool,
    unchecked: &'a [String],
    seconds: f64,
    solutions: Vec<SolutionAnswer<'a>>,
}

#[derive(Serialize)]
struct SolutionAnswer<'a> {
    digits: Rows<u8>,
    regions: Rows<u16>,
    #[serde(skip_serializing_if = "Layers::is_empty")]
    layers: Layers<'a>,
}

impl<'a> From<&'a Solution> for SolutionAnswer<'a> {
    fn from(solution: &'a Solution) -> Self {
        Self {
            digits: rows(&solution.digits, Digit::get),
            regions: rows(&solution.regions, |region| region.0 + 1),
            layers: layers(solution.layers.iter()),
        }
    }
}

impl Solve {
    pub fn run(self, out: Output) -> Outcome {
        let puzzle = self.puzzle.load()?;
        let (grid, unchecked) = (&puzzle.grid, &puzzle.unchecked[..]);
        let (start, empty) = (Instant::now(), Position::empty(grid.shape));
        let solve = |stop: &_| solver::solve(&puzzle, &empty, self.limit, stop);
        let search = Search::new(self.patience.search("Solving", solve), grid);
        let seconds = start.elapsed().as_secs_f64();

        let shown = if self.count { &[] } else { search.solutions() };
        let mut words = vec![finding(&search, unchecked) + &unchecked_section(unchecked)];
        words.extend(shown.iter().map(|solution| picture(solution, &puzzle)));
        if let [first, second] = shown {
            words.push(difference(first, second));
        }
        let (count, complete) = (search.count(), search.is_complete());
        if count != 1 && !search.timed_out() && (count == 0 || self.limit == 2) {
            words.push("`nonomino diagnose` says where to look.".to_owned());
        }
        let solutions = shown.iter().map(Into::into).collect();
        out.answer(&Answer { count, complete, unchecked, seconds, solutions }, &words.join("\n"))?;
        Ok(match count {
            _ if search.timed_out() => Exit::OutOfTime,
            1 => Exit::Fine,
            _ => Exit::Wrong,
        })
    }
}

fn finding(search: &Search, unchecked: &[String]) -> String {
    let found = counted(search.count(), "solution");
    let finding = match search.count() {
        _ if search.timed_out() => format!("Out of time after finding {found}"),
        _ if !search.is_complete() => format!("At least {found}"),
        0 => "No solution".to_owned(),
        _ => format!("Exactly {found}"),
    };
    let caveat =
        if unchecked.is_empty() { "" } else { ", going only by the rules that are checked" };
    format!("{finding}{caveat}.\n")
}

/// Where to look for the clue that was left out.
fn difference(first: &Solution, second: &Solution) -> String {
    let cells = first.digits.shape().cells();
    match &cells.filter(|&cell| first.digits[cell] != second.digits[cell]).collect::<Vec<_>>()[..] {
        [] if first.layers == second.layers => "These two differ only in their regions.".to_owned(),
        [] => {
            let differ = |&(name, at, value): &_| second.layers.get(name, at) != Some(value);
            let places = first.layers.iter().filter(differ).chunk_by(|&(name, ..)| name);
            let mut parts = places.into_iter().map(|(name, places)| {
                format!("`{name}` at {}", places.map(|(_, place, _)| place).join(", "))
            });
            paragraphs(&format!("These two differ in {}.", parts.join("; and in ")))
        }
        cells => paragraphs(&format!("These two differ at {}.", names(cells))),
    }
}

/// A solution as a position file, without the links that it does not use.
fn picture(Solution { digits, regions, layers }: &Solution, puzzle: &Puzzle) -> String {
    let regions = puzzle.grid.is_chaos().then(|| regions.clone());
    let is_shown = |&(_, at, value): &_| value != Layer::OFF || !matches!(at, Place::Pair(..));
    let layers = layers.iter().filter(is_shown).collect();
    write_position(&grid::Solution { digits: digits.clone(), regions, layers }.position(), puzzle)
}
