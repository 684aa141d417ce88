//! The further houses that a plain grid's code may ask for with one letter.

use itertools::Itertools;

use crate::formats::links::contents::LinkContents;
use crate::grid::Cell;
use crate::picture::geometry::diagonal;

pub(super) fn add(contents: &mut LinkContents, flag: char) -> Option<()> {
    let window = |(top, left): (u8, u8)| {
        let cells = (top..top + 3).cartesian_product(left..left + 3);
        cells.map(|(row, col)| Cell::new(row, col)).collect()
    };
    let (kind, houses) = match flag {
        'x' => ("diagonal", [false, true].map(|rising| diagonal(contents.canvas, rising)).to_vec()),
        'w' => ("extra-region", [(1, 1), (1, 5), (5, 1), (5, 5)].map(window).to_vec()),
        _ => return None,
    };
    houses.into_iter().try_for_each(|cells| contents.name(kind, cells, []))
}
