//! Rules that hold everywhere: chess moves, disjoint groups, and what unmarked neighbours may not
//! be.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::phrases::{gap, in_ratio, near, total_of};
use super::wording::held;
use crate::formula::Truth;
use crate::grid::{Cell, Edge, Grid, Step, names};
use crate::rules::{
    Clue, ClueError, CluePart, Complaint, FieldType, Figure, Footprint, Kind, Needs, Rule,
    Statement,
};

pub fn kinds() -> Vec<Kind> {
    let (knight, king) = (Chess("knight", &Step::KNIGHT), Chess("king", &Step::RING));
    let whole = Footprint::WholeGrid;
    let negative = |name, noun, rule: Unmarked, value| {
        Kind { negative: true, ..Kind::new(name, noun, whole, rule) }
            .optional("value", FieldType::Integer)
            .meaning(value)
    };
    let strict = |kind: Kind| {
        kind.optional("strict", FieldType::Flag)
            .meaning("true if a dot of the other colour does not excuse its two cells")
    };
    vec![
        Kind::new("anti-knight", "anti-knight rule", whole, knight),
        Kind::new("anti-king", "anti-king rule", whole, king),
        Kind::new("disjoint", "disjoint rule", whole, Disjoint).needs(Needs::FixedRegions),
        strict(negative(
            "nonconsecutive",
            "nonconsecutive rule",
            Unmarked::Difference,
            "the difference, 1 by default",
        )),
        strict(negative("no-ratio", "no-ratio rule", Unmarked::Ratio, "the factor, 2 by default")),
        negative("no-xv", "no-XV rule", Unmarked::Total, "the one total; by default both 5 and 10"),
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
                if !s.read_differently(cell, other) {
                    let digits = s.read_all(&[cell, other]);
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
            let (digits, group) = (s.read_all(&cells), cells.clone());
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

/// What neighbours may not have unless a mark lies between them.
#[derive(Clone, Copy)]
enum Unmarked {
    Difference,
    Ratio,
    Total,
}

impl Unmarked {
    /// The kinds whose mark exempts an edge from this rule, and what a message calls such a mark.
    fn marks(self, clue: &Clue) -> (&'static [&'static str], &'static str) {
        match (self, clue.flag("strict")) {
            (Self::Total, _) => (&["xv"], "X or V"),
            (Self::Difference, Some(true)) => (&["difference"], "white dot"),
            (Self::Ratio, Some(true)) => (&["ratio"], "black dot"),
            _ => (&["difference", "ratio"], "dot"),
        }
    }

    fn banned(self, clue: &Clue) -> Vec<i64> {
        match (clue.integer("value"), self) {
            (Some(value), _) => vec![value],
            (None, Self::Difference) => vec![1],
            (None, Self::Ratio) => vec![2],
            (None, Self::Total) => vec![5, 10],
        }
    }

    /// The banned relation in words, such as "never differ by 1" if `adverb` is "never ".
    fn offence(self, clue: &Clue, adverb: &str) -> String {
        let banned = self.banned(clue).iter().join(" or ");
        match self {
            Self::Difference => format!("{adverb}differ by {banned}"),
            Self::Ratio => format!("are {adverb}in the ratio 1:{banned}"),
            Self::Total => format!("{adverb}total {banned}"),
        }
    }

    fn offends(self, s: &mut Statement, a: Cell, b: Cell, banned: i64) -> Truth {
        let found = match self {
            Self::Difference => gap(s, a, b),
            Self::Ratio => return in_ratio(s, a, b, banned),
            Self::Total => total_of(s, &[a, b]),
        };
        s.equal(found, banned)
    }
}

impl Rule for Unmarked {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        let (mark, never) = (self.marks(clue).1, self.offence(clue, "never "));
        vec![format!("Digits that share a side with no {mark} on it {never}.")]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let ((marks, mark), banned) = (self.marks(clue), self.banned(clue));
        let marking = s.clues().iter().filter(|clue| marks.contains(&&*clue.kind.name));
        let marked: FxHashSet<Edge> = marking
            .filter_map(|clue| clue.cells.iter().collect_array())
            .filter_map(|[&a, &b]| Edge::between(a, b))
            .collect();
        for (a, b) in s.grid().shape.edges().filter(|e| !marked.contains(e)).map(Edge::cells) {
            if s.grid().is_playable(a) && s.grid().is_playable(b) {
                let offences = banned.iter().map(|&it| self.offends(s, a, b, it)).collect_vec();
                let (allowed, offence) = (!s.any(offences), self.offence(clue, ""));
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
