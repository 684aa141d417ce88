//! The phrases that sentences are made of.

use itertools::Itertools;

use crate::coach::hint::known::{Condition, Fact, Possibilities, Unit, Var, without};
use crate::english::{capitalised, listed};
use crate::formula::Values;
use crate::grid::{Cell, DigitSet};

/// Lists every one of the values, which their `Display` may not: "1 to 4, 7 or 9".
pub fn any_of(values: Values) -> String {
    listed(stretches(values), "or")
}

pub fn stretches(values: Values) -> Vec<String> {
    let touch =
        |a: (i64, i64), b: (i64, i64)| if a.1 + 1 == b.0 { Ok((a.0, b.1)) } else { Err((a, b)) };
    let runs = values.iter().map(|value| (value, value)).coalesce(touch);
    let words = |(low, high): (i64, i64)| match high - low {
        0 | 1 => (low..=high).map(|value| value.to_string()).collect(),
        _ => vec![format!("{low} to {high}")],
    };
    runs.flat_map(words).collect()
}

pub fn unit(unit: Unit, board: &Possibilities) -> String {
    match unit {
        Unit::Group(index) => board.survey.name(index),
        Unit::Region(cell) => format!("{cell}'s region"),
    }
}

/// "rows 1 and 2, and box 3".
pub fn units(units: impl IntoIterator<Item = Unit>, board: &Possibilities) -> String {
    let names = units.into_iter().map(|it| unit(it, board)).collect_vec();
    with_shared_nouns(names.iter().map(|name| name.rsplit_once(' ').unwrap_or(("", name))))
}

/// Names the things of one sort together: "the cage at" twice becomes "the cages at".
pub fn with_shared_nouns<'a>(names: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> String {
    let of_sort = |sort: &str| {
        let ends = names.clone().filter(|name| name.0 == sort).map(|name| name.1).collect_vec();
        let (noun, rest) = sort.strip_suffix(" at").map_or((sort, ""), |noun| (noun, " at"));
        match ends.len() {
            2.. if noun.ends_with('x') => format!("{noun}es{rest} {}", listed(ends, "and")),
            2.. if !rest.is_empty() || !noun.contains(' ') && !noun.ends_with("'s") => {
                format!("{noun}s{rest} {}", listed(ends, "and"))
            }
            _ => listed(ends.iter().map(|end| format!("{sort} {end}")), "and"),
        }
    };
    listed(names.clone().map(|name| name.0).unique().map(of_sort), "and")
}

pub fn clue(condition: Condition, board: &Possibilities) -> String {
    match (condition, board.survey.clue(condition)) {
        (Condition::Rule(..), Some(clue)) => board.survey.puzzle.clue(clue).to_string(),
        _ => "the rule for values".to_owned(),
    }
}

/// "r1c1 is worth 4 or 6", or with `verb` "is not", "r1c1 is not worth 4 or 6".
pub fn number(var: Var, verb: &str, values: Values, board: &Possibilities) -> String {
    let shown = any_of(values);
    match var {
        Var::Digit(cell) => format!("{cell} {verb} {shown}"),
        Var::Worth(cell) => format!("{cell} {verb} worth {shown}"),
        Var::Layer(id, place) => {
            format!("{} {verb} {shown}", board.survey.formula.layer(id).subject(place))
        }
    }
}

/// Says that a number is one of `values`.
pub fn among(var: Var, values: Values, board: &Possibilities) -> String {
    let Var::Layer(id, place) = var else { return number(var, "is", values, board) };
    let (formula, layer) = (board.survey.formula, board.survey.formula.layer(id));
    match values.single() {
        Some(value) if formula.election(id).is_some() => {
            let not = if value == 1 { "" } else { " not" };
            format!("{place} is{not} its region's {}", capitalised(&layer.name))
        }
        Some(value) => layer.statement(place, value),
        None if layer.is_flag() => format!("{} or not", layer.statement(place, 1)),
        None => number(var, "is", values, board),
    }
}

/// Words a fact that is about to be added to `board`.
pub fn fact(fact: Fact, board: &Possibilities) -> String {
    match fact {
        Fact::Is(var, value) => among(var, Values::only(value), board),
        Fact::Not(Var::Digit(_), _) => conclusions(&[fact], board),
        Fact::Not(var, lost) => {
            let (had, left) = (board.values(var), without(board.values(var), lost));
            let lost = lost.intersection(had).unwrap_or(lost);
            match left {
                Some(left)
                    if left.count() <= 3 || stretches(left).len() <= stretches(lost).len() =>
                {
                    among(var, left, board)
                }
                Some(left) if lost.low() > left.high() => {
                    bound(var, &format!("at most {}", left.high()), board)
                }
                Some(left) if lost.high() < left.low() => {
                    bound(var, &format!("at least {}", left.low()), board)
                }
                None if matches!(var, Var::Layer(..)) && lost == Values::only(0) => {
                    among(var, Values::only(1), board)
                }
                _ => number(var, "is not", lost, board),
            }
        }
        Fact::Pair(a, b, same) => match (a.distance(b) == 1, same) {
            (true, true) => format!("{a} joins {b}"),
            (true, false) => format!("a wall parts {a} from {b}"),
            (false, true) => format!("{a} and {b} share a region"),
            (false, false) => format!("{a} and {b} are in different regions"),
        },
    }
}

fn bound(var: Var, bound: &str, board: &Possibilities) -> String {
    match var {
        Var::Layer(id, at) => format!("{} is {bound}", board.survey.formula.layer(id).subject(at)),
        Var::Digit(cell) => format!("{cell} is {bound}"),
        Var::Worth(cell) => format!("{cell} is worth {bound}"),
    }
}

/// The digits placed in the cells that `cell` sees.
pub fn seen_digits(cell: Cell, board: &Possibilities) -> DigitSet {
    let seen = board.survey.cells.iter().filter(|&&other| board.sees(cell, other));
    seen.filter_map(|&other| board.placed(other)).collect()
}

/// Several facts in one clause: "r1c1 and r1c2 are not 5; r1c3 is 1 or 2".
pub fn conclusions(facts: &[Fact], board: &Possibilities) -> String {
    let struck = |fact: &Fact| match *fact {
        Fact::Not(Var::Digit(cell), values) => Some((cell, values)),
        _ => None,
    };
    let lost = facts.iter().filter_map(struck).into_grouping_map().reduce(|a, _, b| a.union(b));
    let lost = lost.into_iter().sorted_by_key(|it| it.0).map(|(cell, lost)| {
        let had = board.values(Var::Digit(cell));
        (cell, lost.intersection(had).unwrap_or(lost), without(had, lost))
    });
    let lost = lost.collect_vec();
    let [all_lost, all_left] = [
        lost.iter().map(|it| it.1).reduce(Values::union),
        lost.iter().filter_map(|it| it.2).reduce(Values::union),
    ];
    // One phrase serves all the cells if what any of them loses, none of them keeps.
    let shared = all_lost.zip(all_left).filter(|&(lost, left)| lost.intersection(left).is_none());
    let predicate = |&(cell, lost, left): &(Cell, Values, Option<Values>)| {
        let words = match (left, shared.or(left.map(|left| (lost, left)))) {
            (Some(left), _) if left.count() == 1 => left.to_string(),
            (_, Some((lost, left))) if lost.count() > 1 && left.count() <= lost.count() + 1 => {
                any_of(left)
            }
            (_, Some((lost, _))) => format!("not {}", any_of(lost)),
            (_, None) => format!("not {}", any_of(lost)),
        };
        (cell, words)
    };
    let mut clauses = by_predicate(lost.iter().map(predicate));
    match facts.iter().filter(|it| struck(it).is_none()).collect_vec()[..] {
        ref all @ [&Fact::Pair(first, _, true), _, ..]
            if all.iter().all(|it| matches!(it, Fact::Pair(a, _, true) if *a == first)) =>
        {
            let others = listed(all.iter().map(|it| it.cells()[1]), "and");
            clauses.push(format!("{first} shares a region with {others}"));
        }
        ref others => clauses.extend(others.iter().map(|&&it| fact(it, board))),
    }
    joined(clauses)
}

pub fn joined(clauses: Vec<String>) -> String {
    clauses.join(if clauses.len() == 2 { ", and " } else { "; " })
}

/// What is left of some numbers: "r1c1 is 1 or 2, and r1c2 is 3 to 6".
pub fn options(vars: impl IntoIterator<Item = Var>, board: &Possibilities) -> String {
    let (digits, others): (Vec<Var>, _) =
        vars.into_iter().partition(|it| matches!(it, Var::Digit(_)));
    let digits = digits.iter().flat_map(|&it| it.cells().zip([any_of(board.values(it))]));
    let others = others.iter().map(|&var| among(var, board.values(var), board));
    joined(by_predicate(digits).into_iter().chain(others).collect())
}

/// Clauses from each cell and its predicate, with cells that share one named together.
pub fn by_predicate(said: impl Iterator<Item = (Cell, String)>) -> Vec<String> {
    let said = said.collect_vec();
    let clause = |shared: &String| {
        let cells = said.iter().filter(|it| it.1 == *shared).map(|it| it.0).collect_vec();
        format!("{} {} {shared}", listed(&cells, "and"), if cells.len() > 1 { "are" } else { "is" })
    };
    said.iter().map(|(_, predicate)| predicate).unique().map(clause).collect()
}
