//! The newest pixels of the picture, laid over the screen's characters.

use itertools::Itertools;
use ratatui::layout::{Position, Rect};

use super::CharacterSize;
use super::indexed::{Indexed, Rgba};
use super::painter::Patch;

pub struct PixelCanvas {
    pub area: Rect,
    pub character: CharacterSize,
    pixels: Vec<Rgba>,
}

impl PixelCanvas {
    pub fn new(area: Rect, character: CharacterSize) -> Self {
        let count = area.area() as usize * (character.width * character.height) as usize;
        Self { area, character, pixels: vec![Rgba::default(); count] }
    }

    /// Tells `changed` of each character in which some pixel differs, maybe more than once.
    pub fn apply(&mut self, patch: &Patch, mut changed: impl FnMut(Position)) {
        let (across, down) = self.character_pixels();
        let (left, stride) = (patch.left, self.stride());
        for (y, new) in (patch.top..).zip(patch.pixels.chunks(patch.width)) {
            let old = &mut self.pixels[y * stride + left..][..new.len()];
            for column in left / across..(left + new.len()).div_ceil(across) {
                let start = (column * across).saturating_sub(left);
                let part = start..new.len().min((column + 1) * across - left);
                if old[part.clone()] != new[part] {
                    changed(Position::new(
                        self.area.x + column as u16,
                        self.area.y + (y / down) as u16,
                    ));
                }
            }
            old.copy_from_slice(new);
        }
    }

    /// The image of the characters in `place`.
    pub fn cut(&self, place: Rect) -> Indexed {
        let (across, down) = self.character_pixels();
        let [left, width] = [place.x - self.area.x, place.width].map(|it| usize::from(it) * across);
        let [top, height] = [place.y - self.area.y, place.height].map(|it| usize::from(it) * down);
        let rows = self.pixels.chunks(self.stride()).skip(top).take(height);
        // A taller character means smaller pixels, in which a wrong shade shows less.
        let tolerance = (down * 3 / 4).clamp(8, 32) as u8;
        Indexed::new(&rows.map(|row| &row[left..left + width]).collect_vec(), tolerance)
    }

    fn character_pixels(&self) -> (usize, usize) {
        (self.character.width as usize, self.character.height as usize)
    }

    fn stride(&self) -> usize {
        usize::from(self.area.width) * self.character_pixels().0
    }
}
