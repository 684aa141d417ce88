//! What Penpa+ keeps as whole paths: thermometers, arrows, bands and polygons.

use itertools::Itertools;

use super::Question;
use super::strokes::key;
use super::styles::{ARROW_GREY, LIGHT_GREY};
use crate::colour::Colour;
use crate::formats::links::contents::LinkContents;
use crate::picture::geometry::distance;
use crate::puzzle::{Arrowhead, Drawing, Form, LineStyle, Plane, Point, Rectangle};

const BULB: f32 = 0.8;

pub(super) fn draw(contents: &mut LinkContents, question: &Question) {
    for (points, colour) in question.paths("squareframe") {
        let colour = colour.unwrap_or(LIGHT_GREY);
        for &at in &points {
            contents.draw(Drawing::shape(Rectangle::square(at, BULB), Some(colour), None));
        }
        let band = Drawing::new(Form::Line { points, head: None }, Plane::Under);
        let line = LineStyle { is_round: false, ..LineStyle::new(colour, BULB) };
        contents.draw(Drawing { line: Some(line), ..band });
    }
    for (has_bulb, mut points, colour, is_met) in family(question, ["thermo", "nobulbthermo"]) {
        let colour = colour.unwrap_or(LIGHT_GREY);
        if has_bulb {
            contents.draw(Drawing::shape(Rectangle::circle(points[0], BULB), Some(colour), None));
        }
        move_tip(&mut points, if is_met { -0.42 } else { 0.0 });
        contents.draw(Drawing::line(points, colour, 0.4));
    }
    let thickness = 3.0 * question.lattice.pixel;
    let mut bulbs = Vec::new();
    for (has_bulb, mut points, colour, is_met) in family(question, ["arrows", "direction"]) {
        let colour = colour.unwrap_or(ARROW_GREY);
        bulbs.extend((has_bulb && points.len() > 1).then_some((points[0], colour)));
        move_tip(&mut points, if is_met { -0.1 } else { 0.2 });
        let head = Arrowhead { length: 0.33, ..Arrowhead::USUAL };
        contents.draw(Drawing::arrow(points, colour, thickness, head));
    }
    for (centre, colour) in bulbs.into_iter().unique_by(|bulb| key(bulb.0)) {
        let circle = Form::Shape(Rectangle::circle(centre, BULB + thickness));
        contents.draw(
            Drawing::new(circle, Plane::Lines).filled(Colour::WHITE).stroked(colour, thickness),
        );
    }
    for (mut points, colour) in question.paths("polygon") {
        points.push(points[0]);
        let colour = colour.unwrap_or(Colour::BLACK);
        contents.draw(Drawing::line(points, colour, question.lattice.pixel).filled(colour));
    }
}

/// The paths of two lists, of which the first has bulbs. Each comes as: whether it has a bulb, its
/// points, its own colour, and whether its tip meets another path.
fn family(
    question: &Question,
    lists: [&'static str; 2],
) -> Vec<(bool, Vec<Point>, Option<Colour>, bool)> {
    let paths = |name| question.paths(name).map(move |path| (name == lists[0], path));
    let all = lists.into_iter().flat_map(paths).collect_vec();
    let visits = all.iter().flat_map(|(_, (points, _))| &points[1..]).counts_by(|&at| key(at));
    let is_met = |points: &[Point]| points.last().and_then(|&at| visits.get(&key(at))) > Some(&1);
    let described = |(has_bulb, (points, colour)): (bool, (Vec<Point>, _))| {
        let is_met = is_met(&points);
        (has_bulb, points, colour, is_met)
    };
    all.into_iter().map(described).collect()
}

/// Lengthens a path's last step, or shortens it if `by` is negative. Penpa+ shortens a path that
/// ends on another, to leave a gap between them.
fn move_tip(points: &mut [Point], by: f32) {
    if let [.., before, tip] = points {
        *tip = *tip + (*tip - *before) * (by / distance(*before, *tip).max(1.0));
    }
}
