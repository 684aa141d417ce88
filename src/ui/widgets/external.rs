//! Text that is written in the user's own editor, `$VISUAL` or `$EDITOR`.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::text::Line;
use tempfile::TempPath;

use super::{Popup, Reply, Scroll};
use crate::english::sentence;
use crate::formats::native::FileError;
use crate::formats::text::printable;
use crate::store::source;
use crate::ui::input::Input;
use crate::ui::theme::Theme;

const FALLBACK: &str = if cfg!(windows) { "notepad" } else { "vi" };

/// The editors that are known to take `+LINE` before a file's name.
const GO_TO_LINE: [&str; 7] = ["vi", "vim", "nvim", "nano", "emacs", "micro", "kak"];

/// A text to be edited. A screen hands it to the application through [`Screen::external_editor`],
/// and takes the result with [`Self::collect`]. While it holds an error, it is a dialog that offers
/// another try.
///
/// [`Screen::external_editor`]: crate::ui::screen::Screen::external_editor
pub struct ExternalEditor {
    file: TempPath,
    /// Where the editor opens, from 1.
    line: usize,
    stage: Stage,
    scroll: Scroll,
}

enum Stage {
    /// It is waiting for the terminal.
    Due,
    Written(String),
    Failed(String),
}

impl ExternalEditor {
    /// `text` is TOML.
    pub fn new(text: &str, line: usize) -> io::Result<Self> {
        let mut file = tempfile::Builder::new().prefix("nonomino-").suffix(".toml").tempfile()?;
        file.write_all(text.as_bytes())?;
        Ok(Self { file: file.into_temp_path(), line, stage: Stage::Due, scroll: Scroll::default() })
    }

    pub fn is_due(&self) -> bool {
        matches!(self.stage, Stage::Due)
    }

    /// Waits for the editor to close. The terminal must have been handed back.
    pub fn run(&mut self) {
        let mut named = ["VISUAL", "EDITOR"].into_iter().flat_map(env::var);
        let editor = named.find(|editor| !editor.trim().is_empty());
        let editor = editor.as_deref().unwrap_or(FALLBACK);
        let failure = |cause: String| {
            Stage::Failed(format!("`{editor}` failed: {cause}\nSet EDITOR to choose another."))
        };
        self.stage = match launcher(editor, self.line).arg(&self.file).status() {
            Ok(status) if status.success() => match source::read(&self.file.to_string_lossy()) {
                Ok(file) => Stage::Written(file.text),
                Err(error) => Stage::Failed(error.to_string()),
            },
            Ok(status) => failure(status.to_string()),
            Err(error) => failure(error.to_string()),
        };
    }

    /// What `read` makes of the text, once it is written. An error stays here to be shown.
    pub fn collect<T>(&mut self, read: impl FnOnce(&str) -> Result<T, FileError>) -> Option<T> {
        let Stage::Written(text) = &self.stage else { return None };
        let outcome = read(text);
        if let Err(error) = &outcome {
            (self.line, self.stage) = (error.line, Stage::Failed(error.to_string()));
        }
        outcome.ok()
    }

    /// Never returns [`Reply::Done`]: after another try, the text comes from [`Self::collect`].
    pub fn handle(&mut self, input: &Input) -> Reply<()> {
        if input.is(KeyCode::Esc) {
            return Reply::Close;
        } else if input.is(KeyCode::Enter) {
            self.stage = Stage::Due;
        }
        Reply::Stay
    }

    /// Keeps the temporary file, so that abandoned text is not lost, and returns its path.
    pub fn keep(self) -> Option<PathBuf> {
        self.file.keep().ok()
    }

    pub fn draw(&mut self, theme: &Theme, buffer: &mut Buffer) {
        let Stage::Failed(report) = &self.stage else { return };
        let keys = &[("Enter", "edit it again"), ("Esc", "give up")];
        let popup = Popup { title: "Nothing was changed", keys, width: 100 };
        let mut wrapped = popup.wrapped(theme, buffer.area);
        let (cause, place) = report.split_once('\n').unwrap_or((report, ""));
        wrapped.text(&sentence(cause), theme.warning);
        // These lines are not wrapped, so that a caret stays under the text that it points to.
        wrapped.lines.extend(place.lines().map(|line| Line::raw(printable(line))));
        popup.show(&wrapped, &mut self.scroll, buffer);
    }
}

/// The command that opens the file whose path is added to it. As for git, `editor` is a line for
/// the shell, and so may have arguments.
fn launcher(editor: &str, line: usize) -> Command {
    let (shell, arguments) = match cfg!(windows) {
        true => ("cmd", vec!["/C".to_owned(), editor.to_owned()]),
        false => ("sh", vec!["-c".to_owned(), format!("{editor} \"$@\""), editor.to_owned()]),
    };
    let program = editor.split_whitespace().next().and_then(|path| Path::new(path).file_stem());
    let goes_to_line = GO_TO_LINE.iter().any(|known| program == Some(known.as_ref()));
    let mut command = Command::new(shell);
    command.args(arguments).args(goes_to_line.then(|| format!("+{line}")));
    command
}
