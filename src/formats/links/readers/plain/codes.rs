//! Grids written as one word, in a line of a collection or in an address.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::symbols::characters;
use super::{Attempt, FEWEST_CELLS, extra_houses, size_for, solo, symbols};
use crate::formats::links::LinkError;
use crate::formats::links::contents::LinkContents;
use crate::formats::text::printable;
use crate::grid::{Digit, DigitSet};

/// A word this long is taken for a grid even if a few cells are missing.
const NEARLY_A_GRID: usize = 70;

/// Attempts for the first word that is a grid, and for the next two of about full length. Of these
/// one may be the puzzle and another its solution.
pub(super) fn attempts(lines: &[&str]) -> Vec<Attempt> {
    let mut found = lines.iter().zip(1..).flat_map(|(text, line)| {
        let words = text.split_whitespace().filter(|word| !word.contains("://"));
        words.flat_map(grids_in).map(move |(cells, outcome)| Attempt {
            lines: line..=line,
            cells,
            // A faulty Solo ID is unmistakable, so its error outranks those of other notations.
            fit: match outcome {
                Err(LinkError::SoloSeed | LinkError::SoloId) => usize::MAX,
                _ => 0,
            },
            outcome,
        })
    });
    let first = found.next();
    first.into_iter().chain(found.filter(|it| it.cells >= NEARLY_A_GRID).take(2)).collect()
}

/// Whether a part of an address is a whole grid.
pub fn is_whole_grid(word: &str) -> bool {
    let is_sound = |(cells, outcome): (usize, Result<_, _>)| cells >= 36 && outcome.is_ok();
    solo::read(word).is_some() || grid(word).is_some_and(is_sound)
}

/// Each grid in a word, with about how many cells it has.
fn grids_in(word: &str) -> Vec<(usize, Result<LinkContents, LinkError>)> {
    /// In HoDoKu's library, a digit after `+` was entered in solving and is no given.
    static ENTERED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\+[1-9]").unwrap());
    if let Some(outcome) = solo::read(word) {
        return vec![(NEARLY_A_GRID, outcome)];
    }
    let word = if word.starts_with(':') { ENTERED.replace_all(word, ".") } else { word.into() };
    let parts = word.split(|it: char| !it.is_ascii_alphanumeric() && !"._*-?".contains(it));
    parts.filter_map(grid).collect()
}

fn grid(word: &str) -> Option<(usize, Result<LinkContents, LinkError>)> {
    if word.len() < FEWEST_CELLS || !word.contains(|it: char| it.is_ascii_alphanumeric()) {
        return None;
    } else if let Some(contents) = sudokuwiki(word) {
        return Some((contents.canvas.area(), Ok(contents)));
    }
    // A full stop may end a sentence that ends in a grid of zeros.
    let word =
        word.strip_suffix('.').filter(|it| it.contains('0') && !it.contains('.')).unwrap_or(word);
    let cells = characters(word).collect_vec();
    symbols::looks_like_cells(&cells).then_some(())?;
    let outcome = symbols::candidates_in_place(&cells).unwrap_or_else(|| {
        symbols::grid(size_for(cells.len()).ok_or(LinkError::CellCount(cells.len()))?, &cells, None)
    });
    (outcome.is_ok() || cells.len() >= NEARLY_A_GRID).then_some((cells.len(), outcome))
}

/// SudokuWiki's `S9B` code: two figures in base 36 to a cell. 1 to 9 are givens, and higher numbers
/// are the player's progress.
fn sudokuwiki(word: &str) -> Option<LinkContents> {
    let word = word.to_ascii_lowercase();
    let (variant, fields) = word.split_once("9b").filter(|it| it.1.len() == 2 * 81)?;
    let given = |index: usize| {
        let number = u16::from_str_radix(fields.get(2 * index..2 * index + 2)?, 36).ok()?;
        Some(Digit::new(number).filter(|_| (1..=9).contains(&number)).into_iter().collect())
    };
    let cells: Vec<DigitSet> = (0..81).map(given).collect::<Option<_>>()?;
    let mut contents = symbols::boxed(DigitSet::span(1, 9), &cells, None).ok()?;
    if variant != "s" {
        extra_houses::add(&mut contents, variant.parse().ok()?)?;
    }
    Some(contents)
}

/// Expands the compact form that SudokuPad and Sudoku Exchange share, in which each character is a
/// digit and a run of blanks. Returns the cells, with 0 for a blank, and the rest of the text.
pub fn expanded(text: &str) -> (String, &str) {
    let (mut cells, mut rest) = (String::new(), text);
    let alphabet = || ('0'..='9').chain('A'..='Z').chain('a'..='x');
    while let Some(number) = alphabet().position(|it| cells.len() < 81 && rest.starts_with(it)) {
        cells += &format!("{}{}", number % 10, "0".repeat(number / 10));
        rest = &rest[1..];
    }
    (cells, rest)
}

/// Reads what follows SudokuPad's `scf`: a compact grid, and then flags.
pub fn compact(text: &str) -> Result<LinkContents, LinkError> {
    let (cells, rest) = expanded(text);
    let mut letters = rest.chars().peekable();
    if let Some(letter) = letters.next_if(|&letter| letter != '*' && cells.len() < 81) {
        return Err(LinkError::StrayCharacter(letter));
    }
    let cells = characters(&cells).pad_using(81, |_| "0").take(81).collect_vec();
    let mut contents = symbols::grid(9, &cells, None)?;
    let mut flags = Vec::new();
    while let Some(flag) = letters.next() {
        let mut words = String::new();
        while let Some(letter) = letters.next_if(|_| matches!(flag, 't' | 'a')) {
            if letter == '*' && letters.next_if_eq(&'*').is_none() {
                break;
            }
            words.push(letter);
        }
        flags.push((flag, printable(&words)));
    }
    for (flag, words) in flags.into_iter().unique_by(|flag| flag.0) {
        match flag {
            '*' => {}
            't' => contents.title = Some(words),
            'a' => contents.author = Some(words),
            _ => contents.attempt("a flag", |contents| extra_houses::add(contents, flag)),
        }
    }
    Ok(contents)
}
