//! Saves that are cut short or corrupted.

use std::fs;

use itertools::Itertools;

use super::{Desk, PUZZLE, close, place, placed, puzzle};
use crate::grid::Cell;

/// How many of the digits in a save from [`Desk::played`] are whole within its first `length`
/// bytes.
fn digits_within(save: &[u8], length: usize) -> u8 {
    let lines = String::from_utf8_lossy(&save[..length]).into_owned();
    lines.lines().filter(|line| line.ends_with("2]}]]}]")).count() as u8
}

#[test]
fn a_save_cut_at_any_byte_gives_back_every_whole_move() {
    let desk = Desk::played(3);
    let (path, puzzle) = (desk.save(), puzzle(PUZZLE));
    let whole = fs::read(&path).unwrap();
    assert_eq!(digits_within(&whole, whole.len()), 3);
    for length in 0..whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        let position = desk.home.saved_game(&puzzle).unwrap().unwrap().position().clone();
        let expected = digits_within(&whole, length);
        assert_eq!(position.digits.filled().count(), usize::from(expected), "cut at {length}");
        assert!(desk.home.folder().list()[0].obstacle.is_none());
    }
}

#[test]
fn play_goes_on_after_a_cut_in_any_line_and_the_original_is_kept() {
    let whole = fs::read(Desk::played(3).save()).unwrap();
    let line_ends = whole.iter().positions(|&byte| byte == b'\n');
    for length in line_ends.flat_map(|end| [end - 5, end]) {
        let desk = Desk::played(0);
        fs::write(desk.save(), &whole[..length]).unwrap();
        let mut opened = desk.open();
        assert!(opened.notices[0].contains("damaged-1"), "cut at {length}");
        place(&mut opened, 9);
        close(opened);
        let again = desk.open();
        let expected = (0..digits_within(&whole, length)).chain([9]).collect_vec();
        assert_eq!((placed(&again.game), again.notices), (expected, vec![]));
        assert_eq!(fs::read(&desk.files("damaged-1")[0]).unwrap(), whole[..length]);
    }
}

#[test]
fn a_wrong_byte_anywhere_costs_at_most_the_lines_that_it_touches() {
    let desk = Desk::played(5);
    let (path, puzzle) = (desk.save(), puzzle(PUZZLE));
    let whole = fs::read(&path).unwrap();
    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x11;
        fs::write(&path, damaged).unwrap();
        let digits = desk.home.saved_game(&puzzle).unwrap().unwrap().position().clone().digits;
        let least = if whole[at] == b'\n' { 3 } else { 4 };
        assert!(digits.filled().count() >= least, "byte {at}");
        assert!(digits.filled().all(|(cell, digit)| cell < Cell::new(1, 1) && digit.get() == 2));
    }
}

#[test]
fn an_undo_after_a_lost_move_takes_back_no_other() {
    let desk = Desk::played(3);
    let mut opened = desk.open();
    opened.game.undo();
    close(opened);
    let save = fs::read_to_string(desk.save()).unwrap();
    fs::write(desk.save(), save.replace("[\"r1c3\",2]", "[\"r1c3\",?]")).unwrap();
    assert_eq!(placed(&desk.open().game), [0, 1]);
}
