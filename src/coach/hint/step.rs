//! One step, as the player is given it.

use itertools::Itertools;

use super::{Finding, Proved, Technique};
use crate::grid::{Cell, Edge};
use crate::rules::ClueId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub basis: Basis,
    /// Its conclusions, the one that matters most first. There is always one.
    pub findings: Vec<Finding>,
    /// Where to look, giving nothing else away.
    pub look: Remark,
    /// The argument.
    pub remarks: Vec<Remark>,
    pub proof: Proved,
}

/// What a hint rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    Technique(Technique),
    Mistake,
    /// Nothing but the solution.
    Reveal,
}

impl Basis {
    pub fn name(self) -> &'static str {
        match self {
            Self::Technique(technique) => technique.name(),
            Self::Mistake => "mistake",
            Self::Reveal => "reveal",
        }
    }
}

impl Hint {
    /// A hint that proves nothing.
    pub(super) fn unproved(
        basis: Basis,
        finding: Finding,
        look: &str,
        remarks: Vec<Remark>,
    ) -> Self {
        let look = Remark::new(look.to_owned(), 0, Light::default());
        Self { basis, findings: vec![finding], look, remarks, proof: Proved::default() }
    }

    /// This step and the next, as one.
    pub fn then(mut self, next: Self) -> Self {
        self.proof.add(&next.proof);
        let is_kept = |earlier: &Finding| {
            earlier.is_markable() || !next.findings.iter().any(Finding::is_markable)
        };
        let earlier = self.findings.into_iter().filter(is_kept).collect();
        Self {
            basis: self.basis.max(next.basis),
            findings: [next.findings, earlier].concat(),
            remarks: [self.remarks, next.remarks].concat(),
            ..self
        }
    }

    /// The whole argument, a remark to a line.
    pub fn because(&self) -> String {
        self.remarks.iter().map(|it| format!("{}{}", "  ".repeat(it.depth), it.words)).join("\n")
    }

    pub fn word_count(&self) -> usize {
        self.remarks.iter().map(|remark| remark.words.split_whitespace().count()).sum()
    }

    /// All that the argument uses.
    pub fn light(&self) -> Light {
        self.remarks.iter().fold(Light::default(), |all, remark| all.and(&remark.light))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoHint {
    #[error("Every digit and border is marked already.")]
    Finished,
    #[error("No short argument was found from the rules that are checked.")]
    Stuck,
    #[error("No short argument was found in the time allowed.")]
    Stopped,
}

/// A sentence or two, and what they are about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub words: String,
    /// How many suppositions it is made under.
    pub depth: usize,
    pub light: Light,
    /// What those suppositions have put on the board so far.
    pub supposed: Vec<Finding>,
}

impl Remark {
    pub(super) fn new(words: String, depth: usize, light: Light) -> Self {
        Self { words, depth, light, supposed: Vec::new() }
    }
}

/// What to light on the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Light {
    pub cells: Vec<Cell>,
    pub edges: Vec<Edge>,
    pub clues: Vec<ClueId>,
}

impl Light {
    pub(super) fn of_cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { cells: cells.into_iter().sorted().dedup().collect(), ..Self::default() }
    }

    pub(super) fn of_clues(clues: impl IntoIterator<Item = ClueId>) -> Self {
        Self { clues: clues.into_iter().sorted().dedup().collect(), ..Self::default() }
    }

    pub(super) fn and(self, other: &Self) -> Self {
        fn both<T: Copy + Ord>(first: Vec<T>, second: &[T]) -> Vec<T> {
            first.into_iter().chain(second.iter().copied()).sorted().dedup().collect()
        }
        Self {
            cells: both(self.cells, &other.cells),
            edges: both(self.edges, &other.edges),
            clues: both(self.clues, &other.clues),
        }
    }
}
