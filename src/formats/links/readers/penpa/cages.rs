//! Cages. Penpa+ lists the cells of some, but keeps one drawn by hand only as separate dashes.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::strokes::{draw_steps, key};
use super::{Item, Question, styles};
use crate::formats::links::contents::LinkContents;
use crate::formats::links::readers::json::Lenient;
use crate::formats::links::readers::metadata;
use crate::grid::Cell;
use crate::puzzle::{Drawing, LineStyle, Plane, centre_of, point};

/// Draws the cages, and returns the keys of the small numbers that became their labels.
pub(super) fn draw<'a>(contents: &mut LinkContents, question: &Question<'a>) -> BTreeSet<&'a str> {
    let lattice = question.lattice;
    let cells_of =
        |item: &Item| item.points.iter().map(|&at| lattice.cell(at)).collect::<Option<Vec<_>>>();
    let listed = question.paths("killercages").filter_map(|(points, _)| {
        let cells: Option<BTreeSet<Cell>> = points.iter().map(|&at| lattice.cell(at)).collect();
        cells.map(|cells| cells.into_iter().collect_vec())
    });
    let mut cages = listed.collect_vec();
    let caged: BTreeSet<Cell> = cages.iter().flatten().copied().collect();

    let (mut looks, mut by_hand, mut loose) = (BTreeMap::new(), Vec::new(), Vec::new());
    for item in question.table("cage") {
        let Some(&[a, b]) = cells_of(&item).as_deref() else {
            loose.push(item);
            continue;
        };
        looks.insert(
            a,
            styles::line(item.value.integer().unwrap_or(10), item.colour, lattice.pixel),
        );
        if !caged.contains(&a) || !caged.contains(&b) {
            by_hand.push(([a, b], item));
        }
    }
    for outline in outlines(by_hand) {
        match enclosed(contents, &outline) {
            Some(cells) => cages.push(cells),
            None => loose.extend(outline),
        }
    }
    draw_steps(contents, question, loose.into_iter(), Plane::Cages);

    let plain = question.table("numberS").filter(|item| item.value[1] == 1);
    let mut labels: BTreeMap<[i32; 2], Item> = plain.map(|it| (key(it.points[0]), it)).collect();
    let mut taken = BTreeSet::new();
    for cells in cages {
        let total = labels.remove(&key(centre_of(cells[0]) - point(0.25, 0.25)));
        let label = total.as_ref().and_then(|item| item.value[0].text());
        taken.extend(total.map(|item| item.key));
        if label.as_ref().is_some_and(|it| {
            it.eq_ignore_ascii_case("foglight") && metadata::take_cage(contents, &cells, it)
        }) {
            continue;
        }
        let look = cells.iter().find_map(|cell| looks.get(cell));
        let mut cage = Drawing::cage(cells, label);
        if let Some((usual, own)) = cage.line.zip(look) {
            let dashes = own.dashes.and(usual.dashes);
            cage.line = Some(LineStyle { colour: own.colour, dashes, ..usual });
        }
        contents.draw(cage);
    }
    taken
}

/// Gathers the dashes that share a cell, directly or through others.
fn outlines<'a>(dashes: Vec<([Cell; 2], Item<'a>)>) -> Vec<Vec<Item<'a>>> {
    let mut leaders: BTreeMap<Cell, Cell> = BTreeMap::new();
    let leader = |leaders: &BTreeMap<Cell, Cell>, cell: Cell| {
        std::iter::successors(Some(cell), |cell| leaders.get(cell).copied()).last().unwrap_or(cell)
    };
    for (cells, _) in &dashes {
        let [a, b] = cells.map(|cell| leader(&leaders, cell));
        leaders.extend((a != b).then_some((a.max(b), a.min(b))));
    }
    let mut outlines: BTreeMap<Cell, Vec<Item>> = BTreeMap::new();
    for (cells, item) in dashes {
        outlines.entry(leader(&leaders, cells[0])).or_default().push(item);
    }
    outlines.into_values().collect()
}

/// The cells inside an outline, if it is closed: those with an odd number of dashes to their left.
fn enclosed(contents: &LinkContents, outline: &[Item]) -> Option<Vec<Cell>> {
    let ends = outline.iter().flat_map(|item| &item.points).counts_by(|&at| key(at));
    ends.values().all(|&count| count == 2).then_some(())?;
    let is_inside = |&cell: &Cell| {
        let centre = centre_of(cell);
        let is_crossed = |item: &&Item| {
            let (from, to) = (item.points[0], item.points[1]);
            (from.row < centre.row) != (to.row < centre.row) && from.col < centre.col
        };
        outline.iter().filter(is_crossed).count() % 2 == 1
    };
    Some(contents.canvas.cells().filter(is_inside).collect_vec()).filter(|cells| !cells.is_empty())
}
