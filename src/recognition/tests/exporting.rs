use itertools::Itertools;

use super::{Pad, clues, imported, solution};
use crate::formats::links::export::{export, link, picture};
use crate::formats::native::{read_puzzle, write_puzzle};
use crate::puzzle::Puzzle;
use crate::recognition::report::ImportReport;
use crate::store::bundled;

fn assert_comes_back(puzzle: &Puzzle) {
    assert_eq!(write_puzzle(&imported(&export(puzzle))), write_puzzle(puzzle));
}

#[test]
fn bundled_and_imported_puzzles_come_back_the_same() {
    for puzzle in bundled::all().step_by(7) {
        assert_comes_back(&puzzle.load().unwrap());
    }
    let foggy = Pad::new("Something new.")
        .line("#123456", "r1c1 r2c2")
        .cage("FOW", "r5c5")
        .solved(&solution());
    assert_comes_back(&Puzzle::new(foggy.import()).unwrap());
}

#[test]
fn a_kind_that_the_file_defines_is_drawn_worded_and_read_back() {
    let file = r#"
        format = 1
        size = 4
        kind.ends = { text = "A line's ends match.", draw = "line", require = "digit(clue.cells[0]) == digit(clue.cells[-1])" }
        rule = [{ kind = "ends", cells = "r1c2 r2c3" }]
    "#;
    let puzzle = read_puzzle(file, "test").unwrap();
    assert_comes_back(&puzzle);
    let json = picture(&puzzle);
    assert!(json["metadata"]["rules"].as_str().unwrap().contains("A line's ends match."));
    assert_eq!(json["lines"][0]["wayPoints"].to_string(), "[[0.5,1.5],[1.5,2.5]]");
}

#[test]
fn the_drawings_are_those_that_setters_use() {
    let file = r#"
        format = 1
        size = 9
        rule = [
            { kind = "thermo", cells = "r1c1 r1c2" },
            { kind = "arrow", cells = "r2c1 r2c2 r3c3 r3c4", bulb = 2 },
            { kind = "renban", cells = "r4c1 r4c2" },
            { kind = "between", cells = "r5c1 r5c2 r5c3" },
            { kind = "ratio", cells = "r6c1 r6c2" },
            { kind = "less", cells = "r7c2 r7c1" },
            { kind = "xv", cells = "r8c1 r8c2", value = 10 },
            { kind = "cage", cells = "r9c1 r9c2", value = 9 },
            { kind = "quad", cells = "r1c8 r1c9 r2c8 r2c9", digits = [1, 2] },
            { kind = "even", cells = "r5c8" },
            { kind = "little-killer", cells = "r8c9 r9c8", value = 5 },
            { kind = "diagonal", cells = "r1c1 r2c2 r3c3 r4c4 r5c5 r6c6 r7c7 r8c8 r9c9" },
        ]
    "#;
    let puzzle = read_puzzle(file, "test").unwrap();
    let names = "thermo,arrow,renban,between line,kropki,inequality,XV,killer,quadruple,odd/even,little killer,diagonal sudoku";
    let mut json = picture(&puzzle);
    json["metadata"]["rules"] =
        names.split(',').map(|name| format!("Normal {name} rules apply.")).join(" ").into();
    assert_eq!(clues(&imported(&link(&json))), clues(&puzzle));
}

#[test]
fn the_report_judges_links_without_their_solutions() {
    let mut nearly_full = Pad::new("");
    for (index, digit) in solution().chars().enumerate().skip(3) {
        nearly_full.0["cells"][index / 9][index % 9]["value"] = digit.to_string().into();
    }
    let misread = Pad::new("Killer cages apply.").cage("17", "r1c1 r1c2").solved(&solution());
    let rows = [nearly_full.link(), misread.link(), Pad::new("").link(), "sclN4Ig".to_owned()];
    let rows = rows.iter().map(|link| format!("{link}\t{}\n", solution())).join("");
    let minute = std::time::Duration::from_secs(60);
    let report =
        ImportReport::new(&format!("link\tsolution\n{rows}"), minute, |_| (), |_, _| ()).unwrap();
    assert_eq!(
        (report.opened, report.with_embedded_solution, report.with_published_solution),
        (3, 1, 4)
    );
    assert_eq!(report.conflict_on_embedded_solution, [0; 0]);
    let lists = [
        report.solved,
        report.conflict_on_published_solution,
        report.overconfident,
        report.refused,
    ];
    assert_eq!(lists, [[2], [3], [4], [5]]);
}

#[test]
fn chess_rules_are_stated_either_way_and_black_and_white_are_plain() {
    let file = "format = 1\nsize = 9\nrule = [{ kind = 'kings' }, { kind = 'anti-knight' }, \
                { kind = 'ratio', cells = 'r1c1 r1c2' }, { kind = 'difference', cells = 'r3c1 r3c2' }]";
    let json = picture(&read_puzzle(file, "test").unwrap());
    assert_eq!(
        (&json["metadata"]["antiking"], &json["metadata"]["antiknight"]),
        (&false.into(), &true.into())
    );
    let fills = [0, 1].map(|index| json["overlays"][index]["backgroundColor"].clone());
    assert_eq!(fills, ["#000000", "#FFFFFF"]);
}

#[test]
fn a_recognised_clue_keeps_the_setters_look() {
    let pad = Pad::new("Normal renban rules apply.").line("#123456", "r1c1 r1c2");
    let puzzle = Puzzle::new(pad.import()).unwrap();
    assert_eq!(clues(&puzzle), ["renban r1c1 r1c2"]);
    let puzzle = read_puzzle(&write_puzzle(&puzzle), "test").unwrap();
    let lines = &picture(&puzzle)["lines"];
    assert_eq!((&lines[0]["color"], &lines[1]), (&"#123456ff".into(), &serde_json::Value::Null));
}
