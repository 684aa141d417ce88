//! Finding the playing area inside its margin.

use itertools::Itertools;

use super::prose::Prose;
use crate::formats::links::contents::{LinkContents, Named};
use crate::grid::{Cell, CellMap, Digit, DigitSet, Grid, Regions, Shape};
use crate::picture::geometry::{Bounds, centre_of, is_on_grid_line, point};
use crate::picture::{clue_drawings, outline};
use crate::puzzle::{Drawing, Fog, Form, Text, Trigger};

/// The playing area's place on the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub origin: Cell,
    pub shape: Shape,
}

impl Frame {
    pub fn whole(shape: Shape) -> Self {
        Self { origin: Cell::default(), shape }
    }

    pub fn find(contents: &LinkContents, prose: &Prose) -> Self {
        let answered =
            contents.solution.iter().flat_map(CellMap::iter).filter(|it| it.1.digit().is_some());
        let answered = answered.map(|(cell, _)| cell).collect_vec();
        let by_solution = Self::around(&answered).filter(|frame| frame.is_filled_square(&answered));
        (Self::by_regions(contents).or(by_solution))
            .or_else(|| Self::by_border(contents, prose))
            .unwrap_or(Self::whole(contents.canvas))
    }

    fn around(cells: &[Cell]) -> Option<Self> {
        let (top, bottom) = cells.iter().map(|cell| cell.row).minmax().into_option()?;
        let (left, right) = cells.iter().map(|cell| cell.col).minmax().into_option()?;
        let shape = Shape { width: right - left + 1, height: bottom - top + 1 };
        Some(Self { origin: Cell::new(top, left), shape })
    }

    fn is_filled_square(self, cells: &[Cell]) -> bool {
        let Shape { width, height } = self.shape;
        width == height && width > 3 && cells.iter().unique().count() == self.shape.area()
    }

    /// The square that several regions of one size tile.
    fn by_regions(contents: &LinkContents) -> Option<Self> {
        let by_size = contents.regions.iter().into_group_map_by(|region| region.len());
        let frames =
            by_size.into_values().filter(|regions| regions.len() > 3).filter_map(|regions| {
                let cells = regions.into_iter().flatten().copied().collect_vec();
                Self::around(&cells).filter(|frame| frame.is_filled_square(&cells))
            });
        frames.max_by_key(|frame| (frame.shape.width, frame.origin))
    }

    /// A square that is ruled off by hand, and as large as the text says.
    fn by_border(contents: &LinkContents, prose: &Prose) -> Option<Self> {
        let rulings = contents.drawings.iter().filter_map(|drawing| match &drawing.form {
            Form::Line { points, .. } if !drawing.is_mask() => Some(points),
            _ => None,
        });
        let rulings = rulings
            .filter(|it| it.iter().all(|at| is_on_grid_line(at.row) && is_on_grid_line(at.col)));
        let Bounds { low, high } = Bounds::around(rulings.flatten().copied())?;
        let cell = |row: f32, col: f32| contents.cell(row.round() as i64, col.round() as i64);
        let frame =
            Self::around(&[cell(low.row, low.col)?, cell(high.row - 1.0, high.col - 1.0)?])?;
        let size = prose.digit_ranges().first().map(|range| range.0.len());
        let size = size.or(prose.states("sudoku").then_some(9))?;
        (frame.shape == Shape::square(size as u8)).then_some(frame)
    }

    pub fn on_canvas(self, cell: Cell) -> Cell {
        Cell::new(cell.row + self.origin.row, cell.col + self.origin.col)
    }

    fn inside(self, cell: Cell) -> Option<Cell> {
        let cell = Cell::new(
            cell.row.checked_sub(self.origin.row)?,
            cell.col.checked_sub(self.origin.col)?,
        );
        self.shape.contains(cell).then_some(cell)
    }

    fn all_inside(self, cells: &[Cell]) -> Option<Vec<Cell>> {
        cells.iter().map(|&cell| self.inside(cell)).collect()
    }

    pub fn cut<T: Copy>(self, map: &CellMap<T>) -> CellMap<T> {
        CellMap::from_fn(self.shape, |cell| map[self.on_canvas(cell)])
    }

    /// Crops the contents to the frame. Givens and clues that reach into the margin become
    /// drawings.
    pub fn crop(self, contents: &mut LinkContents) {
        if self.shape == contents.canvas {
            return;
        }
        let is_outside = |cell: Cell| self.inside(cell).is_none();
        for (cell, digit) in contents.givens.filled().filter(|given| is_outside(given.0)) {
            contents.drawings.push(Drawing::text(Text::new(
                centre_of(cell),
                digit.to_string(),
                0.7,
            )));
        }
        let digits = DigitSet::span(0, Digit::MAX);
        let canvas = Grid { shape: contents.canvas, digits, ..Grid::square(1, Regions::None) };
        for Named { mut clue, look } in std::mem::take(&mut contents.clues) {
            match self.all_inside(&clue.cells).filter(|_| clue.text("twin").is_none()) {
                Some(cells) => {
                    clue.cells = cells;
                    let look = look.into_iter().flat_map(|drawing| self.moved(drawing)).collect();
                    contents.clues.push(Named { clue, look });
                }
                None if clue.is_drawn_by_setter => contents.drawings.extend(look),
                None => contents.drawings.extend(clue_drawings(&clue, &canvas)),
            }
        }
        let drawings = std::mem::take(&mut contents.drawings).into_iter();
        contents.drawings = drawings.flat_map(|drawing| self.moved(drawing)).collect();
        for regions in [&mut contents.regions, &mut contents.solution_regions] {
            *regions = regions.iter().filter_map(|region| self.all_inside(region)).collect();
        }
        contents.holes = contents.holes.iter().filter_map(|&cell| self.inside(cell)).collect();
        contents.fog = contents.fog.take().map(|fog| self.cropped(&fog));
        contents.givens = self.cut(&contents.givens);
        contents.solution = contents.solution.as_ref().map(|solution| self.cut(solution));
        contents.canvas = self.shape;
    }

    fn moved(self, mut drawing: Drawing) -> Vec<Drawing> {
        let label = outline::cage_label(&drawing);
        if let Form::Cage { cells, label_colour, inset, .. } = &mut drawing.form {
            let Some(inside) = self.all_inside(cells) else {
                // The margin has no cells, so a cage that reaches into it is kept as its outline.
                let label = label.map(|text| Drawing::text(text).filled(*label_colour));
                drawing.form = Form::Path(outline::border(cells, *inset));
                return [drawing].into_iter().chain(label).flat_map(|it| self.moved(it)).collect();
            };
            *cells = inside;
        }
        drawing.move_by(point(self.origin.row.into(), self.origin.col.into()) * -1.0);
        vec![drawing]
    }

    /// The fog within the frame. Triggers lose their cells in the margin, where no digit can be
    /// entered.
    fn cropped(self, fog: &Fog) -> Fog {
        let keep =
            |cells: &[Cell]| cells.iter().filter_map(|&cell| self.inside(cell)).collect_vec();
        let trigger = |it: &Trigger| Trigger { cells: keep(&it.cells), lights: keep(&it.lights) };
        let lit = fog.lit.iter().filter_map(|&cell| self.inside(cell)).collect();
        Fog { lit, triggers: fog.triggers.iter().map(trigger).collect() }
    }
}
