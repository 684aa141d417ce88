//! A setter's drawings that are like no figure: borders, loose text and signs, and traces.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use ratatui::style::Style;

use super::Painter;
use super::lines::band_share;
use crate::colour::Hue;
use crate::grid::Step;
use crate::puzzle::cell_under;
use crate::ui::board::canvas::{Rank, Tile, width};
use crate::ui::board::elements::{Border, Caption};
use crate::ui::board::glyphs::LineGlyphs;
use crate::ui::board::margins::caption_lines;
use crate::ui::board::scale::Spot;
use crate::ui::board::tracing::{Texture, Trace};

/// Thicknesses in cells. A border from `WALL` up is drawn as a wall, and one from `BROAD` up has a
/// band of its colour as well.
const WALL: f32 = 0.04;
const BROAD: f32 = 0.12;

impl Painter<'_> {
    /// Writes each caption as near its point as other text allows. Words are placed before signs.
    pub(super) fn captions(&mut self) {
        for caption in self.elements.captions.iter().sorted_by_key(|it| !it.text.is_ascii()) {
            let clue = self.theme.board.clue;
            let style = caption.ink.map_or(clue, |ink| ink.style(self.theme, clue));
            for (spot, line) in caption_lines(caption, self.shape, self.scale) {
                let spot = self.margins.pulled_in(spot, self.shape, self.scale);
                let spot =
                    self.inside_cell(caption).filter(|_| width(&caption.text) == 1).unwrap_or(spot);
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

    /// For a caption inside a cell, the nearest spot inside that cell, so that rounding does not
    /// put it on a grid line.
    fn inside_cell(&self, &Caption { at, .. }: &Caption) -> Option<Spot> {
        let is_clear = |place: f32| (place - place.round()).abs() > 0.05;
        let cell = cell_under(self.shape, at).filter(|_| is_clear(at.row) && is_clear(at.col))?;
        let (Spot { x, y }, (first, last)) =
            (self.scale.nearest(at, self.shape), self.scale.inside(cell));
        Some(Spot { x: x.clamp(first.x, last.x), y: y.clamp(first.y, last.y) })
    }

    fn is_on_grid(&self, spot: Spot) -> bool {
        let end = self.scale.far_corner(self.shape);
        (0..=end.x).contains(&spot.x) && (0..=end.y).contains(&spot.y)
    }

    /// Draws the setter's borders over the grid lines, except where the player has drawn a wall.
    pub(super) fn borders(&mut self) {
        let mut arms: BTreeMap<(bool, Spot), (u8, &Border)> = BTreeMap::new();
        for border in &self.elements.borders {
            let spots = border.points.iter().map(|&at| self.scale.nearest(at, self.shape));
            for (from, to) in spots.tuple_windows() {
                let step = if from.y == to.y { Step::E } else { Step::S };
                for (near, far) in from.min(to).through(from.max(to)).tuple_windows() {
                    for (spot, way) in [(near, step), (far, step.back())] {
                        let entry =
                            arms.entry((border.thickness >= WALL, spot)).or_insert((0, border));
                        *entry = (entry.0 | LineGlyphs::arm(way), border);
                    }
                }
            }
        }
        let styles = &self.theme.board;
        for ((is_wall, spot), (arms, &Border { ink, thickness, .. })) in arms {
            let Some(&under) = self.canvas.tile(spot) else { continue };
            let style = ink.style(self.theme, styles.wall);
            let (pen, style, rank) = match () {
                () if under.style == styles.drawn_wall && under.style != Style::new() => continue,
                () if is_wall => (LineGlyphs::HEAVY, style, Rank::Wall),
                () if ink.hue == Hue::Grey => (LineGlyphs::THIN, styles.grid, Rank::Slant),
                () => (LineGlyphs::THIN, style, Rank::Grid),
            };
            let glyph = if under.rank == Rank::Wall { under.glyph } else { pen.glyph(arms) };
            self.canvas.put(spot, glyph, style, rank);
            if thickness >= BROAD && !ink.is_black() {
                self.wash([spot], style, band_share(self.theme, ink.hue, false));
            }
        }
    }

    pub(super) fn traces(&mut self, traces: &[Trace]) {
        let theme = self.theme;
        for &Trace { spot, ink, texture } in traces {
            let (line, colour) = (ink.style(theme, theme.board.wall), theme.hue(ink.hue));
            let share = band_share(theme, ink.hue, false);
            match texture {
                Texture::Dots(dots) => self.dot(spot, dots, line, self.rank_of_dots(spot)),
                Texture::Area { edge, .. } if !self.fills() => {
                    self.dot(spot, edge, line, Rank::Stroke);
                }
                // The grid stays in sight over an area.
                Texture::Area { quarters: 0b1111, .. } if self.canvas.rank(spot) == Rank::Grid => {
                    self.wash([spot], colour, share);
                }
                Texture::Area { quarters, .. } => self.cover(spot, quarters, colour, share),
            }
        }
    }

    /// The rank for a drawing's dots at `spot`. They may cover a fixed region's border, since a gap
    /// in that matters less than a gap in the drawing.
    fn rank_of_dots(&self, spot: Spot) -> Rank {
        let claims = [self.theme.board.drawn_wall, self.theme.board.stated_wall];
        let is_border = |tile: &Tile| {
            tile.rank == Rank::Wall
                && (tile.style == self.theme.board.wall || !claims.contains(&tile.style))
        };
        let gives_way =
            !self.scene.puzzle.grid.is_chaos() && self.canvas.tile(spot).is_some_and(is_border);
        if gives_way { Rank::Wall } else { Rank::Stroke }
    }
}
