//! What lies beyond the rim, and the room that it takes.

use itertools::Itertools;

use super::canvas::{shortened, width};
use super::glyphs;
use super::pieces::{Piece, Pieces};
use super::scale::{Scale, Spot};
use crate::grid::{Cell, Shape, Step};
use crate::puzzle::{Form, Point, Rectangle, Text};
use crate::rules::Figure;

/// The widest and the highest margin. What lies further out is cut off.
const MOST: Spot = Spot { x: 24, y: 8 };

/// The characters beyond each side of the rim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margins {
    top: i32,
    right: i32,
    bottom: i32,
    left: i32,
}

impl Margins {
    pub fn of(pieces: &Pieces, shape: Shape, scale: Scale) -> Self {
        let ends = |spot: Spot, text: &str| [spot, spot.moved(width(text) - 1, 0)];
        let project = |point: Point| nearest(point, shape, scale);
        let mut spots = Vec::new();
        for caption in outside_clues(pieces, shape, scale) {
            spots.extend(ends(caption.spot, &caption.text));
        }
        for &drawing in &pieces.sketches {
            match &drawing.form {
                Form::Line { points, .. } => spots.extend(points.iter().copied().map(project)),
                Form::Path(path) => {
                    spots.extend(path.iter().flat_map(|it| it.points()).copied().map(project))
                }
                &Form::Shape(Rectangle { centre, width, height, .. }) => {
                    // A shape may poke a little over the rim without earning a margin.
                    let reach = |length: f32| (length / 2.0 - 0.3).max(0.0);
                    spots.extend([-1.0, 1.0].map(|sign| {
                        let row = centre.row + sign * reach(height);
                        project(Point { row, col: centre.col + sign * reach(width) })
                    }));
                }
                Form::Text(Text { at: centre, text, .. }) => {
                    let lines = text_lines(text, *centre, shape, scale);
                    spots.extend(lines.flat_map(|(spot, line)| ends(spot, &line)));
                }
                Form::Cage { .. } => {}
            }
        }
        let end = scale.far_corner(shape);
        let most = |beyond: &dyn Fn(&Spot) -> i32, limit| {
            spots.iter().map(beyond).max().unwrap_or(0).clamp(0, limit)
        };
        Self {
            top: most(&|spot| -spot.y, MOST.y),
            right: most(&|spot| spot.x - end.x, MOST.x),
            bottom: most(&|spot| spot.y - end.y, MOST.y),
            left: most(&|spot| -spot.x, MOST.x),
        }
    }

    /// The first and last spots of a board.
    pub fn bounds(self, shape: Shape, scale: Scale) -> (Spot, Spot) {
        let first = Spot { x: -self.left, y: -self.top };
        (first, scale.far_corner(shape).moved(self.right, self.bottom))
    }

    /// The numbers of columns keep away from outside clues, for which they could be mistaken.
    pub fn numbers_below(self) -> bool {
        self.top > 0 && self.bottom == 0
    }

    pub fn numbers_right(self) -> bool {
        self.left > 0 && self.right == 0
    }
}

/// Each line of a drawing's text, and where it starts. Text in the margin keeps off the rim.
pub fn text_lines(
    text: &str,
    centre: Point,
    shape: Shape,
    scale: Scale,
) -> impl Iterator<Item = (Spot, String)> {
    let lines = text.trim().lines().take(2 * MOST.y as usize);
    let off_rim = |middle: i32, length: i32, place: f32, side: u8, end: i32| {
        let start = middle - (length - 1) / 2;
        match place {
            ..-0.1 => start.min(-length),
            _ if place > f32::from(side) + 0.1 => start.max(end + 1),
            _ => start,
        }
    };
    let (middle, end) = (nearest(centre, shape, scale), scale.far_corner(shape));
    let top = off_rim(middle.y, lines.clone().count() as i32, centre.row, shape.height, end.y);
    lines.zip(top..).map(move |(line, y)| {
        let line = shortened(line.trim(), 3 * MOST.x);
        (Spot { x: off_rim(middle.x, width(&line), centre.col, shape.width, end.x), y }, line)
    })
}

fn nearest(point: Point, shape: Shape, scale: Scale) -> Spot {
    let (x, y) = scale.project(point, shape);
    Spot { x: x.round() as i32, y: y.round() as i32 }
}

/// One line of an outside clue.
pub struct Caption<'a> {
    pub piece: &'a Piece<'a>,
    pub spot: Spot,
    pub text: String,
}

/// Places the outside clues, each moving outwards until it is clear of those before it.
pub fn outside_clues<'a>(pieces: &'a Pieces, shape: Shape, scale: Scale) -> Vec<Caption<'a>> {
    let tagged = pieces.outside_tags_differ();
    let mut placed: Vec<Caption> = Vec::new();
    for piece in &pieces.figures {
        let Figure::Outside { first, inward, text, tag } = &piece.figure else { continue };
        let (anchor, outward) = anchor(*first, *inward, shape, scale);
        let label = label(text, tag.filter(|_| tagged), *inward);
        let is_stacked = outward.right == 0 && width(&label) >= scale.across;
        let mut lines = if is_stacked { label.split(' ').collect_vec() } else { vec![&label[..]] };
        if outward == Step::N {
            lines.reverse();
        }
        for text in lines {
            let wide = width(text);
            let start = anchor.moved([1 - wide, -wide / 2, 0][(outward.right + 1) as usize], 0);
            let is_clear = |spot: &Spot| {
                let mut beside = placed.iter().filter(|other| other.spot.y == spot.y);
                beside.all(|o| spot.x + wide < o.spot.x || o.spot.x + width(&o.text) < spot.x)
            };
            let (right, down) = (i32::from(outward.right), i32::from(outward.down));
            let spot = (0..MOST.x).map(|n| start.moved(n * right, n * down)).find(is_clear);
            placed.extend(spot.map(|spot| Caption { piece, spot, text: text.to_owned() }));
        }
    }
    placed
}

/// An outside clue's text, with its tag, and an arrow if it reads along a diagonal.
pub fn label(text: &str, tag: Option<char>, inward: Step) -> String {
    let text = shortened(&tag.into_iter().chain(text.chars()).collect::<String>(), MOST.x - 1);
    match (inward.down, inward.right) {
        (0, _) | (_, 0) => text,
        (_, 1..) => format!("{text}{}", glyphs::arrow(inward)),
        _ => format!("{}{text}", glyphs::arrow(inward)),
    }
}

/// The spot nearest the grid for a clue behind `first`, and the way out from there.
fn anchor(first: Cell, inward: Step, shape: Shape, scale: Scale) -> (Spot, Step) {
    let back = Step::new(-inward.down.signum(), -inward.right.signum());
    let last = shape.ray(first, back).last().unwrap_or(first);
    let sideways = Step::new(0, back.right);
    let leaves_sideways = back.right != 0 && shape.step(last, sideways).is_none();
    let spot = scale.crossing(last, back).moved(2 * i32::from(back.right), back.down.into());
    (spot, if leaves_sideways { sideways } else { Step::new(back.down, 0) })
}
