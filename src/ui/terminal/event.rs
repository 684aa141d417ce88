//! What wakes the interface.

use crossterm::event::MouseEvent;

use super::probe::TerminalReply;
use crate::puzzle::Point;

#[derive(Clone, Debug)]
pub enum Event {
    Input(crossterm::event::Event),
    /// From a terminal that reports pixels: the character, and the place within it from 0 to 1.
    PixelMouse(MouseEvent, Point),
    /// The terminal has told us something about itself.
    Answer(TerminalReply),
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
    /// Another thread has panicked.
    Crashed,
}
