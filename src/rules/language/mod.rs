//! The language in which a puzzle file defines rules of its own: a subset of Python's expressions.
//!
//! Definitions are parsed and their names checked when a file is read. Each clue is then unrolled
//! into the puzzle's formula, where nothing can tell it from a clue of a kind written in Rust.

mod cell_expression;
mod declarations;
mod defect;
mod entry;
mod kind;
mod layers;
mod limits;
mod look;
mod mistake;
mod schema;
mod syntax;
#[cfg(test)]
mod tests;
mod unroll;
mod usage;
mod vocabulary;

use std::sync::Arc;

pub(super) use cell_expression::CellExpression;
pub use mistake::{Mistake, Site, SitePart};

use self::declarations::Declarations;
use super::{Kind, Rulebook};
use crate::formula::Truth;
use crate::grid::CellMap;

/// A puzzle's `[define]`, `[unknown]`, `[layer.*]` and `[kind.*]` tables.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    tables: toml::Table,
    declarations: Arc<Declarations>,
    kinds: Vec<Arc<Kind>>,
}

/// The kinds in tables that are laid out as a puzzle's definitions are.
pub fn kinds_in(tables: toml::Table) -> Result<Vec<Kind>, Mistake> {
    schema::read(&tables).map(|(_, kinds)| kinds)
}

impl Definitions {
    pub const KEYS: [&str; 4] = ["define", "unknown", "layer", "kind"];

    pub fn new(tables: toml::Table) -> Result<Self, Mistake> {
        let (declarations, kinds) = schema::read(&tables)?;
        Ok(Self { tables, declarations, kinds: kinds.into_iter().map(Arc::new).collect() })
    }

    /// The tables as the file held them.
    pub fn tables(&self) -> &toml::Table {
        &self.tables
    }

    pub fn kinds(&self) -> impl Iterator<Item = Arc<Kind>> {
        self.kinds.iter().cloned()
    }

    /// Declares the layers in a new rulebook, and sets cells' values if `value(c)` is defined.
    pub(super) fn install(&self, book: &mut Rulebook) -> Result<(), Mistake> {
        for layer in self.declarations.layers.values() {
            book.formula.declare(layer.clone());
        }
        let Some(value) = CellExpression::defined_value(&self.declarations) else { return Ok(()) };
        let grid = book.formula.grid().clone();
        let mut values = CellMap::from_fn(grid.shape, |_| book.formula.constant(0));
        for cell in grid.cells() {
            let (term, raises) = value.number(book, cell).map_err(|m| m.in_definition("value"))?;
            values[cell] = term;
            book.valueless.extend((raises != Truth::FALSE).then_some((cell, raises)));
        }
        book.values = Some(values);
        book.inspect_values();
        Ok(())
    }
}
