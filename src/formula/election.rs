//! Elections: hidden layers that pick one cell in each region.
//!
//! The winner is an eligible cell whose merit no eligible cell of its region exceeds. Among tied
//! cells the choice is free. It is a primitive because spelling it out pair by pair would hide from
//! the evaluator that a lone best cell has won, and would swamp the solver.

use super::{Domains, Evaluation, Formula, LayerId, Term, Test, Truth};
use crate::grid::{Cell, CellMap, Layer, On, Purpose};

#[derive(Clone, Copy, Debug)]
pub struct Entrant {
    pub eligible: Truth,
    pub merit: Term,
}

impl Formula {
    /// Declares a layer that is 1 in each region's winner and 0 elsewhere. Nothing enforces that
    /// until [`Self::elects`] is required of every cell.
    pub fn elect(&mut self, name: &str, entrants: CellMap<Entrant>) -> LayerId {
        self.add_layer(Layer::new(name, On::Cells, 0..=1, Purpose::Hidden), Some(entrants))
    }

    /// A cell's eligibility and merit, if the layer is an election.
    pub fn entrant(&self, id: LayerId, cell: Cell) -> Option<Entrant> {
        self.election(id).map(|entrants| entrants[cell])
    }

    /// Whether `cell`'s region has exactly one valid winner. Require it; never negate it.
    pub fn elects(&mut self, id: LayerId, cell: Cell) -> Truth {
        self.add_test(Test::Elects(id, cell))
    }
}

/// Whether a cell can still win an election, ignoring the player's mark on the cell itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Candidacy {
    Ineligible,
    /// The given cell, in the same region, is eligible and has more merit.
    Beaten(Cell),
    /// The given cell, in the same region, is marked as the winner.
    Taken(Cell),
    Contending,
}

impl Evaluation<'_> {
    pub fn candidacy(&self, id: LayerId, cell: Cell) -> Candidacy {
        let own = self.entrant(id, cell);
        if self.truth(own.eligible) == Some(false) {
            return Candidacy::Ineligible;
        }
        let mut mates = self.fragments().of(cell).iter().copied().filter(|&mate| mate != cell);
        let beats = |&mate: &Cell| self.outbids(self.entrant(id, mate), own);
        (mates.clone().find(beats).map(Candidacy::Beaten))
            .or_else(|| mates.find(|&mate| self.mark(id, mate) == Some(1)).map(Candidacy::Taken))
            .unwrap_or(Candidacy::Contending)
    }

    /// Whether an unmarked cell is its region's winner, if that is decided.
    pub(super) fn wins(&self, id: LayerId, cell: Cell) -> Option<bool> {
        if self.candidacy(id, cell) != Candidacy::Contending {
            return Some(false);
        }
        self.rivals(cell).all(|rival| !self.may_win(id, rival)).then_some(true)
    }

    pub(super) fn judge_election(&self, id: LayerId, cell: Cell) -> Option<bool> {
        if self.mark(id, cell) == Some(1) && self.candidacy(id, cell) != Candidacy::Contending {
            return Some(false);
        }
        let region = || self.rivals(cell).chain([cell]);
        if !self.fragments().is_finished(cell) {
            return region().all(|other| !self.may_win(id, other)).then_some(false);
        }
        let is_decided = |other: Cell| {
            let Entrant { eligible, merit } = self.entrant(id, other);
            self.truth(eligible).is_some_and(|able| !able || self.value(merit).is_some())
        };
        match region().filter(|&other| self.may_win(id, other)).count() {
            // A wrongly marked winner is reported at its own cell only.
            0 if region().any(|other| self.mark(id, other) == Some(1)) => None,
            0 => Some(false),
            1 if region().all(is_decided) => Some(true),
            _ => None,
        }
    }

    fn may_win(&self, id: LayerId, cell: Cell) -> bool {
        self.mark(id, cell) != Some(0) && self.candidacy(id, cell) == Candidacy::Contending
    }

    /// The other cells that may be in `cell`'s region.
    fn rivals(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let fragments = self.fragments();
        let possible =
            move |&other: &Cell| other != cell && fragments.same(cell, other) != Some(false);
        fragments.area_of(cell).iter().copied().filter(possible)
    }

    fn entrant(&self, id: LayerId, cell: Cell) -> Entrant {
        self.formula().entrant(id, cell).expect("the layer is an election")
    }
}
