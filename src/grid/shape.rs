//! The rectangle of cells, and a value for each.

use std::ops::{Index, IndexMut};

use super::{Cell, Edge, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub width: u8,
    pub height: u8,
}

impl Shape {
    /// The longest side that an imported or loaded grid may have.
    pub const MAX_SIDE: u8 = 32;

    pub const fn square(side: u8) -> Self {
        Self { width: side, height: side }
    }

    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.height && cell.col < self.width
    }

    /// The cell's place in reading order.
    pub fn index(self, cell: Cell) -> usize {
        debug_assert!(self.contains(cell), "{cell} is off the grid");
        usize::from(cell.row) * usize::from(self.width) + usize::from(cell.col)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |row| self.row(row))
    }

    pub fn row(self, row: u8) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..self.width).map(move |col| Cell::new(row, col))
    }

    pub fn column(self, col: u8) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..self.height).map(move |row| Cell::new(row, col))
    }

    pub fn step(self, from: Cell, step: Step) -> Option<Cell> {
        let row = from.row.checked_add_signed(step.down)?;
        let col = from.col.checked_add_signed(step.right)?;
        Some(Cell::new(row, col)).filter(|&cell| self.contains(cell))
    }

    /// The cells one of `steps` away.
    pub fn near(self, cell: Cell, steps: &[Step]) -> impl Iterator<Item = Cell> + Clone {
        steps.iter().filter_map(move |&step| self.step(cell, step))
    }

    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.near(cell, &Step::ORTHOGONAL)
    }

    /// The cells beyond `from`, up to the rim.
    pub fn ray(self, from: Cell, step: Step) -> impl Iterator<Item = Cell> + Clone {
        std::iter::successors(self.step(from, step), move |&cell| self.step(cell, step))
            .take(usize::from(self.width.max(self.height)) - 1)
    }

    /// The edge on one side of a cell, unless that is the rim.
    pub fn edge(self, cell: Cell, side: Step) -> Option<Edge> {
        Edge::between(cell, self.step(cell, side)?)
    }

    /// Every edge between two cells.
    pub fn edges(self) -> impl Iterator<Item = Edge> + Clone {
        self.cells()
            .flat_map(move |cell| [Step::E, Step::S].map(|side| self.edge(cell, side)))
            .flatten()
    }
}

/// One `T` for each cell of a [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CellMap<T> {
    shape: Shape,
    items: Vec<T>,
}

impl<T> CellMap<T> {
    pub fn from_fn(shape: Shape, item: impl FnMut(Cell) -> T) -> Self {
        Self { shape, items: shape.cells().map(item).collect() }
    }

    pub fn new(shape: Shape) -> Self
    where
        T: Default,
    {
        Self::from_fn(shape, |_| T::default())
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> + Clone {
        self.shape.cells().zip(&self.items)
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.items.chunks(self.shape.width.into())
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> CellMap<U> {
        CellMap { shape: self.shape, items: self.items.iter().map(change).collect() }
    }
}

impl<T: Copy> CellMap<Option<T>> {
    /// The cells that hold something, with what they hold.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, T)> + Clone {
        self.iter().filter_map(|(cell, &item)| Some((cell, item?)))
    }
}

impl<T> Index<Cell> for CellMap<T> {
    type Output = T;
    fn index(&self, cell: Cell) -> &T {
        &self.items[self.shape.index(cell)]
    }
}

impl<T> IndexMut<Cell> for CellMap<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.items[self.shape.index(cell)]
    }
}
