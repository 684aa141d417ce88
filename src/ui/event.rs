//! What wakes the interface.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::commands::{Command, Key};

#[derive(Clone, Debug)]
pub enum Event {
    Input(crossterm::event::Event),
    /// A thread has an answer to collect, or the clock has moved on.
    Wake,
    /// The window has another size.
    Resized,
    /// The program is about to be stopped.
    Suspend,
    /// The program was stopped, and runs again.
    Continued,
    /// A signal says to end, or the terminal has gone.
    Quit,
}

/// What the player did, as screens and dialogs see it.
#[derive(Clone, Debug)]
pub enum Input {
    /// With the command that it is bound to, which whatever takes text ignores.
    Key(Key, Option<Command>),
    Mouse(MouseEvent),
    Paste(String),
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
        (mouse.kind == MouseEventKind::Down(MouseButton::Left)).then(|| pointer(mouse))
    }

    /// How far the wheel turned, downwards.
    pub fn wheel(&self) -> Option<isize> {
        match self {
            Self::Mouse(MouseEvent { kind: MouseEventKind::ScrollUp, .. }) => Some(-1),
            Self::Mouse(MouseEvent { kind: MouseEventKind::ScrollDown, .. }) => Some(1),
            _ => None,
        }
    }
}

pub fn pointer(mouse: &MouseEvent) -> Position {
    Position::new(mouse.column, mouse.row)
}
