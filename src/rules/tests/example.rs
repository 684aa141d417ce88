//! Reading `examples.toml`.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;
use toml::{Table, Value};

use crate::coach::{Conflict, conflicts};
use crate::formats::native::{FileError, read_puzzle};
use crate::formula::Evaluation;
use crate::grid::{Cell, Digit, LayerValues, Paint, Place, Position};
use crate::puzzle::Puzzle;
use crate::rules::{Kind, Registry};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub size: Option<u8>,
    pub regions: Option<String>,
    /// Whether the grid is [`FRAMED`].
    #[serde(default)]
    pub framed: bool,
    #[serde(default)]
    pub with: Vec<Table>,
    #[serde(default)]
    pub rule: Table,
    pub right: String,
    pub wrong: Vec<String>,
    pub open: String,
}

/// A 4x4 with boxes, inside a frame of further cells.
pub const FRAMED: &str = r#"width = 6
height = 6
digits = [1, 2, 3, 4]
latin = false
holes = "r1c1 r1c6 r6c1 r6c6"
uneven-regions = true
regions = """
......
.AABB.
.AABB.
.CCDD.
.CCDD.
......
"""
"#;

/// Every built-in kind with its example.
pub fn all() -> Vec<(&'static Arc<Kind>, Example)> {
    let mut examples: BTreeMap<String, Example> =
        toml::from_str(include_str!("examples.toml")).unwrap();
    let paired = Registry::built_in().iter().map(|kind| match examples.remove(&kind.name) {
        Some(example) => (kind, example),
        None => panic!("examples.toml has no entry for `{}`", kind.name),
    });
    let paired = paired.collect();
    assert_eq!(examples.keys().next(), None, "examples.toml has an entry for no kind");
    paired
}

impl Example {
    /// The clue as a file holds it.
    pub fn rule_table(&self, kind: &Kind) -> String {
        table(&kind.name, &self.rule)
    }

    /// The example's puzzle, in which its clue comes last.
    pub fn puzzle(&self, kind: &Kind) -> Puzzle {
        self.puzzle_with(&self.rule_table(kind)).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The example's grid and further rules, followed by `rules`.
    pub fn puzzle_with(&self, rules: &str) -> Result<Puzzle, FileError> {
        let (size, regions) = (self.size.unwrap_or(6), self.regions.as_deref().unwrap_or("boxes"));
        let others = self.with.iter().map(|rule| format!("[[rule]]\n{rule}")).join("");
        let plain = format!("size = {size}\nregions = {regions:?}\n");
        let grid = if self.framed { FRAMED } else { &plain };
        let text = format!("format = 1\n{grid}{others}{rules}");
        read_puzzle(&text, "example")
    }
}

fn table(kind: &str, fields: &Table) -> String {
    let line = |(name, value): (&String, &Value)| format!("{name} = {value}\n");
    format!("[[rule]]\nkind = {kind:?}\n{}", fields.iter().map(line).join(""))
}

/// Reads the shorthand that `examples.toml` describes.
pub fn position(puzzle: &Puzzle, shorthand: &str) -> Position {
    let mut parts = shorthand.split('|').map(str::trim);
    let mut marks = || by_cell(parts.next().unwrap_or_default());
    let mut position = Position::empty(puzzle.grid.shape);
    for (cell, mark) in marks() {
        position.digits[cell] = mark.to_digit(10).and_then(Digit::new);
    }
    for (cell, mark) in marks() {
        position.paints[cell] = Paint::from_letter(mark);
    }
    for edge in puzzle.grid.shape.edges() {
        let (a, b) = edge.cells();
        if position.paints[a].zip(position.paints[b]).is_some_and(|(a, b)| a != b) {
            position.walls.insert(edge);
        }
    }
    if let Some((name, marks)) = parts.next().and_then(|marks| marks.split_once(' ')) {
        marks.split(' ').for_each(|word| mark_layer(puzzle, name, word, &mut position.layers));
    }
    position
}

fn mark_layer(puzzle: &Puzzle, name: &str, word: &str, layers: &mut LayerValues) {
    let (value, chain) = word.strip_prefix('!').map_or((1, word), |chain| (0, chain));
    let marks: Vec<(Place, i64)> = match chain
        .split('-')
        .map(str::parse)
        .try_collect::<Cell, Vec<_>, _>()
    {
        Ok(cells) if cells.len() == 1 => vec![(cells[0].into(), value)],
        Ok(cells) => cells.windows(2).map(|pair| (Place::pair(pair[0], pair[1]), value)).collect(),
        Err(_) if word == "only" => {
            let formula = &puzzle.rulebook.formula;
            let places = formula.layer(formula.layer_named(name).unwrap()).on.places(&puzzle.grid);
            places.into_iter().map(|place| (place, layers.get(name, place).unwrap_or(0))).collect()
        }
        Err(_) => (by_cell(word).filter(|&(_, sign)| sign != '.'))
            .map(|(cell, sign)| (cell.into(), (sign == '#').into()))
            .collect(),
    };
    layers.extend(marks.into_iter().map(|(place, value)| (name, place, value)));
}

/// Each character of rows that are parted by `/`.
fn by_cell(map: &str) -> impl Iterator<Item = (Cell, char)> {
    let rows = (0..).zip(map.split('/'));
    rows.flat_map(|(row, text)| {
        (0..).zip(text.chars()).map(move |(col, c)| (Cell::new(row, col), c))
    })
}

pub fn on<T>(puzzle: &Puzzle, position: &Position, ask: impl FnOnce(&Evaluation) -> T) -> T {
    ask(&Evaluation::new(&puzzle.rulebook.formula, &puzzle.knowledge(position)))
}

pub fn conflicts_on(puzzle: &Puzzle, position: &Position) -> Vec<Conflict> {
    on(puzzle, position, |e| conflicts(puzzle, position, e))
}
