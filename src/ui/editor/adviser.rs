//! Asks the solver about each version of the puzzle, and holds its answers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::coach::diagnosis::{self, ClueOrGiven, Suspects};
use crate::coach::hint::{Grade, rate};
use crate::coach::worker::{Lane, Wake};
use crate::grid::{Position, Solution};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;
use crate::solver::{Search, Stop};

/// What is known of the puzzle as it stands.
#[derive(Default)]
pub struct Advice {
    pub search: Option<Search>,
    pub suspects: Option<Suspects>,
    pub grade: Option<Grade>,
    /// What all the solutions have in common.
    pub ground: Option<Position>,
    pub spare: Option<Vec<ClueOrGiven>>,
    pub values: Option<(ClueId, Vec<(i64, bool)>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inquiry {
    Count,
    Suspects,
    Grade,
    Ground,
    Spare,
    Values(ClueId),
}

/// An answer from the solver's thread, as a function that stores it in the advice.
type Entry = Box<dyn FnOnce(&mut Advice) + Send>;

pub struct Adviser {
    puzzle: Arc<Puzzle>,
    pub advice: Advice,
    /// Whether the setter wants to see spoilers: what all the solutions have in common.
    pub is_revealing: bool,
    /// What the setter has asked for, until it is answered.
    pub request: Option<Inquiry>,
    answered: Vec<Inquiry>,
    pending: Option<(Inquiry, Instant)>,
    lane: Lane<Entry>,
}

impl Adviser {
    pub fn new(puzzle: &Arc<Puzzle>, wake: &Wake) -> Self {
        let (advice, is_revealing, request, answered, pending) = Default::default();
        let (puzzle, lane) = (Arc::clone(puzzle), Lane::new(wake));
        let mut adviser = Self { puzzle, advice, is_revealing, request, answered, pending, lane };
        adviser.catch_up();
        adviser
    }

    /// If the puzzle has changed, forgets all the answers and returns the previous puzzle.
    pub fn follow(&mut self, puzzle: &Arc<Puzzle>) -> Option<Arc<Puzzle>> {
        (!Arc::ptr_eq(&self.puzzle, puzzle)).then(|| {
            (self.advice, self.request, self.answered, self.pending) = Default::default();
            self.lane.cancel();
            std::mem::replace(&mut self.puzzle, Arc::clone(puzzle))
        })
    }

    /// Takes in an answer, and asks whatever matters most of what is still open.
    pub fn catch_up(&mut self) {
        if let Some(enter) = self.lane.answer() {
            enter(&mut self.advice);
            self.answered.extend(self.pending.take().map(|(question, _)| question));
            self.request.take_if(|request| self.answered.last() == Some(request));
        }
        let count = self.advice.search.as_ref().map(|search| search.count);
        let wanted = [
            Some(Inquiry::Count),
            self.request,
            (count == Some(0)).then_some(Inquiry::Suspects),
            (count > Some(0) && self.is_revealing).then_some(Inquiry::Ground),
            (count == Some(1)).then_some(Inquiry::Grade),
        ];
        let is_open = |it: &Inquiry| !self.answered.contains(it) || self.request == Some(*it);
        let next = wanted.into_iter().flatten().find(is_open);
        if next != self.pending.map(|(question, _)| question) {
            self.pending = next.map(|question| (question, Instant::now()));
            self.lane.cancel();
            if let Some(question) = next {
                let (puzzle, found) = (Arc::clone(&self.puzzle), self.advice.search.clone());
                self.lane
                    .ask(move |stop| answer(question, &puzzle, &found.unwrap_or_default(), stop));
            }
        }
    }

    /// The question that the solver is working on, and for how long it has been.
    pub fn waited(&self) -> Option<(Inquiry, Duration)> {
        self.pending.map(|(question, began)| (question, began.elapsed()))
    }

    pub fn only_solution(&self) -> Option<&Solution> {
        self.advice.search.as_ref().filter(|search| search.count == 1)?.solutions.first()
    }

    pub fn revealed(&self) -> Option<&Position> {
        self.advice.ground.as_ref().filter(|_| self.is_revealing)
    }
}

fn answer(question: Inquiry, puzzle: &Puzzle, found: &Search, stop: &Stop) -> Entry {
    fn into<T: Send + 'static>(field: fn(&mut Advice) -> &mut T, value: T) -> Entry {
        Box::new(move |advice| *field(advice) = value)
    }
    match question {
        Inquiry::Count => into(|it| &mut it.search, diagnosis::count(puzzle, stop)),
        Inquiry::Suspects => into(|it| &mut it.suspects, diagnosis::suspects(puzzle, stop)),
        Inquiry::Grade => into(|it| &mut it.grade, rate(puzzle, stop).map(|it| it.grade)),
        Inquiry::Ground => into(|it| &mut it.ground, diagnosis::common_ground(puzzle, found, stop)),
        Inquiry::Spare => into(|it| &mut it.spare, diagnosis::spare(puzzle, stop)),
        Inquiry::Values(id) => into(
            |it| &mut it.values,
            diagnosis::values(puzzle, id, stop).map(|values| (id, values)),
        ),
    }
}
