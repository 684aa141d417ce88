//! A window on more lines than fit.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::grid::Step;
use crate::ui::commands::Command;
use crate::ui::input::Input;
use crate::ui::theme::Theme;

#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    pub top: usize,
    /// Where it was last drawn.
    pub area: Rect,
}

impl Scroll {
    /// The rows that a page key moves by.
    pub fn page(&self) -> isize {
        (self.area.height as isize - 2).max(1)
    }

    pub fn by(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows);
    }

    /// Scrolls just far enough to bring a line, and one more on each side, into `area`.
    pub fn reveal(&mut self, line: usize, area: Rect) {
        let (height, margin) = (usize::from(area.height), usize::from(area.height > 2));
        self.top = self.top.max((line + margin + 1).saturating_sub(height));
        self.top = self.top.min(line.saturating_sub(margin));
    }

    /// The line at a place on the screen.
    pub fn line_at(&self, at: ratatui::layout::Position) -> Option<usize> {
        self.area.contains(at).then(|| self.top + usize::from(at.y - self.area.y))
    }

    /// Draws the lines in view. If some are hidden, a scroll bar goes in the column after `area`.
    pub fn draw(&mut self, lines: &[Line], area: Rect, theme: &Theme, buffer: &mut Buffer) {
        let height = usize::from(area.height);
        let hidden = lines.len().saturating_sub(height);
        (self.top, self.area) = (self.top.min(hidden), area);
        for (line, row) in lines[self.top..].iter().zip(area.rows()) {
            line.render(row, buffer);
        }
        if hidden == 0 || height == 0 {
            return;
        }
        let length = (height * height / lines.len()).max(1);
        let start = (self.top * (height - length)).div_ceil(hidden);
        for y in (area.top()..area.bottom()).skip(start).take(length) {
            if let Some(cell) = buffer.cell_mut((area.right(), y)) {
                cell.set_char('┃').set_style(theme.border);
            }
        }
    }
}

/// How far down an input moves through a list.
pub fn rows_moved(input: &Input, page: isize) -> Option<isize> {
    match input.command() {
        _ if input.is(KeyCode::Home) => Some(isize::MIN),
        _ if input.is(KeyCode::End) => Some(isize::MAX),
        _ if input.is(KeyCode::Up) => Some(-1),
        _ if input.is(KeyCode::Down) => Some(1),
        Some(Command::Move(Step::N)) => Some(-1),
        Some(Command::Move(Step::S)) => Some(1),
        Some(Command::PageUp) => Some(-page),
        Some(Command::PageDown) => Some(page),
        _ => input.wheel(),
    }
}
