//! Literals, and the record of which are true and why.

use std::ops::Not;

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(pub(super) u32);

impl Lit {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub(super) fn new(var: usize, positive: bool) -> Self {
        Self((var as u32) << 1 | u32::from(!positive))
    }

    pub fn var(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// Itself if `keep`, else its negation.
    pub fn signed(self, keep: bool) -> Self {
        Self(self.0 ^ u32::from(!keep))
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The true literals that forced another.
#[derive(Clone, Copy, Debug)]
pub enum Antecedent {
    Decision,
    One(Lit),
    Two(Lit, Lit),
    /// The negations of a stored clause's other literals.
    Clause(u32),
    /// A tag by which the theory can give the causes, if conflict analysis asks.
    Theory(u32),
    /// The causes that the theory gave, as a range of the analysis's `explanations`.
    Explained(u32, u32),
}

/// A literal that is forced although it is false.
#[derive(Clone, Copy, Debug)]
pub struct FalseClause {
    pub lit: Lit,
    pub reason: Antecedent,
}

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub reason: Antecedent,
    pub level: u32,
    pub position: u32,
}

#[derive(Clone, Default)]
pub struct Trail {
    /// By literal: 1 if true, -1 if false.
    values: Vec<i8>,
    /// By variable; stale while it is unassigned.
    pub(super) assignments: Vec<Assignment>,
    lits: Vec<Lit>,
    /// Where each level above the root starts.
    level_starts: Vec<usize>,
}

impl Trail {
    pub(super) fn add_var(&mut self) -> Lit {
        self.values.extend([0, 0]);
        self.assignments.push(Assignment { reason: Antecedent::Decision, level: 0, position: 0 });
        Lit::new(self.assignments.len() - 1, true)
    }

    /// The true literals, oldest first.
    pub fn lits(&self) -> &[Lit] {
        &self.lits
    }

    pub fn level(&self) -> usize {
        self.level_starts.len()
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.values[lit.index()] > 0
    }

    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.values[lit.index()] < 0
    }

    /// 1 if true, -1 if false, else 0.
    #[inline]
    pub(super) fn sign(&self, lit: Lit) -> i8 {
        self.values[lit.index()]
    }

    pub fn value(&self, lit: Lit) -> Option<bool> {
        let value = self.values[lit.index()];
        (value != 0).then_some(value > 0)
    }

    /// Whether `lit` was true when the trail had `length` entries.
    #[inline]
    pub fn was_true(&self, lit: Lit, length: usize) -> bool {
        self.is_true(lit) && (self.assignments[lit.var()].position as usize) < length
    }

    #[inline]
    pub fn imply(&mut self, lit: Lit, reason: Antecedent) -> Result<(), FalseClause> {
        match self.values[lit.index()] {
            0 => self.assign(lit, reason),
            1 => {}
            _ => return Err(FalseClause { lit, reason }),
        }
        Ok(())
    }

    #[inline]
    pub(super) fn assign(&mut self, lit: Lit, reason: Antecedent) {
        self.values[lit.index()] = 1;
        self.values[(!lit).index()] = -1;
        let (level, position) = (self.level_starts.len() as u32, self.lits.len() as u32);
        self.assignments[lit.var()] = Assignment { reason, level, position };
        self.lits.push(lit);
    }

    #[cfg(test)]
    pub fn reason(&self, lit: Lit) -> Antecedent {
        self.assignments[lit.var()].reason
    }

    /// How many literals came before this assigned one.
    pub fn position_of(&self, lit: Lit) -> usize {
        self.assignments[lit.var()].position as usize
    }

    pub(super) fn level_of(&self, lit: Lit) -> usize {
        self.assignments[lit.var()].level as usize
    }

    /// The decision that opened each level.
    pub(super) fn decisions(&self) -> impl Iterator<Item = Lit> {
        self.level_starts.iter().map(|&start| self.lits[start])
    }

    pub(super) fn open_level(&mut self) {
        self.level_starts.push(self.lits.len());
    }

    /// Undoes every level above `level`, showing each literal to `undone`.
    pub(super) fn rewind(&mut self, level: usize, mut undone: impl FnMut(Lit)) {
        for lit in self.lits.drain(self.level_starts[level]..) {
            self.values[lit.index()] = 0;
            self.values[(!lit).index()] = 0;
            undone(lit);
        }
        self.level_starts.truncate(level);
    }
}
