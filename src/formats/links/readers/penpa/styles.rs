//! What the numbers of Penpa+'s styles look like.

use crate::colour::Colour;
use crate::puzzle::LineStyle;

pub(super) const LIGHT_GREY: Colour = Colour::rgb(0xcccccc);
pub(super) const ARROW_GREY: Colour = Colour::rgb(0xb3b3b3);
pub(super) const GREY: Colour = Colour::rgb(0x999999);
pub(super) const DARK_GREY: Colour = Colour::rgb(0x777777);
pub(super) const GREEN: Colour = Colour::rgb(0x208020);
const CHARCOAL: Colour = Colour::rgb(0x444444);
const RED: Colour = Colour::rgb(0xff0000);
const LIGHT_BLUE: Colour = Colour::rgb(0x187bcd);

pub(super) fn shading(style: i64) -> Option<Colour> {
    const CODES: [u32; 12] = [
        0x444444, 0xb3ffb3, 0xcccccc, 0x000000, 0xc0e0ff, 0xffa3a3, 0xffffa3, 0x999999, 0xffb3ff,
        0xffcc80, 0xcc99ff, 0xeecab1,
    ];
    CODES.get(usize::try_from(style).ok()?.checked_sub(1)?).map(|&code| Colour::rgb(code))
}

/// `pixel` is the size of a pixel in cells, and `own` the setter's colour for this one line.
pub(super) fn line(style: i64, own: Option<Colour>, pixel: f32) -> LineStyle {
    let (colour, pixels, dashes) = match style {
        1 | 16 | 80 | 116 => (Colour::BLACK, 1.0, None),
        2 => (Colour::BLACK, 3.0, None),
        21 => (Colour::BLACK, 5.0, None),
        3 | 30 => (GREEN, 3.0, None),
        5 => (GREY, 3.0, None),
        6 => (GREY, 12.0, None),
        7 | 107 => (DARK_GREY, 1.0, None),
        8 => (RED, 3.0, None),
        9 => (LIGHT_BLUE, 3.0, None),
        10 | 110 => (Colour::BLACK, 1.0, Some([0.1, 0.1])),
        15 | 115 => (DARK_GREY, 1.0, Some([0.1, 0.1])),
        11 | 12 => (CHARCOAL, 1.0, Some([0.09, 0.11])),
        13 => (Colour::BLACK, 3.0, Some([0.12, 0.13])),
        14 => (DARK_GREY, 2.0, Some([0.16, 0.09])),
        17 => (Colour::BLACK, 3.0, Some([0.12, 0.13])),
        20 => (Colour::WHITE, 1.0, None),
        40 => (GREY, 2.0, None),
        98 => (GREEN, 1.0, None),
        _ => (Colour::BLACK, 2.0, None),
    };
    let (colour, thickness) = (own.unwrap_or(colour), pixels * pixel);
    LineStyle { colour, thickness, dashes, is_round: dashes.is_none() }
}

/// The inside and the rim of a shape.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub fill: Option<Colour>,
    pub rim: Option<LineStyle>,
}

impl Finish {
    pub const WHITE: i64 = 1;
    pub const BLACK: i64 = 2;
    pub const GREY: i64 = 3;

    pub fn new(style: i64, own: Option<Colour>, pixel: f32) -> Self {
        let rim = |colour, pixels: f32| Some(LineStyle::new(colour, pixels * pixel));
        let (black, white, grey) = (Colour::BLACK, Colour::WHITE, LIGHT_GREY);
        let (fill, rim) = match style {
            0 | 1 => (Some(white), rim(black, 1.0)),
            2 => (Some(black), None),
            3 => (Some(grey), None),
            4 | 13 => {
                let dashes = (style == 4).then_some([4.0 * pixel; 2]);
                let rim = rim(own.unwrap_or(black), 1.0);
                (None, rim.map(|rim| LineStyle { dashes, is_round: false, ..rim }))
            }
            5 => (Some(grey), rim(black, 1.0)),
            6 => (Some(white), rim(GREY, 2.0)),
            7 => (Some(white), None),
            8 | 10 => (Some(white), rim(black, 2.0)),
            9 => (Some(grey), rim(black, 2.0)),
            11 => (Some(RED), None),
            12 => (Some(GREEN), None),
            _ => (None, None),
        };
        Self { fill: fill.map(|fill| own.unwrap_or(fill)), rim }
    }
}

/// The colour of a number, and the style of any disc behind it.
pub(super) fn ink(style: i64) -> (Colour, Option<i64>) {
    match style {
        2 => (Colour::rgb(0x4c9900), None),
        3 => (GREY, None),
        0 | 4 => (Colour::WHITE, None),
        5 => (Colour::BLACK, Some(7)),
        6 => (Colour::BLACK, Some(Finish::WHITE)),
        7 => (Colour::WHITE, Some(Finish::BLACK)),
        8 => (LIGHT_BLUE, None),
        9 => (Colour::rgb(0x0000ff), None),
        10 => (RED, None),
        11 => (Colour::WHITE, Some(11)),
        _ => (Colour::BLACK, None),
    }
}
