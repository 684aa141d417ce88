use serde_json::json;

use super::{Pad, assert_known, at, cells, clues, pairs, solution};
use crate::grid::{Cell, DigitSet, Regions, Shape};
use crate::puzzle::{Drawing, Form};
use crate::rules::Origin;

const GREEN: &str = "#67f067";
const PURPLE: &str = "#d23be7";
const GREY: &str = "#cfcfcf";

#[test]
fn lines_take_the_rule_that_the_text_gives_their_colour() {
    let cases = [
        ("Neighbours on a green line are at least five apart.", "whisper", " value=5"),
        ("Green line: adjacent digits differ by 4 or more.", "whisper", " value=4"),
        ("Green lines hold consecutive numbers in some order.", "renban", ""),
        ("Each green line is a palindrome.", "palindrome", ""),
        ("Odd and even digits alternate along green lines.", "parity", ""),
        ("No two digits on a green line are consecutive, and none repeats.", "nabner", ""),
        ("Green lines have the same total in every box that they visit.", "region-sum", ""),
        (
            "The green line is entropic. Three cells in a row on it hold a low, a middle and a high digit.",
            "entropic",
            "",
        ),
        ("No digit repeats along a green line.", "distinct-line", ""),
        ("The digits on a green line add up to 12.", "total-line", " value=12"),
    ];
    for (rules, kind, fields) in cases {
        let draft = Pad::new(rules).line(GREEN, "r1c2 r1c4 r2c5").import();
        assert_known(&draft, &[&format!("{kind} r1c2 r1c3 r1c4 r2c5{fields}")]);
        assert_eq!(draft.clues[0].origin, Origin::Inferred);
    }
}

#[test]
fn strokes_that_meet_are_one_line() {
    let pad =
        Pad::new("Purple lines are renbans.").line(PURPLE, "r1c1 r1c2").line(PURPLE, "r1c3 r1c2");
    assert_known(&pad.import(), &["renban r1c1 r1c2 r1c3"]);
    let ring = Pad::new("Purple lines are renbans.").line(PURPLE, "r1c1 r1c2 r2c2 r2c1 r1c1");
    assert_known(&ring.import(), &["renban r1c1 r1c2 r2c2 r2c1"]);
}

#[test]
fn thermometers_and_arrows_may_branch() {
    let pad = Pad::new("Thermometers rise from the bulb. An arrow's digits total its circle.")
        .stroke("lines", GREY, 20, "r1c3 r1c1 r1c2 r2c2")
        .circle(GREY, 0.8, "r1c1")
        .stroke("arrows", GREY, 3, "r5c5 r5c7")
        .stroke("arrows", GREY, 3, "r5c6 r6c6")
        .circle("#fff", 0.8, "r5c5");
    let expected = [
        "thermo r1c1 r1c2 r1c3",
        "thermo r1c1 r1c2 r2c2",
        "arrow r5c5 r5c6 r5c7",
        "arrow r5c5 r5c6 r6c6",
    ];
    assert_known(&pad.import(), &expected);
}

#[test]
fn edge_marks_and_their_negative_rules() {
    let rules = "A white dot joins consecutive digits, and a black dot a digit and its double. \
        An X totals 10 and a V totals 5. ";
    let marks = |ending: &str| {
        (Pad::new(&format!("{rules}{ending}")).circle("#fff", 0.3, "r1c1 r1c2"))
            .circle("#000", 0.3, "r2c1 r3c1")
            .text(at("r5c5 r5c6"), "X")
            .text(at("r7c5 r7c6"), "V")
    };
    let plain = [
        "difference r1c1 r1c2",
        "ratio r2c1 r3c1",
        "xv r5c5 r5c6 value=10",
        "xv r7c5 r7c6 value=5",
    ];
    let cases: [(&str, &[&str]); 4] = [
        ("Not all dots are shown.", &[]),
        ("All black dots are shown.", &["no-ratio"]),
        ("All dots are given.", &["no-ratio", "nonconsecutive"]),
        ("All Xs and Vs are given.", &["no-xv"]),
    ];
    for (ending, negatives) in cases {
        assert_known(&marks(ending).import(), &[&plain, negatives].concat());
    }
    let with_a_stranger = marks("All dots are given.").circle("#f00", 0.3, "r9c1 r9c2").import();
    assert_eq!(clues(&with_a_stranger), plain);
}

#[test]
fn all_dots_means_only_the_colours_that_the_text_explains() {
    let pad = Pad::new("Black dots show a 1:2 ratio. All dots are given.");
    assert_known(&pad.circle("#000", 0.3, "r1c1 r1c2").import(), &["ratio r1c1 r1c2", "no-ratio"]);
}

#[test]
fn a_forking_region_sum_line_is_tried_as_a_whole() {
    let forked = |tip: &str| {
        let pad = Pad::new("Blue lines are region sum lines.").line("#2ecbff", "r1c2 r1c4");
        clues(
            &pad.line("#2ecbff", &format!("r1c3 {tip}"))
                .line("#2ecbff", "r1c4 r2c4")
                .solved(&solution())
                .import(),
        )
    };
    assert_eq!(forked("r2c3"), ["forked-sum r1c2 r1c3 r1c4 r2c4 r2c3"]);
    assert_eq!(forked("r2c2"), [""; 0]);
}

#[test]
fn cages_ban_repeats_only_if_the_text_does() {
    let cage = |rules: &str| Pad::new(rules).cage("12", "r3c3 r3c4 r4c4").import();
    assert_known(&cage("Killer cages apply."), &["cage r3c3 r3c4 r4c4 value=12"]);
    assert_known(
        &cage("Cages show their totals. Digits may repeat in a cage."),
        &["cage r3c3 r3c4 r4c4 repeats=true value=12"],
    );
    let silent = cage("Cages show their totals.");
    assert_eq!(clues(&silent), ["cage r3c3 r3c4 r4c4 repeats=true value=12"]);
    assert_eq!(silent.unchecked.len(), 1);
}

#[test]
fn clues_in_cells_at_corners_and_outside() {
    let rules = "Grey circles are odd, and grey squares even. Digits in a white circle appear in \
        the four cells around it. A number outside with an arrow is the sum of that diagonal. \
        Sandwich clues apply. Equal digits are never a knight's move apart.";
    let pad = (Pad::new(rules).circle(GREY, 0.8, "r1c1"))
        .square(GREY, 0.8, 0, "r1c2")
        .circle("#fff", 0.7, "r4c4 r5c5")
        .text(at("r4c4 r5c5"), "1 2\n3")
        .text(json!([-0.5, 2.5]), "9")
        .with("arrows", json!({"wayPoints": [[-0.3, 2.3], [-0.05, 2.05]], "color": "#000"}))
        .text(json!([8.5, 9.5]), "20");
    let expected = [
        "odd r1c1",
        "even r1c2",
        "quad r4c4 r4c5 r5c4 r5c5 digits=1,2,3",
        "little-killer r1c2 r2c1 value=9",
        "sandwich r9c9..r9c1 value=20",
        "anti-knight",
    ];
    assert_known(&pad.import(), &expected);
}

#[test]
fn a_rule_that_is_changed_or_doubtful_is_only_drawn() {
    let texts = [
        "Cages show their totals, or one more.",
        "Cages show the product of their digits.",
        "All cages have the same total.",
        "Only the prime digits in a cage add up to its clue.",
        "Cages show their totals. Exactly one clue is lying.",
        "Cages show their totals. Each box has a doubler.",
        "The values in a cage add up to its clue. A haunted cell has the value 0.",
        "Cages show their totals, unless they touch the rim.",
        "Cages show the total of their haunted digits. Each box has a haunted cell.",
        "Red cages show their totals.",
        "Die Ziffern in einem Käfig ergeben die angegebene Summe.",
    ];
    for rules in texts {
        let draft = Pad::new(rules).cage("6", "r1c1 r1c2 r1c3").import();
        assert_eq!(clues(&draft), [""; 0], "{rules}");
        assert!(draft.unchecked.contains(&"the cages".to_owned()));
        assert!(matches!(draft.drawings[..], [Drawing { form: Form::Cage { .. }, .. }]));
    }
    let alike = Pad::new(
        "Renban: a line holds a consecutive set. Palindrome: a line reads the same both ways.",
    );
    assert_eq!(clues(&alike.line(GREY, "r1c1 r1c3").import()), [""; 0]);
}

#[test]
fn a_word_of_flavour_does_not_hide_a_rule() {
    let draft = Pad::new("Digits joined by a white dot of frost are consecutive.")
        .circle("#fff", 0.3, "r1c1 r1c2")
        .import();
    assert_eq!(clues(&draft), ["difference r1c1 r1c2"]);
    assert_eq!(draft.unchecked.len(), 1);
}

#[test]
fn the_solution_overrules_the_text_and_confirms_guesses() {
    let rules = "Neighbours on a green line differ by at least 5. Purple lines are renbans.";
    let pad =
        Pad::new(rules).line(GREEN, "r1c1 r1c3").line(PURPLE, "r2c1 r2c3").solved(&solution());
    let draft = pad.import();
    assert_eq!(clues(&draft), ["renban r2c1 r2c2 r2c3"]);
    assert_eq!(draft.unchecked.last().unwrap(), "the green lines");

    let foreign = Pad::new("Es gelten die üblichen Regeln.").cage("6", "r1c1 r1c2 r1c3");
    assert_eq!(clues(&foreign.solved(&solution()).import()), ["cage r1c1 r1c2 r1c3 value=6"]);
}

#[test]
fn the_playing_area_is_found_inside_its_margin() {
    let mut pad = Pad::blank(6, "Normal 4x4 sudoku rules apply. Skyscraper rules apply.");
    for square in
        ["r2c2 r2c3 r3c2 r3c3", "r2c4 r2c5 r3c4 r3c5", "r4c2 r4c3 r5c2 r5c3", "r4c4 r4c5 r5c4 r5c5"]
    {
        pad = pad.with("regions", pairs(&cells(square)));
    }
    pad.0["cells"][1][1] = json!({"value": 3});
    pad.0["cells"][0][2] = json!({"value": 2});
    let draft = pad.import();
    assert_eq!(draft.grid.shape, Shape::square(4));
    assert_eq!(draft.givens[Cell::new(0, 0)].unwrap().get(), 3);
    assert_known(&draft, &["skyscraper r1c2 r2c2 r3c2 r4c2 value=2"]);
}

#[test]
fn houses_and_digits_follow_the_text_and_the_solution() {
    let with_rules = |rules: &str| {
        let mut pad = Pad::new("");
        pad.0["metadata"]["rules"] = rules.into();
        pad
    };
    let from_zero = with_rules("Place 0 to 8 once in each row, column and box.").import();
    assert_eq!(from_zero.grid.digits, DigitSet::span(0, 8));
    assert_known(&from_zero, &[]);

    let repeats = with_rules("Normal sudoku rules do not apply. Something stranger does.").import();
    assert!(!repeats.grid.latin && repeats.grid.regions == Regions::None);
    assert!(!repeats.drawings.is_empty());

    let swapped = Pad::new("").solved(&solution().replacen("12", "21", 1)).import();
    assert!(!swapped.grid.latin && swapped.grid.regions != Regions::None);
}

#[test]
fn an_oblong_grid_keeps_its_holes() {
    let pad =
        Pad(json!({"cells": [[{}, {}, {}], [{}, {}, {}]], "metadata": {"solution": "12.231"}}));
    let grid = pad.import().grid;
    assert_eq!(grid.shape, Shape { width: 3, height: 2 });
    assert_eq!(grid.holes, [Cell::new(0, 2)].into());
}

#[test]
fn fog_is_read_in_each_of_its_forms() {
    let by_cage = Pad::new("").cage("FOGLIGHT", "r1c1 r1c2");
    let by_name = Pad::new("").cage("foglight: r1c1-r1c2", "");
    let by_list = Pad::new("").with("foglight", json!([0, 0])).with("foglight", json!([0, 1]));
    for pad in [by_cage, by_name, by_list] {
        assert_eq!(pad.import().fog.unwrap().lit, cells("r1c1 r1c2").into_iter().collect());
    }
    let trigger = json!({
        "trigger": {"type": "cellvalue", "cell": "r1c1r1c2"},
        "effect": {"type": "foglight", "cells": "r9c9"},
    });
    let fog = Pad::new("").with("triggereffect", trigger).import().fog.unwrap();
    assert_eq!(
        (&fog.triggers[0].cells, &fog.triggers[0].lights),
        (&cells("r1c1 r1c2"), &cells("r9c9"))
    );
}

#[test]
fn circles_with_no_cell_between_them_are_no_between_line() {
    let beads = Pad::blank(9, "Normal sudoku rules apply.").line("#aaaaaa", "r1c1 r1c2");
    let beads = beads.circle("#ffffff", 0.8, "r1c1").circle("#ffffff", 0.8, "r1c2");
    assert!(beads.solved(&solution()).import().clues.iter().all(|it| it.kind.name != "between"));
}
