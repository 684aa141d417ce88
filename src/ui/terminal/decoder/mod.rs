//! From the bytes that a terminal sends to events, however they are split between reads.
//!
//! crossterm's reader will not do: it blocks after a sequence that it does not know, and it takes
//! a terminal's answers, or a sequence split after its first byte, for typed characters.

mod answers;
mod keys;
mod mouse;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crossterm::event::Event as Raw;

use crate::ui::Event;

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// How long Esc waits to see whether it begins a sequence.
const KEY_PATIENCE: Duration = Duration::from_millis(5);
/// How long a sequence or a paste may fall silent before its end counts as lost.
const SEQUENCE_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug, Default)]
pub struct Decoder {
    /// The start of a sequence.
    pending: Vec<u8>,
    /// How many of the pending bytes were already reported as keys, after a time-out. They are kept
    /// in case they begin a sequence whose rest is only slow.
    given_out: usize,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        let mut searched = self.pending.len();
        self.pending.extend(bytes);
        let (mut rest, mut events) = (&self.pending[..], Vec::new());
        while let Some(length) = first_length(rest, std::mem::take(&mut searched)) {
            let (sequence, given_out) = (&rest[..length], std::mem::take(&mut self.given_out));
            let is_typed = length <= 2 || !sequence[1].is_ascii();
            events.extend(decode(if is_typed { &sequence[given_out..] } else { sequence }));
            rest = &rest[length..];
        }
        self.pending.drain(..self.pending.len() - rest.len());
        events
    }

    /// How long a silence may last before [`Self::time_out`] is due.
    pub fn patience(&self) -> Option<Duration> {
        let patience = if self.could_be_key() { KEY_PATIENCE } else { SEQUENCE_PATIENCE };
        (!self.pending.is_empty()).then_some(patience)
    }

    pub fn time_out(&mut self) -> Option<Event> {
        if self.could_be_key() {
            let given_out = std::mem::replace(&mut self.given_out, self.pending.len());
            return decode(&self.pending[given_out..]);
        }
        std::mem::take(self).pending.strip_prefix(PASTE_START).map(paste)
    }

    fn could_be_key(&self) -> bool {
        matches!(self.pending[..], [ESC] | [ESC, ..0x80]) && self.given_out < self.pending.len()
    }
}

/// The length of the first sequence, if all of it is there. The first `searched` bytes are known
/// not to hold its end.
fn first_length(bytes: &[u8], searched: usize) -> Option<usize> {
    match bytes {
        _ if bytes.starts_with(PASTE_START) => {
            let from = searched.saturating_sub(PASTE_END.len());
            let end = bytes[from..].windows(PASTE_END.len()).position(|it| it == PASTE_END)?;
            Some(from + end + PASTE_END.len())
        }
        [ESC] | [ESC, b'_' | b'P'] => None,
        [ESC, ESC, ..] => Some(1),
        // The oldest form of mouse report, and the Linux console's function keys.
        [ESC, b'[', b'M', ..] => (bytes.len() >= 6).then_some(6),
        [ESC, b'[', b'[', ..] => (bytes.len() >= 4).then_some(4),
        [ESC, b'[' | b'O', body @ ..] => {
            // rxvt ends some keys with `$`, but in an answer, which starts with `?`, more follows
            // it.
            let is_last = |byte: &u8| match byte {
                b'$' => !body.starts_with(b"?"),
                _ => !(b' '..=b'?').contains(byte),
            };
            let last = body.iter().position(is_last)?;
            Some(2 + last + usize::from(body[last].is_ascii_graphic()))
        }
        // The answers that are text: about kitty's graphics, and the terminal's name.
        [ESC, b'_', b'G', body @ ..] | [ESC, b'P', b'>', body @ ..] => {
            let end = body.iter().position(u8::is_ascii_control)?;
            match body[end..] {
                [ESC] => None,
                [ESC, b'\\', ..] => Some(3 + end + 2),
                _ => Some(3 + end),
            }
        }
        [ESC, rest @ ..] => Some(1 + character_length(rest)?),
        _ => character_length(bytes),
    }
}

/// The length of the first character, or of the bytes that fail to be one.
fn character_length(bytes: &[u8]) -> Option<usize> {
    let start = &bytes[..bytes.len().min(4)];
    match start.utf8_chunks().next()?.valid().chars().next() {
        Some(character) => Some(character.len_utf8()),
        None => str::from_utf8(start).err()?.error_len(),
    }
}

/// What one whole sequence means, if anything.
fn decode(sequence: &[u8]) -> Option<Event> {
    if let Some(text) = sequence.strip_prefix(PASTE_START) {
        return text.strip_suffix(PASTE_END).map(paste);
    }
    if let Some(answer) = answers::answer(sequence) {
        return Some(Event::Answer(answer));
    }
    let input = match *sequence {
        [ESC, b'[', b'M', code, x, y] => Raw::Mouse(mouse::from_bytes(code, x, y)?),
        [ESC, b'[', b'<', ref body @ .., last] => {
            Raw::Mouse(mouse::from_numbers(&numbers(body)?, last)?)
        }
        [ESC, b'[', b'[', letter] => Raw::Key(keys::console_function(letter)?),
        [ESC, b'[' | b'O', ref body @ .., last] => Raw::Key(keys::special(&numbers(body)?, last)?),
        _ => Raw::Key(keys::typed(str::from_utf8(sequence).ok()?)?),
    };
    Some(Event::Input(input))
}

fn paste(text: &[u8]) -> Event {
    Event::Input(Raw::Paste(String::from_utf8_lossy(text).into_owned()))
}

/// A sequence's parameters, without what follows a colon in each. One left out is 1.
fn numbers(body: &[u8]) -> Option<Vec<i32>> {
    let number = |parameter: &str| match parameter.split(':').next()? {
        "" => Some(1),
        digits => digits.parse().ok(),
    };
    str::from_utf8(body).ok()?.split_terminator(';').map(number).collect()
}
