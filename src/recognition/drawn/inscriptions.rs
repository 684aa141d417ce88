//! Numbers and letters whose position shows what sort of clue they are.

use itertools::Itertools;

use super::spots::PointingSign;
use super::{DrawnClue, Finder, Label, number};
use crate::grid::{Cell, Step};
use crate::picture::geometry::{cell_under, centre_of, distance, edge_at, line_from};
use crate::puzzle::Point;
use crate::rules::{Corner, Field};

impl Finder<'_> {
    pub(super) fn corner_labels(&self, is_wanted: fn(&str) -> bool) -> Vec<DrawnClue> {
        let mark = |label: Label| {
            let cell = cell_under(self.shape, label.centre)?;
            let off = label.centre - centre_of(cell);
            [off.row, off.col].iter().all(|off| (0.1..0.48).contains(&off.abs())).then_some(())?;
            let corner = match (off.row < 0.0, off.col < 0.0) {
                (true, true) => Corner::TopLeft,
                (true, false) => Corner::TopRight,
                (false, true) => Corner::BottomLeft,
                (false, false) => Corner::BottomRight,
            };
            Some(DrawnClue {
                corner: Some(corner),
                ..DrawnClue::new([cell], [label.index]).labelled(label.text)
            })
        };
        self.labels().filter(|label| is_wanted(label.text)).filter_map(mark).collect()
    }

    /// Each small arrow within a cell, with the cell's only number, or else its only circled one.
    pub(super) fn signposts(&self) -> Vec<DrawnClue> {
        let rings = |label: &Label| {
            let rings = self.blobs().filter(|blob| blob.round && blob.is_sized(0.15, 0.9));
            rings
                .filter(|blob| distance(blob.centre, label.centre) < 0.15)
                .map(|blob| blob.index)
                .collect_vec()
        };
        let mark = |PointingSign { index, centre, way }| {
            let cell =
                cell_under(self.shape, centre).filter(|_| edge_at(self.shape, centre).is_none())?;
            let is_here = |it: &Label| {
                cell_under(self.shape, it.centre) == Some(cell) && number(it.text).is_some()
            };
            let numbers = self.labels().filter(is_here).collect_vec();
            let circled = numbers.iter().filter(|label| !rings(label).is_empty());
            let label = numbers.iter().exactly_one().ok().or_else(|| circled.exactly_one().ok())?;
            let mark = DrawnClue::new([cell], [index, label.index].into_iter().chain(rings(label)));
            Some(DrawnClue {
                field: Some(("directions", Field::directions(&[way]))),
                ..mark.labelled(label.text)
            })
        };
        self.all_pointers().filter_map(mark).collect()
    }

    /// What is written left of each row and above each column, in reading order. The other two
    /// sides are left out, since a list there could be meant to be read from either end.
    pub(super) fn lists(&self) -> Vec<DrawnClue> {
        let rows = (0..self.shape.height).map(|row| (Cell::new(row, 0), Step::E));
        let columns = (0..self.shape.width).map(|col| (Cell::new(0, col), Step::S));
        let mark = |(first, inward): (Cell, Step)| {
            // How far along the line a point is, and how far to its side.
            let place = |at: Point| {
                let off = at - centre_of(first);
                if inward == Step::E { (off.col, off.row) } else { (off.row, off.col) }
            };
            let is_beside = |label: &Label| matches!(place(label.centre), (..-0.5, -0.45..0.45));
            let labels = self.labels().filter(is_beside);
            let labels = labels
                .sorted_by(|a, b| place(a.centre).0.total_cmp(&place(b.centre).0))
                .collect_vec();
            let entries = labels
                .iter()
                .flat_map(|it| it.text.split([' ', ',', '\n']))
                .filter(|it| !it.is_empty());
            let entry = |text: &str| {
                number(text).map_or_else(|| Field::Text(text.to_owned()), Field::Integer)
            };
            let field = Some(("sums", Field::List(entries.map(entry).collect())));
            let mark = DrawnClue::new(
                line_from(self.shape, first, inward),
                labels.iter().map(|it| it.index),
            );
            (!labels.is_empty()).then_some(DrawnClue { field, ..mark })
        };
        rows.chain(columns).filter_map(mark).collect()
    }
}
