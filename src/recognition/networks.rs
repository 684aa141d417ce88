//! Lines that fork, cross or close, which not every rule can be read from.

use itertools::Itertools;

use super::areas::touch;
use super::clusters::clusters;
use super::drawn::DrawnClue;
use super::prose::{Prose, Reading, Ring};
use crate::grid::Cell;
use crate::puzzle::Draft;
use crate::rules::Clue;

fn ends_on(line: &DrawnClue, other: &DrawnClue) -> bool {
    [line.cells.first(), line.cells.last()]
        .into_iter()
        .flatten()
        .any(|end| other.cells.contains(end))
}

fn forks(a: &&DrawnClue, b: &&DrawnClue) -> bool {
    a.colour == b.colour && (ends_on(a, b) || ends_on(b, a))
}

/// Whether `line` is only one branch of a forked line, while its rule needs the whole line.
pub fn is_cut_short(reading: &Reading, line: &DrawnClue, all: &[&DrawnClue]) -> bool {
    let mut others =
        all.iter().filter(|other| other.parts != line.parts && other.colour == line.colour);
    reading.phrase.handling().needs_whole_line
        && others.any(|other| ends_on(line, other) || ends_on(other, line))
}

/// The lines of a rule that takes its cells as a set, each with its branches.
pub fn whole_lines<'a>(
    reading: &Reading,
    lines: &[&'a DrawnClue],
    prose: &Prose,
) -> Vec<Vec<&'a DrawnClue>> {
    let crosses = |a: &DrawnClue, b: &DrawnClue| {
        !forks(&a, &b) && a.colour == b.colour && a.cells.iter().any(|it| b.cells.contains(it))
    };
    // Lines that cross are separate, unless a sentence that is not understood may say otherwise.
    let is_in_doubt = !reading.is_tried && !prose.is_clear_on(reading.phrase);
    let is_plain = |a: &&DrawnClue| !is_in_doubt || !lines.iter().any(|b| crosses(a, b));
    let mut wholes = clusters(lines.to_vec(), forks);
    wholes.retain(|whole| whole.iter().all(is_plain));
    wholes
}

/// The cells of some lines, each once and next to one that comes before it.
pub fn joined(lines: &[&DrawnClue]) -> Vec<Cell> {
    let mut waiting =
        lines.iter().flat_map(|line| line.cells.iter().copied()).unique().collect_vec();
    let mut cells = vec![waiting.remove(0)];

    while let Some(next) = waiting.iter().position(|cell| cells.iter().any(|it| touch(it, cell))) {
        cells.push(waiting.remove(next));
    }
    cells
}

/// The cells of each line that forks, and visits no region twice.
pub fn simple_trees(lines: &[&DrawnClue], draft: &Draft) -> Vec<Vec<Cell>> {
    let is_simple = |lines: &Vec<&DrawnClue>| {
        let steps = lines.iter().flat_map(|line| line.cells.iter().copied().tuple_windows());
        let steps: Vec<(Cell, Cell)> = steps.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        let is_linked = |&a: &Cell, &b: &Cell| {
            draft.grid.same_region(a, b) == Some(true) && steps.contains(&(a, b))
        };
        let visits = clusters(joined(lines), is_linked);
        visits.iter().map(|visit| draft.grid.region_of(visit[0])).all_unique()
    };
    let is_boxed = draft.grid.fixed_regions().len() == draft.grid.size();
    let trees = clusters(lines.to_vec(), forks)
        .into_iter()
        .filter(|lines| is_boxed && (2..10).contains(&lines.len()));
    trees.filter(is_simple).map(|lines| joined(&lines)).collect()
}

pub fn opened_loop(clue: &Clue, way: Ring, draft: &Draft) -> Option<Vec<Vec<Cell>>> {
    let ring = &clue.cells[1..];
    let from = |start: usize| [&ring[start..], &ring[..start]].concat();
    match way {
        Ring::Twice => Some(vec![from(0), from(ring.len() / 2)]),
        Ring::AtBorder => {
            let is_border = |pair: &[Cell]| draft.grid.same_region(pair[0], pair[1]) == Some(false);
            Some(vec![from(clue.cells.windows(2).position(is_border)?)])
        }
        Ring::Once => Some(vec![from(0)]),
        Ring::Refused => None,
    }
}
