//! Cutting an argument into steps. Each is one thought, with all that follows from it.

use itertools::Itertools;

use super::{Narrator, Passage, clues, in_order, is_one_thought, usual_words};
use crate::coach::hint::deduce::{Contradiction, Deduction, alike};
use crate::coach::hint::known::{Fact, Var};
use crate::coach::hint::{Basis, Finding, Hint, Proved, Remark, Technique};
use crate::english::listed;
use crate::grid::Edge;

/// The most words that a step grows to by saying more than is needed, or by taking in a step that
/// has nothing to mark.
const MOST_WORDS: usize = 56;

impl<'s> Narrator<'s> {
    /// The steps of `argument`, up to the first that finds a goal. That goal is its first finding.
    pub fn steps(&self, argument: &[Deduction], is_goal: impl Fn(&Finding) -> bool) -> Vec<Hint> {
        let (mut passage, mut steps) = (self.passage(0), Vec::<Hint>::new());
        for thought in in_order(argument, &self.start).chunk_by(is_one_thought) {
            let is_news = |it: &&Deduction| {
                it.technique == Technique::Closure || !passage.board.knows(it.fact)
            };
            let thought = thought.iter().filter(is_news).cloned().collect_vec();
            if thought.is_empty() {
                continue;
            }
            let mut step = self.step(thought, &mut passage);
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

    fn step(&self, mut thought: Vec<Deduction>, passage: &mut Passage<'s>) -> Hint {
        let (before, mut remarks) = (passage.board.clone(), Vec::new());
        let look = self.look(&thought[0], &before);
        passage.fresh.clear();
        let general = clues::generalised(&thought, &before);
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
        let findings = Finding::of(&facts, &before);
        for finding in &findings {
            if let Finding::Digit(cell, digit) = *finding {
                passage.add(&[Fact::holds(cell, digit)]);
            }
        }
        name_implied_edges(&facts, &findings, &mut remarks);
        let basis = Basis::Technique(thought[0].technique);
        Hint { basis, findings, look, remarks, proof: Proved { lit: None, deductions: thought } }
    }
}

/// All that follows in the same way, so that the same reason need not be given again later.
fn widened(thought: &[Deduction], passage: &Passage) -> Option<Vec<Deduction>> {
    let (model, board) = (&thought[0], &passage.board);
    let is_about_digits = matches!(model.fact, Fact::Not(Var::Digit(_), _));
    if !is_about_digits || !model.chain.is_empty() || model.contradiction == Contradiction::Clash {
        return None;
    }
    let mut all = alike(model, board);
    all.retain(|it| !board.knows(it.fact) && matches!(it.fact, Fact::Not(Var::Digit(_), _)));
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
    if let (Some(last), Some(first)) = (remarks.last_mut(), findings.iter().find(is_implied)) {
        let others = (findings.iter().filter(is_implied).count() > 1).then_some("so on");
        let edges = [first.to_string()].into_iter().chain(others.map(str::to_owned));
        last.words += &format!(" Hence {}.", listed(edges, "and"));
    }
}
