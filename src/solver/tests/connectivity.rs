//! The connectivity propagator: it counts groups rightly, and each reason that it gives is one.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::audit::Audited;
use super::clauses::count_models;
use super::seeded;
use crate::solver::connectivity::{Connectivity, GroupCount};
use crate::solver::sat::{Engine, Lit};

const VARIABLES: usize = 10;
const NODES: usize = 13;

fn groups(present: &[bool], neighbours: &[Vec<usize>]) -> usize {
    let mut labels = (0..present.len()).collect_vec();
    for (_, node) in (0..present.len()).cartesian_product(0..present.len()) {
        for &other in neighbours[node].iter().filter(|&&other| present[node] && present[other]) {
            labels[node] = labels[node].min(labels[other]);
        }
    }
    (0..present.len()).filter(|&node| present[node] && labels[node] == node).count()
}

/// A random graph, some of whose nodes share a variable, with random bounds on its groups.
fn audit(seed: u64) -> usize {
    let mut rng = seeded(seed);
    let mut engine = Engine::new(Audited::pending());
    let vars = (0..VARIABLES).map(|_| engine.new_lit()).collect_vec();
    vars.iter().for_each(|var| engine.favour(var.signed(rng.random()), rng.random()));
    let more_than = (0..NODES).map(|_| engine.new_implied_lit()).collect_vec();
    more_than.windows(2).for_each(|pair| engine.add_clause([pair[0], !pair[1]]));
    let mut nodes = vars.clone();
    while nodes.len() < NODES {
        let var = *[&vars[..], &[Lit::TRUE]].concat().choose(&mut rng).unwrap();
        nodes.push(var.signed(rng.random()));
    }
    let mut neighbours = vec![Vec::new(); NODES];
    for [a, b] in (0..NODES).array_combinations().filter(|_| rng.random_ratio(1, 4)) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }

    let holds =
        |lit: Lit, model: usize| ((model << 1 | 1) >> lit.var() & 1 == 1) == lit.is_positive();
    let present = |model: usize| nodes.iter().map(|&lit| holds(lit, model)).collect_vec();
    let counts =
        (0..1 << VARIABLES).map(|model| groups(&present(model), &neighbours)).collect_vec();
    let of_var = |&var: &Lit| (0..counts.len()).map(|model| holds(var, model)).collect_vec();
    let of_rung = |k: usize| counts.iter().map(|&count| count > k).collect_vec();
    let truths = [Lit::TRUE].iter().chain(&vars).map(of_var).chain((0..NODES).map(of_rung));
    let truths = truths.collect_vec();

    let (least, most) = *[(0, 1), (1, 1), (0, 2), (2, 2), (2, 9), (3, 4)].choose(&mut rng).unwrap();
    engine.add_clause([!more_than[most]]);
    more_than[..least].iter().for_each(|&lit| engine.add_clause([lit]));
    let mut connectivity = Connectivity::default();
    connectivity.add(GroupCount { nodes: nodes.clone(), neighbours, more_than });
    engine.theory = Audited::new(connectivity, &truths);
    let expected = counts.iter().filter(|count| (least..=most).contains(count)).count();
    assert_eq!(count_models(&mut engine, &vars), expected, "seed {seed}");
    engine.theory.deductions
}

#[test]
fn deductions_hold_on_every_choice_of_nodes() {
    assert!((0..60).map(audit).sum::<usize>() > 1000);
}
