//! Groups and lines: the evaluator and the solver against plain code, on every way to mark a grid.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};

use super::{complaints, load, puzzle};
use crate::grid::{Cell, On, Place, Position};
use crate::puzzle::Puzzle;
use crate::rules::Dice;
use crate::rules::tests::example::{conflicts_on, on};
use crate::solver::{Stop, solve};

/// A grid with every digit given, and the layer `name` on these places.
fn file([height, width]: [usize; 2], (name, places): (&str, &str), require: &str) -> String {
    let digit = |row: usize, col: usize| (row + col) % width + 1;
    let givens = (0..height).map(|row| (0..width).map(|col| digit(row, col)).join("")).join("\n");
    format!(
        "width = {width}\nheight = {height}\nregions = 'none'\ngivens = '''\n{givens}'''\n\
         [layer.{name}]\non = '{places}'\n[kind.k]\nrequire = '''{require}'''\n[[rule]]\nkind = 'k'\n"
    )
}

pub fn shading(size: [usize; 2], require: &str) -> Puzzle {
    let lists = "[define]\n'dark()' = '[c for c in grid if shaded(c)]'\n\
        'light()' = '[c for c in grid if not shaded(c)]'";
    puzzle(&(file(size, ("shaded", "cells"), require) + lists))
}

pub fn line(size: [usize; 2], places: &str, require: &str) -> Puzzle {
    puzzle(&file(size, ("track", places), require))
}

fn count(puzzle: &Puzzle, position: &Position) -> usize {
    let search = solve(puzzle, position, u64::MAX, &Stop::default());
    assert!(search.complete);
    search.count as usize
}

#[test]
fn loops_and_paths_are_as_many_as_is_known() {
    let counted = |side: usize, require: &str| {
        let puzzle = line([side; 2], "sides", require);
        count(&puzzle, &Position::empty(puzzle.grid.shape))
    };
    assert_eq!(counted(4, "is_loop(track)"), 213);
    assert_eq!(counted(4, "is_path(track, grid[0], grid[-1])"), 184);
    assert_eq!(counted(6, "is_loop(track) and all(linked(track, c) for c in grid)"), 1072);
}

/// The places of a layer that are on, and those that are off.
pub struct Marks {
    pub on: Vec<Place>,
    pub off: Vec<Place>,
}

type Meaning = fn(&Marks) -> bool;

fn agree(puzzle: &Puzzle, meaning: Meaning, require: &str) {
    let (_, layer) = puzzle.rulebook.formula.layers().next().unwrap();
    let places = layer.on.places(&puzzle.grid);
    let position = |model: usize, shown: usize| {
        let marks = places.iter().enumerate().filter(|(index, _)| shown >> index & 1 == 1);
        let marks = marks.map(|(index, &place)| (&*layer.name, place, (model >> index & 1) as i64));
        Position { layers: marks.collect(), ..Position::empty(puzzle.grid.shape) }
    };
    let verdict = |position: &Position| {
        let rules = puzzle.rulebook.requirements.iter();
        let truths = on(puzzle, position, |e| rules.map(|rule| e.truth(rule.holds)).collect_vec());
        match truths.contains(&Some(false)) {
            true => Some(false),
            false => (!truths.contains(&None)).then_some(true),
        }
    };
    let is_right = |model: usize| {
        let is_on = |&(index, _): &(usize, &Place)| model >> index & 1 == 1;
        let (on, off): (Vec<_>, Vec<_>) = places.iter().enumerate().partition(is_on);
        let [on, off] = [on, off].map(|marks| marks.into_iter().map(|mark| *mark.1).collect());
        meaning(&Marks { on, off })
    };
    let answers = (0..1 << places.len()).map(is_right).collect_vec();
    assert!(answers.contains(&true) && answers.contains(&false), "{require} tells nothing apart");
    for (model, &answer) in answers.iter().enumerate() {
        assert_eq!(verdict(&position(model, usize::MAX)), Some(answer), "{require} on {model:b}");
    }
    let dice = &mut Dice::seed_from_u64(0);
    let right = answers.iter().positions(|&answer| answer).collect_vec();
    for round in 0..100 {
        let model = match round % 2 {
            0 => right[dice.random_range(0..right.len())],
            _ => dice.random_range(0..answers.len()),
        };
        let shown = if round == 0 { 0 } else { dice.random_range(0..answers.len()) };
        let extends = |other: &usize| (other ^ model) & shown == 0;
        let (part, ways) = (position(model, shown), right.iter().copied().filter(extends).count());
        match verdict(&part) {
            Some(false) => assert_eq!(ways, 0, "{require} is a false alarm on {part:?}"),
            Some(true) => assert_eq!(ways, answers.len() >> shown.count_ones(), "{require}"),
            None => {}
        }
        assert_eq!(conflicts_on(puzzle, &part).is_empty(), verdict(&part) != Some(false));
        if round < 8 {
            assert_eq!(count(puzzle, &part), ways, "{require} from {part:?}");
        }
    }
}

pub fn reached(from: Cell, onward: impl Fn(Cell) -> Vec<Cell>) -> BTreeSet<Cell> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![from]);
    while let Some(cell) = pending.pop() {
        if found.insert(cell) {
            pending.extend(onward(cell));
        }
    }
    found
}

pub fn groups(places: &[Place]) -> BTreeSet<BTreeSet<Cell>> {
    let cells = || places.iter().flat_map(|place| place.cells());
    let beside = |cell: Cell| cells().filter(|other| other.distance(cell) == 1).collect();
    cells().map(|cell| reached(cell, beside)).collect()
}

pub fn group(cell: Cell, places: &[Place]) -> BTreeSet<Cell> {
    groups(places).into_iter().find(|group| group.contains(&cell)).unwrap_or_default()
}

pub const CORNER: Cell = Cell::new(0, 0);
pub const MIDDLE: Cell = Cell::new(1, 1);

#[test]
fn groups_mean_what_they_should() {
    let cases: [(&str, Meaning); 10] = [
        ("connected(dark())", |m| groups(&m.on).len() <= 1),
        ("not connected(dark())", |m| groups(&m.on).len() > 1),
        ("connected(dark()) and connected(light())", |m| {
            groups(&m.on).len() <= 1 && groups(&m.off).len() <= 1
        }),
        ("connected(dark()) + connected(light()) == 1", |m| {
            (groups(&m.on).len() <= 1) != (groups(&m.off).len() <= 1)
        }),
        ("connected(light()) and reaches_rim(dark())", |m| {
            groups(&m.off).len() <= 1 && group(MIDDLE, &m.on).len() != 1
        }),
        ("groups(dark()) == 2 or not reaches_rim(light())", |m| {
            groups(&m.on).len() == 2 || group(MIDDLE, &m.off).len() == 1
        }),
        ("groups(dark()) > 2 * groups(light())", |m| {
            groups(&m.on).len() > 2 * groups(&m.off).len()
        }),
        ("len(group(grid[0], dark())) == len(group(grid[4], light())) + 1", |m| {
            group(CORNER, &m.on).len() == group(MIDDLE, &m.off).len() + 1
        }),
        ("all(len(group(c, dark())) == 2 for c in dark())", |m| {
            groups(&m.on).iter().all(|group| group.len() == 2)
        }),
        ("dark() and not connected(light() + [dark()[0]])", |m| {
            !m.on.is_empty() && groups(&[&m.off[..], &m.on[..1]].concat()).len() > 1
        }),
    ];
    for (require, meaning) in cases {
        agree(&shading([3, 3], require), meaning, require);
    }
}

/// The solver's shortcuts for two connected colours lean on the shape of the grid.
#[test]
fn two_connected_colours_are_counted_on_grids_of_any_shape() {
    let require = "all(connected([c for c in grid if shaded(c) == k]) for k in [0, 1])";
    for (size, holes) in [([3, 4], ""), ([3, 4], "r2c2"), ([3, 4], "r1c2 r3c4"), ([1, 6], "")] {
        let mut draft = puzzle(&file(size, ("shaded", "cells"), require)).draft().clone();
        for hole in holes.split_whitespace().map(|name| name.parse::<Cell>().unwrap()) {
            draft.grid.holes.extend([hole]);
            draft.givens[hole] = None;
        }
        let meaning: Meaning = |m| groups(&m.on).len() <= 1 && groups(&m.off).len() <= 1;
        agree(&Puzzle::new(draft).unwrap(), meaning, holes);
    }
}

pub fn linked(marks: &Marks, cell: Cell) -> Vec<Cell> {
    let links = marks.on.iter().filter(|link| link.cells().contains(&cell));
    links.flat_map(|link| link.cells()).filter(|&other| other != cell).collect()
}

/// `None` if the line forks.
fn along(marks: &Marks, from: Cell) -> Option<Vec<Cell>> {
    let mut path = vec![from];
    loop {
        let mut ways = linked(marks, path[path.len() - 1]);
        ways.retain(|way| path.len() < 2 || *way != path[path.len() - 2]);
        match ways[..] {
            [] => return Some(path),
            [next] => path.push(next),
            _ => return None,
        }
    }
}

fn is_path(marks: &Marks, from: Cell, to: Cell) -> bool {
    along(marks, from).is_some_and(|path| path.ends_with(&[to]) && path.len() == marks.on.len() + 1)
}

fn is_loop(marks: &Marks) -> bool {
    let Some((&Place::Pair(a, b), rest)) = marks.on.split_first() else { return false };
    is_path(&Marks { on: rest.to_vec(), off: Vec::new() }, a, b)
}

#[test]
fn lines_mean_what_they_should() {
    let cases: [(&str, Meaning); 7] = [
        ("is_loop(track)", is_loop),
        ("is_path(track, grid[0], rows[1][1])", |m| is_path(m, CORNER, MIDDLE)),
        ("is_path(track, grid[0], grid[0])", |m| m.on.is_empty()),
        ("is_loop(track) or is_path(track, rows[1][1], grid[0])", |m| {
            is_loop(m) || is_path(m, MIDDLE, CORNER)
        }),
        ("not is_loop(track) and all(len(linked(track, c)) != 1 for c in grid)", |m| {
            !is_loop(m) && m.on.iter().flat_map(|link| link.cells()).all(|c| linked(m, c).len() > 1)
        }),
        ("len(along(track, grid[0])) == 4 and along(track, grid[0])[2] == rows[1][1]", |m| {
            along(m, CORNER).is_some_and(|path| path.len() == 4 && path[2] == MIDDLE)
        }),
        (
            "len(linked(track, grid[0])) > 1 or sum(col(c) for c in along(track, grid[0])) > 6",
            |m| {
                let total = |path: Vec<Cell>| path.iter().map(|cell| cell.col + 1).sum::<u8>();
                linked(m, CORNER).len() > 1 || along(m, CORNER).is_some_and(|p| total(p) > 6)
            },
        ),
    ];
    for ((size, places), (require, meaning)) in
        [([2, 4], "sides"), ([2, 3], "steps")].into_iter().cartesian_product(cases)
    {
        agree(&line(size, places, require), meaning, require);
    }
}

#[test]
fn a_layer_used_wrongly_is_refused_at_its_place() {
    let cases = [
        (On::Cells, "1 and is_loop(a)", "is_loop(a)", "but `a` is on cells"),
        (On::Grid, "linked(a, grid[0])", "linked(a, grid[0])", "but `a` is one number"),
        (On::Sides, "along(grid, grid[0])", "along(grid, grid[0])", "sides or steps, not a list"),
        (On::Sides, "all(a(c) for c in grid)", "a(c)", "not 1; it is a layer on pairs of cells"),
        (On::Cells, "is_loop(track)", "track", "add [layer.track] with on = \"sides\""),
        (On::Sides, "a(grid[0], grid[5])", "a(grid[0], grid[5])", "r1c1 and r2c2 do not"),
        (On::Sides, "is_path(a, 1, 2)", "is_path(a, 1, 2)", "expected a cell"),
        (On::Cells, "connected(a)", "connected(a)", "not a layer; list its cells"),
        (On::Cells, "connected(a(c) for c in grid)", "connected(a(c) for c in grid)", "a cell"),
        (On::Cells, "connected([c for c in grid if a])", "a", "such as `shaded(c)`"),
    ];
    for (places, require, culprit, message) in cases {
        let (word, _) = On::NAMED.into_iter().find(|&(_, on)| on == places).unwrap();
        let error = load(&file([4, 4], ("a", word), require)).unwrap_err().to_string();
        let carets = error.chars().filter(|&c| c == '^').count();
        assert!(error.contains(message) && carets == culprit.len(), "{error}");
    }
}

#[test]
fn a_file_may_use_the_words_for_groups_and_lines_as_its_own() {
    let puzzle = puzzle(
        "size = 4\n[unknown]\nlinked = [0, 1]\n[define]\n'connected(a, b)' = 'digit(a) < digit(b)'\n\
         'blocks()' = 'boxes'\n'groups(along)' = 'along + 1'\n[kind.loop]\n\
         require = 'all(connected(group[0], group[1]) or linked(group[0]) == groups(1) for group in blocks())'\n\
         [[rule]]\nkind = 'loop'",
    );
    assert_eq!((complaints(&puzzle, "12").len(), complaints(&puzzle, "21").len()), (0, 1));
}

#[test]
fn kinds_change_values_one_after_another() {
    let puzzle = puzzle(
        "size = 4\n[kind.shift]\nvalue = 'value(c) + row(c)'\n[[rule]]\nkind = 'shift'\n\
         [[rule]]\nkind = 'shaded-doublers'\n[[rule]]\nkind = 'value'\ncells = 'r1c1'\nvalue = 8",
    );
    let is_broken = |marks: &str| !complaints(&puzzle, marks).is_empty();
    assert_eq!(
        ["3 | | shaded #", "4 | | shaded #", "3 | | shaded o"].map(is_broken),
        [false, true, true]
    );
}
