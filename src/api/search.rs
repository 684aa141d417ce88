//! The answer to a search for solutions.

use crate::grid::{self, Cell, CellMap, Digit, Grid, LayerValues, Place, RegionId, Regions};
use crate::solver;

/// What a search found.
#[derive(Clone, Debug)]
pub struct Search {
    count: u64,
    complete: bool,
    timed_out: bool,
    solutions: Vec<Solution>,
}

impl Search {
    pub(crate) fn new(search: solver::Search, grid: &Grid) -> Self {
        let solver::Search { count, complete, stopped, solutions, .. } = search;
        let solutions = solutions.into_iter().map(|found| Solution::new(found, grid)).collect();
        Self { count, complete, timed_out: stopped, solutions }
    }

    /// How many solutions were found.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether the search ran out of possibilities, so that [`Self::count`] is exact.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Whether the search ran out of time.
    pub fn timed_out(&self) -> bool {
        self.timed_out
    }

    /// The first two solutions.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }
}

/// A finished grid. Rows and columns are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) digits: CellMap<Option<Digit>>,
    pub(crate) regions: CellMap<Option<RegionId>>,
    pub(crate) layers: LayerValues,
}

impl Solution {
    fn new(grid::Solution { digits, regions, layers }: grid::Solution, grid: &Grid) -> Self {
        let fixed = || CellMap::from_fn(grid.shape, |cell| grid.region_of(cell));
        Self { digits, regions: Regions::numbered(&regions.unwrap_or_else(fixed)), layers }
    }

    /// A cell's digit, or `None` off the grid.
    pub fn digit(&self, row: usize, column: usize) -> Option<u8> {
        self.digits[self.cell(row, column)?].map(Digit::get)
    }

    /// A cell's region, numbered from 1 in order of first appearance, or `None` if it is in none.
    /// In a puzzle without regions, each row counts as one.
    pub fn region(&self, row: usize, column: usize) -> Option<usize> {
        self.regions[self.cell(row, column)?].map(|region| usize::from(region.0) + 1)
    }

    /// The value of a layer that is part of the answer, such as a shading or a loop. `cells` holds
    /// a row and column for each cell of the place: one, two neighbours, or none for the whole
    /// grid. It is `None` if the puzzle has no such layer, or the layer no such place.
    pub fn layer(&self, name: &str, cells: &[(usize, usize)]) -> Option<i64> {
        let cell = |(row, column): (usize, usize)| self.cell(row, column);
        let place = match *cells {
            [] => Place::Grid,
            [only] => Place::Cell(cell(only)?),
            [a, b] => Place::pair(cell(a)?, cell(b)?),
            _ => return None,
        };
        self.layers.get(name, place)
    }

    fn cell(&self, row: usize, column: usize) -> Option<Cell> {
        let index = |number: usize| u8::try_from(number.checked_sub(1)?).ok();
        Some(Cell::new(index(row)?, index(column)?)).filter(|&c| self.digits.shape().contains(c))
    }
}
