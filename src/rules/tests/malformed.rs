//! Clues of the wrong shape are refused, and odd ones of the right shape do no harm.

use super::example::{self, conflicts_on};
use crate::formats::native::read_puzzle;
use crate::grid::{Cell, DigitSet, Grid, Position, Regions, Shape};
use crate::puzzle::{Draft, Puzzle};
use crate::rules::{Field, Footprint};

#[test]
fn a_refusal_names_what_was_expected() {
    const ROW: &str = "r1c1 r1c2 r1c3 r1c4";
    let cases = [
        ("thermo", "r1c1 r1c3", "", "a line of two or more touching cells"),
        ("thermo", "r1c1 r1c2 r1c4", "", "but r1c2 does not touch r1c4"),
        ("renban", "r1c1 r1c2 r1c1", "", "but r1c1 comes twice"),
        ("nabner", "r1c1 r1c2 r3c3", "", "but r3c3 touches no cell before it"),
        ("whisper", "r1c1", "", "a line of two or more touching cells"),
        ("difference", "r1c1 r2c2", "", "two cells that share a side"),
        ("quad", ROW, "digits = [1]", "the four cells of a 2x2 square"),
        ("quad", "r1c1 r1c2 r2c1 r2c2", "digits = [1, 2, 3, 4, 1]", "at most four digits"),
        ("sandwich", "r1c1 r1c2 r1c3", "value = 2", "a whole row or column"),
        ("x-sum", "r1c2 r1c1 r1c3 r1c4", "value = 2", "listed from the clue inward"),
        ("little-killer", "r2c2 r3c3 r4c4", "value = 2", "a whole diagonal"),
        ("clone", "r1c1 r1c2", "twin = 'r3c3'", "2 cells, as many as `cells`"),
        ("clone", "r1c1", "twin = 'r9c9'", "r9c9 is off the grid"),
        ("sight", "r1c1", "directions = 'up'", "some of \"n e s w ne se sw nw\""),
        ("pointer", "r1c1", "directions = 'e s'\nvalue = 1", "one direction"),
        ("run-sums", ROW, "sums = [3, 'x']", "totals, \"?\" or \"*\""),
        ("modular", ROW, "value = 0", "must be 1 to 31"),
        ("ratio", "r1c1 r1c2", "value = 0", "at least 1"),
        ("anti-king", "r1c1", "", "takes no cells"),
    ];
    for (kind, cells, fields, expected) in cases {
        let text =
            format!("format = 1\nsize = 4\n[[rule]]\nkind = '{kind}'\ncells = '{cells}'\n{fields}");
        let error = read_puzzle(&text, "case").expect_err(kind).summary();
        assert!(error.contains(expected), "{error}");
    }
}

/// Loads a draft if it is well formed, and asks it for all that it can say. Returns whether it was.
fn exercise(draft: Draft) -> bool {
    let Ok(puzzle) = Puzzle::new(draft) else { return false };
    let mut position = Position::empty(puzzle.grid.shape);
    let digits = puzzle.grid.digits;
    for digit in [None, digits.lowest(), digits.highest()] {
        puzzle.grid.cells().for_each(|cell| position.digits[cell] = digit);
        assert!(conflicts_on(&puzzle, &position).iter().all(|found| !found.message.is_empty()));
        example::on(&puzzle, &position, |e| puzzle.rulebook.readouts(Cell::new(0, 0), e));
    }
    assert!(puzzle.rule_texts().len() > 1);
    puzzle.clues.iter().for_each(|clue| drop(clue.figures()));
    true
}

fn assert_most_loaded(loaded: &[bool]) {
    let count = loaded.iter().filter(|&&it| it).count();
    assert!(2 * count > loaded.len(), "only {count} of {} loaded", loaded.len());
}

#[test]
fn extreme_numbers_do_no_harm() {
    let mut loaded = Vec::new();
    for (kind, example) in example::all() {
        for value in [-1_000_000_000, -1, 0, 1_000_000_000] {
            let mut draft = example.puzzle(kind).draft().clone();
            let clue = draft.clues.last_mut().unwrap();
            if kind.fields.iter().any(|field| field.name == "value") {
                clue.fields.insert("value".into(), Field::Integer(value));
                loaded.push(exercise(draft));
            }
        }
    }
    assert_most_loaded(&loaded);
}

#[test]
fn unusual_grids_do_no_harm() {
    let plain = Grid::square(6, Regions::boxes(6).unwrap());
    let wide = Shape { width: 6, height: 4 };
    let grids = [
        Grid { digits: DigitSet::span(0, 5), ..plain.clone() },
        Grid { digits: DigitSet::span(1, 9), ..plain.clone() },
        Grid { digits: DigitSet::span(7, 7), latin: false, ..plain.clone() },
        Grid { shape: wide, regions: Regions::None, ..plain.clone() },
        Grid { holes: [Cell::new(1, 0), Cell::new(5, 5)].into(), ..plain },
    ];
    let mut loaded = Vec::new();
    for (kind, example) in example::all() {
        let clues = example.puzzle(kind).clues.clone();
        for grid in &grids {
            loaded.push(exercise(Draft { clues: clues.clone(), ..Draft::new(grid.clone()) }));
        }
    }
    assert_most_loaded(&loaded);
}

#[test]
fn a_line_through_every_cell_stays_small() {
    let grid = Grid::square(16, Regions::Chaos);
    let back_and_forth =
        |cell: Cell| Cell { col: [cell.col, 15 - cell.col][usize::from(cell.row % 2)], ..cell };
    for (kind, example) in example::all() {
        let is_line = matches!(kind.footprint, Footprint::Line | Footprint::Walk | Footprint::Tree);
        if is_line && kind.needs != crate::rules::Needs::FixedRegions {
            let mut clue = example.puzzle(kind).clues.last().unwrap().clone();
            clue.cells = grid.cells().map(back_and_forth).collect();
            let puzzle = Puzzle::new(Draft { clues: vec![clue], ..Draft::new(grid.clone()) });
            assert!(puzzle.unwrap().rulebook.formula.weight() < 50_000, "{kind:?}");
        }
    }
}
