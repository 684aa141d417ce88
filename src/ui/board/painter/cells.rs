//! What the player writes in a cell, fitted to the room that there is.

use itertools::Itertools;
use ratatui::style::{Modifier, Style};

use super::Painter;
use crate::grid::{Cell, CellMap, Digit, DigitSet, Step};
use crate::ui::board::Layer;
use crate::ui::board::canvas::{Rank, shortened, width};
use crate::ui::board::glyphs::raised;
use crate::ui::board::scale::Spot;

/// A piece of text in one style.
type Word = (String, Style);

fn length(words: &[Word]) -> i32 {
    words.iter().map(|(text, _)| width(text)).sum()
}

impl Painter<'_> {
    /// The digit or the marks in the middle of each cell.
    pub(super) fn cell_middles(&mut self) {
        for cell in self.scene.puzzle.grid.cells() {
            if self.scale.is_small() {
                self.only_row(cell);
            } else if let Some(digit) = self.digit(cell) {
                self.centred(cell, 0, &[digit]);
            } else {
                self.candidates(cell);
            }
        }
    }

    /// All else in each cell, in whatever room the clues have left.
    pub(super) fn cell_rims(&mut self) {
        let mut lettered = CellMap::new(self.shape);
        for cell in self.scene.puzzle.grid.cells() {
            if self.scene.conflicts.contains(&cell) {
                self.sign(cell, '!', self.theme.board.conflict.add_modifier(Modifier::REVERSED));
            }
            if self.scene.lit_cells.contains(&cell) && self.theme.paper().is_none() {
                self.sign(cell, '*', self.theme.board.lit);
            }
            self.letters(cell, &mut lettered);
            if !self.scale.is_small() {
                self.corner_marks(cell);
                self.note(cell);
            }
            if self.crowded.contains(&cell) {
                self.sign(cell, '…', self.theme.warning);
            }
        }
        self.colour_tags();
    }

    pub(super) fn has_single_figures(&self) -> bool {
        self.scene.puzzle.grid.digits.highest().is_none_or(|digit| digit.get() < 10)
    }

    fn digit(&self, cell: Cell) -> Option<Word> {
        let styles = &self.theme.board;
        let given = self.scene.given(cell).map(|digit| (digit, styles.given));
        let entry = self.scene.marks.position.digits[cell].map(|digit| (digit, styles.entry));
        let (digit, style) = given.or(entry)?;
        let is_wrong = self.scene.conflicts.contains(&cell);
        let style = if is_wrong { Style { fg: styles.conflict.fg, ..style } } else { style };
        Some((digit.to_string(), self.highlighted(digit, style)))
    }

    fn highlighted(&self, digit: Digit, style: Style) -> Style {
        let is_wanted = self.scene.highlight == Some(digit);
        if is_wanted { style.patch(self.theme.board.highlight) } else { style }
    }

    /// A cell's corner or centre marks, which its digit hides.
    fn marks(&self, cell: Cell, layer: Layer) -> DigitSet {
        let marks = self.scene.marks;
        let is_filled = self.scene.given(cell).or(marks.position.digits[cell]).is_some();
        match layer {
            Layer::Centre if !is_filled => marks.centre[cell],
            Layer::Corner if !is_filled => marks.corner[cell],
            _ => DigitSet::EMPTY,
        }
    }

    fn mark(&self, cell: Cell, digit: Digit, layer: Layer) -> Word {
        let styles = &self.theme.board;
        let (text, style) = match layer {
            // Raised figures are hard to read, so they are for where nothing else sets them apart.
            Layer::Corner
                if self.scale.is_small()
                    || self.scene.mark_slots
                    || self.theme.paper().is_none() =>
            {
                (raised(&digit.to_string()), styles.corner_mark)
            }
            Layer::Corner => (digit.to_string(), styles.corner_mark),
            _ => (digit.to_string(), styles.centre_mark),
        };
        let is_ruled_out = self.scene.flagged.get(&cell).is_some_and(|set| set.contains(digit));
        let flagged = Style { fg: styles.conflict.fg, ..style }.add_modifier(Modifier::UNDERLINED);
        (text, self.highlighted(digit, if is_ruled_out { flagged } else { style }))
    }

    /// Marks side by side. A lone candidate is set off, or it would pass for a digit.
    fn row_of(&self, cell: Cell, digits: DigitSet, layer: Layer) -> Vec<Word> {
        let words = digits.iter().map(|digit| self.mark(cell, digit, layer));
        let filler = |text: &str| (text.to_owned(), self.theme.board.centre_mark);
        match (digits.len(), layer) {
            (1, Layer::Centre) if self.has_single_figures() || self.scale.across > 4 => {
                [filler("·")].into_iter().chain(words).chain([filler("·")]).collect()
            }
            (1, Layer::Centre) => words.chain([filler("·")]).collect(),
            _ if self.has_single_figures() => words.collect(),
            _ => Itertools::intersperse(words, filler(" ")).collect(),
        }
    }

    /// Marks with their runs shortened: 1–5 for 12345.
    fn ranges_of(&self, cell: Cell, digits: DigitSet, layer: Layer) -> Vec<Word> {
        let digits = digits.iter().collect_vec();
        let runs = digits.chunk_by(|a, b| a.get() + 1 == b.get()).map(|run| {
            let mut words = run.iter().map(|&digit| self.mark(cell, digit, layer)).collect_vec();
            if words.len() > 3 || words.len() > 1 && !self.has_single_figures() {
                words.splice(1..words.len() - 1, [("-".to_owned(), self.theme.dim)]);
            }
            words
        });
        let gap = (!self.has_single_figures()).then(|| (" ".to_owned(), Style::new()));
        Itertools::intersperse(runs, Vec::from_iter(gap)).flatten().collect()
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
            return self.slots(cell, Layer::Centre);
        }
        // More than a row of candidates is shared evenly between rows.
        let rows: &[&[i32]] =
            if self.scale.down >= 4 { &[&[0], &[0, 1], &[-1, 0, 1]] } else { &[&[0]] };
        let shared = rows.iter().map(|rows| {
            let each = digits.len().div_ceil(rows.len()).max(1);
            let parts = digits.iter().chunks(each);
            parts.into_iter().map(DigitSet::from_iter).zip(rows.iter().copied()).collect_vec()
        });
        match { shared }.find(|parts| parts.iter().all(|&(part, down)| fits(part, down))) {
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
    fn slots(&mut self, cell: Cell, layer: Layer) {
        let marks = self.marks(cell, layer);
        for (digit, slot) in self.scene.puzzle.grid.digits.iter().zip(0..) {
            if marks.contains(digit) {
                let spot = self.scale.centre(cell).moved(2 * (slot % 3 - 1), slot / 3 - 1);
                let (text, style) = self.mark(cell, digit, layer);
                self.canvas.write(spot, &text, style);
            }
        }
    }

    /// Corner marks run along the top row and then the bottom one, spaced if they can be.
    fn corner_marks(&mut self, cell: Cell) {
        let digits = self.marks(cell, Layer::Corner);
        let words = digits.iter().map(|digit| self.mark(cell, digit, Layer::Corner)).collect_vec();
        let (first, last) = self.scale.inside(cell);
        let middle = self.scale.centre(cell).y;
        let rows =
            (first.y..=last.y).filter(|&y| y != middle).sorted_by_key(|y| -(y - middle).abs());
        let rows = rows.collect_vec();
        let lay_out = |inset: i32, gap: i32| {
            let mut spots = rows
                .iter()
                .flat_map(|&y| (first.x + inset..=last.x - inset).map(move |x| Spot { x, y }));
            let place = |(text, _): &Word| {
                let wide = width(text);
                let spot =
                    spots.find(|&at| at.x + wide <= last.x + 1 && self.is_clear(cell, at, wide))?;
                let end = spot.x + wide + gap - 1;
                spots
                    .by_ref()
                    .take((end.min(last.x - inset) - spot.x).max(0) as usize)
                    .for_each(drop);
                Some(spot)
            };
            words.iter().map_while(place).collect_vec()
        };
        let tightest = i32::from(!self.has_single_figures());
        let spots = Some(lay_out(1, 1)).filter(|spots| spots.len() == words.len());
        let spots = spots.unwrap_or_else(|| lay_out(0, tightest));
        if spots.len() < words.len() {
            self.crowded.insert(cell);
        }
        for (spot, (text, style)) in spots.into_iter().zip(&words) {
            self.canvas.write(spot, text, *style);
        }
    }

    fn note(&mut self, cell: Cell) {
        let Some(note) = self.scene.marks.notes.get(&cell) else { return };
        let (first, last) = self.scale.inside(cell);
        let middle = self.scale.centre(cell).y;
        let rows = (first.y..=last.y).filter(|&y| y != middle).map(|y| y - middle);
        match rows.max_by_key(|&down| self.room(cell, down).1.min(width(note))) {
            Some(down) if self.room(cell, down).1 >= width(note).min(3) => {
                let text = shortened(note, self.room(cell, down).1);
                self.centred(cell, down, &[(text, self.theme.board.note)]);
            }
            _ => _ = self.crowded.insert(cell),
        }
    }

    /// The marks of hidden choices, the paint's letter, and a small letter for each colour.
    /// Where a tint shows how far a patch of paint reaches, one letter serves for all of it.
    fn letters(&mut self, cell: Cell, lettered: &mut CellMap<bool>) {
        let (marks, is_tinted) = (self.scene.marks, self.theme.paper().is_some());
        for (.., value) in marks.position.choices.iter().filter(|&(_, at, _)| at == cell) {
            let sign = match value {
                0 => "✕".to_owned(),
                1 => "★".to_owned(),
                _ => format!("★{value}"),
            };
            if !self.letter(cell, &[(sign, self.theme.board.drawn_wall)], false) {
                self.crowded.insert(cell);
            }
        }
        let wants_all = !is_tinted || self.scene.layer == Layer::Paint;
        let paint = marks.position.paints[cell].filter(|_| wants_all || !lettered[cell]);
        let colours = marks.colours[cell].iter().map(|number| {
            let letter = ('a'..='z').nth(number.get().saturating_sub(1).into()).unwrap_or('?');
            (letter.to_string(), self.theme.colour(number))
        });
        let paint = paint.map(|paint| (paint.to_string(), self.theme.paint(paint)));
        let words = paint.into_iter().chain(colours).collect_vec();
        let is_news = !marks.colours[cell].is_empty() || !words.is_empty() && !lettered[cell];
        if self.letter(cell, &words, self.scene.layer != Layer::Paint) {
            self.mark_patch(cell, lettered);
        } else if !is_tinted && is_news {
            self.crowded.insert(cell);
        }
    }

    /// Marks the cells that `cell` reaches through its own paint.
    fn mark_patch(&self, cell: Cell, marked: &mut CellMap<bool>) {
        let paints = &self.scene.marks.position.paints;
        let mut open = vec![cell];
        while let Some(next) = open.pop() {
            if paints[next].is_some() && paints[next] == paints[cell] && !marked[next] {
                marked[next] = true;
                open.extend(self.shape.neighbours(next));
            }
        }
    }

    /// Writes at either end of the bottom row, and returns whether there was room.
    fn letter(&mut self, cell: Cell, words: &[Word], needs_space: bool) -> bool {
        let ((first, last), wide) = (self.scale.inside(cell), length(words));
        let starts = [first.x, last.x + 1 - wide, first.x + 1].map(|x| Spot { x, ..last });
        let fits = |&spot: &Spot| {
            let is_inside = first.x <= spot.x && spot.x + wide <= last.x + 1;
            is_inside
                && if needs_space {
                    self.is_clear(cell, spot, wide)
                } else {
                    self.canvas.is_free(spot, wide)
                }
        };
        let spot = starts.into_iter().chain([first]).find(fits);
        spot.inspect(|&spot| self.write_words(spot, words)).is_some()
    }

    /// Whether there is room for text that touches no other in its cell.
    pub(super) fn is_clear(&self, cell: Cell, spot: Spot, wide: i32) -> bool {
        let (first, last) = self.scale.inside(cell);
        let (from, to) = ((spot.x - 1).max(first.x), (spot.x + wide).min(last.x));
        self.canvas.is_free(Spot { x: from, ..spot }, to + 1 - from)
    }

    fn write_words(&mut self, spot: Spot, words: &[Word]) {
        words.iter().fold(spot, |spot, (text, style)| self.canvas.write(spot, text, *style));
    }

    /// A sign follows the middle row's text, over the grid line if it must.
    fn sign(&mut self, cell: Cell, glyph: char, style: Style) {
        let [left, right] = [Step::W, Step::E].map(|side| self.scale.crossing(cell, side));
        let (first, last) = self.scale.inside(cell);
        let corner = self.scale.crossing(cell, Step::SE);
        let spots = [right.moved(-1, 0), last, left.moved(1, 0), first, right, corner];
        if !self.write_first(&spots, &glyph.to_string(), style) {
            self.canvas.put(spots[0], glyph, style, Rank::Text);
        }
    }

    /// The start and length of the longest free stretch of the row `down` from a cell's middle.
    fn room(&self, cell: Cell, down: i32) -> (Spot, i32) {
        let (first, last) = self.scale.inside(cell);
        let y = self.scale.centre(cell).y + down;
        let stretch = |x: i32| {
            let free = (x..=last.x).take_while(|&x| self.canvas.is_free(Spot { x, y }, 1));
            (Spot { x, y }, free.count() as i32)
        };
        (first.x..=last.x).map(stretch).max_by_key(|&(_, length)| length).unwrap_or((first, 0))
    }

    /// Writes as near the middle of a row as its free stretch allows.
    fn centred(&mut self, cell: Cell, down: i32, words: &[Word]) {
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
