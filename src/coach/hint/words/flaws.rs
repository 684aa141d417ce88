//! What is wrong with a board, as a clause.

use itertools::Itertools;

use super::phrases::{self, any_of};
use crate::coach::hint::Light;
use crate::coach::hint::board::{Board, Check, Clash, Fact, Terrain, Var, View};
use crate::coach::hint::deduce::{Fillings, Flaw, Home};
use crate::english::{counted, listed};
use crate::formula::{Evaluation, Term, Values};
use crate::grid::{Cell, Digit, DigitSet};

/// The most values of a cell that are named one by one.
pub const MOST_NAMED: u64 = 5;

/// Words the flaw that shows once `facts` are added to `before`.
pub fn describe(flaw: &Flaw, before: &Board, facts: &[Fact]) -> (String, Light) {
    let board = &before.with(facts.iter().copied());
    if let Some(clash) = board.clash() {
        return describe_clash(clash, before);
    }
    let size = board.survey.size;
    let (words, cells) = match *flaw {
        Flaw::Clash => ("that is impossible".to_owned(), Vec::new()),
        Flaw::NoPlace(home, digits) => (no_place(home, digits, board), home.cells(board)),
        Flaw::Crowded(ref cells) => {
            let digits = cells.iter().fold(DigitSet::EMPTY, |all, &c| all | board.candidates(c));
            let (names, digits) = (listed(cells, "and"), listed(digits.iter(), "and"));
            (format!("{names} must all differ, but have only {digits} between them"), cells.clone())
        }
        Flaw::Fish(digit, ref groups) => {
            let homes = groups.iter().map(|&index| Home::Group(index));
            let names = listed(homes.clone().map(|home| phrases::home(home, board)), "and");
            let places = homes.flat_map(|home| home.places(DigitSet::only(digit), board));
            (format!("{names} cannot each have a {digit} in a line of its own"), places.collect())
        }
        Flaw::Cramped(cell) => cramped(cell, board),
        Flaw::Indivisible(cell) => {
            let area = Terrain::new(board).area(cell);
            let cells = counted(area.len(), "cell");
            let words = format!(
                "{cell} is walled into an area of {cells}, which regions of {size} cannot fill"
            );
            (words, area.iter().collect())
        }
        Flaw::Breaks(Check::Worth(cell, term)) => (wrong_worth(cell, term, board), vec![cell]),
        Flaw::Breaks(check @ Check::Rule(index, _)) => {
            let requirement = &board.survey.puzzle.rulebook.requirements[index];
            let (cells, words) = evaluate(&View::new(board), check, |e| requirement.complaint(e));
            (words.trim_end_matches('.').to_owned(), cells)
        }
        Flaw::Unfillable(check) if View::new(board).breaks(check) => {
            return describe(&Flaw::Breaks(check), before, facts);
        }
        Flaw::Unfillable(check) => unfillable(check, board),
        Flaw::WrongTotal(ref leftover) => {
            let vars = leftover.cells.iter().map(|&cell| Var::Digit(cell)).collect_vec();
            let (sum, options) =
                (phrases::leftover(leftover, board), phrases::options(&vars, board));
            (format!("{sum}, which they cannot: {options}"), leftover.cells.clone())
        }
    };
    (words, Light::of_cells(cells).and(&Light::of_clues(flaw.clues(board.survey))))
}

fn describe_clash(clash: Clash, board: &Board) -> (String, Light) {
    let (words, cells) = match clash {
        Clash::Denied(fact) => {
            (format!("it is known that {}", phrases::fact(fact.opposite(), board)), fact.cells())
        }
        Clash::NoneLeft(var @ Var::Digit(cell)) => {
            let had = any_of(board.values(var));
            (format!("{cell}, which could only be {had}, has no digit left"), vec![cell])
        }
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

fn cramped(cell: Cell, board: &Board) -> (String, Vec<Cell>) {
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

fn no_place(home: Home, digits: DigitSet, board: &Board) -> String {
    let (name, wanted) = (phrases::home(home, board), listed(digits.iter(), "and"));
    match (home, home.places(digits, board).len()) {
        (Home::Region(cell), 0) if board.mates(cell).len() < board.survey.size => {
            format!("{name} cannot get to any cell that may be its {wanted}")
        }
        (_, 0) => format!("{name} has no place left for {wanted}"),
        (_, count) => format!("{name} has only {} left for {wanted}", counted(count, "place")),
    }
}

/// Asks a rule for words, on an evaluation that has the view's bounds for `check`.
fn evaluate<T>(view: &View, check: Check, ask: impl FnOnce(&Evaluation) -> T) -> T {
    let knowledge = view.board.knowledge();
    let evaluation = Evaluation::new(view.board.survey.formula, &knowledge);
    view.brief(&evaluation, check);
    ask(&evaluation)
}

/// Why none of a cell's digits gives it a value that it may have.
fn wrong_worth(cell: Cell, term: Term, board: &Board) -> String {
    let noted = board.values(Var::Worth(cell));
    if noted.count() > MOST_NAMED {
        let cases = worth_by_digit(cell, term, None, board);
        return format!("{cell} can only have values that were ruled out: {cases}");
    }
    let cases = worth_by_digit(cell, term, Some(noted), board);
    format!("{cell} must be worth {}, but {cases}", any_of(noted))
}

/// What a cell is worth with each of its digits, and why. Digits that are never worth the `wanted`
/// values are passed over in a word.
pub fn worth_by_digit(cell: Cell, term: Term, wanted: Option<Values>, board: &Board) -> String {
    let is_far = |digit: Digit| wanted.is_some_and(|values| is_never_worth(digit, values, board));
    let (far, near): (Vec<_>, Vec<_>) =
        View::new(board).worths(cell, term).partition(|case| is_far(case.0));
    let reason = |&(digit, _): &(Digit, Values)| {
        let trial = board.with([Fact::holds(cell, digit)]);
        let book = &board.survey.puzzle.rulebook;
        let ask = |e: &Evaluation| book.explain_value(cell, e);
        trial
            .clash()
            .is_none()
            .then(|| evaluate(&View::new(&trial), Check::Worth(cell, term), ask))?
    };
    let mut cases = Vec::new();
    if !far.is_empty() {
        let (noun, verb) = if far.len() == 1 { ("digit", "is") } else { ("digits", "are") };
        let digits = listed(far.iter().map(|case| case.0), "and");
        cases.push(format!("the {noun} {digits} {verb} never worth that"));
    }
    for (reason, alike) in &near.into_iter().chunk_by(reason) {
        let (digits, worths): (Vec<Digit>, Vec<Values>) = alike.unzip();
        let worth = worths.into_iter().reduce(Values::union).map(any_of).unwrap_or_default();
        let reason = reason.map(|reason| format!(", since {reason}")).unwrap_or_default();
        cases.push(format!("as {} it is worth {worth}{reason}", listed(digits, "or")));
    }
    cases.join("; ")
}

/// Whether a digit has none of these values in any cell of an empty grid.
fn is_never_worth(digit: Digit, values: Values, board: &Board) -> bool {
    let blank = Board::blank(board.survey);
    let view = View::new(&blank);
    let mut terms = board.survey.puzzle.rulebook.values.iter().flat_map(|terms| terms.iter());
    terms.all(|(cell, &term)| {
        view.trying(cell, digit)
            .worths(cell, term)
            .all(|(_, worth)| worth.intersection(values).is_none())
    })
}

fn unfillable(check: Check, board: &Board) -> (String, Vec<Cell>) {
    let vars = Fillings::new(&View::new(board), check).map(|f| f.vars).unwrap_or_default();
    let name = super::name_of(check, board);
    let options = phrases::options(&vars, board);
    (
        format!("no choice of what is left satisfies {name}: {options}"),
        vars.iter().flat_map(|var| var.cells()).collect(),
    )
}
