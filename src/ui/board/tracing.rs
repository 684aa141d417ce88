//! Drawings that `classify` does not recognise, rasterised at their true size.
//!
//! A pixel here is one Braille dot, of which a character has two by four. What is narrow stays in
//! dots, and what is broad becomes an area of colour beneath the text.

use itertools::{Itertools, iproduct};

use super::Geometry;
use super::glyphs::DOTS;
use super::ink::Ink;
use super::margins::stands_outside;
use super::scale::Spot;
use crate::colour::Colour;
use crate::grid::Shape;
use crate::picture::geometry::Bounds;
use crate::picture::outline::{self, Content, Primitive};
use crate::picture::{Picture, Raster, Viewport};
use crate::puzzle::{Drawing, Form, LineStyle, Plane, Point, point};

/// A line this many cells thick is an area.
const BROAD_LINE: f32 = 0.14;
/// The least width, in dots, at which a line has no gaps: for a narrow line, then for a broad one.
const LEAST_WIDTH: [f32; 2] = [1.1, 3.0];
/// A filled shape is an area if this share of its dots is away from its edge.
const BROAD_SHAPE: f32 = 0.45;

/// What is drawn in one colour in one character.
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    pub spot: Spot,
    pub ink: Ink,
    pub texture: Texture,
}

#[derive(Clone, Copy, Debug)]
pub enum Texture {
    Dots(u8),
    /// `edge` has the dots of the area's outline, for where nothing can be filled.
    Area {
        quarters: u8,
        edge: u8,
    },
}

pub fn trace(drawings: &[Drawing], geometry: &Geometry) -> Vec<Trace> {
    if drawings.is_empty() {
        return Vec::new();
    }
    let (first, last) = geometry.margins.bounds(geometry.shape, geometry.scale);
    let (width, height) = (2 * (last.x - first.x + 1), 4 * (last.y - first.y + 1));
    let dots = vec![Dot::default(); (width * height) as usize];
    let mut sheet = Dots { geometry, first, width, height, dots };
    let is_wanted = |it: &&Drawing| !geometry.margins.is_narrowed || !is_frame(it, geometry.shape);
    for part in
        drawings.iter().filter(is_wanted).flat_map(|drawing| outline::parts(drawing, Colour::WHITE))
    {
        sheet.paint(&part);
    }
    first.through(last).flat_map(|spot| sheet.traces(spot)).collect()
}

/// Whether a drawing runs round the grid. What a narrow margin leaves of it would be only clutter.
fn is_frame(drawing: &Drawing, shape: Shape) -> bool {
    let inside = Bounds::of_grid(shape).grown(-0.05);
    let enters = |(&from, &to): (&Point, &Point)| {
        inside.contains(from) || inside.contains((from + to) * 0.5)
    };
    let keeps_out = |part: &Primitive| match &part.content {
        Content::Path(segments) => {
            !outline::flattened(segments).iter().any(|it| it.iter().tuple_windows().any(enters))
        }
        Content::Text(_) => false,
    };
    drawing.fill.is_none()
        && outline::bounds(drawing).is_some_and(|bounds| !stands_outside(bounds, shape))
        && outline::parts(drawing, Colour::WHITE).iter().all(keeps_out)
}

#[derive(Clone, Copy, Default)]
struct Dot {
    area: Option<Ink>,
    stroke: Option<Ink>,
}

/// The dots of a whole board, row by row.
struct Dots<'a> {
    geometry: &'a Geometry,
    first: Spot,
    width: i32,
    height: i32,
    dots: Vec<Dot>,
}

impl Dots<'_> {
    fn paint(&mut self, Primitive { content, fill, line }: &Primitive) {
        let Content::Path(segments) = content else { return };
        let strokes = outline::flattened(segments).iter().map(|it| self.project(it)).collect_vec();
        let path = Form::Path(strokes.iter().flat_map(|it| outline::polyline(it)).collect());
        let path = Drawing::new(path, Plane::Lines);
        if let Some(colour) = *fill {
            let covered = self.cover(path.clone().filled(Colour::BLACK));
            let has = |x: i32, y: i32| covered.binary_search(&(y, x)).is_ok();
            let is_inner = |&&(y, x): &&(i32, i32)| {
                has(x - 1, y) && has(x + 1, y) && has(x, y - 1) && has(x, y + 1)
            };
            // A large shape is taken to be broad, since counting its inner dots is slow.
            let is_broad = covered.len() > 400
                || covered.iter().filter(is_inner).count() as f32
                    >= BROAD_SHAPE * covered.len() as f32;
            self.lay(&covered, colour, is_broad);
        }
        if let Some(line) = *line {
            let (pitch, is_broad) =
                (2.0 * self.geometry.scale.across as f32, line.thickness >= BROAD_LINE);
            // A white line is a mask. Widened, it would rub out what it should only touch.
            let least =
                if line.colour.is_white() { 0.0 } else { LEAST_WIDTH[usize::from(is_broad)] };
            let thickness = (line.thickness * pitch).max(least);
            let dashes = line.dashes.map(|lengths| lengths.map(|it| (it * pitch).max(2.0)));
            let style = LineStyle { colour: Colour::BLACK, thickness, dashes, ..line };
            let mut stroke = Drawing { line: Some(style), ..path };
            // A cell's middle lies between two dots, and a hairline should take just one.
            stroke.move_by(point(-0.45, -0.45) * f32::from(u8::from(thickness < 1.5)));
            self.lay(&self.cover(stroke), line.colour, is_broad);
        }
    }

    /// A stroke's points, measured in dots. The margin has a smaller scale than the grid, so a
    /// point is added wherever the stroke crosses the rim.
    fn project(&self, stroke: &[Point]) -> Vec<Point> {
        let Geometry { shape, scale, .. } = *self.geometry;
        let rim = Bounds::of_grid(shape).high;
        let onward = stroke.iter().tuple_windows().flat_map(|(&from, &to)| {
            let way = to - from;
            let crossings = [
                -from.row / way.row,
                (rim.row - from.row) / way.row,
                -from.col / way.col,
                (rim.col - from.col) / way.col,
            ];
            let shares = crossings.into_iter().filter(|share| 0.0 < *share && *share < 1.0);
            shares.sorted_by(f32::total_cmp).map(move |share| from + way * share).chain([to])
        });
        let dot = |at: Point| {
            let (x, y) = scale.project(at, shape);
            point(4.0 * (y - self.first.y as f32 + 0.5), 2.0 * (x - self.first.x as f32 + 0.5))
        };
        stroke.first().copied().into_iter().chain(onward).map(dot).collect()
    }

    /// The row and column of each dot that a black drawing covers, in order.
    fn cover(&self, drawing: Drawing) -> Vec<(i32, i32)> {
        let all =
            Bounds { low: point(0.0, 0.0), high: point(self.height as f32, self.width as f32) };
        let Some(bounds) = outline::bounds(&drawing) else { return Vec::new() };
        let Bounds { low, high } = bounds.grown(1.0).clamped(all);
        let low = point(low.row.floor(), low.col.floor());
        let bounds = Bounds { low, high };
        let Some(mut raster) = Raster::new(Viewport::around(bounds, 1.0)) else {
            return Vec::new();
        };
        raster.update(&Picture::of(vec![drawing], Colour::WHITE, bounds));
        let pixmap = raster.pixmap();
        let (top, left) = (low.row as i32, low.col as i32);
        let places =
            iproduct!(top..top + pixmap.height() as i32, left..left + pixmap.width() as i32);
        places
            .zip(pixmap.pixels())
            .filter(|(_, pixel)| pixel.red() < 150)
            .map(|(at, _)| at)
            .collect()
    }

    fn lay(&mut self, covered: &[(i32, i32)], colour: Colour, is_broad: bool) {
        let (ink, is_opaque) = (Ink::of(colour), colour.opacity() > 0.6);
        for &(y, x) in covered {
            let Some(dot) = self.dots.get_mut((y * self.width + x) as usize) else { continue };
            match ink {
                None if is_opaque => *dot = Dot::default(),
                None => {}
                Some(_) if is_broad => {
                    *dot = Dot { area: ink, stroke: dot.stroke.filter(|_| !is_opaque) }
                }
                Some(_) => dot.stroke = ink,
            }
        }
    }

    fn dot(&self, x: i32, y: i32) -> Dot {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if is_inside { self.dots[(y * self.width + x) as usize] } else { Dot::default() }
    }

    /// The traces for one character, which has only two colours: at most two areas, the larger
    /// first, and then all its dots in their commonest colour.
    fn traces(&self, spot: Spot) -> Vec<Trace> {
        let (left, top) = (2 * (spot.x - self.first.x), 4 * (spot.y - self.first.y));
        let places = || {
            iproduct!(0..4, 0..2)
                .map(|(row, col)| (left + col, top + row, DOTS[row as usize][col as usize]))
        };
        let bits = |holds: &dyn Fn(i32, i32) -> bool| {
            places().filter(|&(x, y, _)| holds(x, y)).map(|(.., bit)| bit).sum()
        };
        let commonest = |layer: fn(Dot) -> Option<Ink>| {
            let inks = places().filter_map(|(x, y, _)| layer(self.dot(x, y))).collect_vec();
            let count = |ink: &Ink| std::cmp::Reverse(inks.iter().filter(|&it| it == ink).count());
            inks.iter().copied().unique().sorted_by_key(count)
        };
        let area = |ink: Ink| {
            let holds = |x: i32, y: i32| self.dot(x, y).area == Some(ink);
            // A quarter is two dots high. The inner one decides, so that narrow areas stay whole.
            let quarters = iproduct!(1..3, 0..2).zip([1, 2, 4, 8]);
            let quarters = quarters
                .filter(|&((row, col), _)| holds(left + col, top + row))
                .map(|(_, bit)| bit)
                .sum();
            let edge = bits(&|x, y| {
                holds(x, y)
                    && !(holds(x - 1, y) && holds(x + 1, y) && holds(x, y - 1) && holds(x, y + 1))
            });
            Trace { spot, ink, texture: Texture::Area { quarters, edge } }
        };
        let dots = |ink| Trace {
            spot,
            ink,
            texture: Texture::Dots(bits(&|x, y| self.dot(x, y).stroke.is_some())),
        };
        commonest(|dot| dot.area)
            .take(2)
            .map(area)
            .chain(commonest(|dot| dot.stroke).take(1).map(dots))
            .collect()
    }
}
