//! Sorting all of a setter's drawings into named groups of like clues.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::clusters::clusters;
use super::drawn::{DrawnAs, DrawnClue, Finder};
use super::unchecked::described;
use crate::colour::{Colour, Tint};
use crate::grid::{Cell, Shape};
use crate::picture::geometry::{Bounds, cell_under, cells_along, middle, point};
use crate::puzzle::{ClueGroup, Draft, Drawing, Form, Member, Point, Text};
use crate::rules::{Corner, Field};

/// What the groups of each sort are called and how their cells are listed, in the order in which
/// they claim drawings.
const SORTS: [(DrawnAs, &str, &str); 27] = [
    (DrawnAs::Signpost, "numbered arrows", "each in one cell"),
    (DrawnAs::LittleKiller, "diagonal clues", "each with its diagonal, from the clue inward"),
    (DrawnAs::Arrow, "arrows", "each from its circle to its tip"),
    (DrawnAs::Thermo, "thermos", "each from its bulb to one tip"),
    (DrawnAs::CircledLine, "circled lines", "each from one circle to the next"),
    (DrawnAs::DiamondLine, "diamond lines", "each from one diamond to the next"),
    (DrawnAs::Diagonal, "diagonals", "each from the left"),
    (DrawnAs::Quad, "quads", "each with the four cells around it"),
    (DrawnAs::Line, "lines", "each from end to end"),
    (DrawnAs::Dot, "dots", "each between two cells"),
    (DrawnAs::Letter, "XV marks", "each between two cells, with 10 for an X and 5 for a V"),
    (DrawnAs::Diamond, "edge diamonds", "each between two cells"),
    (DrawnAs::Pointer, "edge arrows", "each pointing from its first cell at its second"),
    (DrawnAs::Cage, "cages", "each in reading order"),
    (DrawnAs::EdgeMark, "edge marks", "each between two cells"),
    (DrawnAs::VertexMark, "vertex marks", "each with the four cells around it, in reading order"),
    (DrawnAs::CellArrow, "small arrows", "each in one cell"),
    (DrawnAs::Wall, "walls", "each between two cells"),
    (DrawnAs::Outside, "outside clues", "each with its row or column, from the clue inward"),
    (DrawnAs::List, "outside lists", "each with its row or column, from the clue inward"),
    (DrawnAs::Corner, "numbers", "each in one cell"),
    (DrawnAs::Initial, "letters", "each in one cell"),
    (DrawnAs::Writing, "labels", "each in one cell"),
    (DrawnAs::CellDiamond, "diamonds", "each in one cell"),
    (DrawnAs::Circle, "circles", "each in one cell"),
    (DrawnAs::Square, "squares", "each in one cell"),
    (DrawnAs::Shade, "shading", "each one cell"),
];

const MOST_POINTS_LISTED: usize = 12;

/// The groups of everything that the setter drew. They do not depend on what was recognised, so
/// a name means the same under any reading of a link.
pub fn groups(draft: &Draft) -> Vec<ClueGroup> {
    drawn_groups(draft).into_iter().map(|it| it.group).collect()
}

/// A group, and what it was made of.
pub struct DrawnGroup {
    /// [`DrawnAs::Grid`] for drawings of no sort that we know.
    pub sort: DrawnAs,
    pub clues: Vec<DrawnClue>,
    pub group: ClueGroup,
}

pub fn drawn_groups(draft: &Draft) -> Vec<DrawnGroup> {
    // White lines count only if the text speaks of them, and then they are among the `drawings`.
    let drawings = draft.drawings.iter().chain(draft.artwork.iter().filter(|it| !it.is_mask()));
    let drawings = drawings.filter(|it| it.opacity > 0.0);
    let drawings = drawings.sorted_by_key(|it| it.order).cloned().collect_vec();
    let mut finder = Finder::new(draft.grid.shape, &drawings);
    let mut groups = Vec::new();
    for (sort, noun, order) in SORTS {
        let mut found = finder.find(sort);
        found.retain(|clue| !clue.parts.iter().all(|&part| finder.is_taken(part)));
        let is_border =
            |it: &DrawnClue| draft.grid.same_region(it.cells[0], it.cells[1]) == Some(false);
        let are_borders = sort == DrawnAs::Wall && found.iter().all(is_border);
        let order = if are_borders { "which only lie along the borders of regions" } else { order };
        // Circles on a line may be part of it or clues of their own, so they are left unclaimed and
        // appear in both groups.
        let is_ambiguous = match sort {
            DrawnAs::Thermo => !found.iter().map(|clue| &clue.parts).all_unique(),
            DrawnAs::CircledLine | DrawnAs::DiamondLine => true,
            _ => false,
        };
        if !is_ambiguous {
            finder.claim(found.iter().flat_map(|clue| clue.parts.clone()));
        }
        let alike = clusters(found, look_alike).into_iter();
        let alike = alike.update(|clues| clues.sort_by(|a, b| a.cells.cmp(&b.cells)));
        let alike = alike.sorted_by(|a, b| a[0].cells.cmp(&b[0].cells)).collect_vec();
        for clues in &alike {
            let title = adjectives(&clues[0], &alike).chain([noun]).join(" ");
            groups.push(group(sort, &title, order, clues, &drawings));
        }
    }
    let left = drawings.iter().enumerate().filter(|&(index, _)| !finder.is_taken(index));
    let mut by_title: BTreeMap<String, Vec<DrawnClue>> = BTreeMap::new();
    for (index, drawing) in left {
        let title = described(drawing).replacen("the", "other", 1);
        let title = title.replace("numbers and symbols drawn on the board", "labels");
        by_title.entry(title).or_default().push(roughly(index, drawing, draft.grid.shape));
    }
    let order = "each with the cells nearest to it; a small stroke's label lists its points, as cells down and across from the grid's corner";
    groups.extend(
        by_title.iter().map(|(title, clues)| group(DrawnAs::Grid, title, order, clues, &drawings)),
    );
    number_namesakes(&mut groups);
    groups
}

fn look_alike(a: &DrawnClue, b: &DrawnClue) -> bool {
    let channels = |it: Colour| [it.red, it.green, it.blue];
    let is_near = |a, b| channels(a).iter().zip(channels(b)).all(|(a, b)| a.abs_diff(b) < 20);
    a.corner == b.corner
        && (a.thickness - b.thickness).abs() < 0.08
        && a.colour.zip(b.colour).map_or(a.colour == b.colour, |(a, b)| is_near(a, b))
}

/// Words for a group's name: its colour and corner, and its thickness or lightness if that tells it
/// from other groups of the same colour.
fn adjectives(clue: &DrawnClue, all: &[Vec<DrawnClue>]) -> impl Iterator<Item = &'static str> {
    let tint = |it: &DrawnClue| it.colour.and_then(Tint::of).map(|tint| tint.word);
    let namesakes = all.iter().map(|it| &it[0]).filter(|it| tint(it) == tint(clue)).collect_vec();
    let extreme = |measure: fn(&DrawnClue) -> f32, gap: f32, words: [&'static str; 2]| {
        let (least, most) = namesakes.iter().map(|it| measure(it)).minmax().into_option()?;
        (most - least >= gap).then(|| words[usize::from(measure(clue) > least.midpoint(most))])
    };
    let lightness = |it: &DrawnClue| {
        it.colour.map_or(0.0, |it| f32::from(it.red) + f32::from(it.green) + f32::from(it.blue))
    };
    let corner = clue.corner.map(|corner| match corner {
        Corner::TopLeft => "top left",
        Corner::TopRight => "top right",
        Corner::BottomLeft => "bottom left",
        Corner::BottomRight => "bottom right",
    });
    let girth = extreme(|it| it.thickness, 0.08, ["thin", "thick"]);
    [girth, extreme(lightness, 60.0, ["dark", "light"]), tint(clue), corner].into_iter().flatten()
}

fn group(
    sort: DrawnAs,
    title: &str,
    order: &str,
    clues: &[DrawnClue],
    drawings: &[Drawing],
) -> DrawnGroup {
    let is_closed = |it: &DrawnClue| it.cells.len() > 2 && it.cells.first() == it.cells.last();
    let meet = |(a, b): (&DrawnClue, &DrawnClue)| {
        a.thickness > 0.0 && a.cells.iter().any(|cell| b.cells.contains(cell))
    };
    let notes = [
        (clues.iter().any(is_closed), "; a closed one ends with its first cell again"),
        (clues.iter().array_combinations().any(|[a, b]| meet((a, b))), "; some share a cell"),
    ];
    let notes: String = notes.into_iter().filter(|note| note.0).map(|note| note.1).collect();
    let parts = clues.iter().flat_map(|clue| &clue.parts).unique();
    let group = ClueGroup {
        name: title.to_lowercase().replace(' ', "-"),
        description: format!("the {title}, {order}{notes}"),
        members: clues.iter().map(member).dedup().collect(),
        drawings: parts.map(|&part| drawings[part].clone()).collect(),
    };
    DrawnGroup { sort, clues: clues.to_vec(), group }
}

fn member(clue: &DrawnClue) -> Member {
    let written = match clue.number() {
        Some(number) => Some(("value", Field::Integer(number))),
        None => clue.label.as_ref().map(|it| ("label", Field::Text(it.replace('\n', " ")))),
    };
    let fields = written.into_iter().chain(clue.field.clone());
    Member { cells: clue.cells.clone(), fields: fields.map(|(a, b)| (a.to_owned(), b)).collect() }
}

/// A drawing of no sort that we know, on the cells nearest to its points.
fn roughly(index: usize, drawing: &Drawing, shape: Shape) -> DrawnClue {
    let Bounds { low, high } = Bounds::of_grid(shape).grown(-0.5);
    let nearest = |at: Point| {
        cell_under(shape, point(at.row.clamp(low.row, high.row), at.col.clamp(low.col, high.col)))
    };
    let (cells, label): (Vec<Cell>, _) = match &drawing.form {
        Form::Cage { cells, label, .. } => (cells.clone(), label.clone()),
        Form::Line { points, .. } => {
            let corners = || points.iter().copied().filter_map(nearest).dedup().collect_vec();
            let cells = cells_along(shape, points).unwrap_or_else(corners);
            let place = |at: &Point| format!("{:.2},{:.2}", at.row, at.col);
            let is_symbol = cells.len() == 1 && points.len() <= MOST_POINTS_LISTED;
            (cells, is_symbol.then(|| points.iter().map(place).join(" ")))
        }
        Form::Text(Text { at, text, .. }) => {
            (nearest(*at).into_iter().collect(), Some(text.clone()))
        }
        _ => (middle(drawing).and_then(nearest).into_iter().collect(), None),
    };
    DrawnClue { cells, label, parts: vec![index], ..DrawnClue::default() }
}

fn number_namesakes(groups: &mut [DrawnGroup]) {
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for DrawnGroup { group, .. } in groups {
        let count = uses.entry(group.name.clone()).or_default();
        *count += 1;
        if *count > 1 {
            group.name += &format!("-{count}");
        }
    }
}
