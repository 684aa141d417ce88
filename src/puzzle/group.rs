//! Named groups of clues that are drawn alike, whatever they mean.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Draft, Drawing};
use crate::grid::Cell;
use crate::rules::{Clue, Field, Footprint};

/// Clues that look alike, such as "the blue lines". A `[[rule]]` that names the group makes one
/// clue of each member.
#[derive(Clone, Debug, PartialEq)]
pub struct ClueGroup {
    /// As files spell it: `blue-lines`.
    pub name: String,
    /// What the members look like, and the order of their cells. It gives no count, which fog may
    /// be hiding.
    pub description: String,
    pub members: Vec<Member>,
    /// All that its members are drawn with. Two groups may share a drawing.
    pub drawings: Vec<Drawing>,
}

/// One line, cage, dot or the like.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Member {
    /// A closed line ends with its first cell again.
    pub cells: Vec<Cell>,
    /// What is written or drawn on it: `value` for a number, `label` for other text, `digits`,
    /// `directions`, `bulb` or `sums`.
    pub fields: BTreeMap<String, Field>,
}

/// Which members of a group make one clue together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    Never,
    /// Those that share a cell, such as the strokes of a line that forks.
    Joined,
    All,
}

impl ClueGroup {
    /// Copies of `pattern` on the members' cells. Each takes those of its member's fields that the
    /// kind knows and the pattern does not set.
    pub fn clues(&self, pattern: &Clue, merge: Merge) -> Vec<Clue> {
        let kind = &pattern.kind;
        let is_known =
            |name: &str| kind.open_fields || kind.fields.iter().any(|spec| spec.name == name);
        let clue = |Member { mut cells, mut fields }| {
            if matches!(kind.footprint, Footprint::Area | Footprint::Line | Footprint::Tree) {
                cells = cells.into_iter().unique().collect();
            }
            fields.retain(|name, _| is_known(name));
            fields.extend(pattern.fields.clone());
            Clue { cells, fields, is_drawn_by_setter: true, ..pattern.clone() }
        };
        let mut clues = self.merged(merge).into_iter().map(clue).collect_vec();
        if let ([whole], Merge::All, true) = (&mut clues[..], merge, kind.open_fields) {
            let members = self.members.iter().map(|member| Field::cells(&member.cells));
            whole.fields.insert("members".to_owned(), Field::List(members.collect()));
        }
        clues
    }

    /// Whether none of its drawings is among the draft's `drawings`, which stand for no known clue.
    pub fn is_explained_in(&self, draft: &Draft) -> bool {
        !self.drawings.iter().any(|drawing| draft.drawings.contains(drawing))
    }

    /// Whether each member has a clue on exactly its cells, or one clue is on exactly their union.
    pub fn is_covered_by<'a>(&self, clues: impl IntoIterator<Item = &'a Clue>) -> bool {
        let set = |cells: &[Cell]| cells.iter().copied().collect::<BTreeSet<Cell>>();
        let places: BTreeSet<_> = clues.into_iter().map(|clue| set(&clue.cells)).collect();
        let whole = self.members.iter().flat_map(|member| set(&member.cells)).collect();
        places.contains(&whole) || self.members.iter().all(|it| places.contains(&set(&it.cells)))
    }

    fn merged(&self, merge: Merge) -> Vec<Member> {
        if merge == Merge::Never {
            return self.members.clone();
        }
        let (mut waiting, mut wholes) = (self.members.clone(), Vec::new());
        while !waiting.is_empty() {
            let mut whole = waiting.remove(0);
            while let Some((index, shared)) = waiting.iter().enumerate().find_map(|(index, it)| {
                let shared = it.cells.iter().position(|cell| whole.cells.contains(cell));
                Some((index, shared.or((merge == Merge::All).then_some(0))?))
            }) {
                // Outwards from the shared cell, so that each cell touches an earlier one.
                let Member { mut cells, fields } = waiting.remove(index);
                cells[..shared].reverse();
                whole.cells.extend(cells);
                whole.fields.extend(fields);
            }
            wholes.push(Member { cells: whole.cells.into_iter().unique().collect(), ..whole });
        }
        wholes
    }
}
