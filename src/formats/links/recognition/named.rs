//! The constraints that a link names. Setters borrow them for other rules, so the text still wins.

use itertools::Itertools;

use super::clues::{is_about_unmarked_edges, is_twin, well_formed};
use super::trial::{self, Suspect};
use crate::formats::links::prose::{Confidence, PHRASEBOOK, Prose, Subject};
use crate::formats::links::scene::Named;
use crate::picture::clue_drawings;
use crate::puzzle::Draft;
use crate::rules::{Clue, Field, Origin};
use crate::solver::Stop;

/// All the clues of one kind.
struct Family(Vec<Clue>);

impl Suspect for Family {
    fn clues(&self) -> &[Clue] {
        &self.0
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

/// Adds the clues that are to be believed, and draws the rest. Rules about unmarked edges are
/// returned instead, to be tried once every mark is known.
pub fn adopt(draft: &mut Draft, clues: Vec<Clue>, prose: &Prose, stop: &Stop) -> Vec<Clue> {
    let is_sure = draft.solution.is_some() || prose.is_understood();
    let (mut sound, mut rejected) = (Vec::new(), Vec::new());
    for mut clue in clues {
        clue.origin = if is_sure { Origin::Stated } else { Origin::Inferred };
        if clue.kind.name == "cage" && prose.states("cage-repeats") {
            clue = clue.with("repeats", Field::Flag(true));
        }
        if clue.kind.name == "thermo" && prose.has_word("slow") && draft.solution.is_none() {
            clue = clue.with("slow", Field::Flag(true));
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
    let families = sound.chunk_by(|a, b| a.kind.name == b.kind.name).map(|it| Family(it.to_vec()));
    let (believed, doubted) = families.partition(|family| {
        let clue = &family.0[0];
        (clue.cells.is_empty() || !prose.states("roles"))
            && (draft.solution.is_some() || is_believed(&clue.kind.name, prose))
    });
    let (kept, broken) = trial::sift(draft, believed, stop);
    draft.clues.extend(kept.into_iter().flat_map(|family| family.0));
    for clue in broken.into_iter().chain::<Vec<Family>>(doubted).flat_map(|it| it.0).chain(rejected)
    {
        if clue.cells.is_empty() {
            draft.unchecked.push(clue.to_string());
        }
        if !clue.is_drawn_by_setter {
            draft.drawings.extend(clue_drawings(&clue, &draft.grid));
        }
    }
    negatives.into_iter().unique_by(|clue| clue.kind.name.clone()).collect()
}

/// With no solution to ask: the text confirms the kind, or says nothing of what it is drawn as.
fn is_believed(kind: &str, prose: &Prose) -> bool {
    let Some(phrase) = PHRASEBOOK.phrases.iter().find(|phrase| phrase.means == kind) else {
        return !prose.raises(&PHRASEBOOK.alarms.clues);
    };
    let own = || prose.readings.iter().filter(|reading| reading.means(kind));
    // These are the drawings that serve many rules.
    let is_common =
        matches!(phrase.on, Subject::Outside | Subject::Circle | Subject::Square | Subject::Line);
    let is_rival = |subject: Subject| subject == phrase.on && subject != Subject::Line;
    let is_spoken_for =
        prose.is_obscure_on(phrase) || prose.readings.iter().any(|it| is_rival(it.phrase.on));
    let is_contested = phrase.on != Subject::Grid && prose.is_loaded_on(phrase)
        || is_common && is_spoken_for && own().next().is_none();
    !prose.casts_doubt_on(phrase)
        && (own().any(|it| it.confidence == Confidence::Spelt) || !is_contested)
}

/// The look of a clue that was adopted is explained. Any other is a drawing, to be read afresh.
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
