//! All of a puzzle's clues, stated in one formula.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::language::Definitions;
use super::{Clue, ClueError, CluePart, Complaint, Statement};
use crate::formula::{Evaluation, Formula, Knowledge, LayerId, Term, Truth, Values};
use crate::grid::{Cell, CellMap, Claim, Grid, Place, Position};

/// A clue's place in its puzzle, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClueId(pub usize);

pub(super) type Wording<Words> = Box<dyn Fn(&Evaluation) -> Words + Send + Sync>;

/// Why a cell is worth what it is, as a clause about "it". See [`Rulebook::explain_value`].
pub type ValueReason = Arc<dyn Fn(Option<Values>, &Evaluation) -> String + Send + Sync>;

/// One thing that a clue demands.
pub struct Requirement {
    pub clue: ClueId,
    pub holds: Truth,
    pub cells: Vec<Cell>,
    pub(super) wording: Wording<Complaint>,
}

impl Requirement {
    /// The cells to mark and the words to say, on an evaluation where it is false.
    pub fn complaint(&self, evaluation: &Evaluation) -> (Vec<Cell>, String) {
        let Complaint { cells, message } = (self.wording)(evaluation);
        (cells.filter(|cells| !cells.is_empty()).unwrap_or_else(|| self.cells.clone()), message)
    }
}

/// For a place of a derived layer: the term that is its true value, and the requirement that a mark
/// there equals it.
pub struct MarkCheck {
    pub term: Term,
    pub requirement: Requirement,
}

/// The value of one of a cell's terms, as printed by a clue or marked by the player.
#[derive(Clone, Copy, Debug)]
pub struct StatedValue {
    pub cell: Cell,
    pub term: Term,
    pub value: i64,
}

/// Lines for the inspector while the cursor is on one of `cells`.
pub(super) struct Readout {
    cells: Vec<Cell>,
    wording: Wording<Vec<String>>,
}

pub struct Rulebook {
    pub formula: Formula,
    pub requirements: Vec<Requirement>,
    pub(super) mark_checks: BTreeMap<(LayerId, Place), MarkCheck>,
    pub(super) printed_values: Vec<StatedValue>,
    /// The walls and joins that clues state outright.
    pub claims: Vec<(ClueId, Claim)>,
    /// Each cell's value, where a rule makes it other than its digit.
    pub values: Option<CellMap<Term>>,
    /// The clue that sets `values`, unless a defined `value(c)` does.
    pub values_clue: Option<ClueId>,
    /// Whether `values` come from kinds with a `value` key, so that another such may change them.
    pub(super) values_may_change: bool,
    /// The condition under which a cell's value raises an error, for the cells where it can.
    pub(super) valueless: BTreeMap<Cell, Truth>,
    pub(super) value_reasons: BTreeMap<Cell, ValueReason>,
    pub(super) readouts: Vec<Readout>,
    /// What the rule language has spent of its budget.
    pub(super) unrolling_steps: usize,
    pub(super) topics: Vec<&'static str>,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("rule {}: {error}", clue.0 + 1)]
pub struct RuleError {
    pub clue: ClueId,
    pub error: ClueError,
}

impl Rulebook {
    pub fn new(grid: &Grid, clues: &[Clue], definitions: &Definitions) -> Result<Self, RuleError> {
        let mut book = Self::blank(grid);
        let each = || clues.iter().enumerate().map(|(index, clue)| (ClueId(index), clue));
        let blame = |clue: ClueId| move |error: ClueError| RuleError { clue, error };
        // A mistake here is in no clue, so the id is a placeholder. Its site says where it lies.
        definitions.install(&mut book).map_err(|mistake| blame(ClueId(0))(mistake.into()))?;
        for (id, clue) in each() {
            clue.vet(grid).map_err(blame(id))?;
            let mut statement = Statement::new(&mut book, definitions, clues, id);
            if let Some(values) = clue.kind.rule.values(clue, &mut statement).map_err(blame(id))? {
                book.set_values(values, id, clue).map_err(blame(id))?;
            }
        }
        for (id, clue) in each() {
            let mut statement = Statement::new(&mut book, definitions, clues, id);
            clue.kind.rule.state(clue, &mut statement).map_err(blame(id))?;
        }
        book.note_outright_facts();
        Ok(book)
    }

    pub(super) fn blank(grid: &Grid) -> Self {
        Self {
            formula: Formula::new(grid),
            requirements: Vec::new(),
            mark_checks: BTreeMap::new(),
            printed_values: Vec::new(),
            claims: Vec::new(),
            values: None,
            values_clue: None,
            values_may_change: false,
            valueless: BTreeMap::new(),
            value_reasons: BTreeMap::new(),
            readouts: Vec::new(),
            unrolling_steps: 0,
            topics: Vec::new(),
        }
    }

    fn set_values(
        &mut self,
        values: CellMap<Term>,
        id: ClueId,
        clue: &Clue,
    ) -> Result<(), ClueError> {
        let rival = match (self.values.replace(values), self.values_clue.replace(id)) {
            (None, _) => return Ok(()),
            (_, None) => "a defined `value(c)`",
            (_, Some(_)) => "another rule that does",
        };
        let name = &clue.kind.name;
        Err(CluePart::Kind
            .error(format!("`{name}` sets cells' values, so it cannot stand beside {rival}")))
    }

    /// Has the inspector show each cell's value.
    pub(super) fn inspect_values(&mut self) {
        for (cell, &term) in self.values.clone().iter().flat_map(CellMap::iter) {
            self.inspect(&[cell], move |e| vec![format!("Value: {}", e.values(term))]);
        }
    }

    pub(super) fn inspect(
        &mut self,
        cells: &[Cell],
        wording: impl Fn(&Evaluation) -> Vec<String> + Send + Sync + 'static,
    ) {
        self.readouts.push(Readout { cells: cells.to_vec(), wording: Box::new(wording) });
    }

    /// Each of a position's marks on a derived layer, with its check.
    pub fn derived_marks<'a>(
        &'a self,
        position: &'a Position,
    ) -> impl Iterator<Item = (i64, &'a MarkCheck)> {
        self.formula.layers().flat_map(move |(id, layer)| {
            let marks = position.layers.of(&layer.name);
            marks.filter_map(move |(place, value)| {
                Some((value, self.mark_checks.get(&(id, place))?))
            })
        })
    }

    /// The values that clues print, then the roles and values that the player has marked.
    pub fn stated_values(&self, position: &Position) -> Vec<StatedValue> {
        let marked = self.derived_marks(position).map(|(value, check)| StatedValue {
            cell: check.requirement.cells[0],
            term: check.term,
            value,
        });
        self.printed_values.iter().copied().chain(marked).collect()
    }

    /// An evaluation for the inspector and the calculator, which assumes each stated value that may
    /// still be true. A verdict must not use it, or no clue that prints a value could be broken.
    pub fn evaluation_given<'a>(
        &'a self,
        knowledge: &'a Knowledge,
        stated: &[StatedValue],
    ) -> Evaluation<'a> {
        let plain = Evaluation::new(&self.formula, knowledge);
        if stated.is_empty() {
            return plain;
        }
        let trusting = Evaluation::new(&self.formula, knowledge);
        for it in stated.iter().filter(|it| plain.values(it.term).contains(it.value)) {
            trusting.assume(it.term, Values::only(it.value));
        }
        trusting
    }

    /// All that must hold on a position: the clues' demands, and that its derived marks are true.
    pub fn requirements_on<'a>(
        &'a self,
        position: &'a Position,
    ) -> impl Iterator<Item = &'a Requirement> {
        let checks = self.derived_marks(position).map(|(_, check)| &check.requirement);
        self.requirements.iter().chain(checks)
    }

    /// Why a cell is worth what it is, as a clause about "it", where a rule can say.
    /// If some values are `wanted`, it says only what keeps the cell from those.
    pub fn explain_value(
        &self,
        cell: Cell,
        wanted: Option<Values>,
        evaluation: &Evaluation,
    ) -> Option<String> {
        self.value_reasons.get(&cell).map(|wording| wording(wanted, evaluation))
    }

    /// What the inspector says about a cell.
    pub fn readouts(&self, cell: Cell, evaluation: &Evaluation) -> Vec<String> {
        let here = self.readouts.iter().filter(|readout| readout.cells.contains(&cell));
        here.flat_map(|readout| (readout.wording)(evaluation)).unique().collect()
    }

    /// Records the walls, joins and "no repeats" that the requirements demand unconditionally.
    fn note_outright_facts(&mut self) {
        for requirement in &self.requirements {
            for truth in self.formula.conjuncts(requirement.holds) {
                if let Some(claim) = self.formula.claim(truth) {
                    self.claims.push((requirement.clue, claim));
                } else if let Some(cells) = self.formula.cells_kept_distinct(truth) {
                    self.formula.note_distinct(&cells);
                }
            }
        }
    }
}

impl fmt::Debug for Rulebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rulebook").field("weight", &self.formula.weight()).finish_non_exhaustive()
    }
}
