//! The evaluator on a board, and on that board with one thing more supposed.
//!
//! An `Evaluation` answers for one position. A technique tries hundreds that differ from the board
//! in one fact, so a view reuses every node that the supposition does not touch. A node's result is
//! cached in one of three tiers, by what it reads: only the board, a supposed fact, or a tried
//! digit.

mod election;
mod questions;

use std::cell::{Cell as Slot, RefCell};

use super::{Condition, Extent, Fact, Possibilities, Survey, Var};
use crate::formula::{
    Domains, Entrant, Evaluation, Formula, GraphState, LayerId, Measure, Node, Number, SharedGraph,
    Term, Test, Truth, Values,
};
use crate::grid::{Cell, Digit, DigitSet, Place};

type Tiers<T> = [Slot<(u64, T)>; 3];

type GraphTiers = [RefCell<Option<(u64, GraphState)>>; 3];

/// Each node's latest value in each tier, stamped with the view that it was worked out for.
pub struct Memo {
    terms: Vec<Tiers<Values>>,
    tests: Vec<Tiers<Option<bool>>>,
    graphs: Vec<GraphTiers>,
    clock: Slot<u64>,
}

impl Memo {
    pub fn new(formula: &Formula) -> Self {
        Self {
            terms: vec![[(0, Values::only(0)); 3].map(Slot::new); formula.term_count()],
            tests: vec![Tiers::default(); formula.test_count()],
            graphs: vec![Default::default(); formula.graph_count()],
            clock: Slot::new(0),
        }
    }

    fn stamp(&self) -> u64 {
        self.clock.set(self.clock.get() + 1);
        self.clock.get()
    }
}

#[derive(Clone, Copy)]
pub struct View<'b> {
    pub board: &'b Possibilities<'b>,
    survey: &'b Survey<'b>,
    stamps: [u64; 3],
    supposed: Extent,
    tried: Option<(Cell, Digit)>,
    tried_extent: Extent,
}

impl<'b> View<'b> {
    pub fn new(board: &'b Possibilities<'b>) -> Self {
        let (survey, nothing) = (board.survey, Extent::NOTHING);
        let stamps = [survey.memo.stamp(), 0, 0];
        Self { board, survey, stamps, supposed: nothing, tried: None, tried_extent: nothing }
    }

    /// The view of a board made by [`Possibilities::with`] from this view's own.
    pub fn onward<'c>(&self, board: &'c Possibilities<'c>) -> View<'c> {
        let stamps = [self.stamps[0], self.survey.memo.stamp(), 0];
        View { stamps, supposed: self.supposed | board.changed, ..View::new(board) }
    }

    /// The view with a digit in a cell, which is quicker than adding it to a board.
    pub fn trying(&self, cell: Cell, digit: Digit) -> Self {
        let stamps = [self.stamps[0], self.stamps[1], self.survey.memo.stamp()];
        let tried_extent = self.survey.neighbourhoods[cell];
        Self { stamps, tried: Some((cell, digit)), tried_extent, ..*self }
    }

    /// Whether `fact` would break `condition`.
    pub fn refutes(&self, fact: Fact, condition: Condition) -> bool {
        match fact {
            Fact::Is(Var::Digit(cell), digit) if self.may_try(cell, condition) => {
                Digit::new(digit).is_none_or(|digit| self.trying(cell, digit).breaks(condition))
            }
            _ => {
                let board = self.board.with([fact]);
                board.clash().is_some() || self.onward(&board).breaks(condition)
            }
        }
    }

    /// Whether [`Self::trying`] can be used. Not for another cell's value, which is judged by
    /// trying that cell's digits, since a view can try only one digit at a time.
    fn may_try(&self, cell: Cell, condition: Condition) -> bool {
        !matches!(condition, Condition::Worth(own, _) if own != cell)
    }

    pub fn breaks(&self, condition: Condition) -> bool {
        match condition {
            Condition::Rule(_, truth) => self.truth(truth) == Some(false),
            Condition::Worth(cell, term) => {
                let noted = self.board.values(Var::Worth(cell));
                self.worths(cell, term).all(|(_, worth)| worth.intersection(noted).is_none())
            }
        }
    }

    /// Whether `condition` holds however the grid is finished.
    pub fn settles(&self, condition: Condition) -> bool {
        match condition {
            Condition::Rule(_, truth) => self.truth(truth) == Some(true),
            Condition::Worth(cell, term) => {
                let noted = self.board.values(Var::Worth(cell));
                self.worths(cell, term).all(|(_, worth)| worth.intersection(noted) == Some(worth))
            }
        }
    }

    /// What a cell would be worth with each of its digits, by the term that defines its value.
    pub fn worths(&self, cell: Cell, term: Term) -> impl Iterator<Item = (Digit, Values)> {
        let digits = self.candidates(cell);
        digits.iter().map(move |digit| match digits.len() {
            1 => (digit, self.work_out(term)),
            _ => (digit, self.trying(cell, digit).work_out(term)),
        })
    }

    /// Asks a rule for words, on an evaluation that has this view's bounds for `condition`.
    pub fn evaluate<T>(&self, condition: Condition, ask: impl FnOnce(&Evaluation) -> T) -> T {
        let knowledge = self.board.knowledge();
        let evaluation = Evaluation::new(self.survey.formula, &knowledge);
        for node in self.survey.formula.beneath([condition.root()]) {
            match node {
                Node::Term(term) if node == condition.root() => {
                    evaluation.assume(term, self.work_out(term));
                }
                Node::Term(term) => evaluation.assume(term, self.values(term)),
                Node::Truth(_) => {}
            }
        }
        ask(&evaluation)
    }

    #[inline]
    fn tier(&self, node: Node) -> usize {
        let reads = self.survey.inputs.of(node, self.survey.formula);
        if reads.meets(self.tried_extent) { 2 } else { usize::from(reads.meets(self.supposed)) }
    }

    #[inline]
    fn recall<T: Copy>(&self, node: Node, tiers: &Tiers<T>, work_out: impl FnOnce() -> T) -> T {
        let tier = self.tier(node);
        let (stamp, value) = tiers[tier].get();
        if stamp == self.stamps[tier] {
            return value;
        }
        let value = work_out();
        tiers[tier].set((self.stamps[tier], value));
        value
    }
}

impl Domains for View<'_> {
    const TRIES_COMBINATIONS: bool = false;

    fn formula(&self) -> &Formula {
        self.survey.formula
    }

    fn candidates(&self, cell: Cell) -> DigitSet {
        let candidates = self.board.candidates(cell);
        match self.tried {
            Some((tried, digit)) if tried == cell => DigitSet::only(digit),
            Some((tried, digit)) if candidates.len() > 1 && self.survey.are_peers(tried, cell) => {
                candidates - DigitSet::only(digit)
            }
            _ => candidates,
        }
    }

    fn same(&self, a: Cell, b: Cell) -> Option<bool> {
        self.board.same(a, b)
    }

    fn layer(&self, id: LayerId, place: Place) -> Values {
        let noted = self.board.values(Var::Layer(id, place));
        let bid = || self.survey.formula.entrant(id, place.cell()?);
        let is_out = |bid: Entrant| self.truth(bid.eligible) == Some(false);
        if noted.high() > 0 && bid().is_some_and(is_out) { Values::only(0) } else { noted }
    }

    fn election_holds(&self, id: LayerId, cell: Cell) -> Option<bool> {
        self.election_fails(id, cell).then_some(false)
    }

    fn must_differ(&self, a: Cell, b: Cell) -> bool {
        self.survey.are_peers(a, b)
    }

    fn values(&self, term: Term) -> Values {
        if let Number::Constant(value) = *self.survey.formula.number(term) {
            return Values::only(value);
        }
        self.recall(Node::Term(term), &self.survey.memo.terms[term.index()], || {
            match self.survey.inputs.worth_of(term) {
                Some(cell) => self.board.values(Var::Worth(cell)),
                None => self.work_out(term),
            }
        })
    }

    fn truth(&self, truth: Truth) -> Option<bool> {
        let answer = match *self.survey.formula.test(truth) {
            Test::Same(a, b) => self.same(a, b),
            // What an election reads depends on the board, so it has no fixed tier to be cached in.
            Test::Elects(id, cell) => self.election_holds(id, cell),
            ref test => {
                let tiers = &self.survey.memo.tests[truth.index()];
                self.recall(Node::Truth(truth), tiers, || self.decide(test))
            }
        };
        answer.map(|holds| holds != truth.is_negated())
    }

    fn measure(&self, term: Term, graph: &SharedGraph, measure: Measure) -> Option<Values> {
        let tier = self.tier(Node::Term(term));
        let mut slot = self.survey.memo.graphs[graph.index][tier].borrow_mut();
        slot.take_if(|(stamp, _)| *stamp != self.stamps[tier]);
        let work_out = || (self.stamps[tier], GraphState::new(graph, |truth| self.truth(truth)));
        slot.get_or_insert_with(work_out).1.measure(graph, measure)
    }

    fn is_noted(&self, term: Term) -> bool {
        self.survey.inputs.worth_of(term).is_some()
    }
}
