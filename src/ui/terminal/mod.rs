//! The terminal: events come in, and frames of text and pixels go out.

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix decodes keys, and so needs time-outs"))]
mod decoder;
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has signals"))]
mod event;
pub mod graphics;
mod presenter;
pub mod probe;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;
mod takeover;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{Event as Raw, MouseEvent};
use crossterm::terminal::{self, WindowSize};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub use self::event::Event;
use self::graphics::{CharacterSize, Inset};
use self::presenter::Presenter;
use self::probe::{ASK_CHARACTER_SIZE, Probe, Wish};
use self::takeover::{MouseMode, Takeover};

use crate::puzzle::point;

/// How long the first frame waits for the probe. Answers that come later still count.
const PROBE_PATIENCE: Duration = Duration::from_millis(250);

/// The terminal while we use it. Dropping this hands it back as it was found.
pub struct Terminal {
    takeover: Takeover,
    probe: Probe,
    presenter: Presenter,
    events: Receiver<Event>,
    /// The events that came while the probe's answers were awaited.
    backlog: VecDeque<Event>,
    /// The sender for the input thread, held here until that thread starts.
    unread: Option<Sender<Event>>,
}

impl Terminal {
    pub fn vet() -> io::Result<()> {
        let refusal = "playing needs a terminal; `nonomino show PUZZLE` prints one instead";
        if io::stdout().is_terminal() { Ok(()) } else { Err(io::Error::other(refusal)) }
    }

    /// Input, signals and the loss of the terminal join whatever else comes down the channel.
    pub fn new(sender: Sender<Event>, events: Receiver<Event>) -> io::Result<Self> {
        Ok(Self {
            takeover: Takeover::new(&sender)?,
            probe: Probe::new(),
            presenter: Presenter::new(sender.clone())?,
            events,
            backlog: VecDeque::new(),
            unread: Some(sender),
        })
    }

    /// Sets the terminal up afresh. False if the program is told to end before it can.
    pub fn take(&mut self) -> io::Result<bool> {
        self.presenter.forget();
        self.takeover.take(&self.events)
    }

    /// Hands the terminal to the shell, and takes it again once the program is continued.
    pub fn suspend(&mut self) -> io::Result<bool> {
        takeover::restore();
        system::stop()?;
        self.take()
    }

    /// Hands the terminal to a program that `run` waits for. [`Self::take`] has to follow.
    pub fn lend(&mut self, run: impl FnOnce()) {
        takeover::lend(run);
    }

    /// Makes a frame with `draw`, which is told the size of a character if it may use pixels.
    pub fn draw(
        &mut self,
        wish: Wish,
        wants_mouse: bool,
        draw: impl FnOnce(&mut Buffer, Option<CharacterSize>) -> Option<Inset>,
    ) -> io::Result<()> {
        self.listen(wish)?;
        let window = window_size()?;
        let graphics = self.probe.graphics(wish, &window);
        let character = graphics.map(|graphics| graphics.character);
        self.takeover.set_mouse(match character.filter(|&it| self.probe.has_pixel_mouse(it)) {
            _ if !wants_mouse => MouseMode::Off,
            Some(character) => MouseMode::ByPixel(character),
            None => MouseMode::ByCharacter,
        })?;
        let mut text = Buffer::empty(Rect::new(0, 0, window.columns, window.rows));
        let inset = draw(&mut text, character);
        self.presenter.show(text, inset, graphics);
        Ok(())
    }

    /// `None` if nothing happens within `patience`.
    pub fn next_event(&mut self, patience: Duration) -> Option<Event> {
        let event = self.backlog.pop_front().or_else(|| self.events.recv_timeout(patience).ok())?;
        match (&event, self.takeover.mouse()) {
            (Event::Input(Raw::Mouse(mouse)), MouseMode::ByPixel(character)) => {
                return Some(in_characters(*mouse, character));
            }
            (Event::Answer(answer), _) => self.probe.learn(answer),
            (Event::Resized | Event::Input(Raw::Resize(..)), _) => self.resize(),
            _ => {}
        }
        Some(event)
    }

    /// Asks the probe's questions if it is time to, and makes sure that input is being read.
    fn listen(&mut self, wish: Wish) -> io::Result<()> {
        let questions = self.probe.questions(wish).filter(|_| self.hears_answers());
        if let Some(questions) = &questions {
            takeover::write(questions.as_bytes(), false)?;
        }
        let is_asked = questions.is_some();
        self.unread.take().map_or(Ok(()), |events| read_input(events, is_asked))?;
        let deadline = Instant::now() + PROBE_PATIENCE;
        while is_asked
            && !self.probe.is_answered()
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            match self.events.recv_timeout(left) {
                Ok(Event::Answer(answer)) => self.probe.learn(&answer),
                other => self.backlog.extend(other),
            }
        }
        Ok(())
    }

    fn hears_answers(&self) -> bool {
        system::hears_answers(self.unread.is_none())
    }

    /// Has the next frame drawn whole, and asks for the character size, as the font may have
    /// changed.
    fn resize(&mut self) {
        self.presenter.forget();
        if self.probe.tells_character_size() && self.hears_answers() {
            // The frame that follows will notice a terminal that cannot be written to.
            let _ = takeover::write(ASK_CHARACTER_SIZE.as_bytes(), false);
        }
    }
}

/// The window's size. Its width and height in pixels are 0 if the system does not report them.
fn window_size() -> io::Result<WindowSize> {
    let bare = |(columns, rows)| WindowSize { columns, rows, width: 0, height: 0 };
    terminal::window_size().or_else(|_| terminal::size().map(bare))
}

fn in_characters(mouse: MouseEvent, character: CharacterSize) -> Event {
    let x = (f32::from(mouse.column) + 0.5) / character.width as f32;
    let y = (f32::from(mouse.row) + 0.5) / character.height as f32;
    let mouse = MouseEvent { column: x as u16, row: y as u16, ..mouse };
    Event::PixelMouse(mouse, point(y.fract(), x.fract()))
}

fn read_input(events: Sender<Event>, is_asked: bool) -> io::Result<()> {
    let read = move || {
        let _ = system::read_input(is_asked, |event| drop(events.send(event)));
        let _ = events.send(Event::Quit);
    };
    thread::Builder::new().name("input".to_owned()).spawn(read).map(drop)
}
