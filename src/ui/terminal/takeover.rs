//! Setting the terminal's modes, and leaving it as it was found on every way out.

use std::io::{self, Write};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::Print;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};

use super::graphics::{CharacterSize, kitty};
use super::system;
use crate::ui::Event;

/// How often a program in the background looks whether it has the terminal. No signal says so.
pub const BACKGROUND_NAP: Duration = Duration::from_millis(50);

const PIXEL_MOUSE_ON: &str = "\x1b[?1016h";
const PIXEL_MOUSE_OFF: &str = "\x1b[?1016l";

// What `restore` has to undo. These are statics so that a panic on any thread can undo it.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_PIXEL_MOUSE: AtomicBool = AtomicBool::new(false);
static HAS_LASTING_IMAGES: AtomicBool = AtomicBool::new(false);

/// Whether a program that we started has the terminal.
pub static IS_LENT: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseMode {
    Off,
    ByCharacter,
    ByPixel(CharacterSize),
}

/// The right to the terminal, which is handed back when this is dropped.
pub struct Takeover {
    mouse: MouseMode,
}

impl Takeover {
    pub fn new(events: &Sender<Event>) -> io::Result<Self> {
        system::watch_signals(events.clone())?;
        restore_on_panic(events.clone());
        // Under NO_COLOR crossterm would wipe bold and reverse too; the theme honours it instead.
        style::force_color_output(true);
        Ok(Self { mouse: MouseMode::Off })
    }

    /// Sets our modes, once the program is in the foreground. False if it is told to end first.
    ///
    /// Modes that are in force are set again but never lifted, as input may be on its way.
    pub fn take(&mut self, events: &Receiver<Event>) -> io::Result<bool> {
        while system::is_in_background() {
            if let Ok(Event::Quit | Event::Crashed) = events.recv_timeout(BACKGROUND_NAP) {
                return Ok(false);
            }
        }
        terminal::enable_raw_mode()?;
        // No frame may land on the shell's screen.
        let _turn = io::stdout().lock();
        if IS_TAKEN.swap(true, Ordering::SeqCst) {
            leave_screen();
        }
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        system::set_modes()?;
        capture_mouse(self.mouse)?;
        Ok(true)
    }

    pub fn mouse(&self) -> MouseMode {
        self.mouse
    }

    pub fn set_mouse(&mut self, mouse: MouseMode) -> io::Result<()> {
        match std::mem::replace(&mut self.mouse, mouse) {
            before if before == mouse || !is_taken() => Ok(()),
            MouseMode::Off => capture_mouse(mouse),
            _ => release_mouse().and_then(|()| capture_mouse(mouse)),
        }
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        restore();
    }
}

/// Writes to the terminal, unless that has been handed back, to the shell or for a panic's message.
/// `leaves_images` says that there may be kitty images to delete on leaving.
pub fn write(bytes: &[u8], leaves_images: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if !is_taken() {
        return Ok(());
    }
    HAS_LASTING_IMAGES.fetch_or(leaves_images, Ordering::SeqCst);
    out.write_all(bytes).and_then(|()| out.flush())
}

pub fn lend(run: impl FnOnce()) {
    restore();
    IS_LENT.store(true, Ordering::SeqCst);
    run();
    IS_LENT.store(false, Ordering::SeqCst);
}

pub fn is_taken() -> bool {
    IS_TAKEN.load(Ordering::SeqCst)
}

/// Every step is tried and no failure is reported: the terminal may be gone, and stderr with it.
pub fn restore() {
    // A frame that is being written gets to its end first.
    let _turn = io::stdout().lock();
    if !IS_TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    let _ = system::unset_modes();
    let _ = release_mouse();
    leave_screen();
    let _ = execute!(io::stdout(), cursor::Show);
    if !system::is_in_background() {
        let _ = terminal::disable_raw_mode();
    }
}

fn leave_screen() {
    if HAS_LASTING_IMAGES.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), Print(kitty::DELETE_ALL));
    }
    let _ = system::leave_screen();
    let _ = execute!(io::stdout(), style::ResetColor, LeaveAlternateScreen);
}

fn capture_mouse(mouse: MouseMode) -> io::Result<()> {
    match mouse {
        MouseMode::Off => Ok(()),
        MouseMode::ByCharacter => execute!(io::stdout(), EnableMouseCapture),
        MouseMode::ByPixel(_) => {
            HAS_PIXEL_MOUSE.store(true, Ordering::SeqCst);
            execute!(io::stdout(), EnableMouseCapture, Print(PIXEL_MOUSE_ON))
        }
    }
}

fn release_mouse() -> io::Result<()> {
    if HAS_PIXEL_MOUSE.swap(false, Ordering::SeqCst) {
        execute!(io::stdout(), Print(PIXEL_MOUSE_OFF))?;
    }
    execute!(io::stdout(), DisableMouseCapture)
}

fn restore_on_panic(events: Sender<Event>) {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        report(info);
        let _ = events.send(Event::Crashed);
    }));
}
