//! The state that undo restores, and the changes that can be made to it.

use std::collections::BTreeMap;
use std::mem::{replace, swap};
use std::time::Duration;

use itertools::Itertools;

use super::{BoardCell, Colours, EdgeMark, Jotting, Marks, Pen, PenMark, PenPlace};
use crate::grid::{Cell, CellMap, Digit, DigitSet, Edge, Layer, Paint, Place};
use crate::puzzle::Puzzle;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct UndoState {
    pub marks: Marks,
    pub notepad: String,
    /// What the clock read when this attempt at the puzzle began.
    pub started: Duration,
}

/// One place, and what it is to hold. A change does not depend on what was there, so it still makes
/// sense if a damaged save has lost an earlier one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Digit(Cell, Option<Digit>),
    Corner(Cell, DigitSet),
    Centre(Cell, DigitSet),
    Colours(Cell, Colours),
    Paint(Cell, Option<Paint>),
    Edge(Edge, Option<EdgeMark>),
    Layer(String, Place, Option<i64>),
    Jotting(BoardCell, Box<Jotting>),
    FreePenMark(PenPlace, Pen, Option<PenMark>),
    Note(Cell, String),
    Notepad(String),
    Started(Duration),
}

impl Change {
    /// Whether it alters what the player claims, and so the verdict.
    pub(super) fn is_claim(&self) -> bool {
        matches!(self, Self::Digit(..) | Self::Paint(..) | Self::Edge(..) | Self::Layer(..))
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
            Self::Layer(name, place, value) => {
                let formula = &puzzle.rulebook.formula;
                let layer = formula.layer_named(name).map(|id| formula.layer(id));
                let is_allowed = |value| layer.is_some_and(|it| it.admits(*place, value, grid));
                place.cells().all(|cell| grid.is_playable(cell)) && value.is_none_or(is_allowed)
            }
            Self::Jotting(cell, jotting) => jotting.fits(*cell, grid),
            Self::FreePenMark(at, pen, _) => {
                at.is_on_board(grid.shape) && pen.claim(*at, puzzle).is_none()
            }
            Self::Notepad(text) => text.split('\n').all(is_plain),
            Self::Started(_) => true,
        }
    }

    /// Converts a change for another version of the puzzle. A drawn line stays on the board even if
    /// its pen sets a layer in only one of the two versions.
    pub(super) fn carried_over(self, old: &Puzzle, new: &Puzzle) -> Self {
        let as_pen_mark = match &self {
            &Self::FreePenMark(at, pen, mark) => Some((at, pen, mark)),
            Self::Layer(name, place, value) if new.rulebook.formula.layer_named(name).is_none() => {
                let owner = Pen::owned(old).find(|(_, layer)| layer.name == *name);
                let mark = value.map(PenMark::of_value);
                PenPlace::of_pair(*place).zip(owner).map(|(at, (pen, _))| (at, pen, mark))
            }
            _ => None,
        };
        let Some((at, pen, mark)) = as_pen_mark else { return self };
        let claimed = |(layer, place): (&Layer, Place)| {
            Self::Layer(layer.name.clone(), place, mark.map(|mark| mark.value(layer)))
        };
        pen.claim(at, new).map_or(Self::FreePenMark(at, pen, mark), claimed)
    }
}

/// Whether a line is free of control codes.
pub(super) fn is_plain(line: &str) -> bool {
    !line.contains(char::is_control)
}

impl UndoState {
    /// Makes a change, and leaves in its place the change that takes it back.
    pub fn swap(&mut self, change: &mut Change) {
        let marks = &mut self.marks;
        match change {
            Change::Digit(cell, digit) => swap(&mut marks.position.digits[*cell], digit),
            Change::Corner(cell, digits) => swap(&mut marks.corner[*cell], digits),
            Change::Centre(cell, digits) => swap(&mut marks.position.centre[*cell], digits),
            Change::Colours(cell, colours) => swap(&mut marks.colours[*cell], colours),
            Change::Paint(cell, paint) => swap(&mut marks.position.paints[*cell], paint),
            Change::Edge(edge, mark) => marks.set_edge(*edge, replace(mark, marks.edge(*edge))),
            Change::Layer(name, place, value) => {
                let layers = &mut marks.position.layers;
                layers.set(name, *place, replace(value, layers.get(name, *place)));
            }
            Change::Jotting(cell, jotting) => marks.jot(*cell, |there| swap(there, jotting)),
            Change::FreePenMark(at, pen, mark) => *mark = marks.set_free_pen_mark(*at, *pen, *mark),
            Change::Note(cell, note) => *note = marks.set_note(*cell, std::mem::take(note)),
            Change::Notepad(text) => swap(&mut self.notepad, text),
            Change::Started(time) => swap(&mut self.started, time),
        }
    }

    /// The changes that turn this state into `new`, which has the same shape.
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
    let layers = (before.layers.iter().chain(after.layers.iter()))
        .map(|(name, place, _)| (name, place))
        .filter(|&(name, place)| before.layers.get(name, place) != after.layers.get(name, place))
        .unique()
        .map(|(name, place)| Change::Layer(name.to_owned(), place, after.layers.get(name, place)));
    let notes = differences(&old.notes, &new.notes)
        .map(|(cell, note)| Change::Note(cell, note.unwrap_or_default()));
    let jottings = differences(&old.jottings, &new.jottings)
        .map(|(cell, jotting)| Change::Jotting(cell, Box::new(jotting.unwrap_or_default())));
    let pen_marks = differences(&old.free_pen_marks, &new.free_pen_marks)
        .map(|((at, pen), mark)| Change::FreePenMark(at, pen, mark));
    cell_changes(&before.digits, &after.digits, Change::Digit)
        .chain(cell_changes(&old.corner, &new.corner, Change::Corner))
        .chain(cell_changes(&before.centre, &after.centre, Change::Centre))
        .chain(cell_changes(&old.colours, &new.colours, Change::Colours))
        .chain(cell_changes(&before.paints, &after.paints, Change::Paint))
        .chain(edges)
        .chain(layers)
        .chain(notes)
        .chain(jottings)
        .chain(pen_marks)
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

/// Each key at which two maps differ, with what the new one has there.
fn differences<'a, K: Copy + Ord, V: Clone + PartialEq>(
    old: &'a BTreeMap<K, V>,
    new: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (K, Option<V>)> {
    let keys = old.keys().merge(new.keys()).dedup();
    keys.filter(|key| old.get(key) != new.get(key)).map(|key| (*key, new.get(key).cloned()))
}
