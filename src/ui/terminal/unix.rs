//! The Unix side of the terminal: input, signals, job control, and the modes that are not set on
//! Windows.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{
    DisableBracketedPaste, EnableBracketedPaste, KeyboardEnhancementFlags,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::execute;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags, open};
use rustix::io::Errno;
use rustix::process::getpgrp;
use rustix::termios::{OptionalActions, tcgetattr, tcgetpgrp, tcsetattr, ttyname};
use signal_hook::consts::{
    SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
};
use signal_hook::iterator::Signals;

use super::decoder::Decoder;
use super::takeover::{BACKGROUND_NAP, IS_LENT, is_taken};
use crate::ui::Event;

/// Sets raw mode, bracketed paste and kitty's keyboard flag. The flag is set without asking for
/// support, since other terminals ignore it and asking can block for 2 s.
pub fn set_modes() -> io::Result<()> {
    // crossterm does nothing if it thinks that raw mode is on, but a shell may have ended it.
    let mut modes = tcgetattr(io::stdout())?;
    modes.make_raw();
    tcsetattr(io::stdout(), OptionalActions::Now, &modes)?;
    let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES;
    execute!(io::stdout(), EnableBracketedPaste, PushKeyboardEnhancementFlags(flags))
}

/// Pops the keyboard flags. They belong to the alternate screen, so call this before leaving that.
pub fn leave_screen() -> io::Result<()> {
    execute!(io::stdout(), PopKeyboardEnhancementFlags)
}

pub fn unset_modes() -> io::Result<()> {
    execute!(io::stdout(), DisableBracketedPaste)
}

/// Returns once the program is continued.
pub fn stop() -> io::Result<()> {
    signal_hook::low_level::raise(SIGSTOP)
}

/// In the background, reading the terminal or changing its modes would stop the program, and then
/// it could not obey `kill`.
pub fn is_in_background() -> bool {
    tcgetpgrp(io::stdout()).is_ok_and(|group| group != getpgrp())
}

pub fn watch_signals(events: Sender<Event>) -> io::Result<()> {
    // With SIGXFSZ caught, a save past the limit on file size fails like one to a full disk, and
    // does not kill the program.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH])?;
    let watch = move || {
        signals.forever().try_for_each(|signal| {
            let is_lent = IS_LENT.load(Ordering::SeqCst);
            events.send(match signal {
                // Ctrl+C and Ctrl+Z reach us too, but are meant for the program that we wait for.
                SIGINT | SIGQUIT if is_lent => return Ok(()),
                SIGTSTP if is_lent => stop().map_or(Event::Quit, |()| Event::Continued),
                SIGWINCH => Event::Resized,
                SIGTSTP => Event::Suspend,
                SIGCONT => Event::Continued,
                _ => Event::Quit,
            })
        })
    };
    thread::Builder::new().name("signals".to_owned()).spawn(watch).map(drop)
}

pub fn hears_answers(_is_reading: bool) -> bool {
    true
}

/// Returns once the terminal has gone, which can happen without any SIGHUP reaching us.
pub fn read_input(_is_asked: bool, send: impl Fn(Event)) -> io::Result<()> {
    let (mut keyboard, mut decoder, mut bytes) = (keyboard()?, Decoder::default(), [0; 4096]);
    loop {
        if !is_readable(&keyboard, decoder.patience())? {
            decoder.time_out().into_iter().for_each(&send);
        } else if !is_taken() || is_in_background() {
            thread::sleep(BACKGROUND_NAP);
        } else {
            match keyboard.read(&mut bytes) {
                Ok(0) => return Ok(()),
                Ok(length) => decoder.feed(&bytes[..length]).into_iter().for_each(&send),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
    }
}

/// The terminal, even if the puzzle came down a pipe.
fn keyboard() -> io::Result<File> {
    if io::stdin().is_terminal() {
        return Ok(io::stdin().as_fd().try_clone_to_owned()?.into());
    }
    let open = |path| open(path, OFlags::RDONLY | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty());
    // By its own name if possible, since macOS cannot poll /dev/tty.
    let named = ttyname(io::stdout(), Vec::new()).and_then(open);
    Ok(named.or_else(|_| open(c"/dev/tty".into()))?.into())
}

fn is_readable(keyboard: &File, patience: Option<Duration>) -> io::Result<bool> {
    let patience = patience.and_then(|patience| Timespec::try_from(patience).ok());
    loop {
        match poll(&mut [PollFd::new(keyboard, PollFlags::IN)], patience.as_ref()) {
            Err(Errno::INTR) => {}
            ready => return Ok(ready? > 0),
        }
    }
}
