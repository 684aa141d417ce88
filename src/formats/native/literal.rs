//! From a place in a string's value to the same place in the file.

/// Maps the byte `offset` in a TOML string's value to an offset in `written`, which is the string
/// as typed, with its quotes and escapes.
pub(super) fn written_offset(written: &str, offset: usize) -> usize {
    let has_escapes = written.starts_with('"');
    let mut rest = match written.strip_prefix("\"\"\"").or(written.strip_prefix("'''")) {
        Some(lines) => lines.strip_prefix('\n').unwrap_or(lines),
        None => written.get(1..).unwrap_or_default(),
    };
    let mut decoded = 0;
    while let Some(letter) = rest.chars().next() {
        let (taken, yielded) = match letter {
            '\\' if has_escapes => escape_lengths(&rest[1..]),
            _ => (letter.len_utf8(), letter.len_utf8()),
        };
        decoded += yielded;
        if decoded > offset {
            break;
        }
        rest = rest.get(taken..).unwrap_or_default();
    }
    written.len() - rest.len()
}

/// An escape's length in bytes as typed and as decoded. `escape` is what follows the backslash.
fn escape_lengths(escape: &str) -> (usize, usize) {
    let figures = match escape.chars().next() {
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        Some(' ' | '\t' | '\n') => return (1 + escape.len() - escape.trim_ascii_start().len(), 0),
        _ => return (2, 1),
    };
    let code = escape.get(1..=figures).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    (2 + figures, code.and_then(char::from_u32).map_or(1, char::len_utf8))
}

#[cfg(test)]
mod tests {
    use toml::de::DeValue;

    use super::*;

    #[test]
    fn a_place_in_a_string_is_found_behind_quotes_and_escapes() {
        let strings = [
            r#""ab!""#,
            r"'a\n!'",
            "'''\né\n!'''",
            r#""\"\u00e9\U0001F600\x41\\!""#,
            "\"\"\"\na \\\n    !\"\"\"",
        ];
        for written in strings {
            let value = DeValue::parse(written).unwrap();
            let offset = value.get_ref().as_str().unwrap().find('!').unwrap();
            assert_eq!(Some(written_offset(written, offset)), written.find('!'), "{written}");
        }
    }
}
