//! `nonomino report`

use std::time::Duration;

use clap::{Args, ValueHint};
use indicatif::ProgressBar;

use super::output::Output;
use super::search::seconds;
use super::showing::{PAGE_WIDTH, Showing};
use super::{Exit, Failure, Outcome};
use crate::game::Marks;
use crate::puzzle::Puzzle;
use crate::recognition::report;
use crate::solver::Stop;
use crate::store::source;
use crate::ui::board;
use crate::ui::theme::Theme;

const MAX_TABLE_BYTES: usize = 128 << 20;

/// Measure how well a table of links imports
#[derive(Args)]
#[command(after_help = "Example:
  nonomino report links.tsv --timeout 5")]
pub struct Report {
    /// A tab-separated file whose first line names a `link` column, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    table: String,
    /// The time allowed to each search
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    timeout: Duration,
}

impl Report {
    pub fn run(self, out: Output) -> Outcome {
        let table = source::read_up_to(MAX_TABLE_BYTES, &self.table)?;
        let theme = Theme::default();
        let draw = |puzzle: &Puzzle| {
            let empty = Marks::empty(puzzle.grid.shape);
            let showing = Showing::new(puzzle, empty, &Stop::after(self.timeout));
            board::text(&showing.scene(), &theme, PAGE_WIDTH);
        };
        let bar = ProgressBar::no_length();
        let progress = |done: usize, all: usize| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        };
        let report = report::ImportReport::new(&table.text, self.timeout, draw, progress);
        bar.finish_and_clear();
        let report = report.map_err(|why| Failure::bad_input(format!("{}: {why}", table.name)))?;
        out.answer(&report, &report.to_string())?;
        Ok(Exit::Fine)
    }
}
