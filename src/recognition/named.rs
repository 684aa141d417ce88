//! The constraints that a link names. Setters borrow their look for other rules, so the rule text
//! can overrule them.

use itertools::Itertools;

use super::clues::{is_about_unmarked_edges, is_twin, well_formed};
use super::measures;
use super::prose::{CageFact, Confidence, DrawnAs, PHRASEBOOK, Phrase, Prose, Reading};
use super::trial::{self, OnTrial};
use crate::formats::links::contents::Named;
use crate::picture::clue_drawings;
use crate::puzzle::Draft;
use crate::rules::{Clue, Field, Origin};
use crate::solver::Stop;

/// All the clues of one kind.
struct Family {
    clues: Vec<Clue>,
    is_certain: bool,
}

impl OnTrial for Family {
    fn clues(&self) -> &[Clue] {
        &self.clues
    }

    fn is_trusted(&self) -> bool {
        true
    }

    fn outweighs_givens(&self) -> bool {
        self.is_certain
    }
}

/// Adds the clues that are to be believed, and draws the rest. Rules about unmarked edges are
/// returned instead, to be tried once every mark is known.
pub fn adopt(draft: &mut Draft, clues: Vec<Clue>, prose: &Prose, stop: &Stop) -> Vec<Clue> {
    let is_sure = draft.solution.is_some() || prose.is_understood();
    let (mut sound, mut rejected) = (Vec::new(), Vec::new());
    for mut clue in clues {
        clue.origin = if is_sure { Origin::Stated } else { Origin::Inferred };
        if prose.cage_phrase(CageFact::Repeats).is_some_and(|phrase| phrase.is_of(&clue.kind)) {
            clue = clue.with("repeats", Field::Flag(true));
        }
        let flags = &PHRASEBOOK.handling(Some(&clue.kind)).flag_words;
        for flag in flags.iter().filter(|word| prose.has_word(word) && draft.solution.is_none()) {
            clue = clue.with(flag, Field::Flag(true));
        }
        if let Some(bands) = prose.bands() {
            clue = measures::banded(clue, bands, draft);
        }
        match well_formed(clue.clone(), draft) {
            Some(clues) => sound.extend(clues),
            None => rejected.push(clue),
        }
    }
    let (negatives, mut sound): (Vec<Clue>, _) =
        sound.into_iter().partition(is_about_unmarked_edges);
    sound.sort_by(|a, b| a.kind.name.cmp(&b.kind.name));
    sound.dedup_by(|a, b| is_twin(a, b));
    let families = sound.chunk_by(|a, b| a.kind.name == b.kind.name).map(|clues| Family {
        clues: clues.to_vec(),
        is_certain: is_certain(&clues[0].kind.name, prose),
    });
    let (believed, doubted) = families.partition(|family| {
        let clue = &family.clues[0];
        (clue.cells.is_empty() || !prose.has_roles)
            && !is_withheld(&clue.kind.name, prose)
            && (draft.solution.is_some() || is_believed(&clue.kind.name, prose))
    });
    let (kept, broken) = trial::sift(draft, believed, stop);
    draft.clues.extend(kept.into_iter().flat_map(|family| family.clues));
    for clue in
        broken.into_iter().chain::<Vec<Family>>(doubted).flat_map(|it| it.clues).chain(rejected)
    {
        if clue.cells.is_empty() {
            draft.unchecked.push(clue.to_string());
        }
        if !clue.is_drawn_by_setter {
            draft.drawings.extend(clue_drawings(&clue, &draft.grid));
        }
    }
    negatives
        .into_iter()
        .unique_by(|clue| (clue.kind.name.clone(), clue.integer("value")))
        .collect()
}

fn phrase_for(kind: &str) -> Option<&'static Phrase> {
    PHRASEBOOK.phrases.iter().find(|phrase| phrase.means == kind)
}

/// Whether the text is understood, and gives the kind's drawings no other meaning.
fn is_certain(kind: &str, prose: &Prose) -> bool {
    let subject = phrase_for(kind).map(|phrase| phrase.on).filter(|&on| on != DrawnAs::Grid);
    prose.is_understood()
        && (prose.states(kind) || prose.readings.iter().all(|it| Some(it.phrase.on) != subject))
}

/// Whether the kind is not to be checked even if a solution bears it out.
fn is_withheld(kind: &str, prose: &Prose) -> bool {
    phrase_for(kind).is_some_and(|phrase| {
        let own = prose.readings.iter().find(|reading| reading.means(kind)).cloned();
        let reading = own.unwrap_or_else(|| Reading::new(phrase, Confidence::Named));
        prose.is_on_unknown_values(&reading)
            || prose.keeps_secret(&reading) && prose.has_rival(&reading)
    })
}

/// Whether to believe a named kind when there is no solution to test it on: the text confirms it,
/// or gives its drawings no other meaning.
fn is_believed(kind: &str, prose: &Prose) -> bool {
    let Some(phrase) = phrase_for(kind) else {
        return !prose.raises(&PHRASEBOOK.alarms.clues);
    };
    let own = || prose.readings.iter().filter(|reading| reading.means(kind));
    // These are the drawings that serve many rules.
    let is_common =
        matches!(phrase.on, DrawnAs::Outside | DrawnAs::Circle | DrawnAs::Square | DrawnAs::Line);
    let is_rival = |subject: DrawnAs| subject == phrase.on && subject != DrawnAs::Line;
    let is_spoken_for =
        prose.is_obscure_on(phrase) || prose.readings.iter().any(|it| is_rival(it.phrase.on));
    let is_contested = phrase.on != DrawnAs::Grid && prose.is_loaded_on(phrase)
        || is_common && is_spoken_for && own().next().is_none();
    !prose.casts_doubt_on(phrase)
        && (own().any(|it| it.confidence == Confidence::Spelt) || !is_contested)
}

/// Files each named constraint's drawings: as artwork if its clue was adopted, and otherwise as
/// ordinary drawings, from which a rule may yet be inferred.
pub fn keep_looks(draft: &mut Draft, named: Vec<Named>) {
    for Named { clue, look } in named.into_iter().filter(|named| !named.look.is_empty()) {
        let is_adopted = draft.clues.iter().any(|it| {
            it.kind.name == clue.kind.name && it.cells.iter().all(|cell| clue.cells.contains(cell))
        });
        for drawing in look {
            let is_explained = is_adopted || drawing.is_mask();
            if is_explained { &mut draft.artwork } else { &mut draft.drawings }.push(drawing);
        }
    }
}
