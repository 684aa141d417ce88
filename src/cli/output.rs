//! All that the commands print passes through here, so a closed pipe never panics and a puzzle's
//! text never acts on the terminal.

use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use crate::formats::text::{is_control, printable};
use crate::grid::{Cell, CellMap, Place};

/// The width that prose is wrapped to.
const WIDTH: usize = 80;

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints a command's answer in the form that was asked for.
    pub fn answer(self, json: &impl Serialize, words: &str) -> io::Result<()> {
        let text = if self.json { to_json(json)? } else { printable(words) };
        print(format!("{}\n", text.trim_end()).as_bytes())
    }
}

/// JSON allows some control codes to stand unescaped.
fn to_json(value: &impl Serialize) -> io::Result<String> {
    let spell = |letter: char| match letter {
        _ if is_control(letter) => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    Ok(serde_json::to_string(value)?.chars().map(spell).collect())
}

/// Prints bytes of our own making. A reader that has gone away has had all that it wanted.
pub fn print(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(io::Error::new(error.kind(), format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Says something on standard error. If that fails, there is nowhere left to say so.
pub fn remark(text: &str) {
    _ = writeln!(io::stderr(), "{}", printable(text.trim_end()));
}

/// A heading and its points, or nothing if there are none.
pub fn section(heading: &str, points: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let line = |point: &str| indented(1, &format!("- {point}"));
    let points = points.into_iter().map(|point| line(point.as_ref())).join("\n");
    if points.is_empty() { points } else { format!("{heading}\n{points}\n") }
}

pub fn indented(depth: usize, text: &str) -> String {
    let indent = "  ".repeat(depth);
    let hanging = format!("{indent}  ");
    let layout = textwrap::Options::new(WIDTH).initial_indent(&indent).subsequent_indent(&hanging);
    textwrap::fill(text, layout)
}

pub fn paragraphs(text: &str) -> String {
    textwrap::fill(text.trim(), WIDTH) + "\n"
}

pub fn unchecked_section(unchecked: &[String]) -> String {
    section("Not checked:", unchecked)
}

pub fn cell_names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

/// A grid as JSON holds it.
pub type Rows<T> = Vec<Vec<Option<T>>>;

pub fn rows<T: Copy, U>(map: &CellMap<Option<T>>, shown: impl Fn(T) -> U) -> Rows<U> {
    map.rows().map(|row| row.iter().map(|item| item.map(&shown)).collect()).collect()
}

/// Values by layer and then by place.
pub type Layers<'a> = BTreeMap<&'a str, BTreeMap<String, i64>>;

pub fn layers<'a>(values: impl Iterator<Item = (&'a str, Place, i64)>) -> Layers<'a> {
    let mut layers = Layers::new();
    for (name, place, value) in values {
        layers.entry(name).or_default().insert(place.to_string(), value);
    }
    layers
}
