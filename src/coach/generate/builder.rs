//! Setting a Chaos Construction as a person does: follow the hints until they stall, and add the
//! clue that opens most, close to what is known already.
//!
//! The grid is not fixed beforehand. A clue may be anything that leaves some solution, which is how
//! extreme totals and scores get in. That solution then stands in until a later clue replaces it.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use super::pieces::Piece;
use super::proposals::{Addition, Proposal, Room, covered, propose};
use super::regions::are_varied;
use super::{FilledGrid, GenerateError, Request, Stage};
use crate::coach::hint::{Grade, Stall, Technique};
use crate::grid::{Cell, LayerValues, Position};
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
/// An attempt is given up after this many pieces in a row that open nothing.
const MOST_IDLE: usize = 3;

/// A proposal, and where the hints get with it.
type Followed = (Proposal, Stall);

pub struct Builder<'a> {
    grade: Grade,
    blank: &'a Puzzle,
    stop: &'a Stop,
    room: Room,
    /// With more pieces than this, an attempt has lost its way and a new one is quicker.
    most_pieces: usize,
    /// A grid that obeys every clue so far.
    filled: FilledGrid,
    draft: Draft,
    stall: Stall,
}

impl<'a> Builder<'a> {
    pub fn new(
        Request { rules, grade, .. }: Request,
        blank: &'a Puzzle,
        filled: FilledGrid,
        stop: &'a Stop,
    ) -> Self {
        let area = blank.grid.shape.area();
        let is_easy = grade == Grade::Easy;
        let room = Room {
            kinds: [rules.kinds, if is_easy { rules.fillers } else { &[] }].concat(),
            most_covered: if rules.inventor.is_some() { area * 2 / 3 } else { area },
            most_givens: area / if is_easy { 5 } else { 6 },
        };
        let most_pieces = if is_easy { area } else { area * 55 / 100 };
        let stall = Stall::default().onward(blank, None, Technique::Closure, stop);
        let (draft, stall) = (blank.draft().clone(), stall.unwrap_or_default());
        Self { grade, blank, stop, room, most_pieces, filled, draft, stall }
    }

    /// The grid, and its pieces in the order in which they were added. `None` if the attempt fails.
    pub fn build(
        mut self,
        dice: &mut Dice,
        report: &mut impl FnMut(Stage),
    ) -> Result<Option<(FilledGrid, Vec<Piece>)>, GenerateError> {
        let (whole, mut pieces, mut idle) = (self.stall.openness, Vec::new(), 0);
        while self.stall.openness > 0 && pieces.len() < self.most_pieces && idle < MOST_IDLE {
            let before = self.stall.openness;
            report(Stage::Adding { found: whole.saturating_sub(self.stall.openness), whole });
            let mut pool = Vec::new();
            let added = LEAST_GAINS.iter().enumerate().find_map(|(search, &least)| {
                pool.extend(self.shortlist(WINDOW * (search + 1), dice)?);
                self.add_best(&mut pool, least.min(self.stall.openness), dice)
            });
            pieces.push(match added {
                _ if self.stop.is_due() => return Err(GenerateError::Stopped),
                Some(Addition::Given(cell, _)) => Piece::Givens(vec![cell]),
                Some(Addition::Clue(clue)) => Piece::Clue(clue),
                None => return Ok(None),
            });
            idle = if self.stall.openness < before { 0 } else { idle + 1 };
        }
        Ok((self.stall.openness == 0).then_some((self.filled, pieces)))
    }

    /// The most promising proposals at the first `window` cells of the frontier.
    fn shortlist(&self, window: usize, dice: &mut Dice) -> Option<Vec<Followed>> {
        let others = (0..OTHER_GRIDS).map(|_| FilledGrid::random(self.blank, dice, self.stop));
        let others: Vec<FilledGrid> = others.collect::<Option<_>>()?;
        let open = &self.stall.frontier[..window.min(self.stall.frontier.len())];
        let proposals = propose(&self.draft, &self.room, open, (&self.filled, &others), dice);

        let glanced = self.glanced(proposals)?.into_iter().map(|it| it.0);
        let (own, borrowed): (Vec<_>, Vec<_>) = glanced.partition(|it| it.is_true);
        let shortlist = [own, borrowed].into_iter().flat_map(|it| it.into_iter().take(SHORTLIST));
        let hardest = self.grade.min(Grade::Medium).hardest();
        Some(self.ranked(shortlist.collect(), |_, addition| {
            self.stall.onward(&self.puzzle_with(addition)?, None, hardest, self.stop)
        }))
    }

    /// About where each proposal leads with the clues that are close to it.
    fn glanced(&self, proposals: Vec<Proposal>) -> Option<Vec<Followed>> {
        // Stating a puzzle takes longer than a glance at it, so all the clues share one.
        let (mut crowded, mut ids) = (self.draft.clone(), Vec::new());
        for Proposal { addition, .. } in &proposals {
            ids.push(ClueId(crowded.clues.len()));
            if let Addition::Clue(clue) = addition {
                crowded.clues.push(clue.clone());
            }
        }
        let crowded = Puzzle::new(crowded).ok()?;
        Some(self.ranked(proposals, |index, addition| {
            let is_heeded = |it: &Requirement| {
                let mut pairs = iproduct!(&it.cells, addition.cells());
                it.clue == ids[index]
                    || it.clue.0 < self.draft.clues.len()
                        && pairs.any(|(a, b)| a.distance(*b) <= NEARBY)
            };
            match addition {
                Addition::Clue(_) => self.stall.glance(&crowded, &is_heeded, self.stop),
                Addition::Given(..) => {
                    self.stall.glance(&self.puzzle_with(addition)?, &is_heeded, self.stop)
                }
            }
        }))
    }

    fn puzzle_with(&self, addition: &Addition) -> Option<Puzzle> {
        Puzzle::new(addition.added_to(self.draft.clone())).ok()
    }

    /// Adds the best of `pool` that opens enough, and drops those that no grid is found for.
    fn add_best(
        &mut self,
        pool: &mut Vec<Followed>,
        least_gain: u32,
        dice: &mut Dice,
    ) -> Option<Addition> {
        pool.sort_by_cached_key(|it| Reverse(self.merit(it)));
        let mut searches = 0..MOST_NEW_GRIDS;
        while let Some(best) = pool.iter().position(|(it, stall)| {
            self.gain(stall) >= least_gain && (it.is_true || !searches.is_empty())
        }) {
            let (Proposal { addition, is_true }, stall) = pool.remove(best);
            let puzzle = self.puzzle_with(&addition)?;
            if !is_true {
                let new =
                    searches.next().and_then(|_| self.new_grid(&puzzle, &addition, &stall, dice));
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
            return Some(addition);
        }
        None
    }

    fn gain(&self, after: &Stall) -> u32 {
        self.stall.openness.saturating_sub(after.openness)
    }

    /// Where each proposal leads, the best first. `follow` is given its index too, and leaves it out
    /// by finding a contradiction.
    fn ranked(
        &self,
        proposals: Vec<Proposal>,
        follow: impl Fn(usize, &Addition) -> Option<Stall> + Sync,
    ) -> Vec<Followed> {
        let numbered = proposals.iter().enumerate().collect_vec();
        let followed = map_on_two_cores(&numbered, |&(index, proposal)| {
            (!self.stop.is_due()).then(|| follow(index, &proposal.addition))?
        });
        let sound = proposals.into_iter().zip(followed).filter_map(|(it, to)| Some((it, to?)));
        sound.sorted_by_cached_key(|it| Reverse(self.merit(it))).collect()
    }

    fn merit(&self, (proposal, stall): &Followed) -> u32 {
        (self.gain(stall) + 1) * self.favour(&proposal.addition)
    }

    /// What its gain counts for, in hundredths: less for a given, less for each cell that
    /// it covers anew, and more for a kind of which there are few.
    fn favour(&self, addition: &Addition) -> u32 {
        let Addition::Clue(clue) = addition else { return 25 };
        let covered = covered(&self.draft);
        let new = clue.cells.iter().filter(|cell| !covered.contains(cell)).count() as u32;
        let alike = self.draft.clues.iter().filter(|it| it.kind.name == clue.kind.name).count();
        let share = 10_000 / (100 + 40 * new);
        share + 3 * share / (2 * (alike as u32 + 1))
    }

    /// A grid that obeys `puzzle`, and has the regions of the last one away from its new clue.
    fn new_grid(
        &self,
        puzzle: &Puzzle,
        addition: &Addition,
        stall: &Stall,
        dice: &mut Dice,
    ) -> Option<FilledGrid> {
        let (stop, known) = (self.stop.within_work(MOST_WORK), stall.position(puzzle));
        let regions = self.filled.solution.regions.as_ref()?;
        let within = |reach: usize| {
            let is_far = |cell: Cell| addition.cells().iter().all(|it| it.distance(cell) > reach);
            let mut position: Position = known.clone();
            for edge in puzzle.grid.shape.edges() {
                let (a, b) = edge.cells();
                let is_known = known.walls.contains(&edge) || known.joins.contains(&edge);
                let kept = if regions[a] == regions[b] {
                    &mut position.joins
                } else {
                    &mut position.walls
                };
                kept.extend((is_far(a) && is_far(b) && !is_known).then_some(edge));
            }
            let solution = solve(puzzle, &position, 1, &stop).solutions.pop()?;
            solution.regions.iter().all(are_varied).then_some(solution)
        };
        let solution = REACHES.into_iter().find_map(within)?;
        // Ties for a special role are broken anew, and may no longer suit the clues.
        let filled = FilledGrid::new(self.blank, solution, LayerValues::default(), dice);
        let clues = &puzzle.clues[self.blank.clues.len()..];
        (filled.true_ones(clues).len() == clues.len()).then_some(filled)
    }
}
