//! Cutting an argument into steps. Each is one thought, with all that follows from it.

use itertools::Itertools;

use super::{Narrator, Passage, clues, usual_words};
use crate::coach::hint::deduce::{Contradiction, Deduction, alike, straighten};
use crate::coach::hint::known::{Fact, Possibilities, Var, without};
use crate::coach::hint::{Basis, Finding, Hint, Proved, Remark, Technique};
use crate::english::listed;
use crate::formula::Values;
use crate::grid::Edge;

/// A step is not grown beyond this many words, whether by adding conclusions or by merging with a
/// step that has nothing to mark. A longer one is split if that helps.
const MOST_WORDS: usize = 56;
/// A step adds conclusions about a cell's value only if they leave at most this many values.
const MOST_VALUES: u64 = 5;

impl<'s> Narrator<'s> {
    /// The steps of `argument`, up to the first that finds a goal. That goal is its first finding.
    pub fn steps(&self, argument: &[Deduction], is_goal: impl Fn(&Finding) -> bool) -> Vec<Hint> {
        let (mut passage, mut steps) = (self.passage(0), Vec::<Hint>::new());
        let mut argument = argument.to_vec();
        straighten(&self.start, &mut argument);
        let mut waiting = argument
            .chunk_by(|a, b| self.is_one_thought(a, b))
            .rev()
            .map(<[_]>::to_vec)
            .collect_vec();
        while let Some(mut thought) = waiting.pop() {
            thought
                .retain(|it| it.technique == Technique::Closure || !passage.board.knows(it.fact));
            if thought.is_empty() {
                continue;
            }
            let (mut step, after) = self.step(thought.clone(), &passage);
            let is_shorter = |[part, _]: &[Vec<Deduction>; 2]| {
                4 * self.step(part.clone(), &passage).0.word_count() < 3 * step.word_count()
            };
            let halves = (step.word_count() > MOST_WORDS).then(|| halves(&thought, &passage.board));
            if let Some([first, second]) = halves.flatten().filter(is_shorter) {
                waiting.extend([second, first]);
                continue;
            }
            passage = after;
            step.findings.sort_by_key(|finding| !is_goal(finding));
            let is_last = step.findings.first().is_some_and(&is_goal);
            while let Some(earlier) = steps.pop_if(|earlier| is_lead_in(earlier, &step)) {
                step = earlier.then(step);
            }
            steps.push(step);
            if is_last {
                break;
            }
        }
        steps
    }

    /// A thought as a step, and the passage once it is told.
    fn step(&self, mut thought: Vec<Deduction>, passage: &Passage<'s>) -> (Hint, Passage<'s>) {
        let (before, mut after, mut remarks) = (&passage.board, passage.clone(), Vec::new());
        let passage = &mut after;
        let look = self.look(&thought[0], before);
        passage.fresh.clear();
        let general = clues::generalised(&thought, before);
        let widened = || {
            let all = widened(&thought, passage)?;
            let said = usual_words(&all, passage)?;
            (said.0.split(' ').count() <= MOST_WORDS).then_some((all, said))
        };
        match general.or_else(widened) {
            Some((all, said)) => {
                self.say(said, &all, passage, &mut remarks);
                let rest = thought.iter().filter(|it| !passage.board.knows(it.fact)).cloned();
                let rest = rest.collect_vec();
                self.write_thought(&rest, passage, &mut remarks);
                thought = [all, rest].concat();
            }
            None if thought[0].technique == Technique::Closure => {
                let said = usual_words(&thought, passage).unwrap_or_default();
                self.say(said, &thought, passage, &mut remarks);
            }
            None => self.write_thought(&thought, passage, &mut remarks),
        }
        let facts = thought.iter().map(|deduction| deduction.fact).collect_vec();
        let findings = Finding::of(&facts, before);
        for finding in &findings {
            if let Finding::Digit(cell, digit) = *finding {
                passage.add(&[Fact::holds(cell, digit)]);
            }
        }
        name_implied_edges(&facts, &findings, &mut remarks);
        let basis = Basis::Technique(thought[0].technique);
        let proof = Proved { lit: None, deductions: thought };
        (Hint { basis, findings, look, remarks, proof }, after)
    }
}

/// Splits a thought in two: by its deductions or, if it has one, by the values that it rules out.
fn halves(thought: &[Deduction], board: &Possibilities) -> Option<[Vec<Deduction>; 2]> {
    let [whole] = thought else {
        let (first, second) = thought.split_at(thought.len() / 2);
        return Some([first.to_vec(), second.to_vec()]);
    };
    let (Fact::Not(var, values), []) = (whole.fact, &whole.chain[..]) else { return None };
    let values = values.intersection(board.values(var))?.iter().collect_vec();
    let part = |values: &[i64]| {
        Some(vec![Deduction {
            fact: Fact::Not(var, Values::of(values.to_vec())?),
            ..whole.clone()
        }])
    };
    let (first, second) = values.split_at(values.len() / 2);
    Some([part(first)?, part(second)?])
}

/// All that follows in the same way, so that the same reason need not be given again later.
fn widened(thought: &[Deduction], passage: &Passage) -> Option<Vec<Deduction>> {
    let (model, board) = (&thought[0], &passage.board);
    // Values have no marks, so only those of the cell in question are worth saying.
    let is_alike = |fact: Fact| match (fact, model.fact) {
        (Fact::Not(Var::Digit(_), _), Fact::Not(Var::Digit(_), _)) => true,
        (Fact::Not(var @ Var::Worth(_), lost), Fact::Not(own, _)) if var == own => {
            without(board.values(var), lost).is_some_and(|left| left.count() <= MOST_VALUES)
        }
        _ => false,
    };
    let is_pattern = model.technique != Technique::Cases && model.technique < Technique::ShortChain;
    let has_reason = model.chain.is_empty() && model.contradiction != Contradiction::Clash;
    if !is_pattern || !has_reason || !matches!(model.fact, Fact::Not(..)) {
        return None;
    }
    let mut all = alike(model, board);
    all.retain(|it| !board.knows(it.fact) && is_alike(it.fact));
    board.with(all.iter().map(|it| it.fact)).knows(model.fact).then_some(all)
}

/// Whether a step is told with the next, having nothing of its own to mark.
fn is_lead_in(step: &Hint, next: &Hint) -> bool {
    let is_short = step.word_count() + next.word_count() <= MOST_WORDS;
    step.findings.is_empty() || is_short && !step.findings.iter().any(Finding::is_markable)
}

/// Ends the argument with the edges that follow from what it says of cells that are not neighbours.
fn name_implied_edges(facts: &[Fact], findings: &[Finding], remarks: &mut [Remark]) {
    let is_stated = |edge: Edge| {
        facts
            .iter()
            .any(|it| matches!(*it, Fact::Pair(a, b, _) if Edge::between(a, b) == Some(edge)))
    };
    let is_implied = |it: &&Finding| matches!(**it, Finding::Wall(edge) | Finding::Join(edge) if !is_stated(edge));
    let edges = listed(findings.iter().filter(is_implied), "and");
    if let Some(last) = remarks.last_mut().filter(|_| !edges.is_empty()) {
        last.words += &format!(" Hence {edges}.");
    }
}
