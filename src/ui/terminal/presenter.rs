//! The thread that knows what the terminal shows, and writes the least that brings it up to date.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::graphics::{Graphics, Inset, Mosaic, Painted, Painter, PixelCanvas};
use super::takeover;
use crate::ui::Event;

/// How long a frame's text is held for its picture, so that the two appear together.
const LONGEST_HOLD: Duration = Duration::from_millis(40);
/// How many frames may pile up behind a terminal that has stopped reading.
const LONGEST_QUEUE: usize = 64;

pub struct Presenter {
    painter: Painter,
    messages: SyncSender<Message>,
}

enum Message {
    Frame(Frame),
    Painted(Painted),
    Forget,
}

struct Frame {
    text: Buffer,
    graphics: Option<Graphics>,
    /// The area of the frame's picture, if it has one.
    inset: Option<Rect>,
}

impl Presenter {
    /// Sends [`Event::Quit`] to `events` if the terminal can no longer be written to.
    pub fn new(events: Sender<Event>) -> io::Result<Self> {
        let (messages, queue) = mpsc::sync_channel(LONGEST_QUEUE);
        let serve = move || {
            let _ = Writer::default().serve(&queue);
            let _ = events.send(Event::Quit);
        };
        thread::Builder::new().name("screen".to_owned()).spawn(serve)?;
        let sender = messages.clone();
        let painter = Painter::new(move |painted| drop(sender.send(Message::Painted(painted))))?;
        Ok(Self { painter, messages })
    }

    /// Has the next frame written whole, as the terminal might be showing anything.
    pub fn forget(&self) {
        let _ = self.messages.send(Message::Forget);
    }

    /// Takes a frame, in place of any that is not written yet.
    pub fn show(&self, text: Buffer, inset: Option<Inset>, graphics: Option<Graphics>) {
        let frame = Frame { text, graphics, inset: inset.as_ref().map(|inset| inset.area) };
        let _ = self.messages.send(Message::Frame(frame));
        if let Some((inset, graphics)) = inset.zip(graphics) {
            self.painter.paint(inset, graphics.character);
        }
    }
}

#[derive(Default)]
struct Writer {
    shown: Option<Frame>,
    /// The frame to write next, and its deadline.
    held: Option<(Frame, Instant)>,
    canvas: Option<PixelCanvas>,
    mosaic: Mosaic,
}

impl Writer {
    fn serve(&mut self, queue: &Receiver<Message>) -> io::Result<()> {
        loop {
            let due = self.held.as_ref().map(|(_, due)| *due);
            let patience =
                due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            let first = match queue.recv_timeout(patience) {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                other => other.ok(),
            };
            for message in first.into_iter().chain(queue.try_iter().take(LONGEST_QUEUE)) {
                self.receive(message);
            }
            if self.held.as_ref().is_none_or(|(_, due)| *due <= Instant::now()) {
                self.write()?;
            }
        }
    }

    fn receive(&mut self, message: Message) {
        let now = Instant::now();
        match message {
            Message::Forget => (self.shown, self.held) = (None, None),
            Message::Frame(frame) => {
                let due = now + if frame.inset.is_some() { LONGEST_HOLD } else { Duration::ZERO };
                let due = self.held.take().map_or(due, |(_, earlier)| earlier.min(due));
                self.held = Some((frame, due));
            }
            Message::Painted(Painted { area, character, patches }) => {
                self.held.iter_mut().for_each(|(_, due)| *due = now);
                self.canvas.take_if(|canvas| (canvas.area, canvas.character) != (area, character));
                let canvas = self.canvas.get_or_insert_with(|| {
                    self.mosaic.spoil_all();
                    PixelCanvas::new(area, character)
                });
                patches.iter().for_each(|patch| canvas.apply(patch, |at| self.mosaic.spoil(at)));
            }
        }
    }

    /// Writes one synchronised update, if there is a new frame or any new pixel.
    fn write(&mut self) -> io::Result<()> {
        let mut out = Vec::new();
        queue!(out, BeginSynchronizedUpdate)?;
        let (held, had_lasting_tiles) = (self.held.take(), self.mosaic.has_lasting_tiles());
        let is_new = held.is_some();
        if let Some((frame, _)) = held {
            self.write_text(frame, &mut out)?;
        }
        let Some(Frame { text, graphics, inset }) = &self.shown else { return Ok(()) };
        let is_for_frame = |(canvas, graphics): &(&PixelCanvas, Graphics)| {
            Some(canvas.area) == *inset && canvas.character == graphics.character
        };
        let tiles =
            self.mosaic.update(text, self.canvas.as_ref().zip(*graphics).filter(is_for_frame));
        if !is_new && tiles.is_empty() {
            return Ok(());
        }
        out.write_all(tiles.as_bytes())?;
        queue!(out, EndSynchronizedUpdate)?;
        takeover::write(&out, had_lasting_tiles || self.mosaic.has_lasting_tiles())
    }

    fn write_text(&mut self, frame: Frame, out: &mut Vec<u8>) -> io::Result<()> {
        let before = match self.shown.take() {
            Some(it) if (it.text.area, it.graphics) == (frame.text.area, frame.graphics) => it.text,
            _ => {
                out.write_all(self.mosaic.clear().as_bytes())?;
                queue!(out, Clear(ClearType::All))?;
                Buffer::empty(frame.text.area)
            }
        };
        let changes = before.diff_iter(&frame.text);
        let changes = changes.inspect(|&(x, y, _)| self.mosaic.spoil(Position { x, y }));
        CrosstermBackend::new(out).draw(changes)?;
        self.shown = Some(frame);
        Ok(())
    }
}
