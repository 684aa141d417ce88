//! Named groups, and rules that take their clues from one.

use itertools::Itertools;
use serde_json::json;

use super::{Pad, at, cells, clues, pairs};
use crate::formats::native::{read_puzzle, write_puzzle_with_groups};
use crate::grid::names;
use crate::puzzle::Draft;
use crate::recognition::groups;

fn listed(draft: &Draft) -> Vec<String> {
    let lines = groups(draft).into_iter().map(|group| {
        format!("{}: {}", group.name, group.members.iter().map(|it| names(&it.cells)).join(", "))
    });
    lines.collect()
}

fn drawn(rules: &str) -> Pad {
    (Pad::new(rules).line("#2ecbff", "r1c1 r1c3").line("#2ecbff", "r1c2 r2c2"))
        .line("#67f067", "r4c1 r4c2 r5c2 r5c1 r4c1")
        .line("#ccc", "r9c3 r9c1")
        .circle("#ccc", 0.8, "r9c1")
        .cage("", "r7c7 r7c8")
        .text(json!([6.2, 6.2]), "12")
        .circle("#fff", 0.4, "r3c8 r3c9")
        .text(at("r3c8 r3c9"), "3")
        .text(json!([-0.5, 4.5]), "20")
        .text(json!([-3.0, -3.0]), "hello")
}

#[test]
fn every_drawing_is_in_a_group_whatever_was_recognised() {
    let expected = [
        "grey-thermos: r9c1 r9c2 r9c3",
        "blue-lines: r1c1 r1c2 r1c3, r1c2 r2c2",
        "green-lines: r4c1 r4c2 r5c2 r5c1 r4c1",
        "cages: r7c7 r7c8",
        "white-edge-marks: r3c8 r3c9",
        "outside-clues: r1c5 r2c5 r3c5 r4c5 r5c5 r6c5 r7c5 r8c5 r9c5",
        "other-labels: r1c1",
    ];
    for rules in ["Beware!", "Killer cages and thermometers. Blue lines are renbans."] {
        assert_eq!(listed(&drawn(rules).import()), expected);
    }
}

#[test]
fn a_rule_takes_its_clues_from_a_group() {
    let draft = drawn("Beware!").import();
    let file = write_puzzle_with_groups(&draft, &groups(&draft));
    let with = |rule: &str| read_puzzle(&format!("{file}\n[[rule]]\n{rule}"), "file");
    let cases = [
        ("kind = 'cage'\ngroup = 'cages'", "cage r7c7 r7c8 value=12", 2),
        ("kind = 'difference'\ngroup = 'white-edge-marks'", "difference r3c8 r3c9 value=3", 2),
        ("kind = 'renban'\ngroup = 'green-lines'", "renban r4c1 r4c2 r5c2 r5c1", 1),
        (
            "kind = 'renban'\ngroup = 'blue-lines'\nmerge = 'joined'",
            "renban r1c1 r1c2 r1c3 r2c2",
            2,
        ),
    ];
    for (rule, clue, explained) in cases {
        let puzzle = with(rule).unwrap();
        assert_eq!((clues(&puzzle), puzzle.artwork.len()), (vec![clue.to_owned()], explained));
    }
    let error = with("kind = 'cage'\ngroup = 'cage'").unwrap_err().to_string();
    assert!(error.contains("there is no group `cage`") && error.contains("`cages`"), "{error}");
}

#[test]
fn cages_are_chosen_by_their_colour() {
    let red = json!({"cells": pairs(&cells("r5c5 r5c6")), "value": "12", "outlineC": "#f00"});
    let found = |rules: &str| {
        clues(&Pad::new(rules).cage("3", "r1c1 r1c2").with("cages", red.clone()).import())
    };
    assert_eq!(found("Killer cages apply.").len(), 2);
    assert_eq!(found("Red cages are killer cages."), ["cage r5c5 r5c6 value=12"]);
    assert_eq!(found("Killer cages apply. Red cages are haunted."), [""; 0]);
    assert_eq!(
        found("Digits in a cage sum to its clue and do not repeat. Red cages are haunted."),
        ["cage r1c1 r1c2 value=3"]
    );
}
