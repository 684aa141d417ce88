//! Reading a setter's rule text, sentence by sentence. A sentence counts as understood only when
//! the phrasebook accounts for every word of it.

mod clauses;
mod digit_classes;
mod doubts;
mod lexicon;
mod phrase;
mod phrasebook;
mod region_word;
mod rule_sets;
mod sentences;
mod words;
mod worked_example;

use itertools::Itertools;

use self::clauses::Preceding;
pub use self::clauses::{Confidence, NumbersMentioned, Reading, tints};
use self::digit_classes::{DigitClasses, seems_to_list_groups};
use self::phrase::Grouping;
pub use self::phrase::{CageFact, Doubt, Phrase, Pooling, Ring, SplitInto};
pub use self::phrasebook::{DrawnAs, PHRASEBOOK};
use self::region_word::RegionWord;
use self::rule_sets::{Bearing, RULE_SETS};
use self::sentences::Parts;
pub use self::words::{Pattern, Word, has};
use crate::colour::Tint;
use crate::grid::{Digit, DigitSet};

/// Past these, text is kept and shown but not read.
const MOST_SENTENCES: usize = 120;
const LONGEST_SENTENCE: usize = 700;

#[derive(Debug, Default)]
pub struct Sentence {
    pub text: String,
    /// If it states part of a rule set, that set's kinds. It counts as checked only if the puzzle
    /// has a clue of one of them.
    pub rule_set: Vec<&'static str>,
    /// The text without its examples, and with the setter's own word for regions replaced by
    /// "region".
    plain: String,
    understanding: Understanding,
    words: Vec<Word>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Understanding {
    Whole,
    /// All but something in brackets, or a few words of flavour, which bear on no rule.
    Gist,
    #[default]
    None,
}

impl Sentence {
    /// The sentence as it appears in a puzzle's `unchecked` list.
    pub fn quoted(&self) -> String {
        format!("\"{}\"", self.text)
    }

    /// The sets of digits that it lists in brackets, as "{19}" or "(1, 6)".
    pub fn digit_sets(&self) -> Vec<Vec<u32>> {
        let opened = self.text.split(['(', '[', '{']).skip(1);
        let insides = opened.filter_map(|rest| Some(rest.split_once([')', ']', '}'])?.0));
        let set = |inside: &str| {
            inside.replace([',', ' '], "").chars().map(|it| it.to_digit(10)).collect()
        };
        insides.filter_map(set).filter(|set: &Vec<u32>| !set.is_empty()).collect()
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }

    pub fn is_understood(&self) -> bool {
        self.understanding == Understanding::Whole
    }
}

#[derive(Debug, Default)]
pub struct Prose {
    pub sentences: Vec<Sentence>,
    pub readings: Vec<Reading>,
    /// Whether cells have roles that change their values, understood or not.
    pub has_roles: bool,
}

impl Prose {
    pub fn read(text: &str) -> Self {
        let mut prose = Self::default();
        let texts = sentences::split(text);
        let region_word = RegionWord::of(&texts[..texts.len().min(MOST_SENTENCES)]);
        let mut texts = texts.into_iter();
        for text in texts.by_ref().take(MOST_SENTENCES) {
            prose.add(text, &region_word);
        }
        let unread = |text| Sentence { text, ..Sentence::default() };
        prose.sentences.extend(texts.next().map(unread));
        prose.read_as_a_whole();
        prose.read_rule_sets();
        prose.read_past_flavour();
        prose.check_groups();
        prose.join_names_to_definitions();
        let stated = prose.readings.iter().map(|it| it.phrase.means.as_str()).collect_vec();
        prose
            .readings
            .retain(|it| it.phrase.beside.as_deref().is_none_or(|other| stated.contains(&other)));
        prose
    }

    fn add(&mut self, text: String, region_word: &RegionWord) {
        let start = start_of(&text);
        let parts = Parts::of(&region_word.replace(start));
        let (heading, body) = (PHRASEBOOK.words(&parts.heading), PHRASEBOOK.words(&parts.body));
        let context = match self.sentences.last().filter(|previous| previous.is_understood()) {
            Some(previous) if heading.is_empty() => Preceding::after(&previous.words),
            _ => Preceding::within(&heading),
        };
        let words = [&heading[..], &body].concat();
        // A heading that we do not know is the setter's own name for the rule that follows.
        let title = clauses::read(&heading, Preceding::NONE);
        let title = title.map(|mut names| {
            names.retain(|name| !name.phrase.is_narrowed_by(&body));
            names
        });
        let is_stated = title.is_some() || body.iter().any(|word| !word.is_filler);
        let found = (clauses::read(&body, context)
            .map(|readings| (readings, Understanding::Whole)))
        .or_else(|| read_without_brackets(&parts, context))
        .filter(|_| is_stated && start.len() == text.len());
        let (readings, understanding) = match found {
            Some((readings, understanding)) => {
                ([readings, title.unwrap_or_default()].concat(), understanding)
            }
            None => (clauses::guess(&words), Understanding::None),
        };
        self.record(self.sentences.len(), readings);
        let cut = if start.len() < text.len() { " unread" } else { "" };
        let plain = format!("{} , {}{cut}", parts.heading, parts.body);
        self.sentences.push(Sentence { text, rule_set: Vec::new(), plain, understanding, words });
    }

    fn record(&mut self, sentence: usize, readings: Vec<Reading>) {
        let sentence = Some(sentence);
        self.readings.retain(|reading| reading.sentence != sentence);
        self.readings.extend(readings.into_iter().map(|reading| Reading { sentence, ..reading }));
    }

    /// Rereads sentences without their flavour, so that "a white dot of snow" is a white dot. An
    /// unknown word that recurs in another obscure sentence is no flavour, but a term that the
    /// setter defines.
    fn read_past_flavour(&mut self) {
        const MOST_FLAVOUR: usize = 3;
        let strange = |words: &[Word]| {
            let strange = words.iter().filter(|word| PHRASEBOOK.is_flavour(word));
            strange.map(|word| word.stem.clone()).unique().collect_vec()
        };
        let uses = self.obscure().flat_map(strange).counts();
        for index in 0..self.sentences.len() {
            let Sentence { understanding: Understanding::None, words, .. } = &self.sentences[index]
            else {
                continue;
            };
            let flavour = strange(words);
            if flavour.len() > MOST_FLAVOUR || flavour.iter().any(|it| uses[it] > 1) {
                continue;
            }
            let idled = |word: &Word| {
                let is_idle = flavour.contains(&word.stem) || PHRASEBOOK.is_harmless(word);
                Word { is_filler: word.is_filler || is_idle, ..word.clone() }
            };
            let plain = words.iter().map(idled);
            let readings = clauses::read(&plain.collect_vec(), Preceding::NONE).unwrap_or_default();
            let is_firm =
                |it: &Reading| it.confidence == Confidence::Spelt && it.phrase.on != DrawnAs::Grid;
            if readings.iter().any(is_firm)
                && readings.iter().all(|it| is_firm(it) || it.means("remark"))
            {
                self.sentences[index].understanding = Understanding::Gist;
                self.record(index, readings);
            }
        }
    }

    /// Finds the `whole` phrases, whose needs may be met by different sentences, and marks the
    /// sentences that use only their words as understood.
    fn read_as_a_whole(&mut self) {
        let is_stated = |phrase: &&Phrase| {
            phrase.whole
                && phrase.needs.iter().all(|it| self.says(it))
                && !self.says(&phrase.unless)
        };
        let found: Vec<&Phrase> = PHRASEBOOK.phrases.iter().filter(is_stated).collect();
        let is_known = |word: &Word| found.iter().any(|phrase| phrase.knows(word));
        for index in 0..self.sentences.len() {
            let Sentence { understanding, words, .. } = &mut self.sentences[index];
            let is_of_values = has(words, "value") && !has(words, "region");
            if *understanding != Understanding::Whole
                && !found.is_empty()
                && !is_of_values
                && words.iter().all(is_known)
            {
                *understanding = Understanding::Whole;
                self.record(index, Vec::new());
            }
        }
        self.readings
            .extend(found.into_iter().map(|phrase| Reading::new(phrase, Confidence::Spelt)));
    }

    fn read_rule_sets(&mut self) {
        for set in &*RULE_SETS {
            if !set.name.iter().all(|it| self.says(it)) {
                continue;
            }
            self.has_roles |= set.sets_values;
            let left = self.sentences.iter().positions(|it| !it.is_understood()).collect_vec();
            let account = set.read(left.iter().map(|&index| self.sentences[index].plain.as_str()));
            let kinds = account.readings.iter().map(|it| it.phrase.means.as_str()).collect_vec();
            for (&index, &bearing) in left.iter().zip(&account.bearings) {
                // Drop guesses from the set's sentences: its "King" does not mean the anti-king
                // rule.
                if bearing != Bearing::None {
                    self.record(index, Vec::new());
                }
                if bearing == Bearing::Understood && !kinds.is_empty() {
                    self.sentences[index].understanding = Understanding::Whole;
                    self.sentences[index].rule_set.clone_from(&kinds);
                }
            }
            self.readings.extend(account.readings);
        }
    }

    /// Drops a reading whose sentence lists groups of digits that do not fit its rule.
    fn check_groups(&mut self) {
        let Self { sentences, readings, .. } = self;
        readings.retain(|reading| {
            let Some((grouping, index)) = reading.phrase.groups.zip(reading.sentence) else {
                return true;
            };
            let sentence = &mut sentences[index];
            let fits = match (DigitClasses::listed_in(&sentence.plain), grouping) {
                (Some(groups), Grouping::Bands) => groups.bands().is_some(),
                (Some(groups), Grouping::Remainders) => groups.are_remainders(),
                (None, _) => !seems_to_list_groups(&sentence.plain),
            };
            if !fits && reading.confidence > Confidence::Likely {
                sentence.understanding = Understanding::None;
            }
            fits
        });
    }

    /// "Blue lines are entropic" and "along an entropic line..." state one rule between them.
    fn join_names_to_definitions(&mut self) {
        let all = self.readings.clone();
        let is_same_rule = |a: &Reading, b: &Reading| {
            let is_near = a.sentence.zip(b.sentence).is_some_and(|(a, b)| a.abs_diff(b) <= 1);
            a.phrase.means == b.phrase.means
                && (a.value == b.value
                    || a.value.is_none()
                    || is_near && a.phrase.on == DrawnAs::Line)
        };
        for reading in self.readings.iter_mut().filter(|reading| reading.tints.is_empty()) {
            let names = all
                .iter()
                .filter(|it| it.confidence >= Confidence::Named && is_same_rule(it, reading));
            reading.tints = names.flat_map(|name| name.tints.clone()).unique().collect();
        }
        let spelt = self
            .readings
            .iter()
            .filter(|it| it.confidence == Confidence::Spelt)
            .cloned()
            .collect_vec();
        self.readings.retain(|name| {
            let defines = |it: &Reading| {
                is_same_rule(name, it) && name.tints.iter().all(|tint| it.tints.contains(tint))
            };
            // The heading in "Kropki: white dots..." also names black dots, but states no rule for
            // them.
            let heads =
                |it: &Reading| it.sentence == name.sentence && it.phrase.on == name.phrase.on;
            name.confidence != Confidence::Named
                || !spelt
                    .iter()
                    .any(|it| defines(it) || heads(it) && name.phrase.on != DrawnAs::Cage)
        });
    }

    pub fn is_understood(&self) -> bool {
        self.sentences.iter().all(Sentence::is_understood)
    }

    /// The readings that are named or spelt out, as opposed to guessed.
    pub fn stated(&self) -> impl Iterator<Item = &Reading> {
        self.readings.iter().filter(|reading| reading.confidence >= Confidence::Named)
    }

    pub fn states(&self, meaning: &str) -> bool {
        self.stated().any(|reading| reading.means(meaning))
    }

    /// The phrase by which the text states something of cages.
    pub fn cage_phrase(&self, fact: CageFact) -> Option<&'static Phrase> {
        self.stated().map(|it| it.phrase).find(|phrase| phrase.about_cages == Some(fact))
    }

    pub fn says_of_cages(&self, fact: CageFact) -> bool {
        self.cage_phrase(fact).is_some()
    }

    /// Whether a sentence that is wholly understood states `meaning`, and has one of `words`.
    pub fn affirms(&self, meaning: &str, words: &[&str]) -> bool {
        let readings = self.readings.iter().filter(|reading| reading.means(meaning));
        let mut sentences = readings.filter_map(|reading| self.sentences.get(reading.sentence?));
        sentences.any(|it| it.is_understood() && words.iter().any(|word| has(&it.words, word)))
    }

    /// Whether a reading's sentence says what the rule is, and not only what it is called.
    pub fn describes(&self, reading: &Reading) -> bool {
        let sentence = reading.sentence.and_then(|index| self.sentences.get(index));
        sentence.is_some_and(|it| reading.phrase.needs.iter().all(|need| need.is_in(&it.words)))
    }

    pub fn says(&self, pattern: &Pattern) -> bool {
        self.sentences.iter().any(|sentence| pattern.is_in(&sentence.words))
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.sentences.iter().any(|sentence| has(&sentence.words, word))
    }

    /// The number that a pattern finds in each sentence that it matches.
    pub fn numbers(&self, pattern: &Pattern) -> impl Iterator<Item = i64> {
        self.sentences.iter().filter_map(|sentence| pattern.find(&sentence.words)?.number)
    }

    /// Whether the text sets cells' values, and in a way that we understand.
    pub fn has_known_values(&self) -> bool {
        self.stated().any(|reading| reading.phrase.handling().sets_values)
    }

    /// Every colour that the text names.
    pub fn tints(&self) -> Vec<Tint> {
        self.sentences.iter().flat_map(|sentence| tints(&sentence.words)).collect()
    }

    /// The highest low digit and the highest middle one, if the text lists its bands.
    pub fn bands(&self) -> Option<[i64; 2]> {
        let banded = self.readings.iter().filter(|it| it.phrase.groups == Some(Grouping::Bands));
        let own = banded.filter_map(|reading| self.sentences.get(reading.sentence?));
        let others =
            self.sentences.iter().filter(|it| has(&it.words, "low") && has(&it.words, "high"));
        own.chain(others).find_map(|sentence| DigitClasses::listed_in(&sentence.plain)?.bands())
    }

    /// The ranges such as "0 to 8" in sentences about the grid, each with whether its sentence is
    /// understood.
    pub fn digit_ranges(&self) -> Vec<(DigitSet, bool)> {
        let topics = ["row", "column", "sudoku", "grid", "fill", "place", "use", "pick", "choose"];
        let is_about_grid = |it: &&Sentence| topics.iter().any(|topic| has(&it.words, topic));
        let ranges = self.sentences.iter().filter(is_about_grid).flat_map(|sentence| {
            let tokens = words::tokens(&sentence.text).into_iter();
            let tokens = tokens.filter(|token| !["-", "to", "through"].contains(&token.as_str()));
            tokens.map(|token| token.parse().ok()).tuple_windows().filter_map(|pair| match pair {
                (Some(low), Some(high @ 3..=Digit::MAX))
                    if low <= 1 || sentence.is_understood() && high.saturating_sub(low) >= 3 =>
                {
                    Some((DigitSet::span(low, high), sentence.is_understood()))
                }
                _ => None,
            })
        });
        ranges.collect()
    }
}

fn start_of(sentence: &str) -> &str {
    &sentence[..sentence.char_indices().nth(LONGEST_SENTENCE).map_or(sentence.len(), |it| it.0)]
}

fn read_without_brackets(
    parts: &Parts,
    context: Preceding,
) -> Option<(Vec<Reading>, Understanding)> {
    let bare = PHRASEBOOK.words(&parts.bare);
    let mut readings = clauses::read(&bare, context).filter(|readings| !readings.is_empty())?;
    let mut understanding = Understanding::Whole;
    for aside in &parts.brackets {
        match clauses::read(&PHRASEBOOK.words(aside), Preceding::within(&bare)) {
            Some(more) => readings.extend(more),
            None => understanding = Understanding::Gist,
        }
    }
    Some((readings, understanding))
}
