//! Elections, judged only by the winners that the board already knows. That one cell beats another
//! is then a deduction that a hint can show.

use super::View;
use crate::coach::hint::known::{Fact, Question, Var};
use crate::formula::{Domains, Entrant, LayerId, Node, Walk};
use crate::grid::{Cell, CellSet};

impl View<'_> {
    fn has_won(&self, id: LayerId, cell: Cell) -> bool {
        self.board.knows(Fact::Is(Var::Layer(id, cell.into()), 1))
    }

    fn bid(&self, id: LayerId, cell: Cell) -> Entrant {
        self.survey.formula.entrant(id, cell).expect("the layer is an election")
    }

    pub(super) fn election_fails(&self, id: LayerId, cell: Cell) -> bool {
        let (board, own) = (self.board, self.bid(id, cell));
        if !self.has_won(id, cell) {
            let may_win = |rival: Cell| self.layer(id, rival.into()).contains(1);
            let outsiders = match self.survey.is_chaos {
                true => self.survey.all - board.apart(cell),
                false => CellSet::EMPTY,
            };
            return !board.region(cell).chain(outsiders.iter()).any(may_win);
        }
        let beats = |mate: Cell| self.has_won(id, mate) || self.outbids(self.bid(id, mate), own);
        self.truth(own.eligible) == Some(false) || board.region(cell).any(|m| m != cell && beats(m))
    }

    /// Adds to `found` and `nodes` what must be decided to settle `cell`'s part in an election.
    pub(super) fn open_election(
        &self,
        id: LayerId,
        cell: Cell,
        nodes: &mut Walk,
        found: &mut Vec<Question>,
    ) {
        if !self.has_won(id, cell) {
            return found.push(Question::Var(Var::Layer(id, cell.into())));
        }
        let own = self.bid(id, cell);
        nodes.push(Node::Truth(own.eligible));
        for mate in self.board.region(cell) {
            let rival = self.bid(id, mate);
            if mate != cell
                && self.truth(rival.eligible) != Some(false)
                && self.values(rival.merit).high() > self.values(own.merit).low()
            {
                nodes.push(Node::Term(rival.merit));
                nodes.push(Node::Term(own.merit));
                nodes.push(Node::Truth(rival.eligible));
            }
        }
        if self.survey.is_chaos {
            let shape = self.survey.puzzle.grid.shape;
            for mate in self.board.region(cell) {
                found.extend(shape.neighbours(mate).map(|beside| Question::Pair(mate, beside)));
            }
            let winners = self.survey.cells.iter().filter(|&&other| self.has_won(id, other));
            found.extend(winners.map(|&other| Question::Pair(cell, other)));
        }
    }
}
