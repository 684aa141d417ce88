//! What a terminal answers to the probe's questions.

use super::numbers;
use crate::ui::terminal::graphics::CharacterSize;
use crate::ui::terminal::probe::TerminalReply;

const STRING_END: &[u8] = b"\x1b\\";
const SIXEL_ATTRIBUTE: i32 = 4;

pub fn answer(sequence: &[u8]) -> Option<TerminalReply> {
    let between = |start: &[u8], end: &[u8]| sequence.strip_prefix(start)?.strip_suffix(end);
    if let Some(body) = between(b"\x1b_G", STRING_END) {
        body.ends_with(b";OK").then_some(TerminalReply::Kitty)
    } else if let Some(name) = between(b"\x1bP>|", STRING_END) {
        Some(TerminalReply::Name(String::from_utf8_lossy(name).into_owned()))
    } else if let Some(body) = between(b"\x1b[6;", b"t") {
        let [height, width] = numbers(body)?[..] else { return None };
        CharacterSize::new(width.try_into().ok()?, height.try_into().ok()?)
            .map(TerminalReply::Character)
    } else if let Some(state) = between(b"\x1b[?1016;", b"$y") {
        // 1 and 2 mean that the mode is set or reset. Other states mean that it is unknown to the
        // terminal, or cannot be changed.
        matches!(state, b"1" | b"2").then_some(TerminalReply::PixelMouse)
    } else {
        // The first number is the class of terminal.
        let attributes = numbers(between(b"\x1b[?", b"c")?)?;
        Some(TerminalReply::Last { has_sixel: attributes.get(1..)?.contains(&SIXEL_ATTRIBUTE) })
    }
}
