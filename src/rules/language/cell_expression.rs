//! Expressions about one cell that belong to no clue: a defined value, or part of a special role.

use std::sync::Arc;

use super::declarations::Declarations;
use super::syntax::Lambda;
use super::unroll::{Scope, Unroller, Value};
use super::{Definitions, Mistake, Site};
use crate::formula::{Term, Truth};
use crate::grid::Cell;
use crate::rules::Rulebook;

pub struct CellExpression {
    declarations: Arc<Declarations>,
    function: Arc<Lambda>,
}

impl CellExpression {
    /// Parses the field `key` of a `[[rule]]`, in which `c` is the cell.
    pub fn parse(definitions: &Definitions, key: &str, text: &str) -> Result<Self, Mistake> {
        let (declarations, parameters) = (Arc::clone(&definitions.declarations), vec!["c".into()]);
        let body = declarations.expression(text, &Site::at(&["rule", key]), &parameters)?;
        Ok(Self { declarations, function: Arc::new(Lambda { parameters, body }) })
    }

    pub(super) fn defined_value(declarations: &Arc<Declarations>) -> Option<Self> {
        let function = Arc::clone(declarations.functions.get("value")?);
        Some(Self { declarations: Arc::clone(declarations), function })
    }

    /// The number at `cell`, and the condition under which working it out raises an error.
    pub fn number(&self, book: &mut Rulebook, cell: Cell) -> Result<(Term, Truth), Mistake> {
        Unroller::new(book, &self.declarations, None)
            .number_of(&self.function.body, &self.scope(cell))
    }

    /// Whether it holds at `cell`, and the condition under which working that out raises an error.
    pub fn truth(&self, book: &mut Rulebook, cell: Cell) -> Result<(Truth, Truth), Mistake> {
        Unroller::new(book, &self.declarations, None)
            .truth_of(&self.function.body, &self.scope(cell))
    }

    fn scope(&self, cell: Cell) -> Scope {
        Scope::default().with(&self.function.parameters[0], Value::Cell(cell))
    }
}
