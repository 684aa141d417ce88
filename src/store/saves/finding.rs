//! Which save a puzzle opens.

use std::path::PathBuf;

use itertools::Itertools;

use super::folder::{Folder, Listed};
use super::identity::{contents, resemble};
use super::kinship::are_readings_of_one_link;
use super::label::Label;
use super::{SaveError, log};
use crate::puzzle::{Fingerprint, Puzzle};
use crate::rules::Origin;

/// The most saves that are read only because they match in size, number of givens and kinds of
/// rule.
const MAX_LOOKALIKES: usize = 16;

/// What the folder holds for a puzzle.
#[derive(Default)]
pub(super) struct FoundSaves {
    /// The puzzle's saves, the most recently edited first, so begun games precede the others.
    pub saves: Vec<Listed>,
    /// The errors of saves that are named after the puzzle but cannot be opened.
    pub obstacles: Vec<SaveError>,
    /// A begun game on an earlier version of the puzzle. `None` if one of `saves` is begun.
    pub earlier_version: Option<PathBuf>,
}

impl FoundSaves {
    pub fn begun(&self) -> usize {
        self.saves.iter().filter(|save| save.summary.is_begun()).count()
    }
}

/// A puzzle whose save is wanted.
pub(super) struct Sought<'a> {
    puzzle: &'a Puzzle,
    label: &'a Label,
    contents: Fingerprint,
}

enum Relation {
    Same,
    EarlierVersion,
    Unrelated,
}

impl<'a> Sought<'a> {
    pub fn new(puzzle: &'a Puzzle, label: &'a Label) -> Self {
        // A save that does not record its link is matched by contents, so compare the puzzle as it
        // was imported, without any taught rules.
        let puzzle = puzzle.untaught.as_deref().unwrap_or(puzzle);
        Self { puzzle, label, contents: contents(puzzle) }
    }

    pub fn find_in(&self, folder: &Folder) -> FoundSaves {
        let (mut found, mut others) = (FoundSaves::default(), Vec::new());
        for mut save in folder.list() {
            match (self.is_plainly_of(&save), save.obstacle.take()) {
                (true, Some(obstacle)) => found.obstacles.push(obstacle),
                (true, None) => found.saves.push(save),
                // A save that is older than one already found would not be opened anyway.
                (false, None) if save.summary.is_begun() && found.begun() == 0 => {
                    others.push(save);
                }
                (false, _) => {}
            }
        }
        for save in self.likeliest_first(others) {
            match self.relation(&save) {
                Relation::Same => {
                    found.saves.insert(0, save);
                    break;
                }
                Relation::EarlierVersion => _ = found.earlier_version.get_or_insert(save.path),
                Relation::Unrelated => {}
            }
        }
        let is_begun = found.begun() > 0;
        found.earlier_version.take_if(|_| is_begun);
        found
    }

    /// Whether a save's file name or label is enough to show that it is of this puzzle.
    fn is_plainly_of(&self, save: &Listed) -> bool {
        match (save.label.as_ref().and_then(Label::published), self.puzzle.published) {
            (Some(saved), Some(opened)) => saved == opened,
            _ => save.is_named(self.contents),
        }
    }

    /// The saves that are worth reading to compare, in order: those of the same origin, of the same
    /// title, named after the same contents, and then those that only look alike.
    fn likeliest_first(&self, saves: Vec<Listed>) -> impl Iterator<Item = Listed> {
        let (own, mut lookalikes) = (self.label, 0);
        let ranked = saves.into_iter().filter_map(|save| {
            let other = save.label.as_ref();
            let other = other.filter(|it| (it.width, it.height) == (own.width, own.height))?;
            let has_same_givens = other.open == own.open;
            let has_same_kinds = other.tags.iter().sorted().eq(own.tags.iter().sorted());
            let rank = match () {
                () if self.has_origin_of(other) => 0,
                () if other.title == own.title && (own.title.is_some() || has_same_givens) => 1,
                () if save.is_named(self.contents) => 2,
                () if has_same_givens && has_same_kinds && lookalikes < MAX_LOOKALIKES => {
                    lookalikes += 1;
                    3
                }
                () => return None,
            };
            Some((rank, save))
        });
        ranked.sorted_by_key(|&(rank, _)| rank).map(|(_, save)| save)
    }

    fn relation(&self, save: &Listed) -> Relation {
        let Some(label) = &save.label else { return Relation::Unrelated };
        let has_same_title = label.title.is_some() && label.title == self.label.title;
        let Ok(saved) = log::puzzle_in(&save.path) else {
            // With its copy of the puzzle damaged, the label is all that there is to go by.
            let is_alike = has_same_title && label.author == self.label.author;
            let is_likely = is_alike || self.has_origin_of(label);
            return if is_likely { Relation::EarlierVersion } else { Relation::Unrelated };
        };
        match () {
            () if self.is_same_as(&saved, label) => Relation::Same,
            () if self.has_origin_of(label) => Relation::EarlierVersion,
            () if has_same_title && resemble(&saved, self.puzzle) => Relation::EarlierVersion,
            () => Relation::Unrelated,
        }
    }

    /// Whether a save with this copy of the puzzle and this label is a game of the puzzle.
    pub fn is_same_as(&self, saved: &Puzzle, label: &Label) -> bool {
        let puzzle = self.puzzle;
        let has_same_contents = || contents(saved) == self.contents;
        match (label.published(), puzzle.published) {
            (Some(saved), Some(opened)) if saved == opened => true,
            // Two links may differ in just what we cannot read, such as a picture behind the grid.
            (Some(_), Some(_)) => {
                let is_understood = puzzle.unchecked.is_empty();
                has_same_contents() && (is_understood || label.title == self.label.title)
            }
            _ if has_same_contents() => true,
            (_, Some(_)) => are_readings_of_one_link(saved, puzzle),
            // The puzzle is not from a link. If it is from the same file as the save, then the
            // difference is an edit, and not a different reading.
            (_, None) => {
                label.may_be_a_reading()
                    && !self.has_origin_of(label)
                    && (looks_imported(puzzle) || looks_imported(saved))
                    && are_readings_of_one_link(saved, puzzle)
            }
        }
    }

    fn has_origin_of(&self, other: &Label) -> bool {
        other.origin.is_some() && other.origin == self.label.origin
    }
}

fn looks_imported(puzzle: &Puzzle) -> bool {
    let is_drawn = !puzzle.drawings.is_empty() || !puzzle.artwork.is_empty();
    is_drawn || puzzle.clues.iter().any(|clue| clue.origin != Origin::Stated)
}
