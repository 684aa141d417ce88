//! What a hint says first: a broken rule, or marks that leave no solution.

use itertools::Itertools;

use super::deduce::{Deducer, slice};
use super::known::Survey;
use super::words::Narrator;
use super::{Basis, Finding, Grade, Hint, Light, NoHint, Remark};
use crate::coach::{Conflict, DeepCheck, Prospect};
use crate::english::listed;
use crate::grid::{Cell, Digit, Edge, Paint, Place, Position};
use crate::minimal;
use crate::puzzle::Puzzle;
use crate::solver::Stop;

/// About the most words worth reading on why a mark is wrong.
const MOST_COST: usize = 200;

pub fn of_conflict(conflict: Conflict) -> Hint {
    let light = Light::of_cells(conflict.cells.clone()).and(&Light::of_clues(conflict.clues));
    let words = format!("A rule is broken: {}.", conflict.message);
    mistake(conflict.cells, "already breaks a rule", vec![Remark::new(words, 0, light)])
}

/// A hint that blames the centre marks in `cells`. `is_each_wrong` is false if the puzzle has
/// several solutions, so that the marks are only wrong together.
pub fn of_centre_marks(cells: Vec<Cell>, is_each_wrong: bool) -> Hint {
    let fault = if is_each_wrong { "leave out the true digit" } else { "leave no solution" };
    let words = format!("The centre marks in {} {fault}.", listed(&cells, "and"));
    let remarks = vec![Remark::new(words, 0, Light::of_cells(cells.clone()))];
    mistake(cells, &format!("has centre marks that {fault}"), remarks)
}

/// Blames a minimal set of marks in a position that has no solution. `seen` is the part of the
/// puzzle that is clear of fog, which is all that the argument may use.
pub fn of_dead_end(
    (puzzle, seen): (&Puzzle, &Survey),
    position: &Position,
    deep: &mut DeepCheck,
    stop: &Stop,
) -> Result<Hint, NoHint> {
    let mut is_dead = |marks: &[Mark]| {
        deep.prospect(puzzle, &position_of(marks, puzzle), stop) == Prospect::DeadEnd
    };
    let mut sound = marks_of(position);
    let blamed = minimal::subset(sound.clone(), &mut is_dead);
    // Other wrong marks are set aside, or the argument might be about them instead.
    let mut wrong = blamed.clone();
    while !wrong.is_empty() && !stop.is_due() {
        sound.retain(|mark| !wrong.contains(mark));
        wrong =
            if is_dead(&sound) { minimal::subset(sound.clone(), &mut is_dead) } else { Vec::new() };
    }
    if stop.is_due() {
        return Err(NoHint::Stopped);
    }
    let cells = blamed.iter().flat_map(|mark| mark.cells()).sorted().dedup().collect_vec();
    let remark = |words: String| Remark::new(words, 0, Light::of_cells(cells.clone()));
    let named = listed(blamed.iter().map(|mark| mark.name()), "and");
    let verdict = match blamed.len() {
        0 => "the puzzle's own clues leave no solution".to_owned(),
        1 => format!("{named} is wrong"),
        _ => format!("{named} cannot stand together"),
    };
    let start = position_of(&[sound, blamed].concat(), puzzle);
    let deductions = match contradiction(seen, &start, stop) {
        Some(deductions) => {
            let opening = remark("Follow the board as it stands.".to_owned());
            [vec![opening], deductions, vec![remark(format!("So {verdict}."))]].concat()
        }
        None => vec![remark(format!("No short argument was found for it, but {verdict}."))],
    };
    Ok(mistake(cells, "breaks no rule yet, but cannot be finished", deductions))
}

fn contradiction(survey: &Survey, position: &Position, stop: &Stop) -> Option<Vec<Remark>> {
    let narrator = Narrator::new(survey, position, stop);
    let mut deducer = Deducer::new(narrator.start().clone(), stop);
    let contradiction = deducer.exhaust(|technique| technique.grade() <= Grade::Medium).err()?;
    let deductions =
        slice(narrator.start(), &deducer.log, MOST_COST, |board| contradiction.shows(board))?;
    Some(narrator.contradiction(&deductions, &contradiction)).filter(|_| !stop.is_due())
}

fn mistake(cells: Vec<Cell>, trouble: &str, remarks: Vec<Remark>) -> Hint {
    let look = format!("First, there is a mistake: the board {trouble}.");
    Hint::unproved(Basis::Mistake, Finding::Mistake(cells), &look, remarks)
}

#[derive(Clone, Copy, PartialEq)]
enum Mark<'p> {
    Digit(Cell, Digit),
    Paint(Cell, Paint),
    Wall(Edge),
    Join(Edge),
    Layer(&'p str, Place, i64),
}

impl Mark<'_> {
    fn cells(self) -> Vec<Cell> {
        match self {
            Self::Digit(cell, _) | Self::Paint(cell, _) => vec![cell],
            Self::Layer(_, place, _) => place.cells().collect(),
            Self::Wall(edge) | Self::Join(edge) => vec![edge.cells().0, edge.cells().1],
        }
    }

    fn name(self) -> String {
        let place = listed(self.cells(), "and");
        match self {
            Self::Digit(_, digit) => format!("the {digit} at {place}"),
            Self::Paint(_, paint) => format!("the paint {paint} at {place}"),
            Self::Wall(_) => format!("the wall between {place}"),
            Self::Join(_) => format!("the join between {place}"),
            Self::Layer(name, Place::Grid, _) => format!("the {name} mark"),
            Self::Layer(name, Place::Pair(..), _) => format!("the {name} mark between {place}"),
            Self::Layer(name, ..) => format!("the {name} mark at {place}"),
        }
    }
}

fn marks_of(position: &Position) -> Vec<Mark<'_>> {
    (position.digits.filled().map(|(cell, digit)| Mark::Digit(cell, digit)))
        .chain(position.walls.iter().copied().map(Mark::Wall))
        .chain(position.joins.iter().copied().map(Mark::Join))
        .chain(position.paints.filled().map(|(cell, paint)| Mark::Paint(cell, paint)))
        .chain(position.layers.iter().map(|(name, place, value)| Mark::Layer(name, place, value)))
        .collect()
}

fn position_of(marks: &[Mark], puzzle: &Puzzle) -> Position {
    let mut position = Position::empty(puzzle.grid.shape);
    for &mark in marks {
        match mark {
            Mark::Digit(cell, digit) => position.digits[cell] = Some(digit),
            Mark::Paint(cell, paint) => position.paints[cell] = Some(paint),
            Mark::Wall(edge) => position.walls.extend([edge]),
            Mark::Join(edge) => position.joins.extend([edge]),
            Mark::Layer(name, place, value) => position.layers.set(name, place, Some(value)),
        }
    }
    position
}
