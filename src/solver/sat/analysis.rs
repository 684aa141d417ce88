//! Learning a clause from a conflict: resolve to the first unique implication point, then drop the
//! literals that the others imply.

use super::long::LongClauses;
use super::order::Order;
use super::{Antecedent, FalseClause, Lit, Theory, Trail};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the clause, resolved away, or implied by the clause's literals.
    Covered,
    Needed,
}

/// How far the search for redundant literals follows reasons.
const MAX_DEPTH: usize = 30;

#[derive(Clone, Default)]
pub struct Analysis {
    /// By variable.
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// By level: the earliest trail position of a literal of the clause, or `u32::MAX`.
    earliest: Vec<u32>,
    /// The theory's explanations since the last restart.
    explanations: Vec<Lit>,
    /// A stack of causes under examination.
    causes: Vec<Lit>,
    /// The learnt clause: the literal that it asserts, then one of the highest level left.
    pub clause: Vec<Lit>,
    /// The number of different decision levels in it, also known as its LBD. Lower is better.
    pub glue: u32,
}

/// The parts of the engine that an analysis reads.
pub struct EngineParts<'a, T> {
    pub trail: &'a mut Trail,
    pub clauses: &'a mut LongClauses,
    pub theory: &'a T,
}

impl Analysis {
    pub fn add_var(&mut self) {
        self.marks.push(Mark::Unseen);
    }

    /// To be called only at the root level, whose reasons are never read.
    pub fn forget_explanations(&mut self) {
        self.explanations.clear();
    }

    /// Returns the level at which the learnt clause asserts its first literal, or `None` if the
    /// conflict rests on no decision.
    pub fn learn<T: Theory>(
        &mut self,
        conflict: FalseClause,
        mut context: EngineParts<T>,
        order: &mut Order,
        now: u32,
    ) -> Option<usize> {
        self.causes.clear();
        self.causes.push(!conflict.lit);
        let mut position = context.trail.lits().len();
        self.push_causes(conflict.reason, position, &context);
        // A theory may notice a conflict later than it could have.
        let level = self.causes.iter().map(|&lit| context.trail.level_of(lit)).max()?;
        if level == 0 {
            return None;
        }
        if let Antecedent::Clause(clause) = conflict.reason {
            context.clauses.touch(clause, now);
        }
        self.clause.clear();
        self.clause.push(Lit::TRUE);
        let mut unresolved = 0;
        self.clause[0] = loop {
            while let Some(cause) = self.causes.pop() {
                let cause_level = context.trail.level_of(cause);
                if cause_level > 0 && self.marks[cause.var()] == Mark::Unseen {
                    self.mark(cause, Mark::Covered);
                    order.bump(cause.var());
                    if cause_level == level { unresolved += 1 } else { self.clause.push(!cause) }
                }
            }
            let earlier = &context.trail.lits()[..position];
            position = earlier.iter().rposition(|lit| self.marks[lit.var()] != Mark::Unseen)?;
            let lit = earlier[position];
            unresolved -= 1;
            if unresolved == 0 {
                break !lit;
            }
            if let Antecedent::Clause(clause) = self.push_causes_of(lit, &mut context) {
                context.clauses.touch(clause, now);
            }
        };
        self.minimise(&mut context);
        self.marked.drain(..).for_each(|var| self.marks[var] = Mark::Unseen);

        let level_at = |index: &usize| context.trail.level_of(self.clause[*index]);
        let Some(highest) = (1..self.clause.len()).max_by_key(level_at) else { return Some(0) };
        self.clause.swap(1, highest);
        Some(context.trail.level_of(self.clause[1]))
    }

    fn minimise<T: Theory>(&mut self, context: &mut EngineParts<T>) {
        self.earliest.clear();
        self.earliest.resize(context.trail.level() + 1, u32::MAX);
        self.glue = 1;
        for lit in &self.clause[1..] {
            let assignment = context.trail.assignments[lit.var()];
            let earliest = &mut self.earliest[assignment.level as usize];
            self.glue += u32::from(*earliest == u32::MAX);
            *earliest = assignment.position.min(*earliest);
        }
        let mut kept = 1;
        for index in 1..self.clause.len() {
            let lit = self.clause[index];
            if !self.follows_from_clause(!lit, 0, context) {
                self.clause[kept] = lit;
                kept += 1;
            }
        }
        self.clause.truncate(kept);
    }

    /// Whether the other literals of the clause, negated, imply the true literal `lit`.
    fn follows_from_clause<T: Theory>(
        &mut self,
        lit: Lit,
        depth: usize,
        context: &mut EngineParts<T>,
    ) -> bool {
        let assignment = context.trail.assignments[lit.var()];
        // If nothing earlier on its level is in the clause, its causes lead back to that level's
        // decision, so it cannot follow.
        if depth > MAX_DEPTH || assignment.position <= self.earliest[assignment.level as usize] {
            return false;
        }
        let base = self.causes.len();
        self.push_causes_of(lit, context);
        let follows = (base..self.causes.len()).all(|index| {
            let cause = self.causes[index];
            match self.marks[cause.var()] {
                Mark::Covered => true,
                Mark::Needed => false,
                Mark::Unseen if context.trail.level_of(cause) == 0 => true,
                Mark::Unseen => {
                    let follows = self.follows_from_clause(cause, depth + 1, context);
                    self.mark(cause, if follows { Mark::Covered } else { Mark::Needed });
                    follows
                }
            }
        });
        self.causes.truncate(base);
        follows
    }

    fn mark(&mut self, lit: Lit, mark: Mark) {
        self.marks[lit.var()] = mark;
        self.marked.push(lit.var());
    }

    /// Stacks the causes of a literal on the trail, remembering them if the theory had to be asked.
    #[inline]
    fn push_causes_of<T: Theory>(&mut self, lit: Lit, context: &mut EngineParts<T>) -> Antecedent {
        let assignment = context.trail.assignments[lit.var()];
        let base = self.causes.len();
        self.push_causes(assignment.reason, assignment.position as usize, context);
        if let Antecedent::Theory(_) = assignment.reason {
            let start = self.explanations.len() as u32;
            self.explanations.extend(&self.causes[base..]);
            let explained = Antecedent::Explained(start, self.explanations.len() as u32);
            context.trail.assignments[lit.var()].reason = explained;
        }
        assignment.reason
    }

    #[inline]
    fn push_causes<T: Theory>(
        &mut self,
        reason: Antecedent,
        length: usize,
        context: &EngineParts<T>,
    ) {
        let causes = &mut self.causes;
        match reason {
            Antecedent::Decision => {}
            Antecedent::One(cause) => causes.push(cause),
            Antecedent::Two(first, second) => causes.extend([first, second]),
            Antecedent::Clause(clause) => {
                causes.extend(context.clauses.lits(clause).skip(1).map(|l| !l))
            }
            Antecedent::Theory(tag) => context.theory.explain(tag, context.trail, length, causes),
            Antecedent::Explained(start, end) => {
                causes.extend(&self.explanations[start as usize..end as usize])
            }
        }
    }
}
