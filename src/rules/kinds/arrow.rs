//! Arrows.

use super::wording::running_sum;
use crate::formula::{Formula, Term};
use crate::grid::{Cell, Grid};
use crate::rules::{
    Clue, ClueError, CluePart, FieldType, Figure, Footprint, Kind, Rule, Sketcher, Statement,
};

pub fn kind() -> Kind {
    Kind::new("arrow", "arrow", Footprint::Free, Arrow)
        .optional("bulb", FieldType::Integer)
        .meaning("how many cells, 1 (the default) to 3, come before the shaft")
        .invented(invent)
}

/// Few random lines total their first cell, so several are tried.
fn invent(sketcher: &mut Sketcher) -> Vec<Clue> {
    let mut lines: Vec<Vec<Cell>> = (0..8).map(|_| sketcher.line(3..=4)).collect();
    let worth = |cells: &[Cell]| cells.iter().map(|&cell| sketcher.values[cell]).sum::<i64>();
    lines.retain(|line| worth(&line[..1]) == worth(&line[1..]));
    lines.into_iter().map(|line| sketcher.on(line)).collect()
}

struct Arrow;

fn bulb_and_shaft(clue: &Clue) -> (&[Cell], &[Cell]) {
    let bulb = clue.integer("bulb").unwrap_or(1).unsigned_abs() as usize;
    clue.cells.split_at(bulb.min(clue.cells.len()))
}

/// The decimal number written as `left` followed by `right`, which may be 10 or more.
fn followed_by(f: &mut Formula, left: Term, right: Term) -> Term {
    let (mut shifted, most) = (f.times(left, 10), f.range(right).high());
    for power in [10, 100, 1000].into_iter().filter(|&power| power <= most) {
        let (is_longer, further) = (f.at_least(right, power), f.times(left, 10 * power));
        shifted = f.either(is_longer, further, shifted);
    }
    f.plus(shifted, right)
}

impl Rule for Arrow {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        let arrow = "The values along an arrow total the value in its circle. Digits may repeat.";
        let pill = "An arrow's pill of several cells is read as one decimal number.";
        let has_pill = bulb_and_shaft(clue).0.len() > 1;
        [arrow].into_iter().chain(has_pill.then_some(pill)).map(String::from).collect()
    }

    fn vet(&self, clue: &Clue, _: &Grid) -> Result<(), ClueError> {
        if clue.integer("bulb").is_some_and(|bulb| !(1..=3).contains(&bulb)) {
            return Err(CluePart::Field("bulb".into()).error("`bulb` must be 1, 2 or 3"));
        }
        let (bulb, shaft) = bulb_and_shaft(clue);
        let is_line = |cells: &[Cell]| cells.windows(2).all(|pair| pair[0].touches(&pair[1]));
        let starts_at_bulb =
            shaft.first().is_some_and(|first| bulb.iter().any(|it| it.touches(first)));
        if starts_at_bulb && is_line(bulb) && is_line(shaft) {
            return Ok(());
        }
        Err(CluePart::Cells.error("`arrow` takes its bulb, then a line of touching cells from it"))
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (bulb, shaft) = bulb_and_shaft(clue);
        let (figures, addends) = (s.values(bulb), s.values(shaft));
        let number =
            figures[1..].iter().fold(figures[0], |left, &right| followed_by(s, left, right));
        let total = s.sum(addends.clone());
        let (holds, name) = (s.equal(number, total), clue.to_string());
        s.require(holds, &clue.cells, move |e| {
            let (number, total) = (e.values(number), e.values(total));
            let is_apart = number.high() < total.low() || total.high() < number.low();
            if !is_apart && number.count().min(total.count()) > 5 {
                return format!("no total that is left for {name} matches its circle");
            }
            format!(
                "{name} totals {}, but its circle is {}",
                total.against(number),
                number.against(total)
            )
        });
        let start = bulb[0];
        s.inspect(&clue.cells, move |e| {
            let number = e.value(number).map_or("?".to_owned(), |number| number.to_string());
            vec![format!("Arrow from {start}: circle {number}, shaft {}", running_sum(e, &addends))]
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let (bulb, shaft) = bulb_and_shaft(clue);
        vec![Figure::Arrow { bulb: bulb.to_vec(), shaft: shaft.to_vec() }]
    }
}
