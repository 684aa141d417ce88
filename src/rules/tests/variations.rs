//! The fields that change what a kind reads, bans or groups.

use super::example::{self, conflicts_on, position};
use crate::formats::native::read_puzzle;
use crate::grid::Digit;

fn conflicts(file: &str, digits: &str) -> Vec<String> {
    let puzzle = read_puzzle(&format!("format = 1\n{file}"), "test").unwrap();
    conflicts_on(&puzzle, &position(&puzzle, digits)).into_iter().map(|it| it.message).collect()
}

/// Where each value is its digit's mirror image, a clue on values has to judge the mirror image of
/// a position as the plain clue judges the position.
#[test]
fn every_kind_can_read_values() {
    let counts_by_digit = ["x-sum", "numbered-room", "pointer", "sandwich"];
    for (kind, mut example) in example::all() {
        let sets_values = example.puzzle(kind).rulebook.values.is_some();
        if sets_values || counts_by_digit.contains(&kind.name.as_str()) {
            continue;
        }
        example.with.iter_mut().for_each(|rule| _ = rule.insert("reads".into(), "values".into()));
        let mirror = example.puzzle(kind).grid.size() as u8 + 1;
        let rule = example.rule_table(kind);
        let rules = format!("{rule}reads = 'values'\n[define]\n'value(c)' = '{mirror} - digit(c)'");
        let puzzle = example.puzzle_with(&rules).unwrap();
        let is_broken = |text: &String| {
            let mut position = position(&puzzle, text);
            position.digits = position.digits.map(|it| Digit::new(mirror - it.as_ref()?.get()));
            !conflicts_on(&puzzle, &position).is_empty()
        };
        assert!(!is_broken(&example.right) && !is_broken(&example.open), "{}", kind.name);
        assert!(example.wrong.iter().any(is_broken), "{}", kind.name);
    }
}

#[test]
fn a_clue_reads_what_it_is_told_to() {
    let doubled = |rule: &str, digits| {
        let values = "[define]\n'value(c)' = 'digit(c) * (2 if col(c) == 2 else 1)'";
        conflicts(&format!("size = 6\nrule = [{{ {rule} }}]\n{values}"), digits)
    };
    let thermo = "kind = 'thermo', cells = 'r1c1 r1c2', reads = 'values'";
    assert_eq!(doubled(thermo, "64"), [""; 0]);
    assert_eq!(
        doubled(thermo, "52"),
        ["the values 5 at r1c1 and 4 at r1c2 break the thermometer at r1c1"]
    );

    let cage = "kind = 'cage', cells = 'r1c1 r1c2', value = 3, reads = 'digits'";
    assert_eq!(doubled(cage, "12"), [""; 0]);
    let row = "cells = 'r1c1 r1c2 r1c3 r1c4 r1c5 r1c6', reads = 'values'";
    for (kind, value) in [("x-sum", 14), ("numbered-room", 12), ("sandwich", 3)] {
        let clue = |value| format!("kind = '{kind}', {row}, value = {value}");
        assert_eq!(doubled(&clue(value), "263145"), [""; 0], "{kind}");
        assert_eq!(doubled(&clue(value + 1), "263145").len(), 1, "{kind}");
    }
}

#[test]
fn a_negative_rule_bans_its_own_number() {
    let is_banned =
        |rules: &str, digits| !conflicts(&format!("size = 6\nrule = [{rules}]"), digits).is_empty();
    for (kind, value, banned, free) in
        [("no-ratio", 3, "26", "24"), ("nonconsecutive", 2, "13", "12"), ("no-xv", 7, "34", "14")]
    {
        let rule = format!("{{ kind = '{kind}', value = {value} }}");
        assert!(is_banned(&rule, banned) && !is_banned(&rule, free), "{kind}");
    }
    let dot = "{ kind = 'ratio', cells = 'r1c1 r1c2' }";
    assert!(!is_banned(&format!("{dot}, {{ kind = 'nonconsecutive' }}"), "12"));
    assert!(is_banned(&format!("{dot}, {{ kind = 'nonconsecutive', strict = true }}"), "12"));
}

#[test]
fn an_entropic_line_has_the_bands_that_it_names() {
    let is_right = |bands: &str, digits| {
        let rule = format!("{{ kind = 'entropic', cells = 'r1c1 r1c2 r1c3'{bands} }}");
        conflicts(&format!("size = 8\nrule = [{rule}]"), digits).is_empty()
    };
    assert!(is_right(", bands = [3, 5]", "624") && !is_right("", "624"));
    assert!(is_right("", "628") && !is_right(", bands = [3, 5]", "628"));
}

#[test]
fn a_cell_of_a_pill_may_hold_two_figures() {
    let file =
        "format = 1\nsize = 12\nrule = [{ kind = 'arrow', bulb = 2, cells = 'r1c1 r1c2 r1c3' }]";
    let puzzle = read_puzzle(file, "test").unwrap();
    let [first, second] = [0, 1].map(|index| puzzle.clues[0].cells[index]);
    for (digits, number) in [([1, 10], 110), ([10, 1], 101), ([1, 9], 19), ([12, 11], 1211)] {
        let mut position = position(&puzzle, "");
        [position.digits[first], position.digits[second]] = digits.map(|it: u8| Digit::new(it));
        let lines = example::on(&puzzle, &position, |e| puzzle.rulebook.readouts(first, e));
        assert_eq!(lines, [format!("Arrow from r1c1: circle {number}, shaft ?")]);
    }
}
