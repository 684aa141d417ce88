//! Consequences of a fragment's having to become one connected region with every token.

use super::{Because, Bits, Division};
use crate::solver::sat::{FalseClause, Lit, Trail};

impl<const WORDS: usize> Division<WORDS> {
    pub(super) fn examine_shapes(&mut self, trail: &mut Trail) -> Result<(), FalseClause> {
        let length = trail.lits().len();
        let mut touched = Bits::EMPTY;
        if !self.reshaped.is_empty() {
            let larger_than = self.cells_by_fragment_size();
            while let Some(cell) = self.reshaped.first() {
                self.examine_fragment(cell, &larger_than, trail)?;
                touched |= self.state.mates[cell];
                self.reshaped -= self.state.mates[cell];
            }
        }
        let depleted = std::mem::replace(&mut self.depleted, Bits::EMPTY);
        let mut left = if depleted.is_empty() { touched } else { self.everywhere };
        while let Some(cell) = left.first() {
            left -= self.state.mates[cell];
            if touched.contains(cell) || self.state.possible[cell].meets(depleted) {
                self.find_tokens(cell, trail)?;
            }
        }
        if trail.lits().len() == length && std::mem::take(&mut self.walls_changed) {
            self.check_areas(trail)?;
        }
        Ok(())
    }

    /// Entry `k` has the cells whose fragments have more than `k` cells.
    fn cells_by_fragment_size(&self) -> [Bits<WORDS>; 17] {
        let mut larger_than = [Bits::EMPTY; 17];
        for (cell, mates) in self.state.mates.iter().enumerate() {
            if mates.has_several() && mates.first() == Some(cell) {
                larger_than[mates.len().min(17) - 1] |= *mates;
            }
        }
        for k in (0..16).rev() {
            let larger = larger_than[k + 1];
            larger_than[k] |= larger;
        }
        larger_than
    }

    fn examine_fragment(
        &mut self,
        cell: usize,
        larger_than: &[Bits<WORDS>; 17],
        trail: &mut Trail,
    ) -> Result<(), FalseClause> {
        let mates = self.state.mates[cell];
        let Some(spare) = self.vars.size.checked_sub(mates.len()) else {
            let mate = (mates - Bits::only(cell)).first().unwrap_or(cell);
            return trail.imply(!self.same(cell, mate), Because::TooFar(cell, mate).into());
        };
        let (mut pieces, mut before) = (mates, self.state.possible[cell]);
        while let Some(anchor) = pieces.first() {
            let piece = self.grid.flood(Bits::only(anchor), mates);
            self.explore(anchor, piece, spare, larger_than, trail)?;
            // What one piece rules out may cut another off.
            pieces -= piece;
            if piece != mates && self.state.possible[cell] != before {
                (pieces, before) = (mates, self.state.possible[cell]);
            }
        }
        let possible = self.state.possible[cell];
        match possible.len().cmp(&self.vars.size) {
            std::cmp::Ordering::Less => {
                trail.imply(Lit::FALSE, Because::Cramped(cell, cell).into())
            }
            std::cmp::Ordering::Equal => (possible - mates).iter().try_for_each(|needed| {
                trail.imply(self.same(cell, needed), Because::Cramped(cell, needed).into())
            }),
            std::cmp::Ordering::Greater => Ok(()),
        }
    }

    /// Walks out from one connected piece of a fragment, a step for each of the `spare` cells that
    /// the region lacks. It parts the cells that are out of reach, and joins an exit that is the
    /// only one.
    fn explore(
        &mut self,
        anchor: usize,
        piece: Bits<WORDS>,
        spare: usize,
        larger_than: &[Bits<WORDS>; 17],
        trail: &mut Trail,
    ) -> Result<(), FalseClause> {
        let (mates, possible) = (self.state.mates[anchor], self.state.possible[anchor]);
        let (mut reached, mut allowed) = (piece, possible);
        for left in (1..=spare).rev() {
            let mut next = (self.grid.grow(reached) & allowed) - reached;
            for cell in (next & larger_than[left]).iter() {
                if !self.state.mates[cell].meets(reached) && allowed.contains(cell) {
                    allowed -= self.state.mates[cell];
                    trail.imply(!self.same(anchor, cell), Because::TooFar(anchor, cell).into())?;
                    self.part(anchor, cell, trail)?;
                }
            }
            next &= allowed;
            if !next.has_several() {
                let Some(exit) = next.first() else { break };
                if reached.len() < self.vars.size || !(mates - reached).is_empty() {
                    trail.imply(self.same(anchor, exit), Because::Cramped(anchor, exit).into())?;
                }
            }
            reached |= next;
            if piece != mates {
                reached = self.grid.flood(reached, mates);
            }
        }
        for cell in (allowed - reached).iter() {
            if self.state.possible[anchor].contains(cell) {
                trail.imply(!self.same(anchor, cell), Because::TooFar(anchor, cell).into())?;
                self.part(anchor, cell, trail)?;
            }
        }
        Ok(())
    }

    /// A region holds every token, so if only one cell within its reach may hold a token, that cell
    /// holds it and joins the region.
    fn find_tokens(&self, cell: usize, trail: &mut Trail) -> Result<(), FalseClause> {
        let possible = self.state.possible[cell];
        for (token, &(_, may_hold)) in self.state.holders.iter().enumerate() {
            let places = may_hold & possible;
            if !places.has_several() {
                let place = places.first().unwrap_or(cell);
                let because = Because::LastPlace { cell, place, token }.into();
                trail.imply(self.holds(place, token), because)?;
                trail.imply(self.same(cell, place), because)?;
            }
        }
        Ok(())
    }

    /// Raises a conflict if walls enclose an area that is not a whole number of regions.
    fn check_areas(&self, trail: &mut Trail) -> Result<(), FalseClause> {
        let mut left = self.everywhere;
        while let Some(cell) = left.first() {
            let area = self.state.open.flood(Bits::only(cell), left);
            if !area.len().is_multiple_of(self.vars.size) {
                return trail.imply(Lit::FALSE, Because::Indivisible(cell).into());
            }
            left -= area;
        }
        Ok(())
    }
}
