//! The techniques of plain sudoku. A finished region of a Chaos Construction is a house like any
//! other. Those that are given what has `changed` look only there.

use std::borrow::Cow;

use itertools::{Either, Itertools};
use smallvec::SmallVec;

use super::contradiction::Contradiction;
use super::deduction::{Deduction, Deductions};
use crate::coach::hint::Technique;
use crate::coach::hint::known::{Extent, Fact, Possibilities, Unit};
use crate::grid::{Cell, Digit, DigitSet, HouseKind};

pub fn hidden_singles(board: &Possibilities, changed: Extent) -> Deductions {
    let mut deductions = Vec::new();
    for (unit, cells) in Unit::finished(board, changed) {
        let (mut once, mut again) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for digits in cells.iter().map(|&cell| board.candidates(cell)) {
            again = again | (once & digits);
            once = once | digits;
        }
        if let Some(digit) = (board.survey.puzzle.grid.digits - once).lowest() {
            return Err(Contradiction::NoPlace(unit, DigitSet::only(digit)));
        }
        for &cell in cells.iter().filter(|&&cell| board.placed(cell).is_none()) {
            deductions.extend((board.candidates(cell) - again).iter().map(|digit| {
                let contradiction = Contradiction::NoPlace(unit, DigitSet::only(digit));
                Deduction::new(Fact::holds(cell, digit), Technique::HiddenSingle, contradiction)
            }));
        }
    }
    Ok(deductions)
}

pub fn naked_singles(board: &Possibilities) -> Deductions {
    let open = board.survey.cells.iter().filter(|&&cell| board.placed(cell).is_none());
    let facts = open.filter_map(|&cell| Some(Fact::holds(cell, board.candidates(cell).single()?)));
    Ok(facts
        .map(|fact| Deduction::new(fact, Technique::NakedSingle, Contradiction::Clash))
        .collect())
}

pub fn pointing(board: &Possibilities, changed: Extent) -> Deductions {
    let mut deductions = Vec::new();
    for (unit, cells) in Unit::finished(board, changed) {
        for digit in missing(&cells, board).iter() {
            let places: SmallVec<[Cell; 9]> = board.places(&cells, DigitSet::only(digit)).collect();
            if !board.survey.may_share_outside_peer(&places, &cells) {
                continue;
            }
            let contradiction = Contradiction::NoPlace(unit, DigitSet::only(digit));
            let deduce = |fact| Deduction::new(fact, Technique::Pointing, contradiction.clone());
            deductions.extend(seeing_all(&places, digit, board).map(deduce));
        }
    }
    Ok(deductions)
}

/// Rules `digit` out of each cell that sees all of `places`, one of which must hold it.
pub fn seeing_all(
    places: &[Cell],
    digit: Digit,
    board: &Possibilities,
) -> impl Iterator<Item = Fact> {
    let near = match places.first() {
        Some(&first) if !board.survey.is_chaos => Either::Left(board.survey.peers[first].iter()),
        _ => Either::Right(board.survey.cells.iter()),
    };
    let is_cut = move |&&cell: &&Cell| {
        board.candidates(cell).contains(digit)
            && places.iter().rev().all(|&place| board.sees(cell, place))
    };
    near.filter(is_cut).map(move |&cell| Fact::holds(cell, digit).opposite())
}

/// The digits not yet placed in `cells`.
fn missing(cells: &[Cell], board: &Possibilities) -> DigitSet {
    board.survey.puzzle.grid.digits - cells.iter().filter_map(|&cell| board.placed(cell)).collect()
}

/// Visits each choice of `size` of the bit `sets` whose union has at most `size` bits. `visit` gets
/// the choice, as a bit for each index, and the union. `chosen` is the same pair so far.
fn tight_choices(sets: &[u32], size: u32, chosen: (u32, u32), visit: &mut impl FnMut(u32, u32)) {
    let (choice, union) = chosen;
    if choice.count_ones() == size {
        return visit(choice, union);
    }
    for index in (u32::BITS - choice.leading_zeros()) as usize..sets.len() {
        if (union | sets[index]).count_ones() <= size {
            tight_choices(sets, size, (choice | 1 << index, union | sets[index]), visit);
        }
    }
}

fn picked<T: Copy>(items: &[T], choice: u32) -> impl Iterator<Item = T> {
    (0..items.len()).filter(move |index| choice >> index & 1 == 1).map(|index| items[index])
}

/// Naked and hidden sets of `size` cells.
pub fn sets(board: &Possibilities, changed: Extent, size: u32, technique: Technique) -> Deductions {
    let (mut deductions, mut impossible) = (Vec::new(), None);
    let mut deduce = |cell: Cell, digits: DigitSet, why: &dyn Fn() -> Contradiction| {
        let fact = Fact::lacks(cell, board.candidates(cell) & digits);
        deductions.extend(fact.map(|fact| Deduction::new(fact, technique, why())));
    };
    let open = |cells: &[Cell]| -> SmallVec<[Cell; 9]> {
        let open = cells.iter().copied().filter(|&cell| board.placed(cell).is_none());
        open.take(u32::BITS as usize).collect()
    };
    let groups = board.survey.groups_in(changed).map(|(_, group)| Cow::from(&group.cells));
    for cells in groups.chain(board.fragments().map(|(_, cells)| cells.iter().collect())) {
        let cells = open(&cells);
        let sets: SmallVec<[u32; 9]> = cells.iter().map(|&c| board.candidates(c).bits()).collect();
        tight_choices(&sets, size, (0, 0), &mut |choice, union| {
            let crowded = || Contradiction::Crowded(picked(&cells, choice).collect());
            if union.count_ones() < size {
                impossible.get_or_insert_with(crowded);
            }
            let digits =
                picked(&cells, choice).fold(DigitSet::EMPTY, |all, c| all | board.candidates(c));
            picked(&cells, !choice).for_each(|cell| deduce(cell, digits, &crowded));
        });
    }
    for (unit, cells) in Unit::finished(board, changed) {
        let (wanted, cells) = (missing(&cells, board).iter().collect_vec(), open(&cells));
        let places = |&digit: &Digit| {
            let indices = cells.iter().positions(|&cell| board.candidates(cell).contains(digit));
            indices.fold(0, |all, index| all | 1 << index)
        };
        let sets: SmallVec<[u32; 9]> = wanted.iter().map(places).collect();
        tight_choices(&sets, size, (0, 0), &mut |choice, union| {
            let digits: DigitSet = picked(&wanted, choice).collect();
            let no_place = || Contradiction::NoPlace(unit, digits);
            if union.count_ones() < size {
                impossible.get_or_insert_with(no_place);
            }
            picked(&cells, union).for_each(|c| deduce(c, board.candidates(c) - digits, &no_place));
        });
    }
    impossible.map_or(Ok(deductions), Err)
}

/// A cell's place along its line.
type Across = fn(Cell) -> u8;

/// X-wings and swordfish.
pub fn fish(board: &Possibilities) -> Deductions {
    let survey = board.survey;
    let mut deductions = Vec::new();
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
            .map(|(at, line)| (at, board.places(&line.cells, DigitSet::only(digit)).collect_vec()))
            .filter(|(_, places)| (2..=3).contains(&places.len()))
            .collect_vec();
        for base in (2..=3).flat_map(|size| places.iter().combinations(size)) {
            let corners = base.iter().flat_map(|(_, places)| places).copied().collect_vec();
            let crossing = corners.iter().map(|&cell| across(cell)).sorted().dedup().collect_vec();
            if crossing.len() != base.len() {
                continue;
            }
            let why = Contradiction::Fish(digit, base.iter().map(|&&(index, _)| index).collect());
            let cut = survey.cells.iter().filter(|&&cell| {
                board.candidates(cell).contains(digit)
                    && crossing.contains(&across(cell))
                    && !corners.contains(&cell)
            });
            let facts = cut.map(|&cell| Fact::holds(cell, digit).opposite());
            deductions.extend(facts.map(|fact| Deduction::new(fact, Technique::Fish, why.clone())));
        }
    }
    Ok(deductions)
}

/// XY-wings, XYZ-wings and their larger kin: whatever one cell holds, it or a cell of two
/// candidates that it sees has a certain digit.
pub fn wings(board: &Possibilities) -> Deductions {
    let (cells, mut deductions) = (&board.survey.cells, Vec::new());
    let pairs =
        cells.iter().copied().filter(|&cell| board.candidates(cell).len() == 2).collect_vec();
    for &pivot in cells.iter().filter(|&&cell| (2..=4).contains(&board.candidates(cell).len())) {
        let seen = pairs.iter().copied().filter(|&cell| board.sees(pivot, cell)).collect_vec();
        for digit in board.candidates_of(&seen).iter() {
            let others = board.candidates(pivot) - DigitSet::only(digit);
            let wings_for = |other: Digit| {
                let both = DigitSet::from_iter([digit, other]);
                seen.iter().copied().filter(move |&cell| board.candidates(cell) == both)
            };
            if others.len() < 2 {
                continue;
            }
            for wings in others.iter().map(wings_for).multi_cartesian_product() {
                let own = board.candidates(pivot).contains(digit).then_some(pivot);
                let places = wings.iter().copied().chain(own).collect_vec();
                let why = || Contradiction::Cornered(pivot, wings.clone());
                let facts = seeing_all(&places, digit, board);
                deductions.extend(facts.map(|fact| Deduction::new(fact, Technique::Wing, why())));
            }
        }
    }
    Ok(deductions)
}
