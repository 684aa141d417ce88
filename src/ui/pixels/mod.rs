//! The board, drawn in pixels: a picture, laid out in the characters that it may fill.

mod geometry;
mod rulers;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub use self::geometry::{PixelGeometry, Sizing};
use super::board::Scene;
use super::picture::{PictureTheme, picture_on};
use super::terminal::graphics::{CharacterSize, Inset};
use super::theme::Theme;
use crate::grid::{Cell, Shape};
use crate::picture::Picture;
use crate::picture::geometry::Bounds;

/// One puzzle's board, with all that stays the same until the fog or the theme changes.
pub struct PixelBoard {
    shape: Shape,
    fogged: BTreeSet<Cell>,
    theme: Theme,
    colours: PictureTheme,
    /// The clues and the setter's drawings.
    base: Picture,
}

impl PixelBoard {
    pub fn new(scene: &Scene, theme: &Theme) -> Self {
        let colours = PictureTheme::new(theme, scene.puzzle);
        let base = Picture::new(scene.puzzle, &scene.fogged, &colours.palette);
        let (shape, fogged) = (scene.puzzle.grid.shape, scene.fogged.clone());
        Self { shape, fogged, theme: theme.clone(), colours, base }
    }

    pub fn suits(&self, scene: &Scene, theme: &Theme) -> bool {
        self.fogged == scene.fogged && self.theme == *theme
    }

    /// How many of the setter's drawings are left out, as too large or too detailed.
    pub fn left_out(&self) -> usize {
        self.base.left_out
    }

    /// Lays the board out at the top left of `room`, so that it includes `extent`. `None` if the
    /// room is too small to be of use.
    pub fn fit(
        &self,
        room: Rect,
        extent: Bounds,
        character: CharacterSize,
        sizing: Sizing,
    ) -> Option<PixelGeometry> {
        PixelGeometry::fit(self.shape, self.base.bounds.union(extent), room, character, sizing)
    }

    pub fn draw(&self, scene: &Scene, geometry: &PixelGeometry, buffer: &mut Buffer) -> Inset {
        let mut picture = picture_on(self.base.clone(), scene, &self.colours);
        rulers::draw(geometry, scene.cursor, &self.colours, &mut picture);
        let inset = Inset { area: geometry.area(), viewport: geometry.viewport(), picture };
        inset.reserve(self.theme.text, buffer);
        inset
    }
}
