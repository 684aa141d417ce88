//! The constraints that f-puzzles and SudokuMaker describe alike.

use itertools::Itertools;
use serde_json::Value;

use super::json::Lenient;
use super::looks::Style;
use crate::formats::links::contents::{LinkContents, valued};
use crate::grid::{Cell, Step};
use crate::picture::geometry::{line_from, line_seen_from};
use crate::puzzle::{Point, cell_under};
use crate::rules::Field;

/// Adds an arrow for each path, whose first cell is in the bulb. A bulb with no path is only drawn.
pub fn arrows(
    contents: &mut LinkContents,
    bulb: &[Cell],
    paths: &[Vec<Cell>],
    style: &Style,
) -> Option<()> {
    let pill = (bulb.len() > 1).then_some(("bulb", Field::Integer(bulb.len() as i64)));
    (bulb.len() <= 9).then_some(())?;
    let paths = paths.iter().filter(|path| path.len() > 1).collect_vec();
    if paths.is_empty() {
        style.bulb(bulb).into_iter().for_each(|drawing| contents.draw(drawing));
    }
    paths
        .iter()
        .try_for_each(|path| contents.name("arrow", [bulb, &path[1..]].concat(), pill.clone()))
}

/// Adds a clue beside a row or column. If `value` is no number, it is only drawn.
pub fn outside(contents: &mut LinkContents, kind: &str, at: Point, value: &Value, style: &Style) {
    let look = value.text().map(|text| style.text(at, text));
    let line = line_seen_from(contents.canvas, at);
    let named = value.integer().and_then(|value| contents.name(kind, line?, valued(Some(value))));
    contents.depict_last_or_draw(named, look);
}

/// Adds a little killer clue. If `value` is no number, it is only drawn.
pub fn little_killer(
    contents: &mut LinkContents,
    at: Point,
    step: Step,
    value: &Value,
    style: &Style,
) -> Option<()> {
    let way = Point::from(step);
    let cells = line_from(contents.canvas, cell_under(contents.canvas, at + way)?, step);
    let arrow = style.arrow(vec![at + way * 0.27, at + way * 0.45]);
    let look = [arrow].into_iter().chain(value.text().map(|text| style.text(at, text)));
    let named =
        value.integer().and_then(|it| contents.name("little-killer", cells, valued(Some(it))));
    contents.depict_last_or_draw(named, look);
    Some(())
}
