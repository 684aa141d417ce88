//! The stack of screens, and who gets each event. It needs no terminal.

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{Event as Raw, MouseEventKind};
use ratatui::buffer::Buffer;

use super::Event;
use super::commands::{Command, Key};
use super::editor::Editor;
use super::input::{Input, Pointer};
use super::library::Library;
use super::overlay::{Overlay, OverlayRequest};
use super::play::Play;
use super::preferences::Preferences;
use super::screen::{Context, Screen};
use super::terminal::graphics::{CharacterSize, Inset};
use super::terminal::probe::Wish;
use super::widgets::{ExternalEditor, Reply};
use crate::coach::worker::Wake;
use crate::puzzle::Puzzle;
use crate::store::{Flag, Home, OwnPuzzle};

/// What the loop is to do after an event, from the least pressing up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flow {
    /// Nothing has changed.
    Idle,
    Draw,
    /// Set the terminal up afresh, and draw all of it.
    Redraw,
    /// Hand the terminal back, and call [`App::run_external_editor`].
    Lend,
    Suspend,
    Quit,
    Crash,
}

/// What the player sees first.
pub enum Start {
    Library,
    /// `origin` is the file, link or bundled name that the puzzle came from.
    Puzzle {
        puzzle: Arc<Puzzle>,
        origin: Option<String>,
    },
    Editor(Box<OwnPuzzle>),
}

pub struct App {
    context: Context,
    /// The open screens, each opened from the one before. Leaving the only one left quits.
    screens: Vec<Box<dyn Screen>>,
    overlay: Option<Overlay>,
}

impl App {
    /// `wake` is called from other threads when [`Event::Wake`] is due.
    pub fn new(home: Home, start: Start, wake: Wake) -> Self {
        let preferences = Preferences::new(home.settings(), &home);
        let problems = preferences.settings.problems.clone();
        let overlay = (!problems.is_empty()).then(|| Overlay::message("Settings", problems));
        let context = Context { home, preferences, wake };
        let first: Box<dyn Screen> = match start {
            Start::Editor(own) => Box::new(Editor::new(*own, &context)),
            Start::Library => Box::new(Library::new(&context)),
            Start::Puzzle { puzzle, origin } => {
                Box::new(Play::new(context.home.open(puzzle, origin.as_deref()), &context))
            }
        };
        Self { context, screens: vec![first], overlay }
    }

    pub fn handle(&mut self, event: Event) -> Flow {
        let flow = match event {
            Event::Input(Raw::Key(key)) => Key::pressed(key).map_or(Flow::Idle, |k| self.press(k)),
            Event::Input(Raw::Mouse(mouse)) => self.point(Pointer::new(mouse, None)),
            Event::PixelMouse(mouse, within) => self.point(Pointer::new(mouse, Some(within))),
            Event::Input(Raw::Paste(text)) => self.take(&Input::Paste(text)),
            Event::Input(_) | Event::Resized | Event::Answer(_) => Flow::Draw,
            Event::Wake => {
                self.screens.last_mut().into_iter().for_each(|screen| screen.tick());
                Flow::Draw
            }
            Event::Suspend => Flow::Suspend,
            Event::Continued => Flow::Redraw,
            Event::Quit => Flow::Quit,
            Event::Crashed => Flow::Crash,
        };
        while let Some(next) = self.screens.last_mut().and_then(|top| top.catch_up(&self.context)) {
            self.screens.push(next);
        }
        if self.due_editor().is_some() { flow.max(Flow::Lend) } else { flow }
    }

    /// Draws a frame. `pixels` is the size of a character, if the terminal shows pictures. Returns
    /// the frame's picture, if it has one.
    pub fn draw(&mut self, buffer: &mut Buffer, pixels: Option<CharacterSize>) -> Option<Inset> {
        self.context.preferences.set_pixels(pixels, &self.context.home);
        let preferences = &self.context.preferences;
        buffer.set_style(buffer.area, preferences.theme.text);
        let inset = self.screens.last_mut()?.draw(preferences, buffer);
        if let Some(overlay) = &mut self.overlay {
            overlay.draw(preferences, buffer);
        }
        preferences.theme.adapt(buffer);
        inset
    }

    /// How soon the screen changes by itself, if it does.
    pub fn next_tick(&self) -> Option<Duration> {
        self.screens.last()?.next_tick()
    }

    /// Whether the verdict on the latest move is still to come.
    #[cfg(any(test, feature = "internals"))]
    pub fn is_judging(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_judging())
    }

    /// Whether a search or a download is still to answer.
    #[cfg(any(test, feature = "internals"))]
    pub fn is_searching(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_searching())
    }

    #[cfg(test)]
    pub(super) fn top<S: Screen>(&self) -> Option<&S> {
        (self.screens.last()?.as_ref() as &dyn std::any::Any).downcast_ref()
    }

    pub fn wanted_graphics(&self) -> Wish {
        self.context.preferences.graphics
    }

    pub fn wants_mouse(&self) -> bool {
        self.context.preferences.is_on(Flag::Mouse)
    }

    /// Calls `away`, during which another program has the terminal.
    pub fn while_away(&mut self, away: &mut dyn FnMut()) {
        if let Some(screen) = self.screens.last_mut() {
            screen.while_away(&self.context, away);
        }
    }

    /// Runs the editor that [`Flow::Lend`] was for.
    pub fn run_external_editor(&mut self) {
        self.due_editor().into_iter().for_each(ExternalEditor::run);
    }

    /// Closes every screen, and says what could not be saved.
    pub fn close(&mut self) -> Option<String> {
        let troubles = self.screens.drain(..).rev().filter_map(|screen| screen.close().err());
        troubles.reduce(|earlier, later| format!("{earlier}; {later}"))
    }

    fn due_editor(&mut self) -> Option<&mut ExternalEditor> {
        self.screens.last_mut()?.external_editor().filter(|editor| editor.is_due())
    }

    fn press(&mut self, key: Key) -> Flow {
        let keymap = &self.context.preferences.keymap;
        let command = self.screens.last().and_then(|screen| keymap.command(screen.name(), key));
        match (command, key.after_esc()) {
            (None, Some(key)) => self.press(Key::ESC).max(self.press(key)),
            // These commands work even while a dialog is open, unless their key types a character.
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
        let command = match &mut self.overlay {
            Some(overlay) => {
                let reply = overlay.handle(input);
                self.answer(reply)
            }
            None => self.screens.last_mut().and_then(|top| top.take(input, &mut self.context)),
        };
        command.map_or(Flow::Draw, |command| self.run(command))
    }

    fn answer(&mut self, reply: Reply<OverlayRequest>) -> Option<Command> {
        match reply {
            Reply::Stay => {}
            Reply::Close => self.overlay = None,
            Reply::Done(OverlayRequest::Run(command)) => {
                self.overlay = None;
                return Some(command);
            }
            Reply::Done(OverlayRequest::Change { setting, forwards }) => {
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
        let Some((screen, beneath)) = self.screens.split_last_mut() else { return Flow::Quit };
        let (name, preferences) = (screen.name(), &self.context.preferences);
        match command {
            Command::Help => self.overlay = Some(Overlay::Help(name, Default::default())),
            Command::Palette => self.overlay = Some(Overlay::palette(name, preferences)),
            Command::Settings => self.overlay = Some(Overlay::settings()),
            Command::Redraw => return Flow::Redraw,
            Command::Suspend => return Flow::Suspend,
            Command::Leave if !beneath.is_empty() => self.leave(),
            Command::Leave | Command::Quit => return Flow::Quit,
            _ => screen.run(command, &self.context),
        }
        Flow::Draw
    }

    /// Closes the top screen.
    fn leave(&mut self) {
        let Some(screen) = self.screens.pop() else { return };
        let title = screen.title();
        self.overlay = screen.close().err().map(|cause| Overlay::message("Not saved", vec![cause]));
        if let Some(screen) = self.screens.last_mut() {
            screen.uncover(title.as_deref(), &self.context);
        }
    }
}
