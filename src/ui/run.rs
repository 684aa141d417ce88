//! The loop: wait for events, handle all that have come, draw one frame.

use std::io::{self, Write};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::terminal::Terminal;
use super::{App, Event, Flow, Start};
use crate::store::Home;

/// The longest that a flood of events may hold back a frame.
const LONGEST_BATCH: Duration = Duration::from_millis(50);

/// Plays until the player leaves, then says on standard error what could not be saved.
pub fn run(home: Home, start: Start) -> io::Result<()> {
    Terminal::vet()?;
    let (sender, events) = mpsc::channel();
    let waker = sender.clone();
    let mut app = App::new(home, start, Arc::new(move || drop(waker.send(Event::Wake))));
    let outcome = Terminal::new(sender, events).and_then(|terminal| serve(&mut app, terminal));
    if let Some(trouble) = app.close() {
        // Standard error may have gone with the terminal, and `eprintln!` would panic.
        let _ = writeln!(io::stderr(), "nonomino: {trouble}");
    }
    outcome
}

fn serve(app: &mut App, mut terminal: Terminal) -> io::Result<()> {
    let mut flow = Flow::Redraw;
    loop {
        let goes_on = match flow {
            Flow::Idle | Flow::Draw => true,
            Flow::Redraw => terminal.take()?,
            Flow::Lend => {
                terminal.lend(|| app.run_external_editor());
                flow = app.handle(Event::Continued);
                continue;
            }
            Flow::Suspend => {
                let mut goes_on = Ok(true);
                app.while_away(&mut || goes_on = terminal.suspend());
                goes_on?
            }
            Flow::Quit => false,
            Flow::Crash => return Err(io::Error::other("stopped by a bug")),
        };
        if !goes_on {
            return Ok(());
        }
        let (wish, wants_mouse) = (app.wanted_graphics(), app.wants_mouse());
        terminal.draw(wish, wants_mouse, |buffer, character| app.draw(buffer, character))?;
        flow = handle_batch(app, &mut terminal);
    }
}

/// Waits until something needs a frame, and takes whatever else has come by then too.
fn handle_batch(app: &mut App, terminal: &mut Terminal) -> Flow {
    let mut flow = Flow::Idle;
    while flow == Flow::Idle {
        let patience = app.next_tick().unwrap_or(Duration::MAX);
        flow = app.handle(terminal.next_event(patience).unwrap_or(Event::Wake));
    }
    let began = Instant::now();
    while flow == Flow::Draw
        && began.elapsed() < LONGEST_BATCH
        && let Some(event) = terminal.next_event(Duration::ZERO)
    {
        flow = flow.max(app.handle(event));
    }
    flow
}
