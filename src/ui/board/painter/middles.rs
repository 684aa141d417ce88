//! The middle of each cell: its digit, or as many of its marks as there is room for.

use itertools::Itertools;

use super::Painter;
use super::words::length;
use crate::grid::{Cell, DigitSet};
use crate::ui::board::Layer;
use crate::ui::board::canvas::shortened;

impl Painter<'_> {
    pub(super) fn cell_middles(&mut self) {
        for cell in self.scene.puzzle.grid.cells() {
            if self.scale.is_small() {
                self.only_row(cell);
            } else if self.is_large(cell) {
                self.large_digit(cell);
            } else if let Some(digit) = self.digit(cell) {
                self.centred(cell, 0, &[digit]);
            } else {
                self.candidates(cell);
            }
        }
    }

    /// A small cell shows the chosen layer, or the first other that has anything.
    fn only_row(&mut self, cell: Cell) {
        let note = self.scene.marks.notes.get(&cell);
        let has = |layer: &Layer| match layer {
            Layer::Notes => note.is_some(),
            Layer::Paint => {
                self.scene.marks.position.paints[cell].is_some()
                    || !self.scene.marks.colours[cell].is_empty()
            }
            _ => !self.marks(cell, *layer).is_empty(),
        };
        let layers =
            [Layer::Centre, Layer::Corner, Layer::Notes].into_iter().filter(has).collect_vec();
        let digit = self.digit(cell);
        let chosen = Some(self.scene.layer).filter(has);
        let layer = chosen.or(layers.first().copied().filter(|_| digit.is_none()));
        let marks = |layer| self.row_of(cell, self.marks(cell, layer), layer);
        let both = [marks(Layer::Corner), marks(Layer::Centre)].concat();
        let room = self.room(cell, 0).1;
        let mut hidden = layers.iter().any(|&other| Some(other) != layer);
        match (layer, note) {
            (Some(Layer::Notes), Some(note)) => {
                hidden |= digit.is_some();
                self.centred(cell, 0, &[(shortened(note, room), self.theme.board.note)]);
            }
            (Some(Layer::Centre | Layer::Corner), _)
                if length(&both) <= room && !self.theme.is_ascii() =>
            {
                hidden = note.is_some();
                self.centred(cell, 0, &both);
            }
            (Some(layer @ (Layer::Centre | Layer::Corner)), _) => {
                hidden &= self.squeeze(cell, layer);
            }
            _ => self.centred(cell, 0, digit.as_slice()),
        }
        if hidden {
            self.crowded.insert(cell);
        }
    }

    /// Writes marks on the middle row, and returns whether it had room for them all.
    fn squeeze(&mut self, cell: Cell, layer: Layer) -> bool {
        let (digits, room) = (self.marks(cell, layer), self.room(cell, 0).1);
        let mut words = self.row_of(cell, digits, layer);
        if length(&words) > room && length(&self.ranges_of(cell, digits, layer)) <= room {
            words = self.ranges_of(cell, digits, layer);
        }
        let fits = length(&words) <= room;
        if !fits {
            while length(&words) >= room && words.pop().is_some() {}
            words.push(("…".to_owned(), self.theme.warning));
        }
        self.centred(cell, 0, &words);
        fits
    }

    fn candidates(&mut self, cell: Cell) {
        let digits = self.marks(cell, Layer::Centre);
        let row = |digits| self.row_of(cell, digits, Layer::Centre);
        let fits = |digits, down| length(&row(digits)) <= self.room(cell, down).1;
        if self.has_slots() && self.scene.mark_slots {
            return self.slots(cell);
        }
        // More than a row of candidates is shared evenly between rows.
        let rows: &[&[i32]] =
            if self.scale.down >= 4 { &[&[0], &[0, 1], &[-1, 0, 1]] } else { &[&[0]] };
        let mut shared = rows.iter().map(|rows| {
            let each = digits.len().div_ceil(rows.len()).max(1);
            let parts = digits.iter().chunks(each);
            parts.into_iter().map(DigitSet::from_iter).zip(rows.iter().copied()).collect_vec()
        });
        match shared.find(|parts| parts.iter().all(|&(part, down)| fits(part, down))) {
            Some(parts) => {
                for (part, down) in parts {
                    self.centred(cell, down, &self.row_of(cell, part, Layer::Centre));
                }
            }
            None => _ = self.squeeze(cell, Layer::Centre),
        }
    }

    fn has_slots(&self) -> bool {
        self.scale.down >= 4 && self.has_single_figures() && self.scene.puzzle.grid.size() <= 9
    }

    /// Each mark in its own place of nine.
    fn slots(&mut self, cell: Cell) {
        let marks = self.marks(cell, Layer::Centre);
        let slots = self.scene.puzzle.grid.digits.iter().zip(0..);
        for (digit, slot) in slots.filter(|&(digit, _)| marks.contains(digit)) {
            let spot = self.scale.centre(cell).moved(2 * (slot % 3 - 1), slot / 3 - 1);
            self.write_words(spot, &[self.mark(cell, digit, Layer::Centre)]);
        }
    }
}
