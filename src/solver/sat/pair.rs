//! Two engines on two cores, which swap their best clauses.
//!
//! They work in rounds of a fixed amount of work, so the outcome does not depend on timing.

use super::{Engine, Satisfiability, Theory};
use crate::solver::Stop;
use crate::threads::{has_one_core, side_by_side};

/// One engine works alone for this long, so that easy problems need no copy.
const SOLO: u64 = 60_000;
const ROUND: u64 = 60_000;
/// A problem with more literals than this is not worth the memory of a copy.
const LARGEST: usize = 2_000_000;

impl<T: Theory + Clone + Send> Engine<T> {
    pub fn solve_on_two_cores(&mut self, stop: &Stop) -> Satisfiability {
        if let Some(outcome) = self.solve_within(SOLO, stop) {
            return outcome;
        }
        if self.size() > LARGEST || has_one_core() {
            return self.solve(stop);
        }
        self.take_lessons();
        let mut twin = self.clone();
        twin.change_tack();
        loop {
            let outcomes =
                side_by_side(|| self.solve_within(ROUND, stop), || twin.solve_within(ROUND, stop));
            match outcomes {
                (Some(outcome), _) => return outcome,
                (None, Some(outcome)) => {
                    *self = twin;
                    return outcome;
                }
                (None, None) => {
                    let (own, others) = (self.take_lessons(), twin.take_lessons());
                    self.adopt(&others);
                    twin.adopt(&own);
                }
            }
        }
    }
}
