//! The values that a term may still take.

use std::fmt;

use itertools::Itertools;

use super::Operation;
use crate::english::listed;
use crate::grid::DigitSet;

/// A non-empty set of integers. One that spans more than 128 values is *wide*, and has no gaps.
/// Arithmetic may give too large a set, never too small a one, and is exact on single values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Values {
    low: i64,
    high: i64,
    /// Bit `i` stands for `low + i`. All are set in a wide range.
    bits: u128,
}

impl Values {
    const WIDTH: u64 = u128::BITS as u64;
    /// The most pairs of operands that an operation tries one by one.
    pub const MAX_PAIRS: u64 = 1024;

    pub fn only(value: i64) -> Self {
        Self { low: value, high: value, bits: 1 }
    }

    pub fn range(low: i64, high: i64) -> Self {
        let unused = (Self::WIDTH - 1).saturating_sub(high.abs_diff(low));
        Self { low, high, bits: u128::MAX >> unused }
    }

    pub fn of(values: impl IntoIterator<Item = i64>) -> Option<Self> {
        values.into_iter().map(Self::only).reduce(Self::union)
    }

    pub fn of_digits(digits: DigitSet) -> Option<Self> {
        Self::from_bits(0, digits.bits().into())
    }

    /// Bit `i` stands for `base + i`.
    pub(super) fn from_bits(base: i64, bits: u128) -> Option<Self> {
        let (first, last) = (bits.trailing_zeros(), bits.checked_ilog2()?);
        let (low, high) = (base + i64::from(first), base + i64::from(last));
        Some(Self { low, high, bits: bits >> first })
    }

    pub fn low(self) -> i64 {
        self.low
    }

    pub fn high(self) -> i64 {
        self.high
    }

    pub fn single(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    fn is_wide(self) -> bool {
        self.high.abs_diff(self.low) >= Self::WIDTH
    }

    fn is_gapless(self) -> bool {
        self.bits & self.bits.wrapping_add(1) == 0
    }

    pub fn count(self) -> u64 {
        if self.is_wide() {
            self.high.abs_diff(self.low).saturating_add(1)
        } else {
            self.bits.count_ones().into()
        }
    }

    pub fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
            && (self.is_wide() || self.bits >> value.abs_diff(self.low) & 1 == 1)
    }

    pub fn iter(self) -> impl Iterator<Item = i64> + Clone {
        std::iter::successors(Some(self.low), move |&value| {
            let rest = || if self.is_wide() { 1 } else { self.bits >> (value - self.low + 1) };
            (value < self.high).then(|| value + 1 + i64::from(rest().trailing_zeros()))
        })
    }

    pub fn union(self, other: Self) -> Self {
        let mut all = Self::range(self.low.min(other.low), self.high.max(other.high));
        if !all.is_wide() {
            all.bits = self.bits << (self.low - all.low) | other.bits << (other.low - all.low);
        }
        all
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        if low > high {
            return None;
        }
        let both = Self::range(low, high);
        if both.is_wide() {
            return Some(both);
        }
        let from_low =
            |set: Self| if set.is_wide() { set.bits } else { set.bits >> (low - set.low) };
        Self::from_bits(low, both.bits & from_low(self) & from_low(other))
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        let (Some(low), Some(high)) =
            (self.low.checked_add(other.low), self.high.checked_add(other.high))
        else {
            return Self::range(
                self.low.saturating_add(other.low),
                self.high.saturating_add(other.high),
            );
        };
        let mut sum = Self::range(low, high);
        let is_range = sum.is_wide() || self.is_gapless() && other.is_gapless();
        if !is_range {
            let (mut shifts, longer) = (self.bits.min(other.bits), self.bits.max(other.bits));
            sum.bits = 0;
            while shifts != 0 {
                sum.bits |= longer << shifts.trailing_zeros();
                shifts &= shifts - 1;
            }
        }
        sum
    }

    pub fn times(self, factor: i64) -> Self {
        match factor {
            1 => self,
            -1 if self.low != i64::MIN => {
                let bits = self.bits.reverse_bits() >> self.bits.leading_zeros();
                Self { low: -self.high, high: -self.low, bits }
            }
            _ => self.apply(Operation::Product, Self::only(factor)),
        }
    }

    pub fn apply(self, operation: Operation, other: Self) -> Self {
        if let Operation::Max | Operation::Min = operation {
            // The result is a member of one of the sets, between the results for their two ends.
            let ends = Self::range(
                operation.apply(self.low, other.low),
                operation.apply(self.high, other.high),
            );
            return self.union(other).intersection(ends).unwrap_or(ends);
        }
        if self.count().saturating_mul(other.count()) <= Self::MAX_PAIRS {
            let results =
                self.iter().flat_map(|a| other.iter().map(move |b| operation.apply(a, b)));
            return Self::of(results).expect("neither set is empty");
        }
        let corners = [self.low, self.high].map(|a| {
            Self::only(operation.apply(a, other.low))
                .union(Self::only(operation.apply(a, other.high)))
        });
        let Self { low, high, .. } = corners[0].union(corners[1]);
        let reach = self.low.saturating_abs().max(self.high.saturating_abs());
        match operation {
            Operation::Product | Operation::Max | Operation::Min => Self::range(low, high),
            Operation::Quotient if other.low > 0 || other.high < 0 => Self::range(low, high),
            Operation::Quotient => Self::range(-reach, reach),
            Operation::Remainder => {
                Self::range(other.low.saturating_add(1).min(0), other.high.saturating_sub(1).max(0))
            }
            Operation::Distance => Self::range(0, high),
        }
    }

    /// Whether this is at most `other`, if the answer is the same for all values of both.
    pub fn at_most(self, other: Self) -> Option<bool> {
        if self.high <= other.low { Some(true) } else { (self.low > other.high).then_some(false) }
    }

    /// Whether this equals `other`, if the answer is the same for all values of both.
    pub fn equals(self, other: Self) -> Option<bool> {
        if self.single().is_some() && self == other {
            Some(true)
        } else {
            self.intersection(other).is_none().then_some(false)
        }
    }

    /// Whether no two of `sets` take one value, if that is decided.
    pub fn differ(sets: &[Self]) -> Option<bool> {
        let mut fixed: Vec<i64> = sets.iter().filter_map(|set| set.single()).collect();
        fixed.sort_unstable();
        let room = sets.iter().copied().reduce(Self::union).map_or(0, Self::count);
        if fixed.windows(2).any(|pair| pair[0] == pair[1]) || room < sets.len() as u64 {
            return Some(false);
        }
        (fixed.len() == sets.len()).then_some(true)
    }

    /// Words the values so as to show why they miss `target`: "14", "at least 14", "4, 8 or 10".
    /// More than five values are shortened to ranges that contain no value of `target`.
    pub fn against(self, target: Self) -> String {
        let span = |(low, high): (i64, i64)| match () {
            () if low == high => low.to_string(),
            () if low > target.high => format!("at least {low}"),
            () if high < target.low => format!("at most {high}"),
            () if high - low == 1 => format!("{low}, {high}"),
            () => format!("{low} to {high}"),
        };
        if self.low > target.high || self.high < target.low {
            return span((self.low, self.high));
        }
        if self.count() <= 5 || self.is_wide() || self.intersection(target).is_some() {
            return self.to_string();
        }
        let join = |a: (i64, i64), b: (i64, i64)| match Self::range(a.0, b.1).intersection(target) {
            None => Ok((a.0, b.1)),
            Some(_) => Err((a, b)),
        };
        listed(self.iter().map(|value| (value, value)).coalesce(join).map(span), "or")
    }
}

/// "7", "4, 8 or 10", or for more than five values "4 to 20".
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { low, high, .. } = *self;
        match self.count() {
            1 => write!(f, "{low}"),
            count if count > 5 || (count > 2 && self.is_gapless()) => write!(f, "{low} to {high}"),
            _ => f.write_str(&listed(self.iter(), "or")),
        }
    }
}
