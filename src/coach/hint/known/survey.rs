//! A puzzle sorted into what the techniques work on: groups without repeats, totals, and other
//! conditions.

use std::cell::OnceCell;

use itertools::Itertools;

use super::implied::implied_totals;
use super::inputs::Inputs;
use super::summaries::Summaries;
use super::view::Memo;
use super::{Extent, Fact, Possibilities, Total, TotalId, Var};
use crate::formula::{
    Equation, Formula, LayerId, Node, Number, Term, Test, Truth, Unknown, Values,
};
use crate::grid::{
    Cell, CellMap, CellSet, Claim, Edge, Fragments, HouseKind, Place, Position, Purpose, Regions,
};
use crate::puzzle::Puzzle;
use crate::rules::{ClueId, Requirement};

/// Cells among which no digit repeats.
pub struct DistinctGroup {
    pub cells: Vec<Cell>,
    pub source: GroupSource,
    extent: Extent,
}

#[derive(Clone, Copy)]
pub enum GroupSource {
    /// A house, by its kind and number.
    House(HouseKind, usize),
    Clue(ClueId),
}

impl DistinctGroup {
    fn new(cells: Vec<Cell>, source: GroupSource) -> Self {
        Self { extent: Extent::numbers(cells.iter().copied()), cells, source }
    }

    pub fn kind(&self) -> Option<HouseKind> {
        if let GroupSource::House(kind, _) = self.source { Some(kind) } else { None }
    }

    pub fn clue(&self) -> Option<ClueId> {
        if let GroupSource::Clue(clue) = self.source { Some(clue) } else { None }
    }
}

/// One thing that must hold, small enough to be looked at alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    /// A part of the requirement with this index.
    Rule(usize, Truth),
    /// The values that the board leaves to a cell agree with the term that defines its value.
    Worth(Cell, Term),
}

impl Condition {
    pub(super) fn root(self) -> Node {
        match self {
            Self::Rule(_, truth) => Node::Truth(truth),
            Self::Worth(_, term) => Node::Term(term),
        }
    }
}

pub struct Survey<'p> {
    pub puzzle: &'p Puzzle,
    pub formula: &'p Formula,
    /// N: the number of digits.
    pub size: usize,
    pub is_chaos: bool,
    pub cells: Vec<Cell>,
    pub groups: Vec<DistinctGroup>,
    /// For each cell, the others that share a group with it.
    pub peers: CellMap<Vec<Cell>>,
    pub conditions: Vec<Condition>,
    /// Every cell, and every edge, of a Chaos Construction; none of any other grid.
    pub all: CellSet,
    pub edges: Vec<Edge>,
    /// The two cells of each edge, then any other pairs that a condition tests for sharing a
    /// region.
    pub pairs: Vec<(Cell, Cell)>,
    /// Every place of the layers that are part of the answer.
    pub answers: Vec<(LayerId, Place)>,
    /// The walls and joins that clues state outright.
    claims: Vec<(ClueId, Claim)>,
    /// The totals that clues state. Those of one or two cells are among `conditions` too.
    stated: Vec<Total>,
    implied: OnceCell<Vec<Total>>,
    /// What [`Self::scope`] gives, by the index of the test.
    scopes: Vec<OnceCell<Option<Vec<Cell>>>>,
    pub(super) summaries: Summaries,
    pub(super) fixed_regions: Option<Fragments>,
    is_peer: CellMap<CellMap<bool>>,
    /// For each cell, itself and its peers.
    pub(super) neighbourhoods: CellMap<Extent>,
    pub(super) inputs: Inputs,
    /// What each of `conditions` reads.
    extents: Vec<Extent>,
    pub(super) memo: Memo,
}

impl<'p> Survey<'p> {
    /// The most values of one number that are tried one by one.
    pub const MOST_VALUES: u64 = 128;

    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self::of_part(puzzle, &|_| true)
    }

    /// A survey of just the requirements that `is_heeded` accepts.
    pub fn of_part(puzzle: &'p Puzzle, is_heeded: &dyn Fn(&Requirement) -> bool) -> Self {
        let (grid, formula) = (&puzzle.grid, &puzzle.rulebook.formula);
        let requirements = puzzle.rulebook.requirements.iter().enumerate();
        let heeded = requirements.filter(|(_, it)| is_heeded(it)).collect_vec();
        let claims = puzzle.rulebook.claims.iter();
        let claims = claims.filter(|(id, _)| heeded.iter().any(|(_, it)| it.clue == *id));
        let (groups, stated, mut conditions) = sort_rules(puzzle, &heeded);
        let inputs = Inputs::new(formula, notable_worths(puzzle));
        let mut pairs = Vec::new();
        for node in formula.beneath(conditions.iter().map(|condition| condition.root())) {
            match node {
                Node::Term(term) => {
                    conditions
                        .extend(inputs.worth_of(term).map(|cell| Condition::Worth(cell, term)));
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
            claims: claims.copied().collect(),
            stated,
            implied: OnceCell::new(),
            scopes: vec![OnceCell::new(); formula.test_count()],
            summaries: Summaries::default(),
            fixed_regions: (!is_chaos)
                .then(|| Fragments::new(grid, &Position::empty(grid.shape), [])),
            neighbourhoods: CellMap::from_fn(grid.shape, |cell| {
                peers[cell].iter().fold(Extent::number(cell), |all, &c| all | Extent::number(c))
            }),
            extents: conditions.iter().map(|c| inputs.of_definition(c.root(), formula)).collect(),
            memo: Memo::new(formula),
            groups,
            peers,
            is_peer,
            conditions,
            inputs,
        }
    }

    pub fn are_peers(&self, a: Cell, b: Cell) -> bool {
        self.is_peer[a][b]
    }

    /// A quick test of whether some cell outside `house` may see all of `places`, which lie in it.
    /// It errs towards true.
    pub fn may_share_outside_peer(&self, places: &[Cell], house: &[Cell]) -> bool {
        let shared = Extent::shared_numbers(places.iter().map(|&cell| self.neighbourhoods[cell]));
        self.is_chaos || !Extent::is_exact(self.puzzle.grid.shape) || shared > house.len()
    }

    /// The groups of more than two cells that `changed` touches, with their indices. A change to
    /// the regions changes which cells see each other, and so touches all.
    pub fn groups_in(&self, changed: Extent) -> impl Iterator<Item = (usize, &DistinctGroup)> {
        self.groups.iter().enumerate().filter(move |(_, group)| {
            group.cells.len() >= self.size.min(3)
                && (changed.has_regions() || group.extent.meets(changed))
        })
    }

    pub fn total(&self, id: TotalId) -> &Total {
        self.stated.get(id.0).unwrap_or_else(|| &self.implied()[id.0 - self.stated.len()])
    }

    /// The stated totals of more than two cells. Shorter ones are handled as conditions.
    pub fn stated_totals(&self) -> impl Iterator<Item = (TotalId, &Total)> {
        (0..).map(TotalId).zip(&self.stated).filter(|(_, total)| is_long(total))
    }

    pub fn implied_totals(&self) -> impl Iterator<Item = (TotalId, &Total)> {
        (self.stated.len()..).map(TotalId).zip(self.implied())
    }

    fn implied(&self) -> &[Total] {
        self.implied.get_or_init(|| implied_totals(self, &self.stated))
    }

    pub fn is_stated(&self, id: TotalId) -> bool {
        id.0 < self.stated.len()
    }

    /// The cells whose digits a condition reads, if it reads nothing else.
    pub fn scope(&self, condition: Condition) -> Option<&[Cell]> {
        let Condition::Rule(_, truth) = condition else { return None };
        let cell = |unknown| if let Unknown::Digit(cell) = unknown { Some(cell) } else { None };
        let is_worth = |node| matches!(node, Node::Term(it) if self.inputs.worth_of(it).is_some());
        let work_out = || {
            let unknowns = self.formula.few_unknowns(truth, 2 * self.size)?;
            let cells = unknowns.into_iter().map(cell).collect::<Option<Vec<Cell>>>()?;
            let reads_worths = self.puzzle.rulebook.values.is_some()
                && self.formula.beneath([condition.root()]).into_iter().any(is_worth);
            (!reads_worths).then_some(cells)
        };
        self.scopes[truth.index()].get_or_init(work_out).as_deref()
    }

    /// Whether there is nothing to find but digits.
    pub fn is_plain(&self) -> bool {
        !self.is_chaos && self.formula.layers().next().is_none()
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

    /// What the condition with this index reads on `board`. An election reads the whole region.
    pub fn extent(&self, index: usize, board: &Possibilities) -> Extent {
        let own = self.extents[index];
        let Condition::Rule(_, truth) = self.conditions[index] else { return own };
        let Test::Elects(id, cell) = *self.formula.test(truth) else { return own };
        let bids =
            board.region(cell).filter_map(|mate| Some((mate, self.formula.entrant(id, mate)?)));
        bids.fold(own, |all, (mate, bid)| {
            let reads = |node: Node| self.inputs.of(node, self.formula);
            all | Extent::number(mate)
                | reads(Node::Truth(bid.eligible))
                | reads(Node::Term(bid.merit))
        })
    }

    /// The clue that a condition belongs to. A cell's value belongs to the rule that sets values.
    pub fn clue(&self, condition: Condition) -> Option<ClueId> {
        match condition {
            Condition::Rule(index, _) => Some(self.puzzle.rulebook.requirements[index].clue),
            Condition::Worth(..) => self.puzzle.rulebook.values_clue,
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
            Some(Fact::Is(Var::Worth(self.inputs.worth_of(check.term)?), value))
        });
        let marked = position.candidates().filter(|&(cell, _)| self.puzzle.is_open(cell));
        let marked =
            marked.filter_map(|(cell, it)| Fact::lacks(cell, self.puzzle.grid.digits - it));
        let digits = digits.map(|(cell, digit)| Fact::holds(cell, digit));
        let own = digits.chain(layers).chain(worths).chain(marked);
        let mut marks = own.map(|fact| (fact, None)).collect_vec();
        if self.is_chaos {
            let claims = self.claims.iter();
            marks.extend(position.pairings().map(|(a, b, same)| (Fact::Pair(a, b, same), None)));
            marks.extend(claims.clone().map(|&(id, c)| (Fact::Pair(c.a, c.b, c.same), Some(id))));
            // The regions that walls alone enclose, which the player need not mark.
            let fragments = Fragments::new(&self.puzzle.grid, position, claims.map(|it| it.1));
            for cells in fragments.iter().filter(|cells| cells.len() == self.size) {
                marks.extend(cells.iter().map(|&cell| (Fact::Pair(cells[0], cell, true), None)));
            }
        }
        marks
    }

    /// The values and special roles that clues give outright, which a player reads like givens.
    pub fn given_values(&self) -> impl Iterator<Item = (Fact, Option<ClueId>)> {
        let var = |term: Term| match *self.formula.number(term) {
            Number::Layer(id, place) if self.formula.election(id).is_some() => {
                Some(Var::Layer(id, place))
            }
            _ => self.inputs.worth_of(term).map(Var::Worth),
        };
        let given = move |(term, other): (Term, Term)| match *self.formula.number(other) {
            Number::Constant(value) => Some(Fact::Is(var(term)?, value)),
            _ => None,
        };
        self.conditions.iter().filter_map(move |&condition| {
            let Condition::Rule(_, truth) = condition else { return None };
            let Test::Equal(a, b) = *self.formula.test(truth) else { return None };
            let fact = [(a, b), (b, a)].into_iter().find_map(given).filter(|_| !truth.is_negated());
            Some((fact?, self.clue(condition)))
        })
    }

    /// How a sentence names a group: "row 3", "the cage at r1c1".
    pub fn name(&self, group: usize) -> String {
        let group = &self.groups[group];
        let grid = &self.puzzle.grid;
        match group.source {
            GroupSource::House(HouseKind::Region, number) => match Regions::boxes(grid.shape.width)
            {
                Some(boxes) if boxes == grid.regions => format!("box {number}"),
                _ => format!("the region of {}", group.cells[0]),
            },
            GroupSource::House(kind, number) => format!("{} {number}", kind.name()),
            GroupSource::Clue(clue) => self.puzzle.clue(clue).to_string(),
        }
    }
}

/// Splits the requirements into groups, totals and conditions. Outright walls and joins are marks
/// instead.
fn sort_rules(
    puzzle: &Puzzle,
    requirements: &[(usize, &Requirement)],
) -> (Vec<DistinctGroup>, Vec<Total>, Vec<Condition>) {
    let formula = &puzzle.rulebook.formula;
    let houses = puzzle.grid.houses().into_iter();
    let mut groups = houses
        .map(|house| DistinctGroup::new(house.cells, GroupSource::House(house.kind, house.number)))
        // Regions first, since that is where the eye finds a single.
        .sorted_by_key(|group| group.kind() != Some(HouseKind::Region))
        .collect_vec();
    let (mut totals, mut conditions) = (Vec::new(), Vec::new());
    for &(index, requirement) in requirements {
        for truth in formula.conjuncts(requirement.holds) {
            if let Some(cells) = cells_that_differ(formula, truth) {
                groups.push(DistinctGroup::new(cells, GroupSource::Clue(requirement.clue)));
            } else if !matches!(formula.test(truth), Test::Same(..)) {
                let total = Equation::of(formula, truth).filter(is_modest);
                let total = total.map(|it| Total::new(&it, vec![requirement.clue], formula));
                if !total.as_ref().is_some_and(is_long) {
                    conditions.push(Condition::Rule(index, truth));
                }
                totals.extend(total);
            }
        }
    }
    (groups, totals, conditions)
}

fn is_modest(equation: &Equation) -> bool {
    let mut numbers = equation.digits.iter().map(|&(weight, _)| weight).chain([equation.total]);
    numbers.all(|number| (-Total::MOST..=Total::MOST).contains(&number))
}

/// Whether a total takes arithmetic. With two cells, one digit simply gives the other.
fn is_long(total: &Total) -> bool {
    total.cells().count() > 2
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

/// The cells whose value is tracked as a [`Var::Worth`], each with its term: those where it is a
/// computed number with a small range.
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
