//! Rules that hold everywhere: chess moves, disjoint groups, and what unmarked neighbours may not
//! be.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::phrases::{digit_total, gap, in_ratio, near};
use super::wording::held;
use crate::formula::{Formula, Truth};
use crate::grid::{Cell, Edge, Grid, Step, names};
use crate::rules::{
    Clue, ClueError, CluePart, Complaint, Figure, Footprint, Kind, Needs, Rule, Statement,
};

pub fn kinds() -> Vec<Kind> {
    const DOTS: &[&str] = &["difference", "ratio"];
    let nonconsecutive = Unmarked {
        marks: DOTS,
        mark: "dot",
        never: "never differ by 1",
        offence: "differ by 1",
        offends: |f, a, b| {
            let gap = gap(f, a, b);
            f.equal(gap, 1)
        },
    };
    let no_ratio = Unmarked {
        marks: DOTS,
        mark: "dot",
        never: "are never in the ratio 1:2",
        offence: "are in the ratio 1:2",
        offends: |f, a, b| in_ratio(f, a, b, 2),
    };
    let no_xv = Unmarked {
        marks: &["xv"],
        mark: "X or V",
        never: "never total 5 or 10",
        offence: "total 5 or 10",
        offends: |f, a, b| {
            let total = digit_total(f, &[a, b]);
            let marked_totals = [5, 10].map(|marked| f.equal(total, marked));
            f.any(marked_totals)
        },
    };
    let (knight, king) = (Chess("knight", &Step::KNIGHT), Chess("king", &Step::RING));
    let whole = Footprint::WholeGrid;
    let negative = |name, noun, rule| Kind { negative: true, ..Kind::new(name, noun, whole, rule) };
    vec![
        Kind::new("anti-knight", "anti-knight rule", whole, knight),
        Kind::new("anti-king", "anti-king rule", whole, king),
        Kind::new("disjoint", "disjoint rule", whole, Disjoint).needs(Needs::FixedRegions),
        negative("nonconsecutive", "nonconsecutive rule", nonconsecutive),
        negative("no-ratio", "no-ratio rule", no_ratio),
        negative("no-xv", "no-XV rule", no_xv),
    ]
}

/// A chess piece's name and its moves.
struct Chess(&'static str, &'static [Step]);

impl Rule for Chess {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec![format!("Equal digits are never a chess {}'s move apart.", self.0)]
    }

    fn state(&self, _: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (&Self(piece, moves), grid) = (self, s.grid().clone());
        for cell in grid.cells() {
            let attacked = near(&grid, cell, moves);
            for &other in attacked.iter().filter(|&&other| cell < other) {
                if !s.must_differ(cell, other) {
                    let digits = s.digits(&[cell, other]);
                    let differ = s.distinct(digits);
                    s.require(differ, &[cell, other], move |e| {
                        let (first, second) = (held(e, cell), held(e, other));
                        format!("{first} and {second} are a {piece}'s move apart")
                    });
                }
            }
            s.inspect(&[cell], move |e| {
                let seen = attacked.iter().filter_map(|&other| e.digit(other));
                let seen = seen.sorted().dedup().join(" ");
                Vec::from_iter((!seen.is_empty()).then(|| format!("A {piece}'s move away: {seen}")))
            });
        }
        Ok(())
    }

    fn figures(&self, _: &Clue) -> Vec<Figure> {
        Vec::new()
    }
}

struct Disjoint;

impl Rule for Disjoint {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec!["Cells in the same place of two boxes hold different digits.".into()]
    }

    fn vet(&self, _: &Clue, grid: &Grid) -> Result<(), ClueError> {
        if grid.fixed_regions().iter().map(Vec::len).all_equal() {
            return Ok(());
        }
        Err(CluePart::Kind.error("`disjoint` needs regions of one size"))
    }

    fn state(&self, _: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let boxes = s.grid().fixed_regions();
        for index in 0..boxes.first().map_or(0, Vec::len) {
            let cells: Vec<Cell> = boxes.iter().map(|cells| cells[index]).collect();
            let (digits, group) = (s.digits(&cells), cells.clone());
            let (differ, place) = (s.distinct(digits), format!("place {} of the boxes", index + 1));
            s.require(differ, &cells, move |e| match e.repeats(&group).into_iter().next() {
                Some((digit, cells)) => {
                    let message = format!("{digit} repeats in {place}: {}", names(&cells));
                    Complaint::at(cells, message)
                }
                None => format!("too few digits are left for {place}").into(),
            });
        }
        Ok(())
    }

    fn figures(&self, _: &Clue) -> Vec<Figure> {
        Vec::new()
    }
}

/// A ban on neighbours that no clue of the kinds in `marks` lies between.
struct Unmarked {
    marks: &'static [&'static str],
    mark: &'static str,
    never: &'static str,
    offence: &'static str,
    offends: fn(&mut Formula, Cell, Cell) -> Truth,
}

impl Rule for Unmarked {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec![format!("Digits that share a side with no {} on it {}.", self.mark, self.never)]
    }

    fn state(&self, _: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let Self { marks, mark, offence, offends, .. } = *self;
        let marking = s.clues().iter().filter(|clue| marks.contains(&&*clue.kind.name));
        let marked: FxHashSet<Edge> = marking
            .filter_map(|clue| clue.cells.iter().collect_array())
            .filter_map(|[&a, &b]| Edge::between(a, b))
            .collect();
        for (a, b) in s.grid().shape.edges().filter(|e| !marked.contains(e)).map(Edge::cells) {
            if s.grid().is_playable(a) && s.grid().is_playable(b) {
                let allowed = !offends(s, a, b);
                s.require(allowed, &[a, b], move |e| {
                    let (a, b) = (held(e, a), held(e, b));
                    format!("{a} and {b} {offence} with no {mark} between them")
                });
            }
        }
        Ok(())
    }

    fn figures(&self, _: &Clue) -> Vec<Figure> {
        Vec::new()
    }
}
