//! The things to draw: the clues' figures, and the setter's drawings.

use itertools::{Itertools, chain};

use super::ink::Ink;
use super::{Scene, artwork, classify};
use crate::grid::Cell;
use crate::picture::geometry::{Bounds, distance};
use crate::picture::outline;
use crate::puzzle::{Drawing, Form, Point, Puzzle, Segment};
use crate::rules::{Cap, ClueId, Figure, Footprint, TokenShape};

/// The budget for a puzzle's drawings. Each point, cell of length and square cell of area costs
/// one. Drawings past the budget are left out, so that frames stay quick.
const MOST_COST: f32 = 12_000.0;
/// How many cells beyond the rim a drawing can be seen.
const FURTHEST: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub struct Elements {
    pub figures: Vec<Element>,
    pub captions: Vec<Caption>,
    pub borders: Vec<Border>,
    /// The drawings that are no figure, caption or border, and the masks over them, from the bottom
    /// up.
    pub traced: Vec<Drawing>,
    /// Whether any drawing was left out for its cost.
    pub is_simplified: bool,
}

#[derive(Clone, Debug)]
pub struct Element {
    pub figure: Figure,
    /// `None` for a drawing that stands for no clue.
    pub clue: Option<ClueId>,
    /// The colour that the setter drew it in.
    pub ink: Option<Ink>,
    /// Whether a line is a hairline, like an arrow's.
    pub thin: bool,
    /// Whether fog hides some of its figure.
    pub is_cut: bool,
    pub lit: bool,
}

/// Text, or a sign of one character, that belongs to a point and to no cell.
#[derive(Clone, Debug)]
pub struct Caption {
    pub at: Point,
    pub text: String,
    pub ink: Option<Ink>,
}

/// A drawn line that follows the grid lines.
#[derive(Clone, Debug)]
pub struct Border {
    pub points: Vec<Point>,
    pub ink: Ink,
    pub thickness: f32,
}

impl Element {
    pub fn new(figure: Figure, ink: Option<Ink>) -> Self {
        Self { figure, clue: None, ink, thin: false, is_cut: false, lit: false }
    }
}

impl Elements {
    pub fn of(puzzle: &Puzzle) -> Self {
        let shape = puzzle.grid.shape;
        let room = Bounds::of_grid(shape).grown(FURTHEST);
        let masks = puzzle.artwork.iter().filter(|drawing| drawing.is_mask());
        let (drawings, is_simplified) = affordable(chain(&puzzle.drawings, masks), room);
        let mut elements = Self { is_simplified, ..classify::sort_out(&drawings, shape) };

        let figures = puzzle.clues.iter().zip(0..).flat_map(|(clue, index)| {
            // The line of an area clue, such as a diagonal, only shows where the area is, so it is
            // drawn thin.
            let (id, thin) = (Some(ClueId(index)), clue.kind.footprint == Footprint::Area);
            let element = move |it: Figure| Element {
                clue: id,
                thin: thin && matches!(it, Figure::Line { .. }),
                ..Element::new(it, None)
            };
            clue.figures().into_iter().map(element)
        });
        let mut figures = figures.collect_vec();
        let explained = classify::sort_out(&affordable(&puzzle.artwork, room).0, shape);
        artwork::lend_colours(&explained.figures, &mut figures, puzzle);
        elements.figures.splice(..0, figures);
        elements
    }

    /// Sets `lit` on the figures of the scene's lit clues or, with none, on those at the cursor.
    pub fn light(&mut self, scene: &Scene) {
        let cursor = scene.cursor.filter(|_| scene.lit_clues.is_empty());
        for element in &mut self.figures {
            // Lighting a clue that runs into the fog would show where it comes out.
            element.lit = match (element.clue, cursor) {
                (Some(id), _) => {
                    let cells = &scene.puzzle.clue(id).cells;
                    cursor.map_or(scene.lit_clues.contains(&id), |it| cells.contains(&it))
                        && cells.iter().all(|&cell| scene.shows(cell))
                }
                (None, Some(cursor)) => {
                    !element.is_cut && cells_of(&element.figure).contains(&cursor)
                }
                (None, None) => false,
            };
        }
    }

    /// Whether the clues outside rows and columns have differing tags, which must then be shown.
    pub fn outside_tags_differ(&self) -> bool {
        let mut tags = self.figures.iter().filter_map(|element| match element.figure {
            Figure::Outside { tag, inward, .. } if inward.down * inward.right == 0 => Some(tag),
            _ => None,
        });
        !tags.all_equal()
    }
}

/// The drawings within [`MOST_COST`], from the bottom up, and whether any were left out. Texts and
/// cages are counted first, since they are surely clues.
fn affordable<'a>(
    drawings: impl IntoIterator<Item = &'a Drawing>,
    room: Bounds,
) -> (Vec<&'a Drawing>, bool) {
    let mut drawings = drawings.into_iter().filter(|it| outline::is_sane(it)).collect_vec();
    drawings.sort_by_key(|drawing| !matches!(drawing.form, Form::Text(_) | Form::Cage { .. }));
    let (count, mut spent) = (drawings.len(), 0.0);
    drawings.retain(|drawing| {
        let is_cheap = spent + drawing.detail() as f32 <= MOST_COST;
        let cost = is_cheap.then(|| cost(drawing, room)).filter(|cost| spent + cost <= MOST_COST);
        spent += cost.unwrap_or(0.0);
        cost.is_some()
    });
    drawings.sort_by_key(|drawing| (drawing.plane, drawing.order));
    let is_simplified = drawings.len() < count;
    (drawings, is_simplified)
}

fn cost(drawing: &Drawing, room: Bounds) -> f32 {
    let points = match &drawing.form {
        Form::Text(_) | Form::Cage { .. } => return drawing.detail() as f32,
        Form::Line { points, .. } => points.clone(),
        Form::Path(segments) => segments.iter().flat_map(Segment::points).copied().collect(),
        Form::Shape(_) => Vec::new(),
    };
    let length: f32 = points.iter().tuple_windows().map(|(&a, &b)| distance(a, b)).sum();
    let area = outline::bounds(drawing).map_or(0.0, |bounds| bounds.clamped(room).area());
    drawing.detail() as f32 + length + area
}

/// The cells that a figure lies on.
pub fn cells_of(figure: &Figure) -> Vec<Cell> {
    match figure {
        Figure::Cage { cells, .. } | Figure::Shade { cells, .. } => cells.clone(),
        Figure::Line { path, .. } => path.clone(),
        Figure::Arrow { bulb, shaft } => [&bulb[..], shaft].concat(),
        Figure::EdgeMark { from, to, .. } => vec![*from, *to],
        Figure::CornerText { cell, .. }
        | Figure::Token { cell, .. }
        | Figure::Rays { cell, .. } => {
            vec![*cell]
        }
        Figure::Vertex { top_left: Cell { row, col }, .. } => {
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(r, c)| Cell::new(row + r, col + c)).into()
        }
        Figure::Outside { .. } => Vec::new(),
    }
}

/// The shape that ends a line, and whether it is filled.
pub fn cap_shape(cap: Cap) -> Option<(TokenShape, bool)> {
    match cap {
        Cap::Bulb => Some((TokenShape::Circle, true)),
        Cap::Circle => Some((TokenShape::Circle, false)),
        Cap::Diamond => Some((TokenShape::Diamond, false)),
        Cap::Plain | Cap::Arrowhead => None,
    }
}
