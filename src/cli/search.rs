//! Running a search with a time limit and a sign of progress.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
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
    /// Runs `search`, and says on a terminal what it is `doing` if that takes more than a moment.
    pub fn search<T>(&self, doing: &str, search: impl FnOnce(&Stop) -> T) -> T {
        let stop = &api::stop(self.timeout);
        thread::scope(|scope| {
            let (_running, ended) = mpsc::channel();
            if io::stderr().is_terminal() {
                scope.spawn(move || show_progress(doing, stop, &ended));
            }
            search(stop)
        })
    }
}

fn show_progress(doing: &str, stop: &Stop, ended: &Receiver<()>) {
    let (start, spinner) = (Instant::now(), ProgressBar::new_spinner());
    while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        let mut message = format!("{doing}: {} s", start.elapsed().as_secs());
        for (name, count) in [("dead ends", stop.dead_ends()), ("solutions", stop.solutions())] {
            if count > 0 {
                message += &format!(", {name}: {}", HumanCount(count));
            }
        }
        spinner.set_message(message);
        spinner.tick();
    }
    spinner.finish_and_clear();
}
