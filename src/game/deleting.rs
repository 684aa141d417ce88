//! What Delete takes away: one kind of mark at a time, the mode's own first.

use std::collections::BTreeSet;

use super::editing::Editing;
use super::{BoardCell, Jotting, Mode, PenPlace};
use crate::grid::{DigitSet, Step};

impl Editing<'_> {
    /// Clears the marks of the mode `own`, or failing that the next kind that the cells have. Lines
    /// and walls reach beyond the cells, so they are cleared only in their own modes.
    pub(super) fn delete(&mut self, own: Mode, cells: &BTreeSet<BoardCell>) {
        match own {
            Mode::Paint => self.paint(&self.in_grid(cells), None),
            _ => self.clear(own, cells),
        }
        let is_unchanged = |editing: &Self| editing.marks == *editing.game.marks();
        for mode in [Mode::Digit, Mode::Centre, Mode::Corner, Mode::Colour] {
            if is_unchanged(self) {
                self.clear(mode, cells);
            }
        }
        if is_unchanged(self) {
            self.clear_annotations(cells);
        }
        if is_unchanged(self) {
            self.clear(Mode::Paint, cells);
        }
    }

    fn clear(&mut self, mode: Mode, cells: &BTreeSet<BoardCell>) {
        if mode == Mode::Pen {
            return self.erase_pen_marks(|at| at.cells().iter().any(|it| cells.contains(it)));
        }
        for &cell in cells {
            self.clear_jotting(mode, cell);
        }
        let (marks, shape) = (self.game.marks(), self.game.puzzle().grid.shape);
        for cell in self.in_grid(cells) {
            let is_empty = self.game.entry(cell.into()).is_none();
            match mode {
                Mode::Digit => self.marks.position.digits[cell] = None,
                Mode::Corner if is_empty => self.marks.corner[cell] = DigitSet::EMPTY,
                Mode::Centre if is_empty => self.marks.position.centre[cell] = DigitSet::EMPTY,
                Mode::Colour => self.marks.colours[cell] = DigitSet::EMPTY,
                Mode::Paint => self.marks.position.paints[cell] = None,
                Mode::Edge => {
                    let edges = Step::ORTHOGONAL.iter().filter_map(|&side| shape.edge(cell, side));
                    edges.for_each(|edge| self.marks.set_edge(edge, None));
                }
                Mode::Layer => {
                    let names = marks.position.layers.iter().filter(|it| it.1 == cell.into());
                    names.for_each(|(name, ..)| self.marks.position.layers.set(name, cell, None));
                }
                Mode::Corner | Mode::Centre | Mode::Pen => {}
            }
        }
    }

    /// Only what shows is cleared: a digit hides a letter, and either hides pencil marks.
    fn clear_jotting(&mut self, mode: Mode, cell: BoardCell) {
        let entry = self.game.entry(cell);
        self.marks.jot(cell, |jotting: &mut Jotting| match mode {
            Mode::Digit if jotting.entry == entry => jotting.entry = None,
            Mode::Corner if entry.is_none() => jotting.corner.clear(),
            Mode::Centre if entry.is_none() => jotting.centre.clear(),
            Mode::Colour => jotting.colours = DigitSet::EMPTY,
            _ => {}
        });
    }

    fn clear_annotations(&mut self, cells: &BTreeSet<BoardCell>) {
        for cell in self.in_grid(cells) {
            self.marks.notes.remove(&cell);
        }
        self.clear(Mode::Layer, cells);
        self.erase_pen_marks(|at| matches!(at, PenPlace::Cell(cell) if cells.contains(&cell)));
    }

    pub(super) fn erase_pen_marks(&mut self, is_erased: impl Fn(PenPlace) -> bool) {
        let puzzle = self.game.puzzle();
        for (at, pen, _) in self.marks.pen_marks(puzzle).into_iter().filter(|it| is_erased(it.0)) {
            match pen.claim(at, puzzle) {
                Some((layer, place)) => self.marks.position.layers.set(&layer.name, place, None),
                None => _ = self.marks.set_free_pen_mark(at, pen, None),
            }
        }
    }
}
