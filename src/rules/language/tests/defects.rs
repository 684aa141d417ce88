//! What a conflict about groups or lines tells the player.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::complaints;
use super::graphs::{CORNER, MIDDLE, Marks, group, groups, line, linked, reached, shading};
use crate::formula::{Defect, Measure, Node, Number};
use crate::grid::{Cell, Position};
use crate::rules::Dice;
use crate::rules::tests::example::on;

/// Whatever a conflict says of some cells must hold however the unmarked places turn out.
#[test]
fn each_defect_is_true_of_every_way_to_finish() {
    let puzzles = [
        shading([3, 3], "connected(dark())"),
        shading([3, 3], "reaches_rim(dark())"),
        line([3, 3], "sides", "is_loop(track)"),
        line([4, 2], "sides", "is_loop(track)"),
        line([5, 2], "sides", "is_loop(track)"),
        line([3, 3], "sides", "is_path(track, grid[0], rows[1][1])"),
    ];
    let (dice, mut sorts) = (&mut Dice::seed_from_u64(0), HashSet::new());
    for (puzzle, _) in puzzles.iter().cartesian_product(0..2000) {
        let formula = &puzzle.rulebook.formula;
        let (_, layer) = formula.layers().next().unwrap();
        let nodes = formula.beneath([Node::Truth(puzzle.rulebook.requirements[0].holds)]);
        let measured = nodes.into_iter().find_map(|node| match node {
            Node::Term(term) => match formula.number(term) {
                Number::Measure(graph, measure) => Some((graph, *measure)),
                _ => None,
            },
            Node::Truth(_) => None,
        });
        let (graph, measure) = measured.unwrap();
        let (mut places, share) = (layer.on.places(&puzzle.grid), dice.random_range(0.0..0.8));
        places.shuffle(dice);
        let open = places.split_off(places.len() - dice.random_range(0..7));
        let marks = places.iter().map(|&at| (&*layer.name, at, dice.random_bool(share).into()));
        let part = Position { layers: marks.collect(), ..Position::empty(puzzle.grid.shape) };
        let defect = on(puzzle, &part, |e| e.graph_state(graph).defect(graph, measure));
        let Some(defect) = defect else { continue };
        sorts.insert(std::mem::discriminant(&defect));
        places.retain(|&at| part.layers.get(&layer.name, at) == Some(1));
        for more in open.into_iter().powerset() {
            let marks = Marks { on: [&places[..], &more].concat(), off: Vec::new() };
            assert!(is_true_of(&defect, &marks, measure), "{defect:?} on {:?}", marks.on);
        }
    }
    assert_eq!(sorts.len(), 8, "each sort of defect is met");
}

fn is_true_of(defect: &Defect, marks: &Marks, measure: Measure) -> bool {
    let ends = if measure == Measure::Line(None) { &[][..] } else { &[CORNER, MIDDLE] };
    let degree = |cell: Cell| linked(marks, cell).len();
    let visited = || marks.on.iter().flat_map(|at| at.cells()).chain(ends.iter().copied());
    let is_overfull = |cell: Cell| degree(cell) + usize::from(ends.contains(&cell)) > 2;
    match defect {
        Defect::CutOff(cells) => {
            groups(&marks.on).len() > 1 && group(cells[0], &marks.on).len() < marks.on.len()
        }
        Defect::Enclosed(cells) => group(cells[0], &marks.on) == BTreeSet::from([MIDDLE]),
        Defect::Branch(cell) => degree(*cell) > 2,
        Defect::Overshoot(cell) => ends.contains(cell) && degree(*cell) > 1,
        // The rest take it that no cell is to have too many links.
        _ if visited().any(is_overfull) => true,
        Defect::DeadEnd(cell) => degree(*cell) + usize::from(ends.contains(cell)) == 1,
        Defect::ShortCircuit(cells) | Defect::Stray(cells) => {
            let piece = reached(cells[0], |cell| linked(marks, cell));
            let is_ring = piece.iter().all(|&cell| degree(cell) == 2);
            visited().any(|cell| !piece.contains(&cell))
                && (is_ring || matches!(defect, Defect::Stray(_)))
        }
        Defect::NoLoop => marks.on.is_empty(),
    }
}

#[test]
fn broken_groups_are_worded_and_lit() {
    let said = |require: &str, map: &str| {
        complaints(&shading([4, 4], require), &format!("| | shaded {map}"))
    };
    assert_eq!(
        said("connected(dark())", "##o./oo../...#"),
        ["r1c1 r1c2: the shaded cells at r1c1 are cut off from the rest"]
    );
    assert_eq!(said("connected(dark())", "##../oo../...#"), [""; 0]);
    assert_eq!(
        said("connected(light())", "o.../..../...#/..#o"),
        ["r4c4: the unshaded cell at r4c4 is cut off from the rest"]
    );
    assert_eq!(
        said("reaches_rim(dark())", ".o../o#o./.o.."),
        ["r2c2: the shaded cell at r2c2 is cut off from the rim"]
    );
    assert_eq!(
        said("groups(dark()) <= 2", "#o#o/o.o./#"),
        ["r1c1 r1c3 r3c1: the shaded cells form at least 3 groups"]
    );
    let blank = said("groups(dark()) == 1", "oooo/oooo/oooo/oooo");
    assert!(blank[0].ends_with(": no shaded cell is left to form a group"), "{blank:?}");
}

#[test]
fn broken_lines_are_worded_and_lit_without_crosses() {
    let said = |require: &str, links: &str| {
        complaints(&line([4, 4], "sides", require), &format!("| | track {links}")).join("; ")
    };
    let (ring, path) = ("r2c2-r2c3-r3c3-r3c2-r2c2", "is_path(track, grid[0], grid[-1])");
    assert_eq!(said("is_loop(track)", ring), "");
    assert_eq!(
        said("is_loop(track)", "r1c1-r1c2-r1c3 r1c2-r2c2"),
        "r1c2: the line branches at r1c2"
    );
    assert_eq!(
        said("is_loop(track)", &format!("{ring} r1c1-r1c2")),
        "r2c2 r2c3 r3c2 r3c3: the line closes a loop at r2c2, apart from the rest of it"
    );
    assert_eq!(
        said("is_loop(track)", "r1c1-r1c2 !r1c1-r2c1"),
        "r1c1: the line has no way on from r1c1"
    );
    assert_eq!(said(path, "r1c2-r1c1-r2c1"), "r1c1: the line goes on past its end at r1c1");
    assert_eq!(
        said(path, "r1c1-r1c2-r1c3-r1c4-r2c4-r3c4-r4c4 r3c1-r3c2"),
        "r3c1 r3c2: the line at r3c1 is cut off from the rest"
    );
    let third_is_low = "digit(along(track, grid[0])[2]) < 3";
    assert!(said(third_is_low, "r1c1-r1c2-r1c3").contains("is broken"));
    assert!(said(third_is_low, "r1c2-r1c1-r2c1").ends_with("has two ways on"));
}
