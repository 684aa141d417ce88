//! The special role, which one cell in each region takes: the one that gains most by it.

use std::sync::Arc;

use super::basic::{Basic, RING_ROLES};
use super::bid::{Bid, is_chosen};
use super::offer::{bishop, own_offers, politician};
use crate::english::capitalised;
use crate::grid::CellMap;
use crate::rules::{Clue, ClueError, CluePart, Statement};
use crate::spelling::suggest;

pub const BUILT_IN: [&str; 2] = ["bishop", "politician"];

pub enum Special<'a> {
    Bishop,
    Politician,
    /// A file's own, with its condition and value in the rule language.
    Own {
        name: &'a str,
        condition: &'a str,
        value: &'a str,
        text: Option<&'a str>,
    },
}

impl<'a> Special<'a> {
    pub fn of(clue: &'a Clue) -> Result<Option<Self>, ClueError> {
        let refuse =
            |field: &str, message: String| Err(CluePart::Field(field.into()).error(message));
        let name = clue.text("special");
        let own_field =
            ["value", "condition", "text"].into_iter().find(|&f| clue.text(f).is_some());
        let is_taken = |name: &str| {
            name == "none" || RING_ROLES.iter().any(|role| role.title.eq_ignore_ascii_case(name))
        };
        match (name, own_field, clue.text("value")) {
            (None, None, _) => Ok(None),
            (None, Some(field), _) => {
                refuse(field, format!("`{field}` needs a role named in `special`"))
            }
            (Some("bishop"), None, _) => Ok(Some(Self::Bishop)),
            (Some("politician"), None, _) => Ok(Some(Self::Politician)),
            (Some(name), None, _) => {
                let choices = "\"bishop\", \"politician\", or a role with a `value` of its own";
                refuse("special", format!("`special` must be {choices}{}", suggest(name, BUILT_IN)))
            }
            (_, Some(field), None) => {
                refuse(field, "a role of the file's own needs `value`".into())
            }
            (Some(name), ..) if is_taken(name) || !is_plain_name(name) => {
                refuse("special", "a role needs a new name of up to 20 letters".into())
            }
            (Some(name), _, Some(value)) => {
                let (condition, text) =
                    (clue.text("condition").unwrap_or("True"), clue.text("text"));
                Ok(Some(Self::Own { name, condition, value, text }))
            }
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Bishop => "bishop",
            Self::Politician => "politician",
            Self::Own { name, .. } => name,
        }
    }

    pub fn text(self) -> String {
        let title = capitalised(self.name());
        let role = match self {
            Self::Bishop => {
                "Bishop, 5X: itself and the cells of its region that it sees along the \
                four diagonals number at least X; another region blocks the view."
                    .to_owned()
            }
            Self::Politician => {
                "Politician, (1+k)X: any cell qualifies. From it, a run of its own \
                region may lead in each of the four directions; k counts those whose digits, its \
                own left out, total at least X."
                    .to_owned()
            }
            Self::Own { text: Some(text), .. } => format!("{title}: {}", text.trim()),
            Self::Own { condition, value, .. } => {
                format!("{title}: a cell c qualifies if {condition}, and is then worth {value}.")
            }
        };
        format!(
            "{role} Each region has exactly one {title}: of its cells that qualify, the one whose \
             value gains most by it. Among tied cells, any that suits the clues will do."
        )
    }

    /// Sets up the election.
    pub fn bids(
        self,
        basics: &CellMap<Basic>,
        s: &mut Statement,
    ) -> Result<CellMap<Bid>, ClueError> {
        let (name, shape) = (self.name(), basics.shape());
        if s.layer_named(name).is_some_and(|id| s.election(id).is_none()) {
            let message = format!("`{name}` names both the special role and an unknown");
            return Err(CluePart::Field("special".into()).error(message));
        }
        let offers = match self {
            Self::Bishop => CellMap::from_fn(shape, |cell| bishop(s, cell)),
            Self::Politician => CellMap::from_fn(shape, |cell| politician(s, cell)),
            Self::Own { condition, value, .. } => own_offers(condition, value, basics, s)?,
        };
        let entrants = CellMap::from_fn(shape, |cell| offers[cell].entrant(s, cell, basics[cell]));
        let (election, title) = (s.elect(name, entrants), Arc::from(capitalised(name)));
        Ok(CellMap::from_fn(shape, |cell| {
            let is_chosen = is_chosen(s, election, cell);
            Bid { cell, title: Arc::clone(&title), election, offer: offers[cell], is_chosen }
        }))
    }
}

fn is_plain_name(name: &str) -> bool {
    (1..=20).contains(&name.chars().count())
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'))
}
