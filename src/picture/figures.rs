//! Clues as drawings, in the way that setters draw them.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::geometry::{Bounds, distance};
use super::{Palette, font};
use crate::colour::{Colour, Hue};
use crate::grid::{Cell, Grid, Step};
use crate::puzzle::{
    Align, Arrowhead, Draft, Drawing, Form, Plane, Point, Rectangle, Text, centre_of, point,
};
use crate::rules::{Cap, Clue, Corner, EdgeSymbol, Figure, Footprint, TokenShape};

/// The size of a shape around a digit.
const TOKEN: f32 = 0.8;
const HAIRLINE: f32 = 0.045;
const OUTSIDE_TEXT: f32 = 0.42;

/// The drawings of every clue that the setter's artwork does not already show.
pub(super) fn all(puzzle: &Draft, fogged: &BTreeSet<Cell>, palette: &Palette) -> Vec<Drawing> {
    let clues = puzzle.clues.iter().filter(|clue| !clue.is_drawn_by_setter).collect_vec();
    // Choose tags by visible clues only, or a tag could give a hidden clue away.
    let in_sight = clues.iter().filter(|it| !it.cells.iter().all(|cell| fogged.contains(cell)));
    let mut artist = Artist::new(palette, &in_sight.flat_map(|it| it.figures()).collect_vec());
    clues.into_iter().for_each(|clue| artist.clue(clue));
    artist.drawings
}

/// A clue as a setter would draw it. One that is malformed becomes a line through its cells.
pub fn clue_drawings(clue: &Clue, grid: &Grid) -> Vec<Drawing> {
    let palette = Palette::of_setters();
    let mut artist = Artist::new(&palette, &[]);
    if clue.vet(grid).is_ok() {
        artist.clue(clue);
    } else if clue.cells.len() > 1 {
        artist.line(&clue.cells, Hue::Grey, [Cap::Plain; 2]);
    }
    artist.drawings
}

/// Small text where a cage has its total.
pub fn corner_label(cell: Cell, label: String) -> Drawing {
    Drawing::text(Text::new(centre_of(cell) - point(0.3, 0.3), label, 0.25))
}

/// An arrow's path: the cell of the bulb that is nearest the shaft, then the shaft.
pub fn arrow_path(bulb: &[Cell], shaft: &[Cell]) -> Vec<Cell> {
    let nearest = |&first: &Cell| {
        bulb.iter().min_by_key(|it| (!Step::RING.contains(&it.step_to(first)), it.distance(first)))
    };
    shaft.first().and_then(nearest).into_iter().chain(shaft).copied().collect()
}

struct Artist<'a> {
    palette: &'a Palette,
    drawings: Vec<Drawing>,
    /// The tags that have to be shown, since nothing else tells their kinds apart.
    needed_tags: BTreeSet<char>,
    /// For each row or column end, how far from the grid its outside clues reach so far.
    outside: BTreeMap<(Cell, Step), f32>,
}

impl<'a> Artist<'a> {
    fn new(palette: &'a Palette, figures: &[Figure]) -> Self {
        let look = |figure: &Figure| {
            let (hue, tag) = match *figure {
                Figure::Line { hue, tag, .. } => (Some(hue), tag),
                Figure::Shade { hue, tag, .. } => (Some(hue), Some(tag)),
                Figure::Outside { tag, inward, .. } if is_orthogonal(inward) => (None, tag),
                _ => return None,
            };
            let colour = hue.filter(|_| !palette.has_letters).map(|hue| palette.hue(hue));
            Some(((std::mem::discriminant(figure), colour), tag))
        };
        let alike = figures.iter().filter_map(look).unique().into_group_map().into_values();
        let needed_tags = alike.filter(|tags| tags.len() > 1).flatten().flatten().collect();
        Self { palette, drawings: Vec::new(), needed_tags, outside: BTreeMap::new() }
    }

    fn clue(&mut self, clue: &Clue) {
        for figure in clue.figures() {
            match &figure {
                Figure::Line { path, hue, .. } if clue.kind.footprint == Footprint::Area => {
                    self.diagonal(path, *hue).unwrap_or_else(|| self.figure(figure));
                }
                _ => self.figure(figure),
            }
        }
    }

    fn figure(&mut self, figure: Figure) {
        let Palette { paper, ink, .. } = *self.palette;
        match figure {
            Figure::Cage { cells, label } => {
                let mut cage = Drawing::cage(cells, label);
                cage.line.iter_mut().for_each(|line| line.colour = self.palette.cage);
                if let Form::Cage { label_colour, .. } = &mut cage.form {
                    *label_colour = ink;
                }
                self.drawings.push(cage);
            }
            Figure::Line { path, hue, tag, start, end } => {
                self.line(&path, hue, [start, end]);
                for (&from, &to) in path.iter().tuple_windows().step_by(2) {
                    self.tag(centre_of(from) * 0.62 + centre_of(to) * 0.38, tag);
                }
            }
            Figure::Arrow { bulb, shaft } => self.sum_arrow(&bulb, &shaft),
            Figure::EdgeMark { from, to, symbol } => self.edge_mark(from, from.step_to(to), symbol),
            Figure::CornerText { cell, corner, text } => {
                let (step, align) = match corner {
                    Corner::TopLeft => (Step::NW, Align::Start),
                    Corner::TopRight => (Step::NE, Align::End),
                    Corner::BottomLeft => (Step::SW, Align::Start),
                    Corner::BottomRight => (Step::SE, Align::End),
                };
                let off = point(0.32 * f32::from(step.down), 0.42 * f32::from(step.right));
                self.write(Text { align, ..Text::new(centre_of(cell) + off, text, 0.25).bold() });
            }
            Figure::Vertex { top_left, text } => {
                let corner = centre_of(top_left) + point(0.5, 0.5);
                let ring = Drawing::shape(Rectangle::circle(corner, 0.6), Some(paper), Some(ink));
                self.drawings.push(ring);
                self.write(Text::new(corner, in_two_rows(&text), 0.23));
            }
            Figure::Token { cell, shape, filled } => {
                let (at, grey) = (centre_of(cell), self.palette.hue(Hue::Grey));
                let (fill, rim) =
                    if filled { (Some(grey), None) } else { (None, Some(self.pale_ink())) };
                self.drawings.push(Drawing::shape(token(at, 0.76, shape), fill, rim));
            }
            Figure::Shade { cells, hue, tag } => {
                let wash = self.palette.hue(hue).faded(if hue == Hue::Grey { 0.7 } else { 0.4 });
                for at in cells.into_iter().map(centre_of) {
                    self.drawings.push(Drawing::shape(
                        Rectangle::square(at, 1.0),
                        Some(wash),
                        None,
                    ));
                    self.tag(at + point(0.36, -0.36), Some(tag));
                }
            }
            Figure::Rays { cell, steps } => {
                steps.into_iter().for_each(|step| self.ray(centre_of(cell), step));
            }
            Figure::Outside { first, inward, text, tag } => self.outside(first, inward, &text, tag),
        }
    }

    /// The colour for shapes that must be seen without competing with the digits.
    fn pale_ink(&self) -> Colour {
        self.palette.ink.faded(0.55).over(self.palette.paper)
    }

    fn write(&mut self, text: Text) {
        let text = Drawing::text(text).filled(self.palette.clue);
        self.drawings.push(text.stroked(self.palette.paper, 0.07));
    }

    fn tag(&mut self, at: Point, tag: Option<char>) {
        if let Some(tag) = tag.filter(|tag| self.needed_tags.contains(tag)) {
            self.write(Text::new(at, tag, 0.2));
        }
    }

    /// A thin line from corner to corner, if the cells lie along a diagonal.
    fn diagonal(&mut self, path: &[Cell], hue: Hue) -> Option<()> {
        let step = path.iter().tuple_windows().map(|(a, b)| a.step_to(*b)).all_equal_value().ok();
        let overhang = Point::from(step.filter(|&step| !is_orthogonal(step))?) * 0.5;
        let ends = vec![centre_of(*path.first()?) - overhang, centre_of(*path.last()?) + overhang];
        self.drawings.push(Drawing::line(ends, self.palette.hue(hue), 0.035));
        Some(())
    }

    fn line(&mut self, path: &[Cell], hue: Hue, [start, end]: [Cap; 2]) {
        let (points, colour) = (path.iter().copied().map(centre_of), self.palette.hue(hue));
        let points = points.collect_vec();
        let thickness = match (start, end) {
            (Cap::Arrowhead, _) | (_, Cap::Arrowhead) => 0.06,
            (Cap::Bulb, _) | (_, Cap::Bulb) => 0.3,
            (Cap::Plain, Cap::Plain) => 0.16,
            _ => 0.08,
        };
        self.drawings.push(match end {
            Cap::Arrowhead => Drawing::arrow(points.clone(), colour, thickness, Arrowhead::USUAL),
            _ => Drawing::line(points.clone(), colour, thickness),
        });
        if let (Cap::Arrowhead, &[tip, next, ..]) = (start, &points[..]) {
            self.drawings.push(Drawing::arrow(
                vec![next, tip],
                colour,
                thickness,
                Arrowhead::USUAL,
            ));
        }
        for (cap, at) in [(start, points.first()), (end, points.last())] {
            let (shape, fill, rim) = match cap {
                Cap::Bulb => (TokenShape::Circle, colour, None),
                Cap::Circle => (TokenShape::Circle, self.palette.paper, Some(colour)),
                Cap::Diamond => (TokenShape::Diamond, self.palette.paper, Some(colour)),
                Cap::Plain | Cap::Arrowhead => continue,
            };
            let cap = at.map(|&at| Drawing::shape(token(at, TOKEN, shape), Some(fill), rim));
            self.drawings.extend(cap.map(|cap| Drawing { order: 1, ..cap.on(Plane::Lines) }));
        }
    }

    /// The bulb is not filled, so that the player's colours show in it.
    fn sum_arrow(&mut self, bulb: &[Cell], shaft: &[Cell]) {
        let colour = self.pale_ink();
        let mut points = arrow_path(bulb, shaft).into_iter().map(centre_of).collect_vec();
        if let [start, next, ..] = points[..] {
            points[0] = start + (next - start) * ((TOKEN - HAIRLINE) / 2.0 / distance(start, next));
            self.drawings.push(Drawing::arrow(points, colour, HAIRLINE, Arrowhead::USUAL));
        }
        let Some(bounds) = Bounds::around(bulb.iter().copied().map(centre_of)) else { return };
        let (span, slant) = (bounds.size(), centre_of(bulb[bulb.len() - 1]) - centre_of(bulb[0]));
        let (width, height, angle) = match slant {
            Point { row, col } if row * col == 0.0 => (span.col + TOKEN, span.row + TOKEN, 0.0),
            Point { row, col } => (row.hypot(col) + TOKEN, TOKEN, row.atan2(col).to_degrees()),
        };
        let pill = Rectangle { centre: bounds.middle(), width, height, radius: TOKEN / 2.0, angle };
        self.drawings.push(Drawing::shape(pill, None, Some(colour)).stroked(colour, HAIRLINE));
    }

    fn edge_mark(&mut self, from: Cell, step: Step, symbol: EdgeSymbol) {
        let Palette { ink, clue, paper, .. } = *self.palette;
        let (ahead, aside) = (Point::from(step), point(step.right.into(), step.down.into()));
        let middle = centre_of(from) + ahead * 0.5;
        let wedge = |way: Point| {
            let base = middle - way * 0.09;
            vec![base + aside * 0.14, middle + way * 0.12, base - aside * 0.14]
        };
        let dot = |fill: Colour, rim: Colour| {
            Drawing::shape(Rectangle::circle(middle, 0.28), Some(fill), Some(rim))
        };
        let drawing = match symbol {
            EdgeSymbol::Pointer => {
                let corners = wedge(ahead);
                Drawing::line([&corners[..], &corners[..1]].concat(), clue, 0.02).filled(clue)
            }
            EdgeSymbol::Less => Drawing::line(wedge(ahead * -1.0), clue, 0.04),
            EdgeSymbol::Wall => {
                Drawing::line(vec![middle + aside * 0.5, middle - aside * 0.5], clue, 0.16)
            }
            EdgeSymbol::Diamond => {
                Drawing::shape(token(middle, 0.34, TokenShape::Diamond), Some(clue), Some(clue))
            }
            EdgeSymbol::WhiteDot => dot(Colour::WHITE, Colour::BLACK),
            EdgeSymbol::BlackDot => dot(Colour::BLACK, ink),
            EdgeSymbol::Text(words) => {
                let backing = Rectangle::circle(middle, 0.32);
                self.drawings.push(Drawing::shape(backing, Some(paper), None));
                return self.write(Text::new(middle, words, 0.32).bold());
            }
        };
        self.drawings.push(drawing.on(Plane::Over));
    }

    /// A small arrow near the rim of a cell.
    fn ray(&mut self, centre: Point, step: Step) {
        let points = [0.26, 0.44].map(|reach| centre + Point::from(step) * reach).into();
        self.drawings.push(Drawing::arrow(points, self.palette.clue, 0.032, Arrowhead::SMALL));
    }

    /// Draws an outside clue. Each number goes further out than those already beside that line.
    fn outside(&mut self, first: Cell, inward: Step, text: &str, tag: Option<char>) {
        let (beside, away) = (centre_of(first) - inward.into(), Point::from(inward.back()));
        if !is_orthogonal(inward) {
            self.write(Text::new(beside, text, OUTSIDE_TEXT));
            return self.ray(beside, inward);
        }
        let tag = tag.filter(|tag| self.needed_tags.contains(tag));
        let text: String = tag.into_iter().chain(text.chars()).collect();
        let mut words = text.split_whitespace().collect_vec();
        if inward.down + inward.right > 0 {
            words.reverse();
        }
        for word in words {
            let wide = font::width(word, OUTSIDE_TEXT) + 0.2;
            let length = if inward.down == 0 { wide.max(0.6) } else { 0.6 };
            let taken = self.outside.entry((first, inward)).or_insert(-0.3);
            let at = beside + away * (*taken + length / 2.0);
            *taken += length;
            self.write(Text::new(at, word, OUTSIDE_TEXT));
        }
    }
}

fn is_orthogonal(step: Step) -> bool {
    Step::ORTHOGONAL.contains(&step)
}

fn token(centre: Point, size: f32, shape: TokenShape) -> Rectangle {
    match shape {
        TokenShape::Circle => Rectangle::circle(centre, size),
        TokenShape::Square => Rectangle::square(centre, size),
        TokenShape::Diamond => Rectangle { angle: 45.0, ..Rectangle::square(centre, size * 0.8) },
    }
}

/// A quadruple's digits, two above two.
fn in_two_rows(text: &str) -> String {
    let is_spaced = text.contains([' ', ',']);
    let digits = match is_spaced {
        true => text.split([' ', ',']).map(String::from).collect_vec(),
        false => text.chars().map(String::from).collect_vec(),
    };
    digits.chunks(2).map(|row| row.join(if is_spaced { " " } else { "" })).join("\n")
}
