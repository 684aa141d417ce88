//! Ties for a special role such as the Bishop, which a puzzle's clues have to settle.

use itertools::Itertools;
use rand::seq::IndexedRandom;

use crate::formula::{Candidacy, Evaluation, LayerId};
use crate::grid::{Cell, Layer, Position};
use crate::puzzle::Puzzle;
use crate::rules::Dice;

/// Several cells of one region with an equal claim to a special role.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tie {
    /// The name of the role's layer.
    pub role: String,
    pub cells: Vec<Cell>,
    pub region: Vec<Cell>,
}

/// The layers of which one cell in each region is the winner.
pub fn elections(puzzle: &Puzzle) -> impl Iterator<Item = (LayerId, &Layer)> {
    let formula = &puzzle.rulebook.formula;
    formula.layers().filter(|&(id, _)| formula.election(id).is_some())
}

/// The cells with the best claim in each election and region of a finished grid. Most are alone.
fn best_claims(puzzle: &Puzzle, position: &Position) -> Vec<Tie> {
    let knowledge = puzzle.knowledge(position);
    let e = Evaluation::new(&puzzle.rulebook.formula, &knowledge);
    let mut claims = Vec::new();
    for (id, layer) in elections(puzzle) {
        for region in knowledge.fragments.iter() {
            let is_best = |&cell: &Cell| {
                matches!(e.candidacy(id, cell), Candidacy::Contending | Candidacy::Taken(_))
            };
            let cells = region.iter().copied().filter(is_best).collect_vec();
            claims.push(Tie { role: layer.name.to_string(), cells, region: region.to_vec() });
        }
    }
    claims
}

pub fn ties(puzzle: &Puzzle, position: &Position) -> Vec<Tie> {
    best_claims(puzzle, position).into_iter().filter(|claims| claims.cells.len() > 1).collect()
}

/// Marks the winner of each election in each region, and gives the ties. A tie goes to the cell
/// that is marked already, or else to a random one.
pub fn hold_elections(puzzle: &Puzzle, position: &mut Position, dice: &mut Dice) -> Vec<Tie> {
    for claims in best_claims(puzzle, position) {
        let winner = claims.winner(position).or_else(|| claims.cells.choose(dice).copied());
        for &cell in &claims.region {
            position.layers.set(&claims.role, cell, Some((Some(cell) == winner).into()));
        }
    }
    ties(puzzle, position)
}

impl Tie {
    pub fn winner(&self, position: &Position) -> Option<Cell> {
        self.cells.iter().copied().find(|&cell| position.layers.get(&self.role, cell) == Some(1))
    }

    /// Whether `cell` is tied or next to a tied cell, and so bears on its basic role.
    pub fn is_beside(&self, cell: Cell) -> bool {
        self.cells.iter().any(|tied| tied.distance(cell) <= 1)
    }

    /// Whether a clue on `cells` would take in the value of a tied cell.
    pub fn is_touched_by(&self, cells: &[Cell]) -> bool {
        self.cells.iter().any(|cell| cells.contains(cell))
    }
}
