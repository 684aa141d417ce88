//! The phrasebook: every kind's phrases, and the words that they share.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::lexicon::{Lexicon, Rewrite};
use super::phrase::{Handling, Phrase};
use super::words::{Pattern, Word, stems, tokens};
pub use crate::recognition::drawn::DrawnAs;
use crate::rules::{Kind, Registry};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Alarms {
    pub clues: Pattern,
    pub subject: Pattern,
    pub houses: Pattern,
    pub digits: Pattern,
    pub revalued: Pattern,
    pub clues_on_values: Pattern,
    pub drawings: Pattern,
    pub narrowing: Pattern,
    pub secret: Pattern,
    pub loose_secret: Pattern,
    pub any_rule: Pattern,
    pub region_count: Pattern,
    pub loaded: Pattern,
    pub blanks: Pattern,
    pub segments: Pattern,
    pub plain_houses: Pattern,
    pub white_lines: Pattern,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    loose_nouns: BTreeMap<DrawnAs, Pattern>,
    filler: String,
    harmless: String,
    telling: String,
    synonyms: BTreeMap<String, String>,
    rewrites: Vec<Rewrite>,
    nouns: BTreeMap<DrawnAs, String>,
    alarms: Alarms,
    phrases: Vec<Phrase>,
}

pub struct Phrasebook {
    pub phrases: Vec<Phrase>,
    pub alarms: Alarms,
    pub conjectural: Vec<Phrase>,
    pub(super) loose_nouns: BTreeMap<DrawnAs, Pattern>,
    handlings: BTreeMap<String, Handling>,
    harmless: FxHashSet<String>,
    lexicon: Lexicon,
}

pub static PHRASEBOOK: LazyLock<Phrasebook> = LazyLock::new(|| {
    Phrasebook::new(toml::from_str(include_str!("phrasebook.toml")).expect("a test reads it"))
});

impl Phrasebook {
    fn new(file: File) -> Self {
        let File { loose_nouns, alarms, mut phrases, .. } = file;
        let prepare = |phrase: &mut Phrase, kind| {
            phrase.prepare(kind, file.nouns.get(&phrase.on).map_or("", String::as_str));
        };
        phrases.iter_mut().for_each(|phrase| prepare(phrase, None));
        let mut handlings = BTreeMap::new();
        for kind in Registry::built_in().iter() {
            let mut handling: Handling = (kind.recognition.clone().try_into())
                .unwrap_or_else(|error| panic!("[recognised.{}]: {error}", kind.name));
            handling.phrases.iter_mut().for_each(|phrase| prepare(phrase, Some(kind)));
            phrases.append(&mut handling.phrases);
            handlings.insert(kind.name.clone(), handling);
        }
        let conjectural = phrases.extract_if(.., |phrase| phrase.conjectural).collect();
        let warnings =
            [&alarms.clues, &alarms.subject, &alarms.houses, &alarms.loaded, &alarms.secret];
        let others = (phrases.iter().flat_map(|phrase| &phrase.vocabulary))
            .chain(warnings.into_iter().flat_map(Pattern::stems));
        let lexicon = Lexicon::new(
            &file.filler,
            &file.synonyms,
            file.rewrites,
            others.cloned().chain(stems(&file.telling)),
        );
        let harmless = stems(&file.harmless).collect();
        Self { phrases, alarms, conjectural, loose_nouns, handlings, harmless, lexicon }
    }

    pub fn handling(&self, kind: Option<&Kind>) -> &Handling {
        static PLAIN: LazyLock<Handling> = LazyLock::new(Handling::default);
        kind.and_then(|kind| self.handlings.get(&kind.name)).unwrap_or(&PLAIN)
    }

    pub fn words(&self, text: &str) -> Vec<Word> {
        self.lexicon.words(&tokens(text))
    }

    /// Like [`Self::words`] without correcting spelling, which would turn "county" into "count".
    pub fn words_as_spelt(&self, text: &str) -> Vec<Word> {
        self.lexicon.words_as_spelt(tokens(text).iter().map(String::as_str))
    }

    pub fn is_harmless(&self, word: &Word) -> bool {
        self.harmless.contains(&word.stem)
    }

    /// Whether a word has nothing to do with any rule in the book, as "snow" in "a dot of snow".
    pub fn is_flavour(&self, word: &Word) -> bool {
        let is_plain = word.stem.len() > 2 && word.stem.chars().all(|it| it.is_ascii_alphabetic());
        is_plain && !word.is_idle() && !self.lexicon.has(&word.stem)
    }
}

#[test]
fn the_book_uses_no_word_that_a_synonym_replaces() {
    let phrases = PHRASEBOOK.phrases.iter().chain(&PHRASEBOOK.conjectural);
    let needs = phrases.flat_map(|phrase| phrase.needs.iter().chain([&phrase.name]));
    assert_eq!(PHRASEBOOK.lexicon.dead_words(needs), [""; 0]);
}
