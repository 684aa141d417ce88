//! The threads that judge positions while play goes on.
//!
//! Each sort of question has a [`Lane`] of its own, so a long search never delays a quick check.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::hint::{Hint, NoHint, Proved, hints, reveal};
use super::{DeepCheck, Level, Prospect, Verdict, judge};
use crate::grid::{Cell, Position, Solution};
use crate::puzzle::Puzzle;
use crate::solver::Stop;
use crate::threads::STACK_BYTES;

/// How long a hint is looked for, before a digit is offered instead.
const HINT_PATIENCE: Duration = Duration::from_secs(20);

/// Called from a lane's thread when it has an answer to collect.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

type Question<Answer> = Box<dyn FnOnce(&Stop) -> Answer + Send>;

struct Job<Answer> {
    revision: u64,
    stop: Stop,
    question: Question<Answer>,
}

/// A thread on which the newest question wins: it stops the one before, whose answer is dropped.
pub struct Lane<Answer> {
    jobs: Sender<Job<Answer>>,
    answers: Receiver<(u64, Answer)>,
    revision: u64,
    /// The stop flag of the question that is still to be answered.
    awaited: Option<Stop>,
}

impl<Answer: Send + 'static> Lane<Answer> {
    pub fn new(wake: &Wake) -> Self {
        let (jobs, queue) = mpsc::channel::<Job<Answer>>();
        let (replies, answers) = mpsc::channel();
        let wake = Arc::clone(wake);
        let serve = move || {
            for job in queue.iter().filter(|job| !job.stop.is_due()) {
                if replies.send((job.revision, (job.question)(&job.stop))).is_ok() {
                    wake();
                }
            }
        };
        let thread = thread::Builder::new().name("coach".to_owned()).stack_size(STACK_BYTES);
        thread.spawn(serve).expect("the system has room for a thread");
        Self { jobs, answers, revision: 0, awaited: None }
    }

    pub fn ask(&mut self, question: impl FnOnce(&Stop) -> Answer + Send + 'static) {
        self.cancel();
        let stop = self.awaited.insert(Stop::default()).clone();
        // This fails only once the thread has panicked, which is reported where it happens.
        let _ = self.jobs.send(Job { revision: self.revision, stop, question: Box::new(question) });
    }

    /// The answer to the newest question, if it has arrived. It is returned only once.
    pub fn answer(&mut self) -> Option<Answer> {
        let (_, answer) = self.answers.try_iter().find(|(asked, _)| *asked == self.revision)?;
        self.awaited = None;
        Some(answer)
    }
}

impl<Answer> Lane<Answer> {
    pub fn cancel(&mut self) {
        self.revision += 1;
        if let Some(stop) = self.awaited.take() {
            stop.request();
        }
    }

    /// Cancels the question, and gives it a moment to clear up before the program ends.
    pub fn finish(mut self) {
        self.cancel();
        _ = self.answers.recv_timeout(Duration::from_millis(500));
    }

    pub fn is_busy(&self) -> bool {
        self.awaited.is_some()
    }
}

impl<Answer> Drop for Lane<Answer> {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// What a [`Worker`] found out about the position that it was given last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    Verdict(Verdict),
    Prospect(Prospect),
    /// The number of steps back to a position that can be solved, if any can.
    LastSolvable(Option<usize>),
    /// The steps to the next digit or edge.
    Hints(Result<Vec<Hint>, NoHint>),
    /// The puzzle has this solution and no other. Reported once.
    Proved(Solution),
}

/// A report that took a search, with the only solution if that is proved by now.
type Found = (Report, Option<Solution>);

/// The quick check, the deep check and the hints of one puzzle.
pub struct Worker {
    puzzle: Arc<Puzzle>,
    quick: Lane<Verdict>,
    deep: Lane<Found>,
    hints: Lane<Found>,
    /// Only the searching threads lock it, so the interface never waits for it.
    memory: Arc<Mutex<DeepCheck>>,
    /// Stops the solving of the puzzle itself, which moves leave running.
    preparation: Stop,
    is_proved: bool,
}

impl Worker {
    pub fn new(puzzle: Arc<Puzzle>, only_solution: Option<Solution>, wake: &Wake) -> Self {
        Self {
            puzzle,
            quick: Lane::new(wake),
            deep: Lane::new(wake),
            hints: Lane::new(wake),
            is_proved: only_solution.is_some(),
            memory: Arc::new(only_solution.map(DeepCheck::knowing).unwrap_or_default().into()),
            preparation: Stop::default(),
        }
    }

    /// Asks for the verdict by the rules of `seen`: the puzzle, less whatever fog hides.
    pub fn judge(&mut self, seen: Arc<Puzzle>, position: Position, level: Level) {
        self.quick.ask(move |stop| judge(&seen, &position, level, stop));
    }

    pub fn check_deeply(&mut self, position: Position) {
        self.search(move |prospect| Report::Prospect(prospect(&position)));
    }

    /// Tries earlier positions, latest first, each with the number of steps back to it. A binary
    /// search would not do, since a mistake can be made and later mended.
    pub fn find_last_solvable(
        &mut self,
        earlier: impl Iterator<Item = (usize, Position)> + Send + 'static,
    ) {
        self.search(move |prospect| {
            let mut prospects = earlier.map(|(steps, position)| (steps, prospect(&position)));
            match prospects.find(|&(_, prospect)| !prospect.is_wrong()) {
                Some((_, Prospect::Unknown)) => Report::Prospect(Prospect::Unknown),
                found => Report::LastSolvable(found.map(|(steps, _)| steps)),
            }
        });
    }

    /// Asks for hints. If none is found a digit is offered instead, at the `cursor` if that is
    /// empty.
    pub fn find_hint(&mut self, position: Position, proved: Proved, cursor: Cell) {
        let (puzzle, memory) = (Arc::clone(&self.puzzle), Arc::clone(&self.memory));
        let preparation = self.preparation.clone();
        self.hints.ask(move |stop| {
            // A copy, so that the deep check is not kept waiting.
            let mut check = prepared(&memory, &puzzle, &preparation).clone();
            let found = hints(&puzzle, &position, &proved, &mut check, &stop.within(HINT_PATIENCE));
            let instead = |why: NoHint| {
                let mut reveal = reveal(&puzzle, &position, &check, Some(cursor)).ok_or(why)?;
                reveal.look.words = format!("{why} {}", reveal.look.words);
                Ok(vec![reveal])
            };
            (Report::Hints(found.or_else(instead)), check.only_solution().cloned())
        });
    }

    pub fn drop_hint(&mut self) {
        self.hints.cancel();
    }

    /// Gives up every search, and the solving of the puzzle too.
    pub fn stop_searching(&mut self) {
        self.deep.cancel();
        self.hints.cancel();
        std::mem::take(&mut self.preparation).request();
    }

    pub fn is_judging(&self) -> bool {
        self.quick.is_busy()
    }

    pub fn is_searching(&self) -> bool {
        self.deep.is_busy()
    }

    pub fn is_hinting(&self) -> bool {
        self.hints.is_busy()
    }

    pub fn reports(&mut self) -> Vec<Report> {
        let mut reports = Vec::from_iter(self.quick.answer().map(Report::Verdict));
        for (report, only_solution) in self.deep.answer().into_iter().chain(self.hints.answer()) {
            if let Some(solution) = only_solution.filter(|_| !self.is_proved) {
                self.is_proved = true;
                reports.push(Report::Proved(solution));
            }
            reports.push(report);
        }
        reports
    }

    fn search(
        &mut self,
        question: impl FnOnce(&mut dyn FnMut(&Position) -> Prospect) -> Report + Send + 'static,
    ) {
        let (puzzle, memory) = (Arc::clone(&self.puzzle), Arc::clone(&self.memory));
        let preparation = self.preparation.clone();
        self.deep.ask(move |stop| {
            let mut check = prepared(&memory, &puzzle, &preparation);
            let report = question(&mut |position| check.prospect(&puzzle, position, stop));
            (report, check.only_solution().cloned())
        });
    }
}

fn prepared<'a>(
    memory: &'a Mutex<DeepCheck>,
    puzzle: &Puzzle,
    stop: &Stop,
) -> MutexGuard<'a, DeepCheck> {
    let mut check = memory.lock().unwrap_or_else(PoisonError::into_inner);
    check.prepare(puzzle, stop);
    check
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop_searching();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::Status;
    use crate::grid::{CellMap, Digit, Grid, Regions};
    use crate::puzzle::Draft;

    fn doorbell() -> (Wake, Receiver<()>) {
        let (ring, rung) = mpsc::channel();
        (Arc::new(move || ring.send(()).unwrap_or_default()), rung)
    }

    fn latin_square() -> (Arc<Puzzle>, Solution) {
        let puzzle = Puzzle::new(Draft::new(Grid::square(4, Regions::None))).unwrap();
        let digits = CellMap::from_fn(puzzle.grid.shape, |c| Digit::new((c.row + c.col) % 4 + 1));
        (Arc::new(puzzle), Solution { digits, regions: None, layers: Default::default() })
    }

    fn with_corner(puzzle: &Puzzle, digit: u8) -> Position {
        let mut position = Position::empty(puzzle.grid.shape);
        position.digits[Cell::new(0, 0)] = Digit::new(digit);
        position
    }

    #[test]
    fn a_new_question_stops_the_running_one_and_skips_those_between() {
        let (wake, rung) = doorbell();
        let mut lane = Lane::new(&wake);
        let (started, has_started) = mpsc::channel();
        let (release, released) = mpsc::channel();
        lane.ask(move |stop| {
            started.send(()).unwrap();
            released.recv().unwrap();
            assert!(stop.is_due());
            "stale"
        });
        has_started.recv().unwrap();
        lane.ask(|_| unreachable!("it was overtaken before it began"));
        lane.ask(|_| "newest");
        release.send(()).unwrap();
        assert_eq!(rung.iter().find_map(|()| lane.answer()), Some("newest"));
        assert!(!lane.is_busy());
    }

    #[test]
    fn a_verdict_comes_while_a_search_is_held_up() {
        let ((puzzle, _), (wake, rung)) = (latin_square(), doorbell());
        let mut worker = Worker::new(Arc::clone(&puzzle), None, &wake);
        let memory = Arc::clone(&worker.memory);
        let _hold_up = memory.lock().unwrap();
        worker.check_deeply(with_corner(&puzzle, 1));
        worker.judge(Arc::clone(&puzzle), with_corner(&puzzle, 1), Level::Rules);
        rung.recv().unwrap();
        assert!(matches!(&worker.reports()[..], [Report::Verdict(v)] if v.status == Status::Open));
        assert!(worker.is_searching());
    }

    #[test]
    fn only_giving_up_stops_the_solving_of_the_puzzle() {
        let ((puzzle, _), (wake, _rung)) = (latin_square(), doorbell());
        let mut worker = Worker::new(Arc::clone(&puzzle), None, &wake);
        let preparation = worker.preparation.clone();
        worker.check_deeply(with_corner(&puzzle, 1));
        worker.check_deeply(with_corner(&puzzle, 2));
        assert!(!preparation.is_due());
        worker.stop_searching();
        assert!(preparation.is_due());
    }

    #[test]
    fn the_last_solvable_position_may_follow_a_mended_mistake() {
        let ((puzzle, solution), (wake, rung)) = (latin_square(), doorbell());
        let mut worker = Worker::new(Arc::clone(&puzzle), Some(solution), &wake);
        let earlier = [4, 1, 3, 2, 1].map(|digit| with_corner(&puzzle, digit));
        worker.find_last_solvable((1..).zip(earlier));
        rung.recv().unwrap();
        assert_eq!(worker.reports(), [Report::LastSolvable(Some(2))]);
    }
}
