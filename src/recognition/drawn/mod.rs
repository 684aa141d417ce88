//! Finding the cages, dots, lines and so on among the drawings, whatever the rules say they mean.

mod drawn_as;
mod inscriptions;
mod lines;
mod spots;
mod symbols;

pub use self::drawn_as::DrawnAs;
use crate::colour::Colour;
use crate::grid::{Cell, Shape};
use crate::picture::geometry::distance;
use crate::puzzle::{Drawing, Form, Point, Rectangle, Text};
use crate::rules::{Corner, Field};

/// Beyond these limits no clues are looked for, since the time grows with the square of the count.
const MOST_DRAWINGS: usize = 1500;
const MOST_CELLS_OF_LINE: f32 = 3000.0;

/// One cage, dot, line or the like.
#[derive(Clone, Debug, Default)]
pub struct DrawnClue {
    pub cells: Vec<Cell>,
    /// The indexes of the drawings that it is made of.
    pub parts: Vec<usize>,
    pub colour: Option<Colour>,
    pub thickness: f32,
    pub label: Option<String>,
    /// Where in its cell the label stands.
    pub corner: Option<Corner>,
    pub field: Option<(&'static str, Field)>,
}

impl DrawnClue {
    fn new(cells: impl Into<Vec<Cell>>, parts: impl IntoIterator<Item = usize>) -> Self {
        Self { cells: cells.into(), parts: parts.into_iter().collect(), ..Self::default() }
    }

    fn coloured(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    fn labelled(self, label: &str) -> Self {
        Self { label: Some(label.to_owned()), ..self }
    }

    pub fn number(&self) -> Option<i64> {
        number(self.label.as_ref()?)
    }
}

fn number(text: &str) -> Option<i64> {
    text.replace(['−', '–'], "-").replace([' ', '±'], "").parse().ok()
}

/// The drawings on a grid, and which of them are already claimed as part of a clue.
pub struct Finder<'a> {
    shape: Shape,
    drawings: &'a [Drawing],
    claimed: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Stroke<'a> {
    index: usize,
    points: &'a [Point],
    colour: Colour,
    thickness: f32,
    arrowhead: bool,
}

#[derive(Clone, Copy)]
struct Blob {
    index: usize,
    centre: Point,
    width: f32,
    height: f32,
    round: bool,
    is_diamond: bool,
    fill: Option<Colour>,
    outline: Option<Colour>,
}

impl Blob {
    fn is_sized(self, least: f32, most: f32) -> bool {
        [self.width, self.height].iter().all(|side| (least..=most).contains(side))
    }

    /// The colour that a setter would call it.
    fn colour(self) -> Colour {
        let fill = self.fill.filter(|&fill| !fill.is_white());
        fill.or(self.outline.filter(|&outline| outline.is_chromatic())).unwrap_or(Colour::WHITE)
    }
}

#[derive(Clone, Copy)]
struct Label<'a> {
    index: usize,
    centre: Point,
    text: &'a str,
    angle: f32,
}

impl<'a> Finder<'a> {
    pub fn new(shape: Shape, drawings: &'a [Drawing]) -> Self {
        let claimed = vec![false; drawings.len()];
        Self { shape, drawings: if is_too_busy(drawings) { &[] } else { drawings }, claimed }
    }

    pub fn claim(&mut self, parts: impl IntoIterator<Item = usize>) {
        for part in parts {
            self.claimed[part] = true;
        }
    }

    pub fn is_taken(&self, part: usize) -> bool {
        self.claimed[part]
    }

    pub fn find(&self, subject: DrawnAs) -> Vec<DrawnClue> {
        match subject {
            DrawnAs::Signpost => self.signposts(),
            DrawnAs::LittleKiller => self.little_killers(),
            DrawnAs::Arrow => self.arrows(),
            DrawnAs::Thermo => self.thermos(),
            DrawnAs::CircledLine => self.capped_lines(|blob| blob.round),
            DrawnAs::DiamondLine => self.capped_lines(|blob| blob.is_diamond),
            DrawnAs::Diagonal => self.diagonals(),
            DrawnAs::Quad => self.quads(),
            DrawnAs::Line => self.lines(&[]),
            DrawnAs::Dot => self.dots(),
            DrawnAs::Letter => self.letters(),
            DrawnAs::Diamond => self.diamonds(),
            DrawnAs::Pointer => self.pointers(),
            DrawnAs::EdgeMark => self.edge_marks(),
            DrawnAs::VertexMark => self.vertex_marks(),
            DrawnAs::CellArrow => self.cell_arrows(),
            DrawnAs::Wall => self.walls(),
            DrawnAs::Writing => self.writings(),
            DrawnAs::CellDiamond => self.cell_diamonds(),
            DrawnAs::List => self.lists(),
            DrawnAs::Outside => self.outside_numbers(),
            DrawnAs::Cage => self.cages(),
            DrawnAs::Corner => self.corner_labels(|text| number(text).is_some()),
            DrawnAs::Initial => {
                self.corner_labels(|text| text.parse().is_ok_and(char::is_alphabetic))
            }
            DrawnAs::Circle => self.tokens(|blob| blob.round && blob.is_sized(0.45, 1.0)),
            DrawnAs::Square => self.tokens(|blob| !blob.round && blob.is_sized(0.45, 0.92)),
            DrawnAs::Shade => self.shades(),
            DrawnAs::Grid => Vec::new(),
        }
    }

    fn unclaimed(&self) -> impl Iterator<Item = (usize, &'a Drawing)> {
        self.drawings.iter().enumerate().filter(|&(index, _)| !self.claimed[index])
    }

    fn strokes(&self) -> impl Iterator<Item = Stroke<'a>> {
        self.unclaimed().filter_map(|(index, drawing)| {
            let Form::Line { points, head } = &drawing.form else { return None };
            let colour = drawing.line_colour().or(drawing.fill)?.on_white();
            let (thickness, arrowhead) = (drawing.thickness(), head.is_some());
            (!colour.is_white()).then_some(Stroke { index, points, colour, thickness, arrowhead })
        })
    }

    /// Every shape, even if it is claimed, since one circle may serve both an arrow and a line.
    fn all_blobs(&self) -> impl Iterator<Item = Blob> {
        self.drawings.iter().enumerate().filter_map(|(index, drawing)| {
            let Form::Shape(shape) = drawing.form else { return None };
            let (Rectangle { centre, width, height, angle, .. }, round) = (shape, shape.is_round());
            let [fill, outline] =
                [drawing.fill, drawing.line_colour()].map(|it| it.map(Colour::on_white));
            let eighths = (angle / 45.0).round().rem_euclid(4.0) as u8;
            let (width, height) = if eighths == 2 { (height, width) } else { (width, height) };
            let is_diamond = !round && eighths % 2 == 1;
            Some(Blob { index, centre, width, height, round, is_diamond, fill, outline })
        })
    }

    fn blobs(&self) -> impl Iterator<Item = Blob> {
        self.all_blobs().filter(|blob| !self.claimed[blob.index])
    }

    fn labels(&self) -> impl Iterator<Item = Label<'a>> {
        self.unclaimed().filter_map(|(index, drawing)| match &drawing.form {
            Form::Text(Text { at, text, angle, .. }) => {
                Some(Label { index, centre: *at, text, angle: *angle })
            }
            _ => None,
        })
    }
}

fn is_too_busy(drawings: &[Drawing]) -> bool {
    let extent = |drawing: &Drawing| match &drawing.form {
        Form::Line { points, .. } => points.windows(2).map(|it| distance(it[0], it[1])).sum(),
        _ => 0.0,
    };
    drawings.len() > MOST_DRAWINGS || drawings.iter().map(extent).sum::<f32>() > MOST_CELLS_OF_LINE
}
