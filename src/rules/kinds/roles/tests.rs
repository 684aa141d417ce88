use itertools::Itertools;

use crate::formats::native::read_puzzle;
use crate::formula::Values;
use crate::grid::Cell;
use crate::puzzle::Puzzle;
use crate::rules::tests::example::{conflicts_on, on, position};
use crate::solver::{Stop, solve};

const GRID: &str =
    "261345/543261/134652/625413/356124/412536 | AABCCC/AABCCC/AABBDD/EBBFDD/EEFFFD/EEEFFD";
const BISHOP: &str = "special = 'bishop'";

fn text(size: u8, fields: &str) -> String {
    format!("size = {size}\nregions = 'chaos'\n[[rule]]\nkind = 'roles'\n{fields}")
}

fn puzzle(fields: &str) -> Puzzle {
    read_puzzle(&text(6, fields), "test").unwrap_or_else(|error| panic!("{error}"))
}

fn lines(fields: &str, marks: &str, cell: &str) -> Vec<String> {
    let puzzle = puzzle(fields);
    on(&puzzle, &position(&puzzle, marks), |e| puzzle.rulebook.readouts(cell.parse().unwrap(), e))
}

fn messages(fields: &str, marks: &str) -> Vec<String> {
    let puzzle = puzzle(fields);
    conflicts_on(&puzzle, &position(&puzzle, marks)).into_iter().map(|c| c.message).collect()
}

fn values(fields: &str) -> String {
    let puzzle = puzzle(fields);
    let terms = puzzle.rulebook.values.as_ref().unwrap();
    on(&puzzle, &position(&puzzle, GRID), |e| {
        terms.rows().map(|row| row.iter().map(|&term| e.values(term)).join(",")).join(" / ")
    })
}

#[test]
fn the_inspector_gives_the_role_the_value_and_why() {
    let cases = [(BISHOP, "r1c1"), (BISHOP, "r2c4"), ("special = 'politician'", "r3c3")];
    let finished = cases.map(|(fields, cell)| lines(fields, GRID, cell));
    let open = [lines(BISHOP, "", "r2c2"), lines(BISHOP, "/.3 | AB/.A", "r2c2")];
    insta::assert_snapshot!(finished.iter().chain(&open).map(|l| l.join("\n")).join("\n\n"), @r"
    Value 10: Bishop, 2 ×5
    A role needs a count of 2:
    Farmer ×2: yes, 4 own cells
    Merchant ×3: no, 0 of one region
    Diplomat ×4: no, 0 other regions
    Bishop ×5: yes, it gains most
      sees 2 cells, with itself
      gain 6, from 4 to 10

    Value 10: Bishop, 2 ×5
    A role needs a count of 2:
    Farmer ×2: yes, 4 own cells
    Merchant ×3: yes, 4 of one region
    Diplomat ×4: yes, 2 other regions
    Bishop ×5: yes, it gains most
      sees 2 cells, with itself
      gain 2, from 8 to 10

    Value 16: Politician, 4 ×4
    A role needs a count of 4:
    Farmer ×2: yes, 5 own cells
    Merchant ×3: no, 2 of one region
    Diplomat ×4: no, 3 other regions
    Politician ×4: yes, it gains most
      3 runs at least its digit
      gain 8, from 8 to 16

    Value: no digit yet
    A role needs a count of its digit:
    Farmer ×2? 1-9 own cells
    Merchant ×3? 0-8 of one region
    Diplomat ×4? 0-8 other regions
    Bishop ×5?
      sees 1-8 cells, with itself

    Value 3, 6, 9, 12 or 15
    A role needs a count of 3:
    Farmer ×2? 2-8 own cells
    Merchant ×3? 1-7 of one region
    Diplomat ×4? 1-7 other regions
    Bishop ×5?
      sees 2-8 cells, with itself
      gain 3, 6, 9 or 12
    ");
}

#[test]
fn inspector_lines_fit_a_narrow_panel() {
    for (special, marks) in itertools::iproduct!(["bishop", "politician"], ["", "261345", GRID]) {
        let puzzle = puzzle(&format!("special = '{special}'"));
        on(&puzzle, &position(&puzzle, marks), |e| {
            for line in puzzle.grid.cells().flat_map(|cell| puzzle.rulebook.readouts(cell, e)) {
                assert!(line.chars().count() <= 35, "{line}");
            }
        });
    }
}

#[test]
fn a_wrong_mark_or_role_clue_is_explained_with_numbers() {
    let clue =
        |role: &str| format!("{BISHOP}\n[[rule]]\nkind = 'role'\ncells = 'r1c1'\nrole = '{role}'");
    let cases = [
        messages(BISHOP, "3 | AA/AB | bishop r1c1"),
        messages(BISHOP, "6 | | bishop r1c1"),
        messages(BISHOP, &format!("{GRID} | bishop r3c1")),
        messages(&clue("merchant"), "4 | AA/AA"),
        messages(&clue("none"), "2 | AA"),
        messages(&clue("politician"), ""),
    ];
    insta::assert_snapshot!(cases.concat().join("\n"), @r"
    r1c1 cannot be the Bishop: it sees 1 cell, itself included, and needs 3
    r1c1 cannot be the Bishop: no region has room for it to see so many cells
    r3c1 cannot be the Bishop: it would gain 1 and r1c1 6
    r1c1 must be a Merchant, but it has 0 ring cells of one other region, fewer than its digit
    r1c1 must have no role, but it qualifies as a Farmer (at least 2 own cells around it, itself included)
    r1c1 must be its region's Politician, but the puzzle has no such role
    ");
}

#[test]
fn a_value_is_explained_by_the_roles_that_are_left() {
    let puzzle = puzzle(BISHOP);
    let reason = |marks| {
        on(&puzzle, &position(&puzzle, marks), |e| {
            puzzle.rulebook.explain_value(Cell::new(0, 0), None, e)
        })
    };
    insta::assert_snapshot!(["4", "2 | AA", GRID].map(|marks| reason(marks).unwrap()).join("\n"), @r"
    it may be a Farmer or the Bishop and is no Merchant (at most 3 ring cells of one other region) or Diplomat (at most 3 other regions in its ring)
    it qualifies as a Farmer (at least 2 own cells around it, itself included) and may be a Merchant, a Diplomat or the Bishop
    it is its region's Bishop
    ");
}

#[test]
fn a_bishop_that_misses_a_value_says_what_it_is_worth() {
    let (puzzle, wanted) = (puzzle(BISHOP), Some(Values::only(9)));
    let reason = on(&puzzle, &position(&puzzle, GRID), |e| {
        puzzle.rulebook.explain_value(Cell::new(0, 0), wanted, e)
    });
    assert_eq!(reason.unwrap(), "as the Bishop it is worth 10");
}

#[test]
fn the_politician_counts_the_runs_that_reach_its_digit() {
    insta::assert_snapshot!(values("special = 'politician'"), @"4,12,4,6,8,10 / 10,8,9,8,12,4 / 4,9,16,6,5,6 / 6 or 12,8,5,8,4,6 / 6 or 12,10,6,5,6,8 / 8,4,6,10,6,12");
}

#[test]
fn a_files_own_role_can_restate_the_built_in_ones() {
    let bishop = "special = 'cleric'\nvalue = '5 * digit(c)'\n\
        condition = '1 + sum(len(run(c, d)) for d in DIAG) >= digit(c)'";
    let politician = "special = 'mayor'\n\
        value = 'digit(c) * (1 + sum(sum(digit(q) for q in run(c, d)) >= digit(c) for d in ORTH))'";
    for (own, built_in) in [(bishop, BISHOP), (politician, "special = 'politician'")] {
        assert_eq!(values(own), values(built_in));
        let count = |fields: &str| {
            let clue = "[[rule]]\nkind = 'cage'\ncells = 'r2c2 r2c3'\nvalue = 17";
            let puzzle = read_puzzle(&text(4, &format!("{fields}\n{clue}")), "test").unwrap();
            let start = position(&puzzle, "1234");
            solve(&puzzle, &start, u64::MAX, &Stop::default()).count
        };
        assert!(count(own) > 0);
        assert_eq!(count(own), count(built_in));
    }
}

#[test]
fn an_own_role_reads_basic_values_and_is_broken_by_an_error() {
    let heir = "special = 'Heir'\ncondition = 'digit(c) == 2'\nvalue = 'value(c) + 100'";
    assert_eq!(lines(heir, GRID, "r1c1")[0], "Value 104: Heir");
    let faulty = "special = 'heir'\nvalue = '12 // (digit(c) - 1)'";
    assert_eq!(messages(faulty, "1"), ["the Heir role cannot be worked out for r1c1"]);
}

#[test]
fn a_malformed_role_is_refused() {
    let cases = [
        ("special = 'bishp'", "did you mean `bishop`?"),
        ("special = 'heir'\ncondition = 'True'", "needs `value`"),
        ("value = '1'", "needs a role named in `special`"),
        ("special = 'farmer'\nvalue = '1'", "needs a new name"),
        ("special = 'heir'\nvalue = 'digt(c)'", "did you mean `digit`?"),
        ("special = 'heir'\nvalue = 'c'", "expected a number, not a cell"),
        ("special = 'heir'\nvalue = '1'\n[unknown]\nheir = [0, 1]", "names both"),
        ("[[rule]]\nkind = 'role'\ncells = 'r1c1'\nrole = 'famer'", "did you mean `farmer`?"),
        ("[define]\n'value(c)' = '1'", "cannot stand beside a defined `value(c)`"),
    ];
    for (fields, expected) in cases {
        let message = read_puzzle(&text(6, fields), "test").unwrap_err().message;
        assert!(message.contains(expected), "{fields}: {message}");
    }
}
