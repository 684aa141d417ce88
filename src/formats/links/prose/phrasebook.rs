//! The phrasebook: how setters word the rules that we know.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::words::{Pattern, Word, stem, tokens};
use crate::colour::Tint;

/// What a rule is drawn as. Subjects claim their drawings in this order, the most telling first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    LittleKiller,
    Arrow,
    Thermo,
    CircledLine,
    DiamondLine,
    Diagonal,
    Quad,
    Line,
    Dot,
    Letter,
    /// A diamond on an edge.
    Diamond,
    /// An arrow or a chevron on an edge.
    Pointer,
    Outside,
    Cage,
    /// A number in the corner of a cell.
    Corner,
    Circle,
    Square,
    Shade,
    /// Nothing: the rule is about the whole grid.
    #[default]
    Grid,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Phrase {
    /// A kind, or one of the few meanings that recognition treats on their own.
    pub means: String,
    pub on: Subject,
    pub value: Option<i64>,
    pub with: BTreeMap<String, bool>,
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
    pub values: Pattern,
    pub loaded: Pattern,
    pub blanks: Pattern,
    pub points_at_winner: Pattern,
    pub segments: Pattern,
    pub plain_houses: Pattern,
    pub special_role: Pattern,
    pub white_lines: Pattern,
}

#[derive(Deserialize)]
struct File {
    filler: String,
    harmless: String,
    synonyms: BTreeMap<String, String>,
    rewrites: Vec<(String, Pattern)>,
    nouns: BTreeMap<Subject, String>,
    alarms: Alarms,
    phrases: Vec<Phrase>,
}

pub struct Phrasebook {
    pub phrases: Vec<Phrase>,
    pub alarms: Alarms,
    filler: FxHashSet<String>,
    harmless: FxHashSet<String>,
    synonyms: FxHashMap<String, String>,
    rewrites: Vec<(String, Pattern)>,
    /// Every stem in the book, sorted.
    stems: Vec<String>,
}

pub static PHRASEBOOK: LazyLock<Phrasebook> = LazyLock::new(|| {
    Phrasebook::new(toml::from_str(include_str!("phrasebook.toml")).expect("a test reads it"))
});

fn stems(words: &str) -> impl Iterator<Item = String> {
    words.split_whitespace().map(|word| stem(word).to_owned())
}

impl Phrasebook {
    fn new(
        File { filler, harmless, synonyms, rewrites, nouns, alarms, mut phrases }: File,
    ) -> Self {
        for phrase in &mut phrases {
            phrase.nouns = nouns.get(&phrase.on).into_iter().flat_map(|it| stems(it)).collect();
            let patterns = phrase.needs.iter().chain([&phrase.name]).flat_map(Pattern::stems);
            phrase.vocabulary =
                patterns.chain(&phrase.nouns).cloned().chain(stems(&phrase.words)).collect();
        }
        let filler: FxHashSet<String> = stems(&filler).collect();
        let harmless = stems(&harmless).collect();
        let synonyms: FxHashMap<String, String> = (synonyms.iter())
            .flat_map(|(word, others)| stems(others).map(|other| (other, word.clone())))
            .collect();
        let patterns = rewrites.iter().map(|rewrite| &rewrite.1);
        let patterns =
            patterns.chain([&alarms.clues, &alarms.subject, &alarms.houses, &alarms.loaded]);
        let mut stems: Vec<String> = (phrases.iter().flat_map(|phrase| &phrase.vocabulary))
            .chain(patterns.flat_map(Pattern::stems).chain(&filler).chain(synonyms.keys()))
            .cloned()
            .collect();
        stems.sort_unstable();
        stems.dedup();
        Self { phrases, alarms, filler, harmless, synonyms, rewrites, stems }
    }

    /// A text in the book's own terms: spelling mended, and synonyms and set phrases made one.
    pub fn words(&self, text: &str) -> Vec<Word> {
        let word = |token: &String| {
            let spelt = self.respelt(token);
            self.word(self.synonyms.get(stem(spelt)).map_or(spelt, String::as_str))
        };
        let mut words: Vec<Word> = tokens(text).iter().map(word).collect();
        for (replacement, pattern) in &self.rewrites {
            while let Some(found) = pattern.find(&words) {
                for &place in found.places.iter().rev() {
                    words.remove(place);
                }
                if !replacement.is_empty() {
                    words.insert(found.places[0], self.word(replacement));
                }
            }
        }
        words
    }

    fn word(&self, word: &str) -> Word {
        let stem = stem(word).to_owned();
        Word { is_filler: self.filler.contains(&stem), tint: Tint::named(word), stem }
    }

    fn has(&self, stem: &str) -> bool {
        self.stems.binary_search_by(|known| known.as_str().cmp(stem)).is_ok()
    }

    pub fn is_harmless(&self, word: &Word) -> bool {
        self.harmless.contains(&word.stem)
    }

    /// Whether a word has nothing to do with any rule in the book, as "snow" in "a dot of snow".
    pub fn is_flavour(&self, word: &Word) -> bool {
        let is_plain = word.stem.len() > 2 && word.stem.chars().all(|it| it.is_ascii_alphabetic());
        is_plain && !word.is_idle() && !self.has(&word.stem)
    }

    /// The known word that a long unknown one misses by a letter.
    fn respelt<'a>(&'a self, token: &'a str) -> &'a str {
        let stem = stem(token);
        if self.has(stem) || stem.len() < 6 || Tint::named(token).is_some() {
            return token;
        }
        let is_near = |known: &&String| {
            known.len().abs_diff(stem.len()) <= 1
                && known.as_bytes()[0] == stem.as_bytes()[0]
                && strsim::osa_distance(known, stem) == 1
        };
        self.stems.iter().find(is_near).map_or(token, String::as_str)
    }
}

#[test]
fn the_book_uses_no_word_that_a_synonym_replaces() {
    let book = &*PHRASEBOOK;
    let needs = book.phrases.iter().flat_map(|phrase| phrase.needs.iter().chain([&phrase.name]));
    let patterns = needs.chain(book.rewrites.iter().map(|rewrite| &rewrite.1));
    let stems = patterns.flat_map(Pattern::stems);
    let dead: Vec<&String> = stems.filter(|stem| book.synonyms.contains_key(*stem)).collect();
    assert!(dead.is_empty(), "{dead:?}");
}
