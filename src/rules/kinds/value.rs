//! Clues that give one cell's value.

use crate::formula::Values;
use crate::grid::Grid;
use crate::rules::{Clue, ClueError, Corner, FieldType, Figure, Footprint, Kind, Rule, Statement};

pub fn kind() -> Kind {
    Kind::new("value", "value clue", Footprint::OneCell, Value)
        .required("value", FieldType::Integer)
        .meaning("the cell's value")
        .invented(|sketcher| vec![sketcher.totalled(sketcher.on(vec![sketcher.at]))])
}

struct Value;

impl Rule for Value {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec!["A number at the top right of a cell is that cell's value.".into()]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (cell, wanted) = (clue.cells[0], clue.value());
        let (value, reason) = (s.value(cell), s.value_reason(cell));
        let holds = s.equal(value, wanted);
        s.require(holds, &clue.cells, move |e| {
            let worth = e.values(value).against(Values::only(wanted));
            let why = reason.as_ref().filter(|_| e.value(value).is_some());
            let why = why.map_or_else(String::new, |reason| format!(" ({})", reason(None, e)));
            format!("{cell} is worth {worth}{why}, but its clue says {wanted}")
        });
        s.print_value(cell, value, wanted);
        s.inspect(&clue.cells, move |_| vec![format!("Value clue: {wanted}")]);
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let (cell, text) = (clue.cells[0], clue.value().to_string());
        vec![Figure::CornerText { cell, corner: Corner::TopRight, text }]
    }
}
