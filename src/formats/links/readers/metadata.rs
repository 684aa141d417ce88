//! What SudokuPad and f-puzzles links keep in the labels of cages: titles, solutions and fog.

use crate::formats::links::scene::{Scene, symbols};
use crate::grid::{Cell, Step};

/// Rule texts run to a few thousand bytes, and cages can add to one without end.
const LONGEST_TEXT: usize = 50_000;

/// Takes a cage that is really metadata, and says whether it was.
pub fn take_cage(scene: &mut Scene, cells: &[Cell], label: &str) -> bool {
    if label.eq_ignore_ascii_case("foglight") {
        scene.light(cells.iter().copied());
    } else if label.eq_ignore_ascii_case("fow") {
        light_around(scene, cells);
    } else if let Some((name, text)) = label.split_once(':') {
        let (name, text) = (name.trim().to_lowercase(), text.trim());
        let earlier =
            scene.text.as_ref().filter(|earlier| name == "rules" && earlier.len() <= LONGEST_TEXT);
        let text = earlier.map_or_else(|| text.to_owned(), |earlier| format!("{earlier}\n{text}"));
        return take(scene, &name, text) || cells.is_empty();
    } else {
        return cells.is_empty();
    }
    true
}

/// Takes an item of metadata, and says whether its name is known.
pub fn take(scene: &mut Scene, name: &str, text: String) -> bool {
    match name {
        "title" => scene.title = Some(text),
        "author" => scene.author = Some(text),
        "rules" if scene.text.as_ref().is_some_and(|text| text.len() > LONGEST_TEXT) => {}
        "rules" => scene.text = Some(text.replace("\\n", "\n")),
        "solution" => scene.solve(&symbols(&text)),
        "foglight" => scene.light(cells_named(scene, &text)),
        "norowcol" => scene.latin = text != "true",
        "antiknight" | "antiking" if text == "true" => {
            let kind = name.replace("anti", "anti-");
            if scene.clues.iter().all(|clue| clue.kind.name != kind) {
                scene.attempt(name, |scene| scene.name(&kind, Vec::new(), []));
            }
        }
        "bgimage" => scene.note("a picture behind the grid, which cannot be shown".to_owned()),
        _ => return name.starts_with("msg"),
    }
    true
}

pub fn light_around(scene: &mut Scene, cells: &[Cell]) {
    let canvas = scene.canvas;
    scene.light(cells.iter().flat_map(|&cell| canvas.near(cell, &Step::RING).chain([cell])));
}

/// The cells in a text such as `r1c5r2c6` or `r1c1-r2c3`, whatever stands between them.
pub fn cells_named(scene: &Scene, text: &str) -> Vec<Cell> {
    let text = text.to_lowercase();
    let mut cells: Vec<Cell> = Vec::new();
    let mut corner: Option<Cell> = None;
    for name in text.split('r').take(4 * scene.canvas.area()) {
        let Some((row, rest)) = name.split_once('c') else { continue };
        let col = rest.split(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
        let cell = format!("r{row}c{col}").parse().ok().filter(|&cell| scene.canvas.contains(cell));
        let Some(cell) = cell else { continue };
        let from = corner.take().unwrap_or(cell);
        for row in from.row.min(cell.row)..=cell.row {
            cells.extend((from.col.min(cell.col)..=cell.col).map(|col| Cell::new(row, col)));
        }
        corner = rest.ends_with('-').then_some(cell);
        if cells.len() > 4 * scene.canvas.area() {
            break;
        }
    }
    cells.sort();
    cells.dedup();
    cells
}
