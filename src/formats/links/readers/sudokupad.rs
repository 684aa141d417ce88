//! SudokuPad's own format: givens, regions, fog, and otherwise only drawings and prose.

use itertools::Itertools;
use serde_json::Value;

use super::json::Lenient;
use super::{metadata, svg_path};
use crate::formats::links::LinkError;
use crate::formats::links::scene::{Outline, Scene};
use crate::grid::Cell;
use crate::picture::corner_label;
use crate::picture::geometry::{centre_of, point};
use crate::puzzle::{Point, Trigger};

/// The pixels to a cell, in which thicknesses and font sizes are given.
pub const CELL_PIXELS: f32 = 64.0;
/// The item of metadata in which our own links carry their puzzle file.
pub const OWN_FILE: &str = "nonomino";

pub fn read(json: &Value) -> Result<Scene, LinkError> {
    let rows = json["cells"].items();
    let width = rows.iter().map(|row| row.items().len()).max().unwrap_or(0);
    let mut scene = Scene::new(width, rows.len())?;
    scene.is_all_named = false;
    for cell in scene.canvas.cells() {
        contents(&mut scene, cell, &rows[usize::from(cell.row)][usize::from(cell.col)]);
    }
    let regions = json["regions"].items().iter().map(|region| cells(&scene, region));
    scene.regions = regions.filter(|region| !region.is_empty()).collect();

    type Reader = fn(&mut Scene, &Value) -> Option<()>;
    let layers: [(&str, Reader); 6] = [
        ("underlays", shape),
        ("lines", |scene, item| line(scene, item, false)),
        ("arrows", |scene, item| line(scene, item, true)),
        ("cages", cage),
        ("overlays", shape),
        ("triggereffect", trigger),
    ];
    for (layer, read) in layers {
        for item in json[layer].items() {
            scene.attempt(layer, |scene| read(scene, item));
        }
    }
    if json["foglight"].is_array() {
        scene.light(cells(&scene, &json["foglight"]));
    }
    for name in json["global"].items().iter().filter_map(Value::text) {
        metadata::take(&mut scene, &name, "true".to_owned());
    }
    for source in [json, &json["metaData"], &json["metadata"]] {
        header(&mut scene, source);
    }
    Ok(scene)
}

fn header(scene: &mut Scene, source: &Value) {
    for (name, value) in source.as_object().into_iter().flatten() {
        let text = match value {
            Value::String(file) if name == OWN_FILE => {
                scene.own_file = Some(file.clone());
                continue;
            }
            Value::Array(lines) if name == "rules" => {
                Some(lines.iter().filter_map(Value::text).join("\n"))
            }
            Value::Bool(flag) => Some(flag.to_string()),
            _ => value.text(),
        };
        if let Some(text) = text {
            metadata::take(scene, name, text);
        }
    }
}

/// Pencil marks here are published with the puzzle, and often are its clues.
fn contents(scene: &mut Scene, cell: Cell, item: &Value) {
    let marks = |key: &str| {
        Some(item[key].items().iter().filter_map(Value::text).join("")).filter(|it| !it.is_empty())
    };
    if let Some(text) = item["value"].text() {
        return scene.give(cell, text);
    }
    if let Some(text) = marks("pencilMarks") {
        scene.draw(corner_label(cell, text));
    }
    if let Some(text) = marks("centremarks") {
        scene.write(centre_of(cell), text, 0.25, 0.0);
    }
}

fn cells(scene: &Scene, list: &Value) -> Vec<Cell> {
    let cell = |pair: &Value| scene.cell(pair[0].integer()?, pair[1].integer()?);
    list.items().iter().filter_map(cell).unique().collect()
}

fn place(pair: &Value) -> Option<Point> {
    Some(point(pair[0].number()?, pair[1].number()?))
}

fn line(scene: &mut Scene, item: &Value, arrowhead: bool) -> Option<()> {
    let Some(colour) = item["color"].colour().or_else(|| item["fill"].colour()) else {
        return Some(());
    };
    let thickness = item["thickness"].number().unwrap_or(2.0) / CELL_PIXELS;
    scene.line(item["wayPoints"].each(place)?, colour, thickness, arrowhead);
    for stroke in item["d"].as_str().map(svg_path::strokes).unwrap_or_default() {
        let points = stroke.into_iter().map(|at| at * CELL_PIXELS.recip()).collect();
        scene.line(points, colour, thickness, arrowhead);
    }
    Some(())
}

fn shape(scene: &mut Scene, item: &Value) -> Option<()> {
    let centre = place(&item["center"])?;
    let [width, height, angle] =
        ["width", "height", "angle"].map(|key| item[key].number().unwrap_or(0.0));
    let outline = Outline { width, height, angle, round: item["rounded"].is_true() };
    scene.shape(centre, outline, item["backgroundColor"].colour(), item["borderColor"].colour());
    if let Some(text) = item["text"].text() {
        let size = item["fontSize"].number().unwrap_or(24.0) / CELL_PIXELS;
        scene.write(centre, text, size, angle);
    }
    Some(())
}

/// A hidden cage serves SudokuPad's checker, and to show one could give a secret away.
fn cage(scene: &mut Scene, item: &Value) -> Option<()> {
    let (cells, label) = (cells(scene, &item["cells"]), item["value"].text());
    let is_metadata = label.as_ref().is_some_and(|text| metadata::take_cage(scene, &cells, text));
    if !is_metadata && !item["hidden"].is_true() && item["style"] != "hidden" {
        scene.cage(cells, label, item["outlineC"].colour().or(item["borderColor"].colour()));
    }
    Some(())
}

fn trigger(scene: &mut Scene, item: &Value) -> Option<()> {
    let (cause, effect) = (&item["trigger"], &item["effect"]);
    let has_room =
        scene.fog.as_ref().is_none_or(|fog| fog.triggers.len() < 2 * scene.canvas.area());
    (cause["type"] == "cellvalue" && effect["type"] == "foglight" && has_room).then_some(())?;
    let cells = metadata::cells_named(scene, cause["cell"].as_str()?);
    let lights = metadata::cells_named(scene, effect["cells"].as_str()?);
    scene.fog.get_or_insert_default().triggers.push(Trigger { cells, lights });
    Some(())
}
