//! Pictures among the text: the three protocols, and what to send over them.
//!
//! A picture goes out in tiles of whole characters, and then only where it has changed. No tile
//! lies over or under text, because terminals disagree on which of the two shows.

mod canvas;
mod indexed;
mod iterm2;
pub mod kitty;
mod mosaic;
mod painter;
mod sixel;
#[cfg(test)]
mod tests;

use ratatui::buffer::{Buffer, Cell, CellDiffOption};
use ratatui::layout::Rect;
use ratatui::style::Style;

pub use canvas::PixelCanvas;
pub use mosaic::Mosaic;
pub use painter::{Painted, Painter};

use crate::picture::{Picture, Viewport};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Kitty,
    Sixel,
    Iterm2,
}

/// The size of one character, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharacterSize {
    pub width: u32,
    pub height: u32,
}

impl CharacterSize {
    /// `None` for a size that no font has.
    pub fn new(width: u32, height: u32) -> Option<Self> {
        ((3..=128).contains(&width) && (6..=256).contains(&height))
            .then_some(Self { width, height })
    }
}

/// How this terminal is sent pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Graphics {
    pub protocol: Protocol,
    pub character: CharacterSize,
    /// Whether the terminal keeps only its last 16 images, as xterm does. It is then sent a few
    /// large tiles, and all of them at every change.
    pub is_forgetful: bool,
}

/// A picture that fills some of a frame's characters.
#[derive(Clone, Debug)]
pub struct Inset {
    pub area: Rect,
    pub viewport: Viewport,
    pub picture: Picture,
}

/// Marks a blank in the buffer as reserved for the picture. It forces a width of 1, which a blank
/// has anyway, so the output is unchanged.
const RESERVED: CellDiffOption = CellDiffOption::ForcedWidth(std::num::NonZeroU16::MIN);

impl Inset {
    /// Blanks and reserves the characters in its area. The picture shows in those that nothing
    /// clears or writes on afterwards.
    pub fn reserve(&self, style: Style, buffer: &mut Buffer) {
        for at in self.area.intersection(buffer.area).positions() {
            buffer[at].reset();
            buffer[at].set_style(style).set_diff_option(RESERVED);
        }
    }
}

fn is_reserved(cell: &Cell) -> bool {
    cell.diff_option == RESERVED && cell.symbol() == " "
}
