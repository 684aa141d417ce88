//! Keys, the mouse and pastes.

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::commands::{Command, Key};
use crate::puzzle::Point;

/// What the player did, as screens and dialogs see it.
#[derive(Clone, Debug)]
pub enum Input {
    /// A key, and the command that it is bound to. A text box ignores the command.
    Key(Key, Option<Command>),
    Mouse(Pointer),
    Paste(String),
}

/// What the mouse did, and where.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub kind: MouseEventKind,
    pub modifiers: KeyModifiers,
    pub at: Position,
    /// The place within that character, if the terminal reports pixels.
    pub within: Option<Point>,
}

impl Pointer {
    pub fn new(
        MouseEvent { kind, column, row, modifiers }: MouseEvent,
        within: Option<Point>,
    ) -> Self {
        Self { kind, modifiers, at: Position::new(column, row), within }
    }
}

impl Input {
    pub fn command(&self) -> Option<Command> {
        if let Self::Key(_, command) = self { *command } else { None }
    }

    pub fn is(&self, code: crossterm::event::KeyCode) -> bool {
        matches!(self, Self::Key(key, _) if key.code == code)
    }

    /// Where the left button went down.
    pub fn click(&self) -> Option<Position> {
        let Self::Mouse(mouse) = self else { return None };
        (mouse.kind == MouseEventKind::Down(MouseButton::Left)).then_some(mouse.at)
    }

    /// How far the wheel turned, downwards.
    pub fn wheel(&self) -> Option<isize> {
        match self {
            Self::Mouse(Pointer { kind: MouseEventKind::ScrollUp, .. }) => Some(-1),
            Self::Mouse(Pointer { kind: MouseEventKind::ScrollDown, .. }) => Some(1),
            _ => None,
        }
    }
}
