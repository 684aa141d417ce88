//! Accounting for every sentence and every drawing: what is not checked has to be said.

use itertools::Itertools;

use crate::colour::{Colour, Tint};
use crate::formats::links::prose::{Confidence, Prose, Reading, Subject};
use crate::grid::Cell;
use crate::puzzle::{Draft, Drawing, Form};

/// Gives no counts or places, which fog may be hiding.
pub fn list_unchecked(draft: &mut Draft, prose: &Prose) {
    let is_lost = |index: usize| {
        let mut readings = prose.readings.iter().filter(|it| it.sentence == Some(index));
        readings.any(|reading| !is_checked(reading, draft, prose))
    };
    let sentences = prose.sentences.iter().enumerate();
    let sentences =
        sentences.filter(|&(index, sentence)| !sentence.is_understood() || is_lost(index));
    let mut found = sentences.map(|(_, sentence)| quoted(&sentence.text)).collect_vec();
    for (meaning, what) in
        [("roles", "the roles"), ("kings", "the Kings"), ("chaos", "the regions")]
    {
        let mut readings = prose.readings.iter().filter(|reading| reading.means(meaning));
        found.extend(readings.any(|it| !is_checked(it, draft, prose)).then(|| what.to_owned()));
    }
    let is_silent = !["cage-distinct", "cage-repeats", "roles"].iter().any(|it| prose.states(it));
    let could_repeat = |cells: &[Cell]| {
        !draft.grid.houses().iter().any(|house| cells.iter().all(|it| house.cells.contains(it)))
    };
    if is_silent
        && draft.clues.iter().any(|it| it.flag("repeats").is_some() && could_repeat(&it.cells))
    {
        found.push("repeats within cages, which the rules do not mention".to_owned());
    }
    found.extend(draft.drawings.iter().map(described));
    draft.unchecked = draft.unchecked.iter().cloned().chain(found).unique().collect();
}

fn is_checked(reading: &Reading, draft: &Draft, prose: &Prose) -> bool {
    let has = |kind: &str| draft.clues.iter().any(|clue| clue.kind.name == kind);
    // A name such as "Kropki" covers two kinds, and the puzzle may use only one.
    let is_spare = reading.confidence == Confidence::Named
        && matches!(reading.phrase.on, Subject::Dot | Subject::Circle | Subject::Square);
    match reading.phrase.means.as_str() {
        "remark" | "sudoku" | "houses" => true,
        "chaos" => draft.grid.is_chaos(),
        "cage-distinct" => has("cage"),
        "distinct-line" => ["distinct-line", "renban", "nabner"].into_iter().any(has),
        "cage-repeats" => has("cage") || prose.states("arrow") || prose.states("little-killer"),
        "region-sum" => has("region-sum") || has("forked-sum"),
        "index-columns" => has("index"),
        kind => has(kind) || is_spare,
    }
}

fn quoted(sentence: &str) -> String {
    const LONGEST: usize = 160;
    let cut = sentence.char_indices().nth(LONGEST).map(|(place, _)| &sentence[..place]);
    cut.map_or_else(|| format!("\"{sentence}\""), |start| format!("\"{start}...\""))
}

fn described(drawing: &Drawing) -> String {
    let (fill, line) = (drawing.fill, drawing.line_colour());
    let (colour, things) = match &drawing.form {
        Form::Line { head: Some(_), .. } => (line, "arrows"),
        Form::Line { .. } | Form::Path(_) => (line.or(fill), "lines"),
        Form::Shape(shape) => {
            let things = match () {
                () if shape.is_round() && shape.width < 0.45 => "dots",
                () if shape.is_round() => "circles",
                () if (shape.width - 1.0).abs() < 0.08 => "shading",
                () => "shapes",
            };
            (fill.or(line.map(|it| if it.is_chromatic() { it } else { Colour::WHITE })), things)
        }
        Form::Text(_) => (None, "numbers and symbols drawn on the board"),
        Form::Cage { .. } if fill.is_some() => (fill, "shading"),
        Form::Cage { .. } => (line.filter(|it| it.is_chromatic()), "cages"),
    };
    let colour = colour.and_then(Tint::of).map(|tint| format!("{} ", tint.word));
    format!("the {}{things}", colour.unwrap_or_default())
}
