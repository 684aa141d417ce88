//! Moving a game to a newer reading of its puzzle, or to a corrected puzzle.

use std::path::Path;
use std::sync::Arc;

use super::Saver;
use super::finding::Sought;
use super::identity::contents;
use super::label::Label;
use crate::game::Game;
use crate::puzzle::Puzzle;
use crate::rules::Origin;
use crate::store::Home;
use crate::store::short_link::Fetch;
use crate::store::source::SourceError;

/// What the player may do with a game that has just been opened.
#[derive(Debug)]
pub enum Offer {
    /// Go on from this game, which was on an earlier version of the puzzle.
    EarlierGame(Box<Game>),
    Reading(NewReading),
}

/// A fresh reading of the game's puzzle, which differs from the copy in its save.
#[derive(Debug)]
pub struct NewReading {
    pub puzzle: Arc<Puzzle>,
    /// Whether the setter has changed it, which a link that is fetched afresh can show.
    pub is_corrected: bool,
    /// Whether rules were taught or forgotten, which the player asked for and need not confirm.
    pub is_taught_anew: bool,
    label: Label,
}

impl NewReading {
    /// `None` if `puzzle` has the same contents as `saved`, or a grid of another shape, which the
    /// marks would not fit.
    pub(super) fn of(saved: &Puzzle, puzzle: Arc<Puzzle>, label: Label) -> Option<Self> {
        let is_new = saved.grid.shape == puzzle.grid.shape && contents(saved) != contents(&puzzle);
        let was_taught = saved.clues.iter().any(|clue| clue.origin == Origin::Taught);
        let is_taught_anew = puzzle.untaught.is_some() || was_taught && puzzle.published.is_some();
        is_new.then_some(Self { puzzle, is_corrected: false, is_taught_anew, label })
    }
}

impl Offer {
    /// Replaces `game` and its save. Marks, history, checkpoints and the clock all come along.
    pub fn accept(self, game: &mut Game, saver: &mut Saver) {
        saver.save(game);
        match self {
            Self::EarlierGame(earlier) => {
                *game = earlier.on_corrected(Arc::clone(game.original()));
                saver.note_work();
                saver.start_over(game, None);
            }
            Self::Reading(NewReading { puzzle, is_corrected, label, .. }) => {
                *game =
                    if is_corrected { game.on_corrected(puzzle) } else { game.on_reread(puzzle) };
                saver.start_over(game, Some(label));
            }
        }
    }
}

/// A job that reads a game's link again. That can take a while, so run it on another thread.
pub struct Rereading {
    saved: Arc<Puzzle>,
    pub(super) label: Label,
    pub(super) source: String,
    pub(super) home: Home,
}

impl Saver {
    /// `None` unless the game came from a link, and that is still known.
    pub fn rereading(&self, game: &Game, home: &Home) -> Option<Rereading> {
        let source = self.label.source()?.to_owned();
        Some(Rereading {
            saved: Arc::clone(game.original()),
            label: self.label.clone(),
            source,
            home: home.clone(),
        })
    }
}

impl Rereading {
    pub fn run(self, fetch: Fetch) -> Result<Option<NewReading>, SourceError> {
        let Self { saved, label: own, source, home } = self;
        let puzzle = home.load(&source, fetch)?;
        let label = Label::new(&puzzle, Some(&source));
        let is_corrected = !Sought::new(&puzzle, &label).is_same_as(&saved, &own);
        // The source is a file, so a different puzzle means that another link was put in it.
        if is_corrected && Path::new(&source).exists() {
            return Ok(None);
        }
        let label = Label { origin: None, ..label }.after(&own);
        let reading = NewReading::of(&saved, Arc::new(puzzle), label);
        Ok(reading.map(|reading| NewReading {
            is_corrected,
            is_taught_anew: reading.is_taught_anew && !is_corrected,
            ..reading
        }))
    }
}
