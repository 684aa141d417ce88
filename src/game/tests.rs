//! Games played through their public operations.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::*;
use crate::formats::native::read_puzzle;
use crate::grid::{Cell, CellMap, Digit, DigitSet, Edge, Paint, Solution, Step};
use crate::puzzle::{Fog, Puzzle};
use crate::rules::{ClueId, Origin};

const CHAOS: &str = "size = 4\nregions = 'chaos'";
const CAGE: &str = "size = 9\n[[rule]]\nkind = 'cage'\ncells = 'r3c3 r3c4 r4c4'\nvalue = 9";
const BISHOP: &str = "size = 6\nregions = 'chaos'\n[[rule]]\nkind = 'roles'\nspecial = 'bishop'";
const GIVEN: &str = "size = 4\ngivens = '''\n1...\n....\n....\n....'''";

fn puzzle(text: &str) -> Puzzle {
    read_puzzle(&format!("format = 1\n{text}"), "test").unwrap()
}

fn game(text: &str) -> Game {
    Game::new(Arc::new(puzzle(text)))
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn digit(number: u8) -> Digit {
    Digit::new(number).unwrap()
}

fn set(numbers: &[u8]) -> DigitSet {
    numbers.iter().copied().map(digit).collect()
}

fn paint(letter: char) -> Paint {
    Paint::from_letter(letter).unwrap()
}

fn edge(a: &str, b: &str) -> Edge {
    Edge::between(cell(a), cell(b)).unwrap()
}

fn select(game: &mut Game, cells: &str) {
    let mut cells = cells.split(' ').map(cell);
    game.select(Selection { cursor: cells.next().unwrap(), others: cells.collect() });
}

fn edit(game: &mut Game, cells: &str, edit: Edit) {
    select(game, cells);
    assert_eq!(game.edit(edit), Ok(true));
}

fn painted(game: &Game) -> String {
    let letter = |paint: &Option<Paint>| paint.map_or('.', Paint::letter);
    game.position().paints.rows().map(|row| row.iter().map(letter).join("")).join(" ")
}

#[test]
fn all_get_a_mark_unless_all_have_it() {
    let mut game = game(GIVEN);
    edit(&mut game, "r1c2", Edit::Centre(digit(3)));
    edit(&mut game, "r1c1 r1c2 r1c3", Edit::Centre(digit(3)));
    let row = |game: &Game| game.marks().position.centre.rows().next().unwrap().to_vec();
    assert_eq!(row(&game), [set(&[]), set(&[3]), set(&[3]), set(&[])]);
    edit(&mut game, "r1c1 r1c2 r1c3", Edit::Centre(digit(3)));
    assert_eq!(row(&game), [set(&[]); 4]);

    edit(&mut game, "r1c1 r2c2", Edit::Digit(digit(2)));
    assert_eq!(game.position().digits.filled().collect_vec(), [(cell("r2c2"), digit(2))]);
    edit(&mut game, "r1c1 r2c2", Edit::Digit(digit(2)));
    assert_eq!(game.position().digits.filled().count(), 0);
}

#[test]
fn an_impossible_edit_says_why_and_leaves_no_step() {
    let mut game = game(GIVEN);
    assert_eq!(game.edit(Edit::Digit(digit(2))), Err(Refusal::Given));
    assert_eq!(game.edit(Edit::Corner(digit(2))), Err(Refusal::Filled));
    assert_eq!(game.edit(Edit::ToggleSide(Step::N, EdgeMark::Wall)), Err(Refusal::Rim));
    assert_eq!(game.edit(Edit::Place(cell("r5c1"), digit(1))), Err(Refusal::OffGrid));
    assert_eq!(game.edit(Edit::Place(cell("r2c2"), digit(5))), Err(Refusal::NoSuchDigit(digit(5))));
    assert_eq!(game.edit(Edit::Note("x".repeat(MAX_NOTE + 1))), Err(Refusal::TooLong(MAX_NOTE)));
    assert_eq!(game.edit(Edit::SetEdge(edge("r4c4", "r5c4"), Some(EdgeMark::Wall))), Ok(false));
    assert!(!game.undo());
}

#[test]
fn delete_takes_one_layer_a_time_and_spares_walls() {
    let mut game = game(CHAOS);
    let wall = Edit::ToggleSide(Step::E, EdgeMark::Wall);
    let mut before = Vec::new();
    let layers = [
        wall,
        Edit::Paint(paint('A')),
        Edit::Note("5 or 10".into()),
        Edit::Colour(digit(1)),
        Edit::Centre(digit(1)),
        Edit::Corner(digit(2)),
        Edit::Digit(digit(3)),
    ];
    for layer in layers {
        before.push(game.marks().clone());
        edit(&mut game, "r1c1", layer);
    }
    for expected in before[1..].iter().rev() {
        edit(&mut game, "r1c1", Edit::Delete([cell("r1c1").into()].into(), Mode::Corner));
        assert_eq!(game.marks(), expected);
    }
    assert_eq!(game.edit(Edit::Delete([cell("r1c1").into()].into(), Mode::Corner)), Ok(false));
    edit(&mut game, "r1c1", Edit::Delete([cell("r1c1").into()].into(), Mode::Edge));
    assert_eq!(game.marks(), &before[0]);
}

#[test]
fn a_join_replaces_a_wall() {
    let mut game = game(CHAOS);
    edit(&mut game, "r1c1", Edit::ToggleSide(Step::E, EdgeMark::Wall));
    edit(&mut game, "r1c2", Edit::ToggleSide(Step::W, EdgeMark::Join));
    assert_eq!((game.position().walls.len(), game.position().joins.len()), (0, 1));
    game.undo();
    assert_eq!(game.marks().edge(edge("r1c1", "r1c2")), Some(EdgeMark::Wall));
}

#[test]
fn repainting_merges_paints_and_fills_an_outlined_area() {
    let mut game = game(CHAOS);
    edit(&mut game, "r4c1 r4c3", Edit::Paint(paint('A')));
    edit(&mut game, "r4c2", Edit::Paint(paint('B')));
    edit(&mut game, "r4c1", Edit::Repaint(paint('B')));
    edit(&mut game, "r1c1 r1c2 r2c1 r2c2", Edit::Outline);
    assert_eq!(game.position().walls.len(), 4);
    edit(&mut game, "r2c2", Edit::Repaint(paint('C')));
    assert_eq!(painted(&game), "CC.. CC.. .... BBB.");
}

#[test]
fn painted_walls_come_and_go_with_the_paint() {
    let mut game = game(CHAOS);
    game.habits.paint_walls = true;
    edit(&mut game, "r1c1", Edit::ToggleSide(Step::S, EdgeMark::Wall));
    edit(&mut game, "r1c1", Edit::Paint(paint('A')));
    edit(&mut game, "r1c2", Edit::Paint(paint('B')));
    assert_eq!(game.marks().edge(edge("r1c1", "r1c2")), Some(EdgeMark::Wall));
    edit(&mut game, "r1c1", Edit::Repaint(paint('B')));
    assert_eq!(game.position().walls, [edge("r1c1", "r2c1")].into());
}

#[test]
fn a_choice_goes_round_yes_no_and_unsettled() {
    let mut game = game(BISHOP);
    for expected in [Some(1), Some(0), None] {
        edit(&mut game, "r2c2", Edit::CycleLayer("bishop".into()));
        assert_eq!(game.position().layers.get("bishop", cell("r2c2")), expected);
    }
    assert!(game.edit(Edit::Layer("bishop".into(), Some(2))).is_err());
    assert!(game.edit(Edit::CycleLayer("pope".into())).is_err());
}

#[test]
fn a_stroke_is_one_step_even_where_it_crosses_itself() {
    let mut game = game(CHAOS);
    select(&mut game, "r3c3 r3c4");
    let selection = game.selection().clone();
    game.begin_stroke();
    for (name, letter) in [("r1c1", 'A'), ("r1c2", 'A'), ("r1c1", 'B')] {
        game.edit(Edit::Brush(vec![cell(name)], Some(paint(letter)))).unwrap();
    }
    game.end_stroke();
    select(&mut game, "r4c4");
    assert!(game.undo());
    assert_eq!((painted(&game).as_str(), game.selection()), (".... .... .... ....", &selection));
    assert!(!game.undo());
    select(&mut game, "r4c4");
    assert!(game.redo());
    assert_eq!(painted(&game), "BA.. .... .... ....");
}

#[test]
fn only_claims_raise_the_revision() {
    let mut game = game(CHAOS);
    edit(&mut game, "r1c1", Edit::Corner(digit(1)));
    assert_eq!(game.revision(), 0);
    edit(&mut game, "r1c1", Edit::Digit(digit(1)));
    game.undo();
    assert_eq!(game.revision(), 2);
}

#[test]
fn going_back_leaves_a_checkpoint_at_the_dead_end() {
    let mut game = game(CHAOS);
    edit(&mut game, "r1c1", Edit::Digit(digit(1)));
    edit(&mut game, "r1c2", Edit::Digit(digit(2)));
    edit(&mut game, "r2c2", Edit::Corner(digit(2)));
    let dead_end = game.marks().clone();
    let earlier = game.earlier_positions().map(|(back, at)| (back, at.digits.filled().count()));
    assert_eq!(earlier.collect_vec(), [(2, 1), (3, 0)]);
    game.go_back(2);
    assert_eq!(game.position().digits.filled().count(), 1);
    edit(&mut game, "r4c4", Edit::Digit(digit(4)));
    assert!(game.return_to(0));
    assert_eq!(game.marks(), &dead_end);
    game.undo();
    assert_eq!(game.digit(cell("r4c4")), Some(digit(4)));
}

#[test]
fn a_solved_puzzle_restarts_on_a_fresh_clock_and_undo_brings_the_time_back() {
    let mut game = game(CHAOS);
    let hour = Duration::from_secs(3600);
    edit(&mut game, "r1c1", Edit::Digit(digit(1)));
    game.apply(Played { time: hour, made: Move::Tick });
    game.finish();
    assert!(game.restart());
    assert!(game.time() < hour && game.solved_in().is_none());
    assert_eq!((game.digit(cell("r1c1")), game.first_solved_in()), (None, Some(hour)));
    game.undo();
    assert_eq!((game.digit(cell("r1c1")), game.time()), (Some(digit(1)), hour));
}

#[test]
fn a_replay_shows_each_step_and_leaves_the_game_alone() {
    let mut game = game(CHAOS);
    edit(&mut game, "r1c1", Edit::Digit(digit(1)));
    let first = game.marks().clone();
    edit(&mut game, "r1c2", Edit::Digit(digit(2)));
    let mut replay = game.replay();
    assert_eq!((replay.step(), replay.steps()), (0, 2));
    replay.seek(9);
    assert_eq!(replay.marks(), game.marks());
    replay.seek(1);
    assert_eq!((replay.marks(), replay.selection().cursor), (&first, cell("r1c1")));
}

#[test]
fn centre_marks_are_alike_if_they_hold_all_and_corner_marks_if_any() {
    let mut game = game(GIVEN);
    for mark in [Edit::Centre, Edit::Corner] {
        edit(&mut game, "r2c2 r3c3", mark(digit(2)));
        edit(&mut game, "r2c2", mark(digit(3)));
    }
    edit(&mut game, "r4c4", Edit::Digit(digit(1)));
    let alike = |name, mode| game.alike(cell(name), mode).cells().iter().join(" ");
    assert_eq!(alike("r2c2", Mode::Centre), "r2c2");
    assert_eq!(alike("r2c2", Mode::Corner), "r2c2 r3c3");
    assert_eq!(alike("r4c4", Mode::Corner), "r1c1 r4c4");
    assert_eq!(alike("r1c2", Mode::Digit), "r1c2");
}

#[test]
fn the_solution_code_marks_chaos_borders() {
    let mut game = game(CHAOS);
    for (name, number) in [("r1c1", 3), ("r1c2", 1), ("r1c3", 2), ("r1c4", 4)] {
        edit(&mut game, name, Edit::Digit(digit(number)));
    }
    edit(&mut game, "r1c1 r1c2 r2c1 r2c2", Edit::Paint(paint('A')));
    assert_eq!(game.solution_codes(cell("r1c1")), ("31+24".into(), "3.+..".into()));
    assert_eq!(self::game(GIVEN).solution_codes(cell("r1c1")).0, "1...");
}

#[test]
fn candidates_leave_out_what_houses_and_cages_hold_and_spare_marks_made_by_hand() {
    let mut game = game(CAGE);
    edit(&mut game, "r3c3", Edit::Digit(digit(1)));
    edit(&mut game, "r3c9", Edit::Centre(digit(1)));
    edit(&mut game, "r1c1", Edit::FillCandidates);
    let holds_one = |game: &Game, name| game.marks().position.centre[cell(name)].contains(digit(1));
    assert_eq!(["r4c4", "r2c2", "r5c5"].map(|name| holds_one(&game, name)), [false, false, true]);
    assert_eq!(game.ruled_out()[cell("r3c9")], set(&[1]));

    game.habits.clear_marks = true;
    edit(&mut game, "r5c8", Edit::Digit(digit(1)));
    assert_eq!(["r5c5", "r3c9"].map(|name| holds_one(&game, name)), [false, true]);
    game.undo();
    edit(&mut game, "r1c1", Edit::ClearRuledOut);
    assert_eq!(["r5c5", "r3c9"].map(|name| holds_one(&game, name)), [true, false]);
}

fn combinations(game: &Game, total: Option<i64>) -> String {
    game.calculate(total).combinations.unwrap().iter().join(", ")
}

#[test]
fn the_calculator_finds_the_cage_and_heeds_marks() {
    let mut game = game(CAGE);
    select(&mut game, "r4c4");
    assert_eq!(combinations(&game, None), "1 2 6, 1 3 5, 2 3 4");
    assert_eq!(game.calculate(None).range, Some((6, 24)));
    edit(&mut game, "r3c3", Edit::Centre(digit(3)));
    assert_eq!(combinations(&game, None), "1 3 5, 2 3 4");

    select(&mut game, "r7c1 r7c5 r8c9");
    assert_eq!(combinations(&game, Some(5)), "1 1 3, 1 2 2");
    assert_eq!(game.calculate(None).range, Some((4, 26)));
}

#[test]
fn the_calculator_gives_up_listing_on_a_whole_grid_but_still_bounds_it() {
    let mut game = game(CAGE);
    game.select(Selection { cursor: cell("r1c1"), others: game.puzzle().grid.cells().collect() });
    let Calculation { range, combinations, .. } = game.calculate(Some(405));
    assert!(range.is_some_and(|(low, high)| low <= 405 && 405 <= high) && combinations.is_none());
}

#[test]
fn the_calculator_knows_when_a_cage_is_unchecked() {
    let is_unchecked = |draft| {
        let mut game = Game::new(Arc::new(Puzzle::new(draft).unwrap()));
        select(&mut game, "r4c4");
        let before = game.calculate(None).is_unchecked;
        game.switch_rule(ClueId(0), false);
        (before, game.calculate(None).is_unchecked)
    };
    let mut draft = puzzle(CAGE).draft().clone();
    draft.clues[0].origin = Origin::Inferred;
    assert_eq!(is_unchecked(draft.clone()), (false, true));
    let cells = draft.clues.remove(0).cells;
    draft.drawings.push(crate::puzzle::Drawing::cage(cells, Some("72".into())));
    assert_eq!(is_unchecked(draft), (true, true));
}

#[test]
fn the_calculator_knows_role_values() {
    let mut game = game("size = 4\nregions = 'chaos'\n[[rule]]\nkind = 'roles'");
    edit(&mut game, "r1c1 r1c2 r2c1 r2c2", Edit::Paint(paint('A')));
    // All of the corner's ring is its own region, so it is a Farmer whatever its digit.
    select(&mut game, "r1c1");
    assert_eq!(game.calculate(None).range, Some((2, 8)));
    assert_eq!(combinations(&game, Some(6)), "3x2");
}

#[test]
fn no_aid_sees_through_fog() {
    let mut draft =
        puzzle(&format!("{GIVEN}\n[[rule]]\nkind = 'cage'\ncells = 'r4c3 r4c4'\nvalue = 3"))
            .draft()
            .clone();
    draft.fog = Some(Fog { lit: [cell("r4c4")].into(), triggers: Vec::new() });
    let mut game = Game::new(Arc::new(Puzzle::new(draft).unwrap()));
    assert_eq!(game.alike(cell("r4c4"), Mode::Digit).cells().len(), 1);
    edit(&mut game, "r4c4", Edit::FillCandidates);
    assert!(game.marks().position.centre.iter().all(|(_, marks)| marks.len() == 4));
    assert_eq!(game.calculate(None).total, None);
    edit(&mut game, "r1c1", Edit::Digit(digit(2)));
    assert_eq!(game.digit(cell("r1c1")), Some(digit(2)));
    edit(&mut game, "r4c4", Edit::Digit(digit(1)));
    assert_eq!(game.calculate(None).total, Some(3));
}

#[test]
fn a_taught_clue_with_a_field_of_its_own_can_be_switched_off() {
    let text = "size = 4\n[kind.big]\ntext = 'Big.'\nrequire = 'digit(clue.cells[0]) > clue.least'\n\
        [[rule]]\nkind = 'big'\ncells = 'r1c1'\nleast = 2";
    let mut draft = read_puzzle(text, "test").unwrap().draft().clone();
    draft.clues[0].origin = Origin::Taught;
    let mut game = Game::new(Arc::new(Puzzle::new(draft).unwrap()));
    assert!(game.switch_rule(ClueId(0), false));
    assert!(game.puzzle().rulebook.requirements.is_empty());
}

#[test]
fn switching_a_rule_off_keeps_its_drawing_and_forgets_the_proof() {
    assert!(!game(CAGE).switch_rule(ClueId(0), false), "a stated rule stays on");
    let mut draft = puzzle(CAGE).draft().clone();
    draft.clues[0].origin = Origin::Inferred;
    let whole = Arc::new(Puzzle::new(draft).unwrap());
    let mut game = Game::new(Arc::clone(&whole));
    let solution = Solution {
        digits: CellMap::new(whole.grid.shape),
        regions: None,
        layers: Default::default(),
    };
    game.remember_solution(&whole, solution.clone());
    assert!(game.only_solution().is_some() && game.switch_rule(ClueId(0), false));

    game.remember_solution(&whole, solution);
    let rules = game.puzzle();
    assert!(game.only_solution().is_none() && rules.rulebook.requirements.is_empty());
    assert_eq!((rules.clues[0].figures(), rules.unchecked.len()), (whole.clues[0].figures(), 1));
    assert!(game.switch_rule(ClueId(0), true) && Arc::ptr_eq(game.puzzle(), &whole));
}
