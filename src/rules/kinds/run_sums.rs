//! The totals of the runs along a row or column.

use std::sync::Arc;

use itertools::Itertools;

use super::look::outside;
use crate::formula::{Evaluation, Term, Truth};
use crate::grid::{Cell, Grid};
use crate::rules::{
    Clue, ClueError, Field, FieldType, Figure, Footprint, Kind, Needs, Rule, Sketcher, Statement,
};

pub fn kind() -> Kind {
    Kind::new("run-sums", "run sums", Footprint::RowOrColumn, RunSums)
        .needs(Needs::Regions)
        .required("sums", FieldType::Sums)
        .meaning("the totals in order, such as [7, \"?\", 12, \"*\"]")
        .invented(invent)
}

/// Clues that give the first run's total.
fn invent(sketcher: &mut Sketcher) -> Vec<Clue> {
    let bare = sketcher.bare();
    let first_run = |length: usize| {
        let total = bare.cells[..length].iter().map(|&cell| sketcher.values[cell]).sum();
        let sums = vec![Field::Integer(total), Field::Text("*".into())];
        bare.clone().with("sums", Field::List(sums))
    };
    (1..=bare.cells.len()).map(first_run).collect()
}

/// A stretch of the line that may be a run.
struct Stretch {
    /// The index of the cell after it.
    end: usize,
    /// Whether its cells share a region, with a border or the rim after the last.
    is_run: Truth,
    total: Term,
}

/// For each cell, the stretches that start there.
fn stretches(s: &mut Statement, line: &[Cell]) -> Vec<Vec<Stretch>> {
    let values = s.values(line);
    let mut goes_on: Vec<Truth> =
        line.iter().array_windows().map(|[&a, &b]| s.same(a, b)).collect();
    goes_on.push(Truth::FALSE);
    let mut stretch = |start: usize, end: usize| {
        let is_run = s.all(goes_on[start..end - 1].iter().copied().chain([!goes_on[end - 1]]));
        let total = (is_run != Truth::FALSE).then(|| s.sum(values[start..end].iter().copied()))?;
        Some(Stretch { end, is_run, total })
    };
    let from =
        |start: usize| (start + 1..=line.len()).filter_map(|end| stretch(start, end)).collect();
    (0..line.len()).map(from).collect()
}

/// Whether the line's runs match the pattern. Both are worked through from last to first.
fn matches(s: &mut Statement, stretches: &[Vec<Stretch>], pattern: &[Field]) -> Truth {
    let length = stretches.len();
    // rest[i]: the runs from cell i on match the entries taken so far.
    let mut rest: Vec<Truth> = (0..=length).map(|start| (start == length).into()).collect();
    for entry in pattern.iter().rev() {
        let is_many = *entry == Field::Text("*".into());
        let mut with_entry = if is_many { rest.clone() } else { vec![Truth::FALSE; length + 1] };
        for start in (0..length).rev() {
            let mut ways = vec![with_entry[start]];
            for &Stretch { end, is_run, total } in &stretches[start] {
                let fits = entry.as_integer().map_or(Truth::TRUE, |sum| s.equal(total, sum));
                ways.push(s.all([is_run, fits, if is_many { with_entry[end] } else { rest[end] }]));
            }
            with_entry[start] = s.any(ways);
        }
        rest = with_entry;
    }
    rest[0]
}

/// The totals of the runs as far as the borders are known: "7 ? 12 …".
fn totals_so_far(e: &Evaluation, stretches: &[Vec<Stretch>]) -> String {
    let (mut words, mut start) = (Vec::new(), 0);
    while let Some(options) = stretches.get(start) {
        let Some(run) = options.iter().find(|run| e.truth(run.is_run) == Some(true)) else {
            words.push("…".to_owned());
            break;
        };
        words.push(e.value(run.total).map_or("?".to_owned(), |total| total.to_string()));
        start = run.end;
    }
    words.join(" ")
}

fn written(clue: &Clue) -> String {
    let word = |entry: &Field| match entry {
        Field::Text(wildcard) => wildcard.clone(),
        total => total.as_integer().unwrap_or_default().to_string(),
    };
    clue.list("sums").iter().map(word).join(" ")
}

struct RunSums;

impl Rule for RunSums {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        let text = "Region borders cut a row or column into runs. A list outside the grid (R) \
            gives the totals of their values, starting from its side: ? stands for any one run, \
            and * for any number of runs, or none.";
        vec![text.into()]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let stretches = Arc::new(stretches(s, &clue.cells));
        let holds = matches(s, &stretches, clue.list("sums"));
        let (name, pattern, inspected) = (clue.to_string(), written(clue), Arc::clone(&stretches));
        s.require(holds, &clue.cells, move |e| match &*totals_so_far(e, &stretches) {
            "…" => format!("{name} can no longer be {pattern}"),
            found => format!("{name} read {found}, which cannot be {pattern}"),
        });
        let pattern = written(clue);
        s.inspect(&clue.cells, move |e| {
            vec![format!("Run sums {pattern}: {}", totals_so_far(e, &inspected))]
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        outside(clue, written(clue), Some('R'))
    }
}
