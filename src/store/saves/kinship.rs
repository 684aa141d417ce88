//! Whether two puzzles can be two readings of one link.
//!
//! A save from 0.1.0 holds only the puzzle as that release imported it, with no fingerprint of the
//! link, and so does a file from `nonomino import`. One reading may have a clue where the other has
//! a drawing, and may miss a rule, invent one or draw more. But readings never disagree on the
//! setter's words, givens and solution, and never move a clue or change a number.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::formats::text::printable;
use crate::grid::{Cell, Regions, Shape};
use crate::picture::outline::flattened;
use crate::puzzle::{Drawing, Form, Point, Puzzle, Rectangle, Text, cell_under, point};
use crate::rules::{Clue, Field, Footprint, Origin};

/// A drawn cage shows all that a cage clue says, so both are recorded under this kind's name.
const CAGE: &str = "cage";

pub(super) fn are_readings_of_one_link(saved: &Puzzle, opened: &Puzzle) -> bool {
    if !have_same_heading(saved, opened) || !have_same_grid(saved, opened) {
        return false;
    }
    // If both have the solution, a clue's direction need not be compared: reversing a clue for
    // which that matters would break the solution.
    let is_directed = saved.solution.is_none() || opened.solution.is_none();
    let (old, new) = (Survey::new(saved, is_directed), Survey::new(opened, is_directed));
    let is_anonymous = saved.title.is_none() && saved.solution.is_none();
    let is_redrawn = match (old.draws_beyond(&new), new.draws_beyond(&old)) {
        // 0.1.0 dropped some sorts of drawing, which may be all that a link has.
        _ if saved.published.is_none() && old.drawings.is_empty() && saved.clues.is_empty() => {
            false
        }
        (true, true) => true,
        // With no title or solution, only the drawings can tell two puzzles apart.
        _ if is_anonymous && !(old.is_mostly_in(&new) && new.is_mostly_in(&old)) => true,
        (false, false) => false,
        _ => is_anonymous && saved.givens.filled().next().is_none(),
    };
    // If the title and the solution match, a clue without fields that only the save has may just
    // have been inferred wrongly.
    let may_be_invented = |clue: &Clue| {
        saved.title.is_some()
            && !is_directed
            && clue.origin == Origin::Inferred
            && clue.fields.is_empty()
    };
    let is_altered = disagree(&old.facts, &new.facts) || disagree(&old.words, &new.words);
    !(is_redrawn
        || is_altered
        || old.has_total_beyond(&new)
        || new.has_total_beyond(&old)
        || old.clues_beyond(&new).any(|clue| !may_be_invented(clue))
        || new.clues_beyond(&old).any(|clue| !new.may_be_prose_in(&old, clue)))
}

fn have_same_heading(saved: &Puzzle, opened: &Puzzle) -> bool {
    let words = |text: &Option<String>| {
        text.as_deref().map(|text| printable(text).split_whitespace().join(" ")).unwrap_or_default()
    };
    // A later reader may find the rules or the author where an earlier one did not look.
    let agree = |old: &Option<String>, new: &Option<String>| {
        words(old) == words(new) || old.is_none() && saved.title.is_some()
    };
    words(&saved.title) == words(&opened.title)
        && agree(&saved.author, &opened.author)
        && agree(&saved.text, &opened.text)
}

fn have_same_grid(a: &Puzzle, b: &Puzzle) -> bool {
    let regions_differ = matches!(
        (&a.grid.regions, &b.grid.regions),
        (Regions::Fixed(a), Regions::Fixed(b)) if a != b
    );
    let solutions_differ = || {
        a.solution.iter().zip(&b.solution).any(|(a, b)| {
            a.digits.filled().any(|(cell, digit)| b.digits[cell].is_some_and(|it| it != digit))
        })
    };
    a.grid.shape == b.grid.shape && a.givens == b.givens && !regions_differ && !solutions_differ()
}

/// Whether, under some key, each side has a value that the other lacks. That means that something
/// was changed, and not merely missed.
fn disagree<K: Ord, V: Ord>(a: &BTreeMap<K, BTreeSet<V>>, b: &BTreeMap<K, BTreeSet<V>>) -> bool {
    a.iter().any(|(key, a)| b.get(key).is_some_and(|b| !a.is_subset(b) && !b.is_subset(a)))
}

/// A small part of a clue, which holds however lines are split up or areas merged.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Covers(Cell),
    Runs(Cell, Cell),
    /// The clue on this cell has a field of this name and value.
    Says(Cell, String, String),
}

/// An index of one reading's clues and drawings, for comparing it with another.
struct Survey<'a> {
    puzzle: &'a Puzzle,
    /// By kind of clue.
    facts: BTreeMap<&'a str, BTreeSet<Fact>>,
    /// The figures and letters that are drawn on each cell.
    words: BTreeMap<Cell, BTreeSet<String>>,
    /// The cells that each drawing lies on or, in the margin, beside.
    drawings: Vec<BTreeSet<Cell>>,
}

impl<'a> Survey<'a> {
    fn new(puzzle: &'a Puzzle, is_directed: bool) -> Self {
        let shape = puzzle.grid.shape;
        let drawn = || puzzle.drawings.iter().chain(&puzzle.artwork).filter(|it| !it.is_mask());
        let drawings = drawn().map(|drawing| cells_near(drawing, shape)).collect();
        let mut survey = Self { puzzle, facts: BTreeMap::new(), words: BTreeMap::new(), drawings };
        for clue in &puzzle.clues {
            survey.facts.entry(&clue.kind.name).or_default().extend(facts(clue, is_directed));
        }
        for drawing in drawn() {
            match &drawing.form {
                Form::Cage { cells, label, .. } => {
                    let total = label.as_ref().and_then(|label| label.trim().parse::<i64>().ok());
                    let said = |cell, total| says(cell, "value", &Field::Integer(total));
                    let facts = survey.facts.entry(CAGE).or_default();
                    facts.extend(cells.iter().copied().map(Fact::Covers));
                    facts.extend(cells.iter().filter_map(|&cell| Some(said(cell, total?))));
                    cells.iter().zip(label).for_each(|(&cell, label)| survey.write(cell, label));
                }
                Form::Text(Text { at, text, .. }) => {
                    // Texts are often centred on a grid line, where rounding could go either way.
                    survey.write(nearest_cell(*at + point(0.1, 0.1), shape), text);
                }
                _ => {}
            }
        }
        survey
    }

    fn write(&mut self, cell: Cell, text: &str) {
        let word: String = text.chars().filter(char::is_ascii_alphanumeric).collect();
        if !word.is_empty() {
            self.words.entry(cell).or_default().insert(word);
        }
    }

    /// Whether this reading has a drawing on cells where the other has no drawing or clue.
    fn draws_beyond(&self, other: &Self) -> bool {
        let taken = other.cells_under(other.puzzle.clues.iter());
        self.drawings.iter().any(|cells| !cells.is_empty() && cells.is_disjoint(&taken))
    }

    /// Whether four in five of its drawings lie where the other has a drawing or clues.
    fn is_mostly_in(&self, other: &Self) -> bool {
        let under_clues: BTreeSet<Cell> =
            other.puzzle.clues.iter().flat_map(|clue| &clue.cells).copied().collect();
        let has_counterpart = |cells: &&BTreeSet<Cell>| {
            let shared = |others: &BTreeSet<Cell>| 2 * cells.intersection(others).count();
            shared(&under_clues) >= cells.len()
                || other.drawings.iter().any(|it| shared(it) > cells.union(it).count())
        };
        5 * self.drawings.iter().filter(has_counterpart).count() >= 4 * self.drawings.len()
    }

    /// Whether it has a cage's total of which the other shows no sign.
    fn has_total_beyond(&self, other: &Self) -> bool {
        let totals = self.puzzle.clues.iter().filter(|clue| clue.kind.name == CAGE);
        totals.filter_map(|clue| Some((&clue.cells, clue.integer("value")?))).any(|(cells, sum)| {
            let is_drawn =
                |cell| other.words.get(cell).is_some_and(|words| words.contains(&sum.to_string()));
            let is_caged = |&cell: &Cell| {
                let total = says(cell, "value", &Field::Integer(sum));
                other.facts.values().any(|facts| facts.contains(&total))
            };
            !cells.iter().any(|cell| is_drawn(cell) || is_caged(cell))
        })
    }

    /// This reading's clues that the other lacks, and does not account for by a drawing, a
    /// different clue on the same cells or an unchecked rule.
    fn clues_beyond(&self, other: &Self) -> impl Iterator<Item = &'a Clue> {
        let spare = other.cells_under(other.puzzle.clues.iter().filter(|clue| !self.has(clue)));
        self.puzzle.clues.iter().filter(move |clue| match clue.origin {
            _ if other.has(clue) => false,
            Origin::Stated if clue.cells.is_empty() => other.puzzle.unchecked.is_empty(),
            _ => !clue.cells.iter().all(|cell| spare.contains(cell)),
        })
    }

    /// Whether a clue may come from a sentence that the other reading left unchecked.
    fn may_be_prose_in(&self, other: &Self, clue: &Clue) -> bool {
        let drawn = self.cells_under([].iter());
        !other.puzzle.unchecked.is_empty() && !clue.cells.iter().all(|cell| drawn.contains(cell))
    }

    fn has(&self, clue: &Clue) -> bool {
        let covers = |facts: &BTreeSet<Fact>| {
            clue.cells.iter().all(|&cell| facts.contains(&Fact::Covers(cell)))
        };
        self.facts.get(clue.kind.name.as_str()).is_some_and(covers)
    }

    /// The cells under its drawings and under `clues`.
    fn cells_under(&self, clues: impl Iterator<Item = &'a Clue>) -> BTreeSet<Cell> {
        clues.flat_map(|clue| &clue.cells).chain(self.drawings.iter().flatten()).copied().collect()
    }
}

fn facts(clue: &Clue, is_directed: bool) -> impl Iterator<Item = Fact> {
    let is_ordered = !matches!(clue.kind.footprint, Footprint::Area | Footprint::Square);
    let runs = clue.cells.iter().copied().tuple_windows().filter(move |_| is_ordered);
    let runs = runs.map(move |(a, b): (Cell, Cell)| match is_directed {
        true => Fact::Runs(a, b),
        false => Fact::Runs(a.min(b), a.max(b)),
    });
    // Flags are left out: they record how a clue was understood, on which readings may differ.
    let fields = clue.fields.iter().filter(|(_, field)| !matches!(field, Field::Flag(_)));
    let places = clue.cells.iter().copied().pad_using(1, |_| Cell::default());
    let said = fields.cartesian_product(places).map(|((name, it), cell)| says(cell, name, it));
    clue.cells.iter().copied().map(Fact::Covers).chain(runs).chain(said)
}

fn says(cell: Cell, name: &str, field: &Field) -> Fact {
    Fact::Says(cell, name.to_owned(), format!("{field:?}"))
}

/// The cells that a drawing touches. One in the margin also counts as touching every cell in line
/// with it, along a row, column or diagonal.
fn cells_near(drawing: &Drawing, shape: Shape) -> BTreeSet<Cell> {
    const REACH: f32 = 0.15;
    let stroke = |points: &[Point]| {
        points.iter().tuple_windows().flat_map(|(&a, &b)| along(a, b)).collect_vec()
    };
    let samples = match &drawing.form {
        Form::Cage { cells, .. } => return cells.iter().copied().collect(),
        Form::Text(text) => vec![text.at],
        Form::Shape(Rectangle { centre, width, height, .. }) => {
            let half = point((height / 2.0 - 0.4).max(0.0), (width / 2.0 - 0.4).max(0.0));
            along(*centre - half, *centre + half).collect()
        }
        Form::Line { points, .. } => stroke(points),
        Form::Path(segments) => flattened(segments).iter().flat_map(|it| stroke(it)).collect(),
    };
    let offsets = [(-REACH, -REACH), (-REACH, REACH), (REACH, -REACH), (REACH, REACH)];
    let near = |at: Point| offsets.map(|(row, col)| nearest_cell(at + point(row, col), shape));
    let outside = samples.iter().find(|&&at| is_in_margin(at, shape));
    let is_in_line = |at: &Point, cell: Cell| {
        let (down, across) =
            (f32::from(cell.row) + 0.5 - at.row, f32::from(cell.col) + 0.5 - at.col);
        down.abs().min(across.abs()) < 0.6 || (down.abs() - across.abs()).abs() < 0.6
    };
    let seen = shape.cells().filter(|&cell| outside.is_some_and(|at| is_in_line(at, cell)));
    seen.chain(samples.iter().copied().flat_map(near)).collect()
}

/// Points at most half a cell apart, as far as the largest grid reaches.
fn along(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let span = to - from;
    let steps = (span.row.abs().max(span.col.abs()) * 2.0).ceil().clamp(1.0, 100.0);
    (0..=steps as u8).map(move |step| from + span * (f32::from(step) / steps))
}

fn is_in_margin(at: Point, shape: Shape) -> bool {
    let is_beyond = |place: f32, side: u8| place < -0.1 || place > f32::from(side) + 0.1;
    is_beyond(at.row, shape.height) || is_beyond(at.col, shape.width)
}

fn nearest_cell(at: Point, shape: Shape) -> Cell {
    let within = |place: f32, side: u8| place.clamp(0.0, f32::from(side) - 0.5);
    let inside = point(within(at.row, shape.height), within(at.col, shape.width));
    cell_under(shape, inside).unwrap_or_default()
}
