//! The grid itself: its digits, its holes, and where digits may not repeat.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::prose::{PHRASEBOOK, Prose};
use crate::colour::Colour;
use crate::formats::links::contents::{LinkContents, SolutionCell};
use crate::grid::{Cell, CellMap, Digit, DigitSet, Grid, Regions, Shape, Solution};
use crate::picture::geometry::centre_of;
use crate::picture::outline;
use crate::puzzle::{Draft, Drawing, Plane, Text};

/// A draft with everything from a link's cropped contents except the clues.
pub fn lay_out(contents: &LinkContents, prose: &Prose) -> Draft {
    let agrees = |answers: &&CellMap<SolutionCell>| {
        contents
            .givens
            .filled()
            .all(|(cell, given)| answers[cell].digit().is_none_or(|it| it == given))
    };
    let answers = contents.solution.as_ref().filter(agrees);
    let solution = answers.map(|answers| answers.map(|answer| answer.digit()));
    let solution = solution.filter(|digits| digits.filled().next().is_some());
    let digits = digits(contents, prose, solution.as_ref());
    let holes = holes(contents, prose, answers);
    let grid = Grid { shape: contents.canvas, digits, regions: Regions::None, latin: false, holes };
    let mut draft = Draft {
        title: contents.title.clone(),
        author: contents.author.clone(),
        text: contents.text.clone(),
        drawings: contents.drawings.clone(),
        unchecked: contents.unchecked.clone(),
        fog: contents.fog.clone(),
        solution: solution.map(|digits| Solution {
            digits,
            regions: None,
            layers: Default::default(),
        }),
        ..Draft::new(grid)
    };
    for (cell, given) in contents.givens.filled() {
        if digits.contains(given) {
            draft.givens[cell] = Some(given);
        } else {
            draft.drawings.push(Drawing::text(Text::new(centre_of(cell), given.to_string(), 0.7)));
        }
    }
    settle_houses(&mut draft, contents, prose);
    let is_open = draft.solution.is_none() && contents.digits.is_none() && !draft.grid.latin;
    if is_open && prose.raises(&PHRASEBOOK.alarms.digits) {
        draft.grid.digits = digits | DigitSet::span(0, 0);
    }
    draft
}

fn digits(
    contents: &LinkContents,
    prose: &Prose,
    solution: Option<&CellMap<Option<Digit>>>,
) -> DigitSet {
    let used = |map: &CellMap<Option<Digit>>| map.filled().map(|it| it.1).collect::<DigitSet>();
    let answered = solution.map(used).unwrap_or_default();
    if let Some(digits) = contents.digits {
        return digits | answered;
    }
    let longest = contents.canvas.width.max(contents.canvas.height).min(Digit::MAX);
    let region_size = contents.regions.iter().map(Vec::len).all_equal_value().ok();
    let side =
        region_size.filter(|size| (4..=9).contains(size) && longest > 9).unwrap_or(longest.into());
    let is_plausible = |&(range, is_understood): &(DigitSet, bool)| match range.len() {
        count if count > side => is_understood || !prose.states("sudoku"),
        count => count == side || count == 9 || range == answered,
    };
    let ranges = prose.digit_ranges().into_iter().filter(is_plausible);
    let stated = ranges.min_by_key(|&(_, is_understood)| !is_understood).map(|range| range.0);
    let expected = stated.unwrap_or(DigitSet::span(1, side as u8));
    let seen = answered | used(&contents.givens);
    let (Some(low), Some(high)) = (seen.lowest(), seen.highest()) else { return expected };
    let span = DigitSet::span(low.get().min(1), high.get());
    match () {
        () if stated.is_none() && answered == span => answered,
        () if (seen - expected).is_empty() => expected,
        () if stated.is_none() && span == DigitSet::span(0, side as u8 - 1) => span,
        // Which digits are used may be a secret, so offer more than the solution needs.
        () => expected | span | DigitSet::span(1, 9),
    }
}

fn holes(
    contents: &LinkContents,
    prose: &Prose,
    answers: Option<&CellMap<SolutionCell>>,
) -> BTreeSet<Cell> {
    let housed: BTreeSet<Cell> = contents.regions.iter().flatten().copied().collect();
    let is_secret = housed.is_empty() && prose.raises(&PHRASEBOOK.alarms.blanks);
    let is_hole = |cell: &Cell| match answers.map(|answers| answers[*cell]) {
        _ if housed.contains(cell) || contents.givens[*cell].is_some() => false,
        Some(SolutionCell::Digit(_)) => false,
        _ if contents.holes.contains(cell) => true,
        Some(SolutionCell::Blank) => !is_secret,
        Some(SolutionCell::Anything) => !housed.is_empty(),
        None => false,
    };
    contents.canvas.cells().filter(is_hole).collect()
}

/// Whether there is cause to doubt that digits differ in rows and columns, and in regions.
fn doubts(contents: &LinkContents, prose: &Prose) -> [bool; 2] {
    let Shape { width, height } = contents.canvas;
    let is_unusual = prose.has_word("row")
        && !prose.states("houses")
        && !prose.says(&PHRASEBOOK.alarms.plain_houses);
    let is_alarming = is_unusual || prose.raises(&PHRASEBOOK.alarms.houses);
    // A large or oblong canvas with no regions to show its purpose often holds several grids.
    let is_tiled = contents.regions.iter().filter(|it| it.len() == usize::from(width)).count()
        == usize::from(height);
    let ranges = prose.digit_ranges();
    let is_roomy = !ranges.is_empty()
        && !prose.states("sudoku")
        && ranges.iter().all(|it| it.0.len() < width.into());
    let is_odd =
        (width != height || width > 9 || is_roomy) && !is_tiled && contents.digits.is_none();
    [
        (is_alarming || is_odd) && !prose.affirms("houses", &["row"]),
        is_alarming && !prose.affirms("houses", &["box", "region"]),
    ]
}

/// Keeps the houses that the givens and the solution respect, or that the text gives no cause to
/// doubt. Regions that are not kept are still drawn.
fn settle_houses(draft: &mut Draft, contents: &LinkContents, prose: &Prose) {
    let (shape, size) = (contents.canvas, draft.grid.size());
    let is_stated = prose.states("sudoku") || prose.states("houses");
    let [are_lines_doubted, are_regions_doubted] =
        doubts(contents, prose).map(|it| it && draft.solution.is_none());
    // If every rule is known, a repeated given is the setter's mistake, so it is not taken as a
    // sign that a house does not apply.
    let are_rules_known = prose.is_understood() && (contents.is_all_named || is_stated);
    let blank = CellMap::new(shape);
    let givens = if are_rules_known { &blank } else { &draft.givens };
    let known = draft.solution.as_ref().map_or(givens, |solution| &solution.digits);
    let is_sound = |cells: &[Cell]| {
        let playable = cells.iter().filter(|&&cell| draft.grid.is_playable(cell));
        playable.count() <= size && cells.iter().filter_map(|&cell| known[cell]).all_unique()
    };
    let lines = Grid { latin: true, ..draft.grid.clone() }.houses();
    let latin = (contents.latin || is_stated)
        && !are_lines_doubted
        && lines.iter().all(|line| is_sound(&line.cells));

    let (mut regions, areas): (Vec<_>, Vec<_>) =
        contents.regions.iter().cloned().partition(|region| region.len() <= size);
    let is_square = latin && shape.area() == size * size && draft.grid.holes.is_empty();
    let is_chaos = prose.states("chaos")
        && is_square
        && prose.numbers(&PHRASEBOOK.alarms.region_count).all(|count| count == size as i64)
        && regions.len() + 1 < size
        && shape.width <= Grid::MAX_CHAOS_SIDE;
    let has_usual_boxes =
        prose.states("sudoku") && (draft.solution.is_some() || prose.is_understood());
    if contents.regions.is_empty() && is_square && !prose.states("chaos") && has_usual_boxes {
        let boxes = Grid::square(shape.width, Regions::boxes(shape.width).unwrap_or(Regions::None));
        regions = Some(boxes.fixed_regions())
            .filter(|it| it.iter().all(|it| is_sound(it)))
            .unwrap_or_default();
    }
    let are_kept = !is_chaos
        && !are_regions_doubted
        && regions.iter().all(|it| is_sound(it))
        && regions.iter().flatten().all_unique();

    let found = &contents.solution_regions;
    let is_divided = found.len() == size && found.iter().all(|it| it.len() == size && is_sound(it));
    if let Some(solution) = draft.solution.as_mut().filter(|_| is_chaos && is_divided) {
        solution.regions = Some(Regions::numbered(&labels(found, shape)));
    }
    draft.grid.latin = latin;
    draft.grid.regions = match () {
        () if is_chaos => Regions::Chaos,
        () if are_kept && !regions.is_empty() => Regions::fixed(&labels(&regions, shape)),
        () => Regions::None,
    };
    let areas = areas.iter().filter(|area| area.len() < shape.area());
    let drawn = regions.iter().filter(|_| !are_kept).chain(areas).take(shape.area());
    let borders = drawn.flat_map(|cells| outline::flattened(&outline::border(cells, 0.0)));
    draft.drawings.extend(borders.map(|it| Drawing::line(it, Colour::BLACK, 0.05).on(Plane::Grid)));
    if !latin && (contents.latin || is_stated) {
        draft.unchecked.push("repeats in rows and columns".to_owned());
    }
    let expects_regions = ["sudoku", "box", "region"].iter().any(|word| prose.has_word(word));
    if draft.grid.regions == Regions::None && (expects_regions || !regions.is_empty()) {
        draft.unchecked.push("the regions".to_owned());
    }
}

fn labels(regions: &[Vec<Cell>], shape: Shape) -> CellMap<Option<usize>> {
    let mut labels = CellMap::new(shape);
    for (number, region) in regions.iter().enumerate() {
        region.iter().for_each(|&cell| labels[cell] = Some(number));
    }
    labels
}
