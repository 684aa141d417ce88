//! A TOML file as tables and items that know their place in it, so that any error can point there.
//! Our own keys and words match in any letter case.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::Flaw;
use super::literal::written_offset;
use crate::formats::text::printable;
use crate::grid::{Cell, Shape};
use crate::spelling::suggest;

#[derive(Clone, Copy)]
pub(super) struct TomlTable<'a> {
    entries: &'a DeTable<'a>,
    name: &'a str,
    start: usize,
    /// The whole file.
    pub source: &'a str,
}

impl<'a> TomlTable<'a> {
    pub fn root(entries: &'a DeTable<'a>, source: &'a str) -> Self {
        Self { entries, name: "the file", start: 0, source }
    }

    /// Every entry, in the file's order.
    pub fn items(self) -> impl Iterator<Item = TomlItem<'a>> {
        self.unordered().sorted_by_key(|item| item.key_start)
    }

    fn unordered(self) -> impl Iterator<Item = TomlItem<'a>> {
        self.entries.iter().map(move |(key, value)| TomlItem {
            key: key.get_ref(),
            key_start: key.span().start,
            key_end: key.span().end,
            value,
            source: self.source,
        })
    }

    pub fn get(self, key: &str) -> Option<TomlItem<'a>> {
        self.unordered().find(|item| item.key.eq_ignore_ascii_case(key))
    }

    pub fn require(self, key: &str) -> Result<TomlItem<'a>, Flaw> {
        self.get(key).ok_or_else(|| self.flaw(format!("{} needs `{key}`", self.name)))
    }

    /// What `reader` makes of an entry, if it is there.
    pub fn optional<T>(
        self,
        key: &str,
        reader: impl FnOnce(TomlItem<'a>) -> Result<T, Flaw>,
    ) -> Result<Option<T>, Flaw> {
        self.get(key).map(reader).transpose()
    }

    /// Refuses any key that is not in `keys`, and one that is there twice in different letter case.
    pub fn allow(self, keys: &[&str]) -> Result<Self, Flaw> {
        let is_known = |item: &TomlItem| keys.iter().any(|key| key.eq_ignore_ascii_case(item.key));
        if let Some(item) = self.items().find(|item| !is_known(item)) {
            let mut advice = suggest(item.key, keys.iter().copied());
            if advice.is_empty() {
                advice = format!("; it takes {}", keys.join(", "));
            }
            return Err(item.key_flaw(format!("{} has no key `{}`{advice}", self.name, item.key)));
        }
        match self.items().duplicates_by(|item| item.key.to_ascii_lowercase()).next() {
            Some(item) => Err(item.key_flaw(format!("`{}` is given twice", item.key))),
            None => Ok(self),
        }
    }

    /// The same table, under the name that messages call it by.
    pub fn called(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    pub fn flaw(self, message: impl Into<String>) -> Flaw {
        Flaw::new(self.start..self.start + 1, message)
    }
}

/// A value and its key. An element of a list has the list's key.
#[derive(Clone, Copy)]
pub(super) struct TomlItem<'a> {
    pub key: &'a str,
    key_start: usize,
    key_end: usize,
    value: &'a Spanned<DeValue<'a>>,
    source: &'a str,
}

impl<'a> TomlItem<'a> {
    pub fn value(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub fn flaw(self, message: impl Into<String>) -> Flaw {
        Flaw::new(self.value.span(), message)
    }

    pub fn key_flaw(self, message: impl Into<String>) -> Flaw {
        Flaw::new(self.key_start..self.key_end, message)
    }

    /// A flaw that may lie in the key or in the value.
    pub fn entry_flaw(self, message: impl Into<String>) -> Flaw {
        Flaw::new(self.key_start..self.value.span().end, message)
    }

    /// A flaw at a range of bytes in [`Self::text`], located in the file past quotes and escapes.
    pub fn flaw_in_text(self, bytes: Range<usize>, message: impl Into<String>) -> Flaw {
        let Range { start, end } = self.value.span();
        let place = |offset| start + written_offset(&self.source[start..end], offset);
        Flaw::new(place(bytes.start)..place(bytes.end), message)
    }

    /// A flaw at `part`, which is a slice of [`Self::text`].
    pub fn flaw_at(self, part: &str, message: impl Into<String>) -> Flaw {
        let whole = self.text().unwrap_or_default();
        let start = part.as_ptr().addr().saturating_sub(whole.as_ptr().addr()).min(whole.len());
        self.flaw_in_text(start..start + part.len(), message)
    }

    pub fn must_be(self, expected: &str) -> Flaw {
        self.flaw(format!("`{}` must be {expected}", self.key))
    }

    /// Like [`Self::must_be`], for a value that takes no quotes.
    fn must_be_bare(self, expected: &str) -> Flaw {
        let advice = if self.value().is_str() { ", without quotes" } else { "" };
        self.must_be(&format!("{expected}{advice}"))
    }

    pub fn text(self) -> Result<&'a str, Flaw> {
        self.value().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// Text that will be shown to the player.
    pub fn prose(self) -> Result<String, Flaw> {
        self.text().map(printable)
    }

    /// Which of `words` the item is.
    pub fn word<'w>(self, words: &[&'w str]) -> Result<&'w str, Flaw> {
        let typed = self.text()?.trim();
        words.iter().copied().find(|word| word.eq_ignore_ascii_case(typed)).ok_or_else(|| {
            let nearest = suggest(typed, words.iter().copied());
            self.must_be(&format!("one of \"{}\"{nearest}", words.join("\", \"")))
        })
    }

    pub fn flag(self) -> Result<bool, Flaw> {
        self.value().as_bool().ok_or_else(|| self.must_be_bare("true or false"))
    }

    pub fn integer(self) -> Result<i64, Flaw> {
        let number =
            self.value().as_integer().ok_or_else(|| self.must_be_bare("a whole number"))?;
        i64::from_str_radix(number.as_str(), number.radix())
            .map_err(|_| self.flaw("this number is too large"))
    }

    pub fn integer_in(self, range: RangeInclusive<u8>) -> Result<u8, Flaw> {
        let number = self.integer().ok().and_then(|number| u8::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.must_be_bare(&format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn number(self) -> Result<f32, Flaw> {
        let number = match self.value() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => self.integer().ok().map(|whole| whole as f32),
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.must_be_bare("a number"))
    }

    pub fn list(self) -> Result<Vec<Self>, Flaw> {
        let values = self.value().as_array().ok_or_else(|| self.must_be("a list in [ ]"))?;
        Ok(values.iter().map(|value| Self { value, ..self }).collect())
    }

    /// What `reader` makes of each element of a list.
    pub fn each<T, All: FromIterator<T>>(
        self,
        reader: impl FnMut(Self) -> Result<T, Flaw>,
    ) -> Result<All, Flaw> {
        self.list()?.into_iter().map(reader).collect()
    }

    pub fn table(self) -> Result<TomlTable<'a>, Flaw> {
        let entries = self.value().as_table().ok_or_else(|| self.must_be("a table"))?;
        let start = self.value.span().start;
        Ok(TomlTable { entries, name: "this table", start, source: self.source })
    }

    /// The tables of a `[[key]]`. More than `most` is an error.
    pub fn tables(self, most: usize) -> Result<Vec<TomlTable<'a>>, Flaw> {
        let key = self.key;
        let doubled = format!("write each {key} under `[[{key}]]`, with double brackets");
        let items = self.list().map_err(|_| self.key_flaw(doubled))?;
        match items.get(most) {
            Some(extra) => Err(extra.flaw(format!("the limit is {most} `[[{key}]]` tables"))),
            None => items.into_iter().map(Self::table).collect(),
        }
    }

    /// Cells parted by spaces or commas, or a list of such texts.
    pub fn cells(self, shape: Shape) -> Result<Vec<Cell>, Flaw> {
        if self.value().is_array() {
            return self.list()?.into_iter().map(|item| item.cells(shape)).flatten_ok().collect();
        }
        let text = self.text().map_err(|_| self.must_be("cells in quotes, as \"r1c1 r1c2\""))?;
        let words = text.split(|letter: char| letter.is_whitespace() || letter == ',');
        let read = |word| cell_on(shape, word).map_err(|message| self.flaw_at(word, message));
        words.filter(|word| !word.is_empty()).map(read).collect()
    }
}

pub(super) fn cell_on(shape: Shape, word: &str) -> Result<Cell, String> {
    let cell = word.parse::<Cell>().map_err(|error| error.to_string())?;
    let Shape { width, height } = shape;
    (shape.contains(cell).then_some(cell))
        .ok_or_else(|| format!("{cell} is off the grid of {height} rows and {width} columns"))
}
