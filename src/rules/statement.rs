//! What a kind writes a clue with: the formula, and the words that go with it.

use std::ops::{Deref, DerefMut};

use super::rulebook::Reading;
use super::{Clue, ClueId, Requirement, Rulebook};
use crate::formula::{Evaluation, Formula, Term, Truth};
use crate::grid::Cell;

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

/// Dereferences to the [`Formula`] being built.
pub struct Statement<'a> {
    book: &'a mut Rulebook,
    clues: &'a [Clue],
    id: ClueId,
}

impl<'a> Statement<'a> {
    pub(super) fn new(book: &'a mut Rulebook, clues: &'a [Clue], id: ClueId) -> Self {
        Self { book, clues, id }
    }

    /// Every clue of the puzzle, for rules about what is not marked.
    pub fn clues(&self) -> &'a [Clue] {
        self.clues
    }

    /// A cell's value: its digit, unless a rule says otherwise.
    pub fn value(&mut self, cell: Cell) -> Term {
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
            let wording = Box::new(move |e: &Evaluation| wording(e).into());
            let (clue, cells) = (self.id, cells.to_vec());
            self.book.requirements.push(Requirement { clue, holds, cells, wording });
        }
    }

    /// Demands that no digit repeats in `cells`.
    pub fn require_no_repeats(&mut self, cells: &[Cell]) {
        let digits = self.digits(cells);
        let holds = self.distinct(digits);
        let (clue, members) = (self.clues[self.id.0].to_string(), cells.to_vec());
        self.require(holds, cells, move |e| match e.repeats(&members).into_iter().next() {
            Some((digit, cells)) => Complaint::at(cells, format!("{digit} repeats in {clue}")),
            None => format!("{clue} has more cells than there are digits for them").into(),
        });
    }

    /// Adds lines to the inspector for each of `cells`.
    pub fn inspect(
        &mut self,
        cells: &[Cell],
        wording: impl Fn(&Evaluation) -> Vec<String> + Send + Sync + 'static,
    ) {
        self.book.readings.push(Reading { cells: cells.to_vec(), wording: Box::new(wording) });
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
