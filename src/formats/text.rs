//! Text as editors really save it, and text that is safe to show.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A file's text, whether it was saved as UTF-8, as UTF-16 or in the Western Windows code page.
pub fn decode(bytes: &[u8]) -> String {
    // Our files start with ASCII, so where the zero bytes fall gives unmarked UTF-16 away.
    let unmarked = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => WINDOWS_1252,
    };
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((unmarked, 0));
    encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned()
}

/// `text` without a byte-order mark, and with `\n` for every sort of line ending.
pub fn with_plain_lines(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Whether a terminal would act on the character instead of showing it.
pub fn is_control(letter: char) -> bool {
    let overrides_direction = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || overrides_direction
}

/// `text` with no control code but the line break.
pub fn printable(text: &str) -> String {
    let shown = |letter| match letter {
        '\n' => Some('\n'),
        '\t' => Some(' '),
        _ => Some(letter).filter(|&letter| !is_control(letter)),
    };
    text.chars().filter_map(shown).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_alike() {
        let text = "title = \"Café\"";
        let units = || text.encode_utf16();
        let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
        let saved = [
            text.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            [&b"\xff\xfe"[..], &little].concat(),
            [&b"\xfe\xff"[..], &big].concat(),
            little,
            big,
            b"title = \"Caf\xe9\"".to_vec(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes), text, "{bytes:?}");
        }
    }

    #[test]
    fn control_codes_are_dropped() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}\r\n\té"), "a[2J\n é");
    }
}
