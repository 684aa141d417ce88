//! The clause-learning engine on its own.

use itertools::Itertools;
use rand::RngExt;

use super::seeded;
use crate::solver::Stop;
use crate::solver::propagators::Propagators;
use crate::solver::sat::{Engine, Lit, Satisfiability, Theory};

/// Counts an engine's models over `vars`, ruling them out in both of the ways that there are.
pub fn count_models<T: Theory>(engine: &mut Engine<T>, vars: &[Lit]) -> usize {
    let mut count = 0;
    while engine.solve(&Stop::default()) == Satisfiability::Satisfied {
        count += 1;
        let other = vars.iter().map(|&var| var.signed(engine.trail().is_false(var))).collect_vec();
        if count % 3 == 0 { engine.add_clause(other) } else { engine.exclude_model() }
    }
    count
}

#[test]
fn random_clauses_have_the_models_that_enumeration_finds() {
    for seed in 0..150 {
        let mut rng = seeded(seed);
        let mut literal = || (rng.random_range(0..12), rng.random_bool(0.5));
        let clauses =
            (0..36).map(|n| (0..2 + n % 4).map(|_| literal()).collect_vec()).collect_vec();
        let satisfies = |model: &u32| {
            clauses
                .iter()
                .all(|clause| clause.iter().any(|&(var, sign)| (model >> var & 1 == 1) == sign))
        };
        let mut engine = Engine::new(Propagators::default());
        let vars = (0..12).map(|_| engine.new_lit()).collect_vec();
        for clause in &clauses {
            engine.add_clause(
                clause.iter().map(|&(var, sign): &(usize, bool)| vars[var].signed(sign)),
            );
        }
        assert_eq!(
            count_models(&mut engine, &vars),
            (0..1 << 12).filter(satisfies).count(),
            "seed {seed}"
        );
    }
}

/// Long enough for learnt clauses to be forgotten, while those that rule out a model must not be.
#[test]
fn seven_pigeons_sit_in_seven_holes_in_5040_ways_and_eight_in_none() {
    for (pigeons, ways) in [(7, 5040), (8, 0)] {
        let mut engine = Engine::new(Propagators::default());
        let sits = (0..pigeons * 7).map(|_| engine.new_lit()).collect_vec();
        sits.chunks(7).for_each(|holes| engine.add_clause(holes.iter().copied()));
        for [a, b] in (0..sits.len()).array_combinations().filter(|[a, b]| a % 7 == b % 7) {
            engine.add_clause([!sits[a], !sits[b]]);
        }
        assert_eq!(count_models(&mut engine, &sits), ways);
    }
}

/// Three-literal clauses at the density where they are hardest, so that both engines get to work.
#[test]
fn two_engines_agree_with_one() {
    let mut outcomes = Vec::new();
    for seed in 0..12 {
        let (mut rng, mut engine) = (seeded(seed), Engine::new(Propagators::default()));
        let vars = (0..175).map(|_| engine.new_lit()).collect_vec();
        let mut literal = || vars[rng.random_range(0..175)].signed(rng.random_bool(0.5));
        let clauses = (0..746).map(|_| [literal(), literal(), literal()]).collect_vec();
        clauses.iter().for_each(|&clause| engine.add_clause(clause));
        let alone = engine.clone().solve(&Stop::default());
        assert_eq!(engine.solve_on_two_cores(&Stop::default()), alone, "seed {seed}");
        let holds = |clause: &[Lit; 3]| clause.iter().any(|&lit| engine.trail().is_true(lit));
        assert!(alone == Satisfiability::Impossible || clauses.iter().all(holds), "seed {seed}");
        outcomes.push(alone);
    }
    assert!(
        outcomes.contains(&Satisfiability::Satisfied)
            && outcomes.contains(&Satisfiability::Impossible)
    );
}
