//! Which game a puzzle opens, and what the library lists.

use std::fs;

use super::{Desk, PUZZLE, close, everything, place, placed, prove, puzzle};
use crate::game::Edit;
use crate::store::bundled;
use crate::store::saves::DiscardError;

#[test]
fn a_save_opens_from_the_library_on_its_own_puzzle() {
    let desk = Desk::played(3);
    let entry = &desk.home.library()[0];
    let progress = entry.progress.unwrap();
    assert_eq!((entry.title.as_str(), progress.filled, progress.cells), ("Little Bishop", 3, 15));
    assert_eq!(entry.tags, ["chaos", "cage", "roles"]);
    let game = close(desk.home.open_entry(entry).unwrap());
    assert_eq!((placed(&game), game.puzzle().clues.len()), (vec![0, 1, 2], 2));
}

#[test]
fn the_library_lists_each_bundled_puzzle_once_and_games_in_progress_first() {
    let desk = Desk::new();
    let untouched = desk.home.library();
    assert_eq!(untouched.len(), bundled::all().count());
    let open = |index: usize| desk.home.open_entry(&untouched[index]).unwrap();
    let [mut solved, looked_at, mut begun] = [0, 1, untouched.len() - 1].map(open);
    for opened in [&mut solved, &mut begun] {
        opened.game.edit(Edit::Note("?".into())).unwrap();
    }
    solved.game.finish();
    let time = close(solved).time();
    drop([looked_at, begun].map(close));

    let library = desk.home.library();
    let (first, last) = (&library[0], &library[library.len() - 1]);
    assert_eq!(library[1..library.len() - 1], untouched[1..untouched.len() - 1]);
    assert_eq!(first.bundled, untouched[untouched.len() - 1].bundled);
    assert_eq!((&last.title, &last.tags), (&untouched[0].title, &untouched[0].tags));
    assert_eq!(last.progress.unwrap().solved_in, Some(time));
}

#[test]
fn retitling_keeps_the_game_and_renames_it_in_the_library() {
    let desk = Desk::played(2);
    let retitled = puzzle(&PUZZLE.replace("Little Bishop\"", "Curate\"\nauthor = 'Anon'"));
    assert_eq!(placed(&close(desk.home.open(retitled, None))), [0, 1]);
    assert_eq!(desk.home.library()[0].title, "Curate");
    assert_eq!(desk.files("game").len(), 1);
}

#[test]
fn a_renamed_save_is_still_found() {
    let desk = Desk::played(2);
    fs::rename(desk.save(), desk.home.games_folder().join("mine.game")).unwrap();
    assert_eq!(placed(&close(desk.open())), [0, 1]);
    assert_eq!(desk.files("game").len(), 1);
}

#[test]
fn a_corrected_file_is_offered_the_marks_but_not_the_proof() {
    let desk = Desk::new();
    let mut opened = desk.home.open(puzzle(PUZZLE), Some("mine.toml"));
    (0..2).for_each(|index| place(&mut opened, index));
    prove(&mut opened.game);
    close(opened);

    let corrected = PUZZLE.replace("Little", "Fixed").replacen("....", "3...", 1);
    let mut opened = desk.home.open(puzzle(&corrected), Some("mine.toml"));
    assert!(placed(&opened.game).is_empty());
    opened.offer.take().unwrap().accept(&mut opened.game, &mut opened.saver);
    close(opened);
    let again = desk.home.open(puzzle(&corrected), Some("mine.toml"));
    assert_eq!(placed(&again.game), [1], "r1c1 is a given now");
    assert!(again.offer.is_none() && again.game.only_solution().is_none());
    assert_eq!(placed(&desk.open().game), [0, 1], "the earlier game is still there");
}

#[test]
fn a_corrected_puzzle_takes_over_history_checkpoints_and_clock() {
    let desk = Desk::played(3);
    let mut opened = desk.open();
    opened.game.set_checkpoint("three");
    opened.game.undo();
    opened.game.pause();
    let before = close(opened);
    let corrected = || desk.home.open(puzzle(&PUZZLE.replace('7', "6")), None);
    let mut opened = corrected();
    opened.offer.take().unwrap().accept(&mut opened.game, &mut opened.saver);
    close(opened);
    let after = corrected().game;
    assert!(everything(&after) == everything(&before) && after.time() >= before.time());
}

#[test]
fn a_title_alone_does_not_make_another_puzzle_a_correction() {
    let desk = Desk::played(2);
    assert!(desk.home.open(puzzle(&PUZZLE.replace('7', "6")), None).offer.is_some());
    assert!(
        desk.home.open(puzzle(&PUZZLE.replace("....\n...1", "12..\n4321")), None).offer.is_none()
    );
}

#[test]
fn a_discarded_game_is_gone_until_its_file_is_moved_back() {
    let desk = Desk::played(2);
    let first = desk.home.discard(&desk.save()).unwrap();
    assert!(desk.home.library().iter().all(|entry| entry.save.is_none()));
    let afresh = desk.open();
    assert!(afresh.offer.is_none() && placed(&close(afresh)).is_empty());

    let second = desk.home.discard(&desk.save()).unwrap();
    assert!(second != first && second.exists());
    close(desk.open());
    fs::rename(&first, desk.home.games_folder().join(first.file_name().unwrap())).unwrap();
    assert_eq!((placed(&desk.open().game), desk.files("game").len()), (vec![0, 1], 2));
}

#[test]
fn a_game_in_play_is_not_discarded() {
    let desk = Desk::played(2);
    let opened = desk.open();
    assert!(matches!(desk.home.discard(&desk.save()), Err(DiscardError::InPlay)));
    close(opened);
    assert_eq!(placed(&desk.open().game), [0, 1]);
}
