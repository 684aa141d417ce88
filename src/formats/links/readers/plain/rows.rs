//! Cutting lines of text into cells.

use itertools::Itertools;

use super::FEWEST_CELLS;
use super::symbols::{characters, is_blank, looks_like_cells};

/// What is drawn or typed around cells, and says nothing of them.
const FRAME: &str = "|+-,;:()[]{}<>\"'`/\\";

#[derive(Clone, Debug)]
pub struct Row<'a> {
    /// Its line in the text, counted from 1.
    pub line: usize,
    pub cells: Vec<&'a str>,
    /// Into how many parts bars divide the line.
    pub parts: usize,
    pub follows_empty_line: bool,
}

impl Row<'_> {
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| matches!(*cell, "" | "-"))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// As from a spreadsheet, where a cell may be empty.
    Separated(char),
    /// A character to a cell.
    Characters { dash_is_blank: bool },
    /// A word to a cell: a number, or pencil marks.
    Words,
    /// Blanks are spaces, so a digit's place in its line says which cell it is in.
    Aligned,
}

impl Notation {
    /// In order of preference, for when two notations both make a grid of the same lines.
    pub const ALL: [Self; 8] = [
        Self::Separated('\t'),
        Self::Separated(','),
        Self::Separated(';'),
        Self::Characters { dash_is_blank: false },
        Self::Characters { dash_is_blank: true },
        Self::Words,
        Self::Separated('|'),
        Self::Aligned,
    ];

    /// The first rows that follow one another with no prose between, and are enough for a grid.
    pub fn block<'a>(self, lines: &[&'a str]) -> Option<Vec<Row<'a>>> {
        let mut blocks = vec![Vec::new()];
        for (index, &line) in lines.iter().enumerate() {
            let cells = self.cells(line);
            if line.trim_matches(' ').is_empty() || cells.is_empty() || self.is_ruling(line) {
                continue;
            } else if !looks_like_cells(&cells) {
                blocks.push(Vec::new());
                continue;
            }
            let parts = line.trim().trim_matches('|').split('|').count();
            let follows_empty_line = index > 0 && lines[index - 1].trim().is_empty();
            blocks.last_mut()?.push(Row { line: index + 1, cells, parts, follows_empty_line });
        }
        blocks.into_iter().find_map(|rows| match self {
            Self::Aligned => super::aligned::placed(rows, lines),
            Self::Separated(_) if rows.iter().all(|row| row.cells.len() < 4) => None,
            _ => (rows.iter().flat_map(|row| &row.cells).count() >= FEWEST_CELLS).then_some(rows),
        })
    }

    fn cells(self, line: &str) -> Vec<&str> {
        let is_frame = |letter: char| letter.is_whitespace() || FRAME.contains(letter);
        let words = |is_gap: fn(char) -> bool| line.split(is_gap).filter(|it| !it.is_empty());
        match self {
            Self::Separated(separator) => {
                let barred = line.trim().strip_prefix('|').and_then(|it| it.strip_suffix('|'));
                let cells = barred.unwrap_or(line).split(separator);
                // A spreadsheet may write 3 as 3.0.
                let whole = |cell| str::strip_suffix(cell, ".0").unwrap_or(cell);
                cells.map(|cell| whole(cell.trim_matches(is_frame))).collect()
            }
            Self::Characters { dash_is_blank } => characters(line)
                .filter(|&it| !it.starts_with(is_frame) || dash_is_blank && it == "-")
                .collect(),
            Self::Words => words(|it| it.is_whitespace() || "|,;".contains(it))
                .map(|word| if is_blank(word) { word } else { undecorated(word) })
                .filter(|word| !word.is_empty())
                .collect(),
            Self::Aligned => {
                let figures = words(|it| it.is_whitespace() || it == '|');
                // A row with no digit is still a row.
                figures.flat_map(characters).pad_using(1, |_| "").collect()
            }
        }
    }

    fn is_ruling(self, line: &str) -> bool {
        let may_be_blanks = self == Self::Characters { dash_is_blank: true }
            && line.chars().all(|it| "-|, \t".contains(it))
            && line.matches('-').count() <= 25;
        let is_drawn = ["--", "==", "-+-", "- + -"].iter().any(|stroke| line.contains(stroke));
        is_drawn && !may_be_blanks && !line.contains(|it: char| it.is_ascii_digit())
    }
}

/// A word without the signs by which solving programs highlight a cell, as in `*24` or `<5>`.
fn undecorated(word: &str) -> &str {
    word.trim_matches(|it| FRAME.contains(it) || "*#^@".contains(it))
}

/// A line without its comment, which begins at a leading `#` or at one between spaces.
pub fn without_remark(line: &str) -> &str {
    if line.trim_start().starts_with('#') { "" } else { line.split(" # ").next().unwrap_or(line) }
}

/// A line without the `grid =` with which a program's list begins.
pub fn without_assignment(line: &str) -> &str {
    let list = line.split_once('=').map(|(_, list)| list.trim_start());
    list.filter(|list| list.starts_with(['[', '{', '('])).unwrap_or(line)
}

/// The plain character that a typeset or box-drawing one stands for.
pub fn ascii_twin(letter: char) -> char {
    match letter {
        '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎' => '|',
        '═' => '=',
        '─' | '━' | '┄' | '┈' | '╌' | '–' | '—' | '−' => '-',
        '\u{2500}'..='\u{257f}' => '+',
        '·' | '•' | '∙' | '⋅' | '□' | '○' => '.',
        '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{3000}' => ' ',
        _ => letter,
    }
}
