//! The parts of a sentence, as `grammar.toml` lists them.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::recognition::prose::{DrawnAs, Pattern, Word};

pub static GRAMMAR: LazyLock<Grammar> =
    LazyLock::new(|| toml::from_str(include_str!("grammar.toml")).expect("a test reads it"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Grammar {
    /// A sentence with one of these words is about something less than the whole grid.
    pub not_whole_grid: Pattern,
    pub subjects: Vec<Subject>,
    pub scopes: Vec<GrammarPart>,
    pub quantities: Vec<GrammarPart>,
    pub relations: Vec<GrammarPart>,
    pub properties: Vec<GrammarPart>,
}

/// How a subject's cells lie, which decides what can be said of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arrangement {
    Line,
    CircledLine,
    Arrow,
    Area,
    Pair,
    Corner,
    Cell,
    Outside,
    DiagonalClue,
    /// A box that the sentence names.
    Box,
    /// For each kind of clue in the puzzle, all the cells of its clues.
    Kinds,
    #[default]
    Grid,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Subject {
    pub says: Pattern,
    pub unless: Pattern,
    pub layout: Arrangement,
    pub drawn: Vec<DrawnAs>,
    pub noun: String,
    /// A sentence that names the colour of such a drawing is about it, whatever noun it uses.
    pub known_by_colour: bool,
    /// The figure that stands in for the setter's drawing on the character board.
    pub draw: Option<String>,
}

/// A scope, a quantity, a relation or a property.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct GrammarPart {
    /// The layouts that it applies to. Empty means all.
    on: Vec<Arrangement>,
    /// The words that name it. `None` for a default, which applies without being named.
    says: Option<Pattern>,
    unless: Pattern,
    #[serde(alias = "lists", alias = "is", alias = "holds")]
    expression: String,
    words: String,
    /// For a scope, that each of its lists is two cells. For any other part, that it needs such a
    /// scope.
    pub pairs: bool,
    /// A cell that a line comes back to counts once.
    pub each_once: bool,
    /// All the members of a group make one clue.
    pub pooled: bool,
    /// For a property, that it is about a whole clue. It then goes only with a default scope, or
    /// one that has this flag too.
    pub unscoped: bool,
    pub among: Among,
    /// A "not" in the sentence is part of its pattern, and does not reverse it.
    pub has_not: bool,
}

/// Which other clues a relation compares a clue with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Among {
    #[default]
    All,
    /// Those with the same letter.
    Label,
    Touching,
    /// Those that start in the same region.
    Region,
}

/// A part as it was found in a sentence, with the sentence's numbers filled in.
#[derive(Clone)]
pub struct FoundPart {
    pub part: &'static GrammarPart,
    pub expression: String,
    pub words: String,
    /// The index of the last word that it matched. `None` for a default.
    pub place: Option<usize>,
    pub number: Option<i64>,
}

/// The parts that the words name and those that are defaults, in the grammar's order.
pub fn find(parts: &'static [GrammarPart], layout: Arrangement, words: &[Word]) -> Vec<FoundPart> {
    let fitting = parts.iter().filter(|it| it.on.is_empty() || it.on.contains(&layout));
    let found = fitting.filter(|it| !it.unless.is_in(words)).filter_map(|part| {
        let matched = part.says.as_ref().map(|pattern| pattern.find(words).ok_or(()));
        let matched = matched.transpose().ok()?;
        let number = matched.as_ref().and_then(|it| it.number);
        let places = matched.iter().flat_map(|it| &it.places);
        let first = places.filter(|&&it| !words[it].is_filler).find_map(|&it| words[it].number());
        let [first, last] = [first.or(number), number].map(|it| it.unwrap_or_default().to_string());
        let fill = |text: &str| text.replace("$M", &first).replace("$N", &last);
        let place = matched.and_then(|it| it.places.last().copied());
        Some(FoundPart {
            part,
            expression: fill(&part.expression),
            words: fill(&part.words),
            place,
            number,
        })
    });
    found.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::native::read_puzzle;

    #[test]
    fn every_expression_loads() {
        let Grammar { scopes, quantities, relations, properties, .. } = &*GRAMMAR;
        let said = quantities.iter().chain(relations).chain(properties);
        let said = said.map(|it| {
            format!(
                "all(({}) >= 0 for cs in [clue.cells[:2] if {} else clue.cells])",
                it.expression,
                u8::from(it.pairs)
            )
        });
        for expression in scopes.iter().map(|it| format!("len({}) >= 0", it.expression)).chain(said)
        {
            let blanks = [
                ("$X", "digit(cs[0])"),
                ("$LIST", "[1]"),
                ("$SETS", "[[1]]"),
                ("$ALL", "[1]"),
                ("$FOLLOWING", "1"),
                ("$M", "1"),
                ("$N", "2"),
            ];
            let filled = blanks.iter().fold(expression, |text, (from, to)| text.replace(from, to));
            let file = format!(
                "size = 9\n[kind.it]\nrequire = '''{filled}'''\n[[rule]]\nkind = 'it'\nvalue = 1\nleast = 1\n\
                 most = 2\ndigits = [1, 2]\ndirections = 's'\ncells = 'r1c1 r1c2 r1c3 r2c1 r2c2 r2c3 r3c1 r3c2 r3c3'"
            );
            read_puzzle(&file, "grammar").unwrap_or_else(|error| panic!("{error}"));
        }
    }
}
