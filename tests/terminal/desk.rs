//! A home folder with a puzzle in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::pty::{PROGRAM, Terminal, command};

pub const TITLE: &str = "On the desk";
pub const EMPTY_9X9: &str = "size = 9";
pub const EMPTY_CHAOS: &str = "size = 6\nregions = 'chaos'";

pub struct Desk {
    folder: TempDir,
    pub program: PathBuf,
}

impl Desk {
    /// `puzzle` is a puzzle file without its format and title.
    pub fn new(puzzle: &str) -> Self {
        let desk = Self { folder: TempDir::new().unwrap(), program: PROGRAM.into() };
        fs::write(desk.puzzle(), format!("format = 1\ntitle = '{TITLE}'\n{puzzle}")).unwrap();
        desk
    }

    pub fn home(&self) -> &Path {
        self.folder.path()
    }

    pub fn puzzle(&self) -> PathBuf {
        self.home().join("puzzle.toml")
    }

    pub fn command(&self, verb: &str) -> Command {
        let mut command = command(&self.program, self.home());
        command.arg(verb).arg(self.puzzle());
        command
    }

    pub fn play(&self) -> Terminal {
        play(self.command("play"))
    }

    /// What `nonomino position` prints.
    pub fn position(&self) -> toml::Table {
        let output = self.command("position").output().unwrap();
        String::from_utf8(output.stdout).unwrap().parse().unwrap()
    }

    /// The saved `digits` or `regions`, with a space between rows.
    pub fn saved(&self, key: &str) -> String {
        let map = self.position().get(key).and_then(|map| map.as_str().map(str::to_owned));
        map.unwrap_or_default().trim().replace('\n', " ")
    }

    /// Waits until the saved `digits` or `regions` start like this.
    #[track_caller]
    pub fn wait_for_saved(&self, terminal: &mut Terminal, key: &str, start: &str) {
        terminal.wait_until(&format!("{key} {start}"), |_| self.saved(key).starts_with(start));
    }
}

/// Starts the program at 80x24, and waits for the puzzle to show.
pub fn play(command: Command) -> Terminal {
    let mut terminal = Terminal::run(command, (80, 24), true);
    terminal.wait_for_frame_with(TITLE);
    terminal
}

/// The row and column on the screen of a cell's digit, going by the numbers around the board.
pub fn spot(terminal: &Terminal, row: u8, col: u8) -> (u16, u16) {
    let lines: Vec<String> = terminal.screen().rows(0, u16::MAX).collect();
    let is_numbering = |line: &String| line.split_whitespace().take(3).eq(["1", "2", "3"]);
    let top = lines.iter().position(is_numbering).expect("the columns are numbered");
    let x = lines[top].chars().position(|number| number == char::from(b'0' + col)).unwrap();
    let is_row = |line: &String| line.trim_start().starts_with(char::from(b'0' + row));
    let y = top + 1 + lines[top + 1..].iter().position(is_row).expect("the rows are numbered");
    (y as u16, x as u16)
}

pub fn digit_at(terminal: &Terminal, (y, x): (u16, u16)) -> Option<u8> {
    terminal.screen().cell(y, x)?.contents().parse().ok()
}

/// Types a digit into the cursor's cell, which is at `spot`, and waits to see it there.
#[track_caller]
pub fn enter(terminal: &mut Terminal, spot: (u16, u16), digit: u8) {
    terminal.press(&digit.to_string());
    terminal.wait_until("digit", |terminal| digit_at(terminal, spot) == Some(digit));
}

/// Waits for a notice, and closes it.
#[track_caller]
pub fn dismiss(terminal: &mut Terminal, notice: &str) {
    terminal.wait_for(notice);
    terminal.press("\r");
    terminal.wait_until("board", |terminal| !terminal.shows(notice));
    terminal.wait_for_frame_with(TITLE);
}

/// Presses `button` at the first spot, moves through the others and lets go.
pub fn drag(terminal: &mut Terminal, button: u8, spots: &[(u16, u16)]) {
    let mut report = |code: u8, (y, x): (u16, u16), end: char| {
        terminal.press(&format!("\x1b[<{code};{};{}{end}", x + 1, y + 1));
    };
    report(button, spots[0], 'M');
    spots[1..].iter().for_each(|&spot| report(button + 32, spot, 'M'));
    report(button, spots[spots.len() - 1], 'm');
}
