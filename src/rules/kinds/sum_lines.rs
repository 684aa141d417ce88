//! Lines whose parts have equal totals: zippers and region-sum lines.

use itertools::Itertools;

use super::checks::Checks;
use super::look::Look;
use super::phrases::{REACH, pairs_within, total_of};
use crate::formula::{Term, Truth};
use crate::grid::{Cell, Grid};
use crate::rules::{Clue, ClueError, Figure, Footprint, Hue, Kind, Needs, Rule, Statement};

pub fn kinds() -> Vec<Kind> {
    vec![
        Kind::new("zipper", "zipper line", Footprint::Line, Zipper),
        Kind::new("region-sum", "region-sum line", Footprint::Line, RegionSum)
            .needs(Needs::Regions),
    ]
}

/// A part of a line, which counts only where `exists` holds.
#[derive(Clone)]
struct Part {
    exists: Truth,
    total: Term,
    name: String,
    cells: Vec<Cell>,
}

/// Demands that all parts that exist have the same total. The last part must always exist.
fn require_one_total(clue: &Clue, s: &mut Statement, title: &'static str, parts: Vec<Part>) {
    let (last, mut checks) = (parts.len() - 1, Checks::default());
    for (i, j) in pairs_within(last, REACH).chain((0..last).map(|i| (i, last))) {
        let (a, b, noun) = (parts[i].clone(), parts[j].clone(), clue.kind.noun.clone());
        let agree = s.equal(a.total, b.total);
        let cells = [&a.cells[..], &b.cells].concat();
        checks.add(s.any([!a.exists, !b.exists, agree]), &cells, move |e| {
            let (x, y) = (e.values(a.total), e.values(b.total));
            let (x, y) = (x.against(y), y.against(x));
            format!("on the {noun}, {} makes {x} but {} makes {y}", a.name, b.name)
        });
    }
    checks.require(clue, s);
    s.inspect(&clue.cells, move |e| {
        let total = |part: &Part| e.value(part.total).map_or("?".to_owned(), |n| n.to_string());
        let known = parts.iter().filter(|part| e.truth(part.exists) == Some(true));
        vec![format!("{title}: totals {}", known.map(total).join(", "))]
    });
}

struct Zipper;

const ZIPPER: Look = Look(Hue::Lilac, 'z');

/// The pairs of cells equally far from a line's middle, outermost first.
fn mirrored(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells.iter().zip(cells.iter().rev()).take(cells.len() / 2).map(|(&a, &b)| [a, b])
}

impl Rule for Zipper {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec![format!(
            "On a zipper line ({ZIPPER}), all pairs of digits equally far from the middle have the \
             same total. A middle cell holds that total."
        )]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let length = clue.cells.len();
        let middle = (length % 2 == 1).then(|| vec![clue.cells[length / 2]]);
        let parts = mirrored(&clue.cells).map(Vec::from).chain(middle).map(|cells| {
            let (total, name) = (total_of(s, &cells), cells.iter().join("+"));
            Part { exists: Truth::TRUE, total, name, cells }
        });
        let parts = parts.collect();
        require_one_total(clue, s, "Zipper line", parts);
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        ZIPPER.line(clue)
    }
}

struct RegionSum;

const REGION_SUM: Look = Look(Hue::Blue, 's');

/// One part for each cell at which a region border, or the line's end, may end a piece.
fn pieces(s: &mut Statement, line: &[Cell]) -> Vec<Part> {
    let (mut parts, mut cells, mut carried) = (Vec::new(), Vec::new(), s.constant(0));
    for (index, &cell) in line.iter().enumerate() {
        cells.push(cell);
        let goes_on = line.get(index + 1).map_or(Truth::FALSE, |&next| s.same(cell, next));
        if goes_on != Truth::TRUE {
            let values = s.values(&cells);
            let total = s.sum(values.into_iter().chain([carried]));
            carried = s.either(goes_on, total, 0);
            let (name, cells) = (format!("the piece ending at {cell}"), std::mem::take(&mut cells));
            parts.push(Part { exists: !goes_on, total, name, cells });
        }
    }
    parts
}

impl Rule for RegionSum {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec![format!(
            "Region borders cut a region-sum line ({REGION_SUM}) into pieces whose values all have \
             the same total."
        )]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let parts = pieces(s, &clue.cells);
        require_one_total(clue, s, "Region-sum line", parts);
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        REGION_SUM.line(clue)
    }
}
