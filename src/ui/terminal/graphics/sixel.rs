//! Sixel, as in chapter 14 of the VT330/VT340 Programmer Reference Manual.
//!
//! An image is bands of six rows. Each band is written once for each of its colours, with a
//! character to a column, whose bits say which of the six pixels have that colour.

use std::cmp::Reverse;
use std::fmt::Write;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

type Rgba = [u8; 4];

const BAND: usize = 6;
/// The fewest registers that a terminal of today has.
const MOST_COLOURS: usize = 256;
/// A colour that runs this far is a ground, which must match from one tile to the next.
const GROUND_RUN: usize = 6;
/// Any other is only the soft edge of a shape, and may be off by this much in each part.
const CLOSE_ENOUGH: u8 = 14;

/// Pixels of one colour, side by side.
struct Run {
    row: usize,
    columns: Range<usize>,
    /// An index of the image's [`Shade`]s.
    shade: usize,
}

/// One of the image's colours, and how much it matters.
struct Shade {
    colour: Rgba,
    is_ground: bool,
    pixels: usize,
}

/// Shows opaque `pixels` at the cursor.
pub fn encode(pixels: &Pixmap) -> String {
    let (runs, shades) = runs(pixels);
    let (palette, registers) = palette(&shades);
    // Square pixels; and what the last band has beyond the image's height is left as it was.
    let mut out = format!("\x1bP0;1q\"1;1;{};{}", pixels.width(), pixels.height());
    for (register, colour) in palette.iter().enumerate() {
        let [red, green, blue, _] = colour.map(|part| (u32::from(part) * 100 + 127) / 255);
        let _ = write!(out, "#{register};2;{red};{green};{blue}");
    }
    // For each register, its bits in each column as far as the last that has any.
    let mut columns: Vec<Vec<u8>> = vec![Vec::new(); palette.len()];
    for band in runs.chunk_by(|a, b| a.row / BAND == b.row / BAND) {
        for run in band {
            let (columns, bit) = (&mut columns[registers[run.shade]], 1 << (run.row % BAND));
            columns.resize(columns.len().max(run.columns.end), 0);
            columns[run.columns.clone()].iter_mut().for_each(|bits| *bits |= bit);
        }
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

fn runs(pixels: &Pixmap) -> (Vec<Run>, Vec<Shade>) {
    let (mut runs, mut shades, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
    let rows = pixels.data().as_chunks().0.chunks(pixels.width() as usize);
    for (row, pixels) in rows.enumerate() {
        let mut start = 0;
        for alike in pixels.chunk_by(Rgba::eq) {
            let shade = *known.entry(u32::from_le_bytes(alike[0])).or_insert_with(|| {
                shades.push(Shade { colour: alike[0], is_ground: false, pixels: 0 });
                shades.len() - 1
            });
            shades[shade].is_ground |= alike.len() >= GROUND_RUN;
            shades[shade].pixels += alike.len();
            runs.push(Run { row, columns: start..start + alike.len(), shade });
            start += alike.len();
        }
    }
    (runs, shades)
}

/// The colours to use, and the register of each shade. Dithering would speckle the digits.
fn palette(shades: &[Shade]) -> (Vec<Rgba>, Vec<usize>) {
    let (mut palette, mut registers) = (Vec::<Rgba>::new(), vec![0; shades.len()]);
    let by_weight = (0..).zip(shades).sorted_by_key(|(_, it)| Reverse((it.is_ground, it.pixels)));
    for (index, shade) in by_weight {
        // Half of the registers are saved for colours that are like no other.
        let is_exact = shade.is_ground && palette.len() < MOST_COLOURS / 2;
        let nearest = palette.iter().map(|&it| difference(it, shade.colour)).zip(0..).min();
        registers[index] = match nearest {
            Some((gap, register)) if gap <= CLOSE_ENOUGH && !is_exact => register,
            Some((_, register)) if palette.len() == MOST_COLOURS => register,
            _ => {
                palette.push(shade.colour);
                palette.len() - 1
            }
        };
    }
    (palette, registers)
}

fn difference(a: Rgba, b: Rgba) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}
