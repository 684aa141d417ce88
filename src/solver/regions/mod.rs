//! The division of a grid into N connected regions of N cells, as a propagator.
//!
//! Regions have no labels. There is a variable for each two cells near enough to share one, and
//! *tokens* (the digits, and elections' winners) of which each region holds exactly one.
//!
//! - `closure` keeps "same region" transitive and tokens apart, literal by literal.
//! - `shape` then looks at each fragment as a whole: how far it reaches and what it cannot do
//!   without.
//! - `explain` says why, when conflict analysis asks.

mod closure;
mod explain;
mod shape;

use crate::grid::{Bits, Passages};
use explain::Because;

use super::sat::{FalseClause, Lit, Theory, Trail};

/// The variables of a division. Cells are numbered in reading order.
#[derive(Clone)]
pub struct Variables {
    pub size: usize,
    /// By `a * area + b`: whether the two share a region.
    pub pairs: Vec<Lit>,
    /// By token, then by cell: whether the cell holds it. The first `size` are the digits.
    pub tokens: Vec<Vec<Lit>>,
}

/// What a variable means to the propagator.
#[derive(Clone, Copy)]
enum Meaning {
    Nothing,
    Pair(u8, u8),
    Token { token: u8, cell: u8 },
}

/// The part of the trail that has been read, as sets of cells.
struct State<const WORDS: usize> {
    /// By cell: its fragment.
    mates: Vec<Bits<WORDS>>,
    /// By cell: the cells not known to be in another region.
    possible: Vec<Bits<WORDS>>,
    /// By token: the cells that hold it, and those that still may.
    holders: Vec<(Bits<WORDS>, Bits<WORDS>)>,
    open: Passages<WORDS>,
    read: usize,
}

impl<const WORDS: usize> Clone for State<WORDS> {
    fn clone(&self) -> Self {
        let (mates, possible, holders) =
            (self.mates.clone(), self.possible.clone(), self.holders.clone());
        Self { mates, possible, holders, ..*self }
    }

    /// Reuses the allocations, as this runs at every decision.
    fn clone_from(&mut self, source: &Self) {
        self.mates.copy_from_slice(&source.mates);
        self.possible.copy_from_slice(&source.possible);
        self.holders.copy_from_slice(&source.holders);
        (self.open, self.read) = (source.open, source.read);
    }
}

/// `WORDS` is the number of 64-bit words that hold a bit for each cell.
#[derive(Clone)]
pub struct Division<const WORDS: usize> {
    vars: Variables,
    area: usize,
    meanings: Vec<Meaning>,
    everywhere: Bits<WORDS>,
    grid: Passages<WORDS>,
    state: State<WORDS>,
    /// The state at the end of each level below the current one; those beyond `depth` are spare.
    saved: Vec<State<WORDS>>,
    depth: usize,
    /// Cells whose fragment or surroundings changed since its shape was last examined.
    reshaped: Bits<WORDS>,
    /// Cells that lost a token since then.
    depleted: Bits<WORDS>,
    walls_changed: bool,
}

impl<const WORDS: usize> Division<WORDS> {
    pub fn new(vars: Variables) -> Self {
        let area = vars.size * vars.size;
        let mut meanings: Vec<Meaning> = Vec::new();
        let mut define = |lit: Lit, meaning: Meaning| {
            meanings.resize(meanings.len().max(lit.var() + 1), Meaning::Nothing);
            meanings[lit.var()] = meaning;
        };
        for (index, &lit) in vars.pairs.iter().enumerate() {
            define(lit, Meaning::Pair((index / area) as u8, (index % area) as u8));
        }
        for (token, lits) in vars.tokens.iter().enumerate() {
            for (cell, &lit) in lits.iter().enumerate() {
                define(lit, Meaning::Token { token: token as u8, cell: cell as u8 });
            }
        }
        define(Lit::TRUE, Meaning::Nothing);
        let everywhere: Bits<WORDS> = (0..area).collect();
        let near =
            |a: usize| (0..area).filter(|b| vars.pairs[a * area + b] != Lit::FALSE).collect();
        let grid = Passages::all_open(vars.size);
        let state = State {
            mates: (0..area).map(Bits::only).collect(),
            possible: (0..area).map(near).collect(),
            holders: vec![(Bits::EMPTY, everywhere); vars.tokens.len()],
            open: grid,
            read: 0,
        };
        Self {
            vars,
            area,
            meanings,
            everywhere,
            grid,
            state,
            saved: Vec::new(),
            depth: 0,
            reshaped: everywhere,
            depleted: Bits::EMPTY,
            walls_changed: false,
        }
    }

    #[inline]
    fn same(&self, a: usize, b: usize) -> Lit {
        self.vars.pairs[a * self.area + b]
    }

    #[inline]
    fn holds(&self, cell: usize, token: usize) -> Lit {
        self.vars.tokens[token][cell]
    }
}

impl<const WORDS: usize> Theory for Division<WORDS> {
    fn propagate(&mut self, trail: &mut Trail) -> Result<(), FalseClause> {
        let length = trail.lits().len();
        self.close(trail)?;
        // Let the clauses catch up before the costly part.
        if trail.lits().len() == length { self.examine_shapes(trail) } else { Ok(()) }
    }

    fn push_level(&mut self) {
        match self.saved.get_mut(self.depth) {
            Some(spare) => spare.clone_from(&self.state),
            None => self.saved.push(self.state.clone()),
        }
        self.depth += 1;
    }

    fn pop_to(&mut self, level: usize) {
        std::mem::swap(&mut self.state, &mut self.saved[level]);
        self.depth = level;
        (self.reshaped, self.depleted, self.walls_changed) = (Bits::EMPTY, Bits::EMPTY, false);
    }

    fn explain(&self, tag: u32, trail: &Trail, length: usize, causes: &mut Vec<Lit>) {
        self.give_causes(Because::from_tag(tag), trail, length, causes);
    }
}
