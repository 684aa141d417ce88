//! What goes around the middle of each cell, in the room that the clues have left: corner marks,
//! notes and signs.

use itertools::{Itertools, iproduct};
use ratatui::style::{Modifier, Style};

use super::Painter;
use super::words::{StyledText, length};
use crate::grid::{Cell, CellMap, Step};
use crate::ui::board::ShownFirst;
use crate::ui::board::canvas::{Rank, shortened, width};
use crate::ui::board::scale::Spot;

impl Painter<'_> {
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

    /// Corner marks run along the top row and then the bottom one, spaced if they can be.
    fn corner_marks(&mut self, cell: Cell) {
        let marks = self.marks(cell, ShownFirst::Corner).into_iter();
        let words = marks.map(|it| self.mark(cell.into(), it, ShownFirst::Corner)).collect_vec();
        let (first, last) = self.scale.inside(cell);
        let middle = self.scale.centre(cell).y;
        let rows =
            (first.y..=last.y).filter(|&y| y != middle).sorted_by_key(|y| -(y - middle).abs());
        let rows = rows.collect_vec();
        let lay_out = |inset: i32, gap: i32| {
            let spots = iproduct!(&rows, first.x + inset..=last.x - inset);
            let mut spots = spots.map(|(&y, x)| Spot { x, y });
            let mut taken_to = Spot::default();
            let place = |(text, _): &StyledText| {
                let wide = width(text);
                let spot = spots.find(|&at| {
                    let is_past = at.y != taken_to.y || at.x >= taken_to.x;
                    is_past && at.x + wide <= last.x + 1 && self.is_clear(cell, at, wide)
                })?;
                taken_to = spot.moved(wide + gap, 0);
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

    /// The marks on layers, the paint's letter, and a small letter for each colour.
    /// Where there are tints, one letter serves for a patch of paint and colours need none.
    fn letters(&mut self, cell: Cell, lettered: &mut CellMap<bool>) {
        let (marks, is_tinted) = (self.scene.marks, self.theme.paper().is_some());
        let needs_dot = (!is_tinted || self.theme.letters) && self.scene.is_unshaded(cell);
        let dot = needs_dot.then(|| "•".to_owned());
        for sign in dot.into_iter().chain(self.scene.layer_signs(cell)) {
            if !self.letter(cell, &[(sign, self.theme.board.drawn_wall)], false) {
                self.crowded.insert(cell);
            }
        }
        let wants_all =
            !is_tinted || self.theme.letters || self.scene.shown_first == ShownFirst::Paint;
        let paint = marks.position.paints[cell].filter(|_| wants_all || !lettered[cell]);
        let colours = marks.colours[cell].iter().filter(|_| wants_all);
        let colours = colours.map(|number| self.colour_letter(number));
        let paint = paint.map(|paint| (paint.to_string(), self.theme.paint(paint)));
        let words = paint.into_iter().chain(colours).collect_vec();
        let is_news = !marks.colours[cell].is_empty() || !words.is_empty() && !lettered[cell];
        if self.letter(cell, &words, self.scene.shown_first != ShownFirst::Paint) {
            self.mark_patch(cell, lettered);
        } else if !is_tinted && is_news {
            self.crowded.insert(cell);
        }
    }

    /// Flags `cell`, and the cells of the same paint that are connected to it, in `marked`.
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
    fn letter(&mut self, cell: Cell, words: &[StyledText], needs_space: bool) -> bool {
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

    /// A sign follows the middle row's text, over the grid line if it must.
    fn sign(&mut self, cell: Cell, glyph: char, style: Style) {
        let [left, right] = [Step::W, Step::E].map(|side| self.scale.crossing(cell, side));
        let (first, last) = self.scale.inside(cell);
        let corner = self.scale.crossing(cell, Step::SE);
        let mut spots = vec![right.moved(-1, 0), last, left.moved(1, 0), first, right, corner];
        spots.retain(|&spot| spot != right || !self.is_crossed(cell, Step::E));
        if !self.write_first(&spots, &glyph.to_string(), style) {
            self.canvas.put(spots[0], glyph, style, Rank::Text);
        }
    }
}
