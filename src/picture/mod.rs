//! One picture of a board, from which pixels, PNG, SVG and exported links are all made.
//!
//! A [`Picture`] is a list of [`Drawing`]s. `figures` makes the clues' drawings, `palette` adapts
//! the setter's to the theme, and `fog` cuts away what is hidden. `outline` reduces each drawing to
//! paths and lines of text, which are all that `raster` and `svg` have to know.

mod coat;
mod figures;
mod fog;
pub mod font;
pub mod geometry;
pub mod outline;
mod page;
mod palette;
mod raster;
mod svg;
pub mod svg_path;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub use figures::{arrow_path, clue_drawings, corner_label};
pub use fog::Clearing;
pub use palette::{Palette, needs_white_paper};
pub use raster::{Raster, Viewport};

use self::geometry::Bounds;
use crate::colour::Colour;
use crate::grid::Cell;
use crate::puzzle::{Draft, Drawing, Plane, Rectangle, centre_of};

/// How many cells of margin a picture may have. What lies further out is cut off.
const WIDEST_MARGIN: f32 = 8.0;
/// The most points and cells that the setter's drawings may have in all.
const MOST_DETAIL: usize = 100_000;
/// How many times over the setter's drawings may cover the grid and its margin.
const MOST_COATS: f32 = 40.0;

#[derive(Clone, Debug)]
pub struct Picture {
    drawings: Vec<Drawing>,
    pub paper: Colour,
    /// The grid and whatever the puzzle draws around it. Nothing added later changes it.
    pub bounds: Bounds,
    /// How many of the setter's drawings were left out for being too large or too many.
    pub left_out: usize,
}

impl Picture {
    /// Just these drawings, in their own colours.
    pub fn of(drawings: Vec<Drawing>, paper: Colour, bounds: Bounds) -> Self {
        Self { drawings, paper, bounds, left_out: 0 }
    }

    /// A puzzle's clues and drawings. The caller adds the grid, the givens and the player's marks.
    pub fn new(puzzle: &Draft, fogged: &BTreeSet<Cell>, palette: &Palette) -> Self {
        let grid = Bounds::of_grid(puzzle.grid.shape);
        let (mut drawings, left_out) = within_limits(puzzle, grid.grown(WIDEST_MARGIN));
        let clearing = Clearing::new(puzzle.grid.shape, fogged);
        drawings = drawings.into_iter().flat_map(|it| clearing.cut(it)).collect();
        let clues = figures::all(puzzle, fogged, palette).into_iter();
        let clues: Vec<Drawing> = clues.flat_map(|it| clearing.cut(it)).collect();

        let marked = drawings.iter().chain(&clues).filter(|drawing| !drawing.is_mask());
        let reach = marked.filter_map(outline::bounds).fold(grid, Bounds::union);
        let bounds = reach.clamped(grid.grown(WIDEST_MARGIN));

        palette.adapt(&mut drawings);
        drawings.extend(clues);
        drawings.extend(fogged.iter().map(|&cell| {
            let cover = Rectangle::square(centre_of(cell), 1.0);
            Drawing::shape(cover, Some(palette.fog), None).on(Plane::Fog)
        }));
        Self { drawings, paper: palette.paper, bounds, left_out }
    }

    /// Puts a drawing on top of its plane.
    pub fn add(&mut self, drawing: Drawing) {
        self.drawings.push(Drawing { order: u32::MAX, ..drawing });
    }

    /// The drawings in the order of painting.
    pub fn drawings(&self) -> Vec<&Drawing> {
        let mut drawings: Vec<&Drawing> = self.drawings.iter().collect();
        drawings.sort_by_key(|drawing| (drawing.plane, drawing.order));
        drawings
    }
}

/// The setter's drawings that fit the limits on detail and area, and how many were left out.
fn within_limits(puzzle: &Draft, room: Bounds) -> (Vec<Drawing>, usize) {
    let (mut detail, mut area) = (0, 0.0);
    let mut all: Vec<&Drawing> = puzzle.drawings.iter().chain(&puzzle.artwork).collect();
    all.sort_by_key(|drawing| (drawing.plane, drawing.order));
    let count = all.len();
    all.retain(|drawing| {
        detail += drawing.detail();
        let cost = (detail <= MOST_DETAIL).then(|| outline::painted_area(drawing, room)).flatten();
        let cost = cost.filter(|cost| area + cost <= MOST_COATS * room.area());
        area += cost.unwrap_or(0.0);
        cost.is_some()
    });
    let left_out = count - all.len();
    (all.into_iter().cloned().collect(), left_out)
}
