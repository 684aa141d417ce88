//! Switching off rules that an importer only guessed at.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::rules::{Clue, ClueError, ClueId, Figure, Kind, Rule, RuleError, Statement};

/// `puzzle` with some clues drawn but unchecked. Every clue keeps its place and its kind's name, so
/// a rule such as "all dots are given" still sees a dot that is switched off.
pub(super) fn without(
    puzzle: &Arc<Puzzle>,
    off: &BTreeSet<ClueId>,
) -> Result<Arc<Puzzle>, RuleError> {
    if off.is_empty() {
        return Ok(Arc::clone(puzzle));
    }
    let mut draft = puzzle.draft().clone();
    for &id in off {
        let clue = puzzle.clue(id);
        let Kind { name, noun, footprint, fields, open_fields, .. } = &*clue.kind;
        let mut kind = Kind::new(name, noun, *footprint, Silent(clue.figures()));
        (kind.fields, kind.open_fields) = (fields.clone(), *open_fields);
        draft.clues[id.0].kind = Arc::new(kind);
        draft.unchecked.push(format!("{clue}, which you switched off"));
    }
    let mut in_force = Puzzle::new(draft)?;
    // What the player has marked stays in view even if no rule reads its layer any longer.
    for (_, layer) in puzzle.rulebook.formula.layers() {
        in_force.rulebook.formula.declare(layer.clone());
    }
    Ok(Arc::new(in_force))
}

/// A rule that is drawn and demands nothing.
struct Silent(Vec<Figure>);

impl Rule for Silent {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        Vec::new()
    }

    fn state(&self, _: &Clue, _: &mut Statement) -> Result<(), ClueError> {
        Ok(())
    }

    fn figures(&self, _: &Clue) -> Vec<Figure> {
        self.0.clone()
    }
}
