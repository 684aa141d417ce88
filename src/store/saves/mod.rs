//! Saved games. A save is the list of a game's moves, and is added to as it is played.

mod finding;
mod folder;
mod identity;
mod kinship;
mod label;
mod log;
mod offer;
mod record;
mod saved_change;
mod saver;
mod teaching;
#[cfg(test)]
mod tests;
mod versions;
mod writer;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use folder::{Folder, Listed};
pub use offer::{NewReading, Offer};
pub use saver::Saver;
pub use teaching::{TeachingError, TeachingJob, TeachingResult};

use super::Home;
use crate::formats::native::FileError;
use crate::game::Game;
use crate::puzzle::Puzzle;
use finding::Sought;
use folder::{SaveLock, keepsake_name};
use identity::contents;
use label::Label;
use log::{Log, Replayed, shown};
use record::SaveSummary;
use versions::Versions;
use writer::{LoadedFile, SaveWriter, State};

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
    /// Whether the game was resumed from the save alone, without loading its puzzle afresh. Its
    /// link may then have a newer reading.
    pub is_from_library: bool,
}

impl Home {
    pub(super) fn folder(&self) -> Folder {
        Folder(self.games_folder())
    }

    /// Resumes the puzzle's game, or starts one. `origin` is the file, link or bundled name that it
    /// came from, by which a corrected puzzle finds its earlier version.
    pub fn open(&self, puzzle: Arc<Puzzle>, origin: Option<&str>) -> Opened {
        let label = Label::new(&puzzle, origin);
        let found = Sought::new(&puzzle, &label).find_in(&self.folder());
        let mut notices: Vec<String> = found.obstacles.iter().map(SaveError::to_string).collect();
        notices.extend((found.begun() > 1).then(|| OTHER_COPIES.to_owned()));
        let given = || Some((Arc::clone(&puzzle), label.clone()));
        let resumed = found.saves.first().map(|save| self.take_up(&save.path, given()));
        let resumed = resumed
            .and_then(|resumed| resumed.inspect_err(|error| notices.push(error.to_string())).ok());
        let mut opened = resumed.unwrap_or_else(|| self.start(Arc::clone(&puzzle), label));
        opened.notices.append(&mut notices);
        let earlier = found.earlier_version.and_then(|path| game_in(&path, &puzzle).ok());
        opened.offer = earlier.map(|game| Offer::EarlierGame(Box::new(game))).or(opened.offer);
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

    /// The game in the puzzle's save, if it has one. This writes nothing and takes no lock, so it
    /// works while the game is in play.
    pub fn saved_game(&self, puzzle: &Arc<Puzzle>) -> Result<Option<Game>, SaveError> {
        let found = Sought::new(puzzle, &Label::new(puzzle, None)).find_in(&self.folder());
        match found.saves.first() {
            Some(save) => game_in(&save.path, puzzle).map(Some),
            None => found.obstacles.into_iter().next().map_or(Ok(None), Err),
        }
    }

    fn start(&self, puzzle: Arc<Puzzle>, label: Label) -> Opened {
        let (folder, name) = (self.folder(), contents(&puzzle));
        let path = folder.free_names(name).next().unwrap_or_default();
        let (claim, is_second_window) = try_claim(&folder, &path);
        let writer =
            SaveWriter { folder, name, image: log::head(&label, &puzzle), source: None, claim };
        let mut game = Game::new(puzzle);
        game.set_level(self.settings().checking);
        opened(
            game,
            Saver::start(writer, label, SaveSummary::default(), is_second_window),
            is_second_window,
        )
    }

    /// Opens a save for play, on the `given` puzzle or else on the save's own copy. If the game is
    /// begun and `given` is a different reading, the save's copy is used and `given` is offered.
    fn take_up(
        &self,
        path: &Path,
        given: Option<(Arc<Puzzle>, Label)>,
    ) -> Result<Opened, SaveError> {
        let folder = self.folder();
        let (claim, is_second_window) = try_claim(&folder, path);
        let log = Log::read(path)?;
        let is_from_library = given.is_none();
        let Versions { puzzle, label, successor, reading } = Versions::new(&log, path, given)?;
        let head = log::head(&label, &puzzle);

        let name = contents(&puzzle);
        let Replayed { mut game, summary, lost } = log.replay(puzzle);
        let (state, damage) = match (log.is_whole(&lost), log.starts_with(&head)) {
            (true, true) => (State::Current, None),
            (true, false) => (State::Stale, None),
            (false, _) => {
                let keepsake = keepsake_name(path, "damaged");
                let notice = format!(
                    "The save was damaged. All that is readable is back, and the original is kept \
                     as {}.",
                    shown(&keepsake)
                );
                // A line that another window is still writing is no damage.
                (State::Kept(keepsake), Some(notice).filter(|_| !is_second_window))
            }
        };
        let source = Some(LoadedFile { path: path.to_owned(), length: log.length(), state });
        let writer = SaveWriter { folder, name, image: log.mended(head, &lost), source, claim };
        let mut saver = Saver::start(writer, label, summary, is_second_window);
        if let Some(puzzle) = successor {
            game = game.on_reread(puzzle);
            saver.start_over(&mut game, None);
        }
        let mut opened = opened(game, saver, is_second_window);
        opened.notices.extend(damage);
        Ok(Opened { offer: reading.map(Offer::Reading), is_from_library, ..opened })
    }
}

/// A save's game, only to be looked at. `puzzle` stands in if the save's own copy is damaged.
fn game_in(path: &Path, puzzle: &Arc<Puzzle>) -> Result<Game, SaveError> {
    let log = Log::read(path)?;
    let own = (!log.holds(puzzle)).then(|| log.puzzle(path).ok()).flatten();
    Ok(log.replay(own.map_or_else(|| Arc::clone(puzzle), Arc::new)).game)
}

/// The lock on a save if it can be had, and whether another window holds it. A disk error is
/// ignored here, since the writer will meet it again and report it.
fn try_claim(folder: &Folder, path: &Path) -> (Option<SaveLock>, bool) {
    let claim = folder.claim(path);
    let is_second_window = matches!(claim, Ok(None));
    (claim.ok().flatten(), is_second_window)
}

fn opened(mut game: Game, mut saver: Saver, is_second_window: bool) -> Opened {
    // Writing at once mends a damaged save, and finds out a bad disk before any work is at stake.
    game.tick();
    saver.save(&mut game);
    let notices = is_second_window.then(|| SECOND_WINDOW.to_owned()).into_iter().collect();
    Opened { game, saver, notices, offer: None, is_from_library: false }
}
