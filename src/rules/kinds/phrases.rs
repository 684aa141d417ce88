//! Pieces of formula, and of geometry, that several kinds share.

use std::ops::RangeInclusive;

use crate::formula::{Formula, Operation, Term, Truth};
use crate::grid::{Cell, Digit, DigitSet, Grid, Step};
use crate::rules::Statement;

/// How far apart along a line two cells are still compared directly, where a chain of nearer
/// comparisons already implies the result. It keeps a very long line's formula linear.
pub const REACH: usize = 12;

/// The pairs of indices below `count` that are at most `reach` apart, nearest first.
pub fn pairs_within(count: usize, reach: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..count.min(reach.saturating_add(1)))
        .flat_map(move |gap| (gap..count).map(move |later| (later - gap, later)))
}

/// The lowest and the highest digit.
pub fn digit_span(grid: &Grid) -> RangeInclusive<i64> {
    let number = |digit: Option<Digit>| digit.map_or(0, Digit::number);
    number(grid.digits.lowest())..=number(grid.digits.highest())
}

/// The playable cells one of `steps` away.
pub fn near(grid: &Grid, cell: Cell, steps: &[Step]) -> Vec<Cell> {
    grid.shape.near(cell, steps).filter(|&other| grid.is_playable(other)).collect()
}

/// `cell` and those beyond it, up to the rim or a hole.
pub fn line_from(grid: &Grid, cell: Cell, step: Step) -> Vec<Cell> {
    let beyond = grid.shape.ray(cell, step).take_while(|&other| grid.is_playable(other));
    [cell].into_iter().chain(beyond).collect()
}

/// The absolute difference of two cells' digits, or values: see [`Statement::read`].
pub fn gap(s: &mut Statement, a: Cell, b: Cell) -> Term {
    let (a, b) = (s.read(a), s.read(b));
    s.apply(Operation::Distance, a, b)
}

/// Whether `a`'s digit, or value, is less than `b`'s.
pub fn below(s: &mut Statement, a: Cell, b: Cell) -> Truth {
    let (a, b) = (s.read(a), s.read(b));
    s.less(a, b)
}

/// Whether one cell's digit, or value, is `factor` times the other's.
pub fn in_ratio(s: &mut Statement, a: Cell, b: Cell, factor: i64) -> Truth {
    let (a, b) = (s.read(a), s.read(b));
    let ways = [(a, b), (b, a)].map(|(small, large)| {
        let multiple = s.times(small, factor);
        s.equal(multiple, large)
    });
    s.any(ways)
}

pub fn total_of(s: &mut Statement, cells: &[Cell]) -> Term {
    let read = s.read_all(cells);
    s.sum(read)
}

pub fn reads_one_of(
    s: &mut Statement,
    cell: Cell,
    numbers: impl IntoIterator<Item = i64>,
) -> Truth {
    let options: Vec<Truth> = numbers.into_iter().map(|number| s.reads_as(cell, number)).collect();
    s.any(options)
}

/// Whether `case` holds for the digit that `cell` has.
///
/// It is said twice. "Each digit implies its case" lets the solver strike out digits, and "some
/// digit meets its case" lets the evaluator fail while the cell is still empty.
pub fn by_digit(
    f: &mut Formula,
    cell: Cell,
    mut case: impl FnMut(&mut Formula, Digit) -> Truth,
) -> Truth {
    let (mut implications, mut options) = (Vec::new(), Vec::new());
    for digit in f.grid().digits.iter() {
        let (is_digit, follows) = (f.holds(cell, digit.number()), case(f, digit));
        implications.push(f.implies(is_digit, follows));
        options.push(f.all([is_digit, follows]));
    }
    implications.push(f.any(options));
    f.all(implications)
}

/// Whether `total` lies between the least and the most that `count` of `digits` can add up to.
pub fn is_within_reach(digits: DigitSet, count: usize, total: i64) -> bool {
    let numbers = digits.iter().map(Digit::number);
    digits.len().checked_sub(count).is_some_and(|spare| {
        (numbers.clone().take(count).sum()..=numbers.skip(spare).sum()).contains(&total)
    })
}
