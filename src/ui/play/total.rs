//! The running total of a selection.

use itertools::Itertools;

use crate::game::Game;
use crate::grid::Digit;

/// What the digits in the selected cells add up to so far, and their values where the rules give
/// them any. A lone cell has no total, and nor do cells that are all empty.
pub fn of_selection(game: &Game) -> Option<String> {
    let (seen, selection) = (game.seen(), game.selection().cells());
    let cells = selection.into_iter().filter(|&cell| seen.grid.is_playable(cell)).collect_vec();
    let digits = cells.iter().filter_map(|&cell| game.digit(cell)).collect_vec();
    if cells.len() < 2 || digits.is_empty() {
        return None;
    }
    let total: i64 = digits.iter().copied().map(Digit::number).sum();
    let worth = || {
        let terms = seen.rulebook.values.as_ref()?;
        let knowledge = seen.knowledge(game.position());
        let stated = seen.rulebook.stated_values(game.position());
        let evaluation = seen.rulebook.evaluation_given(&knowledge, &stated);
        cells.iter().try_fold(0, |sum: i64, &cell| sum.checked_add(evaluation.value(terms[cell])?))
    };
    Some(match (cells.len() - digits.len(), worth()) {
        (0, Some(worth)) => format!("total {total}, worth {worth}"),
        (0, None) => format!("total {total}"),
        (empty, _) => format!("total {total} + {empty} empty"),
    })
}
