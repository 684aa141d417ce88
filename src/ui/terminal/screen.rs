//! What the terminal shows, and the least output that brings it up to date.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graphics::{Graphics, Inset, Order, Painter, Protocol, Tile, kitty};
use crate::ui::Event;

/// How long a frame's text is held for its picture, so that the two appear together.
const LONGEST_HOLD: Duration = Duration::from_millis(40);

pub struct Screen {
    painter: Painter,
    graphics: Option<Graphics>,
    /// `None` when the terminal might be showing anything.
    text: Option<Buffer>,
    tiles: FxHashMap<Rect, Arc<Tile>>,
    /// Whether there are images of kitty's protocol, which writing over does not remove.
    has_lasting_images: bool,
    /// The text of a frame that is not written yet, and when it must be.
    held: Option<(Buffer, Instant)>,
    /// Where the newest frame has its picture, and the tiles of that.
    area: Rect,
    places: FxHashSet<Rect>,
}

impl Screen {
    pub fn new(events: Sender<Event>) -> io::Result<Self> {
        Ok(Self {
            painter: Painter::new(events)?,
            graphics: None,
            text: None,
            tiles: FxHashMap::default(),
            has_lasting_images: false,
            held: None,
            area: Rect::ZERO,
            places: FxHashSet::default(),
        })
    }

    /// Has the next frame written whole.
    pub fn forget(&mut self) {
        (self.text, self.held) = (None, None);
    }

    /// Takes a frame, in place of any that is still held.
    pub fn show(&mut self, text: Buffer, inset: Option<Inset>, graphics: Option<Graphics>) {
        let is_resized = self.text.as_ref().is_some_and(|shown| shown.area != text.area);
        if std::mem::replace(&mut self.graphics, graphics) != graphics || is_resized {
            self.forget();
        }
        let mut due = Instant::now();
        self.places.clear();
        if let Some((inset, graphics)) = inset.zip(graphics) {
            let places = graphics.places(inset.area, &text);
            self.places.extend(&places);
            self.area = inset.area;
            self.painter.ask(Order { graphics, inset, places });
            due = self.held.take().map_or(due + LONGEST_HOLD, |(_, earlier)| earlier);
        }
        self.held = Some((text, due));
    }

    /// How soon there is output, even if the painter has not finished.
    pub fn patience(&self) -> Option<Duration> {
        self.held.as_ref().map(|(_, due)| due.saturating_duration_since(Instant::now()))
    }

    /// What is ready to be written, as one synchronised update.
    pub fn output(&mut self) -> io::Result<Option<Vec<u8>>> {
        let painted = self.painter.collect();
        let painted =
            painted.filter(|it| Some(it.graphics) == self.graphics && it.area == self.area);
        let held = self.held.take_if(|(_, due)| painted.is_some() || *due <= Instant::now());
        if held.is_none() && (painted.is_none() || self.text.is_none()) {
            return Ok(None);
        }
        let mut out = Vec::new();
        queue!(out, BeginSynchronizedUpdate)?;
        if let Some((text, _)) = held {
            self.write_text(text, &mut out)?;
        }
        if let Some(painted) = painted {
            self.write_tiles(painted.tiles, painted.graphics, &mut out);
        }
        queue!(out, EndSynchronizedUpdate)?;
        Ok(Some(out))
    }

    pub fn has_lasting_images(&self) -> bool {
        self.has_lasting_images
    }

    fn write_text(&mut self, text: Buffer, out: &mut Vec<u8>) -> io::Result<()> {
        let shown = match self.text.take() {
            Some(shown) => shown,
            None => self.clear(out).map(|()| Buffer::empty(text.area))?,
        };
        let changes = shown.diff(&text);
        let is_lost = |place: &Rect| {
            !self.places.contains(place)
                || changes.iter().any(|&(x, y, _)| place.contains((x, y).into()))
        };
        for (place, _) in self.tiles.extract_if(|place, _| is_lost(place)) {
            if self.has_lasting_images {
                out.write_all(kitty::delete(place).as_bytes())?;
            }
        }
        CrosstermBackend::new(out).draw(changes.into_iter())?;
        self.text = Some(text);
        Ok(())
    }

    fn clear(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        self.tiles.clear();
        if std::mem::take(&mut self.has_lasting_images) {
            out.write_all(kitty::DELETE_ALL.as_bytes())?;
        }
        queue!(out, Clear(ClearType::All))
    }

    fn write_tiles(&mut self, mut tiles: Vec<Arc<Tile>>, graphics: Graphics, out: &mut Vec<u8>) {
        // They may be those of an earlier frame, which had no dialog yet.
        tiles.retain(|tile| self.places.contains(&tile.place));
        let is_shown = |tile: &Arc<Tile>| {
            self.tiles.get(&tile.place).is_some_and(|shown| Arc::ptr_eq(shown, tile))
        };
        if !graphics.is_forgetful || tiles.iter().all(is_shown) {
            tiles.retain(|tile| !is_shown(tile));
        }
        for tile in tiles {
            self.has_lasting_images = graphics.protocol == Protocol::Kitty;
            out.extend(tile.sequence.as_bytes());
            self.tiles.insert(tile.place, tile);
        }
    }
}
