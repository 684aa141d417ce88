//! Penpa+ names every centre, corner and side of a cell by one number.

use std::collections::BTreeSet;

use super::envelope::Document;
use crate::formats::links::LinkError;
use crate::grid::{Cell, Edge, Shape};
use crate::picture::geometry::Bounds;
use crate::puzzle::{Point, cell_under, point};

/// How many rows or columns beyond each side of the canvas are numbered but not shown.
const HIDDEN: i64 = 2;

pub(super) struct Lattice {
    /// How many cells are numbered in a row, hidden ones included. `area` is how many in all.
    stride: i64,
    area: i64,
    quarter_turns: i64,
    /// -1 for each axis that is mirrored.
    mirror: Point,
    /// Where the top left corner of the board lies, once it is turned.
    origin: Point,
    /// The size in cells of the board's bounding box.
    pub width: usize,
    pub height: usize,
    pub board: BTreeSet<Cell>,
    /// The size of a pixel in cells, since thicknesses are given in pixels.
    pub pixel: f32,
}

impl Lattice {
    pub fn new(document: &Document) -> Result<Self, LinkError> {
        let field = |index| document.header(index).trim().parse::<i64>().ok();
        let side = |index| field(index).filter(|it| (1..=1000).contains(it));
        let (columns, rows) = side(1).zip(side(2)).ok_or(LinkError::NoGrid)?;
        let sign = |index| if field(index) == Some(-1) { -1.0 } else { 1.0 };
        let mut lattice = Self {
            stride: columns + 2 * HIDDEN,
            area: (columns + 2 * HIDDEN) * (rows + 2 * HIDDEN),
            quarter_turns: (field(4).unwrap_or(0) / 90).rem_euclid(4),
            mirror: point(sign(6), sign(5)),
            origin: point(0.0, 0.0),
            width: 0,
            height: 0,
            board: BTreeSet::new(),
            pixel: (field(3).unwrap_or(38).clamp(24, 90) as f32).recip(),
        };
        let mut numbers = document.board().ok_or(LinkError::Mangled)?;
        numbers.retain(|&number| number < lattice.area);
        let centres = numbers.iter().filter_map(|&number| lattice.point(number));
        let bounds = Bounds::around(centres).ok_or(LinkError::NoGrid)?.grown(0.5);
        lattice.origin = bounds.low;
        (lattice.width, lattice.height) = (bounds.size().col as usize, bounds.size().row as usize);
        lattice.board = numbers.iter().filter_map(|&it| lattice.cell(lattice.point(it)?)).collect();
        Ok(lattice)
    }

    pub fn point(&self, number: i64) -> Option<Point> {
        const WHOLE: [(f32, f32); 4] = [(0.0, 0.0), (0.5, 0.5), (0.5, 0.0), (0.0, 0.5)];
        const QUARTERS: [(f32, f32); 4] =
            [(-0.25, -0.25), (-0.25, 0.25), (0.25, -0.25), (0.25, 0.25)];
        const SIDES: [(f32, f32); 4] = [(-0.3, 0.0), (0.0, 0.3), (0.0, -0.3), (0.3, 0.0)];
        let (within, corner) = (number / 4 % self.area, number.rem_euclid(4) as usize);
        let (cell, (down, right)) = match number.div_euclid(self.area) {
            sort @ 0..4 => (number % self.area, WHOLE[sort as usize]),
            4..8 => (within, QUARTERS[corner]),
            8..12 => (within, SIDES[corner]),
            _ => return None,
        };
        let centre = point((cell / self.stride) as f32 + 0.5, (cell % self.stride) as f32 + 0.5);
        Some(self.turned(centre + point(down, right)) - self.origin)
    }

    /// The point that a table's key names. An `E` after the number marks a side or a corner.
    pub fn named(&self, key: &str) -> Option<Point> {
        self.point(key.trim_end_matches('E').parse().ok()?)
    }

    /// A direction as the player sees it, after the setter turned or mirrored the view.
    pub fn turned(&self, way: Point) -> Point {
        let way = (0..self.quarter_turns).fold(way, |way, _| point(way.col, -way.row));
        point(way.row * self.mirror.row, way.col * self.mirror.col)
    }

    /// The cell that holds a point, if that is in the box around the board.
    pub fn cell(&self, at: Point) -> Option<Cell> {
        let side = |length: usize| u8::try_from(length).ok();
        cell_under(Shape { width: side(self.width)?, height: side(self.height)? }, at)
    }

    /// The cell of the board whose centre this is.
    pub fn centred(&self, at: Point) -> Option<Cell> {
        let is_centre = at.row.fract() == 0.5 && at.col.fract() == 0.5;
        self.cell(at).filter(|cell| is_centre && self.board.contains(cell))
    }

    /// The cells of the board on each side of a stroke, if it is one side of a cell.
    pub fn beside(&self, ends: &[Point]) -> Option<[Option<Cell>; 2]> {
        let &[from, to] = ends else { return None };
        let (middle, along) = ((from + to) * 0.5, to - from);
        let is_side = along.row.abs() + along.col.abs() == 1.0
            && [from.row, from.col, to.row, to.col].iter().all(|it| it.fract() == 0.0);
        let across = point(along.col, along.row) * 0.5;
        is_side.then(|| [middle - across, middle + across].map(|at| self.centred(at)))
    }

    pub fn edge(&self, ends: &[Point]) -> Option<Edge> {
        let [a, b] = self.beside(ends)?;
        Edge::between(a?, b?)
    }
}
