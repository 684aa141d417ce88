//! A recognised clue is drawn from its kind's figures, but in its setter's colour, since that is
//! what the rule text calls it by.

use std::collections::BTreeSet;
use std::mem::discriminant;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::elements::{Element, cells_of};
use crate::grid::Cell;
use crate::puzzle::Puzzle;
use crate::rules::{EdgeSymbol, Figure};

/// Gives each of the clues' `elements` the colour of the one in `artwork` that it is most like.
pub fn lend_colours(artwork: &[Element], elements: &mut [Element], puzzle: &Puzzle) {
    let cells = |element: &Element| BTreeSet::from_iter(cells_of(&element.figure));
    let areas = artwork.iter().map(cells).collect_vec();
    let places =
        areas.iter().enumerate().flat_map(|(at, area)| area.iter().map(move |&it| (it, at)));
    let by_cell = places.into_group_map();
    // One drawn line may stand for two clues. Both get the same letter, since they look the same.
    let mut tags = FxHashMap::default();
    for element in elements {
        if element.thin || !element.clue.is_some_and(|id| puzzle.clue(id).is_drawn_by_setter) {
            continue;
        }
        let own: BTreeSet<Cell> = cells(element);
        let near = own.iter().filter_map(|cell| by_cell.get(cell)).flatten().copied().unique();
        let alike = near.filter(|&at| is_same_sort(&element.figure, &artwork[at].figure));
        let likeness = |&at: &usize| {
            let shared = areas[at].intersection(&own).count();
            (shared, std::cmp::Reverse(areas[at].len()))
        };
        // A drawing that merely crosses the clue does not belong to it, so most cells must overlap.
        let is_own = |at: &usize| 2 * likeness(at).0 > own.len().min(areas[*at].len());
        let Some(at) = alike.max_by_key(likeness).filter(is_own) else { continue };
        let Some(ink) = artwork[at].ink else { continue };
        (element.ink, element.thin) = (Some(ink), artwork[at].thin);
        match (&mut element.figure, &artwork[at].figure) {
            (Figure::Line { hue, tag, .. }, _) => {
                (*hue, *tag) = (ink.hue, *tags.entry(at).or_insert(*tag));
            }
            (Figure::Shade { hue, .. }, _) => *hue = ink.hue,
            (Figure::EdgeMark { symbol, .. }, Figure::EdgeMark { symbol: drawn, .. }) => {
                let is_dot = matches!(symbol, EdgeSymbol::WhiteDot | EdgeSymbol::BlackDot);
                if is_dot && areas[at] == own {
                    *symbol = drawn.clone();
                }
            }
            _ => {}
        }
    }
}

fn is_same_sort(figure: &Figure, drawn: &Figure) -> bool {
    match (figure, drawn) {
        (Figure::Arrow { .. }, Figure::Line { .. }) => true,
        _ => discriminant(figure) == discriminant(drawn),
    }
}
