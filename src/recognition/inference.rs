//! Inferring clues from what the text says and the drawings show.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::chance;
use super::choice::choose;
use super::clues::{self, Conversion, is_about_unmarked_edges, is_twin};
use super::clusters::clusters;
use super::drawn::{DrawnClue, Finder};
use super::prose::{CageFact, Confidence, DrawnAs, PHRASEBOOK, Prose, Reading};
use super::trial::{self, OnTrial};
use crate::picture::geometry::{edge_at, middle};
use crate::puzzle::{Draft, Drawing, Form, Puzzle};
use crate::rules::{Clue, Footprint};
use crate::solver::Stop;

const MOST_READINGS: usize = 60;
/// No puzzle comes near it, but a hostile link could make a rulebook of any size.
const MOST_CELLS_IN_CLUES: usize = 5000;

/// Which readings to act on when the link has no solution. Each level includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Boldness {
    None,
    /// Those that nothing else in the text puts in doubt.
    Firm,
    /// All that are spelt out or named.
    Stated,
    /// Also those that are spelt out in a sentence with words that we do not know.
    Described,
    /// Also those that are only named in such a sentence.
    Mentioned,
}

struct Inference {
    made: Conversion,
    reading: Option<Reading>,
    is_firm: bool,
    /// The link names the constraint, and its rule text is wholly understood.
    is_certain: bool,
}

impl Inference {
    /// Whether it is a guess that the setter's solution might have obeyed anyway.
    fn may_be_chance(&self, draft: &Draft) -> bool {
        let is_guess = self.reading.as_ref().is_some_and(|it| it.confidence < Confidence::Named);
        // A cage whose printed total matches the solution is evidence enough.
        let is_labelled =
            self.made.clues.iter().any(|clue| {
                clue.integer("value").is_some() && clue.kind.footprint == Footprint::Area
            });
        let alone = || Puzzle::new(Draft { clues: self.made.clues.clone(), ..draft.clone() });
        is_guess
            && !is_labelled
            && draft.solution.is_some()
            && alone().is_ok_and(|it| chance::may_hold(&it))
    }

    fn vies_with(&self, other: &Self, prose: &Prose) -> bool {
        let cells = |clue: &Clue| clue.cells.iter().copied().collect::<BTreeSet<_>>();
        let are_rivals = self
            .reading
            .as_ref()
            .zip(other.reading.as_ref())
            .is_some_and(|(a, b)| prose.are_rivals(a, b));
        let mut pairs = self.made.clues.iter().cartesian_product(&other.made.clues);
        are_rivals && pairs.any(|(a, b)| cells(a) == cells(b))
    }
}

impl OnTrial for Inference {
    fn clues(&self) -> &[Clue] {
        &self.made.clues
    }

    fn is_trusted(&self) -> bool {
        self.is_firm
    }

    fn outweighs_givens(&self) -> bool {
        self.is_certain
    }
}

/// Turns drawings into clues. `negatives` are the named rules about unmarked edges.
pub fn infer(
    draft: &mut Draft,
    negatives: Vec<Clue>,
    prose: &Prose,
    boldness: Boldness,
    stop: &Stop,
) {
    let readings = believed(draft, prose, boldness);
    let named = negatives.into_iter().map(|clue| Inference {
        made: Conversion { clues: vec![clue], ..Conversion::default() },
        reading: None,
        is_firm: true,
        is_certain: prose.is_understood(),
    });
    let (negative, positive): (Vec<Inference>, _) = (propose(draft, &readings, prose).into_iter())
        .chain(named)
        .partition(|it| it.made.clues.iter().any(is_about_unmarked_edges));

    let (mut kept, dropped) = trial::sift(draft, positive, stop);
    // If a rival rule for the same cells failed, drop this one too. Keeping it would reveal which
    // of the two the drawing obeys, which is for the player to find.
    kept.retain(|it| !dropped.iter().any(|other| it.vies_with(other, prose)));
    let is_roles =
        |it: &Inference| it.reading.as_ref().is_some_and(|it| it.phrase.handling().sets_values);
    if prose.has_known_values() && !kept.iter().any(is_roles) || dropped.iter().any(is_roles) {
        kept.retain(|it| it.made.parts.is_empty());
    }
    kept.retain(|it| !it.may_be_chance(draft));
    adopt(draft, kept);

    // Rules about unmarked edges are unsafe while a mark that we did not understand may exempt an
    // edge.
    let is_on_edge = |drawing: &Drawing| {
        !matches!(drawing.form, Form::Line { .. })
            && middle(drawing).and_then(|at| edge_at(draft.grid.shape, at)).is_some()
    };
    let is_safe = draft.solution.is_some()
        || boldness > Boldness::Firm
        || !draft.drawings.iter().any(is_on_edge) && !prose.raises(&PHRASEBOOK.alarms.clues);
    let (safe, unsafe_ones): (Vec<_>, Vec<_>) = negative.into_iter().partition(|_| is_safe);
    let (kept, dropped) = trial::sift(draft, safe, stop);
    adopt(draft, kept);
    let lost = dropped.iter().chain(&unsafe_ones).filter(|it| it.reading.is_none());
    draft.unchecked.extend(lost.flat_map(|it| &it.made.clues).map(Clue::to_string));
}

/// Whether the text states a reading clearly enough to adopt it without testing it on a solution.
fn is_firm(reading: &Reading, prose: &Prose) -> bool {
    let phrase = reading.phrase;
    let is_stated = match reading.confidence {
        // Numbers outside the grid serve so many rules that every sentence on them must be
        // understood.
        Confidence::Spelt if !matches!(phrase.on, DrawnAs::Outside | DrawnAs::List) => true,
        Confidence::Spelt | Confidence::Named => !prose.is_obscure_on(phrase),
        Confidence::Likely | Confidence::Convention => false,
    };
    let is_swamped = phrase.on != DrawnAs::Grid && prose.is_largely_obscure();
    phrase.whole || is_stated && !is_swamped && !prose.casts_doubt_on(phrase)
}

/// Whether acting on a reading could reveal what the text leaves for the player to find.
pub fn gives_away(reading: &Reading, prose: &Prose) -> bool {
    // A line or dot that is only named takes its number from convention, and that number may be the
    // very thing that is secret.
    let has_own_number = reading.confidence == Confidence::Spelt
        || !matches!(reading.phrase.on, DrawnAs::Line | DrawnAs::DiamondLine | DrawnAs::Dot);
    let is_outright = reading.confidence >= Confidence::Named
        && has_own_number
        && !prose.has_rival(reading)
        && !prose.casts_doubt_on(reading.phrase);
    !is_outright && prose.keeps_secret(reading)
}

/// The least boldness at which a reading is acted on. `None` if it never is.
fn boldness_for(reading: &Reading, prose: &Prose) -> Option<Boldness> {
    // A passing mention of what another sentence explains is no second rule.
    let explains = |other: &Reading| {
        other.confidence >= Confidence::Named
            && other.phrase.on == reading.phrase.on
            && reading.tints.iter().all(|tint| other.tints.contains(tint))
    };
    match () {
        () if is_firm(reading, prose) => Some(Boldness::Firm),
        () if reading.confidence >= Confidence::Named => Some(Boldness::Stated),
        () if matches!(reading.phrase.on, DrawnAs::Line | DrawnAs::Dot)
            && prose.readings.iter().any(explains) =>
        {
            None
        }
        () if prose.describes(reading) => Some(Boldness::Described),
        () => Some(Boldness::Mentioned),
    }
}

/// The readings to act on. If there is a solution to test them on, guesses and conventions count
/// too.
fn believed(draft: &Draft, prose: &Prose, boldness: Boldness) -> Vec<Reading> {
    let has_solution = draft.solution.is_some();
    let is_believed = |reading: &&Reading| {
        let is_tried = has_solution && !prose.casts_doubt_on(reading.phrase);
        is_tried || boldness_for(reading, prose).is_some_and(|needed| needed <= boldness)
    };
    let is_unmentioned = |phrase: &&_| {
        !prose.is_obscure_on(phrase)
            && !prose.casts_doubt_on(phrase)
            && prose.readings.iter().all(|it| it.phrase.on != phrase.on)
    };
    let conventions =
        PHRASEBOOK.phrases.iter().filter(|phrase| has_solution && phrase.usual.is_some());
    let conventions =
        conventions.filter(is_unmentioned).map(|it| Reading::new(it, Confidence::Convention));
    let rules = prose.readings.iter().filter(|it| it.phrase.kind.is_some()).filter(is_believed);
    let is_tried = has_solution || boldness > Boldness::Firm;
    let readings = rules.take(MOST_READINGS).cloned().chain(conventions);
    let readings = readings.filter(|it| !gives_away(it, prose) && !prose.is_on_unknown_values(it));
    let mut readings = readings.map(|reading| Reading { is_tried, ..reading }).collect_vec();
    readings.sort_by_key(|it| {
        (
            it.phrase.on,
            it.phrase.about_cages != Some(CageFact::Total),
            std::cmp::Reverse(it.confidence),
        )
    });
    readings
}

fn propose(draft: &Draft, readings: &[Reading], prose: &Prose) -> Vec<Inference> {
    let mut finder = Finder::new(draft.grid.shape, &draft.drawings);
    let mut found: Vec<Inference> = Vec::new();
    for on_subject in readings.chunk_by(|a, b| a.phrase.on == b.phrase.on) {
        let subject = on_subject[0].phrase.on;
        if subject > DrawnAs::Thermo && prose.has_word("thermo") {
            // Even if their rule is not understood, thermometers are no plain lines or circles.
            finder.claim(finder.find(DrawnAs::Thermo).into_iter().flat_map(|mark| mark.parts));
        }
        let marks = finder.find(subject);
        let rivals = prose.readings.iter().filter(|it| it.phrase.on == subject).collect_vec();
        let before = found.len();
        for reading in contenders(on_subject) {
            let mut chosen = choose(reading, &rivals, &marks, prose);
            // An arrow's circle counts among the circles that look like it.
            let free = marks
                .iter()
                .filter(|mark| !finder.is_claimed(mark))
                .map(|it| it.colour)
                .collect_vec();
            let counts = |mark: &DrawnClue| {
                reading.phrase.handling().shares_drawings
                    && (free.is_empty() || free.contains(&mark.colour))
            };
            chosen.retain(|mark| !finder.is_claimed(mark) || counts(mark));
            let is_guess = reading.confidence < Confidence::Named;
            // A guess stands or falls for each colour on its own.
            let is_together = |a: &&DrawnClue, b: &&DrawnClue| !is_guess || a.colour == b.colour;
            let mut sets = clusters(chosen, is_together);
            sets.resize_with(sets.len().max(1), Vec::new);
            for marks in sets {
                let mut made = clues::make(reading, &marks, draft, prose);
                made.clues.iter_mut().for_each(|clue| clue.is_drawn_by_setter = !marks.is_empty());
                let is_secondary = reading.phrase.handling().is_secondary && rivals.len() > 1;
                if is_secondary {
                    made.parts.clear();
                }
                let is_firm = is_firm(reading, prose);
                found.push(Inference {
                    made,
                    reading: Some(reading.clone()),
                    is_firm,
                    is_certain: false,
                });
            }
        }
        let firm =
            found[before..].iter().filter(|it| it.is_trusted() || subject < DrawnAs::CircledLine);
        finder.claim(firm.flat_map(|it| it.made.parts.clone()));
    }
    let mut cells = 0;
    found.retain(|inference| {
        cells += inference.made.clues.iter().map(|clue| clue.cells.len()).sum::<usize>();
        !inference.made.clues.is_empty() && cells <= MOST_CELLS_IN_CLUES
    });
    found
}

/// Which of the readings for one sort of drawing to try. Cages take only the first. Numbers outside
/// the grid take none if the readings differ and will not be tested.
fn contenders(readings: &[Reading]) -> &[Reading] {
    let is_ambiguous = !readings.iter().map(|it| &it.phrase.means).all_equal();
    match readings[0].phrase.on {
        DrawnAs::Cage => &readings[..1],
        DrawnAs::Outside if is_ambiguous && !readings[0].is_tried => &[],
        _ => readings,
    }
}

fn adopt(draft: &mut Draft, inferences: Vec<Inference>) {
    let replaced: BTreeSet<usize> =
        inferences.iter().flat_map(|it| it.made.parts.clone()).collect();
    let mut indexes = 0..;
    let is_replaced = |_: &mut Drawing| indexes.next().is_some_and(|it| replaced.contains(&it));
    draft.artwork.extend(draft.drawings.extract_if(.., is_replaced));
    for Conversion { clues, remnants, .. } in inferences.into_iter().map(|inference| inference.made)
    {
        draft.drawings.extend(remnants);
        for clue in clues {
            if !draft.clues.iter().any(|known| is_twin(known, &clue)) {
                draft.clues.push(clue);
            }
        }
    }
}
