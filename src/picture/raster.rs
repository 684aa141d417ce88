//! A picture in pixels, of which only what has changed is painted again.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use tiny_skia::{
    Color, IntRect, LineCap, LineJoin, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::coat::Coat;
use super::geometry::Bounds;
use super::outline::{self, Content, Primitive};
use super::{Picture, font};
use crate::colour::Colour;
use crate::puzzle::{Drawing, Form, LineStyle, Point, Rectangle, Segment};

/// How much thicker bold letters are, as a share of the font's size.
const BOLD: f32 = 0.04;
/// Past this many changed rectangles, it is quicker to paint one that holds them all.
const MOST_PATCHES: usize = 64;
/// [`Coat::stamp`] costs memory, so it is used only for coats of up to this many square cells, and
/// only in a picture of at most [`MOST_STAMPED`] coats.
const LARGEST_STAMP: f32 = 16.0;
const MOST_STAMPED: usize = 6000;
/// The most pixels in a PNG. A larger picture gets smaller cells.
const MOST_PIXELS: f32 = 16e6;

/// Where a picture lies in a rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
    /// The pixels to a cell, across and down. Whole numbers keep the grid even.
    pub cell: [f32; 2],
    /// The pixel, as x and y, at the top left corner of r1c1.
    pub origin: [f32; 2],
}

impl Viewport {
    /// The viewport that shows exactly `bounds`, with square cells `cell` pixels wide.
    pub fn around(bounds: Bounds, cell: f32) -> Self {
        let [width, height] =
            [bounds.size().col, bounds.size().row].map(|length| (length * cell).ceil() as u32);
        let origin = [bounds.low.col, bounds.low.row].map(|start| (-start * cell).round());
        Self { width, height, cell: [cell; 2], origin }
    }

    /// Stretches a picture with square cells to our cells' height, and moves it to the origin.
    fn transform(self) -> Transform {
        let [x, y] = self.origin;
        Transform::from_row(1.0, 0.0, 0.0, self.cell[1] / self.cell[0], x, y)
    }
}

pub struct Raster {
    viewport: Viewport,
    pixmap: Pixmap,
    paper: Option<Colour>,
    /// What the pixels show, by each drawing's fingerprint.
    shown: FxHashMap<u64, Vec<Coat>>,
}

impl Raster {
    /// `None` if the viewport has no pixels, or too many.
    pub fn new(viewport: Viewport) -> Option<Self> {
        let pixmap = Pixmap::new(viewport.width, viewport.height)?;
        Some(Self { viewport, pixmap, paper: None, shown: FxHashMap::default() })
    }

    pub fn pixmap(&self) -> &Pixmap {
        &self.pixmap
    }

    /// Shows `picture`, and returns the rectangles in which pixels may have changed.
    pub fn update(&mut self, picture: &Picture) -> Vec<IntRect> {
        let whole = IntRect::from_xywh(0, 0, self.pixmap.width(), self.pixmap.height());
        let is_fresh = self.paper.replace(picture.paper) != Some(picture.paper);
        let mut before = std::mem::take(&mut self.shown);
        before.retain(|_, _| !is_fresh);

        let (mut order, mut changed) = (Vec::new(), Vec::new());
        for drawing in picture.drawings() {
            // A translucent drawing that comes twice is darker, so each copy has its own key.
            let mut key = fingerprint(drawing);
            while self.shown.contains_key(&key) {
                key = key.wrapping_add(1);
            }
            let coats = before.remove(&key).unwrap_or_else(|| {
                let parts = outline::parts(drawing, picture.paper).into_iter();
                let coats: Vec<Coat> = parts.flat_map(|part| self.coats(part)).collect();
                changed.extend(coats.iter().map(|coat| coat.bounds));
                coats
            });
            self.shown.insert(key, coats);
            order.push(key);
        }
        changed.extend(before.values().flatten().map(|coat| coat.bounds));

        let patches = if is_fresh { whole.into_iter().collect() } else { merged(changed) };
        let patches: Vec<IntRect> = patches.iter().filter_map(|it| it.intersect(&whole?)).collect();
        let coats: Vec<&Coat> = order.iter().flat_map(|key| &self.shown[key]).collect();
        let cell = self.viewport.cell[0] * self.viewport.cell[1];
        let largest_stamp = if coats.len() <= MOST_STAMPED { LARGEST_STAMP * cell } else { 0.0 };
        for &patch in &patches {
            let Some(mut fresh) = Pixmap::new(patch.width(), patch.height()) else { continue };
            fresh.fill(skia(picture.paper));
            for coat in coats.iter().filter(|coat| coat.bounds.intersect(&patch).is_some()) {
                match coat.bounds.width() as f32 * coat.bounds.height() as f32 <= largest_stamp {
                    true => coat.stamp(patch, &mut fresh),
                    false => coat.paint(patch, &mut fresh),
                }
            }
            paste(&fresh, patch, &mut self.pixmap);
        }
        patches
    }

    fn coats(&self, Primitive { content, fill, line }: Primitive) -> Vec<Coat> {
        let cell = self.viewport.cell[0];
        let paths = match content {
            Content::Path(segments) => {
                let is_crisp = is_upright(&segments);
                let inside = fill.and_then(|_| path(&segments, cell, is_crisp.then_some(0.0)));
                let edge = line.and_then(|line| stroke(&segments, line, cell, is_crisp));
                vec![inside.zip(fill), edge.zip(line.map(|line| line.colour))]
            }
            Content::Text(text) => {
                let letters = font::outlines(&text);
                let weight = if text.is_bold { BOLD * text.size } else { 0.0 };
                let around = |colour: Colour, thickness: f32| {
                    let line = LineStyle::new(colour, thickness);
                    Some((stroke(&letters, line, cell, false)?, colour))
                };
                let halo = line.and_then(|line| around(line.colour, line.thickness + weight));
                let bold = fill.and_then(|colour| around(colour, weight));
                vec![halo, bold, path(&letters, cell, None).zip(fill)]
            }
        };
        let coat = |(path, colour): (Path, Colour)| {
            Coat::new(path.transform(self.viewport.transform())?, colour)
        };
        paths.into_iter().flatten().filter_map(coat).collect()
    }
}

impl Picture {
    /// A PNG file with `cell` pixels to a cell, or fewer if the picture is huge.
    pub fn png(&self, cell: f32) -> Option<Vec<u8>> {
        let cell = cell.min((MOST_PIXELS / self.bounds.area()).sqrt().floor());
        let mut raster = Raster::new(Viewport::around(self.bounds, cell))?;
        raster.update(self);
        raster.pixmap().encode_png().ok()
    }
}

fn paste(fresh: &Pixmap, patch: IntRect, whole: &mut Pixmap) {
    let (width, left) = (whole.width() as usize, patch.x() as usize);
    let rows = whole.pixels_mut().chunks_mut(width).skip(patch.y() as usize);
    for (row, fresh) in rows.zip(fresh.pixels().chunks(patch.width() as usize)) {
        row[left..left + fresh.len()].copy_from_slice(fresh);
    }
}

fn skia(Colour { red, green, blue, alpha }: Colour) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

/// Whether a path runs only across and down, so that it can keep to whole pixels.
fn is_upright(segments: &[Segment]) -> bool {
    let is_straight = |pair: &[Point]| {
        (pair[0].row - pair[1].row).abs().min((pair[0].col - pair[1].col).abs()) < 1e-4
    };
    !segments.iter().any(|segment| matches!(segment, Segment::Curve(_)))
        && outline::flattened(segments).iter().all(|stroke| stroke.windows(2).all(is_straight))
}

/// A path in pixels. With a `nudge`, each coordinate snaps to a whole number plus that much.
fn path(segments: &[Segment], cell: f32, nudge: Option<f32>) -> Option<Path> {
    let pixel =
        |place: f32| nudge.map_or(place * cell, |by| (place * cell - by + 0.01).round() + by);
    let mut path = PathBuilder::new();
    for segment in segments {
        match *segment {
            Segment::Move(to) => path.move_to(pixel(to.col), pixel(to.row)),
            Segment::Line(to) => path.line_to(pixel(to.col), pixel(to.row)),
            Segment::Curve(points) => {
                let [x, y] = [points.map(|at| pixel(at.col)), points.map(|at| pixel(at.row))];
                path.cubic_to(x[0], y[0], x[1], y[1], x[2], y[2]);
            }
            Segment::Close => path.close(),
        }
    }
    path.finish()
}

/// The area that a line covers.
fn stroke(segments: &[Segment], line: LineStyle, cell: f32, is_crisp: bool) -> Option<Path> {
    let width = Some(line.thickness * cell).filter(|&width| width > 0.0)?;
    let width = if is_crisp { width.round().max(1.0) } else { width };
    let mut path = path(segments, cell, is_crisp.then_some(width % 2.0 / 2.0))?;
    let dashes = line.dashes.map(|lengths| lengths.map(|length| (length * cell).round().max(1.0)));
    if let Some(dashes) = dashes.and_then(|dashes| StrokeDash::new(dashes.into(), 0.0)) {
        path = path.dash(&dashes, 1.0)?;
    }
    let (line_cap, line_join) = match line.is_round {
        true => (LineCap::Round, LineJoin::Round),
        false => (LineCap::Butt, LineJoin::Miter),
    };
    path.stroke(&Stroke { width, line_cap, line_join, ..Stroke::default() }, 1.0)
}

/// Rectangles that cover these and do not overlap.
fn merged(rectangles: Vec<IntRect>) -> Vec<IntRect> {
    let union = |a: IntRect, b: IntRect| {
        let (left, top) = (a.left().min(b.left()), a.top().min(b.top()));
        IntRect::from_ltrb(left, top, a.right().max(b.right()), a.bottom().max(b.bottom()))
            .unwrap_or(a)
    };
    let mut patches: Vec<IntRect> = Vec::new();
    for mut next in rectangles {
        while let Some(index) = patches.iter().position(|it| it.intersect(&next).is_some()) {
            next = union(next, patches.swap_remove(index));
        }
        if patches.len() == MOST_PATCHES {
            next = patches.drain(..).fold(next, union);
        }
        patches.push(next);
    }
    patches
}

/// Equal for drawings that look the same.
fn fingerprint(drawing: &Drawing) -> u64 {
    fn mix(hasher: &mut FxHasher, points: &[Point], numbers: &[f32]) {
        let places = points.iter().flat_map(|at| [at.row, at.col]);
        places.chain(numbers.iter().copied()).for_each(|number| hasher.write_u32(number.to_bits()));
    }
    let (Drawing { form, fill, line, opacity, plane, order }, mut hasher) =
        (drawing, FxHasher::default());
    (std::mem::discriminant(form), fill, opacity.to_bits(), plane, order).hash(&mut hasher);
    if let Some(LineStyle { colour, thickness, dashes, is_round }) = line {
        let dashes = dashes.map(|lengths| lengths.map(f32::to_bits));
        (colour, thickness.to_bits(), dashes, is_round).hash(&mut hasher);
    }
    match form {
        Form::Line { points, head } => {
            head.map(|it| (it.length.to_bits(), it.angle.to_bits(), it.is_filled))
                .hash(&mut hasher);
            mix(&mut hasher, points, &[]);
        }
        Form::Path(segments) => {
            for segment in segments {
                std::mem::discriminant(segment).hash(&mut hasher);
                mix(&mut hasher, segment.points(), &[]);
            }
        }
        &Form::Shape(Rectangle { centre, width, height, radius, angle }) => {
            mix(&mut hasher, &[centre], &[width, height, radius, angle]);
        }
        Form::Text(it) => {
            (&it.text, it.align, it.is_bold).hash(&mut hasher);
            mix(&mut hasher, &[it.at], &[it.size, it.angle]);
        }
        Form::Cage { cells, label, label_colour, inset } => {
            (cells, label, label_colour, inset.to_bits()).hash(&mut hasher);
        }
    }
    hasher.finish()
}
