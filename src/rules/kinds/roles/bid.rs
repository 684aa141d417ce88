//! The contest for a region's special role, and why a cell loses it.

use std::sync::Arc;

use super::offer::{Grounds, RoleOffer};
use crate::english::counted;
use crate::formula::{Candidacy, Evaluation, Formula, LayerId, Truth, Values};
use crate::grid::Cell;
use crate::rules::Statement;

/// A cell's part in the election of its region's special cell.
#[derive(Clone)]
pub struct Bid {
    pub cell: Cell,
    pub title: Arc<str>,
    pub election: LayerId,
    pub offer: RoleOffer,
    pub is_chosen: Truth,
}

pub fn is_chosen(f: &mut Formula, election: LayerId, cell: Cell) -> Truth {
    let chosen = f.layer_at(election, cell);
    f.equal(chosen, 1)
}

impl Bid {
    /// What `cell`, this one or a rival, would gain by the role.
    pub fn gain(&self, cell: Cell, e: &Evaluation) -> Values {
        let candidates = e.formula().election(self.election);
        e.values(candidates.expect("the layer is an election")[cell].merit)
    }

    pub fn candidacy(&self, e: &Evaluation) -> Candidacy {
        e.candidacy(self.election, self.cell)
    }

    pub fn mark(&self, e: &Evaluation) -> Option<i64> {
        e.mark(self.election, self.cell)
    }

    /// Why the cell does not have the role, as a clause about "it".
    pub fn obstacle(&self, e: &Evaluation) -> String {
        self.obstacle_with(e, |digit| format!(", and needs {digit}"))
    }

    /// [`Self::obstacle`] without naming the digit, so that a hint can say it once for many digits.
    pub fn brief_obstacle(&self, e: &Evaluation) -> String {
        self.obstacle_with(e, |_| String::new())
    }

    fn obstacle_with(&self, e: &Evaluation, need: fn(i64) -> String) -> String {
        match (self.candidacy(e), self.offer.grounds) {
            (Candidacy::Beaten(rival), _) => {
                let (own, other) = (self.gain(self.cell, e), self.gain(rival, e));
                format!("it would gain {} and {rival} {}", own.against(other), other.against(own))
            }
            (Candidacy::Taken(rival), _) => format!("{rival}, in the same region, is"),
            (Candidacy::Contending, _) => "it is marked as not".to_owned(),
            (Candidacy::Ineligible, Grounds::CellsSeen(seen)) => {
                let (seen, digit) = (e.values(seen), Values::of_digits(e.candidates(self.cell)));
                match digit.filter(|digit| digit.low() > seen.high()) {
                    Some(digit) => {
                        let cells = counted(seen.against(digit), "cell");
                        format!("it sees {cells}, itself included{}", need(digit.low()))
                    }
                    None => "no region has room for it to see so many cells".to_owned(),
                }
            }
            (Candidacy::Ineligible, _) => "it does not meet the role's condition".to_owned(),
        }
    }

    pub fn require(&self, s: &mut Statement) {
        let (bid, cell) = (self.clone(), self.cell);
        let holds = s.elects(self.election, cell);
        s.require(holds, &[cell], move |e| bid.complaint(e));
        if let Grounds::Expressions(raises) = self.offer.grounds {
            let message = format!("the {} role cannot be worked out for {cell}", self.title);
            s.require(!raises, &[cell], move |_| message.clone());
        }
    }

    fn complaint(&self, e: &Evaluation) -> String {
        let Self { cell, title, election, .. } = self;
        if self.mark(e) == Some(1) {
            return format!("{cell} cannot be the {title}: {}", self.obstacle(e));
        }
        let region = e.fragments().of(*cell);
        let is_passed_over = |&&mate: &&Cell| e.candidacy(*election, mate) == Candidacy::Contending;
        let passed_over = region.iter().find(is_passed_over);
        let unless =
            passed_over.map_or(String::new(), |mate| format!(", as {mate} is marked as not"));
        format!("no cell of {}'s region can be its {title}{unless}", region[0])
    }
}
