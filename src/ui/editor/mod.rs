//! The screen on which a puzzle is entered or set.

mod actions;
mod adviser;
mod answers;
mod dialog;
mod mouse;
mod panel;
mod placing;
mod sharing;
mod view;

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;

use self::adviser::Adviser;
use self::dialog::EditorDialog;
use self::placing::Gesture;
use super::boards::{Boards, Placement};
use super::commands::{Command, ScreenName};
use super::drag::CellDrag;
use super::input::Input;
use super::preferences::Preferences;
use super::screen::{Context, Screen};
use super::selector::Selector;
use super::terminal::graphics::Inset;
use super::widgets::{Buttons, ExternalEditor, Notice, Reply, Scroll};
use crate::game::Selection;
use crate::game::amendment::Amendment;
use crate::grid::Cell;
use crate::puzzle::Puzzle;
use crate::rules::{ClueId, Kind};
use crate::store::OwnPuzzle;

/// What an action has to tell the setter.
type Said = Option<Notice>;

pub struct Editor {
    own: OwnPuzzle,
    adviser: Adviser,
    selection: Selection,
    selector: Selector,
    /// The selected cells in the order that they were reached, which a line clue follows.
    trail: Vec<Cell>,
    /// The kinds to offer first. The first of them is the one that is placed.
    kinds: Vec<Arc<Kind>>,
    gesture: Option<Gesture>,
    /// The clue that the setter picked. With `None`, the latest clue at the cursor counts as
    /// picked.
    picked: Option<ClueId>,
    drag: Option<CellDrag>,
    dialog: Option<EditorDialog>,
    notice: Said,
    /// Whether the file had a solution when it was opened. If so, saving writes the new one to it.
    had_solution: bool,
    /// The game that was asked for, until the application opens it.
    opened: Option<Box<dyn Screen>>,
    boards: Boards,
    placement: Option<Placement>,
    scroll: Scroll,
    buttons: Buttons,
}

impl Editor {
    pub fn new(own: OwnPuzzle, context: &Context) -> Self {
        let puzzle = Arc::clone(own.puzzle());
        let resumed = "Your changes from last time are here. They are not in the file yet.";
        let mut editor = Self {
            adviser: Adviser::new(&puzzle, &context.wake),
            selection: Selection::default(),
            selector: Selector::default(),
            trail: vec![Cell::default()],
            kinds: puzzle.clues.iter().rev().map(|clue| Arc::clone(&clue.kind)).collect(),
            gesture: None,
            picked: None,
            drag: None,
            dialog: (!own.is_begun()).then(EditorDialog::rule_sets),
            notice: (own.is_begun() && own.is_unsaved()).then(|| Notice::plain(resumed)),
            had_solution: puzzle.solution.is_some(),
            opened: None,
            boards: Boards::new(&puzzle),
            placement: None,
            scroll: Scroll::default(),
            buttons: Buttons::default(),
            own,
        };
        editor.kinds.retain(|kind| placing::is_placed(kind));
        editor
    }

    pub fn puzzle(&self) -> &Arc<Puzzle> {
        self.own.puzzle()
    }

    #[cfg(test)]
    pub fn placement(&self) -> Option<Placement> {
        self.placement
    }

    fn amend(&mut self, amendment: Amendment) -> Said {
        self.own.amend(amendment).err().map(Notice::refusal)
    }

    /// Brings all else into line with the puzzle, if that has changed.
    fn follow_puzzle(&mut self) {
        let puzzle = Arc::clone(self.puzzle());
        let Some(before) = self.adviser.follow(&puzzle) else { return };
        let is_zoomed = self.boards.characters.is_zoomed;
        self.boards = Boards::new(&puzzle);
        self.boards.characters.is_zoomed = is_zoomed;
        self.picked.take_if(|_| before.clues.len() != puzzle.clues.len());
        if before.grid.shape != puzzle.grid.shape {
            self.select(Selection::default());
        }
    }
}

impl Screen for Editor {
    fn name(&self) -> ScreenName {
        ScreenName::Editor
    }

    fn take(&mut self, input: &Input, _: &mut Context) -> Option<Command> {
        if !matches!(input, Input::Mouse(_)) || input.click().is_some() {
            (self.notice, self.drag) = (None, None);
        }
        if let Some(mut dialog) = self.dialog.take() {
            match dialog.handle(input) {
                Reply::Stay => self.dialog = Some(dialog),
                Reply::Close if !self.own.is_begun() => return Some(Command::Leave),
                Reply::Close => self.notice = dialog.give_up(),
                Reply::Done(answer) => self.notice = self.answer(answer),
            }
            return None;
        }
        let command = input.command().or(input.click().and_then(|at| self.buttons.at(at)));
        match (input, command) {
            (Input::Mouse(pointer), None) => self.notice = self.point(pointer, input),
            // No given is negative, so a minus sign starts placing a clue with a negative number.
            (Input::Key(key, _), None) if key.character() == Some('-') => {
                self.notice = self.place("-")
            }
            _ => {}
        }
        command
    }

    fn run(&mut self, command: Command, context: &Context) {
        self.notice = self.obey(command, context);
    }

    fn catch_up(&mut self, _: &Context) -> Option<Box<dyn Screen>> {
        self.collect_own_rule();
        self.follow_puzzle();
        self.adviser.catch_up();
        self.opened.take()
    }

    fn draw(&mut self, preferences: &Preferences, buffer: &mut Buffer) -> Option<Inset> {
        self.draw_screen(preferences, buffer)
    }

    /// Ticks each second during a search, to update its time and to show any trouble with the disk.
    fn next_tick(&self) -> Option<Duration> {
        Some(Duration::from_secs(1)).filter(|_| self.adviser.waited().is_some())
    }

    fn external_editor(&mut self) -> Option<&mut ExternalEditor> {
        if let Some(EditorDialog::External(editor)) = &mut self.dialog {
            Some(editor)
        } else {
            None
        }
    }

    fn title(&self) -> Option<String> {
        self.puzzle().title.clone()
    }

    fn close(self: Box<Self>) -> Result<(), String> {
        self.own.close()
    }

    #[cfg(any(test, feature = "internals"))]
    fn is_searching(&self) -> bool {
        self.adviser.waited().is_some()
    }
}
