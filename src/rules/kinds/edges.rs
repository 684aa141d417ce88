//! Marks between two digits.

use super::phrases::{below, gap, in_ratio, total_of};
use super::wording::{caption, held};
use crate::formula::Values;
use crate::grid::{Cell, Grid};
use crate::rules::{
    Clue, ClueError, CluePart, EdgeSymbol, FieldType, Figure, Footprint, Kind, Rule, Statement,
};

pub fn kinds() -> Vec<Kind> {
    let (edge, integer) = (Footprint::Edge, FieldType::Integer);
    vec![
        Kind::new("difference", "white dot", edge, Difference)
            .optional("value", integer)
            .meaning("the difference, 1 by default"),
        Kind::new("ratio", "black dot", edge, Ratio)
            .optional("value", integer)
            .meaning("the factor, 2 by default"),
        Kind::new("xv", "sum mark", edge, Sum)
            .required("value", integer)
            .meaning("the total: 5 for a V, 10 for an X")
            .invented(|sketcher| sketcher.each_value([5, 10])),
        Kind::new("less", "inequality sign", edge, Less),
    ]
}

fn ends(clue: &Clue) -> (Cell, Cell) {
    (clue.cells[0], clue.cells[1])
}

pub fn edge_mark(clue: &Clue, symbol: EdgeSymbol) -> Vec<Figure> {
    let (from, to) = ends(clue);
    vec![Figure::EdgeMark { from, to, symbol }]
}

/// Gives each of the two cells an inspector line, which `line` makes from the other cell.
fn caption_both(clue: &Clue, s: &mut Statement, line: impl Fn(Cell) -> String) {
    let (a, b) = ends(clue);
    caption(s, &[a], line(b));
    caption(s, &[b], line(a));
}

struct Difference;

fn difference(clue: &Clue) -> i64 {
    clue.integer("value").unwrap_or(1)
}

impl Rule for Difference {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        vec![match difference(clue) {
            1 => "Digits with a white dot between them differ by 1.".into(),
            wanted => format!("Digits with Δ{wanted} between them differ by {wanted}."),
        }]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let ((a, b), wanted) = (ends(clue), difference(clue));
        let gap = gap(s, a, b);
        let holds = s.equal(gap, wanted);
        s.require(holds, &clue.cells, move |e| {
            let (a, b, gap) = (held(e, a), held(e, b), e.values(gap).against(Values::only(wanted)));
            format!("{a} and {b} differ by {gap}, but their white dot says {wanted}")
        });
        caption_both(clue, s, |other| format!("White dot: differs from {other} by {wanted}"));
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        match difference(clue) {
            1 => edge_mark(clue, EdgeSymbol::WhiteDot),
            wanted => edge_mark(clue, EdgeSymbol::Text(format!("Δ{wanted}"))),
        }
    }
}

struct Ratio;

fn factor(clue: &Clue) -> i64 {
    clue.integer("value").unwrap_or(2)
}

impl Rule for Ratio {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        vec![match factor(clue) {
            2 => "Of two digits with a black dot between them, one is double the other.".into(),
            n => format!("Of two digits with :{n} between them, one is {n} times the other."),
        }]
    }

    fn vet(&self, clue: &Clue, _: &Grid) -> Result<(), ClueError> {
        if factor(clue) > 0 {
            return Ok(());
        }
        Err(CluePart::Field("value".into()).error("a ratio's `value` must be at least 1"))
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let ((a, b), factor) = (ends(clue), factor(clue));
        let holds = in_ratio(s, a, b, factor);
        s.require(holds, &clue.cells, move |e| {
            let (a, b) = (held(e, a), held(e, b));
            format!("{a} and {b} are not in their black dot's ratio of 1:{factor}")
        });
        caption_both(clue, s, |other| format!("Black dot: in the ratio 1:{factor} with {other}"));
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        match factor(clue) {
            2 => edge_mark(clue, EdgeSymbol::BlackDot),
            factor => edge_mark(clue, EdgeSymbol::Text(format!(":{factor}"))),
        }
    }
}

struct Sum;

fn numeral(clue: &Clue) -> String {
    match clue.value() {
        5 => "V".into(),
        10 => "X".into(),
        15 => "XV".into(),
        total => total.to_string(),
    }
}

impl Rule for Sum {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        vec![format!("Digits with {} between them total {}.", numeral(clue), clue.value())]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let ((a, b), wanted, mark) = (ends(clue), clue.value(), numeral(clue));
        caption_both(clue, s, |other| format!("{mark}: totals {wanted} with {other}"));
        let total = total_of(s, &clue.cells);
        let holds = s.equal(total, wanted);
        s.require(holds, &clue.cells, move |e| {
            let total = e.values(total).against(Values::only(wanted));
            format!("{a} and {b} total {total}, but their mark {mark} says {wanted}")
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        edge_mark(clue, EdgeSymbol::Text(numeral(clue)))
    }
}

struct Less;

impl Rule for Less {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec!["An inequality sign points at the smaller of its two digits.".into()]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (a, b) = ends(clue);
        let holds = below(s, a, b);
        s.require(holds, &clue.cells, move |e| {
            format!("{} is not less than {}, as their sign demands", held(e, a), held(e, b))
        });
        caption(s, &clue.cells, format!("Inequality: {a} is less than {b}"));
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        edge_mark(clue, EdgeSymbol::Less)
    }
}
