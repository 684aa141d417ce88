//! Walking a formula: which nodes each node is worked out from.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Formula, Number, Term, Test, Truth, Unknown};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Term(Term),
    Truth(Truth),
}

impl Number {
    pub(super) fn operands(&self, mut visit: impl FnMut(Node)) {
        match *self {
            Self::Constant(_) | Self::Digit(_) | Self::Layer(..) => {}
            Self::If(test, a, b) => {
                [Node::Truth(test), Node::Term(a), Node::Term(b)].into_iter().for_each(visit);
            }
            Self::Sum(ref parts) => parts.iter().for_each(|&(_, term)| visit(Node::Term(term))),
            Self::Binary(_, a, b) => [a, b].map(Node::Term).into_iter().for_each(visit),
            Self::Measure(ref graph, _) => graph.truths().map(Node::Truth).for_each(visit),
        }
    }
}

impl Test {
    pub(super) fn operands(&self, mut visit: impl FnMut(Node)) {
        match *self {
            Self::True | Self::Same(..) | Self::Elects(..) => {}
            Self::AtMost(a, b) | Self::Equal(a, b) => {
                [a, b].map(Node::Term).into_iter().for_each(visit);
            }
            Self::All(ref parts) => parts.iter().for_each(|&part| visit(Node::Truth(part))),
            Self::Distinct(ref terms) => terms.iter().for_each(|&term| visit(Node::Term(term))),
        }
    }
}

/// A queue for a breadth-first walk, which gives each node once. The caller pushes the operands.
pub struct Walk {
    seen: FxHashSet<Node>,
    queued: Vec<Node>,
    next: usize,
}

impl Walk {
    pub fn new(roots: impl IntoIterator<Item = Node>) -> Self {
        let mut walk = Self { seen: FxHashSet::default(), queued: Vec::new(), next: 0 };
        roots.into_iter().for_each(|root| walk.push(root));
        walk
    }

    pub fn push(&mut self, node: Node) {
        if self.seen.insert(node) {
            self.queued.push(node);
        }
    }

    pub fn pop(&mut self) -> Option<Node> {
        let node = *self.queued.get(self.next)?;
        self.next += 1;
        Some(node)
    }
}

impl Formula {
    /// Visits each node that `node` is worked out from. An election's layer at a cell leads to that
    /// cell's eligibility, and `Elects` to its eligibility and merit, but neither to its rivals'.
    pub fn operands(&self, node: Node, mut visit: impl FnMut(Node)) {
        match node {
            Node::Term(term) => match *self.number(term) {
                Number::Layer(id, place) => {
                    let bid = place.cell().and_then(|cell| self.entrant(id, cell));
                    bid.into_iter().for_each(|bid| visit(Node::Truth(bid.eligible)));
                }
                ref number => number.operands(visit),
            },
            Node::Truth(truth) => match *self.test(truth) {
                Test::Elects(id, cell) => {
                    if let Some(bid) = self.entrant(id, cell) {
                        visit(Node::Truth(bid.eligible));
                        visit(Node::Term(bid.merit));
                    }
                }
                ref test => test.operands(visit),
            },
        }
    }

    /// `roots` and every node beneath them, once each.
    pub fn beneath(&self, roots: impl IntoIterator<Item = Node>) -> Vec<Node> {
        let mut walk = Walk::new(roots);
        while let Some(node) = walk.pop() {
            self.operands(node, |operand| walk.push(operand));
        }
        walk.queued
    }

    /// The unknown that a node stands for, if it is no more than that.
    pub fn unknown(&self, node: Node) -> Option<Unknown> {
        match node {
            Node::Term(term) => match *self.number(term) {
                Number::Digit(cell) => Some(Unknown::Digit(cell)),
                Number::Layer(id, place) => Some(Unknown::Layer(id, place)),
                _ => None,
            },
            Node::Truth(truth) => match *self.test(truth) {
                Test::Same(a, b) => Some(Unknown::Same(a, b)),
                Test::Elects(id, cell) => Some(Unknown::Layer(id, cell.into())),
                _ => None,
            },
        }
    }

    /// The unknowns that `truth` mentions, without those behind an election's eligibility or merit.
    pub fn unknowns(&self, truth: Truth) -> BTreeSet<Unknown> {
        self.gather_unknowns(truth, usize::MAX)
    }

    /// [`Self::unknowns`] in order, or `None` if there are more than `most`.
    pub fn few_unknowns(&self, truth: Truth, most: usize) -> Option<Vec<Unknown>> {
        let found = self.gather_unknowns(truth, most);
        (found.len() <= most).then(|| found.into_iter().collect())
    }

    fn gather_unknowns(&self, truth: Truth, most: usize) -> BTreeSet<Unknown> {
        let (mut found, mut walk) = (BTreeSet::new(), Walk::new([Node::Truth(truth)]));
        while let Some(node) = walk.pop().filter(|_| found.len() <= most) {
            match self.unknown(node) {
                Some(unknown) => found.extend([unknown]),
                None => self.operands(node, |operand| walk.push(operand)),
            }
        }
        found
    }
}
