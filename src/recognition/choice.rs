//! Choosing the marks that a rule is about, mostly by their colour.

use itertools::Itertools;

use super::drawn::DrawnClue;
use super::prose::{Confidence, DrawnAs, Prose, Reading};
use crate::colour::Colour;
use crate::colour::Tint;

/// The marks that `reading` is about. `rivals` are all the readings whose clues are drawn in the
/// same way, this one among them.
pub fn choose<'a>(
    reading: &Reading,
    rivals: &[&Reading],
    marks: &'a [DrawnClue],
    prose: &Prose,
) -> Vec<&'a DrawnClue> {
    if reading.phrase.on == DrawnAs::Cage {
        return cages(reading, rivals, marks, prose);
    }
    if marks.iter().all(|mark| mark.colour.is_none()) {
        let is_placed =
            |mark: &&DrawnClue| mark.corner.zip(reading.corner).is_none_or(|(a, b)| a == b);
        return marks.iter().filter(is_placed).collect();
    }
    let rivals = rivals.iter().filter(|rival| rival.confidence > Confidence::Convention);
    let in_text = rivals.clone().flat_map(|rival| rival.tints.clone());
    let in_text = in_text.chain(prose.obscure_tints(reading.phrase)).unique().collect_vec();
    let stated = rivals.clone().filter(|rival| rival.confidence >= Confidence::Named);
    let names = name_colours(marks, &in_text, stated.flat_map(|rival| rival.tints.clone()));
    let called =
        |mark: &DrawnClue| names.iter().find(|it| Some(it.0) == mark.colour).map(|it| it.1);
    if !reading.tints.is_empty() {
        let of_tint =
            |&tint: &Tint| closest(marks.iter().filter(|it| called(it) == Some(tint)), tint);
        return of_girth(reading.tints.iter().flat_map(of_tint).collect(), reading.thick);
    }

    let usual = reading.phrase.usual.as_deref().and_then(Tint::named);
    let is_free = |mark: &&DrawnClue| called(mark).is_none() || reading.phrase.on == DrawnAs::Dot;
    let free = marks.iter().filter(is_free).collect_vec();
    let free = if free.is_empty() && is_one_colour(marks) { marks.iter().collect() } else { free };
    let rules = rivals.filter(|it| it.tints.is_empty() && !it.phrase.handling().is_secondary);
    let is_alone = rules.map(|it| &it.phrase.means).all_equal();
    if !is_alone && reading.phrase.on == DrawnAs::Line && is_one_colour(marks) {
        // With several rules and lines that all look alike, matching them up is part of the puzzle.
        return Vec::new();
    }
    let as_usual = usual.map(|tint| closest(free.iter().copied(), tint)).unwrap_or_default();
    let needs_colour =
        reading.phrase.on == DrawnAs::Dot || reading.confidence == Confidence::Convention;
    if !as_usual.is_empty() || usual.is_some() && needs_colour {
        return as_usual;
    }

    let is_plain = matches!(reading.phrase.on, DrawnAs::Line | DrawnAs::Shade);
    let is_clear = is_alone && (!is_plain || !prose.is_obscure_on(reading.phrase));
    let is_sure = is_clear || is_one_colour(free.iter().copied()) && is_alone;
    if is_sure { of_girth(free, reading.thick) } else { Vec::new() }
}

/// The cages that `reading` is about. A rule that names no colour leaves out cages of any colour
/// that the text mentions elsewhere.
fn cages<'a>(
    reading: &Reading,
    rivals: &[&Reading],
    marks: &'a [DrawnClue],
    prose: &Prose,
) -> Vec<&'a DrawnClue> {
    let in_text = rivals.iter().flat_map(|rival| rival.tints.clone());
    let in_text = in_text.chain(prose.obscure_tints(reading.phrase)).collect_vec();
    let is_meant = |mark: &&DrawnClue| match Tint::nearest(
        in_text.iter().copied(),
        mark.colour.unwrap_or(Colour::BLACK),
    ) {
        Some(tint) => reading.tints.contains(&tint),
        None => reading.tints.is_empty(),
    };
    marks.iter().filter(is_meant).collect()
}

/// Pairs each colour among the marks with the nearest colour word `in_text`. A `stated` word that
/// gets no colour then takes the best fit from a word that got several.
fn name_colours(
    marks: &[DrawnClue],
    in_text: &[Tint],
    stated: impl Iterator<Item = Tint>,
) -> Vec<(Colour, Tint)> {
    let mut names: Vec<(Colour, Tint)> = Vec::new();
    for colour in marks.iter().filter_map(|mark| mark.colour) {
        if names.iter().all(|it| it.0 != colour) {
            names.extend(Tint::nearest(in_text.iter().copied(), colour).map(|tint| (colour, tint)));
        }
    }
    for tint in stated {
        let uses = names.iter().map(|it| it.1).counts();
        let spare = names.iter_mut().filter(|it| !uses.contains_key(&tint) && uses[&it.1] > 1);
        let fitting = spare.filter_map(|name| Some((tint.misfit(name.0)?, name)));
        if let Some((_, name)) = fitting.min_by(|a, b| a.0.total_cmp(&b.0)) {
            name.1 = tint;
        }
    }
    names
}

fn is_one_colour<'a>(marks: impl IntoIterator<Item = &'a DrawnClue>) -> bool {
    marks.into_iter().map(|mark| mark.colour).all_equal()
}

/// The marks whose colour fits `tint` best, or nearly as well as the best.
fn closest<'a>(marks: impl Iterator<Item = &'a DrawnClue>, tint: Tint) -> Vec<&'a DrawnClue> {
    tint.best_suited(marks.filter_map(|mark| Some((mark, mark.colour?))))
}

fn of_girth(mut marks: Vec<&DrawnClue>, thick: Option<bool>) -> Vec<&DrawnClue> {
    let extremes = marks.iter().map(|mark| mark.thickness).minmax().into_option();
    if let Some((thick, (least, most))) = thick.zip(extremes).filter(|(_, it)| it.1 - it.0 > 0.05) {
        marks.retain(|mark| (mark.thickness > least.midpoint(most)) == thick);
    }
    marks
}
