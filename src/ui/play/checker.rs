//! Keeps the verdict in step with the game, and runs the searches for dead ends and hints.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Said;
use crate::coach::hint::{Hint, Proved};
use crate::coach::worker::{Report, Wake, Worker};
use crate::coach::{Conflict, Level, Prospect, Status, Verdict, judge};
use crate::english::counted;
use crate::game::Game;
use crate::grid::{DigitSet, Position};
use crate::puzzle::Puzzle;
use crate::solver::Stop;
use crate::ui::widgets::{Notice, clock};

/// A search that ends sooner than this is not worth a flicker on the screen.
pub const NOTICEABLE: Duration = Duration::from_millis(150);

pub const WRONG_MARKS: &str = "your centre marks leave out a true digit.";

pub struct Checker {
    worker: Worker,
    /// The puzzle that `worker` knows.
    puzzle: Arc<Puzzle>,
    /// The revision and level that were last sent to be judged.
    sent: Option<(u64, Level)>,
    /// The position that was last sent to be checked deeply.
    searched: Option<Position>,
    /// The latest verdict. It stays after a move until the next arrives, to avoid flicker.
    pub verdict: Verdict,
    prospect: Prospect,
    /// The player is waiting to hear whether the position can be solved.
    is_asked: bool,
    /// The player is waiting for a hint, whose search a pause has stopped.
    is_hint_put_off: bool,
    search_began: Instant,
    /// The hint steps that the worker has found, until the panel takes them.
    pub hints: Option<Vec<Hint>>,
    proved: Proved,
    /// The steps that follow the one that was applied last, and the position that it left.
    rest: Option<(Vec<Hint>, Position)>,
}

impl Checker {
    pub fn new(game: &Game, wake: &Wake) -> Self {
        Self {
            worker: Worker::new(Arc::clone(game.puzzle()), game.only_solution().cloned(), wake),
            puzzle: Arc::clone(game.puzzle()),
            sent: None,
            searched: None,
            verdict: Verdict {
                status: Status::Open,
                conflicts: Vec::new(),
                undecided: Vec::new(),
                undrawn: Vec::new(),
            },
            prospect: Prospect::Unknown,
            is_asked: false,
            is_hint_put_off: false,
            search_began: Instant::now(),
            hints: None,
            proved: Proved::default(),
            rest: None,
        }
    }

    /// Sends off the position if it has changed, and takes in what has come back.
    pub fn catch_up(&mut self, game: &mut Game, wake: &Wake) -> Said {
        self.send(game, wake);
        let reports = self.worker.reports().into_iter();
        let said = reports.filter_map(|report| self.receive(report, game)).last();
        self.send(game, wake);
        said
    }

    pub fn ask_if_solvable(&mut self, game: &Game) {
        self.is_asked = true;
        self.check_deeply(game.claims());
    }

    pub fn find_way_back(&mut self, game: &Game) {
        self.is_asked = true;
        let positions = [(0, game.position().clone())].into_iter().chain(game.earlier_positions());
        let habits = game.habits;
        self.searched = Some(game.claims());
        self.begin_search()
            .find_last_solvable(positions.map(move |(n, it)| (n, habits.claims(it))));
    }

    pub fn ask_for_hint(&mut self, game: &mut Game) {
        match self.rest.take().filter(|(_, position)| position == game.position()) {
            Some((rest, _)) => _ = self.receive(Report::Hints(Ok(rest)), game),
            None => {
                self.worker.find_hint(game.claims(), self.proved.clone(), game.selection().cursor)
            }
        }
    }

    /// Records that the step `applied` was taken. The `rest` serve as the next hint, unless the
    /// position changes first.
    pub fn remember(&mut self, applied: &Hint, rest: Vec<Hint>, game: &Game) {
        self.proved.add(&applied.proof);
        self.rest = (!rest.is_empty()).then(|| (rest, game.position().clone()));
    }

    /// Withdraws the player's question. Returns whether there was one.
    pub fn cancel(&mut self) -> bool {
        let was_asked = std::mem::take(&mut self.is_asked) || self.is_hinting();
        self.worker.drop_hint();
        self.searched.take_if(|_| was_asked);
        was_asked
    }

    /// Makes sure that a solve counts even if the player leaves before its verdict has come.
    pub fn conclude(&self, game: &mut Game) {
        let is_full = game.puzzle().grid.cells().all(|cell| game.digit(cell).is_some());
        let verdict = || judge(&game.seen(), game.position(), Level::Off, &Stop::after(NOTICEABLE));
        if is_full && self.worker.is_judging() && verdict().status == Status::Solved {
            game.finish();
        }
    }

    pub fn conflicts(&self) -> &[Conflict] {
        &self.verdict.conflicts
    }

    /// Whether the position can still be solved. It is unknown while a slow search is running.
    pub fn prospect(&self) -> Prospect {
        if self.is_slow() { Prospect::Unknown } else { self.prospect }
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn is_judging(&self) -> bool {
        self.worker.is_judging()
    }

    pub fn is_searching(&self) -> bool {
        self.worker.is_searching()
    }

    pub fn is_hinting(&self) -> bool {
        self.worker.is_hinting()
    }

    /// Whether a search is running that the player should be told of.
    pub fn is_slow(&self) -> bool {
        self.is_searching() && (self.is_asked || self.search_began.elapsed() >= NOTICEABLE)
    }

    fn begin_search(&mut self) -> &mut Worker {
        if !self.is_searching() {
            self.search_began = Instant::now();
        }
        &mut self.worker
    }

    fn check_deeply(&mut self, position: Position) {
        self.searched = Some(position.clone());
        self.begin_search().check_deeply(position);
    }

    fn send(&mut self, game: &mut Game, wake: &Wake) {
        if !Arc::ptr_eq(&self.puzzle, game.puzzle()) {
            *self = Self::new(game, wake);
        }
        if game.is_paused() {
            self.is_hint_put_off |= self.is_hinting();
            (self.sent, self.searched) = (None, None);
            return self.worker.stop_searching();
        }
        let now = (game.revision(), game.level());
        if self.sent.replace(now) != Some(now) {
            self.searched.take_if(|_| !self.is_asked);
            self.worker.judge(game.seen(), game.position().clone(), game.level());
            if std::mem::take(&mut self.is_hint_put_off) || self.is_hinting() {
                self.ask_for_hint(game);
            }
        }
        let mut claims = game.claims();
        if self.searched.as_ref() == Some(&claims) {
            return;
        }
        if game.level() == Level::Deep || self.is_asked {
            // Marks are typed one at a time, so those under the cursor may be unfinished.
            for cell in game.selection().cells().into_iter().filter(|_| !self.is_asked) {
                claims.centre[cell] = DigitSet::EMPTY;
            }
            if self.searched.as_ref() != Some(&claims) {
                self.check_deeply(claims);
            }
            return;
        }
        (self.prospect, self.searched) = (Prospect::Unknown, None);
        if !self.is_hinting() {
            self.worker.stop_searching();
        }
    }

    fn receive(&mut self, report: Report, game: &mut Game) -> Said {
        match report {
            Report::Verdict(verdict) => {
                self.verdict = verdict;
                (self.verdict.status == Status::Solved && game.solved_in().is_none()).then(|| {
                    game.finish();
                    Notice::good(format!("Solved in {}. Well done!", clock(game.time())))
                })
            }
            Report::Proved(solution) => {
                game.remember_solution(&self.puzzle, solution);
                None
            }
            Report::Hints(Ok(hints)) => {
                game.count_hint();
                self.hints = Some(hints);
                None
            }
            Report::Hints(Err(reason)) => Some(Notice::refusal(reason)),
            Report::Prospect(prospect) => self.learn(prospect),
            Report::LastSolvable(Some(0)) => self.learn(Prospect::Solvable),
            Report::LastSolvable(None) => {
                self.learn(Prospect::DeadEnd);
                Some(Notice::error("the puzzle has no solution, even with the board empty"))
            }
            Report::LastSolvable(Some(steps)) => {
                self.learn(Prospect::Solvable);
                game.go_back(steps);
                let steps = counted(steps, "step");
                Some(Notice::good(format!(
                    "Went back {steps}. The dead end is kept as a checkpoint."
                )))
            }
        }
    }

    fn learn(&mut self, prospect: Prospect) -> Said {
        self.prospect = prospect;
        std::mem::take(&mut self.is_asked).then(|| match prospect {
            Prospect::Solvable => Notice::good("This can still be solved."),
            Prospect::DeadEnd => Notice::error("this is a dead end: no solution is left."),
            Prospect::WrongMarks => Notice::error(WRONG_MARKS),
            Prospect::Unknown => Notice::refusal("the solver could not tell."),
        })
    }
}
