//! All that undo brings back, and the changes that it is made of.

use std::mem::{replace, swap};
use std::time::Duration;

use itertools::Itertools;

use super::{Colours, EdgeMark, Marks};
use crate::grid::{Cell, CellMap, Digit, DigitSet, Edge, Paint};
use crate::puzzle::Puzzle;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sheet {
    pub marks: Marks,
    pub notepad: String,
    /// What the clock read when this attempt at the puzzle began.
    pub started: Duration,
}

/// One place on the sheet, and what it is to hold. It does not depend on what was there, so it
/// still makes sense when an earlier change is lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Digit(Cell, Option<Digit>),
    Corner(Cell, DigitSet),
    Centre(Cell, DigitSet),
    Colours(Cell, Colours),
    Paint(Cell, Option<Paint>),
    Edge(Edge, Option<EdgeMark>),
    Choice(String, Cell, Option<i64>),
    Note(Cell, String),
    Notepad(String),
    Started(Duration),
}

impl Change {
    /// Whether it alters what the player claims, and so the verdict.
    pub(super) fn is_claim(&self) -> bool {
        matches!(self, Self::Digit(..) | Self::Paint(..) | Self::Edge(..) | Self::Choice(..))
    }

    /// Whether `puzzle` has the place, and the place can hold the value.
    pub(super) fn fits(&self, puzzle: &Puzzle) -> bool {
        let grid = &puzzle.grid;
        let is_on_grid = |cell: &Cell| grid.shape.contains(*cell);
        match self {
            Self::Digit(cell, digit) => {
                grid.is_playable(*cell) && digit.is_none_or(|digit| grid.digits.contains(digit))
            }
            Self::Corner(cell, digits) | Self::Centre(cell, digits) => {
                grid.is_playable(*cell) && (*digits - grid.digits).is_empty()
            }
            Self::Colours(cell, _) | Self::Paint(cell, _) => is_on_grid(cell),
            Self::Note(cell, note) => is_on_grid(cell) && is_plain(note),
            Self::Edge(edge, _) => is_on_grid(&edge.cells().1),
            Self::Choice(name, cell, value) => {
                let formula = &puzzle.rulebook.formula;
                let layer = formula.layer_named(name).map(|id| formula.layer(id));
                let is_allowed =
                    |value| layer.is_some_and(|it| it.admits((*cell).into(), value, grid));
                grid.is_playable(*cell) && value.is_none_or(is_allowed)
            }
            Self::Notepad(text) => text.split('\n').all(is_plain),
            Self::Started(_) => true,
        }
    }
}

/// Whether a line is free of control codes.
pub(super) fn is_plain(line: &str) -> bool {
    !line.contains(char::is_control)
}

impl Sheet {
    /// Makes a change, and leaves in its place the change that takes it back.
    pub fn swap(&mut self, change: &mut Change) {
        let marks = &mut self.marks;
        match change {
            Change::Digit(cell, digit) => swap(&mut marks.position.digits[*cell], digit),
            Change::Corner(cell, digits) => swap(&mut marks.corner[*cell], digits),
            Change::Centre(cell, digits) => swap(&mut marks.centre[*cell], digits),
            Change::Colours(cell, colours) => swap(&mut marks.colours[*cell], colours),
            Change::Paint(cell, paint) => swap(&mut marks.position.paints[*cell], paint),
            Change::Edge(edge, mark) => marks.set_edge(*edge, replace(mark, marks.edge(*edge))),
            Change::Choice(name, cell, value) => {
                let choices = &mut marks.position.layers;
                choices.set(name, *cell, replace(value, choices.get(name, *cell)));
            }
            Change::Note(cell, note) => *note = marks.set_note(*cell, std::mem::take(note)),
            Change::Notepad(text) => swap(&mut self.notepad, text),
            Change::Started(time) => swap(&mut self.started, time),
        }
    }

    /// The changes that turn this sheet into `new`, which has the same shape.
    pub fn changes_to(&self, new: &Self) -> Vec<Change> {
        let mut changes = mark_changes(&self.marks, &new.marks);
        if self.notepad != new.notepad {
            changes.push(Change::Notepad(new.notepad.clone()));
        }
        if self.started != new.started {
            changes.push(Change::Started(new.started));
        }
        changes
    }
}

fn mark_changes(old: &Marks, new: &Marks) -> Vec<Change> {
    let (before, after) = (&old.position, &new.position);
    let edges = (before.walls.symmetric_difference(&after.walls))
        .chain(before.joins.symmetric_difference(&after.joins))
        .unique()
        .map(|&edge| Change::Edge(edge, new.edge(edge)));
    let choices = (before.layers.iter().chain(after.layers.iter()))
        .filter_map(|(name, place, _)| Some((name, place.cell()?)))
        .unique()
        .filter(|&(name, cell)| before.layers.get(name, cell) != after.layers.get(name, cell))
        .map(|(name, cell)| Change::Choice(name.to_owned(), cell, after.layers.get(name, cell)));
    let notes = (old.notes.keys().chain(new.notes.keys()).unique())
        .filter(|cell| old.notes.get(cell) != new.notes.get(cell))
        .map(|&cell| Change::Note(cell, new.notes.get(&cell).cloned().unwrap_or_default()));
    cell_changes(&before.digits, &after.digits, Change::Digit)
        .chain(cell_changes(&old.corner, &new.corner, Change::Corner))
        .chain(cell_changes(&old.centre, &new.centre, Change::Centre))
        .chain(cell_changes(&old.colours, &new.colours, Change::Colours))
        .chain(cell_changes(&before.paints, &after.paints, Change::Paint))
        .chain(edges)
        .chain(choices)
        .chain(notes)
        .collect()
}

fn cell_changes<T: Copy + PartialEq>(
    old: &CellMap<T>,
    new: &CellMap<T>,
    change: fn(Cell, T) -> Change,
) -> impl Iterator<Item = Change> {
    let differing = new.iter().filter(|&(cell, value)| old[cell] != *value);
    differing.map(move |(cell, &value)| change(cell, value))
}
