//! What SudokuPad and f-puzzles links keep as metadata or in the labels of cages: titles, rules,
//! solutions and fog.

use itertools::Itertools;
use serde_json::Value;

use super::json::Lenient;
use crate::formats::links::contents::{LinkContents, symbols};
use crate::grid::{Cell, Step};
use crate::puzzle::Trigger;

/// The item of metadata in which our own links carry their puzzle file.
pub const OWN_FILE: &str = "nonomino";

/// In bytes. Real rule texts run to a few thousand, but any number of cages can append to one.
const LONGEST_TEXT: usize = 50_000;

/// Reads the metadata among the entries of a JSON object, ignoring keys that are not known.
pub fn header(contents: &mut LinkContents, source: &Value) {
    for (name, value) in source.as_object().into_iter().flatten() {
        let text = match value {
            Value::String(file) if name == OWN_FILE => {
                contents.own_file = Some(file.clone());
                continue;
            }
            Value::Bool(flag) => Some(flag.to_string()),
            _ if name == "rules" => rules(value),
            _ => value.text(),
        };
        if let Some(text) = text {
            take(contents, name, text);
        }
    }
    source["grids"].items().iter().for_each(|grid| rules_of_grid(contents, grid));
}

fn rules(value: &Value) -> Option<String> {
    let lines = value.as_array().map(|lines| lines.iter().filter_map(Value::text).join("\n"));
    lines.or_else(|| value.text())
}

/// Reads the rules of one of the grids on a canvas. Unless it covers the whole canvas they are only
/// noted as unchecked, since they would be false of the other grids.
fn rules_of_grid(contents: &mut LinkContents, grid: &Value) {
    const LONGEST: usize = 2_000;
    let Some(rules) = rules(&grid["rules"]) else { return };
    let [top, left, height, width] =
        ["top", "left", "height", "width"].map(|key| grid[key].integer().unwrap_or(0).clamp(0, 99));
    if [top, left, height, width]
        == [0, 0, contents.canvas.height.into(), contents.canvas.width.into()]
    {
        let text = contents.text.iter().chain([&rules]).join("\n");
        take(contents, "rules", text);
    } else {
        let rules: String = rules.chars().take(LONGEST).collect();
        let corners = format!("r{}c{} to r{}c{}", top + 1, left + 1, top + height, left + width);
        contents.note(format!("the rules of the grid from {corners}: \"{rules}\""));
    }
}

/// Adds the whole-grid rule that SudokuPad calls `name`, or notes it as unchecked.
pub fn whole_grid_rule(contents: &mut LinkContents, name: &str) {
    let kind = match name {
        "antiknight" => "anti-knight",
        "antiking" => "anti-king",
        "antiratio" => "no-ratio",
        "antixv" => "no-xv",
        "nonconsecutive" | "disjoint" => name,
        _ => {
            let name: String = name.chars().take(40).collect();
            return contents.note(format!("the whole-grid rule `{name}`"));
        }
    };
    if contents.clues.iter().all(|named| named.clue.kind.name != kind) {
        contents.attempt(name, |contents| contents.name(kind, Vec::new(), []));
    }
}

/// Reads the fog triggers, by which correct digits light cells.
pub fn triggers(contents: &mut LinkContents, list: &Value) {
    for item in list.items() {
        contents.attempt("triggereffect", |contents| {
            let (cause, effect) = (&item["trigger"], &item["effect"]);
            let most = 2 * contents.canvas.area();
            let has_room = contents.fog.as_ref().is_none_or(|fog| fog.triggers.len() < most);
            (cause["type"] == "cellvalue" && effect["type"] == "foglight" && has_room)
                .then_some(())?;
            let cells = cells_named(contents, cause["cell"].as_str()?);
            let lights = cells_named(contents, effect["cells"].as_str()?);
            contents.fog.get_or_insert_default().triggers.push(Trigger { cells, lights });
            Some(())
        });
    }
}

/// Reads a cage whose label is really metadata, such as `title: …` or `foglight`. Returns whether
/// the cage is dealt with, and so is not to be drawn.
pub fn take_cage(contents: &mut LinkContents, cells: &[Cell], label: &str) -> bool {
    if label.eq_ignore_ascii_case("foglight") {
        contents.light(cells.iter().copied());
    } else if label.eq_ignore_ascii_case("fow") {
        light_around(contents, cells);
    } else if let Some((name, text)) = label.split_once(':') {
        let (name, text) = (name.trim().to_lowercase(), text.trim());
        let earlier = contents
            .text
            .as_ref()
            .filter(|earlier| name == "rules" && earlier.len() <= LONGEST_TEXT);
        let text = earlier.map_or_else(|| text.to_owned(), |earlier| format!("{earlier}\n{text}"));
        return take(contents, &name, text) || cells.is_empty();
    } else {
        return cells.is_empty();
    }
    true
}

/// Stores an item of metadata, and says whether its name is known.
pub fn take(contents: &mut LinkContents, name: &str, text: String) -> bool {
    match name {
        "title" => contents.title = Some(text),
        "author" => contents.author = Some(text),
        "rules" if contents.text.as_ref().is_some_and(|text| text.len() > LONGEST_TEXT) => {}
        "rules" => contents.text = Some(text.replace("\\n", "\n")),
        "solution" => contents.set_solution(&symbols(&text)),
        "foglight" => contents.light(cells_named(contents, &text)),
        "norowcol" => contents.latin = text != "true",
        "antiknight" | "antiking" if text == "true" => whole_grid_rule(contents, name),
        "bgimage" => contents.note("a picture behind the grid, which cannot be shown".to_owned()),
        _ => return name.starts_with("msg"),
    }
    true
}

pub fn light_around(contents: &mut LinkContents, cells: &[Cell]) {
    let canvas = contents.canvas;
    contents.light(cells.iter().flat_map(|&cell| canvas.near(cell, &Step::RING).chain([cell])));
}

/// The cells in a text such as `r1c5r2c6` or `r1c1-r2c3`, whatever stands between them.
fn cells_named(contents: &LinkContents, text: &str) -> Vec<Cell> {
    let text = text.to_lowercase();
    let mut cells: Vec<Cell> = Vec::new();
    let mut corner: Option<Cell> = None;
    for name in text.split('r').take(4 * contents.canvas.area()) {
        let Some((row, rest)) = name.split_once('c') else { continue };
        let col = rest.split(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
        let cell =
            format!("r{row}c{col}").parse().ok().filter(|&cell| contents.canvas.contains(cell));
        let Some(cell) = cell else { continue };
        let from = corner.take().unwrap_or(cell);
        for row in from.row.min(cell.row)..=cell.row {
            cells.extend((from.col.min(cell.col)..=cell.col).map(|col| Cell::new(row, col)));
        }
        corner = rest.ends_with('-').then_some(cell);
        if cells.len() > 4 * contents.canvas.area() {
            break;
        }
    }
    cells.sort();
    cells.dedup();
    cells
}
