//! The numbers of the rows and columns, which stay put as the board scrolls.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;

use super::geometry::{Geometry, Numbers};
use crate::grid::Cell;
use crate::ui::theme::Theme;

pub fn draw(geometry: &Geometry, cursor: Option<Cell>, theme: &Theme, buffer: &mut Buffer) {
    let Geometry { shape, scale, margins, window, numbers, .. } = *geometry;
    let ((first, last), ruler) = (margins.bounds(shape, scale), geometry.ruler());
    let style = |is_current| if is_current { theme.accent } else { theme.dim };
    let mut write = |at: Position, text: &str, style: Style| {
        if buffer.area.contains(at) {
            buffer.set_string(at.x, at.y, text, style);
        }
    };
    if numbers != Numbers::Neither {
        let figures = shape.height.to_string().len();
        let mut beside = |y, text: &str, style| {
            write(Position { y, ..ruler }, &format!("{text:>figures$}"), style);
        };
        for row in 0..shape.height {
            let Some(y) = geometry.row_of(scale.centre(Cell::new(row, 0))) else { continue };
            beside(y, &(row + 1).to_string(), style(cursor.is_some_and(|at| at.row == row)));
        }
        for (end, y, sign) in [(first, window.y, "▴"), (last, window.bottom() - 1, "▾")] {
            if geometry.row_of(end).is_none() {
                beside(y, sign, theme.warning);
            }
        }
    }
    if numbers == Numbers::Both {
        for col in 0..shape.width {
            let Some(x) = geometry.column_of(scale.centre(Cell::new(0, col))) else { continue };
            let at = Position { x: x.saturating_sub((col >= 9).into()), ..ruler };
            write(at, &(col + 1).to_string(), style(cursor.is_some_and(|at| at.col == col)));
        }
        for (end, x, sign) in [(first, window.x, "◂"), (last, window.right() - 1, "▸")] {
            if geometry.column_of(end).is_none() {
                write(Position { x, ..ruler }, sign, theme.warning);
            }
        }
    }
}
