//! What a hint concludes.

use std::fmt;

use itertools::Itertools;

use super::known::{Fact, Possibilities, Var};
use crate::english::listed;
use crate::formula::{Knowledge, Values};
use crate::grid::{Cell, Digit, DigitSet, Edge, Layer, Place, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Digit(Cell, Digit),
    Elimination {
        cell: Cell,
        lost: DigitSet,
        left: DigitSet,
    },
    Wall(Edge),
    Join(Edge),
    Layer(Layer, Place, i64),
    /// The values left to a cell's value or to a layer, which is named. The player cannot mark it.
    Among(String, Place, Values),
    /// Whether two cells that are not neighbours share a region. The player cannot mark it.
    Region(Cell, Cell, bool),
    /// The marks on these cells break a rule, or leave no solution.
    Mistake(Vec<Cell>),
}

impl Finding {
    /// What adding `facts` to `before` changes, in the terms that the player sees.
    pub(super) fn of(facts: &[Fact], before: &Possibilities) -> Vec<Self> {
        let (survey, after) = (before.survey, before.with(facts.iter().copied()));
        let of_number = |var: Var| match (var, after.values(var)) {
            (Var::Digit(cell), _) => {
                let left = after.candidates(cell);
                let lost = before.candidates(cell) - left;
                left.single()
                    .map_or(Self::Elimination { cell, lost, left }, |it| Self::Digit(cell, it))
            }
            (Var::Worth(cell), left) => Self::Among("value".to_owned(), cell.into(), left),
            (Var::Layer(id, place), left) => match (survey.formula.layer(id), left.single()) {
                (layer, Some(value)) => Self::Layer(layer.clone(), place, value),
                (layer, None) => Self::Among(layer.name.clone(), place, left),
            },
        };
        let mut findings =
            facts.iter().filter_map(|it| it.var()).unique().map(of_number).collect_vec();
        for &fact in facts {
            let Fact::Pair(a, b, same) = fact else { continue };
            // Cells that are not neighbours have no mark, but may decide edges between them.
            let is_decided = |edge: &Edge| {
                let (a, b) = edge.cells();
                before.same(a, b).is_none() && after.same(a, b) == Some(same)
            };
            let implied = || survey.edges.iter().copied().filter(is_decided).collect();
            let edges: Vec<Edge> = Edge::between(a, b).map_or_else(implied, |edge| vec![edge]);
            findings.extend(edges.is_empty().then_some(Self::Region(a, b, same)));
            let marks = edges.into_iter().map(if same { Self::Join } else { Self::Wall });
            findings.extend(marks.filter(|mark| !findings.contains(mark)).collect_vec());
        }
        findings
    }

    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Digit(cell, _) | Self::Elimination { cell, .. } => vec![*cell],
            Self::Wall(edge) | Self::Join(edge) => vec![edge.cells().0, edge.cells().1],
            Self::Layer(_, place, _) | Self::Among(_, place, _) => place.cells().collect(),
            Self::Region(a, b, _) => vec![*a, *b],
            Self::Mistake(cells) => cells.clone(),
        }
    }

    pub fn is_markable(&self) -> bool {
        !matches!(self, Self::Among(..) | Self::Region(..) | Self::Mistake(_))
    }

    /// Puts it on the board, if it has a mark. A cell without centre marks gets what is left.
    pub fn mark(&self, position: &mut Position) {
        match *self {
            Self::Digit(cell, digit) => position.digits[cell] = Some(digit),
            Self::Elimination { cell, left, .. } => {
                let kept = position.centre[cell] & left;
                position.centre[cell] = if kept.is_empty() { left } else { kept };
            }
            Self::Wall(edge) => position.walls.extend([edge]),
            Self::Join(edge) => position.joins.extend([edge]),
            Self::Layer(ref layer, at, value) => position.layers.set(&layer.name, at, Some(value)),
            Self::Among(..) | Self::Region(..) | Self::Mistake(_) => {}
        }
    }

    /// Whether the board shows it, by whatever marks.
    pub fn is_marked(&self, position: &Position, knowledge: &Knowledge) -> bool {
        match *self {
            Self::Digit(cell, digit) => knowledge.candidates[cell].single() == Some(digit),
            Self::Elimination { cell, lost, .. } => {
                let marks = Some(position.centre[cell]).filter(|marks| !marks.is_empty());
                (marks.unwrap_or(lost) & knowledge.candidates[cell] & lost).is_empty()
            }
            Self::Wall(edge) => knowledge.fragments.is_border(edge) == Some(true),
            Self::Join(edge) => knowledge.fragments.is_border(edge) == Some(false),
            Self::Layer(ref layer, at, value) => {
                knowledge.layers.get(&layer.name, at) == Some(value)
            }
            Self::Among(..) | Self::Region(..) | Self::Mistake(_) => false,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, &self.cells()[..]) {
            (Self::Digit(cell, digit), _) => write!(f, "{cell} is {digit}"),
            (Self::Elimination { cell, lost, .. }, _) => {
                write!(f, "{cell} is not {}", listed(lost.iter(), "or"))
            }
            (Self::Wall(_), [a, b]) => write!(f, "a wall parts {a} from {b}"),
            (Self::Join(_), [a, b]) => write!(f, "{a} joins {b}"),
            (Self::Layer(layer, at, value), _) => f.write_str(&layer.statement(*at, *value)),
            (Self::Among(name, at, values), _) => write!(f, "the {name} at {at} is {values}"),
            (Self::Region(a, b, true), _) => write!(f, "{a} and {b} share a region"),
            (Self::Region(a, b, false), _) => write!(f, "{a} and {b} are in different regions"),
            (_, []) => f.write_str("there is a mistake"),
            (_, cells) => write!(f, "there is a mistake at {}", cells.iter().join(" ")),
        }
    }
}
