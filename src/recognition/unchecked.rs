//! Accounting for every sentence and every drawing: what is not checked has to be said.

use itertools::Itertools;

use super::prose::{CageFact, Confidence, DrawnAs, Prose, Reading};
use crate::colour::{Colour, Tint};
use crate::grid::Cell;
use crate::puzzle::{ClueGroup, Draft, Drawing, Form};

/// Adds to `draft.unchecked` each sentence and sort of drawing that no clue accounts for. It gives
/// no counts or places, which fog may be hiding.
pub fn list_unchecked(draft: &mut Draft, prose: &Prose) {
    let is_lost = |index: usize| {
        let mut readings = prose.readings.iter().filter(|it| it.sentence == Some(index));
        readings.any(|reading| !is_checked(reading, draft))
    };
    let sentences = prose.sentences.iter().enumerate().filter(|&(index, sentence)| {
        !sentence.is_understood()
            || is_lost(index)
            || !has_any(draft, sentence.rule_set.iter().copied())
    });
    let mut found = sentences.map(|(_, sentence)| sentence.quoted()).collect_vec();
    found.extend(
        (prose.states("chaos") && !draft.grid.is_chaos()).then(|| "the regions".to_owned()),
    );
    let is_silent = !prose.has_known_values()
        && ![CageFact::Distinct, CageFact::Repeats].into_iter().any(|it| prose.says_of_cages(it));
    let could_repeat = |cells: &[Cell]| {
        !draft.grid.houses().iter().any(|house| cells.iter().all(|it| house.cells.contains(it)))
    };
    if is_silent
        && draft.clues.iter().any(|it| it.flag("repeats").is_some() && could_repeat(&it.cells))
    {
        found.push("repeats within cages, which the rules do not mention".to_owned());
    }
    let explained: Vec<String> =
        draft.artwork.iter().filter(|it| !it.is_mask()).map(described).unique().collect();
    let left = draft.drawings.iter().map(described);
    found.extend(
        left.map(|sort| if explained.contains(&sort) { format!("some of {sort}") } else { sort }),
    );
    // A named rule that was in doubt may since have been read from the text.
    let checked: Vec<String> = draft.clues.iter().map(|clue| clue.to_string()).collect();
    draft.unchecked.retain(|part| !checked.contains(part));
    draft.unchecked = draft.unchecked.iter().cloned().chain(found).unique().collect();
}

/// Takes the drawings of `groups`, which have been given a rule, off the unchecked list.
pub fn account_for(groups: &[&ClueGroup], draft: &mut Draft) {
    let is_in =
        |groups: &[&ClueGroup], it: &Drawing| groups.iter().any(|g| g.drawings.contains(it));
    let left = draft.drawings.iter().filter(|it| !is_in(groups, it)).map(described).collect_vec();
    let done = draft.drawings.iter().map(described).filter(|it| !left.contains(it)).collect_vec();
    draft.unchecked.retain(|part| {
        let sort = part.strip_prefix("some of ").unwrap_or(part);
        done.iter().all(|it| it != sort)
    });
    // Only drawings that clues' figures replace become artwork, which the character board does not
    // show.
    let drawn = draft.clues.iter().filter(|clue| !clue.figures().is_empty());
    let redrawn = groups.iter().copied().filter(|it| it.is_covered_by(drawn.clone())).collect_vec();
    draft.artwork.extend(draft.drawings.extract_if(.., |it| is_in(&redrawn, it)));
}

/// Whether the draft has a clue of one of `kinds`. True if `kinds` is empty.
fn has_any<'a>(draft: &Draft, kinds: impl Iterator<Item = &'a str>) -> bool {
    let mut kinds = kinds.peekable();
    kinds.peek().is_none() || kinds.any(|kind| draft.clues.iter().any(|it| it.kind.name == kind))
}

fn is_checked(reading: &Reading, draft: &Draft) -> bool {
    // A name such as "Kropki" covers two kinds, and the puzzle may use only one.
    let is_spare = reading.confidence == Confidence::Named
        && matches!(reading.phrase.on, DrawnAs::Dot | DrawnAs::Circle | DrawnAs::Square);
    is_spare || has_any(draft, reading.phrase.checked_by())
}

pub fn described(drawing: &Drawing) -> String {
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
