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
use crate::colour::Tint;
use crate::grid::{Digit, DigitSet};

/// Past these, text is kept and shown but not read.
const MOST_SENTENCES: usize = 120;
const LONGEST_SENTENCE: usize = 700;

#[derive(Debug)]
pub struct Sentence {
    pub text: String,
    grasp: Grasp,
    words: Vec<Word>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Grasp {
    Whole,
    /// All but something in brackets, or a word or two of flavour.
    Gist,
    None,
}

impl Sentence {
    pub fn is_understood(&self) -> bool {
        self.grasp == Grasp::Whole
    }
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
        let unread = |text| Sentence { text, grasp: Grasp::None, words: Vec::new() };
        prose.sentences.extend(texts.next().map(unread));
        prose.read_as_a_whole();
        prose.read_past_flavour();
        prose.join_names_to_definitions();
        let stated = prose.readings.iter().map(|it| it.phrase.means.as_str()).collect_vec();
        prose
            .readings
            .retain(|it| it.phrase.beside.as_deref().is_none_or(|other| stated.contains(&other)));
        prose
    }

    fn add(&mut self, text: String) {
        let start =
            &text[..text.char_indices().nth(LONGEST_SENTENCE).map_or(text.len(), |it| it.0)];
        let parts = Parts::of(start);
        let (heading, body) = (PHRASEBOOK.words(&parts.heading), PHRASEBOOK.words(&parts.body));
        let context = match self.sentences.last().filter(|previous| previous.is_understood()) {
            Some(previous) if heading.is_empty() => Context::after(&previous.words),
            _ => Context::within(&heading),
        };
        let words = [&heading[..], &body].concat();
        // A heading that we do not know is the setter's own name for the rule that follows.
        let title = clauses::read(&heading, Context::NONE);
        let is_stated = title.is_some() || body.iter().any(|word| !word.is_filler);
        let found = (clauses::read(&body, context).map(|readings| (readings, Grasp::Whole)))
            .or_else(|| read_without_brackets(&parts, context))
            .filter(|_| is_stated && start.len() == text.len());
        let (readings, grasp) = match found {
            Some((readings, grasp)) => ([readings, title.unwrap_or_default()].concat(), grasp),
            None => (clauses::guess(&words), Grasp::None),
        };
        self.record(self.sentences.len(), readings);
        self.sentences.push(Sentence { text, grasp, words });
    }

    fn record(&mut self, sentence: usize, readings: Vec<Reading>) {
        let sentence = Some(sentence);
        self.readings.retain(|reading| reading.sentence != sentence);
        self.readings.extend(readings.into_iter().map(|reading| Reading { sentence, ..reading }));
    }

    /// Reads "a white dot of snow" as a white dot. A strange word that comes up in another obscure
    /// sentence is no flavour, but a term that the setter defines.
    fn read_past_flavour(&mut self) {
        const MOST_FLAVOUR: usize = 3;
        let strange = |words: &[Word]| {
            let strange = words.iter().filter(|word| PHRASEBOOK.is_flavour(word));
            strange.map(|word| word.stem.clone()).unique().collect_vec()
        };
        let uses = self.obscure().flat_map(strange).counts();
        for index in 0..self.sentences.len() {
            let Sentence { grasp: Grasp::None, words, .. } = &self.sentences[index] else {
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
            let readings = clauses::read(&plain.collect_vec(), Context::NONE).unwrap_or_default();
            let is_firm =
                |it: &Reading| it.confidence == Confidence::Spelt && it.phrase.on != Subject::Grid;
            if readings.iter().any(is_firm)
                && readings.iter().all(|it| is_firm(it) || it.means("remark"))
            {
                self.sentences[index].grasp = Grasp::Gist;
                self.record(index, readings);
            }
        }
    }

    /// Finds the rule sets that take several sentences to state, and accounts for those sentences.
    fn read_as_a_whole(&mut self) {
        let is_stated =
            |phrase: &&Phrase| phrase.whole && phrase.needs.iter().all(|it| self.says(it));
        let found: Vec<&Phrase> = PHRASEBOOK.phrases.iter().filter(is_stated).collect();
        let is_known = |word: &Word| found.iter().any(|phrase| phrase.knows(word));
        for index in 0..self.sentences.len() {
            let sentence = &mut self.sentences[index];
            if !sentence.is_understood() && !found.is_empty() && sentence.words.iter().all(is_known)
            {
                sentence.grasp = Grasp::Whole;
                self.record(index, Vec::new());
            }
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
            // "Kropki: white dots..." names the black ones too, without promising that there are
            // any.
            let heads =
                |it: &Reading| it.sentence == name.sentence && it.phrase.on == name.phrase.on;
            name.confidence != Confidence::Named
                || !spelt
                    .iter()
                    .any(|it| defines(it) || heads(it) && name.phrase.on != Subject::Cage)
        });
    }

    pub fn is_understood(&self) -> bool {
        self.sentences.iter().all(Sentence::is_understood)
    }

    /// Whether the text states something at least by name.
    pub fn states(&self, meaning: &str) -> bool {
        self.readings.iter().any(|it| it.means(meaning) && it.confidence >= Confidence::Named)
    }

    /// Whether a sentence that is wholly understood states something, and has one of these words.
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

    /// Whether a sentence that is not wholly understood matches.
    pub fn raises(&self, alarm: &Pattern) -> bool {
        self.sentences.iter().any(|it| !it.is_understood() && alarm.is_in(&it.words))
    }

    fn obscure(&self) -> impl Iterator<Item = &[Word]> {
        self.sentences.iter().filter(|it| it.grasp == Grasp::None).map(|it| &it.words[..])
    }

    /// The sentences about the phrase's subject that we make nothing of.
    fn obscure_on(&self, phrase: &Phrase) -> impl Iterator<Item = &[Word]> {
        self.obscure().filter(|words| phrase.is_topic_of(words))
    }

    /// Whether so many rules are unknown that one of them may well change those that are known.
    /// The founding rule sets take many sentences, and change clues in ways that we know.
    pub fn is_largely_obscure(&self) -> bool {
        const TOO_MANY: usize = 3;
        let is_rule = |words: &&[Word]| {
            ["digit", "cell", "value", "clue", "line"].iter().any(|it| has(words, it))
        };
        self.obscure().filter(is_rule).count() >= TOO_MANY
            && !self.states("roles")
            && !self.states("duel-win")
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

    /// Whether the subject comes up with a word, such as "product", that belongs to another rule.
    pub fn is_loaded_on(&self, phrase: &Phrase) -> bool {
        self.obscure_on(phrase).any(|words| PHRASEBOOK.alarms.loaded.is_in(words))
    }

    /// Whether something that is not understood may change what the phrase's subject means.
    pub fn casts_doubt_on(&self, phrase: &Phrase) -> bool {
        let alarms = &PHRASEBOOK.alarms;
        let is_drawn = !matches!(phrase.on, Subject::Grid | Subject::Diagonal);
        let is_about =
            |it: &&Sentence| phrase.is_topic_of(&it.words) || is_drawn && has(&it.words, "clue");
        let unclear = self.sentences.iter().filter(|sentence| !sentence.is_understood());
        let own = self.readings.iter().filter(|reading| reading.phrase.means == phrase.means);
        let mut own = own.filter_map(|reading| self.sentences.get(reading.sentence?));
        // The roles set values themselves, and clues that read values follow them.
        let is_revalued = !self.states("roles")
            && self.obscure().any(|words| !phrase.is_topic_of(words) && alarms.values.is_in(words));
        is_drawn && !self.states("roles") && self.raises(&alarms.clues)
            || is_revalued && own.any(|sentence| has(&sentence.words, "value"))
            || unclear.filter(is_about).any(|sentence| alarms.subject.is_in(&sentence.words))
    }

    /// The ranges such as "0 to 8" in what is said of the grid, and whether each is understood.
    pub fn digit_ranges(&self) -> Vec<(DigitSet, bool)> {
        let topics = ["row", "column", "sudoku", "grid", "fill", "place", "use", "pick", "choose"];
        let is_about_grid = |it: &&Sentence| topics.iter().any(|topic| has(&it.words, topic));
        let ranges = self.sentences.iter().filter(is_about_grid).flat_map(|sentence| {
            let tokens = words::tokens(&sentence.text).into_iter();
            let tokens = tokens.filter(|token| !["-", "to", "through"].contains(&token.as_str()));
            tokens.map(|token| token.parse().ok()).tuple_windows().filter_map(|pair| match pair {
                (Some(low @ 0..=1), Some(high @ 3..=Digit::MAX)) => {
                    Some((DigitSet::span(low, high), sentence.is_understood()))
                }
                _ => None,
            })
        });
        ranges.collect()
    }
}

fn has(words: &[Word], word: &str) -> bool {
    words.iter().any(|it| it.is(word))
}

fn read_without_brackets(parts: &Parts, context: Context) -> Option<(Vec<Reading>, Grasp)> {
    let bare = PHRASEBOOK.words(&parts.bare);
    let mut readings = clauses::read(&bare, context).filter(|readings| !readings.is_empty())?;
    let mut grasp = Grasp::Whole;
    for aside in &parts.brackets {
        match clauses::read(&PHRASEBOOK.words(aside), Context::within(&bare)) {
            Some(more) => readings.extend(more),
            None => grasp = Grasp::Gist,
        }
    }
    Some((readings, grasp))
}
