//! Taking over the terminal, and leaving it as it was found on every way out.

#[cfg(unix)]
mod decoder;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};

use super::Event;

/// How often a program in the background looks whether it has the terminal. No signal says so.
const BACKGROUND_NAP: Duration = Duration::from_millis(50);

/// Whether our modes are set. A panic on any thread must be able to undo them.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The right to the terminal, which is handed back when this is dropped.
pub struct Takeover {
    mouse: bool,
    /// Where input will go. Reading starts only once raw mode is on.
    unread: Option<Sender<Event>>,
}

impl Takeover {
    pub fn vet() -> io::Result<()> {
        let refusal = "playing needs a terminal; `nonomino show PUZZLE` prints one instead";
        if io::stdout().is_terminal() { Ok(()) } else { Err(io::Error::other(refusal)) }
    }

    /// Sends all input, signals and the loss of the terminal to `events`.
    pub fn new(events: &Sender<Event>) -> io::Result<Self> {
        system::watch_signals(events.clone())?;
        restore_on_panic(events.clone());
        // Under NO_COLOR crossterm would wipe bold and reverse too; the theme honours it instead.
        style::force_color_output(true);
        Ok(Self { mouse: false, unread: Some(events.clone()) })
    }

    /// Sets our modes, once the program is in the foreground. False if it is told to end first.
    ///
    /// Modes that are in force are set again but never lifted, as input may be on its way.
    pub fn take(&mut self, events: &Receiver<Event>) -> io::Result<bool> {
        while system::is_in_background() {
            if let Ok(Event::Quit) = events.recv_timeout(BACKGROUND_NAP) {
                return Ok(false);
            }
        }
        terminal::enable_raw_mode()?;
        if IS_TAKEN.swap(true, Ordering::SeqCst) {
            leave_screen();
        }
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        system::set_modes()?;
        if self.mouse {
            execute!(io::stdout(), EnableMouseCapture)?;
        }
        self.unread.take().map_or(Ok(()), read_input)?;
        Ok(true)
    }

    /// False after a panic on another thread, whose message a frame would overwrite.
    pub fn is_in_force(&self) -> bool {
        is_taken()
    }

    pub fn set_mouse(&mut self, mouse: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.mouse, mouse), mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Hands the terminal back to the shell, and takes it again once the program is continued.
    pub fn suspend(&mut self, events: &Receiver<Event>) -> io::Result<bool> {
        restore();
        system::stop()?;
        self.take(events)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        restore();
    }
}

fn is_taken() -> bool {
    IS_TAKEN.load(Ordering::SeqCst)
}

/// Every step is tried and no failure is reported: the terminal may be gone, and stderr with it.
fn restore() {
    if !IS_TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    let _ = system::unset_modes();
    let _ = execute!(io::stdout(), DisableMouseCapture);
    leave_screen();
    let _ = execute!(io::stdout(), cursor::Show);
    if !system::is_in_background() {
        let _ = terminal::disable_raw_mode();
    }
}

fn leave_screen() {
    let _ = system::leave_screen();
    let _ = execute!(io::stdout(), style::ResetColor, LeaveAlternateScreen);
}

fn restore_on_panic(events: Sender<Event>) {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        report(info);
        let _ = events.send(Event::Quit);
    }));
}

fn read_input(events: Sender<Event>) -> io::Result<()> {
    let read = move || {
        let _ = system::read_input(|event| drop(events.send(event)));
        let _ = events.send(Event::Quit);
    };
    thread::Builder::new().name("input".to_owned()).spawn(read).map(drop)
}
