//! Clues that take many marked cells together.

use itertools::Itertools;

use super::clusters::clusters;
use super::drawn::DrawnClue;
use super::prose::{Phrase, Pooling, Reading};
use crate::grid::{Cell, Step};
use crate::puzzle::Draft;
use crate::rules::{Clue, Field};

pub fn pooled(reading: &Reading, marks: &[&DrawnClue], draft: &Draft) -> Option<Vec<Clue>> {
    let cells_of = |marks: &[&DrawnClue]| {
        marks.iter().map(|mark| mark.cells[0]).sorted().dedup().collect_vec()
    };
    let pools = match reading.phrase.handling().pooling {
        Pooling::Each => cells_of(marks).into_iter().map(|cell| vec![cell]).collect(),
        Pooling::Clones => return clones(reading.phrase, marks),
        Pooling::Regions => {
            let by_colour = clusters(marks.to_vec(), |a, b| a.colour == b.colour);
            let regions = by_colour.iter().map(|marks| cells_of(marks)).flat_map(|cells| {
                // Scattered cells of one colour may be one region or several.
                let is_one = reading.is_tried || clusters(cells.clone(), touch).len() == 1;
                if cells.len() == draft.grid.size() && is_one {
                    vec![cells]
                } else {
                    patches(cells)
                }
            });
            Some(regions.collect_vec())
                .filter(|it| it.iter().all(|it| it.len() == draft.grid.size()))?
        }
        Pooling::All => vec![cells_of(marks)],
    };
    pools.into_iter().map(|cells| reading.phrase.clue(cells)).collect()
}

/// Patches of one colour are clones of each other. If there are just two patches, they are clones
/// even if their colours differ.
fn clones(phrase: &Phrase, marks: &[&DrawnClue]) -> Option<Vec<Clue>> {
    let patches_of = |marks: &Vec<&DrawnClue>| {
        patches(marks.iter().map(|mark| mark.cells[0]).unique().collect())
    };
    let by_colour = clusters(marks.to_vec(), |a, b| a.colour == b.colour);
    let mut families = by_colour.iter().map(patches_of).collect_vec();
    if families.iter().map(Vec::len).eq([1, 1]) {
        families = vec![families.concat()];
    }
    let mut clues = Vec::new();
    for family in families {
        let family = family.into_iter().update(|patch| patch.sort()).collect_vec();
        let outline =
            |patch: &Vec<Cell>| patch.iter().map(|&it| patch[0].step_to(it)).collect_vec();
        (family.len() > 1 && family.iter().map(outline).all_equal()).then_some(())?;
        for twin in &family[1..] {
            clues.push(phrase.clue(family[0].clone())?.with("twin", Field::cells(twin)));
        }
    }
    Some(clues)
}

pub fn touch(a: &Cell, b: &Cell) -> bool {
    Step::RING.contains(&a.step_to(*b))
}

pub fn patches(cells: Vec<Cell>) -> Vec<Vec<Cell>> {
    clusters(cells, |a, b| a.distance(*b) == 1)
}
