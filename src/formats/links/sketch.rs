//! Clues as drawings, in the way that setters draw them.

use itertools::Itertools;

use super::geometry::{bounds, centre_of, heading, point};
use super::tint::{BLACK, GREY, WHITE, paler, rgb};
use crate::grid::{Cell, Grid, Shape, Step};
use crate::puzzle::{Colour, Drawing, Point};
use crate::rules::{Cap, Clue, Corner, EdgeSymbol, Figure, Hue, TokenShape};

const DARK_GREY: Colour = rgb(0x999999);

/// A clue that is malformed for the grid has no figures, and becomes a line through its cells.
pub fn clue(clue: &Clue, grid: &Grid) -> Vec<Drawing> {
    if clue.vet(grid).is_err() {
        if clue.cells.len() < 2 {
            return Vec::new();
        }
        return capped_line(&clue.cells, GREY, Cap::Plain, Cap::Plain);
    }
    if clue.kind.name == "diagonal" && clue.cells.len() == usize::from(grid.shape.width) {
        let (first, last) = (centre_of(clue.cells[0]), centre_of(clue.cells[clue.cells.len() - 1]));
        if let Some(step) = heading(first, last).filter(|step| Step::DIAGONAL.contains(step)) {
            let overhang = Point::from(step) * 0.5;
            return vec![line(vec![first - overhang, last + overhang], colour(Hue::Blue), 0.03)];
        }
    }
    clue.figures().into_iter().flat_map(figure).collect()
}

/// The letters by which our rule texts tell lines and outside clues apart.
pub fn tags(clue: &Clue) -> impl Iterator<Item = Drawing> {
    clue.figures().into_iter().filter_map(|figure| {
        let (centre, tag) = match figure {
            Figure::Line { path, tag, .. } => {
                let (&first, &second) = path.iter().next_tuple()?;
                (centre_of(first) * 0.62 + centre_of(second) * 0.38, tag?)
            }
            Figure::Outside { first, inward, tag, .. } if Step::ORTHOGONAL.contains(&inward) => {
                (centre_of(first) - inward.into() + point(0.3, 0.32), tag?)
            }
            _ => return None,
        };
        Some(text(centre, tag.to_string(), 0.2))
    })
}

fn figure(figure: Figure) -> Vec<Drawing> {
    match figure {
        Figure::Cage { cells, label } => vec![Drawing::Cage { cells, label }],
        Figure::Line { path, hue, start, end, .. } => capped_line(&path, colour(hue), start, end),
        Figure::Arrow { bulb, shaft } => sum_arrow(&bulb, &shaft).unwrap_or_default(),
        Figure::EdgeMark { from, to, symbol } => vec![edge_mark(from, to, symbol)],
        Figure::CornerText { cell, corner, text: words } => {
            let step = match corner {
                Corner::TopLeft => Step::NW,
                Corner::TopRight => Step::NE,
                Corner::BottomLeft => Step::SW,
                Corner::BottomRight => Step::SE,
            };
            vec![text(centre_of(cell) + Point::from(step) * 0.3, words, 0.25)]
        }
        Figure::Vertex { top_left, text: words } => {
            let corner = centre_of(top_left) + point(0.5, 0.5);
            vec![
                token(corner, 0.7, TokenShape::Circle, WHITE, Some(BLACK)),
                text(corner, words, 0.22),
            ]
        }
        Figure::Token { cell, shape, filled: true } => {
            vec![token(centre_of(cell), 0.75, shape, GREY, None)]
        }
        Figure::Token { cell, shape, .. } => {
            vec![token(centre_of(cell), 0.75, shape, WHITE, Some(BLACK))]
        }
        Figure::Shade { cells, hue, tag } => {
            let wash = if hue == Hue::Grey { GREY } else { paler(colour(hue)) };
            let tagged = |cell: Cell| {
                let shade = token(centre_of(cell), 1.0, TokenShape::Square, wash, None);
                [shade, text(centre_of(cell) + point(0.36, -0.36), tag.to_string(), 0.18)]
            };
            cells.into_iter().flat_map(tagged).collect()
        }
        Figure::Rays { cell, steps } => {
            steps.into_iter().map(|step| small_arrow(centre_of(cell), step, 0.24, 0.45)).collect()
        }
        Figure::Outside { first, inward, text: words, .. } => outside(first, inward, &words),
    }
}

fn colour(hue: Hue) -> Colour {
    rgb(match hue {
        Hue::Grey => 0xcfcfcf,
        Hue::Red => 0xff6666,
        Hue::Orange => 0xffa600,
        Hue::Peach => 0xffccaa,
        Hue::Yellow => 0xf7d038,
        Hue::Green => 0x67f067,
        Hue::Teal => 0x33bbaa,
        Hue::Blue => 0x2ecbff,
        Hue::Lilac => 0xcdb1ec,
        Hue::Purple => 0xd23be7,
        Hue::Pink => 0xff8ad0,
        Hue::Brown => 0x9c6b3c,
    })
}

fn line(points: Vec<Point>, colour: Colour, thickness: f32) -> Drawing {
    Drawing::Line { points, colour, thickness, arrowhead: false }
}

fn arrow(points: Vec<Point>, colour: Colour, thickness: f32) -> Drawing {
    Drawing::Line { points, colour, thickness, arrowhead: true }
}

fn small_arrow(origin: Point, step: Step, from: f32, to: f32) -> Drawing {
    arrow([from, to].map(|reach| origin + Point::from(step) * reach).into(), BLACK, 0.035)
}

fn text(centre: Point, text: String, size: f32) -> Drawing {
    Drawing::Text { centre, text, size }
}

pub fn corner_label(cell: Cell, label: String) -> Drawing {
    text(centre_of(cell) - point(0.3, 0.3), label, 0.25)
}

fn token(
    centre: Point,
    size: f32,
    shape: TokenShape,
    fill: Colour,
    outline: Option<Colour>,
) -> Drawing {
    let (size, angle) =
        if shape == TokenShape::Diamond { (size * 0.75, 45.0) } else { (size, 0.0) };
    let round = shape == TokenShape::Circle;
    Drawing::Shape { centre, width: size, height: size, round, angle, fill: Some(fill), outline }
}

fn capped_line(path: &[Cell], colour: Colour, start: Cap, end: Cap) -> Vec<Drawing> {
    let points = path.iter().map(|&cell| centre_of(cell)).collect_vec();
    let cap = |(cap, at): (Cap, Option<&Point>)| match cap {
        Cap::Bulb => Some(token(*at?, 0.8, TokenShape::Circle, colour, None)),
        Cap::Circle => Some(token(*at?, 0.8, TokenShape::Circle, WHITE, Some(colour))),
        Cap::Diamond => Some(token(*at?, 0.8, TokenShape::Diamond, WHITE, Some(colour))),
        Cap::Plain | Cap::Arrowhead => None,
    };
    let caps = [(start, points.first()), (end, points.last())].map(cap);
    let stroke = match (start, end) {
        (_, Cap::Arrowhead) => arrow(points, colour, 0.06),
        (Cap::Bulb, _) => line(points, colour, 0.3),
        (Cap::Plain, _) => line(points, colour, 0.16),
        _ => line(points, colour, 0.08),
    };
    [stroke].into_iter().chain(caps.into_iter().flatten()).collect()
}

fn sum_arrow(bulb: &[Cell], shaft: &[Cell]) -> Option<Vec<Drawing>> {
    let first = *shaft.first()?;
    let start = *bulb
        .iter()
        .min_by_key(|cell| (!Step::RING.contains(&cell.step_to(first)), cell.distance(first)))?;
    let mut points = [start].iter().chain(shaft).map(|&cell| centre_of(cell)).collect_vec();
    let way = Point::from(heading(points[0], points[1])?);
    points[0] = points[0] + way * (0.4 / way.row.hypot(way.col));
    let (low, high) = bounds(&bulb.iter().map(|&cell| centre_of(cell)).collect_vec())?;
    let (span, slant) = (high - low, centre_of(bulb[bulb.len() - 1]) - centre_of(bulb[0]));
    let (width, height, angle) = match slant {
        Point { row, col } if row * col == 0.0 => (span.col + 0.8, span.row + 0.8, 0.0),
        Point { row, col } => (row.hypot(col) + 0.8, 0.8, row.atan2(col).to_degrees()),
    };
    let (centre, fill, outline) = ((low + high) * 0.5, Some(WHITE), Some(DARK_GREY));
    let pill = Drawing::Shape { centre, width, height, round: true, angle, fill, outline };
    Some(vec![arrow(points, DARK_GREY, 0.05), pill])
}

fn edge_mark(from: Cell, to: Cell, symbol: EdgeSymbol) -> Drawing {
    let (middle, step) = ((centre_of(from) + centre_of(to)) * 0.5, from.step_to(to));
    let (ahead, aside) = (Point::from(step), point(step.right.into(), step.down.into()));
    match symbol {
        EdgeSymbol::Pointer => arrow(vec![middle - ahead * 0.2, middle + ahead * 0.2], BLACK, 0.06),
        EdgeSymbol::Diamond => token(middle, 0.34, TokenShape::Diamond, WHITE, Some(BLACK)),
        EdgeSymbol::WhiteDot => token(middle, 0.3, TokenShape::Circle, WHITE, Some(BLACK)),
        EdgeSymbol::BlackDot => token(middle, 0.3, TokenShape::Circle, BLACK, Some(BLACK)),
        EdgeSymbol::Less => {
            let mouth = middle + ahead * 0.08;
            line(
                vec![mouth + aside * 0.14, middle - ahead * 0.08, mouth - aside * 0.14],
                BLACK,
                0.04,
            )
        }
        EdgeSymbol::Text(words) => text(middle, words, 0.33),
    }
}

/// Several numbers stand in a row, the last of them nearest to the grid.
fn outside(first: Cell, inward: Step, words: &str) -> Vec<Drawing> {
    let (beside, away) = (centre_of(first) - inward.into(), Point::from(inward.back()));
    if Step::DIAGONAL.contains(&inward) {
        return vec![text(beside, words.to_owned(), 0.4), small_arrow(beside, inward, 0.25, 0.45)];
    }
    let numbers = words.split_whitespace().rev().zip(0_u8..);
    let numbers = numbers
        .map(|(it, place)| text(beside + away * (0.6 * f32::from(place)), it.to_owned(), 0.4));
    numbers.collect()
}

/// The outline of some cells, a side at a time.
pub fn border(cells: &[Cell], thickness: f32) -> Vec<Drawing> {
    let everywhere = Shape::square(u8::MAX);
    let sides = cells.iter().cartesian_product(Step::ORTHOGONAL);
    let open = sides
        .filter(|&(&cell, side)| everywhere.step(cell, side).is_none_or(|it| !cells.contains(&it)));
    let ruled = |(&cell, side): (&Cell, Step)| {
        let (middle, along) =
            (centre_of(cell) + Point::from(side) * 0.5, point(side.right.into(), side.down.into()));
        line(vec![middle - along * 0.5, middle + along * 0.5], BLACK, thickness)
    };
    open.map(ruled).collect()
}
