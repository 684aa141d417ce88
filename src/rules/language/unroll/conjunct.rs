//! Splits what a kind requires into parts that can each be broken, worded and marked alone.
//!
//! An error breaks a clue just as a false part does, so in `a and b` the part `b` needs no guard
//! that `a` holds.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::comprehension::Body;
use super::value::Function;
use super::{Raise, Scope, Unrolled, Unroller, Value};
use crate::formula::{Node, Term, Truth, Unknown, Walk};
use crate::grid::Cell;
use crate::rules::language::Mistake;
use crate::rules::language::syntax::{Argument, Comprehension, Connective, Expr, ExprForm};
use crate::rules::language::vocabulary::Builtin;

pub struct Conjunct {
    /// Whether the part holds, and raises no error.
    pub holds: Truth,
    /// What the part says, without the filters and branches that lead to it.
    pub claim: Truth,
    pub raises: Vec<Raise>,
    /// The cells to mark when it is broken.
    pub cells: Vec<Cell>,
    /// The variables of the loops around it, up to the first call of a defined function.
    pub scope: Scope,
}

/// How a part was reached.
#[derive(Clone, Copy)]
struct Route<'s> {
    /// The condition under which the part applies.
    guard: Truth,
    /// Whether it must be true, or under a `not`, false.
    wanted: bool,
    scope: &'s Scope,
    /// The scope at the outermost call of a defined function, if there was one.
    caller: Option<&'s Scope>,
}

#[derive(Default)]
struct Parts {
    demands: Vec<Conjunct>,
    /// How many parts there are, including those left out of `demands` because they always hold.
    count: usize,
}

impl<'a> Unroller<'a> {
    pub fn demands(&mut self, expr: &Expr) -> Result<Vec<Conjunct>, Mistake> {
        let scope = &Scope::default();
        let route = Route { guard: Truth::TRUE, wanted: true, scope, caller: None };
        let (demands, _) = self.apart(expr, |u| {
            let mut parts = Parts::default();
            u.split(expr, route, &mut parts)?;
            let is_whole = parts.count <= 1;
            u.add_part(Truth::TRUE, route, &mut parts)?;
            u.mark_cells(&mut parts.demands, is_whole)?;
            Ok(parts.demands)
        })?;
        Ok(demands)
    }

    fn split(&mut self, expr: &Expr, route: Route, parts: &mut Parts) -> Unrolled<()> {
        if route.guard == Truth::FALSE {
            return Ok(());
        }
        self.within(expr, |u| match &expr.form {
            ExprForm::Not(inner) => u.split(inner, Route { wanted: !route.wanted, ..route }, parts),
            ExprForm::Logic(how, operands) if (*how == Connective::And) == route.wanted => {
                u.split_each(operands, route, parts)
            }
            ExprForm::If { test, then, otherwise } => {
                let test = u.guarded(route.guard, |u| u.condition(test, route.scope))?;
                for (taken, arm) in [(test, then), (!test, otherwise)] {
                    let guard = u.both(route.guard, taken);
                    u.split(arm, Route { guard, ..route }, parts)?;
                }
                Ok(())
            }
            ExprForm::Call(callee, arguments) => {
                u.split_call(expr, callee, arguments, route, parts)
            }
            _ => u.keep_whole(expr, route, parts),
        })
    }

    fn split_each(&mut self, operands: &[Expr], route: Route, parts: &mut Parts) -> Unrolled<()> {
        for operand in operands {
            let before = parts.demands.len();
            self.split(operand, route, parts)?;
            if parts.demands[before..].iter().any(|demand| demand.holds == Truth::FALSE) {
                break;
            }
        }
        Ok(())
    }

    fn split_call(
        &mut self,
        call: &Expr,
        callee: &Expr,
        arguments: &[Argument],
        route: Route,
        parts: &mut Parts,
    ) -> Unrolled<()> {
        let ExprForm::Name(name) = &callee.form else { return self.keep_whole(call, route, parts) };
        let Value::Function(function) = self.look_up(name, route.scope)? else {
            return self.keep_whole(call, route, parts);
        };
        let universal = if route.wanted { Builtin::All } else { Builtin::Any };
        match (&*function, arguments) {
            (Function::Closure(lambda, outer), _) => {
                let given = self.guarded(route.guard, |u| u.arguments(arguments, route.scope))?;
                let scope = &given.bound_to(lambda, outer)?;
                let caller = route.caller.or(Some(route.scope));
                self.split(&lambda.body, Route { scope, caller, ..route }, parts)
            }
            (
                &Function::Builtin(builtin),
                [
                    Argument {
                        keyword: None,
                        value: Expr { form: ExprForm::Comprehension(loops), .. },
                    },
                ],
            ) if builtin == universal => self.split_loops(loops, route, parts),
            _ => self.keep_whole(call, route, parts),
        }
    }

    fn split_loops(
        &mut self,
        loops: &Comprehension,
        route: Route,
        parts: &mut Parts,
    ) -> Unrolled<()> {
        let source = self.guarded(route.guard, |u| u.eval(&loops.source, route.scope))?;
        let body: Body<'_, 'a> =
            &mut |u, scope, guard| u.split(&loops.element, Route { guard, scope, ..route }, parts);
        self.rounds(loops, &source, route.scope, route.guard, body)
    }

    fn keep_whole(&mut self, expr: &Expr, route: Route, parts: &mut Parts) -> Unrolled<()> {
        let truth = self.guarded(route.guard, |u| u.condition(expr, route.scope))?;
        self.add_part(if route.wanted { truth } else { !truth }, route, parts)
    }

    /// Adds a part, which is also broken by any error that was met since the previous part.
    fn add_part(&mut self, claim: Truth, route: Route, parts: &mut Parts) -> Unrolled<()> {
        parts.count += 1;
        let raises = std::mem::take(&mut self.raises);
        let raises = self.by_fault(&raises);
        let is_met = self.f.implies(route.guard, claim);
        let holds = self.f.all(raises.iter().map(|raise| !raise.when).chain([is_met]));
        if holds == Truth::TRUE {
            return Ok(());
        }
        self.spend(20 + route.scope.bindings().count())?;
        let cells = route.scope.bindings().filter_map(|(_, value)| match value {
            Value::Cell(cell) => Some(*cell),
            _ => None,
        });
        let scope = route.caller.unwrap_or(route.scope).clone();
        parts.demands.push(Conjunct { holds, claim, raises, cells: cells.collect(), scope });
        Ok(())
    }
}

/// Which cells a part marks.
impl Unroller<'_> {
    /// Chooses the cells that each broken part marks: mainly those that its loop variables name,
    /// and those of the clue that it reads. `is_whole` says that the expression was not split.
    fn mark_cells(&mut self, demands: &mut [Conjunct], is_whole: bool) -> Unrolled<()> {
        let own = self.clue.map_or(&[][..], |subject| &subject.clue.cells);
        let values = self.values.iter().flat_map(|values| values.iter());
        let valued: FxHashMap<Term, Cell> = values.map(|(cell, &term)| (term, cell)).collect();
        self.spend(valued.len() / 8)?;
        for demand in demands {
            self.spend(own.len())?;
            if is_whole && !own.is_empty() && demand.scope.bindings().next().is_none() {
                demand.cells = own.to_vec();
                continue;
            }
            let read = self.cells_read(demand.holds, &valued)?;
            let mut cells: BTreeSet<Cell> = demand.cells.iter().copied().collect();
            cells.extend(own.iter().filter(|cell| read.contains(cell)));
            if cells.is_empty() || read.len() <= 2 {
                cells.extend(read);
            }
            demand.cells =
                if cells.is_empty() { own.to_vec() } else { cells.into_iter().collect() };
        }
        Ok(())
    }

    /// The cells that a truth reads. A cell's value counts as that cell alone, not as all the cells
    /// that it is worked out from.
    fn cells_read(
        &mut self,
        truth: Truth,
        valued: &FxHashMap<Term, Cell>,
    ) -> Unrolled<BTreeSet<Cell>> {
        let (mut cells, mut walk) = (BTreeSet::new(), Walk::new([Node::Truth(truth)]));
        while let Some(node) = walk.pop() {
            let value_of = match node {
                Node::Term(term) if self.f.range(term).single().is_none() => valued.get(&term),
                _ => None,
            };
            let mut operands = 0;
            match (self.f.unknown(node), value_of) {
                (Some(Unknown::Digit(cell)), _) | (None, Some(&cell)) => cells.extend([cell]),
                (Some(Unknown::Same(a, b)), _) => cells.extend([a, b]),
                (Some(Unknown::Layer(_, place)), _) => cells.extend(place.cells()),
                (None, None) => self.f.operands(node, |operand| {
                    operands += 1;
                    walk.push(operand);
                }),
            }
            self.spend(operands)?;
        }
        Ok(cells)
    }
}
