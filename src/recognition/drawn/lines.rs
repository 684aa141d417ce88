//! Lines, and what is built from them: thermometers, arrows and lines between circles.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Blob, DrawnClue, Finder, Stroke};
use crate::colour::Colour;
use crate::colour::Tint;
use crate::grid::Cell;
use crate::picture::geometry::{
    self, cell_under, cells_along, centre_of, distance, heading, point,
};
use crate::recognition::clusters::clusters;
use crate::rules::Field;

impl Finder<'_> {
    /// The strokes that run from cell to cell, each as it was drawn.
    fn paths(&self, arrowhead: bool) -> impl Iterator<Item = DrawnClue> {
        self.strokes().filter(move |stroke| stroke.arrowhead == arrowhead).filter_map(|stroke| {
            let cells = cells_along(self.shape, stroke.points).filter(|cells| cells.len() > 1)?;
            let mark = DrawnClue::new(cells, [stroke.index]).coloured(stroke.colour);
            Some(DrawnClue { thickness: stroke.thickness, ..mark })
        })
    }

    /// Lines as the eye sees them: strokes of one look that meet end to end are one, unless they
    /// meet at one of `stops`.
    pub(super) fn lines(&self, stops: &[Cell]) -> Vec<DrawnClue> {
        let mut lines: Vec<DrawnClue> = Vec::new();
        for path in self.paths(false) {
            match lines.iter_mut().find(|it| look_alike(it, &path) && it.cells == path.cells) {
                Some(twin) => twin.parts.extend(path.parts),
                None => lines.push(path),
            }
        }
        for cell in self.shape.cells().filter(|cell| !stops.contains(cell)) {
            while let Some((first, second)) = meeting_at(&lines, cell) {
                let mut tail = lines.remove(second);
                let head = &mut lines[first];
                if head.cells[0] == cell {
                    head.cells.reverse();
                }
                if tail.cells[0] != cell {
                    tail.cells.reverse();
                }
                head.cells.extend(&tail.cells[1..]);
                head.parts.extend(tail.parts);
            }
        }
        lines
    }

    /// The shapes of about a cell's size that may end a line, such as bulbs, each with its cell.
    fn caps(&self, is_cap: fn(&Blob) -> bool) -> Vec<(Cell, Blob)> {
        let caps = self.all_blobs().filter(|blob| is_cap(blob) && blob.is_sized(0.42, 1.0));
        let is_central =
            |(cell, blob): &(Cell, Blob)| distance(centre_of(*cell), blob.centre) < 0.3;
        caps.filter_map(|blob| Some((cell_under(self.shape, blob.centre)?, blob)))
            .filter(is_central)
            .collect()
    }

    /// The stretches of line from one cap to the next.
    pub(super) fn capped_lines(&self, is_cap: fn(&Blob) -> bool) -> Vec<DrawnClue> {
        let caps = self.caps(is_cap);
        let stops: Vec<Cell> = caps.iter().map(|cap| cap.0).collect();
        let mut marks = Vec::new();
        for line in self.lines(&stops) {
            let ends = line.cells.iter().positions(|cell| stops.contains(cell)).collect_vec();
            if ends.first() != Some(&0) || ends.last() != Some(&(line.cells.len() - 1)) {
                continue;
            }
            for (from, to) in ends.into_iter().tuple_windows() {
                let cells = line.cells[from..=to].to_vec();
                let own = caps.iter().filter(|cap| cells.contains(&cap.0)).map(|cap| cap.1.index);
                let parts = line.parts.iter().copied().chain(own).collect();
                marks.push(DrawnClue { cells, parts, ..line.clone() });
            }
        }
        marks
    }

    /// One mark from a bulb to each tip. A branch may be drawn apart, or by retracing the line.
    pub(super) fn thermos(&self) -> Vec<DrawnClue> {
        let circles = self.caps(|blob| blob.round);
        let bulbs_of = |line: &DrawnClue| {
            let is_hollow =
                |blob: &Blob| line.thickness > 0.2 && blob.fill.is_none_or(Colour::is_white);
            let matches = |blob: &Blob| {
                let colour = if is_hollow(blob) { blob.outline } else { blob.fill };
                colour.zip(line.colour).is_some_and(|(a, b)| is_akin(a, b))
            };
            circles
                .iter()
                .filter(|(cell, blob)| line.cells.contains(cell) && matches(blob))
                .collect_vec()
        };
        let from_bulb = |lines: &[&DrawnClue]| {
            let bulbs = lines.iter().flat_map(|line| bulbs_of(line)).collect_vec();
            let root = bulbs.iter().map(|bulb| bulb.0).unique().exactly_one().ok()?;
            let parts = lines.iter().flat_map(|line| line.parts.clone());
            let parts = parts.chain(bulbs.iter().map(|bulb| bulb.1.index)).collect_vec();
            let mark = |cells| DrawnClue { cells, parts: parts.clone(), ..lines[0].clone() };
            Some(branches(lines, root)?.into_iter().map(mark).collect_vec())
        };
        let lines = self.lines(&circles.iter().map(|circle| circle.0).collect_vec());
        let networks = clusters(lines.iter().collect(), |a, b| {
            look_alike(a, b) && a.cells.iter().any(|cell| b.cells.contains(cell))
        });
        let one_by_one = |network: &[&DrawnClue]| {
            network.iter().filter_map(|&line| from_bulb(&[line])).flatten().collect_vec()
        };
        networks.iter().flat_map(|it| from_bulb(it).unwrap_or_else(|| one_by_one(it))).collect()
    }

    pub(super) fn arrows(&self) -> Vec<DrawnClue> {
        let covered = |blob: &Blob| {
            let is_inside = |&cell: &Cell| {
                let off = centre_of(cell) - blob.centre;
                off.row.abs() < blob.height / 2.0 - 0.1 && off.col.abs() < blob.width / 2.0 - 0.1
            };
            self.shape.cells().filter(is_inside).collect_vec()
        };
        let is_bulb =
            |blob: &Blob| blob.round && (0.5..=1.0).contains(&blob.width.min(blob.height));
        let bulbs =
            self.all_blobs().filter(is_bulb).map(|blob| (covered(&blob), blob)).collect_vec();
        let bulb_at = |cell: Cell| {
            let here = bulbs.iter().filter(|bulb| bulb.0.contains(&cell));
            here.max_by_key(|bulb| (bulb.0.len(), bulb.1.fill.is_none_or(Colour::is_white)))
        };
        let stems = self.paths(true).chain(self.paths(false)).collect_vec();
        // An arrow that starts on no bulb branches off another, or ends a plain line.
        let rooted = |arrow: &DrawnClue| {
            let start = arrow.cells[0];
            if bulb_at(start).is_some() {
                return Some(arrow.clone());
            }
            let trunks = stems
                .iter()
                .filter(|it| it.colour == arrow.colour && bulb_at(it.cells[0]).is_some());
            let forks = trunks
                .filter_map(|it| Some((it, it.cells.iter().position(|&cell| cell == start)?)));
            let (trunk, fork) =
                forks.unique_by(|&(it, fork)| &it.cells[..fork]).exactly_one().ok()?;
            let cells = [&trunk.cells[..fork], &arrow.cells].concat();
            Some(DrawnClue {
                cells,
                parts: [&trunk.parts[..], &arrow.parts].concat(),
                ..arrow.clone()
            })
        };
        let with_bulb = |mut arrow: DrawnClue| {
            let (bulb, blob) = bulb_at(arrow.cells[0])?;
            let shaft = arrow.cells.into_iter().skip_while(|cell| bulb.contains(cell));
            arrow.cells = bulb.iter().copied().chain(shaft).collect();
            arrow.parts.push(blob.index);
            arrow.field = (bulb.len() > 1).then_some(("bulb", Field::Integer(bulb.len() as i64)));
            Some(arrow)
        };
        self.paths(true).filter_map(|arrow| with_bulb(rooted(&arrow)?)).collect()
    }

    pub(super) fn diagonals(&self) -> Vec<DrawnClue> {
        let (height, width) = (f32::from(self.shape.height), f32::from(self.shape.width));
        let diagonal = |stroke: Stroke| {
            let (first, last) = (*stroke.points.first()?, *stroke.points.last()?);
            let (left, right) = if first.col < last.col { (first, last) } else { (last, first) };
            let rises = heading(left, right)?.down < 0;
            let (start, end) = if rises { (height, 0.0) } else { (0.0, height) };
            let off = distance(left, point(start, 0.0)).max(distance(right, point(end, width)));
            let length: f32 = stroke.points.windows(2).map(|it| distance(it[0], it[1])).sum();
            let cells = geometry::diagonal(self.shape, rises);
            let is_diagonal = off < 0.3 && length < distance(left, right) + 0.1 && width == height;
            is_diagonal.then(|| DrawnClue::new(cells, [stroke.index]))
        };
        self.strokes().filter_map(diagonal).collect()
    }
}

fn look_alike(a: &DrawnClue, b: &DrawnClue) -> bool {
    a.colour == b.colour && (a.thickness - b.thickness).abs() < 0.05
}

/// Whether a bulb's colour matches a line's. Greys have to be nearly equal, since many other clues
/// are grey circles too.
fn is_akin(a: Colour, b: Colour) -> bool {
    if a.is_chromatic() {
        return Tint::of(a).is_some_and(|tint| tint.misfit(b).is_some());
    }
    !b.is_chromatic() && a.green.abs_diff(b.green) < 24
}

/// Two lines of one look that end at `cell`, which no other line of that look touches.
fn meeting_at(lines: &[DrawnClue], cell: Cell) -> Option<(usize, usize)> {
    let here = lines.iter().positions(|line| line.cells.contains(&cell)).collect_vec();
    let ends_here = |index: usize| {
        let cells = &lines[index].cells;
        (cells[0] == cell) != (cells.last() == Some(&cell))
    };
    here.iter().find_map(|&one| {
        let alike = here.iter().copied().filter(|&other| look_alike(&lines[one], &lines[other]));
        alike.collect_tuple().filter(|&(a, b)| ends_here(a) && ends_here(b))
    })
}

/// The paths from `root` to each tip, if the lines form a tree.
fn branches(lines: &[&DrawnClue], root: Cell) -> Option<Vec<Vec<Cell>>> {
    let steps = lines.iter().flat_map(|line| line.cells.iter().copied().tuple_windows());
    let links: BTreeSet<(Cell, Cell)> = steps.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
    let onward = links.into_iter().into_group_map();
    let (mut open, mut done, mut seen) = (vec![vec![root]], Vec::new(), BTreeSet::from([root]));
    while let Some(path) = open.pop() {
        let before = path.iter().rev().nth(1);
        let next =
            onward.get(path.last()?)?.iter().filter(|&cell| Some(cell) != before).collect_vec();
        for &&cell in &next {
            seen.insert(cell).then_some(())?;
            open.push([&path[..], &[cell]].concat());
        }
        done.extend(next.is_empty().then_some(path));
    }
    Some(done)
}
