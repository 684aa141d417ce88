//! Starting a clue that the player may switch off.

use super::extras;
use crate::grid::Cell;
use crate::rules::{Clue, Origin, Registry};

pub fn inferred(kind: &str, cells: Vec<Cell>) -> Option<Clue> {
    let kind = Registry::built_in().get(kind).ok().cloned().or_else(|| extras::kind(kind))?;
    let clue = Clue::new(&kind, cells);
    Some(Clue { origin: Origin::Inferred, ..clue })
}
