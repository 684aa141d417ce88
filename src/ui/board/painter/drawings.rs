//! A setter's drawings that are like no figure: borders, loose text and signs, and traces.

use itertools::{Itertools, iproduct};
use ratatui::style::Style;

use super::Painter;
use super::lines::BAND;
use crate::colour::Hue;
use crate::grid::Step;
use crate::ui::board::canvas::{Rank, width};
use crate::ui::board::glyphs::Pen;
use crate::ui::board::margins::caption_lines;
use crate::ui::board::pieces::Border;
use crate::ui::board::scale::Spot;
use crate::ui::board::tracing::{Texture, Trace};

/// A border this thick is a wall, and one this thick has a band of its colour as well.
const WALL: f32 = 0.04;
const BROAD: f32 = 0.12;

impl Painter<'_> {
    /// Each stands as near its point as other text lets it. Signs give way to words.
    pub(super) fn captions(&mut self) {
        for caption in self.pieces.captions.iter().sorted_by_key(|it| !it.text.is_ascii()) {
            let clue = self.theme.board.clue;
            let style = caption.ink.map_or(clue, |ink| ink.style(self.theme, clue));
            for (spot, line) in caption_lines(caption, self.shape, self.scale) {
                let spot = self.margins.pulled_in(spot, self.shape, self.scale);
                let home = self.scale.cells_at(spot).collect_vec();
                let is_at_home = |other: &Spot| {
                    width(&line) > 1
                        || !self.is_on_grid(spot)
                        || self.scale.cells_at(*other).eq(home.iter().copied())
                };
                let near = iproduct!([0, -1, 1], -3..=3).sorted_by_key(|(y, x)| 5 * y * y + x * x);
                let spots = near.map(|(y, x)| spot.moved(x, y)).sorted_by_key(|it| !is_at_home(it));
                self.write_first(&spots.collect_vec(), &line, style);
            }
        }
    }

    fn is_on_grid(&self, spot: Spot) -> bool {
        let end = self.scale.far_corner(self.shape);
        (0..=end.x).contains(&spot.x) && (0..=end.y).contains(&spot.y)
    }

    pub(super) fn borders(&mut self) {
        for border in &self.pieces.borders {
            let spots = border.points.iter().map(|&at| self.scale.nearest(at, self.shape));
            for (from, to) in spots.tuple_windows().collect_vec() {
                self.overrule(from, to, border);
            }
        }
    }

    /// Redraws a stretch of grid line, keeping the shape of its junctions and the player's walls.
    fn overrule(&mut self, from: Spot, to: Spot, &Border { ink, thickness, .. }: &Border) {
        let styles = &self.theme.board;
        let style = ink.style(self.theme, styles.wall);
        let (pen, style, rank) = match thickness {
            WALL.. => (Pen::HEAVY, style, Rank::Wall),
            _ if ink.hue == Hue::Grey => (Pen::THIN, styles.grid, Rank::Slant),
            _ => (Pen::THIN, style, Rank::Grid),
        };
        let along = if from.y == to.y { Step::E } else { Step::S };
        let glyph = pen.glyph(Pen::arm(along) | Pen::arm(along.back()));
        let spots = from.min(to).through(from.max(to));
        for spot in spots.clone() {
            let is_junction = spot.x % self.scale.across == 0 && spot.y % self.scale.down == 0;
            let Some(&under) = self.canvas.tile(spot) else { continue };
            let is_passed = spot != from && spot != to && under.rank < Rank::Wall;
            let keeps_shape = is_junction && under.glyph != ' ' && !is_passed;
            if under.style != styles.drawn_wall || styles.drawn_wall == Style::new() {
                self.canvas.put(spot, if keeps_shape { under.glyph } else { glyph }, style, rank);
            }
        }
        if thickness >= BROAD && !ink.is_black() {
            let paper = self.theme.paper();
            let bare = spots.filter(|&it| self.canvas.tile(it).map(|tile| tile.ground) == paper);
            self.wash(bare.collect_vec(), style, BAND[0]);
        }
    }

    pub(super) fn traces(&mut self, traces: &[Trace]) {
        for &Trace { spot, ink, texture } in traces {
            let (line, colour) =
                (ink.style(self.theme, self.theme.board.wall), self.theme.hue(ink.hue));
            let share = ink.share().max(BAND[0] - 0.1);
            match texture {
                Texture::Dots(dots) => self.dot(spot, dots, line, Rank::Stroke),
                Texture::Area { edge, .. } if !self.fills() => {
                    self.dot(spot, edge, line, Rank::Stroke)
                }
                // The grid stays in sight over an area.
                Texture::Area { quarters: 0b1111, .. } => self.wash([spot], colour, share),
                Texture::Area { quarters, .. } => self.cover(spot, quarters, colour, share),
            }
        }
    }
}
