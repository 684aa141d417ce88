//! A key press, as terminals report it and as people write it.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// A key press, normalised so that it is the same however a terminal reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub code: KeyCode,
    pub modifiers: KeyModifiers,
}

const NAMES: [(&str, KeyCode); 15] = [
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Space", KeyCode::Char(' ')),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
];

const MODIFIERS: [(&str, KeyModifiers); 3] =
    [("Ctrl", KeyModifiers::CONTROL), ("Alt", KeyModifiers::ALT), ("Shift", KeyModifiers::SHIFT)];

impl Key {
    pub const ESC: Self = Self { code: KeyCode::Esc, modifiers: KeyModifiers::NONE };

    /// `None` for a release, which Windows reports after every press.
    pub fn pressed(event: KeyEvent) -> Option<Self> {
        (event.kind != KeyEventKind::Release).then(|| Self::new(event.code, event.modifiers))
    }

    fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        let (ctrl, alt, shift) = (KeyModifiers::CONTROL, KeyModifiers::ALT, KeyModifiers::SHIFT);
        let (code, modifiers) = match code {
            // Windows reports a character typed with AltGr as having Ctrl and Alt.
            KeyCode::Char(_) if modifiers.contains(ctrl | alt) => (code, KeyModifiers::NONE),
            // Some terminals send this byte for Backspace.
            KeyCode::Char('h') if modifiers == ctrl => (KeyCode::Backspace, KeyModifiers::NONE),
            // Shift is dropped, as the character already reflects it. AZERTY's digits are reported
            // with Shift held.
            KeyCode::Char(letter) if modifiers.contains(shift) => {
                (KeyCode::Char(letter.to_ascii_uppercase()), modifiers - shift)
            }
            KeyCode::BackTab => (KeyCode::Tab, modifiers | shift),
            _ => (code, modifiers),
        };
        Self { code, modifiers }
    }

    /// The character that this key types, if it is not a chord.
    pub fn character(self) -> Option<char> {
        self.code.as_char().filter(|_| self.modifiers.is_empty())
    }

    /// This key without Alt, or `None` if Alt is not held. tmux reports Esc quickly followed by a
    /// key as that key with Alt.
    pub fn after_esc(self) -> Option<Self> {
        let modifiers = self.modifiers - KeyModifiers::ALT;
        (modifiers != self.modifiers).then_some(Self { modifiers, ..self })
    }

    pub fn is_ctrl(self, letter: char) -> bool {
        self.modifiers == KeyModifiers::CONTROL && self.code == KeyCode::Char(letter)
    }
}

impl From<char> for Key {
    fn from(character: char) -> Self {
        Self::new(KeyCode::Char(character), KeyModifiers::NONE)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, _) in MODIFIERS.iter().filter(|(_, held)| self.modifiers.contains(*held)) {
            write!(f, "{name}+")?;
        }
        match (NAMES.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (None, KeyCode::Char(letter)) if self.modifiers == KeyModifiers::CONTROL => {
                let shift = if letter.is_ascii_uppercase() { "Shift+" } else { "" };
                write!(f, "{shift}{}", letter.to_ascii_uppercase())
            }
            (None, code) => code.fmt(f),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a key; write one as x, Ctrl+X, Shift+Left, Space or F5")]
pub struct NotAKey(String);

impl FromStr for Key {
    type Err = NotAKey;

    fn from_str(text: &str) -> Result<Self, NotAKey> {
        let (mut rest, mut modifiers) = (text.trim(), KeyModifiers::NONE);
        while let Some((held, after)) = rest.split_once('+')
            && let Some(modifier) = named(&MODIFIERS, held)
        {
            (rest, modifiers) = (after, modifiers | modifier);
        }
        let character = rest.parse::<char>().ok().filter(|c| !c.is_control()).map(|character| {
            // "Ctrl+Z" is how people write Ctrl with z.
            let is_chord = modifiers.contains(KeyModifiers::CONTROL);
            KeyCode::Char(if is_chord { character.to_ascii_lowercase() } else { character })
        });
        let function = || rest.strip_prefix(['F', 'f'])?.parse().ok().map(KeyCode::F);
        let code = character.or_else(|| named(&NAMES, rest)).or_else(function);
        code.map(|code| Self::new(code, modifiers)).ok_or_else(|| NotAKey(text.to_owned()))
    }
}

fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, item)| item)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_written_as_it_is_read() {
        for text in ["z", "Z", "+", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl++", "Shift+Left", "F5", "é"] {
            assert_eq!(text.parse::<Key>().unwrap().to_string(), text);
        }
        assert_eq!("ctrl+z".parse::<Key>().unwrap().to_string(), "Ctrl+Z");
        for text in ["", "Ctrl+", "Hyper+x", "lefty", "\u{1b}"] {
            assert!(text.parse::<Key>().is_err(), "{text:?}");
        }
    }

    #[test]
    fn what_windows_reports_is_brought_to_the_common_form() {
        let press = |c, modifiers| Key::pressed(KeyEvent::new(KeyCode::Char(c), modifiers));
        assert_eq!(press('1', KeyModifiers::SHIFT), Some('1'.into()));
        assert_eq!(press('@', KeyModifiers::CONTROL | KeyModifiers::ALT), Some('@'.into()));
        let release =
            KeyEvent::new_with_kind(KeyCode::Char('1'), KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(Key::pressed(release), None);
    }
}
