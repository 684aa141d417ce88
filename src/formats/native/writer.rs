//! TOML laid out as a person would type it.

use std::fmt::Display;

use itertools::Itertools;

use crate::formats::text::{is_control, printable};
use crate::grid::Cell;

#[derive(Default)]
pub(super) struct Writer {
    text: String,
}

impl Writer {
    /// Opens a table. `header` has its brackets, and any key in it has been through [`key`].
    pub fn table(&mut self, header: &str) {
        self.text += &format!("\n{header}\n");
    }

    /// An entry whose value displays as TOML: a number, a flag, or what [`list`] gives.
    pub fn value(&mut self, name: &str, value: impl Display) {
        self.text += &format!("{} = {value}\n", key(name));
    }

    pub fn text(&mut self, name: &str, text: &str) {
        self.value(name, quoted(text));
    }

    pub fn cells<'a>(&mut self, name: &str, cells: impl IntoIterator<Item = &'a Cell>) {
        self.text(name, &cells.into_iter().join(" "));
    }

    /// A list of texts, one a line. An empty one is left out.
    pub fn texts(&mut self, name: &str, texts: impl IntoIterator<Item = impl Display>) {
        let line = |text: String| format!("    {},\n", quoted(&text));
        let lines: String = texts.into_iter().map(|text| line(text.to_string())).collect();
        if !lines.is_empty() {
            self.value(name, format!("[\n{lines}]"));
        }
    }

    pub fn finish(self) -> String {
        self.text
    }
}

pub(super) fn list(values: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", values.into_iter().join(", "))
}

pub(super) fn key(name: &str) -> String {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    if !name.is_empty() && name.chars().all(is_bare) {
        name.to_owned()
    } else {
        format!("\"{}\"", escaped(name))
    }
}

/// A TOML string of what the reader will keep of `text`, so that writing again changes nothing.
pub(super) fn quoted(text: &str) -> String {
    let text = &printable(text);
    if text.contains('\n') {
        format!("\"\"\"\n{}\"\"\"", text.split('\n').map(escaped).join("\n"))
    } else {
        format!("\"{}\"", escaped(text))
    }
}

fn escaped(text: &str) -> String {
    let spell = |letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if is_control(letter) => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.to_string(),
    };
    text.chars().map(spell).collect()
}
