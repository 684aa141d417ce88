//! kitty's protocol: <https://sw.kovidgoyal.net/kitty/graphics-protocol/>.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ratatui::layout::Size;

use super::indexed::Indexed;

/// A terminal that could show this image of one pixel answers `OK`.
pub const QUERY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
/// Removes every image on the screen, and frees its memory.
pub const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";

/// The bytes that make the longest payload allowed, 4096 characters of Base64.
const CHUNK: usize = 3072;

/// Shows `image` in so many characters at the cursor, over those with a lower `id`.
pub(super) fn encode(image: &Indexed, Size { width, height }: Size, id: u32) -> String {
    let png = image.png();
    let mut keys = format!("a=T,i={id},p=1,z={id},f=100,c={width},r={height},C=1,");
    let count = png.len().div_ceil(CHUNK);
    let command = |(number, chunk): (usize, &[u8])| {
        let (keys, more) = (std::mem::take(&mut keys), u8::from(number < count));
        format!("\x1b_G{keys}q=2,m={more};{}\x1b\\", STANDARD.encode(chunk))
    };
    (1..).zip(png.chunks(CHUNK)).map(command).collect()
}

pub(super) fn delete(id: u32) -> String {
    format!("\x1b_Ga=d,d=I,i={id},q=2\x1b\\")
}
