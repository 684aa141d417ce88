//! What a sentence says of its subject, as an expression about a list of cells `cs`.

use itertools::Itertools;

use super::grammar::{Among, Arrangement, FoundPart, GRAMMAR, find};
use crate::english::listed;
use crate::recognition::prose::{Sentence, Word, has};

#[derive(Clone, Default)]
pub struct Predicate {
    pub holds: String,
    /// The rule in words, with `$SCOPE` for what it is said of.
    pub words: String,
    pub needs_pairs: bool,
    pub is_unscoped: bool,
    pub among: Among,
    /// The indexes of the numbers in the sentence that it uses, which the scope may not use too.
    pub places: Vec<usize>,
}

/// Each claim that the sentence makes, as the predicates that it may mean.
pub fn claims(layout: Arrangement, sentence: &Sentence) -> Vec<Vec<Predicate>> {
    let all =
        [measurements(layout, sentence.words())].into_iter().chain(properties(layout, sentence));
    all.filter(|predicates| !predicates.is_empty()).collect()
}

/// Whether the clause says "not" before this place.
fn is_denied(place: usize, words: &[Word]) -> bool {
    words[..place].iter().rev().take_while(|word| !word.is(",")).any(|word| word.is("not"))
}

fn negated(holds: &str, is_denied: bool) -> String {
    format!("{}({holds})", if is_denied { "not " } else { "" })
}

/// The ways in which the sentence may relate its quantity to something.
fn measurements(layout: Arrangement, words: &[Word]) -> Vec<Predicate> {
    let Some(quantity) = find(&GRAMMAR.quantities, layout, words).into_iter().next() else {
        return Vec::new();
    };
    let of = |cells: &str| format!("[{} for cs in {cells}]", quantity.expression);
    let predicate = |relation: &FoundPart, numbers: &[usize]| {
        let list = numbers.iter().filter_map(|&place| words[place].number()).collect_vec();
        let place = numbers.first().copied().or(relation.place).or(quantity.place);
        let is_denied = !relation.part.has_not && place.is_some_and(|it| is_denied(it, words));
        let holds = (relation.expression.replace("$X", &format!("({})", quantity.expression)))
            .replace("$LIST", &format!("{list:?}"))
            .replace("$FOLLOWING", &format!("{}[0]", of("clue.later[:1]")))
            .replace("$ALL", &of("clue.later"));
        let said = relation.words.replace("$LIST", &listed(&list, "or"));
        let verb = if is_denied { "is not" } else { "is" };
        Predicate {
            holds: negated(&holds, is_denied),
            words: format!("for $SCOPE, {} {verb} {said}.", quantity.words),
            needs_pairs: quantity.part.pairs,
            is_unscoped: false,
            among: relation.part.among,
            places: numbers.to_vec(),
        }
    };
    let relations = find(&GRAMMAR.relations, layout, words);
    let predicates = relations.iter().flat_map(|relation| {
        let takes_list = relation.expression.contains("$LIST");
        let lists = if takes_list { lists_of_numbers(words) } else { vec![Vec::new()] };
        lists.iter().map(|numbers| predicate(relation, numbers)).collect_vec()
    });
    predicates.collect()
}

/// The places of the numbers in each run such as "5, 10 or 15", the last run first.
fn lists_of_numbers(words: &[Word]) -> Vec<Vec<usize>> {
    let is_joint = |word: &Word| [",", "or", "and"].iter().any(|it| word.is(it));
    let is_listed = |&place: &usize| words[place].number().is_some() || is_joint(&words[place]);
    let runs = (0..words.len()).chunk_by(is_listed);
    let runs = runs.into_iter().filter(|(is_listed, _)| *is_listed);
    let lists = runs.map(|(_, run)| run.filter(|&it| !is_joint(&words[it])).collect_vec());
    // "One" and "two" mostly count cells.
    let lists = lists.filter(|list| list.iter().any(|&it| !words[it].is_filler));
    lists.collect_vec().into_iter().rev().collect()
}

/// Each property is a claim of its own, unless the sentence offers a choice of them.
fn properties(layout: Arrangement, sentence: &Sentence) -> Vec<Vec<Predicate>> {
    let (words, sets) = (sentence.words(), sentence.digit_sets());
    let mut found = find(&GRAMMAR.properties, layout, words);
    found.retain(|it| sets.len() > 1 || !it.expression.contains("$SETS"));
    let predicate = |found: &FoundPart, is_denied: bool| {
        let said = listed(sets.iter().map(|set| set.iter().join("")), "and");
        let numbers = lists_of_numbers(words).into_iter().max_by_key(Vec::len).unwrap_or_default();
        let list = numbers.iter().filter_map(|&place| words[place].number()).collect_vec();
        let holds = found.expression.replace("$LIST", &format!("{list:?}"));
        let words = found.words.replace("$LIST", &listed(&list, "or"));
        let verb = if is_denied { "must not" } else { "must" };
        Predicate {
            holds: negated(&holds.replace("$SETS", &format!("{sets:?}")), is_denied),
            words: format!("$SCOPE {verb} {}.", words.replace("$SETS", &said)),
            needs_pairs: found.part.pairs,
            is_unscoped: found.part.unscoped,
            ..Predicate::default()
        }
    };
    let first = found.iter().filter_map(|it| it.place).min().unwrap_or(0);
    if found.len() > 1 && has(&words[first..], "or") && !has(words, "not") {
        let either = found.iter().map(|it| predicate(it, false)).reduce(|a, b| Predicate {
            holds: format!("{} or {}", a.holds, b.holds),
            words: a.words.trim_end_matches('.').to_owned()
                + &b.words.replace("$SCOPE must", ", or"),
            needs_pairs: a.needs_pairs || b.needs_pairs,
            ..a
        });
        return vec![either.into_iter().collect()];
    }
    let ways = |found: &FoundPart| match found.place.filter(|_| !found.part.has_not) {
        Some(place) if is_denied(place, words) => vec![predicate(found, true)],
        // A later "not" counts too, as in "even digits cannot touch".
        Some(_) if layout == Arrangement::Grid && has(words, "not") => vec![predicate(found, true)],
        _ => vec![predicate(found, false)],
    };
    found.iter().map(ways).collect()
}
