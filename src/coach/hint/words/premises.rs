//! What a deduction takes for granted about some numbers, in as few words as bear it out.

use itertools::Itertools;

use super::Passage;
use super::phrases::{self, any_of, by_predicate, seen_digits, stretches};
use crate::coach::hint::deduce::{Deduction, weaken};
use crate::coach::hint::known::{Fact, Possibilities, Var, without};
use crate::formula::Values;
use crate::grid::Cell;
use crate::minimal;

/// If more cells' candidates than this are needed, the reader is left to see them on the board.
const MOST_DIGITS: usize = 3;

/// What a thought needs of `vars`: "r1c1 is at least 4, and r1c2 is not 5". Within a supposition,
/// that a cell sees a digit goes without saying.
pub fn describe(
    vars: impl Iterator<Item = Var>,
    passage: &Passage,
    thought: &[Deduction],
) -> String {
    let (board, holds) =
        (&passage.board, |it: &Possibilities| thought.iter().all(|one| one.holds(it)));
    let is_placed = |var: &Var| matches!(*var, Var::Digit(cell) if board.placed(cell).is_some());
    let vars = vars.filter(|var| !is_placed(var)).collect_vec();
    let seen = |var: &Var| match *var {
        Var::Digit(cell) if passage.depth > 0 => Fact::lacks(cell, seen_digits(cell, board)),
        _ => None,
    };
    let bare = board.forgetting(&vars).with(vars.iter().filter_map(seen));
    // Values lacking at the ends come first, so that "at least 4" is preferred to listing gaps.
    let lacks = |wanted: fn(i64, Values) -> bool| {
        let bare = &bare;
        vars.iter().filter_map(move |&var| {
            let left = board.values(var);
            let lacked = without(bare.values(var), left)?.iter().filter(|&it| wanted(it, left));
            Some(Fact::Not(var, Values::of(lacked)?))
        })
    };
    let all = (lacks(|it, left| it < left.low()).chain(lacks(|it, left| it > left.high())))
        .chain(lacks(|it, left| (left.low()..left.high()).contains(&it)));
    let mut needed = minimal::subset(all.collect(), |facts| holds(&bare.with(facts.to_vec())));
    weaken(&mut needed, &bare, holds);
    let known = bare.with(needed);
    let lacked = |&var: &Var| Some((var, without(bare.values(var), known.values(var))?));
    let (digits, others): (Vec<_>, Vec<_>) =
        vars.iter().filter_map(lacked).partition(|it| matches!(it.0, Var::Digit(_)));
    let digits = digits.iter().filter(|_| digits.len() <= MOST_DIGITS);
    let digits = digits.flat_map(|&(var, it)| var.cells().zip([extent(it, board.values(var))]));
    let others = others.into_iter().map(|(var, lacked)| match var {
        Var::Worth(cell) => worth(cell, lacked, board.values(var)),
        _ => phrases::among(var, board.values(var), board),
    });
    phrases::joined(by_predicate(digits).into_iter().chain(others).collect())
}

/// "r1c1 is worth at least 4", where it matters that it is none of `lacked`.
pub fn worth(cell: Cell, lacked: Values, left: Values) -> String {
    let extent = extent(lacked, left);
    match extent.strip_prefix("not ") {
        Some(lacked) => format!("{cell} is not worth {lacked}"),
        None => format!("{cell} is worth {extent}"),
    }
}

/// The shortest way to say that a number with these values `left` is none of `lacked`.
fn extent(lacked: Values, left: Values) -> String {
    let (low, high) = (left.low(), left.high());
    match lacked {
        _ if left.count() <= 2 && lacked.count() > 1 || left.count() == 1 => any_of(left),
        _ if lacked.count() == 1 => format!("not {lacked}"),
        _ if lacked.high() < low => format!("at least {low}"),
        _ if lacked.low() > high => format!("at most {high}"),
        _ if lacked.intersection(Values::range(low, high)).is_none() => format!("{low} to {high}"),
        _ if stretches(lacked).len() < stretches(left).len() => format!("not {}", any_of(lacked)),
        _ => any_of(left),
    }
}
