//! The thread that turns pictures into tiles.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, thread};

use ratatui::layout::Rect;
use rustc_hash::FxHashMap;
use tiny_skia::IntRect;

use super::{CharacterSize, Graphics, Inset, Tile};
use crate::picture::{Raster, Viewport};
use crate::ui::Event;

pub struct Order {
    pub graphics: Graphics,
    pub inset: Inset,
    /// Where tiles are wanted.
    pub places: Vec<Rect>,
}

/// Every tile of an order. One whose pixels have not changed is the same `Arc` as before.
pub struct Painted {
    pub graphics: Graphics,
    pub area: Rect,
    pub tiles: Vec<Arc<Tile>>,
}

/// It skips to the newest order, but finishes each that it starts, so a held key still shows.
pub struct Painter {
    orders: Sender<Order>,
    finished: Receiver<Painted>,
}

impl Painter {
    pub fn new(events: Sender<Event>) -> io::Result<Self> {
        let ((orders, queue), (done, finished)) = (mpsc::channel(), mpsc::channel());
        let serve = move || {
            let mut easel = Easel::default();
            while let Ok(oldest) = queue.recv() {
                let _ = done.send(easel.paint(&queue.try_iter().last().unwrap_or(oldest)));
                let _ = events.send(Event::Painted);
            }
        };
        thread::Builder::new().name("painter".to_owned()).spawn(serve)?;
        Ok(Self { orders, finished })
    }

    pub fn ask(&self, order: Order) {
        // This fails only once the thread has panicked, which is reported where it happens.
        let _ = self.orders.send(order);
    }

    /// The latest order that is done, once.
    pub fn collect(&self) -> Option<Painted> {
        self.finished.try_iter().last()
    }
}

/// What the last order left, which the next mostly shares.
#[derive(Default)]
pub(super) struct Easel {
    setting: Option<(Graphics, Rect, Viewport)>,
    raster: Option<Raster>,
    tiles: FxHashMap<Rect, Arc<Tile>>,
}

impl Easel {
    pub fn paint(&mut self, Order { graphics, inset, places }: &Order) -> Painted {
        let setting = Some((*graphics, inset.area, inset.viewport));
        if std::mem::replace(&mut self.setting, setting) != setting {
            (self.raster, self.tiles) = (Raster::new(inset.viewport), FxHashMap::default());
        }
        let changed = self.raster.as_mut().map(|it| it.update(&inset.picture)).unwrap_or_default();
        let tile = |&place: &Rect| {
            let bounds = in_pixels(place, inset.area, graphics.character)?;
            let is_touched = changed.iter().any(|patch| patch.intersect(&bounds).is_some());
            let before = self.tiles.remove(&place);
            if before.is_some() && !is_touched {
                return before;
            }
            let pixels = self.raster.as_ref()?.pixmap().clone_rect(bounds)?;
            let same = before.filter(|tile| tile.pixels == pixels);
            Some(same.unwrap_or_else(|| Arc::new(Tile::new(place, pixels, graphics.protocol))))
        };
        let tiles: Vec<Arc<Tile>> = places.iter().filter_map(tile).collect();
        self.tiles = tiles.iter().map(|tile| (tile.place, Arc::clone(tile))).collect();
        Painted { graphics: *graphics, area: inset.area, tiles }
    }
}

fn in_pixels(place: Rect, area: Rect, character: CharacterSize) -> Option<IntRect> {
    let [x, width] = [place.x - area.x, place.width].map(|it| u32::from(it) * character.width);
    let [y, height] = [place.y - area.y, place.height].map(|it| u32::from(it) * character.height);
    IntRect::from_xywh(x.cast_signed(), y.cast_signed(), width, height)
}
