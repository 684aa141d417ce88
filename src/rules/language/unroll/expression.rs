//! What each form of expression comes to.

use std::rc::Rc;
use std::sync::Arc;

use super::value::{Function, ListItem};
use super::{Scope, Unrolled, Unroller, Value, wrong_type};
use crate::formula::Truth;
use crate::grid::{On, Purpose};
use crate::rules::Field;
use crate::rules::language::syntax::{
    Arithmetic, Comparison, Connective, Expr, ExprForm, Sequence,
};
use crate::rules::language::vocabulary::{Builtin, Predefined};
use crate::spelling::suggest;

impl Unroller<'_> {
    pub(super) fn eval(&mut self, expr: &Expr, scope: &Scope) -> Unrolled {
        self.within(expr, |u| match &expr.form {
            ExprForm::Integer(integer) => Ok(u.integer(*integer)),
            ExprForm::Flag(flag) => Ok(Value::Truth((*flag).into())),
            ExprForm::Name(name) => u.look_up(name, scope),
            ExprForm::Field(owner, name) => u.field(owner, name, scope),
            ExprForm::Signed(sign, operand) => u.signed(*sign, operand, scope),
            ExprForm::Not(operand) => u.condition(operand, scope).map(|truth| Value::Truth(!truth)),
            ExprForm::Arithmetic(first, rest) => u.operations(first, rest, scope),
            ExprForm::Comparison(first, rest) => u.comparisons(first, rest, scope),
            ExprForm::Logic(how, operands) => {
                u.logic(*how, operands, |u, expr| u.eval(expr, scope))
            }
            ExprForm::If { test, then, otherwise } => u.conditional([test, then, otherwise], scope),
            ExprForm::Display(sequence, members) => u.display(*sequence, members, scope),
            ExprForm::Spread(list) => u.eval(list, scope),
            ExprForm::Comprehension(loops) => u.comprehension(loops, scope),
            ExprForm::Index(list, index) => u.subscript(list, index, scope),
            ExprForm::Slice(list, bounds) => u.slice_by(list, bounds, scope),
            ExprForm::Call(callee, arguments) => u.call_with(callee, arguments, scope),
            ExprForm::Lambda(lambda) => {
                Ok(Function::Closure(Arc::clone(lambda), scope.clone()).into())
            }
        })
    }

    /// Whether an expression is true. Only its truth is wanted, so `and` and `or` need not return
    /// one of their operands as they do in Python.
    pub(super) fn condition(&mut self, expr: &Expr, scope: &Scope) -> Unrolled<Truth> {
        let value = match &expr.form {
            ExprForm::Logic(how, operands) => self.within(expr, |u| {
                u.logic(*how, operands, |u, expr| u.condition(expr, scope).map(Value::Truth))
            }),
            _ => self.eval(expr, scope),
        };
        self.truthy(&value?).map_err(|refusal| refusal.at(expr))
    }

    pub(super) fn truthy(&mut self, value: &Value) -> Unrolled<Truth> {
        Ok(match value {
            Value::Truth(truth) => *truth,
            Value::Number(term) => {
                let zero = self.f.constant(0);
                !self.equal_numbers(*term, zero)
            }
            Value::List(list) if list.sequence != Sequence::Generator => {
                self.has_members(&list.items)?
            }
            Value::Cases(cases) => {
                self.spend(cases.len())?;
                let mut ways = Vec::new();
                for (test, value) in cases.iter() {
                    let truth = self.truthy(value)?;
                    ways.push(self.both(*test, truth));
                }
                self.f.any(ways)
            }
            Value::Function(function) if self.is_unread_layer(function) => {
                return Err(wrong_type("a layer's number, such as `shaded(c)`", value));
            }
            Value::Cell(_) | Value::List(_) | Value::Function(_) | Value::Clue => Truth::TRUE,
        })
    }

    /// Whether it is a layer whose bare name is refused as a truth, being a slip for `name(c)`.
    /// Hidden layers on cells (`[unknown]`) are exempt: they are true, like Python's functions.
    fn is_unread_layer(&self, function: &Function) -> bool {
        let &Function::Layer(id) = function else { return false };
        (self.f.layer(id).on, self.f.layer(id).purpose) != (On::Cells, Purpose::Hidden)
    }

    fn signed(&mut self, sign: i64, operand: &Expr, scope: &Scope) -> Unrolled {
        let operand = self.eval(operand, scope)?;
        let term = self.number(&operand)?;
        self.linear(&[(sign, term)]).map(Value::Number)
    }

    fn operations(&mut self, first: &Expr, rest: &[(Arithmetic, Expr)], scope: &Scope) -> Unrolled {
        let mut result = self.eval(first, scope)?;
        for (operator, operand) in rest {
            let operand = self.eval(operand, scope)?;
            result = self.arithmetic(*operator, &result, &operand)?;
        }
        Ok(result)
    }

    /// `a < b < c` stops at the first link that fails.
    fn comparisons(
        &mut self,
        first: &Expr,
        rest: &[(Comparison, Expr)],
        scope: &Scope,
    ) -> Unrolled {
        let (mut left, mut so_far) = (self.eval(first, scope)?, Truth::TRUE);
        for (comparison, right) in rest {
            if so_far == Truth::FALSE {
                break;
            }
            let link = self.guarded(so_far, |u| {
                let right = u.eval(right, scope)?;
                u.compare(*comparison, &std::mem::replace(&mut left, right.clone()), &right)
            })?;
            so_far = self.both(so_far, link);
        }
        Ok(Value::Truth(so_far))
    }

    /// Python's `and` or `or`: the first operand that settles the answer, or else the last.
    fn logic(
        &mut self,
        how: Connective,
        operands: &[Expr],
        mut eval: impl FnMut(&mut Self, &Expr) -> Unrolled,
    ) -> Unrolled {
        let (mut reached, mut seen) = (Truth::TRUE, Vec::new());
        for operand in operands {
            if let Some(&(_, goes_on, _)) = seen.last() {
                reached = self.both(reached, goes_on);
            }
            if reached == Truth::FALSE {
                break;
            }
            let value = self.guarded(reached, |u| eval(u, operand))?;
            let truth = self.truthy(&value)?;
            seen.push((reached, if how == Connective::And { truth } else { !truth }, value));
        }
        if seen.iter().all(|(.., value)| matches!(value, Value::Truth(_))) {
            let throughout = self.f.all(seen.iter().map(|&(_, goes_on, _)| goes_on));
            return Ok(Value::Truth(if how == Connective::And { throughout } else { !throughout }));
        }
        let last = seen.pop().map(|(reached, _, value)| (reached, value));
        let stops = seen.into_iter().map(|(reached, on, value)| (self.both(reached, !on), value));
        let cases = stops.chain(last).collect();
        self.merge(cases)
    }

    fn conditional(&mut self, [test, then, otherwise]: [&Expr; 3], scope: &Scope) -> Unrolled {
        let test = self.condition(test, scope)?;
        let mut cases = Vec::new();
        for (guard, arm) in [(test, then), (!test, otherwise)] {
            if guard != Truth::FALSE {
                cases.push((guard, self.guarded(guard, |u| u.eval(arm, scope))?));
            }
        }
        self.merge(cases)
    }

    fn display(&mut self, sequence: Sequence, members: &[Expr], scope: &Scope) -> Unrolled {
        let mut items = Vec::new();
        for member in members {
            let value = self.eval(member, scope)?;
            match member.form {
                ExprForm::Spread(_) => items.extend(self.items(&value)?),
                _ => items.push(ListItem::always(value)),
            }
        }
        self.list(sequence, items)
    }
}

/// Names.
impl Unroller<'_> {
    pub(super) fn look_up(&mut self, name: &str, scope: &Scope) -> Unrolled {
        let mut passed = 0;
        let bound = scope.bindings().inspect(|_| passed += 1).find(|(bound, _)| *bound == name);
        self.spend(passed / 8)?;
        if let Some((_, value)) = bound {
            return Ok(value.clone());
        }
        if name == "value" && self.values.is_some() {
            // Use the values already worked out for every cell, even if `value` is defined.
            return Ok(Function::Builtin(Builtin::Value).into());
        }
        if let Some(lambda) = self.declarations.functions.get(name) {
            return Ok(Function::Closure(Arc::clone(lambda), Scope::default()).into());
        }
        if let Some(layer) = self.declarations.layers.get(name) {
            return Ok(Function::Layer(self.f.declare(layer.clone())).into());
        }
        match Predefined::named(name).ok_or_else(|| format!("unknown name `{name}`"))? {
            Predefined::Function(builtin) => Ok(Function::Builtin(builtin).into()),
            Predefined::Clue => Ok(Value::Clue),
            Predefined::Size => Ok(self.integer(self.f.grid().size() as i64)),
            Predefined::Digits => {
                self.list_of(self.f.grid().digits.iter(), |u, digit| Ok(u.integer(digit.number())))
            }
            Predefined::Grid => self.cells(self.f.grid().cells().collect::<Vec<_>>()),
            Predefined::Rows => self.lines(|cell| cell.row),
            Predefined::Cols => self.lines(|cell| cell.col),
            Predefined::Boxes => self.boxes(),
            Predefined::Blocks => {
                self.list_of(self.f.grid().blocks().collect::<Vec<_>>(), |u, block| u.cells(block))
            }
            Predefined::Direction(step) => self.direction(step),
            Predefined::Directions(steps) => self.list_of(steps, |u, &step| u.direction(step)),
        }
    }

    fn field(&mut self, owner: &Expr, name: &str, scope: &Scope) -> Unrolled {
        let owner = self.eval(owner, scope)?;
        if let Some(other) = owner.alternatives().find(|owner| !matches!(owner, Value::Clue)) {
            return Err(wrong_type("`clue` before the dot", other));
        }
        let subject = self.clue.ok_or_else(|| {
            "there is no `clue` here, since this is worked out once for all clues".to_owned()
        })?;
        let clue = subject.clue;
        match (clue.fields.get(name), subject.defaults.get(name)) {
            _ if name == "cells" => self.cells(clue.cells.iter().copied()),
            (Some(field), _) => self.field_value(field),
            (None, Some(default)) => self.eval(default, &Scope::default()),
            (None, None) => {
                let nearest =
                    suggest(name, clue.fields.keys().map(String::as_str).chain(["cells"]));
                Err(format!("{clue} has no field `{name}`{nearest}").into())
            }
        }
    }

    fn field_value(&mut self, field: &Field) -> Unrolled {
        match field {
            Field::Integer(integer) => self.checked_integer(*integer),
            Field::Flag(flag) => Ok(Value::Truth((*flag).into())),
            Field::List(fields) => self.list_of(fields, Self::field_value),
            Field::Text(text) => {
                self.spend(text.len())?;
                self.text_field(field)
            }
        }
    }

    fn text_field(&mut self, field: &Field) -> Unrolled {
        if let Some(cells) = field.as_cells() {
            return match cells.iter().find(|&&cell| !self.f.grid().is_playable(cell)) {
                Some(cell) => Err(format!("this field names {cell}, which is off the grid").into()),
                None => self.cells(cells),
            };
        }
        let problem = || "wrong type: this field is text, and not cells or directions".to_owned();
        self.list_of(field.as_directions().ok_or_else(problem)?, Self::direction)
    }
}

impl From<Function> for Value {
    fn from(function: Function) -> Self {
        Self::Function(Rc::new(function))
    }
}
