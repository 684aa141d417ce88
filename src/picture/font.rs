//! The embedded font, DejaVu Sans Condensed, as outlines.

use std::sync::LazyLock;

use itertools::Itertools;
use ttf_parser::{Face, OutlineBuilder};
use unicode_normalization::UnicodeNormalization;

use super::geometry::rotated;
use crate::puzzle::{Align, Point, Segment, Text, point};

/// The name by which an SVG asks for the same font.
pub(super) const FAMILY: &str = "DejaVu Sans Condensed";
/// The height of a digit or a capital, as a share of the font's size.
pub const FIGURE_HEIGHT: f32 = 0.73;
/// The width of a character that the font lacks, as a share of the font's size.
const STAND_IN: f32 = 1.1;

static FACE: LazyLock<Face> = LazyLock::new(|| {
    Face::parse(dejavu::sans_condensed::regular(), 0).expect("the embedded font is sound")
});

/// How wide one line of text comes out.
pub fn width(text: &str, size: f32) -> f32 {
    printed(text).map(advance).sum::<f32>() * size
}

/// Where a line of text begins, relative to `text.at`: 0, or negative for further left.
pub(super) fn start(text: &Text) -> f32 {
    let share = match text.align {
        Align::Start => 0.0,
        Align::Middle => 0.5,
        Align::End => 1.0,
    };
    -share * width(&text.text, text.size)
}

/// The outlines of one line of text.
pub(super) fn outlines(text: &Text) -> Vec<Segment> {
    let mut glyphs = Glyphs { segments: Vec::new(), origin: point(0.0, 0.0), size: text.size };
    let mut pen = point(FIGURE_HEIGHT * text.size / 2.0, start(text));
    for letter in printed(&text.text) {
        if FACE.glyph_index(letter).is_some() {
            glyphs.write(letter, pen, text.size);
        } else {
            glyphs.stand_in(letter, pen.col, text.size);
        }
        pen.col += advance(letter) * text.size;
    }
    let placed = |at: Point| text.at + rotated(at, text.angle);
    glyphs.segments.into_iter().map(|segment| segment.map(placed)).collect()
}

/// Leaves out controls, and the codes that only choose between an emoji's looks. A styled letter
/// that the font lacks, such as the bold ones in setters' headings, becomes a plain one.
fn printed(text: &str) -> impl Iterator<Item = char> {
    let is_modifier = |it: char| matches!(it, '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '🏻'..='🏿');
    let plain = |letter: char| match FACE.glyph_index(letter) {
        Some(_) => letter,
        None => letter.nfkc().exactly_one().ok().unwrap_or(letter),
    };
    text.chars().filter(move |&letter| !letter.is_control() && !is_modifier(letter)).map(plain)
}

fn advance(letter: char) -> f32 {
    let units = FACE.glyph_index(letter).and_then(|glyph| FACE.glyph_hor_advance(glyph));
    units.map_or(STAND_IN, |units| f32::from(units) / f32::from(FACE.units_per_em()))
}

/// Collects outlines, which the font gives in its own units with y upwards.
struct Glyphs {
    segments: Vec<Segment>,
    origin: Point,
    size: f32,
}

impl Glyphs {
    fn write(&mut self, letter: char, origin: Point, size: f32) {
        (self.origin, self.size) = (origin, size);
        FACE.glyph_index(letter).and_then(|glyph| FACE.outline_glyph(glyph, self));
    }

    /// Draws a character that the font lacks: an emoji's name in two short lines, or else its code.
    fn stand_in(&mut self, letter: char, left: f32, size: f32) {
        let name = emojis::get(&letter.to_string()).map(emojis::Emoji::name);
        let name = name.map_or_else(|| format!("U+ {:X}", u32::from(letter)), str::to_owned);
        let words: Vec<&str> = name.split(' ').collect();
        let lines = if words.len() > 2 { vec![words[0], words[words.len() - 1]] } else { words };
        for (index, word) in lines.iter().enumerate() {
            let word: String = word.chars().take(6).collect();
            let small = size * (STAND_IN / width(&word, 1.0)).min(0.5);
            let down = (index as f32 - (lines.len() - 1) as f32 / 2.0) * 0.45 * size;
            let left = left + (STAND_IN * size - width(&word, small)) / 2.0;
            let mut pen = point(down + FIGURE_HEIGHT * small / 2.0, left);
            for letter in word.chars() {
                self.write(letter, pen, small);
                pen.col += advance(letter) * small;
            }
        }
    }

    fn place(&self, x: f32, y: f32) -> Point {
        self.origin + point(-y, x) * (self.size / f32::from(FACE.units_per_em()))
    }
}

impl OutlineBuilder for Glyphs {
    fn move_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Move(self.place(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Line(self.place(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let from = self.segments.last().and_then(|last| last.points().last().copied());
        let (control, to) = (self.place(x1, y1), self.place(x, y));
        self.segments.push(Segment::quadratic(from.unwrap_or(control), control, to));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let points = [(x1, y1), (x2, y2), (x, y)].map(|(x, y)| self.place(x, y));
        self.segments.push(Segment::Curve(points));
    }

    fn close(&mut self) {
        self.segments.push(Segment::Close);
    }
}
