//! A formula's bounds on a board, and on that board with one thing more supposed.
//!
//! The evaluator answers for one position. A technique tries hundreds that differ from the board
//! in one fact, so a view keeps every node that the supposition does not touch. Each node is filed
//! in the lowest of three layers that it can be: the board, a supposed fact, a tried digit.

use std::cell::Cell as Slot;

use rustc_hash::FxHashSet;

use super::nodes::{Node, candidate};
use super::{Board, Check, Extent, Fact, Question, Survey, Var};
use crate::formula::{Candidate, ChoiceId, Evaluation, Formula, Number, Term, Test, Truth, Values};
use crate::grid::{Cell, Digit, DigitSet, Grid};

type Layers<T> = [Slot<(u64, T)>; 3];

/// Each node's latest value in each layer, stamped with the view that it was worked out for.
pub struct Memo {
    terms: Vec<Layers<Values>>,
    tests: Vec<Layers<Option<bool>>>,
    clock: Slot<u64>,
}

impl Memo {
    pub fn new(formula: &Formula) -> Self {
        Self {
            terms: vec![[(0, Values::only(0)); 3].map(Slot::new); formula.term_count()],
            tests: vec![Layers::default(); formula.test_count()],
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
    pub board: &'b Board<'b>,
    survey: &'b Survey<'b>,
    stamps: [u64; 3],
    supposed: Extent,
    tried: Option<(Cell, Digit)>,
    tried_extent: Extent,
}

impl<'b> View<'b> {
    pub fn new(board: &'b Board<'b>) -> Self {
        let (survey, nothing) = (board.survey, Extent::NOTHING);
        let stamps = [survey.memo.stamp(), 0, 0];
        Self { board, survey, stamps, supposed: nothing, tried: None, tried_extent: nothing }
    }

    /// The view of a board made by [`Board::with`] from this view's own.
    pub fn onward<'c>(&self, board: &'c Board<'c>) -> View<'c> {
        let stamps = [self.stamps[0], self.survey.memo.stamp(), 0];
        View { stamps, supposed: self.supposed | board.changed, ..View::new(board) }
    }

    /// The view with a digit in a cell, which is quicker than adding it to a board.
    pub fn trying(&self, cell: Cell, digit: Digit) -> Self {
        let stamps = [self.stamps[0], self.stamps[1], self.survey.memo.stamp()];
        let tried_extent = self.survey.neighbourhoods[cell];
        Self { stamps, tried: Some((cell, digit)), tried_extent, ..*self }
    }

    /// Whether `fact` would break `check`.
    pub fn refutes(&self, fact: Fact, check: Check) -> bool {
        match fact {
            Fact::Is(Var::Digit(cell), digit) if self.may_try(cell, check) => {
                Digit::new(digit).is_none_or(|digit| self.trying(cell, digit).breaks(check))
            }
            _ => {
                let board = self.board.with([fact]);
                board.clash().is_some() || self.onward(&board).breaks(check)
            }
        }
    }

    /// A cell's value is judged by trying its own digits, and only one can be tried at a time.
    fn may_try(&self, cell: Cell, check: Check) -> bool {
        !matches!(check, Check::Worth(own, _) if own != cell)
    }

    pub fn breaks(&self, check: Check) -> bool {
        match check {
            Check::Rule(_, truth) => self.truth(truth) == Some(false),
            Check::Worth(cell, term) => {
                let noted = self.board.values(Var::Worth(cell));
                self.worths(cell, term).all(|(_, worth)| worth.intersection(noted).is_none())
            }
        }
    }

    /// Whether `check` holds however the grid is finished.
    pub fn settles(&self, check: Check) -> bool {
        match check {
            Check::Rule(_, truth) => self.truth(truth) == Some(true),
            Check::Worth(cell, term) => {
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

    /// Gives an evaluation these bounds, so that a rule words its complaint from them.
    pub fn brief(&self, evaluation: &Evaluation, check: Check) {
        for node in Node::beneath([check.root()], self.survey.formula) {
            match node {
                Node::Term(term) if node == check.root() => {
                    evaluation.assume(term, self.work_out(term));
                }
                Node::Term(term) => evaluation.assume(term, self.values(term)),
                Node::Truth(_) => {}
            }
        }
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

    #[inline]
    fn recall<T: Copy>(&self, node: Node, layers: &Layers<T>, work_out: impl FnOnce() -> T) -> T {
        let reads = self.survey.readings.of(node, self.survey.formula);
        let layer = match reads.meets(self.tried_extent) {
            true => 2,
            false => usize::from(reads.meets(self.supposed)),
        };
        let (stamp, value) = layers[layer].get();
        if stamp == self.stamps[layer] {
            return value;
        }
        let value = work_out();
        layers[layer].set((self.stamps[layer], value));
        value
    }

    fn values(&self, term: Term) -> Values {
        self.recall(Node::Term(term), &self.survey.memo.terms[term.index()], || {
            match self.survey.readings.worth_of(term) {
                Some(cell) => self.board.values(Var::Worth(cell)),
                None => self.work_out(term),
            }
        })
    }

    fn truth(&self, truth: Truth) -> Option<bool> {
        let answer = match *self.survey.formula.test(truth) {
            Test::Same(a, b) => self.board.same(a, b),
            // What an election reads depends on the board, so it cannot be filed.
            Test::Elects(id, cell) => self.election_fails(id, cell).then_some(false),
            ref test => {
                let layers = &self.survey.memo.tests[truth.index()];
                self.recall(Node::Truth(truth), layers, || self.decide(test))
            }
        };
        answer.map(|holds| holds != truth.is_negated())
    }

    fn work_out(&self, term: Term) -> Values {
        let formula = self.survey.formula;
        match *formula.number(term) {
            Number::Constant(value) => Values::only(value),
            Number::Digit(cell) => {
                Values::of_digits(self.candidates(cell)).unwrap_or(formula.range(term))
            }
            Number::Choice(id, cell) => self.choice(id, cell),
            Number::If(test, a, b) => self.either(test, a, b, |term| self.values(term)),
            Number::Sum(ref parts) => self.total(parts, Addends::NONE),
            Number::Binary(operation, a, b) => self.values(a).apply(operation, self.values(b)),
        }
    }

    fn either(&self, test: Truth, a: Term, b: Term, values: impl Fn(Term) -> Values) -> Values {
        match self.truth(test) {
            Some(holds) => values(if holds { a } else { b }),
            None => values(a).union(values(b)),
        }
    }

    fn decide(&self, test: &Test) -> Option<bool> {
        match *test {
            Test::AtMost(a, b) => self.values(a).at_most(self.values(b)),
            Test::Equal(a, b) => self.values(a).equals(self.values(b)),
            Test::All(ref parts) => {
                let mut is_sure = true;
                for &part in parts {
                    match self.truth(part) {
                        Some(false) => return Some(false),
                        answer => is_sure &= answer.is_some(),
                    }
                }
                is_sure.then_some(true)
            }
            Test::Distinct(ref terms) => {
                let sets: Vec<Values> = terms.iter().map(|&term| self.values(term)).collect();
                differ(&sets)
            }
            Test::True => Some(true),
            Test::Same(..) | Test::Elects(..) => None,
        }
    }

    /// A sum, following it along a run so that the digits of a line are seen to differ.
    fn total(&self, parts: &[(i64, Term)], mut digits: Addends) -> Values {
        let (mut rest, mut tail) = (Values::only(0), None);
        for &(weight, term) in parts {
            match *self.survey.formula.number(term) {
                Number::Digit(cell) if weight == 1 && digits.take(cell, self) => {}
                Number::If(..) if weight == 1 && tail.is_none() => tail = Some(term),
                _ => rest = rest.plus(self.values(term).times(weight)),
            }
        }
        rest.plus(tail.map_or_else(|| digits.total(), |term| self.total_onward(term, digits)))
    }

    fn total_onward(&self, term: Term, digits: Addends) -> Values {
        let formula = self.survey.formula;
        let ends = |term: Term| matches!(formula.number(term), Number::Constant(_));
        match *formula.number(term) {
            _ if digits.count == 0 || self.survey.readings.worth_of(term).is_some() => {
                digits.total().plus(self.values(term))
            }
            Number::If(test, a, b) if ends(b) => {
                self.either(test, a, b, |term| self.total_onward(term, digits))
            }
            Number::Sum(ref parts) => self.total(parts, digits),
            Number::Digit(_) => self.total(&[(1, term)], digits),
            _ => digits.total().plus(self.values(term)),
        }
    }
}

/// Elections.
impl View<'_> {
    fn choice(&self, id: ChoiceId, cell: Cell) -> Values {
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

    fn election_fails(&self, id: ChoiceId, cell: Cell) -> bool {
        let (board, own) = (self.board, self.bid(id, cell));
        if !self.has_won(id, cell) {
            let may_win = |rival: Cell| self.choice(id, rival).contains(1);
            let outsiders = match self.survey.is_chaos {
                true => self.survey.all - board.apart(cell),
                false => super::CellSet::EMPTY,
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
}

/// What is left to decide.
impl View<'_> {
    /// The questions that `check` now turns on, the nearest to its root first. What lies beyond an
    /// undecided border is left out, since that border comes first.
    pub fn questions(&self, check: Check) -> Vec<Question> {
        let formula = self.survey.formula;
        let (mut nodes, mut found) = (Vec::new(), Vec::new());
        match check {
            Check::Rule(_, truth) => match *formula.test(truth) {
                Test::Elects(id, cell) => self.open_election(id, cell, &mut nodes, &mut found),
                _ => nodes.push(check.root()),
            },
            Check::Worth(cell, term) => {
                found.push(Question::Var(Var::Digit(cell)));
                self.open_definition(term, &mut nodes, &mut found);
            }
        }
        let (mut seen, mut next) = (FxHashSet::default(), 0);
        while let Some(&node) = nodes.get(next) {
            next += 1;
            match node {
                Node::Term(term) if self.values(term).single().is_some() => {}
                Node::Truth(truth) if self.truth(truth).is_some() => {}
                _ if !seen.insert(node) => {}
                Node::Term(term) => match self.survey.readings.worth_of(term) {
                    Some(cell) => found.push(Question::Var(Var::Worth(cell))),
                    None => self.open_definition(term, &mut nodes, &mut found),
                },
                Node::Truth(truth) => match *formula.test(truth) {
                    Test::Same(a, b) => found.push(Question::Pair(a, b)),
                    _ => node.operands(formula, |operand| nodes.push(operand)),
                },
            }
        }
        if let Check::Worth(cell, _) = check {
            // How two other cells stand to each other comes after how each stands to this one.
            found.retain(|&question| match question {
                Question::Pair(a, b) => {
                    let ties = [a, b].map(|other| self.board.same(cell, other));
                    ties.contains(&Some(true)) || !ties.contains(&None)
                }
                Question::Var(_) => true,
            });
        }
        let mut asked = Vec::new();
        found.retain(|&question| {
            let gist = self.gist(question).filter(|gist| !asked.contains(gist));
            asked.extend(gist);
            gist.is_some()
        });
        found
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

    fn open_definition(&self, term: Term, nodes: &mut Vec<Node>, found: &mut Vec<Question>) {
        let formula = self.survey.formula;
        let is_constant = |term: Term| matches!(formula.number(term), Number::Constant(_));
        match *formula.number(term) {
            Number::Digit(cell) => found.push(Question::Var(Var::Digit(cell))),
            Number::Choice(id, cell) => found.push(Question::Var(Var::Choice(id, cell))),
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
        Node::Term(term).operands(formula, |operand| nodes.push(operand));
    }

    fn open_election(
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

/// Cells of a sum whose digits must all differ.
#[derive(Clone, Copy)]
struct Addends {
    cells: [Cell; Grid::MAX_CHAOS_SIDE as usize],
    count: usize,
    /// Their total, were repeats allowed.
    plain: Option<Values>,
    placed: DigitSet,
    candidates: DigitSet,
}

impl Addends {
    const NONE: Self = Self {
        cells: [Cell::new(0, 0); Grid::MAX_CHAOS_SIDE as usize],
        count: 0,
        plain: None,
        placed: DigitSet::EMPTY,
        candidates: DigitSet::EMPTY,
    };

    /// Adds a cell if it must differ from all the others.
    fn take(&mut self, cell: Cell, view: &View) -> bool {
        let others = &self.cells[..self.count];
        if self.count == self.cells.len() || !others.iter().all(|&c| view.survey.are_peers(c, cell))
        {
            return false;
        }
        let digits = view.candidates(cell);
        let Some(values) = Values::of_digits(digits) else { return false };
        self.cells[self.count] = cell;
        self.count += 1;
        self.plain = Some(self.plain.map_or(values, |total| total.plus(values)));
        self.candidates = self.candidates | digits;
        self.placed = self.placed | digits.single().map_or(DigitSet::EMPTY, DigitSet::only);
        true
    }

    fn total(&self) -> Values {
        let Some(plain) = self.plain else { return Values::only(0) };
        let (free, open) = (self.candidates - self.placed, self.count - self.placed.len());
        let Some(unused) = free.len().checked_sub(open).filter(|_| open > 0 && self.count > 1)
        else {
            return plain;
        };
        let placed: i64 = self.placed.iter().map(Digit::number).sum();
        let total =
            |skipped| placed + free.iter().skip(skipped).take(open).map(Digit::number).sum::<i64>();
        // Where no total is left, it is the ban on repeats that is broken.
        plain.intersection(Values::range(total(0), total(unused))).unwrap_or(plain)
    }
}

fn differ(sets: &[Values]) -> Option<bool> {
    let mut fixed: Vec<i64> = sets.iter().filter_map(|set| set.single()).collect();
    fixed.sort_unstable();
    if fixed.windows(2).any(|pair| pair[0] == pair[1]) {
        return Some(false);
    }
    (fixed.len() == sets.len()).then_some(true)
}
