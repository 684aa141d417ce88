//! `nonomino list`

use clap::Args;
use itertools::Itertools;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::output::Output;
use super::{Exit, Outcome};
use crate::store::{GameProgress, Home, LibraryEntry};
use crate::ui::clock;

/// A longer cell, such as a link, pushes the rest of its own line along and no other.
const WIDEST_COLUMN: usize = 32;
/// A link that holds its puzzle runs to thousands of characters.
const LONGEST_NAME: usize = 200;

/// List the bundled puzzles and saved games
#[derive(Args)]
#[command(after_help = "Example:
  nonomino list | grep duels")]
pub struct List;

#[derive(Serialize)]
struct Answer<'a> {
    /// What to give as PUZZLE.
    name: Option<&'a str>,
    title: &'a str,
    author: Option<&'a str>,
    width: Option<u8>,
    height: Option<u8>,
    bundled: bool,
    rules: Option<&'a str>,
    grade: Option<String>,
    idea: Option<&'a str>,
    status: &'static str,
    seconds: Option<u64>,
}

impl<'a> From<&'a LibraryEntry> for Answer<'a> {
    fn from(entry: &'a LibraryEntry) -> Self {
        Self {
            name: entry.origin.as_deref(),
            title: &entry.title,
            author: entry.author.as_deref(),
            width: entry.shape.map(|shape| shape.width),
            height: entry.shape.map(|shape| shape.height),
            bundled: entry.bundled.is_some(),
            rules: entry.bundled.map(|puzzle| puzzle.rules),
            grade: entry.bundled.map(|puzzle| puzzle.grade.to_string()),
            idea: entry.bundled.and_then(|puzzle| puzzle.idea),
            status: match entry.progress {
                None => "new",
                Some(GameProgress { solved_in: None, .. }) => "playing",
                Some(_) => "solved",
            },
            seconds: entry.progress.map(|done| done.solved_in.unwrap_or(done.time).as_secs()),
        }
    }
}

impl List {
    pub fn run(self, out: Output) -> Outcome {
        let entries = Home::locate().library();
        let answers: Vec<Answer> = entries.iter().map(Into::into).collect();
        let heading = ["PUZZLE", "TITLE", "SIZE", "RULES", "GRADE", "PROGRESS"].map(String::from);
        let rows: Vec<_> = [heading].into_iter().chain(entries.iter().map(row)).collect();
        out.answer(&answers, &table(&rows))?;
        Ok(Exit::Fine)
    }
}

fn row(entry: &LibraryEntry) -> [String; 6] {
    let Answer { name, title, rules, grade, .. } = entry.into();
    let name = match name {
        Some(link) if link.len() > LONGEST_NAME => "(a link)",
        name => name.unwrap_or("(pasted)"),
    };
    let size = entry.shape.map(|shape| format!("{}x{}", shape.width, shape.height));
    let progress = entry.progress.map(|GameProgress { filled, cells, time, solved_in, .. }| {
        solved_in.map_or_else(
            || format!("{filled} of {cells} in {}", clock(time)),
            |time| format!("solved in {}", clock(time)),
        )
    });
    let [size, rules, grade, progress] =
        [size, rules.map(String::from), grade, progress].map(Option::unwrap_or_default);
    [name.to_owned(), title.to_owned(), size, rules, grade, progress]
}

fn table<const N: usize>(rows: &[[String; N]]) -> String {
    let widths: [usize; N] = std::array::from_fn(|column| {
        let widths = rows.iter().map(|row| row[column].width());
        widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
    });
    let padded = |(text, width): (&String, usize)| {
        format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
    };
    let line = |row: &[String; N]| row.iter().zip(widths).map(padded).join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned()).join("\n")
}
