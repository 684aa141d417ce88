//! A hint, as the player is given it.

use std::fmt;

use itertools::Itertools;

use crate::formula::Knowledge;
use crate::grid::{Cell, Digit, Edge, Layer, Place, Position};
use crate::rules::ClueId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub finding: Finding,
    /// Where to look, giving nothing else away.
    pub look: Remark,
    /// The argument. Its last remark states the finding.
    pub steps: Vec<Remark>,
}

impl Hint {
    /// The whole argument, a remark to a line.
    pub fn because(&self) -> String {
        self.steps
            .iter()
            .map(|step| format!("{}{}", "  ".repeat(step.depth), step.words))
            .join("\n")
    }

    /// All that the argument uses.
    pub fn light(&self) -> Light {
        self.steps.iter().fold(Light::default(), |all, step| all.and(&step.light))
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Digit(Cell, Digit),
    Wall(Edge),
    Join(Edge),
    /// A value on a layer that is part of the answer.
    Layer(Layer, Place, i64),
    /// The marks on these cells break a rule, or leave no solution.
    Mistake(Vec<Cell>),
}

impl Finding {
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Digit(cell, _) => vec![*cell],
            Self::Wall(edge) | Self::Join(edge) => vec![edge.cells().0, edge.cells().1],
            Self::Layer(_, place, _) => place.cells().collect(),
            Self::Mistake(cells) => cells.clone(),
        }
    }

    /// Puts it on the board. A mistake is left for the player to mend.
    pub fn mark(&self, position: &mut Position) {
        match *self {
            Self::Digit(cell, digit) => position.digits[cell] = Some(digit),
            Self::Wall(edge) => position.walls.extend([edge]),
            Self::Join(edge) => position.joins.extend([edge]),
            Self::Layer(ref layer, at, value) => position.layers.set(&layer.name, at, Some(value)),
            Self::Mistake(_) => {}
        }
    }

    /// Whether the board shows it, by whatever marks.
    pub fn is_marked(&self, knowledge: &Knowledge) -> bool {
        match *self {
            Self::Digit(cell, digit) => knowledge.candidates[cell].single() == Some(digit),
            Self::Wall(edge) => knowledge.fragments.is_border(edge) == Some(true),
            Self::Join(edge) => knowledge.fragments.is_border(edge) == Some(false),
            Self::Layer(ref layer, at, value) => {
                knowledge.layers.get(&layer.name, at) == Some(value)
            }
            Self::Mistake(_) => false,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, &self.cells()[..]) {
            (Self::Digit(cell, digit), _) => write!(f, "{cell} is {digit}"),
            (Self::Wall(_), [a, b]) => write!(f, "a wall parts {a} from {b}"),
            (Self::Join(_), [a, b]) => write!(f, "{a} joins {b}"),
            (Self::Layer(layer, at, value), _) => f.write_str(&layer.statement(*at, *value)),
            (_, []) => f.write_str("there is a mistake"),
            (_, cells) => write!(f, "there is a mistake at {}", cells.iter().join(" ")),
        }
    }
}

/// A sentence or two, and what they are about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub words: String,
    /// How many suppositions it is made under.
    pub depth: usize,
    pub light: Light,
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
