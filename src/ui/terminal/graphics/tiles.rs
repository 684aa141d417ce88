//! Cutting a picture into rectangles of whole characters.

use itertools::{Itertools, iproduct};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use tiny_skia::Pixmap;

use super::{Graphics, Protocol, is_reserved, iterm2, kitty, sixel};

/// In characters, so about square, and a little smaller than a cell of the board.
const TILE: Size = Size::new(6, 3);
/// xterm drops an image that has more pixels than this either way.
const XTERM_LIMIT: u32 = 1000;

#[derive(Debug)]
pub struct Tile {
    pub place: Rect,
    pub pixels: Pixmap,
    /// What shows it, wherever the cursor is.
    pub sequence: String,
}

impl Tile {
    pub fn new(place: Rect, pixels: Pixmap, protocol: Protocol) -> Self {
        let image = match protocol {
            Protocol::Kitty => kitty::encode(&pixels, place),
            Protocol::Sixel => sixel::encode(&pixels),
            Protocol::Iterm2 => iterm2::encode(&pixels, place),
        };
        Self { place, pixels, sequence: format!("\x1b[{};{}H{image}", place.y + 1, place.x + 1) }
    }
}

impl Graphics {
    /// The places of tiles that cover just what is still reserved of `area`.
    pub fn places(self, area: Rect, text: &Buffer) -> Vec<Rect> {
        // An image that touches the last row scrolls the screen.
        let safe = Rect { height: text.area.height.saturating_sub(1), ..text.area };
        let (area, Size { width, height }) = (area.intersection(safe), self.tile_size());
        let rows = (area.top()..area.bottom()).step_by(height.into());
        let corners = iproduct!(rows, (area.left()..area.right()).step_by(width.into()));
        let whole = corners.map(|(y, x)| Rect::new(x, y, width, height).intersection(area));
        whole.flat_map(|place| reserved_parts(place, text)).collect()
    }

    fn tile_size(self) -> Size {
        let most = |pixels: u32| ((XTERM_LIMIT - 1) / pixels) as u16;
        let largest = Size::new(most(self.character.width), most(self.character.height));
        if self.is_forgetful { largest } else { TILE }
    }
}

fn reserved_parts(place: Rect, text: &Buffer) -> Vec<Rect> {
    let mut parts: Vec<Rect> = Vec::new();
    for row in place.rows() {
        let mut x = row.x;
        for (width, reserved) in row.positions().map(|at| is_reserved(&text[at])).dedup_with_count()
        {
            let run = Rect { x, width: width as u16, ..row };
            let is_above = |it: &&mut Rect| (it.x, it.width, it.bottom()) == (x, run.width, row.y);
            match parts.iter_mut().find(is_above) {
                _ if !reserved => {}
                Some(above) => above.height += 1,
                None => parts.push(run),
            }
            x = run.right();
        }
    }
    parts
}
