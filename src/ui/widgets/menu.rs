//! A list to choose from, by keys, by mouse or by typing part of a name.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{Popup, Reply, Scroll, TextBox, ends, rows_moved};
use crate::ui::commands::Command;
use crate::ui::input::Input;
use crate::ui::theme::Theme;

const MOST_ROWS: usize = 14;

pub struct MenuItem<T> {
    pub value: T,
    pub label: String,
    /// Shown at the right.
    pub detail: String,
    /// A name to search by. An item whose name is typed is listed first.
    pub name: String,
}

impl<T> MenuItem<T> {
    pub fn new(value: T, label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { value, label: label.into(), detail: detail.into(), name: String::new() }
    }
}

pub struct Menu<T> {
    pub items: Vec<MenuItem<T>>,
    /// The chosen row, as an index into the items that match the search.
    at: usize,
    search: Option<TextBox>,
    scroll: Scroll,
}

impl<T: Clone> Menu<T> {
    pub fn new(items: impl IntoIterator<Item = MenuItem<T>>) -> Self {
        Self { items: items.into_iter().collect(), at: 0, search: None, scroll: Scroll::default() }
    }

    pub fn starting_at(self, at: usize) -> Self {
        Self { at, ..self }
    }

    pub fn searchable(self) -> Self {
        Self { search: Some(TextBox::line("", 60)), ..self }
    }

    pub fn chosen(&self) -> Option<T> {
        let shown = self.shown();
        shown.get(self.at).or(shown.last()).map(|item| item.value.clone())
    }

    pub fn place(&self) -> usize {
        self.at
    }

    /// Moves down, and from the end to the start.
    pub fn step_round(&mut self) -> Reply<T> {
        self.at = (self.at + 1) % self.shown().len().max(1);
        Reply::Stay
    }

    pub fn handle(&mut self, input: &Input) -> Reply<T> {
        if self.search.as_mut().is_some_and(|search| search.handle(input)) {
            self.at = 0;
            return Reply::Stay;
        }
        let count = self.shown().len();
        if let Some(rows) = rows_moved(input, self.scroll.page()) {
            self.at = self.at.saturating_add_signed(rows).min(count.saturating_sub(1));
        } else if let Some(at) = input.click() {
            self.at = self.scroll.line_at(at).unwrap_or(count);
            return if self.at < count { self.done() } else { Reply::Close };
        } else if let Some(Command::Number(number @ 1.., _)) = input.command()
            && usize::from(number) <= count
        {
            self.at = usize::from(number) - 1;
            return self.done();
        } else if input.is(KeyCode::Enter) || input.is(KeyCode::Char(' ')) {
            return self.done();
        } else if input.is(KeyCode::Esc) || input.command() == Some(Command::Leave) {
            return Reply::Close;
        }
        Reply::Stay
    }

    pub fn draw(&mut self, popup: &Popup, theme: &Theme, buffer: &mut Buffer) {
        let heading = u16::from(self.search.is_some());
        let rows = self.items.len().min(MOST_ROWS) + usize::from(heading);
        let inside = popup.frame(rows, theme, buffer);
        if let Some(search) = &self.search {
            search.draw(Rect { height: 1, ..inside }.intersection(inside), theme.accent, buffer);
        }
        let list = Rect { y: inside.y + heading, ..inside }.intersection(inside);
        self.at = self.at.min(self.shown().len().saturating_sub(1));
        let lines = self.shown().into_iter().enumerate().map(|(index, item)| {
            let (label, detail) = (Span::raw(item.label.clone()), Span::raw(item.detail.clone()));
            match index == self.at {
                true => ends(label, detail, list.width.into()).style(theme.selected),
                false => ends(label, detail.style(theme.accent), list.width.into()),
            }
        });
        let lines: Vec<_> = lines.collect();
        self.scroll.reveal(self.at, list);
        self.scroll.draw(&lines, list, theme, buffer);
    }

    fn done(&self) -> Reply<T> {
        self.chosen().map_or(Reply::Close, Reply::Done)
    }

    /// The items that hold every word typed. Those whose names start with the typed text come
    /// first.
    fn shown(&self) -> Vec<&MenuItem<T>> {
        let typed = self.search.as_ref().map(TextBox::text).unwrap_or_default().to_lowercase();
        let matches = |item: &&MenuItem<T>| {
            let text = format!("{} {}", item.name, item.label).to_lowercase();
            typed.split_whitespace().all(|word| text.contains(word))
        };
        let mut shown: Vec<_> = self.items.iter().filter(matches).collect();
        shown.sort_by_key(|item| (item.name != typed, !item.name.starts_with(&typed)));
        shown
    }
}
