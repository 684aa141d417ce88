//! A deduction. Whatever its name, each is one argument: suppose otherwise, and see a flaw.

use itertools::Itertools;

use super::{Leftover, combinations};
use crate::coach::hint::Technique;
use crate::coach::hint::board::{Board, Check, Fact, Survey, Terrain, View};
use crate::grid::{Cell, Digit, DigitSet};
use crate::rules::ClueId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub fact: Fact,
    pub technique: Technique,
    /// What would follow if the fact were false, on the way to the flaw.
    pub chain: Vec<Step>,
    pub flaw: Flaw,
}

impl Step {
    pub fn new(fact: Fact, technique: Technique, flaw: Flaw) -> Self {
        Self { fact, technique, chain: Vec::new(), flaw }
    }

    /// Whether the argument goes through on `board`.
    pub fn holds(&self, board: &Board) -> bool {
        self.fact.alternatives().all(|otherwise| {
            let mut board = board.with([otherwise]);
            for step in &self.chain {
                if board.clash().is_none() && !board.knows(step.fact) && !step.holds(&board) {
                    return false;
                }
                board.add(step.fact);
            }
            self.flaw.shows(&board)
        })
    }

    /// The number of steps in it, its own included.
    pub fn length(&self) -> usize {
        1 + self.chain.iter().map(Self::length).sum::<usize>()
    }
}

/// Somewhere that holds each digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// The group with this index, which has as many cells as there are digits.
    Group(usize),
    /// The region of this cell in a Chaos Construction, finished or not.
    Region(Cell),
}

impl Home {
    /// The full groups and the finished regions.
    pub fn finished(board: &Board) -> Vec<(Self, Vec<Cell>)> {
        let size = board.survey.size;
        let groups = board.survey.groups.iter().positions(|group| group.cells.len() == size);
        let regions = board.fragments().filter(|(_, cells)| cells.len() == size);
        let homes = groups.map(Self::Group).chain(regions.map(|(cell, _)| Self::Region(cell)));
        homes.map(|home| (home, home.cells(board))).collect()
    }

    /// Its cells, or those that it can reach.
    pub fn cells(self, board: &Board) -> Vec<Cell> {
        match self {
            Self::Group(index) => board.survey.groups[index].cells.clone(),
            Self::Region(cell) if board.mates(cell).len() == board.survey.size => {
                board.mates(cell).iter().collect()
            }
            Self::Region(cell) => Terrain::new(board).reach(cell).iter().collect(),
        }
    }

    /// Those of its cells that may hold any of `digits`.
    pub fn places(self, digits: DigitSet, board: &Board) -> Vec<Cell> {
        places(&self.cells(board), digits, board).collect()
    }
}

pub fn places(
    cells: &[Cell],
    digits: DigitSet,
    board: &Board,
) -> impl Iterator<Item = Cell> + Clone {
    cells.iter().copied().filter(move |&cell| !(board.candidates(cell) & digits).is_empty())
}

/// Something that makes a board impossible to finish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// A fact could not even be added. See [`Board::clash`].
    Clash,
    /// The digits have fewer places in the home than they need.
    NoPlace(Home, DigitSet),
    /// Cells that all see each other have fewer digits than they need.
    Crowded(Vec<Cell>),
    /// These parallel groups have the digit's places in fewer crossing lines than they need.
    Fish(Digit, Vec<usize>),
    /// This cell's region cannot grow to its size, or cannot connect.
    Cramped(Cell),
    /// This cell's area cannot be divided into regions.
    Indivisible(Cell),
    Breaks(Check),
    /// No way of filling the check's cells satisfies it.
    Unfillable(Check),
    WrongTotal(Box<Leftover>),
}

impl Flaw {
    /// The clues that it is a flaw in.
    pub fn clues(&self, survey: &Survey) -> Vec<ClueId> {
        match *self {
            Self::Breaks(check) | Self::Unfillable(check) => Vec::from_iter(survey.clue(check)),
            Self::NoPlace(Home::Group(index), _) => {
                Vec::from_iter(survey.groups[index].origin.err())
            }
            Self::WrongTotal(ref leftover) => leftover.clues.clone(),
            _ => Vec::new(),
        }
    }

    /// Whether the flaw, or else a clash, is plain on `board`. More facts never hide it again.
    pub fn shows(&self, board: &Board) -> bool {
        if board.clash().is_some() {
            return true;
        }
        match *self {
            Self::Clash => false,
            Self::NoPlace(home, digits) => home.places(digits, board).len() < digits.len(),
            Self::Crowded(ref cells) => {
                let digits =
                    cells.iter().fold(DigitSet::EMPTY, |all, &c| all | board.candidates(c));
                digits.len() < cells.len()
                    && cells.iter().array_combinations().all(|[&a, &b]| board.sees(a, b))
            }
            Self::Fish(digit, ref groups) => {
                let only = DigitSet::only(digit);
                let all =
                    groups.iter().flat_map(|&g| Home::Group(g).places(only, board)).collect_vec();
                let lines = |line: fn(&Cell) -> u8| all.iter().map(line).unique().count();
                let is_row = board.survey.groups[groups[0]].cells.iter().map(|c| c.row).all_equal();
                lines(if is_row { |cell| cell.col } else { |cell| cell.row }) < groups.len()
            }
            Self::Cramped(cell) => !Terrain::new(board).has_room(cell),
            Self::Indivisible(cell) => {
                !Terrain::new(board).area(cell).len().is_multiple_of(board.survey.size)
            }
            Self::WrongTotal(ref leftover) => leftover.is_out_of_reach(board),
            Self::Breaks(check) => View::new(board).breaks(check),
            Self::Unfillable(check) => combinations::is_unfillable(board, check),
        }
    }
}

/// The steps that a technique finds, unless it finds the board itself flawed.
pub type Found = Result<Vec<Step>, Flaw>;
