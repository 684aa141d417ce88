//! Signals, hang-up, and the modes that Windows gets wrong.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::{io, thread};

use crossterm::event::{
    DisableBracketedPaste, EnableBracketedPaste, KeyboardEnhancementFlags,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::execute;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::iterator::Signals;

use crate::ui::Event;

/// Terminals without the kitty protocol ignore its flag, whereas asking first can block for 2 s.
pub fn set_modes() -> io::Result<()> {
    let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES;
    execute!(io::stdout(), EnableBracketedPaste, PushKeyboardEnhancementFlags(flags))
}

pub fn unset_modes() -> io::Result<()> {
    execute!(io::stdout(), PopKeyboardEnhancementFlags, DisableBracketedPaste)
}

/// Returns once the program is continued.
pub fn stop() -> io::Result<()> {
    signal_hook::low_level::raise(SIGSTOP)
}

pub fn watch(events: &Sender<Event>) -> io::Result<()> {
    // Caught, it lets a save past a limit on file size fail like one to a full disk.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    let (on_signal, on_hang_up) = (events.clone(), events.clone());
    thread::Builder::new().name("signals".to_owned()).spawn(move || {
        signals.forever().try_for_each(|signal| {
            on_signal.send(match signal {
                SIGTSTP => Event::Suspend,
                SIGCONT => Event::Continued,
                _ => Event::Quit,
            })
        })
    })?;
    thread::Builder::new().name("hang-up".to_owned()).spawn(move || {
        if wait_for_hang_up() {
            let _ = on_hang_up.send(Event::Quit);
        }
    })?;
    Ok(())
}

/// A terminal can go without any SIGHUP reaching us. False where terminals cannot be polled.
fn wait_for_hang_up() -> bool {
    let mut terminal = [PollFd::from_borrowed_fd(rustix::stdio::stdout(), PollFlags::HUP)];
    while poll(&mut terminal, None) == Err(Errno::INTR) {}
    terminal[0].revents().intersects(PollFlags::HUP | PollFlags::ERR)
}
