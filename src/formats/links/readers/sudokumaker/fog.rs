//! SudokuMaker's fog. Several constraints may contribute to it, so they are read together.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use super::cells;
use crate::formats::links::contents::LinkContents;
use crate::formats::links::readers::json::Lenient;
use crate::grid::{Cell, Shape, Step};
use crate::puzzle::Trigger;

pub const LIGHTS: i64 = 4000;
pub const TRIGGERS: i64 = 4001;

/// What a correct digit lights: by `patterns`, unless its cell is `exempt`, and by `triggers`.
#[derive(Default)]
struct Lighting {
    patterns: BTreeSet<i64>,
    exempt: BTreeSet<Cell>,
    triggers: Vec<Trigger>,
}

pub fn read(contents: &mut LinkContents, constraints: &[&Value]) -> Option<()> {
    let of_type =
        |number| constraints.iter().filter(move |it| it["type"].integer() == Some(number));
    let mut lighting: Option<Lighting> = None;
    for item in of_type(LIGHTS) {
        contents.light(cells(contents, &item["cells"])?);
        // Version 1.4 kept its triggers here.
        let triggers = item["triggers"].as_object().filter(|triggers| !triggers.is_empty());
        if triggers.is_some() || item["useDefaults"].is_true() {
            let lighting = lighting.get_or_insert_default();
            for (cell, lights) in triggers.into_iter().flatten() {
                let trigger = Trigger {
                    cells: cells(contents, &vec![&**cell].into())?,
                    lights: cells(contents, lights)?,
                };
                lighting.exempt.extend(&trigger.cells);
                lighting.triggers.push(trigger);
            }
            lighting.patterns.extend((0..3).filter(|_| item["useDefaults"].is_true()));
        }
    }
    for item in of_type(TRIGGERS) {
        lighting.get_or_insert_default().add(contents, item)?;
    }
    let Some(Lighting { patterns, exempt, triggers }) = lighting else { return Some(()) };
    let canvas = contents.canvas;
    let usual = canvas.cells().filter(|cell| !exempt.contains(cell)).map(|cell| {
        let lights = patterns.range(0..6).flat_map(|&number| pattern(canvas, cell, number));
        Trigger { cells: vec![cell], lights: lights.unique().collect() }
    });
    let usual = usual.filter(|trigger| !trigger.lights.is_empty());
    contents.fog.get_or_insert_default().triggers = usual.chain(triggers).collect();
    Some(())
}

impl Lighting {
    /// Adds one `TRIGGERS` constraint. A trigger is matched to its effects by a label, which is
    /// local to the constraint.
    fn add(&mut self, contents: &LinkContents, item: &Value) -> Option<()> {
        self.patterns.extend(item["patterns"].each(Value::integer)?);
        self.exempt.extend(cells(contents, &item["overrides"])?);
        let effects = item["effects"].items().iter().into_group_map_by(|it| it["label"].text());
        let room = (2 * contents.canvas.area()).saturating_sub(self.triggers.len());
        for cause in item["triggers"].items().iter().take(room) {
            let lights = effects.get(&cause["label"].text()).into_iter().flatten().take(16);
            let lights = lights.filter_map(|effect| cells(contents, &effect["cells"])).flatten();
            let lights = lights.unique().collect();
            self.triggers.push(Trigger { cells: cells(contents, &cause["cells"])?, lights });
        }
        Some(())
    }
}

fn pattern(canvas: Shape, cell: Cell, number: i64) -> Vec<Cell> {
    match number {
        0 => vec![cell],
        1 => canvas.neighbours(cell).collect(),
        2 => canvas.near(cell, &Step::DIAGONAL).collect(),
        3 => canvas.near(cell, &Step::KNIGHT).collect(),
        4 => canvas.row(cell.row).collect(),
        _ => canvas.column(cell.col).collect(),
    }
}
