//! The techniques that find the regions of a Chaos Construction.

use itertools::Itertools;

use super::step::{Flaw, Found, Home, Step, places};
use super::sudoku::seeing_all;
use crate::coach::hint::Technique;
use crate::coach::hint::board::{Board, Fact, Terrain};
use crate::grid::{Cell, CellMap, CellSet, DigitSet};

/// The pairs of cells that matter and are undecided, edges first.
fn open_pairs(board: &Board) -> impl Iterator<Item = (Cell, Cell)> {
    board.survey.pairs.iter().copied().filter(|&(a, b)| board.same(a, b).is_none())
}

/// One undecided edge for each two fragments that touch.
pub fn open_edges(board: &Board) -> impl Iterator<Item = (Cell, Cell)> {
    open_pairs(board).take_while(|(a, b)| a.distance(*b) == 1).unique_by(|&(a, b)| {
        let (a, b) = (board.mates(a).first(), board.mates(b).first());
        (a.min(b), a.max(b))
    })
}

fn parting(technique: Technique) -> impl Fn((Cell, Cell)) -> Step {
    move |(a, b)| Step::new(Fact::Pair(a, b, false), technique, Flaw::Clash)
}

pub fn enclosed(board: &Board) -> Found {
    let size = board.survey.size;
    let mut steps = Vec::new();
    for area in Terrain::new(board).areas().sorted_by_key(|area| area.len()) {
        let Some(first) = area.first() else { continue };
        if !area.len().is_multiple_of(size) {
            return Err(Flaw::Indivisible(first));
        }
        if area.len() == size {
            let facts = (area - board.mates(first)).iter().map(|c| Fact::Pair(first, c, true));
            steps.extend(
                facts.map(|fact| Step::new(fact, Technique::Enclosed, Flaw::Cramped(first))),
            );
        }
    }
    Ok(steps)
}

/// Parts two fragments that hold one digit, or of which one holds all that a cell of the other can.
pub fn shared_digits(board: &Board) -> Found {
    let mut held: CellMap<DigitSet> = CellMap::new(board.survey.puzzle.grid.shape);
    for (_, cells) in board.fragments() {
        let digits = board.digits_in(cells);
        cells.iter().for_each(|cell| held[cell] = digits);
    }
    let starves = |a: Cell, b: Cell| {
        !held[a].is_empty()
            && board.mates(b).iter().any(|c| (board.candidates(c) - held[a]).is_empty())
    };
    let pairs = open_pairs(board).filter(|&(a, b)| starves(a, b) || starves(b, a));
    Ok(pairs.map(parting(Technique::SharedDigit)).collect())
}

pub fn too_large(board: &Board) -> Found {
    let overflows =
        |&(a, b): &(Cell, Cell)| (board.mates(a) | board.mates(b)).len() > board.survey.size;
    Ok(open_pairs(board).filter(overflows).map(parting(Technique::TooLarge)).collect())
}

pub fn only_ways_out(board: &Board) -> Found {
    let (terrain, shape) = (Terrain::new(board), board.survey.puzzle.grid.shape);
    let mut steps = Vec::new();
    for (first, piece) in terrain.growing(board.survey.all) {
        let exits = terrain.exits(piece);
        let exit = exits.first().ok_or(Flaw::Cramped(first))?;
        if (exits - board.mates(exit)).is_empty() {
            let door = shape.neighbours(exit).find(|&cell| piece.contains(cell)).unwrap_or(first);
            let fact = Fact::Pair(door, exit, true);
            steps.push(Step::new(fact, Technique::OnlyWayOut, Flaw::Cramped(door)));
        }
    }
    Ok(steps)
}

/// Parts cells that a clue speaks of, where the region of one cannot get to the other.
pub fn out_of_reach(board: &Board) -> Found {
    let terrain = Terrain::new(board);
    let mut reaches: CellMap<Option<CellSet>> = CellMap::new(board.survey.puzzle.grid.shape);
    let mut steps = Vec::new();
    for (a, b) in open_pairs(board).filter(|(a, b)| a.distance(*b) > 1) {
        let is_easy = board.mates(a).len() + board.mates(b).len() == 2
            && terrain.exits(terrain.exits(CellSet::only(a))).contains(b);
        if !is_easy && !reaches[a].get_or_insert_with(|| terrain.reach(a)).contains(b) {
            steps.push(Step::new(Fact::Pair(a, b, false), Technique::OutOfReach, Flaw::Cramped(a)));
        }
    }
    Ok(steps)
}

/// The first cell of a piece among `cells` that lacks the room to become a region.
pub fn cramped(terrain: &Terrain, cells: CellSet) -> Option<Flaw> {
    terrain.growing(cells).find(|&(cell, _)| !terrain.has_room(cell)).map(|(c, _)| Flaw::Cramped(c))
}

/// Decides each edge that would cause `flaw` if it went the other way. `flaw` is given the board
/// so changed, and the cells of the fragments on both sides.
fn try_edges(
    board: &Board,
    technique: Technique,
    flaw: impl Fn(&Board, &Terrain, CellSet) -> Option<Flaw>,
) -> Vec<Step> {
    let decide = |(a, b): (Cell, Cell)| {
        [false, true].into_iter().find_map(|same| {
            let trial = board.with([Fact::Pair(a, b, same)]);
            let sides = board.mates(a) | board.mates(b);
            let flaw =
                trial.clash().is_none().then(|| flaw(&trial, &Terrain::new(&trial), sides))??;
            Some(Step::new(Fact::Pair(a, b, !same), technique, flaw))
        })
    };
    open_edges(board).filter_map(decide).collect()
}

pub fn room(board: &Board) -> Found {
    let before = Terrain::new(board);
    if let Some(flaw) = cramped(&before, board.survey.all) {
        return Err(flaw);
    }
    Ok(try_edges(board, Technique::Room, |_, terrain, sides| {
        cramped(terrain, sides).or_else(|| cramped(terrain, before.exits(sides)))
    }))
}

pub fn area_sizes(board: &Board) -> Found {
    Ok(try_edges(board, Technique::AreaSize, |_, terrain, _| {
        let odd = terrain.areas().filter(|area| !area.len().is_multiple_of(board.survey.size));
        odd.min_by_key(|area| area.len())?.first().map(Flaw::Indivisible)
    }))
}

/// A region holds every digit, so it must get to each one that it lacks.
pub fn must_reach(board: &Board) -> Found {
    let (terrain, all_digits) = (Terrain::new(board), board.survey.puzzle.grid.digits);
    let mut steps = Vec::new();
    for (first, _) in terrain.growing(board.survey.all) {
        let reach = terrain.reach(first).iter().collect_vec();
        for digit in (all_digits - board.digits_in(board.mates(first))).iter() {
            let flaw = Flaw::NoPlace(Home::Region(first), DigitSet::only(digit));
            let places = places(&reach, DigitSet::only(digit), board).take(5).collect_vec();
            let facts = match places[..] {
                [] => return Err(flaw),
                [cell] => vec![Fact::holds(cell, digit), Fact::Pair(first, cell, true)],
                [_, _, _, _, _] => continue,
                _ => seeing_all(&places, digit, board).collect(),
            };
            steps.extend(
                facts.into_iter().map(|f| Step::new(f, Technique::MustReach, flaw.clone())),
            );
        }
    }
    steps.retain(|step| !board.knows(step.fact));
    if !steps.is_empty() {
        return Ok(steps);
    }
    Ok(try_edges(board, Technique::MustReach, |trial, terrain, sides| {
        terrain.growing(sides).filter(|(_, piece)| piece.len() > 1).find_map(|(cell, _)| {
            let reach = terrain.reach(cell);
            let lacking = reach.iter().fold(all_digits, |left, c| left - trial.candidates(c));
            let digit = lacking.lowest().filter(|_| reach.len() >= board.survey.size)?;
            Some(Flaw::NoPlace(Home::Region(cell), DigitSet::only(digit)))
        })
    }))
}
