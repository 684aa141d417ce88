//! The board, drawn in characters.

mod geometry;
mod scale;
mod scene;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

pub use geometry::{Geometry, Hit, TooSmall, Vertex};
pub use scene::{Layer, Scene};

use super::theme::Theme;
use scale::Spot;

/// Draws where its geometry says, within the area that it is given.
pub struct Board<'a> {
    pub scene: &'a Scene<'a>,
    pub geometry: &'a Geometry,
    pub theme: &'a Theme,
}

impl Widget for Board<'_> {
    fn render(self, _: Rect, buffer: &mut Buffer) {
        let Self { scene, geometry, theme } = self;
        let (scale, end) = (geometry.scale, geometry.scale.far_corner(geometry.shape));
        for (x, y) in itertools::iproduct!(0..=end.x, 0..=end.y) {
            let glyph = match (x % scale.across, y % scale.down) {
                (0, 0) => '┼',
                (0, _) => '│',
                (_, 0) => '─',
                _ => ' ',
            };
            if let Some(cell) = geometry.place_of(Spot { x, y }).and_then(|at| buffer.cell_mut(at))
            {
                cell.set_char(glyph).set_style(theme.board.grid);
            }
        }
        for cell in scene.puzzle.grid.cells() {
            let digit = scene.puzzle.givens[cell].or(scene.marks.position.digits[cell]);
            let style = if scene.cursor == Some(cell) { theme.selected } else { theme.text };
            if let Some(at) = geometry.centre_of(cell).filter(|&at| buffer.area.contains(at)) {
                buffer.set_string(at.x, at.y, digit.map_or(" ".into(), |d| d.to_string()), style);
            }
        }
    }
}

/// A line for each way in which the visible clues are drawn: a sample, then its name.
pub fn legend(_: &Scene, _: &Theme) -> Vec<Line<'static>> {
    Vec::new()
}

/// The board as lines of text, at most `width` wide if it can be, in the theme's colours.
pub fn text(scene: &Scene, theme: &Theme, width: u16) -> String {
    let Ok(geometry) = Geometry::fit(scene.puzzle, Rect::new(0, 0, width, 200)) else {
        return String::new();
    };
    let mut buffer = Buffer::empty(geometry.area());
    Board { scene, geometry: &geometry, theme }.render(buffer.area, &mut buffer);
    let rows = buffer.content.chunks(buffer.area.width.into());
    rows.map(|row| row.iter().map(|cell| cell.symbol()).chain(["\n"]).collect::<String>()).collect()
}
