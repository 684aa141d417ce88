//! What the player sees of a defined kind: its conflicts, inspector lines, text and figures.

use super::{complaints, file, puzzle, requiring};
use crate::grid::Cell;
use crate::rules::tests::example::{on, position};
use crate::rules::{Figure, Hue};

#[test]
fn a_conflict_marks_the_cells_of_the_part_that_fails() {
    let line = "r1c1 r1c2 r1c3 r1c4 r1c5";
    let cases = [
        ("digit(clue.cells[0]) == 1", line),
        ("digit(clue.cells[0]) == 2 and digit(clue.cells[1]) == 1", "r1c2"),
        ("all(digit(a) < digit(b) for a, b in zip(clue.cells, clue.cells[1:]))", "r1c2 r1c3"),
        ("all([a < b for a, b in zip(ds(), ds()[1:])])", "r1c2 r1c3"),
        ("not any(digit(q) == 4 for c in clue.cells for q in near(c, [S]))", "r1c2 r2c2"),
        ("all(small(c) for c in clue.cells if digit(c) > 1)", "r1c2"),
    ];
    let define = "[define]\n'ds()' = '[digit(c) for c in clue.cells]'\n'small(c)' = 'digit(c) < 6'";
    for (expression, cells) in cases {
        let found = complaints(&puzzle(&file(&requiring(expression), define)), "261/.4");
        assert_eq!(found, [format!("{cells}: the k rule at r1c1 is broken")], "{expression}");
    }
}

#[test]
fn a_conflict_is_worded() {
    let cases = [
        (
            "require = 'digit(grid[0]) > 2'\ntext = 'Be big.'\nnoun = 'giant'",
            "the giant at r1c1 is broken: Be big.",
        ),
        (
            "require = '[1][digit(grid[0])]'\nfail = 'no'",
            "the k rule at r1c1 is broken: it points past the end of a list",
        ),
        (
            "require = 'distinct(digit(c) for c in grid[:8:7]) == 2'",
            "2 repeats in the k rule at r1c1",
        ),
        (
            "require = 'False'\nfail = \"{clue}\\u001b:\\n {{{digit(grid[0]) + digit(grid[1]):+}}}\"",
            "the k rule at r1c1 : {3, 5, 6, 7 or 8}",
        ),
        (
            "require = 'False'\nfail = '{digit(grid[0]):+} {1 // 0} {grid[digit(grid[0])]} {grid[digit(grid[1])]}'",
            "+2 ? r1c3 ?",
        ),
        (
            "require = 'False and all(c for c in grid)'\nfail = 'at {c}'",
            "the k rule at r1c1 is broken",
        ),
    ];
    let gaps = "require = 'False'\nfail = '{[1, 2, 3, 5, 6, 9][digit(grid[35]) - 1]}'";
    for (keys, message) in cases.into_iter().chain([(gaps, "1 to 3, 5, 6 or 9")]) {
        let found = complaints(&puzzle(&file(keys, "")), "2/.2");
        assert_eq!(found[0].split_once(": ").unwrap().1, message);
    }
}

#[test]
fn the_inspector_shows_derived_numbers_and_values() {
    let keys = "require = '1'\nshow = ['Run: {run(c, E)}', 'Odd: {digit(clue.cells[0]) % 2 == 1}']";
    let puzzle =
        puzzle(&file(keys, "[unknown]\nu = [0, 2]\n[define]\n'value(c)' = 'digit(c) * u(c)'"));
    let lines =
        |marks, cell| on(&puzzle, &position(&puzzle, marks), |e| puzzle.rulebook.readouts(cell, e));
    let expected = ["Value: 3", "Run: r1c2 …", "Odd: yes"];
    assert_eq!(lines("3 | AA | u r1c1", Cell::new(0, 0)), expected);
    assert_eq!(lines("/3", Cell::new(1, 0)), ["Value: 0, 3 or 6"]);
}

#[test]
fn rule_text_fills_in_the_clue_and_leaves_other_braces() {
    let keys = "require = '1'\ndefaults = { gap = 'size // 2' }\n\
        text = ['{clue.value} and {clue.gap}', 'Thirds: {1,2}, {3,4} and {']";
    let texts = puzzle(&file(keys, "")).rule_texts();
    assert_eq!(texts[2..], ["7 and 3", "Thirds: {1,2}, {3,4} and {"]);
    assert_eq!(puzzle(&file("require = 'size > 1'", "")).rule_texts()[2], "k: size > 1");
}

fn figures(keys: &str, cells: &str) -> Vec<Figure> {
    let kind = format!("size = 6\n[kind.k]\nrequire = '1'\n{keys}\n");
    puzzle(&format!("{kind}[[rule]]\nkind = 'k'\ncells = '{cells}'\nvalue = 5")).clues[0].figures()
}

#[test]
fn every_drawing_shows_any_cells_with_their_number() {
    let shapes = ["r3c3", "r1c1 r1c2", "r1c1 r2c2 r2c3", "r1c1 r4c4 r4c5", "r2c2 r2c2"];
    for draw in ["line", "arrow", "cage", "circle", "square", "edge", "outside", "shade", "corner"]
    {
        for cells in shapes {
            let drawn = format!("{:?}", figures(&format!("draw = '{draw}'"), cells));
            assert!(drawn.contains("\"5\"") && drawn.contains(&cells[..4]), "{draw}: {drawn}");
        }
    }
    assert_eq!(figures("draw = 'none'", "r1c1"), []);
}

#[test]
fn any_web_colour_becomes_a_hue() {
    for (colour, expected) in
        [("Lilac", Hue::Lilac), ("#ff0000", Hue::Red), ("gray", Hue::Grey), ("cyan", Hue::Teal)]
    {
        let drawn = figures(&format!("draw = 'line'\ncolour = '{colour}'"), "r1c1 r1c2");
        assert!(matches!(drawn[0], Figure::Line { hue, tag: Some('K'), .. } if hue == expected));
    }
}
