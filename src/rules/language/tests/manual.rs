//! Runs the examples in docs/rule-language.md.

use super::super::limits;
use super::{complaints, file, puzzle, requiring};
use crate::grid::Position;
use crate::solver::{Search, Stop, solve};

const PAGE: &str = include_str!("../../../../docs/rule-language.md");

fn examples(text: &str) -> impl Iterator<Item = &str> {
    text.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next())
}

/// The first example after some words of the page.
fn example(after: &str) -> &'static str {
    examples(PAGE.split_once(after).unwrap().1).next().unwrap()
}

fn search(text: &str, limit: u64) -> Search {
    let puzzle = puzzle(text);
    solve(&puzzle, &Position::empty(puzzle.grid.shape), limit, &Stop::default())
}

#[test]
fn each_whole_puzzle_has_a_solution() {
    let whole: Vec<&str> = examples(PAGE).filter(|text| text.starts_with("size")).collect();
    assert_eq!(whole.len() + 3, examples(PAGE).count());
    whole.iter().for_each(|text| assert_eq!(search(text, 1).count, 1, "{text}"));
}

#[test]
fn the_messages_are_as_described() {
    let quoted = "the odd digits of the odd cage at r1c1 total 4, not 8";
    assert!(PAGE.contains(quoted));
    let cage = puzzle(example("## Words for the player"));
    assert_eq!(complaints(&cage, "123"), [format!("r1c1 r1c2 r1c3: {quoted}")]);
    let line = puzzle(example("the loop's variables"));
    assert_eq!(complaints(&line, "124"), ["r1c2 r1c3: r1c2 and r1c3 differ by 2, not by 1 or 3"]);
    let quoted = "the shaded cell at r1c1 is cut off from the rest";
    assert!(PAGE.contains(quoted));
    let wall = puzzle(example("### Shading"));
    assert_eq!(complaints(&wall, "| | shaded #o/o./...#"), [format!("r1c1: {quoted}")]);
}

#[test]
fn each_example_of_syntax_is_true() {
    let table = PAGE.split("### ").find(|part| part.starts_with("Syntax")).unwrap();
    let rows: Vec<&str> = table.lines().filter_map(|row| row.strip_suffix("` |")).collect();
    assert_eq!(rows.len(), 7);
    for expression in rows.iter().filter_map(|row| row.rsplit('`').next()) {
        assert!(puzzle(&file(&requiring(expression), "")).rulebook.requirements.is_empty());
    }
}

#[test]
fn the_limits_are_as_stated() {
    use limits::{CALL_DEPTH, DEFINITIONS, FORMULA_DEPTH, LENGTH, NESTING, RANGE, STEPS, WEIGHT};
    let table = PAGE.split_once("| Limit |").unwrap().1.replace(',', "");
    for limit in [STEPS, WEIGHT, FORMULA_DEPTH, RANGE, NESTING, CALL_DEPTH, LENGTH, DEFINITIONS] {
        assert!(table.contains(&format!(" {limit} ")), "{limit}");
    }
}

/// The two have the same solutions if each has as many as both together. That needs the built-in
/// kind and its twin to have different names.
fn assert_twins(head: &str, definitions: &str, kind: &str, clues: &str) -> u64 {
    let rename = |text: &str| {
        text.replace(&format!("kind.{kind}"), "kind.twin").replace(&format!("'{kind}'"), "'twin'")
    };
    let twin = rename(&format!("{definitions}{clues}"));
    let counts = [clues, &twin, &format!("{twin}\n{clues}")]
        .map(|rules| search(&format!("{head}\n{rules}"), u64::MAX).count);
    assert_eq!(counts, [counts[0]; 3]);
    counts[0]
}

#[test]
fn duel_scores_match_the_built_in_kind() {
    let head = "size = 4\nregions = 'chaos'\ngivens = \"1234\\n....\\n....\\n....\"";
    let count = |points: i64| {
        let clue = format!("[[rule]]\nkind = 'duel-score'\ncells = 'r3c2'\nvalue = {points}");
        assert_twins(head, example("### Duel scores"), "duel-score", &clue)
    };
    assert!([-2, 0, 1].map(count).iter().sum::<u64>() > 0);
}

#[test]
fn kings_match_the_built_in_kind() {
    let head = format!("size = 9\ngivens = \"186......{}\"", "\\n.........".repeat(8));
    assert!(assert_twins(&head, example("### Kings"), "kings", "[[rule]]\nkind = 'kings'") > 1);
}

#[test]
fn the_basic_roles_match_the_built_in_kind() {
    let head = "size = 4\nregions = 'chaos'\ngivens = \"1234\\n....\\n....\\n....\"";
    let count = |total: i64| {
        let cage = format!("[[rule]]\nkind = 'cage'\ncells = 'r2c2 r3c3'\nvalue = {total}");
        let [own, built_in] = [example("### The basic roles"), "[[rule]]\nkind = 'roles'\n"]
            .map(|roles| search(&format!("{head}\n{roles}{cage}"), u64::MAX).count);
        assert_eq!(own, built_in, "{total}");
        own
    };
    assert!([12, 16, 18].map(count).iter().sum::<u64>() > 0);
}
