//! Putting an argument into remarks that a newcomer can check against the board.

mod flaws;
mod lighting;
mod likewise;
mod named;
mod phrases;
mod supposing;

use itertools::Itertools;

use super::board::{Board, Check, Fact, Survey};
use super::deduce::{Flaw, Step, straighten};
use super::{Remark, Technique};
use crate::grid::Position;
use crate::rules::ClueId;

/// The most steps that are put in order and traced to their marks; each costs many boards.
const MOST_TRACED: usize = 40;

pub struct Writer<'s> {
    marks: Vec<(Fact, Option<ClueId>)>,
    blank: Board<'s>,
    start: Board<'s>,
}

/// An argument as far as it is written.
#[derive(Clone)]
struct Page<'s> {
    /// The marks, and what has been said.
    board: Board<'s>,
    /// Only what has been said.
    said: Board<'s>,
    /// The board before the last fact, and that fact.
    last: Option<(Board<'s>, Fact)>,
    /// Whether the last remark concluded that fact alone, and so said what it leaves.
    is_fresh: bool,
    depth: usize,
}

impl Page<'_> {
    fn add(&mut self, fact: Fact) {
        if self.board.clash().is_none() {
            self.last = Some((self.board.clone(), fact));
            self.board.add(fact);
            self.said.add(fact);
            self.is_fresh = true;
        }
    }
}

impl<'s> Writer<'s> {
    pub fn new(survey: &'s Survey<'s>, position: &Position) -> Self {
        let (marks, blank) = (survey.marks(position), Board::blank(survey));
        Self { start: blank.with(marks.iter().map(|&(fact, _)| fact)), marks, blank }
    }

    /// The board that the player sees.
    pub fn start(&self) -> &Board<'s> {
        &self.start
    }

    pub fn argue(&self, steps: &[Step]) -> Vec<Remark> {
        let mut remarks = Vec::new();
        self.write(steps, &mut self.page(0), &mut remarks);
        remarks
    }

    /// The steps from the marks to a flaw, and the flaw.
    pub fn contradiction(&self, steps: &[Step], flaw: &Flaw) -> Vec<Remark> {
        let (mut page, mut remarks) = (self.page(1), Vec::new());
        self.write(steps, &mut page, &mut remarks);
        remarks.push(self.dead_end(flaw, &page));
        remarks
    }

    fn page(&self, depth: usize) -> Page<'s> {
        Page {
            board: self.start.clone(),
            said: self.blank.clone(),
            last: None,
            is_fresh: false,
            depth,
        }
    }

    fn write(&self, steps: &[Step], page: &mut Page<'s>, remarks: &mut Vec<Remark>) {
        let mut steps = steps.to_vec();
        if steps.len() <= MOST_TRACED {
            straighten(&page.board, &mut steps);
        }
        let is_long = steps.len() > likewise::MOST_IN_FULL;
        let are_alike =
            |a: &Step, b: &Step| is_long && likewise::are_alike(a, b, self.start.survey);
        for run in steps.chunk_by(|a, b| are_alike(a, b) || is_one_thought(a, b)) {
            match run {
                [example, others @ ..] if others.len() > 1 && are_alike(example, &others[0]) => {
                    self.write_thought(&run[..1], page, remarks);
                    self.likewise(others, page, remarks);
                }
                _ => run
                    .chunk_by(is_one_thought)
                    .for_each(|it| self.write_thought(it, page, remarks)),
            }
        }
    }

    fn write_thought(&self, thought: &[Step], page: &mut Page<'s>, remarks: &mut Vec<Remark>) {
        if page.board.clash().is_some() {
            return;
        }
        let facts = thought.iter().map(|step| step.fact).collect_vec();
        match named::describe(&thought[0], &facts, &page.board) {
            Some(_) if facts.len() == 1 && is_said(&thought[0], page) => page.add(facts[0]),
            Some((words, light)) => {
                let holds = |board: &Board| thought.iter().all(|step| step.holds(board));
                let light = self.light(light, &facts, page, remarks, holds);
                remarks.push(Remark { words, depth: page.depth, light });
                facts.iter().for_each(|&fact| page.add(fact));
                page.is_fresh = facts.len() == 1;
            }
            None => thought.iter().for_each(|step| self.suppose(step, page, remarks)),
        }
    }

    fn dead_end(&self, flaw: &Flaw, page: &Page) -> Remark {
        let (words, light) = match &page.last {
            Some((before, fact)) => flaws::describe(flaw, before, &[*fact]),
            None => flaws::describe(flaw, &page.board, &[]),
        };
        let light = self.light(light, &[], page, &[], |board| flaw.shows(board));
        Remark { words: format!("But then {words}."), depth: page.depth, light }
    }
}

/// Whether one reason serves two steps.
fn is_one_thought(a: &Step, b: &Step) -> bool {
    let is_one_flaw = match (&a.flaw, &b.flaw) {
        (Flaw::Clash | Flaw::Breaks(_), _) => false,
        // The last cell is the one that the naked set takes digits from.
        (Flaw::Crowded(first), Flaw::Crowded(second)) => {
            first[..first.len() - 1] == second[..second.len() - 1]
        }
        (first, second) => first == second,
    };
    is_one_flaw
        && a.technique == b.technique
        && a.technique != Technique::OnlyWayOut
        && a.chain.is_empty()
}

/// Whether a step is a naked single that the remark before has just stated.
fn is_said(step: &Step, page: &Page) -> bool {
    let (Some((_, Fact::Not(narrowed, _))), Fact::Is(var, _)) = (&page.last, step.fact) else {
        return false;
    };
    page.is_fresh && *narrowed == var && page.board.values(var).count() == 1
}

fn name_of(check: Check, board: &Board) -> String {
    match (check, board.survey.clue(check)) {
        (Check::Rule(..), Some(clue)) => board.survey.puzzle.clue(clue).to_string(),
        _ => "the rule for values".to_owned(),
    }
}
