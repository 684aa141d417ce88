//! The search loop: decide, propagate, learn, restart.

use super::analysis::{Analysis, EngineParts};
use super::long::LongClauses;
use super::order::Order;
use super::restarts::Restarts;
use super::short::ShortClauses;
use super::{Antecedent, FalseClause, Lit, Theory, Trail};
use crate::solver::Stop;

/// Learnt clauses are thinned out after this many conflicts, and a little later each time.
const FIRST_REDUCTION: u64 = 2000;
const REDUCTION_GROWTH: u64 = 200;
/// A learnt clause that spans no more levels than this is worth passing to another engine.
const LESSON_GLUE: u32 = 10;
/// The most clauses that are kept for passing on, since there may be no other engine to take them.
const MOST_LESSONS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Satisfiability {
    /// The trail holds a model, until the engine is next changed.
    Satisfied,
    Impossible,
    Stopped,
}

#[derive(Clone)]
pub struct Engine<T> {
    pub theory: T,
    trail: Trail,
    short: ShortClauses,
    long: LongClauses,
    /// How much of the trail the clauses have seen.
    head: usize,
    size: usize,
    order: Order,
    analysis: Analysis,
    impossible: bool,
    conflicts: u64,
    next_reduction: u64,
    reduction_gap: u64,
    /// How many assignments have been undone: a measure of time that is the same on every run.
    work: u64,
    /// How much of `work` and `size` a [`Stop`] has been told of.
    reported: u64,
    has_begun: bool,
    restarts: Restarts,
    scratch: Vec<Lit>,
    /// Lately learnt clauses that are worth passing on, each with its glue.
    lessons: Vec<(u32, Vec<Lit>)>,
}

impl<T: Theory> Engine<T> {
    pub fn new(theory: T) -> Self {
        let mut engine = Self {
            theory,
            trail: Trail::default(),
            short: ShortClauses::default(),
            long: LongClauses::default(),
            head: 0,
            size: 0,
            order: Order::new(),
            analysis: Analysis::default(),
            impossible: false,
            conflicts: 0,
            next_reduction: FIRST_REDUCTION,
            reduction_gap: FIRST_REDUCTION,
            work: 0,
            reported: 0,
            has_begun: false,
            restarts: Restarts::default(),
            scratch: Vec::new(),
            lessons: Vec::new(),
        };
        let always = engine.new_lit();
        engine.trail.assign(always, Antecedent::Decision);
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
        self.long.add_var();
        self.order.add_var(decidable);
        self.analysis.add_var();
        self.trail.add_var()
    }

    pub fn favour(&mut self, lit: Lit, weight: f32) {
        self.order.favour(lit, weight);
    }

    pub fn insist(&mut self, lit: Lit) {
        self.order.insist(lit);
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// The number of literals in the problem's clauses.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Tells `stop` of the building and searching that were done since it was last told.
    pub fn report_work(&mut self, stop: &Stop) {
        let done = self.work + self.size as u64;
        stop.count_work(done - std::mem::replace(&mut self.reported, done));
    }

    pub fn add_clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.add(lits, 0);
    }

    pub(super) fn take_lessons(&mut self) -> Vec<(u32, Vec<Lit>)> {
        std::mem::take(&mut self.lessons)
    }

    /// Adds the clauses that a copy of this engine has learnt.
    pub(super) fn adopt(&mut self, lessons: &[(u32, Vec<Lit>)]) {
        lessons.iter().for_each(|(glue, clause)| self.add(clause.iter().copied(), *glue));
    }

    /// Makes a copy search differently from its original.
    pub(super) fn change_tack(&mut self) {
        self.rewind(0);
        self.order.change_tack();
    }

    fn add(&mut self, lits: impl IntoIterator<Item = Lit>, glue: u32) {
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
        self.size += self.scratch.len();
        match self.scratch[..] {
            [] => self.impossible = true,
            [unit] => self.trail.assign(unit, Antecedent::Decision),
            // Once the search has begun, remaking the lists for each clause would cost too much.
            _ if !self.has_begun && self.short.add(&self.scratch) => {}
            _ => _ = self.long.add(&self.scratch, glue, self.conflicts as u32),
        }
    }

    /// Draws every consequence that needs no decision, and returns whether a model may exist.
    pub fn settle(&mut self) -> bool {
        self.rewind(0);
        self.short.make_lists(self.trail.assignments.len());
        self.impossible = self.impossible || self.propagate().is_err();
        !self.impossible
    }

    pub fn solve(&mut self, stop: &Stop) -> Satisfiability {
        self.solve_within(u64::MAX, stop).unwrap_or(Satisfiability::Stopped)
    }

    /// `None` if there is no outcome after `work` more units of work.
    pub(super) fn solve_within(&mut self, work: u64, stop: &Stop) -> Option<Satisfiability> {
        let deadline = self.work.saturating_add(work);
        if self.impossible || !self.has_begun && !self.settle() {
            return Some(Satisfiability::Impossible);
        }
        self.has_begun = true;
        loop {
            self.report_work(stop);
            if stop.is_due() {
                return Some(Satisfiability::Stopped);
            } else if let Err(conflict) = self.propagate() {
                stop.count_dead_ends(1);
                self.impossible = !self.learn(conflict);
                if self.impossible {
                    return Some(Satisfiability::Impossible);
                }
            } else if self.work >= deadline {
                return None;
            } else if self.conflicts >= self.next_reduction {
                self.reduce();
            } else if let Some(decision) = self.order.pick(&self.trail) {
                if self.restarts.take_due() {
                    self.restart_before(decision);
                } else {
                    self.theory.push_level();
                    self.trail.open_level();
                    self.trail.assign(decision, Antecedent::Decision);
                }
            } else {
                return Some(Satisfiability::Satisfied);
            }
        }
    }

    /// Rules out the model on the trail by undoing only its last decision, so that the next search
    /// carries on from there.
    pub fn exclude_model(&mut self) {
        let mut clause: Vec<Lit> = self.trail.decisions().map(|decision| !decision).collect();
        clause.reverse();
        if clause.len() < 2 {
            return self.add_clause(clause);
        }
        self.rewind(clause.len() - 1);
        let reason = self.long.add(&clause, 0, 0);
        self.trail.assign(clause[0], reason);
    }

    /// Restarts, but keeps the first decisions that would be made again anyway, ahead of `next`.
    fn restart_before(&mut self, next: Lit) {
        let kept =
            self.trail.decisions().take_while(|&made| self.order.prefers(made, next)).count();
        self.rewind(kept);
    }

    fn reduce(&mut self) {
        self.rewind(0);
        self.analysis.forget_explanations();
        self.long.reduce(&self.trail, self.conflicts as u32);
        self.short.simplify(&self.trail);
        self.short.make_lists(self.trail.assignments.len());
        self.reduction_gap += REDUCTION_GROWTH;
        self.next_reduction = self.conflicts + self.reduction_gap;
    }

    /// Cheap reasoning goes first, as it also makes for short reasons.
    fn propagate(&mut self) -> Result<(), FalseClause> {
        let trail = &mut self.trail;
        let (mut pairs_head, mut triples_head) = (self.head, self.head);
        loop {
            if let Some(&lit) = trail.lits().get(pairs_head) {
                pairs_head += 1;
                self.short.propagate_pairs(lit, trail)?;
            } else if let Some(&lit) = trail.lits().get(triples_head) {
                triples_head += 1;
                self.short.propagate_triples(lit, trail)?;
            } else if let Some(&lit) = trail.lits().get(self.head) {
                self.head += 1;
                self.long.propagate(lit, trail)?;
            } else {
                self.theory.propagate(trail)?;
                if self.head == trail.lits().len() {
                    return Ok(());
                }
            }
        }
    }

    /// Learns from a conflict and jumps back. Returns false if it rests on no decision.
    fn learn(&mut self, conflict: FalseClause) -> bool {
        self.conflicts += 1;
        let context =
            EngineParts { trail: &mut self.trail, clauses: &mut self.long, theory: &self.theory };
        let Some(level) =
            self.analysis.learn(conflict, context, &mut self.order, self.conflicts as u32)
        else {
            return false;
        };
        self.order.age();
        self.rewind(level);
        let Analysis { clause, glue, .. } = &self.analysis;
        self.restarts.note_learnt(*glue);
        if *glue <= LESSON_GLUE && self.lessons.len() < MOST_LESSONS {
            self.lessons.push((*glue, clause.clone()));
        }
        let reason = match clause.len() {
            1 => Antecedent::Decision,
            _ => self.long.add(clause, *glue, self.conflicts as u32),
        };
        self.trail.assign(clause[0], reason);
        true
    }

    fn rewind(&mut self, level: usize) {
        if self.trail.level() > level {
            self.trail.rewind(level, |lit| {
                self.order.release(lit);
                self.work += 1;
            });
            self.head = self.trail.lits().len();
            self.theory.pop_to(level);
        }
    }
}
