//! The rule of 45: whole houses have a known total, and so has what their cages leave over.

use itertools::Itertools;

use super::step::{Flaw, Found, Step};
use crate::coach::hint::Technique;
use crate::coach::hint::board::{Board, Fact, Sum, Survey};
use crate::grid::{Cell, Digit, HouseKind};
use crate::rules::ClueId;

/// The most cells left over, and the most houses taken together, that a person would add up.
const MOST_CELLS: usize = 4;
const MOST_HOUSES: usize = 4;

/// Cells whose total follows from some houses and the clues that give totals in them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leftover {
    /// Indices of groups.
    pub houses: Vec<usize>,
    pub houses_total: i64,
    pub clues: Vec<ClueId>,
    pub clues_total: i64,
    /// The houses' cells that are in none of the clues, or else the clues' cells that stick out.
    pub cells: Vec<Cell>,
}

impl Leftover {
    pub fn total(&self) -> i64 {
        (self.houses_total - self.clues_total).abs()
    }

    pub fn is_out_of_reach(&self, board: &Board) -> bool {
        !can_total(&self.cells, self.total(), &mut Vec::new(), board)
    }
}

fn can_total(cells: &[Cell], total: i64, taken: &mut Vec<(Cell, Digit)>, board: &Board) -> bool {
    let Some((&cell, rest)) = cells.split_first() else { return total == 0 };
    board.candidates(cell).iter().take_while(|digit| digit.number() <= total).any(|digit| {
        let repeats = taken.iter().any(|&(other, held)| held == digit && board.sees(cell, other));
        taken.push((cell, digit));
        let fits = !repeats && can_total(rest, total - digit.number(), taken, board);
        taken.pop();
        fits
    })
}

/// Each full house, and each run of neighbouring rows or columns.
fn bands(survey: &Survey) -> Vec<Vec<usize>> {
    let houses = |kind: HouseKind| {
        let all = survey.groups.iter();
        all.positions(|group| group.cells.len() == survey.size && group.kind() == Some(kind))
            .collect_vec()
    };
    let mut bands = houses(HouseKind::Region).into_iter().map(|house| vec![house]).collect_vec();
    let lines = [HouseKind::Row, HouseKind::Column].map(houses);
    for (count, lines) in (1..=MOST_HOUSES).cartesian_product(&lines) {
        bands.extend(lines.windows(count).map(<[usize]>::to_vec));
    }
    bands
}

/// What `sums` leave over of some houses, if that lies all inside them or all outside.
fn leftover<'a>(
    houses: &[usize],
    sums: impl Iterator<Item = &'a Sum>,
    survey: &Survey,
) -> Option<Leftover> {
    let mut inside =
        houses.iter().flat_map(|&house| survey.groups[house].cells.clone()).collect_vec();
    let (mut covered, mut clues, mut clues_total) = (Vec::new(), Vec::new(), 0);
    for sum in sums {
        if sum.cells.iter().all(|cell| !covered.contains(cell)) {
            covered.extend(&sum.cells);
            clues.push(sum.clue);
            clues_total += sum.total;
        }
    }
    let outside = covered.iter().copied().filter(|cell| !inside.contains(cell)).collect_vec();
    inside.retain(|cell| !covered.contains(cell));
    let cells =
        [inside, outside].into_iter().filter(|cells| !cells.is_empty()).exactly_one().ok()?;
    let each: i64 = survey.puzzle.grid.digits.iter().map(Digit::number).sum();
    let (houses_total, houses) = (each * houses.len() as i64, houses.to_vec());
    (cells.len() <= MOST_CELLS && !clues.is_empty()).then_some(Leftover {
        houses,
        houses_total,
        clues,
        clues_total,
        cells,
    })
}

pub fn leftovers(board: &Board) -> Found {
    let survey = board.survey;
    let sums = survey.sums();
    let mut steps = Vec::new();
    for houses in bands(survey) {
        let is_inside = |cell: &Cell| houses.iter().any(|&h| survey.groups[h].cells.contains(cell));
        let within =
            leftover(&houses, sums.iter().filter(|s| s.cells.iter().all(is_inside)), survey);
        let touching =
            leftover(&houses, sums.iter().filter(|s| s.cells.iter().any(is_inside)), survey);
        for leftover in within.into_iter().chain(touching) {
            let flaw = Flaw::WrongTotal(Box::new(leftover.clone()));
            if flaw.shows(board) {
                return Err(flaw);
            }
            for &cell in &leftover.cells {
                let misses = |&digit: &Digit| flaw.shows(&board.with([Fact::holds(cell, digit)]));
                let fact =
                    Fact::lacks(cell, board.candidates(cell).iter().filter(misses).collect());
                steps.extend(fact.map(|fact| Step::new(fact, Technique::Leftovers, flaw.clone())));
            }
        }
    }
    Ok(steps)
}
