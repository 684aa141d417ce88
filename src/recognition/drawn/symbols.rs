//! Shapes and writing that no convention gives a meaning: only their place is known.

use itertools::Itertools;

use super::spots::PointingSign;
use super::{Blob, DrawnClue, Finder, Label};
use crate::grid::Cell;
use crate::picture::geometry::{
    cell_centred_on, cell_under, cells_around, distance, edge_at, is_on_grid_line, point,
};
use crate::puzzle::{Drawing, Form, Point};
use crate::rules::Field;

impl Finder<'_> {
    pub(super) fn edge_marks(&self) -> Vec<DrawnClue> {
        self.marks_at(|at| edge_at(self.shape, at).map(Vec::from))
    }

    pub(super) fn vertex_marks(&self) -> Vec<DrawnClue> {
        self.marks_at(|at| cells_around(self.shape, at))
    }

    /// Each small shape with what is written on it, and writing that stands on none.
    fn marks_at(&self, cells_at: impl Fn(Point) -> Option<Vec<Cell>>) -> Vec<DrawnClue> {
        let shaped = |blob: Blob| {
            let labels = self.labels_near(blob.centre, 0.3).collect_vec();
            let parts = labels.iter().map(|label| label.index).chain([blob.index]);
            let label = (!labels.is_empty()).then(|| labels.iter().map(|it| it.text).join(" "));
            let clue = DrawnClue::new(cells_at(blob.centre)?, parts).coloured(blob.colour());
            Some(DrawnClue { label, ..clue })
        };
        let blobs = self.blobs().filter(|blob| blob.is_sized(0.05, 0.95));
        let mut clues = blobs.filter_map(shaped).collect_vec();
        for Label { index, centre, text, .. } in self.labels() {
            if !clues.iter().any(|clue| clue.parts.contains(&index)) {
                clues.extend(cells_at(centre).map(|it| DrawnClue::new(it, [index]).labelled(text)));
            }
        }
        clues
    }

    /// One clue for all the arrows of one colour in a cell.
    pub(super) fn cell_arrows(&self) -> Vec<DrawnClue> {
        let placed = self.all_pointers().filter(|it| edge_at(self.shape, it.centre).is_none());
        let placed = placed.filter_map(|it| Some((cell_under(self.shape, it.centre)?, it)));
        let mut clues: Vec<DrawnClue> = Vec::new();
        for (cell, PointingSign { index, way, .. }) in placed {
            let drawing = &self.drawings[index];
            let is_text = matches!(drawing.form, Form::Text(_));
            let colour =
                if is_text { drawing.fill } else { drawing.line_colour().or(drawing.fill) };
            let twin = clues.iter().position(|it| it.cells == [cell] && it.colour == colour);
            let mut clue = twin.map_or_else(|| DrawnClue::new([cell], []), |it| clues.remove(it));
            let ways = clue.field.and_then(|field| field.1.as_directions()).unwrap_or_default();
            let ways = ways.into_iter().chain([way]).unique().collect_vec();
            clue.parts.push(index);
            let field = Some(("directions", Field::directions(&ways)));
            clues.push(DrawnClue { colour, field, ..clue });
        }
        clues
    }

    /// One clue for each edge between two cells that a stroke covers.
    pub(super) fn walls(&self) -> Vec<DrawnClue> {
        let is_corner = |at: &Point| is_on_grid_line(at.row) && is_on_grid_line(at.col);
        let edges = |(&from, &to): (&Point, &Point)| {
            let length = distance(from, to).round().min(64.0);
            let middle = move |step: u8| from + (to - from) * ((f32::from(step) + 0.5) / length);
            (0..length as u8).filter_map(move |step| edge_at(self.shape, middle(step)))
        };
        let strokes = self.strokes().filter(|it| !it.arrowhead && it.points.iter().all(is_corner));
        let walls = strokes.flat_map(|stroke| {
            let wall = move |cells| DrawnClue::new(cells, [stroke.index]).coloured(stroke.colour);
            stroke.points.iter().tuple_windows().flat_map(edges).map(wall)
        });
        walls.collect()
    }

    pub(super) fn writings(&self) -> Vec<DrawnClue> {
        let clue = |Label { index, centre, text, .. }| {
            Some(DrawnClue::new([cell_under(self.shape, centre)?], [index]).labelled(text))
        };
        self.labels().filter_map(clue).collect()
    }

    pub(super) fn cell_diamonds(&self) -> Vec<DrawnClue> {
        let clue = |blob: Blob| {
            let cell = cell_centred_on(self.shape, blob.centre)?;
            Some(DrawnClue::new([cell], [blob.index]).coloured(blob.colour()))
        };
        self.all_blobs().filter(|blob| blob.is_diamond).filter_map(clue).collect()
    }

    /// Each cell that is filled with colour, alone or as part of a larger patch.
    pub(super) fn shades(&self) -> Vec<DrawnClue> {
        let covered = |drawing: &Drawing| match &drawing.form {
            Form::Cage { cells, label: None, .. } if drawing.line.is_none() => cells.clone(),
            Form::Shape(it)
                if it.width.max(it.height) > 1.1 && !it.is_round() && it.angle == 0.0 =>
            {
                let half = point(it.height / 2.0, it.width / 2.0);
                let (low, high) = (it.centre - half, it.centre + half);
                let is_aligned = [low.row, low.col, high.row, high.col].map(is_on_grid_line);
                let is_inside = |cell: &Cell| {
                    is_aligned == [true; 4]
                        && (low.row..high.row).contains(&(f32::from(cell.row) + 0.5))
                        && (low.col..high.col).contains(&(f32::from(cell.col) + 0.5))
                };
                self.shape.cells().filter(is_inside).collect()
            }
            _ => Vec::new(),
        };
        let filled = self.unclaimed().filter_map(|(index, it)| Some((index, it, it.fill?)));
        let patches = filled.take(self.shape.area() * 2).flat_map(|(index, drawing, fill)| {
            let shade = move |cell| DrawnClue::new([cell], [index]).coloured(fill.on_white());
            covered(drawing).into_iter().map(shade)
        });
        let mut shades = self.tokens(|blob| !blob.round && blob.is_sized(0.75, 1.1));
        shades.extend(patches.take(self.shape.area() * 2));
        shades
    }
}
