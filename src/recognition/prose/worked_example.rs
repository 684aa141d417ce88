//! Checking a text's worked example of 9 Kings, such as "in box 5, the rooks are 2, 4, 6 and 8".

use std::collections::BTreeSet;

use itertools::Itertools;

use super::words::Word;
use crate::rules::rooks_of;

const LABELS: [&str; 5] = ["box", "king", "rook", "entropic", "modular"];

/// Whether the words name a box, and each list of digits in them is right for the label, such as
/// "rook", just before or after it.
pub fn is_right(words: &[Word]) -> bool {
    let label = |word: &Word| LABELS.into_iter().find(|label| word.is(label));
    let is_plain = |word: &Word| word.is_idle() || word.number().is_some() || label(word).is_some();
    let king = words.iter().tuple_windows().find_map(|(a, b)| b.number().filter(|_| a.is("box")));
    let Some(king) = king.filter(|king| (1..=9).contains(king) && words.iter().all(is_plain))
    else {
        return false;
    };
    let fits = |label: &str, list: &BTreeSet<i64>| {
        let others = rooks_of(king).filter(|rook| match label {
            "rook" => true,
            "entropic" => rook % 3 != king % 3,
            "modular" => rook % 3 == king % 3,
            _ => false,
        });
        let may_have_king = label != "rook";
        others.eq(list.iter().copied().filter(|&digit| !(may_have_king && digit == king)))
    };
    let labels = words.iter().map(label).collect_vec();
    let parts = words.split(|word| label(word).is_some());
    let labels = [None].into_iter().chain(labels.into_iter().flatten().map(Some)).chain([None]);
    parts.zip(labels.tuple_windows()).all(|(part, (before, after))| {
        let list: BTreeSet<i64> = part.iter().filter_map(Word::number).collect();
        list.is_empty() || [before, after].into_iter().flatten().any(|label| fits(label, &list))
    })
}
