//! The changes that can be made to a puzzle that is being set.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::grid::{Cell, CellMap, Digit, Regions, Solution};
use crate::puzzle::Draft;
use crate::rules::language::{Definitions, Mistake};
use crate::rules::{Clue, ClueId};

#[derive(Clone, Debug)]
pub enum Amendment {
    /// All the cells get the digit, unless all have it and so lose it.
    Givens(BTreeSet<Cell>, Option<Digit>),
    /// It takes the place of any clue of its kind that lies just there.
    Place(Clue),
    Replace(ClueId, Clue),
    Remove(ClueId),
    /// These cells become one fixed region.
    Region(BTreeSet<Cell>),
    Regions(Regions),
    /// These cells are clear of fog from the start, unless all are and so cease to be. With no
    /// clear cell left, the fog goes.
    Light(BTreeSet<Cell>),
    /// A new layer's name, and what it is on as a file says that.
    Layer(String, &'static str),
    Words(Heading, String),
    Solution(Solution),
}

/// The parts of a puzzle that are only words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Title,
    Author,
    Text,
}

impl Heading {
    pub fn of(self, draft: &Draft) -> Option<&str> {
        match self {
            Self::Title => draft.title.as_deref(),
            Self::Author => draft.author.as_deref(),
            Self::Text => draft.text.as_deref(),
        }
    }
}

impl Amendment {
    /// The result is not vetted.
    pub fn apply(self, mut draft: Draft) -> Result<Draft, Mistake> {
        let keeps_solution = matches!(self, Self::Words(..) | Self::Light(_) | Self::Solution(_));
        // While some rules are unchecked, the setter's solution is all that stands for them.
        draft.solution.take_if(|_| !keeps_solution && draft.unchecked.is_empty());
        match self {
            Self::Givens(cells, digit) => {
                let digit = digit.filter(|_| cells.iter().any(|&it| draft.givens[it] != digit));
                cells.into_iter().for_each(|cell| draft.givens[cell] = digit);
            }
            Self::Place(clue) => match draft.clues.iter().position(|it| lie_alike(it, &clue)) {
                Some(index) => return Self::Replace(ClueId(index), clue).apply(draft),
                None => draft.clues.push(clue),
            },
            Self::Replace(id, clue) => {
                drop_artwork_of(id, &mut draft);
                draft.clues[id.0] = Clue { is_drawn_by_setter: false, ..clue };
            }
            Self::Remove(id) => {
                drop_artwork_of(id, &mut draft);
                draft.clues.remove(id.0);
            }
            Self::Region(cells) => {
                let label = |cell: Cell| match &draft.grid.regions {
                    _ if cells.contains(&cell) => Some(None),
                    Regions::Fixed(regions) => regions[cell].map(Some),
                    Regions::Chaos | Regions::None => None,
                };
                draft.grid.regions = Regions::fixed(&CellMap::from_fn(draft.grid.shape, label));
            }
            Self::Regions(regions) => draft.grid.regions = regions,
            Self::Light(cells) => {
                let mut fog = draft.fog.take().unwrap_or_default();
                fog.lit =
                    if cells.is_subset(&fog.lit) { &fog.lit - &cells } else { &fog.lit | &cells };
                draft.fog = Some(fog).filter(|it| !it.lit.is_empty() || !it.triggers.is_empty());
            }
            Self::Layer(name, on) => {
                let mut tables = draft.definitions.tables().clone();
                let layers = tables.entry("layer").or_insert(toml::Table::new().into());
                let layer = toml::Table::from_iter([("on".to_owned(), on.into())]);
                layers.as_table_mut().map(|layers| layers.insert(name, layer.into()));
                draft.definitions = Definitions::new(tables)?;
            }
            Self::Words(heading, words) => {
                *match heading {
                    Heading::Title => &mut draft.title,
                    Heading::Author => &mut draft.author,
                    Heading::Text => &mut draft.text,
                } = Some(words.trim().to_owned()).filter(|words| !words.is_empty());
            }
            Self::Solution(solution) => draft.solution = Some(solution),
        }
        Ok(draft)
    }
}

/// A line and the same line the other way round lie alike, but clues at a row's two ends do not.
fn lie_alike(a: &Clue, b: &Clue) -> bool {
    let is_outside = a.kind.footprint.is_outside();
    a.kind.name == b.kind.name
        && (a.cells == b.cells
            || !is_outside && a.cells.iter().sorted().eq(b.cells.iter().sorted()))
}

/// Nothing says which part of the setter's artwork shows a clue, so we draw them all from now on.
fn drop_artwork_of(id: ClueId, draft: &mut Draft) {
    if draft.clues[id.0].is_drawn_by_setter {
        draft.artwork.clear();
        draft.clues.iter_mut().for_each(|clue| clue.is_drawn_by_setter = false);
    }
}
