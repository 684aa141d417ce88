//! Which cells each node of a formula reads.

use std::cell::OnceCell;

use super::Extent;
use crate::formula::{Formula, Node, Number, Term, Test};
use crate::grid::Cell;

/// What each node reads, worked out when first asked.
pub struct Inputs {
    terms: Vec<OnceCell<Extent>>,
    tests: Vec<OnceCell<Extent>>,
    /// For each term, the cell whose value it is.
    worth_of: Vec<Option<Cell>>,
}

impl Inputs {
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

    /// Like [`Self::of`], but for a cell's value it gives what the defining term reads, not the
    /// cell.
    pub fn of_definition(&self, node: Node, formula: &Formula) -> Extent {
        let mut extent = match node {
            Node::Term(term) => match *formula.number(term) {
                Number::Digit(cell) => Extent::number(cell),
                Number::Layer(_, place) => Extent::place(place),
                _ => Extent::NOTHING,
            },
            Node::Truth(truth) => match *formula.test(truth) {
                Test::Same(a, b) => Extent::region(a) | Extent::region(b),
                Test::Elects(_, cell) => Extent::number(cell) | Extent::region(cell),
                _ => Extent::NOTHING,
            },
        };
        formula.operands(node, |operand| extent |= self.of(operand, formula));
        extent
    }
}
