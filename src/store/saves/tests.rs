//! The promises that saving makes.

use std::fmt::Debug;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::{TempDir, tempdir};

use super::log::FORMAT;
use super::{Opened, SaveError};
use crate::coach::Level;
use crate::formats::native::{read_puzzle, write_position};
use crate::game::{EdgeMark, Edit, Game, Habits, Layer, Marks, Move, Played, Selection};
use crate::grid::{Cell, CellMap, Digit, Paint, RegionId, Solution, Step};
use crate::puzzle::Puzzle;
use crate::rules::{ClueId, Origin};
use crate::store::{Home, bundled};

const PUZZLE: &str = r#"
format = 1
title = "Little Bishop"
size = 4
regions = "chaos"
givens = """
....
....
....
...1
"""
[[rule]]
kind = "cage"
cells = "r1c1 r1c2"
value = 7
[[rule]]
kind = "roles"
special = "bishop"
"#;

fn puzzle(text: &str) -> Arc<Puzzle> {
    let mut draft = read_puzzle(text, "test").unwrap().draft().clone();
    draft.clues[0].origin = Origin::Inferred;
    Arc::new(Puzzle::new(draft).unwrap())
}

struct Desk {
    folder: TempDir,
    home: Home,
}

impl Desk {
    fn new() -> Self {
        let folder = tempdir().unwrap();
        Self { home: Home::at(folder.path()), folder }
    }

    fn open(&self) -> Opened {
        self.home.open(puzzle(PUZZLE), None)
    }

    /// Plays `count` digits, each in a new cell, and leaves.
    fn played(count: u8) -> Self {
        let desk = Self::new();
        let mut opened = desk.open();
        (0..count).for_each(|index| place(&mut opened, index));
        close(opened);
        desk
    }

    fn files(&self, extension: &str) -> Vec<PathBuf> {
        let paths = fs::read_dir(self.home.games_folder()).unwrap().map(|e| e.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|end| end == extension)).sorted().collect()
    }

    fn save(&self) -> PathBuf {
        self.files("game").into_iter().exactly_one().unwrap()
    }
}

/// Puts a 2 in the cell at this place in reading order.
fn place(opened: &mut Opened, index: u8) {
    let edit = Edit::Place(Cell::new(index / 4, index % 4), Digit::new(2).unwrap());
    assert_eq!(opened.game.edit(edit), Ok(true));
    opened.saver.save(&mut opened.game);
}

fn placed(game: &Game) -> Vec<u8> {
    game.position().digits.filled().map(|(cell, _)| cell.row * 4 + cell.col).collect()
}

fn close(mut opened: Opened) -> Game {
    opened.saver.close(&mut opened.game).unwrap();
    opened.game
}

#[derive(Clone, Debug)]
enum Action {
    Edit(Edit),
    Select(Selection),
    Notepad(String),
    Habits(bool, bool),
    Level(Level),
    Switch(bool),
    ReturnTo(usize),
    DropCheckpoint(usize),
    GoBack(usize),
    Plain(fn(&mut Game)),
    Reopen,
}

fn edits() -> impl Strategy<Value = Edit> {
    let digit = || (0..6u8).prop_map(|number| Digit::new(number).unwrap());
    let paint = || (0..3usize).prop_map(|index| Paint::nth(index).unwrap());
    let layers = [Layer::Digit, Layer::Centre, Layer::Colour, Layer::Paint, Layer::Edge];
    let side = prop::sample::select(Step::ORTHOGONAL.to_vec());
    let mark = prop::sample::select(vec![EdgeMark::Wall, EdgeMark::Join]);
    let bishop = Edit::CycleChoice("bishop".into());
    prop_oneof![
        digit().prop_map(Edit::Digit),
        digit().prop_map(Edit::Corner),
        digit().prop_map(Edit::Centre),
        digit().prop_map(Edit::Colour),
        paint().prop_map(Edit::Paint),
        paint().prop_map(Edit::Repaint),
        prop::sample::select(layers.to_vec()).prop_map(Edit::Delete),
        (side, mark).prop_map(|(side, mark)| Edit::ToggleSide(side, mark)),
        "[a\"é\\\\\n\u{1b}\u{202e} ]{0,5}".prop_map(Edit::Note),
        prop::sample::select(vec![
            Edit::Outline,
            Edit::FillCandidates,
            Edit::ClearRuledOut,
            bishop
        ]),
    ]
}

fn prove(game: &mut Game) {
    let shape = game.puzzle().grid.shape;
    let digits = CellMap::from_fn(shape, |cell| Digit::new(cell.col + 1));
    let regions = Some(CellMap::from_fn(shape, |cell| Some(RegionId(cell.row.into()))));
    game.remember_solution(&Arc::clone(game.puzzle()), Solution { digits, regions });
}

fn actions() -> impl Strategy<Value = Action> {
    let cell = || (0..4u8, 0..4u8).prop_map(|(row, col)| Cell::new(row, col));
    let selection = (cell(), prop::collection::btree_set(cell(), 0..4))
        .prop_map(|(cursor, others)| Selection { cursor, others });
    let travel: Vec<fn(&mut Game)> =
        vec![|game| _ = game.undo(), |game| _ = game.redo(), Game::begin_stroke, Game::end_stroke];
    let rare: Vec<fn(&mut Game)> = vec![
        |game| _ = game.restart(),
        |game| game.set_checkpoint("a \"guess\""),
        Game::count_hint,
        Game::finish,
        prove,
    ];
    let levels = vec![Level::Off, Level::Basic, Level::Rules, Level::Deep];
    prop_oneof![
        16 => edits().prop_map(Action::Edit),
        8 => selection.prop_map(Action::Select),
        8 => prop::sample::select(travel).prop_map(Action::Plain),
        4 => prop::sample::select(rare).prop_map(Action::Plain),
        1 => "[a\n\t\u{202e}]{0,4}".prop_map(Action::Notepad),
        1 => any::<(bool, bool)>().prop_map(|(walls, clear)| Action::Habits(walls, clear)),
        1 => prop::sample::select(levels).prop_map(Action::Level),
        1 => any::<bool>().prop_map(Action::Switch),
        1 => (0..3usize).prop_map(Action::ReturnTo),
        1 => (0..3usize).prop_map(Action::DropCheckpoint),
        1 => (0..4usize).prop_map(Action::GoBack),
        1 => Just(Action::Reopen),
    ]
}

fn act(game: &mut Game, action: Action) {
    match action {
        Action::Edit(edit) => _ = game.edit(edit),
        Action::Select(selection) => game.select(selection),
        Action::Notepad(text) => _ = game.set_notepad(&text),
        Action::Habits(paint_walls, clear_marks) => {
            game.habits = Habits { paint_walls, clear_marks }
        }
        Action::Level(level) => game.set_level(level),
        Action::Switch(on) => _ = game.switch_rule(ClueId(0), on),
        Action::ReturnTo(checkpoint) => _ = game.return_to(checkpoint),
        Action::DropCheckpoint(checkpoint) => game.drop_checkpoint(checkpoint),
        Action::GoBack(steps) => game.go_back(steps),
        Action::Plain(action) => action(game),
        Action::Reopen => {}
    }
}

/// What the board, the notes and the selection are at each stop of `travel`.
fn journey(game: &mut Game, travel: fn(&mut Game) -> bool) -> Vec<(Marks, String, Selection)> {
    let view =
        |game: &Game| (game.marks().clone(), game.notepad().into(), game.selection().clone());
    let start = view(game);
    [start].into_iter().chain(std::iter::from_fn(|| travel(game).then(|| view(game)))).collect()
}

/// All that a player could find out about a game, but for a running clock.
fn everything(game: &Game) -> impl PartialEq + Debug + use<> {
    (
        journey(&mut game.clone(), Game::undo),
        journey(&mut game.clone(), Game::redo),
        game.checkpoints().to_vec(),
        (game.level(), game.hints(), game.is_rule_on(ClueId(0)), game.only_solution().cloned()),
        (game.solved_in(), game.first_solved_in()),
    )
}

proptest! {
    #![proptest_config(Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_run_of_moves_survives_undo_redo_save_and_load(
        run in prop::collection::vec(actions(), 0..120),
    ) {
        let desk = Desk::new();
        let mut opened = desk.open();
        for action in run.into_iter().chain([Action::Reopen]) {
            if matches!(action, Action::Reopen) {
                let before = close(opened);
                opened = desk.open();
                prop_assert_eq!(everything(&opened.game), everything(&before));
                prop_assert!(opened.notices.is_empty(), "{:?}", opened.notices);
            }
            act(&mut opened.game, action);
            opened.saver.save(&mut opened.game);
        }
        let marks = |stops: Vec<(Marks, _, _)>| stops.into_iter().map(|stop| stop.0).collect_vec();
        let mut back = marks(journey(&mut opened.game, Game::undo));
        let forth = marks(journey(&mut opened.game, Game::redo));
        back.reverse();
        prop_assert_eq!(&back[0], &Marks::empty(opened.game.puzzle().grid.shape));
        prop_assert_eq!(&back[..], &forth[..back.len()]);
    }
}

#[test]
fn the_clock_comes_back_even_without_a_move_or_a_goodbye() {
    let (desk, hour) = (Desk::new(), Duration::from_secs(3600));
    let mut opened = desk.open();
    opened.game.apply(Played { time: hour, made: Move::Tick });
    opened.saver.save(&mut opened.game);
    drop(opened);
    assert!(desk.open().game.time() >= hour);
}

#[test]
fn moves_are_only_ever_added_to_a_save() {
    let desk = Desk::played(3);
    let before = fs::read(desk.save()).unwrap();
    let mut opened = desk.open();
    opened.game.undo();
    close(opened);
    let after = fs::read(desk.save()).unwrap();
    assert!(after.starts_with(&before) && after.len() > before.len());
}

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
    opened.game.adopt(&opened.offer.take().unwrap().game);
    close(opened);
    let again = desk.home.open(puzzle(&corrected), Some("mine.toml"));
    assert_eq!(placed(&again.game), [1], "r1c1 is a given now");
    assert!(again.offer.is_none() && again.game.only_solution().is_none());
    assert_eq!(placed(&desk.open().game), [0, 1], "the earlier game is still there");
}

#[test]
fn a_title_alone_does_not_make_another_puzzle_a_correction() {
    let desk = Desk::played(2);
    assert!(desk.home.open(puzzle(&PUZZLE.replace('7', "6")), None).offer.is_some());
    assert!(
        desk.home.open(puzzle(&PUZZLE.replace("....\n...1", "12..\n4321")), None).offer.is_none()
    );
}

/// How many of the digits in a save from [`Desk::played`] are whole within its first `length` bytes.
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
        let position = desk.home.saved_position(&puzzle).unwrap().unwrap();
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
        let digits = desk.home.saved_position(&puzzle).unwrap().unwrap().digits;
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

#[test]
fn a_newer_format_is_named_and_left_untouched() {
    let desk = Desk::played(2);
    let path = desk.save();
    let newer = format!("nonomino game, format {}\nwho knows", FORMAT + 1);
    fs::write(&path, &newer).unwrap();
    assert!(matches!(desk.home.resume(&path), Err(SaveError::Newer { .. })));
    assert!(matches!(desk.home.saved_position(&puzzle(PUZZLE)), Err(SaveError::Newer { .. })));

    let mut opened = desk.open();
    assert!(opened.notices[0].contains("newer nonomino"));
    place(&mut opened, 7);
    close(opened);
    assert_eq!(placed(&desk.open().game), [7]);
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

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

/// One for each format that was ever released. They never change.
const SAMPLES: [&[u8]; FORMAT as usize] = [include_bytes!("../../../tests/saves/format-1.game")];

#[test]
fn a_save_of_every_format_opens_whole() {
    for sample in SAMPLES {
        let desk = Desk::new();
        fs::create_dir(desk.home.games_folder()).unwrap();
        fs::write(desk.home.games_folder().join("sample.game"), sample).unwrap();
        let entry = desk.home.library().into_iter().find(|entry| entry.save.is_some()).unwrap();
        let from_library = close(desk.home.open_entry(&entry).unwrap());
        let Opened { mut game, notices, .. } = desk.open();
        assert!(notices.is_empty() && desk.files("damaged-1").is_empty());
        assert_eq!(everything(&game), everything(&from_library));

        let position = write_position(game.position(), &game.puzzle().grid);
        for claim in ["3...", "BB..", "r3c1 r3c2", "r3c1 r4c1", "r2c2 = 1"] {
            assert!(position.contains(claim), "{claim} in {position}");
        }
        let Marks { corner, centre, colours, notes, .. } = game.marks();
        let pencilled =
            [corner, centre, colours].map(|layer| layer[Cell::new(0, 1)].iter().join(""));
        assert_eq!(pencilled, ["1", "2", "9"]);
        assert_eq!((&*notes[&Cell::new(1, 2)], game.notepad()), ("5 or 10", "première\nsecond"));
        assert_eq!(game.checkpoints().iter().map(|kept| &kept.name).join(","), "first digit");
        assert_eq!(game.selection().cells().iter().join(" "), "r2c4 r3c4");
        assert_eq!(
            (game.level(), game.hints(), game.is_rule_on(ClueId(0))),
            (Level::Basic, 1, false)
        );
        assert!(game.first_solved_in().unwrap().as_secs() == 60 && game.time().as_secs() >= 89);
        assert!(game.redo() && placed(&game) == [0, 12]);
        assert_eq!(journey(&mut game, Game::undo).len(), 16);
    }
}
