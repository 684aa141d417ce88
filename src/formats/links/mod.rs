//! Other programs' puzzles: SudokuPad, f-puzzles and SudokuMaker links, and plain grids.
//!
//! `pasted` finds the payload in a text, `readers` copy it into a `scene`, `prose` reads the rule
//! text, and `recognition` makes a puzzle of the two.

mod address;
mod error;
mod export;
mod lz;
mod pasted;
mod prose;
mod readers;
mod recognition;
pub mod report;
mod scene;
#[cfg(test)]
mod tests;

pub use address::Pasted;
pub use error::LinkError;
pub use export::export;
pub use pasted::classify;

use self::recognition::Frame;
use self::scene::Scene;
use super::native::read_puzzle;
use crate::puzzle::Draft;

/// The longest text that [`import`] reads, in bytes.
pub const MAX_TEXT: usize = 4 << 20;
/// The most characters that a link may unpack to.
const MAX_UNPACKED: usize = 1_000_000;

/// Reads a text that holds its puzzle. The draft always makes a [`crate::puzzle::Puzzle`].
pub fn import(text: &str) -> Result<Draft, LinkError> {
    Ok(interpret(read(text)?).0)
}

fn read(text: &str) -> Result<Scene, LinkError> {
    if text.len() > MAX_TEXT {
        return Err(LinkError::TooLong);
    }
    let scene = readers::read(pasted::locate(text)?)?;
    scene.check_limits()?;
    Ok(scene)
}

/// A file of ours that this release cannot read still has its drawings to fall back on.
fn interpret(scene: Scene) -> (Draft, Frame) {
    match scene.own_file.as_ref().and_then(|file| read_puzzle(file, "the link").ok()) {
        Some(puzzle) if puzzle.grid.shape == scene.canvas => {
            (puzzle.draft().clone(), Frame::whole(scene.canvas))
        }
        _ => {
            let published = scene.published;
            let (draft, frame) = recognition::recognise(scene);
            (Draft { published, ..draft }, frame)
        }
    }
}
