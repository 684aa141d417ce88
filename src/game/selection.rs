//! The cells that an edit applies to.

use std::collections::BTreeSet;

use super::{Game, Mode};
use crate::grid::{Cell, DigitSet};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// Always selected.
    pub cursor: Cell,
    /// The rest, which may hold the cursor's cell too.
    pub others: BTreeSet<Cell>,
}

impl Selection {
    pub fn only(cursor: Cell) -> Self {
        Self { cursor, others: BTreeSet::new() }
    }

    /// Selects `cells`, moving the cursor to the nearest of them. With no cells, the cursor stays.
    pub fn near(cursor: Cell, cells: BTreeSet<Cell>) -> Self {
        let nearest = cells.iter().copied().min_by_key(|cell| cell.distance(cursor));
        Self { cursor: nearest.unwrap_or(cursor), others: cells }
    }

    /// The selection with a cell added or taken out. The cursor moves to a cell that is added.
    pub fn including(&self, cell: Cell, is_included: bool) -> Self {
        let mut cells = self.cells();
        cells.remove(&cell);
        cells.extend(is_included.then_some(cell));
        Self::near(if is_included { cell } else { self.cursor }, cells)
    }

    pub fn cells(&self) -> BTreeSet<Cell> {
        self.others.iter().copied().chain([self.cursor]).collect()
    }
}

impl Game {
    /// Selects the cells that match `cell` in the first kind of mark that it shows, in an order
    /// that depends on `mode`. If it shows none, selects the cells under the same kind of clue.
    pub fn alike(&self, cell: Cell, mode: Mode) -> Selection {
        use Mode::{Centre, Colour, Corner, Digit, Edge, Layer, Paint, Pen};
        let order = match mode {
            Digit => [Digit, Colour, Centre, Corner, Paint],
            Corner => [Digit, Corner, Centre, Colour, Paint],
            Centre => [Digit, Centre, Corner, Colour, Paint],
            Colour | Pen | Layer => [Colour, Digit, Centre, Corner, Paint],
            Paint | Edge => [Paint, Digit, Colour, Centre, Corner],
        };
        let cells = self.puzzle().grid.shape.cells();
        let others = match order.into_iter().find(|&kind| self.are_alike(cell, cell, kind)) {
            Some(kind) => cells.filter(|&other| self.are_alike(cell, other, kind)).collect(),
            None => self.under_like_clues(cell),
        };
        Selection { cursor: cell, others }
    }

    /// Whether `other` matches `model` in one kind of mark. Never true if `model` shows none.
    fn are_alike(&self, model: Cell, other: Cell, kind: Mode) -> bool {
        let marks = self.marks();
        let shown = |cell: Cell| match kind {
            Mode::Corner if self.digit(cell).is_none() => marks.corner[cell],
            Mode::Centre if self.digit(cell).is_none() => marks.position.centre[cell],
            Mode::Colour => marks.colours[cell],
            _ => DigitSet::EMPTY,
        };
        let paints = &marks.position.paints;
        match kind {
            Mode::Digit => {
                let [model, other] = [model, other].map(|cell| self.entry(cell.into()));
                model.is_some() && model == other
            }
            Mode::Paint => paints[model].is_some() && paints[model] == paints[other],
            Mode::Centre => !shown(model).is_empty() && (shown(model) - shown(other)).is_empty(),
            _ => !(shown(model) & shown(other)).is_empty(),
        }
    }

    fn under_like_clues(&self, cell: Cell) -> BTreeSet<Cell> {
        let clues = &self.seen().clues;
        let Some(model) = clues.iter().find(|clue| clue.cells.contains(&cell)) else {
            return BTreeSet::new();
        };
        let like = clues.iter().filter(|clue| clue.kind.name == model.kind.name);
        like.flat_map(|clue| clue.cells.iter().copied()).collect()
    }
}
