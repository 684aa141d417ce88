//! Loops, their filters, and the unpacking of their variables.

use super::value::ListItem;
use super::{Fault, Scope, Unrolled, Unroller, Value};
use crate::formula::Truth;
use crate::rules::language::syntax::{Clause, Comprehension, LoopTarget, Sequence};

/// What to do on each round of a loop, given its variables and the condition for it to happen.
pub(super) type Body<'b, 'a> = &'b mut dyn FnMut(&mut Unroller<'a>, &Scope, Truth) -> Unrolled<()>;

impl<'a> Unroller<'a> {
    pub(super) fn comprehension(&mut self, loops: &Comprehension, scope: &Scope) -> Unrolled {
        let source = self.eval(&loops.source, scope)?;
        let mark = (loops.sequence == Sequence::Generator).then_some(self.raises.len());
        let put_off = |u: &mut Self| mark.map_or(Vec::new(), |mark| u.raises.split_off(mark));
        let mut items = Vec::new();
        self.rounds(loops, &source, scope, Truth::TRUE, &mut |u, scope, present| {
            let value = u.guarded(present, |u| u.eval(&loops.element, scope))?;
            let raises = put_off(u);
            items.push(ListItem { present, value, raises: u.by_fault(&raises) });
            Ok(())
        })?;
        let raises = put_off(self);
        let raises = self.by_fault(&raises);
        items.push(ListItem { present: Truth::FALSE, value: Value::never(), raises });
        self.list(loops.sequence, items)
    }

    /// Runs `body` for each round of the loops, the first of which reads `source`.
    pub(super) fn rounds(
        &mut self,
        loops: &Comprehension,
        source: &Value,
        scope: &Scope,
        guard: Truth,
        body: Body<'_, 'a>,
    ) -> Unrolled<()> {
        self.within(&loops.source, |u| {
            u.run_loop((&loops.pattern, source), &loops.clauses, scope, guard, body)
        })
    }

    fn run_loop(
        &mut self,
        (pattern, source): (&LoopTarget, &Value),
        inner: &[Clause],
        scope: &Scope,
        guard: Truth,
        body: Body<'_, 'a>,
    ) -> Unrolled<()> {
        for item in self.guarded(guard, |u| u.stream(source))? {
            self.raise_when(guard, &item.raises);
            let guard = self.both(guard, item.present);
            if guard != Truth::FALSE {
                let scope = self.guarded(guard, |u| u.bind(pattern, item.value, scope))?;
                self.run_clauses(inner, &scope, guard, body)?;
            }
        }
        Ok(())
    }

    fn run_clauses(
        &mut self,
        clauses: &[Clause],
        scope: &Scope,
        mut guard: Truth,
        body: Body<'_, 'a>,
    ) -> Unrolled<()> {
        for (index, clause) in clauses.iter().enumerate() {
            match clause {
                Clause::If(test) => {
                    let passes = self.guarded(guard, |u| u.condition(test, scope))?;
                    guard = self.both(guard, passes);
                    if guard == Truth::FALSE {
                        return Ok(());
                    }
                }
                Clause::For(pattern, list) => {
                    let source = self.guarded(guard, |u| u.eval(list, scope))?;
                    return self.within(list, |u| {
                        u.run_loop((pattern, &source), &clauses[index + 1..], scope, guard, body)
                    });
                }
            }
        }
        body(self, scope, guard)
    }

    fn bind(&mut self, pattern: &LoopTarget, value: Value, scope: &Scope) -> Unrolled<Scope> {
        match pattern {
            LoopTarget::Name(name) => Ok(scope.with(name, value)),
            LoopTarget::Unpack { parts, starred } => {
                let values = self.unpack(&value, parts.len(), *starred)?;
                let mut pairs = parts.iter().zip(values);
                pairs.try_fold(scope.clone(), |scope, (part, value)| self.bind(part, value, &scope))
            }
        }
    }

    fn unpack(
        &mut self,
        list: &Value,
        count: usize,
        starred: Option<usize>,
    ) -> Unrolled<Vec<Value>> {
        let items = self.items(list)?;
        let is_fixed = items.iter().all(|item| item.present == Truth::TRUE);
        if is_fixed && items.len() == count && starred.is_none() {
            return Ok(items.into_iter().map(|item| item.value).collect());
        }
        let (length, count) = (self.length(&items)?, count as i64);
        let fits = match starred {
            Some(_) => self.f.at_least(length, count - 1),
            None => self.f.equal(length, count),
        };
        let mark = self.raises.len();
        let star = starred.map_or(count, |place| place as i64);
        let mut values = Vec::new();
        for place in 0..count {
            let index = self.f.constant(if place > star { place - count } else { place });
            values.push(if place == star {
                let stop = (place + 1 < count).then(|| self.f.constant(place + 1 - count));
                let rest = self.slice(&items, Some(index), stop, 1)?;
                self.list(Sequence::List, rest)?
            } else {
                self.pick(&items, index)?
            });
        }
        // Drop the index errors: they arise only if the length is wrong, which is raised instead.
        self.raises.truncate(mark);
        self.raise(!fits, Fault::Unpacking);
        Ok(values)
    }
}
