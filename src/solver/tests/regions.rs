//! The region propagator: it accepts just the true divisions, and each reason that it gives is one.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::audit::Audited;
use super::clauses::count_models;
use super::{brute_force, seeded};
use crate::grid::{Cell, CellMap, Grid, Regions, Shape, Solution};
use crate::solver::regions::{Division, Variables};
use crate::solver::sat::{Engine, Lit};

/// Enumerates the models under a few random assumptions, with decisions in a random order.
fn audit(size: u8, solutions: &[Solution], seed: u64) {
    let (mut rng, cells) = (seeded(seed), Shape::square(size).cells().collect_vec());
    let mut engine = Engine::new(Audited::pending());
    let mut truths: Vec<Vec<bool>> = vec![vec![true; solutions.len()]];
    let mut vars: Vec<Lit> = Vec::new();
    let mut variable = |holds: &dyn Fn(&Solution) -> bool| {
        truths.push(solutions.iter().map(holds).collect());
        vars.push(engine.new_lit());
        vars[vars.len() - 1]
    };
    let mut pairs = vec![Lit::TRUE; cells.len().pow(2)];
    for [(i, &a), (j, &b)] in cells.iter().enumerate().array_combinations() {
        let same = |solution: &Solution| solution.regions.as_ref().is_some_and(|r| r[a] == r[b]);
        let lit = if a.distance(b) < size.into() { variable(&same) } else { Lit::FALSE };
        (pairs[i * cells.len() + j], pairs[j * cells.len() + i]) = (lit, lit);
    }
    let digits = solutions[0].digits.filled().map(|(_, digit)| digit).unique();
    let mut token = |digit| {
        cells.iter().map(|&cell| variable(&|s| s.digits[cell] == Some(digit))).collect_vec()
    };
    let tokens = digits.map(&mut token).collect_vec();
    for (index, cell) in cells.iter().enumerate().filter(|_| !tokens.is_empty()) {
        engine.add_clause(tokens.iter().map(|places| places[index]));
        let in_line = |other: &Cell| other.row == cell.row || other.col == cell.col;
        for (places, other) in
            tokens.iter().cartesian_product(cells[..index].iter().positions(in_line))
        {
            engine.add_clause([!places[index], !places[other]]);
        }
        for [a, b] in tokens.iter().array_combinations() {
            engine.add_clause([!a[index], !b[index]]);
        }
    }
    vars.iter().for_each(|var| engine.favour(var.signed(rng.random_bool(0.4)), rng.random()));
    let witness = rng.random_range(0..solutions.len());
    let assumed =
        vars.sample(&mut rng, 20).map(|var| var.signed(truths[var.var()][witness])).collect_vec();
    assumed.iter().for_each(|&lit| engine.add_clause([lit]));

    let fits =
        |&model: &usize| assumed.iter().all(|lit| truths[lit.var()][model] == lit.is_positive());
    let division = Division::<1>::new(Variables { size: size.into(), pairs, tokens });
    engine.theory = Audited::new(division, &truths);
    assert_eq!(
        count_models(&mut engine, &vars),
        (0..solutions.len()).filter(fits).count(),
        "seed {seed}"
    );
    assert!(engine.theory.deductions > 0);
}

#[test]
fn deductions_about_shape_hold_in_every_5x5_division() {
    let bare = |regions| Solution {
        digits: CellMap::new(Shape::square(5)),
        regions: Some(regions),
        layers: Default::default(),
    };
    let solutions = brute_force::divisions(5).into_iter().map(bare).collect_vec();
    (0..25).for_each(|seed| audit(5, &solutions, seed));
}

#[test]
fn deductions_about_digits_hold_in_every_4x4_chaos_grid() {
    let solutions = brute_force::solutions(&Grid::square(4, Regions::Chaos));
    (0..25).for_each(|seed| audit(4, &solutions, seed));
}
