//! The techniques that have a usual way of being said, which is shorter than supposing otherwise.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::phrases::{self, any_of, conclusions, seen_digits};
use crate::coach::hint::board::{Board, Check, Clash, Fact, Terrain, Var, View};
use crate::coach::hint::deduce::{Fillings, Flaw, Home, Step};
use crate::coach::hint::{Light, Technique};
use crate::english::{counted, listed, sentence};
use crate::grid::{Cell, DigitSet};

/// The most ways to fill a clue that are spelled out, and the most tries at listing them.
const MOST_LISTED: usize = 8;
const MOST_TRIES: usize = 5000;

/// Words `facts`, which all follow by the technique and flaw of `step`.
pub fn describe(step: &Step, facts: &[Fact], board: &Board) -> Option<(String, Light)> {
    // Where being otherwise clashes outright, that is the reason, and the pattern may be missing.
    let clashes =
        |fact: &Fact| fact.alternatives().all(|other| board.with([other]).clash().is_some());
    let is_pattern = step.flaw != Flaw::Clash && !facts.iter().any(clashes);
    let (reason, cells) = match (step.technique, &step.flaw, step.fact) {
        (_, _, Fact::Is(Var::Digit(cell), _))
            if board.candidates(cell).len() == 1
                && facts.len() == 1
                && !is_last_cell(step, board) =>
        {
            let words = format!(
                "Naked single: {}. So {}.",
                naked_single(cell, board),
                conclusions(facts, board)
            );
            return Some((words, Light::default()));
        }
        (Technique::Closure, _, Fact::Pair(a, b, same)) => closure(a, b, same, board),
        (Technique::SharedDigit | Technique::TooLarge, _, Fact::Pair(a, b, _)) => {
            no_merge(a, b, board)?
        }
        _ if !is_pattern && !is_last_cell(step, board) => return None,
        (_, Flaw::WrongTotal(leftover), _) => {
            let vars = leftover.cells.iter().map(|&cell| Var::Digit(cell)).collect_vec();
            let options = if vars.len() > 1 {
                format!(" ({})", phrases::options(&vars, board))
            } else {
                String::new()
            };
            (phrases::leftover(leftover, board) + &options, leftover.cells.clone())
        }
        (_, &Flaw::NoPlace(home, digits), Fact::Is(Var::Digit(cell), _))
            if step.technique == Technique::HiddenSingle =>
        {
            hidden_single(home, digits, cell, board)
        }
        (
            Technique::Pointing | Technique::Pair | Technique::Triple | Technique::MustReach,
            &Flaw::NoPlace(home, digits),
            _,
        ) => confined(home, digits, step.fact, board)?,
        (_, Flaw::Crowded(cells), _) => naked_set(&cells[..cells.len() - 1], board),
        (_, &Flaw::Fish(digit, ref groups), _) => fish(DigitSet::only(digit), groups, board),
        (Technique::Enclosed, &Flaw::Cramped(cell), _) => {
            let area = Terrain::new(board).area(cell);
            let words = format!(
                "the borders around {cell} enclose just {} cells, which make one region",
                area.len()
            );
            (area.len() == board.survey.size).then(|| (words, area.iter().collect()))?
        }
        (Technique::OnlyWayOut, _, Fact::Pair(door, exit, _)) => way_out(door, exit, board)?,
        (Technique::Combinations, &Flaw::Unfillable(check), _) => fillings(check, facts, board)?,
        _ => return None,
    };
    let name = match step.technique {
        Technique::Closure => String::new(),
        technique => format!("{}: ", usual_name(technique, &step.flaw)),
    };
    let words = format!("{}. So {}.", sentence(&(name + &reason)), conclusions(facts, board));
    Some((words, Light::of_cells(cells).and(&Light::of_clues(step.flaw.clues(board.survey)))))
}

fn usual_name(technique: Technique, flaw: &Flaw) -> String {
    match (technique, flaw) {
        (_, Flaw::Crowded(_)) => format!("naked {technique}"),
        (Technique::Pair | Technique::Triple, _) => format!("hidden {technique}"),
        (_, Flaw::Fish(_, lines)) => {
            if lines.len() == 2 { "X-wing" } else { "swordfish" }.to_owned()
        }
        _ => technique.to_string(),
    }
}

type Reason = (String, Vec<Cell>);

/// Whether a hidden single is plain to see even though its cell has no other candidate.
fn is_last_cell(step: &Step, board: &Board) -> bool {
    let Flaw::NoPlace(home, digit) = step.flaw else { return false };
    step.technique == Technique::HiddenSingle && home.places(digit, board).len() == 1
}

fn naked_single(cell: Cell, board: &Board) -> String {
    let seen = seen_digits(cell, board);
    let struck = board.survey.puzzle.grid.digits - seen - board.candidates(cell);
    let sees = (!seen.is_empty()).then(|| format!("sees {}", listed(seen.iter(), "and")));
    let lost = (!struck.is_empty())
        .then(|| format!("was shown not to be {}", listed(struck.iter(), "or")));
    format!("{cell} {}", sees.into_iter().chain(lost).join(", and "))
}

fn hidden_single(home: Home, digit: DigitSet, cell: Cell, board: &Board) -> Reason {
    let cells = home.cells(board);
    let others = cells.iter().filter(|&&other| other != cell && board.placed(other).is_none());
    let (seeing, struck): (Vec<Cell>, Vec<Cell>) =
        others.partition(|&&other| !(seen_digits(other, board) & digit).is_empty());
    let (name, digit) = (phrases::home(home, board), digit.iter().join(""));
    let words = match (seeing.is_empty(), struck.is_empty()) {
        (true, true) => format!("{cell} is the last empty cell of {name}, which lacks {digit}"),
        (false, true) => {
            format!("{name} needs its {digit}, and every empty cell there but {cell} sees one")
        }
        (true, false) => {
            format!("{name} needs its {digit}, which is ruled out of {}", listed(struck, "and"))
        }
        (false, false) => format!(
            "{name} needs its {digit}, which is ruled out of {}; every other empty cell there but \
             {cell} sees one",
            listed(struck, "and")
        ),
    };
    (words, cells)
}

/// Digits that have only a few places in a home.
fn confined(home: Home, digits: DigitSet, fact: Fact, board: &Board) -> Option<Reason> {
    let places = home.places(digits, board);
    let (name, wanted) = (phrases::home(home, board), listed(digits.iter(), "and"));
    let names = listed(&places, if digits.len() == 1 { "or" } else { "and" });
    let words = match home {
        _ if matches!(fact, Fact::Pair(..)) && places.len() > 1 => return None,
        Home::Region(cell) if board.mates(cell).len() < board.survey.size => {
            format!(
                "{name} needs its {wanted}, and of the cells that it can get to only {names} may \
                 be one"
            )
        }
        _ => format!("in {name}, {wanted} can only go in {names}"),
    };
    let is_pointing = digits.len() == 1 && matches!(fact, Fact::Not(..));
    let sight = if is_pointing { ", and so in no cell that sees them all" } else { "" };
    Some((words + sight, home.cells(board)))
}

fn naked_set(cells: &[Cell], board: &Board) -> Reason {
    let digits = cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | board.candidates(cell));
    let (names, digits) = (listed(cells, "and"), listed(digits.iter(), "and"));
    (
        format!("{names} see each other and have only {digits} between them, so they use those up"),
        cells.to_vec(),
    )
}

fn fish(digit: DigitSet, groups: &[usize], board: &Board) -> Reason {
    let homes = groups.iter().map(|&index| Home::Group(index));
    let names = listed(homes.clone().map(|home| phrases::home(home, board)), "and");
    let places = homes.flat_map(|home| home.places(digit, board)).collect_vec();
    let (digit, corners, count) = (digit.iter().join(""), listed(&places, "and"), groups.len());
    let words = format!(
        "in {names}, {digit} can only go in {corners}. These lie in just {count} crossing lines, \
         and so supply the {digit} of each"
    );
    (words, places)
}

fn closure(a: Cell, b: Cell, same: bool, board: &Board) -> Reason {
    let full = [a, b].into_iter().find(|&cell| board.mates(cell).len() == board.survey.size);
    let words = match full {
        _ if same => format!("{a} and {b} now belong to one fragment"),
        Some(cell) => format!("{cell}'s region now has all its {} cells", board.survey.size),
        None => format!("the fragments of {a} and {b} are now known to be different regions"),
    };
    (words, (board.mates(a) | board.mates(b)).iter().collect())
}

fn no_merge(a: Cell, b: Cell, board: &Board) -> Option<Reason> {
    let (first, second) = (board.mates(a), board.mates(b));
    let holder = |cell: Cell, at: Cell| match at == cell {
        true => cell.to_string(),
        false => format!("{cell}'s region (at {at})"),
    };
    let words = match board.with([Fact::Pair(a, b, true)]).clash()? {
        Clash::Repeat(x, y) => {
            let (first, second, digit) = (holder(a, x), holder(b, y), board.placed(x)?);
            format!("{first} and {second} both hold {digit}, and no region holds a digit twice")
        }
        Clash::NoneLeft(var @ Var::Digit(cell)) => {
            let digits = any_of(board.values(var));
            let (own, other) = if first.contains(cell) { (a, b) } else { (b, a) };
            let whose = if own == cell { String::new() } else { format!(", in {own}'s region,") };
            format!("{cell}{whose} can only be {digits}, which {other}'s region already holds")
        }
        _ => format!(
            "{a}'s fragment has {} and {b}'s has {}, but a region has only {}",
            counted(first.len(), "cell"),
            second.len(),
            board.survey.size
        ),
    };
    Some((words, (first | second).iter().collect()))
}

fn way_out(door: Cell, exit: Cell, board: &Board) -> Option<Reason> {
    let terrain = Terrain::new(board);
    let piece = terrain.piece(door);
    let exits = terrain.exits(piece);
    let (who, need) = match piece.len() {
        1 => (door.to_string(), "must join a neighbour".to_owned()),
        count => (
            format!("the piece of {count} cells at {door}"),
            format!("must grow to {}", board.survey.size),
        ),
    };
    let way = if exits.len() > 1 { format!("the fragment of {exit}") } else { exit.to_string() };
    let words = format!("{who} {need}, and borders close every side but towards {way}");
    (exits - board.mates(exit)).is_empty().then(|| (words, piece.iter().collect()))
}

/// Lists the ways to fill a clue, if they are few and bear the facts out by themselves.
fn fillings(check: Check, facts: &[Fact], board: &Board) -> Option<Reason> {
    let search = Fillings::new(&View::new(board), check)?;
    if search.vars.iter().any(|var| matches!(var, Var::Layer(..))) {
        return None;
    }
    let mut ways: Vec<Vec<i64>> = Vec::new();
    let is_complete = search.each(board, MOST_TRIES, |way| {
        ways.push(way);
        ControlFlow::Continue(())
    });
    let mut order = "in that order";
    if ways.len() > MOST_LISTED {
        ways = ways
            .into_iter()
            .map(|way| way.into_iter().sorted().collect())
            .sorted()
            .dedup()
            .collect();
        order = "in some order";
        let is_absent = |fact: &Fact| match *fact {
            Fact::Not(var, values) if search.vars.contains(&var) => {
                ways.iter().flatten().all(|&value| !values.contains(value))
            }
            _ => true,
        };
        facts.iter().all(is_absent).then_some(())?;
    }
    let cells = search.vars.iter().flat_map(|var| var.cells()).collect_vec();
    let verb =
        if search.vars.iter().all(|var| matches!(var, Var::Digit(_))) { "be" } else { "be worth" };
    let options = match cells[..] {
        [_] => listed(ways.iter().flatten(), "or"),
        _ => {
            let ways = ways.iter().map(|way| format!("({})", way.iter().join(" ")));
            format!("{}, {order}", listed(ways, "or"))
        }
    };
    let name = super::name_of(check, board);
    let mut words = format!("for {name}, {} can only {verb} {options}", listed(&cells, "and"));
    if let Some(&Fact::Not(Var::Digit(onlooker), digit)) =
        facts.iter().find(|fact| !cells.contains(&fact.cells()[0]))
    {
        let places =
            cells.iter().filter(|&&cell| board.values(Var::Digit(cell)).contains(digit.low()));
        let places = listed(places, "or");
        words += &format!(". Each way has its {digit} in {places}, and {onlooker} sees them all");
    }
    (is_complete && (1..=MOST_LISTED).contains(&ways.len())).then_some((words, cells))
}
