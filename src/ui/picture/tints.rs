//! The player's paints, colours and shading.

use itertools::Itertools;

use super::Artist;
use crate::colour::Colour;
use crate::game::BoardCell;
use crate::grid::Cell;
use crate::picture::geometry::{Bounds, rotated};
use crate::picture::outline::polygon;
use crate::puzzle::{Drawing, Form, Plane, Rectangle, centre_of, point};
use crate::ui::board::layer_looks::UNSHADED;

// How much of its colour each tint takes.

const PAINT: f32 = 0.3;
/// For cells that are joined to a painted one, or just to each other.
const JOINED: f32 = 0.13;
const COLOUR: f32 = 0.48;
const SHADED: f32 = 0.45;
const UNSHADED_SHARE: f32 = 0.13;

impl Artist<'_> {
    pub(super) fn tints(&mut self) {
        let (marks, colours) = (self.scene.marks, self.colours);
        let strength = if colours.has_colour() { 1.0 } else { 0.45 };
        for cell in self.scene.puzzle.grid.shape.cells() {
            let free = marks.colours[cell].iter().map(|it| colours.free_colour(it).faded(COLOUR));
            let tints = self.paint(cell).into_iter().chain(free).map(|it| it.faded(strength));
            match tints.collect_vec()[..] {
                [] => {}
                [tint] => self.wash(cell, tint),
                ref tints => self.wedges(cell.into(), tints),
            }
        }
        for (&cell, jotting) in &marks.jottings {
            let free = jotting.colours.iter().map(|it| colours.free_colour(it));
            self.wedges(cell, &free.map(|it| it.faded(COLOUR * strength)).collect_vec());
        }
    }

    /// The cells that the player has shaded or left unshaded. They show through a conflict's red.
    pub(super) fn layer_tints(&mut self) {
        let (scene, colours) = (self.scene, self.colours);
        let tint = |hue| colours.of(colours.theme().hue(hue));
        for (cells, hue) in scene.shaded() {
            cells.into_iter().for_each(|cell| self.wash(cell, tint(hue).faded(SHADED)));
        }
        for cell in scene.puzzle.grid.cells().filter(|&cell| scene.is_unshaded(cell)) {
            if colours.has_colour() {
                self.wash(cell, tint(UNSHADED).faded(UNSHADED_SHARE));
            }
            let dot = Rectangle::circle(centre_of(cell) + point(0.0, 0.38), 0.09);
            self.picture.add(Drawing::shape(dot, Some(tint(UNSHADED)), None).on(Plane::Marks));
        }
    }

    fn paint(&self, cell: Cell) -> Option<Colour> {
        let paints = &self.scene.marks.position.paints;
        if let Some(paint) = paints[cell] {
            return Some(self.colours.paint(paint).faded(PAINT));
        }
        let grid = &self.scene.puzzle.grid;
        let is_to_find = grid.is_chaos() && grid.is_playable(cell);
        let fragment =
            is_to_find.then(|| self.scene.fragments.of(cell)).filter(|it| it.len() > 1)?;
        let paint = fragment.iter().find_map(|&other| paints[other]);
        let plain = self.colours.of(self.colours.theme().dim);
        Some(paint.map_or(plain, |paint| self.colours.paint(paint)).faded(JOINED))
    }

    /// Several tints share a cell like the slices of a cake.
    fn wedges(&mut self, cell: BoardCell, tints: &[Colour]) {
        let (centre, in_grid) = (cell.centre(), cell.in_grid(self.scene.puzzle.grid.shape));
        let square = Bounds { low: centre, high: centre }.grown(0.5);
        let width = 360.0 / tints.len() as f32;
        for (index, &tint) in tints.iter().enumerate() {
            let ray = |share: f32| rotated(point(-2.0, 0.0), 25.0 + (index as f32 + share) * width);
            let slice = [centre, centre + ray(0.0), centre + ray(0.5), centre + ray(1.0)];
            let slice =
                if tints.len() == 1 { square.corners().into() } else { square.clip(&slice) };
            let slice = Form::Path(polygon(&slice));
            self.add_for(in_grid.as_slice(), Drawing::new(slice, Plane::Tints).filled(tint));
        }
    }
}
