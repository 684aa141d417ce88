//! Cages.

use super::wording::running_sum;
use crate::formula::Values;
use crate::grid::Grid;
use crate::rules::{Clue, ClueError, FieldType, Figure, Footprint, Kind, Rule, Statement};

pub fn kind() -> Kind {
    Kind::new("cage", "cage", Footprint::Area, Cage)
        .optional("value", FieldType::Integer)
        .optional("repeats", FieldType::Flag)
}

struct Cage;

fn may_repeat(clue: &Clue) -> bool {
    clue.flag("repeats") == Some(true)
}

impl Rule for Cage {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        let repeats = if may_repeat(clue) { "may" } else { "do not" };
        vec![format!(
            "The values in a cage total the number at its top left, if it has one. Digits \
             {repeats} repeat in it."
        )]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        if !may_repeat(clue) {
            s.require_no_repeats(&clue.cells);
        }
        let Some(wanted) = clue.integer("value") else { return Ok(()) };
        let values = s.values(&clue.cells);
        let total = s.sum(values.clone());
        let (holds, name) = (s.equal(total, wanted), clue.to_string());
        s.require(holds, &clue.cells, move |e| {
            format!("{name} totals {}, not {wanted}", e.values(total).against(Values::only(wanted)))
        });
        s.inspect(&clue.cells, move |e| {
            vec![format!("Cage {wanted}: {}", running_sum(e, &values))]
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let label = clue.integer("value").map(|value| value.to_string());
        vec![Figure::Cage { cells: clue.cells.clone(), label }]
    }
}
