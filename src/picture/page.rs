//! A picture as a page to print: a heading above the board, and paragraphs below it.

use super::Picture;
use super::geometry::Bounds;
use crate::colour::Colour;
use crate::puzzle::{Align, Drawing, Form, Plane, Text, point};

const TITLE: f32 = 0.4;
const BODY: f32 = 0.24;
/// The distance between lines, as a share of the font's size.
const LEADING: f32 = 1.3;
const NARROWEST: f32 = 7.0;
const BORDER: f32 = 0.4;
/// The most lines of text above the board, and below it. An ellipsis stands for the rest.
const MOST_LINES: [usize; 2] = [6, 200];

impl Picture {
    pub fn into_page(mut self, title: &str, credit: &str, paragraphs: &[String]) -> Self {
        let Bounds { low, high } = self.bounds;
        let width = (high.col - low.col).max(NARROWEST);
        let heading = [wrapped(title, TITLE, width), wrapped(credit, BODY, width)].concat();
        let heading = shortened(heading, MOST_LINES[0]);
        let top = low.row - 0.2 - heading.iter().map(|line| LEADING * line.1).sum::<f32>();
        self.write(heading, top);

        let gap = (String::new(), BODY / 2.0);
        let body = paragraphs.iter().map(|it| wrapped(it, BODY, width)).collect::<Vec<_>>();
        let bottom = self.write(shortened(body.join(&gap), MOST_LINES[1]), high.row + 0.3);
        let page = Bounds { low: point(top, low.col), high: point(bottom, low.col + width) };
        Self { bounds: page.grown(BORDER), ..self }
    }

    /// Writes lines downwards from `top`, and returns where they end.
    fn write(&mut self, lines: Vec<(String, f32)>, mut top: f32) -> f32 {
        for (line, size) in lines {
            let text =
                Text::new(point(top + LEADING * size / 2.0, self.bounds.low.col), line, size);
            let text = Text { align: Align::Start, is_bold: size == TITLE, ..text };
            self.add(Drawing::new(Form::Text(text), Plane::Marks).filled(Colour::BLACK));
            top += LEADING * size;
        }
        top
    }
}

/// Wraps text into lines, each with its font size. The estimate of their width leaves slack, in
/// case a viewer substitutes a wider font.
fn wrapped(text: &str, size: f32, width: f32) -> Vec<(String, f32)> {
    let letter = super::font::width(text, size) / text.chars().count().max(1) as f32;
    let columns = width / (1.12 * letter).max(0.5 * size);
    let lines = textwrap::wrap(text, columns as usize).into_iter().filter(|it| !it.is_empty());
    lines.map(|line| (line.into_owned(), size)).collect()
}

fn shortened(mut lines: Vec<(String, f32)>, most: usize) -> Vec<(String, f32)> {
    if lines.len() > most {
        lines.truncate(most);
        lines.push(("…".to_owned(), BODY));
    }
    lines
}
