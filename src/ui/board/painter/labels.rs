//! The clues' text: on edges and junctions, in corners, and outside the grid.

use itertools::Itertools;
use ratatui::style::{Modifier, Style};

use super::Painter;
use crate::grid::{Cell, Step};
use crate::rules::{Corner, EdgeSymbol, Figure};
use crate::ui::board::canvas::{Rank, shortened, width};
use crate::ui::board::elements::cells_of;
use crate::ui::board::glyphs;
use crate::ui::board::margins::outside_clues;
use crate::ui::board::scale::Spot;

/// The strength of the tint behind a label on a grid line.
const PLATE: f32 = 0.14;
/// The strength of the tint behind a cage's total.
const CAGE_PLATE: f32 = 0.34;

impl Painter<'_> {
    pub(super) fn marks_on_lines(&mut self) {
        let clue = self.theme.board.clue;
        for caption in outside_clues(self.elements, self.shape, self.scale) {
            let style = self.style_of(caption.element, clue).add_modifier(Modifier::BOLD);
            let spot = self.margins.pulled_in(caption.spot, self.shape, self.scale);
            self.canvas.write(spot, &caption.text, style);
        }
        for element in &self.elements.figures {
            if let Figure::EdgeMark { from, to, symbol } = &element.figure {
                let style = self.style_of(element, self.theme.edge_mark(symbol));
                self.edge_mark(*from, from.step_to(*to), symbol, style);
            }
        }
        for element in &self.elements.figures {
            if let Figure::Vertex { top_left, text } = &element.figure
                && !self.vertex(*top_left, text, self.style_of(element, clue))
            {
                self.crowded.extend(
                    cells_of(&element.figure).into_iter().filter(|&cell| self.scene.shows(cell)),
                );
            }
        }
    }

    fn edge_mark(&mut self, cell: Cell, step: Step, symbol: &EdgeSymbol, style: Style) {
        let text = shortened(&glyphs::edge_mark(symbol, step), self.scale.across - 1);
        if *symbol == EdgeSymbol::Wall {
            for (spot, glyph) in self.scale.side(cell, step).zip(text.chars().cycle()) {
                self.canvas.put(spot, glyph, style, Rank::Wall);
            }
            return;
        }
        let start = self.scale.crossing(cell, step).moved(-(width(&text) - 1) / 2, 0);
        let along = |by: i32| if step.down == 0 { start.moved(0, by) } else { start.moved(by, 0) };
        if !self.write_first(&[0, -1, 1, -2, 2].map(along), &text, style) {
            self.crowded.insert(cell);
        }
    }

    fn vertex(&mut self, top_left: Cell, text: &str, style: Style) -> bool {
        let are_figures = text.split(' ').all(|word| word.len() == 1) && self.has_single_figures();
        let text = if are_figures { text.replace(' ', "") } else { text.to_owned() };
        let corner = self.scale.crossing(top_left, Step::SE);
        let ringed = (width(&text) + 2 < self.scale.across).then(|| format!("({text})"));
        ringed.into_iter().chain([text]).any(|text| {
            let start = corner.moved(-width(&text) / 2, 0);
            let is_free = self.canvas.is_free(start, width(&text));
            if is_free {
                self.plate(start, &text, style.add_modifier(Modifier::BOLD));
            }
            is_free
        })
    }

    pub(super) fn labels(&mut self) {
        let styles = &self.theme.board;
        for element in &self.elements.figures {
            match &element.figure {
                Figure::Cage { cells, label: Some(label) } => {
                    if let Some(&first) = cells.iter().min() {
                        self.cage_total(first, label, self.style_of(element, styles.cage));
                    }
                }
                Figure::CornerText { cell, corner, text } => {
                    self.label(*cell, *corner, text, self.style_of(element, styles.clue));
                }
                _ => {}
            }
        }
        let rays = self.elements.figures.iter().filter_map(|element| match &element.figure {
            Figure::Rays { cell, steps } => {
                Some((*cell, (steps, self.style_of(element, styles.clue))))
            }
            _ => None,
        });
        for (cell, rays) in rays.into_group_map().into_iter().sorted_by_key(|&(cell, _)| cell) {
            let steps = rays.iter().flat_map(|(steps, _)| *steps).copied().unique().collect_vec();
            self.rays(cell, &steps, rays[0].1);
        }
    }

    /// The letter that stands for a cell's colour goes in any corner that the rest leaves free.
    pub(super) fn colour_tags(&mut self) {
        let is_tinted = self.theme.paper().is_some();
        for element in &self.elements.figures {
            let hue = match (&element.figure, element.ink) {
                (&Figure::Shade { hue, .. }, _) => hue,
                (Figure::Token { .. }, Some(ink)) => ink.hue,
                _ => continue,
            };
            let Some(tag) = self.letters.on(element) else { continue };
            let style = if element.lit { self.theme.board.lit } else { self.theme.hue(hue) };
            for cell in cells_of(&element.figure) {
                let (first, last) = self.scale.inside(cell);
                let mut corners = vec![Spot { y: first.y, ..last }, last, first];
                // Without a tint the tag is all there is, so it may touch other text.
                corners.retain(|&spot| !is_tinted || self.is_clear(cell, spot, 1));
                self.write_first(&corners, &tag.to_string(), style);
            }
        }
    }

    /// A total has its cage's colour behind it, which tells it from any other number.
    fn cage_total(&mut self, cell: Cell, text: &str, style: Style) {
        let Some((spot, text)) = self.place_label(cell, Corner::TopLeft, text) else { return };
        if self.theme.paper().is_none() {
            self.canvas.write(spot, &text, style.add_modifier(Modifier::REVERSED));
            return;
        }
        let end = self.canvas.write(spot, &text, self.theme.board.given.not_underlined());
        self.wash(spot.through(end.moved(-1, 0)), style, CAGE_PLATE);
    }

    fn label(&mut self, cell: Cell, corner: Corner, text: &str, style: Style) {
        let Some((spot, text)) = self.place_label(cell, corner, text) else { return };
        let end = self.canvas.write(spot, &text, style);
        // A label on the line below its cell gets a tab of colour that reaches up into the cell, to
        // show which cell it belongs to.
        let (first, last) = self.scale.inside(cell);
        if spot.y > last.y {
            self.wash(spot.through(end.moved(-1, 0)), style, PLATE);
            for tab in (spot.x.max(first.x)..end.x.min(last.x + 1)).map(|x| Spot { x, ..last }) {
                if self.canvas.rank(tab) == Rank::Blank {
                    self.cover(tab, 0b1100, style, PLATE);
                }
            }
        }
    }

    /// Where a label starts, and as much of its text as fits. It goes in the cell's corner, or else
    /// on the grid line by that corner. If neither has room, the cell is marked as crowded.
    fn place_label(&mut self, cell: Cell, corner: Corner, text: &str) -> Option<(Spot, String)> {
        let text = shortened(text, self.scale.across - 1);
        let ((first, last), wide) = (self.scale.inside(cell), width(&text));
        let is_top = matches!(corner, Corner::TopLeft | Corner::TopRight);
        let is_left = matches!(corner, Corner::TopLeft | Corner::BottomLeft);
        let (y, out) = if is_top { (first.y, -1) } else { (last.y, 1) };
        let (x, aside) = if is_left { (first.x, -1) } else { (last.x + 1 - wide, 1) };
        let inside = Spot { x, y };
        // A label cannot be misread as part of a large digit, so it needs no space beside one.
        let space = i32::from(!self.is_large(cell));
        let has_room =
            self.canvas.is_free(inside.moved(-space * i32::from(!is_left), 0), wide + space);
        if has_room && !self.scale.is_small() {
            return Some((inside, text));
        }
        // A wide label is shifted onto the junction, to leave the middle of the grid line free for
        // whatever crosses there.
        let mut shifts = vec![0, aside, -aside * (self.scale.across - 1 - wide)];
        if wide >= self.scale.across / 2 {
            shifts.swap(0, 1);
        }
        let mut spots = shifts.into_iter().map(|shift| inside.moved(shift, out));
        let spot = spots.find(|&spot| self.canvas.is_free(spot, wide));
        self.crowded.extend(spot.is_none().then_some(cell));
        Some((spot?, text))
    }

    fn rays(&mut self, cell: Cell, steps: &[Step], style: Style) {
        let centre = self.scale.centre(cell);
        let reach = (self.scale.across / 2 - 1).min(3);
        let spot = |step: &Step| {
            centre.moved(i32::from(step.right.signum()) * reach, step.down.signum().into())
        };
        if self.scale.down >= 4 && steps.iter().all(|step| self.canvas.is_free(spot(step), 1)) {
            for step in steps {
                self.canvas.put(spot(step), glyphs::arrow(*step), style, Rank::Text);
            }
            return;
        }
        let text = glyphs::arrows(steps);
        let ((first, last), wide) = (self.scale.inside(cell), width(&text));
        let inside = [first, Spot { x: last.x + 1 - wide, ..first }];
        if wide >= self.scale.across || !self.write_first(&inside, &text, style) {
            self.label(cell, Corner::TopRight, &text, style);
        }
    }

    /// Writes at the first of `spots` that has room, if one has.
    pub(super) fn write_first(&mut self, spots: &[Spot], text: &str, style: Style) -> bool {
        let free = spots.iter().find(|&&spot| self.canvas.is_free(spot, width(text)));
        free.map(|&spot| self.canvas.write(spot, text, style)).is_some()
    }

    fn plate(&mut self, spot: Spot, text: &str, style: Style) {
        let end = self.canvas.write(spot, text, style);
        self.wash(spot.through(end.moved(-1, 0)), style, PLATE);
    }
}
