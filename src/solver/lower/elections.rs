//! Elections: each region has one winner, an eligible cell of the greatest merit.

use itertools::Itertools;

use super::terms::Lowering;
use crate::formula::{Entrant, LayerId};
use crate::grid::{Cell, CellMap, Edge};
use crate::solver::ladder::Ladder;
use crate::solver::sat::Lit;

impl Lowering<'_, '_> {
    /// Requires each winner to be eligible, and to have the greatest merit among its region's
    /// eligible cells. Under chaos, the region propagator ensures that each region has exactly one
    /// winner. `None` if a merit takes too many values to spell out.
    pub fn require_election(&mut self, id: LayerId, wins: &CellMap<Lit>) -> Option<()> {
        let (grid, entrants) = (self.grid_lits.grid, self.formula.election(id)?);
        let mut bids: Vec<(Cell, Lit, Ladder)> = Vec::new();
        for cell in grid.shape.cells() {
            let Entrant { eligible, merit } = entrants[cell];
            let eligible = self.truth(eligible);
            self.circuit.clause([!wins[cell], eligible]);
            if let Some(mark) = self.known.mark(id, cell) {
                self.circuit.clause([wins[cell].signed(mark == 1)]);
            }
            if eligible != Lit::FALSE {
                bids.push((cell, eligible, self.term(merit)?));
            }
        }
        let merits: Vec<i64> =
            bids.iter().flat_map(|(.., merit)| merit.values()).sorted().dedup().collect();
        let best = self.merit_of_winners(&merits, wins);
        for (cell, eligible, merit) in bids {
            self.circuit.at_most_if(eligible, &merit, &best[cell]);
            self.circuit.at_most_if(wins[cell], &best[cell], &merit);
        }
        Some(())
    }

    /// For each cell, the merit of its region's winner. Fixed regions are also given exactly one
    /// winner.
    fn merit_of_winners(&mut self, merits: &[i64], wins: &CellMap<Lit>) -> CellMap<Ladder> {
        let (grid, fragments) = (self.grid_lits.grid, self.known.fragments());
        let mut best = CellMap::from_fn(grid.shape, |_| Ladder::constant(0));
        for cells in fragments.iter() {
            let shared = self.circuit.ladder(merits.iter().copied());
            cells.iter().for_each(|&cell| best[cell] = shared.clone());
            if !grid.is_chaos() {
                let winners: Vec<Lit> = cells.iter().map(|&cell| wins[cell]).collect();
                self.circuit.at_most_one(&winners);
                self.circuit.clause(winners);
            }
        }
        for (a, b) in fragments.undecided_edges().map(Edge::cells) {
            self.circuit.equal_if(self.grid_lits.same(a, b), &best[a], &best[b]);
        }
        best
    }
}
