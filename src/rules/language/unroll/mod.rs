//! From trees to formulas.
//!
//! Unrolling runs an expression on every way of filling the grid at once. A number is a term. A
//! list is all the members that it may have, each with the condition for it to be present. Both
//! arms of an undecided branch are run. Where Python would raise an error, the formula carries on
//! with some value, and the condition for that error is recorded as a [`Raise`].

mod branch;
mod call;
mod compare;
mod comprehension;
mod conjunct;
mod expression;
mod geometry;
mod graph;
mod list;
mod live_text;
mod number;
mod reduce;
mod subscript;
mod value;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

pub use conjunct::Conjunct;
pub use live_text::LiveText;
pub use value::{Scope, Value};

use self::value::ListItem;
use super::declarations::Declarations;
use super::syntax::{Expr, Name};
use super::{Mistake, Site, limits};
use crate::formula::{Formula, Term, Truth};
use crate::grid::{Cell, CellMap};
use crate::rules::{Clue, Rulebook};

pub struct Unroller<'a> {
    f: &'a mut Formula,
    values: Option<&'a CellMap<Term>>,
    valueless: &'a BTreeMap<Cell, Truth>,
    /// The steps spent so far, counted over the whole puzzle.
    steps: &'a mut usize,
    declarations: &'a Declarations,
    clue: Option<StatedClue<'a>>,
    /// The errors met so far that are not yet attached to a requirement or a result.
    raises: Vec<Raise>,
    /// The tests of the branches around the expression in hand.
    guards: Vec<Truth>,
    depth: usize,
    /// For each term that counts the different members of a list, that list.
    varieties: FxHashMap<Term, Vec<ListItem>>,
}

/// The clue that is being stated.
#[derive(Clone, Copy)]
pub struct StatedClue<'a> {
    pub clue: &'a Clue,
    /// The kind's values for the fields that the clue leaves out.
    pub defaults: &'a BTreeMap<Name, Expr>,
}

/// An error that Python would raise on some grids.
#[derive(Clone, Copy)]
pub struct Raise {
    pub when: Truth,
    pub fault: Fault,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// Sorts first and so is the one reported, since a line cut short by a fork may cause others.
    Fork,
    Index,
    Division,
    Empty,
    Unpacking,
    Stride,
    Type,
    Valueless,
}

impl Fault {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Fork => "the line that it follows has two ways on",
            Self::Index => "it points past the end of a list",
            Self::Division => "it divides by zero",
            Self::Empty => "it takes the least or greatest of nothing",
            Self::Unpacking => "a list has the wrong length for it",
            Self::Stride => "it counts in steps of zero",
            Self::Type => "it meets a value of the wrong type",
            Self::Valueless => "a cell's value cannot be worked out",
        }
    }
}

/// A mistake being passed up the calls. It takes the site of the innermost expression it leaves.
pub struct UnrollError {
    site: Option<Box<Site>>,
    message: String,
    is_of_type: bool,
}

type Unrolled<T = Value> = Result<T, UnrollError>;

impl From<String> for UnrollError {
    fn from(message: String) -> Self {
        Self { site: None, message, is_of_type: false }
    }
}

impl UnrollError {
    fn of_type(problem: &str) -> Self {
        Self { is_of_type: true, ..format!("wrong type: {problem}").into() }
    }

    fn at(mut self, expr: &Expr) -> Self {
        self.site.get_or_insert_with(|| expr.site.clone().into());
        self
    }

    fn into_mistake(self, fallback: &Site) -> Mistake {
        self.site.as_deref().unwrap_or(fallback).mistake(self.message)
    }
}

fn wrong_type(expected: &str, found: &Value) -> UnrollError {
    let advice = match (expected, found) {
        ("a number", Value::Cell(_)) => "; a cell's number is `digit(c)` or `value(c)`",
        ("a list", Value::Cell(_)) => "; its parts are `row(c)` and `col(c)`",
        ("a list", _) if found.describe() == "a layer" => {
            "; list its cells, as in `[c for c in grid if shaded(c)]`"
        }
        _ => "",
    };
    UnrollError::of_type(&format!("expected {expected}, not {}{advice}", found.describe()))
}

impl<'a> Unroller<'a> {
    pub fn new(
        book: &'a mut Rulebook,
        declarations: &'a Declarations,
        clue: Option<StatedClue<'a>>,
    ) -> Self {
        Self {
            f: &mut book.formula,
            values: book.values.as_ref(),
            valueless: &book.valueless,
            steps: &mut book.unrolling_steps,
            declarations,
            clue,
            raises: Vec::new(),
            guards: Vec::new(),
            depth: 0,
            varieties: FxHashMap::default(),
        }
    }

    /// An expression's number, and the condition under which working it out raises an error.
    pub fn number_of(&mut self, expr: &Expr, scope: &Scope) -> Result<(Term, Truth), Mistake> {
        self.apart(expr, |u| u.eval(expr, scope).and_then(|value| u.number(&value)))
    }

    /// Whether an expression is true, and the condition under which it raises an error.
    pub fn truth_of(&mut self, expr: &Expr, scope: &Scope) -> Result<(Truth, Truth), Mistake> {
        self.apart(expr, |u| u.condition(expr, scope))
    }

    fn apart<T>(
        &mut self,
        expr: &Expr,
        work: impl FnOnce(&mut Self) -> Unrolled<T>,
    ) -> Result<(T, Truth), Mistake> {
        let mark = self.raises.len();
        let result = self.within(expr, work).map_err(|refusal| refusal.into_mistake(&expr.site))?;
        Ok((result, self.f.any(self.raises.drain(mark..).map(|raise| raise.when))))
    }

    /// Runs `work` one level deeper, within the limits. An error with no site is placed at `expr`.
    fn within<T>(
        &mut self,
        expr: &Expr,
        work: impl FnOnce(&mut Self) -> Unrolled<T>,
    ) -> Unrolled<T> {
        self.depth += 1;
        let result = self.spend(1).and_then(|()| work(self));
        self.depth -= 1;
        result.and_then(|result| self.spend(0).map(|()| result)).map_err(|refusal| refusal.at(expr))
    }

    /// Charges for work that is about to be done, and refuses it if any limit is passed.
    fn spend(&mut self, steps: usize) -> Unrolled<()> {
        *self.steps = self.steps.saturating_add(steps);
        let (problem, limit, unit) = if *self.steps > limits::STEPS {
            ("this unrolls past the budget", limits::STEPS, "steps for a puzzle")
        } else if self.f.weight() > limits::WEIGHT {
            ("this unrolls past the budget", limits::WEIGHT, "formula parts for a puzzle")
        } else if self.f.depth() > limits::FORMULA_DEPTH {
            ("this unrolls past the budget", limits::FORMULA_DEPTH, "operations in one chain")
        } else if self.depth > limits::CALL_DEPTH {
            ("calls and loops are nested too deeply", limits::CALL_DEPTH, "levels")
        } else {
            return Ok(());
        };
        Err(format!("{problem}; the limit is {limit} {unit}").into())
    }

    fn raise(&mut self, when: Truth, fault: Fault) {
        if when != Truth::FALSE {
            self.raises.push(Raise { when, fault });
        }
    }
}
