//! What a setter wants to know of a puzzle: why it has no solution, what its solutions leave open,
//! and which clues it could do without. Each answer is `None` if the search was stopped.

use itertools::Itertools;

use crate::grid::{Cell, CellMap, DigitSet, Edge, Position, Solution};
use crate::minimal;
use crate::puzzle::{Draft, Puzzle};
use crate::rules::{ClueId, Field};
use crate::solver::{Search, Stop, solve_in_background};

/// Something that can be taken out of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClueOrGiven {
    Clue(ClueId),
    Given(Cell),
}

impl ClueOrGiven {
    fn all(puzzle: &Puzzle) -> Vec<Self> {
        let clues = (0..puzzle.clues.len()).map(ClueId).map(Self::Clue);
        clues.chain(puzzle.givens.filled().map(|(cell, _)| Self::Given(cell))).collect()
    }

    pub fn cells(self, puzzle: &Puzzle) -> Vec<Cell> {
        match self {
            Self::Clue(id) => puzzle.clue(id).cells.clone(),
            Self::Given(cell) => vec![cell],
        }
    }

    pub fn name(self, puzzle: &Puzzle) -> String {
        match self {
            Self::Clue(id) => puzzle.clue(id).to_string(),
            Self::Given(cell) => format!("the given at {cell}"),
        }
    }
}

/// What is to blame for a puzzle that has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Suspects {
    /// Without any one of these, there is a solution.
    Each(Vec<ClueOrGiven>),
    /// No one removal is enough. These clash, and each is needed for the clash.
    Together(Vec<ClueOrGiven>),
}

impl Suspects {
    pub fn items(&self) -> &[ClueOrGiven] {
        let (Self::Each(items) | Self::Together(items)) = self;
        items
    }

    /// The sentence that comes before their names.
    pub fn heading(&self) -> &'static str {
        match self {
            Self::Together(items) if items.is_empty() => "The grid itself cannot be filled.",
            Self::Together(_) => "Taking away any one clue is not enough. These clash:",
            Self::Each(items) if items.len() == 1 => "Without this, there is one:",
            Self::Each(_) => "Without any one of these, there is one:",
        }
    }
}

pub fn count(puzzle: &Puzzle, stop: &Stop) -> Option<Search> {
    search(puzzle, &Position::empty(puzzle.grid.shape), stop)
}

pub fn suspects(puzzle: &Puzzle, stop: &Stop) -> Option<Suspects> {
    let all = ClueOrGiven::all(puzzle);
    let is_cure = |item: &ClueOrGiven| count_without(*item, &all, 1, puzzle, stop) == Some(1);
    let cures = all.iter().copied().filter(is_cure).collect_vec();
    let suspects = match cures.is_empty() {
        true => Suspects::Together(minimal::subset(all, |kept| {
            count_with(kept, 1, puzzle, stop) == Some(0)
        })),
        false => Suspects::Each(cures),
    };
    (!stop.is_due()).then_some(suspects)
}

/// For a puzzle with one solution: each clue or given whose removal alone would keep it unique.
pub fn spare(puzzle: &Puzzle, stop: &Stop) -> Option<Vec<ClueOrGiven>> {
    let all = ClueOrGiven::all(puzzle);
    let is_spare = |item: &ClueOrGiven| count_without(*item, &all, 2, puzzle, stop) == Some(1);
    Some(all.iter().copied().filter(is_spare).collect()).filter(|_| !stop.is_due())
}

/// Each `value` with which a clue leaves a solution, and whether it leaves only one.
pub fn values(puzzle: &Puzzle, id: ClueId, stop: &Stop) -> Option<Vec<(i64, bool)>> {
    let (book, size) = (&puzzle.rulebook, puzzle.grid.size() as i64);
    let worths = book.values.iter().flat_map(CellMap::iter).map(|it| book.formula.range(*it.1));
    let greatest = worths.map(|it| it.high().max(-it.low())).max().unwrap_or(size);
    // The values to try: a total cannot exceed the sum of its cells' greatest values, and a score
    // cannot exceed four times the grid's size.
    let most = (greatest.saturating_mul(puzzle.clue(id).cells.len() as i64)).clamp(4 * size, 1000);
    let try_value = |value: i64| {
        let mut draft = puzzle.draft().clone();
        draft.clues[id.0].fields.insert("value".to_owned(), Field::Integer(value));
        let found = count(&Puzzle::new(draft).ok()?, stop)?.count;
        (found > 0).then_some((value, found == 1))
    };
    let values = (-most..=most).take_while(|_| !stop.is_due()).filter_map(try_value).collect();
    (!stop.is_due()).then_some(values)
}

/// What all the solutions have in common: each cell's true candidates as its centre marks, and the
/// walls and joins that are forced. `found` is what [`count`] gave, with a solution.
pub fn common_ground(puzzle: &Puzzle, found: &Search, stop: &Stop) -> Option<Position> {
    let (grid, first) = (&puzzle.grid, found.solutions.first()?);
    let mut seen = Seen { digits: CellMap::new(grid.shape), either_way: Vec::new(), first };
    seen.add(found);
    let mut ground = Position::empty(grid.shape);
    for cell in grid.cells() {
        while !found.complete && puzzle.is_open(cell) && seen.digits[cell] != grid.digits {
            ground.centre[cell] = grid.digits - seen.digits[cell];
            if !seen.add(&search(puzzle, &ground, stop)?) {
                break;
            }
        }
        // What is proved makes the later searches shorter.
        ground.centre[cell] = seen.digits[cell];
    }
    for edge in grid.shape.edges().filter(|_| grid.is_chaos()) {
        let mark = |position: &mut Position, is_wall: bool| {
            if is_wall { &mut position.walls } else { &mut position.joins }.insert(edge);
        };
        let (is_wall, mut otherwise) = (is_wall(edge, first), ground.clone());
        mark(&mut otherwise, !is_wall);
        if !seen.either_way.contains(&edge)
            && (found.complete || !seen.add(&search(puzzle, &otherwise, stop)?))
        {
            mark(&mut ground, is_wall);
        }
    }
    Some(ground)
}

/// The cells in whose digit, borders or layers two solutions differ.
pub fn differences(a: &Solution, b: &Solution) -> Vec<Cell> {
    let shape = a.digits.shape();
    let digits = shape.cells().filter(|&cell| a.digits[cell] != b.digits[cell]);
    let edges = shape.edges().filter(|&edge| is_wall(edge, a) != is_wall(edge, b));
    let places = a.layers.iter().filter(|&(name, at, value)| b.layers.get(name, at) != Some(value));
    (digits.chain(edges.flat_map(|edge| <[Cell; 2]>::from(edge.cells()))))
        .chain(places.flat_map(|(_, at, _)| at.cells()))
        .sorted()
        .dedup()
        .collect()
}

/// The digits and edges that the solutions found so far have used.
struct Seen<'a> {
    digits: CellMap<DigitSet>,
    /// The edges that are a wall in one and a join in another.
    either_way: Vec<Edge>,
    first: &'a Solution,
}

impl Seen<'_> {
    /// Returns whether the search found anything.
    fn add(&mut self, search: &Search) -> bool {
        for solution in &search.solutions {
            solution.digits.filled().for_each(|(cell, digit)| self.digits[cell].insert(digit));
            let differs = |&edge: &Edge| is_wall(edge, solution) != is_wall(edge, self.first);
            let edges = solution.digits.shape().edges().filter(differs);
            self.either_way.extend(edges.filter(|it| !self.either_way.contains(it)).collect_vec());
        }
        search.count > 0
    }
}

fn is_wall(edge: Edge, solution: &Solution) -> bool {
    let (a, b) = edge.cells();
    solution.regions.as_ref().is_some_and(|regions| regions[a] != regions[b])
}

fn search(puzzle: &Puzzle, position: &Position, stop: &Stop) -> Option<Search> {
    Some(solve_in_background(puzzle, position, 2, stop)).filter(|search| !search.stopped)
}

fn count_without(
    item: ClueOrGiven,
    all: &[ClueOrGiven],
    limit: u64,
    puzzle: &Puzzle,
    stop: &Stop,
) -> Option<u64> {
    count_with(&all.iter().copied().filter(|&it| it != item).collect_vec(), limit, puzzle, stop)
}

/// Counts solutions with only the `kept` clues and givens. `None` if the search was stopped, or if
/// those alone make no valid puzzle.
fn count_with(kept: &[ClueOrGiven], limit: u64, puzzle: &Puzzle, stop: &Stop) -> Option<u64> {
    if stop.is_due() {
        return None;
    }
    let is_kept = |&(index, _): &(usize, _)| kept.contains(&ClueOrGiven::Clue(ClueId(index)));
    let clues = puzzle.clues.iter().enumerate().filter(is_kept).map(|it| it.1.clone()).collect();
    let given = |cell| puzzle.givens[cell].filter(|_| kept.contains(&ClueOrGiven::Given(cell)));
    let givens = CellMap::from_fn(puzzle.grid.shape, given);
    let leaner = Puzzle::new(Draft { clues, givens, ..puzzle.draft().clone() }).ok()?;
    let search = solve_in_background(&leaner, &Position::empty(leaner.grid.shape), limit, stop);
    (!search.stopped).then_some(search.count)
}
