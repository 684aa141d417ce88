//! What opens over any screen: the help, the palette, the settings and messages.

use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::text::Span;

use super::commands::{Command, ScreenName, entries, sections};
use super::input::Input;
use super::preferences::{Preferences, Setting};
use super::widgets::{Menu, MenuItem, Popup, Reply, Scroll, WrappedText, rows_moved};
use crate::english::sentence;
use crate::grid::Step;

/// Terminals this wide have room for the help in two columns.
const TWO_COLUMNS: u16 = 116;
const FEWEST_FOR_KEYS: usize = 9;

pub enum Overlay {
    Help(ScreenName, Scroll),
    Palette(Menu<Command>),
    Settings(Menu<Setting>),
    Message { title: &'static str, paragraphs: Vec<String>, scroll: Scroll },
}

pub enum OverlayRequest {
    Run(Command),
    Change { setting: Setting, forwards: bool },
}

impl Overlay {
    pub fn palette(screen: ScreenName, preferences: &Preferences) -> Self {
        let is_listed =
            |command| !matches!(command, Command::Move(_) | Command::Extend(_) | Command::Palette);
        let items = entries(screen).filter(|entry| is_listed(entry.command)).map(|entry| {
            let keys = preferences.keymap.keys(entry.command).iter().take(2).join(" ");
            MenuItem {
                name: entry.name.to_owned(),
                ..MenuItem::new(entry.command, entry.about, keys)
            }
        });
        Self::Palette(Menu::new(items).searchable())
    }

    pub fn settings() -> Self {
        Self::Settings(Menu::new(Setting::all().map(|it| MenuItem::new(it, it.about(), ""))))
    }

    pub fn message(title: &'static str, paragraphs: Vec<String>) -> Self {
        Self::Message { title, paragraphs, scroll: Scroll::default() }
    }

    pub fn handle(&mut self, input: &Input) -> Reply<OverlayRequest> {
        match self {
            Self::Help(_, scroll) | Self::Message { scroll, .. } => {
                match (rows_moved(input, scroll.page()), input) {
                    (Some(rows), _) => scroll.by(rows),
                    (None, Input::Key(..)) => return Reply::Close,
                    (None, _) if input.click().is_some() => return Reply::Close,
                    (None, _) => {}
                }
                Reply::Stay
            }
            Self::Palette(menu) => menu.handle(input).map(OverlayRequest::Run),
            Self::Settings(menu) => match (input.command(), menu.chosen()) {
                (Some(Command::Settings), _) => Reply::Close,
                (Some(Command::Move(side @ (Step::E | Step::W))), Some(setting)) => {
                    Reply::Done(OverlayRequest::Change { setting, forwards: side == Step::E })
                }
                _ => menu
                    .handle(input)
                    .map(|setting| OverlayRequest::Change { setting, forwards: true }),
            },
        }
    }

    pub fn draw(&mut self, preferences: &Preferences, buffer: &mut Buffer) {
        let theme = &preferences.theme;
        match self {
            Self::Help(screen, scroll) => {
                let width = if buffer.area.width >= TWO_COLUMNS { 140 } else { 76 };
                let popup =
                    Popup { title: "Help", keys: &[("↑↓", "scroll"), ("Esc", "close")], width };
                let mut wrapped = popup.wrapped(theme, buffer.area);
                write_help(&mut wrapped, *screen, preferences);
                popup.show(&wrapped, scroll, buffer);
            }
            Self::Palette(menu) => {
                let keys = &[("type", "to search"), ("Enter", "run"), ("Esc", "close")];
                menu.draw(&Popup { title: "Commands", keys, width: 66 }, theme, buffer);
            }
            Self::Settings(menu) => {
                for item in &mut menu.items {
                    preferences.value(item.value).clone_into(&mut item.detail);
                }
                let keys = &[("←→", "change"), ("Esc", "close")];
                menu.draw(&Popup { title: "Settings", keys, width: 52 }, theme, buffer);
            }
            Self::Message { title, paragraphs, scroll } => {
                let popup = Popup { title, keys: &[("Esc", "close")], width: 68 };
                let mut wrapped = popup.wrapped(theme, buffer.area);
                for paragraph in paragraphs {
                    wrapped.gap();
                    wrapped.text(&sentence(paragraph), theme.text);
                }
                popup.show(&wrapped, scroll, buffer);
            }
        }
    }
}

fn write_help(wrapped: &mut WrappedText, screen: ScreenName, preferences: &Preferences) {
    let theme = wrapped.theme;
    let columns = if wrapped.width >= usize::from(TWO_COLUMNS - 4) { 2 } else { 1 };
    let width = (wrapped.width - 2 * (columns - 1)) / columns;
    let blocks = sections(&preferences.keymap, &[screen]).into_iter().map(|section| {
        let mut block = WrappedText::new(theme, width as u16);
        block.heading(section.title, theme.title);
        let rows = section.condensed().rows.into_iter().map(|row| match &row.keys[..] {
            [] => (format!(":{}", row.name), row.about),
            keys => (keys.iter().take(2).join(" "), row.about),
        });
        let rows = rows.collect_vec();
        let widest = rows.iter().map(|(keys, _)| keys.len()).fold(FEWEST_FOR_KEYS, usize::max);
        for (keys, about) in rows {
            block.item(Span::styled(format!("{keys:widest$} "), theme.key), about, theme.text);
        }
        block.gap();
        block.lines
    });
    wrapped.columns(blocks.collect(), columns, width);
}
