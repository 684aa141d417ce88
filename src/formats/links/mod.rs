//! Other programs' puzzles: SudokuPad, f-puzzles, SudokuMaker and Penpa+ links, and plain grids.
//!
//! `pasted` finds the payload in a text, and `readers` copy it into `contents`. Nothing here
//! guesses at a rule: `recognition` makes a puzzle of the contents.

mod address;
pub mod contents;
mod error;
pub mod export;
mod lz;
mod pasted;
mod readers;

pub use address::Pasted;
pub use error::LinkError;
pub use export::export;
pub use pasted::classify;

use self::contents::LinkContents;

/// The longest text that [`read`] reads, in bytes.
pub const MAX_TEXT: usize = 4 << 20;
/// The most characters that a link may unpack to.
const MAX_UNPACKED: usize = 1_000_000;
/// The sizes that a plain grid may have, since its size must be told from the number of cells.
const PLAIN_SIZES: [u8; 7] = [4, 6, 8, 9, 12, 16, 25];

/// Unpacks the puzzle that a text holds, whether as a link, a payload, JSON or a plain grid.
pub fn read(text: &str) -> Result<LinkContents, LinkError> {
    if text.len() > MAX_TEXT {
        return Err(LinkError::TooLong);
    }
    let contents = readers::read(pasted::locate(text)?)?;
    contents.check_limits()?;
    Ok(contents)
}
