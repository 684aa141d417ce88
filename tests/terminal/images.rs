//! What a terminal makes of the three picture protocols, written from their specifications.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use itertools::iproduct;
use tiny_skia::Pixmap;

pub type Rgb = [u8; 3];
/// A character's row and column.
pub type Place = (usize, usize);

/// The pixels of each character that an image covers once `output` is written, row by row.
pub fn shown(output: &str, character: (usize, usize)) -> BTreeMap<Place, Vec<Rgb>> {
    let (mut shown, mut cursor) = (BTreeMap::new(), (0, 0));
    // kitty's images outlast text, and lie over one another by height and then by number.
    let (mut lasting, mut chunks) = (BTreeMap::new(), Vec::new());
    for sequence in output.split('\x1b') {
        if let Some(command) = sequence.strip_prefix("_G") {
            chunks.push(command.split_once(';').unwrap_or((command, "")));
            if key(command, "m") == Some("1") {
                continue;
            }
            let keys = chunks[0].0;
            match (key(keys, "a").unwrap(), key(keys, "d")) {
                ("T", _) => {
                    let image = characters(&kitty(&chunks, character), cursor, character);
                    lasting.insert((number(keys, "z"), number(keys, "i")), image);
                }
                ("d", Some("A")) => lasting.clear(),
                ("d", Some("I")) => lasting.retain(|&(_, id), _| id != number(keys, "i")),
                (action, _) => assert_eq!(action, "q"),
            }
            chunks.clear();
        } else if let Some(image) = sequence.strip_prefix("P0;1q") {
            shown.extend(characters(&sixel(image), cursor, character));
        } else if let Some(file) = sequence.strip_prefix("]1337;File=") {
            shown.extend(characters(&iterm2(file, character), cursor, character));
        } else if let Some(control) = sequence.strip_prefix('[') {
            let end = control.find(|c: char| c.is_ascii_alphabetic()).unwrap();
            match (&control[end..=end], &numbers(&control[..end])[..]) {
                ("H", [row, col]) => cursor = (row - 1, col - 1),
                ("J", [2]) => shown.clear(),
                _ => {}
            }
            for _ in control[end + 1..].chars() {
                shown.remove(&cursor);
                cursor.1 += 1;
            }
        }
    }
    shown.into_iter().chain(lasting.into_values().flatten()).collect()
}

/// An image at the cursor, cut into characters.
fn characters(
    rows: &[Vec<Rgb>],
    cursor: Place,
    (width, height): (usize, usize),
) -> Vec<(Place, Vec<Rgb>)> {
    assert_eq!((rows[0].len() % width, rows.len() % height), (0, 0), "not whole characters");
    let character = |(down, across): Place| {
        let band = &rows[down * height..][..height];
        let pixels = band.iter().flat_map(|row| &row[across * width..][..width]);
        ((cursor.0 + down, cursor.1 + across), pixels.copied().collect())
    };
    iproduct!(0..rows.len() / height, 0..rows[0].len() / width).map(character).collect()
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

fn number(keys: &str, name: &str) -> usize {
    key(keys, name).unwrap().parse().unwrap()
}

fn kitty(chunks: &[(&str, &str)], character: (usize, usize)) -> Vec<Vec<Rgb>> {
    let keys = chunks[0].0;
    assert!(chunks.iter().all(|(_, payload)| payload.len() <= 4096));
    assert_eq!(["f", "C", "q"].map(|name| number(keys, name)), [100, 1, 2]);
    let payload: String = chunks.iter().map(|(_, payload)| *payload).collect();
    let size = (number(keys, "c") * character.0, number(keys, "r") * character.1);
    png(&STANDARD.decode(payload).unwrap(), size)
}

fn iterm2(file: &str, character: (usize, usize)) -> Vec<Vec<Rgb>> {
    let (keys, payload) = file.strip_suffix('\x07').unwrap().split_once(':').unwrap();
    let file = STANDARD.decode(payload).unwrap();
    assert_eq!((number(keys, "inline"), number(keys, "size")), (1, file.len()));
    png(&file, (number(keys, "width") * character.0, number(keys, "height") * character.1))
}

fn png(file: &[u8], (width, height): (usize, usize)) -> Vec<Vec<Rgb>> {
    let image = Pixmap::decode_png(file).unwrap();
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
