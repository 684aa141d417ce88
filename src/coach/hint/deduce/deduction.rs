//! A deduction. Whatever its name, each is one argument: suppose otherwise, and see a
//! contradiction.

use super::contradiction::Contradiction;
use crate::coach::hint::Technique;
use crate::coach::hint::known::{Fact, Possibilities, Var};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub fact: Fact,
    pub technique: Technique,
    /// What would follow if the fact were false, on the way to the contradiction.
    pub chain: Vec<Deduction>,
    pub contradiction: Contradiction,
}

/// The deductions that a technique finds, unless it finds the board itself impossible.
pub type Deductions = Result<Vec<Deduction>, Contradiction>;

impl Deduction {
    pub fn new(fact: Fact, technique: Technique, contradiction: Contradiction) -> Self {
        Self { fact, technique, chain: Vec::new(), contradiction }
    }

    /// Whether the argument goes through on `board`.
    pub fn holds(&self, board: &Possibilities) -> bool {
        let goes_through = |mut board: Possibilities| {
            for link in &self.chain {
                if board.clash().is_none() && !board.knows(link.fact) && !link.holds(&board) {
                    return false;
                }
                board.add(link.fact);
            }
            self.contradiction.shows(&board)
        };
        match (self.fact, &self.contradiction) {
            // Bounds on a total involve only the cell's own digit, so it is narrowed and not
            // placed. Placing it would also strike the digit from the cells that see it.
            (Fact::Not(var, values), &Contradiction::OutOfRange(_, cell))
                if var == Var::Digit(cell) && self.technique < Technique::ShortChain =>
            {
                goes_through(board.with(board.among(var, values)))
            }
            _ if self.chain.is_empty() => {
                self.fact.alternatives().all(|otherwise| goes_through(board.with([otherwise])))
            }
            _ => goes_through(board.with(board.denial(self.fact))),
        }
    }

    /// About how many words it takes.
    pub fn cost(&self) -> usize {
        self.technique.cost() + cost(&self.chain)
    }
}

pub fn cost(deductions: &[Deduction]) -> usize {
    deductions.iter().map(Deduction::cost).sum()
}
