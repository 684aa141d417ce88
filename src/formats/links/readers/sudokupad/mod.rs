//! SudokuPad's own format: givens, regions, fog, and otherwise only drawings and prose.

pub(super) mod drawings;

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use super::json::Lenient;
use super::metadata;
use crate::formats::links::LinkError;
use crate::formats::links::contents::LinkContents;
use crate::grid::Cell;
use crate::puzzle::{Plane, cell_under, point};

/// The pixels to a cell, in which thicknesses and font sizes are given.
pub const CELL_PIXELS: f32 = 64.0;

pub fn read(json: &Value) -> Result<LinkContents, LinkError> {
    let rows = json["cells"].items();
    let width = rows.iter().map(|row| row.items().len()).max().unwrap_or(0);
    let mut contents = LinkContents::new(width, rows.len())?;
    contents.is_all_named = false;
    let regions = json["regions"].items().iter().map(|region| cells(&contents, region));
    contents.regions = regions.filter(|region| !region.is_empty()).collect();
    draw(&mut contents, json);
    for cell in contents.canvas.cells() {
        read_cell(&mut contents, cell, &rows[usize::from(cell.row)][usize::from(cell.col)]);
    }
    metadata::triggers(&mut contents, &json["triggereffect"]);
    if json["foglight"].is_array() {
        contents.light(cells(&contents, &json["foglight"]));
    }
    for name in json["global"].items().iter().filter_map(Value::text) {
        metadata::whole_grid_rule(&mut contents, &name);
    }
    for source in [json, &json["metaData"], &json["metadata"]] {
        metadata::header(&mut contents, source);
    }
    contents.latin = contents.latin || restates_rows_and_columns(&contents, &json["cages"]);
    Ok(contents)
}

/// Adds the drawings of each list, in the order that SudokuPad paints them.
fn draw(contents: &mut LinkContents, json: &Value) {
    let is_sudokumakers = json["id"].as_str().is_some_and(|id| id.starts_with("sxsm_"));
    let has_source =
        |cage: &Value| cage["value"].as_str().is_some_and(|it| it.starts_with("source:"));
    let heeds_alpha = !is_sudokumakers
        || !json["metadata"]["source"].is_null()
        || json["cages"].items().iter().any(has_source);
    // In early fog puzzles, a `FOGLIGHT` text marks the cage that starts in its cell as lit.
    let (lamps, overlays): (Vec<&Value>, Vec<&Value>) = (json["overlays"].items().iter())
        .partition(|item| item["text"].as_str().is_some_and(|text| text.contains("FOGLIGHT")));
    let lamp = |item: &Value| {
        let centre = &item["center"];
        cell_under(contents.canvas, point(centre[0].number()?, centre[1].number()?))
    };
    let lamps: BTreeSet<Cell> = lamps.into_iter().filter_map(lamp).collect();

    for item in json["arrows"].items() {
        contents.attempt("arrows", |contents| drawings::arrow(contents, item));
    }
    for item in json["lines"].items() {
        contents.attempt("lines", |contents| drawings::line(contents, item));
    }
    for item in json["underlays"].items() {
        contents.attempt("underlays", |contents| {
            drawings::shape(contents, item, Plane::Under, heeds_alpha)
        });
    }
    for item in overlays {
        contents.attempt("overlays", |contents| {
            drawings::shape(contents, item, Plane::Over, heeds_alpha)
        });
    }
    for item in json["cages"].items() {
        match cells(contents, &item["cells"]) {
            cells
                if item["value"].is_null()
                    && cells.iter().min().is_some_and(|it| lamps.contains(it)) =>
            {
                contents.light(cells);
            }
            cells => cage(contents, item, cells),
        }
    }
}

/// Reads a given, or else pencil marks. Those are published with the puzzle and often are clues.
fn read_cell(contents: &mut LinkContents, cell: Cell, item: &Value) {
    let marks = |key: &str| item[key].items().iter().filter_map(Value::text).collect_vec();
    match item["value"].text() {
        Some(text) => contents.give(cell, text),
        None => contents.pencil(cell, &marks("pencilMarks"), &marks("centremarks")),
    }
}

fn cells(contents: &LinkContents, list: &Value) -> Vec<Cell> {
    let cell = |pair: &Value| contents.cell(pair[0].integer()?, pair[1].integer()?);
    list.items().iter().filter_map(cell).unique().collect()
}

/// Adds a cage, unless it is hidden. A hidden one is only for SudokuPad's checker, and showing it
/// could give a secret away.
fn cage(contents: &mut LinkContents, item: &Value, mut cells: Vec<Cell>) {
    let label = item["value"].text();
    let is_metadata =
        label.as_ref().is_some_and(|text| metadata::take_cage(contents, &cells, text));
    let style = item.get("style").map_or("killer", |style| style.as_str().unwrap_or_default());
    if is_metadata || cells.is_empty() || item["hidden"].is_true() || style == "hidden" {
        return;
    }
    cells.sort();
    // This is how SudokuPad keeps an extra region of f-puzzles.
    let is_region = style == "extraregion" && item["unique"].is_true() && label.is_none();
    let named = is_region.then(|| contents.name("extra-region", cells.clone(), [])).flatten();
    contents.depict_last_or_draw(named, drawings::cage(item, style, cells, label));
}

/// Whether every row and column is listed as a cage of unique digits. A puzzle with a margin does
/// that, having turned off SudokuPad's own check of rows and columns.
fn restates_rows_and_columns(contents: &LinkContents, cages: &Value) -> bool {
    let unique = cages.items().iter().filter(|cage| cage["unique"].is_true());
    let houses: BTreeSet<Vec<Cell>> =
        unique.map(|cage| cells(contents, &cage["cells"]).into_iter().sorted().collect()).collect();
    let housed = contents.regions.iter().flatten().copied().sorted().dedup().collect_vec();
    let area = if housed.is_empty() { contents.canvas.cells().collect() } else { housed };
    let rows = area.iter().copied().into_group_map_by(|cell| cell.row);
    let columns = area.iter().copied().into_group_map_by(|cell| cell.col);
    rows.values().chain(columns.values()).all(|line| houses.contains(line))
}
