//! The phrases that sentences are made of.

use std::iter::repeat;

use itertools::Itertools;

use crate::coach::hint::board::{Board, Fact, Var, without};
use crate::coach::hint::deduce::{Home, Leftover};
use crate::english::{capitalised, listed};
use crate::formula::Values;
use crate::grid::{Cell, DigitSet};

/// Every one of the values, unlike their `Display`: "1 to 4, 7 or 9".
pub fn any_of(values: Values) -> String {
    let touch =
        |a: (i64, i64), b: (i64, i64)| if a.1 + 1 == b.0 { Ok((a.0, b.1)) } else { Err((a, b)) };
    let runs = values.iter().map(|value| (value, value)).coalesce(touch);
    let parts = runs.flat_map(|(low, high)| match high - low {
        0..=2 => (low..=high).map(|value| value.to_string()).collect(),
        _ => vec![format!("{low} to {high}")],
    });
    listed(parts, "or")
}

pub fn home(home: Home, board: &Board) -> String {
    match home {
        Home::Group(index) => board.survey.name(index),
        Home::Region(cell) => format!("{cell}'s region"),
    }
}

/// "r1c1 is worth 4 or 6", or with `verb` "cannot be", "r1c1 cannot be worth 4 or 6".
pub fn number(var: Var, verb: &str, values: Values, board: &Board) -> String {
    let shown = any_of(values);
    match var {
        Var::Digit(cell) => format!("{cell} {verb} {shown}"),
        Var::Worth(cell) => format!("{cell} {verb} worth {shown}"),
        Var::Layer(id, place) => {
            format!("{} {verb} {shown}", board.survey.formula.layer(id).subject(place))
        }
    }
}

/// That a number is one of `values`.
pub fn among(var: Var, values: Values, board: &Board) -> String {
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

pub fn fact(fact: Fact, board: &Board) -> String {
    match fact {
        Fact::Is(var, value) => among(var, Values::only(value), board),
        Fact::Not(var @ Var::Layer(id, _), values)
            if board.survey.formula.layer(id).is_flag() && values.count() == 1 =>
        {
            among(var, Values::only(1 - values.low()), board)
        }
        Fact::Not(var, values) => number(var, "cannot be", values, board),
        Fact::Pair(a, b, same) => match (a.distance(b) == 1, same) {
            (true, true) => format!("{a} joins {b}"),
            (true, false) => format!("a wall parts {a} from {b}"),
            (false, true) => format!("{a} and {b} share a region"),
            (false, false) => format!("{a} and {b} are in different regions"),
        },
    }
}

/// The digits placed in the cells that `cell` sees.
pub fn seen_digits(cell: Cell, board: &Board) -> DigitSet {
    let seen = board.survey.cells.iter().filter(|&&other| board.sees(cell, other));
    seen.filter_map(|&other| board.placed(other)).collect()
}

/// A fact that is about to be added to `board`, and what it leaves if that is little.
pub fn conclusion(new: Fact, board: &Board) -> String {
    let said = fact(new, board);
    let Fact::Not(var, values) = new else { return said };
    match (var, without(board.values(var), values)) {
        (Var::Digit(cell), Some(left)) if left.count() == 1 => {
            let seen = seen_digits(cell, board);
            let others = board.survey.puzzle.grid.digits - seen - board.candidates(cell);
            let sees = (!seen.is_empty()).then(|| format!("sees {}", listed(seen.iter(), "and")));
            let lost =
                (!others.is_empty()).then(|| format!("is not {}", listed(others.iter(), "or")));
            match sees.into_iter().chain(lost).join(" and ") {
                why if why.is_empty() => format!("{cell} is {left}"),
                why => format!("{said}; as it {why}, {cell} is {left}"),
            }
        }
        (Var::Layer(id, _), _) if board.survey.formula.layer(id).is_flag() => said,
        (Var::Layer(..), Some(left)) if left.count() == 1 => among(var, left, board),
        (Var::Worth(_) | Var::Layer(..), Some(left)) if left.count() <= 3 => {
            format!("{said}, which leaves {left}")
        }
        _ => said,
    }
}

/// Several facts in one clause: "r1c1 and r1c2 cannot be 5".
pub fn conclusions(facts: &[Fact], board: &Board) -> String {
    let struck = |fact: &Fact| match *fact {
        Fact::Not(Var::Digit(_), values) => Some(values),
        _ => None,
    };
    match (facts, facts.iter().map(struck).all_equal_value()) {
        ([only], _) => conclusion(*only, board),
        (_, Ok(Some(values))) => {
            format!(
                "{} cannot be {}",
                listed(facts.iter().flat_map(|f| f.cells()), "and"),
                any_of(values)
            )
        }
        ([Fact::Pair(first, ..), ..], _)
            if facts.iter().all(|f| matches!(f, Fact::Pair(a, _, true) if a == first)) =>
        {
            format!(
                "{first} shares a region with {}",
                listed(facts.iter().map(|f| f.cells()[1]), "and")
            )
        }
        _ => listed(facts.iter().map(|&each| fact(each, board)), "and"),
    }
}

/// "r1c1 can be 1 or 2; r1c2 can be 3 to 6".
pub fn options(vars: &[Var], board: &Board) -> String {
    let option = |&var: &Var| match var {
        Var::Layer(..) => among(var, board.values(var), board),
        _ => number(var, "can be", board.values(var), board),
    };
    vars.iter().map(option).join("; ")
}

/// Digits that cells lack, or those that they have left if that is shorter.
pub fn narrowings(facts: &[Fact], board: &Board) -> String {
    let predicate = |fact: &Fact| match *fact {
        Fact::Not(var, lacked) if lacked.count() < board.values(var).count() => {
            format!("cannot be {}", any_of(lacked))
        }
        Fact::Not(var, _) | Fact::Is(var, _) => {
            format!("can only be {}", any_of(board.values(var)))
        }
        Fact::Pair(..) => String::new(),
    };
    by_predicate(
        facts.iter().flat_map(|fact| fact.cells().into_iter().zip(repeat(predicate(fact)))),
    )
}

/// What is said of some cells, with those named together of which it is the same.
pub fn by_predicate(said: impl Iterator<Item = (Cell, String)>) -> String {
    let said = said.collect_vec();
    let mut clauses = said.iter().map(|(_, predicate)| predicate).unique().map(|shared| {
        let cells = said.iter().filter(|(_, predicate)| predicate == shared).map(|(cell, _)| cell);
        format!("{} {shared}", listed(cells, "and"))
    });
    clauses.join("; ")
}

/// Why some cells have a known total.
pub fn leftover(leftover: &Leftover, board: &Board) -> String {
    let Leftover { houses, houses_total, clues, clues_total, cells } = leftover;
    let names = listed(houses.iter().map(|&house| board.survey.name(house)), "and");
    let clues = listed(clues.iter().map(|&clue| board.survey.puzzle.clue(clue)), "and");
    let part = if houses_total > clues_total { "is left over" } else { "sticks out" };
    format!(
        "the digits of {names} total {houses_total}, and those of {clues} total {clues_total}. \
         What {part} is {}, for a total of {}",
        listed(cells, "and"),
        leftover.total()
    )
}
