//! Grids typed as rows of text: digits, or a letter for each cell's region.

use itertools::Itertools;

use super::document::TomlItem;
use super::error::Flaw;
use crate::grid::{Cell, CellMap, Digit, Grid, Paint, RegionId, Regions, Shape};

const BLANKS: [char; 3] = ['.', '_', '·'];

/// Space, and the ruling that people draw between boxes.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '|' | '-' | '+' | ',' | '\u{2500}'..='\u{257f}')
}

fn is_blank(word: &str) -> bool {
    word.chars().all(|letter| BLANKS.contains(&letter))
}

fn words(row: &str) -> Vec<&str> {
    row.split(is_gap).filter(|word| !word.is_empty()).collect()
}

fn letters(row: &str) -> Vec<&str> {
    row.matches(|letter| !is_gap(letter)).collect()
}

/// Splits a row into words, except that blanks need no space between them.
fn numbers(row: &str) -> Vec<&str> {
    let split = |word| if is_blank(word) { letters(word) } else { vec![word] };
    words(row).into_iter().flat_map(split).collect()
}

/// Reads a grid of text. `split` cuts a row into a word for each cell, and `advice` is added to the
/// error for a row of the wrong length.
fn read_map<'a, T>(
    item: TomlItem<'a>,
    shape: Shape,
    (split, advice): (impl Fn(&'a str) -> Vec<&'a str>, &str),
    read: impl Fn(Cell, &'a str) -> Result<Option<T>, String>,
) -> Result<CellMap<Option<T>>, Flaw> {
    let (key, Shape { width, height }) = (item.key, shape);
    let text = item.text().map_err(|_| item.must_be("rows of text between \"\"\" and \"\"\""))?;
    let rows: Vec<&str> = text.lines().filter(|row| !row.chars().all(is_gap)).collect();
    if rows.len() != usize::from(height) {
        return Err(item.key_flaw(format!("`{key}` has {} rows, not {height}", rows.len())));
    }
    let mut map = CellMap::new(shape);
    for (index, row) in (0..height).zip(rows) {
        let words = split(row);
        if words.len() != usize::from(width) {
            let (number, found) = (index + 1, words.len());
            let message = format!("row {number} of `{key}` has {found} cells, not {width}{advice}");
            return Err(item.flaw_at(row.trim(), message));
        }
        for (cell, word) in shape.row(index).zip(words).filter(|(_, word)| !is_blank(word)) {
            map[cell] = read(cell, word).map_err(|message| item.flaw_at(word, message))?;
        }
    }
    Ok(map)
}

fn has_long_digits(grid: &Grid) -> bool {
    grid.digits.iter().any(|digit| digit.get() > 9)
}

pub(super) fn read_digits(item: TomlItem, grid: &Grid) -> Result<CellMap<Option<Digit>>, Flaw> {
    let read = |cell, word: &str| {
        let digit = word.parse::<u8>().ok().and_then(Digit::new);
        match digit.filter(|&digit| grid.digits.contains(digit)) {
            Some(_) if !grid.is_playable(cell) => Err(format!("{cell} is a hole and stays empty")),
            None if word != "0" => {
                let digits = grid.digits.iter().join(" ");
                Err(format!("`{word}` at {cell} is not one of the digits {digits}, or . for none"))
            }
            digit => Ok(digit),
        }
    };
    read_numbers(item, grid.shape, has_long_digits(grid), read)
}

/// Reads a number for each cell: one character or, if `are_long`, one word.
pub(super) fn read_numbers<T>(
    item: TomlItem,
    shape: Shape,
    are_long: bool,
    read: impl Fn(Cell, &str) -> Result<Option<T>, String>,
) -> Result<CellMap<Option<T>>, Flaw> {
    if are_long {
        read_map(item, shape, (numbers, "; put spaces between cells"), read)
    } else {
        read_map(item, shape, (letters, ""), read)
    }
}

/// Regions that are named by a letter each or, if cells are parted by spaces, by a word.
pub(super) fn read_regions(
    item: TomlItem,
    shape: Shape,
) -> Result<CellMap<Option<RegionId>>, Flaw> {
    let split = |row| match words(row) {
        words if words.len() == usize::from(shape.width) => words,
        _ => letters(row),
    };
    Ok(Regions::numbered(&read_map(item, shape, (split, ""), |_, word| Ok(Some(word)))?))
}

pub(super) fn read_paints(item: TomlItem, shape: Shape) -> Result<CellMap<Option<Paint>>, Flaw> {
    read_map(item, shape, (letters, ""), |cell, word| {
        match word.chars().next().and_then(Paint::from_letter) {
            Some(paint) => Ok(Some(paint).filter(|_| word != "0")),
            None => Err(format!("`{word}` at {cell} is not a letter, or . for none")),
        }
    })
}

/// Rows of text, in columns if the grid is large or any word is long.
pub(super) fn write_map<T: ToString>(map: &CellMap<Option<T>>) -> String {
    let words = map.map(|item| item.as_ref().map_or_else(|| ".".to_owned(), T::to_string));
    let width = words.iter().map(|(_, word)| word.len()).max().unwrap_or(1);
    let gap = if width > 1 || map.shape().width > 9 { " " } else { "" };
    let line = |row: &[String]| row.iter().map(|word| format!("{word:>width$}")).join(gap) + "\n";
    words.rows().map(line).collect()
}

pub(super) fn write_digits(digits: &CellMap<Option<Digit>>, grid: &Grid) -> String {
    write_numbers(digits, has_long_digits(grid))
}

pub(super) fn write_numbers<T: ToString>(map: &CellMap<Option<T>>, are_long: bool) -> String {
    let width = if are_long { 2 } else { 1 };
    let word = |number: &Option<T>| number.as_ref().map_or_else(|| ".".to_owned(), T::to_string);
    write_map(&map.map(|number| Some(format!("{:>width$}", word(number)))))
}

pub(super) fn write_regions(regions: &CellMap<Option<RegionId>>) -> String {
    let has_letters = regions.filled().all(|(_, id)| Paint::nth(id.0.into()).is_some());
    if has_letters {
        write_map(&regions.map(|&id| Paint::nth(id?.0.into())))
    } else {
        write_map(&regions.map(|&id| Some(u32::from(id?.0) + 1)))
    }
}
