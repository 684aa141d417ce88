//! Unpacking lz-string payloads, with a cap: their output can grow with the square of their size.

use std::ops::Range;

use super::{LinkError, MAX_UNPACKED};

/// Unpacks a payload in lz-string's Base64 or URI alphabet, mending the damage that mail and web
/// servers do. A payload marks its own end, so anything may follow it.
pub fn decompress(payload: &str) -> Result<String, LinkError> {
    // A link that ends a sentence drags its punctuation along.
    let payload = payload.trim_end_matches(['=', '.', ',', ')', ';', '!', ' ']);
    let letters = || payload.chars().filter(|letter| !matches!(letter, '\n' | '\r'));
    let sextets: Vec<u8> = letters().map_while(sextet).collect();
    let error = match unpack(&sextets) {
        Ok(text) if text.trim_end().ends_with('}') || !payload.contains(' ') => return Ok(text),
        Ok(_) => LinkError::Mangled,
        Err(LinkError::TooLarge) => return Err(LinkError::TooLarge),
        Err(error) => error,
    };
    // A space was read as a lost `+` above, but it may be a line break that a chat has flattened.
    let unspaced: Vec<u8> = letters().filter(|&it| it != ' ').map_while(sextet).collect();
    let mended = unpack(&unspaced).ok().filter(|text| text.ends_with('}'));
    mended.or_else(|| with_a_slash_restored(&sextets)).ok_or(match letters().nth(sextets.len()) {
        None => error,
        Some('…' | '%') => LinkError::CutOff,
        Some(letter) => LinkError::StrayCharacter(letter),
    })
}

fn sextet(letter: char) -> Option<u8> {
    match letter {
        'A'..='Z' => Some(letter as u8 - b'A'),
        'a'..='z' => Some(letter as u8 - b'a' + 26),
        '0'..='9' => Some(letter as u8 - b'0' + 52),
        '+' | ' ' => Some(62),
        '/' | '-' => Some(63),
        _ => None,
    }
}

/// Tries doubling each `/` in turn, since web servers squeeze `//` in a path to `/`.
fn with_a_slash_restored(sextets: &[u8]) -> Option<String> {
    /// Bounds the work that a hopeless payload can cause.
    const MOST_SEXTETS_READ: usize = 1 << 20;
    const MOST_TRIES: usize = 100;
    let slashes = (0..sextets.len()).filter(|&index| sextets[index] == 63);
    let mut tries = slashes.take(MOST_TRIES.min(MOST_SEXTETS_READ / sextets.len().max(1)));
    tries.find_map(|index| {
        let text = unpack(&[&sextets[..=index], &sextets[index..]].concat()).ok()?;
        text.ends_with('}').then_some(text)
    })
}

fn unpack(sextets: &[u8]) -> Result<String, LinkError> {
    let mut bits = sextets.iter().flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let mut read = |width: u32| {
        (0..width).try_fold(0, |number, place| {
            bits.next().map(|bit| number | usize::from(bit) << place).ok_or(LinkError::CutOff)
        })
    };
    // Each entry is a range of the output. Codes 0 to 2 mean an 8-bit character, a 16-bit character
    // and the end, so their entries are unused.
    let mut table: Vec<Range<usize>> = vec![0..0; 3];
    let mut output: Vec<u16> = Vec::new();
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = output.len();
        match (read(table.len().ilog2() + 1)?, &previous) {
            (code @ (0 | 1), _) => {
                output.push(read(if code == 0 { 8 } else { 16 })? as u16);
                table.push(start..start + 1);
            }
            (2, _) => return Ok(String::from_utf16_lossy(&output)),
            (code, _) if code < table.len() => output.extend_from_within(table[code].clone()),
            (code, Some(previous)) if code == table.len() => {
                output.extend_from_within(previous.clone());
                output.push(output[previous.start]);
            }
            _ => return Err(LinkError::Mangled),
        }
        if output.len() > MAX_UNPACKED {
            return Err(LinkError::TooLarge);
        }
        table.extend(previous.replace(start..output.len()).map(|piece| piece.start..piece.end + 1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpacks_what_another_implementation_packs() {
        for text in ["", "{\"a\":1}", "aaaaaaaa", "é€😀", &"abcab".repeat(500)] {
            assert_eq!(decompress(&lz_str::compress_to_base64(text)).unwrap(), text);
            let other_alphabet = lz_str::compress_to_encoded_uri_component(text);
            assert_eq!(decompress(&other_alphabet).unwrap(), text);
        }
    }

    #[test]
    fn names_the_damage() {
        let payload = lz_str::compress_to_base64("{\"title\":\"A puzzle of some length\"}");
        assert_eq!(decompress(&payload[..20]), Err(LinkError::CutOff));
        assert_eq!(decompress("N4Ig*"), Err(LinkError::StrayCharacter('*')));
        assert_eq!(decompress("N4////////"), Err(LinkError::Mangled));
        let bomb = lz_str::compress_to_base64(vec![97; MAX_UNPACKED + 1]);
        assert_eq!(decompress(&bomb), Err(LinkError::TooLarge));
    }

    #[test]
    fn restores_a_squeezed_slash() {
        let text = "{\u{ffff}\u{fffe}\u{7fff}}";
        let payload = lz_str::compress_to_base64(text);
        assert!(payload.contains("//"), "{payload}");
        assert_eq!(decompress(&payload.replacen("//", "/", 1)).unwrap(), text);
    }
}
