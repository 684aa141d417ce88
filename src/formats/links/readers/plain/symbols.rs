//! What the cells of a plain grid hold: blanks, digits, letters for digits, and pencil marks.

use itertools::Itertools;

use crate::formats::links::LinkError;
use crate::formats::links::PLAIN_SIZES;
use crate::formats::links::contents::{LinkContents, digits_field};
use crate::grid::{Cell, Digit, DigitSet, Shape};

pub fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "." | "0" | "00" | ".." | "_" | "__" | "*" | "-" | "?" | "x" | "X")
}

/// Whether these are cells rather than prose. A slip or two may be among them.
pub fn looks_like_cells(cells: &[&str]) -> bool {
    let cells = cells.iter().filter(|cell| !cell.is_empty()).collect_vec();
    let is_numeric = |cell: &str| cell.len() <= 9 && cell.bytes().all(|it| it.is_ascii_digit());
    let letters = cells.iter().filter(|cell| !is_blank(cell) && !is_numeric(cell)).collect_vec();
    // Letters can be digits only in a large grid, and only if all are in the same case.
    let spells_digits = [b'A'..=b'P', b'a'..=b'p'].iter().any(|alphabet| {
        let is_figure = |it: u8| it.is_ascii_digit() || alphabet.contains(&it);
        letters.iter().all(|cell| cell.bytes().all(is_figure))
    });
    4 * letters.len() <= cells.len() || cells.len() > 9 && spells_digits
}

/// Reads `size` times `size` cells. `boxes_across` is how many boxes lie side by side, if `|` bars
/// in the text show that.
pub fn grid(
    size: u8,
    cells: &[&str],
    boxes_across: Option<usize>,
) -> Result<LinkContents, LinkError> {
    let written = cells.iter().filter(|cell| !is_blank(cell)).join("");
    let is_large = size > 9;
    let has_letters = written.contains(char::is_alphabetic);
    let starts_at_a = is_large && !written.contains(|it: char| it.is_ascii_digit());
    let figure = |figure: &str| {
        let number = figure.parse::<char>().ok()?.to_digit(if is_large { 36 } else { 10 })?;
        Digit::new(if starts_at_a && number > 9 { number - 9 } else { number })
    };
    let listed = |cell: &str| -> Option<DigitSet> {
        match cell.parse::<u8>() {
            _ if is_blank(cell) => Some(DigitSet::EMPTY),
            Ok(number) if is_large && !has_letters => Digit::new(number).map(DigitSet::only),
            _ => characters(cell).map(figure).collect(),
        }
    };
    // Hexadecimal grids count from 0, and so need another sign for a blank.
    let has_top =
        cells.iter().filter_map(|cell| listed(cell)?.highest()).any(|it| it.get() == size);
    let has_other_blanks = cells.iter().any(|&cell| is_blank(cell) && cell != "0");
    let counts_from_0 = is_large && !has_top && has_other_blanks && cells.contains(&"0");
    let digits = if counts_from_0 { DigitSet::span(0, size - 1) } else { DigitSet::span(1, size) };
    let read = |(cell, &text): (Cell, &&str)| match listed(text) {
        _ if counts_from_0 && text == "0" => Ok(DigitSet::span(0, 0)),
        Some(listed) if (listed - digits).is_empty() => Ok(listed),
        _ => Err(LinkError::NotADigit { cell, text: text.chars().take(20).collect(), size }),
    };
    let cells: Vec<DigitSet> = Shape::square(size).cells().zip(cells).map(read).try_collect()?;
    boxed(digits, &cells, boxes_across)
}

/// Sukaku: each cell is written as all the digits in order, with a blank for those that it lacks.
pub fn candidates_in_place(figures: &[&str]) -> Option<Result<LinkContents, LinkError>> {
    let size =
        PLAIN_SIZES.into_iter().find(|&it| it <= 9 && usize::from(it).pow(3) == figures.len())?;
    let candidates = |figures: &[&str]| {
        let present = figures.iter().zip(1..=size).filter(|(figure, _)| !is_blank(figure));
        let digit = |(figure, place): (&&str, u8)| {
            Digit::new(place).filter(|_| figure.parse() == Ok(place))
        };
        present.map(digit).collect::<Option<DigitSet>>()
    };
    let cells: Vec<DigitSet> =
        figures.chunks(size.into()).map(candidates).collect::<Option<_>>()?;
    let is_whole = cells.iter().all(|cell| !cell.is_empty());
    is_whole.then(|| boxed(DigitSet::span(1, size), &cells, None))
}

/// A sudoku with boxes, in which `cells` has the digits that each cell allows, or an empty set for
/// a blank. Oblong boxes are wider than tall, unless bars or the givens show otherwise.
pub fn boxed(
    digits: DigitSet,
    cells: &[DigitSet],
    boxes_across: Option<usize>,
) -> Result<LinkContents, LinkError> {
    let size = digits.len();
    let mut contents = LinkContents::new(size, size)?;
    contents.digits = Some(digits);
    for (cell, &allowed) in contents.canvas.cells().zip(cells) {
        contents.givens[cell] = allowed.single();
        if (2..size).contains(&allowed.len()) {
            contents.name("digits", vec![cell], [digits_field(allowed.iter().map(Digit::number))]);
        }
    }
    let flat = (1..=size.isqrt()).rfind(|&high| size.is_multiple_of(high)).unwrap_or(1);
    let suits = |&across: &usize| {
        let is_sound =
            |it: &Vec<Cell>| it.iter().filter_map(|&cell| contents.givens[cell]).all_unique();
        boxes(contents.canvas, across).iter().all(is_sound)
    };
    let drawn = boxes_across.filter(|&it| (2..size).contains(&it) && size.is_multiple_of(it));
    let across = drawn.into_iter().chain([flat, size / flat]).find(suits);
    contents.regions = boxes(contents.canvas, across.or(drawn).unwrap_or(flat));
    Ok(contents)
}

/// The boxes of a square grid that has `across` of them side by side, each `across` rows tall.
pub fn boxes(shape: Shape, across: usize) -> Vec<Vec<Cell>> {
    let wide = usize::from(shape.width) / across;
    let corner = |cell: &Cell| (usize::from(cell.row) / across, usize::from(cell.col) / wide);
    shape.cells().into_group_map_by(corner).into_values().sorted().collect()
}

pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}
