//! A folder that is shared with another window, emptied or blocked.

use std::fs;
use std::path::PathBuf;

use itertools::Itertools;

use super::{Desk, close, everything, place, placed};
use crate::game::Selection;
use crate::grid::Cell;

#[test]
fn two_windows_each_keep_their_work() {
    for earlier in [0, 2] {
        let desk = if earlier == 0 { Desk::new() } else { Desk::played(earlier) };
        let (mut first, mut second) = (desk.open(), desk.open());
        assert!(first.notices.is_empty() && second.notices[0].contains("another window"));
        place(&mut first, 5);
        place(&mut second, 6);
        place(&mut first, 7);
        drop([second, first].map(close));
        let resumed = |path: &PathBuf| placed(&desk.home.resume(path).unwrap().game);
        let games = desk.files("game").iter().map(resumed).sorted().collect_vec();
        let after = |own: &[u8]| (0..earlier).chain(own.iter().copied()).collect_vec();
        assert_eq!(games, [after(&[5, 7]), after(&[6])]);
        assert!(desk.open().notices[0].contains("several saves"));
    }
}

#[test]
fn a_second_window_that_only_looks_leaves_no_copy() {
    let desk = Desk::played(1);
    let (first, mut second) = (desk.open(), desk.open());
    second.game.select(Selection::only(Cell::new(2, 2)));
    drop([second, first].map(close));
    assert_eq!(desk.files("game").len(), 1);
}

#[test]
fn a_save_that_is_deleted_during_play_is_written_again() {
    let desk = Desk::played(2);
    let mut opened = desk.open();
    opened.saver.close(&mut opened.game).unwrap();
    fs::remove_dir_all(desk.home.games_folder()).unwrap();
    place(&mut opened, 2);
    close(opened);
    assert_eq!(placed(&desk.open().game), [0, 1, 2]);
}

#[test]
fn moves_made_while_the_folder_is_blocked_are_saved_once_it_is_not() {
    let desk = Desk::new();
    fs::write(desk.home.games_folder(), "in the way").unwrap();
    let mut opened = desk.open();
    assert!(opened.saver.close(&mut opened.game).unwrap_err().starts_with("not saved"));
    place(&mut opened, 0);
    assert!(opened.saver.trouble().is_some());
    fs::remove_file(desk.folder.path().join("games")).unwrap();
    opened.saver.close(&mut opened.game).unwrap();
    assert_eq!(opened.saver.trouble(), None);
    assert_eq!(placed(&desk.open().game), [0]);
}

#[test]
fn a_save_that_reaches_its_limit_gives_up_only_its_earliest_undo_steps() {
    let (desk, limit) = (Desk::new(), 8000);
    let mut opened = desk.open();
    opened.saver.limit = limit;
    (0..3).for_each(|index| place(&mut opened, index));
    opened.game.set_checkpoint("early");
    for page in 0..300 {
        opened.game.set_notepad(&format!("page {page}")).unwrap();
        opened.saver.save(&mut opened.game);
    }
    let played = close(opened);
    assert!(fs::read(desk.save()).unwrap().len() <= limit);
    let mut game = desk.open().game;
    assert_eq!(everything(&game), everything(&played));
    assert_eq!((placed(&game), game.checkpoints().len()), (vec![0, 1, 2], 1));
    assert!(game.undo() && game.notepad() == "page 298");
}
