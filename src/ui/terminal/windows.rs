//! The counterpart of `unix.rs` for Windows, which has no signals and where crossterm reads the
//! console.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::Sender;

use super::decoder::Decoder;
use super::probe::TerminalReply;
use crate::ui::Event;

pub fn set_modes() -> io::Result<()> {
    Ok(())
}

pub fn leave_screen() -> io::Result<()> {
    Ok(())
}

pub fn unset_modes() -> io::Result<()> {
    Ok(())
}

pub fn stop() -> io::Result<()> {
    Ok(())
}

pub fn is_in_background() -> bool {
    false
}

pub fn watch_signals(_: Sender<Event>) -> io::Result<()> {
    Ok(())
}

/// Whether the terminal's answers can be read. crossterm would take them for keys, so they must
/// come before it starts reading. A console that knows escape sequences always answers the probe's
/// last question, so `read_input` can wait for that.
pub fn hears_answers(is_reading: bool) -> bool {
    !is_reading && io::stdin().is_terminal() && crossterm::ansi_support::supports_ansi()
}

pub fn read_input(mut is_asked: bool, send: impl Fn(Event)) -> io::Result<()> {
    let (mut decoder, mut bytes) = (Decoder::default(), [0; 4096]);
    while is_asked {
        let length = io::stdin().read(&mut bytes)?;
        is_asked = length > 0;
        for event in decoder.feed(&bytes[..length]) {
            is_asked &= !matches!(event, Event::Answer(TerminalReply::Last { .. }));
            send(event);
        }
    }
    loop {
        send(Event::Input(crossterm::event::read()?));
    }
}
