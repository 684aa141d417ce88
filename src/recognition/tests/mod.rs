//! Links made the way that setters' tools make them, and what the importer makes of them.

mod agreeing;
mod conjecturing;
mod damage;
mod exporting;
mod formats;
mod founding;
mod groups;
mod misleading;
mod pasting;
mod recognising;
mod rewording;
mod teaching;

use itertools::Itertools;
use serde_json::{Value, json};

use super::import;
use crate::formats::links::export;
use crate::grid::{Cell, Grid, Regions, names};
use crate::picture::geometry::{centre_of, mean};
use crate::puzzle::{Draft, Point, Puzzle};
use crate::rules::{Clue, Field};

/// Row 1 is 1 to 9, row 2 starts at 4, row 3 at 7, row 4 at 2, and so on.
fn solution() -> String {
    let digit = |(row, col): (usize, usize)| (row * 3 + row / 3 + col) % 9 + 1;
    (0..9).cartesian_product(0..9).map(digit).join("")
}

fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn pairs(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.row, cell.col])).collect()
}

/// The middle of a cell, or of an edge or a corner named by its cells.
fn at(names: &str) -> Value {
    let Point { row, col } = mean(cells(names).into_iter().map(centre_of)).unwrap();
    json!([row, col])
}

/// A SudokuPad puzzle in the making.
#[derive(Clone)]
struct Pad(Value);

impl Pad {
    fn blank(size: usize, rules: &str) -> Self {
        Self(json!({"cells": vec![vec![json!({}); size]; size], "metadata": {"rules": rules}}))
    }

    /// Nine boxes, and these rules after the usual ones.
    fn new(rules: &str) -> Self {
        let boxes = Grid::square(9, Regions::boxes(9).unwrap()).fixed_regions();
        let pad = Self::blank(9, &format!("Normal sudoku rules apply. {rules}"));
        boxes.iter().fold(pad, |pad, cells| pad.with("regions", pairs(cells)))
    }

    fn with(mut self, layer: &str, item: Value) -> Self {
        let mut items = self.0[layer].as_array().cloned().unwrap_or_default();
        items.push(item);
        self.0[layer] = items.into();
        self
    }

    fn solved(mut self, solution: &str) -> Self {
        self.0["metadata"]["solution"] = solution.into();
        self
    }

    fn stroke(self, layer: &str, colour: &str, thickness: u8, through: &str) -> Self {
        let points = through.split_whitespace().map(at).collect_vec();
        self.with(layer, json!({"wayPoints": points, "color": colour, "thickness": thickness}))
    }

    fn line(self, colour: &str, through: &str) -> Self {
        self.stroke("lines", colour, 10, through)
    }

    fn circle(self, fill: &str, size: f32, place: &str) -> Self {
        let circle = json!({
            "center": at(place), "width": size, "height": size, "rounded": true,
            "backgroundColor": fill, "borderColor": "#000",
        });
        self.with("overlays", circle)
    }

    fn square(self, fill: &str, size: f32, angle: u8, place: &str) -> Self {
        let square = json!({
            "center": at(place), "width": size, "height": size, "angle": angle,
            "backgroundColor": fill,
        });
        self.with("underlays", square)
    }

    fn text(self, centre: Value, text: &str) -> Self {
        self.with("overlays", json!({"center": centre, "text": text}))
    }

    fn cage(self, label: &str, members: &str) -> Self {
        self.with("cages", json!({"cells": pairs(&cells(members)), "value": label}))
    }

    fn link(&self) -> String {
        export::link(&self.0)
    }

    fn import(&self) -> Draft {
        imported(&self.link())
    }
}

fn imported(text: &str) -> Draft {
    let draft = import(text).unwrap();
    Puzzle::new(draft.clone()).unwrap();
    draft
}

fn describe(clue: &Clue) -> String {
    fn show(field: &Field) -> String {
        match field {
            Field::Integer(number) => number.to_string(),
            Field::Flag(flag) => flag.to_string(),
            Field::Text(text) => text.clone(),
            Field::List(items) => items.iter().map(show).join(","),
        }
    }
    let fields = clue.fields.iter().map(|(name, field)| format!("{name}={}", show(field)));
    let cells = match &clue.cells[..] {
        [first, .., last] if clue.cells.len() > 5 => format!("{first}..{last}"),
        few => names(few),
    };
    [clue.kind.name.clone(), cells].into_iter().chain(fields).filter(|it| !it.is_empty()).join(" ")
}

fn clues(draft: &Draft) -> Vec<String> {
    draft.clues.iter().map(describe).sorted().collect()
}

/// Demands just these clues, and nothing left unchecked.
#[track_caller]
fn assert_known(draft: &Draft, expected: &[&str]) {
    assert_eq!(clues(draft), expected.iter().copied().sorted().collect_vec(), "{:?}", draft.text);
    assert_eq!(draft.unchecked, [""; 0]);
    assert_eq!(draft.drawings, []);
}
