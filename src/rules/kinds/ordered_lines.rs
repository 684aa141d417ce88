//! Lines that put digits in order: thermometers and between lines.

use super::checks::Checks;
use super::look::Look;
use super::phrases::{REACH, below, gap, pairs_within};
use super::wording::{digits_along, held};
use crate::english::counted;
use crate::formula::Truth;
use crate::grid::{Cell, Grid};
use crate::rules::{
    Cap, Clue, ClueError, FieldType, Figure, Footprint, Hue, Kind, Rule, Statement,
};

pub fn kinds() -> Vec<Kind> {
    let line = Footprint::Line;
    vec![
        Kind::new("thermo", "thermometer", line, Thermometer)
            .optional("slow", FieldType::Flag)
            .meaning("true if a digit may equal the last"),
        Kind::new("between", "between line", line, Between),
    ]
}

/// A line's first cell, inner cells and last cell.
fn ends_and_inside(clue: &Clue) -> (Cell, &[Cell], Cell) {
    let last = clue.cells.len() - 1;
    (clue.cells[0], &clue.cells[1..last], clue.cells[last])
}

struct Thermometer;

const SLOW: Look = Look(Hue::Brown, 't');

fn is_slow(clue: &Clue) -> bool {
    clue.flag("slow") == Some(true)
}

impl Rule for Thermometer {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        vec![if is_slow(clue) {
            format!("Digits on a slow thermometer ({SLOW}) never fall, going from its bulb.")
        } else {
            "Digits on a thermometer rise from its bulb.".into()
        }]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (cells, rise, mut checks) = (&clue.cells, i64::from(!is_slow(clue)), Checks::default());
        let (lowest, highest) = s.span_of(cells).into_inner();
        for (before, &cell) in cells.iter().enumerate() {
            let (digit, after) = (s.read(cell), cells.len() - 1 - before);
            let room_below = s.at_least(digit, lowest + rise * before as i64);
            let room_above = s.at_most(digit, highest - rise * after as i64);
            for (room, count, side) in [(room_below, before, "below"), (room_above, after, "above")]
            {
                let (name, needed) = (clue.to_string(), counted(count, "digit"));
                checks.add(room, &[cell], move |e| {
                    format!("{name} needs {needed} {side} {}", held(e, cell))
                });
            }
        }
        for (i, j) in pairs_within(cells.len(), REACH) {
            let (a, b, steps, name) = (cells[i], cells[j], j - i, clue.to_string());
            let (earlier, later) = (s.read(a), s.read(b));
            let floor = s.plus(earlier, rise * steps as i64);
            checks.add(s.at_least(later, floor), &[a, b], move |e| {
                let (a, b) = (held(e, a), held(e, b));
                match (rise, steps) {
                    (0, _) => format!("{name} falls from {a} to {b}"),
                    (_, 1) => format!("{name} does not rise from {a} to {b}"),
                    _ => format!("{name} has no room for {steps} steps from {a} to {b}"),
                }
            });
        }
        checks.require(clue, s);
        let (line, sign) = (cells.clone(), if rise == 0 { " ≤ " } else { " < " });
        s.inspect(cells, move |e| vec![format!("Thermometer: {}", digits_along(e, &line, sign))]);
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let (hue, tag) = if is_slow(clue) { (SLOW.0, Some(SLOW.1)) } else { (Hue::Grey, None) };
        vec![Figure::Line { path: clue.cells.clone(), hue, tag, start: Cap::Bulb, end: Cap::Plain }]
    }
}

struct Between;

const BETWEEN: Look = Look(Hue::Grey, 'b');

/// Whether all of `inside` lie strictly between the ends, whichever end is the lower.
fn lie_between(s: &mut Statement, first: Cell, inside: &[Cell], last: Cell) -> Truth {
    let ways = [(first, last), (last, first)].map(|(low, high)| {
        let bounds = inside.iter().flat_map(|&cell| [below(s, low, cell), below(s, cell, high)]);
        let bounds: Vec<Truth> = bounds.collect();
        s.all(bounds)
    });
    s.any(ways)
}

/// A lower bound on how many different digits `cells` hold.
fn fewest_digits(s: &Statement, cells: &[Cell]) -> usize {
    let group_from = |start: usize| {
        let mut group: Vec<Cell> = Vec::new();
        for &cell in cells[start..].iter().take(REACH) {
            if group.iter().all(|&other| s.read_differently(cell, other)) {
                group.push(cell);
            }
        }
        group.len()
    };
    (0..cells.len()).map(group_from).max().unwrap_or(0)
}

impl Rule for Between {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec![format!(
            "Digits on a between line ({BETWEEN}) lie strictly between those in its two circles."
        )]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let ((first, inside, last), mut checks) = (ends_and_inside(clue), Checks::default());
        for &cell in inside {
            checks.add(lie_between(s, first, &[cell], last), &[first, cell, last], move |e| {
                let [inner, first, last] = [cell, first, last].map(|cell| held(e, cell));
                format!("{inner} is not between {first} and {last}")
            });
        }
        let name = clue.to_string();
        checks.add(lie_between(s, first, inside, last), &clue.cells, move |_| {
            format!("neither circle of {name} can be the low end with the other the high end")
        });
        if let needed @ 1.. = fewest_digits(s, inside) {
            let room = gap(s, first, last);
            checks.add(s.less(needed as i64, room), &[first, last], move |e| {
                let (first, last) = (held(e, first), held(e, last));
                format!("{first} and {last} leave no room for {} between", counted(needed, "digit"))
            });
        }
        checks.require(clue, s);
        s.inspect(&clue.cells, move |e| {
            vec![format!("Between line: between {}", digits_along(e, &[first, last], " and "))]
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        BETWEEN.capped_line(clue, Cap::Circle)
    }
}
