//! What is wrong with a board, as a clause.

use super::phrases::{self, any_of};
use super::{Said, arithmetic, patterns, values};
use crate::coach::hint::Light;
use crate::coach::hint::deduce::Contradiction;
use crate::coach::hint::known::{
    Clash, Condition, Demand, Fact, Fillings, Possibilities, Terrain, Unit, Var, View,
};
use crate::english::{counted, listed};
use crate::grid::{Cell, DigitSet};

/// Words the contradiction that shows once `facts` are added to `before`.
pub fn describe(contradiction: &Contradiction, before: &Possibilities, facts: &[Fact]) -> Said {
    let board = &before.with(facts.iter().copied());
    if let Some(clash) = board.clash() {
        return describe_clash(clash, before);
    }
    let size = board.survey.size;
    let (words, cells) = match *contradiction {
        Contradiction::Clash => ("that is impossible".to_owned(), Vec::new()),
        Contradiction::NoPlace(unit, digits) => {
            (no_place(unit, digits, board), unit.cells(board).into_owned())
        }
        Contradiction::Crowded(ref cells) => {
            let digits = cells.iter().fold(DigitSet::EMPTY, |all, &c| all | board.candidates(c));
            let (names, digits) = (listed(cells, "and"), listed(digits.iter(), "and"));
            let words = match cells.len() {
                2 => format!("{names} are both {digits}"),
                _ => format!("{names} have only {digits} between them"),
            };
            (words, cells.clone())
        }
        Contradiction::Fish(digit, ref groups) => {
            let units = groups.iter().map(|&index| Unit::Group(index));
            let names = phrases::units(units.clone(), board);
            let places = units.flat_map(|unit| unit.places(DigitSet::only(digit), board));
            (format!("{names} cannot each have a {digit} in a line of its own"), places.collect())
        }
        Contradiction::Cornered(cell, ref others) => {
            let names = listed(others, "and");
            (
                format!("{names} take every digit that {cell} could be"),
                [&[cell], &others[..]].concat(),
            )
        }
        Contradiction::Unmatched(cell, unit) => {
            let name = phrases::unit(unit, board);
            (format!("{name} has no place for the digit of {cell}"), unit.cells(board).into_owned())
        }
        Contradiction::Unbalanced(ref balance) => {
            let (words, cells) = patterns::same_digits(balance, board);
            (format!("{words}, which they cannot"), cells)
        }
        Contradiction::NoRegion(cell, ref anchors) => {
            let names = listed(anchors, "and");
            (
                format!("{names} lie in all the different regions, and none can get to {cell}"),
                anchors.clone(),
            )
        }
        Contradiction::Cramped(cell) => cramped(cell, board),
        Contradiction::Indivisible(cell) => {
            let area = Terrain::new(board).area(cell);
            let cells = counted(area.len(), "cell");
            let words = format!(
                "{cell} is walled into an area of {cells}, which regions of {size} cannot fill"
            );
            (words, area.iter().collect())
        }
        Contradiction::Breaks(Condition::Worth(cell, term)) => {
            (values::wrong_worth(cell, term, board.candidates(cell), board), vec![cell])
        }
        Contradiction::Breaks(condition @ Condition::Rule(index, _)) => {
            let requirement = &board.survey.puzzle.rulebook.requirements[index];
            let (cells, words) = View::new(board).evaluate(condition, |e| requirement.complaint(e));
            (words.trim_end_matches('.').to_owned(), cells)
        }
        Contradiction::Unfillable(Demand::Condition(it)) if View::new(board).breaks(it) => {
            return describe(&Contradiction::Breaks(it), before, facts);
        }
        Contradiction::Unfillable(Demand::Condition(it)) => unfillable(it, board),
        Contradiction::Unfillable(Demand::Total(id)) | Contradiction::OutOfRange(id, _) => {
            arithmetic::missed(id, board)
        }
    };
    (words, Light::of_cells(cells).and(&Light::of_clues(contradiction.clues(board.survey))))
}

fn describe_clash(clash: Clash, board: &Possibilities) -> Said {
    let (words, cells) = match clash {
        Clash::Denied(fact) => {
            let known = match fact.var() {
                Some(var) => phrases::among(var, board.values(var), board),
                None => phrases::fact(fact.opposite(), board),
            };
            (format!("that cannot be, as {known}"), fact.cells())
        }
        Clash::NoneLeft(Var::Digit(cell)) => (format!("{cell} has no digit left"), vec![cell]),
        Clash::NoneLeft(var) => {
            let had = match var {
                Var::Layer(..) => phrases::among(var, board.values(var), board),
                _ => phrases::number(var, "had to be", board.values(var), board),
            };
            (format!("nothing is left, since {had}"), var.cells().collect())
        }
        Clash::Repeat(a, b) => {
            let digit = any_of(board.values(Var::Digit(a)));
            (format!("one region has {digit} twice, at {a} and {b}"), vec![a, b])
        }
        Clash::TooLarge(a, b) => {
            let (first, second, size) = (board.mates(a), board.mates(b), board.survey.size);
            let sizes = format!("{} + {}", first.len(), second.len());
            (
                format!("one region has {sizes} cells, more than {size}"),
                (first | second).iter().collect(),
            )
        }
    };
    (words, Light::of_cells(cells))
}

fn cramped(cell: Cell, board: &Possibilities) -> (String, Vec<Cell>) {
    let (terrain, size) = (Terrain::new(board), board.survey.size);
    let reach = terrain.reach(cell);
    let barred = terrain.exits(reach) - board.apart(cell);
    let words = match (board.mates(cell) - reach).first() {
        Some(mate) if barred.is_empty() => {
            format!("borders cut {cell} off from {mate}, in its own region")
        }
        Some(mate) => format!(
            "{cell} cannot connect with {mate}, in its own region, within {size} cells of \
             different digits"
        ),
        None => {
            let cells = listed(reach.iter(), "and");
            let rest = match barred.is_empty() {
                true => String::new(),
                false => format!(
                    " (taking in {} would repeat a digit or overfill it)",
                    listed(barred.iter(), "or")
                ),
            };
            format!("{cell}'s region needs {size} cells, but can have only {cells}{rest}")
        }
    };
    (words, (reach | board.mates(cell)).iter().collect())
}

fn no_place(unit: Unit, digits: DigitSet, board: &Possibilities) -> String {
    let (name, wanted) = (phrases::unit(unit, board), listed(digits.iter(), "and"));
    match (unit, unit.places(digits, board).len()) {
        (Unit::Region(cell), 0) if board.mates(cell).len() < board.survey.size => {
            format!("{name} cannot get to any cell that may be its {wanted}")
        }
        (_, 0) => format!("{name} has no place left for {wanted}"),
        (_, count) => format!("{name} has only {} left for {wanted}", counted(count, "place")),
    }
}

fn unfillable(condition: Condition, board: &Possibilities) -> (String, Vec<Cell>) {
    let fillings = Fillings::new(board, Demand::Condition(condition));
    let cells = fillings.map(|fillings| fillings.cells()).unwrap_or_default();
    let open = if cells.len() > 4 { "its cells".to_owned() } else { listed(&cells, "and") };
    (
        format!("{} is met by nothing that is left for {open}", phrases::clue(condition, board)),
        cells,
    )
}
