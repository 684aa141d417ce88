//! A setter's drawings that are like no figure, traced as well as characters allow.

use itertools::Itertools;
use ratatui::style::Style;

use super::Painter;
use super::grounds::SHADE;
use super::lines::BAND;
use super::raster::{Area, HAIR, Place, capsule, slope};
use crate::colour::Colour;
use crate::grid::Step;
use crate::picture::outline::flattened;
use crate::puzzle::{Drawing, Form, Point, Rectangle, Text, cell_under};
use crate::rules::{EdgeSymbol, Hue};
use crate::ui::board::canvas::Rank;
use crate::ui::board::glyphs::{self, Pen};
use crate::ui::board::likeness::{HAIRLINE, form, ink};
use crate::ui::board::margins::text_lines;
use crate::ui::board::scale::Spot;

/// The tiles that one frame may spend on tracing. Drawings beyond that are left out.
const MOST_TILES: usize = 60_000;
/// A line along the grid that is this thick is a wall.
const WALL: f32 = 0.04;
/// A shape smaller than this many cells becomes a single character.
const SPECK: f32 = 0.75;

impl Painter<'_> {
    pub(super) fn sketches(&mut self) {
        let mut spent = 0;
        // Text goes first, so that the shape that frames it gives way.
        let is_text = |drawing: &&Drawing| matches!(drawing.form, Form::Text(_));
        let (texts, shapes): (Vec<_>, Vec<_>) =
            self.pieces.sketches.iter().copied().partition(is_text);
        for drawing in texts.into_iter().chain(shapes) {
            let style = drawing.line_colour().or(drawing.fill).map(|colour| self.ink(colour));
            let (style, thickness) = (style.unwrap_or_default(), drawing.thickness());
            match &drawing.form {
                _ if spent > MOST_TILES => return,
                Form::Line { points, head } => {
                    self.polyline(points, style, thickness, head.is_some(), &mut spent);
                }
                Form::Path(segments) => {
                    for points in flattened(segments) {
                        self.polyline(&points, style, thickness, false, &mut spent);
                    }
                }
                Form::Shape(_) => spent += self.outline(drawing),
                Form::Text(Text { at: centre, text, .. }) => {
                    for (spot, line) in text_lines(text, *centre, self.shape, self.scale) {
                        let spots = [spot, spot.moved(0, -1), spot.moved(0, 1)];
                        self.write_first(&spots, &line, self.theme.board.clue);
                    }
                }
                Form::Cage { .. } => {}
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
        if let Some((point, glyph)) = sign_of(points, arrowhead) {
            return self.speck(point, glyph, style, &[0, 1, -1, 2, -2]);
        }
        if let ([.., before, tip], true) = (points, arrowhead) {
            self.speck(*tip, glyphs::arrow(bearing(*before, *tip)), style, &[0]);
        }
        for (&a, &b) in points.iter().tuple_windows() {
            let (from, to) = (self.place(a), self.place(b));
            let area = capsule(from, to, HAIR);
            *spent += area.tiles();
            if *spent > MOST_TILES {
                return;
            } else if self.is_fogged(a) && self.is_fogged(b) && gap(a, b) < 1.5 {
                continue;
            } else if follows_grid(a, b) {
                self.overrule(from.spot(), to.spot(), thickness, style);
            } else if thickness >= HAIRLINE && self.fills() && !self.scale.is_small() {
                self.fill(&capsule(from, to, 0.8), style, BAND[0]);
            } else {
                self.trace(&area, style, Rank::Stroke, slope(from, to));
            }
        }
    }

    /// Redraws a stretch of grid line, keeping the shape of its junctions.
    fn overrule(&mut self, from: Spot, to: Spot, thickness: f32, style: Style) {
        let is_grey = [self.theme.board.wall, self.theme.hue(Hue::Grey)].contains(&style);
        let (pen, style, rank) = match thickness {
            WALL.. => (Pen::HEAVY, style, Rank::Wall),
            _ if is_grey => (Pen::THIN, self.theme.board.grid, Rank::Slant),
            _ => (Pen::THIN, style, Rank::Grid),
        };
        let along = if from.y == to.y { Step::E } else { Step::S };
        let glyph = pen.glyph(Pen::arm(along) | Pen::arm(along.back()));
        for spot in from.min(to).through(from.max(to)) {
            let is_junction = spot.x % self.scale.across == 0 && spot.y % self.scale.down == 0;
            let kept = self
                .canvas
                .tile(spot)
                .map(|tile| tile.glyph)
                .filter(|&kept| is_junction && kept != ' ');
            self.canvas.put(spot, kept.unwrap_or(glyph), style, rank);
        }
    }

    /// Draws a shape, and returns the tiles that it took.
    fn outline(&mut self, drawing: &Drawing) -> usize {
        let Form::Shape(it @ Rectangle { centre, width, height, angle, .. }) = drawing.form else {
            return 0;
        };
        let (round, fill, outline) = (it.is_round(), drawing.fill, drawing.line_colour());
        let (fill, outline) = (ink(fill).map(|c| self.ink(c)), ink(outline).map(|c| self.ink(c)));
        if width.max(height) < SPECK {
            let style = fill.or(outline).unwrap_or_default();
            self.speck(centre, glyphs::symbol(form(round, angle), fill.is_some()), style, &[0]);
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
        let inside = Area::new(middle, middle, reach, |place| distance(place) < -0.1);
        if inside.tiles() > MOST_TILES {
            return 0;
        }
        if let Some(style) = fill.filter(|_| self.fills()) {
            if round {
                self.fill(&inside, style, 0.25);
            } else {
                self.wash(self.spots_in(&inside), style, SHADE);
            }
        } else if let Some(style) = outline.or(fill) {
            let rim = Area::new(middle, middle, reach, |place| distance(place).abs() < HAIR);
            self.trace(&rim, style, Rank::Slant, '.');
        }
        inside.tiles()
    }

    /// One character at a point, or at the first of `shifts` from it that holds no text.
    fn speck(&mut self, point: Point, glyph: char, style: Style, shifts: &[i32]) {
        let spot = self.place(point).spot();
        if !self.is_fogged(point) {
            let spots = shifts.iter().map(|&right| spot.moved(right, 0)).collect_vec();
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
            let cell = cell_under(self.shape, Point { row: row + down, col: col + right });
            cell.is_some_and(|cell| !self.scene.shows(cell))
        })
    }

    fn ink(&self, colour: Colour) -> Style {
        match Hue::of(colour) {
            Hue::Grey if colour.green < 80 => self.theme.board.wall,
            hue => self.theme.hue(hue),
        }
    }
}

/// The one character that a short arrow or a small chevron is, and where it stands.
fn sign_of(points: &[Point], arrowhead: bool) -> Option<(Point, char)> {
    let middle =
        |a: Point, b: Point| Point { row: a.row.midpoint(b.row), col: a.col.midpoint(b.col) };
    match (points, arrowhead) {
        (&[from, to], true) if gap(from, to) < 1.0 => {
            Some((middle(from, to), glyphs::arrow(bearing(from, to))))
        }
        (&[a, tip, b], false) if gap(a, tip).max(gap(b, tip)) < 0.5 => {
            let opening = bearing(tip, middle(a, b));
            let is_upright = Step::ORTHOGONAL.contains(&opening);
            let glyph = glyphs::edge_mark(&EdgeSymbol::Less, opening).chars().next();
            Some((middle(tip, middle(a, b)), glyph.filter(|_| is_upright)?))
        }
        _ => None,
    }
}

fn gap(a: Point, b: Point) -> f32 {
    (a.row - b.row).hypot(a.col - b.col)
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
