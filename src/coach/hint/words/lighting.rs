//! Where to look, and the marks and clues that each remark rests on.

use itertools::Itertools;

use super::phrases;
use super::{MOST_TRACED, Page, Writer, name_of};
use crate::coach::hint::board::{Board, Check, Fact, Var};
use crate::coach::hint::deduce::{Flaw, Step};
use crate::coach::hint::{Light, Remark, Technique};
use crate::english::listed;
use crate::grid::{Cell, Edge};
use crate::minimal;
use crate::rules::ClueId;

impl Writer<'_> {
    /// How many marks and clues the last of `steps` rests on.
    pub fn marks_used(&self, steps: &[Step]) -> usize {
        let Some((last, earlier)) = steps.split_last() else { return 0 };
        self.premises(&self.blank.with(earlier.iter().map(|step| step.fact)), |b| last.holds(b))
            .len()
    }

    pub fn look(&self, steps: &[Step]) -> Remark {
        let ends = [steps.first(), steps.last()].into_iter().flatten();
        let (places, lights): (Vec<String>, Vec<Light>) = ends.map(|step| self.place(step)).unzip();
        let words = format!("Look at {}.", places.iter().dedup().join(", and then at "));
        Remark { words, depth: 0, light: lights.iter().fold(Light::default(), Light::and) }
    }

    fn place(&self, step: &Step) -> (String, Light) {
        let survey = self.start.survey;
        let (words, cells) = match step.flaw {
            Flaw::NoPlace(home, _) if step.chain.is_empty() => {
                (phrases::home(home, &self.start), home.cells(&self.start))
            }
            Flaw::Breaks(check @ Check::Rule(index, _))
            | Flaw::Unfillable(check @ Check::Rule(index, _))
                if step.technique <= Technique::Cases =>
            {
                let requirement = &survey.puzzle.rulebook.requirements[index];
                let (name, cells) = (name_of(check, &self.start), requirement.cells.clone());
                match (&survey.puzzle.clue(requirement.clue).cells[..], step.fact.cells().first()) {
                    ([], Some(cell)) => (format!("{name} around {cell}"), cells),
                    _ => (name, cells),
                }
            }
            _ => match step.fact {
                Fact::Pair(a, b, _) => {
                    let cells = self.start.mates(a) | self.start.mates(b);
                    (format!("the regions around {a}"), cells.iter().collect())
                }
                fact if fact.cells().is_empty() => ("the whole grid".to_owned(), Vec::new()),
                fact => (listed(fact.cells(), "and"), fact.cells()),
            },
        };
        (words, Light::of_cells(cells))
    }

    /// Adds to `light` the facts concluded, and the marks and clues that `holds` rests on.
    pub(super) fn light(
        &self,
        light: Light,
        facts: &[Fact],
        page: &Page,
        written: &[Remark],
        holds: impl Fn(&Board) -> bool,
    ) -> Light {
        let survey = self.start.survey;
        let mut light = facts.iter().fold(light, |all, &fact| all.and(&light_of(fact)));
        let subjects = light.cells.clone();
        let premises =
            if written.len() < MOST_TRACED { self.premises(&page.said, holds) } else { Vec::new() };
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
            light = light.and(&Light::of_clues(links.filter_map(|group| group.origin.err())));
        }
        light
    }

    /// The fewest marks that make `holds` true of `said`.
    fn premises(
        &self,
        said: &Board,
        holds: impl Fn(&Board) -> bool,
    ) -> Vec<(Fact, Option<ClueId>)> {
        minimal::subset(self.marks.clone(), |marks| holds(&said.with(marks.iter().map(|m| m.0))))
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
