//! Each kind's examples, held against the evaluator and the solver.

use super::example::{self, conflicts_on, on, position};
use crate::coach::{Level, Status, judge};
use crate::grid::{Position, Solution};
use crate::puzzle::Puzzle;
use crate::rules::{ClueId, Footprint};
use crate::solver::{Stop, solve};

fn completion(puzzle: &Puzzle, position: &Position) -> Option<Solution> {
    let search = solve(puzzle, position, 1, &Stop::default());
    assert!(!search.stopped);
    search.solutions.into_iter().next()
}

/// Whether all that the last clue demands is known to hold.
fn is_settled(puzzle: &Puzzle, position: &Position) -> bool {
    let last = ClueId(puzzle.clues.len() - 1);
    let mut demands = puzzle.rulebook.requirements.iter().filter(|rule| rule.clue == last);
    on(puzzle, position, |e| demands.all(|rule| e.truth(rule.holds) == Some(true)))
}

#[test]
fn true_examples_hold_and_unfinished_ones_wait() {
    for (kind, example) in example::all() {
        let puzzle = example.puzzle(kind);
        let [right, open] = [&example.right, &example.open].map(|text| position(&puzzle, text));
        assert_eq!(conflicts_on(&puzzle, &right), [], "{kind:?}");
        assert_eq!(conflicts_on(&puzzle, &open), [], "{kind:?}");
        assert!(kind.footprint == Footprint::WholeGrid || is_settled(&puzzle, &right), "{kind:?}");
        // A clue that only states walls and joins settles itself.
        let (formula, rules) = (&puzzle.rulebook.formula, &puzzle.rulebook.requirements);
        let states_itself = rules.iter().all(|rule| formula.is_about_regions_only(rule.holds));
        let demands_nothing = rules.iter().all(|rule| rule.clue.0 + 1 < puzzle.clues.len());
        assert!(states_itself || demands_nothing || !is_settled(&puzzle, &open), "{kind:?}");
    }
}

#[test]
fn false_examples_break_their_own_kind() {
    for (kind, example) in example::all() {
        let puzzle = example.puzzle(kind);
        assert!(!example.wrong.is_empty(), "{kind:?}");
        // A kind that only changes values demands nothing, and breaks the clue that reads them.
        let blamed = &puzzle.clue(puzzle.rulebook.requirements.last().unwrap().clue).kind.name;
        assert!(*blamed == kind.name || puzzle.rulebook.values.is_some(), "{kind:?}");
        for wrong in &example.wrong {
            let found = conflicts_on(&puzzle, &position(&puzzle, wrong));
            assert!(!found.is_empty(), "{kind:?} allows {wrong}");
            for conflict in found {
                assert_eq!(conflict.kind, *blamed, "{wrong}: {}", conflict.message);
                assert!(!conflict.cells.is_empty(), "{kind:?} marks no cell on {wrong}");
            }
        }
    }
}

#[test]
fn the_solver_finishes_true_and_unfinished_examples() {
    for (kind, example) in example::all() {
        let puzzle = example.puzzle(kind);
        for text in [&example.right, &example.open] {
            let solution = completion(&puzzle, &position(&puzzle, text));
            let solution = solution.unwrap_or_else(|| panic!("{kind:?} cannot finish {text}"));
            let verdict = judge(&puzzle, &solution.position(), Level::Rules, &Stop::default());
            assert_eq!(verdict.status, Status::Solved, "{kind:?} from {text}");
        }
    }
}

#[test]
fn the_solver_finishes_false_examples_only_without_their_clue() {
    for (kind, example) in example::all() {
        let (puzzle, bare) = (example.puzzle(kind), example.puzzle_with("").unwrap());
        for text in &example.wrong {
            let mut wrong = position(&puzzle, text);
            assert_eq!(completion(&puzzle, &wrong), None, "{kind:?} from {text}");
            wrong.layers = Default::default();
            assert!(completion(&bare, &wrong).is_some(), "{text} is wrong without {kind:?}");
        }
    }
}

#[test]
fn every_kind_is_explained_and_every_placed_one_is_drawn() {
    for (kind, example) in example::all() {
        let puzzle = example.puzzle(kind);
        let clue = puzzle.clues.last().unwrap();
        let text = kind.rule.text(clue, &puzzle.grid);
        assert!(!text.is_empty() && text.iter().all(|line| line.ends_with('.')), "{kind:?}");
        assert_eq!(clue.figures().is_empty(), kind.footprint == Footprint::WholeGrid, "{kind:?}");
    }
}
