//! TOML laid out as a person would type it.

use std::fmt::Display;

use itertools::Itertools;
use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use crate::formats::text::printable;
use crate::grid::Cell;

#[derive(Default)]
pub(super) struct TomlWriter {
    text: String,
}

impl TomlWriter {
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
    let key = TomlKeyBuilder::new(name);
    key.as_unquoted().unwrap_or_else(|| key.as_basic()).to_toml_key()
}

/// `text` as a TOML string. Control codes are dropped, as the reader would drop them, so that
/// reading and writing again changes nothing.
pub(super) fn quoted(text: &str) -> String {
    let text = &printable(text);
    let string = TomlStringBuilder::new(text);
    if text.contains('\n') { string.as_ml_basic() } else { string.as_basic() }.to_toml_value()
}
