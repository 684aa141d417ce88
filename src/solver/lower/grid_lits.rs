//! The variables that a solution is read from: each cell's digit, and which cells share a region.

use itertools::Itertools;

use super::circuit::Circuit;
use crate::grid::{Cell, CellMap, Digit, DigitSet, Grid, LayerValues, Regions, Solution};
use crate::solver::regions::Variables;
use crate::solver::sat::{Lit, Trail};
use crate::solver::shapes::Tables;

pub struct GridLits<'a> {
    pub grid: &'a Grid,
    /// By cell, then by digit.
    digits: CellMap<Vec<Lit>>,
    /// By `a * area + b`. Empty unless the regions are to be found.
    pairs: Vec<Lit>,
}

impl<'a> GridLits<'a> {
    /// Sets the search to try joining neighbours first and then placing digits, until conflicts
    /// give it a better order.
    pub fn new(grid: &'a Grid, circuit: &mut Circuit) -> Self {
        let top = grid.digits.highest().map_or(0, Digit::get);
        let digits = CellMap::from_fn(grid.shape, |cell| {
            let mut lits = vec![Lit::FALSE; usize::from(top) + 1];
            let choices = if grid.is_playable(cell) { grid.size() } else { 1 };
            for digit in grid.digits.iter().take(choices) {
                let lit = circuit.fresh();
                circuit.engine.favour(lit, 0.01);
                // Placing a digit tells far more than ruling one out.
                circuit.engine.insist(lit);
                lits[usize::from(digit.get())] = lit;
            }
            lits
        });
        let area = if grid.is_chaos() { grid.shape.area() } else { 0 };
        let mut pairs = vec![Lit::TRUE; area * area];
        for [(i, a), (j, b)] in grid.shape.cells().take(area).enumerate().array_combinations() {
            let lit = match grid.same_region(a, b) {
                Some(_) => Lit::FALSE,
                None => circuit.fresh(),
            };
            if a.distance(b) == 1 && lit != Lit::FALSE {
                circuit.engine.favour(lit, 0.02);
            }
            (pairs[i * area + j], pairs[j * area + i]) = (lit, lit);
        }
        Self { grid, digits, pairs }
    }

    /// Each cell holds one digit, and no house repeats one.
    pub fn require_sudoku(&self, circuit: &mut Circuit) {
        for house in self.grid.houses() {
            self.require_distinct(&house.cells, circuit);
        }
        for (_, lits) in self.digits.iter() {
            circuit.at_most_one(lits);
            circuit.clause(lits.iter().copied());
        }
    }

    pub fn require_distinct(&self, cells: &[Cell], circuit: &mut Circuit) {
        if cells.len() > self.grid.size() {
            return circuit.clause([]);
        }
        for digit in self.grid.digits.iter() {
            let places: Vec<Lit> = cells.iter().map(|&cell| self.holds(cell, digit)).collect();
            circuit.at_most_one(&places);
            if cells.len() == self.grid.size() {
                circuit.clause(places);
            }
        }
    }

    /// For each table on two cells: a digit in one cell forbids the digits that the table bars in
    /// the other, and requires one of those that it allows.
    pub fn require_tables(&self, tables: &Tables, circuit: &mut Circuit) {
        for (cell, other, table) in tables.both_ways() {
            for (digit, allowed) in self.grid.digits.iter().zip(table) {
                let (holds, barred) = (self.holds(cell, digit), self.grid.digits - allowed);
                if barred.len() > 1 {
                    circuit.clause(allowed.iter().map(|y| self.holds(other, y)).chain([!holds]));
                }
                if cell < other {
                    barred.iter().for_each(|y| circuit.clause([!holds, !self.holds(other, y)]));
                }
            }
        }
    }

    pub fn holds(&self, cell: Cell, digit: Digit) -> Lit {
        self.digits[cell].get(usize::from(digit.get())).copied().unwrap_or(Lit::FALSE)
    }

    pub fn same(&self, a: Cell, b: Cell) -> Lit {
        let shape = self.grid.shape;
        match self.grid.same_region(a, b) {
            Some(answer) => Lit::TRUE.signed(answer),
            None => self.pairs[shape.index(a) * shape.area() + shape.index(b)],
        }
    }

    pub fn candidates(&self, cell: Cell, trail: &Trail) -> DigitSet {
        self.grid.digits.iter().filter(|&digit| !trail.is_false(self.holds(cell, digit))).collect()
    }

    /// What the region propagator works on, with a further token for each of `winners`.
    pub fn division<'w>(&self, winners: impl Iterator<Item = &'w CellMap<Lit>>) -> Variables {
        let cells = self.grid.shape.cells();
        let digit_token =
            |digit: Digit| cells.clone().map(|cell| self.holds(cell, digit)).collect();
        let winner_token = |wins: &CellMap<Lit>| cells.clone().map(|cell| wins[cell]).collect();
        let tokens = self.grid.digits.iter().map(digit_token).chain(winners.map(winner_token));
        Variables { size: self.grid.size(), pairs: self.pairs.clone(), tokens: tokens.collect() }
    }

    /// The solution on a full trail, given its layers.
    pub fn read(&self, trail: &Trail, layers: LayerValues) -> Solution {
        let shape = self.grid.shape;
        let digit = |cell: Cell| {
            self.candidates(cell, trail).single().filter(|_| self.grid.is_playable(cell))
        };
        let first_mate =
            |cell: Cell| shape.cells().find(|&other| trail.is_true(self.same(cell, other)));
        let regions = || Regions::numbered(&CellMap::from_fn(shape, first_mate));
        Solution {
            digits: CellMap::from_fn(shape, digit),
            regions: self.grid.is_chaos().then(regions),
            layers,
        }
    }

    /// Literals that all hold in this solution and in no other.
    pub fn facts(&self, solution: &Solution) -> Vec<Lit> {
        let digits = solution.digits.filled().map(|(cell, digit)| self.holds(cell, digit));
        let joins = solution.regions.iter().flat_map(|regions| {
            let edges = self.grid.shape.edges().map(|edge| edge.cells());
            edges.filter(|&(a, b)| regions[a] == regions[b]).map(|(a, b)| self.same(a, b))
        });
        digits.chain(joins).collect()
    }
}
