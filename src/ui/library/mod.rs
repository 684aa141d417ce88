//! The library screen: games in progress, then everything else that there is to play.

mod discard;
mod import;
mod preview;
mod shelves;
mod view;
mod workshop;

use std::sync::Arc;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;

use super::commands::{Command, ScreenName};
use super::editor::Editor;
use super::input::Input;
use super::play::Play;
use super::preferences::Preferences;
use super::screen::{Context, Screen};
use super::terminal::graphics::Inset;
use super::widgets::{Buttons, Notice, Reply, Scroll, TextBox, rows_moved};
use crate::coach::hint::tutorial;
use discard::Discard;
use import::Import;
use preview::Preview;
use shelves::{Book, BookSource};
use workshop::Workshop;

const LONGEST_FILTER: usize = 60;

/// A dialog that is open over the list, and takes its input.
enum Errand {
    Import(Import),
    Generate(Workshop),
    Discard(Discard),
}

pub struct Library {
    books: Vec<Book>,
    /// The books that the filter leaves, by index.
    shown: Vec<usize>,
    /// An index into `shown`.
    at: usize,
    preview: Preview,
    /// The book that the preview was last asked for, by index.
    previewed: Option<usize>,
    filter: TextBox,
    is_filtering: bool,
    errand: Option<Errand>,
    notice: Option<Notice>,
    /// The screen that the player has chosen, until the application opens it.
    opened: Option<Box<dyn Screen>>,
    scroll: Scroll,
    /// For each line of the last frame's list, its place in `shown`.
    lines: Vec<Option<usize>>,
    buttons: Buttons,
}

impl Library {
    pub fn new(context: &Context) -> Self {
        let mut library = Self {
            books: Vec::new(),
            shown: Vec::new(),
            at: 0,
            preview: Preview::new(&context.wake),
            previewed: None,
            filter: TextBox::line("", LONGEST_FILTER),
            is_filtering: false,
            errand: None,
            notice: None,
            opened: None,
            scroll: Scroll::default(),
            lines: Vec::new(),
            buttons: Buttons::default(),
        };
        library.refresh(None, context);
        library
    }

    /// Reads the saves again, and chooses the puzzle of this title wherever it is now listed.
    fn refresh(&mut self, title: Option<&str>, context: &Context) {
        self.books = Book::all(context.home.library(), context.home.own_puzzles(), tutorial::all());
        self.previewed = None;
        self.apply_filter();
        let is_chosen = |&index: &usize| Some(self.books[index].title.as_str()) == title;
        self.at = self.shown.iter().position(is_chosen).unwrap_or(0);
    }

    fn chosen(&self) -> Option<&Book> {
        Some(&self.books[*self.shown.get(self.at)?])
    }

    /// Keeps the preview on the chosen book.
    fn follow_with_preview(&mut self) {
        let chosen = self.shown.get(self.at).copied();
        if std::mem::replace(&mut self.previewed, chosen) != chosen {
            self.preview.ask_for(self.chosen().map(|book| book.source.clone()));
        }
    }

    /// Shows a notice about a discard, and reloads the list without moving the chosen row.
    fn tell(&mut self, notice: Notice, context: &Context) {
        let at = self.at;
        self.refresh(None, context);
        self.at = at.min(self.shown.len().saturating_sub(1));
        self.notice = Some(notice);
    }

    fn apply_filter(&mut self) {
        let filter = self.filter.text();
        self.shown = (0..self.books.len()).filter(|&at| self.books[at].matches(&filter)).collect();
        self.at = 0;
    }

    /// The first click on a row chooses it, and the second opens it.
    fn click(&mut self, line: usize) -> Option<Command> {
        let at = (*self.lines.get(line)?)?;
        (std::mem::replace(&mut self.at, at) == at).then_some(Command::Open)
    }

    /// Opens the chosen puzzle in the editor: the user's own as it is, and any other as a copy.
    fn edit(&mut self, context: &Context) {
        let Some(book) = self.chosen() else { return };
        let own = match &book.source {
            BookSource::Own(own) => {
                context.home.edit_file(&own.place).map_err(|error| error.to_string())
            }
            other => other.game().and_then(|game| {
                context.home.edit_copy(game.original()).map_err(|error| error.to_string())
            }),
        };
        match own {
            Ok(own) => self.opened = Some(Box::new(Editor::new(own, context))),
            Err(error) => self.notice = Some(Notice::error(error)),
        }
    }

    fn open(&mut self, context: &Context) {
        let Some(book) = self.chosen() else { return };
        let opened = match &book.source {
            BookSource::Stored(entry) => {
                context.home.open_entry(entry).map(|opened| Play::new(opened, context))
            }
            BookSource::Own(_) => return self.edit(context),
            BookSource::Tutorial(tutorial, _) => {
                Play::tutorial(tutorial, context).map_err(Into::into)
            }
        };
        match opened {
            Ok(play) => self.opened = Some(Box::new(play)),
            Err(error) => self.notice = Some(Notice::error(error)),
        }
    }
}

impl Screen for Library {
    fn name(&self) -> ScreenName {
        ScreenName::Library
    }

    fn take(&mut self, input: &Input, context: &mut Context) -> Option<Command> {
        self.notice = None;
        if matches!(input, Input::Paste(_)) && !self.is_filtering {
            self.errand.get_or_insert_with(|| Errand::Import(Import::new()));
        }
        if let Some(errand) = &mut self.errand {
            let reply = match errand {
                Errand::Import(import) => import.handle(input, context),
                Errand::Generate(workshop) => workshop.handle(input, &context.wake),
                Errand::Discard(discard) => {
                    discard.handle(input, &context.home).map(|notice| self.tell(notice, context))
                }
            };
            self.errand.take_if(|_| !matches!(reply, Reply::Stay));
            return None;
        }
        if self.is_filtering && self.filter.handle(input) {
            self.apply_filter();
            return None;
        }
        if let Some(rows) = rows_moved(input, self.scroll.page()) {
            self.at = self.at.saturating_add_signed(rows).min(self.shown.len().saturating_sub(1));
            return None;
        }
        match input.click() {
            Some(at) => self.buttons.at(at).or_else(|| self.click(self.scroll.line_at(at)?)),
            None if self.is_filtering && input.is(KeyCode::Esc) => Some(Command::Cancel),
            None => input.command(),
        }
    }

    fn run(&mut self, command: Command, context: &Context) {
        self.is_filtering = command == Command::Filter;
        match command {
            Command::Open => self.open(context),
            Command::Edit => self.edit(context),
            Command::EditNew => {
                self.opened = Some(Box::new(Editor::new(context.home.edit_new(), context)))
            }
            Command::Cancel => {
                self.filter = TextBox::line("", LONGEST_FILTER);
                self.apply_filter();
            }
            Command::NextShelf => {
                let shelf = self.chosen().map(|book| book.shelf);
                let is_later = |&index: &usize| Some(self.books[index].shelf) > shelf;
                self.at = self.shown.iter().position(is_later).unwrap_or(0);
            }
            Command::Import => self.errand = Some(Errand::Import(Import::new())),
            Command::Generate => self.errand = Some(Errand::Generate(Workshop::new())),
            Command::Discard => match self.chosen().and_then(Discard::of) {
                Some(discard) => self.errand = Some(Errand::Discard(discard)),
                None => self.notice = Some(Notice::refusal("there is no saved game to discard")),
            },
            _ => {}
        }
    }

    /// The game that has just been chosen, loaded or made.
    fn catch_up(&mut self, context: &Context) -> Option<Box<dyn Screen>> {
        self.preview.catch_up();
        let arrival = match &mut self.errand {
            Some(Errand::Import(import)) => {
                import.collect().map(|(puzzle, origin)| (puzzle, Some(origin)))
            }
            Some(Errand::Generate(workshop)) => workshop.collect().map(|puzzle| (puzzle, None)),
            Some(Errand::Discard(_)) | None => None,
        };
        let Some((puzzle, origin)) = arrival else { return self.opened.take() };
        self.errand = None;
        let opened = context.home.open(Arc::new(puzzle), origin.as_deref());
        Some(Box::new(Play::new(opened, context)))
    }

    fn draw(&mut self, preferences: &Preferences, buffer: &mut Buffer) -> Option<Inset> {
        self.draw_screen(preferences, buffer)
    }

    fn uncover(&mut self, title: Option<&str>, context: &Context) {
        self.refresh(title, context);
    }

    #[cfg(any(test, feature = "internals"))]
    fn is_judging(&self) -> bool {
        self.preview.is_loading()
    }

    #[cfg(any(test, feature = "internals"))]
    fn is_searching(&self) -> bool {
        match &self.errand {
            Some(Errand::Import(import)) => import.is_busy(),
            Some(Errand::Generate(workshop)) => workshop.is_busy(),
            Some(Errand::Discard(_)) | None => false,
        }
    }
}
