//! The clauses, and unit propagation with two watched literals.

use super::{Conflict, Lit, Reason, Trail};

/// A clause in the arena is this many words, then its literals.
const HEADER: usize = 3;
const LENGTH: usize = 0;
/// How many levels it spanned at best; 0 for a clause that must be kept.
const GLUE: usize = 1;
/// The number of conflicts when it last took part in one.
const LAST_USED: usize = 2;

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause; while it is true the clause need not be read.
    blocker: Lit,
    clause: u32,
}

#[derive(Clone, Default)]
pub struct Clauses {
    arena: Vec<u32>,
    /// By literal: what it implies through clauses of two.
    implications: Vec<Vec<Lit>>,
    /// By literal: the longer clauses to visit when it becomes true.
    watches: Vec<Vec<Watch>>,
    /// Where in the arena the first learnt clause is.
    first_learnt: Option<usize>,
    /// How much of the trail has been propagated.
    pub head: usize,
    pub size: usize,
}

impl Clauses {
    pub fn add_var(&mut self) {
        self.implications.extend([Vec::new(), Vec::new()]);
        self.watches.extend([Vec::new(), Vec::new()]);
    }

    /// Stores two or more literals, watching the first two, and returns the reason that the clause
    /// gives for the first.
    pub fn add(&mut self, lits: &[Lit], glue: u32, now: u32) -> Reason {
        self.size += lits.len();
        if let [a, b] = *lits {
            self.implications[(!a).index()].push(b);
            self.implications[(!b).index()].push(a);
            return Reason::One(!b);
        }
        let clause = self.arena.len();
        if glue > 0 {
            self.first_learnt.get_or_insert(clause);
        }
        self.arena.extend([lits.len() as u32, glue, now]);
        self.arena.extend(lits.iter().map(|lit| lit.0));
        let clause = clause as u32;
        self.watches[(!lits[0]).index()].push(Watch { blocker: lits[1], clause });
        self.watches[(!lits[1]).index()].push(Watch { blocker: lits[0], clause });
        Reason::Clause(clause)
    }

    /// A clause's literals. One that it has forced comes first.
    #[inline]
    pub fn lits(&self, clause: u32) -> impl ExactSizeIterator<Item = Lit> + Clone {
        let start = clause as usize + HEADER;
        let length = self.arena[clause as usize + LENGTH] as usize;
        self.arena[start..start + length].iter().map(|&code| Lit(code))
    }

    pub fn touch(&mut self, clause: u32, now: u32) {
        self.arena[clause as usize + LAST_USED] = now;
    }

    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        let mut binary_head = self.head;
        while let Some(&lit) = trail.lits().get(self.head) {
            // Clauses of two go first, as they are cheap and make short reasons.
            while let Some(&cause) = trail.lits().get(binary_head) {
                binary_head += 1;
                for &implied in &self.implications[cause.index()] {
                    trail.imply(implied, Reason::One(cause))?;
                }
            }
            self.head += 1;
            if !self.watches[lit.index()].is_empty() {
                let mut watches = std::mem::take(&mut self.watches[lit.index()]);
                let result = self.visit(!lit, &mut watches, trail);
                self.watches[lit.index()] = watches;
                result?;
            }
        }
        Ok(())
    }

    /// Finds another literal to watch in each clause that watched `falsified`, or propagates it.
    #[inline]
    fn visit(
        &mut self,
        falsified: Lit,
        watches: &mut Vec<Watch>,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let mut kept = 0;
        for index in 0..watches.len() {
            let Watch { blocker, clause } = watches[index];
            if trail.is_true(blocker) {
                watches[kept] = Watch { blocker, clause };
                kept += 1;
                continue;
            }
            let start = clause as usize + HEADER;
            let length = self.arena[clause as usize + LENGTH] as usize;
            let (watched, rest) = self.arena[start..start + length].split_at_mut(2);
            let other = Lit(watched[0] ^ watched[1] ^ falsified.0);
            let watch = Watch { blocker: other, clause };
            if !trail.is_true(other) {
                watched[0] = other.0;
                if let Some(spare) = rest.iter_mut().find(|code| !trail.is_false(Lit(**code))) {
                    watched[1] = std::mem::replace(spare, falsified.0);
                    self.watches[(!Lit(watched[1])).index()].push(watch);
                    continue;
                }
                watched[1] = falsified.0;
                if let Err(conflict) = trail.imply(other, Reason::Clause(clause)) {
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

    /// Forgets the less useful half of the learnt clauses. The trail must be at the root, propagated.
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
        let core = crate::solver::tune("CORE", 3.0) as u32;
        let is_precious = |clause: &[u32]| clause[GLUE] <= core;
        let w = crate::solver::tune("AGEW", 1.0) as f32;
        let badness = |clause: &[u32]| {
            (clause[GLUE] as f32 * ((now.wrapping_sub(clause[LAST_USED]) + 100) as f32).powf(w))
                as u64
        };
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
