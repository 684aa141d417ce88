//! Taking pieces away from a puzzle for as long as the hints can finish it.

use std::collections::BTreeSet;
use std::ops::Range;

use itertools::Itertools;

use super::pieces::Piece;
use super::{GenerateError, Request, Stage};
use crate::coach::hint::{Grade, Path, PathEnd};
use crate::puzzle::{Draft, Puzzle};
use crate::rules::{Clue, ClueId};
use crate::solver::Stop;
use crate::threads::side_by_side;

/// How many pieces must prove necessary before a puzzle that is hard enough is left alone. Each
/// such proof is a path that gets stuck, which is the slow kind, and a few spare clues do no harm.
const PATIENCE: usize = 14;

pub struct Setter<'a> {
    pub request: &'a Request,
    /// The grid, its whole-grid rule and its solution.
    pub base: Draft,
    pub pieces: Vec<Piece>,
    pub stop: &'a Stop,
}

/// Some of the pieces, by index, with which the hints finish the puzzle within the grade.
struct Selection {
    kept: BTreeSet<usize>,
    /// The clues that had no part in the path, and so can go without another look.
    idle: BTreeSet<usize>,
    /// The hardest techniques that the path may use.
    reach: Grade,
    grade: Grade,
}

/// Some pieces, and what came of trying to do with only them.
struct Trial {
    kept: BTreeSet<usize>,
    selection: Option<Selection>,
}

/// The next pieces to do without: a `batch` from the front of `rest`.
#[derive(Clone)]
struct Cut {
    rest: Range<usize>,
    batch: usize,
    /// How many pieces have had to stay.
    needed: usize,
}

impl Cut {
    fn pieces(&self) -> impl Iterator<Item = usize> {
        self.rest.clone().take(self.batch)
    }

    fn applied_to(&self, kept: &BTreeSet<usize>) -> BTreeSet<usize> {
        kept - &self.pieces().collect()
    }

    fn is_idle(&self, best: &Selection) -> bool {
        self.pieces().all(|piece| best.idle.contains(&piece) || !best.kept.contains(&piece))
    }

    fn succeed(&mut self) {
        self.rest.start += self.batch;
        self.batch = self.batch.min(self.rest.len());
    }

    fn fail(&mut self) {
        if self.batch > 1 {
            self.batch /= 2;
        } else {
            (self.rest.start, self.needed) = (self.rest.start + 1, self.needed + 1);
        }
    }

    /// The pieces with which a path is next followed, should this cut fail.
    fn after_failure(&self, best: &Selection) -> Option<BTreeSet<usize>> {
        let (mut cut, mut kept) = (self.clone(), best.kept.clone());
        cut.fail();
        while !cut.rest.is_empty() {
            kept = cut.applied_to(&kept);
            if !cut.is_idle(best) {
                return Some(kept);
            }
            cut.succeed();
        }
        None
    }
}

impl Setter<'_> {
    /// The puzzle and its grade, unless this grid will not yield one.
    pub fn set(
        &self,
        report: &mut impl FnMut(Stage),
    ) -> Result<Option<(Puzzle, Grade)>, GenerateError> {
        let (count, grade) = (self.pieces.len(), self.request.grade);
        // Getting stuck on hard techniques is very slow, so they come in only at the end.
        let everything = self.select((0..count).collect(), grade.min(Grade::Medium), self.stop)?;
        let Some(mut best) = everything else { return Ok(None) };
        let givens = self.pieces.partition_point(|piece| matches!(piece, Piece::Givens(_)));
        if givens == count {
            // With no clues to make up for them, an easy puzzle keeps plenty of givens.
            let patience = if grade == Grade::Easy { self.base.grid.size() / 2 } else { count };
            self.thin(&mut best, 0..count, 8, |_, needed| needed >= patience, report)?;
        } else if self.thin_givens(&mut best, givens, report)? {
            let patience = match self.request.rules {
                rules if rules.is_packed => 0,
                // Spare fillers would give the puzzle away.
                rules if !rules.fillers.is_empty() => count,
                _ => PATIENCE,
            };
            let is_done = |best: &Selection, needed| best.grade >= best.reach && needed >= patience;
            self.thin(&mut best, givens..count, 8, is_done, report)?;
        } else {
            return Ok(None);
        }
        if best.reach < grade {
            best.reach = grade;
            let is_done = |best: &Selection, needed| best.grade == grade || needed >= PATIENCE;
            self.thin(&mut best, 0..count, count, is_done, report)?;
        }
        self.graded(best.kept)
    }

    /// The pieces without those that later ones have made needless.
    pub fn trim(
        &self,
        report: &mut impl FnMut(Stage),
    ) -> Result<Option<Vec<Piece>>, GenerateError> {
        let count = self.pieces.len();
        let Some(mut best) = self.select((0..count).collect(), self.request.grade, self.stop)?
        else {
            return Ok(None);
        };
        self.thin(&mut best, 0..count, count, |_, _| false, report)?;
        Ok(Some(best.kept.iter().map(|&index| self.pieces[index].clone()).collect()))
    }

    /// The puzzle of all the pieces and its grade, if the hints finish it.
    pub fn whole(&self) -> Result<Option<(Puzzle, Grade)>, GenerateError> {
        self.graded((0..self.pieces.len()).collect())
    }

    /// Any change can reorder the path, so the grade is taken afresh.
    fn graded(&self, kept: BTreeSet<usize>) -> Result<Option<(Puzzle, Grade)>, GenerateError> {
        let last = self.select(kept, self.request.grade, self.stop)?;
        Ok(last.map(|last| (self.puzzle(&last.kept), last.grade)))
    }

    /// Thins the first `givens` pieces, and says whether few enough are left for the clues to do
    /// the work. An easy puzzle keeps some in any case, as a way in.
    fn thin_givens(
        &self,
        best: &mut Selection,
        givens: usize,
        report: &mut impl FnMut(Stage),
    ) -> Result<bool, GenerateError> {
        let is_easy = self.request.grade == Grade::Easy;
        let fewest = if is_easy { self.base.grid.size() / 2 } else { 0 };
        let most = self.request.most_givens();
        self.thin(best, 0..givens, 3, |_, needed| needed > most, report)?;
        let (left, gone): (Vec<usize>, Vec<usize>) =
            (0..givens).partition(|i| best.kept.contains(i));
        best.kept.extend(gone.into_iter().take(fewest.saturating_sub(left.len())));
        Ok(left.len() <= most)
    }

    /// Tries to do without each piece of `rest`, until `is_done` with how many have had to stay.
    /// Most of the first are spare, so they go in `batches`, which are halved on each failure.
    fn thin(
        &self,
        best: &mut Selection,
        rest: Range<usize>,
        batches: usize,
        is_done: impl Fn(&Selection, usize) -> bool,
        report: &mut impl FnMut(Stage),
    ) -> Result<(), GenerateError> {
        let mut cut = Cut { batch: rest.len().div_ceil(batches), rest, needed: 0 };
        let mut foreseen: Option<Trial> = None;
        while !cut.rest.is_empty() && !is_done(best, cut.needed) {
            report(Stage::Removing { tried: cut.rest.start, pieces: self.pieces.len() });
            let kept = cut.applied_to(&best.kept);
            if cut.is_idle(best) {
                best.kept = kept;
                cut.succeed();
                continue;
            }
            let leaner = match foreseen.take().filter(|trial| trial.kept == kept) {
                Some(trial) => trial.selection,
                None => {
                    let (leaner, next) =
                        self.select_and_foresee(kept, cut.after_failure(best), best.reach);
                    foreseen = next;
                    leaner?
                }
            };
            match leaner {
                Some(leaner) => {
                    *best = leaner;
                    cut.succeed();
                }
                None => cut.fail(),
            }
        }
        Ok(())
    }

    /// Tries `kept`, while another core tries what comes `next` should that fail.
    fn select_and_foresee(
        &self,
        kept: BTreeSet<usize>,
        next: Option<BTreeSet<usize>>,
        reach: Grade,
    ) -> (Result<Option<Selection>, GenerateError>, Option<Trial>) {
        let stop = &self.stop.subtask();
        let attempt = || {
            let leaner = self.select(kept, reach, self.stop);
            if !matches!(leaner, Ok(None)) {
                stop.request();
            }
            leaner
        };
        let foresee = || {
            let kept = next?;
            let selection = self.select(kept.clone(), reach, stop).ok()?;
            Some(Trial { kept, selection })
        };
        let (leaner, foreseen) = side_by_side(attempt, foresee);
        // A path that was cut short may have gone another way.
        (leaner, foreseen.filter(|_| !stop.is_due()))
    }

    fn select(
        &self,
        kept: BTreeSet<usize>,
        reach: Grade,
        stop: &Stop,
    ) -> Result<Option<Selection>, GenerateError> {
        let path = Path::follow(&self.puzzle(&kept), reach, stop);
        let grade = path.rating().grade;
        match path.outcome() {
            PathEnd::Stopped => Err(GenerateError::Stopped),
            PathEnd::Finished if grade <= self.request.grade => {
                let numbered = self.clues(&kept).zip(self.base.clues.len()..);
                let idle = numbered.filter(|&(_, number)| !path.used(ClueId(number)));
                Ok(Some(Selection {
                    idle: idle.map(|((index, _), _)| index).collect(),
                    kept,
                    reach,
                    grade,
                }))
            }
            _ => Ok(None),
        }
    }

    /// The clues among `kept` with their indices, in the order that a file lists them.
    fn clues(&self, kept: &BTreeSet<usize>) -> impl Iterator<Item = (usize, &Clue)> + use<'_> {
        let clues = kept.iter().filter_map(|&index| match &self.pieces[index] {
            Piece::Clue(clue) => Some((index, clue)),
            Piece::Givens(_) => None,
        });
        clues.sorted_by_key(|&(_, clue)| (&clue.kind.name, &clue.cells))
    }

    fn puzzle(&self, kept: &BTreeSet<usize>) -> Puzzle {
        let mut draft = self.base.clone();
        draft.clues.extend(self.clues(kept).map(|(_, clue)| clue.clone()));
        for &index in kept {
            if let (Piece::Givens(cells), Some(solution)) = (&self.pieces[index], &draft.solution) {
                cells.iter().for_each(|&cell| draft.givens[cell] = solution.digits[cell]);
            }
        }
        Puzzle::new(draft).expect("every piece has been vetted")
    }
}
