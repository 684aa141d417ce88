//! Cells that are each restricted: to some digits, or as an index.

use itertools::Itertools;

use super::look::Look;
use super::phrases::{by_digit, digit_span, reads_one_of};
use super::wording::{caption, held, packed};
use crate::english::listed;
use crate::formula::Truth;
use crate::grid::{Cell, Digit, Grid};
use crate::rules::{
    Clue, ClueError, CluePart, Complaint, Corner, Field, FieldType, Figure, Footprint, Hue, Kind,
    Rule, Sketcher, Statement,
};

pub fn kinds() -> Vec<Kind> {
    let area = Footprint::Area;
    vec![
        Kind::new("digits", "digit list", area, Digits)
            .holding_in_part()
            .in_any_order()
            .required("digits", FieldType::Integers)
            .meaning("the digits allowed, such as [1, 4, 5]")
            .invented(invent_list),
        Kind::new("index", "index cell", area, Index)
            .holding_in_part()
            .in_any_order()
            .optional("axis", FieldType::OneOf(&["column", "row"]))
            .meaning("what the digit names, \"column\" (the default) or \"row\""),
    ]
}

struct Digits;

fn invent_list(sketcher: &mut Sketcher) -> Vec<Clue> {
    let digits = sketcher.area(3..=3).into_iter().map(|cell| sketcher.digits[cell]);
    vec![sketcher.on(vec![sketcher.at]).with("digits", Field::integers(digits.sorted().dedup()))]
}

impl Rule for Digits {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec!["A cell with a list of digits at its bottom left holds one of them.".into()]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let options = listed(clue.integers("digits"), "or");
        for &cell in &clue.cells {
            let (holds, options) =
                (reads_one_of(s, cell, clue.integers("digits")), options.clone());
            s.require(holds, &[cell], move |e| format!("{} is not {options}", held(e, cell)));
        }
        caption(s, &clue.cells, format!("Must be {options}"));
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let (text, corner) = (packed(&clue.integers("digits")), Corner::BottomLeft);
        let label = |&cell: &Cell| Figure::CornerText { cell, corner, text: text.clone() };
        clue.cells.iter().map(label).collect()
    }
}

struct Index;

fn indexes_rows(clue: &Clue) -> bool {
    clue.text("axis") == Some("row")
}

fn index_look(clue: &Clue) -> Look {
    if indexes_rows(clue) { Look(Hue::Blue, 'j') } else { Look(Hue::Red, 'i') }
}

impl Rule for Index {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        let (axis, house) = if indexes_rows(clue) { ("row", "column") } else { ("column", "row") };
        vec![format!(
            "The digit of an index cell ({}) in {axis} X says in which {axis} of its {house} the \
             digit X stands.",
            index_look(clue)
        )]
    }

    fn vet(&self, clue: &Clue, grid: &Grid) -> Result<(), ClueError> {
        let places = if indexes_rows(clue) { grid.shape.height } else { grid.shape.width };
        if digit_span(grid) == (1..=places.into()) && grid.holes.is_empty() {
            return Ok(());
        }
        Err(CluePart::Kind.error(format!("`index` needs a whole grid of the digits 1 to {places}")))
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (by_row, digits) = (indexes_rows(clue), s.grid().digits);
        for &cell in &clue.cells {
            let own = i64::from(if by_row { cell.row } else { cell.col }) + 1;
            let target = move |digit: Digit| match digit.get() - 1 {
                row if by_row => Cell { row, ..cell },
                col => Cell { col, ..cell },
            };
            if s.is_on_values() {
                let way = |digit: Digit| {
                    let both = [s.reads_as(cell, digit.number()), s.reads_as(target(digit), own)];
                    s.all(both)
                };
                let ways: Vec<Truth> = digits.iter().map(way).collect();
                let holds = s.any(ways);
                s.require(holds, &[cell], move |_| format!("the index at {cell} misses its {own}"));
                continue;
            }
            let mut parts = vec![by_digit(s, cell, |f, digit| f.holds(target(digit), own))];
            // `own` comes only once in the house, so its place also fixes the index cell's digit.
            for digit in s.grid().digits.iter().filter(|_| s.grid().latin).collect::<Vec<_>>() {
                let (there, here) = (s.holds(target(digit), own), s.holds(cell, digit.number()));
                parts.push(s.implies(there, here));
            }
            let holds = s.all(parts);
            s.require(holds, &[cell], move |e| match e.digit(cell).map(target) {
                Some(target) => Complaint::at(
                    vec![cell, target],
                    format!(
                        "the index {} puts {own} at {target}, where it cannot be",
                        held(e, cell)
                    ),
                ),
                None => format!("no digit left for the index at {cell} points at a {own}").into(),
            });
            s.inspect(&[cell], move |e| {
                vec![match e.digit(cell).map(target) {
                    Some(target) => format!("Index: puts {own} at {target}"),
                    None => format!("Index: says where {own} stands"),
                }]
            });
        }
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        index_look(clue).shade(clue)
    }
}
