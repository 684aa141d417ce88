//! An area in pixels that is filled with one colour.

use std::cell::OnceCell;

use tiny_skia::{Color, FillRule, IntRect, Mask, Paint, Path, Pixmap, Transform};

use crate::colour::Colour;

pub struct Coat {
    path: Path,
    colour: Colour,
    pub bounds: IntRect,
    spans: OnceCell<Vec<Span>>,
}

/// Pixels side by side that a coat covers equally.
struct Span {
    y: i32,
    x: i32,
    length: u16,
    /// The coat's opacity here.
    alpha: u8,
}

impl Coat {
    pub fn new(path: Path, colour: Colour) -> Option<Self> {
        let bounds = path.bounds().outset(0.5, 0.5)?.round_out()?;
        Some(Self { path, colour, bounds, spans: OnceCell::new() })
    }

    /// Paints the part of the coat that lies in `patch`. `pixels` holds just that patch.
    pub fn paint(&self, patch: IntRect, pixels: &mut Pixmap) {
        let Colour { red, green, blue, alpha } = self.colour;
        let mut paint = Paint::default();
        paint.set_color(Color::from_rgba8(red, green, blue, alpha));
        pixels.fill_path(&self.path, &paint, FillRule::Winding, from_corner_of(patch), None);
    }

    /// Like [`Self::paint`], but caches which pixels it covers, so later calls are much quicker.
    pub fn stamp(&self, patch: IntRect, pixels: &mut Pixmap) {
        let spans = self.spans.get_or_init(|| self.trace());
        let first = spans.partition_point(|span| span.y < patch.top());
        let colour = [self.colour.red, self.colour.green, self.colour.blue, u8::MAX];
        let pixels: &mut [[u8; 4]] = pixels.data_mut().as_chunks_mut().0;
        for span in spans[first..].iter().take_while(|span| span.y < patch.bottom()) {
            let row = (span.y - patch.top()) as usize * patch.width() as usize;
            let index =
                |x: i32| row + (x.clamp(patch.left(), patch.right()) - patch.left()) as usize;
            let covered = &mut pixels[index(span.x)..index(span.x + i32::from(span.length))];
            for alike in covered.chunk_by_mut(<[u8; 4]>::eq) {
                alike.fill(blend(alike[0], colour, span.alpha));
            }
        }
    }

    fn trace(&self) -> Vec<Span> {
        let (bounds, mut spans) = (self.bounds, Vec::new());
        let Some(mut mask) = Mask::new(bounds.width(), bounds.height()) else { return spans };
        mask.fill_path(&self.path, FillRule::Winding, true, from_corner_of(bounds));
        for (y, row) in (bounds.top()..).zip(mask.data().chunks(bounds.width() as usize)) {
            let mut x = bounds.left();
            for alike in row.chunk_by(u8::eq) {
                let (length, alpha) = (alike.len() as u16, mix(0, self.colour.alpha, alike[0]));
                spans.extend((alpha > 0).then_some(Span { y, x, length, alpha }));
                x += i32::from(length);
            }
        }
        spans
    }
}

fn from_corner_of(area: IntRect) -> Transform {
    Transform::from_translate(-area.x() as f32, -area.y() as f32)
}

fn blend(under: [u8; 4], over: [u8; 4], alpha: u8) -> [u8; 4] {
    std::array::from_fn(|part| mix(under[part], over[part], alpha))
}

fn mix(from: u8, to: u8, share: u8) -> u8 {
    let [from, to, share] = [from as u16, to as u16, share as u16];
    ((from * (255 - share) + to * share + 127) / 255) as u8
}
