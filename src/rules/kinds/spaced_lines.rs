//! Lines about how far apart their digits are: whispers, renbans and nabners.

use itertools::Itertools;

use super::checks::Checks;
use super::look::Look;
use super::phrases::{digit_span, gap, pairs_within, reads_one_of};
use super::wording::{caption, digits_along, held};
use crate::formula::{Truth, Values};
use crate::grid::{Cell, Grid};
use crate::rules::{Clue, ClueError, FieldType, Figure, Footprint, Hue, Kind, Rule, Statement};

pub fn kinds() -> Vec<Kind> {
    vec![
        Kind::new("whisper", "whisper line", Footprint::Walk, Whisper)
            .optional("value", FieldType::Integer)
            .meaning("the least difference; by default half the size, rounded up"),
        Kind::new("renban", "renban line", Footprint::Tree, Renban),
        Kind::new("nabner", "nabner line", Footprint::Tree, Nabner),
    ]
}

fn require_gap(clue: &Clue, s: &mut Statement, a: Cell, b: Cell, least: i64) {
    let (gap, noun) = (gap(s, a, b), clue.kind.noun.clone());
    let holds = s.at_least(gap, least);
    s.require(holds, &[a, b], move |e| {
        let (a, b, gap) = (held(e, a), held(e, b), e.values(gap).against(Values::only(least)));
        format!("{a} and {b} differ by {gap}, but their {noun} needs {least} or more")
    });
}

struct Whisper;

fn least_step(clue: &Clue, grid: &Grid) -> i64 {
    clue.integer("value").unwrap_or(grid.size().div_ceil(2) as i64)
}

/// Dutch whispers, which step by 4, get their own look: they often share a grid with German ones.
fn whisper_look(clue: &Clue) -> Look {
    let german = Look(Hue::Green, 'w');
    match clue.integer("value") {
        None | Some(5) => german,
        Some(4) => Look(Hue::Orange, 'v'),
        Some(step) => german.numbered(step),
    }
}

impl Rule for Whisper {
    fn text(&self, clue: &Clue, grid: &Grid) -> Vec<String> {
        let (look, least) = (whisper_look(clue), least_step(clue, grid));
        vec![format!("Neighbours on a whisper line ({look}) differ by at least {least}.")]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let least = least_step(clue, s.grid());
        for [&a, &b] in clue.cells.iter().array_windows() {
            require_gap(clue, s, a, b, least);
        }
        caption(s, &clue.cells, format!("Whisper line: steps of {least} or more"));
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        whisper_look(clue).line(clue)
    }
}

struct Renban;

const RENBAN: Look = Look(Hue::Purple, 'r');

/// Whether `cells` hold consecutive digits, in any order, of which `first` is the lowest.
fn hold_run_from(s: &mut Statement, cells: &[Cell], first: i64) -> Truth {
    let run = first..first + cells.len() as i64;
    let mut parts: Vec<Truth> = cells.iter().map(|&c| reads_one_of(s, c, run.clone())).collect();
    for digit in run {
        let holders: Vec<Truth> = cells.iter().map(|&cell| s.reads_as(cell, digit)).collect();
        parts.push(s.any(holders));
    }
    s.all(parts)
}

impl Rule for Renban {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec![format!("A renban line ({RENBAN}) holds consecutive digits, once each, in any order.")]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (cells, length, mut checks) = (&clue.cells, clue.cells.len(), Checks::default());
        s.require_no_repeats(cells);
        // With more cells than digits, the ban on repeats has already failed.
        if length > s.grid().size() && !s.is_on_values() {
            return Ok(());
        }
        for [&a, &b] in cells.iter().array_combinations() {
            let gap = gap(s, a, b);
            checks.add(s.less(gap, length as i64), &[a, b], move |e| {
                let (a, b) = (held(e, a), held(e, b));
                format!("{a} and {b} are too far apart for a renban line of {length} cells")
            });
        }
        // Redundant, but it shows conflicts sooner. Values may span too many runs to list.
        if length > 2 && !s.is_on_values() {
            let (lowest, highest) = digit_span(s.grid()).into_inner();
            let firsts = lowest..=highest + 1 - length as i64;
            let runs: Vec<Truth> = firsts.map(|first| hold_run_from(s, cells, first)).collect();
            let name = clue.to_string();
            checks.add(s.any(runs), cells, move |_| {
                format!("{name} cannot hold {length} consecutive digits")
            });
        }
        checks.require(clue, s);
        let line = cells.clone();
        s.inspect(cells, move |e| {
            vec![format!("Renban line of {length}: {}", digits_along(e, &line, " "))]
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        RENBAN.line(clue)
    }
}

struct Nabner;

const NABNER: Look = Look(Hue::Yellow, 'n');

impl Rule for Nabner {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec![format!("No two digits on a nabner line ({NABNER}) are equal or consecutive.")]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let cells = &clue.cells;
        let (lowest, highest) = s.span_of(cells).into_inner();
        let most = (highest.abs_diff(lowest) / 2 + 1) as usize;
        if cells.len() > most {
            let name = clue.to_string();
            s.require(Truth::FALSE, cells, move |_| format!("{name} has more than {most} cells"));
            return Ok(());
        }
        for (i, j) in pairs_within(cells.len(), most) {
            require_gap(clue, s, cells[i], cells[j], 2);
        }
        let line = cells.clone();
        s.inspect(cells, move |e| vec![format!("Nabner line: {}", digits_along(e, &line, " "))]);
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        NABNER.line(clue)
    }
}
