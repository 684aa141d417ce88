//! Diagnoses against a list of every 4x4 grid, which no solver made.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::read;
use crate::coach::diagnosis::{self, ClueOrGiven, Suspects};
use crate::grid::{Cell, Digit, DigitSet};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;
use crate::solver::Stop;

type Square = Vec<Vec<u8>>;

fn all_grids() -> Vec<Square> {
    let rows = (1..=4).permutations(4).collect_vec();
    let is_sound = |rows: &Square| {
        let cells = (0..rows.len()).cartesian_product(0..4).collect_vec();
        cells.iter().array_combinations().all(|[a, b]| {
            let see = a.1 == b.1 || (a.0 / 2, a.1 / 2) == (b.0 / 2, b.1 / 2);
            !see || rows[a.0][a.1] != rows[b.0][b.1]
        })
    };
    (0..4).fold(vec![Vec::new()], |starts: Vec<Square>, _| {
        let longer = starts.iter().cartesian_product(&rows);
        longer
            .map(|(start, row)| [&start[..], std::slice::from_ref(row)].concat())
            .filter(is_sound)
            .collect()
    })
}

fn at(grid: &Square, cell: Cell) -> u8 {
    grid[usize::from(cell.row)][usize::from(cell.col)]
}

fn holds(item: ClueOrGiven, grid: &Square, puzzle: &Puzzle) -> bool {
    let total: u8 = item.cells(puzzle).into_iter().map(|cell| at(grid, cell)).sum();
    match item {
        ClueOrGiven::Clue(id) => puzzle.clue(id).value() == i64::from(total),
        ClueOrGiven::Given(cell) => puzzle.givens[cell] == Digit::new(total),
    }
}

/// Cages and givens from one grid, now and then with a slip.
fn random_puzzle(grids: &[Square], rng: &mut ChaCha8Rng) -> (Puzzle, Vec<ClueOrGiven>) {
    let (grid, mut text) = (grids.choose(rng).unwrap(), String::new());
    let count = rng.random_range(1..7);
    for _ in 0..count {
        let (row, col) = (rng.random_range(0..4), rng.random_range(0..3));
        let total = grid[row][col] + grid[row][col + 1] + u8::from(rng.random_ratio(1, 4));
        let cells = format!("r{0}c{1} r{0}c{2}", row + 1, col + 1, col + 2);
        text += &format!("[[rule]]\nkind = 'cage'\ncells = '{cells}'\nvalue = {total}\n");
    }
    let mut given =
        |digit: &u8| if rng.random_ratio(1, 6) { digit.to_string() } else { ".".into() };
    let givens = grid.iter().map(|row| row.iter().map(&mut given).join("")).join("\n");
    let (puzzle, _) = read(&format!("size = 4\ngivens = '''\n{givens}'''\n{text}"), "");
    let givens = puzzle.givens.filled().map(|(cell, _)| ClueOrGiven::Given(cell));
    let items = (0..count).map(ClueId).map(ClueOrGiven::Clue).chain(givens).collect();
    (puzzle, items)
}

#[test]
fn suspects_candidates_and_spare_clues_agree_with_brute_force() {
    let (grids, stop, rng) = (all_grids(), &Stop::default(), &mut ChaCha8Rng::seed_from_u64(0));
    let mut met = Vec::new();
    for _ in 0..200 {
        let (puzzle, items) = random_puzzle(&grids, rng);
        let fitting = |kept: &[ClueOrGiven]| {
            grids
                .iter()
                .filter(|grid| kept.iter().all(|&it| holds(it, grid, &puzzle)))
                .collect_vec()
        };
        let leaving = |from: &[ClueOrGiven], wanted: fn(usize) -> bool| {
            let without =
                |item: &ClueOrGiven| from.iter().copied().filter(|it| it != item).collect_vec();
            from.iter().copied().filter(|it| wanted(fitting(&without(it)).len())).collect_vec()
        };
        let (solutions, found) = (fitting(&items), diagnosis::count(&puzzle, stop).unwrap());
        assert_eq!(found.count, solutions.len().min(2) as u64);
        if let Some(ground) = diagnosis::common_ground(&puzzle, &found, stop) {
            for cell in puzzle.grid.cells() {
                let digits = solutions.iter().filter_map(|grid| Digit::new(at(grid, cell)));
                assert_eq!(ground.centre[cell], digits.collect::<DigitSet>());
            }
        }
        met.push(match (found.count, leaving(&items, |count| count > 0)) {
            (0, cures) if cures.is_empty() => {
                let Some(Suspects::Together(clash)) = diagnosis::suspects(&puzzle, stop) else {
                    panic!()
                };
                assert!(fitting(&clash).is_empty() && leaving(&clash, |count| count > 0) == clash);
                "clash"
            }
            (0, cures) => {
                assert_eq!(diagnosis::suspects(&puzzle, stop), Some(Suspects::Each(cures)));
                "cure"
            }
            (1, _) => {
                assert_eq!(
                    diagnosis::spare(&puzzle, stop),
                    Some(leaving(&items, |count| count == 1))
                );
                "one"
            }
            _ => "several",
        });
    }
    assert_eq!(met.iter().unique().count(), 4);
}

#[test]
fn forced_edges_are_those_of_every_solution() {
    let rules = "rule = [{ kind = 'duel-win', cells = 'r1c1 r1c2' }, \
        { kind = 'same-region', cells = 'r3c3 r3c4 r4c3 r4c4' }]";
    let (puzzle, stop) =
        (read(&format!("size = 4\nregions = 'chaos'\n{rules}"), "").0, &Stop::default());
    let found = diagnosis::count(&puzzle, stop).unwrap();
    let ground = diagnosis::common_ground(&puzzle, &found, stop).unwrap();
    for edge in puzzle.grid.shape.edges() {
        let is_possible = |marks: &str| {
            let position = crate::formats::native::read_position(
                &format!("{marks} = ['{edge}']"),
                "",
                &puzzle,
            );
            crate::solver::solve(&puzzle, &position.unwrap(), 1, stop).count == 1
        };
        assert_eq!(ground.walls.contains(&edge), !is_possible("joins"), "{edge}");
        assert_eq!(ground.joins.contains(&edge), !is_possible("walls"), "{edge}");
    }
    assert!(ground.walls.len() >= 5 && ground.joins.len() >= 5);
}

#[test]
fn a_clue_lists_the_values_that_it_could_take() {
    let cage = "rule = [{ kind = 'cage', cells = 'r1c1 r1c2', value = 99 }]";
    let (puzzle, _) =
        read(&format!("size = 4\ngivens = '''\n1...\n....\n....\n....'''\n{cage}"), "");
    let values = diagnosis::values(&puzzle, ClueId(0), &Stop::default());
    assert_eq!(values, Some(vec![(3, false), (4, false), (5, false)]));
}
