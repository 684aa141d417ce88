//! What a formula comes to on a partial position.

use std::cell::OnceCell;

use super::{
    Domains, Formula, GraphState, LayerId, Measure, Number, SharedGraph, Term, Truth, Values,
    totals,
};
use crate::grid::{Cell, CellMap, Digit, DigitSet, Fragments, LayerValues, Place};

/// What is known about a grid.
#[derive(Clone, Debug)]
pub struct Knowledge {
    /// The digits that each cell may hold: one if it is filled, and never none.
    pub candidates: CellMap<DigitSet>,
    pub fragments: Fragments,
    pub layers: LayerValues,
}

/// Evaluates nodes as they are asked for, each at most once.
pub struct Evaluation<'a> {
    formula: &'a Formula,
    knowledge: &'a Knowledge,
    numbers: Vec<OnceCell<Values>>,
    tests: Vec<OnceCell<Option<bool>>>,
    graphs: Vec<OnceCell<GraphState>>,
}

impl<'a> Evaluation<'a> {
    pub fn new(formula: &'a Formula, knowledge: &'a Knowledge) -> Self {
        Self {
            formula,
            knowledge,
            numbers: vec![OnceCell::new(); formula.term_count()],
            tests: vec![OnceCell::new(); formula.test_count()],
            graphs: vec![OnceCell::new(); formula.graph_count()],
        }
    }

    pub fn formula(&self) -> &'a Formula {
        self.formula
    }

    pub fn fragments(&self) -> &'a Fragments {
        &self.knowledge.fragments
    }

    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.knowledge.candidates[cell]
    }

    pub fn digit(&self, cell: Cell) -> Option<Digit> {
        self.candidates(cell).single()
    }

    /// Each digit that is placed more than once in `cells`, and where.
    pub fn repeats(&self, cells: &[Cell]) -> Vec<(Digit, Vec<Cell>)> {
        let (mut seen, mut repeated) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for digit in cells.iter().filter_map(|&cell| self.digit(cell)).map(DigitSet::only) {
            repeated = repeated | (seen & digit);
            seen = seen | digit;
        }
        let holders = |digit: Digit| {
            cells.iter().copied().filter(|&cell| self.digit(cell) == Some(digit)).collect()
        };
        repeated.iter().map(|digit| (digit, holders(digit))).collect()
    }

    /// What the player has settled a layer to be at a place.
    pub fn mark(&self, id: LayerId, place: impl Into<Place>) -> Option<i64> {
        self.knowledge.layers.get(&self.formula.layer(id).name, place)
    }

    /// Fixes a term's values, for a caller that knows more than the position shows. It has no
    /// effect if the term has been evaluated already.
    pub fn assume(&self, term: Term, values: Values) {
        self.numbers[term.index()].get_or_init(|| values);
    }

    /// Stops [`Measure::Along`] from assuming that a drawn link is the only way on, so that its
    /// bounds also hold on grids where the line forks. Call it before evaluating anything.
    pub fn allow_forks(&self) {
        for term in (0..self.formula.term_count() as u32).map(Term) {
            if let Number::Measure(_, Measure::Along { .. }) = self.formula.number(term) {
                self.assume(term, self.formula.range(term));
            }
        }
    }

    pub fn graph_state(&self, graph: &SharedGraph) -> &GraphState {
        self.graphs[graph.index].get_or_init(|| GraphState::new(graph, |truth| self.truth(truth)))
    }

    /// A term's value, if it is decided.
    pub fn value(&self, term: Term) -> Option<i64> {
        self.values(term).single()
    }

    pub fn values(&self, term: Term) -> Values {
        *self.numbers[term.index()].get_or_init(|| self.work_out(term))
    }

    /// Whether a statement holds, if that is decided.
    pub fn truth(&self, truth: Truth) -> Option<bool> {
        let answer =
            self.tests[truth.index()].get_or_init(|| self.decide(self.formula.test(truth)));
        answer.map(|holds| holds != truth.is_negated())
    }

    /// What the digits of cells that must differ can total.
    pub fn distinct_total(&self, cells: &[Cell]) -> Values {
        totals::of_distinct(self, cells)
    }
}

impl Domains for Evaluation<'_> {
    const TRIES_COMBINATIONS: bool = true;

    fn formula(&self) -> &Formula {
        self.formula
    }

    fn candidates(&self, cell: Cell) -> DigitSet {
        Evaluation::candidates(self, cell)
    }

    fn same(&self, a: Cell, b: Cell) -> Option<bool> {
        self.fragments().same(a, b)
    }

    fn layer(&self, id: LayerId, place: Place) -> Values {
        let elected = || {
            self.formula.election(id)?;
            self.wins(id, place.cell()?).map(i64::from)
        };
        self.mark(id, place).or_else(elected).map_or(self.formula.layer_range(id), Values::only)
    }

    fn election_holds(&self, id: LayerId, cell: Cell) -> Option<bool> {
        self.judge_election(id, cell)
    }

    fn must_differ(&self, a: Cell, b: Cell) -> bool {
        self.formula.must_differ(a, b)
    }

    fn values(&self, term: Term) -> Values {
        Evaluation::values(self, term)
    }

    fn truth(&self, truth: Truth) -> Option<bool> {
        Evaluation::truth(self, truth)
    }

    fn measure(&self, _: Term, graph: &SharedGraph, measure: Measure) -> Option<Values> {
        self.graph_state(graph).measure(graph, measure)
    }
}
