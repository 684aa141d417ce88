//! The words for totals: where one comes from, its bounds, and the ways to make it.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::patterns::{Explanation, concluded};
use super::phrases;
use crate::coach::hint::deduce::{Contradiction, Deduction};
use crate::coach::hint::known::{
    Demand, End, Fact, Fillings, Possibilities, Total, TotalId, Unit, Var, View, digits_of,
    extreme_digits,
};
use crate::english::{listed, sentence};
use crate::grid::{Cell, Digit, DigitSet};

/// The most ways to fill a clue that are spelled out, and the most tries at listing them.
const MOST_LISTED: usize = 8;
const MOST_TRIES: usize = 3000;

pub fn describe(model: &Deduction, facts: &[Fact], board: &Possibilities) -> Option<Explanation> {
    let (reason, cells) = match model.contradiction {
        Contradiction::OutOfRange(id, cell) if model.fact.cells() == [cell] => {
            let lone = facts.iter().flat_map(|fact| fact.cells()).all_equal_value().ok();
            bounds(id, facts, lone, board)
        }
        Contradiction::Unfillable(demand) => fillings(demand, facts, board)?,
        _ => return None,
    };
    let is_outside = |fact: &&Fact| fact.cells().iter().all(|cell| !cells.contains(cell));
    let places = facts.iter().filter(is_outside).flat_map(|fact| match *fact {
        Fact::Not(Var::Digit(_), digits) => board.places(&cells, digits_of(digits)).collect(),
        _ => Vec::new(),
    });
    Some((concluded(&reason, &places.unique().collect_vec(), facts, board), cells))
}

/// What the open cells of a total come to, and why.
pub fn statement(id: TotalId, board: &Possibilities) -> String {
    let (survey, total) = (board.survey, board.survey.total(id));
    let clues = total.clues.iter().map(|&id| survey.puzzle.clue(id).to_string()).collect_vec();
    let clues = clues.iter().map(|name| name.split_at(name.find(" at ").map_or(0, |at| at + 3)));
    let clues = phrases::with_shared_nouns(clues.map(|(noun, place)| (noun, place.trim())));
    let equation = equation(total, board);
    let [added, taken] = [1, -1].map(|sign| {
        let houses = total.houses.iter().filter(|it| it.0 == sign).map(|it| it.1);
        phrases::units(houses.sorted().map(Unit::Group), board)
    });
    match [added, taken].iter().filter(|names| !names.is_empty()).collect_vec()[..] {
        _ if survey.is_stated(id) => format!("{clues} says that {equation}"),
        [] => format!("taking together {clues}, {equation}"),
        [houses] => format!("setting {clues} against {houses} shows that {equation}"),
        ref both => {
            format!("setting {} against {}, with {clues}, shows that {equation}", both[0], both[1])
        }
    }
}

/// A total as an equation between its cells that have no digit: the weighted cells on the left and
/// on the right, and the constant that is added on the right.
fn sides(total: &Total, board: &Possibilities) -> ([Vec<(i64, Cell)>; 2], i64) {
    let placed =
        total.terms().filter_map(|(weight, cell)| Some(weight * board.placed(cell)?.number()));
    let rest = total.sum - placed.sum::<i64>();
    let open = total.terms().filter(|it| board.placed(it.1).is_none()).sorted_by_key(|it| it.1);
    let (plus, minus): (Vec<_>, Vec<_>) = open.partition(|it| it.0 > 0);
    if minus.len() > plus.len() { ([minus, plus], -rest) } else { ([plus, minus], rest) }
}

/// "r1c1 and r1c2 total 9", or "r1c1 and r1c2 total r2c1 plus 3".
fn equation(total: &Total, board: &Possibilities) -> String {
    let ([left, right], rest) = sides(total, board);
    let term = |&(weight, cell): &(i64, Cell)| match weight.abs() {
        1 => cell.to_string(),
        2 => format!("twice {cell}"),
        times => format!("{times} times {cell}"),
    };
    let other = match (right.iter().map(term).join(" plus "), rest) {
        (cells, rest) if cells.is_empty() => rest.to_string(),
        (cells, 0) => cells,
        (cells, 1..) => format!("{cells} plus {rest}"),
        (cells, _) => format!("{cells} minus {}", -rest),
    };
    match left.len() {
        0 => "the digits do not add up".to_owned(),
        1 => format!("{} must be {other}", term(&left[0])),
        _ => format!("{} total {other}", listed(left.iter().map(term), "and")),
    }
}

/// Words the bounds of a total that justify `facts`. `lone` is the cell that they are all about, if
/// there is one, and it is left out of the bounds.
pub fn bounds(
    id: TotalId,
    facts: &[Fact],
    lone: Option<Cell>,
    board: &Possibilities,
) -> Explanation {
    let total = board.survey.total(id);
    let (sides, _) = sides(total, board);
    let is_turned = sides[0].first().is_some_and(|it| it.0 < 0);
    let is_passed = |end: End| {
        facts.iter().any(|fact| {
            let Fact::Not(Var::Digit(cell), lost) = *fact else { return false };
            let others = total.bound(end, Some(cell), board);
            let mut sums = lost.iter().map(|digit| others + total.weight(cell) * digit);
            sums.any(|sum| if end == End::Least { sum > total.sum } else { sum < total.sum })
        })
    };
    let side = |index: usize, end: End| {
        let is_counted =
            |cell: &Cell| Some(*cell) != lone && sides[index].iter().any(|it| it.1 == *cell);
        let end = end.weighted(if is_turned == (index == 0) { -1 } else { 1 });
        let addends = total.parts.iter().flat_map(|(weight, cells)| {
            let digits = extreme_digits(cells.iter().copied().filter(is_counted), end, board);
            digits.into_iter().map(move |digit| weight.abs() * digit)
        });
        let (addends, bound) =
            (addends.collect_vec(), if end == End::Least { "least" } else { "most" });
        let cells = sides[index].iter().map(|it| it.1).filter(is_counted).collect_vec();
        let who = match (cells.len(), sides[1].is_empty(), lone) {
            (0, ..) => return None,
            (1, ..) => {
                let verb = if total.weight(cells[0]).abs() == 1 { "is" } else { "gives" };
                return Some(format!("{} {verb} at {bound} {}", cells[0], addends[0]));
            }
            (_, true, None) => "they".to_owned(),
            (_, true, Some(lone)) => format!("without {lone} they"),
            _ => listed(&cells, "and"),
        };
        let sum: i64 = addends.iter().sum();
        Some(format!("{who} make at {bound} {sum} ({})", addends.iter().join("+")))
    };
    let ends = [End::Least, End::Greatest].into_iter().filter(|&end| is_passed(end));
    let clauses = ends.map(|end| listed((0..2).filter_map(|index| side(index, end)), "and"));
    let clauses = clauses.filter(|clause| !clause.is_empty()).join("; ");
    // If a clue equates two sets of cells, the bounds of each are enough without the equation.
    if let (true, false, [_, ..]) = (board.survey.is_stated(id), clauses.is_empty(), &sides[1][..])
        && total.cells().all(|cell| board.placed(cell).is_none())
    {
        let clue = board.survey.puzzle.clue(total.clues[0]);
        return (format!("for {clue}: {clauses}"), total.cells().collect());
    }
    let words = [statement(id, board), sentence(&clauses)];
    (words.iter().filter(|it| !it.is_empty()).join(". "), total.cells().collect())
}

/// Lists the ways to fill a clue, if they are few and bear the facts out by themselves.
fn fillings(demand: Demand, facts: &[Fact], board: &Possibilities) -> Option<Explanation> {
    let search = Fillings::new(board, demand)?;
    let cells = search.cells();
    let opening = match demand {
        Demand::Total(id) => statement(id, board),
        Demand::Condition(it) => format!("for {}", phrases::clue(it, board)),
    };
    let is_inside = |fact: &Fact| fact.var().is_some_and(|var| search.vars.contains(&var));
    if let (Demand::Total(id), 0..=2, true) = (demand, cells.len(), facts.iter().all(is_inside)) {
        let is_other = |cell: &Cell| facts.iter().any(|fact| fact.cells() != [*cell]);
        let open = board.survey.total(id).cells().filter(|&cell| board.placed(cell).is_none());
        let others =
            open.filter(is_other).filter(|&it| board.candidates(it).len() < board.survey.size);
        let options = phrases::options(others.map(Var::Digit), board);
        return Some(([opening, options].iter().filter(|it| !it.is_empty()).join(". "), cells));
    }
    if let (Demand::Condition(it), [Fact::Not(_, digit), ..]) = (demand, facts)
        && facts.iter().all(|it| !is_inside(it) && matches!(it, Fact::Not(_, own) if own == digit))
        && digit.count() == 1
        && View::new(&board.with(search.vars.iter().map(|&var| Fact::Not(var, *digit)))).breaks(it)
    {
        let places = listed(board.places(&cells, digits_of(*digit)), "or");
        return Some((format!("{} needs {digit} in {places}", phrases::clue(it, board)), cells));
    }
    let ways = in_any_order(&search, facts, board).or_else(|| in_order(&search, board))?;
    let verb = if search.are_digits() { "be" } else { "be worth" };
    let mut words = match demand {
        Demand::Total(id) if equation_cells(id, board) == cells => format!("{opening}: {ways}"),
        Demand::Total(_) => format!("{opening}. That leaves {} {ways}", listed(&cells, "and")),
        Demand::Condition(_) => {
            format!("{opening}: {} can only {verb} {ways}", listed(&cells, "and"))
        }
    };
    let held = facts.iter().filter(|fact| !is_inside(fact)).filter_map(|fact| match *fact {
        Fact::Not(_, digits) => Some(digits_of(digits)),
        _ => None,
    });
    if let Some(held) = held.reduce(|a, b| a | b) {
        words += &format!(". They always hold {}", listed(held.iter(), "and"));
    }
    Some((words, cells))
}

/// The cells of a total as its statement names them.
fn equation_cells(id: TotalId, board: &Possibilities) -> Vec<Cell> {
    sides(board.survey.total(id), board).0.concat().iter().map(|it| it.1).collect()
}

/// Lists the fillings as sets of digits, if those justify `facts` without regard to order.
fn in_any_order(search: &Fillings, facts: &[Fact], board: &Possibilities) -> Option<String> {
    let sets = search.sets(board).filter(|sets| (1..=MOST_LISTED).contains(&sets.len()))?;
    let used = sets.iter().fold(DigitSet::EMPTY, |all, &set| all | set);
    let is_absent = |fact: &Fact| match *fact {
        Fact::Not(var, lost) if search.vars.contains(&var) => (used & digits_of(lost)).is_empty(),
        _ => true,
    };
    let ways = sets.iter().map(|set| spelt(&set.iter().map(Digit::number).collect_vec()));
    facts.iter().all(is_absent).then(|| format!("{} in some order", listed(ways, "or")))
}

fn in_order(search: &Fillings, board: &Possibilities) -> Option<String> {
    let mut ways: Vec<Vec<i64>> = Vec::new();
    let is_complete = search.each(board, MOST_TRIES, |way| {
        ways.push(way);
        if ways.len() > MOST_LISTED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let has_layers = search.vars.iter().any(|var| matches!(var, Var::Layer(..)));
    let order = if search.vars.len() > 1 { " in that order" } else { "" };
    let listed = listed(ways.iter().sorted().map(|way| spelt(way)), "or");
    (is_complete && !has_layers && !ways.is_empty()).then(|| format!("{listed}{order}"))
}

/// As solvers write a combination: "127", or "1/2/10" where a number has two figures.
fn spelt(numbers: &[i64]) -> String {
    numbers.iter().join(if numbers.iter().all(|it| (0..10).contains(it)) { "" } else { "/" })
}

/// Why a total cannot be met.
pub fn missed(id: TotalId, board: &Possibilities) -> Explanation {
    let total = board.survey.total(id);
    let open = total.cells().filter(|&cell| board.placed(cell).is_none()).collect_vec();
    let is_twins = matches!(sides(total, board), ([ref a, ref b], 0) if a.len() == 1 && b.len() == 1 && a[0].0 == -b[0].0);
    let is_odd = |digit: Digit| digit.get() % 2 == 1;
    let parity = |cell: Cell| board.candidates(cell).iter().map(is_odd).all_equal_value().ok();
    let parities: Option<i64> =
        total.terms().map(|(w, cell)| Some(w * i64::from(parity(cell)?))).sum();
    let is_passed = total.bound(End::Least, None, board) > total.sum
        || total.bound(End::Greatest, None, board) < total.sum;
    let why = match open[..] {
        [] => return (statement(id, board), total.cells().collect()),
        [a, b] if is_twins && board.sees(a, b) => "they see each other".to_owned(),
        [first, _, _, ..] if is_passed => {
            let all = Fact::Not(Var::Digit(first), board.values(Var::Digit(first)));
            let (words, cells) = bounds(id, &[all], None, board);
            return (format!("{words}, which cannot be"), cells);
        }
        [_, _, _, ..] if parities.is_some_and(|odd| (odd - total.sum) % 2 != 0) => {
            let odd = open.iter().filter(|&&cell| parity(cell) == Some(true)).count();
            format!("exactly {odd} of them are odd, which gives the wrong parity")
        }
        [_] | [_, _] => phrases::options(open.into_iter().map(Var::Digit), board),
        _ => "no choice of their candidates does".to_owned(),
    };
    (format!("{}, yet {why}", statement(id, board)), total.cells().collect())
}
