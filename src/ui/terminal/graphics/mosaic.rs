//! The tiles that a terminal is showing, and which to send next.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use rustc_hash::{FxHashMap, FxHashSet};

use super::canvas::PixelCanvas;
use super::{Graphics, Protocol, is_reserved, iterm2, kitty, sixel};

/// The largest tile, in characters. In kitty's protocol, a tile that a dialog overlaps has to be
/// deleted whole.
const LARGEST_TILE: Size = Size::new(32, 12);
/// xterm drops an image that has more pixels than this either way.
const XTERM_LIMIT: u32 = 1000;

#[derive(Default)]
pub struct Mosaic {
    /// For each character that shows the canvas as it is now, the number of the tile on top.
    current: FxHashMap<Position, u32>,
    /// Where each tile that was sent in kitty's protocol lies. Such a tile has to be deleted: it
    /// stays beneath newer tiles, and covers newer text.
    lasting: BTreeMap<u32, Rect>,
    sent: u32,
}

impl Mosaic {
    pub fn has_lasting_tiles(&self) -> bool {
        !self.lasting.is_empty()
    }

    /// Notes that a character has been written over, or that the canvas has changed there.
    pub fn spoil(&mut self, at: Position) {
        self.current.remove(&at);
    }

    pub fn spoil_all(&mut self) {
        self.current.clear();
    }

    /// What must be written along with clearing the screen.
    pub fn clear(&mut self) -> &'static str {
        self.spoil_all();
        if std::mem::take(&mut self.lasting).is_empty() { "" } else { kitty::DELETE_ALL }
    }

    /// The escape sequences that show the canvas in the reserved characters of `text`, and nowhere
    /// else.
    pub fn update(&mut self, text: &Buffer, canvas: Option<(&PixelCanvas, Graphics)>) -> String {
        let is_free = |at: Position| text.cell(at).is_some_and(is_reserved);
        let mut out = self.delete(|place, _| !place.positions().all(is_free));
        let Some((canvas, graphics)) = canvas else { return out };

        // An image that touches the last row scrolls the screen.
        let area = canvas
            .area
            .intersection(Rect { height: text.area.height.saturating_sub(1), ..text.area });
        let is_due = |at: Position| is_free(at) && !self.current.contains_key(&at);
        let size = largest_tile(graphics);
        let mut places = tiles(area, size, is_due);
        if places.is_empty() {
            return out;
        } else if graphics.is_forgetful {
            places = tiles(area, size, is_free);
        }
        for place in places {
            out += &self.send(place, canvas, graphics.protocol);
        }
        let on_top: FxHashSet<u32> = self.current.values().copied().collect();
        out + &self.delete(|_, id| !on_top.contains(&id))
    }

    fn send(&mut self, place: Rect, canvas: &PixelCanvas, protocol: Protocol) -> String {
        self.sent += 1;
        let (image, id) = (canvas.cut(place), self.sent);
        self.current.extend(place.positions().map(|at| (at, id)));
        let sequence = match protocol {
            Protocol::Sixel => sixel::encode(&image),
            Protocol::Iterm2 => iterm2::encode(&image, place.as_size()),
            Protocol::Kitty => {
                self.lasting.insert(id, place);
                kitty::encode(&image, place.as_size(), id)
            }
        };
        format!("\x1b[{};{}H{sequence}", place.y + 1, place.x + 1)
    }

    fn delete(&mut self, is_unwanted: impl Fn(Rect, u32) -> bool) -> String {
        let unwanted = self.lasting.iter().filter(|&(&id, &place)| is_unwanted(place, id));
        let unwanted: FxHashSet<u32> = unwanted.map(|(&id, _)| id).collect();
        self.lasting.retain(|id, _| !unwanted.contains(id));
        self.current.retain(|_, id| !unwanted.contains(id));
        unwanted.into_iter().map(kitty::delete).collect()
    }
}

fn largest_tile(Graphics { character, is_forgetful, .. }: Graphics) -> Size {
    let most = |pixels: u32| ((XTERM_LIMIT - 1) / pixels) as u16;
    if is_forgetful {
        Size::new(most(character.width), most(character.height))
    } else {
        LARGEST_TILE
    }
}

/// Rectangles of at most `size` that cover just the wanted characters of `area`.
fn tiles(area: Rect, size: Size, is_wanted: impl Fn(Position) -> bool) -> Vec<Rect> {
    let rows = (area.top()..area.bottom()).step_by(size.height.into());
    let corners = iproduct!(rows, (area.left()..area.right()).step_by(size.width.into()));
    let blocks = corners.map(|(y, x)| Rect::new(x, y, size.width, size.height).intersection(area));
    blocks.flat_map(|block| rectangles(block, &is_wanted)).collect()
}

/// Each row's runs of wanted characters, joined to the same run in the row above.
fn rectangles(block: Rect, is_wanted: impl Fn(Position) -> bool) -> Vec<Rect> {
    let mut found: Vec<Rect> = Vec::new();
    for row in block.rows() {
        let mut x = row.x;
        for (width, wanted) in row.positions().map(&is_wanted).dedup_with_count() {
            let run = Rect { x, width: width as u16, ..row };
            let is_above = |it: &&mut Rect| (it.x, it.width, it.bottom()) == (x, run.width, row.y);
            match found.iter_mut().find(is_above) {
                _ if !wanted => {}
                Some(above) => above.height += 1,
                None => found.push(run),
            }
            x = run.right();
        }
    }
    found
}
