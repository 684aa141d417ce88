//! One requirement made of several checks.

use crate::formula::{Evaluation, Truth};
use crate::grid::Cell;
use crate::rules::{Clue, Complaint, Statement};

/// Many rules have consequences that a person sees at once, such as a thermometer with no room.
/// Stating them beside the rule shows a conflict early and helps the solver. One mistake may then
/// break several checks, so only the first is reported: add the plainest first.
#[derive(Default)]
pub struct Checks(Vec<Check>);

struct Check {
    holds: Truth,
    cells: Vec<Cell>,
    wording: Box<dyn Fn(&Evaluation) -> String + Send + Sync>,
}

impl Checks {
    pub fn add(
        &mut self,
        holds: Truth,
        cells: &[Cell],
        wording: impl Fn(&Evaluation) -> String + Send + Sync + 'static,
    ) {
        if holds != Truth::TRUE {
            self.0.push(Check { holds, cells: cells.to_vec(), wording: Box::new(wording) });
        }
    }

    pub fn require(self, clue: &Clue, s: &mut Statement) {
        let (holds, name) = (s.all(self.0.iter().map(|check| check.holds)), clue.to_string());
        s.require(holds, &clue.cells, move |e| {
            match self.0.iter().find(|check| e.truth(check.holds) == Some(false)) {
                Some(check) => Complaint::at(check.cells.clone(), (check.wording)(e)),
                None => format!("nothing can satisfy {name}").into(),
            }
        });
    }
}
