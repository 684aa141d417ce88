//! Fog of war: clues stay hidden until correct digits light them.

use std::collections::BTreeSet;

use super::{Draft, Puzzle};
use crate::grid::{Cell, CellMap, Position, Step};
use crate::rules::{Clue, Footprint, Origin};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fog {
    /// Lit from the start.
    pub lit: BTreeSet<Cell>,
    /// If there are no triggers, a correct digit lights its cell and the ring around it.
    pub triggers: Vec<Trigger>,
}

/// Once all of `cells` are correct, `lights` are lit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub cells: Vec<Cell>,
    pub lights: Vec<Cell>,
}

const UNDER_FOG: &str = "whatever the fog still hides";

impl Puzzle {
    /// The cells that can be seen from `position`, or `None` if no fog is left.
    pub fn lit(&self, position: &Position) -> Option<CellMap<bool>> {
        let (fog, shape) = (self.fog.as_ref()?, self.grid.shape);
        let is_entered = |cell: Cell| self.is_correct(cell, position);
        let mut lit = CellMap::from_fn(shape, |cell| fog.lit.contains(&cell));
        for cell in shape.cells().filter(|&cell| fog.triggers.is_empty() && is_entered(cell)) {
            let around: &[Step] = if self.givens[cell].is_some() { &[] } else { &Step::RING };
            shape.near(cell, around).chain([cell]).for_each(|cell| lit[cell] = true);
        }

        // A given counts as entered only once it can be seen, so one trigger may fire another.
        let is_known = |cell: Cell, lit: &CellMap<bool>| {
            is_entered(cell) || self.givens[cell].is_some() && lit[cell]
        };
        let mut waiting: Vec<&Trigger> = fog.triggers.iter().collect();
        loop {
            let fires = |it: &mut &Trigger| it.cells.iter().all(|&cell| is_known(cell, &lit));
            let fired: Vec<&Trigger> = waiting.extract_if(.., fires).collect();
            if fired.is_empty() {
                break;
            }
            fired.iter().flat_map(|trigger| &trigger.lights).for_each(|&cell| lit[cell] = true);
        }

        // Triggers may leave some cells dark for good, so a full grid lifts all of the fog.
        let is_finished = self.grid.cells().all(|cell| is_known(cell, &lit));
        (!is_finished && self.grid.cells().any(|cell| !lit[cell])).then_some(lit)
    }

    /// Whether the player has entered the right digit. Where no answer is known, any digit counts.
    fn is_correct(&self, cell: Cell, position: &Position) -> bool {
        let answer = self.givens[cell].or_else(|| self.solution.as_ref()?.digits[cell]);
        position.digits[cell].is_some_and(|digit| answer.is_none_or(|answer| answer == digit))
    }

    /// The puzzle as far as it can be seen, for whatever speaks to the player: conflicts, the
    /// inspector, hints and the rules panel. Its clues are numbered afresh. To draw, cover the
    /// whole puzzle instead, since a clue that is partly hidden is missing here.
    pub fn as_seen(&self, lit: &CellMap<bool>) -> Self {
        let are_lit = |cells: &[Cell]| cells.iter().all(|&cell| lit[cell]);
        let mut draft = self.draft.clone();
        draft.givens = CellMap::from_fn(lit.shape(), |it| self.givens[it].filter(|_| lit[it]));
        draft.clues.retain_mut(|clue| {
            if clue.kind.holds_in_part {
                clue.cells.retain(|&cell| lit[cell]);
                return !clue.cells.is_empty();
            }
            are_lit(&clue.cells) && are_lit(&clue.cells_in_fields()) && !may_have_more_cells(clue)
        });
        draft.drawings.clear();
        draft.artwork.clear();
        // Quotations from the rule text are public, but other entries would reveal hidden drawings.
        draft.unchecked.retain(|part| part.starts_with('"'));
        draft.unchecked.push(UNDER_FOG.to_owned());
        let bare = Draft { clues: Vec::new(), ..draft.clone() };
        let mut seen = Self::new(draft)
            .or_else(|_| Self::new(bare))
            .expect("a vetted puzzle is still sound without its clues");

        // Drop requirements on fogged cells, where a hidden mark might excuse them. Those of a
        // whole-grid rule stay, unless it is negative or taught.
        let clues = &seen.draft.clues;
        seen.rulebook.requirements.retain(|requirement| {
            let clue = &clues[requirement.clue.0];
            let may_be_excused = clue.kind.negative || clue.origin == Origin::Taught;
            clue.cells.is_empty() && !may_be_excused || are_lit(&requirement.cells)
        });
        seen
    }
}

/// Whether an area clue has cells that do not touch. The fog might hide more of such a clue, and
/// checking it would reveal that it does not.
fn may_have_more_cells(clue: &Clue) -> bool {
    let mut apart = clue.cells.clone();
    let mut reached: Vec<Cell> = apart.pop().into_iter().collect();
    while let Some(cell) = reached.pop() {
        reached.extend(apart.extract_if(.., |other| Step::RING.contains(&cell.step_to(*other))));
    }
    clue.kind.footprint == Footprint::Area && !apart.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::{Level, Status, judge};
    use crate::formats::native::read_puzzle;
    use crate::formula::Evaluation;
    use crate::grid::{Digit, Solution};
    use crate::solver::Stop;

    const SOLUTION: &str = "1234341221434321";

    fn cells(names: &str) -> Vec<Cell> {
        names.split_whitespace().map(|name| name.parse().unwrap()).collect()
    }

    fn position(digits: &str) -> Position {
        let mut position = Position::empty(crate::grid::Shape::square(4));
        for (cell, digit) in position.digits.shape().cells().zip(digits.chars()) {
            position.digits[cell] = digit.to_digit(10).and_then(Digit::new);
        }
        position
    }

    fn foggy(file: &str, lit: &str, triggers: Vec<Trigger>) -> Puzzle {
        let puzzle = read_puzzle(&format!("format = 1\nsize = 4\n{file}"), "test").unwrap();
        let fog = Some(Fog { lit: cells(lit).into_iter().collect(), triggers });
        let solution = Some(Solution {
            digits: position(SOLUTION).digits,
            regions: None,
            layers: Default::default(),
        });
        Puzzle::new(Draft { fog, solution, ..puzzle.draft().clone() }).unwrap()
    }

    fn lit(puzzle: &Puzzle, digits: &str) -> Vec<Cell> {
        let lit = puzzle.lit(&position(digits)).unwrap();
        lit.iter().filter(|it| *it.1).map(|it| it.0).collect()
    }

    /// Everything that the player could be told.
    fn told(puzzle: &Puzzle, digits: &str) -> (Status, Vec<String>) {
        let position = position(digits);
        let seen = puzzle.as_seen(&puzzle.lit(&position).unwrap());
        let knowledge = seen.knowledge(&position);
        let e = Evaluation::new(&seen.rulebook.formula, &knowledge);
        let readouts = seen.grid.cells().flat_map(|cell| seen.rulebook.readouts(cell, &e));
        let verdict = judge(&seen, &position, Level::Rules, &Stop::default());
        let conflicts = verdict.conflicts.into_iter().map(|conflict| conflict.message);
        let rules = [seen.rule_texts(), seen.unchecked.clone()].concat();
        (verdict.status, conflicts.chain(readouts).chain(rules).collect())
    }

    #[test]
    fn only_correct_digits_clear_fog() {
        let puzzle = foggy("givens = '''\n....\n....\n....\n...1'''", "", Vec::new());
        assert_eq!(lit(&puzzle, "1"), cells("r1c1 r1c2 r2c1 r2c2"));
        assert_eq!(lit(&puzzle, "2"), []);
        assert_eq!(lit(&puzzle, "...............1"), cells("r4c4"));
        assert_eq!(puzzle.lit(&position(SOLUTION)), None);
    }

    #[test]
    fn triggers_replace_the_ring() {
        let trigger = Trigger { cells: cells("r1c1 r1c2"), lights: cells("r4c4") };
        let puzzle = foggy("", "r3c3", vec![trigger]);
        assert_eq!(lit(&puzzle, "1"), cells("r3c3"));
        assert_eq!(lit(&puzzle, "12"), cells("r3c3 r4c4"));
    }

    #[test]
    fn a_given_fires_a_trigger_only_when_seen_or_entered() {
        let triggers = [("r1c1", "r1c2"), ("r1c2", "r3c3")]
            .map(|(on, lights)| Trigger { cells: cells(on), lights: cells(lights) });
        let givens = "givens = '''\n12..\n....\n....\n....'''";
        let hidden = foggy(givens, "", triggers.to_vec());
        assert_eq!(lit(&hidden, ""), []);
        assert_eq!(lit(&hidden, ".2"), cells("r3c3"));
        assert_eq!(lit(&foggy(givens, "r1c1", triggers.to_vec()), ""), cells("r1c1 r1c2 r3c3"));
    }

    #[test]
    fn what_is_hidden_makes_no_difference() {
        let hidden = "givens = '''\n....\n....\n....\n4...'''
            unchecked = ['the green lines']
            rule = [
                { kind = 'cage', cells = 'r1c1 r1c2', value = 3 },
                { kind = 'counting-circles', cells = 'r1c1 r2c3' },
            ]";
        let [with, without] = [hidden, ""].map(|file| foggy(file, "r1c1 r2c3", Vec::new()));
        assert_eq!(told(&with, "43"), told(&without, "43"));
        let in_view = foggy(hidden, "r1c1 r1c2", Vec::new());
        assert_eq!(told(&in_view, "43").0, Status::Conflict);
    }

    #[test]
    fn a_diagonal_is_checked_between_its_lit_cells() {
        let diagonal = "rule = [{ kind = 'diagonal', cells = 'r1c1 r2c2 r3c3 r4c4' }]";
        let status = |lit: &str| told(&foggy(diagonal, lit, Vec::new()), "2.........2").0;
        assert_eq!(status("r1c1 r3c3"), Status::Conflict);
        assert_eq!(status("r1c1"), Status::Open);
    }

    #[test]
    fn a_negative_rule_is_silent_where_a_mark_could_hide() {
        let status = |kind: &str, lit: &str, digits: &str| {
            told(&foggy(&format!("rule = [{{ kind = '{kind}' }}]"), lit, Vec::new()), digits).0
        };
        assert_eq!(status("nonconsecutive", "r1c1", "43"), Status::Open);
        assert_eq!(status("nonconsecutive", "r1c1 r1c2", "43"), Status::Conflict);
        assert_eq!(status("anti-knight", "", "4.....4"), Status::Conflict);
    }
}
