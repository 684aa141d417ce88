//! Having the user's own command write a puzzle's rules.
//!
//! The command line is the user's and nothing is added to it. The puzzle reaches the command on
//! standard input alone, and the reply is only ever read as rules.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::Duration;

use crate::formats::native::MAX_FILE_BYTES;
use crate::formats::text::{printable, with_plain_lines};
use crate::puzzle::Puzzle;
use crate::recognition::teaching::{self, Examination, Outcome, Secrecy};
use crate::solver::Stop;

pub const ROUNDS: usize = 3;
/// How long a command may take over one reply, unless the user says.
pub const REPLY_PATIENCE: Duration = Duration::from_secs(600);
/// How long an answer is tested for, unless the user says.
pub const TEST_PATIENCE: Duration = Duration::from_secs(30);

const POLL: Duration = Duration::from_millis(20);
const LONGEST_COMPLAINT: usize = 300;

#[derive(Debug, thiserror::Error)]
pub enum AssistantError {
    #[error("cannot run the assistant: {0}")]
    Io(#[from] io::Error),
    #[error("the assistant failed, with {status}{complaint}")]
    Failed { status: ExitStatus, complaint: String },
    #[error("the assistant did not reply in time")]
    OutOfTime,
    #[error("the assistant was stopped")]
    Stopped,
    #[error("the assistant's reply is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
}

pub struct Assistant {
    /// A line for the shell.
    pub command: String,
    pub reply_patience: Duration,
    pub test_patience: Duration,
}

impl Assistant {
    pub fn new(command: String) -> Self {
        Self { command, reply_patience: REPLY_PATIENCE, test_patience: TEST_PATIENCE }
    }

    /// Asks up to [`ROUNDS`] times and returns the best answer. Each round's question includes the
    /// problems of the earlier answers. `progress` is told what is being done. A failure is an
    /// error only in the first round.
    pub fn teach(
        &self,
        base: &Puzzle,
        stop: &Stop,
        mut progress: impl FnMut(String),
    ) -> Result<(String, Examination), AssistantError> {
        let (brief, mut attempts) = (teaching::brief(base), Vec::new());
        let mut attempt = |round: usize| {
            progress(format!("round {round} of {ROUNDS}, waiting for the assistant"));
            let reply = self.ask(&teaching::brief_again(&brief, &attempts), stop)?;
            progress(format!("round {round} of {ROUNDS}, testing its answer"));
            let answer = teaching::answer_in(&reply).trim_start().to_owned();
            let stop = stop.within(self.test_patience);
            let examination = teaching::examine(base, &answer, "the answer", &stop);
            attempts.push((answer.clone(), examination.problems(Secrecy::KnowsClues)));
            Ok((answer, examination))
        };
        let merit = |(_, it): &(String, Examination)| (it.outcome, it.taught.is_some());
        let mut best = attempt(1)?;
        for round in 2..=ROUNDS {
            if best.1.outcome == Outcome::Complete {
                break;
            }
            let Ok::<_, AssistantError>(next) = attempt(round) else { break };
            best = std::cmp::max_by_key(best, next, merit);
        }
        Ok(best)
    }

    /// Runs the command once. It is given temporary files, not pipes, since a pipe that is full or
    /// never read would block.
    fn ask(&self, question: &str, stop: &Stop) -> Result<String, AssistantError> {
        let [input, reply, complaint] = [(); 3].map(|()| tempfile::tempfile());
        let (mut input, reply, complaint) = (input?, reply?, complaint?);
        input.write_all(question.as_bytes())?;
        input.rewind()?;
        let mut command = shell(&self.command);
        command.stdin(input).stdout(reply.try_clone()?).stderr(complaint.try_clone()?);
        let patience = stop.within(self.reply_patience);
        let mut running = Running(command.spawn()?);
        let status = loop {
            let status = running.0.try_wait()?;
            if reply.metadata()?.len() + complaint.metadata()?.len() > MAX_FILE_BYTES as u64 {
                return Err(AssistantError::TooLarge);
            }
            match status {
                Some(status) => break status,
                None if stop.is_due() => return Err(AssistantError::Stopped),
                None if patience.is_due() => return Err(AssistantError::OutOfTime),
                None => thread::sleep(POLL),
            }
        };
        if status.success() {
            return Ok(text_of(reply)?);
        }
        let last = text_of(complaint)?.trim().lines().last().map(printable);
        let clipped = |line: String| format!(": {line}").chars().take(LONGEST_COMPLAINT).collect();
        Err(AssistantError::Failed { status, complaint: last.map(clipped).unwrap_or_default() })
    }
}

fn text_of(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(with_plain_lines(&String::from_utf8_lossy(&bytes)))
}

#[cfg(unix)]
fn shell(line: &str) -> Command {
    let mut command = Command::new("sh");
    // A group of its own lets us end a whole pipeline, and keeps it off the player's terminal.
    std::os::unix::process::CommandExt::process_group(command.args(["-c", line]), 0);
    command
}

#[cfg(not(unix))]
fn shell(line: &str) -> Command {
    let mut command = Command::new("cmd");
    command.args(["/C", line]);
    command
}

/// A running command, which is killed when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process_group};
                _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            }
            _ = self.0.kill();
            _ = self.0.wait();
        }
    }
}
