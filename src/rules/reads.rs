//! Any clue may be told to read cells' values where its kind reads digits, or the other way round.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::rulebook::Wording;
use super::{Clue, Complaint, Field, FieldType, Statement};
use crate::english::{capitalised, listed};
use crate::formula::{Term, Truth};
use crate::grid::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reads {
    Digits,
    Values,
}

impl Reads {
    /// The name of the field that chooses this, which every kind accepts.
    pub const FIELD: &str = "reads";
    pub const TYPE: FieldType = FieldType::OneOf(&["digits", "values"]);

    fn word(self) -> &'static str {
        match self {
            Self::Digits => "digits",
            Self::Values => "values",
        }
    }
}

impl Clue {
    /// What the clue's `reads` field says. With `None`, the kind decides.
    pub fn reads(&self) -> Option<Reads> {
        let word = self.text(Reads::FIELD)?;
        [Reads::Digits, Reads::Values].into_iter().find(|reads| reads.word() == word)
    }

    pub fn reading(self, reads: Reads) -> Self {
        self.with(Reads::FIELD, Field::Text(reads.word().to_owned()))
    }

    /// Its paragraphs for the rules panel.
    pub fn rule_text(&self, grid: &Grid) -> Vec<String> {
        let mut paragraphs = self.kind.rule.text(self, grid);
        if let (Some(reads), Some(last)) = (self.reads(), paragraphs.last_mut()) {
            *last += match reads {
                Reads::Digits => " Here, read digits in place of values.",
                Reads::Values => " Here, read values in place of digits.",
            };
        }
        paragraphs
    }
}

/// How a kind reads cells' digits, so that `reads = "values"` can substitute their values.
impl Statement<'_> {
    pub fn is_on_values(&self) -> bool {
        self.clue().reads() == Some(Reads::Values)
    }

    /// A cell's digit, or its value if the clue says so.
    pub fn read(&mut self, cell: Cell) -> Term {
        if self.is_on_values() { self.value(cell) } else { self.digit(cell) }
    }

    pub fn read_all(&mut self, cells: &[Cell]) -> Vec<Term> {
        cells.iter().map(|&cell| self.read(cell)).collect()
    }

    pub fn reads_as(&mut self, cell: Cell, number: i64) -> Truth {
        let read = self.read(cell);
        self.equal(read, number)
    }

    /// The least and the most that can be read in any of `cells`.
    pub fn span_of(&mut self, cells: &[Cell]) -> RangeInclusive<i64> {
        let ranges = self.read_all(cells).into_iter().map(|term| self.range(term)).collect_vec();
        let low = ranges.iter().map(|range| range.low()).min().unwrap_or(0);
        low..=ranges.iter().map(|range| range.high()).max().unwrap_or(0)
    }

    /// Whether two cells are sure to read differently. Different digits may have one value.
    pub fn read_differently(&self, a: Cell, b: Cell) -> bool {
        !self.is_on_values() && self.must_differ(a, b)
    }

    /// Replaces a kind's own complaint, which speaks of digits, with one that speaks of values.
    pub(super) fn complaint_on_values(
        &mut self,
        wording: Wording<Complaint>,
        cells: &[Cell],
    ) -> Wording<Complaint> {
        let (name, values) = (self.clue().to_string(), self.worths(cells));
        Box::new(move |e| {
            let marked = wording(e).cells.filter(|cells| !cells.is_empty());
            let is_marked = |cell: &Cell| marked.as_ref().is_none_or(|cells| cells.contains(cell));
            let known = values.iter().filter(|(cell, _)| is_marked(cell));
            let known = known.filter_map(|&(cell, it)| Some(format!("{} at {cell}", e.value(it)?)));
            let message = match &known.collect_vec()[..] {
                [] => format!("no values that are left suit {name}"),
                [one] => format!("the value {one} breaks {name}"),
                several => format!("the values {} break {name}", listed(several, "and")),
            };
            Complaint { cells: marked, message }
        })
    }

    /// Shows the clue's values in the inspector, in place of the kind's own lines about digits.
    pub(super) fn inspect_values(&mut self) {
        let clue = self.clue();
        let (noun, values) = (capitalised(&clue.kind.noun), self.worths(&clue.cells));
        self.book().inspect(&clue.cells, move |e| {
            let shown = |term| e.value(term).map_or("?".to_owned(), |value| value.to_string());
            vec![format!("{noun} on values: {}", values.iter().map(|it| shown(it.1)).join(" "))]
        });
    }

    fn worths(&mut self, cells: &[Cell]) -> Vec<(Cell, Term)> {
        let worth = |&cell: &Cell| {
            let value = self.book().values.as_ref().map(|values| values[cell]);
            (cell, value.unwrap_or_else(|| self.digit(cell)))
        };
        cells.iter().unique().map(worth).collect()
    }
}
