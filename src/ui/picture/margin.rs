//! The cells outside the grid, and the holes in it. What is written there is not checked.

use super::Artist;
use crate::game::BoardCell;
use crate::puzzle::{Drawing, Form, Plane, Rectangle};

impl Artist<'_> {
    pub(super) fn margin(&mut self) {
        let (scene, styles) = (self.scene, &self.colours.theme().board);
        let frame = |cell: BoardCell, side: f32, plane| {
            let square = Rectangle { radius: 0.1, ..Rectangle::square(cell.centre(), side) };
            Drawing::new(Form::Shape(square), plane)
        };
        for cell in scene.open_margin() {
            let outline = self.colours.palette.ink.faded(0.2);
            self.picture.add(frame(cell, 0.88, Plane::Under).stroked(outline, 0.016));
        }
        for &cell in &scene.margin_selection {
            let tint = self.colours.of(styles.selection).faded(0.16);
            self.picture.add(frame(cell, 1.0, Plane::Tints).filled(tint));
        }
        if let Some(cell) = scene.margin_cursor {
            let cursor = self.colours.of(styles.cursor);
            self.picture.add(frame(cell, 1.06, Plane::Marks).stroked(cursor, 0.075));
        }
    }
}
