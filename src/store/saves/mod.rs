//! Saved games. A save is the list of a game's moves, and is only ever added to.

mod folder;
mod identity;
mod log;
mod record;
mod saver;
#[cfg(test)]
mod tests;
mod writer;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use folder::{Folder, Listed};
pub use saver::Saver;

use super::{Home, bundled, source};
use crate::formats::native::FileError;
use crate::game::Game;
use crate::puzzle::Puzzle;
use folder::{Claim, keepsake_name};
use identity::{Identity, resemble};
use log::{Label, Log, Replayed, shown};
use record::Standing;
use writer::{Source, State, Writer};

/// How many saves of the same title or origin are read in search of an earlier version.
const MAX_RELATIVES: usize = 4;

const SECOND_WINDOW: &str =
    "This game is open in another window. Moves made here are saved as a separate copy.";
const OTHER_COPIES: &str =
    "This is the latest of several saves of this puzzle; the library has all.";

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{path} was saved by a newer nonomino, in format {format}, and is left as it is")]
    Newer { path: String, format: u64 },
    #[error("cannot read {path}: {cause}")]
    Unreadable { path: String, cause: io::Error },
    #[error("the puzzle in {0} is damaged; open its file or link again to get your moves back")]
    NoPuzzle(String),
    #[error(transparent)]
    Puzzle(#[from] FileError),
}

#[derive(Debug, thiserror::Error)]
pub enum DiscardError {
    #[error("this game is open in another window; close it there first")]
    InPlay,
    #[error("cannot move the save aside: {0}")]
    Unmovable(#[from] io::Error),
}

/// A game that is ready to play.
pub struct Opened {
    pub game: Game,
    pub saver: Saver,
    /// What the player should know about the save.
    pub notices: Vec<String>,
    pub offer: Option<Offer>,
}

/// A game on an earlier version of the puzzle, for [`Game::adopt`] if the player wants it.
#[derive(Debug)]
pub struct Offer {
    pub game: Game,
}

/// What the folder holds for a puzzle.
#[derive(Default)]
struct Found {
    save: Option<PathBuf>,
    earlier_version: Option<(Log, Puzzle)>,
    notices: Vec<String>,
}

impl Home {
    pub(super) fn folder(&self) -> Folder {
        Folder(self.games_folder())
    }

    /// Resumes the puzzle's game, or starts one. `origin` is the file, link or bundled name that it
    /// came from, by which a corrected puzzle finds its earlier version.
    pub fn open(&self, puzzle: Arc<Puzzle>, origin: Option<&str>) -> Opened {
        let label = Label::new(&puzzle, origin.and_then(lasting_origin));
        let Found { save, earlier_version, mut notices } = self.find(&puzzle, &label);
        let resumed = save.map(|path| self.take_up(&path, Some((Arc::clone(&puzzle), &label))));
        let resumed = resumed
            .and_then(|resumed| resumed.inspect_err(|error| notices.push(error.to_string())).ok());
        let mut opened = resumed.unwrap_or_else(|| self.start(puzzle, &label));
        opened.notices.append(&mut notices);
        opened.offer =
            earlier_version.map(|(log, puzzle)| Offer { game: log.replay(Arc::new(puzzle)).game });
        opened
    }

    /// Resumes a save on its own copy of the puzzle.
    pub(super) fn resume(&self, save: &Path) -> Result<Opened, SaveError> {
        self.take_up(save, None)
    }

    /// A save's game on its own copy of the puzzle, only to be looked at.
    pub(super) fn peek(save: &Path) -> Result<Game, SaveError> {
        let log = Log::read(save)?;
        Ok(log.replay(Arc::new(log.puzzle(save)?)).game)
    }

    /// Takes a save out of the library, and says where it is kept.
    pub fn discard(&self, save: &Path) -> Result<PathBuf, DiscardError> {
        let folder = self.folder();
        let claim = folder.claim(save)?.ok_or(DiscardError::InPlay)?;
        Ok(folder.set_aside(&claim)?)
    }

    /// The game in the puzzle's save, if it has one. It changes nothing and waits for nobody,
    /// so the game may be in play.
    pub fn saved_game(&self, puzzle: &Arc<Puzzle>) -> Result<Option<Game>, SaveError> {
        let Some(path) = self.find(puzzle, &Label::new(puzzle, None)).save else {
            let mut saves = self.folder().saves_of(Identity::of(puzzle)).into_iter();
            return saves.find_map(|save| save.obstacle).map_or(Ok(None), Err);
        };
        Ok(Some(Log::read(&path)?.replay(Arc::clone(puzzle)).game))
    }

    fn find(&self, puzzle: &Puzzle, label: &Label) -> Found {
        let identity = Identity::of(puzzle);
        let (usable, unusable): (Vec<Listed>, Vec<Listed>) =
            self.folder().saves_of(identity).into_iter().partition(|save| save.obstacle.is_none());
        let obstacles = unusable.iter().filter_map(|save| save.obstacle.as_ref());
        let mut found = Found {
            save: usable.first().map(|save| save.path.clone()),
            notices: obstacles.map(SaveError::to_string).collect(),
            earlier_version: None,
        };
        match usable.iter().filter(|save| save.standing.is_begun()).count() {
            0 => self.find_relative(puzzle, label, identity, &mut found),
            1 => {}
            _ => found.notices.push(OTHER_COPIES.to_owned()),
        }
        found
    }

    /// Looks among saves of the same origin or title. One of them may be of this very puzzle, if it
    /// was renamed or an earlier release took its fingerprint differently.
    fn find_relative(&self, puzzle: &Puzzle, label: &Label, identity: Identity, found: &mut Found) {
        let is_same = |a: &Option<String>, b: &Option<String>| a.is_some() && a == b;
        let relatives = self.folder().list().into_iter().filter_map(|save| {
            let other = save.label.filter(|_| save.standing.is_begun())?;
            let same_origin = is_same(&other.origin, &label.origin);
            let same_shape = (other.width, other.height) == (label.width, label.height);
            let is_related = same_shape && (same_origin || is_same(&other.title, &label.title));
            is_related.then_some((save.path, same_origin))
        });
        let mut relatives: Vec<(PathBuf, bool)> = relatives.collect();
        relatives.sort_by_key(|&(_, same_origin)| !same_origin);
        for (path, same_origin) in relatives.into_iter().take(MAX_RELATIVES) {
            let Ok(log) = Log::read(&path) else { continue };
            let Ok(other) = log.puzzle(&path) else { continue };
            if Identity::of(&other) == identity {
                (found.save, found.earlier_version) = (Some(path), None);
                return;
            }
            if found.earlier_version.is_none() && (same_origin || resemble(&other, puzzle)) {
                found.earlier_version = Some((log, other));
            }
        }
    }

    fn start(&self, puzzle: Arc<Puzzle>, label: &Label) -> Opened {
        let (folder, identity) = (self.folder(), Identity::of(&puzzle));
        let name = folder.free_names(identity).next().unwrap_or_default();
        let (claim, is_second_window) = try_claim(&folder, &name);
        let image = log::head(label, &puzzle);
        let writer = Writer { folder, identity, image, source: None, claim };
        let mut game = Game::new(puzzle);
        game.set_level(self.settings().checking);
        opened(game, writer, Standing::default(), is_second_window)
    }

    /// Reads a save, to play it on the `given` puzzle or else on its own copy.
    fn take_up(
        &self,
        path: &Path,
        given: Option<(Arc<Puzzle>, &Label)>,
    ) -> Result<Opened, SaveError> {
        let folder = self.folder();
        let (claim, is_second_window) = try_claim(&folder, path);
        let log = Log::read(path)?;
        let (puzzle, origin) = match given {
            Some((puzzle, label)) => (puzzle, label.origin.clone()),
            None => (Arc::new(log.puzzle(path)?), None),
        };
        // The library knows a bundled puzzle's game by its origin, so that one stays.
        let mut known = log.label.clone().and_then(|label| label.origin);
        let bundled = known.take_if(|name| bundled::named(name).is_some());
        let head = log::head(&Label::new(&puzzle, bundled.or(origin).or(known)), &puzzle);

        let identity = Identity::of(&puzzle);
        let Replayed { game, standing, lost } = log.replay(puzzle);
        let (state, damage) = match (log.is_whole(&lost), log.starts_with(&head)) {
            (true, true) => (State::Current, None),
            (true, false) => (State::Stale, None),
            (false, _) => {
                let keepsake = keepsake_name(path);
                let notice = format!(
                    "The save was damaged. All that is readable is back, and the original is kept \
                     as {}.",
                    shown(&keepsake)
                );
                // A line that another window is still writing is no damage.
                (State::Damaged(keepsake), Some(notice).filter(|_| !is_second_window))
            }
        };
        let source = Some(Source { path: path.to_owned(), length: log.length(), state });
        let writer = Writer { folder, identity, image: log.mended(head, &lost), source, claim };
        let mut opened = opened(game, writer, standing, is_second_window);
        opened.notices.extend(damage);
        Ok(opened)
    }
}

/// The claim on a save if it can be had, and whether another window has it. Trouble with the disk
/// is left for the writer to meet and report.
fn try_claim(folder: &Folder, path: &Path) -> (Option<Claim>, bool) {
    let claim = folder.claim(path);
    let is_second_window = matches!(claim, Ok(None));
    (claim.ok().flatten(), is_second_window)
}

fn opened(mut game: Game, writer: Writer, standing: Standing, is_second_window: bool) -> Opened {
    let mut saver = Saver::start(writer, standing, is_second_window);
    // Writing at once mends a damaged save, and finds out a bad disk before any work is at stake.
    game.tick();
    saver.save(&mut game);
    let notices = is_second_window.then(|| SECOND_WINDOW.to_owned()).into_iter().collect();
    Opened { game, saver, notices, offer: None }
}

/// An origin as it will be spelled next time too, from whichever folder.
fn lasting_origin(origin: &str) -> Option<String> {
    const MAX_LENGTH: usize = 1000;
    let lasting = match (Path::new(origin).canonicalize(), bundled::named(origin)) {
        (Ok(path), _) if path.is_file() => path.to_string_lossy().into_owned(),
        (_, Some(bundled)) => bundled.name.to_owned(),
        _ => origin.to_owned(),
    };
    // A link that holds a whole puzzle never names a corrected one.
    (origin != source::STDIN && lasting.len() <= MAX_LENGTH).then_some(lasting)
}
