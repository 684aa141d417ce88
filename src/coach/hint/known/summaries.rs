//! A cache of what each clue yields for given candidates. A search for chains meets the same clue
//! with the same candidates under one supposition after another.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Demand, Fact, Possibilities};
use crate::grid::{Cell, Digit, DigitSet};
use crate::solver::Stop;

/// The memory is emptied at this size, which is some tens of megabytes.
const MOST_KEPT: usize = 200_000;

/// What one look at a clue or a total shows.
#[derive(Debug, Default)]
pub struct Summary {
    pub is_broken: bool,
    pub facts: Vec<Fact>,
    /// The digits that the clue must contain, each with the cells where it may go.
    pub held: Vec<(Digit, Vec<Cell>)>,
}

/// How closely a clue is looked at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scrutiny {
    Glance,
    Fillings,
}

type Key = (Demand, Scrutiny, SmallVec<[DigitSet; 9]>);

#[derive(Default)]
pub struct Summaries(RefCell<FxHashMap<Key, Rc<Summary>>>);

impl Possibilities<'_> {
    /// The result of `work_out`, cached if it depends only on some cells' candidates.
    pub fn summary(
        &self,
        (demand, scrutiny): (Demand, Scrutiny),
        stop: &Stop,
        work_out: impl FnOnce() -> Summary,
    ) -> Rc<Summary> {
        let survey = self.survey;
        let candidates = |cell: Cell| self.candidates(cell);
        let key = match demand {
            _ if survey.is_chaos && scrutiny == Scrutiny::Fillings => None,
            Demand::Condition(it) => {
                survey.scope(it).map(|cells| cells.iter().copied().map(candidates).collect())
            }
            Demand::Total(id) => Some(survey.total(id).cells().map(candidates).collect()),
        };
        let Some(key) = key.map(|key| (demand, scrutiny, key)) else { return work_out().into() };
        if let Some(known) = survey.summaries.0.borrow().get(&key) {
            return Rc::clone(known);
        }
        let (summary, mut memory) = (Rc::new(work_out()), survey.summaries.0.borrow_mut());
        if memory.len() >= MOST_KEPT {
            memory.clear();
        }
        // Work that was cut short is incomplete.
        if !stop.is_due() {
            memory.insert(key, Rc::clone(&summary));
        }
        summary
    }
}
