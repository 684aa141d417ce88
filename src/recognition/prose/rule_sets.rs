//! Rule sets that take several sentences to state. `rule_sets.toml` explains how they are read.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::clauses::{Confidence, Reading};
use super::lexicon::{Lexicon, Rewrite};
use super::phrase::Phrase;
use super::words::{Pattern, Word, stems, tokens};
use super::worked_example;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    filler: String,
    synonyms: BTreeMap<String, String>,
    sets: Vec<RuleSetWording>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct RuleSetWording {
    /// The text must match all of these for the set to be tried. They use the phrasebook's
    /// vocabulary, where the other fields use the set's own.
    pub name: Vec<Pattern>,
    pub sets_values: bool,
    pub phrases: Vec<Phrase>,
    topic: Pattern,
    remarks: Pattern,
    needs: Stems,
    facts: Stems,
    spare: Stems,
    subjects: Vec<Holder>,
    has_worked_example: bool,
    filler: String,
    synonyms: BTreeMap<String, String>,
    rewrites: Vec<Rewrite>,
    #[serde(skip)]
    lexicon: Lexicon,
}

/// Something that has facts of its own, such as a role.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Holder {
    /// Its name, then any words that stand for it in a text which has that name.
    called: Stems,
    needs: Stems,
    may: Stems,
}

#[derive(Debug, Default, Deserialize)]
#[serde(from = "String")]
struct Stems(Vec<String>);

impl From<String> for Stems {
    fn from(words: String) -> Self {
        Self(stems(&words).collect())
    }
}

impl Stems {
    fn has(&self, word: &Word) -> bool {
        self.0.contains(&word.stem)
    }
}

impl Holder {
    fn takes(&self, word: &Word) -> bool {
        self.needs.has(word) || self.may.has(word)
    }
}

pub static RULE_SETS: LazyLock<Vec<RuleSetWording>> = LazyLock::new(|| {
    let File { filler, synonyms, mut sets } =
        toml::from_str(include_str!("rule_sets.toml")).expect("a test reads it");
    for set in &mut sets {
        let synonyms = synonyms.clone().into_iter().chain(set.synonyms.clone()).collect();
        let names = set.subjects.iter().flat_map(|holder| holder.called.0.clone());
        let (filler, rewrites) =
            (format!("{filler} {}", set.filler), std::mem::take(&mut set.rewrites));
        set.phrases.iter_mut().for_each(|phrase| phrase.prepare(None, ""));
        set.lexicon = Lexicon::new(&filler, &synonyms, rewrites, names);
    }
    sets
});

/// What a rule set makes of one sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    None,
    Understood,
    /// It is on the set's topic, and says something else.
    Unknown,
}

pub struct Account {
    /// For each sentence.
    pub bearings: Vec<Bearing>,
    /// Empty unless the text states the whole set and nothing on its topic is unknown.
    pub readings: Vec<Reading>,
}

impl RuleSetWording {
    /// Reads the sentences that the phrasebook did not understand.
    pub fn read<'a>(&'static self, sentences: impl Iterator<Item = &'a str>) -> Account {
        let sentences =
            sentences.map(|it| self.lexicon.words(&tokens(&spelt_out(it)))).collect_vec();
        let all = sentences.concat();
        let is_present = |stem: &String| all.iter().any(|word| word.stem == *stem);
        let holders = self.subjects.iter().filter(|it| is_present(&it.called.0[0])).collect_vec();
        let mut tally = Tally { set: self, holders, current: None, held: BTreeSet::new() };
        let bearings = sentences.iter().map(|words| tally.add(words)).collect_vec();
        let is_in_force = !bearings.contains(&Bearing::Unknown)
            && self.needs.0.iter().all(is_present)
            && tally.is_complete();

        let reading = |phrase: &'static Phrase| {
            let reading = Reading::new(phrase, Confidence::Spelt);
            let tells_of_it =
                |words: &&Vec<Word>| phrase.needs.first().is_some_and(|it| it.is_in(words));
            let own = sentences.iter().find(tells_of_it);
            own.into_iter().fold(reading, |reading, words| reading.placed_by(words))
        };
        let stated = self.phrases.iter().filter(|phrase| {
            is_in_force
                && phrase.needs.iter().all(|it| it.is_in(&all))
                && !phrase.unless.is_in(&all)
        });
        Account { readings: stated.map(reading).collect(), bearings }
    }
}

/// The facts that each holder has been given so far.
struct Tally<'a> {
    set: &'a RuleSetWording,
    holders: Vec<&'a Holder>,
    /// The index of the holder that was named last.
    current: Option<usize>,
    held: BTreeSet<(usize, &'a str)>,
}

impl<'a> Tally<'a> {
    fn add(&mut self, words: &'a [Word]) -> Bearing {
        let set = self.set;
        let named = |word: &Word| self.holders.iter().position(|holder| holder.called.has(word));
        // "With X neighbours, a cell is a Farmer" names its subject late.
        let mut current = words.iter().find_map(named).or(self.current);
        let (mut held, mut has_fact, mut is_clear) = (Vec::new(), false, true);
        for word in words {
            if let Some(holder) = named(word) {
                current = Some(holder);
                has_fact |= self.holders[holder].needs.0.is_empty();
            } else if let Some(holder) = current.filter(|&it| self.holders[it].takes(word)) {
                held.push((holder, word.stem.as_str()));
            } else if set.facts.has(word) {
                has_fact = true;
            } else {
                let is_misplaced = set.subjects.iter().any(|holder| holder.takes(word));
                is_clear &= !is_misplaced && (word.is_idle() || set.spare.has(word));
            }
        }
        // If a sentence names a holder but gives its facts only to others, one of them may have
        // gone to the wrong holder.
        let is_given_some = |holder: usize| {
            self.holders[holder].needs.0.is_empty() || held.iter().any(|it| it.0 == holder)
        };
        is_clear &= held.is_empty() || words.iter().filter_map(named).all(is_given_some);
        let says_something = has_fact || !held.is_empty() || set.remarks.is_in(words);
        if is_clear && says_something {
            self.current = current;
            self.held.extend(held);
            Bearing::Understood
        } else if set.has_worked_example && worked_example::is_right(words) {
            Bearing::Understood
        } else if set.topic.is_in(words) || words.iter().any(|word| set.facts.has(word)) {
            Bearing::Unknown
        } else {
            Bearing::None
        }
    }

    fn is_complete(&self) -> bool {
        self.holders.iter().enumerate().all(|(index, holder)| {
            holder.needs.0.iter().all(|fact| self.held.contains(&(index, fact.as_str())))
        })
    }
}

/// A text with its signs spelt out and its figures apart from its letters, to split into tokens.
fn spelt_out(text: &str) -> String {
    const SIGNS: [(&str, &str); 13] = [
        (">=", " at least "),
        ("≥", " at least "),
        ("≤", " at most "),
        (">", " more than "),
        ("<", " less than "),
        ("≠", " not "),
        ("x/", "x over "),
        ("^", " power "),
        ("+", " plus "),
        ("−", " minus "),
        ("*", " times "),
        ("×", " times "),
        ("·", " times "),
    ];
    // Stars in pairs are emphasis.
    let text = text.to_lowercase().replace("**", "");
    let text = SIGNS.iter().fold(text, |text, (sign, word)| text.replace(sign, word));
    let mut spelt = String::new();
    for (before, letter, after) in format!(" {text} ").chars().tuple_windows() {
        if letter == '-' && !before.is_alphanumeric() && after.is_alphanumeric() {
            spelt += " minus ";
            continue;
        }
        let is_within_word = before.is_alphanumeric() && letter.is_alphanumeric();
        if is_within_word && before.is_ascii_digit() != letter.is_ascii_digit() {
            spelt.push(' ');
        }
        spelt.push(letter);
    }
    spelt
}

#[test]
fn no_set_uses_a_word_that_a_synonym_replaces() {
    for set in &*RULE_SETS {
        assert_eq!(set.lexicon.dead_words([&set.topic, &set.remarks].into_iter()), [""; 0]);
    }
}
