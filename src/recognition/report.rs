//! How well a table of links imports. Only its `link` column reaches the importer; its `solution`
//! column judges the result.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde::Serialize;

use super::frame::Frame;
use super::interpret::interpret;
use crate::coach::conflicts;
use crate::formats::links::contents::{LinkContents, answers, symbols};
use crate::formats::links::read;
use crate::formula::Evaluation;
use crate::grid::{Position, Solution};
use crate::puzzle::{Draft, Puzzle};
use crate::solver::{self, Stop};

#[derive(Debug, thiserror::Error)]
#[error("the table's first line names no `link` column")]
pub struct NoLinkColumn;

/// Each list holds line numbers of the table.
#[derive(Debug, Default, Serialize)]
pub struct ImportReport {
    pub links: usize,
    /// How many links open and draw.
    pub opened: usize,
    pub refused: Vec<usize>,
    pub panicked: Vec<usize>,
    /// How many have nothing left unchecked.
    pub fully_checked: usize,
    /// Links that name a constraint that we have a kind for, but that is not checked.
    pub named_but_unchecked: Vec<usize>,
    pub with_embedded_solution: usize,
    pub conflict_on_embedded_solution: Vec<usize>,
    /// How many rows have a `solution`. The lists below are about those, each imported again with
    /// any solution in its link removed.
    pub with_published_solution: usize,
    pub conflict_on_published_solution: Vec<usize>,
    /// The recognised rules have the published solution and no other.
    pub solved: Vec<usize>,
    /// Nothing is said to be unchecked, and yet there are several solutions.
    pub overconfident: Vec<usize>,
    pub timed_out: Vec<usize>,
    pub median_import_seconds: f64,
    #[serde(skip)]
    import_times: Vec<Duration>,
}

/// One row of the table.
struct Row<'a> {
    line: usize,
    link: &'a str,
    solution: &'a str,
}

impl ImportReport {
    /// Imports every link of a tab-separated `table`, giving each search `timeout`. `draw` is
    /// handed each puzzle that opens, and `progress` the rows done and the rows in all.
    pub fn new(
        table: &str,
        timeout: Duration,
        draw: impl Fn(&Puzzle),
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Self, NoLinkColumn> {
        let rows = rows(table)?;
        let mut report = Self { links: rows.len(), ..Self::default() };
        for (done, row) in rows.iter().enumerate() {
            progress(done, rows.len());
            match catch_unwind(AssertUnwindSafe(|| report.add(row, timeout, &draw))) {
                Ok(Some(())) => {}
                Ok(None) => report.refused.push(row.line),
                Err(_) => report.panicked.push(row.line),
            }
        }
        report.import_times.sort();
        let median = report.import_times.get(report.import_times.len() / 2);
        report.median_import_seconds = median.map_or(0.0, Duration::as_secs_f64);
        Ok(report)
    }

    fn add(&mut self, row: &Row, timeout: Duration, draw: &impl Fn(&Puzzle)) -> Option<()> {
        self.with_published_solution += usize::from(!row.solution.is_empty());
        let start = Instant::now();
        let contents = read(row.link).ok()?;
        let puzzle = Puzzle::new(interpret(contents.clone()).0).ok()?;
        self.import_times.push(start.elapsed());
        draw(&puzzle);
        self.opened += 1;
        self.fully_checked += usize::from(puzzle.unchecked.is_empty());
        let named = contents.clues.iter().counts_by(|named| &named.clue.kind.name);
        let checked = puzzle.clues.iter().counts_by(|clue| &clue.kind.name);
        if named.iter().any(|(kind, count)| checked.get(kind) < Some(count)) {
            self.named_but_unchecked.push(row.line);
        }
        if let Some(solution) = &puzzle.solution {
            self.with_embedded_solution += 1;
            if is_refuted(&puzzle, solution, timeout) {
                self.conflict_on_embedded_solution.push(row.line);
            }
        }
        self.add_unaided(row, contents, timeout);
        Some(())
    }

    fn add_unaided(&mut self, row: &Row, contents: LinkContents, timeout: Duration) -> Option<()> {
        let published = answers(contents.canvas, &symbols(row.solution))?;
        let (draft, frame): (Draft, Frame) = interpret(LinkContents { solution: None, ..contents });
        let puzzle = Puzzle::new(Draft { solution: None, ..draft }).ok()?;
        let published = Solution {
            digits: frame.cut(&published).map(|it| it.digit()),
            regions: None,
            layers: Default::default(),
        };
        if is_refuted(&puzzle, &published, timeout) {
            self.conflict_on_published_solution.push(row.line);
            return Some(());
        }
        let search =
            solver::solve(&puzzle, &Position::empty(frame.shape), 2, &Stop::after(timeout));
        match &search.solutions[..] {
            _ if search.stopped => self.timed_out.push(row.line),
            [only] if published.extends(&only.position()) => self.solved.push(row.line),
            _ if puzzle.unchecked.is_empty() => self.overconfident.push(row.line),
            _ => {}
        }
        Some(())
    }
}

fn rows(table: &str) -> Result<Vec<Row<'_>>, NoLinkColumn> {
    let mut lines = table.lines().zip(1..);
    let header = lines.next().ok_or(NoLinkColumn)?.0;
    let column =
        |name: &str| header.split('\t').position(|it| it.trim().eq_ignore_ascii_case(name));
    let (link, solution) = (Some(column("link").ok_or(NoLinkColumn)?), column("solution"));
    let rows = lines.filter(|(text, _)| !text.trim().is_empty()).map(|(text, line)| {
        let field = |column: Option<usize>| text.split('\t').nth(column?).map(str::trim);
        Row {
            line,
            link: field(link).unwrap_or_default(),
            solution: field(solution).unwrap_or_default(),
        }
    });
    Ok(rows.collect())
}

/// Whether a player could not enter the solution without being told that it is wrong. Under chaos
/// that includes digits which no regions fit.
fn is_refuted(puzzle: &Puzzle, solution: &Solution, timeout: Duration) -> bool {
    if solution.digits.filled().any(|(_, digit)| !puzzle.grid.digits.contains(digit)) {
        return true;
    }
    let position = solution.position();
    let knowledge = puzzle.knowledge(&position);
    let evaluation = Evaluation::new(&puzzle.rulebook.formula, &knowledge);
    let lacks_regions = || {
        let search = solver::solve(puzzle, &position, 1, &Stop::after(timeout));
        search.complete && search.count == 0
    };
    !conflicts(puzzle, &position, &evaluation).is_empty()
        || puzzle.grid.is_chaos() && lacks_regions()
}

impl fmt::Display for ImportReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (embedded, published) = (self.with_embedded_solution, self.with_published_solution);
        let figures = [
            ("Links", self.links, self.links),
            ("  open and draw", self.opened, self.links),
            ("  panic", self.panicked.len(), self.links),
            ("  have nothing unchecked", self.fully_checked, self.links),
            ("  leave a named constraint unchecked", self.named_but_unchecked.len(), self.links),
            ("With an embedded solution", embedded, self.links),
            ("  raise a conflict on it", self.conflict_on_embedded_solution.len(), embedded),
            ("With a published solution, and none in the link", published, self.links),
            ("  raise a conflict on it", self.conflict_on_published_solution.len(), published),
            ("  are solved to exactly it", self.solved.len(), published),
            ("  have several, yet nothing unchecked", self.overconfident.len(), published),
            ("  run out of time", self.timed_out.len(), published),
        ];
        for (what, count, of) in figures {
            writeln!(f, "{what:<48}{count:>6}{:>7.1}%", 100.0 * count as f64 / of.max(1) as f64)?;
        }
        writeln!(f, "Median time to import: {:.1} ms", 1000.0 * self.median_import_seconds)
    }
}
