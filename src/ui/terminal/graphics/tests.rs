#[path = "../../../../tests/terminal/images.rs"]
mod images;

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ratatui::widgets::{Clear, Widget};
use tiny_skia::{ColorU8, Pixmap};

use self::images::Rgb;
use super::painter::Easel;
use super::*;
use crate::colour::Colour;
use crate::grid::{Grid, Regions};
use crate::picture::Palette;
use crate::puzzle::{Draft, Drawing, Rectangle, point};

const CHARACTER: CharacterSize = CharacterSize { width: 10, height: 20 };
const KITTY: Graphics =
    Graphics { protocol: Protocol::Kitty, character: CHARACTER, is_forgetful: false };

/// The most that a pixel is off after being sent as one character of this size.
fn error(
    protocol: Protocol,
    (width, height): (u32, u32),
    colour: impl FnMut((u32, u32)) -> Rgb,
) -> u8 {
    let wanted = iproduct!(0..height, 0..width).map(colour).collect_vec();
    let mut pixmap = Pixmap::new(width, height).unwrap();
    for (pixel, &[red, green, blue]) in pixmap.pixels_mut().iter_mut().zip(&wanted) {
        *pixel = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
    }
    let tile = Tile::new(Rect::new(4, 2, 1, 1), pixmap, protocol);
    let shown = images::shown(&tile.sequence, (width as usize, height as usize));
    assert_eq!(shown.keys().collect_vec(), [&(2, 4)]);
    images::difference(&shown[&(2, 4)], &wanted)
}

#[test]
fn kitty_and_iterm2_images_decode_to_the_very_pixels() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (protocol, size) in
        iproduct!([Protocol::Kitty, Protocol::Iterm2], [(1, 1), (7, 13), (60, 57)])
    {
        assert_eq!(error(protocol, size, |_| random.random()), 0, "{protocol:?} {size:?}");
    }
}

#[test]
fn sixel_keeps_grounds_to_its_percents_and_soft_edges_close() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for size in [(6, 1), (7, 6), (8, 7), (60, 57), (300, 12)] {
        let grounds = |(y, _)| [20 + y as u8 % 5 * 4, 22, 27];
        assert!(error(Protocol::Sixel, size, grounds) <= 2, "{size:?}");
        let edges = |(y, x)| [(x * 37 + y) as u8, (x * 37 + y) as u8 / 2, y as u8 / 19 * 90];
        assert!(error(Protocol::Sixel, size, edges) <= 16, "{size:?}");
        // With more colours than registers.
        assert!(error(Protocol::Sixel, size, |_| random.random()) < 80, "{size:?}");
    }
}

/// A disc on a picture of 36 by 18 characters.
fn inset(disc_at: f32) -> Inset {
    let disc =
        Drawing::shape(Rectangle::circle(point(0.5, disc_at), 0.5), Some(Colour::BLACK), None);
    let (puzzle, palette) = (Draft::new(Grid::square(6, Regions::None)), Palette::of_setters());
    let mut picture = Picture::new(&puzzle, &Default::default(), &palette);
    picture.add(disc);
    Inset {
        area: Rect::new(2, 1, 36, 18),
        viewport: Viewport::around(picture.bounds, 60.0),
        picture,
    }
}

#[test]
fn tiles_cover_each_character_that_no_dialog_does_once_and_never_the_last_row() {
    let (inset, xterm) = (inset(0.5), Graphics { is_forgetful: true, ..KITTY });
    for (graphics, dialog) in
        iproduct!([KITTY, xterm], [Rect::new(9, 5, 3, 1), Rect::new(20, 3, 30, 9)])
    {
        let mut text = Buffer::empty(Rect::new(0, 0, 50, 19));
        inset.reserve(Style::new(), &mut text);
        Clear.render(dialog, &mut text);
        let places = graphics.places(inset.area, &text);
        let covered = places.iter().flat_map(|place| place.positions()).sorted().collect_vec();
        let free = inset.area.positions().filter(|&at| !dialog.contains(at) && at.y < 18);
        assert_eq!(covered, free.sorted().collect_vec());
        assert!(!graphics.is_forgetful || places.len() <= 4);
    }
}

#[test]
fn only_tiles_whose_pixels_change_are_encoded_again() {
    let mut easel = Easel::default();
    let mut paint = |inset: Inset| {
        let mut text = Buffer::empty(Rect::new(0, 0, 50, 24));
        inset.reserve(Style::new(), &mut text);
        let places = KITTY.places(inset.area, &text);
        easel.paint(&Order { graphics: KITTY, inset, places }).tiles
    };
    let (before, after) = (paint(inset(0.5)), paint(inset(3.5)));
    let changed = before.iter().zip_eq(&after).filter(|(a, b)| !Arc::ptr_eq(a, b));
    assert_eq!(
        changed.map(|(tile, _)| (tile.place.x, tile.place.y)).collect_vec(),
        [(2, 1), (20, 1)]
    );
}
