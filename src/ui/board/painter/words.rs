//! Digits and marks as styled text, and the room that a cell has for them.

use itertools::Itertools;
use ratatui::style::{Modifier, Style};

use super::Painter;
use crate::game::{BoardCell, Mode, Symbol};
use crate::grid::{Cell, Digit};
use crate::ui::board::ShownFirst;
use crate::ui::board::canvas::width;
use crate::ui::board::glyphs::{lowered, raised};
use crate::ui::board::scale::Spot;

/// A piece of text in one style.
pub type StyledText = (String, Style);

pub fn length(words: &[StyledText]) -> i32 {
    words.iter().map(|(text, _)| width(text)).sum()
}

impl Painter<'_> {
    /// A cell's corner or centre marks. There are none if it has a digit or letter.
    pub(super) fn marks(&self, cell: Cell, kind: ShownFirst) -> Vec<Symbol> {
        let (marks, cell) = (self.scene.marks, cell.into());
        match kind {
            _ if self.scene.entry(cell).is_some() => Vec::new(),
            ShownFirst::Centre => marks.pencilled(cell, Mode::Centre),
            ShownFirst::Corner => marks.pencilled(cell, Mode::Corner),
            ShownFirst::Notes | ShownFirst::Paint => Vec::new(),
        }
    }

    pub(super) fn mark(&self, cell: BoardCell, mark: Symbol, kind: ShownFirst) -> StyledText {
        let styles = &self.theme.board;
        let centre = self.scene.style_in(cell, styles.centre_mark, styles);
        let (text, style) = match (kind, mark.to_string()) {
            (ShownFirst::Corner, text) => (raised(&text), self.small(styles.corner_mark)),
            (_, text) if self.has_small_marks() => (lowered(&text), self.small(centre)),
            (_, text) => (text, centre),
        };
        let flagged = Style { fg: styles.conflict.fg, ..style }.add_modifier(Modifier::UNDERLINED);
        let style = if self.scene.is_flagged(cell, mark) { flagged } else { style };
        (text, mark.digit().map_or(style, |digit| self.highlighted(digit, style)))
    }

    /// The small letter that stands for a free colour where there are no tints.
    pub(super) fn colour_letter(&self, colour: Digit) -> StyledText {
        let letter = ('a'..='z').nth(colour.get().saturating_sub(1).into()).unwrap_or('?');
        (letter.to_string(), self.theme.colour(colour))
    }

    /// Small figures are bold, or they would be too faint to read.
    fn small(&self, style: Style) -> Style {
        if self.theme.is_ascii() { style } else { style.add_modifier(Modifier::BOLD) }
    }

    /// Marks side by side. A lone centre mark of full size gets dots beside it, or it would pass
    /// for a digit.
    pub(super) fn row_of(
        &self,
        cell: BoardCell,
        marks: &[Symbol],
        kind: ShownFirst,
    ) -> Vec<StyledText> {
        let words = marks.iter().map(|&mark| self.mark(cell, mark, kind));
        let filler = |text: &str| (text.to_owned(), self.theme.board.centre_mark);
        match (marks.len(), kind) {
            (1, _) if self.has_small_marks() => words.collect(),
            (1, ShownFirst::Centre) if self.has_single_figures() || self.scale.across > 4 => {
                [filler("·")].into_iter().chain(words).chain([filler("·")]).collect()
            }
            (1, ShownFirst::Centre) => words.chain([filler("·")]).collect(),
            _ if self.has_single_figures() => words.collect(),
            _ => Itertools::intersperse(words, filler(" ")).collect(),
        }
    }

    /// Marks with their runs shortened: 1-5 for 12345.
    pub(super) fn ranges_of(
        &self,
        cell: BoardCell,
        marks: &[Symbol],
        kind: ShownFirst,
    ) -> Vec<StyledText> {
        let follows =
            |a: &Symbol, b: &Symbol| matches!(*a, Symbol::Number(n) if *b == Symbol::Number(n + 1));
        let runs = marks.chunk_by(follows).map(|run| {
            let mut words = run.iter().map(|&mark| self.mark(cell, mark, kind)).collect_vec();
            if words.len() > 3 || words.len() > 1 && !self.has_single_figures() {
                words.splice(1..words.len() - 1, [("-".to_owned(), self.theme.dim)]);
            }
            words
        });
        let gap = (!self.has_single_figures()).then(|| (" ".to_owned(), Style::new()));
        Itertools::intersperse(runs, Vec::from_iter(gap)).flatten().collect()
    }

    /// Whether there is room for text that touches no other in its cell.
    pub(super) fn is_clear(&self, cell: Cell, spot: Spot, wide: i32) -> bool {
        let (first, last) = self.scale.inside(cell);
        let (from, to) = ((spot.x - 1).max(first.x), (spot.x + wide).min(last.x));
        self.canvas.is_free(Spot { x: from, ..spot }, to + 1 - from)
    }

    pub(super) fn write_words(&mut self, spot: Spot, words: &[StyledText]) {
        words.iter().fold(spot, |spot, (text, style)| self.canvas.write(spot, text, *style));
    }

    /// The start and length of the longest free stretch of the row `down` from a cell's middle.
    pub(super) fn room(&self, cell: Cell, down: i32) -> (Spot, i32) {
        let (first, last) = self.scale.inside(cell);
        let y = self.scale.centre(cell).y + down;
        let stretch = |x: i32| {
            let free = (x..=last.x).take_while(|&x| self.canvas.is_free(Spot { x, y }, 1));
            (Spot { x, y }, free.count() as i32)
        };
        (first.x..=last.x).map(stretch).max_by_key(|&(_, length)| length).unwrap_or((first, 0))
    }

    /// Writes as near the middle of a row as its free stretch allows.
    pub(super) fn centred(&mut self, cell: Cell, down: i32, words: &[StyledText]) {
        if words.is_empty() {
            return;
        }
        let ((start, room), length) = (self.room(cell, down), length(words));
        let wanted = self.scale.centre(cell).x - length / 2;
        self.write_words(
            Spot { x: wanted.min(start.x + room - length).max(start.x), ..start },
            words,
        );
    }
}
