//! The game IDs of Solo, from Simon Tatham's puzzle collection: `3x3:3c6b1e…`.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{extra_houses, symbols};
use crate::formats::links::LinkError;
use crate::formats::links::contents::{LinkContents, valued};
use crate::grid::{Cell, CellMap, Digit, DigitSet, Shape};

/// The boxes' height and width, or a size and `j` for a jigsaw; flags; then the grid or a seed.
static ID: LazyLock<Regex> = LazyLock::new(|| {
    let id = r"^([0-9]{1,2})(?:x([0-9]{1,2})|j)([a-z0-9]*)(?::([a-z_]*[0-9,][a-z0-9_,]*)|#[0-9]+)$";
    Regex::new(id).unwrap()
});

/// `None` if the word is no ID of Solo's.
pub fn read(word: &str) -> Option<Result<LinkContents, LinkError>> {
    let id = ID.captures(word.starts_with(|it: char| it.is_ascii_digit()).then_some(word)?)?;
    let high: usize = id[1].parse().ok()?;
    let wide: Option<usize> = id.get(2).and_then(|it| it.as_str().parse().ok());
    let Some(parts) = id.get(4) else { return Some(Err(LinkError::SoloSeed)) };
    // The difficulty follows a `d`. It is cut off, since its letter may also be a variant's flag.
    let flags = id[3].split('d').next().unwrap_or_default();
    Some(grid(high, wide, flags, parts.as_str()).ok_or(LinkError::SoloId))
}

fn grid(high: usize, wide: Option<usize>, flags: &str, parts: &str) -> Option<LinkContents> {
    let size = Digit::new(high * wide.unwrap_or(1)).filter(|size| size.get() > 1)?.get();
    let (shape, mut parts) = (Shape::square(size), parts.split(','));
    let given = |number: i64| match number {
        0 => Some(DigitSet::EMPTY),
        _ => Digit::new(number).filter(|digit| digit.get() <= size).map(DigitSet::only),
    };
    let givens = numbers(parts.next()?, shape)?.into_iter().map(given);
    let givens: Vec<DigitSet> = givens.collect::<Option<_>>()?;
    let mut contents = symbols::boxed(DigitSet::span(1, size), &givens, None).ok()?;
    contents.regions = match wide {
        Some(_) => symbols::boxes(shape, high),
        None => areas(parts.next()?, shape)?,
    };
    if flags.contains('x') {
        extra_houses::add(&mut contents, 'x')?;
    }
    if flags.contains('k') {
        let (cages, totals) = (areas(parts.next()?, shape)?, numbers(parts.next()?, shape)?);
        for cage in cages {
            let total = cage.iter().map(|&cell| totals[shape.index(cell)]).find(|&it| it > 0);
            contents.name("cage", cage, valued(total))?;
        }
    }
    Some(contents)
}

/// A number for each cell. The letters `a` to `z` stand for 1 to 26 zeros.
fn numbers(text: &str, shape: Shape) -> Option<Vec<i64>> {
    let mut numbers = Vec::new();
    for (is_number, run) in &text.bytes().chunk_by(u8::is_ascii_digit) {
        if is_number {
            numbers.push(run.map(char::from).join("").parse().ok()?);
        } else {
            numbers.extend(run.flat_map(|letter| (b'a'..=letter).map(|_| 0)));
        }
    }
    (numbers.len() == shape.area()).then_some(numbers)
}

/// Decodes regions or cages from their edges, listed along the rows and then down the columns. `_`
/// is a wall, the nth letter is n open edges and then a wall, and `z` has no wall after it. One
/// more wall ends the list.
fn areas(text: &str, shape: Shape) -> Option<Vec<Vec<Cell>>> {
    let run = |letter: u8| (b'a'..=letter).map(|_| true).chain((letter != b'z').then_some(false));
    let open = text.bytes().flat_map(run).collect_vec();
    let along = (0..shape.height).flat_map(|row| shape.row(row).tuple_windows());
    let down = (0..shape.width).flat_map(|col| shape.column(col).tuple_windows());
    let edges: Vec<(Cell, Cell)> = along.chain(down).collect();
    (open.len() == edges.len() + 1).then_some(())?;
    let mut labels = CellMap::from_fn(shape, |cell| cell);
    for ((a, b), _) in edges.into_iter().zip(open).filter(|edge| edge.1) {
        labels = labels.map(|&label| if label == labels[b] { labels[a] } else { label });
    }
    Some(shape.cells().into_group_map_by(|&cell| labels[cell]).into_values().sorted().collect())
}
