//! Elections, judged by what is noted of their winners. Who beats whom is then a step of its own.

use super::View;
use crate::coach::hint::board::nodes::{Node, candidate};
use crate::coach::hint::board::{CellSet, Fact, Question, Var};
use crate::formula::{Candidate, ChoiceId, Values};
use crate::grid::Cell;

impl View<'_> {
    pub(super) fn choice(&self, id: ChoiceId, cell: Cell) -> Values {
        let noted = self.board.values(Var::Choice(id, cell));
        let is_out = |bid: Candidate| self.truth(bid.eligible) == Some(false);
        match noted.single() {
            None if candidate(self.survey.formula, id, cell).is_some_and(is_out) => Values::only(0),
            _ => noted,
        }
    }

    fn has_won(&self, id: ChoiceId, cell: Cell) -> bool {
        self.board.knows(Fact::Is(Var::Choice(id, cell), 1))
    }

    fn bid(&self, id: ChoiceId, cell: Cell) -> Candidate {
        candidate(self.survey.formula, id, cell).expect("the choice is an election")
    }

    pub(super) fn election_fails(&self, id: ChoiceId, cell: Cell) -> bool {
        let (board, own) = (self.board, self.bid(id, cell));
        if !self.has_won(id, cell) {
            let may_win = |rival: Cell| self.choice(id, rival).contains(1);
            let outsiders = match self.survey.is_chaos {
                true => self.survey.all - board.apart(cell),
                false => CellSet::EMPTY,
            };
            return !board.region(cell).chain(outsiders.iter()).any(may_win);
        }
        let beats = |mate: Cell| {
            let rival = self.bid(id, mate);
            self.has_won(id, mate)
                || self.truth(rival.eligible) == Some(true)
                    && self.values(rival.merit).low() > self.values(own.merit).high()
        };
        self.truth(own.eligible) == Some(false) || board.region(cell).any(|m| m != cell && beats(m))
    }

    /// Adds what a cell's part in an election turns on.
    pub(super) fn open_election(
        &self,
        id: ChoiceId,
        cell: Cell,
        nodes: &mut Vec<Node>,
        found: &mut Vec<Question>,
    ) {
        if !self.has_won(id, cell) {
            return found.push(Question::Var(Var::Choice(id, cell)));
        }
        let own = self.bid(id, cell);
        nodes.push(Node::Truth(own.eligible));
        for mate in self.board.region(cell) {
            let rival = self.bid(id, mate);
            if mate != cell
                && self.truth(rival.eligible) != Some(false)
                && self.values(rival.merit).high() > self.values(own.merit).low()
            {
                nodes.extend([rival.merit, own.merit].map(Node::Term));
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
