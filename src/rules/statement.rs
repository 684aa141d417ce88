//! What a kind writes a clue with: the formula, and the words that go with it.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::language::Definitions;
use super::rulebook::{MarkCheck, ValueReason, Wording};
use super::{Clue, ClueError, ClueId, Reads, Requirement, Rulebook};
use crate::formula::{Evaluation, Formula, LayerId, Term, Truth, Values};
use crate::grid::{Cell, Purpose};

/// Why a requirement is broken. A bare message marks all of the requirement's cells.
pub struct Complaint {
    pub cells: Option<Vec<Cell>>,
    pub message: String,
}

impl Complaint {
    pub fn at(cells: Vec<Cell>, message: String) -> Self {
        Self { cells: Some(cells), message }
    }
}

impl From<String> for Complaint {
    fn from(message: String) -> Self {
        Self { cells: None, message }
    }
}

/// The builder through which a kind states one clue. It dereferences to the [`Formula`].
pub struct Statement<'a> {
    book: &'a mut Rulebook,
    definitions: &'a Definitions,
    clues: &'a [Clue],
    id: ClueId,
}

impl<'a> Statement<'a> {
    pub(super) fn new(
        book: &'a mut Rulebook,
        definitions: &'a Definitions,
        clues: &'a [Clue],
        id: ClueId,
    ) -> Self {
        Self { book, definitions, clues, id }
    }

    pub(super) fn book(&mut self) -> &mut Rulebook {
        self.book
    }

    pub fn definitions(&self) -> &'a Definitions {
        self.definitions
    }

    pub(super) fn clue(&self) -> &'a Clue {
        &self.clues[self.id.0]
    }

    /// Every clue of the puzzle, for rules about what is not marked.
    pub fn clues(&self) -> &'a [Clue] {
        self.clues
    }

    /// A cell's value: its digit, unless a rule says otherwise. Where a defined value raises an
    /// error, the clue that reads it is broken.
    pub fn value(&mut self, cell: Cell) -> Term {
        if self.clue().reads() == Some(Reads::Digits) {
            return self.digit(cell);
        }
        if let Some(&raises) = self.book.valueless.get(&cell) {
            self.require(!raises, &[cell], move |_| {
                format!("the value of {cell} cannot be worked out")
            });
        }
        match &self.book.values {
            Some(values) => values[cell],
            None => self.digit(cell),
        }
    }

    pub fn values(&mut self, cells: &[Cell]) -> Vec<Term> {
        cells.iter().map(|&cell| self.value(cell)).collect()
    }

    /// Demands `holds`. `wording` is asked only when it is false, and may be asked about a position
    /// that is partly supposed, so it must not assume that anything is decided.
    pub fn require<Words: Into<Complaint>>(
        &mut self,
        holds: Truth,
        cells: &[Cell],
        wording: impl Fn(&Evaluation) -> Words + Send + Sync + 'static,
    ) {
        if holds != Truth::TRUE {
            let mut wording: Wording<Complaint> = Box::new(move |e| wording(e).into());
            if self.is_on_values() {
                wording = self.complaint_on_values(wording, cells);
            }
            let (clue, cells) = (self.id, cells.to_vec());
            self.book.requirements.push(Requirement { clue, holds, cells, wording });
        }
    }

    /// Demands that a mark at `cell` on a derived layer, if there is one, equals `term`. `wording`
    /// is given the mark. Does nothing if the file has declared its own layer of that name.
    pub fn check_mark(
        &mut self,
        id: LayerId,
        cell: Cell,
        term: Term,
        wording: impl Fn(i64, &Evaluation) -> String + Send + Sync + 'static,
    ) {
        if self.layer(id).purpose == Purpose::Derived {
            let mark = self.layer_at(id, cell);
            let holds = self.equal(mark, term);
            let wording = Box::new(move |e: &Evaluation| wording(e.values(mark).low(), e).into());
            let check = MarkCheck {
                term,
                requirement: Requirement { clue: self.id, holds, cells: vec![cell], wording },
            };
            self.book.mark_checks.insert((id, cell.into()), check);
        }
    }

    /// Whether another clue holds. Nothing is demanded, and the inspector says nothing of it.
    pub fn truth_of(&mut self, clue: &Clue) -> Result<Truth, ClueError> {
        let (demanded, shown) = (self.book.requirements.len(), self.book.readouts.len());
        let alone = std::slice::from_ref(clue);
        clue.kind
            .rule
            .state(clue, &mut Statement::new(self.book, self.definitions, alone, ClueId(0)))?;
        self.book.readouts.truncate(shown);
        let parts: Vec<Truth> =
            self.book.requirements.drain(demanded..).map(|it| it.holds).collect();
        Ok(self.all(parts))
    }

    /// Demands that no digit repeats in `cells`.
    pub fn require_no_repeats(&mut self, cells: &[Cell]) {
        let digits = self.read_all(cells);
        let holds = self.distinct(digits);
        let (clue, members) = (self.clue().to_string(), cells.to_vec());
        self.require(holds, cells, move |e| match e.repeats(&members).into_iter().next() {
            Some((digit, cells)) => Complaint::at(cells, format!("{digit} repeats in {clue}")),
            None => format!("{clue} has more cells than there are digits for them").into(),
        });
    }

    /// Lets the inspector and the calculator take a cell's value as known.
    pub fn print_value(&mut self, cell: Cell, term: Term, value: i64) {
        self.book.printed_values.push(super::StatedValue { cell, term, value });
    }

    /// Adds lines to the inspector for each of `cells`.
    pub fn inspect(
        &mut self,
        cells: &[Cell],
        wording: impl Fn(&Evaluation) -> Vec<String> + Send + Sync + 'static,
    ) {
        if self.is_on_values() { self.inspect_values() } else { self.book.inspect(cells, wording) }
    }

    /// Supplies the words of [`Rulebook::explain_value`].
    pub fn explain_value(
        &mut self,
        cell: Cell,
        wording: impl Fn(Option<Values>, &Evaluation) -> String + Send + Sync + 'static,
    ) {
        self.book.value_reasons.insert(cell, Arc::new(wording));
    }

    /// What [`Self::explain_value`] supplied for a cell, for a clue to use in its complaint.
    pub fn value_reason(&self, cell: Cell) -> Option<ValueReason> {
        self.book.value_reasons.get(&cell).cloned()
    }

    /// True for only the first clue that asks about `topic`, to say once what many clues share.
    pub fn is_first_with(&mut self, topic: &'static str) -> bool {
        let is_first = !self.book.topics.contains(&topic);
        self.book.topics.extend(is_first.then_some(topic));
        is_first
    }
}

impl Deref for Statement<'_> {
    type Target = Formula;
    fn deref(&self) -> &Formula {
        &self.book.formula
    }
}

impl DerefMut for Statement<'_> {
    fn deref_mut(&mut self) -> &mut Formula {
        &mut self.book.formula
    }
}
