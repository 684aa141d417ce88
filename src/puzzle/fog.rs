//! Fog of war: clues stay hidden until correct digits light them.

use std::collections::BTreeSet;

use super::{Draft, Puzzle};
use crate::grid::{Cell, CellMap, Position, Step};
use crate::rules::{Clue, Footprint};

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
        let is_entered = |cell: Cell| self.is_correct(cell, position);
        let is_settled = |cell: Cell| is_entered(cell) || self.givens[cell].is_some();

        let mut lights: Vec<Cell> = fog.lit.iter().copied().collect();
        for cell in shape.cells().filter(|&cell| is_entered(cell)) {
            if self.givens[cell].is_some() {
                lights.push(cell);
            } else if fog.triggers.is_empty() {
                lights.extend(shape.near(cell, &Step::RING).chain([cell]));
            }
        }
        let fired = fog.triggers.iter().filter(|it| it.cells.iter().all(|&cell| is_settled(cell)));
        lights.extend(fired.flat_map(|trigger| &trigger.lights));
        let mut lit = CellMap::new(shape);
        for cell in lights {
            lit[cell] = true;
        }

        // Triggers may never light some cells, and a finished grid has to be judged whole.
        let is_shown = |cell: Cell| is_entered(cell) || is_settled(cell) && lit[cell];
        let is_finished = self.grid.cells().all(is_shown);
        (!is_finished && self.grid.cells().any(|cell| !lit[cell])).then_some(lit)
    }

    /// Where the setter's solution is silent, any digit counts.
    fn is_correct(&self, cell: Cell, position: &Position) -> bool {
        let answer = self.givens[cell].or_else(|| self.solution.as_ref()?.digits[cell]);
        position.digits[cell].is_some_and(|digit| answer.is_none_or(|answer| answer == digit))
    }

    /// The puzzle as far as it can be seen, for whatever speaks to the player: conflicts, the
    /// inspector, hints and the rules panel. Its clues are numbered afresh. To draw, cover the
    /// whole puzzle instead, since a clue that is partly hidden is missing here.
    pub fn as_seen(&self, lit: &CellMap<bool>) -> Self {
        let are_lit = |cells: &[Cell]| cells.iter().all(|&cell| lit[cell]);
        let mut draft = self.draft.clone();
        draft.givens = CellMap::from_fn(lit.shape(), |it| self.givens[it].filter(|_| lit[it]));
        draft.clues.retain(|clue| {
            are_lit(&clue.cells) && are_lit(&clue.cells_in("twin")) && !may_have_more_cells(clue)
        });
        draft.drawings.clear();
        draft.unchecked.push(UNDER_FOG.to_owned());
        let bare = Draft { clues: Vec::new(), ..draft.clone() };
        let mut seen = Self::new(draft)
            .or_else(|_| Self::new(bare))
            .expect("a vetted puzzle is still sound without its clues");

        // A clue may speak of cells beyond its own, where the fog can hide a mark that excuses them.
        let clues = &seen.draft.clues;
        seen.rulebook.requirements.retain(|requirement| {
            let clue = &clues[requirement.clue.0];
            clue.cells.is_empty() && !clue.kind.negative || are_lit(&requirement.cells)
        });
        seen
    }
}

/// Whether a clue lies in pieces, so that to check it would tell that the fog hides no other piece.
fn may_have_more_cells(clue: &Clue) -> bool {
    let mut apart = clue.cells.clone();
    let mut reached: Vec<Cell> = apart.pop().into_iter().collect();
    while let Some(cell) = reached.pop() {
        reached.extend(apart.extract_if(.., |other| Step::RING.contains(&cell.step_to(*other))));
    }
    clue.kind.footprint == Footprint::Area && !apart.is_empty()
}
