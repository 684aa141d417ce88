//! Walking a formula, and what each of its nodes reads.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::Extent;
use crate::formula::{Candidate, ChoiceId, Formula, Number, Term, Test, Truth};
use crate::grid::Cell;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    Term(Term),
    Truth(Truth),
}

/// A cell's bid in a hidden choice that is an election.
pub fn candidate(formula: &Formula, id: ChoiceId, cell: Cell) -> Option<Candidate> {
    formula.choice(id).candidates.as_ref().map(|candidates| candidates[cell])
}

impl Node {
    /// Passes on each node that this one's value is worked out from.
    pub fn operands(self, formula: &Formula, mut visit: impl FnMut(Self)) {
        match self {
            Self::Term(term) => match *formula.number(term) {
                Number::Constant(_) | Number::Digit(_) => {}
                Number::Choice(id, cell) => {
                    let bid = candidate(formula, id, cell);
                    bid.into_iter().for_each(|bid| visit(Self::Truth(bid.eligible)));
                }
                Number::If(test, a, b) => {
                    [Self::Truth(test), Self::Term(a), Self::Term(b)].into_iter().for_each(visit);
                }
                Number::Sum(ref parts) => parts.iter().for_each(|part| visit(Self::Term(part.1))),
                Number::Binary(_, a, b) => [a, b].map(Self::Term).into_iter().for_each(visit),
            },
            Self::Truth(truth) => match *formula.test(truth) {
                Test::True | Test::Same(..) => {}
                Test::AtMost(a, b) | Test::Equal(a, b) => {
                    [a, b].map(Self::Term).into_iter().for_each(visit);
                }
                Test::All(ref parts) => parts.iter().for_each(|&part| visit(Self::Truth(part))),
                Test::Distinct(ref terms) => terms.iter().for_each(|&term| visit(Self::Term(term))),
                Test::Elects(id, cell) => {
                    if let Some(bid) = candidate(formula, id, cell) {
                        [Self::Truth(bid.eligible), Self::Term(bid.merit)]
                            .into_iter()
                            .for_each(visit);
                    }
                }
            },
        }
    }

    /// `roots` and every node beneath them, once each.
    pub fn beneath(roots: impl IntoIterator<Item = Self>, formula: &Formula) -> Vec<Self> {
        let mut seen = FxHashSet::default();
        let mut found: Vec<Self> = roots.into_iter().filter(|&root| seen.insert(root)).collect();
        let mut next = 0;
        while let Some(&node) = found.get(next) {
            node.operands(formula, |operand| found.extend(seen.insert(operand).then_some(operand)));
            next += 1;
        }
        found
    }
}

/// What each node reads, worked out when first asked.
pub struct Readings {
    terms: Vec<OnceCell<Extent>>,
    tests: Vec<OnceCell<Extent>>,
    /// For each term, the cell whose value it is.
    worth_of: Vec<Option<Cell>>,
}

impl Readings {
    pub fn new(formula: &Formula, worths: impl IntoIterator<Item = (Cell, Term)>) -> Self {
        let mut worth_of = vec![None; formula.term_count()];
        worths.into_iter().for_each(|(cell, term)| worth_of[term.index()] = Some(cell));
        Self {
            terms: vec![OnceCell::new(); formula.term_count()],
            tests: vec![OnceCell::new(); formula.test_count()],
            worth_of,
        }
    }

    pub fn worth_of(&self, term: Term) -> Option<Cell> {
        self.worth_of[term.index()]
    }

    #[inline]
    pub fn of(&self, node: Node, formula: &Formula) -> Extent {
        match node {
            Node::Term(term) => {
                *self.terms[term.index()].get_or_init(|| match self.worth_of(term) {
                    Some(cell) => Extent::number(cell),
                    None => self.of_definition(node, formula),
                })
            }
            Node::Truth(truth) => {
                *self.tests[truth.index()].get_or_init(|| self.of_definition(node, formula))
            }
        }
    }

    /// The same, looking into a cell's value instead of taking it as noted.
    pub fn of_definition(&self, node: Node, formula: &Formula) -> Extent {
        let mut extent = match node {
            Node::Term(term) => match *formula.number(term) {
                Number::Digit(cell) | Number::Choice(_, cell) => Extent::number(cell),
                _ => Extent::NOTHING,
            },
            Node::Truth(truth) => match *formula.test(truth) {
                Test::Same(a, b) => Extent::region(a) | Extent::region(b),
                Test::Elects(_, cell) => Extent::number(cell) | Extent::region(cell),
                _ => Extent::NOTHING,
            },
        };
        node.operands(formula, |operand| extent |= self.of(operand, formula));
        extent
    }
}
