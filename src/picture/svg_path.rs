//! Paths as SVG writes them, which is how links and our own files hold curves. `x` is the column.

use itertools::Itertools;
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use crate::puzzle::{Point, Segment, point};

/// Parses a path in which a cell is `unit` long. Like a browser, it keeps the segments that come
/// before a mistake. It returns the mistake too.
pub fn read(text: &str, unit: f32) -> (Vec<Segment>, Option<svgtypes::Error>) {
    let place = |x: f64, y: f64| point(y as f32 / unit, x as f32 / unit);
    let (mut segments, mut pen) = (Vec::new(), point(0.0, 0.0));
    for segment in SimplifyingPathParser::from(text) {
        let segment = match segment {
            Ok(SimplePathSegment::MoveTo { x, y }) => Segment::Move(place(x, y)),
            Ok(SimplePathSegment::LineTo { x, y }) => Segment::Line(place(x, y)),
            Ok(SimplePathSegment::Quadratic { x1, y1, x, y }) => {
                Segment::quadratic(pen, place(x1, y1), place(x, y))
            }
            Ok(SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y }) => {
                Segment::Curve([place(x1, y1), place(x2, y2), place(x, y)])
            }
            Ok(SimplePathSegment::ClosePath) => Segment::Close,
            Err(mistake) => return (segments, Some(mistake)),
        };
        pen = segment.points().last().copied().unwrap_or(pen);
        segments.push(segment);
    }
    (segments, None)
}

/// The inverse of [`read`], to a thousandth of a cell.
pub fn write(segments: &[Segment], unit: f32) -> String {
    let pair = |at: &Point| format!("{} {}", scaled(at.col, unit), scaled(at.row, unit));
    let spelt = |segment: &Segment| {
        let command = match segment {
            Segment::Move(_) => 'M',
            Segment::Line(_) => 'L',
            Segment::Curve(_) => 'C',
            Segment::Close => 'Z',
        };
        format!("{command}{}", segment.points().iter().map(pair).format(" "))
    };
    segments.iter().map(spelt).join(" ")
}

/// A length in cells, rounded to a thousandth and then multiplied by `unit`.
pub fn scaled(length: f32, unit: f32) -> f64 {
    // Adding zero turns -0 into 0.
    (f64::from(length) * 1000.0).round() * f64::from(unit) / 1000.0 + 0.0
}
