//! What follows when a set of cells and all the others are each connected: in the plane, neither
//! can cross the other. A search would have to learn this again for every route round the grid.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::circuit::Circuit;
use crate::grid::{Cell, CellMap, Grid};
use crate::solver::sat::Lit;

/// A set of cells whose connectedness a rule asks about.
pub struct Shading {
    pub cells: Vec<(Cell, Lit)>,
    pub is_connected: Lit,
    /// Whether it may connect by way of the outside.
    pub goes_outside: bool,
}

impl Circuit<'_> {
    /// Finds the shadings that are each other's complement, and keeps them from crossing.
    pub fn forbid_crossings(&mut self, grid: &Grid, shadings: &[Shading]) {
        let mut earlier: FxHashMap<Vec<Lit>, &Shading> = FxHashMap::default();
        for shading in shadings {
            let mut holds = CellMap::from_fn(grid.shape, |_| Lit::FALSE);
            shading.cells.iter().for_each(|&(cell, lit)| holds[cell] = self.fold(lit));
            let lits = |sign: bool| grid.cells().map(|cell| holds[cell].signed(sign)).collect_vec();
            if let Some(rest) = earlier.get(&lits(false)) {
                let unless = [!shading.is_connected, !rest.is_connected];
                match (shading.goes_outside, rest.goes_outside) {
                    (false, false) => {
                        self.forbid_chequers(grid, &holds, unless);
                        self.forbid_alternating_rim(grid, &holds, unless);
                    }
                    // With holes this is unsound: a hole counts as outside, yet the other shading
                    // may enclose it.
                    (true, false) | (false, true) if grid.holes.is_empty() => {
                        self.forbid_chequers(grid, &holds, unless);
                    }
                    _ => {}
                }
            }
            earlier.insert(lits(true), shading);
        }
    }

    /// Forbids a chequered 2x2 block, since connecting one diagonal pair would cut off the other.
    /// The clauses hold unless one of `unless` is true.
    fn forbid_chequers(&mut self, grid: &Grid, holds: &CellMap<Lit>, unless: [Lit; 2]) {
        for (block, sign) in grid.blocks().cartesian_product([true, false]) {
            let [a, b, c, d] = block.map(|cell| holds[cell].signed(sign));
            self.clause([a, !b, !c, d].into_iter().chain(unless));
        }
    }

    /// No four cells in order round the rim are in, out, in and out.
    fn forbid_alternating_rim(&mut self, grid: &Grid, holds: &CellMap<Lit>, unless: [Lit; 2]) {
        let shape = grid.shape;
        let clockwise = (shape.row(0).chain(shape.column(shape.width - 1)))
            .chain(shape.row(shape.height - 1).rev().chain(shape.column(0).rev()));
        let rim = clockwise.unique().filter(|&cell| grid.is_playable(cell)).collect_vec();
        for sign in [true, false] {
            // seen[k]: whether some k of the cells so far, in order, alternate between in and out.
            let mut seen = [Lit::TRUE, Lit::FALSE, Lit::FALSE, Lit::FALSE, Lit::FALSE];
            for (&cell, k) in rim.iter().cartesian_product((1..seen.len()).rev()) {
                let goes_on = self.and(seen[k - 1], holds[cell].signed(sign == (k % 2 == 1)));
                seen[k] = self.or(seen[k], goes_on);
            }
            self.clause(unless.into_iter().chain([!seen[4]]));
        }
    }
}
