//! SVG elements, measured in cells.

use std::fmt::{Display, Write};

use itertools::Itertools;

use crate::formats::text::is_control;
use crate::puzzle::Point;

pub const BLACK: &str = "#000000";
pub const WHITE: &str = "#ffffff";
pub const NONE: &str = "none";

/// Pixels to a cell.
const UNIT: f32 = 64.0;

#[derive(Clone, Copy)]
pub struct Stroke<'a> {
    pub colour: &'a str,
    pub width: f32,
    pub dashed: bool,
}

impl<'a> Stroke<'a> {
    pub const NONE: Self = Self::new(NONE, 0.0);

    pub const fn new(colour: &'a str, width: f32) -> Self {
        Self { colour, width, dashed: false }
    }

    fn attributes(self) -> String {
        let dashes = if self.dashed { r#" stroke-dasharray="4 4""# } else { "" };
        format!(r#"stroke="{}" stroke-width="{}"{dashes}"#, self.colour, pixels(self.width))
    }
}

/// A rectangle, turned by `angle` degrees. A round one is a circle or a pill.
#[derive(Clone, Copy)]
pub struct Slab {
    pub centre: Point,
    pub width: f32,
    pub height: f32,
    pub round: bool,
    pub angle: f32,
}

impl Slab {
    pub fn square(centre: Point, side: f32) -> Self {
        Self { centre, width: side, height: side, round: false, angle: 0.0 }
    }
}

#[derive(Clone, Copy)]
pub enum Align {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy)]
pub struct Font<'a> {
    pub size: f32,
    pub colour: &'a str,
    pub bold: bool,
    pub align: Align,
}

impl<'a> Font<'a> {
    pub const fn new(size: f32, colour: &'a str) -> Self {
        Self { size, colour, bold: false, align: Align::Middle }
    }

    /// About how wide a text comes out.
    pub fn width_of(self, text: &str) -> f32 {
        0.62 * self.size * text.chars().count() as f32
    }
}

/// The elements so far, and the corners of the rectangle that holds them.
pub struct Sheet {
    body: String,
    pub first: Point,
    pub last: Point,
}

impl Sheet {
    pub fn new() -> Self {
        let origin = Point { row: 0.0, col: 0.0 };
        Self { body: String::new(), first: origin, last: origin }
    }

    pub fn line(&mut self, points: &[Point], stroke: Stroke) {
        self.polyline(points, NONE, stroke);
    }

    pub fn polyline(&mut self, points: &[Point], fill: &str, stroke: Stroke) {
        points.iter().for_each(|&point| self.reach(point, 0.0, 0.0));
        let points = points.iter().map(|at| format!("{},{}", pixels(at.col), pixels(at.row)));
        let (points, stroke) = (points.format(" "), stroke.attributes());
        self.add(format_args!(r#"<polyline points="{points}" fill="{fill}" {stroke}/>"#));
    }

    pub fn slab(&mut self, slab: Slab, fill: &str, stroke: Stroke) {
        let Slab { centre, width, height, round, angle } = slab;
        self.reach(centre, width / 2.0, height / 2.0);
        let radius = if round { width.min(height) / 2.0 } else { 0.0 };
        let [x, y, width, height, radius] =
            [centre.col - width / 2.0, centre.row - height / 2.0, width, height, radius]
                .map(pixels);
        let turn = match angle % 360.0 {
            0.0 => String::new(),
            angle => format!(
                r#" transform="rotate({angle} {} {})""#,
                pixels(centre.col),
                pixels(centre.row)
            ),
        };
        let size = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}""#);
        self.add(format_args!(r#"<rect {size} fill="{fill}" {}{turn}/>"#, stroke.attributes()));
    }

    /// One line of anybody's text, with its middle height at `at`.
    pub fn text(&mut self, at: Point, text: &str, font: Font) {
        let (anchor, half) = match font.align {
            Align::Start => ("start", 0.0),
            Align::Middle => ("middle", font.width_of(text) / 2.0),
            Align::End => ("end", 0.0),
        };
        self.reach(at, half, font.size / 2.0);
        // Not every renderer knows `dominant-baseline`.
        let [x, y, size] = [at.col, at.row + 0.36 * font.size, font.size].map(pixels);
        let weight = if font.bold { r#" font-weight="bold""# } else { "" };
        let look =
            format!(r#"font-size="{size}" text-anchor="{anchor}" fill="{}"{weight}"#, font.colour);
        self.add(format_args!(r#"<text x="{x}" y="{y}" {look}>{}</text>"#, escaped(text)));
    }

    /// Text on a patch of white, to be read over lines.
    pub fn label(&mut self, at: Point, text: &str, font: Font) {
        let width = font.width_of(text);
        let shift = match font.align {
            Align::Start => width / 2.0,
            Align::Middle => 0.0,
            Align::End => -width / 2.0,
        };
        let centre = Point { col: at.col + shift, ..at };
        self.slab(
            Slab { width: width + 0.03, ..Slab::square(centre, font.size) },
            WHITE,
            Stroke::NONE,
        );
        self.text(at, text, font);
    }

    pub fn finish(self, title: &str) -> String {
        const BORDER: f32 = 0.4;
        let (first, last) = (self.first, self.last);
        let [x, y] = [first.col, first.row].map(|start| pixels(start - BORDER));
        let [width, height] = [last.col - first.col, last.row - first.row]
            .map(|length| pixels(length + 2.0 * BORDER));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" width="{width}" height="{height}" font-family="sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{WHITE}"/>
{}</svg>
"#,
            escaped(title),
            self.body
        )
    }

    fn add(&mut self, element: impl Display) {
        let _ = writeln!(self.body, "{element}");
    }

    fn reach(&mut self, Point { row, col }: Point, across: f32, down: f32) {
        let (first, last) = (self.first, self.last);
        self.first = Point { row: first.row.min(row - down), col: first.col.min(col - across) };
        self.last = Point { row: last.row.max(row + down), col: last.col.max(col + across) };
    }
}

fn pixels(cells: f32) -> f32 {
    (cells * UNIT * 10.0).round() / 10.0
}

/// `text` with nothing that XML would take for markup, or refuse.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        match letter {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            '\'' => safe.push_str("&apos;"),
            '\n' | '\t' => safe.push(' '),
            '\u{fffe}' | '\u{ffff}' => {}
            _ if is_control(letter) => {}
            _ => safe.push(letter),
        }
    }
    safe
}
