//! The puzzles on offer: saved games and bundled puzzles, each with its progress.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use itertools::Itertools;
use serde::Deserialize;

use super::bundled::{self, Bundled};
use super::saves::Listed;
use super::{Home, Opened, SaveError};
use crate::formats::text::printable;
use crate::game::Game;
use crate::grid::Shape;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LibraryEntry {
    pub title: String,
    pub author: Option<String>,
    /// `None` for a save that cannot be read.
    pub shape: Option<Shape>,
    /// "chaos" if the player has to find the regions, then the names of the kinds of rule.
    pub tags: Vec<String>,
    /// The bundled name, file or link that opens it.
    pub origin: Option<String>,
    pub bundled: Option<Bundled>,
    pub save: Option<PathBuf>,
    /// `None` until the game is begun.
    pub progress: Option<GameProgress>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameProgress {
    /// The digits placed, out of `cells`. Givens count towards neither.
    pub filled: usize,
    pub cells: usize,
    pub time: Duration,
    /// How long the first solve took.
    pub solved_in: Option<Duration>,
    pub played: SystemTime,
}

impl Home {
    /// Games in progress, the latest first; then puzzles not yet begun; then solved ones.
    pub fn library(&self) -> Vec<LibraryEntry> {
        let by_name = bundled::all().map(|puzzle| (puzzle.name, puzzle)).collect();
        let saves = self.folder().list().into_iter();
        let mut entries: Vec<LibraryEntry> =
            saves.map(|save| LibraryEntry::saved(save, &by_name)).collect();
        // A bundled puzzle that was opened but not begun is listed as if it had no save.
        entries.retain(|entry| entry.progress.is_some() || entry.bundled.is_none());
        let begun: HashSet<&str> = entries.iter().filter_map(|e| Some(e.bundled?.name)).collect();
        let untouched = bundled::all().filter(|puzzle| !begun.contains(puzzle.name));
        entries.splice(0..0, untouched.map(LibraryEntry::untouched));
        entries.sort_by_key(|entry| match entry.progress {
            Some(GameProgress { solved_in: None, .. }) => 0,
            None => 1,
            Some(_) => 2,
        });
        entries
    }

    pub fn open_entry(&self, entry: &LibraryEntry) -> Result<Opened, SaveError> {
        match (entry.save.as_ref().map(|save| self.resume(save)), entry.bundled) {
            (Some(Ok(opened)), _) => Ok(opened),
            (_, Some(puzzle)) => Ok(self.open(Arc::new(puzzle.load()?), Some(puzzle.name))),
            (Some(Err(error)), None) => Err(error),
            (None, None) => Err(SaveError::NoPuzzle(entry.title.clone())),
        }
    }
}

/// What a listing needs of a bundled file. Loading every puzzle would take too long.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Cover {
    author: Option<String>,
    regions: String,
    rule: Vec<CoverRule>,
}

#[derive(Deserialize)]
struct CoverRule {
    kind: String,
}

impl LibraryEntry {
    /// The game as it stands, without opening it for play.
    pub fn game(&self) -> Result<Game, SaveError> {
        match (&self.save, self.bundled) {
            (Some(save), _) => Home::peek(save),
            (None, Some(puzzle)) => Ok(Game::new(Arc::new(puzzle.load()?))),
            (None, None) => Err(SaveError::NoPuzzle(self.title.clone())),
        }
    }

    fn untouched(puzzle: Bundled) -> Self {
        let cover: Cover = toml::from_str(puzzle.text).unwrap_or_default();
        let chaos = Some(cover.regions).filter(|regions| regions == "chaos");
        let kinds = cover.rule.into_iter().map(|rule| rule.kind);
        Self {
            title: puzzle.title.to_owned(),
            author: cover.author,
            shape: Some(Shape::square(puzzle.size)),
            tags: chaos.into_iter().chain(kinds).unique().collect(),
            origin: Some(puzzle.name.to_owned()),
            bundled: Some(puzzle),
            save: None,
            progress: None,
        }
    }

    fn saved(
        Listed { path, label, summary, obstacle }: Listed,
        by_name: &HashMap<&str, Bundled>,
    ) -> Self {
        let shape = label.as_ref().map(|label| Shape { width: label.width, height: label.height });
        let nameless = match (&obstacle, &label) {
            (Some(SaveError::Newer { .. }), _) => "A game from a newer nonomino",
            (_, None) => "A damaged save",
            (_, Some(_)) => "Untitled",
        };
        let label = label.unwrap_or_default();
        let line = |text: &str| printable(text).replace('\n', " ");
        let file_name = label.origin.as_ref().and_then(|name| name.rsplit(['/', '\\']).next());
        let progress = summary.is_begun().then(|| GameProgress {
            filled: summary.filled,
            cells: label.open.max(summary.filled),
            time: summary.time,
            solved_in: summary.solved_in,
            played: UNIX_EPOCH.checked_add(summary.edited).unwrap_or(UNIX_EPOCH),
        });
        Self {
            title: line(label.title.as_deref().or(file_name).unwrap_or(nameless)),
            author: label.author.as_deref().map(line),
            shape,
            tags: label.tags.iter().map(|tag| line(tag)).collect(),
            bundled: label.origin.as_deref().and_then(|name| by_name.get(name).copied()),
            origin: label.origin.as_deref().map(line),
            save: Some(path),
            progress,
        }
    }
}
