//! The techniques that find the regions of a Chaos Construction.

use itertools::Itertools;

use super::contradiction::Contradiction;
use super::deduction::{Deduction, Deductions};
use super::sudoku::seeing_all;
use crate::coach::hint::Technique;
use crate::coach::hint::known::{Fact, Possibilities, Terrain, Unit};
use crate::grid::{Cell, CellMap, CellSet, DigitSet};

/// The pairs of cells that matter and are undecided, edges first.
fn open_pairs(board: &Possibilities) -> impl Iterator<Item = (Cell, Cell)> {
    board.survey.pairs.iter().copied().filter(|&(a, b)| board.same(a, b).is_none())
}

/// One undecided edge for each two fragments that touch.
pub fn open_edges(board: &Possibilities) -> impl Iterator<Item = (Cell, Cell)> {
    open_pairs(board).take_while(|(a, b)| a.distance(*b) == 1).unique_by(|&(a, b)| {
        let (a, b) = (board.mates(a).first(), board.mates(b).first());
        (a.min(b), a.max(b))
    })
}

fn parting(technique: Technique) -> impl Fn((Cell, Cell)) -> Deduction {
    move |(a, b)| Deduction::new(Fact::Pair(a, b, false), technique, Contradiction::Clash)
}

pub fn enclosed(board: &Possibilities) -> Deductions {
    let size = board.survey.size;
    let mut deductions = Vec::new();
    for area in Terrain::new(board).areas().sorted_by_key(|area| area.len()) {
        let Some(first) = area.first() else { continue };
        if !area.len().is_multiple_of(size) {
            return Err(Contradiction::Indivisible(first));
        }
        if area.len() == size {
            let facts = (area - board.mates(first)).iter().map(|c| Fact::Pair(first, c, true));
            deductions.extend(facts.map(|fact| {
                Deduction::new(fact, Technique::Enclosed, Contradiction::Cramped(first))
            }));
        }
    }
    Ok(deductions)
}

/// Parts two fragments if the digits placed in one include every candidate of a cell in the other,
/// as when both hold the same digit.
pub fn shared_digits(board: &Possibilities) -> Deductions {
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

pub fn too_large(board: &Possibilities) -> Deductions {
    let overflows =
        |&(a, b): &(Cell, Cell)| (board.mates(a) | board.mates(b)).len() > board.survey.size;
    Ok(open_pairs(board).filter(overflows).map(parting(Technique::TooLarge)).collect())
}

pub fn only_ways_out(board: &Possibilities) -> Deductions {
    let (terrain, shape) = (Terrain::new(board), board.survey.puzzle.grid.shape);
    let mut deductions = Vec::new();
    for (first, piece) in terrain.growing(board.survey.all) {
        let exits = terrain.exits(piece);
        let exit = exits.first().ok_or(Contradiction::Cramped(first))?;
        if (exits - board.mates(exit)).is_empty() {
            let door = shape.neighbours(exit).find(|&cell| piece.contains(cell)).unwrap_or(first);
            let fact = Fact::Pair(door, exit, true);
            deductions.push(Deduction::new(
                fact,
                Technique::OnlyWayOut,
                Contradiction::Cramped(door),
            ));
        }
    }
    Ok(deductions)
}

/// Parts cells that a clue speaks of, where the region of one cannot get to the other.
pub fn out_of_reach(board: &Possibilities) -> Deductions {
    let terrain = Terrain::new(board);
    let mut reaches: CellMap<Option<CellSet>> = CellMap::new(board.survey.puzzle.grid.shape);
    let mut deductions = Vec::new();
    for (a, b) in open_pairs(board).filter(|(a, b)| a.distance(*b) > 1) {
        let is_easy = board.mates(a).len() + board.mates(b).len() == 2
            && terrain.exits(terrain.exits(CellSet::only(a))).contains(b);
        if !is_easy && !reaches[a].get_or_insert_with(|| terrain.reach(a)).contains(b) {
            deductions.push(Deduction::new(
                Fact::Pair(a, b, false),
                Technique::OutOfReach,
                Contradiction::Cramped(a),
            ));
        }
    }
    Ok(deductions)
}

/// The first cell of a piece among `cells` that lacks the room to become a region.
pub fn cramped(terrain: &Terrain, cells: CellSet) -> Option<Contradiction> {
    terrain
        .growing(cells)
        .find(|&(cell, _)| !terrain.has_room(cell))
        .map(|(c, _)| Contradiction::Cramped(c))
}

/// Decides each edge that would cause a contradiction if it went the other way. `contradiction` is
/// given the board with the edge supposed, and the cells of the fragments on both sides.
fn try_edges(
    board: &Possibilities,
    technique: Technique,
    contradiction: impl Fn(&Possibilities, &Terrain, CellSet) -> Option<Contradiction>,
) -> Vec<Deduction> {
    let decide = |(a, b): (Cell, Cell)| {
        [false, true].into_iter().find_map(|same| {
            let trial = board.with([Fact::Pair(a, b, same)]);
            let sides = board.mates(a) | board.mates(b);
            let contradiction = trial
                .clash()
                .is_none()
                .then(|| contradiction(&trial, &Terrain::new(&trial), sides))??;
            Some(Deduction::new(Fact::Pair(a, b, !same), technique, contradiction))
        })
    };
    open_edges(board).filter_map(decide).collect()
}

pub fn room(board: &Possibilities) -> Deductions {
    let before = Terrain::new(board);
    if let Some(contradiction) = cramped(&before, board.survey.all) {
        return Err(contradiction);
    }
    Ok(try_edges(board, Technique::Room, |_, terrain, sides| {
        cramped(terrain, sides).or_else(|| cramped(terrain, before.exits(sides)))
    }))
}

pub fn area_sizes(board: &Possibilities) -> Deductions {
    Ok(try_edges(board, Technique::AreaSize, |_, terrain, _| {
        let odd = terrain.areas().filter(|area| !area.len().is_multiple_of(board.survey.size));
        odd.min_by_key(|area| area.len())?.first().map(Contradiction::Indivisible)
    }))
}

/// A region holds every digit, so it must get to each one that it lacks.
pub fn must_reach(board: &Possibilities) -> Deductions {
    let (terrain, all_digits) = (Terrain::new(board), board.survey.puzzle.grid.digits);
    let mut deductions = Vec::new();
    for (first, _) in terrain.growing(board.survey.all) {
        let reach = terrain.reach(first).iter().collect_vec();
        for digit in (all_digits - board.digits_in(board.mates(first))).iter() {
            let contradiction = Contradiction::NoPlace(Unit::Region(first), DigitSet::only(digit));
            let places = board.places(&reach, DigitSet::only(digit)).take(5).collect_vec();
            let facts = match places[..] {
                [] => return Err(contradiction),
                [cell] => vec![Fact::holds(cell, digit), Fact::Pair(first, cell, true)],
                [_, _, _, _, _] => continue,
                _ => seeing_all(&places, digit, board).collect(),
            };
            deductions.extend(
                facts
                    .into_iter()
                    .map(|f| Deduction::new(f, Technique::MustReach, contradiction.clone())),
            );
        }
    }
    deductions.retain(|deduction| !board.knows(deduction.fact));
    if !deductions.is_empty() {
        return Ok(deductions);
    }
    Ok(try_edges(board, Technique::MustReach, |trial, terrain, sides| {
        terrain.growing(sides).filter(|(_, piece)| piece.len() > 1).find_map(|(cell, _)| {
            let reach = terrain.reach(cell);
            let lacking = reach.iter().fold(all_digits, |left, c| left - trial.candidates(c));
            let digit = lacking.lowest().filter(|_| reach.len() >= board.survey.size)?;
            Some(Contradiction::NoPlace(Unit::Region(cell), DigitSet::only(digit)))
        })
    }))
}

/// Once as many fragments are known to be different regions as there are regions, every cell
/// belongs to one of them.
pub fn counting(board: &Possibilities) -> Deductions {
    let (survey, terrain) = (board.survey, Terrain::new(board));
    let firsts = board.fragments().sorted_by_key(|it| usize::MAX - it.1.len()).map(|it| it.0);
    let firsts = firsts.collect_vec();
    let gather_from = |&seed: &Cell| {
        firsts.iter().fold(vec![seed], |mut apart, &cell| {
            if apart.iter().all(|&other| board.are_apart(cell, other)) {
                apart.push(cell);
            }
            apart
        })
    };
    let count = survey.cells.len() / survey.size;
    let Some(anchors) = firsts.iter().map(gather_from).find(|all| all.len() == count) else {
        return Ok(Vec::new());
    };
    let reaches = anchors.iter().map(|&cell| (cell, terrain.reach(cell))).collect_vec();
    let mut deductions = Vec::new();
    for &cell in &firsts {
        let contradiction = || Contradiction::NoRegion(cell, anchors.clone());
        match reaches.iter().filter(|it| it.1.contains(cell)).at_most_one() {
            Ok(None) => return Err(contradiction()),
            Ok(Some(&(anchor, _))) if board.same(anchor, cell).is_none() => {
                let nearest = board.mates(anchor).iter().min_by_key(|it| it.distance(cell));
                let fact = Fact::Pair(nearest.unwrap_or(anchor), cell, true);
                deductions.push(Deduction::new(fact, Technique::CountingRegions, contradiction()));
            }
            _ => {}
        }
    }
    Ok(deductions)
}
