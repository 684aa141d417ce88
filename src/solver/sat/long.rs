//! Learnt clauses and the problem's longer ones, with two watched literals.

use super::{Antecedent, FalseClause, Lit, Trail};

/// A clause in the arena is this many words, then its literals.
const HEADER: usize = 4;
const LENGTH: usize = 0;
/// The clause's glue: how many decision levels it spanned when learnt. 0 if it must be kept.
const GLUE: usize = 1;
/// The number of conflicts when it last took part in one.
const LAST_USED: usize = 2;
/// Where the last search for a literal to watch ended, and the next begins.
const SEARCHED: usize = 3;

/// A learnt clause that spans no more levels than this is never forgotten.
const PRECIOUS_GLUE: u32 = 3;

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause; while it is true the clause need not be read.
    blocker: Lit,
    clause: u32,
}

#[derive(Clone, Default)]
pub struct LongClauses {
    arena: Vec<u32>,
    /// By literal: the clauses to visit when it becomes true.
    watches: Vec<Vec<Watch>>,
    /// Where in the arena the first learnt clause is.
    first_learnt: Option<usize>,
}

impl LongClauses {
    pub fn add_var(&mut self) {
        self.watches.extend([Vec::new(), Vec::new()]);
    }

    /// Stores two or more literals, watching the first two, and returns the reason that the clause
    /// gives for the first.
    pub fn add(&mut self, lits: &[Lit], glue: u32, now: u32) -> Antecedent {
        let clause = self.arena.len();
        if glue > 0 {
            self.first_learnt.get_or_insert(clause);
        }
        self.arena.extend([lits.len() as u32, glue, now, 0]);
        self.arena.extend(lits.iter().map(|lit| lit.0));
        let clause = clause as u32;
        self.watches[(!lits[0]).index()].push(Watch { blocker: lits[1], clause });
        self.watches[(!lits[1]).index()].push(Watch { blocker: lits[0], clause });
        Antecedent::Clause(clause)
    }

    /// A clause's literals. If it has forced one, that one comes first.
    #[inline]
    pub fn lits(&self, clause: u32) -> impl ExactSizeIterator<Item = Lit> + Clone {
        let start = clause as usize + HEADER;
        let length = self.arena[clause as usize + LENGTH] as usize;
        self.arena[start..start + length].iter().map(|&code| Lit(code))
    }

    pub fn touch(&mut self, clause: u32, now: u32) {
        self.arena[clause as usize + LAST_USED] = now;
    }

    #[inline]
    pub fn propagate(&mut self, cause: Lit, trail: &mut Trail) -> Result<(), FalseClause> {
        if self.watches[cause.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[cause.index()]);
        let result = self.visit(!cause, &mut watches, trail);
        self.watches[cause.index()] = watches;
        result
    }

    /// Finds another literal to watch in each clause that watched `falsified`, or propagates it.
    #[inline]
    fn visit(
        &mut self,
        falsified: Lit,
        watches: &mut Vec<Watch>,
        trail: &mut Trail,
    ) -> Result<(), FalseClause> {
        let mut kept = 0;
        for index in 0..watches.len() {
            let Watch { blocker, clause } = watches[index];
            if trail.is_true(blocker) {
                watches[kept] = Watch { blocker, clause };
                kept += 1;
                continue;
            }
            let length = self.arena[clause as usize + LENGTH] as usize;
            let words = &mut self.arena[clause as usize..][..HEADER + length];
            let (header, lits) = words.split_at_mut(HEADER);
            let (watched, rest) = lits.split_at_mut(2);
            let other = Lit(watched[0] ^ watched[1] ^ falsified.0);
            let watch = Watch { blocker: other, clause };
            if !trail.is_true(other) {
                watched[0] = other.0;
                let (before, after) = rest.split_at(header[SEARCHED] as usize);
                let spare_in =
                    |codes: &[u32]| codes.iter().position(|&code| !trail.is_false(Lit(code)));
                if let Some(spare) =
                    spare_in(after).map(|at| before.len() + at).or_else(|| spare_in(before))
                {
                    header[SEARCHED] = spare as u32;
                    watched[1] = std::mem::replace(&mut rest[spare], falsified.0);
                    self.watches[(!Lit(watched[1])).index()].push(watch);
                    continue;
                }
                watched[1] = falsified.0;
                if let Err(conflict) = trail.imply(other, Antecedent::Clause(clause)) {
                    watches.drain(kept..index);
                    return Err(conflict);
                }
            }
            watches[kept] = watch;
            kept += 1;
        }
        watches.truncate(kept);
        Ok(())
    }

    /// Forgets the less useful half of the learnt clauses. The trail must be at the root,
    /// propagated.
    pub fn reduce(&mut self, trail: &Trail, now: u32) {
        let Some(first) = self.first_learnt else { return };
        let old = self.arena.split_off(first);
        for watches in &mut self.watches {
            watches.retain(|watch| (watch.clause as usize) < first);
        }
        let mut clauses: Vec<&[u32]> = Vec::new();
        let mut rest = &old[..];
        while let Some(&length) = rest.get(LENGTH) {
            let (clause, later) = rest.split_at(HEADER + length as usize);
            clauses.push(clause);
            rest = later;
        }
        let is_precious = |clause: &[u32]| clause[GLUE] <= PRECIOUS_GLUE;
        let idleness = |clause: &[u32]| u64::from(now.wrapping_sub(clause[LAST_USED])) + 100;
        let badness = |clause: &[u32]| u64::from(clause[GLUE]) * idleness(clause);
        clauses.sort_by_cached_key(|clause| (!is_precious(clause), badness(clause)));
        let precious = clauses.partition_point(|clause| is_precious(clause));
        let mut open: Vec<Lit> = Vec::new();
        for clause in &clauses[..precious + (clauses.len() - precious) / 2] {
            let lits = clause[HEADER..].iter().map(|&code| Lit(code));
            if !lits.clone().any(|lit| trail.is_true(lit)) {
                open.clear();
                open.extend(lits.filter(|&lit| !trail.is_false(lit)));
                self.add(&open, clause[GLUE], clause[LAST_USED]);
            }
        }
    }
}
