//! kitty's protocol: <https://sw.kovidgoyal.net/kitty/graphics-protocol/>.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use ratatui::layout::Rect;
use tiny_skia::Pixmap;

/// A terminal that could show this image of one pixel answers `OK`.
pub const QUERY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
/// Removes every image on the screen, and frees its memory.
pub const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";

/// The bytes that make the longest payload allowed, 4096 characters of Base64.
const CHUNK: usize = 3072;
const FASTEST: u8 = 1;

/// Shows opaque `pixels` at the cursor, instead of the image that was in that place.
pub fn encode(pixels: &Pixmap, place: Rect) -> String {
    let mut rgb = vec![0; pixels.pixels().len() * 3];
    for (rgb, rgba) in rgb.as_chunks_mut().0.iter_mut().zip(pixels.data().as_chunks::<4>().0) {
        *rgb = [rgba[0], rgba[1], rgba[2]];
    }
    let packed = compress_to_vec_zlib(&rgb, FASTEST);
    // Without a number for the placement, `p`, Ghostty keeps the old ones too.
    let mut keys = format!(
        "a=T,i={},p=1,f=24,o=z,s={},v={},c={},r={},C=1,",
        id(place),
        pixels.width(),
        pixels.height(),
        place.width,
        place.height
    );
    let count = packed.len().div_ceil(CHUNK);
    let command = |(number, chunk): (usize, &[u8])| {
        let (keys, more) = (std::mem::take(&mut keys), u8::from(number < count));
        format!("\x1b_G{keys}q=2,m={more};{}\x1b\\", STANDARD.encode(chunk))
    };
    (1..).zip(packed.chunks(CHUNK)).map(command).collect()
}

pub fn delete(place: Rect) -> String {
    format!("\x1b_Ga=d,d=I,i={},q=2\x1b\\", id(place))
}

/// Tiles do not overlap, so a corner names one.
fn id(place: Rect) -> u32 {
    (u32::from(place.y) + 1) << 16 | u32::from(place.x)
}
