//! A position file: what a player claims about a puzzle.

use itertools::Itertools;

use super::document::{Item, Table, cell_on};
use super::error::{FileError, Flaw};
use super::writer::{Writer, key};
use super::{maps, syntax};
use crate::grid::{Edge, Grid, LayerValues, Position, Shape};
use crate::puzzle::Puzzle;
use crate::spelling::suggest;

pub fn read_position(text: &str, file_name: &str, puzzle: &Puzzle) -> Result<Position, FileError> {
    let (grid, shape) = (&puzzle.grid, puzzle.grid.shape);
    syntax::read(text, file_name, |root| {
        let keys = ["digits", "regions", "walls", "joins", "choices", "format"];
        let root = root.called("a position").allow(&keys)?;
        let mut position = Position::empty(shape);
        if let Some(item) = root.get("digits") {
            position.digits = maps::read_digits(item, grid)?;
        }
        if let Some(item) = root.get("regions") {
            position.paints = maps::read_paints(item, shape)?;
        }
        for (key, edges) in [("walls", &mut position.walls), ("joins", &mut position.joins)] {
            if let Some(item) = root.get(key) {
                *edges = item.each(|edge| read_edge(edge, shape))?;
            }
        }
        if let Some(item) = root.get("choices") {
            position.layers = read_choices(item.table()?, puzzle)?;
        }
        Ok(position)
    })
}

fn read_edge(item: Item, shape: Shape) -> Result<Edge, Flaw> {
    match item.cells(shape)?[..] {
        [a, b] => {
            Edge::between(a, b).ok_or_else(|| item.flaw(format!("{a} and {b} share no side")))
        }
        _ => Err(item.flaw(format!("each of `{}` is two cells, as \"r1c1 r1c2\"", item.key))),
    }
}

fn read_choices(table: Table, puzzle: &Puzzle) -> Result<LayerValues, Flaw> {
    let known = || puzzle.rulebook.formula.layers().map(|(_, choice)| choice);
    let mut choices = LayerValues::default();
    for named in table.items() {
        let exact = known().find(|choice| choice.name == named.key);
        let folded = || known().find(|choice| choice.name.eq_ignore_ascii_case(named.key));
        let choice = exact.or_else(folded).ok_or_else(|| {
            let nearest = suggest(named.key, known().map(|choice| choice.name.as_str()));
            named.key_flaw(format!("this puzzle has no hidden choice `{}`{nearest}", named.key))
        })?;
        for item in named.table()?.items() {
            let cell = cell_on(puzzle.grid.shape, item.key).map_err(|why| item.key_flaw(why))?;
            let (value, low, high) = (item.integer()?, choice.values.start(), choice.values.end());
            if !choice.values.contains(&value) {
                return Err(item.flaw(format!("`{}` is from {low} to {high}", choice.name)));
            }
            choices.set(&choice.name, cell, Some(value));
        }
    }
    Ok(choices)
}

pub fn write_position(position: &Position, grid: &Grid) -> String {
    let mut out = Writer::default();
    out.text("digits", &maps::write_digits(&position.digits, grid));
    if position.paints.filled().next().is_some() {
        out.text("regions", &maps::write_map(&position.paints));
    }
    out.texts("walls", &position.walls);
    out.texts("joins", &position.joins);
    for (name, settled) in &position.layers.iter().chunk_by(|&(name, ..)| name) {
        out.table(&format!("[choices.{}]", key(name)));
        settled.for_each(|(_, cell, value)| out.value(&cell.to_string(), value));
    }
    out.finish()
}
