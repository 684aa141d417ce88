//! Writing a SudokuPad link.

use itertools::Itertools;
use serde_json::{Value, json};

use super::geometry::centre_of;
use super::readers::sudokupad::{CELL_PIXELS, OWN_FILE};
use super::{sketch, tint};
use crate::formats::native::write_puzzle;
use crate::grid::{Cell, Digit};
use crate::puzzle::{Colour, Drawing, Fog, Point, Puzzle};

/// A SudokuPad link with the puzzle's drawings and rule text. It carries the puzzle file as well,
/// since no drawing says exactly what a rule means.
pub fn export(puzzle: &Puzzle) -> String {
    let mut json = picture(puzzle);
    let file = write_puzzle(puzzle);
    json["id"] = format!("nonomino-{:08x}", crc32fast::hash(file.as_bytes())).into();
    json["metadata"][OWN_FILE] = file.into();
    link(&json)
}

pub(super) fn link(json: &Value) -> String {
    let payload = lz_str::compress_to_base64(&json.to_string());
    let payload = payload.trim_end_matches('=').replace('+', "%2B").replace('/', "%2F");
    format!("https://sudokupad.app/scl{payload}")
}

/// All that SudokuPad itself reads.
pub(super) fn picture(puzzle: &Puzzle) -> Value {
    let grid = &puzzle.grid;
    let given =
        |given: &Option<Digit>| given.map_or(json!({}), |it| json!({"value": it.to_string()}));
    let cells = puzzle.givens.rows().map(|row| row.iter().map(given).collect_vec()).collect_vec();
    let regions = grid.fixed_regions().iter().map(|region| pairs(region)).collect_vec();
    let mut json = json!({
        "cells": cells, "regions": regions, "metadata": metadata(puzzle),
        "cages": [], "lines": [], "arrows": [], "underlays": [], "overlays": [],
    });
    let holes = grid.holes.iter().map(|&cell| Drawing::Shape {
        centre: centre_of(cell),
        width: 1.0,
        height: 1.0,
        round: false,
        angle: 0.0,
        fill: Some(tint::BLACK),
        outline: None,
    });
    let clues = puzzle
        .clues
        .iter()
        .flat_map(|clue| sketch::clue(clue, grid).into_iter().chain(sketch::tags(clue)));
    for drawing in holes.chain(puzzle.drawings.iter().cloned()).chain(clues) {
        let (layer, item) = element(&drawing);
        if let Some(items) = json[layer].as_array_mut().filter(|items| !items.contains(&item)) {
            items.push(item);
        }
    }
    if let Some(fog) = &puzzle.fog {
        add_fog(&mut json, fog);
    }
    json
}

fn metadata(puzzle: &Puzzle) -> Value {
    // The setter's words name the setter's colours, so they follow ours and only where needed.
    let own_words = puzzle.text.iter().filter(|_| !puzzle.unchecked.is_empty()).cloned();
    let fog = puzzle.fog.as_ref().map(|_| "Correct digits clear the fog.".to_owned());
    let rules = puzzle.rule_texts().into_iter().chain(fog).chain(own_words).join("\n\n");
    let mut metadata = json!({"rules": rules, "source": "nonomino"});
    for (key, text) in [("title", &puzzle.title), ("author", &puzzle.author)] {
        if let Some(text) = text {
            metadata[key] = text.as_str().into();
        }
    }
    if !puzzle.grid.latin {
        metadata["norowcol"] = true.into();
    }
    if let Some(solution) = &puzzle.solution {
        // SudokuPad takes one character to a cell, and checks nothing where it finds `?`.
        let symbol = |(cell, digit): (Cell, &Option<Digit>)| match digit {
            Some(digit) => char::from_digit(digit.get().into(), 10).unwrap_or('?'),
            None if puzzle.grid.is_playable(cell) => '?',
            None => '.',
        };
        metadata["solution"] = solution.digits.iter().map(symbol).collect::<String>().into();
    }
    metadata
}

fn add_fog(json: &mut Value, fog: &Fog) {
    json["foglight"] = pairs(&fog.lit.iter().copied().collect_vec());
    let triggers = fog.triggers.iter().map(|trigger| {
        json!({
            "trigger": {"type": "cellvalue", "cell": trigger.cells.iter().join("")},
            "effect": {"type": "foglight", "cells": trigger.lights.iter().join("")},
        })
    });
    if !fog.triggers.is_empty() {
        json["triggereffect"] = triggers.collect();
    }
}

fn pairs(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.row, cell.col])).collect()
}

fn rounded(length: f32) -> f64 {
    (f64::from(length) * 1000.0).round() / 1000.0
}

fn place(at: Point) -> Value {
    json!([rounded(at.row), rounded(at.col)])
}

/// Without an alpha part, SudokuPad would halve the opacity of most fills.
fn css(colour: Option<Colour>) -> String {
    colour.map_or("#ffffff00".to_owned(), |it| {
        format!("#{:02x}{:02x}{:02x}ff", it.red, it.green, it.blue)
    })
}

/// A drawing's layer, and its item there.
fn element(drawing: &Drawing) -> (&'static str, Value) {
    match drawing {
        Drawing::Line { points, colour, thickness, arrowhead } => {
            let points = points.iter().map(|&at| place(at)).collect_vec();
            let thickness = rounded(thickness * CELL_PIXELS);
            let mut item =
                json!({"wayPoints": points, "color": css(Some(*colour)), "thickness": thickness});
            if *arrowhead {
                item["headLength"] = 0.3.into();
            }
            (if *arrowhead { "arrows" } else { "lines" }, item)
        }
        &Drawing::Shape { centre, width, height, round, angle, fill, outline } => {
            let item = json!({
                "center": place(centre), "width": rounded(width), "height": rounded(height),
                "rounded": round, "angle": rounded(angle),
                "backgroundColor": css(fill), "borderColor": css(outline),
            });
            let hides_lines = outline.is_some() || width.max(height) < 0.6;
            (if hides_lines { "overlays" } else { "underlays" }, item)
        }
        Drawing::Text { centre, text, size } => {
            // On a grid line, text needs a backing to be read.
            let is_on_line =
                [centre.row, centre.col].iter().any(|it| (it - it.round()).abs() < 0.05);
            let item = json!({
                "center": place(*centre), "width": rounded(*size), "height": rounded(*size),
                "text": text, "fontSize": rounded(size * CELL_PIXELS), "rounded": true,
                "backgroundColor": css(is_on_line.then_some(tint::WHITE)), "borderColor": css(None),
            });
            ("overlays", item)
        }
        Drawing::Cage { cells, label } => {
            ("cages", json!({"cells": pairs(cells), "value": label.as_deref().unwrap_or_default()}))
        }
    }
}
