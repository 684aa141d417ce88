//! A picture as an SVG document.

use std::fmt::Display;
use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesStart, BytesText, Event};

use super::outline::{Content, Primitive, parts, polygon};
use super::svg_path::{self, scaled};
use super::{Picture, font};
use crate::colour::Colour;
use crate::puzzle::{Align, Text};

/// Pixels to a cell.
const UNIT: f32 = 64.0;

impl Picture {
    pub fn svg(&self, title: &str) -> io::Result<String> {
        let (low, size) = (self.bounds.low, self.bounds.size());
        let [x, y, width, height] = [low.col, low.row, size.col, size.row].map(pixels);
        let mut root = Tag::new("svg");
        root.set("xmlns", "http://www.w3.org/2000/svg");
        root.set("viewBox", format!("{x} {y} {width} {height}"));
        root.set("width", width);
        root.set("height", height);
        root.set("font-family", format!("{}, Tahoma, sans-serif", font::FAMILY));

        let mut svg = Writer::new_with_indent(Vec::new(), ' ', 0);
        svg.write_event(Event::Start(root.0.borrow()))?;
        Tag::new("title").write_around(title, &mut svg)?;
        let paper = Content::Path(polygon(&self.bounds.corners()));
        let paper = Primitive { content: paper, fill: Some(self.paper), line: None };
        let parts = self.drawings().into_iter().flat_map(|drawing| parts(drawing, self.paper));
        for part in [paper].into_iter().chain(parts) {
            match &part.content {
                Content::Path(segments) => {
                    let mut path = Tag::styled("path", &part);
                    path.set("d", svg_path::write(segments, UNIT));
                    svg.write_event(Event::Empty(path.0))?;
                }
                Content::Text(text) => {
                    Tag::styled("text", &part).placed(text).write_around(&text.text, &mut svg)?;
                }
            }
        }
        svg.write_event(Event::End(root.0.to_end()))?;
        String::from_utf8(svg.into_inner()).map_err(io::Error::other)
    }
}

struct Tag(BytesStart<'static>);

impl Tag {
    fn new(name: &'static str) -> Self {
        Self(BytesStart::new(name))
    }

    fn set(&mut self, key: &str, value: impl Display) {
        self.0.push_attribute((key, value.to_string().as_str()));
    }

    fn styled(name: &'static str, part: &Primitive) -> Self {
        let mut element = Self::new(name);
        match part.fill {
            Some(colour) => element.paint("fill", colour),
            None => element.set("fill", "none"),
        }
        let Some(line) = part.line else { return element };
        element.paint("stroke", line.colour);
        element.set("stroke-width", pixels(line.thickness));
        if let Some([dash, gap]) = line.dashes.map(|lengths| lengths.map(pixels)) {
            element.set("stroke-dasharray", format!("{dash} {gap}"));
        }
        if line.is_round {
            element.set("stroke-linecap", "round");
            element.set("stroke-linejoin", "round");
        }
        element
    }

    /// Sets a colour, with its opacity as a separate attribute: not every viewer reads `#rrggbbaa`.
    fn paint(&mut self, what: &str, colour: Colour) {
        self.set(what, Colour { alpha: u8::MAX, ..colour });
        if colour.alpha < u8::MAX {
            self.set(&format!("{what}-opacity"), scaled(colour.opacity(), 1.0));
        }
    }

    fn placed(mut self, text: &Text) -> Self {
        let [x, y] = [text.at.col, text.at.row].map(pixels);
        self.set("x", x);
        // Not every viewer knows `dominant-baseline`.
        self.set("y", pixels(text.at.row + font::FIGURE_HEIGHT * text.size / 2.0));
        self.set("font-size", pixels(text.size));
        self.set("paint-order", "stroke");
        match text.align {
            Align::Start => {}
            Align::Middle => self.set("text-anchor", "middle"),
            Align::End => self.set("text-anchor", "end"),
        }
        if text.is_bold {
            self.set("font-weight", "bold");
        }
        if text.angle != 0.0 {
            self.set("transform", format!("rotate({} {x} {y})", text.angle));
        }
        self
    }

    /// Writes the element around arbitrary text, leaving out the characters that XML refuses.
    fn write_around(self, words: &str, svg: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let is_refused = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
        let words = words.replace(['\n', '\t'], " ").replace(is_refused, "");
        svg.write_event(Event::Start(self.0.borrow()))?;
        svg.write_event(Event::Text(BytesText::new(&words)))?;
        svg.write_event(Event::End(self.0.to_end()))
    }
}

fn pixels(cells: f32) -> f64 {
    scaled(cells, UNIT)
}
