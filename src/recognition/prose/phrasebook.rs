//! The phrasebook: how setters word the rules that we know.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::lexicon::{Lexicon, Rewrite};
use super::words::{Pattern, Word, stems, tokens};
pub use crate::recognition::drawn::DrawnAs;
use crate::rules::Field;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Phrase {
    /// A kind, or one of the few meanings that recognition treats on their own.
    pub means: String,
    pub on: DrawnAs,
    pub value: Option<i64>,
    pub with: Settings,
    pub labels: BTreeMap<String, Settings>,
    pub reversed: bool,
    pub follows: Option<String>,
    pub groups: Option<Grouping>,
    pub means_values: Pattern,
    pub usual: Option<String>,
    pub beside: Option<String>,
    pub name: Pattern,
    pub needs: Vec<Pattern>,
    pub unless: Pattern,
    /// Its needs may be met by different sentences.
    pub whole: bool,
    words: String,
    #[serde(skip)]
    vocabulary: FxHashSet<String>,
    #[serde(skip)]
    nouns: Vec<String>,
}

/// Fields for the clues that a phrase makes.
#[derive(Debug, Default, Deserialize)]
pub struct Settings(BTreeMap<String, Setting>);

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Setting {
    Flag(bool),
    Text(String),
}

impl Settings {
    pub fn fields(&self) -> impl Iterator<Item = (&str, Field)> {
        self.0.iter().map(|(name, setting)| match setting {
            Setting::Flag(flag) => (name.as_str(), Field::Flag(*flag)),
            Setting::Text(text) => (name.as_str(), Field::Text(text.clone())),
        })
    }
}

/// What the groups of digits have to be, if a sentence lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Grouping {
    Bands,
    Remainders,
}

impl Phrase {
    pub fn knows(&self, word: &Word) -> bool {
        word.is_idle()
            || self.vocabulary.contains(&word.stem)
            || word.number().is_some() && self.vocabulary.contains("#")
    }

    /// Whether the words hold the phrase's name, or any noun for its subject.
    pub fn is_placed_by(&self, words: &[Word]) -> bool {
        words.iter().any(|word| self.nouns.contains(&word.stem)) || self.name.is_in(words)
    }

    /// Whether the words hold the phrase's name, or the chief noun for its subject.
    pub fn is_topic_of(&self, words: &[Word]) -> bool {
        words.iter().any(|word| self.nouns.first() == Some(&word.stem)) || self.name.is_in(words)
    }

    /// The same by any noun that setters have for the subject.
    pub fn is_spoken_of_in(&self, words: &[Word]) -> bool {
        self.is_topic_of(words)
            || PHRASEBOOK.loose_nouns.get(&self.on).is_some_and(|it| it.is_in(words))
    }

    /// Whether the words say of some clues what would otherwise be a rule for the whole grid.
    pub fn is_narrowed_by(&self, words: &[Word]) -> bool {
        let is_clue = |word: &Word| PHRASEBOOK.alarms.narrowing.is_in(std::slice::from_ref(word));
        self.on == DrawnAs::Grid
            && self.checked_by().next().is_some()
            && words.iter().any(|word| is_clue(word) && !self.knows(word))
    }

    /// The kinds of which a puzzle needs one for the phrase to be checked. None, if it needs none.
    pub fn checked_by(&self) -> impl Iterator<Item = &str> {
        PHRASEBOOK.checked_by.get(&self.means).unwrap_or(&self.means).split_whitespace()
    }

    /// Whether its kind reads values unless it is told to read digits.
    pub fn is_on_values(&self) -> bool {
        PHRASEBOOK.on_values.split_whitespace().any(|kind| kind == self.means)
    }

    /// Whether a word is no more than the phrase's name or subject needs.
    pub fn is_named_with(&self, word: &Word) -> bool {
        word.is_idle()
            || ["sudoku", "clue", "sum", "dot", "set"].iter().any(|it| word.is(it))
                && self.knows(word)
            || self.nouns.iter().chain(self.name.stems()).any(|stem| *stem == word.stem)
    }
}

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
    on_values: String,
    checked_by: BTreeMap<String, String>,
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
    on_values: String,
    checked_by: BTreeMap<String, String>,
    loose_nouns: BTreeMap<DrawnAs, Pattern>,
    harmless: FxHashSet<String>,
    lexicon: Lexicon,
}

pub static PHRASEBOOK: LazyLock<Phrasebook> = LazyLock::new(|| {
    Phrasebook::new(toml::from_str(include_str!("phrasebook.toml")).expect("a test reads it"))
});

impl Phrasebook {
    fn new(file: File) -> Self {
        let File { on_values, checked_by, loose_nouns, alarms, mut phrases, .. } = file;
        for phrase in &mut phrases {
            phrase.nouns =
                file.nouns.get(&phrase.on).into_iter().flat_map(|it| stems(it)).collect();
            let patterns = phrase.needs.iter().chain([&phrase.name]).flat_map(Pattern::stems);
            phrase.vocabulary =
                patterns.chain(&phrase.nouns).cloned().chain(stems(&phrase.words)).collect();
        }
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
        Self { phrases, alarms, on_values, checked_by, loose_nouns, harmless, lexicon }
    }

    pub fn words(&self, text: &str) -> Vec<Word> {
        self.lexicon.words(&tokens(text))
    }

    /// The same with no spelling mended, since "county" is no slip for "count".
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
    let phrases = PHRASEBOOK.phrases.iter();
    let needs = phrases.flat_map(|phrase| phrase.needs.iter().chain([&phrase.name]));
    assert_eq!(PHRASEBOOK.lexicon.dead_words(needs), [""; 0]);
}
