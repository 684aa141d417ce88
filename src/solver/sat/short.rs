//! The problem's clauses of two and three literals, which are nearly all of it.
//!
//! They are listed in full under each of their literals, in one block of memory. Reading through a
//! list is several times cheaper than moving watches about.

use super::{Antecedent, FalseClause, Lit, Trail};

#[derive(Clone, Default)]
pub struct ShortClauses {
    pairs: Vec<[Lit; 2]>,
    triples: Vec<[Lit; 3]>,
    /// For each literal, the other literals of each clause that holds its negation: first one for
    /// each clause of two, then two for each clause of three.
    lists: Vec<Lit>,
    /// Where each half of each literal's list starts.
    starts: Vec<u32>,
}

impl ShortClauses {
    /// Returns false if the clause is not short.
    pub fn add(&mut self, lits: &[Lit]) -> bool {
        match *lits {
            [a, b] => self.pairs.push([a, b]),
            [a, b, c] => self.triples.push([a, b, c]),
            _ => return false,
        }
        true
    }

    /// Drops what the root of the trail has settled. It must be fully propagated.
    pub fn simplify(&mut self, trail: &Trail) {
        self.pairs.retain(|lits| lits.iter().all(|&lit| !trail.is_true(lit)));
        self.triples.retain(|&[a, b, c]| {
            match [a, b, c].map(|lit| trail.value(lit)) {
                [None, None, None] => return true,
                [Some(false), None, None] => self.pairs.push([b, c]),
                [None, Some(false), None] => self.pairs.push([a, c]),
                [None, None, Some(false)] => self.pairs.push([a, b]),
                _ => {}
            }
            false
        });
    }

    pub fn make_lists(&mut self, var_count: usize) {
        let slot = |lit: Lit, half: usize| 2 * (!lit).index() + half;
        self.starts = vec![0; 4 * var_count + 1];
        self.pairs.as_flattened().iter().for_each(|&lit| self.starts[slot(lit, 0)] += 1);
        self.triples.as_flattened().iter().for_each(|&lit| self.starts[slot(lit, 1)] += 2);
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        // Filling each list from its end leaves `starts` at the starts.
        self.lists = vec![Lit::TRUE; end as usize];
        let mut put = |slot: usize, rest: &[Lit]| {
            self.starts[slot] -= rest.len() as u32;
            self.lists[self.starts[slot] as usize..][..rest.len()].copy_from_slice(rest);
        };
        for &[a, b] in self.pairs.iter().rev() {
            put(slot(a, 0), &[b]);
            put(slot(b, 0), &[a]);
        }
        for &[a, b, c] in self.triples.iter().rev() {
            put(slot(a, 1), &[b, c]);
            put(slot(b, 1), &[a, c]);
            put(slot(c, 1), &[a, b]);
        }
    }

    #[inline]
    pub fn propagate_pairs(&self, cause: Lit, trail: &mut Trail) -> Result<(), FalseClause> {
        self.list(2 * cause.index())
            .iter()
            .try_for_each(|&lit| trail.imply(lit, Antecedent::One(cause)))
    }

    #[inline]
    pub fn propagate_triples(&self, cause: Lit, trail: &mut Trail) -> Result<(), FalseClause> {
        for &[a, b] in self.list(2 * cause.index() + 1).as_chunks().0 {
            if trail.sign(a) + trail.sign(b) < 0 {
                let (lit, other) = if trail.is_false(b) { (a, b) } else { (b, a) };
                trail.imply(lit, Antecedent::Two(cause, !other))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn list(&self, slot: usize) -> &[Lit] {
        &self.lists[self.starts[slot] as usize..self.starts[slot + 1] as usize]
    }
}
