//! Which screen is showing, and who gets each event. It needs no terminal.

use std::time::Duration;

use crossterm::event::{Event as Raw, MouseEventKind};
use ratatui::buffer::Buffer;

use super::commands::{Command, Key, Screen};
use super::event::{Input, Pointer};
use super::library::Library;
use super::overlay::{Overlay, Request};
use super::play::Play;
use super::preferences::Preferences;
use super::terminal::graphics::{CharacterSize, Inset};
use super::terminal::probe::Wish;
use super::widgets::Reply;
use super::{Event, Start};
use crate::coach::worker::Wake;
use crate::store::{Flag, Home};

/// What the loop is to do after an event, from the least pressing up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flow {
    /// Nothing has changed.
    Idle,
    Draw,
    /// Set the terminal up afresh, and draw all of it.
    Redraw,
    Suspend,
    Quit,
    Crash,
}

/// What every screen works with.
pub struct Context {
    pub home: Home,
    pub preferences: Preferences,
    pub wake: Wake,
}

/// A game lies over the library, if it was opened from there.
pub struct App {
    context: Context,
    library: Option<Library>,
    play: Option<Play>,
    overlay: Option<Overlay>,
}

impl App {
    /// `wake` is called from other threads when [`Event::Wake`] is due.
    pub fn new(home: Home, start: Start, wake: Wake) -> Self {
        let preferences = Preferences::new(home.settings(), &home);
        let problems = preferences.settings.problems.clone();
        let overlay = (!problems.is_empty()).then(|| Overlay::message("Settings", problems));
        let context = Context { home, preferences, wake };
        let (library, play) = match start {
            Start::Library => (Some(Library::new(&context)), None),
            Start::Puzzle { puzzle, origin } => {
                (None, Some(Play::new(context.home.open(puzzle, origin.as_deref()), &context)))
            }
        };
        Self { context, library, play, overlay }
    }

    pub fn handle(&mut self, event: Event) -> Flow {
        let flow = match event {
            Event::Input(Raw::Key(key)) => Key::pressed(key).map_or(Flow::Idle, |k| self.press(k)),
            Event::Input(Raw::Mouse(mouse)) => self.point(Pointer::new(mouse, None)),
            Event::PixelMouse(mouse, within) => self.point(Pointer::new(mouse, Some(within))),
            Event::Input(Raw::Paste(text)) => self.take(&Input::Paste(text)),
            Event::Input(_) | Event::Resized | Event::Answer(_) => Flow::Draw,
            Event::Wake => {
                self.play.iter_mut().for_each(Play::keep_notes);
                Flow::Draw
            }
            Event::Suspend => Flow::Suspend,
            Event::Continued => Flow::Redraw,
            Event::Quit => Flow::Quit,
            Event::Crashed => Flow::Crash,
        };
        if let (Some(library), None) = (&mut self.library, &self.play) {
            self.play = library.collect(&self.context);
        }
        if let Some(play) = &mut self.play {
            play.catch_up(&self.context);
        }
        flow
    }

    /// `pixels` is the size of a character, if the terminal shows pictures. Returns the frame's.
    pub fn draw(&mut self, buffer: &mut Buffer, pixels: Option<CharacterSize>) -> Option<Inset> {
        self.context.preferences.set_pixels(pixels, &self.context.home);
        let preferences = &self.context.preferences;
        buffer.set_style(buffer.area, preferences.theme.text);
        let inset = match (&mut self.play, &mut self.library) {
            (Some(play), _) => play.draw(preferences, buffer),
            (None, Some(library)) => library.draw(preferences, buffer),
            (None, None) => None,
        };
        if let Some(overlay) = &mut self.overlay {
            overlay.draw(preferences, buffer);
        }
        preferences.theme.adapt(buffer);
        inset
    }

    /// How soon the screen changes by itself, if it does.
    pub fn next_tick(&self) -> Option<Duration> {
        self.play.as_ref().and_then(Play::next_tick)
    }

    /// Whether the verdict on the latest move is still to come.
    #[cfg(any(test, feature = "internals"))]
    pub fn is_judging(&self) -> bool {
        self.play.as_ref().is_some_and(Play::is_judging)
    }

    /// Whether a search or a download is still to answer.
    #[cfg(any(test, feature = "internals"))]
    pub fn is_searching(&self) -> bool {
        self.play.as_ref().is_some_and(Play::is_searching)
            || self.library.as_ref().is_some_and(Library::is_busy)
    }

    #[cfg(test)]
    pub(super) fn play(&self) -> Option<&Play> {
        self.play.as_ref()
    }

    pub fn wanted_graphics(&self) -> Wish {
        self.context.preferences.graphics
    }

    pub fn wants_mouse(&self) -> bool {
        self.context.preferences.is_on(Flag::Mouse)
    }

    /// Keeps the clock and the solver from running while the player is away.
    pub fn while_paused<T>(&mut self, away: impl FnOnce() -> T) -> T {
        match &mut self.play {
            Some(play) => play.while_paused(&self.context, away),
            None => away(),
        }
    }

    /// Puts the game away, and says what could not be saved.
    pub fn close(&mut self) -> Option<String> {
        self.play.take()?.close().err()
    }

    fn screen(&self) -> Screen {
        if self.play.is_some() { Screen::Game } else { Screen::Library }
    }

    fn press(&mut self, key: Key) -> Flow {
        match (self.context.preferences.keymap.command(self.screen(), key), key.after_esc()) {
            (None, Some(key)) => self.press(Key::ESC).max(self.press(key)),
            // These hold even while a dialog is open, unless it could take them as text.
            (Some(command @ (Command::Quit | Command::Suspend | Command::Redraw)), _)
                if key.character().is_none() =>
            {
                self.run(command)
            }
            (command, _) => self.take(&Input::Key(key, command)),
        }
    }

    fn point(&mut self, pointer: Pointer) -> Flow {
        match pointer.kind {
            MouseEventKind::Moved => Flow::Idle,
            _ => self.take(&Input::Mouse(pointer)),
        }
    }

    fn take(&mut self, input: &Input) -> Flow {
        let command = match (&mut self.overlay, &mut self.play, &mut self.library) {
            (Some(overlay), ..) => {
                let reply = overlay.handle(input);
                self.answer(reply)
            }
            (None, Some(play), _) => play.take(input, &mut self.context),
            (None, None, Some(library)) => library.take(input, &self.context),
            (None, None, None) => None,
        };
        command.map_or(Flow::Draw, |command| self.run(command))
    }

    fn answer(&mut self, reply: Reply<Request>) -> Option<Command> {
        match reply {
            Reply::Stay => {}
            Reply::Close => self.overlay = None,
            Reply::Done(Request::Run(command)) => {
                self.overlay = None;
                return Some(command);
            }
            Reply::Done(Request::Change { setting, forwards }) => {
                let Context { home, preferences, .. } = &mut self.context;
                if let Err(cause) = preferences.change(setting, forwards, home) {
                    let trouble = format!("That holds for now, but it cannot be kept: {cause}");
                    self.overlay = Some(Overlay::message("Settings", vec![trouble]));
                }
            }
        }
        None
    }

    fn run(&mut self, command: Command) -> Flow {
        let (screen, preferences) = (self.screen(), &self.context.preferences);
        match (command, &mut self.play, &mut self.library) {
            (Command::Help, ..) => self.overlay = Some(Overlay::Help(screen, Default::default())),
            (Command::Palette, ..) => self.overlay = Some(Overlay::palette(screen, preferences)),
            (Command::Settings, ..) => self.overlay = Some(Overlay::settings()),
            (Command::Redraw, ..) => return Flow::Redraw,
            (Command::Suspend, ..) => return Flow::Suspend,
            (Command::Leave, Some(_), Some(_)) => self.return_to_library(),
            (Command::Leave | Command::Quit, ..) => return Flow::Quit,
            (_, Some(play), _) => play.run(command, preferences),
            (_, None, Some(library)) => library.run(command, &self.context),
            (_, None, None) => {}
        }
        Flow::Draw
    }

    fn return_to_library(&mut self) {
        let title = self.play.as_ref().and_then(|play| play.game().puzzle().title.clone());
        self.overlay = self.close().map(|trouble| Overlay::message("Not saved", vec![trouble]));
        if let Some(library) = &mut self.library {
            library.refresh(title.as_deref(), &self.context);
        }
    }
}
