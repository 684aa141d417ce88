//! Cut, mangled and oversized links. `PROPTEST_CASES` makes the fuzzing run longer.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::formats::{ABBREVIATED, fpuzzles, sudokumaker};
use super::{Pad, at, solution};
use crate::formats::links::{LinkError, MAX_TEXT, export};
use crate::formats::native::{read_puzzle, write_puzzle};
use crate::puzzle::Puzzle;
use crate::recognition::import;

fn crowded() -> Pad {
    let rules = "Thermos: digits rise from the bulb. Arrow rules apply (green lines are renbans, \
        e.g. 1-2). Killer cages apply! Kropki and XV rules apply. Sandwich clues apply.";
    (Pad::new(rules).line("#0f0", "r1c1 r1c3").cage("9", "r2c1 r2c2").cage("FOW", "r5c5"))
        .stroke("lines", "#ccc", 20, "r3c1 r3c3")
        .circle("#ccc", 0.8, "r3c1")
        .stroke("arrows", "#ccc", 3, "r1c5 r2c6")
        .circle("#fff", 0.8, "r1c5")
        .circle("#000", 0.3, "r1c1 r1c2")
        .text(at("r4c1 r4c2"), "V")
        .text(json!([-0.5, 0.5]), "12")
        .with("lines", json!({"d": "M0 0l64-3Z", "color": "red"}))
        .solved(&solution())
}

/// Whatever opens has to be a puzzle that can be saved, opened again and exported.
fn survives(text: &str) {
    if let Ok(draft) = import(text) {
        let file = write_puzzle(&draft);
        read_puzzle(&file, "imported").unwrap_or_else(|error| panic!("{error}"));
        export(&Puzzle::new(draft).unwrap());
    }
}

fn pointers(json: &Value, prefix: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match json {
        // The many blank cells would crowd out everything else.
        Value::Array(items) => {
            items.iter().zip(0..12).map(|(it, key)| (key.to_string(), it)).collect()
        }
        Value::Object(items) => items.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let is_crowded = prefix.starts_with("/cells")
        || prefix.starts_with("/grid")
        || prefix.starts_with("/regions");
    let children = children.into_iter().take(if is_crowded { 2 } else { usize::MAX });
    let below = children.flat_map(|(key, child)| pointers(child, &format!("{prefix}/{key}")));
    below.chain([prefix.to_owned()]).collect()
}

fn oddities() -> Vec<Value> {
    let oddities = json!([
        null,
        true,
        0,
        1,
        -1,
        2,
        9,
        31,
        32,
        255,
        0.5,
        8.5,
        1e30,
        -99999,
        i64::MAX,
        i64::MIN,
        "",
        "é\u{1b}",
        "R0C0",
        "R1C1",
        "R9C9",
        "R-128C127",
        "rules: (",
        "solution: ,",
        "foglight: r9c9-r1c1",
        [],
        [[]],
        [0],
        [0, 0],
        [[0, 0], [0, 0]],
        ["R1C1", "R1C1"],
        [["R1C1", "R9C9", "R1C1"]],
        [[0.5, 0.5], [0.5, 0.5]],
        {},
        102,
        302,
        304,
        403,
        404,
        407,
        408,
        409,
        504,
        601,
        2000,
        2002,
        4000,
        4001,
    ]);
    oddities.as_array().unwrap().clone()
}

fn config() -> ProptestConfig {
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() {
        ProptestConfig::default().cases
    } else {
        150
    };
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn odd_values_never_panic(
        which in 0..3_usize,
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(oddities())), 1..5),
    ) {
        let mut json = [|| crowded().0, fpuzzles, sudokumaker][which]();
        for (place, oddity) in changes {
            let pointer = place.get(&pointers(&json, "")).clone();
            *json.pointer_mut(&pointer).unwrap() = oddity;
        }
        survives(&json.to_string());
    }

    #[test]
    fn mangled_texts_never_panic(
        which in 0..4_usize,
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, "[ -~é\n]{0,2}"), 1..4),
    ) {
        let compact = format!("sudokupad.app/scf{}*xwtA*", "B2o".repeat(9));
        let mut letters: Vec<char> = [crowded().link(), ABBREVIATED.to_owned(), solution(), compact][which].chars().collect();
        for (place, removed, added) in changes {
            let start = place.index(letters.len());
            letters.splice(start..letters.len().min(start + removed), added.chars());
        }
        survives(&letters.into_iter().collect::<String>());
    }

    #[test]
    fn jumbled_rules_never_panic(
        rules in "((line|cage|sum|not|all|are given|green|5|1-9|e\\.g\\.|İ|é|[():,.;•–-]|\n) ?){0,40}",
    ) {
        let mut pad = crowded();
        pad.0["metadata"]["rules"] = rules.into();
        survives(&pad.0.to_string());
    }
}

#[test]
fn a_link_cut_anywhere_is_called_cut_off() {
    let link = crowded().link();
    for end in (30..link.len() - 3).step_by(7) {
        assert_eq!(import(&link[..end]).unwrap_err(), LinkError::CutOff, "{end}");
    }
}

#[test]
fn each_limit_is_named() {
    let refusal = |text: &str| import(text).unwrap_err().to_string();
    assert!(refusal(&"{".repeat(MAX_TEXT + 1)).contains("4 MiB"));
    assert!(refusal(&Pad::blank(33, "").link()).contains("33 by 33"));
    let mut pad = Pad::new("");
    pad.0["overlays"] = vec![json!({"center": [1, 1], "text": "x"}); 8001].into();
    assert!(refusal(&pad.0.to_string()).contains("8000 drawings"));
    assert!(
        refusal("https://logic-masters.de/Raetselportal/Raetsel/zeigen.php?id=1")
            .contains("copy the link")
    );
}

#[test]
fn a_named_constraint_of_the_wrong_shape_is_only_drawn() {
    let mut json = fpuzzles();
    json["ratio"] = json!([{"cells": []}, {"cells": ["R1C1", "R5C5"]}]);
    let draft = import(&json.to_string()).unwrap();
    assert!(draft.clues.iter().all(|clue| clue.kind.name != "ratio"));
    assert_eq!(draft.drawings.len(), 1);
}
