//! Known rules that the text states, but that some doubt kept from being adopted.

use itertools::Itertools;

use super::subjects::Subjects;
use super::{Conjecture, Variant};
use crate::recognition::clues::{self, is_about_unmarked_edges, is_twin};
use crate::recognition::inference::gives_away;
use crate::recognition::prose::{Confidence, DrawnAs, PHRASEBOOK, Phrase, Prose, Reading};
use crate::rules::{Clue, Origin, Reads, one_of};

/// The conjectures in the order to try them: rules that change values first, and those about
/// unmarked edges last.
pub fn conjectures(subjects: &Subjects) -> Vec<Conjecture> {
    let prose = subjects.prose;
    if prose.has_roles {
        return Vec::new();
    }
    let layered = PHRASEBOOK.conjectural.iter().filter_map(|it| over_sentences(it, prose));
    let layered = layered.collect_vec();
    let sets_values = layered.iter().any(|(it, _)| it.phrase.handling().sets_values);
    let stated = prose.readings.iter().filter(|it| {
        it.phrase.kind.is_some()
            && !gives_away(it, prose)
            && (sets_values || !prose.is_on_unknown_values(it))
    });
    let stated = stated.map(|it| (it.clone(), it.sentence.into_iter().collect()));
    let conjecture = |(reading, sentences): (Reading, Vec<usize>)| {
        let reading = Reading { is_tried: true, ..reading };
        let mut variants = variants(&reading, subjects);
        let is_on_values = sets_values && reading.phrase.on != DrawnAs::Grid;
        if is_on_values && !reading.phrase.handling().reads_values {
            let clues = variants.iter_mut().flat_map(|variant| &mut variant.clues);
            clues.for_each(|clue| *clue = clue.clone().reading(Reads::Values));
        }
        Conjecture { sentences, needs_uniqueness: is_on_values, variants }
    };
    let is_negative =
        |it: &Conjecture| it.variants.iter().flat_map(|it| &it.clues).any(is_about_unmarked_edges);
    let all = layered.into_iter().chain(stated).map(conjecture).chain(which_is_which(subjects));
    all.sorted_by_key(is_negative).collect()
}

/// A reading of the phrase, if the text as a whole meets its needs, and the sentences that name it.
fn over_sentences(phrase: &'static Phrase, prose: &Prose) -> Option<(Reading, Vec<usize>)> {
    let is_stated = phrase.needs.iter().all(|it| prose.says(it)) && !prose.says(&phrase.unless);
    let value = phrase.needs.iter().find_map(|need| prose.numbers(need).next());
    let sentences = prose.sentences.iter().positions(|it| phrase.name.is_in(it.words()));
    is_stated.then(|| {
        (Reading { value, ..Reading::new(phrase, Confidence::Likely) }, sentences.collect())
    })
}

/// For lines that obey one of several rules, where the text leaves the player to find which: each
/// gets a clue that allows any of those rules, and so gives nothing away.
fn which_is_which(subjects: &Subjects) -> Option<Conjecture> {
    let prose = subjects.prose;
    let is_choice = |it: &&Reading| {
        it.phrase.on == DrawnAs::Line && prose.keeps_secret(it) && prose.has_rival(it)
    };
    let readings = prose.readings.iter().filter(is_choice).collect_vec();
    let kinds = readings.iter().filter_map(|it| it.phrase.kind.as_ref());
    let kinds = kinds.unique_by(|kind| &kind.name).collect_vec();
    let tints = readings.iter().map(|it| &it.tints).all_equal_value().ok()?;
    let variant = |groups: Vec<usize>| {
        let lines = groups.iter().flat_map(|&it| &subjects.groups[it].clues);
        let clues = lines.map(|line| Clue {
            origin: Origin::Inferred,
            is_drawn_by_setter: true,
            ..one_of(&kinds, line.cells.clone())
        });
        Variant { clues: clues.collect(), definition: None, groups }
    };
    let variants =
        subjects.meant(&[DrawnAs::Line], tints).into_iter().take(1).map(variant).collect();
    let sentences = readings.iter().filter_map(|it| it.sentence).collect();
    Some(Conjecture { sentences, needs_uniqueness: false, variants })
}

fn variants(reading: &Reading, subjects: &Subjects) -> Vec<Variant> {
    let Subjects { draft, prose, .. } = *subjects;
    let mut sets = match reading.phrase.on {
        DrawnAs::Grid => vec![Vec::new()],
        DrawnAs::Dot => subjects.meant(&[DrawnAs::Dot, DrawnAs::EdgeMark], &reading.tints),
        sort => subjects.meant(&[sort], &reading.tints),
    };
    // A rule that is already adopted is tried on more drawings only if the text names their colour.
    let is_adopted = draft.clues.iter().any(|it| reading.phrase.is_of(&it.kind));
    sets.retain(|set| !is_adopted || !reading.tints.is_empty() || set.is_empty());
    sets.retain(|set| !reading.tints.is_empty() || set.iter().all(|&it| subjects.is_open(it)));
    let variant = |groups: Vec<usize>| {
        let marks = groups.iter().flat_map(|&it| &subjects.groups[it].clues).collect_vec();
        let made = clues::make(reading, &marks, draft, prose);
        let is_whole = made.remnants.is_empty()
            && marks.iter().flat_map(|mark| &mark.parts).all(|part| made.parts.contains(part));
        let is_drawn_by_setter = !marks.is_empty();
        let new = made.clues.into_iter().filter(|it| !draft.clues.iter().any(|c| is_twin(c, it)));
        let clues = new.map(|clue| Clue { is_drawn_by_setter, ..clue }).collect();
        Variant { clues, definition: None, groups: if is_whole { groups } else { Vec::new() } }
    };
    sets.into_iter().map(variant).collect()
}
