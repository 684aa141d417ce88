//! The board, drawn in characters.
//!
//! A [`Scene`] says what to show and a [`Geometry`] where. The puzzle's clues and drawings become
//! `pieces`, the `painter` puts those and the player's marks on a `canvas`, and [`Board`] copies
//! the part in view to the screen.

mod canvas;
mod fit;
mod geometry;
pub(super) mod glyphs;
mod legend;
pub(super) mod likeness;
mod margins;
mod numbers;
mod painter;
pub(super) mod pieces;
mod scale;
mod scene;
pub(super) mod sides;
#[cfg(test)]
pub(super) mod tests;
mod text;

use itertools::chain;
use ratatui::buffer::Buffer;
use ratatui::text::Line;

pub use fit::TooSmall;
pub use geometry::Geometry;
pub use legend::legend;
pub use scene::{Layer, Scene};
pub use text::text;

use super::theme::Theme;
use crate::grid::Shape;
use crate::puzzle::Puzzle;
use margins::Margins;
use pieces::Pieces;
use scale::Scale;

/// One puzzle's board. It keeps all that does not change between keys.
pub struct Board {
    shape: Shape,
    margins: Vec<(Scale, Margins)>,
    /// Whether cells are larger than fit, so that the board scrolls.
    pub is_zoomed: bool,
}

impl Board {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (pieces, shape) = (Pieces::of(puzzle), puzzle.grid.shape);
        let scales = chain(Scale::ALL, Scale::ALL.map(Scale::zoomed));
        let margins = scales.map(|scale| (scale, Margins::of(&pieces, shape, scale))).collect();
        Self { shape, margins, is_zoomed: false }
    }

    /// Draws a scene of this board's puzzle.
    pub fn draw(&self, scene: &Scene, geometry: &Geometry, theme: &Theme, buffer: &mut Buffer) {
        let canvas = painter::paint(scene, geometry, theme);
        let window = geometry.window.intersection(buffer.area);
        for at in window.positions() {
            canvas.show(geometry.spot_at(at), at.x + 1 == window.right(), &mut buffer[at]);
        }
        numbers::draw(geometry, scene.cursor, theme, buffer);
    }

    /// A line for each kind of thing that can be seen on the board: a sample, then its name.
    pub fn legend(&self, scene: &Scene, theme: &Theme) -> Vec<Line<'static>> {
        legend(scene, theme)
    }

    fn margins(&self, scale: Scale) -> Margins {
        let found = self.margins.iter().find(|&&(known, _)| known == scale);
        found.map(|&(_, margins)| margins).unwrap_or_default()
    }
}
