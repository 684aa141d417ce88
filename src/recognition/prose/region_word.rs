//! The setter's own word for the regions of a Chaos Construction, such as "tribes".

use itertools::Itertools;

use super::phrasebook::PHRASEBOOK;
use super::start_of;
use super::words::{Pattern, has, stem};

/// Its stem, if there is such a word.
pub struct RegionWord(Option<String>);

impl RegionWord {
    /// The word that a text puts third in "each row, column and ...", if we do not know it.
    pub fn of(sentences: &[String]) -> Self {
        let with = |word: &'static str| {
            let sentences = sentences.iter().map(|it| start_of(it));
            sentences
                .filter(move |it| it.to_lowercase().contains(word))
                .map(|it| PHRASEBOOK.words_as_spelt(it))
        };
        if with("chaos").chain(with("connect").filter(|it| has(it, "orthogonal"))).next().is_none()
        {
            return Self(None);
        }
        let list =
            Pattern::from("row + , column + and|or / row + , column + , + and|or".to_owned());
        Self(with("column").find_map(|words| {
            let after = list.find(&words)?.places.pop()? + 1;
            let third = words[after..].iter().find(|word| !word.is_idle())?;
            (PHRASEBOOK.is_flavour(third) || third.is("area")).then(|| third.stem.clone())
        }))
    }

    pub fn replace(&self, text: &str) -> String {
        let Some(own) = &self.0 else { return text.to_owned() };
        let pieces = text.chars().chunk_by(|letter| letter.is_alphabetic());
        let renamed = pieces.into_iter().map(|(_, letters)| {
            let word: String = letters.collect();
            if root(stem(&word.to_lowercase())) == root(own) { "region".to_owned() } else { word }
        });
        renamed.collect()
    }
}

/// Turns a stem's final "i" into "y", so that "county" and "counties" match.
fn root(stem: &str) -> String {
    stem.strip_suffix('i').map_or_else(|| stem.to_owned(), |start| format!("{start}y"))
}
