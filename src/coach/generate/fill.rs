//! Random digits for a grid.
//!
//! A seed must give the same grid on every machine, so nothing here may depend on which solution
//! the solver happens to find first.

use rand::seq::SliceRandom;

use crate::grid::{
    Cell, CellMap, Digit, DigitSet, Grid, House, LayerValues, Position, Purpose, Solution,
};
use crate::puzzle::Puzzle;
use crate::rules::Dice;
use crate::solver::{Stop, solve};

/// Placements tried before giving up. Many random regions cannot be filled at all, and drawing new
/// ones is quicker than proving it.
const PATIENCE: usize = 600;

/// Digits that repeat in no house. Every house must have one cell for each digit.
pub fn houses(grid: &Grid, dice: &mut Dice) -> Option<CellMap<Option<Digit>>> {
    let mut filler = Filler { houses: grid.houses(), dice, patience: PATIENCE };
    let empty = CellMap::from_fn(grid.shape, |_| grid.digits);
    filler.complete(grid.digits, &empty, &mut CellMap::new(grid.shape))
}

struct Filler<'a> {
    houses: Vec<House>,
    dice: &'a mut Dice,
    patience: usize,
}

impl Filler<'_> {
    fn complete(
        &mut self,
        digits: DigitSet,
        candidates: &CellMap<DigitSet>,
        placed: &mut CellMap<Option<Digit>>,
    ) -> Option<CellMap<Option<Digit>>> {
        let Some(mut ways) = self.fewest_ways(digits, candidates, placed) else {
            return Some(placed.clone());
        };
        ways.shuffle(self.dice);
        for (cell, digit) in ways {
            self.patience = self.patience.checked_sub(1)?;
            let mut narrowed = candidates.clone();
            for house in self.houses.iter().filter(|house| house.cells.contains(&cell)) {
                house.cells.iter().for_each(|&peer| narrowed[peer].remove(digit));
            }
            (narrowed[cell], placed[cell]) = (DigitSet::EMPTY, Some(digit));
            if let Some(done) = self.complete(digits, &narrowed, placed) {
                return Some(done);
            }
            placed[cell] = None;
        }
        None
    }

    /// The ways to fill a cell or to place a digit in a house, whichever has the fewest.
    fn fewest_ways(
        &self,
        digits: DigitSet,
        candidates: &CellMap<DigitSet>,
        placed: &CellMap<Option<Digit>>,
    ) -> Option<Vec<(Cell, Digit)>> {
        let empty = placed.iter().filter(|(_, digit)| digit.is_none()).map(|(cell, _)| cell);
        let cell = empty.min_by_key(|&cell| candidates[cell].len())?;
        let mut best: Vec<_> = candidates[cell].iter().map(|digit| (cell, digit)).collect();
        for house in &self.houses {
            let missing = digits - house.cells.iter().filter_map(|&cell| placed[cell]).collect();
            for digit in missing.iter() {
                let homes = house.cells.iter().filter(|&&cell| candidates[cell].contains(digit));
                if homes.clone().count() < best.len() {
                    best = homes.map(|&cell| (cell, digit)).collect();
                }
            }
        }
        Some(best)
    }
}

/// A solution of a puzzle with fixed regions, for rules that a random grid hardly ever obeys, and
/// values of its hidden layers too. The solver is asked only whether a random choice leaves a
/// solution.
pub fn under_rules(
    puzzle: &Puzzle,
    dice: &mut Dice,
    stop: &Stop,
) -> Option<(Solution, LayerValues)> {
    let mut position = with_random_layers(puzzle, dice, stop)?;
    let placements = |cell: Cell| puzzle.grid.digits.iter().map(move |digit| (cell, digit));
    let mut wishes: Vec<(Cell, Digit)> = puzzle.grid.cells().flat_map(placements).collect();
    wishes.shuffle(dice);
    for (cell, digit) in wishes {
        if position.digits[cell].is_some() {
            continue;
        }
        position.digits[cell] = Some(digit);
        let mut search = solve(puzzle, &position, 2, stop);
        match search.count {
            _ if search.stopped => return None,
            0 => position.digits[cell] = None,
            1 => return Some((search.solutions.pop()?, position.layers)),
            _ => {}
        }
    }
    None
}

/// A position with no digits that can be finished, in which every layer to be found is marked.
fn with_random_layers(puzzle: &Puzzle, dice: &mut Dice, stop: &Stop) -> Option<Position> {
    let (mut position, formula) = (Position::empty(puzzle.grid.shape), &puzzle.rulebook.formula);
    let mut last_found = LayerValues::default();
    for (_, layer) in formula.layers().filter(|(_, layer)| layer.purpose != Purpose::Derived) {
        let mut places = layer.on.places(&puzzle.grid);
        places.shuffle(dice);
        for place in places {
            let mut values: Vec<i64> = layer.values.clone().collect();
            values.shuffle(dice);
            values.into_iter().find(|&value| {
                position.layers.set(&layer.name, place, Some(value));
                last_found.get(&layer.name, place) == Some(value)
                    || (solve(puzzle, &position, 1, stop).solutions.pop())
                        .map(|solution| last_found = solution.layers)
                        .is_some()
            })?;
        }
    }
    Some(position)
}
