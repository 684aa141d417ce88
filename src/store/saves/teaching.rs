//! Teaching the puzzle of a game that is being played.

use std::io;

use super::Saver;
use super::offer::{NewReading, Rereading};
use crate::puzzle::{Fingerprint, Puzzle};
use crate::recognition::teaching::{self, Examination};
use crate::solver::Stop;
use crate::store::assistant::{Assistant, AssistantError, TEST_PATIENCE};
use crate::store::short_link::Fetch;
use crate::store::source::{self, SourceError};

#[derive(Debug, thiserror::Error)]
pub enum TeachingError {
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error(transparent)]
    Assistant(#[from] AssistantError),
    #[error("cannot keep the rules: {0}")]
    Disk(#[from] io::Error),
    #[error("this game's link no longer holds its puzzle")]
    NoLink,
}

/// What the player wants done about the taught rules.
pub enum TeachingJob {
    Try(String),
    Ask(Assistant, Box<dyn FnMut(String) + Send>),
    Forget,
}

/// What came of a [`TeachingJob`].
pub struct TeachingResult {
    /// `None` after forgetting.
    pub examination: Option<Examination>,
    /// The game's puzzle as read afresh, if the job changed it.
    pub reading: Option<NewReading>,
}

impl Saver {
    pub fn has_link(&self) -> bool {
        self.label.published().is_some()
    }
}

impl Rereading {
    /// The answer that was last kept for the link.
    pub fn taught_answer(&self) -> Option<String> {
        self.home.taught_answer(self.label.published()?)
    }

    /// Carries out `job`. This waits for the solver and the assistant, so run it on another thread.
    pub fn teach(self, job: TeachingJob, stop: &Stop) -> Result<TeachingResult, TeachingError> {
        let base: Puzzle = source::load_with(&self.source, Fetch::IfNeeded)?;
        let is_own = |link: &Fingerprint| self.label.published().is_none_or(|own| own == *link);
        let link = base.published.filter(is_own).ok_or(TeachingError::NoLink)?;
        let examined = match job {
            TeachingJob::Try(answer) => {
                let stop = stop.within(TEST_PATIENCE);
                let examination = teaching::examine(&base, &answer, "your rules", &stop);
                Some((answer, examination))
            }
            TeachingJob::Ask(assistant, progress) => Some(assistant.teach(&base, stop, progress)?),
            TeachingJob::Forget => None,
        };
        match &examined {
            // The player has called it off.
            _ if stop.is_due() => {}
            Some((answer, Examination { taught: Some(taught), .. })) => {
                self.home.keep_taught(link, answer, taught)?;
            }
            Some(_) => {}
            None => _ = self.home.forget_taught(link)?,
        }
        let examination = examined.map(|(_, examination)| examination);
        Ok(TeachingResult { examination, reading: self.run(Fetch::Never)? })
    }
}
