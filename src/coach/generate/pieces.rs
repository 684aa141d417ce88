//! The pieces of a puzzle, and all those that a finished grid has room for.

use itertools::Itertools;
use rand::seq::SliceRandom;

use super::occupied::occupied_by;
use super::rule_set::{LARGEST_SMALL, built_in};
use super::{FilledGrid, RuleSet};
use crate::grid::{Cell, Grid, Solution};
use crate::puzzle::Draft;
use crate::rules::{Clue, Dice};

/// Sketches per kind and cell.
const TRIES: usize = 6;

/// What is added to a puzzle, or taken away from it, at one time.
#[derive(Clone)]
pub enum Piece {
    Givens(Vec<Cell>),
    Clue(Clue),
}

impl Piece {
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Givens(cells) => cells,
            Self::Clue(clue) => &clue.cells,
        }
    }

    /// Givens take their digits from `solution`.
    pub fn add_to(&self, draft: &mut Draft, solution: &Solution) {
        match self {
            Self::Givens(cells) => {
                cells.iter().for_each(|&it| draft.givens[it] = solution.digits[it])
            }
            Self::Clue(clue) => draft.clues.push(clue.clone()),
        }
    }
}

/// Every digit as a given, and as many true clues as fit, in the order in which to try doing
/// without them: givens, then the rule set's fillers, then the rest.
pub fn all(rules: &RuleSet, grid: &Grid, filled: &FilledGrid, dice: &mut Dice) -> Vec<Piece> {
    let mut givens = givens(grid, rules.kinds.is_empty() && rules.rule.is_none());
    givens.shuffle(dice);
    let mut fillers = clues(rules.fillers, grid, filled, dice);
    if grid.size() > LARGEST_SMALL {
        fillers.extend(clues(rules.large_kinds, grid, filled, dice));
    }
    let themed = clues(rules.kinds, grid, filled, dice);
    let taken = themed.iter().flat_map(occupied_by).collect_vec();
    fillers.retain(|filler| !occupied_by(filler).iter().any(|place| taken.contains(place)));
    let clues = fillers.into_iter().chain(themed).map(Piece::Clue);
    givens.into_iter().map(Piece::Givens).chain(clues).collect()
}

fn givens(grid: &Grid, is_symmetric: bool) -> Vec<Vec<Cell>> {
    let cells = grid.cells().collect_vec();
    if !is_symmetric {
        return cells.into_iter().map(|cell| vec![cell]).collect();
    }
    let opposites = cells.iter().zip(cells.iter().rev());
    opposites.filter(|(a, b)| a <= b).map(|(&a, &b)| vec![a, b]).collect()
}

/// The kinds take turns, so that one whose true clues are rare still gets its share of the room.
fn clues(kinds: &[&str], grid: &Grid, filled: &FilledGrid, dice: &mut Dice) -> Vec<Clue> {
    let places = grid.cells().collect_vec().repeat(TRIES);
    let mut queue: Vec<(usize, Clue)> = Vec::new();
    for &kind in kinds {
        let mut pile = filled.true_ones(&filled.sketches(built_in(kind), &places, dice));
        pile.shuffle(dice);
        queue.extend(pile.into_iter().enumerate());
    }
    queue.sort_by_key(|&(turn, _)| turn);
    let mut taken = Vec::new();
    let fits = |clue: &Clue| {
        let needed = occupied_by(clue);
        let is_free = !needed.iter().any(|place| taken.contains(place));
        taken.extend(needed.into_iter().filter(|_| is_free));
        is_free
    };
    let mut placed = queue.into_iter().map(|(_, clue)| clue).filter(fits).collect_vec();
    placed.shuffle(dice);
    placed
}
