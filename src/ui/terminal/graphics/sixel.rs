//! Sixel, as in chapter 14 of the VT330/VT340 Programmer Reference Manual.
//!
//! An image is bands of six rows. Each band is written once for each of its colours, with a
//! character to a column, whose bits say which of the six pixels take that colour.

use std::fmt::Write;

use super::indexed::Indexed;

const BAND: usize = 6;

/// Shows `image` at the cursor.
pub fn encode(Indexed { width, height, palette, indices }: &Indexed) -> String {
    // Square pixels; and what the last band has beyond the image's height is left as it was.
    let mut out = format!("\x1bP0;1q\"1;1;{width};{height}");
    for (register, colour) in palette.iter().enumerate() {
        let [red, green, blue] = colour.map(|part| (u32::from(part) * 100 + 127) / 255);
        let _ = write!(out, "#{register};2;{red};{green};{blue}");
    }
    // For each register, its bits in each column as far as the last that has any.
    let mut columns: Vec<Vec<u8>> = vec![Vec::new(); palette.len()];
    for band in indices.chunks(width * BAND) {
        for (y, row) in band.chunks(*width).enumerate() {
            let mut x = 0;
            for alike in row.chunk_by(u8::eq) {
                let (columns, end) = (&mut columns[usize::from(alike[0])], x + alike.len());
                columns.resize(columns.len().max(end), 0);
                columns[x..end].iter_mut().for_each(|bits| *bits |= 1 << y);
                x = end;
            }
        }
        // The commonest colour is drawn solid, which encodes shortest. The others then cover it.
        columns[0].fill((1 << (band.len() / width)) - 1);
        for (register, columns) in columns.iter_mut().enumerate().filter(|(_, it)| !it.is_empty()) {
            let _ = write!(out, "#{register}");
            columns.chunk_by(u8::eq).for_each(|alike| repeat(alike[0], alike.len(), &mut out));
            columns.clear();
            out.push('$');
        }
        out.pop();
        out.push('-');
    }
    // A new band after the last would move the cursor down, and might scroll.
    out.pop();
    out + "\x1b\\"
}

fn repeat(bits: u8, count: usize, out: &mut String) {
    let character = char::from(b'?' + bits);
    match count {
        ..=3 => out.extend(std::iter::repeat_n(character, count)),
        _ => _ = write!(out, "!{count}{character}"),
    }
}
