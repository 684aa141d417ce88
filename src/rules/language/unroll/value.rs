//! What an expression comes to before the grid is known.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::Raise;
use crate::formula::{LayerId, Term, Truth};
use crate::grid::Cell;
use crate::rules::language::syntax::{Lambda, Name, Sequence};
use crate::rules::language::vocabulary::Builtin;

#[derive(Clone)]
pub enum Value {
    Number(Term),
    Truth(Truth),
    Cell(Cell),
    /// A direction is a tuple of two numbers: rows down, and columns to the right.
    List(Rc<List>),
    Function(Rc<Function>),
    Clue,
    /// One of several values: the one whose test holds. On a grid that raises no error, exactly one
    /// test holds. An empty list is the value of an expression that always raises an error.
    Cases(Rc<[(Truth, Value)]>),
}

pub struct List {
    pub sequence: Sequence,
    pub items: Vec<ListItem>,
    /// Whether every item is present on every grid.
    pub is_fixed: bool,
    pub depth: usize,
    /// For a generator, the tests of the enclosing branches at each time that it was read.
    pub readings: RefCell<Vec<Vec<Truth>>>,
}

/// A possible member of a list.
#[derive(Clone)]
pub struct ListItem {
    pub present: Truth,
    pub value: Value,
    /// In a generator, the errors that a reader meets on getting this far.
    pub raises: Vec<Raise>,
}

pub enum Function {
    Builtin(Builtin),
    Layer(LayerId),
    Closure(Arc<Lambda>, Scope),
}

impl Function {
    /// Whether it is a lambda that has captured variables.
    pub fn has_variables(&self) -> bool {
        matches!(self, Self::Closure(_, Scope(Some(_))))
    }
}

impl ListItem {
    pub fn when(present: Truth, value: Value) -> Self {
        Self { present, value, raises: Vec::new() }
    }

    pub fn always(value: Value) -> Self {
        Self::when(Truth::TRUE, value)
    }
}

impl Value {
    pub fn never() -> Self {
        Self::Cases(Rc::new([]))
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Truth(_))
    }

    /// This value, or each that it may be.
    pub fn alternatives(&self) -> impl Iterator<Item = &Self> {
        let (own, cases) = match self {
            Self::Cases(cases) => (None, &cases[..]),
            _ => (Some(self), &[][..]),
        };
        own.into_iter().chain(cases.iter().map(|(_, value)| value))
    }

    /// Its type, as an error names it.
    pub fn describe(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Truth(_) => "a truth",
            Self::Cell(_) => "a cell",
            Self::List(list) => match (list.sequence, &list.items[..]) {
                (Sequence::Generator, _) => "a loop without square brackets",
                (Sequence::Tuple, [a, b]) if a.value.is_numeric() && b.value.is_numeric() => {
                    "a direction"
                }
                (Sequence::Tuple, _) => "a tuple",
                (Sequence::List, _) => "a list",
            },
            Self::Function(function) if matches!(**function, Function::Layer(_)) => "a layer",
            Self::Function(_) => "a function",
            Self::Clue => "the clue",
            Self::Cases(cases) => cases.first().map_or("nothing", |(_, value)| value.describe()),
        }
    }
}

/// The variables in force, innermost first.
#[derive(Clone, Default)]
pub struct Scope(Option<Rc<Binding>>);

struct Binding {
    name: Name,
    value: Value,
    outer: Scope,
}

impl Scope {
    pub fn with(&self, name: &Name, value: Value) -> Self {
        Self(Some(Rc::new(Binding { name: Arc::clone(name), value, outer: self.clone() })))
    }

    pub fn bindings(&self) -> impl Iterator<Item = (&str, &Value)> {
        std::iter::successors(self.0.as_deref(), |binding| binding.outer.0.as_deref())
            .map(|binding| (&*binding.name, &binding.value))
    }
}

impl Drop for Scope {
    /// Unlinks in a loop, since a long chain of bindings would overflow the stack.
    fn drop(&mut self) {
        while let Some(mut binding) = self.0.take().and_then(Rc::into_inner) {
            self.0 = binding.outer.0.take();
        }
    }
}
