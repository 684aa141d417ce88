//! The real program in a pseudo-terminal, and what its screen shows.

#![allow(unsafe_code, reason = "a child is given its terminal between fork and exec")]

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::BorrowedFd;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use portable_pty::{PtySize, native_pty_system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::OFlags;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, ioctl_tiocsctty, kill_process, setsid, waitid,
};
use rustix::termios::{Winsize, tcgetattr, tcgetpgrp, tcsetwinsize};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_nonomino");

/// Every frame ends its synchronised update with this.
const FRAME_END: &[u8] = b"\x1b[?2026l";

/// The last of the questions that the program asks of a terminal.
const LAST_QUESTION: &[u8] = b"\x1b[c";

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// `program`, with all its files in `home` and nothing from the caller's environment.
pub fn command(program: impl AsRef<Path>, home: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    command.env_clear().env("NONOMINO_HOME", home).env("TMPDIR", home);
    command.envs([("TERM", "xterm-256color"), ("LANG", "C.UTF-8")]);
    command
}

pub struct Terminal {
    /// `None` once the window is closed.
    master: Option<File>,
    parser: vt100::Parser,
    frames: usize,
    /// All that the program has printed.
    pub printed: Vec<u8>,
    /// What it answers to those questions.
    pub answers: &'static str,
    child: Child,
    original_modes: String,
}

impl Terminal {
    /// Runs `command` in a window of this size. Only a `controlling` terminal sends SIGHUP.
    pub fn run(mut command: Command, (cols, rows): (u16, u16), controlling: bool) -> Self {
        let size = PtySize { rows, cols, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        // SAFETY: `pair` keeps the descriptor open until after it is duplicated.
        let master = unsafe { BorrowedFd::borrow_raw(pair.master.as_raw_fd().unwrap()) };
        let master = File::from(master.try_clone_to_owned().unwrap());
        let slave = || {
            let mut options = File::options();
            options.read(true).write(true).custom_flags(OFlags::NOCTTY.bits().cast_signed());
            options.open(pair.master.tty_name().unwrap()).unwrap()
        };
        let attach = move || {
            setsid()?;
            if controlling {
                ioctl_tiocsctty(rustix::stdio::stdin())?;
            }
            Ok(())
        };
        // SAFETY: `attach` makes two system calls, and neither allocates nor locks.
        unsafe { command.stdin(slave()).stdout(slave()).stderr(slave()).pre_exec(attach) };
        Self {
            original_modes: modes(&master),
            master: Some(master),
            parser: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            frames: 0,
            printed: Vec::new(),
            answers: "\x1b[?62c",
            child: command.spawn().unwrap(),
        }
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// How many frames have ended.
    pub fn frames(&self) -> usize {
        self.frames
    }

    pub fn is_between_frames(&self) -> bool {
        self.printed.ends_with(FRAME_END)
    }

    /// Reads between keys, since the program stops listening while its output is not taken.
    pub fn press(&mut self, keys: &str) {
        for keys in keys.as_bytes().chunks(256) {
            self.master.as_ref().unwrap().write_all(keys).unwrap();
            self.read(Duration::ZERO);
        }
    }

    /// Takes in what the program prints within `patience`. Returns whether there was anything.
    pub fn read(&mut self, patience: Duration) -> bool {
        let mut bytes = [0; 1 << 14];
        let length = self.master.as_ref().and_then(|mut master| {
            let patience = Timespec::try_from(patience).unwrap();
            let ready = poll(&mut [PollFd::new(&master, PollFlags::IN)], Some(&patience));
            if ready == Ok(1) { master.read(&mut bytes).ok() } else { Some(0) }
        });
        match length {
            Some(length) => self.take_in(&bytes[..length]),
            None => std::thread::sleep(patience),
        }
        length.is_some_and(|length| length > 0)
    }

    fn take_in(&mut self, bytes: &[u8]) {
        self.parser.process(bytes);
        for &byte in bytes {
            self.printed.push(byte);
            self.frames += usize::from(self.is_between_frames());
            if self.printed.ends_with(LAST_QUESTION) {
                self.master.as_ref().unwrap().write_all(self.answers.as_bytes()).unwrap();
            }
        }
    }

    /// Keeps the screen up to date until `found` gives something.
    #[track_caller]
    pub fn wait<T>(&mut self, what: &str, mut found: impl FnMut(&mut Self) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let has_ended = self.child.try_wait().unwrap().is_some();
            while has_ended && self.read(Duration::ZERO) {}
            if let Some(found) = found(self) {
                return found;
            }
            let has_hope = !has_ended && Instant::now() < deadline;
            assert!(has_hope, "no {what} in:\n{}", self.screen().contents());
            self.read(Duration::from_millis(5));
        }
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        self.wait(what, |terminal| holds(terminal).then_some(()));
    }

    /// How often the program has printed `sequence`.
    pub fn count(&self, sequence: &str) -> usize {
        String::from_utf8_lossy(&self.printed).matches(sequence).count()
    }

    pub fn shows(&self, text: &str) -> bool {
        let words = self.screen().contents().to_lowercase();
        words.contains(&text.to_lowercase())
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(&format!("`{text}`"), |terminal| terminal.shows(text));
    }

    /// Waits for `text`, and for the rest of its frame.
    #[track_caller]
    pub fn wait_for_frame_with(&mut self, text: &str) {
        let is_drawn = |terminal: &mut Self| terminal.is_between_frames() && terminal.shows(text);
        self.wait_until(&format!("`{text}`"), is_drawn);
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let status = self.wait("exit", |terminal| terminal.child.try_wait().unwrap());
        while self.read(Duration::ZERO) {}
        status
    }

    #[track_caller]
    pub fn quit(&mut self) -> ExitStatus {
        self.press("\x03");
        self.wait_for_exit()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    /// Signals the job that a shell is running.
    pub fn signal_foreground(&self, signal: Signal) {
        kill_process(tcgetpgrp(self.master.as_ref().unwrap()).unwrap(), signal).unwrap();
    }

    pub fn is_stopped(&self) -> bool {
        let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        waitid(WaitId::Pid(self.pid()), options).unwrap().is_some()
    }

    pub fn resize(&mut self, (cols, rows): (u16, u16)) {
        self.parser = vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0);
        let size = Winsize { ws_row: rows, ws_col: cols, ws_xpixel: 0, ws_ypixel: 0 };
        tcsetwinsize(self.master.as_ref().unwrap(), size).unwrap();
    }

    pub fn close_window(&mut self) {
        self.master = None;
    }

    /// Whether a shell would find the terminal as it left it.
    pub fn is_as_found(&self) -> bool {
        let screen = self.screen();
        self.master.as_ref().is_some_and(|master| modes(master) == self.original_modes)
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

fn modes(terminal: &File) -> String {
    let modes = tcgetattr(terminal).unwrap();
    format!("{:?}", (modes.input_modes, modes.output_modes, modes.local_modes))
}
