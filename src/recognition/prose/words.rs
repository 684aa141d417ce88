//! Words, and patterns of them.

use itertools::Itertools;
use serde::Deserialize;

use crate::colour::Tint;

#[derive(Clone, Debug)]
pub struct Word {
    pub stem: String,
    pub is_filler: bool,
    pub tint: Option<Tint>,
}

impl Word {
    pub fn is(&self, word: &str) -> bool {
        self.stem == stem(word)
    }

    /// Whether it can stand anywhere without changing a rule.
    pub fn is_idle(&self) -> bool {
        self.is_filler || self.tint.is_some()
    }

    pub fn number(&self) -> Option<i64> {
        match self.stem.as_str() {
            "one" => Some(1),
            "two" => Some(2),
            figures => figures.parse().ok(),
        }
    }
}

pub fn has(words: &[Word], word: &str) -> bool {
    words.iter().any(|it| it.is(word))
}

pub fn stems(words: &str) -> impl Iterator<Item = String> {
    words.split_whitespace().map(|word| stem(word).to_owned())
}

/// A word without its ending, which is the same for most of its forms. A full stemmer cuts too
/// deep: it makes one word of "negator" and "negative", or of "multiplier" and "multiply".
pub fn stem(word: &str) -> &str {
    let mut stem = word;
    for (ending, shortest) in [("s", 3), ("ly", 4), ("ing", 4), ("ed", 4), ("e", 4)] {
        let rest = stem.strip_suffix(ending).filter(|_| !stem.ends_with("ss"));
        stem = rest.filter(|rest| rest.len() >= shortest).unwrap_or(stem);
    }
    stem
}

/// Splits a text into lower-case words, numbers, commas and hyphens.
pub fn tokens(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '’', '`', '´'], "").replace('×', "x");
    let text = [" - ", " – ", "—", ": "].iter().fold(text, |text, mark| text.replace(mark, ","));
    let text = text.split(' ').map(|word| wildcard(word).unwrap_or(word)).join(" ");
    let spaced = text.replace(',', " , ").replace('-', " - ").replace('&', " and ");
    let is_size = |token: &str| {
        token
            .split('x')
            .collect_tuple()
            .is_some_and(|(a, b)| [a, b].iter().all(|it| it.parse::<u8>().is_ok()))
    };
    let tokens = spaced.split(|letter: char| !letter.is_alphanumeric() && !",-".contains(letter));
    let tokens = tokens.filter(|token| !token.is_empty());
    tokens.map(|token| if is_size(token) { "nxn" } else { token }.to_owned()).collect()
}

/// A word for `?` or `*` where it stands on its own, as in `a "?" is any total`.
pub fn wildcard(word: &str) -> Option<&'static str> {
    match word.trim_matches(['"', '“', '”', '\'', '‘', '’', '(', ')', ',', '.']) {
        "?" => Some("questionmark"),
        "*" => Some("asterisk"),
        _ => None,
    }
}

/// A pattern of words, in the notation that `phrasebook.toml` describes.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "String")]
pub struct Pattern(Vec<Vec<PatternItem>>);

#[derive(Clone, Debug)]
enum PatternItem {
    OneOf(Vec<String>),
    Number,
    Gap,
    /// The next word follows at once.
    Tie,
}

impl From<String> for Pattern {
    fn from(text: String) -> Self {
        let item = |token: &str| match token {
            "#" => PatternItem::Number,
            ".." => PatternItem::Gap,
            "+" => PatternItem::Tie,
            _ => PatternItem::OneOf(token.split('|').map(|word| stem(word).to_owned()).collect()),
        };
        Self(text.split('/').map(|row| row.split_whitespace().map(item).collect()).collect())
    }
}

/// The words that a pattern matched.
#[derive(Default)]
pub struct Match {
    pub places: Vec<usize>,
    pub number: Option<i64>,
}

impl Pattern {
    pub fn stems(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flatten().flat_map(|item| match item {
            PatternItem::OneOf(stems) => &stems[..],
            _ => &[],
        })
    }

    pub fn is_in(&self, words: &[Word]) -> bool {
        self.find(words).is_some()
    }

    pub fn find(&self, words: &[Word]) -> Option<Match> {
        self.0.iter().find_map(|row| {
            // The earliest match of each stretch leaves the most room for the next.
            let mut found = Match::default();
            for stretch in row.split(|item| matches!(item, PatternItem::Gap)) {
                let from = found.places.last().map_or(0, |last| last + 1);
                (from..words.len()).find(|&start| found.extend(stretch, words, start))?;
            }
            Some(found)
        })
    }
}

impl Match {
    /// Matches `items` from the word at `start`, or changes nothing.
    fn extend(&mut self, items: &[PatternItem], words: &[Word], start: usize) -> bool {
        let fits = |item: &PatternItem, word: &Word| match item {
            PatternItem::OneOf(stems) => stems.contains(&word.stem),
            _ => word.number().is_some(),
        };
        if !items.first().is_some_and(|first| fits(first, &words[start])) {
            return false;
        }
        let (mut rest, kept) = (words.iter().enumerate().skip(start), self.places.len());
        let mut number = self.number;
        let mut is_tied = false;
        for item in items {
            if matches!(item, PatternItem::Tie) {
                is_tied = true;
                continue;
            }
            let may_skip = !std::mem::take(&mut is_tied);
            let next = rest.find(|(_, word)| fits(item, word) || !(may_skip && word.is_idle()));
            let Some((place, word)) = next.filter(|(_, word)| fits(item, word)) else {
                self.places.truncate(kept);
                return false;
            };
            self.places.push(place);
            if matches!(item, PatternItem::Number) {
                number = word.number();
            }
        }
        self.number = number;
        true
    }
}
