//! A sheet of characters on which the more important of two things shows.

use ratatui::buffer;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthChar;

use super::glyphs;
use super::scale::Spot;
use crate::formats::text::is_control;
use crate::ui::theme::legible;

/// A character's priority. It replaces any character of its own rank or lower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    #[default]
    Blank,
    Outline,
    Slant,
    Grid,
    Stroke,
    Ring,
    Wall,
    Text,
}

// The least difference in brightness, out of 255, between each of these and the tint beneath it.

const TEXT_CONTRAST: f32 = 115.0;
const LINE_CONTRAST: f32 = 70.0;
const GRID_CONTRAST: f32 = 45.0;

/// Stands in the second column of a wide character.
const TAIL: char = '\0';

#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub glyph: char,
    pub style: Style,
    pub rank: Rank,
    pub ground: Color,
    /// The quarters of the tile that a band of colour covers, as bits in reading order.
    quarters: u8,
    band: Color,
    /// Under fog, where only the grid and the player's marks show.
    veiled: bool,
}

impl Tile {
    /// Changes the colours beneath the character.
    pub fn wash(&mut self, tinted: impl Fn(Color) -> Color) {
        (self.ground, self.band) = (tinted(self.ground), tinted(self.band));
    }

    /// Lays a colour over some quarters of the tile, beneath its character.
    pub fn cover(&mut self, quarters: u8, colour: Color) {
        // A tile has only two colours. If the new band leaves much of an old one uncovered, the old
        // one becomes the ground where the two fill the tile, and is otherwise dropped.
        if (self.quarters & !quarters).count_ones() >= 2 && self.band != colour {
            if self.quarters | quarters == 0b1111 {
                self.ground = self.band;
            }
            self.quarters = 0;
        }
        (self.quarters, self.band) = (self.quarters | quarters, colour);
    }

    pub fn uncover(&mut self, quarters: u8) {
        self.quarters &= !quarters;
    }

    fn resolved(&self) -> (char, Style) {
        let is_partial = !matches!(self.quarters, 0 | 0b1111);
        if is_partial && self.rank <= Rank::Grid {
            return (glyphs::quarters(self.quarters), Style::new().fg(self.band).bg(self.ground));
        }
        let is_covered = self.quarters.count_ones() >= 2 + u32::from(self.rank == Rank::Wall);
        let glyph = if self.quarters != 0 && self.rank == Rank::Grid { ' ' } else { self.glyph };
        let ground = if is_covered { self.band } else { self.ground };
        let is_reversed = self.style.add_modifier.contains(Modifier::REVERSED);
        let fg = self.style.fg.map(|ink| match self.rank {
            _ if self.style.bg.is_some() || is_reversed => ink,
            Rank::Text => legible(ink, ground, TEXT_CONTRAST),
            Rank::Stroke | Rank::Ring | Rank::Wall => legible(ink, ground, LINE_CONTRAST),
            Rank::Grid => legible(ink, ground, GRID_CONTRAST),
            Rank::Blank | Rank::Outline | Rank::Slant => ink,
        });
        (glyph, Style { fg, ..Style::new().bg(ground).patch(self.style) })
    }
}

pub struct Canvas {
    pub first: Spot,
    pub last: Spot,
    tiles: Vec<Tile>,
}

impl Canvas {
    pub fn new((first, last): (Spot, Spot), ground: Color) -> Self {
        let (style, rank) = (Style::new(), Rank::Blank);
        let blank =
            Tile { glyph: ' ', style, rank, ground, quarters: 0, band: ground, veiled: false };
        let area = (last.x - first.x + 1) * (last.y - first.y + 1);
        Self { first, last, tiles: vec![blank; area as usize] }
    }

    pub fn tile(&self, spot: Spot) -> Option<&Tile> {
        self.index(spot).map(|index| &self.tiles[index])
    }

    /// The tile at a spot, unless that is veiled.
    pub fn tile_mut(&mut self, spot: Spot) -> Option<&mut Tile> {
        self.index(spot).map(|index| &mut self.tiles[index]).filter(|tile| !tile.veiled)
    }

    /// Protects these spots from later drawing, and lifts the protection from all others.
    pub fn veil(&mut self, spots: impl IntoIterator<Item = Spot>) {
        self.tiles.iter_mut().for_each(|tile| tile.veiled = false);
        for spot in spots {
            if let Some(tile) = self.tile_mut(spot) {
                tile.veiled = true;
            }
        }
    }

    /// Off the canvas, every spot counts as taken by text.
    pub fn rank(&self, spot: Spot) -> Rank {
        self.tile(spot).map_or(Rank::Text, |tile| tile.rank)
    }

    /// Whether `width` columns from `spot` hold no text.
    pub fn is_free(&self, spot: Spot, width: i32) -> bool {
        (0..width).all(|x| self.rank(spot.moved(x, 0)) < Rank::Text)
    }

    pub fn put(&mut self, spot: Spot, glyph: char, style: Style, rank: Rank) {
        if let Some(tile) = self.tile_mut(spot).filter(|tile| tile.rank <= rank) {
            (tile.glyph, tile.style, tile.rank) = (glyph, style, rank);
        }
    }

    /// Writes text, which may hold wide or control characters, and returns the spot after it.
    pub fn write(&mut self, mut spot: Spot, text: &str, style: Style) -> Spot {
        for letter in text.chars() {
            for glyph in [letter, TAIL].into_iter().take(columns(letter) as usize) {
                self.put(spot, glyph, style, Rank::Text);
                spot.x += 1;
            }
        }
        spot
    }

    /// Copies a tile to the screen. `is_last` says that it is in the last visible column, where a
    /// wide character would not fit.
    pub fn show(&self, spot: Spot, is_last: bool, target: &mut buffer::Cell) {
        let Some((glyph, style)) = self.tile(spot).map(Tile::resolved) else { return };
        let has_tail = || self.tile(spot.moved(1, 0)).is_some_and(|next| next.glyph == TAIL);
        let is_broken = glyph == TAIL || columns(glyph) == 2 && (is_last || !has_tail());
        target.reset();
        target.set_char(if is_broken { ' ' } else { glyph }).set_style(style);
    }

    fn index(&self, Spot { x, y }: Spot) -> Option<usize> {
        let Self { first, last, .. } = self;
        let is_inside = first.x <= x && x <= last.x && first.y <= y && y <= last.y;
        is_inside.then(|| ((y - first.y) * (last.x - first.x + 1) + x - first.x) as usize)
    }
}

/// The columns that [`Canvas::write`] takes for a text.
pub fn width(text: &str) -> i32 {
    text.chars().map(columns).sum()
}

/// `text`, cut off with an ellipsis if it is wider than `room`.
pub fn shortened(text: &str, room: i32) -> String {
    let mut taken = 0;
    let fits = |letter: &char| {
        taken += columns(*letter);
        taken <= room
    };
    let shown = text.chars().filter(|&letter| columns(letter) > 0);
    let mut kept: String = shown.clone().take_while(fits).collect();
    if taken > room && room > 0 {
        while width(&kept) >= room {
            kept.pop();
        }
        kept.push('…');
    }
    kept
}

fn columns(letter: char) -> i32 {
    match letter {
        // These make up nearly all of a board, so they skip the look-up of their width.
        ' '..='~' | '─'..='▟' => 1,
        _ if is_control(letter) => 0,
        _ => letter.width().map_or(0, |width| width.min(2) as i32),
    }
}
