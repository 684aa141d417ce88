//! SudokuPad's own format: givens, regions, fog, and otherwise only drawings and prose.

pub(super) mod drawings;

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use super::json::Lenient;
use super::metadata;
use crate::formats::links::LinkError;
use crate::formats::links::scene::Scene;
use crate::grid::Cell;
use crate::puzzle::{Plane, cell_under, point};

/// The pixels to a cell, in which thicknesses and font sizes are given.
pub const CELL_PIXELS: f32 = 64.0;
/// The item of metadata in which our own links carry their puzzle file.
pub const OWN_FILE: &str = "nonomino";

pub fn read(json: &Value) -> Result<Scene, LinkError> {
    let rows = json["cells"].items();
    let width = rows.iter().map(|row| row.items().len()).max().unwrap_or(0);
    let mut scene = Scene::new(width, rows.len())?;
    scene.is_all_named = false;
    let regions = json["regions"].items().iter().map(|region| cells(&scene, region));
    scene.regions = regions.filter(|region| !region.is_empty()).collect();
    draw(&mut scene, json);
    for cell in scene.canvas.cells() {
        contents(&mut scene, cell, &rows[usize::from(cell.row)][usize::from(cell.col)]);
    }
    metadata::triggers(&mut scene, &json["triggereffect"]);
    if json["foglight"].is_array() {
        scene.light(cells(&scene, &json["foglight"]));
    }
    for name in json["global"].items().iter().filter_map(Value::text) {
        metadata::whole_grid_rule(&mut scene, &name);
    }
    for source in [json, &json["metaData"], &json["metadata"]] {
        metadata::header(&mut scene, source);
    }
    scene.latin = scene.latin || restates_rows_and_columns(&scene, &json["cages"]);
    Ok(scene)
}

/// Each list in the order that SudokuPad paints it.
fn draw(scene: &mut Scene, json: &Value) {
    let is_sudokumakers = json["id"].as_str().is_some_and(|id| id.starts_with("sxsm_"));
    let has_source =
        |cage: &Value| cage["value"].as_str().is_some_and(|it| it.starts_with("source:"));
    let heeds_alpha = !is_sudokumakers
        || !json["metadata"]["source"].is_null()
        || json["cages"].items().iter().any(has_source);
    // In early fog puzzles a text turns the cage that starts in its cell into a light.
    let (lamps, overlays): (Vec<&Value>, Vec<&Value>) = (json["overlays"].items().iter())
        .partition(|item| item["text"].as_str().is_some_and(|text| text.contains("FOGLIGHT")));
    let lamp = |item: &Value| {
        let centre = &item["center"];
        cell_under(scene.canvas, point(centre[0].number()?, centre[1].number()?))
    };
    let lamps: BTreeSet<Cell> = lamps.into_iter().filter_map(lamp).collect();

    for item in json["arrows"].items() {
        scene.attempt("arrows", |scene| drawings::arrow(scene, item));
    }
    for item in json["lines"].items() {
        scene.attempt("lines", |scene| drawings::line(scene, item));
    }
    for item in json["underlays"].items() {
        scene.attempt("underlays", |scene| drawings::shape(scene, item, Plane::Under, heeds_alpha));
    }
    for item in overlays {
        scene.attempt("overlays", |scene| drawings::shape(scene, item, Plane::Over, heeds_alpha));
    }
    for item in json["cages"].items() {
        match cells(scene, &item["cells"]) {
            cells
                if item["value"].is_null()
                    && cells.iter().min().is_some_and(|it| lamps.contains(it)) =>
            {
                scene.light(cells);
            }
            cells => cage(scene, item, cells),
        }
    }
}

/// Pencil marks here are published with the puzzle, and often are its clues.
fn contents(scene: &mut Scene, cell: Cell, item: &Value) {
    let marks = |key: &str| item[key].items().iter().filter_map(Value::text).collect_vec();
    match item["value"].text() {
        Some(text) => scene.give(cell, text),
        None => scene.pencil(cell, &marks("pencilMarks"), &marks("centremarks")),
    }
}

fn cells(scene: &Scene, list: &Value) -> Vec<Cell> {
    let cell = |pair: &Value| scene.cell(pair[0].integer()?, pair[1].integer()?);
    list.items().iter().filter_map(cell).unique().collect()
}

/// A hidden cage serves SudokuPad's checker, and to show one could give a secret away.
fn cage(scene: &mut Scene, item: &Value, mut cells: Vec<Cell>) {
    let label = item["value"].text();
    let is_metadata = label.as_ref().is_some_and(|text| metadata::take_cage(scene, &cells, text));
    let style = item.get("style").map_or("killer", |style| style.as_str().unwrap_or_default());
    if is_metadata || cells.is_empty() || item["hidden"].is_true() || style == "hidden" {
        return;
    }
    cells.sort();
    // This is how SudokuPad keeps an extra region of f-puzzles.
    let is_region = style == "extraregion" && item["unique"].is_true() && label.is_none();
    let named = is_region.then(|| scene.name("extra-region", cells.clone(), [])).flatten();
    scene.depict_last_or_draw(named, drawings::cage(item, style, cells, label));
}

/// A grid with a margin turns SudokuPad's own rows and columns off, and lists them as cages.
fn restates_rows_and_columns(scene: &Scene, cages: &Value) -> bool {
    let unique = cages.items().iter().filter(|cage| cage["unique"].is_true());
    let houses: BTreeSet<Vec<Cell>> =
        unique.map(|cage| cells(scene, &cage["cells"]).into_iter().sorted().collect()).collect();
    let housed = scene.regions.iter().flatten().copied().sorted().dedup().collect_vec();
    let area = if housed.is_empty() { scene.canvas.cells().collect() } else { housed };
    let rows = area.iter().copied().into_group_map_by(|cell| cell.row);
    let columns = area.iter().copied().into_group_map_by(|cell| cell.col);
    rows.values().chain(columns.values()).all(|line| houses.contains(line))
}
