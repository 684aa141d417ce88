//! A setter's drawings that are like no figure, traced as well as characters allow.

use itertools::Itertools;
use ratatui::style::Style;

use super::Painter;
use super::lines::BAND;
use super::raster::{Area, HAIR, Place, capsule, slope};
use crate::grid::Step;
use crate::puzzle::{Colour, Drawing, Point};
use crate::rules::Hue;
use crate::ui::board::canvas::Rank;
use crate::ui::board::glyphs;
use crate::ui::board::likeness::{HAIRLINE, cell_at, form, hue_of, ink};
use crate::ui::board::margins::centred_lines;

/// The tiles that one frame may spend on tracing. Drawings beyond that are left out.
const MOST_TILES: usize = 60_000;
/// A shape smaller than this many cells becomes a single character.
const SPECK: f32 = 0.75;

impl Painter<'_> {
    pub(super) fn sketches(&mut self) {
        let mut spent = 0;
        // Text goes first, so that the shape that frames it gives way.
        let is_text = |drawing: &&Drawing| matches!(drawing, Drawing::Text { .. });
        let (texts, shapes): (Vec<_>, Vec<_>) =
            self.pieces.sketches.iter().copied().partition(is_text);
        for drawing in texts.into_iter().chain(shapes) {
            match drawing {
                _ if spent > MOST_TILES => return,
                Drawing::Line { points, colour, thickness, arrowhead } => {
                    self.polyline(points, self.ink(*colour), *thickness, *arrowhead, &mut spent);
                }
                Drawing::Shape { .. } => spent += self.outline(drawing),
                Drawing::Text { centre, text, .. } => {
                    for (spot, line) in centred_lines(text, self.place(*centre).spot()) {
                        let spots = [spot, spot.moved(0, -1), spot.moved(0, 1)];
                        self.write_first(&spots, &line, self.theme.board.clue);
                    }
                }
                Drawing::Cage { .. } => {}
            }
        }
    }

    fn polyline(
        &mut self,
        points: &[Point],
        style: Style,
        thickness: f32,
        arrowhead: bool,
        spent: &mut usize,
    ) {
        let (first, last) = (points[0], points[points.len() - 1]);
        let is_short =
            (first.row - last.row).hypot(first.col - last.col) < 1.0 && points.len() == 2;
        if arrowhead {
            let before = points[points.len() - 2];
            let middle =
                Point { row: first.row.midpoint(last.row), col: first.col.midpoint(last.col) };
            self.speck(
                if is_short { middle } else { last },
                glyphs::arrow(bearing(before, last)),
                style,
            );
            if is_short {
                return;
            }
        }
        for (&a, &b) in points.iter().tuple_windows() {
            let (from, to) = (self.place(a), self.place(b));
            let area = capsule(from, to, HAIR);
            *spent += area.tiles();
            if *spent > MOST_TILES {
                return;
            } else if self.is_fogged(a)
                && self.is_fogged(b)
                && (a.row - b.row).hypot(a.col - b.col) < 1.5
            {
                continue;
            } else if follows_grid(a, b) {
                let glyph = if from.spot().y == to.spot().y { '━' } else { '┃' };
                self.overrule(from, to, glyph, style);
            } else if thickness >= HAIRLINE && self.fills() && !self.scale.is_small() {
                self.fill(&capsule(from, to, 0.8), style, BAND[0]);
            } else {
                self.trace(&area, style, Rank::Stroke, slope(from, to));
            }
        }
    }

    /// Redraws a stretch of grid line, keeping the shape of its junctions.
    fn overrule(&mut self, from: Place, to: Place, glyph: char, style: Style) {
        let (from, to) = (from.spot(), to.spot());
        for spot in from.min(to).through(from.max(to)) {
            let is_junction = spot.x % self.scale.across == 0 && spot.y % self.scale.down == 0;
            let kept = self
                .canvas
                .tile(spot)
                .map(|tile| tile.glyph)
                .filter(|&kept| is_junction && kept != ' ');
            self.canvas.put(spot, kept.unwrap_or(glyph), style, Rank::Wall);
        }
    }

    /// Draws a shape, and returns the tiles that it took.
    fn outline(&mut self, drawing: &Drawing) -> usize {
        let &Drawing::Shape { centre, width, height, round, angle, fill, outline } = drawing else {
            return 0;
        };
        let (fill, outline) = (ink(fill).map(|c| self.ink(c)), ink(outline).map(|c| self.ink(c)));
        if width.max(height) < SPECK {
            let style = fill.or(outline).unwrap_or_default();
            self.speck(centre, glyphs::symbol(form(round, angle), fill.is_some()), style);
            return 1;
        }
        let [first, last] = [-0.5, 0.5].map(|part| {
            self.place(Point { row: centre.row + part * height, col: centre.col + part * width })
        });
        let middle = Place { x: first.x.midpoint(last.x), y: first.y.midpoint(last.y) };
        let (half_wide, half_high) = (last.x - middle.x, last.y - middle.y);
        let radius = if round { half_wide.min(half_high) } else { 0.0 };
        let (sin, cos) = angle.to_radians().sin_cos();
        // The distance to a rectangle with rounded corners, negative inside it.
        let distance = |place: Place| {
            let (x, y) = (place.x - middle.x, place.y - middle.y);
            let x = (x * cos + y * sin).abs() - half_wide + radius;
            let y = (y * cos - (place.x - middle.x) * sin).abs() - half_high + radius;
            x.max(0.0).hypot(y.max(0.0)) + x.max(y).min(0.0) - radius
        };
        let reach = half_wide.hypot(half_high);
        let inside = Area::new(middle, middle, reach, |place| distance(place) <= 0.0);
        if inside.tiles() > MOST_TILES {
            return 0;
        }
        if let Some(style) = fill.filter(|_| self.fills()) {
            self.fill(&inside, style, 0.25);
        } else if let Some(style) = outline.or(fill) {
            let rim = Area::new(middle, middle, reach, |place| distance(place).abs() < HAIR);
            self.trace(&rim, style, Rank::Slant, '.');
        }
        inside.tiles()
    }

    /// One character at a point, or beside whatever text is there.
    fn speck(&mut self, point: Point, glyph: char, style: Style) {
        let spot = self.place(point).spot();
        if !self.is_fogged(point) {
            let spots = [0, 1, -1, 2, -2].map(|right| spot.moved(right, 0));
            self.write_first(&spots, &glyph.to_string(), style);
        }
    }

    fn place(&self, point: Point) -> Place {
        let (column, row) = self.scale.project(point, self.shape);
        Place::new(column, row)
    }

    /// Whether every cell that touches a point is in the fog.
    fn is_fogged(&self, Point { row, col }: Point) -> bool {
        let mut around = [-0.05, 0.05].into_iter().cartesian_product([-0.05, 0.05]);
        around.all(|(down, right)| {
            let cell = cell_at(Point { row: row + down, col: col + right }, self.shape);
            cell.is_some_and(|cell| !self.scene.shows(cell))
        })
    }

    fn ink(&self, colour: Colour) -> Style {
        match hue_of(colour) {
            Hue::Grey if colour.green < 80 => self.theme.board.wall,
            hue => self.theme.hue(hue),
        }
    }
}

fn follows_grid(a: Point, b: Point) -> bool {
    let is_line = |a: f32, b: f32| (a - a.round()).abs() < 0.06 && (b - a.round()).abs() < 0.06;
    is_line(a.row, b.row) || is_line(a.col, b.col)
}

/// The nearest of the eight directions.
fn bearing(from: Point, to: Point) -> Step {
    let (down, right) = (to.row - from.row, to.col - from.col);
    let length = down.abs().max(right.abs());
    Step::new((down / length).round() as i8, (right / length).round() as i8)
}
