//! Indexes and slices, where both the list and the bounds may depend on the grid.

use super::list::stored;
use super::value::{List, ListItem};
use super::{Fault, Scope, Unrolled, Unroller, Value};
use crate::formula::{Operation, Term, Truth};
use crate::rules::language::syntax::Expr;

impl Unroller<'_> {
    pub(super) fn subscript(&mut self, list: &Expr, index: &Expr, scope: &Scope) -> Unrolled {
        let (list, index) = (self.eval(list, scope)?, self.bound(index, scope)?);
        self.for_each_case(&list, |u, list| u.index(stored(list)?, index))
    }

    pub(super) fn slice_by(
        &mut self,
        list: &Expr,
        bounds: &[Option<Expr>; 3],
        scope: &Scope,
    ) -> Unrolled {
        let (list, mut terms) = (self.eval(list, scope)?, [None; 3]);
        for (term, bound) in terms.iter_mut().zip(bounds) {
            *term = bound.as_ref().map(|bound| self.bound(bound, scope)).transpose()?;
        }
        let [start, stop, stride] = terms;
        let stride = stride.unwrap_or_else(|| self.f.constant(1));
        self.for_each_case(&list, |u, list| {
            let list = stored(list)?;
            u.for_each_integer(stride, |u, stride| {
                let items = u.slice(&list.items, start, stop, stride)?;
                u.list(list.sequence, items)
            })
        })
    }

    fn bound(&mut self, expr: &Expr, scope: &Scope) -> Unrolled<Term> {
        let value = self.eval(expr, scope)?;
        self.number(&value).map_err(|refusal| refusal.at(expr))
    }

    fn index(&mut self, list: &List, index: Term) -> Unrolled {
        if let Some(index) = self.known(index).filter(|_| list.is_fixed) {
            let index = if index < 0 { index + list.items.len() as i64 } else { index };
            let item = usize::try_from(index).ok().and_then(|index| list.items.get(index));
            self.raise(item.is_none().into(), Fault::Index);
            return Ok(item.map_or_else(Value::never, |item| item.value.clone()));
        }
        self.pick(&list.items, index)
    }

    pub(super) fn pick(&mut self, items: &[ListItem], index: Term) -> Unrolled {
        let (range, mut cases) = (self.f.range(index), Vec::new());
        let from_end = self.affine(-1, index, -1)?;
        if range.high() >= 0 {
            cases.extend(self.at_position(items, index)?);
        }
        if range.low() < 0 {
            cases.extend(self.at_position(&reversed(items), from_end)?);
        }
        let exists = if let [(only, _)] = cases[..] {
            only
        } else {
            let length = self.length(items)?;
            let (ahead, behind) = (self.less(index, length), self.less(from_end, length));
            let ahead = if range.high() < 0 { Truth::TRUE } else { ahead };
            self.both(ahead, if range.low() >= 0 { Truth::TRUE } else { behind })
        };
        self.raise(!exists, Fault::Index);
        self.merge(cases)
    }

    /// The items that may be at `index`, each with the condition for it to be there.
    fn at_position(&mut self, items: &[ListItem], index: Term) -> Unrolled<Vec<(Truth, Value)>> {
        let mut cases = Vec::new();
        for (item, position) in items.iter().zip(self.positions(items)?) {
            let is_there = self.equal_numbers(position, index);
            cases.push((self.both(item.present, is_there), item.value.clone()));
        }
        cases.retain(|&(test, _)| test != Truth::FALSE);
        Ok(cases)
    }

    pub(super) fn slice(
        &mut self,
        items: &[ListItem],
        start: Option<Term>,
        stop: Option<Term>,
        stride: i64,
    ) -> Unrolled<Vec<ListItem>> {
        if stride == 0 {
            self.raise(Truth::TRUE, Fault::Stride);
            return Ok(Vec::new());
        }
        if stride < 0 {
            // Index i of a list is index -1 - i of its reverse.
            let mut mirror =
                |bound: Option<Term>| bound.map(|b| self.affine(-1, b, -1)).transpose();
            let (start, stop) = (mirror(start)?, mirror(stop)?);
            return self.slice(&reversed(items), start, stop, -stride);
        }
        if start.is_none() && stop.is_none() && stride == 1 {
            return self.spend(items.len()).map(|()| items.to_vec());
        }
        let start = start.unwrap_or_else(|| self.f.constant(0));
        let start = self.counted_from_front(items, start)?;
        let stop = stop.map(|stop| self.counted_from_front(items, stop)).transpose()?;
        let has_gaps = self.known(start).is_none() || self.leading(items) < items.len();
        let (mut kept, mut last) = (Vec::new(), Truth::TRUE);
        for (item, position) in items.iter().zip(self.positions(items)?) {
            self.spend(2)?;
            let is_reached = self.is_stepped_on(start, stride, position)?;
            let is_short = stop.map_or(Truth::TRUE, |stop| self.less(position, stop));
            let is_within = self.both(is_reached, is_short);
            if is_within != Truth::FALSE {
                let present = self.both(item.present, is_within);
                last = if has_gaps { present } else { self.narrowed(last, present) };
                kept.push(ListItem::when(last, item.value.clone()));
            }
        }
        Ok(kept)
    }

    /// A slice's bound as an index of at least 0.
    fn counted_from_front(&mut self, items: &[ListItem], bound: Term) -> Unrolled<Term> {
        let is_negative = self.f.less(bound, 0);
        if is_negative == Truth::FALSE {
            return Ok(bound);
        }
        let (length, zero) = (self.length(items)?, self.f.constant(0));
        let wrapped = self.add_up(&[bound, length])?;
        let clamped = self.operate(Operation::Max, wrapped, zero)?;
        Ok(self.f.either(is_negative, clamped, bound))
    }
}

fn reversed(items: &[ListItem]) -> Vec<ListItem> {
    items.iter().rev().cloned().collect()
}
