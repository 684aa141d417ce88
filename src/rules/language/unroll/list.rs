//! Lists whose members depend on the grid: making, reading and lining them up.

use std::rc::Rc;

use super::value::{List, ListItem};
use super::{Fault, Unrolled, Unroller, Value, wrong_type};
use crate::formula::{Operation, Term, Truth};
use crate::rules::language::limits;
use crate::rules::language::syntax::Sequence;

/// Making lists.
impl Unroller<'_> {
    pub(super) fn list(&mut self, sequence: Sequence, mut items: Vec<ListItem>) -> Unrolled {
        items.retain(|item| item.present != Truth::FALSE || !item.raises.is_empty());
        let mut depth = 1;
        for value in items.iter().flat_map(|item| item.value.alternatives()) {
            self.spend(1)?;
            match value {
                Value::List(inner) if inner.sequence != Sequence::Generator => {
                    depth = depth.max(inner.depth + 1);
                }
                Value::Function(function) if !function.has_variables() => {}
                // Python evaluates generators and closures late, after loop variables change.
                Value::List(_) | Value::Function(_) => {
                    return Err(wrong_type("a number, cell or list as a member", value));
                }
                _ => {}
            }
        }
        if depth > limits::LIST_DEPTH {
            let limit = limits::LIST_DEPTH;
            return Err(format!("lists are nested too deeply; the limit is {limit}").into());
        }
        let is_fixed = items.iter().all(|item| item.present == Truth::TRUE);
        let readings = Vec::new().into();
        Ok(Value::List(Rc::new(List { sequence, items, is_fixed, depth, readings })))
    }

    pub(super) fn list_of<T>(
        &mut self,
        things: impl IntoIterator<Item = T>,
        mut value: impl FnMut(&mut Self, T) -> Unrolled,
    ) -> Unrolled {
        let items = things.into_iter().map(|thing| value(self, thing).map(ListItem::always));
        let items = items.collect::<Unrolled<_>>()?;
        self.list(Sequence::List, items)
    }

    pub(super) fn concatenate(&mut self, a: &Value, b: &Value) -> Unrolled {
        let (first, second) = (stored(a)?, stored(b)?);
        if first.sequence != second.sequence {
            return Err(wrong_type(a.describe(), b));
        }
        self.list(first.sequence, [&first.items[..], &second.items[..]].concat())
    }

    pub(super) fn repeat(&mut self, list: &Value, count: &Value) -> Unrolled {
        let (list, count) = (stored(list)?, self.number(count)?);
        let (zero, mut items) = (self.f.constant(0), Vec::new());
        for round in self.count_up(zero, count, 1)? {
            self.spend(list.items.len())?;
            for item in &list.items {
                items.push(ListItem::when(
                    self.both(round.present, item.present),
                    item.value.clone(),
                ));
            }
        }
        self.list(list.sequence, items)
    }

    pub(super) fn range(&mut self, start: Term, stop: Term, stride: Term) -> Unrolled {
        self.for_each_integer(stride, |u, stride| {
            if stride == 0 {
                u.raise(Truth::TRUE, Fault::Stride);
                return Ok(Value::never());
            }
            let sign = stride.signum();
            let (start, stop) = (u.affine(sign, start, 0)?, u.affine(sign, stop, 0)?);
            let mut items = u.count_up(start, stop, stride.abs())?;
            for item in items.iter_mut().filter(|_| sign < 0) {
                let number = u.number(&item.value)?;
                item.value = Value::Number(u.affine(sign, number, 0)?);
            }
            u.list(Sequence::List, items)
        })
    }

    /// A rising range, as each constant that may be in it, with the condition for it to be.
    fn count_up(&mut self, start: Term, stop: Term, stride: i64) -> Unrolled<Vec<ListItem>> {
        let is_anchored = self.known(start).is_some();
        let pace = if is_anchored { usize::try_from(stride).unwrap_or(usize::MAX) } else { 1 };
        let candidates = (self.f.range(start).low()..self.f.range(stop).high()).step_by(pace);
        let length = candidates.size_hint().0;
        if length > limits::RANGE {
            let limit = limits::RANGE;
            let problem = format!("this range is too large: it could have {length} members");
            return Err(format!("{problem}, and the limit is {limit}").into());
        }
        let (mut items, mut present) = (Vec::new(), Truth::TRUE);
        for integer in candidates {
            self.spend(2)?;
            let number = self.f.constant(integer);
            let is_short = self.less(number, stop);
            let is_reached =
                if is_anchored { present } else { self.is_stepped_on(start, stride, number)? };
            present = self.both(is_reached, is_short);
            items.push(ListItem::when(present, Value::Number(number)));
        }
        Ok(items)
    }

    /// Whether counting up from `start` in strides comes to `number`.
    pub(super) fn is_stepped_on(
        &mut self,
        start: Term,
        stride: i64,
        number: Term,
    ) -> Unrolled<Truth> {
        let has_started = self.at_most(start, number);
        if stride == 1 {
            return Ok(has_started);
        }
        let (gap, stride) = (self.linear(&[(1, number), (-1, start)])?, self.f.constant(stride));
        let rest = self.operate(Operation::Remainder, gap, stride)?;
        let is_in_step = self.f.equal(rest, 0);
        Ok(self.both(has_started, is_in_step))
    }
}

/// The list in `value`. A generator is refused, as it cannot be measured, indexed or read again.
pub(super) fn stored(value: &Value) -> Unrolled<&List> {
    match value {
        Value::List(list) if list.sequence != Sequence::Generator => Ok(list),
        _ => Err(wrong_type("a list", value)),
    }
}

/// Reading lists.
impl Unroller<'_> {
    /// The items of a list, for a caller that may stop early and so must raise their errors itself.
    pub(super) fn stream(&mut self, value: &Value) -> Unrolled<Vec<ListItem>> {
        match value {
            Value::List(list) => {
                self.spend(1 + list.items.len())?;
                self.note_reading(list)?;
                Ok(list.items.clone())
            }
            Value::Cases(_) => {
                let lists = self.for_each_case(value, |_, one| match one {
                    Value::List(_) => Ok(one.clone()),
                    _ => Err(wrong_type("a list", one)),
                })?;
                let Value::Cases(cases) = lists else { return self.stream(&lists) };
                let mut all = Vec::new();
                for (test, list) in cases.iter() {
                    for mut item in self.guarded(*test, |u| u.stream(list))? {
                        item.present = self.both(*test, item.present);
                        for raise in &mut item.raises {
                            raise.when = self.both(*test, raise.when);
                        }
                        all.push(item);
                    }
                }
                Ok(all)
            }
            _ => Err(wrong_type("a list", value)),
        }
    }

    /// The items of a list that is read to its end.
    pub(super) fn items(&mut self, value: &Value) -> Unrolled<Vec<ListItem>> {
        let mut items = self.stream(value)?;
        items.iter_mut().for_each(|item| self.raises.append(&mut item.raises));
        items.retain(|item| item.present != Truth::FALSE);
        Ok(items)
    }

    /// Refuses a second reading of a generator, unless the two are in opposite arms of a branch.
    /// Python would find it empty the second time, which no setter intends.
    fn note_reading(&mut self, list: &List) -> Unrolled<()> {
        if list.sequence != Sequence::Generator {
            return Ok(());
        }
        let mut readings = list.readings.borrow_mut();
        self.spend(readings.len() * self.guards.len())?;
        let excludes = |then: &Vec<Truth>| self.guards.iter().any(|&now| then.contains(&!now));
        if !readings.iter().all(excludes) {
            let message = "this reads a loop a second time; put the loop in square brackets";
            return Err(message.to_owned().into());
        }
        readings.push(self.guards.clone());
        Ok(())
    }

    pub(super) fn has_members(&mut self, items: &[ListItem]) -> Unrolled<Truth> {
        self.spend(items.len())?;
        let leading = self.leading(items);
        let openers = items.first().into_iter().chain(&items[leading..]);
        Ok(self.f.any(openers.map(|item| item.present)))
    }

    pub(super) fn length(&mut self, items: &[ListItem]) -> Unrolled<Term> {
        let one = self.f.constant(1);
        self.total(items.iter().map(|item| (item.present, one)).collect())
    }

    /// The sum of the terms that are present. A term that is present only if an earlier one is, as
    /// along a run, is nested in that one's branch, so that the bounds allow only totals of
    /// prefixes.
    pub(super) fn total(&mut self, parts: Vec<(Truth, Term)>) -> Unrolled<Term> {
        let root = (Truth::TRUE, self.f.constant(0));
        let mut branches: Vec<(Truth, Vec<Term>)> = Vec::new();
        for (present, term) in parts.into_iter().rev().chain([root]) {
            self.spend(1)?;
            let mut terms = branches.pop_if(|top| top.0 == present).map_or(Vec::new(), |top| top.1);
            terms.push(term);
            while let Some((inner, addends)) = branches.pop_if(|top| self.narrows(top.0, present)) {
                if inner == present {
                    terms.extend(addends);
                } else {
                    let (test, subtotal) = (self.beyond(inner, present), self.add_up(&addends)?);
                    terms.push(self.f.either(test, subtotal, 0));
                }
            }
            branches.push((present, terms));
        }
        self.add_up(&branches[0].1)
    }
}

/// Lining lists up.
impl Unroller<'_> {
    /// The length of the longest prefix in which each item is present only if all before it are.
    pub(super) fn leading(&self, items: &[ListItem]) -> usize {
        let gap = items.windows(2).position(|pair| !self.narrows(pair[1].present, pair[0].present));
        gap.map_or(items.len(), |last| last + 1)
    }

    /// Each item's index on the grids where it is present.
    pub(super) fn positions(&mut self, items: &[ListItem]) -> Unrolled<Vec<Term>> {
        self.spend(items.len())?;
        let leading = self.leading(items);
        let mut positions: Vec<Term> = (0..leading).map(|i| self.f.constant(i as i64)).collect();
        if leading < items.len() {
            let (mut possible, mut certain) = (self.length(&items[..leading])?, 0);
            for item in &items[leading..] {
                self.spend(2)?;
                positions.push(self.f.plus(possible, certain));
                if item.present == Truth::TRUE {
                    certain += 1;
                } else {
                    let one = self.f.either(item.present, 1, 0);
                    possible = self.f.plus(possible, one);
                }
            }
        }
        Ok(positions)
    }

    /// The same list without gaps: item `i` is whichever member has index `i` on the actual grid.
    pub(super) fn packed(&mut self, items: Vec<ListItem>) -> Unrolled<Vec<ListItem>> {
        if self.leading(&items) == items.len() {
            return Ok(items);
        }
        let (positions, length) = (self.positions(&items)?, self.length(&items)?);
        let (mut slots, mut present) = (Vec::new(), Truth::TRUE);
        for slot in 0..items.len() {
            self.spend(items.len() - slot)?;
            let index = self.f.constant(slot as i64);
            let is_filled = self.less(index, length);
            present = self.both(present, is_filled);
            let mut cases = Vec::new();
            for (item, &position) in items.iter().zip(&positions).skip(slot) {
                let is_here = self.equal_numbers(position, index);
                cases.push((self.both(item.present, is_here), item.value.clone()));
            }
            slots.push(ListItem::when(present, self.merge(cases)?));
        }
        Ok(slots)
    }

    pub(super) fn zip(&mut self, lists: &[Value]) -> Unrolled {
        let streams: Vec<_> =
            lists.iter().map(|list| self.stream(list)).collect::<Unrolled<_>>()?;
        self.raise_while_zipping(&streams)?;
        let mut columns = Vec::new();
        for mut stream in streams {
            stream.retain(|item| item.present != Truth::FALSE);
            columns.push(self.packed(stream)?);
        }
        let (mut rows, mut present) = (Vec::new(), Truth::TRUE);
        for index in 0..columns.iter().map(Vec::len).min().unwrap_or(0) {
            let in_all = self.f.all(columns.iter().map(|column| column[index].present));
            present = self.narrowed(present, in_all);
            let members =
                columns.iter().map(|column| ListItem::always(column[index].value.clone()));
            rows.push(ListItem::when(present, self.list(Sequence::Tuple, members.collect())?));
        }
        self.list(Sequence::List, rows)
    }

    /// Raises only the errors that Python's `zip` would reach. It asks its lists in turn for their
    /// next member, and stops at the first that has none.
    fn raise_while_zipping(&mut self, streams: &[Vec<ListItem>]) -> Unrolled<()> {
        for (own, stream) in streams.iter().enumerate() {
            for (at, item) in stream.iter().enumerate().filter(|(_, i)| !i.raises.is_empty()) {
                let (given, mut is_asked) = (self.length(&stream[..at])?, Truth::TRUE);
                for (other, rival) in streams.iter().enumerate().filter(|(i, _)| *i != own) {
                    let length = self.length(rival)?;
                    let lasts = match other < own {
                        true => self.less(given, length),
                        false => self.at_most(given, length),
                    };
                    is_asked = self.both(is_asked, lasts);
                }
                self.raise_when(is_asked, &item.raises);
            }
        }
        Ok(())
    }

    pub(super) fn take_while(&mut self, test: &Value, list: &Value) -> Unrolled {
        let stream = self.stream(list)?;
        let has_gaps = self.leading(&stream) < stream.len();
        let (mut taken, mut is_reading, mut last) = (Vec::new(), Truth::TRUE, Truth::TRUE);
        for item in stream {
            self.raise_when(is_reading, &item.raises);
            let is_tested = self.both(is_reading, item.present);
            if is_tested == Truth::FALSE {
                continue;
            }
            let verdict = self.guarded(is_tested, |u| u.apply(test, &item.value))?;
            let passes = self.truthy(&verdict)?;
            let is_wanted = self.both(item.present, passes);
            last = self.narrowed(if has_gaps { is_reading } else { last }, is_wanted);
            taken.push(ListItem::when(last, item.value));
            let goes_on = self.f.implies(item.present, passes);
            is_reading = self.both(is_reading, goes_on);
        }
        self.list(Sequence::List, taken)
    }
}
