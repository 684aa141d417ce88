//! One way of wording a rule, and how drawings become clues of its kind. A kind has both in its
//! `[recognised.NAME]` table in `assets/kinds`.
//!
//! A clause says a phrase when it names the phrase's subject, matches all that it `needs`, and has
//! no word but those, the phrase's `words`, and filler. Its `name` alone says it too, less firmly.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::phrasebook::PHRASEBOOK;
use super::words::{Pattern, Word, stems};
use crate::grid::Cell;
use crate::recognition::drawn::DrawnAs;
use crate::rules::{Clue, Field, Kind, Origin, Registry};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Phrase {
    /// What it states. Phrases that mean the same are one rule. By default, its kind's name.
    pub means: String,
    /// What its subject is drawn as.
    pub on: DrawnAs,
    /// What setters call the rule, such as "renban".
    pub name: Pattern,
    /// A description of the rule matches all of these.
    pub needs: Vec<Pattern>,
    /// A clause that matches this is about some other rule.
    pub unless: Pattern,
    /// Other words that such a description may have.
    words: String,
    /// Its needs may be met by different sentences.
    pub whole: bool,
    /// It is never more than a conjecture. Different sentences may meet its needs, and those that
    /// match its `name` are about it.
    pub conjectural: bool,
    /// The colour that its subject has by convention.
    pub usual: Option<String>,
    /// The `means` of another phrase. This one is ignored unless the text has that one too.
    pub beside: Option<String>,
    /// Other kinds whose clues count as checking this phrase.
    also_checked_by: Vec<String>,
    /// What a list of digits in its sentence has to be.
    pub groups: Option<Grouping>,
    /// In a clause that matches this, the word "digit" does not mean that the rule reads digits
    /// rather than values.
    pub means_values: Pattern,
    pub about_cages: Option<CageFact>,

    /// The `value` of its clues, unless the text or the drawing gives one.
    pub value: Option<i64>,
    /// Other fields of its clues.
    pub with: PhraseFields,
    /// Further fields, by the text that is drawn on the clue.
    pub labels: BTreeMap<String, PhraseFields>,
    /// Its clues list their cells the other way round.
    pub reversed: bool,
    /// It makes a clue of each of these columns, counted from 1.
    pub columns: Vec<u8>,
    /// A rule about unmarked edges takes its numbers from the clues of this kind.
    pub follows: Option<String>,

    #[serde(skip)]
    pub kind: Option<Arc<Kind>>,
    #[serde(skip)]
    pub(super) vocabulary: FxHashSet<String>,
    #[serde(skip)]
    nouns: Vec<String>,
}

/// What is stated of cages, in sentences that may be far apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CageFact {
    Total,
    Distinct,
    Repeats,
    EqualTotals,
}

/// What the groups of digits have to be, if a sentence lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Grouping {
    Bands,
    Remainders,
}

/// Fields for the clues that a phrase makes.
#[derive(Debug, Default, Deserialize)]
pub struct PhraseFields(BTreeMap<String, PhraseField>);

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum PhraseField {
    Flag(bool),
    Text(String),
}

impl PhraseFields {
    pub fn fields(&self) -> impl Iterator<Item = (&str, Field)> {
        self.0.iter().map(|(name, setting)| match setting {
            PhraseField::Flag(flag) => (name.as_str(), Field::Flag(*flag)),
            PhraseField::Text(text) => (name.as_str(), Field::Text(text.clone())),
        })
    }
}

/// How drawings become clues of one kind. Most kinds need none of it.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Handling {
    pub(super) phrases: Vec<Phrase>,
    /// The kind reads values unless a clue tells it to read digits.
    pub reads_values: bool,
    /// The kind changes cells' values.
    pub sets_values: bool,
    /// Each of these words in the text sets the flag of that name on a clue that the link names.
    pub flag_words: Vec<String>,
    /// What a text may leave open, so that only a solution can settle it.
    pub doubt: Option<Doubt>,
    pub needs_positive_value: bool,
    /// A drawing on fewer cells than this makes no clue, since the rule would say nothing.
    pub least_cells: usize,

    /// Its line is a set of different digits, so a branch or a ring is just more cells.
    pub is_set: bool,
    /// The rule does not hold for part of a line, so a line that forks is left out.
    pub needs_whole_line: bool,
    /// The kind to use instead for a line that forks.
    pub forked: Option<String>,
    pub ring: Option<Ring>,
    /// The rule is usually an extra one, stated of lines that obey another rule too.
    pub is_secondary: bool,

    pub pooling: Pooling,
    /// It may use drawings that other clues have claimed, as counting circles use an arrow's
    /// circle.
    pub shares_drawings: bool,
    /// Under fog its clue is cut up, so that each piece is checked once it is lit.
    pub in_fog: Option<SplitInto>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    /// "German whisper" alone means 5 to some and half the digits to others.
    DefaultNumber,
    /// The number of digits is no multiple of three, so they can be banded in several ways.
    Bands,
    /// A line that comes back to a region may have one sum there, or two.
    Revisits,
}

/// What becomes of a closed line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ring {
    Refused,
    /// Its first cell is not listed again.
    Once,
    /// It becomes two open lines, cut at opposite places, so that every short run of cells lies
    /// whole in one of them.
    Twice,
    /// It is opened where it crosses a region's border.
    AtBorder,
}

/// Which marked cells make one clue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pooling {
    #[default]
    All,
    Each,
    /// Two patches of one shape.
    Clones,
    /// Each set of as many cells as there are digits.
    Regions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SplitInto {
    Cells,
    Patches,
}

impl Phrase {
    /// Completes a phrase that was read from a file. Its kind is `owner`, whose table it was in, or
    /// else the kind that `means` names.
    pub(super) fn prepare(&mut self, owner: Option<&Arc<Kind>>, nouns: &str) {
        self.kind = owner.or(Registry::built_in().get(&self.means).ok()).cloned();
        if let Some(owner) = owner.filter(|_| self.means.is_empty()) {
            self.means.clone_from(&owner.name);
        }
        self.nouns = stems(nouns).collect();
        let patterns = self.needs.iter().chain([&self.name]).flat_map(Pattern::stems);
        self.vocabulary = patterns.chain(&self.nouns).cloned().chain(stems(&self.words)).collect();
    }

    pub fn handling(&self) -> &'static Handling {
        PHRASEBOOK.handling(self.kind.as_deref())
    }

    /// A clue of its kind, which the player may switch off.
    pub fn clue(&self, cells: Vec<Cell>) -> Option<Clue> {
        Some(Clue { origin: Origin::Inferred, ..Clue::new(self.kind.as_ref()?, cells) })
    }

    pub fn is_of(&self, kind: &Kind) -> bool {
        self.kind.as_ref().is_some_and(|own| own.name == kind.name)
    }

    /// The phrase is checked if the puzzle has a clue of one of these kinds. Empty if it needs no
    /// clue.
    pub fn checked_by(&self) -> impl Iterator<Item = &str> {
        self.kind.iter().map(|kind| &kind.name).chain(&self.also_checked_by).map(String::as_str)
    }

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

    /// Like [`Self::is_topic_of`], but also accepts the looser nouns that setters use.
    pub fn is_spoken_of_in(&self, words: &[Word]) -> bool {
        self.is_topic_of(words)
            || PHRASEBOOK.loose_nouns.get(&self.on).is_some_and(|it| it.is_in(words))
    }

    /// Whether the words apply a whole-grid rule only to some clues, such as cages.
    pub fn is_narrowed_by(&self, words: &[Word]) -> bool {
        let is_clue = |word: &Word| PHRASEBOOK.alarms.narrowing.is_in(std::slice::from_ref(word));
        self.on == DrawnAs::Grid
            && self.kind.is_some()
            && words.iter().any(|word| is_clue(word) && !self.knows(word))
    }

    /// Whether `word` may appear in a clause that does no more than name the rule.
    pub fn is_named_with(&self, word: &Word) -> bool {
        word.is_idle()
            || ["sudoku", "clue", "sum", "dot", "set"].iter().any(|it| word.is(it))
                && self.knows(word)
            || self.nouns.iter().chain(self.name.stems()).any(|stem| *stem == word.stem)
    }
}
