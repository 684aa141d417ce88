//! Asking the terminal whether it shows pictures, and choosing how to send them.

use std::env;

use crossterm::terminal::WindowSize;

use super::graphics::{CharacterSize, Graphics, Protocol, kitty};

pub const ASK_CHARACTER_SIZE: &str = "\x1b[16t";
const ASK_NAME: &str = "\x1b[>q";
const ASK_PIXEL_MOUSE: &str = "\x1b[?1016$p";
/// Nearly every terminal answers this, so its answer says that no other is coming.
const ASK_ATTRIBUTES: &str = "\x1b[c";

/// The character size to assume if a protocol is forced and the terminal gives none: the VT340's.
const USUAL_CHARACTER: CharacterSize = CharacterSize { width: 10, height: 20 };
/// The window size in pixels that Windows' ssh reports, whatever the real one is.
const FALSE_WINDOW: (u16, u16) = (640, 480);

/// The `graphics` setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wish {
    #[default]
    Auto,
    Force(Protocol),
    Off,
}

impl Wish {
    pub const ALL: [(&str, Self); 5] = [
        ("auto", Self::Auto),
        ("off", Self::Off),
        ("kitty", Self::Force(Protocol::Kitty)),
        ("sixel", Self::Force(Protocol::Sixel)),
        ("iterm2", Self::Force(Protocol::Iterm2)),
    ];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TerminalReply {
    Kitty,
    Name(String),
    Character(CharacterSize),
    PixelMouse,
    Last { has_sixel: bool },
}

/// What is known of the terminal.
#[derive(Debug, Default)]
pub struct Probe {
    /// tmux and its like lose pictures, and claim protocols that the terminal around them lacks.
    is_multiplexed: bool,
    is_asked: bool,
    is_answered: bool,
    name: String,
    has_kitty: bool,
    has_sixel: bool,
    has_pixel_mouse: bool,
    character: Option<CharacterSize>,
}

impl Probe {
    pub fn new() -> Self {
        let term = env::var("TERM").unwrap_or_default();
        let is_set = |name: &&str| env::var_os(name).is_some_and(|value| !value.is_empty());
        let is_multiplexed = ["TMUX", "STY", "ZELLIJ"].iter().any(is_set)
            || ["tmux", "screen"].iter().any(|name| term.starts_with(name));
        Self { is_multiplexed, ..Self::default() }
    }

    /// What to ask, the first time that the answers matter.
    pub fn questions(&mut self, wish: Wish) -> Option<String> {
        let matters = wish != Wish::Off && !(wish == Wish::Auto && self.is_multiplexed);
        (matters && !std::mem::replace(&mut self.is_asked, true)).then(|| {
            // tmux would take kitty's query for the window's title.
            let kitty = if self.is_multiplexed { "" } else { kitty::QUERY };
            [kitty, ASK_NAME, ASK_CHARACTER_SIZE, ASK_PIXEL_MOUSE, ASK_ATTRIBUTES].concat()
        })
    }

    pub fn learn(&mut self, answer: &TerminalReply) {
        match *answer {
            TerminalReply::Kitty => self.has_kitty = true,
            TerminalReply::Name(ref name) => self.name = name.to_lowercase(),
            TerminalReply::Character(size) => self.character = Some(size),
            TerminalReply::PixelMouse => self.has_pixel_mouse = true,
            TerminalReply::Last { has_sixel } => {
                (self.has_sixel, self.is_answered) = (has_sixel, true)
            }
        }
    }

    pub fn is_answered(&self) -> bool {
        self.is_answered
    }

    pub fn tells_character_size(&self) -> bool {
        self.character.is_some()
    }

    pub fn graphics(&self, wish: Wish, window: &WindowSize) -> Option<Graphics> {
        let character = self.character_size(window);
        let (protocol, character) = match wish {
            Wish::Auto => (self.best_protocol()?, character?),
            Wish::Force(protocol) => (protocol, character.unwrap_or(USUAL_CHARACTER)),
            Wish::Off => return None,
        };
        let is_forgetful = protocol == Protocol::Sixel && self.is_xterm();
        Some(Graphics { protocol, character, is_forgetful })
    }

    /// Whether the mouse can report pixels, and those are surely on the same scale as `character`.
    pub fn has_pixel_mouse(&self, character: CharacterSize) -> bool {
        self.has_pixel_mouse && (self.character == Some(character) || self.is_xterm())
    }

    fn best_protocol(&self) -> Option<Protocol> {
        let is = |names: &[&str]| names.iter().any(|name| self.name.starts_with(name));
        if !self.is_answered || self.is_multiplexed || is(&["tmux", "zellij"]) {
            None
        } else if is(&["iterm2", "wezterm"]) {
            // These terminals, and VS Code's (xterm.js, below), have only a part of kitty's
            // protocol.
            Some(Protocol::Iterm2)
        } else if self.has_kitty && !is(&["xterm.js"]) {
            Some(Protocol::Kitty)
        } else {
            self.has_sixel.then_some(Protocol::Sixel)
        }
    }

    fn is_xterm(&self) -> bool {
        self.name.starts_with("xterm(")
    }

    /// Prefers the window's pixels divided by its characters, which is always current and never
    /// scaled. If that does not divide evenly, the window may include a margin, so the terminal's
    /// own answer is used if it gave one.
    fn character_size(&self, window: &WindowSize) -> Option<CharacterSize> {
        let WindowSize { rows, columns, width, height } = *window;
        let each = |pixels: u16, count: u16| pixels.checked_div(count).map_or(0, u32::from);
        let measured = CharacterSize::new(each(width, columns), each(height, rows));
        let measured = measured.filter(|_| (width, height) != FALSE_WINDOW);
        let exact = measured.filter(|_| width % columns == 0 && height % rows == 0);
        exact.or(self.character).or(measured)
    }
}
