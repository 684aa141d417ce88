//! Pen marks. Each layer on pairs of cells owns one pen, and links drawn with that pen are the
//! layer's values. All other pen marks claim nothing.

use itertools::Itertools;

use super::{BoardCell, Marks};
use crate::grid::{Layer, Place, Purpose, Shape, Step};
use crate::puzzle::{Point, Puzzle, point};

/// One of the pen's colours, numbered from 1 like the keys that choose them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pen(u8);

impl Pen {
    pub const FIRST: Self = Self(1);
    pub const COUNT: u8 = 9;

    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::COUNT).contains(&number).then_some(Self(number))
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=Self::COUNT).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// Each pen that a layer owns, with that layer. Answer layers get the lowest numbers.
    pub fn owned(puzzle: &Puzzle) -> impl Iterator<Item = (Self, &Layer)> {
        let layers = puzzle.rulebook.formula.layers().map(|(_, layer)| layer);
        let on_pairs = layers.filter(|layer| layer.on.arity() == 2);
        Self::all().zip(on_pairs.sorted_by_key(|it| (it.purpose != Purpose::Answer, &it.name)))
    }

    pub fn layer(self, puzzle: &Puzzle) -> Option<&Layer> {
        Self::owned(puzzle).find(|&(pen, _)| pen == self).map(|(_, layer)| layer)
    }

    /// The layer, and the place of it, that a mark of this pen sets.
    pub fn claim(self, at: PenPlace, puzzle: &Puzzle) -> Option<(&Layer, Place)> {
        let (PenPlace::Link(a, b), grid) = (at, &puzzle.grid) else { return None };
        let place = Place::pair(a.playable(grid)?, b.playable(grid)?);
        self.layer(puzzle).filter(|layer| layer.on.has(place, grid)).map(|layer| (layer, place))
    }
}

/// Where a pen leaves a mark. Two cells are in reading order, as the constructors put them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PenPlace {
    Cell(BoardCell),
    /// From one centre to another that is a king's move away.
    Link(BoardCell, BoardCell),
    /// Along the side that two cells share.
    Side(BoardCell, BoardCell),
}

impl PenPlace {
    pub fn link(a: BoardCell, b: BoardCell) -> Self {
        Self::Link(a.min(b), a.max(b))
    }

    pub fn side(a: BoardCell, b: BoardCell) -> Self {
        Self::Side(a.min(b), a.max(b))
    }

    /// The link between a layer's pair of cells.
    pub fn of_pair(place: Place) -> Option<Self> {
        place.cells().collect_tuple().map(|(a, b)| Self::link(a.into(), b.into()))
    }

    /// The place's two cells, or for a single cell, that cell twice.
    pub fn cells(self) -> [BoardCell; 2] {
        match self {
            Self::Cell(cell) => [cell; 2],
            Self::Link(a, b) | Self::Side(a, b) => [a, b],
        }
    }

    /// Two opposite corners of the area that a mark here is drawn in.
    pub fn reach(self) -> [Point; 2] {
        let corner = |row: i8, col: i8| point(row.into(), col.into());
        let [a, b] = self.cells();
        match self {
            Self::Side(..) => [corner(b.row, b.col), corner(a.row + 1, a.col + 1)],
            _ => [corner(a.row, a.col.min(b.col)), corner(b.row + 1, a.col.max(b.col) + 1)],
        }
    }

    pub(super) fn is_on_board(self, shape: Shape) -> bool {
        let is_in_reach = match self {
            Self::Cell(_) => true,
            Self::Link(a, b) => a < b && Step::RING.contains(&a.step_to(b)),
            Self::Side(a, b) => a < b && Step::ORTHOGONAL.contains(&a.step_to(b)),
        };
        is_in_reach && self.cells().iter().all(|cell| cell.is_on_board(shape))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PenMark {
    /// A line, or an O on a cell.
    Drawn,
    /// An X.
    Crossed,
}

impl PenMark {
    pub(super) fn of_value(value: i64) -> Self {
        if value == Layer::OFF { Self::Crossed } else { Self::Drawn }
    }

    /// The value that this mark sets a layer to. A line is the value nearest to 1 that is not off.
    pub(super) fn value(self, layer: &Layer) -> i64 {
        match self {
            Self::Crossed => Layer::OFF,
            Self::Drawn if *layer.values.end() > 0 => 1.max(*layer.values.start()),
            Self::Drawn => (-1).min(*layer.values.end()),
        }
    }
}

impl Marks {
    pub fn pen_mark(&self, at: PenPlace, pen: Pen, puzzle: &Puzzle) -> Option<PenMark> {
        let Some((layer, place)) = pen.claim(at, puzzle) else {
            return self.free_pen_marks.get(&(at, pen)).copied();
        };
        self.position.layers.get(&layer.name, place).map(PenMark::of_value)
    }

    /// Returns the mark that was there.
    pub(super) fn set_free_pen_mark(
        &mut self,
        at: PenPlace,
        pen: Pen,
        mark: Option<PenMark>,
    ) -> Option<PenMark> {
        match mark {
            Some(mark) => self.free_pen_marks.insert((at, pen), mark),
            None => self.free_pen_marks.remove(&(at, pen)),
        }
    }

    /// Every pen mark, whether or not it claims something, by place and then by pen.
    pub fn pen_marks(&self, puzzle: &Puzzle) -> Vec<(PenPlace, Pen, PenMark)> {
        let free = self.free_pen_marks.iter().map(|(&(at, pen), &mark)| (at, pen, mark));
        let claims = Pen::owned(puzzle).flat_map(|(pen, layer)| {
            self.position.layers.of(&layer.name).filter_map(move |(place, value)| {
                Some((PenPlace::of_pair(place)?, pen, PenMark::of_value(value)))
            })
        });
        free.chain(claims).sorted_by_key(|&(at, pen, _)| (at, pen)).collect()
    }
}
