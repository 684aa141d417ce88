//! A link finds its game, however it was read when that was saved.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Desk, close, journey, place, placed};
use crate::formats::native::{read_puzzle, write_puzzle};
use crate::game::Game;
use crate::puzzle::{Draft, Puzzle};
use crate::rules::ClueId;
use crate::store::short_link::Fetch;
use crate::store::{Offer, Opened, source};

/// Each folder holds a save that 0.1.0 made, and what was opened to make it.
const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves/0.1.0");

fn released(name: &str) -> (Desk, String) {
    let (desk, folder) = (Desk::new(), Path::new(RELEASED).join(name));
    fs::create_dir(desk.home.games_folder()).unwrap();
    for file in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), desk.home.games_folder().join(file.file_name())).unwrap();
    }
    (desk, fs::read_to_string(folder.join("source.txt")).unwrap().trim().to_owned())
}

fn load(text: &str) -> Arc<Puzzle> {
    Arc::new(source::load(text).unwrap())
}

fn as_file(puzzle: &Puzzle) -> Arc<Puzzle> {
    Arc::new(read_puzzle(&write_puzzle(puzzle), "a.toml").unwrap())
}

/// All that must come along to another reading.
fn work(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let back = journey(&mut game.clone(), Game::undo);
    (back, journey(&mut game.clone(), Game::redo), game.checkpoints().to_vec())
}

fn accept(opened: &mut Opened) {
    opened.offer.take().unwrap().accept(&mut opened.game, &mut opened.saver);
}

#[test]
fn every_released_save_is_found_and_survives_a_new_reading() {
    let names = fs::read_dir(RELEASED).unwrap().map(|entry| entry.unwrap().file_name());
    for name in names.map(|name| name.into_string().unwrap()) {
        for is_imported_first in [false, true] {
            let (desk, text) = released(&name);
            let saved = close(desk.home.resume(&desk.save()).unwrap());
            let time = desk.home.library()[0].progress.unwrap().time;
            assert!(saved.clone().undo() && !saved.checkpoints().is_empty(), "{name}");
            let puzzle = if is_imported_first { as_file(&load(&text)) } else { load(&text) };
            let mut opened = desk.home.open(Arc::clone(&puzzle), None);
            assert_eq!(work(&opened.game), work(&saved), "{name}");
            if opened.offer.is_some() {
                accept(&mut opened);
            }
            close(opened);
            let again = desk.home.open(Arc::clone(&puzzle), None);
            assert!(again.offer.is_none() && again.notices.is_empty(), "{name}");
            assert_eq!(work(&again.game), work(&saved), "{name}");
            assert_eq!(write_puzzle(again.game.original()), write_puzzle(&puzzle), "{name}");
            assert!(again.game.time() >= time && desk.files("game").len() == 1, "{name}");
        }
    }
}

#[test]
fn a_better_reading_waits_to_be_taken_and_the_old_save_is_kept() {
    let (desk, link) = released("killer-as-drawings");
    let mut opened = desk.home.open(load(&link), Some(&link));
    place(&mut opened, 0);
    close(opened);
    let mut opened = desk.home.open(load(&link), Some(&link));
    assert!(opened.game.puzzle().clues.is_empty());
    assert!(matches!(opened.offer, Some(Offer::Reading(_))));
    accept(&mut opened);
    let game = close(opened);
    assert!(game.puzzle().unchecked.is_empty() && placed(&game) == [0, 1, 2, 3]);
    assert_eq!(desk.files("earlier-1").len(), 1);
}

fn killer(change: impl FnOnce(&mut Value)) -> String {
    let mut json = json!({
        "cells": vec![vec![json!({}); 4]; 4],
        "cages": [{"cells": [[0, 0], [0, 1]], "value": 3}, {"cells": [[3, 0], [3, 1]], "value": 7}],
        "lines": [{"wayPoints": [[1.5, 0.5], [1.5, 2.5]], "color": "#67f067", "thickness": 9}],
        "metadata": {"title": "Mine", "rules": "Digits in a cage sum to its total. Green is lucky."},
    });
    change(&mut json);
    json.to_string()
}

/// A desk with two digits played on `link`, as `read` alters today's reading of it.
fn played(link: &str, read: impl FnOnce(&mut Draft)) -> Desk {
    let (desk, mut draft) = (Desk::new(), load(link).draft().clone());
    read(&mut draft);
    let mut opened = desk.home.open(Arc::new(Puzzle::new(draft).unwrap()), Some(link));
    (0..2).for_each(|index| place(&mut opened, index));
    close(opened);
    desk
}

#[test]
fn a_link_finds_its_game_however_it_was_read() {
    let link = killer(|_| {});
    let desk = played(&link, |draft| {
        *draft = Draft { published: draft.published, ..Draft::new(draft.grid.clone()) }
    });
    let from_library = desk.home.resume(&desk.save()).unwrap();
    let reading =
        from_library.saver.rereading(&from_library.game, &desk.home).unwrap().run(Fetch::Never);
    assert_eq!(reading.unwrap().unwrap().puzzle.clues.len(), 2);
    close(from_library);
    let opened = desk.home.open(load(&link), None);
    assert!(placed(&opened.game) == [0, 1] && matches!(opened.offer, Some(Offer::Reading(_))));
}

#[test]
fn another_puzzle_of_the_same_title_never_shares_the_game() {
    let changes: [fn(&mut Value); 7] = [
        |json| json["cages"][0]["value"] = json!(4),
        |json| json["cages"][0]["cells"][1] = json!([1, 0]),
        |json| json["cages"][1] = json!({}),
        |json| {
            json["cages"]
                .as_array_mut()
                .unwrap()
                .push(json!({"cells": [[1, 1], [1, 2]], "value": 5}))
        },
        |json| json["lines"][0]["wayPoints"] = json!([[2.5, 0.5], [2.5, 2.5]]),
        |json| json["cells"][2][2] = json!({"value": 1}),
        |json| {
            json["metadata"]["rules"] = json!("Digits in a cage sum to its total. Green is odd.")
        },
    ];
    for is_released in [false, true] {
        let desk = played(&killer(|_| {}), |draft| _ = draft.published.take_if(|_| is_released));
        for (index, change) in changes.iter().enumerate() {
            let other = load(&killer(change));
            for puzzle in [as_file(&other), other] {
                assert!(desk.home.saved_game(&puzzle).unwrap().is_none(), "change {index}");
            }
        }
    }
}

#[test]
fn nameless_puzzles_that_cover_the_same_cells_never_share_a_game() {
    let lines = |ends: fn(f32) -> [[f32; 2]; 2]| {
        let line = |at| json!({"wayPoints": ends(at), "color": "#f06767", "thickness": 9});
        json!({"cells": vec![vec![json!({}); 4]; 4], "lines": ([0.5, 1.5, 2.5, 3.5].map(line))})
    };
    let across = lines(|at| [[at, 0.5], [at, 3.5]]).to_string();
    let down = lines(|at| [[0.5, at], [3.5, at]]).to_string();
    let desk = played(&across, |draft| draft.published = None);
    assert!(desk.home.saved_game(&load(&across)).unwrap().is_some());
    assert!(desk.home.saved_game(&load(&down)).unwrap().is_none());
}

#[test]
fn a_rule_that_is_off_stays_off_in_another_order_and_another_reading() {
    let (desk, file) = released("file");
    let (heading, rules) = file.split_once("[[rule]]").unwrap();
    let rules = rules.split("[[rule]]").collect_vec().into_iter().rev().join("\n[[rule]]");
    let reordered = format!("{heading}[[rule]]{rules}").replace("r1c1 r1c2", "r1c2 r1c1");
    for _ in 0..2 {
        let opened = desk.home.open(load(&reordered), None);
        assert!(opened.offer.is_none() && opened.notices.is_empty());
        let game = close(opened);
        assert_eq!([0, 1].map(|id| game.is_rule_on(ClueId(id))), [true, false]);
        assert_eq!(placed(&game).len(), 3);
    }

    let link = killer(|_| {});
    let desk = played(&link, |draft| {
        draft.clues.reverse();
        draft.unchecked.clear();
    });
    let mut opened = desk.home.open(load(&link), None);
    assert!(opened.game.switch_rule(ClueId(0), false));
    accept(&mut opened);
    close(opened);
    let game = desk.home.open(load(&link), None).game;
    assert_eq!([0, 1].map(|id| game.is_rule_on(ClueId(id))), [true, false]);
}
