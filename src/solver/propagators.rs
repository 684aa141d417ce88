//! All the reasoning that runs beside the clauses.

use super::connectivity::Connectivity;
use super::exact::Batch;
use super::ladder::Ladder;
use super::regions::{Division, Variables};
use super::sat::{Antecedent, FalseClause, Lit, Theory, Trail};
use crate::formula::{Formula, Truth, Unknown};

/// The region propagator, with sets of cells no wider than the grid needs.
#[derive(Clone, Default)]
enum Regions {
    #[default]
    Fixed,
    UpTo8(Box<Division<1>>),
    UpTo11(Box<Division<2>>),
    UpTo16(Box<Division<4>>),
}

macro_rules! with_division {
    ($regions:expr, $division:ident => $work:expr) => {
        match $regions {
            Regions::Fixed => {}
            Regions::UpTo8($division) => $work,
            Regions::UpTo11($division) => $work,
            Regions::UpTo16($division) => $work,
        }
    };
}

/// A comparison of numbers too large for ladders. It is worked out once its inputs are settled,
/// which is slow but always right.
#[derive(Clone)]
pub struct LateTest<'a> {
    pub formula: &'a Formula,
    pub truth: Truth,
    pub lit: Lit,
    /// Sorted by unknown.
    pub inputs: Vec<(Unknown, Ladder)>,
}

impl LateTest<'_> {
    fn answer(&self, trail: &Trail) -> Option<bool> {
        let read = |(_, ladder): &(Unknown, Ladder)| Some(ladder.read(trail)?.0);
        let values: Vec<i64> = self.inputs.iter().map(read).collect::<Option<_>>()?;
        let input = |unknown: Unknown, _: usize| {
            values[self.inputs.partition_point(|input| input.0 < unknown)]
        };
        Some(Batch::new(self.formula, 1, input).truth(self.truth)[0] == 1)
    }
}

/// Set in the tag of a late test's reason, and in no other.
const LATE: u32 = 1 << 31;

#[derive(Clone, Default)]
pub struct Propagators<'a> {
    regions: Regions,
    pub connectivity: Connectivity,
    /// Each with the decision level at which it was worked out, if it has been.
    late_tests: Vec<(LateTest<'a>, Option<usize>)>,
}

impl<'a> Propagators<'a> {
    pub fn divide(&mut self, variables: Variables) {
        self.regions = match variables.size {
            ..=8 => Regions::UpTo8(Box::new(Division::new(variables))),
            9..=11 => Regions::UpTo11(Box::new(Division::new(variables))),
            _ => Regions::UpTo16(Box::new(Division::new(variables))),
        };
    }

    pub fn test_late(&mut self, test: LateTest<'a>) {
        self.late_tests.push((test, None));
    }
}

impl Theory for Propagators<'_> {
    fn propagate(&mut self, trail: &mut Trail) -> Result<(), FalseClause> {
        with_division!(&mut self.regions, division => division.propagate(trail)?);
        self.connectivity.propagate(trail)?;
        for (index, (test, level)) in (0..).zip(&mut self.late_tests) {
            if level.is_none()
                && let Some(answer) = test.answer(trail)
            {
                trail.imply(test.lit.signed(answer), Antecedent::Theory(LATE | index))?;
                *level = Some(trail.level());
            }
        }
        Ok(())
    }

    fn push_level(&mut self) {
        with_division!(&mut self.regions, division => division.push_level());
        self.connectivity.push_level();
    }

    fn pop_to(&mut self, level: usize) {
        with_division!(&mut self.regions, division => division.pop_to(level));
        self.connectivity.pop_to(level);
        for (_, worked_out) in &mut self.late_tests {
            worked_out.take_if(|at| *at > level);
        }
    }

    fn explain(&self, tag: u32, trail: &Trail, length: usize, causes: &mut Vec<Lit>) {
        if tag & Connectivity::TAG != 0 {
            return self.connectivity.explain(tag, trail, length, causes);
        } else if tag & LATE == 0 {
            with_division!(&self.regions, it => it.explain(tag, trail, length, causes));
            return;
        }
        let inputs = &self.late_tests[(tag ^ LATE) as usize].0.inputs;
        causes.extend(
            inputs
                .iter()
                .filter_map(|(_, ladder)| ladder.read(trail))
                .flat_map(|(_, bounds)| bounds),
        );
    }
}
