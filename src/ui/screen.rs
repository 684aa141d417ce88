//! What the application asks of a screen, and what it lends to one.

use std::any::Any;
use std::time::Duration;

use ratatui::buffer::Buffer;

use super::commands::{Command, ScreenName};
use super::input::Input;
use super::preferences::Preferences;
use super::terminal::graphics::Inset;
use super::widgets::ExternalEditor;
use crate::coach::worker::Wake;
use crate::store::Home;

/// What every screen works with.
pub struct Context {
    pub home: Home,
    pub preferences: Preferences,
    pub wake: Wake,
}

/// Screens form a stack. Only the top one is drawn and given events.
pub trait Screen: Any {
    /// Which screen's key bindings apply.
    fn name(&self) -> ScreenName;

    /// Gives input to whatever is waiting for it. Returns the command that is left to run, if any.
    fn take(&mut self, input: &Input, context: &mut Context) -> Option<Command>;

    fn run(&mut self, command: Command, context: &Context);

    /// Called after every event, to collect answers and to save. Returns a screen to open on top.
    fn catch_up(&mut self, context: &Context) -> Option<Box<dyn Screen>>;

    /// Returns the board, if that is drawn in pixels.
    fn draw(&mut self, preferences: &Preferences, buffer: &mut Buffer) -> Option<Inset>;

    /// How soon the screen changes by itself, if it does.
    fn next_tick(&self) -> Option<Duration> {
        None
    }

    /// Time has passed, or a thread has answered.
    fn tick(&mut self) {}

    /// Calls `away`, during which another program has the terminal.
    fn while_away(&mut self, _: &Context, away: &mut dyn FnMut()) {
        away();
    }

    /// The screen's request to edit some text in the user's own editor, if it has one.
    fn external_editor(&mut self) -> Option<&mut ExternalEditor> {
        None
    }

    /// The title of the puzzle that is open.
    fn title(&self) -> Option<String> {
        None
    }

    /// The screen above this one has closed. It had the puzzle of this title open.
    fn uncover(&mut self, _title: Option<&str>, _: &Context) {}

    /// The error says what became of work that could not be saved.
    fn close(self: Box<Self>) -> Result<(), String> {
        Ok(())
    }

    /// Whether the verdict on the latest move is still to come.
    #[cfg(any(test, feature = "internals"))]
    fn is_judging(&self) -> bool {
        false
    }

    /// Whether a search or a download is still to answer.
    #[cfg(any(test, feature = "internals"))]
    fn is_searching(&self) -> bool;
}
