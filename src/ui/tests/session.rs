//! A player at a screen that exists only in memory.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crossterm::event::{Event as Raw, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use itertools::Itertools;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use tempfile::TempDir;

use crate::formats::native::read_puzzle;
use crate::game::Game;
use crate::grid::{Cell, DigitSet};
use crate::puzzle::Puzzle;
use crate::store::Home;
use crate::ui::boards::Placement;
use crate::ui::commands::Key;
use crate::ui::editor::Editor;
use crate::ui::play::Play;
use crate::ui::{App, Event, Flow, Start};

/// Only a thread that has died takes this long to answer.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Session {
    pub app: App,
    /// What the last event came to.
    pub flow: Flow,
    terminal: Terminal<TestBackend>,
    woken: Receiver<()>,
    pub folder: TempDir,
}

pub fn puzzle(text: &str) -> Puzzle {
    read_puzzle(text, "test.toml").unwrap()
}

pub fn start(puzzle: Puzzle) -> Start {
    Start::Puzzle { puzzle: Arc::new(puzzle), origin: None }
}

impl Session {
    pub fn playing(text: &str) -> Self {
        Self::with_settings("", start(puzzle(text)))
    }

    pub fn with_settings(settings: &str, start: Start) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(Home::at(&folder).settings_file(), settings).unwrap();
        Self::in_folder(folder, start)
    }

    /// Quits, and starts again with the same saves and settings.
    pub fn restarted(mut self, start: Start) -> Self {
        assert_eq!(self.app.close(), None);
        Self::in_folder(self.folder, start)
    }

    pub fn in_folder(folder: TempDir, start: Start) -> Self {
        let (wake, woken) = mpsc::channel();
        let app = App::new(Home::at(&folder), start, Arc::new(move || wake.send(()).unwrap_or(())));
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        Self { app, flow: Flow::Draw, terminal, woken, folder }
    }

    pub fn send(&mut self, event: Raw) -> &mut Self {
        self.flow = self.app.handle(Event::Input(event));
        self
    }

    /// Keys as the settings file writes them, with spaces between.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        keys.split(' ').fold(self, |session, key| session.press(key.parse().unwrap()))
    }

    pub fn types(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |session, character| session.press(character.into()))
    }

    pub fn press(&mut self, Key { code, modifiers }: Key) -> &mut Self {
        self.send(Raw::Key(KeyEvent::new(code, modifiers)))
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Raw::Paste(text.to_owned()))
    }

    pub fn mouse(
        &mut self,
        kind: MouseEventKind,
        at: Position,
        modifiers: KeyModifiers,
    ) -> &mut Self {
        self.send(Raw::Mouse(MouseEvent { kind, column: at.x, row: at.y, modifiers }))
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.send(Raw::Resize(width, height))
    }

    /// Waits for every thread to answer.
    pub fn settle(&mut self) -> &mut Self {
        while self.app.is_judging() || self.app.is_searching() {
            self.woken.recv_timeout(PATIENCE).unwrap();
            self.app.handle(Event::Wake);
        }
        self
    }

    pub fn frame(&mut self) -> &Buffer {
        self.terminal.draw(|frame| _ = self.app.draw(frame.buffer_mut(), None)).unwrap();
        self.terminal.backend().buffer()
    }

    pub fn screen(&mut self) -> String {
        let frame = self.settle().frame();
        let rows = frame.content.chunks(frame.area.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).join("")).join("\n")
    }

    /// Words may be broken over lines, as long as they follow one another in some column.
    fn has(&mut self, words: &str) -> bool {
        let screen = self.screen();
        let rows = screen.lines().map(|row| row.chars().collect_vec()).collect_vec();
        let is_text = |c: &char| !('\u{2500}'..='\u{257f}').contains(c);
        (0..rows[0].len()).any(|left| {
            let text: String = rows
                .iter()
                .flat_map(|row| row.iter().skip(left).chain(&[' ']))
                .copied()
                .filter(is_text)
                .collect();
            text.split_whitespace().join(" ").contains(words)
        })
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.has(words), "no `{words}` in\n{}", self.screen());
        self
    }

    #[track_caller]
    pub fn hides(&mut self, words: &str) -> &mut Self {
        assert!(!self.has(words), "`{words}` is in\n{}", self.screen());
        self
    }

    /// Where some words start on the screen.
    pub fn place_of(&mut self, words: &str) -> Position {
        let screen = self.screen();
        let mut rows = (0..).zip(screen.lines());
        let (y, before) = rows.find_map(|(y, row)| Some((y, row.split_once(words)?.0))).unwrap();
        Position::new(before.chars().count() as u16, y)
    }

    pub fn centre_of(&mut self, cell: &str) -> Position {
        self.frame();
        let editor = || self.app.top::<Editor>()?.placement();
        let Some(Placement::Characters(board)) =
            self.app.top::<Play>().map_or_else(editor, Play::placement)
        else {
            panic!("there is no board")
        };
        board.centre_of(cell.parse().unwrap()).unwrap()
    }

    pub fn game(&self) -> &Game {
        self.app.top::<Play>().unwrap().game()
    }

    #[track_caller]
    pub fn has_selected(&mut self, cells: &str) -> &mut Self {
        assert_eq!(self.game().selection().cells().iter().join(" "), cells);
        self
    }

    /// Marks are written `r1c1=5`, with `^12` for corner marks, `(12)` centre marks, `#12` colours,
    /// `:A` a paint and `"x"` a note; then `r1c1|r1c2` for walls and `r1c1-r1c2` for joins.
    #[track_caller]
    pub fn has_marks(&mut self, expected: &str) -> &mut Self {
        let marks = self.settle().game().marks();
        let position = &marks.position;
        let set = |open: &str, digits: DigitSet, close: &str| {
            (!digits.is_empty()).then(|| format!("{open}{}{close}", digits.iter().join("")))
        };
        let in_cell = |cell: Cell| {
            let parts = [
                position.digits[cell].map(|digit| format!("={digit}")),
                set("^", marks.corner[cell], ""),
                set("(", marks.position.centre[cell], ")"),
                set("#", marks.colours[cell], ""),
                position.paints[cell].map(|paint| format!(":{paint}")),
                marks.notes.get(&cell).map(|note| format!("{note:?}")),
            ];
            let parts = parts.into_iter().flatten().join("");
            (!parts.is_empty()).then(|| format!("{cell}{parts}"))
        };
        let cells = position.digits.shape().cells().filter_map(in_cell);
        let walls = position.walls.iter().map(|edge| edge.to_string().replace(' ', "|"));
        let joins = position.joins.iter().map(|edge| edge.to_string().replace(' ', "-"));
        let choices =
            position.layers.iter().map(|(name, at, value)| format!("{name}({at})={value}"));
        assert_eq!(cells.chain(walls).chain(joins).chain(choices).join(" "), expected);
        self
    }
}
