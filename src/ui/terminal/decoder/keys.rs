//! Keys as xterm sends them, and as kitty's protocol does when it only disambiguates.

use crossterm::event::KeyCode::{self, *};
use crossterm::event::{KeyEvent, KeyModifiers};

/// In the order of their bits.
const MODIFIERS: [KeyModifiers; 6] = [
    KeyModifiers::SHIFT,
    KeyModifiers::ALT,
    KeyModifiers::CONTROL,
    KeyModifiers::SUPER,
    KeyModifiers::HYPER,
    KeyModifiers::META,
];

/// kitty numbers the keypad from here: these characters, and then these other keys.
const KEYPAD_START: u32 = 57399;
const KEYPAD_CHARACTERS: &[u8] = b"0123456789./*-+\r=,";
const KEYPAD_OTHERS: [KeyCode; 10] =
    [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete];

/// One character, with Esc before it for Alt.
pub fn typed(text: &str) -> Option<KeyEvent> {
    let (character, alt) = match text.strip_prefix('\x1b') {
        None | Some("") => (text, KeyModifiers::NONE),
        Some(rest) => (rest, KeyModifiers::ALT),
    };
    let character: char = character.parse().ok()?;
    let chord = |plain: u8| KeyEvent::new(Char(plain.into()), alt | KeyModifiers::CONTROL);
    Some(match (code_of(character), character as u8) {
        (Char('\0'), _) => chord(b' '),
        (Char('\x01'..='\x1a'), byte) => chord(byte - 1 + b'a'),
        (Char('\x1c'..='\x1f'), byte) => chord(byte - 0x1c + b'4'),
        (code, _) => KeyEvent::new(code, alt),
    })
}

/// A control sequence with these parameters and this last byte.
pub fn special(numbers: &[i32], last: u8) -> Option<KeyEvent> {
    let (code, modifiers) = match (last, numbers) {
        (b'~', [number, rest @ ..]) => (numbered(u8::try_from(*number).ok()?)?, rest.first()),
        (b'u', [number, rest @ ..]) => (kitty(u32::try_from(*number).ok()?)?, rest.first()),
        _ => (lettered(last)?, numbers.last()),
    };
    let bits = modifiers.map_or(0, |number| number.max(&1) - 1);
    let held = (0..).zip(MODIFIERS).filter(|(bit, _)| bits >> bit & 1 == 1);
    Some(KeyEvent::new(code, held.map(|(_, modifier)| modifier).collect()))
}

pub fn console_function(letter: u8) -> Option<KeyEvent> {
    matches!(letter, b'A'..=b'E').then(|| F(letter - b'A' + 1).into())
}

fn code_of(character: char) -> KeyCode {
    match character {
        '\x1b' => Esc,
        '\r' => Enter,
        '\t' => Tab,
        '\x7f' => Backspace,
        _ => Char(character),
    }
}

fn lettered(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => Up,
        b'B' => Down,
        b'C' => Right,
        b'D' => Left,
        b'F' => End,
        b'H' => Home,
        b'P'..=b'S' => F(letter - b'P' + 1),
        b'Z' => BackTab,
        _ => return None,
    })
}

fn numbered(number: u8) -> Option<KeyCode> {
    Some(match number {
        1 | 7 => Home,
        2 => Insert,
        3 => Delete,
        4 | 8 => End,
        5 => PageUp,
        6 => PageDown,
        11..=15 => F(number - 10),
        17..=21 => F(number - 11),
        23..=26 => F(number - 12),
        28..=29 => F(number - 13),
        31..=34 => F(number - 14),
        _ => return None,
    })
}

/// kitty gives a key its character's number, or else one from Unicode's private range.
fn kitty(number: u32) -> Option<KeyCode> {
    match number {
        57376..KEYPAD_START => Some(F((number - 57376) as u8 + 13)),
        0xe000..=0xf8ff => {
            let characters = KEYPAD_CHARACTERS.iter().map(|&byte| code_of(byte.into()));
            characters.chain(KEYPAD_OTHERS).nth(number.checked_sub(KEYPAD_START)? as usize)
        }
        _ => char::from_u32(number).map(code_of),
    }
}
