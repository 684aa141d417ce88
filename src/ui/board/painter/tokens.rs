//! Shapes around digits: bulbs, circles, pills, squares and diamonds.

use ratatui::style::Style;

use super::Painter;
use super::lines::band_share;
use super::raster::{Area, FinePoint, HAIR};
use crate::grid::{Cell, Step};
use crate::rules::{Figure, Hue, TokenShape};
use crate::ui::board::canvas::Rank;
use crate::ui::board::elements::cap_shape;
use crate::ui::board::glyphs;

struct Token {
    /// The first and last cells, which differ for a pill.
    ends: [Cell; 2],
    shape: TokenShape,
    filled: bool,
    style: Style,
    /// The strength of its tint, if it is filled.
    share: f32,
    lit: bool,
}

impl Painter<'_> {
    fn all_tokens(&self) -> Vec<Token> {
        let mut tokens = Vec::new();
        for element in &self.elements.figures {
            let (inked, lit) = (element.ink.map_or(Hue::Grey, |ink| ink.hue), element.lit);
            let token = |ends, (shape, filled), hue| {
                let (style, share) = (self.theme.hue(hue), band_share(self.theme, hue, lit));
                Token { ends, shape, filled, style, share, lit }
            };
            let ring = |ends, shape| Token {
                style: self.style_of(element, self.theme.hue(Hue::Grey)),
                ..token(ends, (shape, false), inked)
            };
            match element.figure {
                Figure::Token { cell, shape, filled: true } => {
                    tokens.push(token([cell; 2], (shape, true), inked));
                }
                Figure::Token { cell, shape, .. } => tokens.push(ring([cell; 2], shape)),
                Figure::Arrow { ref bulb, .. } => {
                    let ends = bulb.iter().min().zip(bulb.iter().max());
                    tokens.extend(ends.map(|(&a, &b)| ring([a, b], TokenShape::Circle)));
                }
                Figure::Line { ref path, hue, start, end, .. } => {
                    for (cell, cap) in [(path.first(), start), (path.last(), end)] {
                        let capped = cell.zip(cap_shape(cap));
                        tokens.extend(capped.map(|(&cell, look)| token([cell; 2], look, hue)));
                    }
                }
                _ => {}
            }
        }
        tokens.sort_by_key(|token| token.lit);
        tokens
    }

    /// Whether a token is drawn as a shape, and not as brackets.
    fn is_shaped(&self, token: &Token) -> bool {
        self.is_roomy() && (self.fills() || !token.filled)
    }

    pub(super) fn brackets(&mut self) {
        let mut done = Vec::new();
        for token in self.all_tokens().into_iter().rev() {
            let [first, last] = token.ends;
            let pair = glyphs::brackets(token.shape, token.filled && !self.fills());
            if self.is_shaped(&token) || done.contains(&(token.ends, pair)) {
                continue;
            }
            done.push((token.ends, pair));
            let brackets = if first.row == last.row {
                vec![(first, Step::W, pair[0]), (last, Step::E, pair[1])]
            } else {
                vec![
                    (first, Step::W, '╭'),
                    (first, Step::E, '╮'),
                    (last, Step::W, '╰'),
                    (last, Step::E, '╯'),
                ]
            };
            for (cell, side, glyph) in brackets {
                self.bracket(cell, side, glyph, token.style);
            }
        }
    }

    /// A bracket stands just inside its cell, or on the grid line if marks fill the cell.
    fn bracket(&mut self, cell: Cell, side: Step, glyph: char, style: Style) {
        let line = self.scale.crossing(cell, side);
        let inward = -i32::from(side.right);
        let depths = (0..=(self.scale.across / 2 - 2).max(1)).rev();
        let mut spots = depths.map(|depth| line.moved(depth * inward, 0));
        match spots.find(|&spot| self.canvas.is_free(spot, 1)) {
            // The bracket is left out, as it would hide an arrow, which shows where the circle is.
            Some(spot) if spot == line && self.is_crossed(cell, side) => {}
            Some(spot) => self.canvas.put(spot, glyph, style, Rank::Text),
            None => _ = self.crowded.insert(cell),
        }
    }

    fn between_brackets(&mut self, token: &Token) {
        let [first, last] = token.ends.map(|cell| self.scale.centre(cell));
        let (left, right) = (self.scale.across / 2 - 1, (self.scale.across - 1) / 2);
        for spot in first.moved(-left.min(2), 0).through(last.moved(right.min(2), 0)) {
            self.canvas.put(spot, ' ', Style::new(), Rank::Stroke);
            self.cover(spot, if token.filled { 0b1111 } else { 0 }, token.style, token.share);
        }
    }

    pub(super) fn tokens(&mut self) {
        let radius = match self.scale.down {
            ..6 => 2.6,
            6.. => 3.6,
        };
        for token in self.all_tokens() {
            let [from, to] = token.ends.map(|cell| FinePoint::from(self.scale.centre(cell)));
            let depth = |place: FinePoint| {
                let (x, y) = ((place.x - from.x).abs(), (place.y - from.y).abs());
                match token.shape {
                    TokenShape::Circle => radius - place.distance_to_segment(from, to),
                    TokenShape::Square => radius - 0.3 - x.max(y),
                    TokenShape::Diamond => (radius + 0.4 - x - y) * 0.7,
                }
            };
            if !self.is_shaped(&token) {
                self.between_brackets(&token);
            } else if token.filled {
                self.fill(
                    &Area::new(from, to, radius + 1.0, |place| depth(place) >= -0.3),
                    token.style,
                    token.share,
                );
            } else {
                let inside = Area::new(from, to, radius, |place| depth(place) > 0.0);
                self.clear(&inside);
                let ring =
                    Area::new(from, to, radius + 1.0, |place| depth(place).abs() < 1.1 * HAIR);
                self.trace(&ring, token.style, Rank::Ring, 'o');
            }
        }
    }
}
