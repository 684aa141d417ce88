//! The rules that a position already breaks, judged one by one and never against the solution.

use itertools::Itertools;

use crate::formula::Evaluation;
use crate::grid::{Cell, Position, RegionFault, names};
use crate::puzzle::Puzzle;
use crate::rules::{ClueId, Requirement};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The rule's kind, or "row", "column", "region" or "given".
    pub kind: String,
    pub cells: Vec<Cell>,
    pub message: String,
    /// The clue that is broken, then those whose walls and joins the conflict rests on.
    pub clues: Vec<ClueId>,
    /// Whether it is a repeat or a flaw in the shape of regions. Showing those spoils no deduction.
    pub basic: bool,
}

impl Conflict {
    fn basic(kind: &str, cells: Vec<Cell>, message: String) -> Self {
        Self { kind: kind.to_owned(), cells, message, clues: Vec::new(), basic: true }
    }

    /// Adds to the conflict, and to its message, the clues whose walls and joins it rests on.
    fn resting_on(mut self, clues: Vec<ClueId>, puzzle: &Puzzle) -> Self {
        if let Some(&first) = clues.first() {
            if self.clues.is_empty() {
                self.kind.clone_from(&puzzle.clue(first).kind.name);
            }
            let named = clues.iter().map(|&id| puzzle.clue(id)).join(" and ");
            self.message = format!("{}, given {named}", self.message);
            self.clues.extend(clues);
        }
        self
    }
}

/// How many conflicts are traced to the clues that they rest on; each costs several evaluations.
const MOST_TRACED: usize = 8;

pub fn conflicts(puzzle: &Puzzle, position: &Position, e: &Evaluation) -> Vec<Conflict> {
    let mut found = overwritten_givens(puzzle, position);
    for house in puzzle.grid.houses() {
        for (digit, cells) in e.repeats(&house.cells) {
            let message = format!("{digit} repeats in {house}");
            found.push(Conflict::basic(house.kind.name(), cells, message));
        }
    }
    let mut untraced = MOST_TRACED;
    let mut trace = |conflict: Conflict, persists: &dyn Fn(&Evaluation) -> bool| {
        let Some(left) = untraced.checked_sub(1) else { return conflict };
        untraced = left;
        let clues = supporting_clues(puzzle, position, conflict.clues.first().copied(), persists);
        conflict.resting_on(clues, puzzle)
    };
    for conflict in region_conflicts(e) {
        let twin = conflict.clone();
        found.push(trace(conflict, &|e| region_conflicts(e).contains(&twin)));
    }
    let is_broken = |e: &Evaluation, rule: &Requirement| e.truth(rule.holds) == Some(false);
    let mut broken: Vec<(&Requirement, Conflict)> = Vec::new();
    for requirement in puzzle.rulebook.requirements_on(position).filter(|rule| is_broken(e, rule)) {
        let conflict = rule_conflict(puzzle, requirement, e);
        match broken.last_mut() {
            Some((_, last)) if last.clues == conflict.clues && last.message == conflict.message => {
                last.cells = last.cells.iter().chain(&conflict.cells).copied().unique().collect();
            }
            _ => broken.push((requirement, conflict)),
        }
    }
    found.extend(
        broken.into_iter().map(|(rule, conflict)| trace(conflict, &|e| is_broken(e, rule))),
    );
    found
}

fn overwritten_givens(puzzle: &Puzzle, position: &Position) -> Vec<Conflict> {
    let overwritten = puzzle.givens.filled().filter_map(|(cell, given)| {
        let digit = position.digits[cell].filter(|&digit| digit != given)?;
        let message = format!("{cell} holds {digit}, but it is given as {given}");
        Some(Conflict::basic("given", vec![cell], message))
    });
    overwritten.collect()
}

/// What is wrong with the regions of a Chaos Construction.
fn region_conflicts(e: &Evaluation) -> Vec<Conflict> {
    let grid = e.formula().grid();
    if !grid.is_chaos() {
        return Vec::new();
    }
    let size = grid.size();
    let faults = e.fragments().faults().into_iter().map(|fault| {
        let cells = fault.cells();
        let (first, count) = (cells[0], cells.len());
        let message = match fault {
            RegionFault::Split(a, b) => {
                format!("{a} and {b} are walled apart, yet lie in one region")
            }
            RegionFault::TooLarge(_) => {
                format!("the region of {first} has {count} cells, not {size}")
            }
            RegionFault::Scattered(_) => {
                format!("the pieces of {first}'s region can no longer connect")
            }
            RegionFault::Indivisible(_) if count == 1 => format!("{first} is walled in on its own"),
            RegionFault::Indivisible(_) => {
                format!("the {count} cells walled in with {first} cannot make regions of {size}")
            }
        };
        (cells, message)
    });
    let repeats = e.fragments().iter().flat_map(|cells| e.repeats(cells)).map(|(digit, cells)| {
        let message = format!("{digit} repeats in one region: {}", names(&cells));
        (cells, message)
    });
    faults
        .chain(repeats)
        .map(|(cells, message)| Conflict::basic("region", cells, message))
        .collect()
}

fn rule_conflict(puzzle: &Puzzle, requirement: &Requirement, e: &Evaluation) -> Conflict {
    let (cells, message) = requirement.complaint(e);
    let formula = e.formula();
    let basic = formula.cells_kept_distinct(requirement.holds).is_some()
        || formula.is_about_regions_only(requirement.holds);
    let kind = puzzle.clue(requirement.clue).kind.name.clone();
    Conflict { kind, cells, message, clues: vec![requirement.clue], basic }
}

/// A minimal set of clues, other than `own`, whose walls and joins a conflict needs to persist.
fn supporting_clues(
    puzzle: &Puzzle,
    position: &Position,
    own: Option<ClueId>,
    persists: &dyn Fn(&Evaluation) -> bool,
) -> Vec<ClueId> {
    let book = &puzzle.rulebook;
    let others = book.claims.iter().map(|&(id, _)| id).dedup().filter(|&id| Some(id) != own);
    crate::minimal::subset(others.collect(), |clues| {
        let kept = book.claims.iter().filter(|(id, _)| Some(*id) == own || clues.contains(id));
        let knowledge = puzzle.knowledge_with(position, kept.map(|&(_, claim)| claim));
        persists(&Evaluation::new(&book.formula, &knowledge))
    })
}
