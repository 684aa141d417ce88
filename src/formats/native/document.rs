//! A TOML file as tables and items that know their place in it, so that any error can point there.
//! Our own keys and words match in any letter case.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::{FileError, Flaw};
use super::{FORMAT, MAX_FILE_BYTES};
use crate::formats::text::{printable, with_plain_lines};
use crate::grid::{Cell, Shape};
use crate::spelling::suggest;

/// Parses `text`, refuses a newer format, and hands its top table to `reader`.
pub(super) fn read<T>(
    text: &str,
    file_name: &str,
    reader: impl FnOnce(Table) -> Result<T, Flaw>,
) -> Result<T, FileError> {
    if text.len() > MAX_FILE_BYTES {
        let message = format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(FileError::new(&Flaw::new(0..0, message), "", file_name));
    }
    let source = &with_plain_lines(text);
    let parsed = DeTable::parse(source).map_err(|error| syntax_flaw(&error, source));
    let result = parsed.and_then(|root| {
        let root = Table { entries: root.get_ref(), name: "the file", start: 0, source };
        vet_format(root)?;
        reader(root)
    });
    result.map_err(|flaw| FileError::new(&flaw, source, file_name))
}

fn syntax_flaw(error: &toml::de::Error, source: &str) -> Flaw {
    let span = error.span().unwrap_or(0..0);
    if error.message().contains("recurs") {
        return Flaw::new(span, "lists or tables are nested more than 80 deep, which is the limit");
    }
    let (before, after) = source.split_at_checked(span.start).unwrap_or_default();
    let line = before.rsplit('\n').take(1).chain(after.split('\n').take(1));
    let cause = match line.flat_map(str::chars).find_map(lookalike) {
        Some(advice) => format!("{}; {advice}", error.message()),
        None => error.message().to_owned(),
    };
    Flaw::new(span, format!("this is not valid TOML: {cause}"))
}

/// Advice on a character that word processors and web pages put in place of a plain one.
fn lookalike(letter: char) -> Option<&'static str> {
    match letter {
        '“' | '”' | '„' | '‘' | '’' => {
            Some("the line has curly quotes, so retype them as \"")
        }
        '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{200b}' | '\u{feff}' => {
            Some("the line has a no-break or invisible space, so retype it")
        }
        '−' | '–' => Some("the line has a typeset dash, so retype it as -"),
        _ => None,
    }
}

fn vet_format(root: Table) -> Result<(), Flaw> {
    let Some(item) = root.get("format") else { return Ok(()) };
    match item.integer()? {
        1..=FORMAT => Ok(()),
        newer if newer > FORMAT => Err(item.flaw(format!(
            "this file is in format {newer}, which is newer than the format {FORMAT} that this \
             version of nonomino reads"
        ))),
        _ => Err(item.flaw(format!("there is no such format; write `format = {FORMAT}`"))),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    entries: &'a DeTable<'a>,
    name: &'a str,
    start: usize,
    /// The whole file.
    pub source: &'a str,
}

impl<'a> Table<'a> {
    /// Every entry, in the file's order.
    pub fn items(self) -> impl Iterator<Item = Item<'a>> {
        self.unordered().sorted_by_key(|item| item.key_start)
    }

    fn unordered(self) -> impl Iterator<Item = Item<'a>> {
        self.entries.iter().map(move |(key, value)| Item {
            key: key.get_ref(),
            key_start: key.span().start,
            key_end: key.span().end,
            value,
            source: self.source,
        })
    }

    pub fn get(self, key: &str) -> Option<Item<'a>> {
        self.unordered().find(|item| item.key.eq_ignore_ascii_case(key))
    }

    pub fn require(self, key: &str) -> Result<Item<'a>, Flaw> {
        self.get(key).ok_or_else(|| self.flaw(format!("{} needs `{key}`", self.name)))
    }

    /// What `reader` makes of an entry, if it is there.
    pub fn optional<T>(
        self,
        key: &str,
        reader: impl FnOnce(Item<'a>) -> Result<T, Flaw>,
    ) -> Result<Option<T>, Flaw> {
        self.get(key).map(reader).transpose()
    }

    /// Refuses any other key, and one that is there twice in different letter case.
    pub fn allow(self, keys: &[&str]) -> Result<Self, Flaw> {
        let is_known = |item: &Item| keys.iter().any(|key| key.eq_ignore_ascii_case(item.key));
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

/// A value, with the key that it, or the list that holds it, stands under.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub key: &'a str,
    key_start: usize,
    key_end: usize,
    value: &'a Spanned<DeValue<'a>>,
    source: &'a str,
}

impl<'a> Item<'a> {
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

    /// A flaw at some bytes of [`Self::text`], wherever quotes and escapes have put them.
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
        self.value().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub fn integer(self) -> Result<i64, Flaw> {
        let number = self.value().as_integer().ok_or_else(|| self.must_be("a whole number"))?;
        i64::from_str_radix(number.as_str(), number.radix())
            .map_err(|_| self.flaw("this number is too large"))
    }

    pub fn integer_in(self, range: RangeInclusive<u8>) -> Result<u8, Flaw> {
        let number = self.integer().ok().and_then(|number| u8::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.must_be(&format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn number(self) -> Result<f32, Flaw> {
        let number = match self.value() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => self.integer().ok().map(|whole| whole as f32),
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.must_be("a number"))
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

    pub fn table(self) -> Result<Table<'a>, Flaw> {
        let entries = self.value().as_table().ok_or_else(|| self.must_be("a table"))?;
        let start = self.value.span().start;
        Ok(Table { entries, name: "this table", start, source: self.source })
    }

    /// The tables of a `[[key]]`, of which there may be `most`.
    pub fn tables(self, most: usize) -> Result<Vec<Table<'a>>, Flaw> {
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

/// Where in a TOML string, as `written` with its quotes, the byte `offset` of its value stands.
fn written_offset(written: &str, offset: usize) -> usize {
    let has_escapes = written.starts_with('"');
    let mut rest = match written.strip_prefix("\"\"\"").or(written.strip_prefix("'''")) {
        Some(lines) => lines.strip_prefix('\n').unwrap_or(lines),
        None => written.get(1..).unwrap_or_default(),
    };
    let mut decoded = 0;
    while let Some(letter) = rest.chars().next() {
        let (taken, yielded) = match letter {
            '\\' if has_escapes => escape_lengths(&rest[1..]),
            _ => (letter.len_utf8(), letter.len_utf8()),
        };
        decoded += yielded;
        if decoded > offset {
            break;
        }
        rest = rest.get(taken..).unwrap_or_default();
    }
    written.len() - rest.len()
}

/// The bytes that an escape takes and yields, given what follows its backslash.
fn escape_lengths(escape: &str) -> (usize, usize) {
    let figures = match escape.chars().next() {
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        Some(' ' | '\t' | '\n') => return (1 + escape.len() - escape.trim_ascii_start().len(), 0),
        _ => return (2, 1),
    };
    let code = escape.get(1..=figures).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    (2 + figures, code.and_then(char::from_u32).map_or(1, char::len_utf8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_in_a_string_is_found_behind_quotes_and_escapes() {
        let strings = [
            r#""ab!""#,
            r"'a\n!'",
            "'''\né\n!'''",
            r#""\"\u00e9\U0001F600\x41\\!""#,
            "\"\"\"\na \\\n    !\"\"\"",
        ];
        for written in strings {
            let value = DeValue::parse(written).unwrap();
            let offset = value.get_ref().as_str().unwrap().find('!').unwrap();
            assert_eq!(Some(written_offset(written, offset)), written.find('!'), "{written}");
        }
    }
}
