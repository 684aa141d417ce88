//! Shapes finer than a character: outlines in Braille dots, and fills in quarter blocks.

use ratatui::style::Style;

use super::Painter;
use crate::ui::board::canvas::Rank;
use crate::ui::board::glyphs::{DOTS, with_dots, without_dots};
use crate::ui::board::scale::Spot;

/// A point whose `x` and `y` are both in column widths, so that circles come out round.
#[derive(Clone, Copy, Debug)]
pub struct FinePoint {
    pub x: f32,
    pub y: f32,
}

impl FinePoint {
    /// A character is about twice as high as it is wide.
    pub fn new(column: f32, row: f32) -> Self {
        Self { x: column, y: 2.0 * row }
    }

    pub fn spot(self) -> Spot {
        Spot { x: self.x.round() as i32, y: (self.y / 2.0).round() as i32 }
    }

    pub fn distance_to_segment(self, from: Self, to: Self) -> f32 {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let (x, y) = (self.x - from.x, self.y - from.y);
        let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f32::EPSILON)).clamp(0.0, 1.0);
        ((x - along * dx).powi(2) + (y - along * dy).powi(2)).sqrt()
    }
}

impl From<Spot> for FinePoint {
    fn from(Spot { x, y }: Spot) -> Self {
        Self::new(x as f32, y as f32)
    }
}

/// The bit of each quarter of a tile, by row and column.
const QUARTERS: [[u8; 2]; 2] = [[1, 2], [4, 8]];

/// Half the width of a line of single dots.
pub const HAIR: f32 = 0.26;

/// A set of places, and a rectangle of spots that holds them.
pub struct Area<Test> {
    first: Spot,
    last: Spot,
    holds: Test,
}

impl<Test: Fn(FinePoint) -> bool> Area<Test> {
    /// The places that pass a test, all within `reach` of the box from `a` to `b`.
    pub fn new(a: FinePoint, b: FinePoint, reach: f32, holds: Test) -> Self {
        let first = FinePoint { x: a.x.min(b.x) - reach, y: a.y.min(b.y) - reach }.spot();
        let last = FinePoint { x: a.x.max(b.x) + reach, y: a.y.max(b.y) + reach }.spot();
        Self { first, last, holds }
    }

    /// Which `parts` of the tile at `spot` lie in the area, as the union of their bits.
    fn bits<const ROWS: usize>(&self, spot: Spot, parts: [[u8; 2]; ROWS]) -> u8 {
        let centre = FinePoint::from(spot);
        let mut bits = 0;
        for (row, [left, right]) in parts.into_iter().enumerate() {
            let y = centre.y + (2 * row + 1) as f32 / ROWS as f32 - 1.0;
            bits |= left * u8::from((self.holds)(FinePoint { x: centre.x - 0.25, y }));
            bits |= right * u8::from((self.holds)(FinePoint { x: centre.x + 0.25, y }));
        }
        bits
    }
}

/// The places within `radius` of a segment.
pub fn capsule(from: FinePoint, to: FinePoint, radius: f32) -> Area<impl Fn(FinePoint) -> bool> {
    Area::new(from, to, radius, move |place| place.distance_to_segment(from, to) <= radius)
}

/// The ASCII character that slopes like a segment.
pub fn slope(from: FinePoint, to: FinePoint) -> char {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    match () {
        () if dy.abs() * 4.0 < dx.abs() => '-',
        () if dx.abs() * 4.0 < dy.abs() => '|',
        () if dx * dy > 0.0 => '\\',
        () => '/',
    }
}

impl Painter<'_> {
    /// Draws an area in dots, or in `plain` where there is only ASCII.
    pub(super) fn trace(
        &mut self,
        area: &Area<impl Fn(FinePoint) -> bool>,
        style: Style,
        rank: Rank,
        plain: char,
    ) {
        for spot in self.clipped(area) {
            let dots = area.bits(spot, DOTS);
            if !self.theme.is_ascii() {
                self.dot(spot, dots, style, rank);
            } else if dots.count_ones() > 1 {
                self.canvas.put(spot, plain, style, rank);
            }
        }
    }

    /// Adds dots to those that a tile already has.
    pub(super) fn dot(&mut self, spot: Spot, dots: u8, style: Style, rank: Rank) {
        if let Some(tile) = self.canvas.tile(spot).filter(|_| dots != 0) {
            let glyph = with_dots(tile.glyph, dots);
            self.canvas.put(spot, glyph, style, rank);
        }
    }

    /// Fills an area with a `share` of a style's colour.
    pub(super) fn fill(
        &mut self,
        area: &Area<impl Fn(FinePoint) -> bool>,
        style: Style,
        share: f32,
    ) {
        for spot in self.clipped(area) {
            self.cover(spot, area.bits(spot, QUARTERS), style, share);
        }
    }

    pub(super) fn cover(&mut self, spot: Spot, quarters: u8, style: Style, share: f32) {
        let (theme, is_wanted) = (self.theme, quarters != 0 && self.fills());
        if let Some(tile) = self.canvas.tile_mut(spot).filter(|_| is_wanted) {
            tile.cover(quarters, theme.tint(tile.ground, style, share));
        }
    }

    /// Rubs out the strokes and bands in an area.
    pub(super) fn clear(&mut self, area: &Area<impl Fn(FinePoint) -> bool>) {
        for spot in self.clipped(area) {
            let Some(tile) = self.canvas.tile_mut(spot) else { continue };
            tile.uncover(area.bits(spot, QUARTERS));
            if tile.rank == Rank::Stroke {
                let whole = if (area.holds)(spot.into()) { ' ' } else { tile.glyph };
                tile.glyph = without_dots(tile.glyph, area.bits(spot, DOTS)).unwrap_or(whole);
            }
        }
    }

    fn clipped<Test>(&self, area: &Area<Test>) -> impl Iterator<Item = Spot> + use<Test> {
        let (first, last) = (self.canvas.first, self.canvas.last);
        let from = Spot { x: area.first.x.max(first.x), y: area.first.y.max(first.y) };
        from.through(Spot { x: area.last.x.min(last.x), y: area.last.y.min(last.y) })
    }
}
