//! Digits that say how far away a value is.

use super::phrases::{by_digit, line_from};
use super::wording::{held, missing};
use crate::formula::{Evaluation, Truth};
use crate::grid::{Grid, Step};
use crate::rules::{
    Clue, ClueError, CluePart, Complaint, Corner, Field, FieldType, Figure, Footprint, Kind, Rule,
    Sketcher, Statement,
};

pub fn kind() -> Kind {
    Kind::new("pointer", "pointer", Footprint::OneCell, Pointer)
        .required("directions", FieldType::Directions)
        .meaning("one of n e s w ne se sw nw")
        .required("value", FieldType::Integer)
        .meaning("the value pointed at")
        .invented(invent)
}

fn invent(sketcher: &mut Sketcher) -> Vec<Clue> {
    let towards = |step: Step| {
        let target = *line_from(sketcher.grid, sketcher.at, step)
            .get(sketcher.digits[sketcher.at] as usize)?;
        let clue = sketcher.on(vec![sketcher.at]).with("directions", Field::directions(&[step]));
        Some(clue.with("value", Field::Integer(sketcher.values[target])))
    };
    Step::RING.into_iter().filter_map(towards).collect()
}

struct Pointer;

impl Rule for Pointer {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        let text = "A pointer is a small arrow with a number at its cell's top left. If its digit \
            is X, the cell X steps that way has that number as its value.";
        vec![text.into()]
    }

    fn vet(&self, clue: &Clue, _: &Grid) -> Result<(), ClueError> {
        if clue.directions().len() == 1 {
            return Ok(());
        }
        Err(CluePart::Field("directions".into()).error("`pointer` takes one direction"))
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (cell, wanted, name) = (clue.cells[0], clue.value(), clue.to_string());
        let line = line_from(s.grid(), cell, clue.directions()[0]);
        let values = s.values(&line);
        let holds = by_digit(s, cell, |f, digit| {
            values.get(usize::from(digit.get())).map_or(Truth::FALSE, |&v| f.equal(v, wanted))
        });
        let target = move |e: &Evaluation| {
            let steps = usize::from(e.digit(cell)?.get());
            Some((*line.get(steps)?, values[steps]))
        };
        let inspected = target.clone();
        s.require(holds, &clue.cells, move |e| match target(e) {
            Some((target, value)) => {
                let worth = missing(e.values(value), wanted);
                let message = format!("{name} reaches {target}, which is worth {worth}");
                Complaint::at(vec![cell, target], message)
            }
            None if e.digit(cell).is_some() => {
                format!("{} points off the grid", held(e, cell)).into()
            }
            None => format!("{name} can reach no cell worth {wanted}").into(),
        });
        s.inspect(&clue.cells, move |e| {
            let target = inspected(e).map_or("?".to_owned(), |(target, _)| target.to_string());
            vec![format!("Pointer: {target} is worth {wanted}")]
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let (cell, text) = (clue.cells[0], clue.value().to_string());
        let number = Figure::CornerText { cell, corner: Corner::TopLeft, text };
        vec![Figure::Rays { cell, steps: clue.directions() }, number]
    }
}
