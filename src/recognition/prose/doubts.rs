//! What the sentences that we do not understand mean for those that we do.

use itertools::Itertools;

use super::clauses::{self, Confidence, Reading};
use super::phrase::Phrase;
use super::phrasebook::{DrawnAs, PHRASEBOOK};
use super::words::{Pattern, Word, has};
use super::{Prose, Understanding};
use crate::colour::Tint;

impl Prose {
    /// Whether `alarm` matches any sentence that is not wholly understood.
    pub fn raises(&self, alarm: &Pattern) -> bool {
        self.sentences.iter().any(|it| !it.is_understood() && alarm.is_in(&it.words))
    }

    pub(super) fn obscure(&self) -> impl Iterator<Item = &[Word]> {
        self.sentences
            .iter()
            .filter(|it| it.understanding == Understanding::None)
            .map(|it| &it.words[..])
    }

    /// The sentences about the phrase's subject that are not understood at all.
    fn obscure_on(&self, phrase: &Phrase) -> impl Iterator<Item = &[Word]> {
        // "Neighbouring cages are not consecutive" redefines a "nonconsecutive" elsewhere in the
        // text.
        let redefines = |words: &[Word]| {
            phrase.is_narrowed_by(words) && phrase.needs.iter().all(|need| need.is_in(words))
        };
        self.obscure().filter(move |words| phrase.is_topic_of(words) || redefines(words))
    }

    /// Whether so many rules are unknown that one of them may well change those that are known.
    pub fn is_largely_obscure(&self) -> bool {
        const TOO_MANY: usize = 3;
        let is_rule = |words: &&[Word]| {
            ["digit", "cell", "value", "clue", "line"].iter().any(|it| has(words, it))
        };
        self.obscure().filter(is_rule).count() >= TOO_MANY
    }

    pub fn is_obscure_on(&self, phrase: &Phrase) -> bool {
        self.obscure_on(phrase).next().is_some()
    }

    /// Whether every sentence about the phrase's subject is wholly understood.
    pub fn is_clear_on(&self, phrase: &Phrase) -> bool {
        self.sentences.iter().all(|it| it.is_understood() || !phrase.is_topic_of(&it.words))
    }

    pub fn obscure_tints(&self, phrase: &Phrase) -> Vec<Tint> {
        self.obscure_on(phrase).flat_map(clauses::tints).collect()
    }

    /// Whether a sentence on the phrase's subject that is not understood has a word, such as
    /// "product", that suggests another rule.
    pub fn is_loaded_on(&self, phrase: &Phrase) -> bool {
        self.obscure_on(phrase).any(|words| PHRASEBOOK.alarms.loaded.is_in(words))
    }

    /// Whether something that is not understood may change what the phrase's subject means.
    pub fn casts_doubt_on(&self, phrase: &Phrase) -> bool {
        let alarms = &PHRASEBOOK.alarms;
        let is_drawn = !matches!(phrase.on, DrawnAs::Grid | DrawnAs::Diagonal);
        let is_about = |words: &[Word]| phrase.is_topic_of(words) || is_drawn && has(words, "clue");
        let mut unclear = self.sentences.iter().filter(|sentence| !sentence.is_understood());
        let may_be_revalued = !self.has_known_values()
            && self.obscure().any(|words| !phrase.is_topic_of(words) && has(words, "value"));
        is_drawn && self.raises(&alarms.clues)
            || may_be_revalued && self.speaks_of_values(phrase)
            || unclear.any(|it| is_about(&it.words) && alarms.subject.is_in(&it.words))
    }

    fn speaks_of_values(&self, phrase: &Phrase) -> bool {
        let own = self.readings.iter().filter(|reading| reading.phrase.means == phrase.means);
        own.filter_map(|reading| self.sentences.get(reading.sentence?))
            .any(|it| has(&it.words, "value"))
    }

    /// Whether the rule may read values, which the text sets in a way that we do not understand.
    pub fn is_on_unknown_values(&self, reading: &Reading) -> bool {
        let (alarms, phrase) = (&PHRASEBOOK.alarms, reading.phrase);
        let own = reading.sentence.map(|index| &self.sentences[index].words[..]);
        let sets_values = |words: &[Word]| {
            let is_of_cells =
                !alarms.drawings.is_in(words) && (has(words, "cell") || has(words, "digit"));
            let is_other = own.is_none_or(|own| !std::ptr::eq(own, words));
            (has(words, "value") || has(words, "worth"))
                && (is_other && is_of_cells || alarms.revalued.is_in(words))
        };
        let is_drawn = phrase.on != DrawnAs::Grid;
        let is_on_values = match self.has_roles {
            true => reading.mentions.values || is_drawn && !reading.mentions.digits,
            false => {
                self.speaks_of_values(phrase) || is_drawn && self.says(&alarms.clues_on_values)
            }
        };
        is_on_values
            && (self.has_roles && !self.has_known_values() || self.obscure().any(sets_values))
    }

    /// Whether the text leaves it to the player to find which drawings the rule is about, or its
    /// number. Testing the rule on a solution and showing the outcome would give that away.
    pub fn keeps_secret(&self, reading: &Reading) -> bool {
        let alarms = &PHRASEBOOK.alarms;
        let is_named_in = |words: &[Word]| {
            let tints = clauses::tints(words);
            reading.phrase.is_spoken_of_in(words)
                && (tints.is_empty()
                    || reading.tints.is_empty()
                    || tints.iter().any(|it| reading.tints.contains(it)))
        };
        let mut secrets = self.sentences.iter().enumerate();
        secrets.any(|(index, sentence)| {
            let words = &sentence.words[..];
            let is_about = |index: usize| {
                reading.sentence == Some(index) || is_named_in(&self.sentences[index].words)
            };
            // "...and you must find which is which" goes on from what came before.
            let is_loose = || !alarms.drawings.is_in(words) && alarms.loose_secret.is_in(words);
            let is_sweeping =
                || reading.confidence < Confidence::Named && alarms.any_rule.is_in(words);
            !sentence.is_understood()
                && alarms.secret.is_in(words)
                && (is_about(index)
                    || is_loose() && (is_sweeping() || index.checked_sub(1).is_some_and(is_about)))
        })
    }

    /// Whether the text has another rule for the same sort and colour of drawing as `reading`.
    pub fn has_rival(&self, reading: &Reading) -> bool {
        self.readings.iter().any(|other| self.are_rivals(reading, other))
    }

    pub fn are_rivals(&self, a: &Reading, b: &Reading) -> bool {
        let is_meant = |it: &Reading| {
            let words = it.sentence.map(|index| &self.sentences[index].words);
            it.confidence >= Confidence::Named
                || words.is_some_and(|words| it.phrase.name.is_in(words))
        };
        // A cage, or a line with no repeats, obeys several rules at once as a matter of course.
        let is_sole = |it: &Reading| {
            !matches!(it.phrase.on, DrawnAs::Cage | DrawnAs::Grid)
                && !it.phrase.handling().is_secondary
        };
        a.phrase.on == b.phrase.on
            && is_sole(a)
            && is_sole(b)
            && a.phrase.means != b.phrase.means
            && a.tints.iter().chain(&b.tints).all_equal()
            && a.tints.len() == b.tints.len()
            && is_meant(a)
            && is_meant(b)
    }
}
