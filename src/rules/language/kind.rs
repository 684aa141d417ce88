//! The rule of a kind that is written in the language.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::declarations::Declarations;
use super::look::WrittenLook;
use super::syntax::{Expr, Name, Template};
use super::unroll::{Conjunct, LiveText, Scope, StatedClue, Unroller, Value};
use super::{Mistake, defect};
use crate::formula::{Evaluation, Knowledge, Term, Truth};
use crate::grid::{Cell, CellMap, Fragments, Grid, LayerValues, Position};
use crate::rules::{Clue, ClueError, Complaint, Figure, Rule, Rulebook, Statement, Usage};

pub struct DefinedRule {
    pub declarations: Arc<Declarations>,
    pub conditions: Vec<WrittenRequirement>,
    /// The expression for the value of the cell `c`, if the kind changes values.
    pub value: Option<Expr>,
    pub text: Vec<Template>,
    /// The source text of `require` and `value`, shown if the kind has no `text`.
    pub source: String,
    pub show: Vec<Message>,
    pub defaults: BTreeMap<Name, Expr>,
    pub look: WrittenLook,
}

pub struct WrittenRequirement {
    pub require: Expr,
    pub fail: Option<Message>,
}

pub struct Message {
    pub template: Template,
    /// The variables that it reads.
    pub needs: Vec<Name>,
}

impl Message {
    /// `None` where a variable that it reads is not in scope.
    fn phrase(&self, unroller: &mut Unroller, scope: &Scope) -> Result<Option<LiveText>, Mistake> {
        let is_bound = |needed: &Name| scope.bindings().any(|(name, _)| name == &**needed);
        self.needs.iter().all(is_bound).then(|| unroller.phrase(&self.template, scope)).transpose()
    }
}

/// The longest rule text, in bytes, that is quoted in a conflict when the kind has no `fail`.
const BRIEF: usize = 140;

impl DefinedRule {
    fn unroller<'a>(&'a self, book: &'a mut Rulebook, clue: &'a Clue) -> Unroller<'a> {
        Unroller::new(book, &self.declarations, Some(StatedClue { clue, defaults: &self.defaults }))
    }

    fn unroll(&self, clue: &Clue, s: &mut Statement) -> Result<(), Mistake> {
        // Report mistakes in the text's blanks here, since the rules panel cannot.
        for paragraph in &self.text {
            self.unroller(s.book(), clue).phrase(paragraph, &Scope::default())?;
        }
        let reminder = self.text.first().and_then(Template::plain).filter(|t| t.len() <= BRIEF);
        let reminder = reminder.map_or(String::new(), |text| format!(": {text}")).into();
        for condition in &self.conditions {
            self.require(condition, clue, &reminder, s)?;
        }
        if self.value.is_some() {
            s.book().inspect_values();
        }
        self.show.iter().try_for_each(|line| self.show(line, clue, s))
    }

    fn require(
        &self,
        condition: &WrittenRequirement,
        clue: &Clue,
        reminder: &Arc<str>,
        s: &mut Statement,
    ) -> Result<(), Mistake> {
        let name: Arc<str> = clue.to_string().into();
        for demand in self.unroller(s.book(), clue).demands(&condition.require)? {
            let Conjunct { holds, claim, raises, cells, scope } = demand;
            let phrase = match &condition.fail {
                Some(fail) => fail.phrase(&mut self.unroller(s.book(), clue), &scope)?,
                None => None,
            };
            let kept_distinct = s.cells_kept_distinct(claim).unwrap_or_default();
            let (name, reminder) = (Arc::clone(&name), Arc::clone(reminder));
            s.require(holds, &cells, move |e| {
                let raised = raises.iter().find(|raise| e.truth(raise.when) == Some(true));
                let repeat = e.repeats(&kept_distinct).into_iter().next();
                let repeat = repeat.map(|(digit, cells)| {
                    Complaint::at(cells, format!("{digit} repeats in {name}"))
                });
                let found = repeat.or_else(|| defect::complaint(claim, e));
                let found = found.unwrap_or_else(|| format!("{name} is broken{reminder}").into());
                let message = match (raised, &phrase) {
                    (Some(raise), _) => format!("{name} is broken: {}", raise.fault.describe()),
                    (_, Some(phrase)) => phrase.say(e),
                    _ => found.message,
                };
                Complaint { cells: found.cells, message }
            });
        }
        Ok(())
    }

    /// Each cell's value, from the values that the rules before this one have left.
    fn change_values(
        &self,
        value: &Expr,
        clue: &Clue,
        book: &mut Rulebook,
    ) -> Result<CellMap<Term>, Mistake> {
        let grid = book.formula.grid().clone();
        let mut values = CellMap::from_fn(grid.shape, |_| book.formula.constant(0));
        let mut valueless = BTreeMap::new();
        for cell in grid.cells() {
            let scope = Scope::default().with(&"c".into(), Value::Cell(cell));
            let (term, raises) = self.unroller(book, clue).number_of(value, &scope)?;
            values[cell] = term;
            valueless.extend((raises != Truth::FALSE).then_some((cell, raises)));
        }
        book.valueless = valueless;
        if std::mem::replace(&mut book.values_may_change, true) {
            (book.values, book.values_clue) = (None, None);
        }
        Ok(values)
    }

    /// Adds an inspector line. It is worked out for each cell if it reads `c`, and otherwise once.
    fn show(&self, line: &Message, clue: &Clue, s: &mut Statement) -> Result<(), Mistake> {
        let cells: Vec<Cell> = match &clue.cells[..] {
            [] => s.grid().cells().collect(),
            own => own.iter().copied().unique().collect(),
        };
        let sharing = if line.needs.is_empty() { cells.len().max(1) } else { 1 };
        for cells in cells.chunks(sharing) {
            let scope = Scope::default().with(&"c".into(), Value::Cell(cells[0]));
            let phrase = self.unroller(s.book(), clue).phrase(&line.template, &scope)?;
            s.inspect(cells, move |e| vec![phrase.say(e)]);
        }
        Ok(())
    }

    /// A paragraph with its blanks filled in as on an empty grid.
    fn filled(&self, paragraph: &Template, clue: &Clue, grid: &Grid) -> Option<String> {
        let mut book = Rulebook::blank(grid);
        let phrase = self.unroller(&mut book, clue).phrase(paragraph, &Scope::default()).ok()?;
        let knowledge = Knowledge {
            candidates: CellMap::from_fn(grid.shape, |_| grid.digits),
            fragments: Fragments::new(grid, &Position::empty(grid.shape), []),
            layers: LayerValues::default(),
        };
        Some(phrase.say(&Evaluation::new(&book.formula, &knowledge)))
    }
}

impl Rule for DefinedRule {
    fn text(&self, clue: &Clue, grid: &Grid) -> Vec<String> {
        let words = |text: &Template| text.plain().or_else(|| self.filled(text, clue, grid));
        if self.text.is_empty() {
            return vec![format!("{}: {}", clue.kind.name, self.source)];
        }
        self.text.iter().filter_map(words).collect()
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        Ok(self.unroll(clue, s).map_err(|mistake| mistake.in_definition(&clue.kind.name))?)
    }

    fn values(&self, clue: &Clue, s: &mut Statement) -> Result<Option<CellMap<Term>>, ClueError> {
        let values = self.value.as_ref().map(|value| self.change_values(value, clue, s.book()));
        Ok(values.transpose().map_err(|mistake| mistake.in_definition(&clue.kind.name))?)
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        self.look.figures(clue)
    }

    fn usage(&self) -> Option<Usage> {
        Some(self.implied_usage())
    }
}
