//! The middle of each cell: its digit, or as many of its marks as there is room for.

use itertools::Itertools;

use super::Painter;
use super::words::length;
use crate::game::Symbol;
use crate::grid::Cell;
use crate::ui::board::ShownFirst;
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

    /// Fills a cell that has only one row. It shows the kind of mark that the player chose to see
    /// first, or else its digit, or else the first other kind that it has.
    fn only_row(&mut self, cell: Cell) {
        let note = self.scene.marks.notes.get(&cell);
        let has = |kind: &ShownFirst| match kind {
            ShownFirst::Notes => note.is_some(),
            ShownFirst::Paint => {
                self.scene.marks.position.paints[cell].is_some()
                    || !self.scene.marks.colours[cell].is_empty()
            }
            _ => !self.marks(cell, *kind).is_empty(),
        };
        let kinds = [ShownFirst::Centre, ShownFirst::Corner, ShownFirst::Notes]
            .into_iter()
            .filter(has)
            .collect_vec();
        let digit = self.digit(cell);
        let chosen = Some(self.scene.shown_first).filter(has);
        let kind = chosen.or(kinds.first().copied().filter(|_| digit.is_none()));
        let marks = |kind| self.row_of(cell.into(), &self.marks(cell, kind), kind);
        let both = [marks(ShownFirst::Corner), marks(ShownFirst::Centre)].concat();
        let room = self.room(cell, 0).1;
        let mut hidden = kinds.iter().any(|&other| Some(other) != kind);
        match (kind, note) {
            (Some(ShownFirst::Notes), Some(note)) => {
                hidden |= digit.is_some();
                self.centred(cell, 0, &[(shortened(note, room), self.theme.board.note)]);
            }
            (Some(ShownFirst::Centre | ShownFirst::Corner), _)
                if length(&both) <= room && !self.theme.is_ascii() =>
            {
                hidden = note.is_some();
                self.centred(cell, 0, &both);
            }
            (Some(kind @ (ShownFirst::Centre | ShownFirst::Corner)), _) => {
                hidden &= self.squeeze(cell, kind);
            }
            _ => self.centred(cell, 0, digit.as_slice()),
        }
        if hidden {
            self.crowded.insert(cell);
        }
    }

    /// Writes marks on the middle row, and returns whether it had room for them all.
    fn squeeze(&mut self, cell: Cell, kind: ShownFirst) -> bool {
        let (marks, room) = (self.marks(cell, kind), self.room(cell, 0).1);
        let mut words = self.row_of(cell.into(), &marks, kind);
        if length(&words) > room && length(&self.ranges_of(cell.into(), &marks, kind)) <= room {
            words = self.ranges_of(cell.into(), &marks, kind);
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
        let marks = self.marks(cell, ShownFirst::Centre);
        let row = |part: &[Symbol]| self.row_of(cell.into(), part, ShownFirst::Centre);
        let fits = |part: &[Symbol], down| length(&row(part)) <= self.room(cell, down).1;
        if self.has_slots() && self.scene.mark_slots && marks.iter().all(|it| it.digit().is_some())
        {
            return self.slots(cell);
        }
        // More than a row of candidates is shared evenly between rows.
        let rows: &[&[i32]] =
            if self.scale.down >= 4 { &[&[0], &[0, 1], &[-1, 0, 1]] } else { &[&[0]] };
        let mut shared = rows.iter().map(|rows| {
            let each = marks.len().div_ceil(rows.len()).max(1);
            marks.chunks(each).zip(rows.iter().copied()).collect_vec()
        });
        match shared.find(|parts| parts.iter().all(|&(part, down)| fits(part, down))) {
            Some(parts) => {
                for (part, down) in parts {
                    self.centred(cell, down, &self.row_of(cell.into(), part, ShownFirst::Centre));
                }
            }
            None => _ = self.squeeze(cell, ShownFirst::Centre),
        }
    }

    fn has_slots(&self) -> bool {
        self.scale.down >= 4 && self.has_single_figures() && self.scene.puzzle.grid.size() <= 9
    }

    /// Writes each centre mark at its digit's fixed place in a 3x3 layout.
    fn slots(&mut self, cell: Cell) {
        let marks = self.marks(cell, ShownFirst::Centre);
        let slots = self.scene.puzzle.grid.digits.iter().zip(0..);
        for (digit, slot) in slots.filter(|&(digit, _)| marks.contains(&digit.into())) {
            let spot = self.scale.centre(cell).moved(2 * (slot % 3 - 1), slot / 3 - 1);
            self.write_words(spot, &[self.mark(cell.into(), digit.into(), ShownFirst::Centre)]);
        }
    }
}
