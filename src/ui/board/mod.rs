//! The board, drawn in characters.
//!
//! A [`Scene`] says what to show and a [`Geometry`] where. The puzzle's clues and drawings become
//! `pieces`, the `painter` puts those and the player's marks on a `canvas`, and [`Board`] copies
//! the part in view to the screen.

mod canvas;
mod geometry;
pub(super) mod glyphs;
mod legend;
pub(super) mod likeness;
mod margins;
mod painter;
pub(super) mod pieces;
mod scale;
mod scene;
pub(super) mod sides;
#[cfg(test)]
pub(super) mod tests;
mod text;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;

pub use geometry::{Geometry, Hit, TooSmall, Vertex};
pub use legend::legend;
pub use scene::{Layer, Scene};
pub use text::text;

use super::theme::Theme;
use crate::grid::Cell;

/// Draws where its geometry says, within the area that it is given.
pub struct Board<'a> {
    pub scene: &'a Scene<'a>,
    pub geometry: &'a Geometry,
    pub theme: &'a Theme,
}

impl Widget for Board<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (canvas, area) = (painter::paint(&self), area.intersection(buffer.area));
        let window = self.geometry.window.intersection(area);
        for at in window.positions() {
            canvas.show(self.geometry.spot_at(at), at.x + 1 == window.right(), &mut buffer[at]);
        }
        for (at, text, style) in self.numbers().chain(self.scroll_signs()) {
            if area.contains(at) {
                buffer.set_stringn(at.x, at.y, text, (area.right() - at.x).into(), style);
            }
        }
    }
}

impl Board<'_> {
    /// The numbers of the rows and columns in view, which stay put as the board scrolls.
    fn numbers(&self) -> impl Iterator<Item = (Position, String, Style)> {
        let Self { scene, geometry, theme } = *self;
        let (ruler, scale) = (geometry.ruler(), geometry.scale);
        let style = move |is_current| if is_current { theme.accent } else { theme.dim };
        let rows = (0..geometry.shape.height).filter_map(move |row| {
            let y = geometry.row_of(scale.centre(Cell::new(row, 0)))?;
            let text = format!("{:>1$}", row + 1, geometry.shape.height.to_string().len());
            Some((
                Position { y, ..ruler },
                text,
                style(scene.cursor.is_some_and(|at| at.row == row)),
            ))
        });
        let columns = (0..geometry.shape.width).filter_map(move |col| {
            let text = (col + 1).to_string();
            let x = geometry.column_of(scale.centre(Cell::new(0, col)))? - u16::from(col >= 9);
            Some((
                Position { x, ..ruler },
                text,
                style(scene.cursor.is_some_and(|at| at.col == col)),
            ))
        });
        rows.chain(columns)
    }

    /// An arrow at each end of the numbers beyond which there is more.
    fn scroll_signs(&self) -> impl Iterator<Item = (Position, String, Style)> {
        let Geometry { shape, scale, margins, window, .. } = *self.geometry;
        let ((first, last), ruler) = (margins.bounds(shape, scale), self.geometry.ruler());
        let gutter = " ".repeat(usize::from(shape.height > 9));
        let signs = [
            (self.geometry.column_of(first), Position { x: window.x, ..ruler }, "◂".to_owned()),
            (
                self.geometry.column_of(last),
                Position { x: window.right() - 1, ..ruler },
                "▸".into(),
            ),
            (self.geometry.row_of(first), Position { y: window.y, ..ruler }, format!("{gutter}▴")),
            (
                self.geometry.row_of(last),
                Position { y: window.bottom() - 1, ..ruler },
                format!("{gutter}▾"),
            ),
        ];
        let cut_off = signs.into_iter().filter(|(end, ..)| end.is_none());
        cut_off.map(|(_, at, text)| (at, text, self.theme.warning))
    }
}
