//! Whatever is played comes back.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Desk, close, everything, journey, prove};
use crate::coach::Level;
use crate::game::{
    BoardCell, EdgeMark, Edit, Game, Habits, Marks, Mode, Move, Pen, PenMark, PenPlace, Played,
    Selection, Symbol,
};
use crate::grid::{Cell, Digit, Paint, Step};
use crate::rules::ClueId;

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
    let layers = [Mode::Digit, Mode::Centre, Mode::Colour, Mode::Paint, Mode::Edge];
    let side = prop::sample::select(Step::ORTHOGONAL.to_vec());
    let mark = prop::sample::select(vec![EdgeMark::Wall, EdgeMark::Join]);
    let place = || (-1..3i8, -1..3i8).prop_map(|(row, col)| BoardCell { row, col });
    let bishop = Edit::CycleLayer("bishop".into());
    prop_oneof![
        digit().prop_map(Edit::Digit),
        digit().prop_map(Edit::Corner),
        digit().prop_map(Edit::Centre),
        digit().prop_map(Edit::Colour),
        paint().prop_map(Edit::Paint),
        paint().prop_map(Edit::Repaint),
        (place(), prop::sample::select(layers.to_vec()))
            .prop_map(|(cell, mode)| Edit::Delete([cell].into(), mode)),
        (place(), place(), 1..3u8).prop_map(|(a, b, pen)| {
            let places = vec![PenPlace::link(a, b), PenPlace::side(a, b), PenPlace::Cell(a)];
            Edit::Draw(places, Pen::new(pen).unwrap(), Some(PenMark::Drawn))
        }),
        place().prop_map(|cell| Edit::Jot([cell].into(), Mode::Corner, Symbol::Letter('K'))),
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
            game.habits = Habits { paint_walls, clear_marks, ..game.habits }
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
        let mut retold = opened.game.on_reread(Arc::clone(opened.game.original()));
        if let Some(solution) = opened.game.only_solution() {
            retold.remember_solution(&Arc::clone(retold.puzzle()), solution.clone());
        }
        prop_assert_eq!(everything(&retold), everything(&opened.game));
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
