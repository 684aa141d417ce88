//! The open questions that a condition still depends on.

use super::View;
use crate::coach::hint::known::{Condition, Question, Survey, Var};
use crate::formula::{Domains, Node, Number, Term, Test, Walk};

impl View<'_> {
    /// The open questions that `condition` depends on, the nearest to its root first. What lies
    /// beyond an undecided border is left out, since that border is to be decided first.
    pub fn questions(&self, condition: Condition) -> Vec<Question> {
        let formula = self.survey.formula;
        let (mut nodes, mut found) = (Walk::new([]), Vec::new());
        match condition {
            Condition::Rule(_, truth) => match *formula.test(truth) {
                Test::Elects(id, cell) => self.open_election(id, cell, &mut nodes, &mut found),
                _ => nodes.push(condition.root()),
            },
            Condition::Worth(cell, term) => {
                found.push(Question::Var(Var::Digit(cell)));
                self.open_definition(term, &mut nodes, &mut found);
            }
        }
        while let Some(node) = nodes.pop() {
            match node {
                Node::Term(term) if self.values(term).single().is_some() => {}
                Node::Truth(truth) if self.truth(truth).is_some() => {}
                Node::Term(term) => match self.survey.inputs.worth_of(term) {
                    Some(cell) => found.push(Question::Var(Var::Worth(cell))),
                    None => self.open_definition(term, &mut nodes, &mut found),
                },
                Node::Truth(truth) => match *formula.test(truth) {
                    Test::Same(a, b) => found.push(Question::Pair(a, b)),
                    _ => formula.operands(node, |operand| nodes.push(operand)),
                },
            }
        }
        found.retain(|&question| self.is_ripe(question, condition));
        let mut asked = Vec::new();
        found.retain(|&question| {
            let gist = self.gist(question).filter(|gist| !asked.contains(gist));
            asked.extend(gist);
            gist.is_some()
        });
        found
    }

    /// For a cell's value, whether two cells share a region is asked only once one of them is known
    /// to be in that cell's region, or both are known to be outside it.
    fn is_ripe(&self, question: Question, condition: Condition) -> bool {
        let (Question::Pair(a, b), Condition::Worth(cell, _)) = (question, condition) else {
            return true;
        };
        let ties = [a, b].map(|other| self.board.same(cell, other));
        ties.contains(&Some(true)) || !ties.contains(&None)
    }

    /// A form that equivalent questions share, or `None` for one that is not worth asking.
    fn gist(&self, question: Question) -> Option<Question> {
        match question {
            Question::Var(var) => (2..=Survey::MOST_VALUES)
                .contains(&self.board.values(var).count())
                .then_some(question),
            Question::Pair(a, b) => {
                let (a, b) = (self.board.mates(a).first()?, self.board.mates(b).first()?);
                self.board.same(a, b).is_none().then_some(Question::Pair(a.min(b), a.max(b)))
            }
        }
    }

    fn open_definition(&self, term: Term, nodes: &mut Walk, found: &mut Vec<Question>) {
        let formula = self.survey.formula;
        let is_constant = |term: Term| matches!(formula.number(term), Number::Constant(_));
        match *formula.number(term) {
            Number::Digit(cell) => found.push(Question::Var(Var::Digit(cell))),
            Number::Layer(id, place) => found.push(Question::Var(Var::Layer(id, place))),
            Number::If(test, a, b) => match self.truth(test) {
                Some(holds) => return nodes.push(Node::Term(if holds { a } else { b })),
                None if matches!(formula.test(test), Test::Same(..))
                    && (is_constant(a) || is_constant(b)) =>
                {
                    return nodes.push(Node::Truth(test));
                }
                None => {}
            },
            _ => {}
        }
        formula.operands(Node::Term(term), |operand| nodes.push(operand));
    }
}
