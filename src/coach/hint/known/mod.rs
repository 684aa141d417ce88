//! What a person solving the puzzle knows. It is cheap to copy, since each supposition takes a
//! copy.
//!
//! A board draws only the conclusions that go without saying: a digit leaves the cells that see it,
//! cells that share a region share its walls and its digits, and a full region is closed.

mod balance;
mod fact;
mod fillings;
mod implied;
mod inputs;
mod summaries;
mod survey;
mod terrain;
mod total;
mod unit;
mod view;

use std::sync::Arc;

use itertools::Either;
use rustc_hash::FxHashMap;

pub use balance::Balance;
pub use fact::{Extent, Fact, Question, Var, digits_of, without};
pub use fillings::{Demand, Fillings};
pub use summaries::{Scrutiny, Summary};
pub use survey::{Condition, DistinctGroup, Survey};
pub use terrain::Terrain;
pub use total::{End, Total, TotalId, extreme_digits};
pub use unit::Unit;
pub use view::View;

use crate::formula::{Knowledge, Values};
use crate::grid::{
    Cell, CellMap, CellSet, Claim, Digit, DigitSet, Fragments, LayerValues, Position, Shape,
};

/// Why a fact could not be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    /// The board already said otherwise.
    Denied(Fact),
    NoneLeft(Var),
    /// Joining would put these two cells, which hold one digit, in one region.
    Repeat(Cell, Cell),
    /// These cells' fragments have too many cells between them.
    TooLarge(Cell, Cell),
}

/// The cells known to be in a cell's region, itself included, and those known not to be.
#[derive(Clone, Copy, Debug, Default)]
struct Ties {
    mates: CellSet,
    apart: CellSet,
}

#[derive(Clone)]
pub struct Possibilities<'s> {
    pub survey: &'s Survey<'s>,
    candidates: CellMap<DigitSet>,
    placed: CellMap<bool>,
    /// Only a Chaos Construction needs these. On any other grid the map has no cells.
    ties: Arc<CellMap<Ties>>,
    /// The values and layers that have been narrowed.
    numbers: Arc<FxHashMap<Var, Values>>,
    changed: Extent,
    clash: Option<Clash>,
}

impl Possibilities<'_> {
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.candidates[cell]
    }

    pub fn placed(&self, cell: Cell) -> Option<Digit> {
        self.placed[cell].then(|| self.candidates[cell].lowest())?
    }

    /// Whether two cells of a Chaos Construction share a region, if that is known.
    pub fn same(&self, a: Cell, b: Cell) -> Option<bool> {
        let Ties { mates, apart } = &self.ties[a];
        if mates.contains(b) { Some(true) } else { apart.contains(b).then_some(false) }
    }

    /// Whether two cells of a Chaos Construction are known to be parted, or hold the same digit.
    pub fn are_apart(&self, a: Cell, b: Cell) -> bool {
        let is_repeat = a != b && self.placed(a).is_some() && self.placed(a) == self.placed(b);
        is_repeat || self.apart(a).contains(b)
    }

    /// The cells known to share a region with a cell of a Chaos Construction, itself included.
    pub fn mates(&self, cell: Cell) -> CellSet {
        self.ties[cell].mates
    }

    pub fn apart(&self, cell: Cell) -> CellSet {
        self.ties[cell].apart
    }

    /// The digits that any of `cells` may hold.
    pub fn candidates_of(&self, cells: &[Cell]) -> DigitSet {
        cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | self.candidates(cell))
    }

    /// Those of `cells` that may hold any of `digits`.
    pub fn places(&self, cells: &[Cell], digits: DigitSet) -> impl Iterator<Item = Cell> + Clone {
        cells.iter().copied().filter(move |&cell| !(self.candidates(cell) & digits).is_empty())
    }

    /// The fact that leaves a number only these values, unless it has no others.
    pub fn among(&self, var: Var, values: Values) -> Option<Fact> {
        match var {
            Var::Digit(cell) => Fact::lacks(cell, self.candidates(cell) - digits_of(values)),
            _ => without(self.values(var), values).map(|others| Fact::Not(var, others)),
        }
    }

    /// What to suppose for `fact` to be false. Where it rules out several values, that is one
    /// supposition: the number is among them.
    pub fn denial(&self, fact: Fact) -> Option<Fact> {
        match fact {
            Fact::Not(var, values) if values.count() > 1 => self.among(var, values),
            _ => Some(fact.opposite()),
        }
    }

    pub fn digits_in(&self, cells: CellSet) -> DigitSet {
        cells.iter().filter_map(|cell| self.placed(cell)).collect()
    }
}

impl<'s> Possibilities<'s> {
    /// A board that knows nothing, not even the givens.
    pub fn blank(survey: &'s Survey<'s>) -> Self {
        let grid = &survey.puzzle.grid;
        let tied = if grid.is_chaos() { grid.shape } else { Shape::square(0) };
        let ties = CellMap::from_fn(tied, |cell| Ties {
            mates: CellSet::only(cell),
            apart: tied.cells().filter(|&far| grid.same_region(cell, far) == Some(false)).collect(),
        });
        Self {
            survey,
            candidates: CellMap::from_fn(grid.shape, |_| grid.digits),
            placed: CellMap::new(grid.shape),
            ties: Arc::new(ties),
            numbers: Arc::default(),
            changed: Extent::NOTHING,
            clash: None,
        }
    }

    /// Set once a fact could not be added. Nothing else on the board means anything then.
    pub fn clash(&self) -> Option<Clash> {
        self.clash
    }

    /// What has changed since this was last asked.
    pub fn take_changes(&mut self) -> Extent {
        std::mem::take(&mut self.changed)
    }

    /// A copy with `facts` added. Only what they change counts as changed in it.
    pub fn with(&self, facts: impl IntoIterator<Item = Fact>) -> Self {
        let mut board = Self { changed: Extent::NOTHING, ..self.clone() };
        facts.into_iter().for_each(|fact| board.add(fact));
        board
    }

    /// A copy that knows nothing of these numbers, none of which may be a placed digit.
    pub fn forgetting(&self, vars: &[Var]) -> Self {
        let mut board = self.clone();
        for var in vars {
            match *var {
                Var::Digit(cell) => board.candidates[cell] = self.survey.puzzle.grid.digits,
                _ => _ = Arc::make_mut(&mut board.numbers).remove(var),
            }
        }
        board
    }

    pub fn add(&mut self, fact: Fact) {
        if self.clash.is_none() {
            self.clash = self.try_add(fact).err();
        }
    }

    pub fn values(&self, var: Var) -> Values {
        let known = match var {
            Var::Digit(cell) => Values::of_digits(self.candidates(cell)),
            _ => self.numbers.get(&var).copied(),
        };
        known.unwrap_or_else(|| self.survey.range(var))
    }

    pub fn knows(&self, fact: Fact) -> bool {
        match fact {
            Fact::Is(Var::Digit(cell), value) => self.placed(cell) == Digit::new(value),
            Fact::Is(var, value) => self.values(var).single() == Some(value),
            Fact::Not(var, values) => self.values(var).intersection(values).is_none(),
            Fact::Pair(a, b, same) => self.same(a, b) == Some(same),
        }
    }

    /// The possible answers to a question, of which exactly one is true.
    pub fn answers(&self, question: Question) -> impl Iterator<Item = Fact> + Clone + use<> {
        match question {
            Question::Var(var) => {
                Either::Left(self.values(var).iter().map(move |v| Fact::Is(var, v)))
            }
            Question::Pair(a, b) => {
                Either::Right([true, false].map(|same| Fact::Pair(a, b, same)).into_iter())
            }
        }
    }

    /// Whether two cells must hold different digits.
    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        self.survey.are_peers(a, b) || (self.survey.is_chaos && a != b && self.mates(a).contains(b))
    }

    /// The cells known to share `cell`'s region, itself included, whether or not it is fixed.
    pub fn region(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        match &self.survey.fixed_regions {
            Some(fixed) => Either::Left(fixed.of(cell).iter().copied()),
            None => Either::Right(self.mates(cell).iter()),
        }
    }

    /// Each fragment of a Chaos Construction, with its first cell.
    pub fn fragments(&self) -> impl Iterator<Item = (Cell, CellSet)> {
        let all = self.ties.iter().map(|(cell, ties)| (cell, ties.mates));
        all.filter(|&(cell, mates)| mates.first() == Some(cell))
    }

    /// The same knowledge, for the evaluator.
    pub fn knowledge(&self) -> Knowledge {
        let grid = &self.survey.puzzle.grid;
        let claims = |same: bool| {
            self.fragments().flat_map(move |(a, mates)| {
                let others = if same { mates } else { self.apart(a) };
                others.iter().map(move |b| Claim { a, b, same })
            })
        };
        let empty = Position::empty(grid.shape);
        let fragments = Fragments::new(grid, &empty, claims(true).chain(claims(false)));
        let mut layers = LayerValues::default();
        for (&var, values) in self.numbers.iter() {
            if let Var::Layer(id, place) = var {
                layers.set(&self.survey.formula.layer(id).name, place, values.single());
            }
        }
        Knowledge { candidates: self.candidates.clone(), fragments, layers }
    }

    fn try_add(&mut self, fact: Fact) -> Result<(), Clash> {
        match fact {
            Fact::Is(var, value) if !self.values(var).contains(value) => Err(Clash::Denied(fact)),
            Fact::Is(Var::Digit(cell), value) => self.place(cell, digits_of(Values::only(value))),
            Fact::Is(var, value) => self.narrow(var, Some(Values::only(value))),
            Fact::Not(Var::Digit(cell), values) => self.strike(cell, digits_of(values)),
            Fact::Not(var, values) => self.narrow(var, without(self.values(var), values)),
            Fact::Pair(a, b, same) => match self.same(a, b) {
                Some(known) if known == same => Ok(()),
                Some(_) => Err(Clash::Denied(fact)),
                None if same => self.join(a, b),
                None => {
                    self.keep_out(self.mates(a), self.mates(b));
                    Ok(())
                }
            },
        }
    }

    fn narrow(&mut self, var: Var, left: Option<Values>) -> Result<(), Clash> {
        let left = left.ok_or(Clash::NoneLeft(var))?;
        if left != self.values(var) {
            Arc::make_mut(&mut self.numbers).insert(var, left);
            self.changed |= Extent::place(var.place());
        }
        Ok(())
    }

    fn strike(&mut self, cell: Cell, digits: DigitSet) -> Result<(), Clash> {
        let left = self.candidates(cell) - digits;
        if left.is_empty() {
            return Err(Clash::NoneLeft(Var::Digit(cell)));
        }
        if left != self.candidates(cell) {
            self.candidates[cell] = left;
            self.changed |= Extent::number(cell);
        }
        Ok(())
    }

    fn place(&mut self, cell: Cell, digit: DigitSet) -> Result<(), Clash> {
        self.strike(cell, self.candidates(cell) - digit)?;
        self.placed[cell] = true;
        let survey = self.survey;
        let mates = if survey.is_chaos { self.mates(cell) } else { CellSet::EMPTY };
        let mut seen =
            survey.peers[cell].iter().copied().chain(mates.iter().filter(|&c| c != cell));
        seen.try_for_each(|other| self.strike(other, digit))
    }

    fn join(&mut self, a: Cell, b: Cell) -> Result<(), Clash> {
        let (first, second) = (self.ties[a], self.ties[b]);
        let (ours, theirs) = (self.digits_in(first.mates), self.digits_in(second.mates));
        if let Some(digit) = (ours & theirs).lowest() {
            let holder = |ties: Ties| ties.mates.iter().find(|&c| self.placed(c) == Some(digit));
            return Err(Clash::Repeat(holder(first).unwrap_or(a), holder(second).unwrap_or(b)));
        }
        let mates = first.mates | second.mates;
        if mates.len() > self.survey.size {
            return Err(Clash::TooLarge(a, b));
        }
        first.mates.iter().try_for_each(|cell| self.strike(cell, theirs))?;
        second.mates.iter().try_for_each(|cell| self.strike(cell, ours))?;
        let ties = Arc::make_mut(&mut self.ties);
        mates.iter().for_each(|cell| ties[cell].mates = mates);
        let is_full = mates.len() == self.survey.size;
        self.keep_out(
            mates,
            if is_full { self.survey.all - mates } else { first.apart | second.apart },
        );
        Ok(())
    }

    /// Records that `fragment` and `others` are in different regions. Each such pair has a cell in
    /// `fragment`, so only those cells count as changed.
    fn keep_out(&mut self, fragment: CellSet, others: CellSet) {
        let ties = Arc::make_mut(&mut self.ties);
        others.iter().for_each(|cell| ties[cell].apart |= fragment);
        for cell in fragment.iter() {
            ties[cell].apart |= others;
            self.changed |= Extent::region(cell);
        }
    }
}
