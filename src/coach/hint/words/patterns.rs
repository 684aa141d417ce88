//! The usual words for the techniques that read no clue.

use itertools::Itertools;

use super::phrases::{self, any_of, conclusions, seen_digits};
use crate::coach::hint::Technique;
use crate::coach::hint::deduce::{Contradiction, Deduction};
use crate::coach::hint::known::{
    Balance, Clash, DistinctGroup, Fact, Possibilities, Terrain, Unit, Var,
};
use crate::english::{counted, listed, sentence};
use crate::grid::{Cell, Digit, DigitSet};
use crate::rules::Clue;

/// Words, and the cells that they are about.
pub type Explanation = (String, Vec<Cell>);

/// Words `facts`, which all follow as `model` does, under `depth` suppositions.
pub fn describe(
    model: &Deduction,
    facts: &[Fact],
    board: &Possibilities,
    depth: usize,
) -> Option<Explanation> {
    if let [Fact::Is(Var::Digit(cell), _)] = *facts
        && let Some(single) = single(model, cell, board, depth)
    {
        return Some(single);
    }
    // If the opposite of a fact clashes outright, the pattern may not be on the board, so there are
    // no usual words for it.
    let clashes = |fact: &Fact| fact.alternatives().all(|it| board.with([it]).clash().is_some());
    let (reason, cells) = match (model.technique, &model.contradiction, model.fact) {
        (Technique::Closure, _, Fact::Pair(a, b, same)) => closure(a, b, same, board),
        (Technique::Closure, ..) => ("that is all that is left".to_owned(), Vec::new()),
        (Technique::SharedDigit | Technique::TooLarge, _, Fact::Pair(a, b, _)) => {
            no_merge(a, b, board)?
        }
        _ if facts.iter().any(clashes) => return None,
        (_, &Contradiction::NoPlace(unit, digits), _) => confined(unit, digits, facts, board)?,
        (_, Contradiction::Crowded(cells), _) => naked_set(cells, board)?,
        (_, &Contradiction::Fish(digit, ref groups), _) => fish(digit, groups, board),
        (_, &Contradiction::Cornered(pivot, ref wings), Fact::Not(_, digit)) => {
            let cells = [&[pivot], &wings[..]].concat();
            let holders =
                cells.iter().filter(|&&it| board.values(Var::Digit(it)).contains(digit.low()));
            let options = phrases::options(cells.iter().copied().map(Var::Digit), board);
            let holders = listed(holders, "or");
            (format!("{options}. Whichever {pivot} is, {holders} is {digit}"), cells)
        }
        (_, &Contradiction::Unmatched(cell, unit), Fact::Not(Var::Digit(twin), _)) => {
            let (digits, name) =
                (any_of(board.values(Var::Digit(cell))), phrases::unit(unit, board));
            let words =
                format!("{cell} is {digits}, and in {name} that digit can only go in {twin}");
            (words, [&[cell], &unit.cells(board)[..]].concat())
        }
        (_, Contradiction::Unbalanced(balance), _) => same_digits(balance, board),
        (_, &Contradiction::NoRegion(cell, ref anchors), Fact::Pair(anchor, ..)) => {
            let words = format!(
                "{} lie in the {} different regions, and only {anchor}'s can get to {cell}",
                listed(anchors, "and"),
                anchors.len()
            );
            (words, anchors.clone())
        }
        (Technique::Enclosed, &Contradiction::Cramped(cell), _) => {
            let area = Terrain::new(board).area(cell);
            let words = format!("the borders around {cell} enclose just {} cells", area.len());
            (area.len() == board.survey.size).then(|| (words, area.iter().collect()))?
        }
        (Technique::OnlyWayOut, _, Fact::Pair(door, exit, _)) => way_out(door, exit, board)?,
        _ => return None,
    };
    let places = match model.contradiction {
        Contradiction::NoPlace(unit, digits) => unit.places(digits, board),
        Contradiction::Crowded(ref cells) => cells.clone(),
        _ => Vec::new(),
    };
    Some((concluded(&reason, &places, facts, board), cells))
}

/// The reason and its conclusions as a sentence. If their cells see `places` only through a clue,
/// that clue is named.
pub fn concluded(reason: &str, places: &[Cell], facts: &[Fact], board: &Possibilities) -> String {
    let by = sight_clue(places, facts, board).map(|clue| format!("by {clue}, "));
    format!("{}, so {}{}.", sentence(reason), by.unwrap_or_default(), conclusions(facts, board))
}

/// A clue through which a cell of `facts` sees one of `places`, where they share no house.
fn sight_clue<'s>(places: &[Cell], facts: &[Fact], board: &Possibilities<'s>) -> Option<&'s Clue> {
    let cells = facts.iter().flat_map(|fact| fact.cells()).filter(|it| !places.contains(it));
    let id = cells.cartesian_product(places).find_map(|(cell, place)| {
        let holds_both = |it: &&DistinctGroup| it.cells.contains(&cell) && it.cells.contains(place);
        board.survey.groups.iter().filter(holds_both).map(DistinctGroup::clue).min()?
    })?;
    Some(board.survey.puzzle.clue(id))
}

fn single(
    model: &Deduction,
    cell: Cell,
    board: &Possibilities,
    depth: usize,
) -> Option<Explanation> {
    if let Contradiction::NoPlace(unit, digit) = model.contradiction
        && model.technique == Technique::HiddenSingle
        && unit.places(digit, board) == [cell]
    {
        let (name, digit) = (phrases::unit(unit, board), digit.lowest()?);
        let words = format!("In {name}, {digit} can only go in {cell}.");
        return Some((words, unit.cells(board).into_owned()));
    }
    let digit = board.candidates(cell).single()?;
    let is_by_sight = seen_digits(cell, board).len() + 1 == board.survey.size;
    let words = match is_by_sight {
        _ if depth > 0 => format!("{cell} is then {digit}."),
        true => format!("{cell} sees every other digit, so it is {digit}."),
        false => format!("{cell} has no other candidate left, so it is {digit}."),
    };
    Some((words, Vec::new()))
}

/// Digits that have only a few places in a unit.
fn confined(
    unit: Unit,
    digits: DigitSet,
    facts: &[Fact],
    board: &Possibilities,
) -> Option<Explanation> {
    let (places, fact) = (unit.places(digits, board), facts[0]);
    let (name, wanted) = (phrases::unit(unit, board), listed(digits.iter(), "and"));
    // A house that holds all the places, and the cells that lose the digit.
    let is_crossing = |(index, group): &(usize, &DistinctGroup)| {
        let mut cells = places.iter().copied().chain(facts.iter().flat_map(|it| it.cells()));
        unit != Unit::Group(*index)
            && group.kind().is_some()
            && cells.all(|it| group.cells.contains(&it))
    };
    let names = match (board.survey.groups.iter().enumerate().find(is_crossing), unit, digits.len())
    {
        (Some((house, _)), Unit::Group(_), 1) if places.len() > 1 => board.survey.name(house),
        (.., 1) => listed(&places, "or"),
        _ => listed(&places, "and"),
    };
    let words = match unit {
        _ if matches!(fact, Fact::Pair(..)) && places != fact.cells()[1..] => return None,
        Unit::Region(cell) if board.mates(cell).len() < board.survey.size => {
            format!("{name} needs its {wanted}, and within its reach only {names} can be one")
        }
        _ => format!("in {name}, {wanted} can only go in {names}"),
    };
    Some((words, unit.cells(board).into_owned()))
}

fn naked_set(cells: &[Cell], board: &Possibilities) -> Option<Explanation> {
    let digits = board.candidates_of(cells);
    let words = format!("{} use up {}", listed(cells, "and"), listed(digits.iter(), "and"));
    (digits.len() == cells.len()).then(|| (words, cells.to_vec()))
}

fn fish(digit: Digit, groups: &[usize], board: &Possibilities) -> Explanation {
    let units = groups.iter().map(|&index| Unit::Group(index));
    let places = units.clone().flat_map(|it| it.places(DigitSet::only(digit), board)).collect_vec();
    let is_row = board.survey.groups[groups[0]].cells.iter().map(|cell| cell.row).all_equal();
    let across = places.iter().map(|cell| 1 + if is_row { cell.col } else { cell.row });
    let (across, noun) =
        (listed(across.sorted().dedup(), "and"), if is_row { "columns" } else { "rows" });
    let names = phrases::units(units, board);
    (format!("in {names}, {digit} can only go in {noun} {across}, which have no other"), places)
}

pub fn same_digits(Balance { units, cells }: &Balance, board: &Possibilities) -> Explanation {
    let [lines, regions] = units.each_ref().map(|it| phrases::units(it.iter().copied(), board));
    let [first, second] = cells.each_ref().map(|cells| listed(cells, "and"));
    let words = format!(
        "{lines} hold the same digits as {regions}. Without the cells that they share, {first} must \
         hold the same as {second}"
    );
    (words, cells.concat())
}

fn closure(a: Cell, b: Cell, same: bool, board: &Possibilities) -> Explanation {
    let full = [a, b].into_iter().find(|&cell| board.mates(cell).len() == board.survey.size);
    let words = match full {
        _ if same => format!("{a} and {b} are known to share a region"),
        Some(cell) => format!("{cell}'s region has all its {} cells", board.survey.size),
        None => format!("the regions of {a} and {b} are known to differ"),
    };
    (words, (board.mates(a) | board.mates(b)).iter().collect())
}

fn no_merge(a: Cell, b: Cell, board: &Possibilities) -> Option<Explanation> {
    let (first, second) = (board.mates(a), board.mates(b));
    let holder = |cell: Cell| match board.mates(cell).len() {
        1 => cell.to_string(),
        _ => format!("{cell}'s region"),
    };
    let words = match board.with([Fact::Pair(a, b, true)]).clash()? {
        Clash::Repeat(cell, _) => {
            format!("{} and {} both hold {}", holder(a), holder(b), board.placed(cell)?)
        }
        Clash::NoneLeft(var @ Var::Digit(cell)) => {
            let digits = any_of(board.values(var));
            let (own, other) = if first.contains(cell) { (a, b) } else { (b, a) };
            let whose = if own == cell { String::new() } else { format!(", in {own}'s region,") };
            format!("{cell}{whose} is {digits}, which {other}'s region already holds")
        }
        _ => format!(
            "{a}'s region has {} and {b}'s has {}, too many for one",
            counted(first.len(), "cell"),
            second.len(),
        ),
    };
    Some((words, (first | second).iter().collect()))
}

fn way_out(door: Cell, exit: Cell, board: &Possibilities) -> Option<Explanation> {
    let terrain = Terrain::new(board);
    let piece = terrain.piece(door);
    let exits = terrain.exits(piece);
    let who = match piece.len() {
        1 => door.to_string(),
        count => format!("the fragment of {count} cells at {door}"),
    };
    let words = match exits.len() {
        1 => format!("{who} has one way out"),
        _ => format!("every way out of {who} leads into {exit}'s region"),
    };
    (exits - board.mates(exit)).is_empty().then(|| (words, piece.iter().collect()))
}
