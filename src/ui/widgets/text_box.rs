//! Text being typed.

use crossterm::event::KeyCode;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

use crate::formats::text::is_control;
use crate::ui::event::Input;

#[derive(Clone, Debug)]
pub struct TextBox {
    text: Vec<char>,
    caret: usize,
    limit: usize,
    is_multiline: bool,
}

impl TextBox {
    /// One line of at most `limit` characters.
    pub fn line(text: &str, limit: usize) -> Self {
        let text: Vec<char> = text.chars().collect();
        Self { caret: text.len(), text, limit, is_multiline: false }
    }

    pub fn page(text: &str, limit: usize) -> Self {
        Self { is_multiline: true, ..Self::line(text, limit) }
    }

    pub fn text(&self) -> String {
        self.text.iter().collect()
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Returns whether the input was one for editing.
    pub fn handle(&mut self, input: &Input) -> bool {
        let key = match input {
            Input::Key(key, _) => *key,
            Input::Paste(text) => {
                self.insert(&text.replace("\r\n", "\n").replace('\r', "\n"));
                return true;
            }
            Input::Mouse(_) => return false,
        };
        match key.code {
            KeyCode::Left => self.caret = self.caret.saturating_sub(1),
            KeyCode::Right => self.caret = self.text.len().min(self.caret + 1),
            KeyCode::Home => self.caret = self.line_start(self.caret),
            KeyCode::End => self.caret = self.line_end(self.caret),
            KeyCode::Up if self.is_multiline => {
                self.move_to_line(self.line_start(self.caret).checked_sub(1))
            }
            KeyCode::Down if self.is_multiline => {
                self.move_to_line(Some(self.line_end(self.caret) + 1))
            }
            KeyCode::Enter if self.is_multiline => self.insert("\n"),
            KeyCode::Backspace => self.erase_back_to(self.caret.saturating_sub(1)),
            KeyCode::Delete => {
                drop(self.text.drain(self.caret..self.text.len().min(self.caret + 1)))
            }
            _ if key.is_ctrl('u') => self.erase_back_to(self.line_start(self.caret)),
            _ if key.is_ctrl('w') => self.erase_back_to(self.word_start()),
            _ => match key.character() {
                Some(character) => self.insert(&character.to_string()),
                None => return false,
            },
        }
        true
    }

    /// At most `height` rows of the text, the caret's among them.
    pub fn rows(&self, width: u16, height: u16, style: Style) -> Vec<Line<'static>> {
        let (width, height) = (usize::from(width.max(2)), usize::from(height));
        // A pasted link can run to megabytes, of which only the part near the caret can show.
        let from = self.caret.saturating_sub(width * height * 4) / width * width;
        let (mut rows, mut used, mut caret_row) = (vec![Line::default()], 0, 0);
        let characters = self.text.iter().copied().chain([' ']).enumerate().skip(from);
        for (index, character) in characters.take(width * (height * 5 + 1)) {
            let shown = if character == '\n' { ' ' } else { character };
            let needed = shown.width().unwrap_or(0);
            if used + needed > width {
                rows.push(Line::default());
                used = 0;
            }
            let row = rows.len() - 1;
            let mut style = style;
            if index == self.caret {
                (caret_row, style) = (row, style.add_modifier(Modifier::REVERSED));
            }
            rows[row].push_span(Span::styled(shown.to_string(), style));
            used = if character == '\n' { width } else { used + needed };
        }
        rows.into_iter().skip((caret_row + 1).saturating_sub(height)).take(height).collect()
    }

    fn insert(&mut self, text: &str) {
        let admitted = text.chars().filter_map(|character| match character {
            '\n' if self.is_multiline => Some('\n'),
            '\n' | '\t' => Some(' '),
            _ => Some(character).filter(|character| !is_control(*character)),
        });
        let added: Vec<char> = admitted.take(self.limit.saturating_sub(self.text.len())).collect();
        self.text.splice(self.caret..self.caret, added.iter().copied());
        self.caret += added.len();
    }

    fn erase_back_to(&mut self, start: usize) {
        self.text.drain(start..self.caret);
        self.caret = start;
    }

    /// Moves to the same column of the line that holds `index`, if there is one.
    fn move_to_line(&mut self, index: Option<usize>) {
        if let Some(index) = index.filter(|&index| index <= self.text.len()) {
            let column = self.caret - self.line_start(self.caret);
            self.caret = self.line_end(index).min(self.line_start(index) + column);
        }
    }

    fn line_start(&self, index: usize) -> usize {
        self.text[..index].iter().rposition(|&c| c == '\n').map_or(0, |end| end + 1)
    }

    fn line_end(&self, index: usize) -> usize {
        index + self.text[index..].iter().take_while(|&&c| c != '\n').count()
    }

    fn word_start(&self) -> usize {
        let before = self.text[..self.caret].iter().rev();
        before.skip_while(|c| c.is_whitespace()).skip_while(|c| !c.is_whitespace()).count()
    }
}
