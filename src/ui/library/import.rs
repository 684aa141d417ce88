//! Opening a link or a file that is pasted or typed. A download has a thread of its own.

use std::path::Path;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::widgets::{Paragraph, Widget};

use crate::coach::worker::Lane;
use crate::english::sentence;
use crate::formats::links::{MAX_TEXT, Pasted, classify};
use crate::formats::text::with_plain_lines;
use crate::puzzle::Puzzle;
use crate::store::short_link::Fetch;
use crate::store::source::{self, SourceError};
use crate::ui::input::Input;
use crate::ui::screen::Context;
use crate::ui::theme::Theme;
use crate::ui::widgets::{Popup, Reply, Scroll, TextBox};

const INVITATION: &str = "Paste or type a link from SudokuPad, f-puzzles, SudokuMaker or \
    Penpa+, a grid of digits, or the path of a puzzle file.";
/// Text that fails to open stays in the box to be corrected, unless it is longer than this.
const LONGEST_TYPED: usize = 200;

pub struct Import {
    editor: TextBox,
    /// What is being opened, and the thread that is loading it.
    loading: Option<(String, Lane<Result<Puzzle, SourceError>>)>,
    failure: Option<String>,
    /// The link that could not be fetched, whose reply the player is to paste.
    unfetched: Option<String>,
}

impl Import {
    pub fn new() -> Self {
        Self { editor: Self::editor(""), loading: None, failure: None, unfetched: None }
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn is_busy(&self) -> bool {
        self.loading.is_some()
    }

    /// A paste is opened at once, unless it adds to text that is being typed.
    pub fn handle(&mut self, input: &Input, context: &Context) -> Reply<()> {
        match input {
            _ if input.is(KeyCode::Esc) => return Reply::Close,
            _ if self.loading.is_some() => {}
            _ if input.is(KeyCode::Enter) => self.open(&self.editor.text(), context),
            Input::Paste(text) if self.editor.is_empty() || self.failure.is_some() => {
                self.open(text, context);
            }
            _ => drop(self.editor.handle(input)),
        }
        Reply::Stay
    }

    /// The puzzle and where it came from, once it has loaded.
    pub fn collect(&mut self) -> Option<(Puzzle, String)> {
        let outcome = self.loading.as_mut()?.1.answer()?;
        let (argument, _) = self.loading.take()?;
        let error = match outcome {
            Ok(puzzle) => {
                let is_reply =
                    classify(&argument) == Pasted::Inline && !argument.starts_with("http");
                return Some((puzzle, self.unfetched.take_if(|_| is_reply).unwrap_or(argument)));
            }
            Err(error) => error,
        };
        let was_typed = argument.len() <= LONGEST_TYPED && !argument.contains(char::is_control);
        self.editor = Self::editor(if was_typed { &argument } else { "" });
        if error.address_to_open().is_some() {
            (self.editor, self.unfetched) = (Self::editor(""), Some(argument));
        }
        self.failure = Some(error.to_string());
        None
    }

    pub fn draw(&self, theme: &Theme, buffer: &mut Buffer) {
        let keys: &[_] = match self.loading {
            Some(_) => &[("Esc", "cancel")],
            None => &[("Enter", "open"), ("Esc", "close")],
        };
        let popup = Popup { title: "Open a puzzle", keys, width: 76 };
        let mut wrapped = popup.wrapped(theme, buffer.area);
        match &self.failure {
            _ if self.loading.is_some() => wrapped.text("Opening…", theme.text),
            Some(failure) => wrapped.text(&sentence(failure), theme.warning),
            None => wrapped.text(INVITATION, theme.text),
        }
        if self.loading.is_some() {
            return popup.show(&wrapped, &mut Scroll::default(), buffer);
        }
        wrapped.gap();
        let inside = popup.frame(wrapped.lines.len() + 1, theme, buffer);
        // If the popup is too short for everything, the line being typed still gets its row.
        let heights = [Constraint::Fill(1), Constraint::Length(1)];
        let [above, typed] = Layout::vertical(heights).areas(inside);
        Paragraph::new(wrapped.lines).render(above, buffer);
        self.editor.draw(typed, theme.accent, buffer);
    }

    fn editor(text: &str) -> TextBox {
        TextBox::line(text, MAX_TEXT + 1)
    }

    fn open(&mut self, text: &str, context: &Context) {
        let argument = as_argument(text);
        // Standard input is the keyboard here.
        if argument.is_empty() || argument == source::STDIN {
            return;
        }
        let (mut lane, wanted) = (Lane::new(&context.wake), argument.clone());
        let home = context.home.clone();
        lane.ask(move |_| home.load(&wanted, Fetch::IfNeeded));
        self.loading = Some((argument, lane));
    }
}

/// The text as a shell would pass it, with quotes removed and `~` expanded. Terminals put quotes
/// round a dropped file.
fn as_argument(text: &str) -> String {
    let text = with_plain_lines(text);
    // Tabs and spaces at the ends of a grid are its blanks.
    let is_grid = classify(&text) == Pasted::PlainGrid;
    let text = if is_grid { &text } else { text.trim() };
    let unquoted = ['\'', '"'].iter().find_map(|&q| text.strip_prefix(q)?.strip_suffix(q));
    let text = unquoted.filter(|path| Path::new(path).exists()).unwrap_or(text);
    match text.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((path, home)) => home.join(path).to_string_lossy().into_owned(),
        None => text.to_owned(),
    }
}
