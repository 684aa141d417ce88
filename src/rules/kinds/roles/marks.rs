//! The layers on which a player marks a cell's role or its value.

use super::basic::RING_ROLES;
use super::description::RoleDescription;
use super::named::predicate;
use crate::formula::{Evaluation, Values};
use crate::grid::{Cell, CellMap, Layer, On, Purpose};
use crate::rules::Statement;

/// The special role's number on the `role` layer. Each basic role is numbered by its factor.
const SPECIAL: i64 = 5;

pub fn offer(descriptions: &CellMap<RoleDescription>, special: Option<&str>, s: &mut Statement) {
    let cells: Vec<Cell> = s.grid().cells().collect();
    offer_roles(&cells, descriptions, special, s);
    offer_values(&cells, descriptions, s);
}

fn offer_roles(
    cells: &[Cell],
    descriptions: &CellMap<RoleDescription>,
    special: Option<&str>,
    s: &mut Statement,
) {
    let basic = ["none"].into_iter().chain(RING_ROLES.map(|role| role.title));
    let value_names: Vec<String> = basic.chain(special).map(str::to_lowercase).collect();
    let layer = Layer::new("role", On::Cells, 1..=value_names.len() as i64, Purpose::Derived);
    let id = s.declare(Layer { value_names, ..layer });
    for &cell in cells {
        let description = descriptions[cell].clone();
        let role = match &description.bid {
            Some(bid) => s.either(bid.is_chosen, SPECIAL, description.basic.factor),
            None => description.basic.factor,
        };
        s.check_mark(id, cell, role, move |marked: i64, e: &Evaluation| {
            let why = match &description.bid {
                Some(bid) if marked == SPECIAL => bid.obstacle(e),
                _ => {
                    description.basic.objection(marked, e).unwrap_or_else(|| description.reasons(e))
                }
            };
            let name = e.formula().layer(id).value_name(marked).unwrap_or_default();
            format!("{cell} is marked to {}, but {why}", predicate(name))
        });
    }
}

fn offer_values(cells: &[Cell], descriptions: &CellMap<RoleDescription>, s: &mut Statement) {
    let ranges = cells.iter().map(|&cell| s.range(descriptions[cell].value));
    let Some(range) = ranges.reduce(Values::union) else { return };
    let id =
        s.declare(Layer::new("value", On::Cells, range.low()..=range.high(), Purpose::Derived));
    for &cell in cells {
        let description = descriptions[cell].clone();
        s.check_mark(id, cell, description.value, move |marked: i64, e: &Evaluation| {
            let worth = e.values(description.value);
            let why = worth.single().map(|_| format!(" ({})", description.reasons(e)));
            let (worth, why) = (worth.against(Values::only(marked)), why.unwrap_or_default());
            format!("{cell} is worth {worth}{why}, but it is marked as worth {marked}")
        });
    }
}
