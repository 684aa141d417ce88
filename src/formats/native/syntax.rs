//! From a file's text to its top table.

use std::cell::OnceCell;

use itertools::Itertools;
use toml::de::DeTable;

use super::FORMAT;
use super::document::TomlTable;
use super::error::{FileError, Flaw};
use crate::formats::text::with_plain_lines;

/// Parses `text`, refuses a newer format, and hands its top table to `reader`.
pub(super) fn read<T>(
    text: &str,
    file_name: &str,
    most_bytes: usize,
    reader: impl FnOnce(TomlTable) -> Result<T, Flaw>,
) -> Result<T, FileError> {
    let refuse = |message: &str| Err(FileError::new(&Flaw::new(0..0, message), "", file_name));
    if text.len() > most_bytes {
        return refuse(&format!("the file is larger than the limit of {} MiB", most_bytes >> 20));
    } else if text.contains('\0') {
        return refuse("this is not a text file; save it as plain text");
    }
    let (plain, cleaned) = (with_plain_lines(text), OnceCell::new());
    let parsed = DeTable::parse(&plain)
        .or_else(|_| DeTable::parse(cleaned.get_or_init(|| without_pasting_debris(&plain))));
    let source = cleaned.get().unwrap_or(&plain);
    let result = parsed.map_err(|error| syntax_flaw(&error, source)).and_then(|root| {
        let root = TomlTable::root(root.get_ref(), source);
        vet_format(root)?;
        reader(root)
    });
    result.map_err(|flaw| FileError::new(&flaw, source, file_name))
}

/// Removes the odd spaces and code fences that come with copying from a web page or a chat. Line
/// numbers do not change.
fn without_pasting_debris(text: &str) -> String {
    let text = text.replace(['\u{a0}', '\u{2007}', '\u{202f}', '\u{3000}'], " ");
    let text = text.replace(['\u{200b}', '\u{feff}'], "");
    text.split('\n').map(|line| if line.trim().starts_with("```") { "" } else { line }).join("\n")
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
        '−' | '–' => Some("the line has a typeset dash, so retype it as -"),
        _ => None,
    }
}

fn vet_format(root: TomlTable) -> Result<(), Flaw> {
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
