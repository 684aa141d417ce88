//! Where to look, and the marks and clues that each remark rests on.

use super::phrases;
use super::{MOST_TRACED, Narrator, Passage};
use crate::coach::hint::deduce::{Contradiction, Deduction};
use crate::coach::hint::known::{Condition, Demand, Fact, Possibilities, Unit, Var};
use crate::coach::hint::{Light, Remark, Technique};
use crate::english::listed;
use crate::grid::{Cell, Edge};
use crate::minimal;
use crate::rules::ClueId;

impl Narrator<'_> {
    /// How many marks and clues the last of `deductions` rests on.
    pub fn marks_used(&self, deductions: &[Deduction]) -> usize {
        let Some((last, earlier)) = deductions.split_last() else { return 0 };
        self.premises(&self.blank.with(earlier.iter().map(|deduction| deduction.fact)), |b| {
            last.holds(b)
        })
        .len()
    }

    pub(super) fn look(&self, deduction: &Deduction, board: &Possibilities) -> Remark {
        let survey = board.survey;
        let (words, cells) = match deduction.contradiction {
            _ if deduction.technique >= Technique::ShortChain => of_fact(deduction.fact, board),
            Contradiction::NoPlace(unit, _) | Contradiction::Unmatched(_, unit)
                if deduction.chain.is_empty() =>
            {
                (phrases::unit(unit, board), unit.cells(board).into_owned())
            }
            Contradiction::Breaks(condition @ Condition::Rule(index, _))
            | Contradiction::Unfillable(Demand::Condition(condition @ Condition::Rule(index, _))) =>
            {
                let requirement = &survey.puzzle.rulebook.requirements[index];
                let (name, cells) = (phrases::clue(condition, board), requirement.cells.clone());
                match (
                    &survey.puzzle.clue(requirement.clue).cells[..],
                    deduction.fact.cells().first(),
                ) {
                    ([], Some(cell)) => (format!("{name} around {cell}"), cells),
                    _ => (name, cells),
                }
            }
            Contradiction::OutOfRange(id, _) | Contradiction::Unfillable(Demand::Total(id)) => {
                let total = survey.total(id);
                let words = match &total.houses[..] {
                    [] => listed(total.clues.iter().map(|&id| survey.puzzle.clue(id)), "and"),
                    houses => {
                        let houses = houses.iter().map(|it| Unit::Group(it.1));
                        format!("the total of {}", phrases::units(houses, board))
                    }
                };
                (words, total.cells().collect())
            }
            _ => of_fact(deduction.fact, board),
        };
        Remark::new(format!("Look at {words}."), 0, Light::of_cells(cells))
    }

    /// Adds to `light` the facts concluded, and the marks and clues that `holds` rests on.
    pub(super) fn light(
        &self,
        light: Light,
        facts: &[Fact],
        passage: &Passage,
        written: &[Remark],
        holds: impl Fn(&Possibilities) -> bool,
    ) -> Light {
        let survey = self.start.survey;
        let mut light = facts.iter().fold(light, |all, &fact| all.and(&light_of(fact)));
        let subjects = light.cells.clone();
        let premises = if written.len() < MOST_TRACED {
            self.premises(&passage.said, holds)
        } else {
            Vec::new()
        };
        for (fact, clue) in premises {
            light = light.and(&light_of(fact)).and(&Light::of_clues(clue));
            // A digit may bear on a cell only through a clue that bans repeats.
            let Fact::Is(Var::Digit(cell), _) = fact else { continue };
            let shared = |other: Cell| {
                survey
                    .groups
                    .iter()
                    .filter(move |g| g.cells.contains(&cell) && g.cells.contains(&other))
            };
            // Houses come before clues, so a clue is named only where no house would do.
            let links = subjects
                .iter()
                .filter(|&&other| other != cell)
                .filter_map(|&other| shared(other).next());
            light = light.and(&Light::of_clues(links.filter_map(|group| group.clue())));
        }
        light
    }

    /// A minimal set of marks that, added to `said`, makes `holds` true.
    fn premises(
        &self,
        said: &Possibilities,
        holds: impl Fn(&Possibilities) -> bool,
    ) -> Vec<(Fact, Option<ClueId>)> {
        minimal::subset(self.marks.clone(), |marks| holds(&said.with(marks.iter().map(|m| m.0))))
    }
}

fn of_fact(fact: Fact, board: &Possibilities) -> (String, Vec<Cell>) {
    match fact {
        Fact::Pair(a, b, _) => {
            (format!("the regions around {a}"), (board.mates(a) | board.mates(b)).iter().collect())
        }
        _ if fact.cells().is_empty() => ("the whole grid".to_owned(), Vec::new()),
        _ => (listed(fact.cells(), "and"), fact.cells()),
    }
}

pub fn light_of(fact: Fact) -> Light {
    match fact {
        Fact::Pair(a, b, _) if a.distance(b) == 1 => {
            Light { edges: Edge::between(a, b).into_iter().collect(), ..Light::default() }
        }
        _ => Light::of_cells(fact.cells()),
    }
}
