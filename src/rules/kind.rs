//! What a kind of rule is: the clues that it accepts, and what it makes of them.

use std::fmt;

use super::{Clue, ClueError, FieldSpec, FieldType, Figure, Footprint, Invention, Statement};
use crate::formula::Term;
use crate::grid::{CellMap, Grid};

/// The meaning, wording and figures of a kind's clues. Their cells and fields fit the [`Kind`].
pub trait Rule: Send + Sync {
    /// Paragraphs for the rules panel. Those that several clues share are shown once.
    fn text(&self, clue: &Clue, grid: &Grid) -> Vec<String>;

    /// States what the clue demands. This is the only place where its meaning is written.
    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError>;

    fn figures(&self, clue: &Clue) -> Vec<Figure>;

    /// Refuses a clue whose shape and field types are right but which is still malformed.
    fn vet(&self, _clue: &Clue, _grid: &Grid) -> Result<(), ClueError> {
        Ok(())
    }

    /// Each cell's value, for a rule that makes it something other than its digit.
    fn values(&self, _clue: &Clue, _s: &mut Statement) -> Result<Option<CellMap<Term>>, ClueError> {
        Ok(None)
    }

    /// The shape and fields that its clues are meant to have, if the rule itself implies them.
    fn usage(&self) -> Option<Usage> {
        None
    }
}

/// The shape and the fields that someone who places a clue is asked for.
#[derive(Clone, Debug)]
pub struct Usage {
    pub footprint: Footprint,
    pub fields: Vec<FieldSpec>,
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
    /// Whether the order of a clue's cells is known not to matter.
    pub any_order: bool,
    pub needs: Needs,
    /// Whether it constrains the places where no clue is drawn, as "all dots are given" does.
    pub negative: bool,
    /// Whether any subset of a clue's cells is a true clue too, and is recognisable by itself. Fog
    /// then lets the lit part of a clue be checked.
    pub holds_in_part: bool,
    pub rule: Box<dyn Rule>,
    pub invention: Invention,
    /// Its `[recognised.NAME]` table in `assets/kinds`: how setters word and draw it.
    pub recognition: toml::Table,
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
            any_order: false,
            needs: Needs::Nothing,
            negative: false,
            holds_in_part: false,
            rule: Box::new(rule),
            invention: |sketcher| sketcher.plain(),
            recognition: toml::Table::new(),
        }
    }

    /// The shape and fields to ask for when placing a clue. A file's own kind accepts any, so they
    /// are inferred from its rule.
    pub fn usage(&self) -> Usage {
        let declared = || Usage { footprint: self.footprint, fields: self.fields.clone() };
        self.open_fields.then(|| self.rule.usage()).flatten().unwrap_or_else(declared)
    }

    pub fn needs(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    pub fn holding_in_part(self) -> Self {
        Self { holds_in_part: true, ..self }
    }

    pub fn in_any_order(self) -> Self {
        Self { any_order: true, ..self }
    }

    pub fn invented(self, invention: Invention) -> Self {
        Self { invention, ..self }
    }

    pub fn required(self, name: &str, of: FieldType) -> Self {
        self.with(FieldSpec { name: name.to_owned(), of, required: true, meaning: None })
    }

    pub fn optional(self, name: &str, of: FieldType) -> Self {
        self.with(FieldSpec { name: name.to_owned(), of, required: false, meaning: None })
    }

    /// Explains the field that was added last.
    pub fn meaning(mut self, meaning: &str) -> Self {
        if let Some(field) = self.fields.last_mut() {
            field.meaning = Some(meaning.to_owned());
        }
        self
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

/// The regions that a kind makes sense with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Needs {
    #[default]
    Nothing,
    /// Fixed or chaos.
    Regions,
    FixedRegions,
}
