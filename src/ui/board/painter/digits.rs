//! Placed digits, which are always larger than pencil marks where the glyphs allow.

use ratatui::style::{Modifier, Style};

use super::Painter;
use super::words::StyledText;
use crate::grid::{Cell, Digit};
use crate::ui::board::ShownFirst;
use crate::ui::board::canvas::Rank;
use crate::ui::board::glyphs::{self, Weight};

/// How much of the highlight's colour lies behind a large digit.
const HIGHLIGHT: f32 = 0.3;

impl Painter<'_> {
    pub(super) fn has_single_figures(&self) -> bool {
        self.scene.puzzle.grid.digits.highest().is_none_or(|digit| digit.get() < 10)
    }

    /// Whether centre marks are written as subscripts, to tell them from digits that cannot be
    /// drawn large.
    pub(super) fn has_small_marks(&self) -> bool {
        self.theme.large_digits && !self.theme.is_ascii() && !self.has_large_digits()
    }

    fn has_large_digits(&self) -> bool {
        self.theme.large_digits && self.is_roomy() && self.has_single_figures()
    }

    /// Whether a cell's digit is drawn large. It is not if the cell has a note and notes are shown
    /// first.
    pub(super) fn is_large(&self, cell: Cell) -> bool {
        let shows_note = self.scene.shown_first == ShownFirst::Notes
            && self.scene.marks.notes.contains_key(&cell);
        self.has_large_digits() && self.placed(cell).is_some() && !shows_note
    }

    /// A cell's digit, or else its letter, at the size of text.
    pub(super) fn digit(&self, cell: Cell) -> Option<StyledText> {
        let Some((digit, style)) = self.placed(cell) else {
            return Some((self.scene.entry(cell.into())?.to_string(), self.theme.board.entry));
        };
        Some((digit.to_string(), self.highlighted(digit, style)))
    }

    pub(super) fn large_digit(&mut self, cell: Cell) {
        let Some((digit, style)) = self.placed(cell) else { return };
        // Without colour, the weight of the line tells a given from the player's digit.
        let is_light = style.fg.is_none() && self.scene.given(cell).is_none();
        let weight = if is_light { Weight::Light } else { Weight::Heavy };
        let (first, mut style) = (self.scale.centre(cell).moved(-1, -1), style);
        let spots = first.through(first.moved(2, 2));
        match self.theme.board.highlight.bg.filter(|_| self.theme.paper().is_some()) {
            _ if self.scene.highlight != Some(digit) => {}
            // A block of the full colour would glare.
            Some(colour) => self.wash(spots.clone(), Style::new().fg(colour), HIGHLIGHT),
            None => style = self.highlighted(digit, style),
        }
        // Underlining or italics would break up the strokes of a large digit.
        style.add_modifier -= Modifier::UNDERLINED | Modifier::ITALIC;
        for (spot, glyph) in spots.zip(glyphs::large(digit.get(), weight).into_iter().flatten()) {
            self.canvas.put(spot, glyph, style, Rank::Text);
        }
    }

    pub(super) fn highlighted(&self, digit: Digit, style: Style) -> Style {
        let is_wanted = self.scene.highlight == Some(digit);
        if is_wanted { style.patch(self.theme.board.highlight) } else { style }
    }

    fn placed(&self, cell: Cell) -> Option<(Digit, Style)> {
        let styles = &self.theme.board;
        let given = self.scene.given(cell).map(|digit| (digit, styles.given));
        let entry = self.scene.marks.position.digits[cell].zip(Some(self.scene.style_in(
            cell.into(),
            styles.entry,
            styles,
        )));
        let (digit, style) = given.or(entry)?;
        let is_wrong = self.scene.conflicts.contains(&cell);
        Some((digit, if is_wrong { Style { fg: styles.conflict.fg, ..style } } else { style }))
    }
}
