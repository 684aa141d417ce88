//! The solver reads a defined rule as the evaluator does, and a game keeps its definitions.

use itertools::Itertools;

use super::{complaints, file, puzzle};
use crate::coach::{Level, Status, judge};
use crate::formats::native::write_puzzle;
use crate::formula::Test;
use crate::grid::{Digit, Position};
use crate::puzzle::Puzzle;
use crate::rules::tests::example::{conflicts_on, position};
use crate::solver::{Stop, solve};

const KINDS: &str = include_str!("../../../../tests/language/kinds.toml");

/// Every way to finish `start` on a grid of size 4, by brute force.
fn completions(bare: &Puzzle, start: &Position) -> Vec<Position> {
    let mut found = vec![start.clone()];
    for cell in bare.grid.cells() {
        let fill = |(mut position, digit): (Position, Digit)| {
            position.digits[cell] = Some(digit);
            conflicts_on(bare, &position).is_empty().then_some(position)
        };
        found =
            found.into_iter().cartesian_product(bare.grid.digits.iter()).filter_map(fill).collect();
    }
    found
}

#[test]
fn the_solver_finds_just_the_grids_that_the_evaluator_accepts() {
    let names = puzzle(&format!("size = 4\n{KINDS}")).definitions.kinds().collect_vec();
    assert_eq!(names.len(), 15);
    for (regions, marks) in [("boxes", ""), ("chaos", " | AAAB/CABB/CCDB/CDDD")] {
        let head = format!("size = 4\nregions = '{regions}'\n");
        let bare = puzzle(&head);
        let start = position(&bare, marks);
        let grids = completions(&bare, &start);
        for kind in names.iter().filter(|kind| regions == "boxes" || kind.name != "box-wise") {
            let rule = format!("kind = '{}'\ncells = 'r2c2 r2c3 r3c3 r3c4'\nvalue = 4", kind.name);
            let puzzle = puzzle(&format!("{head}{KINDS}\n[[rule]]\n{rule}"));
            let right = grids.iter().filter(|grid| conflicts_on(&puzzle, grid).is_empty()).count();
            let search = solve(&puzzle, &start, u64::MAX, &Stop::default());
            assert_eq!(search.count, right as u64, "{} with {regions}", kind.name);
        }
    }
}

#[test]
fn definitions_are_written_so_that_they_read_back() {
    let keys = "require = ['u(grid[0])', \"1 # \\\"\\n\"]\ndefaults = { 'a b' = 1, c = 'size' }";
    for text in [
        format!("size = 4\n{KINDS}"),
        file(keys, "[Unknown]\nu = [-1, 1]\n[kind.'é x']\nRequire = '1'"),
    ] {
        let original = puzzle(&text);
        let written = write_puzzle(&original);
        assert_eq!(puzzle(&written).definitions.tables(), original.definitions.tables());
    }
}

#[test]
fn plain_demands_keep_their_shape() {
    let tests_of = |require: &str| {
        let puzzle = puzzle(&file(&format!("require = '{require}'"), ""));
        let book = &puzzle.rulebook;
        let tests = book.requirements.iter().map(|rule| book.formula.test(rule.holds).clone());
        (tests.collect_vec(), book.claims.len())
    };
    let (tests, _) = tests_of("distinct(digit(c) for c in clue.cells) == len(clue.cells)");
    assert!(matches!(tests[..], [Test::Distinct(_)]));
    let (tests, claims) = tests_of("not any(same(grid[0], c) for c in clue.cells[1:3])");
    assert!(matches!((&tests[..], claims), ([Test::Same(..), Test::Same(..)], 2)));
}

const DOUBLERS: &str = "size = 4
[unknown]
doubled = [0, 1]
[define]
'value(c)' = 'digit(c) * (1 + doubled(c))'
[kind.doublers]
require = 'all(sum(doubled(c) for c in h) == 1 for h in rows + cols + boxes)'
[[rule]]
kind = 'doublers'
[[rule]]
kind = 'cage'
cells = 'r1c1 r1c2'
value = 4
";

#[test]
fn a_mark_on_an_unknown_is_checked() {
    let puzzle = puzzle(DOUBLERS);
    assert_eq!(complaints(&puzzle, "12 | | doubled r1c1"), [""; 0]);
    assert_eq!(complaints(&puzzle, "12 | | doubled r1c2").len(), 1);
}

#[test]
fn a_grid_is_right_if_some_choice_of_unknowns_suits_it() {
    let status = |further: &str| {
        let puzzle = puzzle(&format!("{DOUBLERS}{further}"));
        judge(&puzzle, &position(&puzzle, "1234/3412/2143/4321"), Level::Rules, &Stop::default())
            .status
    };
    assert_eq!(status(""), Status::Solved);
    let rival = "[[rule]]\nkind = 'cage'\ncells = 'r3c1 r4c1'\nvalue = 8";
    assert_eq!(status(rival), Status::Conflict);
}

#[test]
fn a_value_that_raises_an_error_breaks_only_the_clues_that_read_it() {
    let define = "size = 4\n[define]\n'value(c)' = '12 // (digit(c) - 1)'\n";
    let puzzle = puzzle(&format!("{define}[[rule]]\nkind = 'value'\ncells = 'r1c1'\nvalue = 0"));
    assert_eq!(complaints(&puzzle, "1"), ["r1c1: the value of r1c1 cannot be worked out"]);
    assert_eq!(complaints(&puzzle, ".1"), [""; 0]);
}
