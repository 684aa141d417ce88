//! The equations that follow from the stated ones and the houses' fixed totals: what
//! solvers of killers call innies and outies.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::formula::Equation;
use crate::grid::{Cell, CellMap, Digit, Grid, HouseKind};

/// A derived equation earns its keep if it has at most this many digits,
const SHORT: usize = 5;
/// or if its total lies this many standard deviations from that of random digits.
const EXTREME: f64 = 3.0;

/// Whether an equation's total is so far from that of random digits that it says much.
fn is_extreme(equation: &Equation, grid: &Grid) -> bool {
    let count = grid.size() as f64;
    let mean = grid.digits.iter().map(|digit| f64::from(digit.get())).sum::<f64>() / count;
    let variance = (count * count - 1.0) / 12.0;
    let weights = equation.digits.iter().map(|&(weight, _)| weight as f64);
    let excess = equation.total as f64 - mean * weights.clone().sum::<f64>();
    excess * excess
        > EXTREME.powi(2) * variance * weights.map(|weight| weight * weight).sum::<f64>()
}

/// Short equations that no clue states.
pub fn derive(grid: &Grid, stated: &[&Equation]) -> Vec<Equation> {
    let is_plain = |equation: &&Equation| {
        i16::try_from(equation.total).is_ok()
            && equation.digits.iter().all(|(weight, _)| weight.abs() == 1)
    };
    // More equations than cells add nothing but time.
    let plain: Vec<&Equation> =
        stated.iter().copied().filter(is_plain).take(grid.shape.area()).collect();
    if plain.is_empty() {
        return Vec::new();
    }
    let house_total: i64 = grid.digits.iter().map(Digit::number).sum();

    let mut derived = BTreeSet::new();
    for block in blocks(grid) {
        let mut weights: CellMap<i64> = CellMap::new(grid.shape);
        block.iter().for_each(|&cell| weights[cell] = 1);
        let mut total = house_total * (block.len() / grid.size()) as i64;
        // First only the equations that lie inside the block, then those that stick out too.
        for may_stick_out in [false, true] {
            while let Some((sign, equation)) = best_to_cancel(&weights, &plain, may_stick_out) {
                equation.digits.iter().for_each(|&(weight, cell)| weights[cell] -= sign * weight);
                total -= sign * equation.total;
            }
            let equation = Equation::new(&weights, total);
            let is_news = equation.digits.len() < block.len() && !stated.contains(&&equation);
            if is_news
                && (equation.digits.len() <= SHORT || block.len() == grid.size() && !may_stick_out)
            {
                derived.insert(equation);
            }
        }
    }
    derived.extend(grand_total(grid, &plain));
    derived.into_iter().collect()
}

/// All the equations added up, less every whole house that this mostly covers.
fn grand_total(grid: &Grid, equations: &[&Equation]) -> Option<Equation> {
    let (mut weights, mut total): (CellMap<i64>, i64) = (CellMap::new(grid.shape), 0);
    for equation in
        equations.iter().filter(|equation| equation.digits.iter().all(|&(weight, _)| weight == 1))
    {
        equation.digits.iter().for_each(|&(_, cell)| weights[cell] += 1);
        total += equation.total;
    }
    let house_total: i64 = grid.digits.iter().map(Digit::number).sum();
    let whole = grid.houses().into_iter().filter(|house| house.cells.len() == grid.size());
    let houses: Vec<Equation> = whole
        .map(|house| Equation {
            digits: house.cells.iter().map(|&cell| (1, cell)).collect(),
            total: house_total,
        })
        .collect();
    while let Some((sign, house)) = best_to_cancel(&weights, &houses.iter().collect_vec(), true) {
        house.digits.iter().for_each(|&(_, cell)| weights[cell] -= sign);
        total -= sign * house.total;
    }
    let equation = Equation::new(&weights, total);

    (equation.digits.len() <= SHORT || is_extreme(&equation, grid)).then_some(equation)
}

/// The equation, with its sign, whose subtraction leaves the fewest digits.
fn best_to_cancel<'a>(
    weights: &CellMap<i64>,
    equations: &[&'a Equation],
    may_stick_out: bool,
) -> Option<(i64, &'a Equation)> {
    let gain = |&(sign, equation): &(i64, &Equation)| -> i64 {
        let change = |&(weight, cell): &(i64, Cell)| {
            weights[cell].abs() - (weights[cell] - sign * weight).abs()
        };
        equation.digits.iter().map(change).sum()
    };
    let options = [1, -1].into_iter().cartesian_product(equations.iter().copied());
    let least =
        |equation: &Equation| if may_stick_out { 1 } else { equation.digits.len().max(1) as i64 };
    options.filter(|option| gain(option) >= least(option.1)).max_by_key(gain)
}

/// Unions of whole houses: neighbouring rows, neighbouring columns, and one to three touching
/// regions.
fn blocks(grid: &Grid) -> Vec<Vec<Cell>> {
    let houses = grid.houses();
    let of_kind = |kind: HouseKind| -> Vec<&[Cell]> {
        let whole =
            houses.iter().filter(|house| house.kind == kind && house.cells.len() == grid.size());
        whole.map(|house| &house.cells[..]).collect()
    };
    let mut blocks: Vec<Vec<Cell>> = Vec::new();
    for lines in [of_kind(HouseKind::Row), of_kind(HouseKind::Column)] {
        blocks.extend(
            (1..=lines.len()).flat_map(|width| lines.windows(width)).map(<[&[Cell]]>::concat),
        );
    }
    let regions = of_kind(HouseKind::Region);
    let touch =
        |a: &[Cell], b: &[Cell]| a.iter().cartesian_product(b).any(|(&a, &b)| a.distance(b) == 1);
    for (index, &centre) in regions.iter().enumerate() {
        let around = || {
            regions
                .iter()
                .enumerate()
                .filter(move |&(other, cells)| other != index && touch(centre, cells))
        };
        blocks.push(centre.to_vec());
        blocks.extend(
            around().filter(|&(other, _)| other > index).map(|(_, cells)| [centre, cells].concat()),
        );
        blocks
            .extend(around().array_combinations().map(|[(_, a), (_, b)]| [centre, a, b].concat()));
    }
    blocks
}
