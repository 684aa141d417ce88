//! What a terminal makes of the three picture protocols, written from their specifications.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use tiny_skia::Pixmap;

pub type Rgb = [u8; 3];
/// A character's row and column.
pub type Place = (usize, usize);

/// The pixels of each character that an image covers once `output` is written, row by row.
pub fn shown(output: &str, (width, height): (usize, usize)) -> BTreeMap<Place, Vec<Rgb>> {
    // Each with the number of its image, if that is kitty's and so outlasts text.
    let mut shown: BTreeMap<Place, (Option<u32>, Vec<Rgb>)> = BTreeMap::new();
    let (mut cursor, mut chunks) = ((0, 0), Vec::new());
    for sequence in output.split('\x1b') {
        let (mut id, mut rows, mut text) = (None, Vec::new(), "");
        if let Some(command) = sequence.strip_prefix("_G") {
            chunks.push(command.split_once(';').unwrap_or((command, "")));
            if key(command, "m") == Some("1") {
                continue;
            }
            let keys = chunks[0].0;
            id = key(keys, "i").map(|id| id.parse().unwrap());
            let is_all = key(keys, "d") == Some("A");
            shown.retain(|_, (it, _)| it.is_none() || *it != id && !is_all);
            if key(keys, "a") == Some("T") {
                rows = kitty(&chunks);
            }
            chunks.clear();
        } else if let Some(image) = sequence.strip_prefix("P0;1q") {
            rows = sixel(image);
        } else if let Some(file) = sequence.strip_prefix("]1337;File=") {
            rows = iterm2(file, (width, height));
        } else if let Some(control) = sequence.strip_prefix('[') {
            let end = control.find(|c: char| c.is_ascii_alphabetic()).unwrap();
            text = &control[end + 1..];
            match (&control[end..=end], &numbers(&control[..end])[..]) {
                ("H", [row, col]) => cursor = (row - 1, col - 1),
                ("J", [2]) => shown.retain(|_, (id, _)| id.is_some()),
                _ => {}
            }
        }
        for _ in text.chars() {
            if shown.get(&cursor).is_some_and(|(id, _)| id.is_none()) {
                shown.remove(&cursor);
            }
            cursor.1 += 1;
        }
        for (down, band) in rows.chunks(height).enumerate() {
            assert_eq!((band.len(), band[0].len() % width), (height, 0), "not whole characters");
            for across in 0..band[0].len() / width {
                let pixels = band.iter().flat_map(|row| &row[across * width..][..width]);
                let place = (cursor.0 + down, cursor.1 + across);
                let under = shown.insert(place, (id, pixels.copied().collect()));
                assert!(under.is_none_or(|(id, _)| id.is_none()), "images pile up at {place:?}");
            }
        }
    }
    shown.into_iter().map(|(place, (_, pixels))| (place, pixels)).collect()
}

/// The most that any part of any pixel differs.
pub fn difference(a: &[Rgb], b: &[Rgb]) -> u8 {
    assert_eq!(a.len(), b.len());
    a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

fn key<'a>(keys: &'a str, name: &str) -> Option<&'a str> {
    keys.split([',', ';']).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

fn numbers(list: &str) -> Vec<usize> {
    list.split(';').flat_map(str::parse).collect()
}

fn kitty(chunks: &[(&str, &str)]) -> Vec<Vec<Rgb>> {
    let keys = chunks[0].0;
    assert!(chunks.iter().all(|(_, payload)| payload.len() <= 4096));
    assert_eq!(["f", "o", "C", "q"].map(|name| key(keys, name).unwrap()), ["24", "z", "1", "2"]);
    let [width, height] = ["s", "v"].map(|name| key(keys, name).unwrap().parse::<usize>().unwrap());
    let payload: String = chunks.iter().map(|(_, payload)| *payload).collect();
    let bytes = miniz_oxide::inflate::decompress_to_vec_zlib(&STANDARD.decode(payload).unwrap());
    let bytes = bytes.unwrap();
    assert_eq!(bytes.len(), width * height * 3);
    bytes.as_chunks().0.chunks(width).map(Vec::from).collect()
}

fn iterm2(file: &str, character: (usize, usize)) -> Vec<Vec<Rgb>> {
    let (keys, payload) = file.strip_suffix('\x07').unwrap().split_once(':').unwrap();
    let number = |name| key(keys, name).unwrap().parse::<usize>().unwrap();
    let png = STANDARD.decode(payload).unwrap();
    let image = Pixmap::decode_png(&png).unwrap();
    let (width, height) = (number("width") * character.0, number("height") * character.1);
    assert_eq!((number("inline"), number("size")), (1, png.len()));
    assert_eq!((width, height), (image.width() as usize, image.height() as usize));
    let rows = image.pixels().chunks(width);
    rows.map(|row| row.iter().map(|it| [it.red(), it.green(), it.blue()]).collect()).collect()
}

/// Every pixel within the stated size must be painted, and none beyond it.
fn sixel(mut rest: &str) -> Vec<Vec<Rgb>> {
    let (mut rows, mut registers) = (Vec::new(), [None; 256]);
    let (mut colour, mut count, mut x, mut top) = (None, 1, 0, 0);
    while let Some(command) = rest.bytes().next() {
        let end = rest[1..].find(|c| !matches!(c, '0'..='9' | ';')).map_or(rest.len(), |at| at + 1);
        match (command, &numbers(&rest[1..end])[..]) {
            (b'"', &[1, 1, width, height]) => rows = vec![vec![None; width]; height],
            (b'#', &[register]) => colour = registers[register],
            (b'#', &[register, 2, red, green, blue]) => {
                registers[register] = Some([red, green, blue].map(|it| (it * 255 / 100) as u8));
            }
            (b'!', &[times]) => count = times,
            (b'$', []) => x = 0,
            (b'-', []) => (x, top) = (0, top + 6),
            (b'?'..=b'~', []) => {
                for bit in (0..6).filter(|bit| (command - b'?') >> bit & 1 == 1) {
                    rows[top + bit][x..x + count].fill(colour);
                }
                (x, count) = (x + count, 1);
            }
            _ => panic!("not sixel: {}", &rest[..end]),
        }
        rest = &rest[end..];
    }
    assert!(top < rows.len(), "the cursor is left below the image");
    rows.into_iter().map(|row| row.into_iter().map(Option::unwrap).collect()).collect()
}
