//! Taking over the terminal, and leaving it as it was found on every way out.

#[cfg(unix)]
mod unix;

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::{panic, thread};

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};

use super::Event;

/// Whether our modes are set. A panic on any thread must be able to undo them.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in the player's modes, for as long as this lives.
pub struct Takeover {
    mouse: bool,
}

impl Takeover {
    pub fn vet() -> io::Result<()> {
        let refusal = "playing needs a terminal; `nonomino show PUZZLE` prints one instead";
        if io::stdout().is_terminal() { Ok(()) } else { Err(io::Error::other(refusal)) }
    }

    /// Sends all input, signals and the loss of the terminal to `events`.
    pub fn begin(events: &Sender<Event>, mouse: bool) -> io::Result<Self> {
        #[cfg(unix)]
        unix::watch(events)?;
        restore_on_panic(events.clone());
        // Under NO_COLOR crossterm would wipe bold and reverse too; the theme honours it instead.
        style::force_color_output(true);
        let takeover = Self { mouse };
        takeover.set_modes()?;
        read_input(events.clone())?;
        Ok(takeover)
    }

    /// False after a panic on another thread, whose message a frame would overwrite.
    pub fn is_in_force(&self) -> bool {
        IS_TAKEN.load(Ordering::SeqCst)
    }

    pub fn set_mouse(&mut self, mouse: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.mouse, mouse), mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Hands the terminal back to the shell, and returns once the program is continued.
    pub fn suspend(&self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        unix::stop()?;
        self.set_modes()
    }

    /// Sets the modes afresh, as a shell may have changed them while the program was stopped.
    pub fn renew(&self) -> io::Result<()> {
        restore();
        self.set_modes()
    }

    fn set_modes(&self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        #[cfg(unix)]
        unix::set_modes()?;
        if self.mouse { execute!(io::stdout(), EnableMouseCapture) } else { Ok(()) }
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        restore();
    }
}

/// Every step is tried and no failure is reported: the terminal may be gone, and stderr with it.
fn restore() {
    if !IS_TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    #[cfg(unix)]
    let _ = unix::unset_modes();
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), style::ResetColor, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

fn restore_on_panic(events: Sender<Event>) {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        report(info);
        let _ = events.send(Event::Quit);
    }));
}

/// Reading has a thread of its own because crossterm never returns once the terminal has gone.
fn read_input(events: Sender<Event>) -> io::Result<()> {
    let read = move || {
        while event::read().is_ok_and(|input| events.send(Event::Input(input)).is_ok()) {}
        let _ = events.send(Event::Quit);
    };
    thread::Builder::new().name("input".to_owned()).spawn(read).map(drop)
}
