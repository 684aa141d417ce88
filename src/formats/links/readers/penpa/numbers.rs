//! Givens, and every other text on the board.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use super::styles::{self, Finish};
use super::{Item, Question};
use crate::colour::Colour;
use crate::formats::links::contents::LinkContents;
use crate::formats::links::readers::json::Lenient;
use crate::picture::geometry::{is_on_grid_line, rotated};
use crate::puzzle::{Align, Arrowhead, Drawing, Form, Plane, Point, Rectangle, Text, point};

/// The width of a figure, as a share of the font's size.
const FIGURE: f32 = 0.56;

/// A number's place and look.
struct Writer<'a> {
    contents: &'a mut LinkContents,
    at: Point,
    style: i64,
    angle: f32,
    pixel: f32,
}

/// `totals` are the keys of the small numbers that are already drawn as cages' labels.
pub(super) fn draw(contents: &mut LinkContents, question: &Question, totals: &BTreeSet<&str>) {
    let lattice = question.lattice;
    for item in question.table("number") {
        let mode = item.value[2].integer().unwrap_or(1);
        let is_given = item.value[1] == 1 && matches!(mode, 1 | 7 | 10);
        let given = digit(item.value).zip(lattice.centred(item.points[0])).filter(|_| is_given);
        match given {
            Some((text, cell)) => contents.give(cell, text),
            None => {
                Writer::new(contents, &item, 3, lattice.pixel).number(item.value, mode, question)
            }
        }
    }
    for item in question.table("numberS").filter(|item| !totals.contains(item.key)) {
        let mut writer = Writer::new(contents, &item, 2, lattice.pixel);
        writer.disc(0.36);
        writer.write(item.value[0].text().unwrap_or_default(), 0.3, 0.48);
    }
}

/// The text of a `number` item, if it may be a digit. A list of just one candidate counts too.
pub(super) fn digit(number: &Value) -> Option<String> {
    let text =
        number[0].text().or_else(|| Some(candidates(&number[0]).exactly_one().ok()?.to_string()));
    text.filter(|text| text.parse::<u8>().is_ok())
}

fn candidates(flags: &Value) -> impl Iterator<Item = u8> {
    (1..=9).zip(flags.items()).filter(|(_, flag)| flag.is_true()).map(|(digit, _)| digit)
}

impl<'a> Writer<'a> {
    /// `direction` is the index, in the item's value, of the way that the text runs.
    fn new(contents: &'a mut LinkContents, item: &Item, direction: usize, pixel: f32) -> Self {
        let ways = ["R", "DR", "D", "DL", "L", "UL", "U", "UR"];
        let eighths = ways.iter().position(|way| item.value[direction] == *way).unwrap_or(0);
        let style = item.value[1].integer().unwrap_or(1);
        Self { contents, at: item.points[0], style, angle: 45.0 * eighths as f32, pixel }
    }

    fn number(&mut self, number: &Value, mode: i64, question: &Question) {
        let text = digit(number).or_else(|| number[0].text()).unwrap_or_default();
        let is_on_corner = is_on_grid_line(self.at.row) && is_on_grid_line(self.at.col);
        let (disc, size, room) = match mode {
            2 => return self.pointing(&text, question),
            7 if text.is_empty() => return self.pencil(&number[0]),
            8 => return self.paragraph(&text),
            4 if is_on_corner => (0.62, 0.27, 0.6),
            4 if text.chars().count() > 1 => (0.88, 0.4, 0.8),
            5 => (0.34, 0.25, 0.9),
            6 => (0.5, 0.4, 0.9),
            10 => (0.72, 0.6, 0.8),
            _ => (0.84, 0.7, 0.8),
        };
        self.disc(disc);
        let in_pairs = || text.chars().chunks(2).into_iter().map(|mut it| it.join(" ")).join("\n");
        self.write(if mode == 4 { in_pairs() } else { text }, size, room);
    }

    fn disc(&mut self, diameter: f32) {
        let Some(style) = styles::ink(self.style).1 else { return };
        let Finish { fill, rim: line } = Finish::new(style, None, self.pixel);
        let disc = Drawing::new(Form::Shape(Rectangle::circle(self.at, diameter)), Plane::Over);
        self.contents.draw(Drawing { fill, line, ..disc });
    }

    /// Text that is wider than `room` is made smaller.
    fn write(&mut self, text: String, size: f32, room: f32) {
        let length = text.lines().map(|line| line.chars().count()).max().unwrap_or(1);
        let size = size.min(room / (FIGURE * length as f32)).max(0.16);
        self.put(Text::new(self.at, text, size));
    }

    fn put(&mut self, text: Text) {
        let drawing = Drawing::new(Form::Text(Text { angle: self.angle, ..text }), Plane::Over);
        self.contents.draw(drawing.filled(self.ink()));
    }

    fn ink(&self) -> Colour {
        styles::ink(self.style).0
    }

    fn paragraph(&mut self, text: &str) {
        for (row, line) in (0_u8..20).zip(text.lines()) {
            let at = self.at + rotated(point(0.5 * f32::from(row), -0.2), self.angle);
            self.put(Text { align: Align::Start, ..Text::new(at, line, 0.45) });
        }
    }

    fn pencil(&mut self, flags: &Value) {
        for digit in candidates(flags) {
            let place = point(((digit - 1) / 3).into(), ((digit - 1) % 3).into());
            self.put(Text::new(self.at + (place - point(1.0, 1.0)) * 0.28, digit.to_string(), 0.3));
        }
    }

    /// Draws a number with an arrow beside it. The text ends in `_` and the arrow's direction.
    fn pointing(&mut self, text: &str, question: &Question) {
        const WAYS: [(f32, f32); 8] = [
            (-1.0, 0.0),
            (0.0, -1.0),
            (0.0, 1.0),
            (1.0, 0.0),
            (-0.7, -0.7),
            (-0.7, 0.7),
            (0.7, -0.7),
            (0.7, 0.7),
        ];
        self.disc(0.84);
        let parts = text
            .rsplit_once('_')
            .and_then(|(it, way)| Some((it, WAYS.get(way.parse::<usize>().ok()?)?)));
        let Some((text, &(down, right))) = parts else {
            return self.write(text.to_owned(), 0.7, 0.8);
        };
        let way = question.lattice.turned(point(down, right));
        // The arrow lies above the number, or to its right if the arrow is vertical.
        let aside = point(-way.col, way.row)
            * if way.col < 0.0 || way.col == 0.0 && way.row < 0.0 { -0.3 } else { 0.3 };
        let ends = vec![self.at + aside - way * 0.33, self.at + aside + way * 0.33];
        let head = Arrowhead { length: 0.2, angle: 45.0, is_filled: true };
        self.contents
            .draw(Drawing::arrow(ends, self.ink(), 2.0 * self.pixel, head).on(Plane::Over));
        self.at = self.at - aside * 0.35;
        self.write(text.to_owned(), 0.6, 0.7);
    }
}
