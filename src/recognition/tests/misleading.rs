//! What an import must never do: raise a false conflict, lose a rule unsaid, or give a secret away.

use serde_json::json;

use super::{Pad, assert_known, clues, imported, solution};
use crate::coach::{Level, judge};
use crate::grid::Position;
use crate::puzzle::{Draft, Puzzle};
use crate::solver::Stop;

#[test]
fn unmarked_edges_follow_the_numbers_on_the_dots() {
    let cases = [
        ("#000", "Black dots join digits in a 1:3 ratio.", ["ratio", "no-ratio"], 3),
        (
            "#000",
            "Across a black dot, one digit is four times the other.",
            ["ratio", "no-ratio"],
            4,
        ),
        ("#fff", "Digits beside a white dot differ by 2.", ["difference", "nonconsecutive"], 2),
    ];
    for (colour, rule, [dot, negative], value) in cases {
        let pad = Pad::new(&format!("{rule} All dots are given.")).circle(colour, 0.3, "r1c1 r1c2");
        let expected =
            [format!("{dot} r1c1 r1c2 value={value}"), format!("{negative} value={value}")];
        assert_known(&pad.import(), &[&expected[0], &expected[1]]);
    }
}

#[test]
fn entropic_bands_follow_the_text() {
    let line = |size: usize, groups: &str| {
        let rules = format!(
            "Normal sudoku rules apply. Three cells in a row on a peach line hold a low, a middle \
             and a high digit{groups}."
        );
        clues(&Pad::blank(size, &rules).line("#fca", "r1c1 r1c3").import()).concat()
    };
    assert_eq!(line(8, " (1-3, 4-5, 6-8)"), "entropic r1c1 r1c2 r1c3 bands=3,5");
    assert_eq!(line(7, " (12, 345, 67)"), "entropic r1c1 r1c2 r1c3 bands=2,5");
    assert_eq!(line(9, " (1-2, 3-7, 8-9)"), "entropic r1c1 r1c2 r1c3 bands=2,7");
    assert_eq!(line(6, " (1-2, 3-4, 5-6)"), "entropic r1c1 r1c2 r1c3");
    assert_eq!(line(9, " (124, 356, 789)"), "");
    assert_eq!(line(8, ""), "");
}

#[test]
fn no_clue_is_checked_on_values_that_we_cannot_work_out() {
    let changes = [
        "A haunted cell has the value 0.",
        "On a thermometer, a ghost is worth a coin.",
        "Each box has a wizard, which doubles its value.",
    ];
    for change in changes {
        let pad = Pad::new(&format!("Values rise along a thermometer. {change}"));
        let pad = pad.line("#ccc", "r1c1 r1c3").circle("#ccc", 0.8, "r1c1");
        for draft in [pad.import(), pad.solved(&solution()).import()] {
            assert_eq!(clues(&draft), [""; 0], "{change}");
        }
    }
}

#[test]
fn what_is_said_of_cages_is_no_rule_for_the_whole_grid() {
    let texts = [
        "Cages show their totals, which are nonconsecutive.",
        "Cages show their totals. They are nonconsecutive.",
        "Cage totals: nonconsecutive.",
        "The totals of neighbouring cages are nonconsecutive.",
        "Nonconsecutive\nNeighbouring cages do not have consecutive totals.",
        "Digits on a line are all different, and disjoint.",
    ];
    for rules in texts {
        let draft = Pad::new(rules).cage("6", "r1c1 r1c2 r1c3").import();
        assert!(draft.clues.iter().all(|clue| !clue.cells.is_empty()), "{rules}");
        assert!(!draft.unchecked.is_empty(), "{rules}");
    }
    let both = Pad::new("Killer cage and nonconsecutive rules apply.").cage("4", "r1c1 r1c2");
    assert_known(&both.import(), &["cage r1c1 r1c2 value=4", "nonconsecutive"]);
}

fn first_conflict(draft: Draft) -> String {
    let puzzle = Puzzle::new(draft).unwrap();
    let verdict =
        judge(&puzzle, &Position::empty(puzzle.grid.shape), Level::Rules, &Stop::default());
    verdict.conflicts[0].message.clone()
}

#[test]
fn a_broken_puzzle_keeps_its_rules_and_is_called_broken() {
    let repeated = imported("1.1.............");
    assert_eq!(first_conflict(repeated), "1 repeats in row 1, so the puzzle is broken");

    let mut grid = vec![vec![json!({}); 4]; 4];
    grid[0][..2].clone_from_slice(&[1, 2].map(|value| json!({"value": value, "given": true})));
    let named = [
        ("killercage", json!([{"cells": ["R1C1", "R1C2"], "value": "7"}])),
        ("nonconsecutive", json!(true)),
    ];
    for (key, constraint) in named {
        let draft = imported(&json!({"size": 4, "grid": grid, key: constraint}).to_string());
        assert_eq!((draft.clues.len(), draft.unchecked.len()), (1, 0));
        assert!(first_conflict(draft).ends_with("so the puzzle is broken"));
    }
}

#[test]
fn a_sort_of_drawing_is_not_called_unchecked_if_some_of_it_is_checked() {
    let pad =
        Pad::new("Cages show their totals, and may repeat digits.").cage("6", "r1c1 r1c2 r1c3");
    assert_eq!(pad.cage("?", "r5c5 r5c6").import().unchecked, ["some of the cages"]);
}

/// In the solution, the first line is a renban and the second a whisper.
fn two_lines(rules: &str, colours: [&str; 2]) -> Vec<String> {
    let pad = Pad::new(rules).line(colours[0], "r1c1 r1c3").line(colours[1], "r2c6 r2c7");
    clues(&pad.solved(&solution()).import())
}

#[test]
fn the_solution_never_tells_which_clue_is_which() {
    let secrets = [
        "One grey loop is a renban and one is a German whisper; you must determine which is which.",
        "One grey stripe is a renban, its friend a German whisper.",
        "Each line is either a renban or a German whisper.",
        "Renban: a line holds a consecutive set. Whisper: neighbours on a line differ by at least 5. \
         Work out which is which.",
        "Deduce what the clues mean.",
    ];
    for rules in secrets {
        for colours in [["#ccc", "#cdcdcd"], ["#d23be7", "#67f067"]] {
            assert_eq!(two_lines(rules, colours), [""; 0], "{rules}");
        }
    }
    let told = "Purple lines are renbans. Green lines are German whispers. Beware!";
    assert_eq!(two_lines(told, ["#d23be7", "#67f067"]).len(), 2);

    let outside = Pad::new("A clue outside is a sandwich total, or perhaps an X-sum.");
    assert_eq!(
        clues(&outside.text(json!([0.5, -0.5]), "35").solved(&solution()).import()),
        [""; 0]
    );
}

#[test]
fn the_solution_never_tells_a_number() {
    let secrets = [
        "Green lines are whispers, on which neighbours differ by at least N.",
        "Green lines are whispers. The least difference is for you to discover.",
        "Green whisper lines have an unknown minimum difference.",
    ];
    for rules in secrets {
        assert_eq!(two_lines(rules, ["#00f", "#67f067"]), [""; 0], "{rules}");
    }
    let dots =
        Pad::new("All black Kropki dots share one secret ratio.").circle("#000", 0.3, "r1c1 r1c2");
    assert_eq!(clues(&dots.solved(&solution()).import()), [""; 0]);
}

#[test]
fn a_total_beside_a_quadruple_is_no_part_of_it() {
    let rules = "Digits in a circle appear in the four cells around it. Cages show their totals.";
    let pad = Pad::new(rules).circle("#fff", 0.45, "r1c1 r2c2").text(json!([1, 1]), "78");
    let pad = pad.cage("", "r2c2 r2c3").text(json!([1.19, 1.3]), "15");
    assert!(clues(&pad.import()).contains(&"quad r1c1 r1c2 r2c1 r2c2 digits=7,8".to_owned()));
}
