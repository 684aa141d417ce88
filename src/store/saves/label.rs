//! The line of a save that says which puzzle it is of.

use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::formats::links::{Pasted, classify};
use crate::puzzle::{Fingerprint, Puzzle};
use crate::store::{bundled, source};

/// Every listing reads every label, so what they hold is bounded.
const LONGEST_NAME: usize = 1000;
const LONGEST_LINK: usize = 64 << 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::store) struct Label {
    pub title: Option<String>,
    pub author: Option<String>,
    /// The file, link or bundled name that it was opened by.
    pub origin: Option<String>,
    pub width: u8,
    pub height: u8,
    /// How many digits the player has to place.
    pub open: usize,
    /// "chaos" if the player has to find the regions, then the names of the kinds of rule.
    pub tags: Vec<String>,
    /// Absent from the saves of 0.1.0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provenance: Option<Provenance>,
}

/// Where a save's copy of the puzzle came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::store) enum Provenance {
    /// The puzzle needed no interpreting: a puzzle file, a plain grid or a generated puzzle.
    Written,
    /// The puzzle was imported from a link. `published` is the fingerprint of what the setter
    /// published, and `link` is the link itself, if it is known and not too long.
    Read { published: Fingerprint, link: Option<String> },
}

impl Label {
    pub fn new(puzzle: &Puzzle, origin: Option<&str>) -> Self {
        let grid = &puzzle.grid;
        let kinds = puzzle.clues.iter().map(|clue| clue.kind.name.as_str());
        // A puzzle with fog lists no kinds, since they would give away what is hidden.
        let kinds = kinds.filter(|_| puzzle.fog.is_none());
        let tags = grid.is_chaos().then_some("chaos").into_iter().chain(kinds);
        let clipped = |name: &str| name.chars().take(LONGEST_NAME).collect();
        let provenance = puzzle.published.map_or(Provenance::Written, |published| {
            let link = origin.filter(|it| it.len() <= LONGEST_LINK && is_link(it));
            Provenance::Read { published, link: link.map(str::to_owned) }
        });
        Self {
            title: puzzle.title.as_deref().map(clipped),
            author: puzzle.author.as_deref().map(clipped),
            origin: origin.and_then(lasting_origin),
            width: grid.shape.width,
            height: grid.shape.height,
            open: grid.cells().filter(|&cell| puzzle.givens[cell].is_none()).count(),
            tags: tags.unique().take(LONGEST_NAME / 10).map(clipped).collect(),
            provenance: Some(provenance),
        }
    }

    /// This label in place of an `earlier` one of the same game, keeping what only that one knows.
    pub fn after(mut self, earlier: &Self) -> Self {
        // The library knows a bundled puzzle's game by its origin, so that one stays.
        if self.origin.is_none() || earlier.is_bundled() {
            self.origin.clone_from(&earlier.origin);
        }
        let knows_more = match (&self.provenance, &earlier.provenance) {
            (Some(Provenance::Read { link, .. }), Some(Provenance::Read { .. })) => {
                link.is_none() && self.published() == earlier.published()
            }
            (Some(Provenance::Read { .. }), _) => false,
            _ => earlier.may_be_a_reading(),
        };
        if knows_more {
            self.provenance.clone_from(&earlier.provenance);
        }
        self
    }

    pub fn published(&self) -> Option<Fingerprint> {
        match self.provenance {
            Some(Provenance::Read { published, .. }) => Some(published),
            _ => None,
        }
    }

    /// The link, or else the file, from which the puzzle can be read again.
    pub fn source(&self) -> Option<&str> {
        let origin = self.origin.as_deref().filter(|_| self.may_be_a_reading());
        match &self.provenance {
            Some(Provenance::Read { link: Some(link), .. }) => Some(link),
            _ => origin.filter(|origin| is_link(origin) || Path::new(origin).is_file()),
        }
    }

    /// Whether the puzzle may have been imported from a link. Without a provenance, that is guessed
    /// from the origin.
    pub fn may_be_a_reading(&self) -> bool {
        let is_puzzle_file = |origin: &String| origin.to_lowercase().ends_with(".toml");
        match self.provenance {
            None => !self.is_bundled() && !self.origin.as_ref().is_some_and(is_puzzle_file),
            Some(_) => self.published().is_some(),
        }
    }

    fn is_bundled(&self) -> bool {
        self.origin.as_deref().and_then(bundled::named).is_some()
    }
}

fn is_link(origin: &str) -> bool {
    matches!(classify(origin), Pasted::Inline | Pasted::ShortId(_))
}

/// An origin in a form that does not depend on the current folder. `None` for standard input, or if
/// it is too long.
fn lasting_origin(origin: &str) -> Option<String> {
    let lasting = match (Path::new(origin).canonicalize(), bundled::named(origin)) {
        (Ok(path), _) if path.is_file() => path.to_string_lossy().into_owned(),
        (_, Some(bundled)) => bundled.name.to_owned(),
        _ => origin.to_owned(),
    };
    // A long link contains the whole puzzle, so it could never lead to a corrected version.
    (origin != source::STDIN && lasting.len() <= LONGEST_NAME).then_some(lasting)
}
