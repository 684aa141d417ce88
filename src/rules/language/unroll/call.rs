//! Calls of functions, the file's own and the built-in ones.

use super::list::stored;
use super::value::{Function, ListItem};
use super::{Scope, Unrolled, Unroller, Value, wrong_type};
use crate::formula::{LayerId, Operation, Truth};
use crate::grid::{Layer, On, Place};
use crate::rules::language::syntax::{Argument, Expr, ExprForm, Lambda};
use crate::rules::language::vocabulary::{Builtin, Signature};

#[derive(Default)]
pub(super) struct Arguments<'k> {
    by_place: Vec<Value>,
    by_keyword: Vec<(&'k str, Value)>,
}

impl Arguments<'_> {
    fn named(&self, name: &str) -> Option<&Value> {
        self.by_keyword.iter().find(|(keyword, _)| *keyword == name).map(|(_, value)| value)
    }

    fn fit(&self, name: &str, signature: &Signature) -> Unrolled<()> {
        let keywords = self.by_keyword.iter().map(|&(keyword, _)| keyword);
        Ok(signature.admit(name, self.by_place.len(), keywords)?)
    }

    /// The scope for a function's body: `outer`, with each parameter bound to its argument.
    pub(super) fn bound_to(&self, lambda: &Lambda, outer: &Scope) -> Unrolled<Scope> {
        self.fit("the function", &Signature::exactly(lambda.parameters.len()))?;
        let pairs = lambda.parameters.iter().zip(&self.by_place);
        Ok(pairs.fold(outer.clone(), |scope, (name, value)| scope.with(name, value.clone())))
    }
}

impl Unroller<'_> {
    pub(super) fn call_with(
        &mut self,
        callee: &Expr,
        given: &[Argument],
        scope: &Scope,
    ) -> Unrolled {
        let (callee, arguments) = (self.eval(callee, scope)?, self.arguments(given, scope)?);
        self.call(&callee, &arguments)
    }

    pub(super) fn arguments<'k>(
        &mut self,
        given: &'k [Argument],
        scope: &Scope,
    ) -> Unrolled<Arguments<'k>> {
        let mut arguments = Arguments::default();
        for Argument { keyword, value: expr } in given {
            let value = self.eval(expr, scope)?;
            match (keyword, &expr.form) {
                (Some(keyword), _) => arguments.by_keyword.push((keyword, value)),
                (None, ExprForm::Spread(_)) => {
                    arguments.by_place.extend(self.spread(&value).map_err(|r| r.at(expr))?);
                }
                (None, _) => arguments.by_place.push(value),
            }
        }
        Ok(arguments)
    }

    fn spread(&mut self, list: &Value) -> Unrolled<Vec<Value>> {
        let items = self.items(list)?;
        if items.iter().any(|item| item.present != Truth::TRUE) {
            let message = "`*` in a call needs a list whose length does not depend on the grid";
            return Err(message.to_owned().into());
        }
        Ok(items.into_iter().map(|item| item.value).collect())
    }

    pub(super) fn apply(&mut self, function: &Value, argument: &Value) -> Unrolled {
        self.call(function, &Arguments { by_place: vec![argument.clone()], by_keyword: Vec::new() })
    }

    fn call(&mut self, callee: &Value, arguments: &Arguments) -> Unrolled {
        self.for_each_case(callee, |u, callee| {
            let Value::Function(function) = callee else {
                return Err(wrong_type("a function", callee));
            };
            u.spend(1 + arguments.by_place.len() / 2)?;
            match **function {
                Function::Builtin(builtin) => u.builtin(builtin, arguments),
                Function::Closure(ref lambda, ref outer) => u.closure(lambda, outer, arguments),
                Function::Layer(id) => u.read_layer(id, arguments),
            }
        })
    }

    /// `shaded(c)`, `track(a, b)` or `total()`.
    fn read_layer(&mut self, id: LayerId, arguments: &Arguments) -> Unrolled {
        let Layer { ref name, on, .. } = *self.f.layer(id);
        arguments.fit(name, &Signature::exactly(on.arity()))?;
        let number = |u: &mut Self, place: Place| Ok(Value::Number(u.f.layer_at(id, place)));
        match &arguments.by_place[..] {
            [cell] => self.at_cell(cell, |u, cell| number(u, cell.into())),
            [Value::Cell(a), Value::Cell(b)] if !on.has(Place::pair(*a, *b), self.f.grid()) => {
                let wanted = if on == On::Sides { "share a side" } else { "touch" };
                Err(format!("`{name}` is on cells that {wanted}, and {a} and {b} do not").into())
            }
            // If the cells depend on the grid, two that are not neighbours read as off.
            [a, b] => self.at_cell(a, |u, a| {
                u.at_cell(b, |u, b| match Place::pair(a, b) {
                    pair if on.has(pair, u.f.grid()) => number(u, pair),
                    _ => Ok(u.integer(Layer::OFF)),
                })
            }),
            _ => number(self, Place::Grid),
        }
    }

    fn closure(&mut self, lambda: &Lambda, outer: &Scope, arguments: &Arguments) -> Unrolled {
        let result = self.eval(&lambda.body, &arguments.bound_to(lambda, outer)?)?;
        // A lambda that captures variables may not be returned, which bounds chains of captures.
        let is_lambda = |value: &&Value| matches!(value, Value::Function(f) if f.has_variables());
        if let Some(function) = result.alternatives().find(is_lambda) {
            return Err(wrong_type("a number, cell or list", function).at(&lambda.body));
        }
        Ok(result)
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &Arguments) -> Unrolled {
        arguments.fit(builtin.name(), &builtin.signature())?;
        let given = &arguments.by_place[..];
        let start = given.get(1).or(arguments.named("start"));
        match builtin {
            Builtin::Digit | Builtin::Value | Builtin::Row | Builtin::Col => {
                self.at_cell(&given[0], |u, cell| Ok(u.about_cell(builtin, cell)))
            }
            Builtin::Box | Builtin::Place => self.at_cell(&given[0], |u, c| u.in_box(builtin, c)),
            Builtin::Back => self.along(&given[0], |u, step| u.direction(step.back())),
            Builtin::Near => self.near(&given[0], &given[1]),
            Builtin::Ray => self.ray(&given[0], &given[1]),
            Builtin::Run => self.run(&given[0], &given[1]),
            Builtin::Same => self.same(&given[0], &given[1]).map(Value::Truth),
            Builtin::Regions => self.count_regions(&given[0]),
            Builtin::Connected => self.is_connected(&given[0]),
            Builtin::Groups => self.count_groups(&given[0]),
            Builtin::Group => self.group(&given[0], &given[1]),
            Builtin::ReachesRim => self.reaches_rim(&given[0]),
            Builtin::Linked => self.linked(&given[0], &given[1]),
            Builtin::IsLoop => self.is_loop(&given[0]),
            Builtin::IsPath => self.is_path(&given[0], &given[1], &given[2]),
            Builtin::Along => self.cells_along(&given[0], &given[1]),
            Builtin::Any => self.find(&given[0], Self::truthy).map(Value::Truth),
            Builtin::All => self.every(&given[0]),
            Builtin::Sum => self.sum(&given[0], start),
            Builtin::Prod => self.product(&given[0], start),
            Builtin::Len => self.for_each_case(&given[0], Self::len),
            Builtin::Min => self.min_or_max(Operation::Min, arguments),
            Builtin::Max => self.min_or_max(Operation::Max, arguments),
            Builtin::Abs => self.abs(&given[0]),
            Builtin::Range => self.range_of(given),
            Builtin::Zip => self.zip(given),
            Builtin::Distinct => self.variety(&given[0]),
            Builtin::Takewhile => self.take_while(&given[0], &given[1]),
        }
    }

    fn every(&mut self, list: &Value) -> Unrolled {
        let exception = self.find(list, |u, member| Ok(!u.truthy(member)?))?;
        Ok(Value::Truth(!exception))
    }

    fn len(&mut self, list: &Value) -> Unrolled {
        match stored(list)? {
            list if list.is_fixed => Ok(self.integer(list.items.len() as i64)),
            list => self.length(&list.items).map(Value::Number),
        }
    }

    fn min_or_max(&mut self, which: Operation, arguments: &Arguments) -> Unrolled {
        let items = match &arguments.by_place[..] {
            [list] => self.items(list)?,
            several => several.iter().cloned().map(ListItem::always).collect(),
        };
        self.extreme(which, &items, arguments.named("key"), arguments.named("default"))
    }

    fn abs(&mut self, value: &Value) -> Unrolled {
        let term = self.number(value)?;
        self.absolute(term).map(Value::Number)
    }

    fn range_of(&mut self, given: &[Value]) -> Unrolled {
        let mut bounds = [0, 0, 1].map(|default| self.f.constant(default));
        for (bound, value) in bounds[usize::from(given.len() == 1)..].iter_mut().zip(given) {
            *bound = self.number(value)?;
        }
        self.range(bounds[0], bounds[1], bounds[2])
    }
}
