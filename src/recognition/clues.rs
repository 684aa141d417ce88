//! Making clues from a reading and the drawn marks that it is about.

use itertools::Itertools;

use super::areas::{patches, pooled};
use super::drawn::DrawnClue;
use super::measures::{self, NumbersRead};
use super::networks::{is_cut_short, joined, opened_loop, simple_trees, whole_lines};
use super::prose::{
    CageFact, Confidence, Doubt, DrawnAs, PHRASEBOOK, Prose, Reading, Ring, SplitInto,
};
use crate::grid::Cell;
use crate::picture::{corner_label, geometry};
use crate::puzzle::{Draft, Drawing};
use crate::rules::{Clue, Field, Footprint, Registry};

/// Clues, and the drawings that they take the place of.
#[derive(Default)]
pub struct Conversion {
    pub clues: Vec<Clue>,
    pub parts: Vec<usize>,
    /// What those drawings show that the clues do not explain, such as a label that is no total.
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
    let Some(measure) = NumbersRead::of(reading, draft, prose) else { return made };
    let mut add = |clues: Option<Vec<Clue>>, marks: &[&DrawnClue]| {
        let clues = clues.into_iter().flatten().map(|clue| well_formed(measure.apply(clue), draft));
        let clues = clues.collect::<Option<Vec<_>>>().unwrap_or_default().concat();
        made.parts
            .extend(marks.iter().filter(|_| !clues.is_empty()).flat_map(|it| it.parts.clone()));
        made.clues.extend(clues);
    };
    let handling = reading.phrase.handling();
    match reading.phrase.on {
        DrawnAs::Grid => add(whole_grid(reading, draft, prose), &[]),
        DrawnAs::Diagonal if marks.is_empty() => add(both_diagonals(reading, draft, prose), &[]),
        DrawnAs::Circle | DrawnAs::Square | DrawnAs::Shade => {
            add(pooled(reading, marks, draft), marks)
        }
        DrawnAs::Cage => return cages(reading, marks, measure, draft, prose),
        DrawnAs::Line if handling.is_set => {
            for lines in whole_lines(reading, marks, prose) {
                add(reading.phrase.clue(joined(&lines)).map(|clue| vec![clue]), &lines);
            }
        }
        _ => {
            for &mark in marks.iter().filter(|mark| !is_cut_short(reading, mark, marks)) {
                add(single(reading, mark, draft, prose).map(|clue| vec![clue]), &[mark]);
            }
            if let Some(Ok(kind)) = handling.forked.as_ref().map(|it| Registry::built_in().get(it))
            {
                let clue = |cells| Some(Clue { kind: kind.clone(), ..reading.phrase.clue(cells)? });
                add(simple_trees(marks, draft).into_iter().map(clue).collect(), &[]);
            }
        }
    }
    made
}

/// Whether the text leaves room for another meaning, which only a solution could rule out.
fn is_ambiguous(reading: &Reading, mark: &DrawnClue, draft: &Draft, prose: &Prose) -> bool {
    match reading.phrase.handling().doubt {
        Some(Doubt::DefaultNumber) => reading.value.is_none() && draft.grid.size() != 9,
        Some(Doubt::Bands) => prose.bands().is_none() && !draft.grid.size().is_multiple_of(3),
        Some(Doubt::Revisits) => {
            let visits = mark.cells.iter().map(|&cell| draft.grid.region_of(cell)).dedup();
            let is_closed = mark.cells.first() == mark.cells.last();
            !visits.skip(is_closed.into()).all_unique() && !prose.says(&PHRASEBOOK.alarms.segments)
        }
        None => false,
    }
}

fn single(reading: &Reading, mark: &DrawnClue, draft: &Draft, prose: &Prose) -> Option<Clue> {
    let (mut clue, handling) =
        (reading.phrase.clue(mark.cells.clone())?, reading.phrase.handling());
    match handling.ring.filter(|_| mark.cells.first() == mark.cells.last()) {
        Some(Ring::Once) => _ = clue.cells.pop(),
        Some(Ring::Refused) => return None,
        _ => {}
    }
    let lacks_value = handling.needs_positive_value && reading.value.is_none_or(|it| it < 1);
    if lacks_value || mark.cells.len() < handling.least_cells {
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
    let phrase = reading.phrase;
    if !phrase.columns.is_empty() {
        let column = |&number: &u8| phrase.clue(draft.grid.shape.column(number - 1).collect());
        return phrase.columns.iter().map(column).collect();
    }
    let clue = with_all(phrase.clue(Vec::new())?, phrase.with.fields());
    let values = measures::banned_values(reading, draft, prose).into_iter();
    Some(values.map(|value| valued(clue.clone(), value)).collect())
}

/// Clues for both diagonals where none is drawn, provided that the sentence says "both" or the
/// like.
fn both_diagonals(reading: &Reading, draft: &Draft, prose: &Prose) -> Option<Vec<Clue>> {
    let text = prose.sentences[reading.sentence?].text.to_lowercase();
    let is_both =
        ["both", "each main", "either main", "two main"].iter().any(|it| text.contains(it));
    let diagonal = |rising| reading.phrase.clue(geometry::diagonal(draft.grid.shape, rising));
    [false, true].into_iter().filter(|_| is_both).map(diagonal).collect()
}

/// Makes cage clues. A text states totals and the ban on repeats separately, and may omit either.
fn cages(
    reading: &Reading,
    marks: &[&DrawnClue],
    measure: NumbersRead,
    draft: &Draft,
    prose: &Prose,
) -> Conversion {
    let is_guess = reading.confidence < Confidence::Named;
    let is_distinct =
        prose.says_of_cages(CageFact::Distinct) || is_guess && !prose.has_known_values();
    let repeats = !is_distinct || prose.says_of_cages(CageFact::Repeats);
    let mut made = Conversion::default();
    let Some(measure) = measure.for_cages(prose) else { return made };
    let plain = PHRASEBOOK.phrases.iter().find(|it| it.about_cages == Some(CageFact::Total));
    for mark in marks {
        let total = if mark.label.is_some() { mark.number() } else { reading.value };
        let total = total.filter(|_| reading.phrase.about_cages == Some(CageFact::Total));
        let Some(clue) = plain.and_then(|it| it.clue(mark.cells.clone())) else { continue };
        let clue = if repeats { clue.with("repeats", Field::Flag(true)) } else { clue };
        if (total.is_some() || !repeats) && clue.vet(&draft.grid).is_ok() {
            let label = mark.label.clone().filter(|_| total.is_none());
            made.remnants.extend(label.map(|text| unseen_label(mark.cells[0], text)));
            made.clues.push(measure.apply(valued(clue, total)));
            made.parts.extend(&mark.parts);
        }
    }
    if let Some(phrase) = prose.cage_phrase(CageFact::EqualTotals) {
        let blank = marks.iter().filter(|mark| mark.label.is_none());
        let twins = blank.tuple_windows().filter_map(|(a, b)| {
            let clue = phrase.clue([&a.cells[..], &b.cells].concat())?;
            Some(measure.apply(clue.with("first", Field::Integer(a.cells.len() as i64))))
        });
        made.clues.extend(twins.filter(|clue| clue.vet(&draft.grid).is_ok()));
    }
    made
}

/// An invisible drawing of a cage's label that is no total, so that the label is listed as
/// unchecked. The cage's own drawing already shows it.
fn unseen_label(cell: Cell, text: String) -> Drawing {
    Drawing { opacity: 0.0, ..corner_label(cell, text) }
}

/// The clue in a form that its kind accepts: a loop is opened, and under fog it may be split so
/// that each piece is checked once it is lit. `None` if there is no such form.
pub fn well_formed(clue: Clue, draft: &Draft) -> Option<Vec<Clue>> {
    let (handling, cells) = (PHRASEBOOK.handling(Some(&clue.kind)), &clue.cells[..]);
    let pieces = match cells {
        _ if handling.is_set => vec![cells.iter().copied().unique().collect()],
        [first, .., last] if first == last && clue.kind.footprint == Footprint::Line => {
            opened_loop(&clue, handling.ring?, draft)?
        }
        _ if draft.fog.is_none() => vec![cells.to_vec()],
        _ if handling.in_fog == Some(SplitInto::Cells) => {
            cells.iter().map(|&it| vec![it]).collect()
        }
        _ if handling.in_fog == Some(SplitInto::Patches) => patches(cells.to_vec()),
        _ => vec![cells.to_vec()],
    };
    // A set of different digits cannot have more cells than there are digits, and would be costly
    // to state, since these kinds compare every two cells.
    let is_too_long = handling.is_set && pieces[0].len() > draft.grid.size();
    let piece =
        |cells| Some(Clue { cells, ..clue.clone() }).filter(|it| it.vet(&draft.grid).is_ok());
    pieces.into_iter().map(|cells| piece(cells).filter(|_| !is_too_long)).collect()
}
