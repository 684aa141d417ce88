//! Chains: suppose something, and follow easier techniques until they meet a flaw.

use itertools::Itertools;

use super::regions::open_edges;
use super::step::{Flaw, Step};
use super::{Deducer, slice};
use crate::coach::hint::board::{Board, Fact, Question, Var, View};
use crate::coach::hint::{Grade, Technique};

/// How often a short chain applies each easy technique, and the most steps that it may keep.
const SHORT_ROUNDS: usize = 2;
const SHORT_STEPS: usize = 5;
/// How many longer chains are compared, for the shortest.
const COMPARED: usize = 3;

pub fn chains(deducer: &Deducer, technique: Technique) -> Vec<Step> {
    let board = &deducer.board;
    let found = suppositions(board)
        .into_iter()
        .take_while(|_| !deducer.stop.is_due())
        .filter_map(|supposed| refute(deducer, supposed, technique));
    let compared = match technique {
        Technique::LongChain if deducer.depth == 0 => COMPARED,
        _ => 1,
    };
    found.take(compared).min_by_key(Step::length).into_iter().collect()
}

/// What may be supposed. First comes what has only one alternative, whose failure tells most.
fn suppositions(board: &Board) -> Vec<Fact> {
    let (survey, view) = (board.survey, View::new(board));
    let open_checks = survey.checks.iter().filter(|&&check| !view.settles(check));
    let questions = (open_checks.flat_map(|&check| view.questions(check)))
        .filter(|question| !matches!(question, Question::Pair(a, b) if a.distance(*b) > 2))
        .chain(open_edges(board).map(|(a, b)| Question::Pair(a, b)))
        .chain(survey.cells.iter().map(|&cell| Question::Var(Var::Digit(cell))));
    let answers = questions.unique().map(|question| board.answers(question).collect_vec());
    answers.filter(|facts| facts.len() > 1).sorted_by_key(Vec::len).flatten().collect()
}

fn refute(deducer: &Deducer, supposed: Fact, technique: Technique) -> Option<Step> {
    let mut trial = deducer.supposing(supposed);
    let flaw = match technique {
        _ if trial.board.clash().is_some() => Flaw::Clash,
        Technique::ShortChain => spread(&mut trial, SHORT_ROUNDS).err()?,
        Technique::LongChain => trial.exhaust(|t| t <= Technique::Combinations).err()?,
        _ => trial.exhaust(|t| t <= Technique::LongChain && t != Technique::Cases).err()?,
    };
    let most = if technique == Technique::ShortChain { SHORT_STEPS } else { usize::MAX };
    let start = deducer.board.with([supposed]);
    let chain = slice(&start, &trial.log, most, |board| flaw.shows(board))?;
    Some(Step { fact: supposed.opposite(), technique, chain, flaw })
}

/// Applies every easy technique in turn, so that near consequences come before far ones.
fn spread(trial: &mut Deducer, rounds: usize) -> Result<(), Flaw> {
    for _ in 0..rounds {
        let before = trial.log.len();
        for technique in Technique::all().take_while(|t| t.grade() == Grade::Easy) {
            trial.sweep(technique)?;
        }
        if trial.log.len() == before {
            return Ok(());
        }
    }
    [Technique::HiddenSingle, Technique::Enclosed]
        .into_iter()
        .try_for_each(|t| trial.sweep(t).map(drop))
}
