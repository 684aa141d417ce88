#[path = "../../../../tests/terminal/images.rs"]
mod images;

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ratatui::layout::Size;
use ratatui::widgets::{Clear, Widget};

use self::images::{Place, Rgb};
use super::indexed::Indexed;
use super::painter::Easel;
use super::*;
use crate::colour::Colour;
use crate::grid::{Grid, Regions};
use crate::picture::Palette;
use crate::puzzle::{Draft, Drawing, Rectangle, point};

const TOLERANCE: u8 = 14;
const KITTY: Graphics = Graphics {
    protocol: Protocol::Kitty,
    character: CharacterSize { width: 4, height: 8 },
    is_forgetful: false,
};

/// The most that a pixel is off in kitty's protocol, iTerm2's and sixel.
fn errors((width, height): (usize, usize), colour: impl FnMut(Place) -> Rgb) -> [u8; 3] {
    let wanted = iproduct!(0..height, 0..width).map(colour).collect_vec();
    let pixels = wanted.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect_vec();
    let (image, size) =
        (Indexed::new(&pixels.chunks(width).collect_vec(), TOLERANCE), Size::new(1, 1));
    let sequences =
        [kitty::encode(&image, size, 1), iterm2::encode(&image, size), sixel::encode(&image)];
    sequences.map(|it| images::difference(&images::shown(&it, (width, height))[&(0, 0)], &wanted))
}

#[test]
fn each_protocol_decodes_to_the_very_grounds_and_to_soft_edges_that_are_close() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    // Sixel gives colours in percent.
    let are_within =
        |errors: [u8; 3], most| errors[0].max(errors[1]) <= most && errors[2] <= most + 2;
    for size in [(6, 6), (7, 13), (60, 57), (300, 12)] {
        let grey = |place: usize| [20 + place as u8 % 5 * 4, 22, 27];
        assert!(are_within(errors(size, |(y, _)| grey(y)), 0), "{size:?}");
        assert!(are_within(errors(size, |(_, x)| grey(x)), 0), "{size:?}");
        let edges = |(y, x): Place| [(x * 37 + y) as u8, (x * 37 + y) as u8 / 2, y as u8 / 19 * 90];
        assert!(are_within(errors(size, edges), TOLERANCE), "{size:?}");
        // More colours than a palette holds, and more bytes than one of kitty's chunks.
        assert!(are_within(errors(size, |_| random.random()), 80), "{size:?}");
    }
    assert_eq!(errors((1, 1), |_| [255, 0, 51]), [0; 3]);
}

/// A picture of 36 by 18 characters, which reaches the screen's last row.
struct Stage {
    graphics: Graphics,
    easel: Easel,
    canvas: PixelCanvas,
    mosaic: Mosaic,
}

impl Stage {
    const AREA: Rect = Rect::new(2, 1, 36, 18);

    fn new(graphics: Graphics) -> Self {
        let canvas = PixelCanvas::new(Self::AREA, graphics.character);
        Self { graphics, easel: Easel::default(), canvas, mosaic: Mosaic::default() }
    }

    /// The output for a disc in a cell of the first row, whose cells are 6 by 3 characters.
    fn show(&mut self, col: f32, dialog: Rect) -> String {
        let puzzle = Draft::new(Grid::square(6, Regions::None));
        let mut picture = Picture::new(&puzzle, &BTreeSet::new(), &Palette::of_setters());
        let disc = Rectangle::circle(point(0.5, col + 0.5), 0.9);
        picture.add(Drawing::shape(disc, Some(Colour::BLACK), None));
        let viewport = Viewport::around(picture.bounds, 24.0);
        let inset = Inset { area: Self::AREA, viewport, picture };
        let mut text = Buffer::empty(Rect::new(0, 0, 50, 19));
        inset.reserve(Style::new(), &mut text);
        Clear.render(dialog, &mut text);
        for patch in self.easel.paint(&inset, self.graphics.character).patches {
            self.canvas.apply(&patch, |at| self.mosaic.spoil(at));
        }
        self.mosaic.update(&text, Some((&self.canvas, self.graphics)))
    }
}

fn covered(output: &str) -> Vec<Place> {
    images::shown(output, (4, 8)).into_keys().collect()
}

#[test]
fn tiles_cover_all_but_a_dialog_and_the_last_row() {
    let mut stage = Stage::new(KITTY);
    let mut output = String::new();
    for dialog in [Rect::ZERO, Rect::new(9, 5, 3, 1), Rect::new(20, 3, 30, 9), Rect::ZERO] {
        output += &stage.show(0.0, dialog);
        let free = Stage::AREA.positions().filter(|&at| !dialog.contains(at) && at.y < 18);
        assert_eq!(covered(&output), free.map(|at| (at.y.into(), at.x.into())).collect_vec());
    }
}

#[test]
fn only_characters_that_change_are_sent_again_unless_the_terminal_is_xterm() {
    let xterm = Graphics { protocol: Protocol::Sixel, is_forgetful: true, ..KITTY };
    for (graphics, count) in [(KITTY, 2 * 6 * 3), (xterm, 36 * 17)] {
        let mut stage = Stage::new(graphics);
        stage.show(0.0, Rect::ZERO);
        assert_eq!(stage.show(0.0, Rect::ZERO), "");
        assert_eq!(covered(&stage.show(3.0, Rect::ZERO)).len(), count);
    }
}

#[test]
fn tiles_that_others_have_covered_do_not_pile_up_in_kitty() {
    let mut stage = Stage::new(KITTY);
    let output: String = (0..30u8).map(|step| stage.show((step % 3).into(), Rect::ZERO)).collect();
    let [sent, deleted] = ["a=T", "a=d"].map(|action| output.matches(action).count());
    assert!(sent > 30 && sent - deleted < 8, "{sent} sent and {deleted} deleted");
    let fresh = Stage::new(KITTY).show(2.0, Rect::ZERO);
    let [after, fresh] =
        [output, fresh].map(|it| images::shown(&it, (4, 8)).into_values().concat());
    assert!(images::difference(&after, &fresh) <= 16);
}
