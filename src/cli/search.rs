//! Running a search with a time limit and a sign of progress.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{HumanCount, ProgressBar};

use crate::api;
use crate::solver::Stop;

const TICK: Duration = Duration::from_millis(250);

#[derive(Args)]
pub struct Patience {
    /// Give up after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    duration.ok_or("give a number of seconds, as 30 or 0.5")
}

impl Patience {
    pub fn of(timeout: Option<Duration>) -> Self {
        Self { timeout }
    }

    /// Runs `search`, and says on a terminal what it is `doing` if that takes more than a moment.
    pub fn search<T>(&self, doing: &str, search: impl FnOnce(&Stop) -> T) -> T {
        self.search_in_stages(doing, |stop, _| search(stop))
    }

    /// The same for a search that sends word of each stage that it reaches.
    pub fn search_in_stages<T>(
        &self,
        doing: &str,
        search: impl FnOnce(&Stop, Sender<String>) -> T,
    ) -> T {
        let stop = &api::stop(self.timeout);
        thread::scope(|scope| {
            let (sender, stages) = mpsc::channel();
            // Dropping the last sender is what ends the spinner.
            let _running = sender.clone();
            if io::stderr().is_terminal() {
                scope.spawn(move || show_progress(doing, stop, &stages));
            } else {
                drop(stages);
            }
            search(stop, sender)
        })
    }
}

fn show_progress(doing: &str, stop: &Stop, stages: &Receiver<String>) {
    let (start, spinner, mut stage) = (Instant::now(), ProgressBar::new_spinner(), None);
    loop {
        match stages.recv_timeout(TICK) {
            Ok(reached) => stage = Some(format!(", {reached}")),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return spinner.finish_and_clear(),
        }
        if start.elapsed() >= TICK {
            let detail = stage.clone().unwrap_or_else(|| counts(stop));
            spinner.set_message(format!("{doing}: {} s{detail}", start.elapsed().as_secs()));
            spinner.tick();
        }
    }
}

fn counts(stop: &Stop) -> String {
    let counts = [("dead ends", stop.dead_ends()), ("solutions", stop.solutions())];
    let begun = counts.into_iter().filter(|&(_, count)| count > 0);
    begun.map(|(name, count)| format!(", {name}: {}", HumanCount(count))).collect()
}
