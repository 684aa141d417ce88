//! Setting a Chaos Construction as a person does: follow the hints until they stall, and add the
//! clue that opens most, close to what is known already.
//!
//! The grid is not fixed beforehand. A clue may be anything that leaves some solution, which is how
//! extreme totals and scores get in. That solution then stands in until a later clue replaces it.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use super::pieces::Piece;
use super::proposals::{Proposal, Room, covered, propose};
use super::regions::are_varied;
use super::rule_set::BORDER;
use super::{FilledGrid, GenerateError, Request, Stage};
use crate::coach::hint::{Grade, Stall, Technique};
use crate::grid::Cell;
use crate::puzzle::{Draft, Puzzle};
use crate::rules::{ClueId, Dice, Requirement};
use crate::solver::{Stop, solve};
use crate::threads::map_on_two_cores;

/// How many cells of the frontier a clue is sought at. Each further search adds as many.
const WINDOW: usize = 12;
/// The least that a clue should open in each search for it. It is about eight edges at first.
const LEAST_GAINS: [u32; 7] = [400, 200, 133, 1, 1, 1, 0];
/// How many other grids lend their clues to a search.
const OTHER_GRIDS: usize = 3;
/// A first look at a proposal takes in only the clues this close to it.
const NEARBY: usize = 2;
/// How many true proposals, and how many borrowed ones, get a second look.
const SHORTLIST: usize = 4;
/// How many borrowed proposals a new grid is sought for, and with how much work.
const MOST_NEW_GRIDS: usize = 3;
const MOST_WORK: u64 = 3_000_000;
/// How far from a clue the regions may change for it. The rest stay, and so stay varied.
const REACHES: [usize; 2] = [2, 4];
/// How many of the last grid's ties a new grid tries to keep, one at a time.
const TIES_TO_KEEP: usize = 2;
/// An attempt is given up after this many pieces in a row that open nothing.
const MOST_IDLE: usize = 2;

/// A proposal, and where the hints get with it.
type Followed = (Proposal, Stall);

#[derive(Clone)]
pub struct Builder<'a> {
    grade: Grade,
    blank: &'a Puzzle,
    stop: &'a Stop,
    room: Room,
    /// With more pieces than this, an attempt has lost its way and a new one is quicker.
    most_pieces: usize,
    /// A grid that obeys every piece so far.
    pub filled: FilledGrid,
    /// In the order in which they were added.
    pub pieces: Vec<Piece>,
    draft: Draft,
    stall: Stall,
}

impl<'a> Builder<'a> {
    pub fn new(request: Request, blank: &'a Puzzle, filled: FilledGrid, stop: &'a Stop) -> Self {
        let (Request { rules, grade, .. }, area) = (request, blank.grid.shape.area());
        let is_easy = grade == Grade::Easy;
        let room = Room {
            kinds: [rules.kinds, if is_easy { rules.fillers } else { &[] }].concat(),
            most_covered: if rules.inventor.is_some() { area * 2 / 3 } else { area },
            most_givens: request.most_givens(),
        };
        let most_pieces = if is_easy { area } else { area * 55 / 100 };
        let stall = Stall::default().onward(blank, None, Technique::Closure, stop);
        let (draft, stall) = (blank.draft().clone(), stall.unwrap_or_default());
        Self { grade, blank, stop, room, most_pieces, filled, pieces: Vec::new(), draft, stall }
    }

    /// Adds pieces until the hints finish the puzzle, and says whether they came to.
    pub fn build(
        &mut self,
        dice: &mut Dice,
        report: &mut impl FnMut(Stage),
    ) -> Result<bool, GenerateError> {
        let (whole, mut idle) = (self.stall.openness, 0);
        while self.stall.openness > 0 && self.pieces.len() < self.most_pieces && idle < MOST_IDLE {
            let before = self.stall.openness;
            report(Stage::Adding { found: whole.saturating_sub(before), whole });
            if !self.add(&LEAST_GAINS, dice)? {
                break;
            }
            idle = if self.stall.openness < before { 0 } else { idle + 1 };
        }
        Ok(self.stall.openness == 0)
    }

    /// A local search on a finished puzzle: each given in turn makes way for a clue, if one will do
    /// in its place.
    pub fn exchange_givens(
        &mut self,
        dice: &mut Dice,
        report: &mut impl FnMut(Stage),
    ) -> Result<(), GenerateError> {
        self.room.most_givens = 0;
        let givens =
            self.pieces.iter().positions(|it| matches!(it, Piece::Givens(_))).collect_vec();
        for (tried, &index) in givens.iter().rev().enumerate() {
            report(Stage::Exchanging { tried, givens: givens.len() });
            let Some(mut other) = self.without(index) else { continue };
            let rest = other.stall.openness;
            if rest == 0 || other.add(&[rest], dice)? && other.stall.openness == 0 {
                *self = other;
            }
        }
        Ok(())
    }

    /// The same puzzle less one piece, with the hints followed afresh.
    fn without(&self, index: usize) -> Option<Self> {
        let (mut pieces, mut draft) = (self.pieces.clone(), self.blank.draft().clone());
        pieces.remove(index);
        let solution = &self.filled.solution;
        pieces.iter().for_each(|piece| piece.add_to(&mut draft, solution));
        let (puzzle, hardest) = (Puzzle::new(draft.clone()).ok()?, self.grade.hardest());
        let stall = Stall::default().onward(&puzzle, Some(solution), hardest, self.stop)?;
        Some(Self { pieces, draft, stall, ..self.clone() })
    }

    /// Adds a piece, and says whether it found one. Each search looks further afield than the last,
    /// and settles for the next of `least_gains`.
    fn add(&mut self, least_gains: &[u32], dice: &mut Dice) -> Result<bool, GenerateError> {
        let mut pool = Vec::new();
        let added = least_gains.iter().enumerate().find_map(|(search, &least)| {
            pool.extend(self.shortlist(WINDOW * (search + 1), dice)?);
            self.add_best(&mut pool, least.min(self.stall.openness), dice)
        });
        if self.stop.is_due() { Err(GenerateError::Stopped) } else { Ok(added.is_some()) }
    }

    /// The most promising proposals at the first `window` cells of the frontier.
    fn shortlist(&self, window: usize, dice: &mut Dice) -> Option<Vec<Followed>> {
        let others = (0..OTHER_GRIDS).map(|_| FilledGrid::random(self.blank, dice, self.stop));
        let others: Vec<FilledGrid> = others.collect::<Option<_>>()?;
        let open = &self.stall.frontier[..window.min(self.stall.frontier.len())];
        let proposals = propose(&self.draft, &self.room, open, (&self.filled, &others), dice);

        let mut glanced = self.glanced(proposals)?;
        self.rank(&mut glanced);
        let (own, borrowed): (Vec<_>, Vec<_>) =
            glanced.into_iter().map(|it| it.0).partition(|it| it.is_true);
        let shortlist = [own, borrowed].into_iter().flat_map(|it| it.into_iter().take(SHORTLIST));
        let hardest = self.grade.min(Grade::Medium).hardest();
        Some(self.followed(shortlist.collect(), |_, piece| {
            self.stall.onward(&self.puzzle_with(piece)?, None, hardest, self.stop)
        }))
    }

    /// About where each proposal leads with the clues that are close to it.
    fn glanced(&self, proposals: Vec<Proposal>) -> Option<Vec<Followed>> {
        // Stating a puzzle takes longer than a glance at it, so all the clues share one.
        let (mut crowded, mut ids) = (self.draft.clone(), Vec::new());
        for Proposal { piece, .. } in &proposals {
            ids.push(ClueId(crowded.clues.len()));
            if let Piece::Clue(clue) = piece {
                crowded.clues.push(clue.clone());
            }
        }
        let crowded = Puzzle::new(crowded).ok()?;
        Some(self.followed(proposals, |index, piece| {
            let is_heeded = |it: &Requirement| {
                let mut pairs = iproduct!(&it.cells, piece.cells());
                it.clue == ids[index]
                    || it.clue.0 < self.draft.clues.len()
                        && pairs.any(|(a, b)| a.distance(*b) <= NEARBY)
            };
            match piece {
                Piece::Clue(_) => self.stall.glance(&crowded, &is_heeded, self.stop),
                Piece::Givens(_) => {
                    self.stall.glance(&self.puzzle_with(piece)?, &is_heeded, self.stop)
                }
            }
        }))
    }

    fn puzzle_with(&self, piece: &Piece) -> Option<Puzzle> {
        let mut draft = self.draft.clone();
        piece.add_to(&mut draft, &self.filled.solution);
        Puzzle::new(draft).ok()
    }

    /// Adds the best of `pool` that opens enough, and drops those that no grid is found for.
    fn add_best(
        &mut self,
        pool: &mut Vec<Followed>,
        least_gain: u32,
        dice: &mut Dice,
    ) -> Option<()> {
        self.rank(pool);
        let mut searches = 0..MOST_NEW_GRIDS;
        while let Some(best) = pool.iter().position(|(it, stall)| {
            self.gain(stall) >= least_gain && (it.is_true || !searches.is_empty())
        }) {
            let (Proposal { piece, is_true }, stall) = pool.remove(best);
            let puzzle = self.puzzle_with(&piece)?;
            if !is_true {
                let new =
                    searches.next().and_then(|_| self.new_grid(&puzzle, &piece, &stall, dice));
                let Some(filled) = new else { continue };
                self.filled = filled;
            }
            // Suppositions are too slow to try on each proposal.
            let solution = Some(&self.filled.solution);
            self.stall = match self.grade {
                Grade::Easy | Grade::Medium => stall,
                harder => stall.onward(&puzzle, solution, harder.hardest(), self.stop)?,
            };
            self.draft = puzzle.draft().clone();
            self.pieces.push(piece);
            return Some(());
        }
        None
    }

    fn gain(&self, after: &Stall) -> u32 {
        self.stall.openness.saturating_sub(after.openness)
    }

    /// Where each proposal leads. `follow` is given its index too, and leaves it out by finding a
    /// contradiction.
    fn followed(
        &self,
        proposals: Vec<Proposal>,
        follow: impl Fn(usize, &Piece) -> Option<Stall> + Sync,
    ) -> Vec<Followed> {
        let numbered = proposals.iter().enumerate().collect_vec();
        let stalls = map_on_two_cores(&numbered, |&(index, proposal)| {
            (!self.stop.is_due()).then(|| follow(index, &proposal.piece))?
        });
        proposals.into_iter().zip(stalls).filter_map(|(it, stall)| Some((it, stall?))).collect()
    }

    /// Puts the best first.
    fn rank(&self, proposals: &mut [Followed]) {
        let covered = covered(&self.draft);
        proposals.sort_by_cached_key(|(proposal, stall)| {
            Reverse((self.gain(stall) + 1) * self.favour(&proposal.piece, &covered))
        });
    }

    /// What a piece's gain counts for, in hundredths: less for a given or a border, less for each
    /// cell that is not yet `covered`, and more for a kind of which there are few or a clue on a tie.
    fn favour(&self, piece: &Piece, covered: &[Cell]) -> u32 {
        // Attempts mostly fail by covering all the cells that they may while borders are still
        // open, and an easy puzzle needs the most pieces.
        let (given, per_new_cell) = if self.grade == Grade::Easy { (50, 100) } else { (40, 70) };
        let Piece::Clue(clue) = piece else { return given };
        let new = clue.cells.iter().filter(|cell| !covered.contains(cell)).count() as u32;
        let share = 10_000 / (100 + per_new_cell * new);
        if clue.kind.name == BORDER {
            return share / 2;
        }
        let alike = self.draft.clues.iter().filter(|it| it.kind.name == clue.kind.name).count();
        let factor = if self.wants_a_clue_on_a_tie(covered) && self.is_on_a_tie(&clue.cells) {
            3
        } else {
            1
        };
        factor * (share + 3 * share / (2 * (alike as u32 + 1)))
    }

    fn is_on_a_tie(&self, cells: &[Cell]) -> bool {
        self.filled.ties.iter().any(|tie| tie.is_touched_by(cells))
    }

    /// Not in the opening, where a tied cell's uncertain value makes for a weak clue.
    fn wants_a_clue_on_a_tie(&self, covered: &[Cell]) -> bool {
        self.pieces.len() >= self.blank.grid.shape.area() / 5 && !self.is_on_a_tie(covered)
    }

    /// A grid that obeys `puzzle`, and has a tie if the last one had. It keeps one of that grid's
    /// ties if it can, and its regions away from `piece`.
    fn new_grid(
        &self,
        puzzle: &Puzzle,
        piece: &Piece,
        stall: &Stall,
        dice: &mut Dice,
    ) -> Option<FilledGrid> {
        let (stop, known) = (self.stop.within_work(MOST_WORK), stall.position(puzzle));
        let (covered, clues) = (covered(&self.draft), &puzzle.clues[self.blank.clues.len()..]);
        let ties = self.filled.ties.iter().sorted_by_key(|tie| !tie.is_touched_by(&covered));
        let ties = ties.take(TIES_TO_KEEP).map(Some).chain([None]);
        iproduct!(ties, REACHES).find_map(|(tie, reach)| {
            let is_far = |cell: Cell| piece.cells().iter().all(|it| it.distance(cell) > reach);
            let position = self.filled.part_to_keep(known.clone(), is_far, tie)?;
            let solution = solve(puzzle, &position, 1, &stop).solutions.pop()?;
            if !solution.regions.iter().all(are_varied) {
                return None;
            }
            // Other ties are broken anew, and may no longer suit the clues.
            let filled = FilledGrid::new(self.blank, solution, position.layers, dice);
            let has_lost_its_ties = filled.ties.is_empty() && !self.filled.ties.is_empty();
            (!has_lost_its_ties && filled.true_ones(clues).len() == clues.len()).then_some(filled)
        })
    }
}
