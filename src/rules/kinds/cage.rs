//! Cages.

use super::wording::{missing, running_sum};
use crate::grid::Grid;
use crate::rules::{
    Clue, ClueError, FieldType, Figure, Footprint, Kind, Rule, Sketcher, Statement,
};

pub fn kind() -> Kind {
    Kind::new("cage", "cage", Footprint::Area, Cage)
        .in_any_order()
        .optional("value", FieldType::Integer)
        .meaning("the total")
        .optional("repeats", FieldType::Flag)
        .meaning("true if digits may repeat")
        .invented(invent)
}

fn invent(sketcher: &mut Sketcher) -> Vec<Clue> {
    let mut cells = sketcher.area(2..=4);
    cells.sort_unstable();
    vec![sketcher.totalled(sketcher.on(cells))]
}

struct Cage;

fn may_repeat(clue: &Clue) -> bool {
    clue.flag("repeats") == Some(true)
}

/// Demands that the clue's cells' values total its `value`.
pub fn require_total(clue: &Clue, s: &mut Statement, title: &'static str) {
    let (wanted, values) = (clue.value(), s.values(&clue.cells));
    let total = s.sum(values.clone());
    let (holds, name) = (s.equal(total, wanted), clue.to_string());
    s.require(holds, &clue.cells, move |e| {
        format!("{name} totals {}", missing(e.values(total), wanted))
    });
    s.inspect(&clue.cells, move |e| vec![format!("{title} {wanted}: {}", running_sum(e, &values))]);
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
        if clue.integer("value").is_some() {
            require_total(clue, s, "Cage");
        }
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let label = clue.integer("value").map(|value| value.to_string());
        vec![Figure::Cage { cells: clue.cells.clone(), label }]
    }
}
