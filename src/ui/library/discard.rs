//! Asking before a saved game is discarded.

use std::path::PathBuf;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;

use super::shelves::Book;
use crate::store::Home;
use crate::ui::event::Input;
use crate::ui::theme::Theme;
use crate::ui::widgets::{Notice, Popup, Reply, Scroll};

pub struct Discard {
    title: String,
    save: PathBuf,
}

impl Discard {
    /// `None` if the book has no saved game.
    pub fn of(book: &Book) -> Option<Self> {
        Some(Self { title: book.title.clone(), save: book.source.entry()?.save.clone()? })
    }

    /// Only `y` agrees, since Enter and Delete are easily pressed twice.
    pub fn handle(&self, input: &Input, home: &Home) -> Reply<Notice> {
        match input {
            _ if input.is(KeyCode::Char('y')) => Reply::Done(match home.discard(&self.save) {
                Ok(kept) => Notice::plain(format!("Discarded, and kept as {}", kept.display())),
                Err(error) => Notice::error(error),
            }),
            Input::Key(..) => Reply::Close,
            Input::Mouse(_) | Input::Paste(_) => Reply::Stay,
        }
    }

    pub fn draw(&self, theme: &Theme, buffer: &mut Buffer) {
        let popup = Popup { title: &self.title, keys: &[("y", "yes"), ("n", "no")], width: 46 };
        let mut prose = popup.prose(theme, buffer.area);
        prose.text("Discard this game? Its save is moved aside, not deleted.", theme.text);
        popup.show(&prose, &mut Scroll::default(), buffer);
    }
}
