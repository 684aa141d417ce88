//! The `[define]`, `[unknown]` and `[kind.*]` tables, and where in a file their mistakes lie.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::rules::ClueId;
use crate::rules::language::{Definitions, Mistake, Part, Site};

pub const KEYS: [&str; 3] = Definitions::KEYS;

/// Reads them from a whole file. An error comes with the bytes that it is about.
pub fn read(text: &str) -> Result<Definitions, (Range<usize>, String)> {
    let mut tables: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        (error.span().unwrap_or_default(), error.message().to_owned())
    })?;
    tables.retain(|key, _| KEYS.contains(&key));
    Definitions::new(tables).map_err(|Mistake { site, message }| {
        (find(text, &site.path, &site.part).unwrap_or_default(), message)
    })
}

pub fn write(definitions: &Definitions) -> String {
    definitions.tables().to_string()
}

/// The bytes of the file that an error in stating `clue` is about.
pub fn locate(text: &str, clue: ClueId, site: &Site) -> Option<Range<usize>> {
    let mut path = site.path.clone();
    if path.first()? == "rule" {
        path.insert(1, clue.0.to_string());
    }
    find(text, &path, &site.part)
}

fn find(text: &str, path: &[String], part: &Part) -> Option<Range<usize>> {
    let root = DeTable::parse(text).ok()?;
    let root = Spanned::new(root.span(), DeValue::Table(root.into_inner()));
    let (mut key, mut value) = (root.span(), &root);
    for step in path {
        (key, value) = match value.get_ref() {
            DeValue::Table(table) => {
                let (key, value) = table.iter().find(|(key, _)| key.get_ref() == step)?;
                (key.span(), value)
            }
            DeValue::Array(items) => {
                let item = items.get(step.parse::<usize>().ok()?)?;
                (item.span(), item)
            }
            _ => return None,
        };
    }
    let span = value.span();
    Some(match part {
        Part::Key => key,
        Part::Value => span,
        Part::Text(bytes) => {
            let at = |offset| span.start + offset_as_written(&text[span.clone()], offset);
            at(bytes.start)..at(bytes.end)
        }
    })
}

/// Where a byte of a string lies in the literal that spells it, quotes and escapes included.
fn offset_as_written(literal: &str, offset: usize) -> usize {
    let has_escapes = literal.starts_with('"');
    let is_multiline = literal.starts_with("\"\"\"") || literal.starts_with("'''");
    let quotes = if is_multiline { 3 } else { 1 };
    let end = literal.len().saturating_sub(quotes);
    let mut rest = literal.get(quotes..end).unwrap_or_default();
    if is_multiline {
        rest = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix('\n')).unwrap_or(rest);
    }
    let mut read = 0;
    while let Some(first) = rest.chars().next() {
        let (written, meant) = match first {
            '\\' if has_escapes => escape_lengths(rest),
            _ => (first.len_utf8(), first.len_utf8()),
        };
        if read + meant > offset {
            break;
        }
        (rest, read) = (rest.get(written..).unwrap_or_default(), read + meant);
    }
    end - rest.len()
}

/// The bytes that the escape at the start of `text` takes up, and the bytes that it stands for.
fn escape_lengths(text: &str) -> (usize, usize) {
    let figures = match text.chars().nth(1) {
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        Some(' ' | '\t' | '\r' | '\n') => {
            return (text.len() - text[1..].trim_ascii_start().len(), 0);
        }
        _ => return (2, 1),
    };
    let code = text.get(2..2 + figures).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    (2 + figures, code.and_then(char::from_u32).map_or(1, char::len_utf8))
}
