//! Comparisons of numbers, cells and lists.

use itertools::{EitherOrBoth, Itertools};

use super::list::stored;
use super::value::ListItem;
use super::{UnrollError, Unrolled, Unroller, Value};
use crate::formula::{Term, Truth};
use crate::rules::language::syntax::Comparison;

impl Unroller<'_> {
    pub(super) fn compare(&mut self, how: Comparison, a: &Value, b: &Value) -> Unrolled<Truth> {
        if let Some(truth) = self.as_ban_on_repeats(how, a, b)? {
            return Ok(truth);
        }
        Ok(match how {
            Comparison::Equal => self.equal(a, b)?,
            Comparison::Unequal => !self.equal(a, b)?,
            Comparison::Less => self.precedes(a, b)?,
            Comparison::AtLeast => !self.precedes(a, b)?,
            Comparison::Greater => self.precedes(b, a)?,
            Comparison::AtMost => !self.precedes(b, a)?,
            Comparison::In => self.find(b, |u, member| u.equal(a, member))?,
            Comparison::NotIn => !self.find(b, |u, member| u.equal(a, member))?,
        })
    }

    /// Values of different types are unequal, as in Python.
    pub(super) fn equal(&mut self, a: &Value, b: &Value) -> Unrolled<Truth> {
        self.relate(a, b, |u, a, b| match (a, b) {
            (Value::Cell(a), Value::Cell(b)) => Ok((a == b).into()),
            (Value::List(_), Value::List(_)) => {
                let (a, b) = (stored(a)?, stored(b)?);
                if a.sequence != b.sequence {
                    return Ok(Truth::FALSE);
                }
                u.equal_lists(&a.items, &b.items)
            }
            _ if a.is_numeric() && b.is_numeric() => {
                let (a, b) = (u.number(a)?, u.number(b)?);
                Ok(u.equal_numbers(a, b))
            }
            (Value::Function(_), _) => Err(cannot_compare(a, b)),
            (_, Value::Function(_)) => Err(cannot_compare(b, a)),
            _ => Ok(matches!((a, b), (Value::Clue, Value::Clue)).into()),
        })
    }

    /// Cells come in reading order, and lists in the order of their first difference.
    pub(super) fn precedes(&mut self, a: &Value, b: &Value) -> Unrolled<Truth> {
        self.relate(a, b, |u, a, b| match (a, b) {
            (Value::Cell(a), Value::Cell(b)) => Ok((a < b).into()),
            (Value::List(x), Value::List(y)) if x.sequence == y.sequence => {
                u.list_precedes(&stored(a)?.items, &stored(b)?.items)
            }
            _ if a.is_numeric() && b.is_numeric() => {
                let (a, b) = (u.number(a)?, u.number(b)?);
                Ok(u.less(a, b))
            }
            _ => Err(cannot_compare(a, b)),
        })
    }

    pub(super) fn relate(
        &mut self,
        a: &Value,
        b: &Value,
        mut relation: impl FnMut(&mut Self, &Value, &Value) -> Unrolled<Truth>,
    ) -> Unrolled<Truth> {
        self.spend(1)?;
        let answer = self.for_each_pair((a, b), |u, a, b| relation(u, a, b).map(Value::Truth))?;
        self.truthy(&answer)
    }

    fn equal_lists(&mut self, a: &[ListItem], b: &[ListItem]) -> Unrolled<Truth> {
        let lengths = (self.length(a)?, self.length(b)?);
        let mut demands = vec![self.equal_numbers(lengths.0, lengths.1)];
        if demands[0] != Truth::FALSE {
            for (a, b) in self.packed(a.to_vec())?.iter().zip(self.packed(b.to_vec())?) {
                let alike = self.equal(&a.value, &b.value)?;
                demands.push(self.f.implies(a.present, alike));
            }
        }
        Ok(self.f.all(demands))
    }

    fn list_precedes(&mut self, a: &[ListItem], b: &[ListItem]) -> Unrolled<Truth> {
        self.spend(a.len() + b.len())?;
        let (mut ways, mut tied) = (Vec::new(), Truth::TRUE);
        for slot in self.packed(a.to_vec())?.into_iter().zip_longest(self.packed(b.to_vec())?) {
            match slot {
                _ if tied == Truth::FALSE => break,
                EitherOrBoth::Both(a, b) => {
                    let alike = self.equal(&a.value, &b.value)?;
                    let is_less = self.precedes(&a.value, &b.value)?;
                    let is_ahead = self.f.implies(a.present, is_less);
                    ways.push(self.f.all([tied, b.present, is_ahead]));
                    tied = self.f.all([tied, a.present, b.present, alike]);
                }
                EitherOrBoth::Left(_) => break,
                EitherOrBoth::Right(b) => {
                    ways.push(self.both(tied, b.present));
                    break;
                }
            }
        }
        Ok(self.f.any(ways))
    }

    /// Recognises `distinct(xs) == len(xs)` and the comparisons that say the same or the opposite.
    fn as_ban_on_repeats(
        &mut self,
        how: Comparison,
        a: &Value,
        b: &Value,
    ) -> Unrolled<Option<Truth>> {
        use Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        let (&Value::Number(a), &Value::Number(b)) = (a, b) else { return Ok(None) };
        let ban = match how {
            Equal | Unequal => self.ban_on_repeats(a, b)?.or(self.ban_on_repeats(b, a)?),
            AtLeast | Less => self.ban_on_repeats(a, b)?,
            AtMost | Greater => self.ban_on_repeats(b, a)?,
            _ => None,
        };
        Ok(ban.map(|ban| if matches!(how, Equal | AtLeast | AtMost) { ban } else { !ban }))
    }

    fn ban_on_repeats(&mut self, variety: Term, length: Term) -> Unrolled<Option<Truth>> {
        let Some(items) = self.varieties.get(&variety).cloned() else { return Ok(None) };
        if self.length(&items)? != length {
            return Ok(None);
        }
        if items.iter().all(|item| item.present == Truth::TRUE) {
            let terms = items.iter().map(|item| self.number(&item.value));
            let terms = terms.collect::<Unrolled<Vec<_>>>()?;
            return Ok(Some(self.f.distinct(terms)));
        }
        let mut clashes = Vec::new();
        for (index, a) in items.iter().enumerate() {
            for b in &items[..index] {
                let alike = self.equal(&a.value, &b.value)?;
                clashes.push(self.f.all([a.present, b.present, alike]));
            }
        }
        Ok(Some(!self.f.any(clashes)))
    }
}

fn cannot_compare(a: &Value, b: &Value) -> UnrollError {
    let (a, b) = (a.describe(), b.describe());
    let advice = match [&a, &b].iter().any(|sort| **sort == "a layer") {
        true => "; its number is read as in `shaded(c)` or `total()`",
        false => "",
    };
    UnrollError::of_type(&format!("{a} cannot be compared with {b}{advice}"))
}
