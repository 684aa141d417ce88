//! Reading a setter's rule text, sentence by sentence. A sentence counts as understood only when
//! the phrasebook accounts for every word of it.

mod clauses;
mod phrasebook;
mod sentences;
mod words;

use itertools::Itertools;

use self::clauses::Context;
pub use self::clauses::{Confidence, Reading};
pub use self::phrasebook::{PHRASEBOOK, Phrase, Subject};
use self::sentences::Parts;
pub use self::words::Pattern;
use self::words::Word;
use super::tint::Tint;
use crate::grid::DigitSet;

/// Past these, text is kept and shown but not read.
const MOST_SENTENCES: usize = 120;
const LONGEST_SENTENCE: usize = 700;

#[derive(Debug)]
pub struct Sentence {
    pub text: String,
    pub is_understood: bool,
    words: Vec<Word>,
}

#[derive(Debug, Default)]
pub struct Prose {
    pub sentences: Vec<Sentence>,
    pub readings: Vec<Reading>,
}

impl Prose {
    pub fn read(text: &str) -> Self {
        let mut prose = Self::default();
        let mut texts = sentences::split(text).into_iter();
        for text in texts.by_ref().take(MOST_SENTENCES) {
            prose.add(text);
        }
        let rest =
            texts.next().map(|text| Sentence { text, is_understood: false, words: Vec::new() });
        prose.sentences.extend(rest);
        prose.read_as_a_whole();
        prose.join_names_to_definitions();
        prose
    }

    fn add(&mut self, text: String) {
        let start =
            &text[..text.char_indices().nth(LONGEST_SENTENCE).map_or(text.len(), |it| it.0)];
        let parts = Parts::of(start);
        let (heading, body) = (PHRASEBOOK.words(&parts.heading), PHRASEBOOK.words(&parts.body));
        let previous = self.sentences.last().filter(|previous| previous.is_understood);
        let context = match previous {
            Some(previous) if heading.is_empty() => {
                Context { words: &previous.words, is_same_sentence: false }
            }
            _ => Context { words: &heading, is_same_sentence: true },
        };
        let words = [&heading[..], &body].concat();
        let has_body = body.iter().any(|word| !word.is_filler);
        let (readings, is_whole) = match clauses::read(&body, context) {
            Some(readings) => (Some(readings), true),
            None => read_without_brackets(&parts, context),
        };
        // A heading that we do not know is the setter's own name for the rule.
        let title = clauses::read(&heading, Context { words: &[], is_same_sentence: false });
        let is_understood = is_whole && (has_body || title.is_some()) && start.len() == text.len();
        let mut readings = match readings {
            Some(readings) => readings.into_iter().chain(title.into_iter().flatten()).collect(),
            None => clauses::guess(&words),
        };
        for reading in &mut readings {
            reading.sentence = Some(self.sentences.len());
        }
        self.readings.extend(readings);
        self.sentences.push(Sentence { text, is_understood, words });
    }

    /// Finds the rule sets that take several sentences to state, and accounts for those sentences.
    fn read_as_a_whole(&mut self) {
        let is_stated =
            |phrase: &&Phrase| phrase.whole && phrase.needs.iter().all(|it| self.says(it));
        let found: Vec<&Phrase> = PHRASEBOOK.phrases.iter().filter(is_stated).collect();
        for (index, sentence) in self.sentences.iter_mut().enumerate() {
            let is_known = |word: &Word| found.iter().any(|phrase| phrase.knows(word));
            if sentence.is_understood || found.is_empty() || !sentence.words.iter().all(is_known) {
                continue;
            }
            sentence.is_understood = true;
            self.readings.retain(|reading| reading.sentence != Some(index));
        }
        self.readings
            .extend(found.into_iter().map(|phrase| Reading::new(phrase, Confidence::Spelt)));
    }

    /// "Blue lines are entropic" and "along an entropic line..." state one rule between them.
    fn join_names_to_definitions(&mut self) {
        let all = self.readings.clone();
        let is_same_rule = |a: &Reading, b: &Reading| {
            let is_near = a.sentence.zip(b.sentence).is_some_and(|(a, b)| a.abs_diff(b) <= 1);
            a.phrase.means == b.phrase.means
                && (a.value == b.value
                    || a.value.is_none()
                    || is_near && a.phrase.on == Subject::Line)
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
            // "Kropki: white dots..." names the black ones too, without promising that there are any.
            let heads =
                |it: &Reading| it.sentence == name.sentence && it.phrase.on == name.phrase.on;
            name.confidence != Confidence::Named
                || !spelt
                    .iter()
                    .any(|it| defines(it) || heads(it) && name.phrase.on != Subject::Cage)
        });
    }

    pub fn is_understood(&self) -> bool {
        self.sentences.iter().all(|sentence| sentence.is_understood)
    }

    /// Whether the text states something at least by name.
    pub fn states(&self, meaning: &str) -> bool {
        self.readings.iter().any(|it| it.means(meaning) && it.confidence >= Confidence::Named)
    }

    pub fn says(&self, pattern: &Pattern) -> bool {
        self.sentences.iter().any(|sentence| pattern.is_in(&sentence.words))
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.sentences.iter().flat_map(|sentence| &sentence.words).any(|it| it.is(word))
    }

    /// Whether a sentence that is not understood matches.
    pub fn raises(&self, alarm: &Pattern) -> bool {
        self.obscure().any(|words| alarm.is_in(words))
    }

    fn obscure(&self) -> impl Iterator<Item = &[Word]> {
        self.sentences.iter().filter(|it| !it.is_understood).map(|it| &it.words[..])
    }

    /// Whether a sentence that is not understood is about the phrase's subject.
    pub fn is_obscure_on(&self, phrase: &Phrase) -> bool {
        self.obscure().any(|words| phrase.is_topic_of(words))
    }

    /// The colours in those sentences.
    pub fn obscure_tints(&self, phrase: &Phrase) -> Vec<Tint> {
        self.obscure().filter(|words| phrase.is_topic_of(words)).flat_map(clauses::tints).collect()
    }

    /// Whether something that is not understood may change what the phrase's subject means.
    pub fn casts_doubt_on(&self, phrase: &Phrase) -> bool {
        let alarms = &PHRASEBOOK.alarms;
        let is_drawn = !matches!(phrase.on, Subject::Grid | Subject::Diagonal);
        let is_about = |words: &[Word]| {
            phrase.is_topic_of(words) || is_drawn && words.iter().any(|word| word.is("clue"))
        };
        is_drawn && self.raises(&alarms.clues)
            || self.obscure().any(|words| is_about(words) && alarms.subject.is_in(words))
    }

    /// The ranges such as "0 to 8" in what is said of the grid, and whether each is understood.
    pub fn digit_ranges(&self) -> Vec<(DigitSet, bool)> {
        let topics = ["row", "column", "sudoku", "fill", "place", "use"];
        let is_about_grid =
            |it: &&Sentence| it.words.iter().any(|word| topics.iter().any(|it| word.is(it)));
        let ranges = self.sentences.iter().filter(is_about_grid).flat_map(|sentence| {
            let words = sentence.words.iter().filter(|word| !word.is("to") && !word.is("through"));
            words.map(Word::number).tuple_windows().filter_map(|pair| match pair {
                (Some(low @ 0..=1), Some(high @ 3..=31)) => {
                    Some((DigitSet::span(low as u8, high as u8), sentence.is_understood))
                }
                _ => None,
            })
        });
        ranges.collect()
    }
}

/// The readings, if the sentence is understood without its brackets, and whether they are too.
fn read_without_brackets(parts: &Parts, context: Context) -> (Option<Vec<Reading>>, bool) {
    let bare = PHRASEBOOK.words(&parts.bare);
    let Some(mut readings) = clauses::read(&bare, context).filter(|_| !parts.brackets.is_empty())
    else {
        return (None, false);
    };
    let context = Context { words: &bare, is_same_sentence: true };
    let mut is_whole = true;
    for aside in &parts.brackets {
        let more = clauses::read(&PHRASEBOOK.words(aside), context);
        is_whole &= more.is_some();
        readings.extend(more.into_iter().flatten());
    }
    (Some(readings).filter(|readings| !readings.is_empty()), is_whole)
}
