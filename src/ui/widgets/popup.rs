//! A box over the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Widget};

use super::{Scroll, WrappedText, clipped};
use crate::ui::theme::Theme;

pub struct Popup<'a> {
    pub title: &'a str,
    /// The keys listed on its bottom border, each with what it does.
    pub keys: &'a [(&'a str, &'a str)],
    /// The width of the inside, where the screen has room.
    pub width: u16,
}

impl Popup<'_> {
    /// Somewhere to set the text that will go inside.
    pub fn wrapped<'t>(&self, theme: &'t Theme, screen: Rect) -> WrappedText<'t> {
        WrappedText::new(theme, self.width.min(screen.width.saturating_sub(4)))
    }

    /// Draws the box around `wrapped`, which scrolls if it must.
    pub fn show(&self, wrapped: &WrappedText, scroll: &mut Scroll, buffer: &mut Buffer) {
        let inside = self.frame(wrapped.lines.len(), wrapped.theme, buffer);
        scroll.draw(&wrapped.lines, inside, wrapped.theme, buffer);
    }

    /// Draws an empty box for so many rows, and returns its inside.
    pub fn frame(&self, rows: usize, theme: &Theme, buffer: &mut Buffer) -> Rect {
        let height = u16::try_from(rows + 2).unwrap_or(u16::MAX);
        self.frame_in(middle(buffer.area, self.width + 4, height), theme, buffer)
    }

    /// The same for one row at the foot of the screen, where it hides little.
    pub fn footer(&self, theme: &Theme, buffer: &mut Buffer) -> Rect {
        let area = middle(buffer.area, self.width + 4, 3);
        self.frame_in(Rect { y: buffer.area.bottom() - area.height, ..area }, theme, buffer)
    }

    fn frame_in(&self, area: Rect, theme: &Theme, buffer: &mut Buffer) -> Rect {
        let keys = self.keys.iter().flat_map(|(key, action)| {
            [
                Span::styled(format!(" {key}"), theme.key),
                Span::styled(format!(" {action} "), theme.dim),
            ]
        });
        let title = format!(" {} ", clipped(self.title, usize::from(area.width).saturating_sub(4)));
        let block = Block::bordered()
            .style(theme.text)
            .border_style(theme.accent)
            .title(Span::styled(title, theme.title))
            .title_bottom(Line::from_iter(keys).right_aligned())
            .padding(Padding::horizontal(1));
        let inside = block.inner(area).intersection(buffer.area);
        Clear.render(area, buffer);
        block.render(area, buffer);
        inside
    }
}

/// At most `width` by `height`, in the middle of `area`.
pub fn middle(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}
