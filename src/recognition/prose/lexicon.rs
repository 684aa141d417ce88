//! Normalising a text to the vocabulary of the phrasebook, or of a rule set.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::words::{Pattern, Word, stem, stems};
use crate::colour::Tint;

/// A replacement, and the pattern of the words that it replaces.
pub type Rewrite = (String, Pattern);

#[derive(Debug, Default)]
pub struct Lexicon {
    filler: FxHashSet<String>,
    synonyms: FxHashMap<String, String>,
    rewrites: Vec<Rewrite>,
    /// Every stem in the book, sorted.
    stems: Vec<String>,
}

impl Lexicon {
    /// `others` are the stems that the rest of the book uses.
    pub fn new(
        filler: &str,
        synonyms: &BTreeMap<String, String>,
        rewrites: Vec<Rewrite>,
        others: impl IntoIterator<Item = String>,
    ) -> Self {
        let filler: FxHashSet<String> = stems(filler).collect();
        let synonyms: FxHashMap<String, String> = (synonyms.iter())
            .flat_map(|(word, others)| stems(others).map(|other| (other, word.clone())))
            .collect();
        let own = rewrites.iter().flat_map(|rewrite| rewrite.1.stems());
        let mut stems: Vec<String> =
            own.chain(&filler).chain(synonyms.keys()).cloned().chain(others).collect();
        stems.sort_unstable();
        stems.dedup();
        Self { filler, synonyms, rewrites, stems }
    }

    /// The tokens as words, with spelling corrected, synonyms replaced and rewrites applied.
    pub fn words(&self, tokens: &[String]) -> Vec<Word> {
        self.words_as_spelt(tokens.iter().map(|token| self.respelt(token)))
    }

    pub fn words_as_spelt<'a>(&self, tokens: impl Iterator<Item = &'a str>) -> Vec<Word> {
        let word = |spelt| self.word(self.synonyms.get(stem(spelt)).map_or(spelt, String::as_str));
        let mut words: Vec<Word> = tokens.map(word).collect();
        for (replacement, pattern) in &self.rewrites {
            while let Some(found) = pattern.find(&words) {
                for &place in found.places.iter().rev() {
                    words.remove(place);
                }
                let start = found.places[0];
                words.splice(start..start, replacement.split_whitespace().map(|it| self.word(it)));
            }
        }
        words
    }

    fn word(&self, word: &str) -> Word {
        let stem = stem(word).to_owned();
        Word { is_filler: self.filler.contains(&stem), tint: Tint::named(word), stem }
    }

    pub fn has(&self, stem: &str) -> bool {
        self.stems.binary_search_by(|known| known.as_str().cmp(stem)).is_ok()
    }

    /// The token itself or, if it is long and unknown, a known stem that is one typing slip away.
    fn respelt<'a>(&'a self, token: &'a str) -> &'a str {
        let stem = stem(token);
        let is_long = stem.len() > 5 || stem.len() == 5 && token.ends_with("ed");
        if self.has(stem) || !is_long || Tint::named(token).is_some() {
            return token;
        }
        let is_near = |known: &&String| {
            known.len().abs_diff(stem.len()) <= 1
                && known.as_bytes()[0] == stem.as_bytes()[0]
                && strsim::osa_distance(known, stem) == 1
        };
        // The likeliest slip is a wrong vowel: "devide" is "divide", not "decide".
        let consonants = |word: &str| word.replace(['a', 'e', 'i', 'o', 'u'], "");
        let near = self.stems.iter().filter(is_near);
        near.min_by_key(|known| consonants(known) != consonants(stem)).map_or(token, String::as_str)
    }

    /// The words of the rewrites and of `patterns` that never match, as a synonym replaces them.
    #[cfg(test)]
    pub fn dead_words<'a>(
        &'a self,
        patterns: impl Iterator<Item = &'a Pattern>,
    ) -> Vec<&'a String> {
        let patterns = patterns.chain(self.rewrites.iter().map(|rewrite| &rewrite.1));
        patterns.flat_map(Pattern::stems).filter(|stem| self.synonyms.contains_key(*stem)).collect()
    }
}
