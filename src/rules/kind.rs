//! What a kind of rule is: the clues that it accepts, and what it makes of them.

use std::fmt;

use super::{Clue, ClueError, Field, Figure, Statement};
use crate::formula::Term;
use crate::grid::{CellMap, Grid};

/// What a kind makes of a clue that fits its schema.
pub trait Rule: Send + Sync {
    /// Paragraphs for the rules panel. Those that several clues share are shown once.
    fn text(&self, clue: &Clue, grid: &Grid) -> Vec<String>;

    /// States what the clue demands. This is the only place where its meaning is written.
    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError>;

    fn figures(&self, clue: &Clue) -> Vec<Figure>;

    /// Refuses a clue that fits the schema but is still malformed.
    fn vet(&self, _clue: &Clue, _grid: &Grid) -> Result<(), ClueError> {
        Ok(())
    }

    /// Each cell's value, for a rule that makes it something other than its digit.
    fn values(&self, _clue: &Clue, _s: &mut Statement) -> Result<Option<CellMap<Term>>, ClueError> {
        Ok(None)
    }
}

pub struct Kind {
    /// As files spell it.
    pub name: String,
    /// What a message calls one clue of it: "duel arrow".
    pub noun: String,
    pub footprint: Footprint,
    pub fields: Vec<FieldSpec>,
    /// Whether a clue may carry other fields too.
    pub open_fields: bool,
    pub needs: Needs,
    pub rule: Box<dyn Rule>,
}

impl Kind {
    pub fn new(name: &str, noun: &str, footprint: Footprint, rule: impl Rule + 'static) -> Self {
        let (name, noun) = (name.to_owned(), noun.to_owned());
        Self {
            name,
            noun,
            footprint,
            fields: Vec::new(),
            open_fields: false,
            needs: Needs::Nothing,
            rule: Box::new(rule),
        }
    }

    pub fn needs(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    pub fn required(self, name: &str, of: FieldType) -> Self {
        self.with(FieldSpec { name: name.to_owned(), of, required: true })
    }

    pub fn optional(self, name: &str, of: FieldType) -> Self {
        self.with(FieldSpec { name: name.to_owned(), of, required: false })
    }

    fn with(mut self, field: FieldSpec) -> Self {
        self.fields.push(field);
        self
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// The shape of a clue's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footprint {
    /// The rule is about the whole grid.
    WholeGrid,
    OneCell,
    /// Two cells that share a side.
    Edge,
    /// Any cells, each once.
    Area,
    /// Whatever the kind's own `vet` allows.
    Free,
}

/// The regions that a kind makes sense with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// Fixed or chaos.
    Regions,
    FixedRegions,
}

#[derive(Clone, Debug)]
pub struct FieldSpec {
    pub name: String,
    pub of: FieldType,
    pub required: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    Integer,
    Flag,
    Text,
    OneOf(&'static [&'static str]),
}

impl FieldType {
    pub fn admits(self, field: &Field) -> bool {
        match (self, field) {
            (Self::Integer, Field::Integer(number)) => number.unsigned_abs() <= 1_000_000_000,
            (Self::Flag, Field::Flag(_)) | (Self::Text, Field::Text(_)) => true,
            (Self::OneOf(words), Field::Text(word)) => words.contains(&word.as_str()),
            _ => false,
        }
    }
}

impl fmt::Display for FieldType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer => f.write_str("a whole number of at most nine figures"),
            Self::Flag => f.write_str("true or false"),
            Self::Text => f.write_str("text in quotes"),
            Self::OneOf(words) => write!(f, "one of \"{}\"", words.join("\", \"")),
        }
    }
}
