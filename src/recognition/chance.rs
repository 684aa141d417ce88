//! Whether a solution's obeying a rule is any evidence for that rule.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::formula::Evaluation;
use crate::grid::{Cell, CellMap, Digit, DigitSet, Grid, Position, Solution};
use crate::puzzle::Puzzle;
use crate::rules::Requirement;

const SHUFFLES: usize = 200;
/// The most shuffled grids that may obey a rule before it counts as chance: one in a hundred.
const MOST_OBEYING: usize = SHUFFLES / 100;

/// Whether grids other than its solution often obey all of a puzzle's clues.
pub fn may_hold(puzzle: &Puzzle) -> bool {
    let requirements = puzzle.rulebook.requirements.iter().collect_vec();
    puzzle.solution.as_ref().is_some_and(|it| may_hold_by_chance(puzzle, &requirements, it))
}

/// Whether more than one shuffled grid in a hundred surely meets all the requirements too.
pub fn may_hold_by_chance(
    puzzle: &Puzzle,
    requirements: &[&Requirement],
    solution: &Solution,
) -> bool {
    let (grid, mut dice) = (&puzzle.grid, ChaCha8Rng::seed_from_u64(0));
    let mut knowledge = puzzle.knowledge(&Position::empty(grid.shape));
    let obeying = (0..SHUFFLES).filter(|_| {
        let digits = shuffled(solution, grid, &mut dice);
        knowledge.candidates = digits.map(|digit| digit.map_or(grid.digits, DigitSet::only));
        let evaluation = Evaluation::new(&puzzle.rulebook.formula, &knowledge);
        requirements.iter().all(|it| evaluation.truth(it.holds) == Some(true))
    });
    obeying.take(MOST_OBEYING + 1).count() > MOST_OBEYING
}

/// The solution with its digits renamed and its rows and columns moved, boxes staying whole.
fn shuffled(solution: &Solution, grid: &Grid, dice: &mut ChaCha8Rng) -> CellMap<Option<Digit>> {
    let mut names = grid.digits.iter().collect_vec();
    names.shuffle(dice);
    let corner = grid.region_of(Cell::new(0, 0));
    let in_first_box = |cell: &Cell| grid.region_of(*cell) == corner;
    let rows = order(grid.shape.height, grid.shape.column(0).filter(in_first_box).count(), dice);
    let columns = order(grid.shape.width, grid.shape.row(0).filter(in_first_box).count(), dice);
    CellMap::from_fn(grid.shape, |cell| {
        let from = Cell::new(rows[usize::from(cell.row)], columns[usize::from(cell.col)]);
        let place = grid.digits.iter().position(|digit| Some(digit) == solution.digits[from])?;
        Some(names[place])
    })
}

/// The numbers of `lines` rows or columns in a random order that keeps each band together.
fn order(lines: u8, band: usize, dice: &mut ChaCha8Rng) -> Vec<u8> {
    let lines = (0..lines).collect_vec();
    let mut bands = lines.chunks(band.max(1)).map(<[u8]>::to_vec).collect_vec();
    bands.iter_mut().for_each(|band| band.shuffle(dice));
    bands.shuffle(dice);
    bands.concat()
}
