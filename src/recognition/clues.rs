//! Making clues of a reading and its marks.

use itertools::Itertools;

use super::areas::{patches, pooled};
use super::drawn::DrawnClue;
use super::inferred::inferred;
use super::measures::{self, Measure};
use super::networks::{forked_sums, is_cut_short, joined, opened_loop, whole_lines};
use super::prose::{Confidence, DrawnAs, PHRASEBOOK, Prose, Reading};
use crate::grid::Cell;
use crate::picture::{corner_label, geometry};
use crate::puzzle::{Draft, Drawing};
use crate::rules::{Clue, Field, Footprint};

/// Clues, and the drawings that they take the place of.
#[derive(Default)]
pub struct Conversion {
    pub clues: Vec<Clue>,
    pub parts: Vec<usize>,
    /// What those drawings show and the clues do not explain.
    pub remnants: Vec<Drawing>,
}

pub fn is_about_unmarked_edges(clue: &Clue) -> bool {
    clue.kind.negative
}

pub fn is_twin(a: &Clue, b: &Clue) -> bool {
    a.kind.name == b.kind.name && a.cells == b.cells && a.fields == b.fields
}

fn valued(clue: Clue, value: Option<i64>) -> Clue {
    value.into_iter().fold(clue, |clue, value| clue.with("value", Field::Integer(value)))
}

pub fn make(reading: &Reading, marks: &[&DrawnClue], draft: &Draft, prose: &Prose) -> Conversion {
    let mut made = Conversion::default();
    let Some(measure) = Measure::of(reading, draft, prose) else { return made };
    let mut add = |clues: Option<Vec<Clue>>, marks: &[&DrawnClue]| {
        let clues = clues.into_iter().flatten().map(|clue| well_formed(measure.apply(clue), draft));
        let clues = clues.collect::<Option<Vec<_>>>().unwrap_or_default().concat();
        made.parts
            .extend(marks.iter().filter(|_| !clues.is_empty()).flat_map(|it| it.parts.clone()));
        made.clues.extend(clues);
    };
    match reading.phrase.on {
        DrawnAs::Grid => add(whole_grid(reading, draft, prose), &[]),
        DrawnAs::Diagonal if marks.is_empty() => add(both_diagonals(reading, draft, prose), &[]),
        DrawnAs::Circle | DrawnAs::Square | DrawnAs::Shade => {
            add(pooled(reading, marks, draft), marks)
        }
        DrawnAs::Cage => return cages(reading, marks, measure, draft, prose),
        DrawnAs::Line
            if ["renban", "nabner", "distinct-line"].iter().any(|it| reading.means(it)) =>
        {
            for lines in whole_lines(reading, marks, prose) {
                add(inferred(&reading.phrase.means, joined(&lines)).map(|clue| vec![clue]), &lines);
            }
        }
        _ => {
            for &mark in marks.iter().filter(|mark| !is_cut_short(reading, mark, marks)) {
                add(single(reading, mark, draft, prose).map(|clue| vec![clue]), &[mark]);
            }
            if reading.means("region-sum") {
                add(Some(forked_sums(marks, draft)), &[]);
            }
        }
    }
    made
}

/// Whether the text leaves room for another meaning, which only a solution could rule out.
fn is_ambiguous(reading: &Reading, mark: &DrawnClue, draft: &Draft, prose: &Prose) -> bool {
    match reading.phrase.means.as_str() {
        // "German whisper" alone means 5 to some and half the digits to others.
        "whisper" => reading.value.is_none() && draft.grid.size() != 9,
        "entropic" => prose.bands().is_none() && !draft.grid.size().is_multiple_of(3),
        // A line that comes back to a box may have one sum there, or two.
        "region-sum" => {
            let visits = mark.cells.iter().map(|&cell| draft.grid.region_of(cell)).dedup();
            let is_closed = mark.cells.first() == mark.cells.last();
            !visits.skip(is_closed.into()).all_unique() && !prose.says(&PHRASEBOOK.alarms.segments)
        }
        _ => false,
    }
}

fn single(reading: &Reading, mark: &DrawnClue, draft: &Draft, prose: &Prose) -> Option<Clue> {
    let mut clue = inferred(&reading.phrase.means, mark.cells.clone())?;
    let is_ring = mark.cells.first() == mark.cells.last();
    if reading.means("total-line") && is_ring {
        clue.cells.pop();
    }
    // The kind starts a stretch at the first cell, and divides by the total.
    if reading.means("split-line") && (is_ring || reading.value.is_none_or(|total| total < 1)) {
        return None;
    }
    // Two circles that touch have nothing between them, so any solution would bear the reading out.
    if reading.means("between") && mark.cells.len() < 3 {
        return None;
    }
    if reading.phrase.reversed {
        clue.cells.reverse();
    }
    let value = match &mark.label {
        Some(label) if !reading.phrase.labels.is_empty() => {
            clue = with_all(clue, reading.phrase.labels.get(label)?.fields());
            None
        }
        Some(_) => Some(mark.number().filter(|&it| reading.value.is_none_or(|value| value == it))?),
        None => reading.value,
    };
    if !reading.is_tried && is_ambiguous(reading, mark, draft, prose) {
        return None;
    }
    if reading.phrase.groups.is_some() {
        clue = measures::banded(clue, prose.bands().unwrap_or(measures::even_bands(draft)), draft);
    }
    let clue =
        with_all(valued(clue, value), reading.phrase.with.fields().chain(mark.field.clone()));
    let is_explained = |entry: &Field| match entry {
        Field::Text(sign) => prose.states(&format!("wildcard {sign}")),
        _ => true,
    };
    clue.list("sums").iter().all(is_explained).then_some(clue)
}

fn with_all<'a>(clue: Clue, fields: impl Iterator<Item = (&'a str, Field)>) -> Clue {
    fields.fold(clue, |clue, (name, field)| clue.with(name, field))
}

fn whole_grid(reading: &Reading, draft: &Draft, prose: &Prose) -> Option<Vec<Clue>> {
    if reading.means("index-columns") {
        let columns: &[u8] = if reading.value.is_some() { &[0] } else { &[0, 4, 8] };
        let column = |&col: &u8| inferred("index", draft.grid.shape.column(col).collect());
        return columns.iter().map(column).collect();
    }
    let clue = with_all(inferred(&reading.phrase.means, Vec::new())?, reading.phrase.with.fields());
    let values = measures::banned_values(reading, draft, prose).into_iter();
    Some(values.map(|value| valued(clue.clone(), value)).collect())
}

/// Diagonals that are not drawn need the text to say that it means both.
fn both_diagonals(reading: &Reading, draft: &Draft, prose: &Prose) -> Option<Vec<Clue>> {
    let text = prose.sentences[reading.sentence?].text.to_lowercase();
    let is_both =
        ["both", "each main", "either main", "two main"].iter().any(|it| text.contains(it));
    let diagonal = |rising| inferred("diagonal", geometry::diagonal(draft.grid.shape, rising));
    [false, true].into_iter().filter(|_| is_both).map(diagonal).collect()
}

/// A cage's total and its ban on repeats are stated apart, and either may be missing.
fn cages(
    reading: &Reading,
    marks: &[&DrawnClue],
    measure: Measure,
    draft: &Draft,
    prose: &Prose,
) -> Conversion {
    let is_guess = reading.confidence < Confidence::Named;
    let is_distinct = prose.states("cage-distinct") || is_guess && !prose.states("roles");
    let repeats = !is_distinct || prose.states("cage-repeats");
    let mut made = Conversion::default();
    let Some(measure) = measure.for_cages(prose) else { return made };
    for mark in marks {
        let total = if mark.label.is_some() { mark.number() } else { reading.value };
        let total = total.filter(|_| reading.means("cage"));
        let Some(clue) = inferred("cage", mark.cells.clone()) else { continue };
        let clue = if repeats { clue.with("repeats", Field::Flag(true)) } else { clue };
        if (total.is_some() || !repeats) && clue.vet(&draft.grid).is_ok() {
            let label = mark.label.clone().filter(|_| total.is_none());
            made.remnants.extend(label.map(|text| unseen_label(mark.cells[0], text)));
            made.clues.push(measure.apply(valued(clue, total)));
            made.parts.extend(&mark.parts);
        }
    }
    if prose.states("twin-cages") {
        let blank = marks.iter().filter(|mark| mark.label.is_none());
        let twins = blank.tuple_windows().filter_map(|(a, b)| {
            let clue = inferred("twin-cages", [&a.cells[..], &b.cells].concat())?;
            Some(measure.apply(clue.with("first", Field::Integer(a.cells.len() as i64))))
        });
        made.clues.extend(twins.filter(|clue| clue.vet(&draft.grid).is_ok()));
    }
    made
}

/// A cage's label that is no total still has to be accounted for, though the cage shows it.
fn unseen_label(cell: Cell, text: String) -> Drawing {
    Drawing { opacity: 0.0, ..corner_label(cell, text) }
}

/// The clue in a form that its kind accepts, and that fog can uncover piece by piece.
pub fn well_formed(clue: Clue, draft: &Draft) -> Option<Vec<Clue>> {
    let (kind, cells) = (clue.kind.name.as_str(), &clue.cells[..]);
    let pieces = match cells {
        _ if ["renban", "nabner"].contains(&kind) => vec![cells.iter().copied().unique().collect()],
        [first, .., last] if first == last && clue.kind.footprint == Footprint::Line => {
            opened_loop(&clue, draft)?
        }
        _ if draft.fog.is_none() => vec![cells.to_vec()],
        _ if ["odd", "even", "index"].contains(&kind) => cells.iter().map(|&it| vec![it]).collect(),
        _ if ["maximum", "minimum"].contains(&kind) => patches(cells.to_vec()),
        _ => vec![cells.to_vec()],
    };
    // These kinds compare every two cells, and a longer line is past hope as well as costly.
    let is_too_long = ["renban", "nabner", "distinct-line"].contains(&kind)
        && pieces[0].len() > draft.grid.size();
    let piece =
        |cells| Some(Clue { cells, ..clue.clone() }).filter(|it| it.vet(&draft.grid).is_ok());
    pieces.into_iter().map(|cells| piece(cells).filter(|_| !is_too_long)).collect()
}
