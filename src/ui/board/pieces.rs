//! The things to draw: the clues' figures, and the setter's drawings, as far as they can be seen.

use itertools::Itertools;

use super::Scene;
use super::likeness::{self, Likeness, bounds, is_sane};
use crate::grid::Cell;
pub use crate::picture::arrow_path;
use crate::puzzle::{Drawing, Form, Puzzle};
use crate::rules::{Cap, Clue, ClueId, Figure, Hue, TokenShape};

/// The points and cells that a puzzle's drawings may have in all. Further drawings are left out.
const MOST_DETAIL: usize = 10_000;

#[derive(Clone, Debug)]
pub struct Piece<'a> {
    pub figure: Figure,
    /// `None` for a drawing that stands for no clue.
    pub clue: Option<(ClueId, &'a Clue)>,
    /// The setter's colour, for a figure that has none of its own.
    pub hue: Option<Hue>,
    /// Whether a line is a hairline, like an arrow's.
    pub thin: bool,
    pub lit: bool,
}

#[derive(Clone, Debug)]
pub struct Pieces<'a> {
    pub figures: Vec<Piece<'a>>,
    /// The drawings that are like no figure.
    pub sketches: Vec<&'a Drawing>,
}

impl<'a> Pieces<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        let mut pieces = Self::of_clues(puzzle);
        let mut detail = 0;
        for drawing in &puzzle.drawings {
            detail += match drawing.form {
                Form::Shape(it) if is_sane(drawing) => 1 + (it.width * it.height) as usize / 4,
                _ => drawing.detail().max(1),
            };
            if detail > MOST_DETAIL {
                break;
            }
            match likeness::of(drawing, puzzle.grid.shape) {
                Likeness::Figure { figure, hue, thin } => {
                    pieces.figures.push(Piece { figure, clue: None, hue, thin, lit: false });
                }
                Likeness::Sketch => pieces.sketches.push(drawing),
                Likeness::Nothing => {}
            }
        }
        pieces
    }

    pub fn of_clues(puzzle: &'a Puzzle) -> Self {
        let figures = puzzle.clues.iter().enumerate().flat_map(|(index, clue)| {
            let clue_of = Some((ClueId(index), clue));
            let piece =
                move |figure| Piece { figure, clue: clue_of, hue: None, thin: false, lit: false };
            clue.figures().into_iter().map(piece)
        });
        Self { figures: figures.collect(), sketches: Vec::new() }
    }

    /// Lights what the scene lights, and takes away what its fog hides.
    pub fn seen_in(mut self, scene: &Scene) -> Self {
        for piece in &mut self.figures {
            let own = cells_of(&piece.figure);
            let cells = piece.clue.map_or(&own, |(_, clue)| &clue.cells);
            let is_wanted = match scene.cursor {
                Some(cursor) if scene.lit_clues.is_empty() => cells.contains(&cursor),
                _ => piece.clue.is_some_and(|(id, _)| scene.lit_clues.contains(&id)),
            };
            // Lighting a clue that runs into the fog would show where it comes out.
            piece.lit = is_wanted && cells.iter().all(|&cell| scene.shows(cell));
        }
        if !scene.fogged.is_empty() {
            let parts = |piece: &Piece<'a>| {
                let thin = piece.thin || matches!(piece.figure, Figure::Arrow { .. });
                let part = |figure| Piece { figure, thin, ..piece.clone() };
                visible_parts(&piece.figure, scene).into_iter().map(part).collect_vec()
            };
            self.figures = self.figures.iter().flat_map(parts).collect();
            self.sketches.retain(|drawing| is_in_sight(drawing, scene));
        }
        self
    }

    /// Whether outside clues need their tags, there being several kinds.
    pub fn outside_tags_differ(&self) -> bool {
        let mut tags = self.figures.iter().filter_map(|piece| match piece.figure {
            Figure::Outside { tag, inward, .. } if inward.down * inward.right == 0 => Some(tag),
            _ => None,
        });
        !tags.all_equal()
    }

    /// Whether lines need their tags, there being several kinds.
    pub fn line_tags_differ(&self) -> bool {
        let mut tags = self.figures.iter().filter_map(|piece| match piece.figure {
            Figure::Line { tag, .. } => Some(tag),
            _ => None,
        });
        !tags.all_equal()
    }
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

/// What is left of a figure outside the fog. It reaches one cell in, as its outline shows.
fn visible_parts(figure: &Figure, scene: &Scene) -> Vec<Figure> {
    let shows = |cell: &Cell| scene.shows(*cell);
    let cells = cells_of(figure);
    if cells.iter().all(shows) {
        return vec![figure.clone()];
    }
    match figure {
        _ if !cells.iter().any(shows) => Vec::new(),
        Figure::Cage { label, .. } => {
            let label = label.clone().filter(|_| cells.iter().min().is_some_and(shows));
            let touches = |a: &Cell, b: &Cell| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) < 2;
            let is_near = |cell: &&Cell| cells.iter().any(|lit| touches(cell, lit) && shows(lit));
            vec![Figure::Cage { cells: cells.iter().filter(is_near).copied().collect(), label }]
        }
        &Figure::Shade { hue, tag, .. } => {
            vec![Figure::Shade { cells: cells.into_iter().filter(shows).collect(), hue, tag }]
        }
        &Figure::Line { hue, tag, start, end, .. } => runs(&cells, scene, [start, end], hue, tag),
        Figure::Arrow { bulb, shaft } => {
            let caps = [Cap::Plain, Cap::Arrowhead];
            let mut parts = runs(&arrow_path(bulb, shaft), scene, caps, Hue::Grey, None);
            let bulb = bulb.iter().copied().filter(shows).collect_vec();
            parts.extend((!bulb.is_empty()).then(|| Figure::Arrow { bulb, shaft: Vec::new() }));
            parts
        }
        _ => vec![figure.clone()],
    }
}

/// Whether any of a drawing lies outside the fog, judged by the rectangle around it.
fn is_in_sight(drawing: &Drawing, scene: &Scene) -> bool {
    let (first, last) = bounds(drawing);
    let span = |from: f32, to: f32| (from - 0.02).floor() as i32..=(to + 0.02).floor() as i32;
    let mut places = span(first.row, last.row).cartesian_product(span(first.col, last.col));
    places.any(|(row, col)| match (row.try_into(), col.try_into()) {
        (Ok(row), Ok(col)) => !scene.fogged.contains(&Cell::new(row, col)),
        _ => true,
    })
}

/// A line for each stretch of `path` in the clear.
fn runs(path: &[Cell], scene: &Scene, caps: [Cap; 2], hue: Hue, tag: Option<char>) -> Vec<Figure> {
    let mut lines = Vec::new();
    let mut from = 0;
    for run in path.chunk_by(|&a, &b| scene.shows(a) == scene.shows(b)) {
        let to = from + run.len();
        if scene.shows(run[0]) {
            lines.push(Figure::Line {
                path: path[from.saturating_sub(1)..path.len().min(to + 1)].to_vec(),
                hue,
                tag,
                start: if from == 0 { caps[0] } else { Cap::Plain },
                end: if to == path.len() { caps[1] } else { Cap::Plain },
            });
        }
        from = to;
    }
    lines
}
