//! Asking before a saved game is discarded.

use std::path::PathBuf;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;

use super::shelves::{Book, BookSource};
use crate::store::Home;
use crate::ui::input::Input;
use crate::ui::theme::Theme;
use crate::ui::widgets::{Notice, Popup, Reply, Scroll};

pub struct Discard {
    title: String,
    file: PathBuf,
    is_own_puzzle: bool,
}

impl Discard {
    /// `None` if the book has no saved game, and is not the user's own puzzle.
    pub fn of(book: &Book) -> Option<Self> {
        let (file, is_own_puzzle) = match &book.source {
            BookSource::Own(own) => (own.place.clone(), true),
            other => (other.entry()?.save.clone()?, false),
        };
        Some(Self { title: book.title.clone(), file, is_own_puzzle })
    }

    /// Only `y` agrees, since Enter and Delete are easily pressed twice.
    pub fn handle(&self, input: &Input, home: &Home) -> Reply<Notice> {
        match input {
            _ if input.is(KeyCode::Char('y')) => Reply::Done(match self.carry_out(home) {
                Ok(kept) => Notice::plain(format!("Discarded, and kept as {}", kept.display())),
                Err(error) => Notice::error(error),
            }),
            Input::Key(..) => Reply::Close,
            Input::Mouse(_) | Input::Paste(_) => Reply::Stay,
        }
    }

    pub fn draw(&self, theme: &Theme, buffer: &mut Buffer) {
        let popup = Popup { title: &self.title, keys: &[("y", "yes"), ("n", "no")], width: 46 };
        let mut wrapped = popup.wrapped(theme, buffer.area);
        let question = match self.is_own_puzzle {
            true => "Discard this puzzle? It is moved aside, not deleted.",
            false => "Discard this game? Its save is moved aside, not deleted.",
        };
        wrapped.text(question, theme.text);
        popup.show(&wrapped, &mut Scroll::default(), buffer);
    }

    fn carry_out(&self, home: &Home) -> Result<PathBuf, String> {
        match self.is_own_puzzle {
            true => home.discard_own(&self.file).map_err(|error| error.to_string()),
            false => home.discard(&self.file).map_err(|error| error.to_string()),
        }
    }
}
