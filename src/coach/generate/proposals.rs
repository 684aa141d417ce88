//! The clues and givens that might be added next to a puzzle that is being built.

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};

use super::FilledGrid;
use super::occupied::occupied_by;
use super::pieces::Piece;
use super::rule_set::{BORDER, built_in};
use crate::grid::Cell;
use crate::puzzle::Draft;
use crate::rules::{Clue, Dice};

/// How many clues of all kinds are proposed for a 9x9: true ones, and ones from other grids.
const TRUE_CLUES: usize = 48;
const BORROWED_CLUES: usize = 48;
const GIVENS: usize = 6;

pub struct Proposal {
    pub piece: Piece,
    /// Whether the grid at hand obeys it. If not, it is borrowed from another grid.
    pub is_true: bool,
}

/// What there is still room for.
#[derive(Clone)]
pub struct Room {
    pub kinds: Vec<&'static str>,
    pub most_covered: usize,
    pub most_givens: usize,
}

pub fn covered(draft: &Draft) -> Vec<Cell> {
    draft.clues.iter().flat_map(|clue| &clue.cells).copied().unique().collect()
}

/// Proposals at or beside some `open` cells: those that are true of `filled`, and the rarest that
/// `others` have there, since a rare total or score says most.
pub fn propose(
    draft: &Draft,
    room: &Room,
    open: &[Cell],
    (filled, others): (&FilledGrid, &[FilledGrid]),
    dice: &mut Dice,
) -> Vec<Proposal> {
    let (shape, covered) = (draft.grid.shape, covered(draft));
    let taken = draft.clues.iter().flat_map(occupied_by).collect_vec();
    let fits = |clue: &Clue| {
        let new = clue.cells.iter().filter(|cell| !covered.contains(cell)).count();
        covered.len() + new <= room.most_covered
            && (clue.kind.name != BORDER || clue.cells.len() == 2)
            && !occupied_by(clue).iter().any(|it| taken.contains(it))
    };
    let near = open.iter().flat_map(|&cell| shape.neighbours(cell).chain([cell])).collect_vec();
    let [true_count, borrowed_count] =
        [TRUE_CLUES, BORROWED_CLUES].map(|it| (it * shape.area()).div_ceil(81 * room.kinds.len()));
    let mut proposals = Vec::new();
    for kind in &room.kinds {
        let mut sketch = |filled: &FilledGrid, tries: usize| {
            let places = (0..tries).filter_map(|_| near.choose(dice).copied()).collect_vec();
            let mut clues = filled.sketches(built_in(kind), &places, dice);
            clues.retain(fits);
            clues.shuffle(dice);
            clues
        };
        let own = filled.true_ones(&sketch(filled, 3 * true_count)).into_iter().take(true_count);
        let borrowed = others.iter().flat_map(|it| sketch(it, 2 * borrowed_count)).collect_vec();
        let borrowed = rarest_first(borrowed, dice).into_iter().take(borrowed_count);
        let clues = own.map(|it| (it, true)).chain(borrowed.map(|it| (it, false)));
        proposals
            .extend(clues.map(|(clue, is_true)| Proposal { piece: Piece::Clue(clue), is_true }));
    }
    let count = if draft.givens.filled().count() < room.most_givens { GIVENS } else { 0 };
    let cells = open.sample(dice, count).filter(|&&cell| draft.givens[cell].is_none());
    proposals
        .extend(cells.map(|&cell| Proposal { piece: Piece::Givens(vec![cell]), is_true: true }));
    proposals
}

/// Small clues come before large ones, whose every total is rare.
fn rarest_first(mut clues: Vec<Clue>, dice: &mut Dice) -> Vec<Clue> {
    let sort = |clue: &Clue| (clue.cells.len(), clue.integer("value"));
    let counts = clues.iter().counts_by(sort);
    clues.shuffle(dice);
    clues.sort_by_key(|clue| (clue.cells.len().saturating_sub(2), counts[&sort(clue)]));
    clues
}
