//! Everything that one picture of the board shows.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::Marks;
use crate::grid::{Cell, Digit, DigitSet, Edge, Fragments};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;

#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    pub marks: &'a Marks,
    /// What the marks and the visible clues decide about regions.
    pub fragments: &'a Fragments,
    /// The clues that touch it are lit, unless `lit_clues` names others.
    pub cursor: Option<Cell>,
    pub selection: BTreeSet<Cell>,
    pub conflicts: BTreeSet<Cell>,
    /// Edges to point out as still to be decided.
    pub undecided: BTreeSet<Edge>,
    pub lit_clues: BTreeSet<ClueId>,
    pub lit_cells: BTreeSet<Cell>,
    pub lit_edges: BTreeSet<Edge>,
    /// This digit stands out wherever it is placed or pencilled.
    pub highlight: Option<Digit>,
    /// Pencil marks that a placed digit rules out.
    pub flagged: BTreeMap<Cell, DigitSet>,
    /// Cells in which nothing of the puzzle shows.
    pub fogged: BTreeSet<Cell>,
    pub layer: Layer,
    /// Whether each candidate keeps its own place of nine, where cells have room.
    pub mark_slots: bool,
}

impl<'a> Scene<'a> {
    /// A scene with no cursor and nothing lit, under whatever fog the marks leave.
    pub fn new(puzzle: &'a Puzzle, marks: &'a Marks, fragments: &'a Fragments) -> Self {
        let lit = puzzle.lit(&marks.position);
        let is_fogged = |&cell: &Cell| lit.as_ref().is_some_and(|lit| !lit[cell]);
        Self {
            puzzle,
            marks,
            fragments,
            cursor: None,
            selection: BTreeSet::new(),
            conflicts: BTreeSet::new(),
            undecided: BTreeSet::new(),
            lit_clues: BTreeSet::new(),
            lit_cells: BTreeSet::new(),
            lit_edges: BTreeSet::new(),
            highlight: None,
            flagged: BTreeMap::new(),
            fogged: puzzle.grid.shape.cells().filter(is_fogged).collect(),
            layer: Layer::default(),
            mark_slots: false,
        }
    }

    /// Whether `cell` is on the grid and clear of fog.
    pub fn shows(&self, cell: Cell) -> bool {
        self.puzzle.grid.shape.contains(cell) && !self.fogged.contains(&cell)
    }

    /// A cell's given, unless the fog hides it.
    pub fn given(&self, cell: Cell) -> Option<Digit> {
        self.puzzle.givens[cell].filter(|_| self.shows(cell))
    }
}

/// What a cell shows first when it has no room for everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layer {
    #[default]
    Centre,
    Corner,
    Notes,
    /// The letter of the paint and the numbers of the colours.
    Paint,
}

impl Layer {
    pub fn next(self) -> Self {
        match self {
            Self::Centre => Self::Corner,
            Self::Corner => Self::Notes,
            Self::Notes => Self::Paint,
            Self::Paint => Self::Centre,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Centre => "centre marks",
            Self::Corner => "corner marks",
            Self::Notes => "notes",
            Self::Paint => "paints and colours",
        }
    }
}
