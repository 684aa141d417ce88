//! The setter's answer. It becomes the solution, and nothing of it is drawn.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde_json::Value;

use super::envelope::{Document, Envelope, inflate};
use super::{Question, board, numbers};
use crate::formats::links::LinkError;
use crate::formats::links::contents::LinkContents;
use crate::formats::links::readers::json::Lenient;
use crate::grid::{Cell, Edge};

/// What an answer enters in cells, and the borders that it draws.
#[derive(Default)]
struct Entries {
    symbols: BTreeMap<Cell, String>,
    borders: BTreeSet<Edge>,
}

pub(super) fn read(
    contents: &mut LinkContents,
    question: &Question,
    document: &Document,
    envelope: &Envelope,
) -> Result<(), LinkError> {
    let Entries { symbols, borders } = match &envelope.answer {
        Some(packed) => {
            let answer = inflate(packed)?.parse().map_err(|_| LinkError::Mangled)?;
            of_parameter(&answer, question, document.has_alternatives())
        }
        None if envelope.is_progress => Entries::default(),
        None => of_layer(&document.answer_layer(), contents, question),
    };
    if symbols.is_empty() {
        return Ok(());
    }
    let symbol = |cell: Cell| {
        let given = contents.givens[cell].map(|digit| digit.to_string());
        given.or_else(|| symbols.get(&cell).cloned()).unwrap_or_else(|| ".".to_owned())
    };
    let symbols = contents.canvas.cells().map(symbol).collect_vec();
    contents.set_solution(&symbols);
    let borders = &borders | &board::borders(question);
    contents.solution_regions = board::pieces(contents.canvas, question.lattice, &borders);
    Ok(())
}

/// Reads the parameter `a`. It holds lists of shading, lines, edges, walls, numbers and symbols, or
/// else one list for each way to finish the puzzle.
fn of_parameter(answer: &Value, question: &Question, has_alternatives: bool) -> Entries {
    let lattice = question.lattice;
    let symbol = |entry: &Value| {
        let (cell, symbol) = entry.as_str()?.split_once(',').filter(|it| !it.1.contains(','))?;
        Some((lattice.centred(lattice.named(cell)?)?, symbol.to_owned()))
    };
    let border = |entry: &Value| {
        let ends = entry.as_str()?.split(',').take(2).map(|end| lattice.named(end));
        lattice.edge(&ends.collect::<Option<Vec<_>>>()?)
    };
    let lists = |index: usize| {
        let is_wanted = move |&(at, _): &(usize, &Value)| has_alternatives || at == index;
        answer.items().iter().enumerate().filter(is_wanted).map(|(_, list)| list.items().iter())
    };
    let symbols = lists(4).map(|list| list.filter_map(symbol).collect()).max_by_key(BTreeMap::len);
    Entries {
        symbols: symbols.unwrap_or_default(),
        borders: lists(2).flatten().filter_map(border).collect(),
    }
}

/// Reads the answer layer of a setter's link. That holds whatever the setter last entered, so it
/// counts as the answer only if it fills the grid.
fn of_layer(items: &Value, contents: &LinkContents, question: &Question) -> Entries {
    let lattice = question.lattice;
    let layer = Question { items, colours: &Value::Null, lattice };
    let entered = layer.table("number").filter(|item| {
        matches!(item.value[1].integer(), Some(2 | 8 | 9 | 10))
            && matches!(item.value[2].integer(), Some(1 | 7 | 10))
    });
    let symbols: BTreeMap<Cell, String> = entered
        .filter_map(|item| lattice.centred(item.points[0]).zip(numbers::digit(item.value)))
        .collect();
    let is_filled = |cell: &Cell| contents.givens[*cell].is_some() || symbols.contains_key(cell);
    let is_whole = match &contents.regions[..] {
        [] => lattice.board.iter().all(is_filled),
        regions => regions.iter().flatten().all(is_filled),
    };
    let borders = layer.table("lineE").filter_map(|item| lattice.edge(&item.points)).collect();
    if is_whole { Entries { symbols, borders } } else { Entries::default() }
}
