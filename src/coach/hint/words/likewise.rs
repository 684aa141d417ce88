//! A run of plain eliminations by one kind of clue, said as one example and a list.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::phrases::{any_of, by_predicate};
use super::{Page, Writer};
use crate::coach::hint::board::{Check, Fact, Survey, Var};
use crate::coach::hint::deduce::{Flaw, Step};
use crate::coach::hint::{Light, Remark, Technique};
use crate::english::listed;
use crate::formula::Values;
use crate::grid::Cell;
use crate::rules::ClueId;

/// An argument of up to this many steps has each of them spelt out.
pub const MOST_IN_FULL: usize = 8;

/// The placed clue that strikes out a step's digits at a glance. Where regions are still to be
/// found, no two such steps need be alike.
fn striker(step: &Step, survey: &Survey) -> Option<ClueId> {
    let (Technique::Clue, Fact::Not(Var::Digit(_), _), &Flaw::Breaks(check @ Check::Rule(..))) =
        (step.technique, step.fact, &step.flaw)
    else {
        return None;
    };
    survey.clue(check).filter(|&id| !survey.is_chaos && !survey.puzzle.clue(id).cells.is_empty())
}

pub fn are_alike(a: &Step, b: &Step, survey: &Survey) -> bool {
    let kind = |step: &Step| striker(step, survey).map(|id| &survey.puzzle.clue(id).kind.name);
    kind(a).is_some() && kind(a) == kind(b)
}

impl<'s> Writer<'s> {
    /// Says steps that are alike to the one just said.
    pub(super) fn likewise(&self, steps: &[Step], page: &mut Page<'s>, remarks: &mut Vec<Remark>) {
        if page.board.clash().is_some() {
            return;
        }
        let survey = self.start.survey;
        let clues = steps.iter().filter_map(|step| striker(step, survey)).unique().collect_vec();
        let mut struck: BTreeMap<Cell, Values> = BTreeMap::new();
        for step in steps {
            let Fact::Not(Var::Digit(cell), values) = step.fact else { continue };
            struck.entry(cell).and_modify(|all| *all = all.union(values)).or_insert(values);
            page.add(step.fact);
        }
        let said =
            struck.iter().map(|(&cell, &values)| (cell, format!("cannot be {}", any_of(values))));
        let names = listed(clues.iter().map(|&id| survey.puzzle.clue(id)), "and");
        let words = format!("In the same way, by {names}: {}.", by_predicate(said));
        let cells = Light::of_cells(struck.keys().copied());
        remarks.push(Remark {
            words,
            depth: page.depth,
            light: cells.and(&Light::of_clues(clues)),
        });
        page.is_fresh = false;
    }
}
