//! Which version of its puzzle a saved game goes on with.

use std::path::Path;
use std::sync::Arc;

use super::identity::{contents, has_same_order};
use super::label::Label;
use super::log::Log;
use super::{NewReading, SaveError};
use crate::puzzle::Puzzle;

/// The outcome of comparing the save's copy of a puzzle with the puzzle that was opened.
pub(super) struct Versions {
    /// The puzzle to replay the moves on.
    pub puzzle: Arc<Puzzle>,
    pub label: Label,
    /// A puzzle to move the game to without asking, because only the order of its clues differs, or
    /// because the game is not begun.
    pub successor: Option<Arc<Puzzle>>,
    /// A different reading, to offer to the player.
    pub reading: Option<NewReading>,
}

impl Versions {
    pub fn new(
        log: &Log,
        path: &Path,
        given: Option<(Arc<Puzzle>, Label)>,
    ) -> Result<Self, SaveError> {
        let only = |puzzle, label| Self { puzzle, label, successor: None, reading: None };
        let own_label = |own: &Puzzle| log.label.clone().unwrap_or_else(|| Label::new(own, None));
        let Some((given, label)) = given else {
            let own = Arc::new(log.puzzle(path)?);
            return Ok(only(Arc::clone(&own), own_label(&own)));
        };
        let label = log.label.iter().fold(label, Label::after);
        let own = (!log.holds(&given)).then(|| log.puzzle(path).ok()).flatten().map(Arc::new);
        Ok(match own {
            Some(own) if contents(&own) != contents(&given) && log.is_begun() => {
                let (reading, label) = (NewReading::of(&own, given, label), own_label(&own));
                Self { reading, ..only(own, label) }
            }
            Some(own) if contents(&own) != contents(&given) || !has_same_order(&own, &given) => {
                Self { successor: Some(given), ..only(own, label) }
            }
            _ => only(given, label),
        })
    }
}
