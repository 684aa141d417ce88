//! The techniques of plain sudoku. A finished region of a Chaos Construction is a house like any
//! other.

use itertools::Itertools;

use super::step::{Flaw, Found, Home, Step, places};
use crate::coach::hint::Technique;
use crate::coach::hint::board::{Board, Fact};
use crate::grid::{Cell, Digit, DigitSet, HouseKind};

pub fn hidden_singles(board: &Board) -> Found {
    let mut steps = Vec::new();
    for (home, cells) in Home::finished(board) {
        let (mut once, mut again) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for digits in cells.iter().map(|&cell| board.candidates(cell)) {
            again = again | (once & digits);
            once = once | digits;
        }
        if let Some(digit) = (board.survey.puzzle.grid.digits - once).lowest() {
            return Err(Flaw::NoPlace(home, DigitSet::only(digit)));
        }
        for &cell in cells.iter().filter(|&&cell| board.placed(cell).is_none()) {
            for digit in (board.candidates(cell) - again).iter() {
                let flaw = Flaw::NoPlace(home, DigitSet::only(digit));
                steps.push(Step::new(Fact::holds(cell, digit), Technique::HiddenSingle, flaw));
            }
        }
    }
    Ok(steps)
}

pub fn naked_singles(board: &Board) -> Found {
    let open = board.survey.cells.iter().filter(|&&cell| board.placed(cell).is_none());
    let facts = open.filter_map(|&cell| Some(Fact::holds(cell, board.candidates(cell).single()?)));
    Ok(facts.map(|fact| Step::new(fact, Technique::NakedSingle, Flaw::Clash)).collect())
}

pub fn pointing(board: &Board) -> Found {
    let mut steps = Vec::new();
    for (home, cells) in Home::finished(board) {
        for digit in missing(&cells, board).iter() {
            let places = places(&cells, DigitSet::only(digit), board).collect_vec();
            let flaw = Flaw::NoPlace(home, DigitSet::only(digit));
            let facts = seeing_all(&places, digit, board);
            steps.extend(facts.map(|fact| Step::new(fact, Technique::Pointing, flaw.clone())));
        }
    }
    Ok(steps)
}

/// Rules `digit` out of each cell that sees all of `places`, one of which must hold it.
pub fn seeing_all(places: &[Cell], digit: Digit, board: &Board) -> impl Iterator<Item = Fact> {
    let is_cut = move |&&cell: &&Cell| {
        board.candidates(cell).contains(digit)
            && places.iter().all(|&place| board.sees(cell, place))
    };
    board.survey.cells.iter().filter(is_cut).map(move |&cell| Fact::holds(cell, digit).opposite())
}

/// The digits not yet placed in `cells`.
fn missing(cells: &[Cell], board: &Board) -> DigitSet {
    board.survey.puzzle.grid.digits - cells.iter().filter_map(|&cell| board.placed(cell)).collect()
}

/// Naked and hidden sets of `size` cells.
pub fn sets(board: &Board, size: usize, technique: Technique) -> Found {
    let mut steps = Vec::new();
    let mut deduce = |cell: Cell, digits: DigitSet, flaw: &Flaw| {
        let fact = Fact::lacks(cell, board.candidates(cell) & digits);
        steps.extend(fact.map(|fact| Step::new(fact, technique, flaw.clone())));
    };
    let groups = board.survey.groups.iter().map(|group| group.cells.clone());
    for mut cells in groups.chain(board.fragments().map(|(_, cells)| cells.iter().collect())) {
        cells.retain(|&cell| board.placed(cell).is_none());
        let narrow = cells.iter().copied().filter(|&cell| board.candidates(cell).len() <= size);
        for set in narrow.combinations(size) {
            let digits = set.iter().fold(DigitSet::EMPTY, |all, &c| all | board.candidates(c));
            if digits.len() < size {
                return Err(Flaw::Crowded(set));
            }
            for &cell in cells.iter().filter(|cell| digits.len() == size && !set.contains(cell)) {
                deduce(cell, digits, &Flaw::Crowded([&set[..], &[cell]].concat()));
            }
        }
    }
    for (home, cells) in Home::finished(board) {
        let count = |digits: DigitSet| places(&cells, digits, board).count();
        let scarce = missing(&cells, board).iter().filter(|&d| count(DigitSet::only(d)) <= size);
        for digits in scarce.collect::<DigitSet>().subsets(size).filter(|&set| count(set) <= size) {
            let flaw = Flaw::NoPlace(home, digits);
            if count(digits) < size {
                return Err(flaw);
            }
            for cell in places(&cells, digits, board) {
                deduce(cell, board.candidates(cell) - digits, &flaw);
            }
        }
    }
    Ok(steps)
}

/// A cell's place along its line.
type Across = fn(Cell) -> u8;

/// X-wings and swordfish.
pub fn fish(board: &Board) -> Found {
    let survey = board.survey;
    let mut steps = Vec::new();
    let directions: [(HouseKind, Across); 2] =
        [(HouseKind::Row, |cell| cell.col), (HouseKind::Column, |cell| cell.row)];
    for ((kind, across), digit) in
        directions.into_iter().cartesian_product(survey.puzzle.grid.digits.iter())
    {
        let lines =
            survey.groups.iter().enumerate().filter(|(_, group)| {
                group.cells.len() == survey.size && group.kind() == Some(kind)
            });
        let places = lines
            .map(|(index, line)| {
                (index, places(&line.cells, DigitSet::only(digit), board).collect_vec())
            })
            .filter(|(_, places)| (2..=3).contains(&places.len()))
            .collect_vec();
        for base in (2..=3).flat_map(|size| places.iter().combinations(size)) {
            let corners = base.iter().flat_map(|(_, places)| places).copied().collect_vec();
            let crossing = corners.iter().map(|&cell| across(cell)).unique().collect_vec();
            if crossing.len() != base.len() {
                continue;
            }
            let flaw = Flaw::Fish(digit, base.iter().map(|&&(index, _)| index).collect());
            let cut = survey.cells.iter().filter(|&&cell| {
                board.candidates(cell).contains(digit)
                    && crossing.contains(&across(cell))
                    && !corners.contains(&cell)
            });
            let facts = cut.map(|&cell| Fact::holds(cell, digit).opposite());
            steps.extend(facts.map(|fact| Step::new(fact, Technique::Fish, flaw.clone())));
        }
    }
    Ok(steps)
}
