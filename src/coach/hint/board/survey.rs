//! A puzzle sorted into what the techniques work on: groups without repeats, and checks.

use std::cell::OnceCell;

use itertools::Itertools;

use super::readings::Readings;
use super::view::Memo;
use super::{Board, Extent, Fact, Var};
use crate::formula::{Equation, Formula, LayerId, Node, Number, Term, Test, Truth, Values};
use crate::grid::{
    Cell, CellMap, CellSet, Edge, Fragments, HouseKind, Place, Position, Purpose, Regions,
};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;

/// Cells among which no digit repeats.
pub struct Group {
    pub cells: Vec<Cell>,
    /// The house's kind and number, or else the clue that makes the group.
    pub origin: Result<(HouseKind, usize), ClueId>,
}

impl Group {
    pub fn kind(&self) -> Option<HouseKind> {
        self.origin.ok().map(|(kind, _)| kind)
    }
}

/// One thing that must hold, small enough to be looked at alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    /// A part of the requirement with this index.
    Rule(usize, Truth),
    /// What is noted of a cell's value agrees with the term that defines it.
    Worth(Cell, Term),
}

impl Check {
    pub(super) fn root(self) -> Node {
        match self {
            Self::Rule(_, truth) => Node::Truth(truth),
            Self::Worth(_, term) => Node::Term(term),
        }
    }
}

/// A clue that says no more than what several digits total.
pub struct Sum {
    pub clue: ClueId,
    pub cells: Vec<Cell>,
    pub total: i64,
}

pub struct Survey<'p> {
    pub puzzle: &'p Puzzle,
    pub formula: &'p Formula,
    /// N: the number of digits.
    pub size: usize,
    pub is_chaos: bool,
    pub cells: Vec<Cell>,
    pub groups: Vec<Group>,
    /// For each cell, the others that share a group with it.
    pub peers: CellMap<Vec<Cell>>,
    pub checks: Vec<Check>,
    /// Every cell, and every edge, of a Chaos Construction; none of any other grid.
    pub all: CellSet,
    pub edges: Vec<Edge>,
    /// The edges' cells, then the other pairs of whose regions some check speaks.
    pub pairs: Vec<(Cell, Cell)>,
    /// Every place of the layers that are part of the answer.
    pub answers: Vec<(LayerId, Place)>,
    sums: OnceCell<Vec<Sum>>,
    pub(super) fixed_regions: Option<Fragments>,
    is_peer: CellMap<CellMap<bool>>,
    /// For each cell, itself and its peers.
    pub(super) neighbourhoods: CellMap<Extent>,
    pub(super) readings: Readings,
    /// What each of `checks` reads.
    extents: Vec<Extent>,
    pub(super) memo: Memo,
}

impl<'p> Survey<'p> {
    /// The most values of one number that are tried one by one.
    pub const MOST_VALUES: u64 = 128;

    pub fn new(puzzle: &'p Puzzle) -> Self {
        let (grid, formula) = (&puzzle.grid, &puzzle.rulebook.formula);
        let (groups, mut checks) = sort_rules(puzzle);
        let readings = Readings::new(formula, notable_worths(puzzle));
        let mut pairs = Vec::new();
        for node in formula.beneath(checks.iter().map(|check| check.root())) {
            match node {
                Node::Term(term) => {
                    checks.extend(readings.worth_of(term).map(|cell| Check::Worth(cell, term)));
                }
                Node::Truth(truth) => {
                    if let Test::Same(a, b) = *formula.test(truth) {
                        pairs.push((a, b));
                    }
                }
            }
        }
        let mut is_peer = CellMap::from_fn(grid.shape, |_| CellMap::new(grid.shape));
        for group in &groups {
            for (&a, &b) in group.cells.iter().cartesian_product(&group.cells) {
                is_peer[a][b] = a != b;
            }
        }
        let peers: CellMap<Vec<Cell>> =
            is_peer.map(|is_peer| grid.cells().filter(|&other| is_peer[other]).collect());
        let is_chaos = grid.is_chaos();
        let edges = grid.shape.edges().filter(|_| is_chaos).collect_vec();
        Self {
            puzzle,
            formula,
            size: grid.size(),
            is_chaos,
            cells: grid.cells().collect(),
            all: grid.cells().filter(|_| is_chaos).collect(),
            pairs: edges.iter().map(|edge| edge.cells()).chain(pairs).unique().collect(),
            edges,
            answers: (formula.layers_for(Purpose::Answer))
                .flat_map(|(id, layer)| layer.on.places(grid).into_iter().map(move |at| (id, at)))
                .collect(),
            sums: OnceCell::new(),
            fixed_regions: (!is_chaos)
                .then(|| Fragments::new(grid, &Position::empty(grid.shape), [])),
            neighbourhoods: CellMap::from_fn(grid.shape, |cell| {
                peers[cell].iter().fold(Extent::number(cell), |all, &c| all | Extent::number(c))
            }),
            extents: checks.iter().map(|c| readings.of_definition(c.root(), formula)).collect(),
            memo: Memo::new(formula),
            groups,
            peers,
            is_peer,
            checks,
            readings,
        }
    }

    pub fn are_peers(&self, a: Cell, b: Cell) -> bool {
        self.is_peer[a][b]
    }

    pub fn sums(&self) -> &[Sum] {
        let sum = |&check: &Check| {
            let Check::Rule(_, truth) = check else { return None };
            let Equation { digits, total } = Equation::of(self.formula, truth)?;
            let cells = digits.iter().map(|&(weight, cell)| (weight == 1).then_some(cell));
            let cells = cells.collect::<Option<Vec<Cell>>>().filter(|cells| cells.len() > 1)?;
            Some(Sum { clue: self.clue(check)?, cells, total })
        };
        self.sums.get_or_init(|| self.checks.iter().filter_map(sum).collect())
    }

    /// What a number can be on any grid.
    pub fn range(&self, var: Var) -> Values {
        let range = match var {
            Var::Digit(_) => Values::of_digits(self.puzzle.grid.digits),
            Var::Worth(cell) => {
                self.puzzle.rulebook.values.as_ref().map(|terms| self.formula.range(terms[cell]))
            }
            Var::Layer(id, _) => Some(self.formula.layer_range(id)),
        };
        range.expect("a grid has digits, and only values that a rule sets are noted")
    }

    /// What the check with this index reads on `board`. An election reads the whole region.
    pub fn extent(&self, index: usize, board: &Board) -> Extent {
        let own = self.extents[index];
        let Check::Rule(_, truth) = self.checks[index] else { return own };
        let Test::Elects(id, cell) = *self.formula.test(truth) else { return own };
        let bids =
            board.region(cell).filter_map(|mate| Some((mate, self.formula.candidate(id, mate)?)));
        bids.fold(own, |all, (mate, bid)| {
            let reads = |node: Node| self.readings.of(node, self.formula);
            all | Extent::number(mate)
                | reads(Node::Truth(bid.eligible))
                | reads(Node::Term(bid.merit))
        })
    }

    /// The clue that a check belongs to. A cell's value belongs to the rule that sets values.
    pub fn clue(&self, check: Check) -> Option<ClueId> {
        match check {
            Check::Rule(index, _) => Some(self.puzzle.rulebook.requirements[index].clue),
            Check::Worth(..) => self.puzzle.rulebook.values_clue,
        }
    }

    /// What is on the board before any deduction, with the clue that states it if one does.
    pub fn marks(&self, position: &Position) -> Vec<(Fact, Option<ClueId>)> {
        let digits = self.puzzle.givens.filled().chain(position.digits.filled());
        let digits = digits.filter(|&(cell, _)| self.puzzle.grid.is_playable(cell));
        let layers = position.layers.iter().filter_map(|(name, place, value)| {
            Some(Fact::Is(Var::Layer(self.formula.layer_named(name)?, place), value))
        });
        let worths = self.puzzle.rulebook.derived_marks(position).filter_map(|(value, check)| {
            Some(Fact::Is(Var::Worth(self.readings.worth_of(check.term)?), value))
        });
        let own = digits.map(|(cell, digit)| Fact::holds(cell, digit)).chain(layers).chain(worths);
        let mut marks = own.map(|fact| (fact, None)).collect_vec();
        if self.is_chaos {
            let claims = self.puzzle.rulebook.claims.iter();
            marks.extend(position.pairings().map(|(a, b, same)| (Fact::Pair(a, b, same), None)));
            marks.extend(claims.map(|&(id, c)| (Fact::Pair(c.a, c.b, c.same), Some(id))));
            // The regions that walls alone enclose, which the player need not mark.
            let fragments = self.puzzle.knowledge(position).fragments;
            for cells in fragments.iter().filter(|cells| cells.len() == self.size) {
                marks.extend(cells.iter().map(|&cell| (Fact::Pair(cells[0], cell, true), None)));
            }
        }
        marks
    }

    /// How a sentence names a group: "row 3", "the cage at r1c1".
    pub fn name(&self, group: usize) -> String {
        let group = &self.groups[group];
        let grid = &self.puzzle.grid;
        match group.origin {
            Ok((HouseKind::Region, number)) => match Regions::boxes(grid.shape.width) {
                Some(boxes) if boxes == grid.regions => format!("box {number}"),
                _ => format!("the region of {}", group.cells[0]),
            },
            Ok((kind, number)) => format!("{} {number}", kind.name()),
            Err(clue) => self.puzzle.clue(clue).to_string(),
        }
    }
}

/// Splits the requirements into groups and checks. Outright walls and joins are marks instead.
fn sort_rules(puzzle: &Puzzle) -> (Vec<Group>, Vec<Check>) {
    let formula = &puzzle.rulebook.formula;
    let houses = puzzle.grid.houses().into_iter();
    let mut groups = houses
        .map(|house| Group { origin: Ok((house.kind, house.number)), cells: house.cells })
        // Regions first, since that is where the eye finds a single.
        .sorted_by_key(|group| group.kind() != Some(HouseKind::Region))
        .collect_vec();
    let mut checks = Vec::new();
    for (index, requirement) in puzzle.rulebook.requirements.iter().enumerate() {
        for truth in formula.conjuncts(requirement.holds) {
            if let Some(cells) = cells_that_differ(formula, truth) {
                groups.push(Group { cells, origin: Err(requirement.clue) });
            } else if !matches!(formula.test(truth), Test::Same(..)) {
                checks.push(Check::Rule(index, truth));
            }
        }
    }
    (groups, checks)
}

fn cells_that_differ(formula: &Formula, truth: Truth) -> Option<Vec<Cell>> {
    match *formula.test(truth) {
        Test::Equal(a, b) if truth.is_negated() => match (formula.number(a), formula.number(b)) {
            (&Number::Digit(a), &Number::Digit(b)) => Some(vec![a, b]),
            _ => None,
        },
        _ => formula.cells_kept_distinct(truth),
    }
}

/// The cells' values that are more than a digit, and few enough to note.
fn notable_worths(puzzle: &Puzzle) -> impl Iterator<Item = (Cell, Term)> {
    let formula = &puzzle.rulebook.formula;
    let all = puzzle.rulebook.values.iter().flat_map(|terms| terms.iter());
    all.map(|(cell, &term)| (cell, term)).filter(move |&(cell, term)| {
        let is_plain = matches!(
            formula.number(term),
            Number::Constant(_) | Number::Digit(_) | Number::Layer(..)
        );
        let range = formula.range(term);
        let is_narrow = range.high().abs_diff(range.low()) < Survey::MOST_VALUES;
        puzzle.grid.is_playable(cell) && is_narrow && !is_plain
    })
}
