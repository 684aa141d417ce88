//! The shapes of requirement that the searches treat specially, recognised in the formula.

mod equations;
mod tables;

use itertools::Itertools;

pub use crate::formula::Equation;
pub use tables::{PairTable, Tables};

use crate::formula::{Formula, Truth};
use crate::grid::{Cell, Claim, Digit, DigitSet, Grid};

/// The most sets of digits that are looked through for one group of cells.
const MAX_SUBSETS: usize = 5000;

pub struct Shapes {
    pub claims: Vec<Claim>,
    /// Cells whose digits differ, besides the houses.
    pub distinct: Vec<Vec<Cell>>,
    /// Distinct cells that tables leave only a few sets of digits, as on a renban line.
    pub limited: Vec<(Vec<Cell>, Vec<DigitSet>)>,
    pub tables: Tables,
    pub equations: Vec<(Equation, Truth)>,
    /// Equations that follow from the others, and only speed the search.
    pub derived: Vec<Equation>,
    pub others: Vec<Truth>,
}

impl Shapes {
    pub fn new(formula: &Formula, required: &[Truth]) -> Self {
        let grid = formula.grid();
        let (mut distinct, mut equations, mut others) = (Vec::new(), Vec::new(), Vec::new());
        let (mut claims, mut tables) = (Vec::new(), Tables::new(grid.digits));
        for truth in required.iter().flat_map(|&truth| formula.conjuncts(truth)).unique() {
            if let Some(claim) = formula.claim(truth) {
                claims.push(claim);
                continue;
            } else if let Some(cells) = formula.cells_kept_distinct(truth) {
                distinct.push(cells);
                continue;
            }
            let is_tabled = tables.absorb(formula, truth);
            match Equation::of(formula, truth) {
                Some(equation) => equations.push((equation, truth)),
                None if is_tabled => {}
                None => others.push(truth),
            }
        }
        let limit = |cells: &Vec<Cell>| {
            Some((cells.clone(), compatible_sets(cells, grid.digits, &tables)?))
        };
        let limited = distinct.iter().filter_map(limit).collect();
        let stated: Vec<&Equation> = equations.iter().map(|(equation, _)| equation).collect();
        let derived = equations::derive(grid, &stated);
        Self { claims, distinct, limited, tables, equations, derived, others }
    }

    /// Whether sums cover most of the grid, with nothing beside them that backtracking would
    /// ignore.
    pub fn are_mostly_sums(&self, grid: &Grid) -> bool {
        let summed: usize = self
            .equations
            .iter()
            .map(|(equation, _)| equation.digits.len())
            .filter(|&length| length > 2)
            .sum();
        self.others.is_empty() && 2 * summed > grid.shape.area()
    }
}

/// Each set of `size` digits from `pool`, unless they are too many to list.
pub fn sets_of(pool: DigitSet, size: usize) -> Option<Vec<DigitSet>> {
    let sets: Vec<DigitSet> = pool.subsets(size).take(MAX_SUBSETS + 1).collect();
    (sets.len() <= MAX_SUBSETS).then_some(sets)
}

/// The cells outside a group that can share a digit with none of it.
pub fn onlookers(formula: &Formula, group: &[Cell]) -> Vec<Cell> {
    let sees_all = |&other: &Cell| group.iter().all(|&cell| formula.must_differ(cell, other));
    formula.grid().cells().filter(sees_all).collect()
}

/// The sets without two digits that can be in no two of the cells, if there are such digits.
fn compatible_sets(cells: &[Cell], digits: DigitSet, tables: &Tables) -> Option<Vec<DigitSet>> {
    let may_meet = |&[x, y]: &[Digit; 2]| {
        let mut places = cells.iter().cartesian_product(cells).filter(|(a, b)| a != b);
        places.any(|(&a, &b)| tables.allow((a, x), (b, y)))
    };
    let clashes = digits.iter().array_combinations().filter(|pair| !may_meet(pair));
    let clashes: Vec<DigitSet> = clashes.map(DigitSet::from_iter).collect();
    let mut sets = sets_of(digits, cells.len()).filter(|_| !clashes.is_empty())?;
    sets.retain(|&set| clashes.iter().all(|&clash| set & clash != clash));
    Some(sets)
}
