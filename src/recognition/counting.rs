//! Choosing what to infer when the link has no solution to test it on. A published puzzle has
//! exactly one, and a misread rule nearly always leaves none or many, so a count of solutions is
//! the test instead.

use super::inference::Boldness;
use crate::grid::Position;
use crate::puzzle::{Draft, Puzzle};
use crate::solver::{self, Stop};

/// The most work that one import spends on counting solutions.
const MOST_WORK: u64 = 4_000_000;
/// On a larger grid, just setting up the search would use all of `MOST_WORK`.
const MOST_CELLS: usize = 144;

/// Picks a draft by counting solutions. If `cautious` has none, nothing is inferred. If it has
/// several, the first bolder draft with exactly one is taken. Otherwise it is kept.
pub fn settle(cautious: Draft, infer: impl Fn(Boldness) -> Draft) -> Draft {
    let stop = Stop::after_work(MOST_WORK);
    match solutions(&cautious, 2, &stop) {
        Some(0) => infer(Boldness::None),
        Some(1) | None => cautious,
        Some(_) => {
            let mut tried = cautious.clues.len();
            let bolder = [Boldness::Stated, Boldness::Described, Boldness::Mentioned].into_iter();
            (bolder.take_while(|_| !stop.is_due()).map(infer))
                .filter(|it| std::mem::replace(&mut tried, it.clues.len()) != it.clues.len())
                .find(|it| solutions(it, 2, &stop) == Some(1))
                .unwrap_or(cautious)
        }
    }
}

/// How many solutions there are, up to `limit`, unless that is too much work.
pub fn solutions(draft: &Draft, limit: u64, stop: &Stop) -> Option<usize> {
    (draft.grid.shape.area() <= MOST_CELLS).then_some(())?;
    let puzzle = Puzzle::new(draft.clone()).ok()?;
    let search = solver::solve(&puzzle, &Position::empty(puzzle.grid.shape), limit, stop);
    (!search.stopped).then_some(search.solutions.len())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::recognition::import;

    /// How many clues are found in a grid with two solutions, whose cage totals 4 in one of them
    /// and 5 in the other.
    fn clues(rules: &str, total: u8) -> usize {
        let cell = |it: char| it.to_digit(10).map_or(json!({}), |value| json!({"value": value}));
        let cells =
            ["..34", "3412", "..43", "4321"].map(|row| row.chars().map(cell).collect::<Vec<_>>());
        let cages = json!([{"cells": [[0, 0], [1, 0]], "value": total}]);
        let link = json!({"cells": cells, "cages": cages, "metadata": {"rules": rules}});
        import(&link.to_string()).unwrap().clues.len()
    }

    #[test]
    fn a_doubtful_rule_is_kept_only_if_it_leaves_one_solution() {
        let rules = "Cages show their totals, as any baker of plum pies would guess.";
        assert_eq!((clues(rules, 4), clues(rules, 6)), (1, 0));
    }

    #[test]
    fn a_firm_rule_is_dropped_if_it_leaves_none() {
        let rules = "Cages show their totals. Beware!";
        assert_eq!((clues(rules, 4), clues(rules, 6)), (1, 0));
    }
}
