//! Why a deduction about shape holds, worked out from the trail as it was at the time.

use super::{Bits, Division};
use crate::solver::sat::{Antecedent, Lit, Trail};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Because {
    /// Connecting the two cells' fragments would take more than N cells.
    TooFar(usize, usize),
    /// Without the second cell, the first one's region has too little room, or is cut off from a
    /// cell of its fragment. If both are the same cell, that is so with no cell left out.
    Cramped(usize, usize),
    /// No cell but `place` that `cell` can reach may hold the token.
    LastPlace { cell: usize, place: usize, token: usize },
    /// The walls around this cell enclose no whole number of regions. Only ever a conflict.
    Indivisible(usize),
}

impl From<Because> for Antecedent {
    #[inline]
    fn from(because: Because) -> Self {
        let bytes = match because {
            Because::TooFar(a, b) => [0, a, b, 0],
            Because::Cramped(a, b) => [1, a, b, 0],
            Because::LastPlace { cell, place, token } => [2, cell, place, token],
            Because::Indivisible(cell) => [3, cell, 0, 0],
        };
        Self::Theory(u32::from_le_bytes(bytes.map(|byte| byte as u8)))
    }
}

impl Because {
    pub fn from_tag(tag: u32) -> Self {
        match tag.to_le_bytes().map(usize::from) {
            [0, a, b, _] => Self::TooFar(a, b),
            [1, a, b, _] => Self::Cramped(a, b),
            [2, cell, place, token] => Self::LastPlace { cell, place, token },
            [_, cell, ..] => Self::Indivisible(cell),
        }
    }
}

/// The trail when it had `length` entries.
#[derive(Clone, Copy)]
struct Past<'a> {
    trail: &'a Trail,
    length: usize,
}

impl Past<'_> {
    fn held(self, lit: Lit) -> bool {
        self.trail.was_true(lit, self.length)
    }
}

impl<const WORDS: usize> Division<WORDS> {
    pub(super) fn give_causes(
        &self,
        because: Because,
        trail: &Trail,
        length: usize,
        causes: &mut Vec<Lit>,
    ) {
        let past = Past { trail, length };
        match because {
            Because::TooFar(a, b) => self.too_far(a, b, past, causes),
            Because::Cramped(cell, without) => {
                let without = Bits::only(without) - Bits::only(cell);
                let room = self.room(cell, without, past, causes);
                if room.len() >= self.vars.size {
                    let cut_off = (self.mates_then(cell, past) - room).first();
                    causes.extend(cut_off.map(|mate| self.same(cell, mate)));
                }
            }
            Because::LastPlace { cell, place, token } => {
                let room = self.room(cell, Bits::EMPTY, past, causes) - Bits::only(place);
                causes.extend(room.iter().map(|other| !self.holds(other, token)));
            }
            Because::Indivisible(cell) => {
                let area = self.state.open.flood(Bits::only(cell), self.everywhere);
                for outer in (self.grid.grow(area) - area).iter() {
                    let inner = self.grid.grow(Bits::only(outer)) & area;
                    causes.extend(inner.iter().map(|inner| !self.same(inner, outer)));
                }
            }
        }
    }

    fn mates_then(&self, cell: usize, past: Past) -> Bits<WORDS> {
        // A cell's mates only grow along the trail, so those at the time are among the present
        // ones.
        self.state.mates[cell].iter().filter(|&mate| past.held(self.same(cell, mate))).collect()
    }

    fn strangers_then(&self, cell: usize, among: Bits<WORDS>, past: Past) -> Bits<WORDS> {
        let strangers_now = among - self.state.possible[cell];
        strangers_now.iter().filter(|&other| past.held(!self.same(cell, other))).collect()
    }

    /// The cells that `cell` could reach, however far, avoiding `without`. Adds to `causes` the
    /// literals that bar the cells around them.
    fn room(
        &self,
        cell: usize,
        without: Bits<WORDS>,
        past: Past,
        causes: &mut Vec<Lit>,
    ) -> Bits<WORDS> {
        let (mut room, mut fence) = (Bits::only(cell), Bits::EMPTY);
        loop {
            let next = self.grid.grow(room) - room - fence - without;
            if next.is_empty() {
                causes.extend(fence.iter().map(|other| !self.same(cell, other)));
                return room;
            }
            fence |= self.strangers_then(cell, next, past);
            room |= next - fence;
        }
    }

    /// The causes are the joins within both fragments and, of the cells known to be outside `a`'s
    /// region (*barred*), only those that would open a short enough way between them.
    ///
    /// A barred cell is left out if the true distance to it from `a`, plus its distance from `b`
    /// with the cells left out so far open, is too long. Take any way that avoids the named cells,
    /// and the first barred cell on it: that cell was left out, so the way is too long.
    fn too_far(&self, a: usize, b: usize, past: Past, causes: &mut Vec<Lit>) {
        let near = self.mates_then(a, past) - Bits::only(b);
        let far = self.mates_then(b, past) - near;
        // A mate that `b` had only just gained may be barred to `a`, and then opens no way.
        let far = far - self.strangers_then(a, far, past);
        let free = near | far;
        let members = (near - Bits::only(a)).iter().map(|mate| self.same(a, mate));
        let members = members.chain((far - Bits::only(b)).iter().map(|mate| self.same(b, mate)));
        causes.extend(members.take(self.vars.size - 1));
        let Some(spare) = self.vars.size.checked_sub(free.len()) else { return };

        // touched[k]: the cells beside those that `a` reaches by taking in k more.
        let mut touched = [Bits::EMPTY; 16];
        let (mut reached, mut barred) = (Bits::only(a), Bits::EMPTY);
        for layer in &mut touched[..spare] {
            reached = self.grid.flood(reached, free);
            *layer = self.grid.grow(reached);
            barred |= self.strangers_then(a, *layer - reached - barred, past);
            reached = *layer - barred;
        }
        let (mut reached, mut named) = (Bits::only(b), Bits::EMPTY);
        for &layer in touched[..spare].iter().rev() {
            let next = self.grid.grow(self.grid.flood(reached, free));
            named |= (next - reached) & barred & layer;
            reached = next - named;
        }
        causes.extend(named.iter().map(|other| !self.same(a, other)));
    }
}
