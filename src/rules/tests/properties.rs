//! Seeded properties of every kind, on random finished grids and the clues that it sketches there.

use std::sync::Arc;

use itertools::Itertools;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::example::{self, Example, conflicts_on};
use crate::coach::generate::FilledGrid;
use crate::coach::{Level, Status, judge};
use crate::grid::{Cell, CellMap, Digit, DigitSet, Grid, Position, Purpose, Regions};
use crate::puzzle::{Draft, Puzzle};
use crate::rules::{Clue, Dice, Field, Footprint, Kind, Registry};
use crate::solver::{Stop, solve};

fn puzzle(base: &Draft, clues: &[Clue]) -> Puzzle {
    Puzzle::new(Draft { clues: [&base.clues, clues].concat(), ..base.clone() }).unwrap()
}

fn boxes(size: u8) -> Grid {
    Grid::square(size, Regions::boxes(size).unwrap())
}

fn chaos_with_roles(size: u8, special: &str) -> Draft {
    let roles = Clue::new(Registry::built_in().get("roles").unwrap(), []);
    let clues = vec![roles.with("special", Field::Text(special.into()))];
    Draft { clues, ..Draft::new(Grid::square(size, Regions::Chaos)) }
}

/// Whether the digits and regions of a usual grid are all that a kind is about.
fn is_plain(kind: &Kind, example: &Example) -> bool {
    let formula = &example.puzzle(kind).rulebook.formula;
    !example.framed && formula.layers_for(Purpose::Answer).next().is_none()
}

fn plain_kinds() -> impl Iterator<Item = (&'static Arc<Kind>, Example)> {
    example::all().into_iter().filter(|(kind, example)| is_plain(kind, example))
}

fn placed_kinds() -> impl Iterator<Item = (&'static Arc<Kind>, Example)> {
    plain_kinds().filter(|(kind, _)| kind.footprint != Footprint::WholeGrid)
}

/// What a kind sketches all over the grid, or else its example in every cell.
fn sketches(
    answer: &FilledGrid,
    kind: &Arc<Kind>,
    example: &Example,
    dice: &mut Dice,
) -> Vec<Clue> {
    let places: Vec<Cell> = answer.position.digits.shape().cells().collect();
    let mut clues = answer.sketches(kind, &places, dice);
    let model = example.puzzle(kind).clues.last().unwrap().clone();
    if clues.is_empty() && kind.footprint == Footprint::OneCell {
        clues.extend(places.iter().map(|&cell| Clue { cells: vec![cell], ..model.clone() }));
    }
    clues
}

/// Some of the digits, paints, walls, joins and choices of a finished position.
fn part_of(whole: &Position, share: f64, dice: &mut Dice) -> Position {
    let mut part = Position::empty(whole.digits.shape());
    part.digits = whole.digits.map(|digit| digit.filter(|_| dice.random_bool(share)));
    part.paints = whole.paints.map(|paint| paint.filter(|_| dice.random_bool(share)));
    for edge in whole.digits.shape().edges().filter(|_| dice.random_bool(share / 2.0)) {
        match (whole.paints[edge.cells().0], whole.paints[edge.cells().1]) {
            (Some(a), Some(b)) if a == b => part.joins.insert(edge),
            (Some(_), Some(_)) => part.walls.insert(edge),
            _ => false,
        };
    }
    for (name, cell, value) in whole.layers.iter().filter(|_| dice.random_bool(share / 2.0)) {
        part.layers.set(name, cell, Some(value));
    }
    part
}

fn assert_no_false_alarm(puzzle: &Puzzle, whole: &Position, dice: &mut Dice) {
    for share in [0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0] {
        let part = part_of(whole, share, dice);
        assert_eq!(conflicts_on(puzzle, &part), [], "on {part:?}");
    }
}

#[test]
fn no_part_of_a_solution_breaks_a_placed_clue() {
    let from_zero = Grid { digits: DigitSet::span(0, 5), ..boxes(6) };
    let grids = [boxes(6), boxes(9), from_zero, Grid::square(7, Regions::Chaos)].map(Draft::new);
    let bases =
        grids.into_iter().chain([chaos_with_roles(6, "bishop"), chaos_with_roles(6, "politician")]);
    let mut untried: Vec<&String> = placed_kinds().map(|(kind, _)| &kind.name).collect();
    for (seed, base) in (0..).zip(bases) {
        let dice = &mut Dice::seed_from_u64(seed);
        let answer = FilledGrid::random(&puzzle(&base, &[]), dice, &Stop::default()).unwrap();
        for (kind, example) in placed_kinds() {
            let clues = answer.true_ones(&sketches(&answer, kind, &example, dice));
            untried.retain(|&name| *name != kind.name || clues.is_empty());
            let clues = clues.into_iter().sample(dice, 12);
            assert_no_false_alarm(&puzzle(&base, &clues), &answer.position, dice);
        }
    }
    assert!(untried.is_empty(), "no true clue was invented for {untried:?}");
}

#[test]
fn no_part_of_a_solution_breaks_any_other_rule() {
    let dice = &mut Dice::seed_from_u64(1);
    for (kind, example) in example::all() {
        if kind.footprint == Footprint::WholeGrid || !is_plain(kind, &example) {
            let puzzle = example.puzzle(kind);
            let answer = FilledGrid::random(&puzzle, dice, &Stop::default()).unwrap();
            assert_no_false_alarm(&puzzle, &answer.position, dice);
        }
    }
}

/// All 288 ways to fill a 4x4 with boxes.
fn every_small_grid() -> Vec<Position> {
    let grid = boxes(4);
    let rows: Vec<Vec<Digit>> = grid.digits.iter().permutations(4).collect();
    let mut stacks: Vec<Vec<&Vec<Digit>>> = vec![Vec::new()];
    for row in 0..4 {
        let fits = |stack: &[&Vec<Digit>], next: &[Digit]| {
            stack.iter().all(|above| (0..4).all(|col| above[col] != next[col]))
                && (row % 2 == 0 || !stack[row - 1][..2].iter().any(|d| next[..2].contains(d)))
        };
        let extended =
            stacks.iter().cartesian_product(&rows).filter(|(stack, next)| fits(stack, next));
        stacks = extended.map(|(stack, next)| [&stack[..], &[next]].concat()).collect();
    }
    let position = |stack: Vec<&Vec<Digit>>| {
        let digit = |cell: Cell| Some(stack[usize::from(cell.row)][usize::from(cell.col)]);
        Position { digits: CellMap::from_fn(grid.shape, digit), ..Position::empty(grid.shape) }
    };
    stacks.into_iter().map(position).collect()
}

fn is_solved(puzzle: &Puzzle, position: &Position) -> bool {
    judge(puzzle, position, Level::Rules, &Stop::default()).status == Status::Solved
}

#[test]
fn evaluator_and_solver_count_the_same_small_grids() {
    let (grids, dice) = (every_small_grid(), &mut Dice::seed_from_u64(2));
    assert_eq!(grids.len(), 288);
    let base = Draft::new(boxes(4));
    let answer = FilledGrid::random(&puzzle(&base, &[]), dice, &Stop::default()).unwrap();
    let (mut compared, mut refused) = (0, 0);
    for (kind, example) in plain_kinds() {
        let sketched = sketches(&answer, kind, &example, dice);
        let mut clues = answer.true_ones(&sketched).into_iter().sample(dice, 2);
        clues.extend(sketched.choose(dice).cloned());
        for clue in clues {
            // A few kinds refuse so plain a grid.
            let Ok(puzzle) = Puzzle::new(Draft { clues: vec![clue], ..base.clone() }) else {
                refused += 1;
                continue;
            };
            compared += 1;
            let judged = grids.iter().filter(|grid| is_solved(&puzzle, grid)).count() as u64;
            let search = solve(&puzzle, &Position::empty(base.grid.shape), 300, &Stop::default());
            assert_eq!((search.count, search.complete), (judged, true), "{:?}", puzzle.clues);
        }
    }
    assert!(compared > 5 * refused, "{compared} compared, {refused} refused");
}

#[test]
fn evaluator_and_solver_agree_on_the_regions_of_a_filled_grid() {
    let dice = &mut Dice::seed_from_u64(3);
    let base = chaos_with_roles(5, "bishop");
    let answers =
        [(); 3].map(|()| FilledGrid::random(&puzzle(&base, &[]), dice, &Stop::default()).unwrap());
    for (kind, example) in placed_kinds() {
        let clues = answers[0].true_ones(&sketches(&answers[0], kind, &example, dice));
        let puzzle = puzzle(&base, &clues.into_iter().sample(dice, 1));
        for answer in &answers {
            let whole = answer.solution.position();
            let found = solve(&puzzle, &whole, 2, &Stop::default()).count;
            assert_eq!(found, u64::from(is_solved(&puzzle, &whole)), "{:?}", puzzle.clues);
        }
        let unpainted =
            Position { paints: CellMap::new(base.grid.shape), ..answers[0].solution.position() };
        let search = solve(&puzzle, &unpainted, 2, &Stop::default());
        assert!(search.count > 0, "{:?}", puzzle.clues);
        assert!(search.solutions.iter().all(|found| is_solved(&puzzle, &found.position())));
    }
}
