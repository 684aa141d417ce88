//! One use of a kind in a puzzle: a `[[rule]]`.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::language::Site;
use super::{Field, Figure, Footprint, Kind, Needs, Reads};
use crate::grid::{Cell, Grid, Regions, Step, names};
use crate::spelling::suggest;

#[derive(Clone, Debug)]
pub struct Clue {
    pub kind: Arc<Kind>,
    pub cells: Vec<Cell>,
    pub fields: BTreeMap<String, Field>,
    pub origin: Origin,
    /// Whether the setter's artwork already shows the clue, so that its figures are not drawn.
    pub is_drawn_by_setter: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The puzzle names the rule.
    Stated,
    /// An importer read it from a drawing or prose, so the player may switch it off.
    Inferred,
    /// The player or their assistant wrote it for an imported puzzle. It may be switched off too.
    Taught,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ClueError {
    pub part: CluePart,
    pub message: String,
}

/// The part of a `[[rule]]` that an error points at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CluePart {
    Kind,
    Cells,
    Field(String),
    /// A place in a rule-language expression that the clue uses.
    Expression(Site),
}

impl CluePart {
    pub fn error(self, message: impl Into<String>) -> ClueError {
        ClueError { part: self, message: message.into() }
    }
}

impl Clue {
    /// A clue that is not yet vetted; building a puzzle from it does that.
    pub fn new(kind: &Arc<Kind>, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().collect();
        let (kind, fields) = (Arc::clone(kind), BTreeMap::new());
        Self { kind, cells, fields, origin: Origin::Stated, is_drawn_by_setter: false }
    }

    pub fn with(mut self, name: &str, field: Field) -> Self {
        self.fields.insert(name.to_owned(), field);
        self
    }

    pub fn integer(&self, name: &str) -> Option<i64> {
        self.fields.get(name)?.as_integer()
    }

    /// The `value` field, of a kind that requires it.
    pub fn value(&self) -> i64 {
        self.integer("value").unwrap_or_default()
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        match self.fields.get(name)? {
            Field::Flag(flag) => Some(*flag),
            _ => None,
        }
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        match self.fields.get(name)? {
            Field::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items of a list field; none if it is absent.
    pub fn list(&self, name: &str) -> &[Field] {
        match self.fields.get(name) {
            Some(Field::List(items)) => items,
            _ => &[],
        }
    }

    pub fn integers(&self, name: &str) -> Vec<i64> {
        self.list(name).iter().filter_map(Field::as_integer).collect()
    }

    /// The cells that a field names; none if it is absent.
    pub fn cells_in(&self, name: &str) -> Vec<Cell> {
        self.fields.get(name).and_then(Field::as_cells).unwrap_or_default()
    }

    /// The cells that any of its fields name.
    pub fn cells_in_fields(&self) -> Vec<Cell> {
        fn named(field: &Field) -> Vec<Cell> {
            match field {
                Field::List(items) => items.iter().flat_map(named).collect(),
                _ => field.as_cells().unwrap_or_default(),
            }
        }
        self.fields.values().flat_map(named).collect()
    }

    /// The `directions` field, which is north, east, south and west unless given.
    pub fn directions(&self) -> Vec<Step> {
        let given = self.fields.get("directions").and_then(Field::as_directions);
        given.unwrap_or_else(|| Step::ORTHOGONAL.into())
    }

    pub fn figures(&self) -> Vec<Figure> {
        self.kind.rule.figures(self)
    }

    /// Refuses a malformed clue. One that is well formed but cannot be satisfied passes.
    pub fn vet(&self, grid: &Grid) -> Result<(), ClueError> {
        self.vet_regions(grid).map_err(|message| CluePart::Kind.error(message))?;
        // Unknown fields are reported first, since one may be a misspelling of a missing field.
        self.vet_fields()?;
        self.vet_cells(grid).map_err(|message| CluePart::Cells.error(message))?;
        self.vet_required_fields()?;
        self.kind.rule.vet(self, grid)
    }

    fn vet_regions(&self, grid: &Grid) -> Result<(), String> {
        let name = &self.kind.name;
        match (self.kind.needs, &grid.regions) {
            (Needs::Regions, Regions::None) => Err(format!("`{name}` needs a grid with regions")),
            (Needs::FixedRegions, Regions::None | Regions::Chaos) => {
                Err(format!("`{name}` needs boxes or a map of regions"))
            }
            _ => Ok(()),
        }
    }

    fn vet_cells(&self, grid: &Grid) -> Result<(), String> {
        let (name, cells) = (&self.kind.name, &self.cells[..]);
        if let Some(cell) = cells.iter().find(|&&cell| !grid.is_playable(cell)) {
            let (rows, columns) = (grid.shape.height, grid.shape.width);
            return Err(format!("{cell} is off the grid of {rows} rows and {columns} columns"));
        }
        let footprint = self.kind.footprint;
        footprint.check(cells, grid).map_err(|flaw| format!("`{name}` takes {footprint}{flaw}"))
    }

    fn vet_fields(&self) -> Result<(), ClueError> {
        let Kind { name: kind, fields: specs, .. } = &*self.kind;
        for (name, field) in &self.fields {
            let message = match specs.iter().find(|spec| spec.name == *name) {
                Some(spec) if spec.of.admits(field) => continue,
                Some(spec) => format!("`{name}` must be {}", spec.of),
                None if self.kind.open_fields => continue,
                None if name == Reads::FIELD && self.reads().is_some() => continue,
                None if name == Reads::FIELD => format!("`{name}` must be {}", Reads::TYPE),
                None => {
                    let known = specs.iter().map(|spec| spec.name.as_str()).chain(["cells"]);
                    format!("`{kind}` has no field `{name}`{}", suggest(name, known))
                }
            };
            return Err(CluePart::Field(name.clone()).error(message));
        }
        Ok(())
    }

    fn vet_required_fields(&self) -> Result<(), ClueError> {
        let Kind { name: kind, fields: specs, .. } = &*self.kind;
        match specs.iter().find(|spec| spec.required && !self.fields.contains_key(&spec.name)) {
            Some(spec) => Err(CluePart::Kind.error(format!("`{kind}` needs {spec}"))),
            None => Ok(()),
        }
    }
}

/// How a message refers to the clue: "the cage at r1c1".
impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {}", self.kind.noun)?;
        match &self.cells[..] {
            [] => Ok(()),
            pair if self.kind.footprint == Footprint::Edge => write!(f, " at {}", names(pair)),
            [first, second, ..] if self.kind.footprint == Footprint::RowOrColumn => {
                let (row, column) = (u16::from(first.row) + 1, u16::from(first.col) + 1);
                match first.step_to(*second) {
                    Step::E => write!(f, " left of row {row}"),
                    Step::W => write!(f, " right of row {row}"),
                    Step::S => write!(f, " above column {column}"),
                    _ => write!(f, " below column {column}"),
                }
            }
            [first, ..] => write!(f, " at {first}"),
        }
    }
}
