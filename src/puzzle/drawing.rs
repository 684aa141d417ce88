//! What is drawn on a board: by a setter, for a clue, or by the player.

use super::Point;
use crate::colour::Colour;
use crate::grid::Cell;

/// One shape with its look. Lengths are in cells, and angles in degrees clockwise.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub form: Form,
    /// The colour inside it, or of a text's letters.
    pub fill: Option<Colour>,
    /// The line itself, a shape's outline, or the halo that sets a text off from what it crosses.
    pub line: Option<LineStyle>,
    /// Fades the whole drawing. The colours are kept unfaded, since the rule text may name them.
    pub opacity: f32,
    pub plane: Plane,
    /// Within a plane, a higher number is painted later.
    pub order: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// Straight strokes through some points, with any arrowhead's tip at the last.
    Line {
        points: Vec<Point>,
        head: Option<Arrowhead>,
    },
    /// A path with curves, or in several pieces.
    Path(Vec<Segment>),
    Shape(Rectangle),
    Text(Text),
    /// The outline of some cells, `inset` within them, with its label at the top left.
    Cage {
        cells: Vec<Cell>,
        label: Option<String>,
        label_colour: Colour,
        inset: f32,
    },
}

/// What lies on top of what, from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Plane {
    Under,
    /// The player's colours, which cover shading but no line.
    Tints,
    Lines,
    Cages,
    Grid,
    Over,
    Fog,
    /// The player's digits and other marks.
    Marks,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineStyle {
    pub colour: Colour,
    pub thickness: f32,
    /// The length of each dash, and of each gap.
    pub dashes: Option<[f32; 2]>,
    /// Whether ends and corners are round. If not, the line stops dead and its corners are sharp.
    pub is_round: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrowhead {
    /// The length of each barb.
    pub length: f32,
    /// The angle between the barbs.
    pub angle: f32,
    pub is_filled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    Move(Point),
    Line(Point),
    /// A cubic Bézier curve: two control points, and its end.
    Curve([Point; 3]),
    Close,
}

/// A rectangle, or with round corners a pill or a circle. Its outline lies inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle {
    pub centre: Point,
    pub width: f32,
    pub height: f32,
    /// The radius of its corners.
    pub radius: f32,
    pub angle: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// Halfway up the text, and as far along it as `align` says. It is turned about this point.
    pub at: Point,
    pub text: String,
    /// The font's size. A digit is about three quarters as high.
    pub size: f32,
    pub angle: f32,
    pub align: Align,
    pub is_bold: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Align {
    Start,
    Middle,
    End,
}

impl Drawing {
    /// How far inside its cells a killer cage is drawn.
    pub const CAGE_INSET: f32 = 0.08;

    /// A drawing with no fill or outline, which is invisible until it is given one.
    pub fn new(form: Form, plane: Plane) -> Self {
        Self { form, fill: None, line: None, opacity: 1.0, plane, order: 0 }
    }

    pub fn line(points: Vec<Point>, colour: Colour, thickness: f32) -> Self {
        Self::new(Form::Line { points, head: None }, Plane::Lines).stroked(colour, thickness)
    }

    pub fn arrow(points: Vec<Point>, colour: Colour, thickness: f32, head: Arrowhead) -> Self {
        Self::new(Form::Line { points, head: Some(head) }, Plane::Lines).stroked(colour, thickness)
    }

    /// A small shape lies over the grid, shading beneath everything, and the rest among the lines.
    pub fn shape(it: Rectangle, fill: Option<Colour>, outline: Option<Colour>) -> Self {
        let plane = match () {
            () if it.width.max(it.height) < 0.7 => Plane::Over,
            () if outline.is_none() && it.radius == 0.0 => Plane::Under,
            () => Plane::Lines,
        };
        let line = outline.map(|colour| LineStyle::new(colour, 0.03));
        Self { fill, line, ..Self::new(Form::Shape(it), plane) }
    }

    /// Black text with a halo of the paper.
    pub fn text(text: Text) -> Self {
        let drawing = Self::new(Form::Text(text), Plane::Over).filled(Colour::BLACK);
        drawing.stroked(Colour::WHITE, 0.035)
    }

    /// A killer cage's dashed outline.
    pub fn cage(cells: Vec<Cell>, label: Option<String>) -> Self {
        let form =
            Form::Cage { cells, label, label_colour: Colour::BLACK, inset: Self::CAGE_INSET };
        let dashes = Some([0.08, 0.05]);
        let line = LineStyle { colour: Colour::BLACK, thickness: 0.022, dashes, is_round: false };
        Self { line: Some(line), ..Self::new(form, Plane::Cages) }
    }

    pub fn filled(self, colour: Colour) -> Self {
        Self { fill: Some(colour), ..self }
    }

    pub fn stroked(self, colour: Colour, thickness: f32) -> Self {
        Self { line: Some(LineStyle::new(colour, thickness)), ..self }
    }

    pub fn on(self, plane: Plane) -> Self {
        Self { plane, ..self }
    }

    pub fn line_colour(&self) -> Option<Colour> {
        self.line.map(|line| line.colour)
    }

    pub fn thickness(&self) -> f32 {
        self.line.map_or(0.0, |line| line.thickness)
    }

    /// Whether it is all the paper's colour, and so can only hide what lies beneath it.
    pub fn is_mask(&self) -> bool {
        let has_words = matches!(self.form, Form::Text(_) | Form::Cage { label: Some(_), .. });
        !has_words && self.fill.into_iter().chain(self.line_colour()).all(Colour::is_white)
    }

    /// Moves each of its points. A cage is made of cells, and does not move.
    pub fn move_by(&mut self, shift: Point) {
        let moved = |at: Point| at + shift;
        match &mut self.form {
            Form::Line { points, .. } => points.iter_mut().for_each(|at| *at = moved(*at)),
            Form::Path(segments) => segments.iter_mut().for_each(|it| *it = it.map(moved)),
            Form::Shape(Rectangle { centre: at, .. }) | Form::Text(Text { at, .. }) => {
                *at = moved(*at);
            }
            Form::Cage { .. } => {}
        }
    }

    /// How many points or cells it has, which is roughly what it costs to keep and to draw.
    pub fn detail(&self) -> usize {
        match &self.form {
            Form::Line { points, .. } => points.len(),
            Form::Path(segments) => segments.len(),
            Form::Cage { cells, .. } => cells.len(),
            Form::Shape(_) | Form::Text(_) => 1,
        }
    }
}

impl LineStyle {
    pub fn new(colour: Colour, thickness: f32) -> Self {
        Self { colour, thickness, dashes: None, is_round: true }
    }
}

impl Arrowhead {
    pub const USUAL: Self = Self { length: 0.22, angle: 90.0, is_filled: false };
    /// For an arrow that stays within a cell.
    pub const SMALL: Self = Self { length: 0.11, ..Self::USUAL };
}

impl Segment {
    /// The curve from `from` that has a single control point.
    pub fn quadratic(from: Point, control: Point, to: Point) -> Self {
        let towards_control = |end: Point| end + (control - end) * (2.0 / 3.0);
        Self::Curve([towards_control(from), towards_control(to), to])
    }

    pub fn map(self, change: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Move(to) => Self::Move(change(to)),
            Self::Line(to) => Self::Line(change(to)),
            Self::Curve(points) => Self::Curve(points.map(change)),
            Self::Close => Self::Close,
        }
    }

    pub fn points(&self) -> &[Point] {
        match self {
            Self::Move(to) | Self::Line(to) => std::slice::from_ref(to),
            Self::Curve(points) => points,
            Self::Close => &[],
        }
    }
}

impl Rectangle {
    pub fn square(centre: Point, side: f32) -> Self {
        Self { centre, width: side, height: side, radius: 0.0, angle: 0.0 }
    }

    pub fn circle(centre: Point, diameter: f32) -> Self {
        Self::square(centre, diameter).rounded()
    }

    /// The circle or pill of its size.
    pub fn rounded(self) -> Self {
        Self { radius: self.width.min(self.height) / 2.0, ..self }
    }

    /// Whether it looks like a circle or a pill.
    pub fn is_round(self) -> bool {
        self.radius > 0.4 * self.width.min(self.height)
    }
}

impl Text {
    pub fn new(at: Point, text: impl Into<String>, size: f32) -> Self {
        Self { at, text: text.into(), size, angle: 0.0, align: Align::Middle, is_bold: false }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }
}
