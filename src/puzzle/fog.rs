//! Fog of war: clues stay hidden until correct digits light them.

use std::collections::BTreeSet;

use super::Puzzle;
use crate::grid::{Cell, CellMap, Position, Step};
use crate::rules::Requirement;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fog {
    /// Lit from the start.
    pub lit: BTreeSet<Cell>,
    /// With none, a correct digit lights its cell and the ring around it.
    pub triggers: Vec<Trigger>,
}

/// Once all of `cells` are correct, `lights` are lit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub cells: Vec<Cell>,
    pub lights: Vec<Cell>,
}

const UNDER_FOG: &str = "whatever the fog still hides";

impl Puzzle {
    /// The cells that can be seen from `position`, or `None` if no fog is left.
    pub fn lit(&self, position: &Position) -> Option<CellMap<bool>> {
        let (fog, shape) = (self.fog.as_ref()?, self.grid.shape);
        // Without the setter's solution, any digit counts.
        let is_correct = |cell: Cell| {
            let answer = self.solution.as_ref().and_then(|solution| solution.digits[cell]);
            let answer = self.givens[cell].or(answer);
            position.digits[cell].is_some_and(|digit| answer.is_none_or(|answer| answer == digit))
        };
        let mut lights: Vec<Cell> = fog.lit.iter().copied().collect();
        for cell in shape.cells().filter(|&cell| is_correct(cell)) {
            if self.givens[cell].is_some() {
                lights.push(cell);
            } else if fog.triggers.is_empty() {
                lights.extend(shape.near(cell, &Step::RING).chain([cell]));
            }
        }
        let is_met = |&cell: &Cell| {
            shape.contains(cell) && (is_correct(cell) || self.givens[cell].is_some())
        };
        let fired = fog.triggers.iter().filter(|trigger| trigger.cells.iter().all(is_met));
        lights.extend(fired.flat_map(|trigger| &trigger.lights));

        let mut lit = CellMap::new(shape);
        for cell in lights.into_iter().filter(|&cell| shape.contains(cell)) {
            lit[cell] = true;
        }
        let is_solved = self.solution.is_some()
            && self
                .grid
                .cells()
                .all(|cell| is_correct(cell) || self.givens[cell].is_some() && lit[cell]);
        (!is_solved && self.grid.cells().any(|cell| !lit[cell])).then_some(lit)
    }

    /// The puzzle as far as it can be seen, for whatever speaks to the player: conflicts, the
    /// inspector, hints and the rules panel. Its clues are numbered afresh. Draw the whole puzzle
    /// under the fog instead, since a clue that is partly hidden is missing here.
    pub fn as_seen(&self, lit: &CellMap<bool>) -> Self {
        let are_lit = |cells: &[Cell]| cells.iter().all(|&cell| lit[cell]);
        let mut draft = self.draft.clone();
        draft.givens =
            CellMap::from_fn(lit.shape(), |cell| self.givens[cell].filter(|_| lit[cell]));
        draft.clues.retain(|clue| are_lit(&clue.cells));
        draft.drawings.clear();
        draft.unchecked.push(UNDER_FOG.to_owned());
        let bare = super::Draft { clues: Vec::new(), ..draft.clone() };
        let mut seen = Self::new(draft)
            .or_else(|_| Self::new(bare))
            .expect("a vetted puzzle is still sound without its clues");
        seen.rulebook.requirements.retain(|rule: &Requirement| are_lit(&rule.cells));
        seen
    }
}
