//! A position file: what a player claims about a puzzle.

use itertools::Itertools;

use super::document::{TomlItem, cell_on};
use super::error::{FileError, Flaw};
use super::writer::{TomlWriter, list};
use super::{layers, maps, syntax};
use crate::grid::{Digit, DigitSet, Edge, Grid, Position, Purpose, Shape};
use crate::puzzle::Puzzle;

pub fn read_position(text: &str, file_name: &str, puzzle: &Puzzle) -> Result<Position, FileError> {
    let (grid, shape) = (&puzzle.grid, puzzle.grid.shape);
    syntax::read(text, file_name, super::MAX_FILE_BYTES, |root| {
        let keys = [
            "digits", "centre", "regions", "walls", "joins", "layers", "layer", "choices", "format",
        ];
        let root = root.called("a position").allow(&keys)?;
        let mut position = Position::empty(shape);
        if let Some(item) = root.get("digits") {
            position.digits = maps::read_digits(item, grid)?;
        }
        for item in root.optional("centre", TomlItem::table)?.into_iter().flat_map(|it| it.items())
        {
            let cell = cell_on(shape, item.key).map_err(|message| item.key_flaw(message))?;
            if !position.centre[cell].is_empty() {
                return Err(item.key_flaw(format!("{cell} is given twice")));
            }
            position.centre[cell] = read_candidates(item, grid)?;
        }
        if let Some(item) = root.get("regions") {
            position.paints = maps::read_paints(item, shape)?;
        }
        for (key, edges) in [("walls", &mut position.walls), ("joins", &mut position.joins)] {
            if let Some(item) = root.get(key) {
                *edges = item.each(|edge| read_edge(edge, shape))?;
            }
        }
        let known = puzzle.rulebook.formula.layers().map(|(_, layer)| layer).collect_vec();
        for (key, noun) in [("layers", "layer"), ("layer", "layer"), ("choices", "hidden choice")] {
            if let Some(item) = root.get(key) {
                layers::read(item.table()?, (&known, noun), grid, &mut position.layers)?;
            }
        }
        Ok(position)
    })
}

fn read_candidates(item: TomlItem, grid: &Grid) -> Result<DigitSet, Flaw> {
    item.each(|mark| {
        let digit = Digit::new(mark.integer()?).filter(|&digit| grid.digits.contains(digit));
        digit.ok_or_else(|| mark.flaw(format!("the digits are {}", grid.digits.iter().join(" "))))
    })
}

fn read_edge(item: TomlItem, shape: Shape) -> Result<Edge, Flaw> {
    match item.cells(shape)?[..] {
        [a, b] => {
            Edge::between(a, b).ok_or_else(|| item.flaw(format!("{a} and {b} share no side")))
        }
        _ => Err(item.flaw(format!("each of `{}` is two cells, as \"r1c1 r1c2\"", item.key))),
    }
}

pub fn write_position(position: &Position, puzzle: &Puzzle) -> String {
    let (grid, mut out) = (&puzzle.grid, TomlWriter::default());
    out.text("digits", &maps::write_digits(&position.digits, grid));
    if position.paints.filled().next().is_some() {
        out.text("regions", &maps::write_map(&position.paints));
    }
    out.texts("walls", &position.walls);
    out.texts("joins", &position.joins);
    let centre = position.candidates().map(|(cell, it)| format!("{cell} = {}", list(it.iter())));
    if let Some(centre) = centre.reduce(|all, next| format!("{all}, {next}")) {
        out.value("centre", format!("{{ {centre} }}"));
    }
    let all = puzzle.rulebook.formula.layers().map(|(_, layer)| layer);
    let (hidden, shown): (Vec<_>, Vec<_>) =
        all.sorted_by_key(|layer| &layer.name).partition(|layer| layer.purpose == Purpose::Hidden);
    layers::write(&shown, &position.layers, grid, &mut out);
    for layer in hidden {
        layers::write_table("choices", layer, &position.layers, &mut out);
    }
    out.finish()
}
