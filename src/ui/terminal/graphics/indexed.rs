//! An image reduced to a few colours, which makes it small in every protocol.

use std::cmp::Reverse;

use itertools::Itertools;
use miniz_oxide::deflate::compress_to_vec_zlib;
use rustc_hash::FxHashMap;

pub type Rgba = [u8; 4];

/// The most colours that a byte can index, and that every current sixel terminal can hold.
const MOST_COLOURS: usize = 256;
/// A colour that runs for this many pixels, across or down, is a "ground": a flat area. Any other
/// is taken for a shape's anti-aliased edge.
const GROUND_RUN: usize = 6;
const COMPRESSION: u8 = 2;

pub struct Indexed {
    pub width: usize,
    pub height: usize,
    /// The commonest ground comes first.
    pub palette: Vec<[u8; 3]>,
    /// Row by row.
    pub indices: Vec<u8>,
}

/// One of the colours before they are reduced, and how much it matters.
struct Shade {
    colour: [u8; 3],
    is_ground: bool,
    pixels: usize,
}

impl Indexed {
    /// Grounds keep their colour, as they must match from one image to the next. Other colours may
    /// be off by `tolerance` in each channel. There is no dithering, which would speckle the
    /// digits.
    pub fn new(rows: &[&[Rgba]], tolerance: u8) -> Self {
        let (mut runs, mut shades, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
        for (y, row) in rows.iter().enumerate() {
            let (below, mut x) = (rows.get(y..y + GROUND_RUN), 0);
            for alike in row.chunk_by(Rgba::eq) {
                let pixel @ [red, green, blue, _] = alike[0];
                let number = *known.entry(u32::from_le_bytes(pixel)).or_insert_with(|| {
                    shades.push(Shade { colour: [red, green, blue], is_ground: false, pixels: 0 });
                    shades.len() - 1
                });
                let shade = &mut shades[number];
                shade.is_ground = shade.is_ground
                    || alike.len() >= GROUND_RUN
                    || below.is_some_and(|rows| rows.iter().all(|row| row[x] == pixel));
                shade.pixels += alike.len();
                runs.push((number, alike.len()));
                x += alike.len();
            }
        }
        let (palette, index_of) = reduce(&shades, tolerance);
        let (width, height) = (rows[0].len(), rows.len());
        let mut indices = Vec::with_capacity(width * height);
        for (number, length) in runs {
            indices.resize(indices.len() + length, index_of[number]);
        }
        Self { width, height, palette, indices }
    }

    /// A PNG file with a palette, which tiny-skia cannot write.
    pub fn png(&self) -> Vec<u8> {
        let size = [self.width, self.height].map(|length| (length as u32).to_be_bytes());
        // Eight bits to an index; the one method of compression and of filtering; no interlacing.
        let header = [size.as_flattened(), &[8, 3, 0, 0, 0]].concat();
        let unfiltered = self.indices.chunks(self.width).flat_map(|row| [&[0], row]).collect_vec();
        let data = compress_to_vec_zlib(&unfiltered.concat(), COMPRESSION);
        let palette = self.palette.as_flattened();
        let chunks = [(b"IHDR", &header[..]), (b"PLTE", palette), (b"IDAT", &data), (b"IEND", &[])];
        let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
        for (name, data) in chunks {
            let named = [name, data].concat();
            file.extend((data.len() as u32).to_be_bytes());
            file.extend(&named);
            file.extend(crc32fast::hash(&named).to_be_bytes());
        }
        file
    }
}

/// The palette, and each shade's index in it.
fn reduce(shades: &[Shade], tolerance: u8) -> (Vec<[u8; 3]>, Vec<u8>) {
    let (mut palette, mut index_of) = (Vec::new(), vec![0; shades.len()]);
    let by_weight = (0..).zip(shades).sorted_by_key(|(_, it)| Reverse((it.is_ground, it.pixels)));
    for (number, shade) in by_weight {
        // Half of the palette is saved for colours that are like no other.
        let is_exact = shade.is_ground && palette.len() < MOST_COLOURS / 2;
        let gaps = palette.iter().map(|&colour| difference(colour, shade.colour));
        index_of[number] = match gaps.zip(0..=u8::MAX).min() {
            Some((gap, index)) if gap <= tolerance && !is_exact => index,
            Some((_, index)) if palette.len() == MOST_COLOURS => index,
            _ => {
                palette.push(shade.colour);
                (palette.len() - 1) as u8
            }
        };
    }
    (palette, index_of)
}

fn difference(a: [u8; 3], b: [u8; 3]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}
