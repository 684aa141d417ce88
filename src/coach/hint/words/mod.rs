//! Putting an argument into remarks that a newcomer can check against the board.

mod arithmetic;
mod clues;
mod contradictions;
mod lighting;
mod patterns;
mod phrases;
mod premises;
mod steps;
mod supposing;
mod values;

use itertools::Itertools;

use super::deduce::{Contradiction, Deduction, tightened};
use super::known::{Clash, Fact, Possibilities, Survey, Var};
use super::{Finding, Light, Remark, Technique};
use crate::grid::Position;
use crate::rules::ClueId;
use crate::solver::Stop;

/// The most remarks of a step that are traced to their marks; each costs many boards.
const MOST_TRACED: usize = 40;

/// Sentences, and what to light on the board for them.
type Said = (String, Light);

pub struct Narrator<'s> {
    marks: Vec<(Fact, Option<ClueId>)>,
    blank: Possibilities<'s>,
    start: Possibilities<'s>,
    /// Once it is due, the rest of an argument is left untold, and the words must not be used.
    stop: &'s Stop,
}

/// An argument as far as it is written.
#[derive(Clone)]
struct Passage<'s> {
    /// The marks, and what has been said.
    board: Possibilities<'s>,
    /// Only what has been said, without the marks.
    said: Possibilities<'s>,
    /// The board before the last fact, and that fact.
    last: Option<(Possibilities<'s>, Fact)>,
    /// The numbers that the last remark narrowed, which need not be restated.
    fresh: Vec<Var>,
    depth: usize,
    supposed: Vec<Finding>,
}

impl Passage<'_> {
    fn add(&mut self, facts: &[Fact]) {
        self.fresh = facts.iter().filter_map(|fact| fact.var()).collect();
        for &fact in facts {
            if self.board.clash().is_none() {
                let before = self.board.clone();
                self.board.add(fact);
                self.said.add(fact);
                if self.depth > 0 {
                    self.supposed.extend(Finding::of(&[fact], &before));
                }
                self.last = Some((before, fact));
            }
        }
    }

    fn remark(&self, (words, light): Said) -> Remark {
        Remark { words, depth: self.depth, light, supposed: self.supposed.clone() }
    }
}

impl<'s> Narrator<'s> {
    pub fn new(survey: &'s Survey<'s>, position: &Position, stop: &'s Stop) -> Self {
        let (mut marks, blank) = (survey.marks(position), Possibilities::blank(survey));
        marks.extend(survey.given_values());
        Self { start: blank.with(marks.iter().map(|&(fact, _)| fact)), marks, blank, stop }
    }

    /// Takes what earlier hints proved as if it were marked.
    pub fn remember(&mut self, facts: Vec<Fact>) {
        self.start = self.start.with(facts.iter().copied());
        self.marks.extend(facts.into_iter().map(|fact| (fact, None)));
    }

    /// The board that the player sees.
    pub fn start(&self) -> &Possibilities<'s> {
        &self.start
    }

    /// The deductions from the marks to a contradiction, and the contradiction.
    pub fn contradiction(&self, deductions: &[Deduction], end: &Contradiction) -> Vec<Remark> {
        let (mut passage, mut remarks) = (self.passage(1), Vec::new());
        let (deductions, end) = tightened(&self.start, deductions, end);
        self.write(&deductions, &mut passage, &mut remarks);
        remarks.extend(self.dead_end(&end, &passage));
        remarks
    }

    fn passage(&self, depth: usize) -> Passage<'s> {
        let (board, said) = (self.start.clone(), self.blank.clone());
        Passage { board, said, last: None, fresh: Vec::new(), depth, supposed: Vec::new() }
    }

    fn write(
        &self,
        deductions: &[Deduction],
        passage: &mut Passage<'s>,
        remarks: &mut Vec<Remark>,
    ) {
        let thoughts = deductions.chunk_by(|a, b| self.is_one_thought(a, b));
        for thought in thoughts.take_while(|_| !self.stop.is_due()) {
            self.write_thought(thought, passage, remarks);
        }
    }

    /// Whether two deductions are one *thought*: a run of deductions that one reason explains.
    fn is_one_thought(&self, a: &Deduction, b: &Deduction) -> bool {
        let survey = self.start.survey;
        let has_one_reason = match (&a.contradiction, &b.contradiction) {
            (Contradiction::Clash, _) => false,
            (Contradiction::OutOfRange(a, _), Contradiction::OutOfRange(b, _)) => a == b,
            (&Contradiction::Breaks(a), &Contradiction::Breaks(b)) if a != b => {
                let is_drawn = |id: ClueId| !survey.puzzle.clue(id).cells.is_empty();
                survey.clue(a) == survey.clue(b) && survey.clue(a).is_some_and(is_drawn)
            }
            (a, b) => a == b,
        };
        has_one_reason
            && a.technique == b.technique
            && a.technique != Technique::OnlyWayOut
            && a.chain.is_empty()
            && b.chain.is_empty()
    }

    fn write_thought(
        &self,
        thought: &[Deduction],
        passage: &mut Passage<'s>,
        remarks: &mut Vec<Remark>,
    ) {
        let thought =
            thought.iter().filter(|it| !passage.board.knows(it.fact)).cloned().collect_vec();
        match &thought[..] {
            _ if passage.board.clash().is_some() => {}
            [] => {}
            [single] if is_said(single, passage) => {
                let fresh = std::mem::take(&mut passage.fresh);
                passage.add(&[single.fact]);
                passage.fresh = fresh;
            }
            _ => match usual_words(&thought, passage) {
                Some(said) => self.say(said, &thought, passage, remarks),
                None => {
                    let mut rest = &thought[..];
                    while !rest.is_empty() {
                        rest = self.suppose(rest, passage, remarks);
                    }
                }
            },
        }
    }

    fn say(
        &self,
        (words, light): Said,
        thought: &[Deduction],
        passage: &mut Passage<'s>,
        remarks: &mut Vec<Remark>,
    ) {
        let facts = thought.iter().map(|deduction| deduction.fact).collect_vec();
        let holds = |board: &Possibilities| thought.iter().take(2).all(|it| it.holds(board));
        let light = self.light(light, &facts, passage, remarks, holds);
        passage.add(&facts);
        remarks.push(passage.remark((words, light)));
    }

    fn dead_end(&self, contradiction: &Contradiction, passage: &Passage) -> Option<Remark> {
        if self.stop.is_due() {
            return None;
        }
        let (words, light) = match &passage.last {
            Some((before, fact)) => contradictions::describe(contradiction, before, &[*fact]),
            None => contradictions::describe(contradiction, &passage.board, &[]),
        };
        let light = self.light(light, &[], passage, &[], |board| contradiction.shows(board));
        let words = match passage.board.clash() {
            Some(Clash::NoneLeft(var @ Var::Digit(_))) if passage.fresh == [var] => {
                "That leaves it nothing.".to_owned()
            }
            _ if words.contains(", but ") => format!("Then {words}."),
            _ => format!("But then {words}."),
        };
        Some(passage.remark((words, light)))
    }
}

/// The usual wording of a thought, if it has one. Any other is told as a supposition.
fn usual_words(thought: &[Deduction], passage: &Passage) -> Option<Said> {
    let (board, first) = (&passage.board, &thought[0]);
    let facts = thought.iter().map(|deduction| deduction.fact).collect_vec();
    // One wording cannot serve if a deduction in the thought rests on an earlier one in it.
    let is_plain = first.chain.is_empty()
        && first.technique != Technique::Cases
        && first.technique < Technique::ShortChain
        && thought[1..].iter().all(|it| it.holds(board));
    let (words, cells) = is_plain.then(|| {
        patterns::describe(first, &facts, board, passage.depth)
            .or_else(|| clues::describe(thought, passage))
            .or_else(|| arithmetic::describe(first, &facts, board))
            .or_else(|| values::describe(first, &facts, board))
    })??;
    let clues = Light::of_clues(first.contradiction.clues(board.survey));
    Some((words, Light::of_cells(cells).and(&clues)))
}

/// Whether a deduction only places the one digit that the remark before has left to a cell.
fn is_said(deduction: &Deduction, passage: &Passage) -> bool {
    let Fact::Is(var, _) = deduction.fact else { return false };
    let is_told = passage.depth > 0
        && passage
            .supposed
            .iter()
            .any(|it| matches!((it, var), (Finding::Digit(a, _), Var::Digit(b)) if *a == b));
    (is_told || passage.fresh.contains(&var)) && passage.board.values(var).count() == 1
}
