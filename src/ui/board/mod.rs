//! The board, drawn in characters.
//!
//! A [`Scene`] says what to show and a [`Geometry`] where. The puzzle's clues and drawings become
//! `pieces`: figures where a drawing has a `likeness` to one, and otherwise a `tracing` of it. The
//! `painter` puts those and the player's marks on a `canvas`, and [`Board`] copies the part in view
//! to the screen.

mod artwork;
mod canvas;
mod fit;
mod fog;
mod geometry;
mod glyphs;
mod ink;
pub(super) mod layer_looks;
mod legend;
mod letters;
mod likeness;
mod margins;
mod numbers;
mod painter;
mod pieces;
mod scale;
mod scene;
pub(super) mod sides;
#[cfg(test)]
pub(super) mod tests;
mod text;
mod tracing;

use std::cell::{RefCell, RefMut};
use std::collections::BTreeSet;

use itertools::{Itertools, chain};
use ratatui::buffer::Buffer;
use ratatui::text::Line;

pub use fit::TooSmall;
pub use geometry::Geometry;
pub use scene::{Scene, ShownFirst};
pub use text::{legend, text};

use super::theme::Theme;
use crate::grid::{Cell, Shape};
use crate::picture::geometry::Bounds;
use crate::puzzle::Puzzle;
use margins::Margins;
use pieces::Pieces;
use scale::Scale;
use tracing::Trace;

/// One puzzle's board. It keeps all that does not change between keys.
pub struct Board {
    shape: Shape,
    pieces: Pieces,
    /// The margins that each scale may have, from the widest down.
    margins: Vec<(Scale, Vec<Margins>)>,
    in_sight: RefCell<Option<InSight>>,
    /// The part of the margin that the player is using, for which there is always room.
    pub extent: Bounds,
    /// Whether cells are larger than fit, so that the board scrolls.
    pub is_zoomed: bool,
}

/// What the last frame's fog left of the pieces.
struct InSight {
    fogged: BTreeSet<Cell>,
    pieces: Pieces,
    traces: Vec<Trace>,
    traced_for: Option<(Scale, Margins)>,
}

impl Board {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (pieces, shape) = (Pieces::of(puzzle), puzzle.grid.shape);
        let scales = chain(Scale::ALL, Scale::ALL.map(Scale::zoomed)).unique();
        let margins = scales.map(|it| (it, Margins::choices(&pieces, shape, it))).collect();
        let (in_sight, extent) = (RefCell::default(), Bounds::of_grid(shape));
        Self { shape, pieces, margins, in_sight, extent, is_zoomed: false }
    }

    /// Draws a scene of this board's puzzle.
    pub fn draw(&self, scene: &Scene, geometry: &Geometry, theme: &Theme, buffer: &mut Buffer) {
        let InSight { pieces, traces, traced_for, .. } = &mut *self.in_sight(scene);
        let size = (geometry.scale, geometry.margins);
        if traced_for.replace(size) != Some(size) {
            *traces = tracing::trace(&pieces.sketches, geometry);
        }
        pieces.light(scene);
        let canvas = painter::paint(scene, pieces, traces, geometry, theme);
        let window = geometry.window.intersection(buffer.area);
        for at in window.positions() {
            canvas.show(geometry.spot_at(at), at.x + 1 == window.right(), &mut buffer[at]);
        }
        numbers::draw(geometry, scene.cursor, theme, buffer);
    }

    /// A line for each kind of thing that can be seen on the board: a sample, then its name.
    pub fn legend(&self, scene: &Scene, theme: &Theme) -> Vec<Line<'static>> {
        legend::lines(&self.in_sight(scene).pieces, scene, theme)
    }

    fn in_sight(&self, scene: &Scene) -> RefMut<'_, InSight> {
        RefMut::map(self.in_sight.borrow_mut(), |kept| {
            kept.take_if(|kept| kept.fogged != scene.fogged);
            kept.get_or_insert_with(|| InSight {
                fogged: scene.fogged.clone(),
                pieces: fog::visible(&self.pieces, scene),
                traces: Vec::new(),
                traced_for: None,
            })
        })
    }
}
