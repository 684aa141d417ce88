//! How f-puzzles and SudokuMaker draw the constraints that they name. The two differ only in
//! their sizes and colours, which each reader gives as a [`Style`].

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::colour::Colour;
use crate::formats::links::contents::LinkContents;
use crate::grid::{Cell, Shape, Step};
use crate::picture::arrow_path;
use crate::picture::geometry::{Bounds, distance, mean};
use crate::puzzle::{
    Arrowhead, Drawing, Form, LineStyle, Plane, Point, Rectangle, Text, centre_of, point,
};
use crate::rules::Clue;

#[derive(Clone, Copy)]
pub struct Style {
    /// The stroke of a line, an arrow or a cage's outline.
    pub line: LineStyle,
    /// The length of an arrowhead's barbs.
    pub head: f32,
    pub token: TokenLook,
    pub text_colour: Colour,
    pub text_size: f32,
}

/// A clue's bulb, dot, diamond or shading.
#[derive(Clone, Copy)]
pub struct TokenLook {
    /// Its width in cells, including the rim.
    pub size: f32,
    pub fill: Option<Colour>,
    pub rim: Option<LineStyle>,
    pub opacity: f32,
    pub plane: Plane,
}

impl Style {
    pub const PLAIN: Self = Self {
        line: LineStyle { colour: Colour::BLACK, thickness: 0.03, dashes: None, is_round: true },
        head: 0.3,
        token: TokenLook::new(1.0, Colour::GREY, Plane::Under),
        text_colour: Colour::BLACK,
        text_size: 0.25,
    };

    pub fn of_line(colour: Colour, thickness: f32) -> Self {
        Self { line: LineStyle::new(colour, thickness), ..Self::PLAIN }
    }

    pub fn of_token(token: TokenLook) -> Self {
        Self { token, ..Self::PLAIN }
    }

    pub fn path(&self, points: Vec<Point>) -> Drawing {
        Drawing::line(points, self.line.colour, self.line.thickness)
    }

    pub fn arrow(&self, points: Vec<Point>) -> Drawing {
        let head = Some(Arrowhead { length: self.head, ..Arrowhead::USUAL });
        let line = Some(LineStyle { is_round: false, ..self.line });
        Drawing { line, ..Drawing::new(Form::Line { points, head }, Plane::Lines) }
    }

    pub fn text(&self, at: Point, text: String) -> Drawing {
        let form = Form::Text(Text::new(at, text, self.text_size));
        Drawing::new(form, Plane::Over).filled(self.text_colour)
    }

    pub fn cage(&self, cells: &[Cell], label: Option<String>) -> Drawing {
        let mut cage = Drawing::cage(cells.iter().copied().sorted().dedup().collect(), label);
        cage.line = cage.line.map(|line| LineStyle { colour: self.line.colour, ..line });
        if let Form::Cage { label_colour, .. } = &mut cage.form {
            *label_colour = self.text_colour;
        }
        cage
    }

    /// An arrow's circle or pill. Cells that are not in one row or column get a band instead.
    pub fn bulb(&self, cells: &[Cell]) -> Vec<Drawing> {
        let (token, points) = (self.token, centres(cells));
        let Some(bounds) = Bounds::around(points.iter().copied()) else { return Vec::new() };
        let Point { row: height, col: width } = bounds.size();
        if width.min(height) == 0.0 {
            let (width, height) = (width + token.size, height + token.size);
            let pill = Rectangle { width, height, ..Rectangle::square(bounds.middle(), 0.0) };
            return vec![token.shaped(pill.rounded())];
        }
        let rim = token.rim.unwrap_or(self.line);
        let bands = [(rim.colour, token.size), (Colour::WHITE, token.size - 2.0 * rim.thickness)];
        bands.map(|(colour, thickness)| Drawing::line(points.clone(), colour, thickness)).into()
    }
}

impl TokenLook {
    pub const fn new(size: f32, fill: Colour, plane: Plane) -> Self {
        Self { size, fill: Some(fill), rim: None, opacity: 1.0, plane }
    }

    pub fn rimmed(self, colour: Colour, thickness: f32) -> Self {
        Self { rim: Some(LineStyle::new(colour, thickness)), ..self }
    }

    pub fn shaped(self, shape: Rectangle) -> Drawing {
        let Self { fill, rim: line, opacity, plane, .. } = self;
        Drawing { fill, line, opacity, ..Drawing::new(Form::Shape(shape), plane) }
    }

    pub fn square(self, at: Point) -> Drawing {
        self.shaped(Rectangle::square(at, self.size))
    }

    fn circle(self, at: Point) -> Drawing {
        self.shaped(Rectangle::circle(at, self.size))
    }

    fn diamond(self, at: Point) -> Drawing {
        let side = self.size * std::f32::consts::FRAC_1_SQRT_2;
        self.shaped(Rectangle { angle: 45.0, ..Rectangle::square(at, side) })
    }
}

pub fn centres(cells: &[Cell]) -> Vec<Point> {
    cells.iter().copied().map(centre_of).collect()
}

/// Gives a look in `style` to each clue, from index `first` on, that has none yet.
pub fn dress(contents: &mut LinkContents, first: usize, style: &Style) {
    // Clues share bulbs, and a translucent one would darken if it were painted twice.
    let mut tokens = BTreeSet::new();
    let mut is_new = |drawing: &Drawing| match drawing.form {
        Form::Shape(Rectangle { centre, width, .. }) => {
            tokens.insert([centre.row, centre.col, width].map(f32::to_bits))
        }
        _ => true,
    };
    for index in first..contents.clues.len() {
        if contents.clues[index].look.is_empty() {
            let look =
                look(&contents.clues[index].clue, style, contents.canvas).unwrap_or_default();
            contents.clues[index].clue.is_drawn_by_setter = !look.is_empty();
            contents.depict(index, look.into_iter().filter(&mut is_new));
        }
    }
}

fn look(clue: &Clue, style: &Style, canvas: Shape) -> Option<Vec<Drawing>> {
    let (token, points, value) = (style.token, centres(&clue.cells), clue.integer("value"));
    let (first, last, middle) = (*points.first()?, *points.last()?, mean(points.clone())?);
    let line = style.path(points.clone());
    let squares = points.iter().map(|&at| token.square(at));
    let dot = |text: Option<String>| {
        [token.circle(middle)].into_iter().chain(text.map(|it| style.text(middle, it))).collect()
    };
    let unless = |usual: i64| value.filter(|&it| it != usual).map(|it| it.to_string());
    Some(match clue.kind.name.as_str() {
        "thermo" => vec![token.circle(first), line],
        "between" | "double-arrow" => vec![line, token.circle(first), token.circle(last)],
        "lockout" => vec![line, token.diamond(first), token.diamond(last)],
        "arrow" => arrow(clue, style)?,
        "diagonal" => {
            let beyond = (*points.get(1)? - first) * 0.5;
            vec![style.path(vec![first - beyond, last + beyond])]
        }
        "cage" => vec![style.cage(&clue.cells, value.map(|it| it.to_string()))],
        "extra-region" => {
            let (cells, inset) = (clue.cells.clone(), (1.0 - token.size) / 2.0);
            let area = Form::Cage { cells, label: None, label_colour: Colour::BLACK, inset };
            vec![Drawing { fill: token.fill, ..Drawing::new(area, token.plane) }]
        }
        "odd" => points.iter().map(|&at| token.circle(at)).collect(),
        "even" | "index" => squares.collect(),
        "clone" => {
            let twins = centres(&clue.cells_in("twin"));
            squares.chain(twins.into_iter().map(|at| token.square(at))).collect()
        }
        "maximum" | "minimum" => squares.chain(chevrons(clue, style, canvas)).collect(),
        "difference" => dot(unless(1)),
        "ratio" => dot(unless(2)),
        "xv" => dot(Some(if value? == 5 { "V" } else { "X" }.to_owned())),
        "quad" => {
            dot(Some(clue.integers("digits").chunks(2).map(|it| it.iter().join(" ")).join("\n")))
        }
        "palindrome" | "renban" | "whisper" | "region-sum" | "entropic" | "modular" | "parity" => {
            vec![line]
        }
        _ => return None,
    })
}

fn arrow(clue: &Clue, style: &Style) -> Option<Vec<Drawing>> {
    let length = usize::try_from(clue.integer("bulb").unwrap_or(1)).ok()?;
    let (bulb, shaft) = clue.cells.split_at_checked(length)?;
    let mut points = centres(&arrow_path(bulb, shaft));
    let (centre, next) = (*points.first()?, *points.get(1)?);
    let radius = (style.token.size / 2.0 - 0.02).clamp(0.0, 0.48);
    points[0] = centre + (next - centre) * (radius / distance(centre, next).max(1.0));
    Some([style.arrow(points)].into_iter().chain(style.bulb(bulb)).collect())
}

/// A chevron at each side where the cell is compared, pointing at the smaller digit.
fn chevrons(clue: &Clue, style: &Style, canvas: Shape) -> Vec<Drawing> {
    let (ends, tip) = if clue.kind.name == "maximum" { (0.39, 0.44) } else { (0.44, 0.39) };
    let chevron = |(cell, side): (Cell, Step)| {
        canvas.step(cell, side).filter(|next| !clue.cells.contains(next))?;
        let (centre, way) = (centre_of(cell), Point::from(side));
        let (base, across) = (centre + way * ends, point(way.col, way.row) * 0.1);
        Some(style.path(vec![base + across, centre + way * tip, base - across]))
    };
    clue.cells.iter().copied().cartesian_product(Step::ORTHOGONAL).filter_map(chevron).collect()
}
