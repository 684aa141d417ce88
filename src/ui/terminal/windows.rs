//! What `unix` does, where there are no signals and crossterm reads the console.

use std::io;
use std::sync::mpsc::Sender;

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

pub fn read_input(send: impl Fn(Event)) -> io::Result<()> {
    loop {
        send(Event::Input(crossterm::event::read()?));
    }
}
