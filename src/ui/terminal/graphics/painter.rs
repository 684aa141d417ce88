//! The thread that turns pictures into pixels, however long that takes.

use std::sync::mpsc::{self, Sender};
use std::{io, thread};

use ratatui::layout::Rect;
use tiny_skia::{IntRect, Pixmap};

use super::indexed::Rgba;
use super::{CharacterSize, Inset};
use crate::picture::{Raster, Viewport};

/// The pixels in which a picture differs from the one painted before it. The first picture for an
/// area comes whole.
pub struct Painted {
    pub area: Rect,
    pub character: CharacterSize,
    pub patches: Vec<Patch>,
}

/// A rectangle of a picture's pixels, row by row.
pub struct Patch {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub pixels: Vec<Rgba>,
}

/// A handle on the painting thread. That skips to the newest picture, but finishes each that it
/// starts, so that the board still updates while a key is held.
pub struct Painter {
    insets: Sender<(Inset, CharacterSize)>,
}

impl Painter {
    pub fn new(deliver: impl Fn(Painted) + Send + 'static) -> io::Result<Self> {
        let (insets, queue) = mpsc::channel();
        let serve = move || {
            let mut easel = Easel::default();
            while let Ok(oldest) = queue.recv() {
                let (inset, character) = queue.try_iter().last().unwrap_or(oldest);
                deliver(easel.paint(&inset, character));
            }
        };
        thread::Builder::new().name("painter".to_owned()).spawn(serve)?;
        Ok(Self { insets })
    }

    pub fn paint(&self, inset: Inset, character: CharacterSize) {
        // This fails only once the thread has panicked, which is reported where it happens.
        let _ = self.insets.send((inset, character));
    }
}

/// The last picture's pixels, which the next mostly shares.
#[derive(Default)]
pub(super) struct Easel {
    setting: Option<(Rect, Viewport)>,
    raster: Option<Raster>,
}

impl Easel {
    pub fn paint(&mut self, inset: &Inset, character: CharacterSize) -> Painted {
        let setting = (inset.area, inset.viewport);
        if self.setting.replace(setting) != Some(setting) {
            self.raster = Raster::new(inset.viewport);
        }
        let patches = self.raster.as_mut().map(|raster| {
            let changed = raster.update(&inset.picture);
            changed.into_iter().map(|bounds| Patch::of(raster.pixmap(), bounds)).collect()
        });
        Painted { area: inset.area, character, patches: patches.unwrap_or_default() }
    }
}

impl Patch {
    fn of(pixmap: &Pixmap, bounds: IntRect) -> Self {
        let (left, top, width) =
            (bounds.x() as usize, bounds.y() as usize, bounds.width() as usize);
        let rows = pixmap.data().as_chunks().0.chunks(pixmap.width() as usize).skip(top);
        let rows: Vec<&[Rgba]> =
            rows.take(bounds.height() as usize).map(|row| &row[left..left + width]).collect();
        Self { left, top, width, pixels: rows.concat() }
    }
}
