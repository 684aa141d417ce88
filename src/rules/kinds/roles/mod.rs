//! Chaconopia, invented by Mad-Tyas: a cell's role multiplies its digit.

mod basic;
mod bid;
mod description;
mod marks;
mod named;
mod offer;
mod special;
#[cfg(test)]
mod tests;

use self::basic::{Basic, RING_ROLES};
use self::description::RoleDescription;
use self::special::Special;
use crate::formula::Term;
use crate::grid::{CellMap, Grid};
use crate::rules::{Clue, ClueError, FieldType, Figure, Footprint, Kind, Needs, Rule, Statement};

pub fn kinds() -> Vec<Kind> {
    let roles = Kind::new("roles", "roles rule", Footprint::WholeGrid, Roles)
        .needs(Needs::Regions)
        .optional("special", FieldType::Name)
        .meaning("\"bishop\", \"politician\", or the name of a role of the file's own")
        .optional("condition", FieldType::Text)
        .meaning("for the file's own role, when the cell `c` qualifies, in the rule language")
        .optional("value", FieldType::Text)
        .meaning("for the file's own role, what `c` is then worth")
        .optional("text", FieldType::Text)
        .meaning("for the file's own role, the words for the rules panel");
    vec![roles, named::kind()]
}

struct Roles;

/// Each cell's role and value.
fn descriptions(clue: &Clue, s: &mut Statement) -> Result<CellMap<RoleDescription>, ClueError> {
    let shape = s.grid().shape;
    let basics = CellMap::from_fn(shape, |cell| Basic::new(s, cell));
    let bids = Special::of(clue)?.map(|special| special.bids(&basics, s)).transpose()?;
    Ok(CellMap::from_fn(shape, |cell| {
        RoleDescription::new(s, cell, basics[cell], bids.as_ref().map(|bids| bids[cell].clone()))
    }))
}

impl Rule for Roles {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        let values = "Chaconopia (rules by Mad-Tyas): a cell's value is its digit X times the \
            factor of its role. Its ring is the up to eight cells around it. It takes the most \
            valuable role that it qualifies for, and with none it is worth X.";
        let basic = [values].into_iter().chain(RING_ROLES.map(|role| role.text)).map(String::from);
        basic.chain(Special::of(clue).ok().flatten().map(Special::text)).collect()
    }

    fn values(&self, clue: &Clue, s: &mut Statement) -> Result<Option<CellMap<Term>>, ClueError> {
        let descriptions = descriptions(clue, s)?;
        for (cell, description) in descriptions.iter() {
            let description = description.clone();
            s.explain_value(cell, move |wanted, e| match wanted {
                Some(wanted) => description.obstacles(wanted, e),
                None => description.reasons(e),
            });
        }
        Ok(Some(descriptions.map(|description| description.value)))
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let descriptions = descriptions(clue, s)?;
        for cell in s.grid().cells().collect::<Vec<_>>() {
            let description = descriptions[cell].clone();
            if let Some(bid) = &description.bid {
                bid.require(s);
            }
            s.inspect(&[cell], move |e| description.lines(e));
        }
        marks::offer(&descriptions, Special::of(clue)?.as_ref().map(Special::name), s);
        Ok(())
    }

    fn figures(&self, _: &Clue) -> Vec<Figure> {
        Vec::new()
    }
}
