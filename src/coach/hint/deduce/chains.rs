//! Chains: suppose something, and follow easier techniques until they meet a contradiction.

use std::cmp::Reverse;

use itertools::Itertools;

use super::contradiction::Contradiction;
use super::deducer::Deducer;
use super::deduction::Deduction;
use super::regions::open_edges;
use super::slice::slice;
use crate::coach::hint::known::{Fact, Possibilities, Question, Survey, Var, View, digits_of};
use crate::coach::hint::{Grade, Technique};
use crate::formula::Values;
use crate::grid::Solution;

/// The rounds of quick techniques in a short chain, and the most that its links may cost.
const SHORT_ROUNDS: usize = 2;
const SHORT_COST: usize = 45;
/// How many long chains are cut down to their needed links and compared.
const COMPARED: usize = 16;
/// How many facts are compared as the start of a nested chain.
const MOST_WEIGHED: usize = 64;
/// One search for long chains in this many also tries a small nested chain, which may have at most
/// `MOST_INNER_CHAINS` chains inside it.
const SEARCHES_PER_TRY: usize = 3;
const MOST_INNER_CHAINS: usize = 20;
/// A fixed cost for making a supposition, added to the cost of reading its chain.
const OVERHEAD: usize = 200;
/// How many searches for long chains take only the best one. Later searches take every chain found,
/// so that a hard puzzle finishes.
const PATIENCE: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Any chain of the technique will do, since nobody reads it.
    First,
    /// Chains are compared, to find the one that proves most for its length.
    Shortest,
}

/// The search for chains in one puzzle.
pub struct Chains<'s> {
    /// What is true of a solution leads to no contradiction, and so need not be tried.
    solution: Option<Possibilities<'s>>,
    effort: Effort,
    /// Whether every false supposition is sure to end in a contradiction.
    is_determined: bool,
    long_searches: usize,
    /// The suppositions that the last search for long chains followed without a contradiction.
    open: Vec<(Fact, Deducer<'s>)>,
    /// The length of the deducer's log at that search.
    deductions_seen: usize,
}

impl<'s> Chains<'s> {
    pub fn new(survey: &'s Survey<'s>, solution: Option<&Solution>, effort: Effort) -> Self {
        let solution = solution.map(|solution| {
            let marks = survey.marks(&solution.position());
            Possibilities::blank(survey).with(marks.into_iter().map(|(fact, _)| fact))
        });
        let solution = solution.filter(|board| board.clash().is_none());
        Self {
            solution,
            effort,
            is_determined: false,
            long_searches: 0,
            open: Vec::new(),
            deductions_seen: 0,
        }
    }

    /// Says that the solution is the only one, so that suppositions may be nested to any depth.
    pub fn determined(self) -> Self {
        Self { is_determined: self.solution.is_some(), ..self }
    }

    /// Applies the easiest technique up to `hardest` that finds anything, and returns it.
    pub fn advance(
        &mut self,
        deducer: &mut Deducer<'s>,
        hardest: Technique,
    ) -> Result<Option<Technique>, Contradiction> {
        if let Some(technique) =
            deducer.advance(|it| it <= hardest && it < Technique::ShortChain)?
        {
            return Ok(Some(technique));
        }
        for technique in
            Technique::all().filter(|it| (Technique::ShortChain..=hardest).contains(it))
        {
            if deducer.take(self.find(deducer, technique))? {
                return Ok(Some(technique));
            }
        }
        Ok(None)
    }

    fn find(&mut self, deducer: &Deducer<'s>, technique: Technique) -> Vec<Deduction> {
        let mut facts = deniable(&deducer.board);
        facts.retain(|fact| self.solution.as_ref().is_none_or(|it| !it.knows(fact.opposite())));
        let facts = facts.into_iter().take_while(|_| !deducer.stop.is_due());
        let most = if technique == Technique::ShortChain { SHORT_COST } else { usize::MAX };
        let mut uncut = facts.clone().filter_map(|fact| follow(deducer, fact, technique));
        match technique {
            Technique::NestedChain => Vec::from_iter(self.nested(deducer, facts.collect())),
            _ if self.effort == Effort::First => {
                Vec::from_iter(uncut.find_map(|(chain, _)| cut_down(chain, deducer, most)))
            }
            Technique::ShortChain => {
                let uncut = uncut.collect_vec();
                let all = merged(&uncut, deducer, technique).into_iter().chain(uncut);
                let short = all.filter_map(|(chain, _)| cut_down(chain, deducer, most));
                short.sorted_by_key(|it| it.cost() / it.fact.alternatives().count()).collect()
            }
            _ => {
                let mut uncut = self.long_chains(deducer, facts.clone());
                let is_slow_going = self.long_searches % SEARCHES_PER_TRY == SEARCHES_PER_TRY - 1;
                let small = (is_slow_going && !uncut.is_empty())
                    .then(|| small_nested(deducer, facts.collect()));
                uncut.splice(0..0, merged(&uncut, deducer, technique));
                self.long_searches += 1;
                let others = if self.long_searches > PATIENCE { uncut.clone() } else { Vec::new() };
                let others = others.into_iter().sorted_by_key(|it| it.1).map(|it| it.0);
                let best = most_telling(uncut, deducer).into_iter().chain(small.flatten());
                let merit = |it: &Deduction| 1024 * gain(it.fact, deducer) / (it.cost() + OVERHEAD);
                best.max_by_key(merit).into_iter().chain(others).collect()
            }
        }
    }

    /// Every long chain, with the number of rounds that it took. A supposition that met no
    /// contradiction last time is resumed, with what has been deduced since.
    fn long_chains(
        &mut self,
        deducer: &Deducer<'s>,
        facts: impl Iterator<Item = Fact>,
    ) -> Vec<(Deduction, usize)> {
        let news = &deducer.log[std::mem::replace(&mut self.deductions_seen, deducer.log.len())..];
        let (mut earlier, mut chains) = (std::mem::take(&mut self.open), Vec::new());
        for fact in facts {
            // Skip a supposition that follows from one that met no contradiction: it will meet
            // none.
            if self.open.iter().any(|(_, trial)| trial.board.knows(fact.opposite())) {
                continue;
            }
            let left = earlier.iter().position(|it| it.0 == fact);
            let mut trial = match left {
                Some(index) => earlier.swap_remove(index).1.assuming(news.iter().map(|it| it.fact)),
                None => deducer.denying(fact),
            };
            let (technique, mut rounds) = (Technique::LongChain, 0);
            match spread(&mut trial, technique, &mut rounds) {
                Ok(()) => self.open.push((fact, trial)),
                Err(contradiction) if left.is_none() => {
                    chains.push((
                        Deduction { fact, technique, chain: trial.log, contradiction },
                        rounds,
                    ));
                }
                Err(_) => chains.extend(follow(deducer, fact, technique)),
            }
        }
        chains
    }

    /// A chain with chains inside it, for the first fact in [`by_effect`]'s order that has one.
    fn nested(&self, deducer: &Deducer<'s>, facts: Vec<Fact>) -> Option<Deduction> {
        let depth = if self.is_determined { usize::MAX } else { 0 };
        let mut chains =
            by_effect(facts, deducer).into_iter().take_while(|_| !deducer.stop.is_due());
        chains.find_map(|fact| {
            cut_down(nested_chain(deducer, fact, depth, &mut { usize::MAX })?, deducer, usize::MAX)
        })
    }
}

/// A nested chain with few chains inside it, which may be worth a long run of single ones.
fn small_nested(deducer: &Deducer, facts: Vec<Fact>) -> Option<Deduction> {
    let mut tried = by_effect(facts, deducer).into_iter().take(2);
    let chain =
        tried.find_map(|fact| nested_chain(deducer, fact, 2, &mut { MOST_INNER_CHAINS }))?;
    cut_down(chain, deducer, usize::MAX)
        .filter(|it| it.chain.iter().any(|link| !link.chain.is_empty()))
}

/// The facts to try proving by supposing the opposite. Those about unknowns with fewer options come
/// first, since ruling one of those out tells most.
fn deniable(board: &Possibilities) -> Vec<Fact> {
    let (survey, view) = (board.survey, View::new(board));
    let beyond_digits = survey.conditions.iter().filter(|&&it| survey.scope(it).is_none());
    let open_conditions = beyond_digits.filter(|&&condition| !view.settles(condition));
    let questions = (open_conditions.flat_map(|&condition| view.questions(condition)))
        .filter(|question| !matches!(question, Question::Pair(a, b) if a.distance(*b) > 2))
        .chain(open_edges(board).map(|(a, b)| Question::Pair(a, b)))
        .chain(survey.cells.iter().map(|&cell| Question::Var(Var::Digit(cell))));
    let answers = questions.unique().map(|question| board.answers(question).collect_vec());
    let open = answers.filter(|facts| facts.len() > 1).sorted_by_key(Vec::len);
    open.flatten().map(Fact::opposite).collect()
}

/// All that follows from denying `fact`, if that ends in a contradiction, and the rounds it took.
fn follow(deducer: &Deducer, fact: Fact, technique: Technique) -> Option<(Deduction, usize)> {
    let (mut trial, mut rounds) = (deducer.denying(fact), 0);
    let contradiction = spread(&mut trial, technique, &mut rounds).err()?;
    Some((Deduction { fact, technique, chain: trial.log, contradiction }, rounds))
}

/// Applies every quick technique in turn, so that near consequences come before far ones. A long
/// chain goes on to the end, and turns to slower techniques when those find nothing.
fn spread(trial: &mut Deducer, chain: Technique, rounds: &mut usize) -> Result<(), Contradiction> {
    let is_plain = trial.board.survey.is_plain();
    let is_quick = |technique: Technique| match technique {
        Technique::Pointing | Technique::Pair | Technique::Combinations => is_plain,
        _ => technique.grade() == Grade::Easy,
    };
    let is_slow =
        |it: Technique| it <= Technique::Triple && it != Technique::Cases && !is_quick(it);
    while chain != Technique::ShortChain || *rounds < SHORT_ROUNDS {
        let before = trial.log.len();
        *rounds += 1;
        for technique in Technique::all().filter(|&technique| is_quick(technique)) {
            trial.sweep(technique)?;
        }
        let is_stuck = trial.log.len() == before;
        if is_stuck && (chain == Technique::ShortChain || trial.advance(is_slow)?.is_none()) {
            return Ok(());
        }
    }
    [Technique::HiddenSingle, Technique::Enclosed]
        .into_iter()
        .try_for_each(|it| trial.sweep(it).map(drop))
}

/// The chain without the links that its contradiction does not need. `None` if the rest cost more
/// than `most`.
fn cut_down(mut chain: Deduction, deducer: &Deducer, most: usize) -> Option<Deduction> {
    let start = deducer.board.with(deducer.board.denial(chain.fact));
    chain.chain = slice(&start, &chain.chain, most, |board| chain.contradiction.shows(board))?;
    Some(chain)
}

/// The chain from whose conclusion most follows for what it costs. The shortest would often be one
/// of dozens that each rule out one candidate.
fn most_telling(uncut: Vec<(Deduction, usize)>, deducer: &Deducer) -> Option<Deduction> {
    let uncut = uncut.into_iter().take_while(|_| !deducer.stop.is_due());
    let rated = uncut.map(|(chain, rounds)| (gain(chain.fact, deducer), rounds, chain));
    let promise = |&(gain, rounds, _): &(usize, usize, _)| Reverse(64 * gain / (rounds + 2));
    let (mut best, mut best_gain, mut best_cost) = (None, 0, 1);
    for (gain, _, chain) in rated.sorted_by_key(promise).take(COMPARED) {
        let most = (gain * best_cost).checked_div(best_gain).unwrap_or(usize::MAX);
        let chain = most.checked_sub(OVERHEAD).and_then(|most| cut_down(chain, deducer, most));
        if let Some(chain) = chain.filter(|chain| chain.cost() + OVERHEAD < most) {
            (best_gain, best_cost) = (gain, chain.cost() + OVERHEAD);
            best = Some(chain);
        }
    }
    best
}

/// How much `fact`, with all that follows from it without a supposition, reduces [`doubt`].
fn gain(fact: Fact, deducer: &Deducer) -> usize {
    let mut after = deducer.assuming([fact]);
    _ = spread(&mut after, Technique::LongChain, &mut 0);
    doubt(&deducer.board).saturating_sub(doubt(&after.board)).max(1)
}

/// About how much is still unknown, in sixteenths of a bit.
fn doubt(board: &Possibilities) -> usize {
    let survey = board.survey;
    let bits = |var: Var| u128::from(board.values(var).count().min(255)).pow(16).ilog2() as usize;
    let digits = survey.cells.iter().map(|&cell| Var::Digit(cell));
    let layers = survey.answers.iter().map(|&(id, place)| Var::Layer(id, place));
    digits.chain(layers).map(bits).sum::<usize>() + 16 * open_edges(board).count()
}

/// Chains that each do the work of several: a cell is supposed to hold any of the digits that were
/// refuted one by one, or else any of the low, high, odd or even ones among them.
fn merged(
    chains: &[(Deduction, usize)],
    deducer: &Deducer,
    technique: Technique,
) -> Vec<(Deduction, usize)> {
    let refuted = chains.iter().filter_map(|(chain, _)| match chain.fact {
        Fact::Not(Var::Digit(cell), values) => Some((cell, values.low())),
        _ => None,
    });
    let all = Values::of_digits(deducer.board.survey.puzzle.grid.digits);
    let twice_middle = all.map_or(0, |all| all.low() + all.high());
    let classes: [&dyn Fn(i64) -> bool; 5] = [
        &|_| true,
        &|digit| 2 * digit < twice_middle,
        &|digit| 2 * digit > twice_middle,
        &|digit| digit % 2 == 0,
        &|digit| digit % 2 == 1,
    ];
    let mut merged = Vec::new();
    for (cell, mut digits) in refuted.into_group_map().into_iter().sorted() {
        let mut tried = Vec::new();
        for class in classes {
            let some = Values::of(digits.iter().copied().filter(|&digit| class(digit)));
            let Some(some) = some.filter(|it| it.count() > 1 && !tried.contains(it)) else {
                continue;
            };
            tried.push(some);
            let is_all = digits_of(some) == deducer.board.candidates(cell);
            let chain = follow(deducer, Fact::Not(Var::Digit(cell), some), technique);
            if let Some(chain) = chain.filter(|_| !is_all) {
                digits.retain(|&digit| !some.contains(digit));
                merged.push(chain);
            }
        }
    }
    merged
}

/// The first `MOST_WEIGHED` of `facts`, sorted with the greatest [`effect`] first.
fn by_effect(mut facts: Vec<Fact>, deducer: &Deducer) -> Vec<Fact> {
    facts.truncate(MOST_WEIGHED);
    facts.sort_by_cached_key(|&fact| Reverse(effect(deducer, fact)));
    facts
}

/// How much follows from a fact and from its denial, which is how well it splits the search.
fn effect(deducer: &Deducer, fact: Fact) -> usize {
    let count = |fact: Fact| {
        let mut trial = deducer.denying(fact);
        _ = spread(&mut trial, Technique::ShortChain, &mut 0);
        let cells = trial.board.survey.cells.iter();
        let lost = cells.map(|&c| (deducer.board.candidates(c) - trial.board.candidates(c)).len());
        1 + lost.sum::<usize>() + trial.log.len()
    };
    count(fact) * count(fact.opposite())
}

/// Builds a nested chain: denies `fact`, and finds chains under that supposition until there is a
/// contradiction. If there is no long chain it nests again, up to `depth` times. `chains` is the
/// budget of inner chains, and it gives up when that is spent.
fn nested_chain(
    deducer: &Deducer,
    fact: Fact,
    depth: usize,
    chains: &mut usize,
) -> Option<Deduction> {
    let mut trial = deducer.denying(fact);
    let mut run = || -> Result<(), Contradiction> {
        while !trial.stop.is_due() {
            spread(&mut trial, Technique::LongChain, &mut 0)?;
            let Some(fewer) = chains.checked_sub(1) else { break };
            *chains = fewer;
            let facts = by_effect(deniable(&trial.board), &trial);
            let tried = facts.iter().take(if depth == 0 { usize::MAX } else { COMPARED });
            let mut tried = tried.take_while(|_| !trial.stop.is_due());
            let long = tried.find_map(|&it| follow(&trial, it, Technique::LongChain));
            let deeper = || nested_chain(&trial, *facts.first()?, depth.checked_sub(1)?, chains);
            let Some(chain) = long.map(|(chain, _)| chain).or_else(deeper) else { break };
            trial.take(vec![chain])?;
        }
        Ok(())
    };
    let contradiction = run().err()?;
    Some(Deduction { fact, technique: Technique::NestedChain, chain: trial.log, contradiction })
}
