//! The combination calculator: what a cage or a selection can total, and in which ways.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Game;
use super::aids::{Repeats, seen_digits};
use crate::formula::Values;
use crate::grid::{Cell, Digit, DigitSet};
use crate::puzzle::{Form, Puzzle};
use crate::rules::{ClueId, Figure, Reads, StatedValue};

/// The most partial fillings that are tried for one answer, which keeps it prompt.
const BUDGET: usize = 200_000;
/// The most possible values of one digit in one cell for which combinations are listed.
const MAX_VALUES: u64 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Calculation {
    /// The selection, or the cage around a lone cursor.
    pub cells: Vec<Cell>,
    /// The total that was asked for, or else the cage's.
    pub total: Option<i64>,
    /// The least and greatest total, or bounds on them. `None` if the cells cannot be filled.
    pub range: Option<(i64, i64)>,
    /// Every way to make `total`. `None` if there is no total, or there are too many ways.
    pub combinations: Option<Vec<Combination>>,
    /// The cells are a cage whose rule is not checked, so its number need not be a plain total.
    pub is_unchecked: bool,
}

/// Digits in rising order, each with the value that it counts for.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Combination(pub Vec<(Digit, i64)>);

/// `1 2 6`, or with a factor where a value is a multiple of its digit: `1 2x3 6`.
impl fmt::Display for Combination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled = |&(digit, value): &(Digit, i64)| match value.checked_rem(digit.number()) {
            _ if value == digit.number() => digit.to_string(),
            Some(0) => format!("{digit}x{}", value / digit.number()),
            _ => format!("{digit}={value}"),
        };
        f.write_str(&self.0.iter().map(spelled).join(" "))
    }
}

impl Game {
    /// The totals and combinations of the selection or its cage. An empty cell may take its centre
    /// marks or, with none, any digit that does not repeat.
    pub fn calculate(&self, total: Option<i64>) -> Calculation {
        let puzzle = self.seen();
        let mut selected = self.selection().cells();
        selected.retain(|&cell| puzzle.grid.is_playable(cell));
        let cage = cage_for(&puzzle, &selected)
            .unwrap_or_else(|| Cage { cells: selected.into_iter().collect(), ..Cage::default() });
        let total = total.or(cage.total);
        let slots = self.slots(&puzzle, &cage);
        let range = match fill(&slots, None) {
            Some(fillings) => fillings.into_values().reduce(widest),
            None => loose_range(&slots),
        };
        let fillings = total.and_then(|total| fill(&slots, Some(total)));
        let combinations =
            fillings.map(|ways| ways.into_keys().map(|way| way.used).sorted().collect());
        Calculation {
            cells: cage.cells,
            total,
            range,
            combinations,
            is_unchecked: cage.is_unchecked,
        }
    }

    fn slots(&self, puzzle: &Puzzle, cage: &Cage) -> Vec<Slot> {
        let cells = &cage.cells;
        let knowledge = puzzle.knowledge(self.position());
        let repeats = Repeats { puzzle, fragments: &knowledge.fragments };
        let seen = seen_digits(puzzle, self.position());
        let stated = puzzle.rulebook.stated_values(self.position());
        // `None` if the digit cannot give the cell the value that it is known to have.
        let values = |cell: Cell, digit: Digit| {
            let term = puzzle.rulebook.values.as_ref().map(|terms| terms[cell]);
            let (own, others): (Vec<StatedValue>, _) =
                stated.iter().partition(|it| it.cell == cell && term.is_none_or(|t| t == it.term));
            let mut worth = Values::only(digit.number());
            if let Some(term) = term {
                let mut supposing = knowledge.clone();
                supposing.candidates[cell] = DigitSet::only(digit);
                worth = puzzle.rulebook.evaluation_given(&supposing, &others).values(term);
            }
            for known in own {
                worth = worth.intersection(Values::only(known.value))?;
            }
            Some(if cage.totals_digits { Values::only(digit.number()) } else { worth })
        };
        let slot = |(index, &cell): (usize, &Cell)| {
            let digits = match (self.digit(cell), self.marks().position.centre[cell]) {
                (Some(digit), _) => DigitSet::only(digit),
                (None, DigitSet::EMPTY) => puzzle.grid.digits - seen[cell],
                (None, marked) => marked,
            };
            let later = cells[index + 1..].iter();
            Slot {
                options: digits.iter().filter_map(|it| Some((it, values(cell, it)?))).collect(),
                differs: later.map(|&other| repeats.are_banned(cell, other)).collect(),
            }
        };
        cells.iter().enumerate().map(slot).collect()
    }
}

#[derive(Default)]
struct Cage {
    cells: Vec<Cell>,
    total: Option<i64>,
    totals_digits: bool,
    is_unchecked: bool,
}

impl Cage {
    fn new(cells: Vec<Cell>, label: Option<&str>) -> Self {
        Self { cells, total: label.and_then(|text| text.trim().parse().ok()), ..Self::default() }
    }
}

/// The cage that is selected, or the smallest around a single cell.
fn cage_for(puzzle: &Puzzle, selected: &BTreeSet<Cell>) -> Option<Cage> {
    let is_selected = |cells: &[Cell]| {
        (selected.len() == 1 || selected.len() == cells.len())
            && selected.iter().all(|cell| cells.contains(cell))
            && cells.iter().all(|&cell| puzzle.grid.is_playable(cell))
    };
    let known = puzzle.clues.iter().enumerate().flat_map(|(index, clue)| {
        clue.figures().into_iter().filter_map(move |figure| match figure {
            Figure::Cage { cells, label } if is_selected(&cells) => Some(Cage {
                totals_digits: clue.reads() == Some(Reads::Digits),
                // A clue that is switched off demands nothing.
                is_unchecked: puzzle
                    .rulebook
                    .requirements
                    .iter()
                    .all(|it| it.clue != ClueId(index)),
                ..Cage::new(cells, label.as_deref())
            }),
            _ => None,
        })
    });
    let drawn = puzzle.drawings.iter().filter_map(|drawing| match &drawing.form {
        Form::Cage { cells, label, .. } if is_selected(cells) => {
            Some(Cage { is_unchecked: true, ..Cage::new(cells.clone(), label.as_deref()) })
        }
        _ => None,
    });
    known.chain(drawn).min_by_key(|cage| (cage.total.is_none(), cage.cells.len()))
}

/// One cell of the calculation.
struct Slot {
    options: Vec<(Digit, Values)>,
    /// For each later slot, whether its digit must differ from this one's.
    differs: Vec<bool>,
}

/// A way to fill the first few slots. Ways that use the same digits and leave the same bans are
/// equal, and so are merged.
#[derive(PartialEq, Eq, Hash)]
struct Filling {
    /// The digits and values used so far. Empty unless combinations are wanted.
    used: Combination,
    /// The digits that each remaining slot can no longer take.
    banned: Vec<DigitSet>,
}

/// The least and the greatest total.
type Range = (i64, i64);

fn widest(a: Range, b: Range) -> Range {
    (a.0.min(b.0), a.1.max(b.1))
}

fn plus(a: Range, b: Range) -> Range {
    (a.0.saturating_add(b.0), a.1.saturating_add(b.1))
}

/// The range if digits could repeat.
fn loose_range(slots: &[Slot]) -> Option<Range> {
    slots.iter().try_fold((0, 0), |sum, slot| {
        let ranges = slot.options.iter().map(|(_, values)| (values.low(), values.high()));
        Some(plus(sum, ranges.reduce(widest)?))
    })
}

/// Every filling of the slots, or those that make `total`. `None` if that is past the budget.
fn fill(slots: &[Slot], total: Option<i64>) -> Option<FxHashMap<Filling, Range>> {
    let start =
        Filling { used: Combination::default(), banned: vec![DigitSet::EMPTY; slots.len()] };
    let (mut fillings, mut budget) = (FxHashMap::from_iter([(start, (0, 0))]), BUDGET);
    for (index, slot) in slots.iter().enumerate() {
        let Some(rest) = loose_range(&slots[index + 1..]) else {
            return Some(FxHashMap::default());
        };
        let choices = slot.choices(total.is_some())?;
        let mut next = FxHashMap::default();
        for ((filling, &so_far), &(digit, range)) in fillings.iter().cartesian_product(&choices) {
            let sum = plus(so_far, range);
            let (least, greatest) = plus(sum, rest);
            let is_out_of_reach = total.is_some_and(|total| total < least || total > greatest);
            if is_out_of_reach || filling.banned[0].contains(digit) {
                continue;
            }
            budget = budget.checked_sub(1 + slot.differs.len() / 8)?;
            let longer = filling.with(slot, digit, total.map(|_| range.0));
            next.entry(longer).and_modify(|known| *known = widest(*known, sum)).or_insert(sum);
        }
        fillings = next;
    }
    Some(fillings)
}

impl Slot {
    /// Each digit with its range of values, or if `one_by_one`, once for each value. `None` if
    /// there are too many values for that.
    fn choices(&self, one_by_one: bool) -> Option<Vec<(Digit, Range)>> {
        let mut choices = Vec::new();
        for &(digit, values) in &self.options {
            match one_by_one {
                false => choices.push((digit, (values.low(), values.high()))),
                true if values.count() > MAX_VALUES => return None,
                true => choices.extend(values.iter().map(|value| (digit, (value, value)))),
            }
        }
        Some(choices)
    }
}

impl Filling {
    fn with(&self, slot: &Slot, digit: Digit, value: Option<i64>) -> Self {
        let used = self.used.0.iter().copied().merge(value.map(|value| (digit, value)));
        let ban = |(&banned, &differs): (&DigitSet, &bool)| {
            if differs { banned | DigitSet::only(digit) } else { banned }
        };
        let banned = self.banned[1..].iter().zip(&slot.differs).map(ban).collect();
        Self { used: Combination(used.collect()), banned }
    }
}
