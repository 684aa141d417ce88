mod diagnosis;
mod layers;

use super::*;
use crate::formats::native::{read_position, read_puzzle};
use crate::grid::{Position, names};
use crate::puzzle::Puzzle;
use crate::solver::Stop;

const CHAOS: &str = "format = 1\nsize = 4\nregions = 'chaos'\n";
const BOXES: &str = "format = 1\nsize = 4\n";
const FULL: &str = "digits = '''\n1234\n3412\n2143\n4321\n'''\n";
const SQUARES: &str = "regions = '''\nAABB\nAABB\nCCDD\nCCDD\n'''\n";

fn rule(kind: &str, cells: &str, fields: &str) -> String {
    format!("[[rule]]\nkind = '{kind}'\ncells = '{cells}'\n{fields}\n")
}

fn top_row(key: &str, row: &str) -> String {
    format!("{key} = '''\n{row}\n....\n....\n....\n'''\n")
}

fn read(puzzle: &str, position: &str) -> (Puzzle, Position) {
    let puzzle = read_puzzle(puzzle, "puzzle").unwrap();
    let position = read_position(position, "position", &puzzle).unwrap();
    (puzzle, position)
}

fn verdict(puzzle: &str, position: &str, level: Level) -> Verdict {
    let (puzzle, position) = read(puzzle, position);
    judge(&puzzle, &position, level, &Stop::default())
}

/// Each conflict as "kind [cells] message".
fn told(puzzle: &str, position: &str) -> Vec<String> {
    let line = |c: &Conflict| format!("{} [{}] {}", c.kind, names(&c.cells), c.message);
    verdict(puzzle, position, Level::Rules).conflicts.iter().map(line).collect()
}

#[test]
fn repeats_name_their_house() {
    assert_eq!(told(BOXES, &top_row("digits", "1..1")), ["row [r1c1 r1c4] 1 repeats in row 1"]);
}

#[test]
fn a_given_cannot_be_overwritten() {
    let puzzle = BOXES.to_owned() + &top_row("givens", "2...");
    assert_eq!(
        told(&puzzle, &top_row("digits", "1...")),
        ["given [r1c1] r1c1 holds 1, but it is given as 2"]
    );
}

#[test]
fn a_total_out_of_reach_allows_for_digits_that_must_differ() {
    let puzzle = BOXES.to_owned() + &rule("cage", "r1c1 r1c2 r1c3", "value = 6");
    assert_eq!(
        told(&puzzle, &top_row("digits", "4...")),
        ["cage [r1c1 r1c2 r1c3] the cage at r1c1 totals at least 7, not 6"]
    );
}

#[test]
fn a_conflict_names_just_the_clues_whose_walls_it_rests_on() {
    let puzzle =
        [CHAOS, &rule("duel-win", "r4c3 r4c4", ""), &rule("duel-win", "r1c1 r1c2", "")].concat();
    assert_eq!(
        told(&puzzle, "walls = ['r1c1 r2c1']"),
        ["duel-win [r1c1] r1c1 is walled in on its own, given the duel arrow at r1c1 r1c2"]
    );
}

#[test]
fn levels_tell_more_and_more_but_a_finished_grid_is_always_judged() {
    let puzzle = BOXES.to_owned() + &rule("cage", "r1c1", "value = 3");
    let count = |position: &str, level| verdict(&puzzle, position, level).conflicts.len();
    let wrong_twice = top_row("digits", "1..1");
    assert_eq!(
        [Level::Off, Level::Basic, Level::Rules].map(|level| count(&wrong_twice, level)),
        [0, 1, 2]
    );
    assert_eq!(count(FULL, Level::Off), 1);
}

#[test]
fn full_digits_leave_the_borders_to_decide() {
    let open = verdict(CHAOS, FULL, Level::Rules);
    assert_eq!((open.status, open.undecided.len()), (Status::Open, 24));
    assert_eq!(verdict(CHAOS, &[FULL, SQUARES].concat(), Level::Rules).status, Status::Solved);
}

const ONE_LUCKY_CELL: &str = "[unknown]\nlucky = [0, 1]\n\
    [kind.once]\ntext = 'x'\nrequire = 'sum(lucky(c) for c in grid) == 1'\n\
    [kind.has]\ntext = 'x'\nrequire = 'any(lucky(c) for c in clue.cells)'\n\
    [[rule]]\nkind = 'once'\n";

#[test]
fn hidden_choices_are_searched_for_and_a_clash_names_its_clues() {
    let has = |cells| rule("has", cells, "");
    let fine = [BOXES, ONE_LUCKY_CELL, &has("r1c1 r1c2"), &has("r1c2 r1c3 r4c3")].concat();
    assert_eq!(verdict(&fine, FULL, Level::Rules).status, Status::Solved);
    let clash = verdict(&(fine + &has("r4c3 r4c4")), FULL, Level::Rules);
    let blamed: Vec<usize> = clash.conflicts.iter().map(|conflict| conflict.clues[0].0).collect();
    assert_eq!((clash.status, blamed), (Status::Conflict, vec![0, 1, 3]));
}

fn prospect(deep: &mut DeepCheck, puzzle: &str, position: &str, stop: &Stop) -> Prospect {
    let (puzzle, position) = read(puzzle, position);
    deep.prepare(&puzzle, stop);
    deep.prospect(&puzzle, &position, stop)
}

#[test]
fn a_proved_solution_answers_without_another_search() {
    let puzzle = BOXES.to_owned()
        + "givens = '''\n....\n3412\n2143\n....\n'''\n"
        + &rule("less", "r1c1 r1c2", "")
        + &rule("less", "r1c2 r1c3", "");
    let (mut deep, stopped) = (DeepCheck::default(), Stop::default());
    stopped.request();
    assert_eq!(prospect(&mut deep, &puzzle, "", &Stop::default()), Prospect::Solvable);
    assert!(deep.only_solution().is_some());
    assert_eq!(
        prospect(&mut deep, &puzzle, &top_row("digits", ".2.."), &stopped),
        Prospect::Solvable
    );
    assert_eq!(
        prospect(&mut deep, &puzzle, &top_row("digits", ".3.."), &stopped),
        Prospect::DeadEnd
    );
}

#[test]
fn with_several_solutions_each_position_is_searched() {
    let (mut deep, stop) = (DeepCheck::default(), Stop::default());
    let doomed = "digits = '''\n12..\n..3.\n....\n....\n'''";
    assert_eq!(prospect(&mut deep, BOXES, &top_row("digits", "4321"), &stop), Prospect::Solvable);
    assert_eq!(prospect(&mut deep, BOXES, doomed, &stop), Prospect::DeadEnd);
    assert_eq!(deep.only_solution(), None);
}

#[test]
fn a_stopped_search_is_no_dead_end() {
    let stop = Stop::default();
    stop.request();
    assert_eq!(prospect(&mut DeepCheck::default(), CHAOS, "", &stop), Prospect::Unknown);
}
