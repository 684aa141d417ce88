//! `nonomino solve`

use std::time::Instant;

use clap::{Args, value_parser};
use serde::Serialize;

use super::input::PuzzleArgument;
use super::output::{Output, Rows, paragraphs, rows, unchecked_section};
use super::search::Patience;
use super::{Exit, Outcome};
use crate::api::{Search, Solution};
use crate::english::counted;
use crate::formats::native::write_position;
use crate::grid::{self, Digit, Grid, Position, names};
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
    solutions: Vec<SolutionAnswer>,
}

#[derive(Serialize)]
struct SolutionAnswer {
    digits: Rows<u8>,
    regions: Rows<u16>,
}

impl From<&Solution> for SolutionAnswer {
    fn from(Solution { digits, regions }: &Solution) -> Self {
        Self { digits: rows(digits, Digit::get), regions: rows(regions, |region| region.0 + 1) }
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
        words.extend(shown.iter().map(|solution| picture(solution, grid)));
        if let [first, second] = shown {
            words.push(difference(first, second));
        }
        let (count, complete) = (search.count(), search.is_complete());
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
        [] => "These two differ only in their regions.".to_owned(),
        cells => paragraphs(&format!("These two differ at {}.", names(cells))),
    }
}

fn picture(Solution { digits, regions }: &Solution, grid: &Grid) -> String {
    let regions = grid.is_chaos().then(|| regions.clone());
    write_position(
        &grid::Solution { digits: digits.clone(), regions, layers: Default::default() }.position(),
        grid,
    )
}
