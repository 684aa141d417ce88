use serde_json::{Value, json};

use super::{assert_known, clues, imported, solution};
use crate::formats::links::LinkError;
use crate::formats::native::write_puzzle;
use crate::grid::{Cell, DigitSet, Regions};
use crate::recognition::import;
use crate::rules::Origin;

pub fn fpuzzles() -> Value {
    let mut grid = vec![vec![json!({}); 9]; 9];
    grid[0][0] = json!({"value": 1, "given": true});
    grid[0][1] = json!({"value": 2, "centerPencilMarks": [2, 7]});
    json!({
        "size": 9, "grid": grid, "title": "Sampler", "diagonal+": true, "antiknight": true,
        "negative": ["xv"],
        "killercage": [{"cells": ["R2C1", "R2C2"], "value": "9"}],
        "ratio": [{"cells": ["R3C1", "R3C2"], "value": "3"}],
        "xv": [{"cells": ["R4C1", "R4C2"], "value": "V"}],
        "odd": [{"cell": "R5C1"}, {"cell": "R5C2"}],
        "quadruple": [{"cells": ["R6C2", "R6C1", "R7C1", "R7C2"], "values": [4, 5]}],
        "arrow": [{"cells": ["R1C5", "R1C6"], "lines": [["R1C6", "R2C7", "R3C7"]]}],
        "clone": [{"cells": ["R8C1"], "cloneCells": ["R4C8"]}],
        "littlekillersum": [{"cell": "R0C8", "direction": "DR", "value": "7"}],
        "sandwichsum": [{"cell": "R9C10", "value": "0"}],
        "renban": [{"lines": [["R9C4", "R9C5"]]}],
        "line": [{"lines": [["R9C4", "R9C5"]], "outlineC": "#F067F0", "width": 0.4, "isNewConstraint": true}],
    })
}

pub fn sudokumaker() -> Value {
    let mut cells = vec![json!({}); 16];
    cells[1] = json!({"value": 0, "given": true});
    let constraints = json!([
        {"type": 0}, {"type": 2003},
        {"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]},
        {"type": 13, "disabled": true},
        {"type": 200, "clues": [{"edge": 9, "value": 1}, {"edge": 15, "value": 2}], "negative": []},
        {"type": 300, "thermometers": [[8, 9]], "slow": true},
        {"type": 303, "clues": [{"corner": 18, "digits": [1]}]},
        {"type": 406, "lines": [[12, 13]], "groups": [10, 5]},
        {"type": 500, "clues": [{"outerCell": 2, "diagonal": -1, "value": 3}]},
    ]);
    let puzzle = json!({
        "type": "custom", "width": 4, "height": 4, "minDigit": 0, "maxDigit": 3,
        "cells": cells, "constraints": constraints,
    });
    json!({"formatVersion": "1.5.0", "puzzle": puzzle})
}

fn packed(json: &Value) -> String {
    lz_str::compress_to_base64(&json.to_string())
}

#[test]
fn fpuzzles_constraints_are_checked_and_the_setters_working_is_not_shown() {
    let expected = [
        "diagonal r9c1..r1c9",
        "anti-knight",
        "no-xv",
        "cage r2c1 r2c2 value=9",
        "ratio r3c1 r3c2 value=3",
        "xv r4c1 r4c2 value=5",
        "odd r5c1 r5c2",
        "quad r6c1 r6c2 r7c1 r7c2 digits=4,5",
        "arrow r1c5 r1c6 r2c7 r3c7 bulb=2",
        "clone r8c1 twin=r4c8",
        "little-killer r1c9 value=7",
        "sandwich r9c9..r9c1 value=0",
        "renban r9c4 r9c5",
    ];
    for site in ["https://www.f-puzzles.com/?load=", "https://sudokupad.app/fpuz", "fpuzzles"] {
        let draft = imported(&format!("{site}{}", packed(&fpuzzles())));
        assert_known(&draft, &expected);
        assert_eq!(
            draft.givens.filled().map(|given| given.0).collect::<Vec<_>>(),
            [Cell::new(0, 0)]
        );
        assert!(draft.clues.iter().all(|clue| clue.origin == Origin::Stated));
    }
}

#[test]
fn a_grid_full_of_working_is_the_solution_and_is_sealed() {
    let cell = |digit: &u8| json!({"value": digit - b'0'});
    let rows = solution().into_bytes();
    let grid: Vec<Vec<Value>> = rows.chunks(9).map(|row| row.iter().map(cell).collect()).collect();
    let draft = imported(&json!({"grid": grid}).to_string());
    assert_eq!(
        (draft.givens.filled().count(), draft.solution.as_ref().unwrap().digits.filled().count()),
        (0, 81)
    );
    assert!(!write_puzzle(&draft).contains("456789123"));
}

#[test]
fn the_text_overrules_a_named_constraint() {
    let borrowed = json!({
        "grid": vec![vec![json!({}); 9]; 9], "sandwichsum": [{"cell": "R0C1", "value": "12"}],
        "ruleset": "Normal sudoku rules apply. X-sum rules apply.",
    });
    assert_known(&imported(&borrowed.to_string()), &["x-sum r1c1..r9c1 value=12"]);
}

#[test]
fn one_unreadable_element_costs_only_itself() {
    let mut json = fpuzzles();
    json["killercage"].as_array_mut().unwrap().insert(0, json!({"cells": ["R99C1", 7]}));
    json["wormhole"] = json!([{"cell": "R1C1"}]);
    let draft = imported(&json.to_string());
    assert_eq!(clues(&draft), clues(&imported(&fpuzzles().to_string())));
    assert_eq!(draft.unchecked.len(), 2);
}

#[test]
fn sudokumaker_numbers_its_places() {
    let payload = lz_str::compress_to_encoded_uri_component(&sudokumaker().to_string());
    let draft = imported(&format!("https://sudokumaker.app/?puzzle={payload}"));
    let expected = [
        "difference r2c1 r2c2 value=1",
        "difference r2c4 r3c4 value=2",
        "thermo r3c1 r3c2 slow=true",
        "quad r3c3 r3c4 r4c3 r4c4 digits=1",
        "parity r4c1 r4c2",
        "little-killer r1c3 r2c4 value=3",
    ];
    assert_known(&draft, &expected);
    assert_eq!((draft.grid.digits, draft.grid.latin), (DigitSet::span(0, 3), true));
}

#[test]
fn a_script_is_named_and_not_kept() {
    let script = json!({"type": 1000, "definition": {"name": "Magic", "code": "alert(1)"}});
    let draft = imported(&json!({"puzzle": {"constraints": [script]}}).to_string());
    assert_eq!(draft.unchecked, ["the SudokuMaker constraint Magic"]);
    assert!(!write_puzzle(&draft).contains("alert"));
}

pub const ABBREVIATED: &str = "{ce:[[{v:1},,,],[,,,],[,,,],[,,,]],ca:[{v:'title: It\\'s'},{v:0},\
    {v:'rules: Normal sudoku rules apply. Kropki rules apply.'},{v:'solution: 1234341221434321'}],\
    o:[{ct:[0.5,1],w:0.3,h:0.3,r:t,c2:#F,c1:#0}]}";

#[test]
fn an_abbreviated_reply_reads_as_it_is_or_packed() {
    for text in [ABBREVIATED.to_owned(), format!("scl{}", lz_str::compress_to_base64(ABBREVIATED))]
    {
        let draft = imported(&text);
        assert_known(&draft, &["difference r1c1 r1c2"]);
        assert_eq!(
            (draft.title.as_deref(), Some(draft.grid.regions)),
            (Some("It's"), Regions::boxes(4))
        );
    }
}

#[test]
fn a_pack_gives_the_puzzle_that_the_link_picks() {
    let inline = format!("fpuz{}", packed(&fpuzzles()));
    let pack = packed(&json!({"puzzles": [{"puzzle": "abcdefghij"}, {"puzzle": inline}]}));
    let link = format!("https://sudokupad.app/pack{pack}");
    assert_eq!(import(&link).unwrap_err(), LinkError::ShortId("abcdefghij".into()));
    assert_eq!(imported(&format!("{link}#puzzle1")).title.unwrap(), "Sampler");
}

#[test]
fn plain_grids_read_alike() {
    let line = solution().replace(['2', '3', '5', '8'], ".");
    let rows: Vec<&str> = (0..9).map(|row| &line[9 * row..9 * row + 9]).collect();
    let ruled = |row: &&str| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..]);
    let ruled: Vec<String> = rows.iter().map(ruled).collect();
    let texts = [
        line.replace('.', "0"),
        format!("\u{feff}#ASomeone\r\n[Puzzle]\r\n{}\r\n", rows.join("\r\n")),
        format!(
            "*-----------*\n{}\n|---+---+---|\n{}",
            ruled[..3].join("\n"),
            ruled[3..].join("\n")
        ),
        format!("{line} easy\n{}\n", ".".repeat(81)),
    ];
    let expected = imported(&line);
    assert_known(&expected, &[]);
    assert_eq!(expected.givens.filled().count(), 45);
    for text in texts {
        assert_eq!(imported(&text).givens, expected.givens, "{text}");
    }
    assert_eq!(imported(&format!("#ASomeone\r{}", rows.join("\r"))).author.unwrap(), "Someone");
    assert_eq!(import(&line[1..]).unwrap_err(), LinkError::CellCount(80));
}

#[test]
fn a_compact_grid_has_blanks_and_flags() {
    let draft = imported(&format!("https://sudokupad.app/scfB2{}*xtA**B*aMe", "o".repeat(13)));
    let givens: Vec<_> =
        draft.givens.filled().map(|(cell, digit)| (cell.col, digit.get())).collect();
    assert_eq!(givens, [(0, 1), (2, 2)]);
    assert_eq!((draft.title.as_deref(), draft.author.as_deref()), (Some("A*B"), Some("Me")));
    assert_known(&draft, &["diagonal r1c1..r9c9", "diagonal r9c1..r1c9"]);
}
