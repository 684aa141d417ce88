//! Everything that one picture of the board shows.

use std::collections::{BTreeMap, BTreeSet};

use itertools::iproduct;
use ratatui::style::{Modifier, Style};

use crate::game::{BoardCell, Marks, PenPlace, Symbol};
use crate::grid::{Cell, Digit, DigitSet, Edge, Fragments};
use crate::picture::geometry::Bounds;
use crate::puzzle::Puzzle;
use crate::rules::ClueId;
use crate::ui::theme::BoardStyles;

#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    pub marks: &'a Marks,
    /// What the marks and the visible clues decide about regions.
    pub fragments: &'a Fragments,
    /// The clues on the cursor's cell are lit, unless `lit_clues` names others.
    pub cursor: Option<Cell>,
    pub selection: BTreeSet<Cell>,
    /// The cursor while it is outside the grid. `margin_selection` includes its cell.
    pub margin_cursor: Option<BoardCell>,
    pub margin_selection: BTreeSet<BoardCell>,
    /// Whether a ring of cells shows around the grid, written in or not.
    pub is_margin_open: bool,
    pub conflicts: BTreeSet<Cell>,
    /// Edges to point out as still to be decided.
    pub undecided: BTreeSet<Edge>,
    pub lit_clues: BTreeSet<ClueId>,
    pub lit_cells: BTreeSet<Cell>,
    pub lit_edges: BTreeSet<Edge>,
    /// Cells whose digit or centre marks a hint only supposes.
    pub ghosts: BTreeSet<Cell>,
    /// This digit stands out wherever it is placed or pencilled.
    pub highlight: Option<Digit>,
    /// Pencil marks that a placed digit rules out.
    pub flagged: BTreeMap<Cell, DigitSet>,
    /// Cells in which nothing of the puzzle shows.
    pub fogged: BTreeSet<Cell>,
    pub shown_first: ShownFirst,
    /// Whether each centre mark has a fixed place in a 3x3 layout, where cells have room.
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
            margin_cursor: None,
            margin_selection: BTreeSet::new(),
            is_margin_open: false,
            conflicts: BTreeSet::new(),
            undecided: BTreeSet::new(),
            lit_clues: BTreeSet::new(),
            lit_cells: BTreeSet::new(),
            lit_edges: BTreeSet::new(),
            ghosts: BTreeSet::new(),
            highlight: None,
            flagged: BTreeMap::new(),
            fogged: puzzle.grid.shape.cells().filter(is_fogged).collect(),
            shown_first: ShownFirst::default(),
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

    /// The digit or letter that a cell shows.
    pub fn entry(&self, cell: BoardCell) -> Option<Symbol> {
        let given = cell.in_grid(self.puzzle.grid.shape).and_then(|cell| self.given(cell));
        given.map(Symbol::from).or_else(|| self.marks.entry(cell))
    }

    /// The style of what is written in a cell: `usual`, unless a hint only supposes it.
    pub fn style_in(&self, cell: BoardCell, usual: Style, styles: &BoardStyles) -> Style {
        let is_ghost =
            cell.in_grid(self.puzzle.grid.shape).is_some_and(|it| self.ghosts.contains(&it));
        if is_ghost { styles.note.add_modifier(Modifier::ITALIC) } else { usual }
    }

    /// Whether a pencil mark is one that a placed digit rules out.
    pub fn is_flagged(&self, cell: BoardCell, mark: Symbol) -> bool {
        let flagged = cell.in_grid(self.puzzle.grid.shape).and_then(|cell| self.flagged.get(&cell));
        flagged.zip(mark.digit()).is_some_and(|(flagged, digit)| flagged.contains(digit))
    }

    /// The ring of cells around the grid, while that shows.
    pub fn open_margin(&self) -> Vec<BoardCell> {
        let shape = self.puzzle.grid.shape;
        let span = |count: u8| (-1..=count.cast_signed()).filter(|_| self.is_margin_open);
        let cells = iproduct!(span(shape.height), span(shape.width));
        let cells = cells.map(|(row, col)| BoardCell { row, col });
        cells.filter(|cell| cell.in_grid(shape).is_none()).collect()
    }

    /// The cells of the margin, and the holes, that are written in.
    pub fn jotted_outside(&self) -> impl Iterator<Item = BoardCell> + use<'a> {
        let grid = &self.puzzle.grid;
        self.marks.jottings.keys().copied().filter(|cell| cell.playable(grid).is_none())
    }

    /// The grid, with as much of the margin as the player is using.
    pub fn extent(&self) -> Bounds {
        let pen_marks = self.marks.free_pen_marks.keys().flat_map(|&(at, _)| at.reach());
        let cells = (self.open_margin().into_iter())
            .chain(self.margin_selection.iter().copied())
            .chain(self.jotted_outside());
        let corners = cells.flat_map(|cell| PenPlace::Cell(cell).reach()).chain(pen_marks);
        let grid = Bounds::of_grid(self.puzzle.grid.shape);
        Bounds::around(corners).map_or(grid, |used| used.union(grid))
    }
}

/// What a cell shows first when it has no room for everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShownFirst {
    #[default]
    Centre,
    Corner,
    Notes,
    /// The letters that stand for the paint and the colours.
    Paint,
}

impl ShownFirst {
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
