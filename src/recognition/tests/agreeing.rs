//! Links mean here what they mean in the programs that wrote them, and look the same.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Pad, assert_known, at, cells, clues, imported, pairs, solution};
use crate::colour::Colour;
use crate::grid::Cell;
use crate::puzzle::{Align, Draft, Drawing, Form, Plane, Text};

const RED: Colour = Colour::rgb(0xff0000);

/// Everything that the setter drew, from the bottom up.
fn painted(draft: &Draft) -> Vec<&Drawing> {
    draft.drawings.iter().chain(&draft.artwork).sorted_by_key(|it| (it.plane, it.order)).collect()
}

fn texts(draft: &Draft) -> Vec<(&Text, Option<Colour>)> {
    let drawings = painted(draft).into_iter();
    drawings
        .filter_map(|it| if let Form::Text(text) = &it.form { Some((text, it.fill)) } else { None })
        .collect()
}

/// Each fog trigger, as the names of its cells and of those that it lights.
fn triggers(draft: &Draft) -> Vec<String> {
    let triggers = draft.fog.iter().flat_map(|fog| &fog.triggers);
    triggers
        .map(|it| format!("{}>{}", it.cells.iter().join(""), it.lights.iter().join("")))
        .collect()
}

fn fpuzzles(size: usize, mut json: Value) -> Draft {
    if json["grid"].is_null() {
        json["grid"] = vec![vec![json!({}); size]; size].into();
    }
    imported(&json.to_string())
}

fn sudokumaker(constraints: Value) -> Draft {
    imported(&json!({"puzzle": {"size": 4, "constraints": constraints}}).to_string())
}

#[test]
fn what_sudokupad_does_not_show_is_neither_shown_nor_inferred() {
    let cage = pairs(&cells("r1c1 r1c2"));
    let pad = Pad::new("Digits in a cage sum to its total.")
        .with("cages", json!({"cells": cage, "value": 3, "outlineC": "#0000", "fontC": "#0000"}))
        .with("cages", json!({"cells": cage, "style": null, "unique": true}))
        .with("overlays", json!({"center": at("r1c1"), "text": "x", "color": "#0000", "textStroke": "#fff"}))
        .with("underlays", json!({"center": at("r2c2"), "width": 1, "height": 1, "backgroundColor": "red", "opacity": 0}));
    let draft = pad.import();
    assert_eq!((painted(&draft), clues(&draft)), (vec![], vec![]));
}

#[test]
fn a_cage_keeps_its_style_and_colours() {
    let draft = Pad::new("Digits in a cage sum to its total and do not repeat.")
        .with("cages", json!({"cells": pairs(&cells("r1c1 r1c2")), "value": 3, "outlineC": "red", "fontC": "#00f"}))
        .with("cages", json!({"cells": pairs(&cells("r3c3 r4c4")), "style": "extraregion", "unique": true}))
        .import();
    assert_known(&draft, &["cage r1c1 r1c2 value=3", "extra-region r3c3 r4c4"]);
    let [cage, region] = painted(&draft)[..] else { panic!() };
    assert!(
        matches!(cage.form, Form::Cage { label_colour, .. } if label_colour == Colour::rgb(0xff))
    );
    assert_eq!((cage.line_colour(), region.line, region.fill.is_some()), (Some(RED), None, true));
}

#[test]
fn svg_attributes_overrule_a_lines_own_keys() {
    let line = json!({
        "wayPoints": [at("r1c1"), at("r1c3")], "color": "blue", "stroke": "red", "stroke-width": 16,
        "stroke-dasharray": "8, 16", "stroke-linecap": "butt", "target": "overlay",
    });
    let draft = Pad::new("").with("lines", line).import();
    let (drawing, line) = (&draft.drawings[0], draft.drawings[0].line.unwrap());
    assert_eq!((line.colour, line.thickness, line.dashes), (RED, 0.25, Some([0.125, 0.25])));
    assert_eq!((line.is_round, drawing.plane), (false, Plane::Over));
}

#[test]
fn a_curve_stays_curved_and_a_straight_path_can_be_a_clue() {
    let path = |d: &str| json!({"d": d, "color": "#0f0", "thickness": 10});
    let pad = Pad::new("Adjacent digits on a green line differ by at least 5.");
    assert_known(
        &pad.clone().with("lines", path("M32e-0 32l64.0.0.0 64")).import(),
        &["whisper r1c1 r1c2 r2c2 value=5"],
    );
    let circle = pad.with("lines", path("M10 32a22 22 0 1 0 44 0a22 22 0 1 0-44 0")).import();
    assert!(matches!(circle.drawings[0].form, Form::Path(_)));
}

#[test]
fn a_fill_is_halved_unless_it_is_spelt_with_an_alpha_part() {
    let fills = [("#ff0000", 0.5), ("#ff0000ff", 1.0), ("#CFCFCF", 1.0), ("#cfcfcf", 0.5)];
    for (fill, opacity) in fills {
        assert_eq!(Pad::new("").square(fill, 1.0, 0, "r1c1").import().drawings[0].opacity, opacity);
    }
}

#[test]
fn layers_lie_in_sudokupads_order_and_masks_are_kept() {
    let draft = Pad::new("")
        .circle("#FFFFFF", 0.8, "r1c1")
        .line("#fff", "r1c1 r1c2")
        .stroke("arrows", "red", 3, "r1c1 r1c2")
        .square("#00f", 1.0, 0, "r1c1")
        .import();
    let colours =
        painted(&draft).iter().map(|it| it.line_colour().or(it.fill).unwrap()).collect_vec();
    assert_eq!(colours, [Colour::rgb(0xff), RED, Colour::WHITE, Colour::BLACK]);
}

#[test]
fn text_keeps_its_colour_anchor_and_angle() {
    let text = json!({
        "center": at("r1c1"), "text": "→", "color": "red", "angle": 30, "textAnchor": "end", "fontSize": 28,
    });
    let draft = Pad::new("").with("overlays", text).import();
    let [(text, colour)] = texts(&draft)[..] else { panic!() };
    assert_eq!((&*text.text, text.angle, text.align, text.size), ("→", 30.0, Align::End, 0.5));
    assert_eq!(colour, Some(RED));
}

#[test]
fn a_drawing_past_the_limits_is_named() {
    let draft = Pad::new("").square("red", 5000.0, 0, "r1c1").import();
    assert!(draft.drawings.is_empty() && draft.unchecked[0].contains("too large"));
}

#[test]
fn a_foglight_text_makes_its_cage_a_light() {
    let draft = Pad::new("")
        .with("cages", json!({"cells": pairs(&cells("r1c2 r1c1"))}))
        .text(json!([0.2, 0.2]), "FOGLIGHT")
        .import();
    assert_known(&draft, &[]);
    assert_eq!(draft.fog.unwrap().lit, BTreeSet::from([Cell::new(0, 0), Cell::new(0, 1)]));
}

#[test]
fn whole_grid_rules_are_checked_or_listed() {
    let mut pad = Pad::new("");
    pad.0["global"] = json!(["nonconsecutive", "disjoint", "antixv", "anticat"]);
    pad.0["metadata"]["grids"] = json!([{"top": 0, "left": 0, "width": 4, "height": 4, "rules": "Anti-knight rules apply."}]);
    let draft = pad.import();
    assert_eq!(clues(&draft), ["disjoint", "no-xv", "nonconsecutive"]);
    let listed = draft.unchecked.join("\n");
    assert!(
        listed.contains("anticat") && listed.contains("r1c1 to r4c4: \"Anti-knight"),
        "{listed}"
    );
}

#[test]
fn hidden_cages_may_restate_the_rows_and_columns() {
    let mut pad = Pad::blank(4, "").solved("1234341221434321");
    pad.0["metadata"]["norowcol"] = true.into();
    assert!(!pad.import().grid.latin);
    let shape = pad.import().grid.shape;
    let lines = (0..4).flat_map(|it| [shape.row(it).collect_vec(), shape.column(it).collect_vec()]);
    let hidden = |line: Vec<Cell>| json!({"cells": pairs(&line), "unique": true, "hidden": true});
    assert!(lines.fold(pad, |pad, line| pad.with("cages", hidden(line))).import().grid.latin);
}

#[test]
fn fpuzzles_has_metadata_and_triggers_too() {
    let trigger = json!({
        "trigger": {"type": "cellvalue", "cell": "r1c1"}, "effect": {"type": "foglight", "cells": "r4c4"},
    });
    let metadata = json!({"solution": solution(), "norowcol": true});
    let draft = fpuzzles(9, json!({"metadata": metadata, "triggereffect": [trigger]}));
    assert_eq!(triggers(&draft), ["r1c1>r4c4"]);
    assert!(draft.solution.is_some() && !draft.grid.latin);
}

#[test]
fn fpuzzles_shows_the_setters_marks_and_colours() {
    let mut grid = vec![vec![json!({}); 4]; 4];
    grid[0][0] = json!({"centerPencilMarks": [1, 2], "cornerPencilMarks": [3, 4], "c": 2});
    let draft = fpuzzles(4, json!({"grid": grid}));
    assert_eq!(texts(&draft).iter().map(|it| &it.0.text).collect_vec(), ["3", "4", "12"]);
    assert_eq!(painted(&draft)[0].fill, Some(Colour::rgb(0xffa0a0)));
}

#[test]
fn fpuzzles_negative_ratios_and_entropic_bands_follow_the_puzzle() {
    let dot = json!([{"cells": ["R1C1", "R1C2"], "value": "3"}]);
    let line = json!([{"lines": [["R2C1", "R2C2", "R2C3"]]}]);
    assert_known(
        &fpuzzles(8, json!({"ratio": dot, "negative": ["ratio"], "entropicline": line})),
        &["ratio r1c1 r1c2 value=3", "no-ratio value=3", "entropic r2c1 r2c2 r2c3 bands=3,5"],
    );
}

#[test]
fn a_named_clue_keeps_the_setters_look() {
    let path = json!([["R1C1", "R1C2"]]);
    let line = json!([{"lines": path, "outlineC": "red", "width": 0.5, "isNewConstraint": true}]);
    let drafts = [
        fpuzzles(4, json!({"renban": [{"lines": path}], "line": line})),
        sudokumaker(
            json!([{"type": 400, "lines": [[0, 1]], "style": {"color": "#ff0000", "thickness": 0.25}}]),
        ),
    ];
    for draft in drafts {
        assert_known(&draft, &["renban r1c1 r1c2"]);
        let [line] = &draft.artwork[..] else { panic!() };
        assert_eq!((line.line_colour(), line.thickness()), (Some(RED), 0.25));
        assert!(draft.clues[0].is_drawn_by_setter);
    }
}

#[test]
fn what_sudokumakers_solver_ignores_is_only_drawn() {
    let cage =
        json!({"type": 301, "solverIgnored": true, "cages": [{"cells": [0, 1], "value": 4}]});
    let draft = sudokumaker(json!([cage, {"type": 13, "solverIgnored": true}]));
    assert_eq!((draft.clues.len(), draft.drawings.len(), draft.unchecked.len()), (0, 1, 2));
}

#[test]
fn a_dot_excuses_the_other_negative_rule_only_if_it_says_so() {
    for (overrides, rule) in [(true, "nonconsecutive"), (false, "nonconsecutive strict=true")] {
        let dots = json!([{"edge": 1, "value": 2}]);
        let draft = sudokumaker(json!([
            {"type": 200, "negative": [1]},
            {"type": 201, "clues": dots, "overrideNegativeDifferences": overrides},
        ]));
        assert_known(&draft, &[rule, "ratio r1c1 r1c2 value=2"]);
    }
}

#[test]
fn sudokumakers_fog_triggers_add_up_in_every_version() {
    let set = |from: u8, to: u8| json!({"type": 4001, "triggers": [{"label": "A", "cells": [from]}], "effects": [{"label": "A", "cells": [to]}]});
    let old = json!({"type": 4000, "cells": [0], "triggers": {"0": [15]}});
    assert_eq!(
        triggers(&sudokumaker(json!([old, set(0, 1), set(1, 2)]))),
        ["r1c1>r4c4", "r1c1>r1c2", "r1c2>r1c3"]
    );
}

#[test]
fn sudokumaker_may_keep_its_solution_among_the_export_settings() {
    let export = json!({"sudokuPad": {"solution": {"type": "string", "value": solution()}}});
    assert!(imported(&json!({"puzzle": {"export": export}}).to_string()).solution.is_some());
}
