//! Sentences that no phrase knows, read by their parts and tested.

use serde_json::json;

use super::{Pad, at, clues, solution};
use crate::puzzle::{Draft, Puzzle};

fn parsed(draft: Draft) -> Vec<String> {
    let puzzle = Puzzle::new(draft).unwrap();
    let own = puzzle.clues.iter().filter(|clue| clue.kind.open_fields);
    let mut texts: Vec<String> = own.flat_map(|clue| clue.rule_text(&puzzle.grid)).collect();
    texts.dedup();
    texts
}

/// In the solution they hold 1 4 7, 2 5 8 and 3 6 9.
const LINES: [&str; 3] = ["r1c1 r3c1", "r1c2 r3c2", "r1c3 r3c3"];

fn on_blue_lines(rules: &str, lines: &[&str]) -> Vec<String> {
    let pad = lines.iter().fold(Pad::new(rules), |pad, cells| pad.line("#0000ff", cells));
    parsed(pad.solved(&solution()).import())
}

#[test]
fn a_sentence_is_read_by_its_subject_scope_quantity_and_relation() {
    for (rules, expected) in [
        (
            "Each line multiplies to 28, 80 or 162.",
            "For each blue line, the product is 28, 80 or 162.",
        ),
        (
            "The ends of a blue line are six apart.",
            "For the two ends of each blue line, the difference is 6.",
        ),
    ] {
        assert_eq!(on_blue_lines(rules, &LINES), [expected], "{rules}");
    }
}

#[test]
fn a_weak_rule_is_believed_once_its_lines_are_too_long_to_obey_it_by_chance() {
    let rules = "Blue lines are wobbly. Neighbours on these lines differ by at most three.";
    assert_eq!(on_blue_lines(rules, &LINES), [""; 0]);
    assert_eq!(
        on_blue_lines(rules, &[&LINES[..], &["r4c1 r4c8"]].concat()),
        ["For each two neighbours on each blue line, the difference is at most 3."]
    );
}

#[test]
fn a_number_comes_from_the_text_and_never_from_the_solution() {
    for rules in [
        "Each line multiplies to 28, 80 or 160.",
        "The ends of a blue line are five apart.",
        "The ends of a blue line are some way apart.",
        "The ends of a blue line are not six apart.",
    ] {
        assert_eq!(on_blue_lines(rules, &LINES), [""; 0], "{rules}");
    }
}

#[test]
fn a_guess_that_shuffled_grids_obey_too_is_not_adopted() {
    let pad = Pad::new("Gloom.").line("#0000ff", "r1c1 r1c2").solved(&solution());
    assert_eq!(clues(&pad.import()), [""; 0]);
}

/// A grid with two solutions, in which the line from r1c1 totals 4 and 5.
fn without_solution(rules: &str) -> Draft {
    let mut pad = Pad::blank(4, rules).line("#0000ff", "r1c1 r2c1");
    let cell = |it: char| it.to_digit(10).map_or(json!({}), |value| json!({"value": value}));
    pad.0["cells"] = json!(
        ["..34", "3412", "..43", "4321"].map(|row| row.chars().map(cell).collect::<Vec<_>>())
    );
    pad.import()
}

#[test]
fn with_no_solution_a_conjecture_must_leave_exactly_one() {
    let unique = without_solution("Blue lines sum to a prime.");
    assert!(!unique.unchecked.iter().any(|part| part.contains("prime") || part.contains("lines")));
    assert_eq!(parsed(unique), ["For each blue line, the total is prime."]);
    for rules in ["Blue lines sum to at least 2.", "Blue lines sum to a multiple of 3."] {
        assert_eq!(clues(&without_solution(rules)), [""; 0], "{rules}");
    }
}

#[test]
fn a_rule_that_is_checked_already_is_not_added_again() {
    let rules = "Killer cages. A cage, however gloomy, adds up to its number, says the owl.";
    let pad = Pad::new(rules).cage("6", "r1c1 r1c2 r1c3").cage("24", "r1c7 r1c8 r1c9");
    assert_eq!(parsed(pad.solved(&solution()).import()), [""; 0]);
}

#[test]
fn which_line_is_which_stays_a_choice() {
    let rules = "Each line is either a renban or a German whisper, and you must deduce which.";
    let pad = Pad::new(rules).line("#999", "r1c1 r1c5").line("#999", "r4c1 r4c5");
    let found = clues(&pad.line("#999", "r3c3 r3c4").solved(&solution()).import());
    assert!(found.len() == 3 && found.iter().all(|it| it.starts_with("one-of")), "{found:?}");
}

#[test]
fn an_arrow_that_is_drawn_as_an_outline_has_its_direction() {
    let points = [[0.5, 0.7], [0.5, 0.84], [0.55, 0.84], [0.5, 0.9], [0.45, 0.84], [0.5, 0.84]];
    let pad =
        Pad::new("").with("lines", json!({"wayPoints": points, "color": "#000", "thickness": 4}));
    let groups = crate::recognition::groups(&pad.text(at("r5c5"), "x").import());
    assert_eq!(groups[0].members[0].fields["directions"].to_string(), "e");
}
