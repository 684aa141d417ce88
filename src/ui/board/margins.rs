//! What lies beyond the rim, and the room that it takes.

use itertools::{Itertools, chain};

use super::canvas::{shortened, width};
use super::elements::{Caption, Element, Elements};
use super::glyphs;
use super::scale::{Scale, Spot};
use crate::grid::{Cell, Shape, Step};
use crate::picture::geometry::Bounds;
use crate::picture::outline;
use crate::rules::Figure;

/// The widest and the highest margin. What lies further out is cut off.
const MOST: Spot = Spot { x: 24, y: 8 };
/// How many cells a drawing may poke over the rim without earning a margin.
const OVERHANG: f32 = 0.2;

/// The characters beyond each side of the rim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margins {
    top: i32,
    right: i32,
    bottom: i32,
    left: i32,
    /// Whether the text above and below the grid stands on the rim, to save its rows.
    is_on_rim: bool,
    /// Whether the margins are too narrow for some drawing that reaches over the rim.
    pub is_narrowed: bool,
}

impl Margins {
    /// The margins to try, the widest first. The first has room for everything. The next has room
    /// for what stands outside the grid, but not for what only reaches there, such as a frame. If
    /// that leaves just a row of text above or below, the last moves the text onto the rim.
    pub fn choices(elements: &Elements, shape: Shape, scale: Scale) -> Vec<Self> {
        let clues = outside_clues(elements, shape, scale).into_iter().map(|it| (it.spot, it.text));
        let captions = elements.captions.iter().flat_map(|it| caption_lines(it, shape, scale));
        let texts =
            chain(clues, captions).flat_map(|(spot, text)| [spot, spot.moved(width(&text) - 1, 0)]);
        let texts = texts.collect_vec();

        let grid = Bounds::of_grid(shape);
        let traced = elements.traced.iter().filter(|drawing| !drawing.is_mask());
        let (reaching, standing): (Vec<Bounds>, Vec<Bounds>) =
            traced.filter_map(outline::bounds).partition(|it| !stands_outside(*it, shape));
        let corners = |bounds: Vec<Bounds>| {
            let beyond = bounds.into_iter().flat_map(|it| [it.low, it.high]);
            let beyond = beyond.filter(|&at| !grid.grown(OVERHANG).contains(at));
            beyond.map(|at| scale.nearest(at, shape)).collect_vec()
        };
        let (reaching, standing) = (corners(reaching), corners(standing));

        let around = |spots: &[&[Spot]]| Self::around(&spots.concat(), scale.far_corner(shape));
        let (all, needed) = (around(&[&texts, &standing, &reaching]), around(&[&texts, &standing]));
        let needed = Self { is_narrowed: needed != all, ..needed };
        let is_one_row_of_text =
            needed.top.max(needed.bottom) == 1 && !around(&[&standing]).has_rows();
        let on_rim =
            is_one_row_of_text.then_some(Self { top: 0, bottom: 0, is_on_rim: true, ..needed });
        chain([all, needed], on_rim).dedup().collect()
    }

    fn around(spots: &[Spot], end: Spot) -> Self {
        let most = |beyond: &dyn Fn(&Spot) -> i32, limit| {
            spots.iter().map(beyond).max().unwrap_or(0).clamp(0, limit)
        };
        Self {
            top: most(&|spot| -spot.y, MOST.y),
            right: most(&|spot| spot.x - end.x, MOST.x),
            bottom: most(&|spot| spot.y - end.y, MOST.y),
            left: most(&|spot| -spot.x, MOST.x),
            is_on_rim: false,
            is_narrowed: false,
        }
    }

    /// These margins, widened to hold the margin cells within `extent`. `None` if those cells need
    /// a row above or below the grid, but these margins put their text on the rim.
    pub fn holding(self, extent: Bounds, shape: Shape, scale: Scale) -> Option<Self> {
        // A margin cell ends short of its far side, since no grid line is drawn there.
        let spots = [extent.low, extent.high].map(|corner| scale.nearest(corner, shape));
        let used = Self::around(&spots, scale.far_corner(shape));
        (!self.is_on_rim || !used.has_rows()).then_some(Self {
            top: self.top.max(used.top - 1),
            right: self.right.max(used.right - 1),
            bottom: self.bottom.max(used.bottom - 1),
            left: self.left.max(used.left - 1),
            ..self
        })
    }

    /// The first and last spots of a board.
    pub fn bounds(self, shape: Shape, scale: Scale) -> (Spot, Spot) {
        let first = Spot { x: -self.left, y: -self.top };
        (first, scale.far_corner(shape).moved(self.right, self.bottom))
    }

    /// Where text goes that would have stood at `spot`.
    pub fn pulled_in(self, spot: Spot, shape: Shape, scale: Scale) -> Spot {
        if self.is_on_rim {
            Spot { y: spot.y.clamp(0, scale.far_corner(shape).y), ..spot }
        } else {
            spot
        }
    }

    /// Whether anything stands above or below the grid.
    pub fn has_rows(self) -> bool {
        self.top + self.bottom > 0 || self.is_on_rim
    }

    pub fn is_on_rim(self) -> bool {
        self.is_on_rim
    }

    /// Whether the columns' numbers go below the grid. They keep away from outside clues, for which
    /// they could be mistaken.
    pub fn numbers_below(self) -> bool {
        self.top > 0 && self.bottom == 0
    }

    pub fn numbers_right(self) -> bool {
        self.left > 0 && self.right == 0
    }
}

/// Whether a drawing with these bounds stands beside the grid, and does not just overlap its rim.
pub fn stands_outside(bounds: Bounds, shape: Shape) -> bool {
    !Bounds::of_grid(shape).grown(OVERHANG).contains(bounds.middle())
}

/// Each line of a caption, and where it starts. Text in the margin keeps off the rim.
pub fn caption_lines(
    &Caption { at, ref text, .. }: &Caption,
    shape: Shape,
    scale: Scale,
) -> impl Iterator<Item = (Spot, String)> {
    let lines = text.lines().take(2 * MOST.y as usize);
    let off_rim = |middle: i32, length: i32, place: f32, side: u8, end: i32| {
        let start = middle - (length - 1) / 2;
        match place {
            ..-0.1 => start.min(-length),
            _ if place > f32::from(side) + 0.1 => start.max(end + 1),
            _ => start,
        }
    };
    let (middle, end) = (scale.nearest(at, shape), scale.far_corner(shape));
    let top = off_rim(middle.y, lines.clone().count() as i32, at.row, shape.height, end.y);
    lines.zip(top..).map(move |(line, y)| {
        let line = shortened(line.trim(), 3 * MOST.x);
        (Spot { x: off_rim(middle.x, width(&line), at.col, shape.width, end.x), y }, line)
    })
}

/// One line of an outside clue.
pub struct OutsideText<'a> {
    pub element: &'a Element,
    pub spot: Spot,
    pub text: String,
}

/// Places the outside clues, each moving outwards until it is clear of those before it.
pub fn outside_clues<'a>(
    elements: &'a Elements,
    shape: Shape,
    scale: Scale,
) -> Vec<OutsideText<'a>> {
    let tagged = elements.outside_tags_differ();
    let mut placed: Vec<OutsideText> = Vec::new();
    for element in &elements.figures {
        let Figure::Outside { first, inward, text, tag } = &element.figure else { continue };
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
            placed.extend(spot.map(|spot| OutsideText { element, spot, text: text.to_owned() }));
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

/// Where an outside clue that reads `inward` from `first` is placed, just beyond the rim, and the
/// direction away from the grid there.
fn anchor(first: Cell, inward: Step, shape: Shape, scale: Scale) -> (Spot, Step) {
    let back = Step::new(-inward.down.signum(), -inward.right.signum());
    let last = shape.ray(first, back).last().unwrap_or(first);
    let sideways = Step::new(0, back.right);
    let leaves_sideways = back.right != 0 && shape.step(last, sideways).is_none();
    let spot = scale.crossing(last, back).moved(2 * i32::from(back.right), back.down.into());
    (spot, if leaves_sideways { sideways } else { Step::new(back.down, 0) })
}
