//! Consequences of single literals: "same region" is transitive, and no token is in a region twice.
//!
//! Afterwards every pair within a fragment is true on the trail, and every pair between two parted
//! fragments is false, so any reason can be given from any one cell's pairs.

use super::{Bits, Division, Meaning};
use crate::solver::sat::{Antecedent, FalseClause, Trail};

impl<const WORDS: usize> Division<WORDS> {
    pub(super) fn close(&mut self, trail: &mut Trail) -> Result<(), FalseClause> {
        while let Some(&lit) = trail.lits().get(self.state.read) {
            self.state.read += 1;
            match *self.meanings.get(lit.var()).unwrap_or(&Meaning::Nothing) {
                Meaning::Nothing => {}
                Meaning::Pair(a, b) => {
                    let (a, b) = (usize::from(a), usize::from(b));
                    if lit.is_positive() {
                        if !self.state.mates[a].contains(b) {
                            self.unite(a, b, trail)?;
                        }
                    } else if self.state.possible[a].contains(b) {
                        self.part(a, b, trail)?;
                    }
                }
                Meaning::Token { token, cell } if lit.is_positive() => {
                    self.place(cell.into(), token.into(), trail)?;
                }
                Meaning::Token { token, cell } => {
                    self.state.holders[usize::from(token)].1.remove(cell.into());
                    self.depleted.insert(cell.into());
                }
            }
        }
        Ok(())
    }

    fn unite(&mut self, a: usize, b: usize, trail: &mut Trail) -> Result<(), FalseClause> {
        let (first, second) = (self.state.mates[a], self.state.mates[b]);
        for y in second.iter() {
            trail.imply(self.same(a, y), Antecedent::Two(self.same(a, b), self.same(b, y)))?;
            for x in first.iter() {
                trail.imply(self.same(x, y), Antecedent::Two(self.same(x, a), self.same(a, y)))?;
            }
        }
        for (cells, other) in [(first, b), (second, a)] {
            for token in 0..self.state.holders.len() {
                if let Some(holder) =
                    (self.state.holders[token].0 & self.state.mates[other]).first()
                {
                    self.deny(cells, holder, token, trail)?;
                }
            }
        }
        let (near_first, near_second) = (self.state.possible[a], self.state.possible[b]);
        self.estrange(first, b, near_first - near_second, trail)?;
        self.estrange(second, a, near_second - near_first, trail)?;
        (first | second).iter().for_each(|cell| self.state.mates[cell] = first | second);
        self.reshaped |= first | second;
        Ok(())
    }

    /// Parts the fragments of two cells whose own pair is false.
    #[inline]
    pub(super) fn part(
        &mut self,
        a: usize,
        b: usize,
        trail: &mut Trail,
    ) -> Result<(), FalseClause> {
        let (first, second) = (self.state.mates[a], self.state.mates[b]);
        for y in second.iter() {
            trail.imply(!self.same(a, y), Antecedent::Two(!self.same(a, b), self.same(b, y)))?;
        }
        self.estrange(first, a, second, trail)
    }

    /// Parts `cells` from `strangers`, given that `witness` shares a region with all of `cells` and
    /// with none of `strangers`.
    #[inline]
    pub(super) fn estrange(
        &mut self,
        cells: Bits<WORDS>,
        witness: usize,
        strangers: Bits<WORDS>,
        trail: &mut Trail,
    ) -> Result<(), FalseClause> {
        if strangers.is_empty() {
            return Ok(());
        }
        for x in cells.iter() {
            if x != witness {
                let together = self.same(x, witness);
                for z in strangers.iter() {
                    trail.imply(
                        !self.same(x, z),
                        Antecedent::Two(together, !self.same(witness, z)),
                    )?;
                }
            }
            self.state.possible[x] -= strangers;
        }
        strangers.iter().for_each(|z| self.state.possible[z] -= cells);
        self.reshaped |= cells | strangers;
        if self.grid.grow(cells).meets(strangers) {
            self.state.open.close_between(cells, strangers);
            self.walls_changed = true;
        }
        Ok(())
    }

    fn place(&mut self, cell: usize, token: usize, trail: &mut Trail) -> Result<(), FalseClause> {
        self.deny(self.state.mates[cell] - Bits::only(cell), cell, token, trail)?;
        for other in (self.state.holders[token].0 & self.state.possible[cell]).iter() {
            let twins = Antecedent::Two(self.holds(cell, token), self.holds(other, token));
            trail.imply(!self.same(cell, other), twins)?;
        }
        self.state.holders[token].0.insert(cell);
        Ok(())
    }

    /// Rules a token out of `cells`, which all share a region with its `holder`.
    fn deny(
        &self,
        cells: Bits<WORDS>,
        holder: usize,
        token: usize,
        trail: &mut Trail,
    ) -> Result<(), FalseClause> {
        for cell in (cells & self.state.holders[token].1).iter() {
            let taken = Antecedent::Two(self.holds(holder, token), self.same(holder, cell));
            trail.imply(!self.holds(cell, token), taken)?;
        }
        Ok(())
    }
}
