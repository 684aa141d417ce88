//! The changes that can be made to a puzzle that is being set.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::grid::{Cell, CellMap, Digit, Regions, Solution};
use crate::puzzle::Draft;
use crate::rules::language::{Definitions, Mistake};
use crate::rules::{Clue, ClueId};

#[derive(Clone, Debug)]
pub enum Amendment {
    /// Gives all the cells this digit. If all have it already, or with `None`, clears them.
    Givens(BTreeSet<Cell>, Option<Digit>),
    /// Adds a clue, replacing any of its kind on the same cells.
    Place(Clue),
    Replace(ClueId, Clue),
    Remove(ClueId),
    /// These cells become one fixed region.
    Region(BTreeSet<Cell>),
    Regions(Regions),
    /// Makes these cells clear of fog from the start, or fogs them again if all are clear already.
    /// The fog is removed if it is left with no clear cell and no trigger.
    Light(BTreeSet<Cell>),
    /// Adds a layer: its name, and its `on` as a file spells it.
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
    /// The draft with this change made. The result is not vetted.
    pub fn apply(self, mut draft: Draft) -> Result<Draft, Mistake> {
        let keeps_solution = matches!(self, Self::Words(..) | Self::Light(_) | Self::Solution(_));
        // Other changes may falsify the solution, so it goes unless unchecked rules need it.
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

/// Whether two clues are of one kind on the same cells. The order of cells matters only for outside
/// clues, where it tells which end of the row they are at.
fn lie_alike(a: &Clue, b: &Clue) -> bool {
    let is_outside = a.kind.footprint.is_outside();
    a.kind.name == b.kind.name
        && (a.cells == b.cells
            || !is_outside && a.cells.iter().sorted().eq(b.cells.iter().sorted()))
}

/// If the setter's artwork shows this clue, drops all the artwork and has every clue drawn from its
/// figures, since nothing says which part of the artwork belongs to which clue.
fn drop_artwork_of(id: ClueId, draft: &mut Draft) {
    if draft.clues[id.0].is_drawn_by_setter {
        draft.artwork.clear();
        draft.clues.iter_mut().for_each(|clue| clue.is_drawn_by_setter = false);
    }
}
