//! The board, drawn in characters.
//!
//! A [`Scene`] says what to show and a [`Geometry`] where. The puzzle's clues and drawings become
//! `elements`. A drawing becomes a figure if `classify` finds that it looks like one, and otherwise
//! goes to `tracing`. The `painter` puts those and the player's marks on a `canvas`, and
//! [`CharacterBoard`] copies the part in view to the screen.

mod artwork;
mod canvas;
mod classify;
mod elements;
mod fit;
mod fog;
mod geometry;
mod glyphs;
mod ink;
pub(super) mod layer_looks;
mod legend;
mod letters;
mod margins;
mod numbers;
mod painter;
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
use elements::Elements;
use margins::Margins;
use scale::Scale;
use tracing::Trace;

/// One puzzle's board. It keeps all that does not change between keys.
pub struct CharacterBoard {
    shape: Shape,
    elements: Elements,
    /// The margins that each scale may have, from the widest down.
    margins: Vec<(Scale, Vec<Margins>)>,
    in_sight: RefCell<Option<InSight>>,
    /// The grid and the part of the margin that the player is using. Room is always made for it.
    pub extent: Bounds,
    /// Whether cells are larger than fit, so that the board scrolls.
    pub is_zoomed: bool,
}

/// The elements that fog does not hide, and their traces, cached until the fog changes.
struct InSight {
    fogged: BTreeSet<Cell>,
    elements: Elements,
    traces: Vec<Trace>,
    traced_for: Option<(Scale, Margins)>,
}

impl CharacterBoard {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (elements, shape) = (Elements::of(puzzle), puzzle.grid.shape);
        let scales = chain(Scale::ALL, Scale::ALL.map(Scale::zoomed)).unique();
        let margins = scales.map(|it| (it, Margins::choices(&elements, shape, it))).collect();
        let (in_sight, extent) = (RefCell::default(), Bounds::of_grid(shape));
        Self { shape, elements, margins, in_sight, extent, is_zoomed: false }
    }

    /// Draws a scene of this board's puzzle.
    pub fn draw(&self, scene: &Scene, geometry: &Geometry, theme: &Theme, buffer: &mut Buffer) {
        let InSight { elements, traces, traced_for, .. } = &mut *self.in_sight(scene);
        let size = (geometry.scale, geometry.margins);
        if traced_for.replace(size) != Some(size) {
            *traces = tracing::trace(&elements.traced, geometry);
        }
        elements.light(scene);
        let canvas = painter::paint(scene, elements, traces, geometry, theme);
        let window = geometry.window.intersection(buffer.area);
        for at in window.positions() {
            canvas.show(geometry.spot_at(at), at.x + 1 == window.right(), &mut buffer[at]);
        }
        numbers::draw(geometry, scene.cursor, theme, buffer);
    }

    /// A line for each kind of thing that can be seen on the board: a sample, then its name.
    pub fn legend(&self, scene: &Scene, theme: &Theme) -> Vec<Line<'static>> {
        legend::lines(&self.in_sight(scene).elements, scene, theme)
    }

    fn in_sight(&self, scene: &Scene) -> RefMut<'_, InSight> {
        RefMut::map(self.in_sight.borrow_mut(), |kept| {
            kept.take_if(|kept| kept.fogged != scene.fogged);
            kept.get_or_insert_with(|| InSight {
                fogged: scene.fogged.clone(),
                elements: fog::visible(&self.elements, scene),
                traces: Vec::new(),
                traced_for: None,
            })
        })
    }
}
