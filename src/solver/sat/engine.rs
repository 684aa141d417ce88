//! The search loop: decide, propagate, learn, restart.

use super::analysis::{Analysis, Context};
use super::clauses::Clauses;
use super::order::Order;
use super::{Conflict, Lit, Reason, Theory, Trail};
use crate::solver::{Stop, tune};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The trail holds a model, until the engine is next changed.
    Satisfied,
    Impossible,
    Stopped,
}

#[derive(Clone)]
pub struct Engine<T> {
    pub theory: T,
    trail: Trail,
    clauses: Clauses,
    order: Order,
    analysis: Analysis,
    impossible: bool,
    conflicts: u32,
    next_reduction: u32,
    reductions: u32,
    restarts: u32,
    scratch: Vec<Lit>,
}

impl<T: Theory> Engine<T> {
    pub fn new(theory: T) -> Self {
        let mut engine = Self {
            theory,
            trail: Trail::default(),
            clauses: Clauses::default(),
            order: Order::new(),
            analysis: Analysis::default(),
            impossible: false,
            conflicts: 0,
            next_reduction: tune("RED0", 2000.0) as u32,
            reductions: 0,
            restarts: 0,
            scratch: Vec::new(),
        };
        let always = engine.new_lit();
        engine.trail.assign(always, Reason::Decision);
        engine
    }

    pub fn new_lit(&mut self) -> Lit {
        self.add_var(true)
    }

    /// A variable that propagation settles once all others are decided, so it is never decided.
    pub fn new_implied_lit(&mut self) -> Lit {
        self.add_var(false)
    }

    fn add_var(&mut self, decidable: bool) -> Lit {
        self.clauses.add_var();
        self.order.add_var(decidable);
        self.analysis.add_var();
        self.trail.add_var()
    }

    pub fn favour(&mut self, lit: Lit, weight: f32) {
        self.order.favour(lit, weight);
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// The number of literals in all clauses.
    pub fn size(&self) -> usize {
        self.clauses.size
    }

    pub fn add_clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.rewind(0);
        self.scratch.clear();
        for lit in lits {
            match self.trail.value(lit) {
                Some(true) => return,
                Some(false) => {}
                None if self.scratch.contains(&!lit) => return,
                None if self.scratch.contains(&lit) => {}
                None => self.scratch.push(lit),
            }
        }
        match self.scratch[..] {
            [] => self.impossible = true,
            [unit] => {
                self.trail.assign(unit, Reason::Decision);
                self.impossible |= self.clauses.propagate(&mut self.trail).is_err();
            }
            _ => _ = self.clauses.add(&self.scratch, 0, 0),
        }
    }

    /// Draws every consequence that needs no decision, and returns whether a model may exist.
    pub fn settle(&mut self) -> bool {
        self.rewind(0);
        self.impossible = self.impossible || self.propagate().is_err();
        !self.impossible
    }

    pub fn solve(&mut self, stop: &Stop) -> Outcome {
        let unit = tune("LUBY", 100.0) as u32;
        loop {
            if !self.settle() {
                return Outcome::Impossible;
            }
            self.analysis.forget_explanations();
            if self.conflicts >= self.next_reduction {
                self.clauses.reduce(&self.trail, self.conflicts);
                self.reductions += 1;
                self.next_reduction = self.conflicts
                    + tune("RED0", 2000.0) as u32
                    + tune("REDI", 200.0) as u32 * self.reductions;
            }
            self.restarts += 1;
            let budget = (unit * luby(self.restarts)).min(self.next_reduction - self.conflicts);
            if let Some(outcome) = self.search(budget, stop) {
                return outcome;
            }
        }
    }

    /// Searches until there is an outcome or `budget` conflicts have passed.
    fn search(&mut self, mut budget: u32, stop: &Stop) -> Option<Outcome> {
        for step in 0_u64.. {
            if step % 16 == 0 && stop.is_due() {
                return Some(Outcome::Stopped);
            }
            if let Err(conflict) = self.propagate() {
                stop.count_dead_ends(1);
                budget = budget.saturating_sub(1);
                if !self.learn(conflict) {
                    self.impossible = true;
                    return Some(Outcome::Impossible);
                }
            } else if budget == 0 {
                break;
            } else if let Some(decision) = self.order.pick(&self.trail) {
                self.theory.push_level();
                self.trail.open_level();
                self.trail.assign(decision, Reason::Decision);
            } else {
                return Some(Outcome::Satisfied);
            }
        }
        None
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.clauses.propagate(&mut self.trail)?;
            self.theory.propagate(&mut self.trail)?;
            if self.clauses.head == self.trail.lits().len() {
                return Ok(());
            }
        }
    }

    /// Learns from a conflict and jumps back. Returns false if it rests on no decision.
    fn learn(&mut self, conflict: Conflict) -> bool {
        self.conflicts += 1;
        let context =
            Context { trail: &mut self.trail, clauses: &mut self.clauses, theory: &self.theory };
        let Some(level) = self.analysis.learn(conflict, context, &mut self.order, self.conflicts)
        else {
            return false;
        };
        self.order.age();
        self.rewind(level);
        let Analysis { clause, glue, .. } = &self.analysis;
        let reason = match clause.len() {
            1 => Reason::Decision,
            _ => self.clauses.add(clause, *glue, self.conflicts),
        };
        self.trail.assign(clause[0], reason);
        true
    }

    fn rewind(&mut self, level: usize) {
        if self.trail.level() > level {
            self.trail.rewind(level, |lit| self.order.release(lit));
            self.clauses.head = self.trail.lits().len();
            self.theory.pop_to(level);
        }
    }
}

/// The `n`th of 1, 1, 2, 1, 1, 2, 4, 1, …, from 1.
fn luby(mut n: u32) -> u32 {
    while !(n + 1).is_power_of_two() {
        n -= (1 << n.ilog2()) - 1;
    }
    n.div_ceil(2)
}
