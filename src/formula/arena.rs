//! Where a formula's nodes live. Equal nodes are stored once, so subterms are shared.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Candidate, ChoiceId, Number, Term, Test, Truth, Unknown, Values};
use crate::grid::{Cell, CellMap, Claim, Grid};

/// A hidden number in every cell. A grid is right if some choice of them satisfies every rule.
#[derive(Clone, Debug)]
pub struct Choice {
    pub name: String,
    pub range: Values,
    /// Present if the choice is an election: see [`Formula::elect`].
    pub candidates: Option<CellMap<Candidate>>,
}

#[derive(Clone, Debug)]
pub struct Formula {
    grid: Grid,
    numbers: Pool<Number>,
    /// What each number can be on any grid.
    ranges: Vec<Values>,
    tests: Pool<Test>,
    choices: Vec<Choice>,
    /// For each cell, the sets of cells around it in which no digit repeats.
    distinct_sets: CellMap<Vec<usize>>,
    distinct_set_count: usize,
    weight: usize,
    depth: u32,
}

#[derive(Clone, Debug)]
struct Pool<Node> {
    nodes: Vec<Node>,
    depths: Vec<u32>,
    indices: FxHashMap<Node, u32>,
}

impl<Node: Clone + Eq + Hash> Pool<Node> {
    fn new() -> Self {
        Self { nodes: Vec::new(), depths: Vec::new(), indices: FxHashMap::default() }
    }

    fn push(&mut self, node: Node, depth: u32) -> u32 {
        let index = self.nodes.len() as u32;
        self.indices.insert(node.clone(), index);
        self.nodes.push(node);
        self.depths.push(depth);
        index
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operand {
    Term(Term),
    Truth(Truth),
}

impl Formula {
    pub fn new(grid: &Grid) -> Self {
        let mut formula = Self {
            grid: grid.clone(),
            numbers: Pool::new(),
            ranges: Vec::new(),
            tests: Pool::new(),
            choices: Vec::new(),
            distinct_sets: CellMap::new(grid.shape),
            distinct_set_count: 0,
            weight: 0,
            depth: 0,
        };
        formula.tests.push(Test::True, 0);
        grid.houses().iter().for_each(|house| formula.note_distinct(&house.cells));
        formula
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn number(&self, term: Term) -> &Number {
        &self.numbers.nodes[term.index()]
    }

    /// The test behind a truth, whether or not the truth negates it.
    pub fn test(&self, truth: Truth) -> &Test {
        &self.tests.nodes[truth.index()]
    }

    /// What a term can be on any grid.
    pub fn range(&self, term: Term) -> Values {
        self.ranges[term.index()]
    }

    pub fn term_count(&self) -> usize {
        self.ranges.len()
    }

    pub fn test_count(&self) -> usize {
        self.tests.nodes.len()
    }

    /// The number of nodes and operands, which is what memory and evaluation time grow with.
    pub fn weight(&self) -> usize {
        self.weight
    }

    /// The longest chain of nodes, which is how deep the evaluator and the solver recurse.
    pub fn depth(&self) -> usize {
        self.depth as usize
    }

    pub fn choice(&self, id: ChoiceId) -> &Choice {
        &self.choices[id.0]
    }

    pub fn choices(&self) -> impl Iterator<Item = (ChoiceId, &Choice)> {
        self.choices.iter().enumerate().map(|(index, choice)| (ChoiceId(index), choice))
    }

    pub fn choice_named(&self, name: &str) -> Option<ChoiceId> {
        self.choices.iter().position(|choice| choice.name == name).map(ChoiceId)
    }

    /// Adds a hidden choice, or finds the one of that name.
    pub(super) fn add_choice(&mut self, choice: Choice) -> ChoiceId {
        self.choice_named(&choice.name).unwrap_or_else(|| {
            self.choices.push(choice);
            ChoiceId(self.choices.len() - 1)
        })
    }

    /// Records that the rules keep these cells' digits apart, which tightens their totals.
    pub fn note_distinct(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self.distinct_sets[cell].push(self.distinct_set_count));
        self.distinct_set_count += 1;
    }

    /// Whether a house or a required "no repeats" holds both cells.
    pub fn must_differ(&self, a: Cell, b: Cell) -> bool {
        a != b && self.distinct_sets[a].iter().any(|set| self.distinct_sets[b].contains(set))
    }

    /// Sorts weighted cells into groups of one weight whose digits must all differ.
    pub fn distinct_groups(
        &self,
        cells: impl IntoIterator<Item = (i64, Cell)>,
    ) -> Vec<(i64, Vec<Cell>)> {
        let mut groups: Vec<(i64, Vec<Cell>)> = Vec::new();
        for (weight, cell) in cells {
            let welcomes = |(shared, members): &&mut (i64, Vec<Cell>)| {
                *shared == weight && members.iter().all(|&member| self.must_differ(cell, member))
            };
            match groups.iter_mut().find(welcomes) {
                Some((_, members)) => members.push(cell),
                None => groups.push((weight, vec![cell])),
            }
        }
        groups
    }

    /// The cells of a truth that says no more than that their digits differ.
    pub fn cells_kept_distinct(&self, truth: Truth) -> Option<Vec<Cell>> {
        let cell_of = |&term: &Term| match *self.number(term) {
            Number::Digit(cell) => Some(cell),
            _ => None,
        };
        match self.test(truth) {
            Test::Distinct(terms) if !truth.is_negated() => terms.iter().map(cell_of).collect(),
            _ => None,
        }
    }

    /// The wall or join, between cells near or far, that a truth is.
    pub fn claim(&self, truth: Truth) -> Option<Claim> {
        match *self.test(truth) {
            Test::Same(a, b) => Some(Claim { a, b, same: !truth.is_negated() }),
            _ => None,
        }
    }

    /// Whether a truth says no more than that some cells share a region and others do not.
    pub fn is_about_regions_only(&self, truth: Truth) -> bool {
        self.conjuncts(truth).into_iter().all(|part| self.claim(part).is_some())
    }

    /// The truths that must all hold for `truth` to.
    pub fn conjuncts(&self, truth: Truth) -> Vec<Truth> {
        let (mut found, mut pending) = (Vec::new(), vec![truth]);
        let mut seen = FxHashSet::default();
        while let Some(truth) = pending.pop() {
            match self.test(truth) {
                _ if !seen.insert(truth) => {}
                Test::All(parts) if !truth.is_negated() => pending.extend(parts.iter().rev()),
                _ => found.push(truth),
            }
        }
        found
    }

    /// The unknowns that `truth` mentions. An election's candidates are not followed.
    pub fn unknowns(&self, truth: Truth) -> BTreeSet<Unknown> {
        self.gather_unknowns(truth, usize::MAX)
    }

    /// The same in order, if there are no more than `most`.
    pub fn few_unknowns(&self, truth: Truth, most: usize) -> Option<Vec<Unknown>> {
        let found = self.gather_unknowns(truth, most);
        (found.len() <= most).then(|| found.into_iter().collect())
    }

    fn gather_unknowns(&self, truth: Truth, most: usize) -> BTreeSet<Unknown> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![Operand::Truth(truth)]);
        let mut seen = FxHashSet::default();
        while let Some(operand) = pending.pop().filter(|_| found.len() <= most) {
            if !seen.insert(operand) {
                continue;
            }
            match operand {
                Operand::Term(term) => match *self.number(term) {
                    Number::Digit(cell) => found.extend([Unknown::Digit(cell)]),
                    Number::Choice(id, cell) => found.extend([Unknown::Choice(id, cell)]),
                    ref number => pending.extend(operands_of_number(number)),
                },
                Operand::Truth(truth) => match *self.test(truth) {
                    Test::Same(a, b) => found.extend([Unknown::Same(a, b)]),
                    Test::Elects(id, cell) => found.extend([Unknown::Choice(id, cell)]),
                    ref test => pending.extend(operands_of_test(test)),
                },
            }
        }
        found
    }

    /// `range` is asked only for a node that is new.
    pub(super) fn add_number(&mut self, node: Number, range: impl FnOnce(&Self) -> Values) -> Term {
        if let Some(&index) = self.numbers.indices.get(&node) {
            return Term(index);
        }
        let range = range(self);
        if let Some(value) = range.single().filter(|_| !matches!(node, Number::Constant(_))) {
            return self.constant(value);
        }
        let depth = self.account_for(&operands_of_number(&node));
        self.ranges.push(range);
        Term(self.numbers.push(node, depth))
    }

    pub(super) fn add_test(&mut self, node: Test) -> Truth {
        let known = self.tests.indices.get(&node).copied();
        Truth::of_test(known.unwrap_or_else(|| {
            let depth = self.account_for(&operands_of_test(&node));
            self.tests.push(node, depth)
        }))
    }

    /// Counts a new node towards the formula's weight and depth, and returns the node's depth.
    fn account_for(&mut self, operands: &[Operand]) -> u32 {
        let depths = operands.iter().map(|operand| match operand {
            Operand::Term(term) => self.numbers.depths[term.index()],
            Operand::Truth(truth) => self.tests.depths[truth.index()],
        });
        let depth = depths.max().unwrap_or(0) + 1;
        self.depth = self.depth.max(depth);
        self.weight += 1 + operands.len();
        depth
    }
}

fn operands_of_number(number: &Number) -> Vec<Operand> {
    match *number {
        Number::Constant(_) | Number::Digit(_) | Number::Choice(..) => Vec::new(),
        Number::If(test, a, b) => vec![Operand::Truth(test), Operand::Term(a), Operand::Term(b)],
        Number::Sum(ref parts) => parts.iter().map(|&(_, term)| Operand::Term(term)).collect(),
        Number::Binary(_, a, b) => vec![Operand::Term(a), Operand::Term(b)],
    }
}

fn operands_of_test(test: &Test) -> Vec<Operand> {
    match *test {
        Test::True | Test::Same(..) | Test::Elects(..) => Vec::new(),
        Test::AtMost(a, b) | Test::Equal(a, b) => vec![Operand::Term(a), Operand::Term(b)],
        Test::All(ref parts) => parts.iter().copied().map(Operand::Truth).collect(),
        Test::Distinct(ref terms) => terms.iter().copied().map(Operand::Term).collect(),
    }
}
