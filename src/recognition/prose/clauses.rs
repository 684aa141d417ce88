//! Matching the clauses of one sentence against the phrasebook.

use itertools::Itertools;

use super::phrase::Phrase;
use super::phrasebook::{DrawnAs, PHRASEBOOK};
use super::words::{Word, has};
use crate::colour::{Lightness, Tint};
use crate::rules::Corner;

/// How firmly a text states a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    /// Not stated at all, but it is what the drawing usually means.
    Convention,
    /// Stated or named in a sentence with words that we do not know.
    Likely,
    /// By its name alone.
    Named,
    /// In full, and every word is accounted for.
    Spelt,
}

/// One rule that a text states.
#[derive(Clone, Debug)]
pub struct Reading {
    pub phrase: &'static Phrase,
    pub confidence: Confidence,
    pub value: Option<i64>,
    pub tints: Vec<Tint>,
    /// Whether it is about thick lines or thin ones, if it says.
    pub thick: Option<bool>,
    /// The corner of a cell that it is about, if it says.
    pub corner: Option<Corner>,
    pub mentions: NumbersMentioned,
    pub sentence: Option<usize>,
    /// Whether a solution, or a count of solutions, will put it to the test.
    pub is_tried: bool,
}

/// Whether a clause speaks of digits, and whether of values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NumbersMentioned {
    pub digits: bool,
    pub values: bool,
}

impl Reading {
    pub fn new(phrase: &'static Phrase, confidence: Confidence) -> Self {
        let (value, tints) = (phrase.value, Vec::new());
        let (thick, corner, mentions) = Default::default();
        Self {
            phrase,
            confidence,
            value,
            tints,
            thick,
            corner,
            mentions,
            sentence: None,
            is_tried: false,
        }
    }

    pub fn means(&self, meaning: &str) -> bool {
        self.phrase.means == meaning
    }

    /// The phrase as these words put it.
    pub fn of(phrase: &'static Phrase, confidence: Confidence, words: &[Word]) -> Self {
        let digits = has(words, "digit") && !phrase.means_values.is_in(words);
        let mentions = NumbersMentioned { digits, values: has(words, "value") };
        Self { mentions, ..Self::new(phrase, confidence) }.looking_like(words).placed_by(words)
    }

    pub(super) fn placed_by(self, words: &[Word]) -> Self {
        let corner = words.iter().tuple_windows().find_map(|(height, side)| {
            let is_top = height.is("top") || height.is("upper");
            // The phrasebook has "lower" as "smaller".
            (is_top || height.is("bottom") || height.is("smaller")).then_some(())?;
            match (is_top, side.stem.as_str()) {
                (true, "left") => Some(Corner::TopLeft),
                (true, "right") => Some(Corner::TopRight),
                (false, "left") => Some(Corner::BottomLeft),
                (false, "right") => Some(Corner::BottomRight),
                _ => None,
            }
        });
        Self { corner, ..self }
    }

    fn looking_like(self, words: &[Word]) -> Self {
        let girth = words.iter().find(|word| word.is("thick") || word.is("thin"));
        Self { tints: tints(words), thick: girth.map(|word| word.is("thick")), ..self }
    }
}

pub fn tints(words: &[Word]) -> Vec<Tint> {
    let tint = |(place, word): (usize, &Word)| {
        let depth = match words[..place].last() {
            Some(before) if before.is("light") => Some(Lightness::Light),
            Some(before) if before.is("dark") => Some(Lightness::Dark),
            _ => None,
        };
        Some(Tint { depth, ..word.tint? })
    };
    words.iter().enumerate().filter_map(tint).unique().collect()
}

/// What was said just before a clause, and may be its subject.
#[derive(Clone, Copy)]
pub struct Preceding<'a> {
    words: &'a [Word],
    is_same_sentence: bool,
}

impl<'a> Preceding<'a> {
    pub const NONE: Self = Self::after(&[]);

    pub const fn after(sentence: &'a [Word]) -> Self {
        Self { words: sentence, is_same_sentence: false }
    }

    pub fn within(words: &'a [Word]) -> Self {
        Self { words, is_same_sentence: true }
    }

    /// Whether `words` name a whole-grid rule but apply it only to the clues just mentioned, as in
    /// "...and their totals are nonconsecutive".
    fn narrows(self, phrase: &Phrase, words: &[Word]) -> bool {
        let has_any = |list: &[&str]| list.iter().any(|word| has(words, word));
        let goes_on =
            self.is_same_sentence || has_any(&["they", "their", "them", "these", "those"]);
        goes_on && phrase.is_narrowed_by(self.words) && !has_any(&["rule", "constraint", "apply"])
    }
}

/// Splits the words into the fewest clauses that are each understood, and returns their readings.
/// `None` if there is no such split.
pub fn read(words: &[Word], context: Preceding) -> Option<Vec<Reading>> {
    const MOST_CUTS: usize = 24;
    let is_joint = |word: &Word| [",", "and", "while", "whereas"].iter().any(|it| word.is(it));
    let joints = words.iter().positions(is_joint).filter(|&place| place > 0).take(MOST_CUTS);
    let cuts: Vec<usize> = [0].into_iter().chain(joints).chain([words.len()]).collect();
    // For each cut, the best reading of the words before it: the number of clauses, their readings,
    // and the context for the next clause.
    let mut ways: Vec<Option<(usize, Vec<Reading>, Preceding)>> =
        vec![Some((0, Vec::new(), context))];
    for &end in &cuts[1..] {
        let extended = ways.iter().zip(&cuts).filter_map(|(way, &start)| {
            let (count, before, context) = way.as_ref()?;
            let words = &words[start..end];
            let readings = clause(words, *context)?;
            let is_topic = readings.iter().any(|it| it.phrase.is_placed_by(words));
            let context = if is_topic { Preceding::within(words) } else { *context };
            Some((count + 1, [&before[..], &readings].concat(), context))
        });
        ways.push(extended.min_by_key(|way| way.0));
    }
    ways.pop()?.map(|way| way.1)
}

fn clause(words: &[Word], context: Preceding) -> Option<Vec<Reading>> {
    if words.iter().all(|word| word.is_filler) {
        return Some(Vec::new());
    }
    let phrases = || PHRASEBOOK.phrases.iter().filter(|phrase| !phrase.whole);
    let spelt = phrases().filter_map(|phrase| {
        let unknown = || words.iter().filter(|word| !phrase.knows(word));
        unknown().all(|word| word.number().is_some()).then_some(())?;
        let reading = stated(phrase, words, context, Confidence::Spelt)?;
        unknown().all(|word| word.number() == reading.value).then_some(reading)
    });
    let named = phrases().filter(|phrase| {
        words.iter().all(|word| phrase.is_named_with(word))
            && phrase.name.is_in(words)
            && !phrase.unless.is_in(words)
            && !context.narrows(phrase, words)
    });
    let named = named.map(|phrase| Reading::of(phrase, Confidence::Named, words));
    [spelt.collect_vec(), named.collect_vec()].into_iter().find(|found| !found.is_empty())
}

/// The rules that a sentence which is not understood seems to state.
pub fn guess(words: &[Word]) -> Vec<Reading> {
    let phrases =
        PHRASEBOOK.phrases.iter().filter(|phrase| !phrase.whole && !phrase.is_narrowed_by(words));
    let guess = |phrase: &'static Phrase| {
        let is_named = phrase.name.is_in(words) && !phrase.unless.is_in(words);
        stated(phrase, words, Preceding::NONE, Confidence::Likely)
            .or_else(|| is_named.then(|| Reading::of(phrase, Confidence::Likely, words)))
    };
    phrases.filter_map(guess).collect()
}

fn stated(
    phrase: &'static Phrase,
    words: &[Word],
    context: Preceding,
    confidence: Confidence,
) -> Option<Reading> {
    let mut reading = Reading::of(phrase, confidence, words);
    for need in &phrase.needs {
        reading.value = need.find(words)?.number.or(reading.value);
    }
    let near = if context.is_same_sentence { context.words } else { &[] };
    if phrase.unless.is_in(words) || phrase.on != DrawnAs::Grid && phrase.unless.is_in(near) {
        return None;
    }
    if phrase.on == DrawnAs::Grid {
        // After "on a red line," what sounds like a rule for the whole grid is one for that line.
        let is_narrowed = near.iter().any(|word| word.is("line") || word.is("cage"));
        return (!is_narrowed || reading.means("remark")).then_some(reading);
    }
    let (has_own, may_borrow) = (phrase.is_placed_by(words), phrase.is_placed_by(context.words));
    if reading.tints.is_empty() && may_borrow && (context.is_same_sentence || !has_own) {
        reading = reading.looking_like(context.words);
    }
    (has_own || may_borrow).then_some(reading)
}
