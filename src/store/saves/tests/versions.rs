//! Saves of other formats than today's.

use std::fs;

use itertools::Itertools;

use super::{Desk, PUZZLE, close, everything, journey, place, placed, puzzle};
use crate::coach::Level;
use crate::formats::native::write_position;
use crate::game::{Game, Marks};
use crate::grid::Cell;
use crate::rules::ClueId;
use crate::store::saves::log::FORMAT;
use crate::store::saves::{Opened, SaveError};

#[test]
fn a_newer_format_is_named_and_left_untouched() {
    let desk = Desk::played(2);
    let path = desk.save();
    let newer = format!("nonomino game, format {}\nwho knows", FORMAT + 1);
    fs::write(&path, &newer).unwrap();
    assert!(matches!(desk.home.resume(&path), Err(SaveError::Newer { .. })));
    assert!(matches!(desk.home.saved_game(&puzzle(PUZZLE)), Err(SaveError::Newer { .. })));

    let mut opened = desk.open();
    assert!(opened.notices[0].contains("newer nonomino"));
    place(&mut opened, 7);
    close(opened);
    assert_eq!(placed(&desk.open().game), [7]);
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

/// One for each format that was ever released. They never change.
const SAMPLES: [&[u8]; FORMAT as usize] = [
    include_bytes!("../../../../tests/saves/format-1.game"),
    include_bytes!("../../../../tests/saves/format-2.game"),
];

#[test]
fn a_save_of_every_format_opens_whole() {
    for (format, sample) in (1..).zip(SAMPLES) {
        let desk = Desk::new();
        fs::create_dir(desk.home.games_folder()).unwrap();
        fs::write(desk.home.games_folder().join("sample.game"), sample).unwrap();
        let entry = desk.home.library().into_iter().find(|entry| entry.save.is_some()).unwrap();
        let from_library = close(desk.home.open_entry(&entry).unwrap());
        let Opened { mut game, notices, .. } = desk.open();
        assert!(notices.is_empty() && desk.files("damaged-1").is_empty());
        assert_eq!(everything(&game), everything(&from_library));

        let position = write_position(game.position(), game.puzzle());
        for claim in ["3...", "BB..", "r3c1 r3c2", "r3c1 r4c1", "r2c2 = 1"] {
            assert!(position.contains(claim), "{claim} in {position}");
        }
        let Marks { corner, position, colours, notes, .. } = game.marks();
        let pencilled =
            [corner, &position.centre, colours].map(|layer| layer[Cell::new(0, 1)].iter().join(""));
        assert_eq!(pencilled, ["1", "2", "9"]);
        assert_eq!((&*notes[&Cell::new(1, 2)], game.notepad()), ("5 or 10", "première\nsecond"));
        assert_eq!(game.checkpoints().iter().map(|kept| &kept.name).join(","), "first digit");
        assert_eq!(game.selection().cells().iter().join(" "), "r2c4 r3c4");
        assert_eq!(
            (game.level(), game.hints(), game.is_rule_on(ClueId(0))),
            (Level::Basic, 1, false)
        );
        assert!(game.first_solved_in().unwrap().as_secs() == 60 && game.time().as_secs() >= 89);
        let Marks { free_pen_marks, jottings, .. } = game.marks();
        let drawn = (free_pen_marks.len(), jottings.values().filter_map(|it| it.entry).join(" "));
        assert_eq!(drawn, if format == 1 { (0, String::new()) } else { (3, "27".into()) });
        assert!(game.redo() && placed(&game) == [0, 12]);
        assert_eq!(journey(&mut game, Game::undo).len(), 16);
    }
}
