//! The functions that boil a list down to one value.

use super::value::ListItem;
use super::{Fault, Unrolled, Unroller, Value};
use crate::formula::{Operation, Term, Truth, Values};
use crate::rules::language::syntax::Arithmetic;

impl Unroller<'_> {
    /// Whether some member passes `test`. Reading stops at the first that does.
    pub(super) fn find(
        &mut self,
        list: &Value,
        mut test: impl FnMut(&mut Self, &Value) -> Unrolled<Truth>,
    ) -> Unrolled<Truth> {
        let (mut hits, mut is_reading, mut counted) = (Vec::new(), Truth::TRUE, 0);
        for item in self.stream(list)? {
            if !item.raises.is_empty() {
                let has_stopped = self.f.any(hits[counted..].iter().copied());
                (is_reading, counted) = (self.both(is_reading, !has_stopped), hits.len());
                self.raise_when(is_reading, &item.raises);
            }
            let passes = test(self, &item.value)?;
            hits.push(self.both(item.present, passes));
        }
        Ok(self.f.any(hits))
    }

    pub(super) fn sum(&mut self, list: &Value, start: Option<&Value>) -> Unrolled {
        let items = self.items(list)?;
        let start = start.cloned().unwrap_or_else(|| self.integer(0));
        self.for_each_case(&start, |u, start| {
            if let Value::List(_) = start {
                return u.join(start, &items);
            }
            let parts = u.numbers(&items)?;
            let total = Value::Number(u.total(parts)?);
            u.arithmetic(Arithmetic::Plus, start, &total)
        })
    }

    /// `sum(lists, [])`.
    fn join(&mut self, start: &Value, lists: &[ListItem]) -> Unrolled {
        let start = super::list::stored(start)?;
        let mut joined = start.items.clone();
        for list in lists {
            for item in self.items(&list.value)? {
                joined.push(ListItem::when(self.both(list.present, item.present), item.value));
            }
        }
        self.list(start.sequence, joined)
    }

    pub(super) fn product(&mut self, list: &Value, start: Option<&Value>) -> Unrolled {
        let mut items = self.items(list)?;
        items.extend(start.cloned().map(ListItem::always));
        let parts = self.numbers(&items)?;
        let factors = parts.into_iter().map(|(present, n)| self.f.either(present, n, 1)).collect();
        let product = self.fold(factors, |u, a, b| u.calculate(Arithmetic::Times, a, b))?;
        Ok(product.map_or_else(|| self.integer(1), Value::Number))
    }

    /// The least or the greatest item, the first of those that tie.
    pub(super) fn extreme(
        &mut self,
        which: Operation,
        items: &[ListItem],
        key: Option<&Value>,
        default: Option<&Value>,
    ) -> Unrolled {
        let best = if key.is_none() && items.iter().all(|item| item.value.is_numeric()) {
            self.extreme_number(which, items)?
        } else {
            self.extreme_by(which, items, key)?
        };
        let has_members = self.has_members(items)?;
        let Some(default) = default else {
            self.raise(!has_members, Fault::Empty);
            return Ok(best);
        };
        self.merge(vec![(has_members, best), (!has_members, default.clone())])
    }

    fn extreme_number(&mut self, which: Operation, items: &[ListItem]) -> Unrolled {
        let parts = self.numbers(items)?;
        let Some(range) = self.joint_range(&parts) else { return Ok(Value::never()) };
        let harmless = if which == Operation::Max { range.low() } else { range.high() };
        let terms = parts.into_iter().map(|(present, n)| self.f.either(present, n, harmless));
        let terms = terms.collect();
        let best = self.fold(terms, |u, a, b| u.operate(which, a, b))?;
        Ok(best.map_or_else(Value::never, Value::Number))
    }

    fn extreme_by(
        &mut self,
        which: Operation,
        items: &[ListItem],
        key: Option<&Value>,
    ) -> Unrolled {
        let (mut best, mut record, mut has_best) = (Value::never(), Value::never(), Truth::FALSE);
        for ListItem { present, value, .. } in items {
            let score = match key {
                Some(key) => self.guarded(*present, |u| u.apply(key, value))?,
                None => value.clone(),
            };
            let is_better = match which {
                Operation::Max => self.precedes(&record, &score)?,
                _ => self.precedes(&score, &record)?,
            };
            let is_welcome = self.f.implies(has_best, is_better);
            let wins = self.both(*present, is_welcome);
            best = self.merge(vec![(wins, value.clone()), (!wins, best)])?;
            record = self.merge(vec![(wins, score), (!wins, record)])?;
            has_best = self.f.any([has_best, *present]);
        }
        Ok(best)
    }

    /// How many different members a list has.
    pub(super) fn variety(&mut self, list: &Value) -> Unrolled {
        let items = self.items(list)?;
        if !items.iter().all(|item| item.value.is_numeric()) {
            return self.count_classes(&items, Self::equal).map(Value::Number);
        }
        let parts = self.numbers(&items)?;
        let count = match self.joint_range(&parts) {
            Some(range) if range.count() <= items.len() as u64 => self.count_used(&parts, range)?,
            _ => self.count_classes(&items, Self::equal)?,
        };
        if self.known(count).is_none() {
            self.varieties.insert(count, items);
        }
        Ok(Value::Number(count))
    }

    fn count_used(&mut self, parts: &[(Truth, Term)], range: Values) -> Unrolled<Term> {
        let mut used = Vec::new();
        for integer in range.iter() {
            self.spend(parts.len())?;
            let (constant, mut holders) = (self.f.constant(integer), Vec::new());
            for &(present, term) in parts {
                let holds = self.equal_numbers(term, constant);
                holders.push(self.both(present, holds));
            }
            used.push(self.f.any(holders));
        }
        Ok(self.f.count(used))
    }

    /// How many items are not `alike` any before them.
    pub(super) fn count_classes(
        &mut self,
        items: &[ListItem],
        mut alike: impl FnMut(&mut Self, &Value, &Value) -> Unrolled<Truth>,
    ) -> Unrolled<Term> {
        let mut firsts = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let mut demands = vec![item.present];
            for earlier in &items[..index] {
                let is_alike = alike(self, &earlier.value, &item.value)?;
                demands.push(!self.both(earlier.present, is_alike));
            }
            firsts.push(self.f.all(demands));
        }
        Ok(self.f.count(firsts))
    }

    fn numbers(&mut self, items: &[ListItem]) -> Unrolled<Vec<(Truth, Term)>> {
        items.iter().map(|item| Ok((item.present, self.number(&item.value)?))).collect()
    }

    fn joint_range(&self, parts: &[(Truth, Term)]) -> Option<Values> {
        parts.iter().map(|&(_, term)| self.f.range(term)).reduce(Values::union)
    }

    /// Combines terms pair by pair, which keeps the formula shallow.
    fn fold(
        &mut self,
        mut terms: Vec<Term>,
        mut combine: impl FnMut(&mut Self, Term, Term) -> Unrolled<Term>,
    ) -> Unrolled<Option<Term>> {
        while terms.len() > 1 {
            let combined = terms.chunks(2).map(|pair| match *pair {
                [a, b] => combine(self, a, b),
                _ => Ok(pair[0]),
            });
            terms = combined.collect::<Unrolled<_>>()?;
        }
        Ok(terms.pop())
    }
}
