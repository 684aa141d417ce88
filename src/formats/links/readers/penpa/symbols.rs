//! The shapes, signs and small arrows that sudoku setters use. Penpa+ has many more.

use itertools::Itertools;
use serde_json::Value;

use super::Question;
use super::lattice::Lattice;
use super::styles::{ARROW_GREY, DARK_GREY, Finish, GREEN, GREY, LIGHT_GREY};
use crate::colour::Colour;
use crate::formats::links::contents::LinkContents;
use crate::formats::links::readers::json::Lenient;
use crate::picture::geometry::rotated;
use crate::puzzle::{Arrowhead, Drawing, Form, LineStyle, Plane, Point, Rectangle, Text, point};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stacking {
    UnderLines,
    OverLines,
}

pub(super) fn draw(contents: &mut LinkContents, question: &Question, depth: Stacking) {
    let plane = if depth == Stacking::UnderLines { Plane::Lines } else { Plane::Over };
    for item in
        question.table("symbol").filter(|it| (it.value[2] == 1) == (depth == Stacking::UnderLines))
    {
        let name = item.value[1].text().unwrap_or_default();
        let (at, value, lattice) = (item.points[0], &item.value[0], question.lattice);
        let symbol = Symbol { at, value, colour: item.colour, lattice };
        let drawings = symbol.drawings(&name).unwrap_or_else(|| {
            let name: String = name.chars().take(40).collect();
            contents
                .note(format!("the symbol `{name}` of Penpa+, which is shown as a question mark"));
            vec![Drawing::text(Text::new(at, "?", 0.5)).filled(GREY)]
        });
        drawings.into_iter().for_each(|drawing| contents.draw(drawing.on(plane)));
    }
}

struct Symbol<'a> {
    at: Point,
    /// A number, or a list of flags.
    value: &'a Value,
    colour: Option<Colour>,
    lattice: &'a Lattice,
}

impl Symbol<'_> {
    /// `None` for a symbol that we do not know.
    fn drawings(&self, name: &str) -> Option<Vec<Drawing>> {
        let (family, variant) = name.split_once('_').unwrap_or((name, ""));
        let (at, number) = (self.at, self.value.integer().unwrap_or(0));
        let size = ["LL", "L", "M", "S", "SS"].iter().position(|it| *it == variant);
        let sized = |sizes: [f32; 5]| Some(sizes[size?]);
        let shape = |shape: Rectangle| self.finished(Form::Shape(shape), number);
        let regular =
            |radius: f32, sides, angle| self.finished(polygon(at, radius, sides, angle), number);
        let triangle = |angle: f32| {
            let radius = sized([0.5, 0.5, 0.4, 0.25, 0.16])?;
            let centre = at + rotated(point(0.0, radius / 4.0), angle);
            Some(vec![self.finished(polygon(centre, radius, 3, angle), number)])
        };
        let (round, hexagon) = ([0.86, 0.86, 0.7, 0.44, 0.26], [0.48, 0.4, 0.3, 0.2, 0.13]);
        Some(match family {
            "circle" => {
                let diameter = sized(round)?;
                let rings =
                    [diameter, 0.72 * diameter].into_iter().take(if number == 0 { 2 } else { 1 });
                rings.map(|it| shape(Rectangle::circle(at, it + self.lattice.pixel))).collect()
            }
            "square" => vec![shape(Rectangle::square(at, sized([1.0, 0.8, 0.7, 0.44, 0.26])?))],
            "diamond" => {
                let side = sized(round)? * std::f32::consts::FRAC_1_SQRT_2;
                vec![shape(Rectangle { angle: 45.0, ..Rectangle::square(at, side) })]
            }
            "trileft" => triangle(0.0)?,
            "triup" => triangle(90.0)?,
            "triright" => triangle(180.0)?,
            "tridown" => triangle(270.0)?,
            "hexpoint" => vec![regular(sized(hexagon)?, 6, 30.0)],
            "hexflat" => vec![regular(sized(hexagon)?, 6, 0.0)],
            "bars" => {
                let sizes = [(0.14, 0.71), (0.71, 0.14), (0.28, 0.71), (0.71, 0.28)];
                let (width, height) = nth(&sizes, number)?;
                let bar = Rectangle { width, height, ..Rectangle::square(at, 0.0) };
                vec![self.finished(Form::Shape(bar), finish_of(variant))]
            }
            "arrow" => self.arrows(variant, number)?,
            "inequality" => vec![self.inequality(number)],
            "math" => {
                let sign = "≧∞+−×*÷=≠≦".chars().nth(number.try_into().ok()?)?;
                let ink = if variant == "G" { GREEN } else { self.ink() };
                vec![Drawing::text(Text::new(at, sign, 0.7)).filled(ink)]
            }
            "ox" => self.nought_or_cross(variant, number)?,
            "line" => {
                let angles: [&[f32]; 6] =
                    [&[0.0], &[90.0], &[45.0], &[135.0], &[0.0, 90.0], &[45.0, 135.0]];
                nth(&angles, number)?
                    .iter()
                    .map(|&it| self.bar(it, 0.32, self.ink(), 3.0))
                    .collect()
            }
            "cross" => {
                let arm = |index: u8| vec![at, at - self.way(90.0 * f32::from(index)) * 0.5];
                self.flags().map(|it| self.stroke(arm(it), self.ink(), 3.0)).collect()
            }
            "tri" => vec![self.half_cell(number)],
            "sudokuetc" => self.sudoku_sign(number)?,
            "sudokumore" => {
                let (across, down) = nth(&[(1, 0), (0, 1), (2, 0), (0, 2), (0, 0)], number)?;
                vec![
                    self.pill(across, down, 0.4, self.colour.unwrap_or(ARROW_GREY))
                        .filled(Colour::WHITE),
                ]
            }
            _ => return None,
        })
    }

    fn ink(&self) -> Colour {
        self.colour.unwrap_or(Colour::BLACK)
    }

    /// The direction that is some degrees clockwise from the left.
    fn way(&self, degrees: f32) -> Point {
        self.lattice.turned(rotated(point(0.0, -1.0), degrees))
    }

    fn flags(&self) -> impl Iterator<Item = u8> {
        (0..8).zip(self.value.items()).filter(|(_, flag)| flag.is_true()).map(|(index, _)| index)
    }

    fn finished(&self, form: Form, style: i64) -> Drawing {
        let Finish { fill, rim: line } = Finish::new(style, self.colour, self.lattice.pixel);
        Drawing { fill, line, ..Drawing::new(form, Plane::Over) }
    }

    fn stroke(&self, points: Vec<Point>, colour: Colour, pixels: f32) -> Drawing {
        Drawing::line(points, colour, pixels * self.lattice.pixel)
    }

    fn outline(&self, form: Form, colour: Colour, pixels: f32) -> Drawing {
        Drawing::new(form, Plane::Over).stroked(colour, pixels * self.lattice.pixel)
    }

    /// A stroke through the symbol's point.
    fn bar(&self, degrees: f32, reach: f32, colour: Colour, pixels: f32) -> Drawing {
        let half = rotated(point(0.0, reach), degrees);
        self.stroke(vec![self.at - half, self.at + half], colour, pixels)
    }

    fn inequality(&self, number: i64) -> Drawing {
        let tip = self.way(90.0 * (number.rem_euclid(4) - 1) as f32);
        let (reach, back, spread) =
            if number > 4 { (0.12, 0.03, 0.167) } else { (0.14, 0.14, 0.14) };
        let (base, across) = (self.at - tip * back, point(tip.col, -tip.row) * spread);
        self.stroke(vec![base + across, self.at + tip * reach, base - across], self.ink(), 2.0)
    }

    fn arrows(&self, variant: &str, number: i64) -> Option<Vec<Drawing>> {
        let (sort, tone) = variant.split_once('_').unwrap_or((variant, "B"));
        let only = || (1..=8).contains(&number).then(|| 45.0 * (number - 1) as f32).into_iter();
        let arrow = |degrees, size| self.arrow(degrees, size, finish_of(tone));
        let slanted = |is_diagonal: bool, by: f32| if is_diagonal { by } else { 1.0 };
        Some(match sort {
            "eight" => (self.flags())
                .map(|it| (it, [0.2 * slanted(it % 2 == 1, 1.3), 0.45 * slanted(it % 2 == 1, 1.2)]))
                .map(|(it, [tail, tip])| arrow(45.0 * f32::from(it), [tail, tip, 0.025, 0.1, 0.15]))
                .collect(),
            "cross" => (self.flags())
                .map(|it| (90.0 * f32::from(it) + 45.0 * f32::from(it / 4), slanted(it > 3, 1.22)))
                .map(|(degrees, scale)| arrow(degrees, [0.0, 0.45 * scale, 0.025, 0.12, 0.18]))
                .collect(),
            "fourtip" => (self.flags())
                .map(|it| arrow(90.0 * f32::from(it), [0.25, 0.5, 0.2, 0.2, 0.25]))
                .collect(),
            _ => {
                let size = match sort {
                    "B" => [-0.38, 0.4, 0.2, 0.4, 0.4],
                    "N" => [-0.38, 0.4, 0.03, 0.13, 0.25],
                    "S" => [-0.3, 0.32, 0.02, 0.12, 0.2],
                    "GP" => [-0.35, 0.35, 0.12, 0.34, 0.33],
                    "Short" => [-0.3, 0.3, 0.15, 0.31, 0.33],
                    "tri" => [-0.25, 0.4, 0.35, 0.35, 0.65],
                    _ => return None,
                };
                only().map(|degrees| arrow(degrees, size)).collect()
            }
        })
    }

    /// `size` holds the distances to the tail and the tip, the half-widths of the shaft and the
    /// head, and the head's length. A thin arrow is drawn as a line with a head, not as a polygon,
    /// so that recognition can read it.
    fn arrow(&self, degrees: f32, size: [f32; 5], style: i64) -> Drawing {
        let ([tail, tip, shaft, barb, head], way) = (size, self.way(degrees));
        let at = |along: f32, aside: f32| self.at + way * along + point(way.col, -way.row) * aside;
        let fill = Finish::new(style, self.colour, self.lattice.pixel).fill;
        if let Some(colour) = fill.filter(|_| shaft < 0.05 && style != Finish::WHITE) {
            let angle = 2.0 * barb.atan2(head).to_degrees();
            let head = Arrowhead { length: barb.hypot(head), angle, is_filled: true };
            let arrow =
                Drawing::arrow(vec![at(tail, 0.0), at(tip, 0.0)], colour, 2.0 * shaft, head);
            return Drawing {
                line: arrow.line.map(|it| LineStyle { is_round: false, ..it }),
                ..arrow
            };
        }
        let half = [(tail, shaft), (tip - head, shaft), (tip - head, barb)];
        let half = &half[if shaft == barb { 2 } else { 0 }..];
        let left = half.iter().map(|&(along, aside)| at(along, aside));
        let right = half.iter().rev().map(|&(along, aside)| at(along, -aside));
        self.finished(closed(left.chain([at(tip, 0.0)]).chain(right)), style)
    }

    fn nought_or_cross(&self, variant: &str, number: i64) -> Option<Vec<Drawing>> {
        let colour = match variant {
            "E" => GREEN,
            "G" => GREY,
            _ => self.ink(),
        };
        let outline = |form| self.outline(form, colour, 2.0);
        let ring = |diameter| outline(Form::Shape(Rectangle::circle(self.at, diameter)));
        let cross = |reach| [45.0, 135.0].map(|it| self.bar(it, reach, colour, 2.0)).to_vec();
        Some(match number {
            1 => vec![ring(0.65)],
            2 => vec![outline(polygon(self.at + point(0.05, 0.0), 0.3, 3, 90.0))],
            3 => vec![outline(Form::Shape(Rectangle::square(self.at, 0.55)))],
            4 => cross(0.3),
            5 => cross(0.5)[..1].to_vec(),
            6 => cross(0.5)[1..].to_vec(),
            7 => cross(0.5),
            8 => vec![ring(0.1).filled(colour)],
            9 => [vec![ring(0.65)], cross(0.45)].concat(),
            _ => return None,
        })
    }

    /// A black or grey triangle in a corner, or the whole cell.
    fn half_cell(&self, number: i64) -> Drawing {
        let colour = if (1..=5).contains(&number) { self.ink() } else { GREY };
        let first = 45.0 - 90.0 * (number.rem_euclid(4) - 1) as f32;
        let turns =
            [0.0, 90.0, 180.0, 270.0].into_iter().filter(|&it| number % 5 == 0 || it != 180.0);
        let corners =
            turns.map(|it| self.at + self.way(first + it) * std::f32::consts::FRAC_1_SQRT_2);
        Drawing::new(closed(corners), Plane::Over).filled(colour)
    }

    fn sudoku_sign(&self, number: i64) -> Option<Vec<Drawing>> {
        let light = self.colour.unwrap_or(LIGHT_GREY);
        Some(match number {
            // The chequer of a Battenberg.
            1 => [-0.14, 0.14]
                .into_iter()
                .cartesian_product([-0.14, 0.14])
                .map(|(down, right)| {
                    let square = Rectangle::square(self.at + point(down, right), 0.28);
                    Drawing::shape(
                        square,
                        Some(if down == right { DARK_GREY } else { light }),
                        None,
                    )
                })
                .collect(),
            2 => vec![self.outline(Form::Shape(Rectangle::circle(self.at, 1.5)), light, 4.0)],
            3 => vec![self.finished(polygon(self.at, 0.99, 4, 0.0), Finish::GREY)],
            _ => {
                let (across, down) =
                    nth(&[(1, 0), (0, 1), (2, 0), (0, 2)], number.checked_sub(3)?)?;
                vec![self.pill(across, down, 0.2, self.ink())]
            }
        })
    }

    /// An outline around the symbol's cell and some more to its right or below it.
    fn pill(&self, across: u8, down: u8, radius: f32, colour: Colour) -> Drawing {
        let span = point(down.into(), across.into());
        let (centre, width, height) = (self.at + span * 0.5, span.col + 0.85, span.row + 0.85);
        self.outline(
            Form::Shape(Rectangle { centre, width, height, radius, angle: 0.0 }),
            colour,
            2.5,
        )
    }
}

/// The item that a symbol's value picks, counting from 1.
fn nth<T: Copy>(items: &[T], number: i64) -> Option<T> {
    items.get(usize::try_from(number).ok()?.checked_sub(1)?).copied()
}

/// The style that the last letter of a name such as `bars_G` stands for.
fn finish_of(tone: &str) -> i64 {
    match tone {
        "W" => Finish::WHITE,
        "G" => Finish::GREY,
        _ => Finish::BLACK,
    }
}

/// A regular polygon, whose first corner lies some degrees clockwise from the left.
fn polygon(centre: Point, radius: f32, sides: u8, degrees: f32) -> Form {
    let turn = |index: u8| degrees + 360.0 * f32::from(index) / f32::from(sides);
    closed((0..sides).map(|index| centre + rotated(point(0.0, -radius), turn(index))))
}

fn closed(corners: impl Iterator<Item = Point>) -> Form {
    let mut points = corners.collect_vec();
    points.extend(points.first().copied());
    Form::Line { points, head: None }
}
