//! Gates: literals that are defined by others. Equal gates are built once, and a gate with an input
//! of known value is simplified.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::grid::Shape;
use crate::solver::propagators::Propagators;
use crate::solver::sat::{Engine, Lit};

/// How many literals the clauses may have for each cell, at about 20 bytes each.
const SIZE_PER_CELL: usize = 60_000;

pub struct Circuit<'a> {
    pub engine: Engine<Propagators<'a>>,
    pairs: FxHashMap<(Lit, Lit), Lit>,
    conjunctions: FxHashMap<Vec<Lit>, Lit>,
    max_size: usize,
}

impl Circuit<'_> {
    pub fn new(shape: Shape) -> Self {
        let max_size = SIZE_PER_CELL * shape.area().clamp(81, 256);
        let (pairs, conjunctions) = Default::default();
        Self { engine: Engine::new(Propagators::default()), pairs, conjunctions, max_size }
    }

    pub fn has_room(&self) -> bool {
        self.engine.size() <= self.max_size
    }

    pub fn fresh(&mut self) -> Lit {
        self.engine.new_lit()
    }

    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.engine.add_clause(lits);
    }

    pub fn at_most_one(&mut self, lits: &[Lit]) {
        for (index, &a) in lits.iter().enumerate() {
            if self.fold(a) != Lit::FALSE {
                lits[..index].iter().for_each(|&b| self.clause([!a, !b]));
            }
        }
    }

    /// The constant that a literal is known to equal, or else the literal.
    pub fn fold(&self, lit: Lit) -> Lit {
        self.engine.trail().value(lit).map_or(lit, |value| Lit::TRUE.signed(value))
    }

    pub fn and(&mut self, a: Lit, b: Lit) -> Lit {
        let (a, b) = (self.fold(a), self.fold(b));
        match (a.min(b), a.max(b)) {
            (Lit::TRUE, other) => other,
            (Lit::FALSE, _) => Lit::FALSE,
            _ if a == b => a,
            _ if a == !b => Lit::FALSE,
            inputs => self.pairs.get(&inputs).copied().unwrap_or_else(|| {
                let gate = self.fresh();
                self.define_and(gate, a, b);
                gate
            }),
        }
    }

    /// Makes an existing literal the conjunction of two others.
    pub fn define_and(&mut self, gate: Lit, a: Lit, b: Lit) {
        self.pairs.insert((a.min(b), a.max(b)), gate);
        self.clause([!gate, a]);
        self.clause([!gate, b]);
        self.clause([gate, !a, !b]);
    }

    pub fn or(&mut self, a: Lit, b: Lit) -> Lit {
        !self.and(!a, !b)
    }

    pub fn all(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        let open = inputs.into_iter().map(|lit| self.fold(lit)).filter(|&lit| lit != Lit::TRUE);
        let inputs: Vec<Lit> = open.sorted_unstable().dedup().collect();
        match inputs[..] {
            [] => Lit::TRUE,
            [only] | [only @ Lit::FALSE, ..] => only,
            [a, b] => self.and(a, b),
            _ => self.conjunctions.get(&inputs).copied().unwrap_or_else(|| {
                let gate = self.fresh();
                inputs.iter().for_each(|&input| self.clause([!gate, input]));
                self.clause(inputs.iter().map(|&input| !input).chain([gate]));
                self.conjunctions.insert(inputs, gate);
                gate
            }),
        }
    }

    pub fn any(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        !self.all(inputs.into_iter().map(|lit| !lit))
    }

    pub fn either(&mut self, test: Lit, then: Lit, otherwise: Lit) -> Lit {
        match (self.fold(test), self.fold(then), self.fold(otherwise)) {
            (Lit::TRUE, ..) => then,
            (Lit::FALSE, ..) => otherwise,
            (_, Lit::TRUE, _) => self.or(test, otherwise),
            (_, Lit::FALSE, _) => self.and(!test, otherwise),
            (_, _, Lit::TRUE) => self.or(!test, then),
            (_, _, Lit::FALSE) => self.and(test, then),
            _ if then == otherwise => then,
            _ => {
                let gate = self.fresh();
                for sign in [true, false] {
                    let [gate, then, otherwise] =
                        [gate, then, otherwise].map(|lit| lit.signed(sign));
                    self.clause([!test, !then, gate]);
                    self.clause([test, !otherwise, gate]);
                    self.clause([!then, !otherwise, gate]);
                }
                gate
            }
        }
    }
}
