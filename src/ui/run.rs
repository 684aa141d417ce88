//! The loop: wait for events, handle all that have come, draw one frame.

use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::{execute, queue};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::terminal::Takeover;
use super::{App, Event, Flow};
use crate::puzzle::Puzzle;
use crate::store::Home;

/// The longest that a flood of events may hold back a frame.
const LONGEST_BATCH: Duration = Duration::from_millis(50);
/// Enough for most frames to reach the terminal in one write.
const FRAME_BYTES: usize = 1 << 16;

/// What the player sees first.
pub enum Start {
    Library,
    /// `origin` is the file, link or bundled name that the puzzle came from.
    Puzzle {
        puzzle: Arc<Puzzle>,
        origin: Option<String>,
    },
}

/// Plays until the player leaves, then says on standard error what could not be saved.
pub fn run(home: Home, start: Start) -> io::Result<()> {
    Takeover::vet()?;
    let (sender, events) = mpsc::channel();
    let waker = sender.clone();
    let mut app = App::new(home, start, Arc::new(move || drop(waker.send(Event::Wake))));
    let takeover = Takeover::new(&sender);
    let outcome = takeover.and_then(|mut takeover| serve(&mut app, &events, &mut takeover));
    if let Some(trouble) = app.close() {
        // Standard error may have gone with the terminal, and `eprintln!` would panic.
        let _ = writeln!(io::stderr(), "nonomino: {trouble}");
    }
    outcome
}

fn serve(app: &mut App, events: &Receiver<Event>, takeover: &mut Takeover) -> io::Result<()> {
    let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
    // Its drop would panic on a terminal that has gone, and `takeover` shows the cursor anyway.
    let mut terminal = ManuallyDrop::new(Terminal::new(backend)?);
    if !takeover.take(events)? {
        return Ok(());
    }
    while takeover.is_in_force() {
        takeover.set_mouse(app.wants_mouse())?;
        queue!(terminal.backend_mut(), BeginSynchronizedUpdate)?;
        terminal.draw(|frame| app.draw(frame.buffer_mut()))?;
        execute!(terminal.backend_mut(), EndSynchronizedUpdate)?;
        let goes_on = match handle_batch(app, events) {
            Flow::Idle | Flow::Draw => continue,
            Flow::Redraw => takeover.take(events)?,
            Flow::Suspend => app.while_paused(|| takeover.suspend(events))?,
            Flow::Quit => break,
        };
        if !goes_on {
            return Ok(());
        }
        // Unlike `clear`, this does not ask the terminal where its cursor is.
        let size = terminal.size()?;
        terminal.resize(size.into())?;
    }
    if takeover.is_in_force() { Ok(()) } else { Err(io::Error::other("stopped by a bug")) }
}

/// Waits until something needs a frame, and takes whatever else has come by then too.
fn handle_batch(app: &mut App, events: &Receiver<Event>) -> Flow {
    let mut flow = Flow::Idle;
    while flow == Flow::Idle {
        let patience = app.next_tick().unwrap_or(Duration::MAX);
        flow = app.handle(events.recv_timeout(patience).unwrap_or(Event::Wake));
    }
    let began = Instant::now();
    while flow == Flow::Draw
        && began.elapsed() < LONGEST_BATCH
        && let Ok(event) = events.try_recv()
    {
        flow = flow.max(app.handle(event));
    }
    flow
}
