//! Clues about which digits a group of cells holds.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::checks::Checks;
use super::look::Look;
use super::phrases::reads_one_of;
use super::wording::{caption, digits_along, held, packed};
use crate::english::{counted, listed};
use crate::formula::{Truth, Values};
use crate::grid::{Cell, Digit, Grid};
use crate::rules::{
    Clue, ClueError, CluePart, Corner, Field, FieldType, Figure, Footprint, Hue, Kind, Rule,
    Sketcher, Statement, TokenShape,
};

pub fn kinds() -> Vec<Kind> {
    let area = Footprint::Area;
    vec![
        Kind::new("diagonal", "diagonal", area, NoRepeats::Diagonal).holding_in_part(),
        Kind::new("extra-region", "extra region", area, NoRepeats::ExtraRegion).in_any_order(),
        Kind::new("counting-circles", "counting circles", area, CountingCircles)
            .in_any_order()
            .invented(invent_circles),
        Kind::new("clone", "clone", area, Twins)
            .required("twin", FieldType::Cells)
            .meaning("the cells that match `cells`, in the same order")
            .invented(invent_twins),
        Kind::new("quad", "quadruple", Footprint::Square, Quadruple)
            .in_any_order()
            .required("digits", FieldType::Integers)
            .meaning("up to four digits, such as [1, 1, 5]")
            .invented(invent_quadruple),
    ]
}

enum NoRepeats {
    Diagonal,
    ExtraRegion,
}

const DIAGONAL: Look = Look(Hue::Blue, 'x');
const EXTRA_REGION: Look = Look(Hue::Green, 'E');

impl Rule for NoRepeats {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec![match self {
            Self::Diagonal => format!("No digit repeats on a marked diagonal ({DIAGONAL})."),
            Self::ExtraRegion => format!("No digit repeats in an extra region ({EXTRA_REGION})."),
        }]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        s.require_no_repeats(&clue.cells);
        let (name, cells) = (clue.to_string(), clue.cells.clone());
        s.inspect(&clue.cells, move |e| {
            vec![format!("No repeats in {name}: {}", digits_along(e, &cells, " "))]
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        match self {
            Self::Diagonal if Footprint::is_line(&clue.cells) => DIAGONAL.line(clue),
            Self::Diagonal => DIAGONAL.shade(clue),
            Self::ExtraRegion => EXTRA_REGION.shade(clue),
        }
    }
}

struct CountingCircles;

fn invent_circles(sketcher: &mut Sketcher) -> Vec<Clue> {
    let mut cells = Vec::new();
    for digit in sketcher.area(2..=4).into_iter().map(|cell| sketcher.digits[cell]).unique() {
        let holders = sketcher.grid.cells().filter(|&cell| sketcher.digits[cell] == digit);
        cells.extend(holders.sample(sketcher.dice, digit as usize));
    }
    vec![sketcher.on(cells)]
}

impl Rule for CountingCircles {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec!["A digit in a circle marked # says how many such circles hold that digit.".into()]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (mut checks, mut claimed) = (Checks::default(), Vec::new());
        let counts: Vec<i64> = if s.is_on_values() {
            (1..=clue.cells.len() as i64).collect()
        } else {
            s.grid().digits.iter().map(Digit::number).collect()
        };
        for digit in counts {
            let holders: Vec<Truth> = clue.cells.iter().map(|&c| s.reads_as(c, digit)).collect();
            let (appears, count) = (s.any(holders.clone()), s.count(holders));
            let is_right = s.equal(count, digit);
            checks.add(s.implies(appears, is_right), &clue.cells, move |e| {
                let count = counted(e.values(count).against(Values::only(digit)), "circle");
                format!("{digit} is in {count}, not {digit}")
            });
            claimed.push(s.either(appears, digit, 0));
        }
        let (claimed, circles) = (s.sum(claimed), clue.cells.len() as i64);
        checks.add(s.equal(claimed, circles), &clue.cells, move |e| {
            let claimed = counted(e.values(claimed).against(Values::only(circles)), "circle");
            format!("the circled digits would fill {claimed}, but there are {circles}")
        });
        checks.require(clue, s);
        let cells = clue.cells.clone();
        s.inspect(&clue.cells, move |e| {
            let placed = cells.iter().filter_map(|&cell| e.digit(cell)).sorted();
            let tally = placed.dedup_with_count().map(|(n, digit)| format!("; {n} of {digit}"));
            vec![format!("Counting circles: {circles} in all{}", tally.format(""))]
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        // The # tells these circles from those of `own-count`.
        let circle = |&cell: &Cell| {
            let mark = Figure::CornerText { cell, corner: Corner::BottomLeft, text: "#".into() };
            [Figure::Token { cell, shape: TokenShape::Circle, filled: false }, mark]
        };
        clue.cells.iter().flat_map(circle).collect()
    }
}

struct Twins;

fn invent_twins(sketcher: &mut Sketcher) -> Vec<Clue> {
    let (cells, shape) = (sketcher.area(2..=3), sketcher.grid.shape);
    let moved_to = |to: Cell| -> Option<Vec<Cell>> {
        cells.iter().map(|&cell| shape.step(cell, sketcher.at.step_to(to))).collect()
    };
    let twins = shape.cells().filter(|to| !cells.contains(to)).filter_map(moved_to);
    twins.map(|twin| sketcher.on(cells.clone()).with("twin", Field::cells(&twin))).collect()
}

const TWINS: Look = Look(Hue::Yellow, 'C');

impl Rule for Twins {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec![format!("Two cloned areas ({TWINS}) hold the same digits in the same places.")]
    }

    fn vet(&self, clue: &Clue, grid: &Grid) -> Result<(), ClueError> {
        let (twin, count) = (clue.cells_in("twin"), clue.cells.len());
        let message = match twin.iter().find(|&&cell| !grid.is_playable(cell)) {
            Some(cell) => format!("{cell} is off the grid"),
            None if twin.len() == count => return Ok(()),
            None => format!("`twin` takes {}, as many as `cells`", counted(count, "cell")),
        };
        Err(CluePart::Field("twin".into()).error(message))
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        for (&a, b) in clue.cells.iter().zip(clue.cells_in("twin")) {
            let digits = s.read_all(&[a, b]);
            let holds = s.equal(digits[0], digits[1]);
            s.require(holds, &[a, b], move |e| {
                format!("{} does not match its clone, {}", held(e, a), held(e, b))
            });
            caption(s, &[a, b], format!("Clone: {a} matches {b}"));
        }
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let Look(hue, tag) = TWINS;
        let areas = [clue.cells.clone(), clue.cells_in("twin")];
        areas.map(|cells| Figure::Shade { cells, hue, tag }).into()
    }
}

struct Quadruple;

fn invent_quadruple(sketcher: &mut Sketcher) -> Vec<Clue> {
    let (bare, count) = (sketcher.bare(), sketcher.dice.random_range(2..=4));
    let shown = bare.cells.iter().sample(sketcher.dice, count);
    let digits = Field::integers(shown.into_iter().map(|&cell| sketcher.digits[cell]).sorted());
    vec![bare.with("digits", digits)]
}

impl Rule for Quadruple {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        let text = "Digits written where four cells meet appear in those cells, each at least as \
            often as it is written.";
        vec![text.into()]
    }

    fn vet(&self, clue: &Clue, _: &Grid) -> Result<(), ClueError> {
        if clue.list("digits").len() <= 4 {
            return Ok(());
        }
        Err(CluePart::Field("digits".into()).error("`quad` takes at most four digits"))
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (digits, mut checks) = (clue.integers("digits"), Checks::default());
        // Each subset of the digits needs enough cells. This shows a conflict as early as can be.
        for subset in digits.iter().copied().unique().powerset().skip(1) {
            let wanted: Vec<i64> = digits.iter().copied().filter(|d| subset.contains(d)).collect();
            let holder = |&cell: &Cell| reads_one_of(s, cell, subset.iter().copied());
            let holders: Vec<Truth> = clue.cells.iter().map(holder).collect();
            let (room, name) = (s.count(holders), clue.to_string());
            checks.add(s.at_least(room, wanted.len() as i64), &clue.cells, move |_| {
                format!("{name} has no room left for {}", listed(&wanted, "and"))
            });
        }
        checks.require(clue, s);
        caption(s, &clue.cells, format!("Quadruple: holds {}", listed(digits, "and")));
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let top_left = clue.cells.iter().copied().min().unwrap_or_default();
        vec![Figure::Vertex { top_left, text: packed(&clue.integers("digits")) }]
    }
}
