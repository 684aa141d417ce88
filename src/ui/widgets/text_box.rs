//! Text being typed.

use crossterm::event::KeyCode;
use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;
use ratatui_textarea::{CursorMove, TextArea, WrapMode};

use crate::formats::text::{printable, with_plain_lines};
use crate::ui::input::Input;

#[derive(Clone, Debug)]
pub struct TextBox {
    area: Box<TextArea<'static>>,
    limit: usize,
    is_multiline: bool,
}

impl TextBox {
    /// One line of at most `limit` characters.
    pub fn line(text: &str, limit: usize) -> Self {
        let mut area = Box::new(TextArea::default());
        area.set_cursor_line_style(Style::default());
        area.set_max_histories(0);
        area.insert_str(text);
        Self { area, limit, is_multiline: false }
    }

    pub fn page(text: &str, limit: usize) -> Self {
        let mut page = Self { is_multiline: true, ..Self::line(text, limit) };
        page.area.set_wrap_mode(WrapMode::WordOrGlyph);
        page
    }

    pub fn text(&self) -> String {
        self.area.lines().iter().join("\n")
    }

    pub fn is_empty(&self) -> bool {
        self.area.is_empty()
    }

    /// Returns whether the input was one for editing.
    pub fn handle(&mut self, input: &Input) -> bool {
        let key = match input {
            Input::Key(key, _) => *key,
            Input::Paste(text) => {
                self.insert(&with_plain_lines(text));
                return true;
            }
            Input::Mouse(_) => return false,
        };
        match key.code {
            KeyCode::Left => self.area.move_cursor(CursorMove::Back),
            KeyCode::Right => self.area.move_cursor(CursorMove::Forward),
            KeyCode::Home => self.area.move_cursor(CursorMove::Head),
            KeyCode::End => self.area.move_cursor(CursorMove::End),
            KeyCode::Up if self.is_multiline => self.area.move_cursor(CursorMove::Up),
            KeyCode::Down if self.is_multiline => self.area.move_cursor(CursorMove::Down),
            KeyCode::Enter if self.is_multiline => self.insert("\n"),
            KeyCode::Backspace => _ = self.area.delete_char(),
            KeyCode::Delete => _ = self.area.delete_next_char(),
            _ if key.is_ctrl('u') => _ = self.area.delete_line_by_head(),
            _ if key.is_ctrl('w') => _ = self.area.delete_word(),
            _ => match key.character() {
                Some(character) => self.insert(&character.to_string()),
                None => return false,
            },
        }
        true
    }

    /// Draws the part around the caret.
    pub fn draw(&self, area: Rect, style: Style, buffer: &mut Buffer) {
        buffer.set_style(area, style);
        self.area.render(area.intersection(buffer.area), buffer);
    }

    fn insert(&mut self, text: &str) {
        let text = printable(text).replace('\n', if self.is_multiline { "\n" } else { " " });
        let room = self.limit.saturating_sub(self.text().chars().count());
        self.area.insert_str(String::from_iter(text.chars().take(room)));
    }
}
