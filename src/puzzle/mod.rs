//! A puzzle: its grid, its clues, and whatever is drawn or stated but not understood.

mod drawing;
mod fingerprint;
mod fog;
mod group;
mod point;

use std::ops::Deref;

use itertools::Itertools;

pub use drawing::{Align, Arrowhead, Drawing, Form, LineStyle, Plane, Rectangle, Segment, Text};
pub use fingerprint::Fingerprint;
pub use fog::{Fog, Trigger};
pub use group::{ClueGroup, Member, Merge};
pub use point::{Point, cell_under, centre_of, point};

use crate::formula::Knowledge;
use crate::grid::{
    Cell, CellMap, Claim, Digit, DigitSet, Fragments, Grid, Position, Regions, Solution,
};
use crate::rules::language::Definitions;
use crate::rules::{Clue, ClueId, RuleError, Rulebook};

/// All that a puzzle consists of, open to change. [`Puzzle::new`] vets it.
#[derive(Clone, Debug)]
pub struct Draft {
    pub title: Option<String>,
    pub author: Option<String>,
    pub source: Option<String>,
    /// The setter's own wording of the rules.
    pub text: Option<String>,
    pub grid: Grid,
    pub givens: CellMap<Option<Digit>>,
    pub definitions: Definitions,
    pub clues: Vec<Clue>,
    /// What is drawn but stands for no clue that we know.
    pub drawings: Vec<Drawing>,
    /// The rest of the setter's picture: the drawings of clues that we know, and masks.
    pub artwork: Vec<Drawing>,
    /// Each part that is drawn or stated but not understood. Empty only if every rule is known.
    pub unchecked: Vec<String>,
    pub taught: Vec<TaughtSentence>,
    pub fog: Option<Fog>,
    /// The setter's solution. The solver never reads it.
    pub solution: Option<Solution>,
    /// The fingerprint of the document that it was imported from, whatever rules were read in it.
    pub published: Option<Fingerprint>,
}

/// A sentence of the setter's text, and the kind of the taught clues that stand for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TaughtSentence {
    pub sentence: String,
    pub kind: String,
}

impl Draft {
    pub fn new(grid: Grid) -> Self {
        Self {
            title: None,
            author: None,
            source: None,
            text: None,
            givens: CellMap::new(grid.shape),
            grid,
            definitions: Definitions::default(),
            clues: Vec::new(),
            drawings: Vec::new(),
            artwork: Vec::new(),
            unchecked: Vec::new(),
            taught: Vec::new(),
            fog: None,
            solution: None,
            published: None,
        }
    }
}

/// A vetted [`Draft`], which it dereferences to, with its clues stated as a formula.
#[derive(Debug)]
pub struct Puzzle {
    draft: Draft,
    pub rulebook: Rulebook,
    /// The puzzle as imported without its taught rules, if it has any.
    pub untaught: Option<Box<Puzzle>>,
}

impl Puzzle {
    pub fn new(draft: Draft) -> Result<Self, RuleError> {
        let rulebook = Rulebook::new(&draft.grid, &draft.clues, &draft.definitions)?;
        Ok(Self { draft, rulebook, untaught: None })
    }

    /// Whether a cell takes a digit of the player's.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.grid.is_playable(cell) && self.givens[cell].is_none()
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Sets the layers of the setter's solution. They can be read only once the puzzle is built,
    /// since its rules may declare them.
    pub fn set_solution_layers(&mut self, layers: crate::grid::LayerValues) {
        if let Some(solution) = &mut self.draft.solution {
            solution.layers = layers;
        }
    }

    pub fn clue(&self, id: ClueId) -> &Clue {
        &self.clues[id.0]
    }

    /// What the givens, the clues' own walls and joins, and `position` decide.
    pub fn knowledge(&self, position: &Position) -> Knowledge {
        self.knowledge_with(position, self.rulebook.claims.iter().map(|&(_, claim)| claim))
    }

    /// [`Self::knowledge`], with `claims` in place of the clues' own walls and joins.
    pub fn knowledge_with(
        &self,
        position: &Position,
        claims: impl IntoIterator<Item = Claim>,
    ) -> Knowledge {
        let candidates = CellMap::from_fn(self.grid.shape, |cell| {
            self.givens[cell].or(position.digits[cell]).map_or(self.grid.digits, DigitSet::only)
        });
        let fragments = Fragments::new(&self.grid, position, claims);
        Knowledge { candidates, fragments, layers: position.layers.clone() }
    }

    /// The setter's solution, if some rules are unchecked. Answers are then judged against it.
    pub fn trusted_solution(&self) -> Option<&Solution> {
        self.solution.as_ref().filter(|_| !self.unchecked.is_empty())
    }

    /// The rules that are checked, a paragraph each.
    pub fn rule_texts(&self) -> Vec<String> {
        let clues = self.clues.iter().flat_map(|clue| clue.rule_text(&self.grid));
        basic_rules(&self.grid).into_iter().chain(clues).unique().collect()
    }
}

impl Deref for Puzzle {
    type Target = Draft;
    fn deref(&self) -> &Draft {
        &self.draft
    }
}

fn basic_rules(grid: &Grid) -> Vec<String> {
    let digits = match (grid.digits.lowest(), grid.digits.highest()) {
        (Some(low), Some(high)) if usize::from(high.get() - low.get()) < grid.size() => {
            format!("{low} to {high}")
        }
        _ => grid.digits.iter().join(", "),
    };
    let houses = match (grid.latin, &grid.regions) {
        (true, Regions::None) => " No digit repeats in a row or column.",
        (true, _) => " No digit repeats in a row, column or region.",
        (false, Regions::None) => "",
        (false, _) => " No digit repeats in a region.",
    };
    let size = grid.size();
    let chaos = format!(
        "Chaos Construction: find the regions too. Each is {size} cells joined by their sides."
    );
    let filling = format!("Fill the grid with the digits {digits}.{houses}");
    [filling].into_iter().chain(grid.is_chaos().then_some(chaos)).collect()
}
