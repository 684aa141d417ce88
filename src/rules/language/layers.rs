//! Reads the `[layer.*]` tables, and `[unknown]`, which is short for hidden layers on cells.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use toml::Value;

use super::entry::{DefinitionEntries, DefinitionEntry, at_most};
use super::syntax::{Name, is_name};
use super::{Mistake, limits};
use crate::grid::{Layer, On, Purpose};

pub fn read(root: &DefinitionEntries) -> Result<BTreeMap<Name, Layer>, Mistake> {
    let mut layers = BTreeMap::new();
    for entry in at_most(root.table("unknown")?, limits::UNKNOWNS, "unknowns")? {
        vet_name(&entry, "an unknown")?;
        let layer = Layer::new(entry.key, On::Cells, read_range(&entry)?, Purpose::Hidden);
        layers.insert(entry.key.into(), layer);
    }
    for entry in at_most(root.table("layer")?, limits::UNKNOWNS, "layers")? {
        if layers.insert(entry.key.into(), read_layer(&entry)?).is_some() {
            return Err(entry.site.key().mistake(format!("`{}` is defined twice", entry.key)));
        }
    }
    Ok(layers)
}

fn read_layer(entry: &DefinitionEntry) -> Result<Layer, Mistake> {
    let advice = "a layer is a table with a name of its own, such as [layer.shaded]";
    let table = entry.table().map_err(|_| entry.site.key().mistake(advice))?;
    vet_name(entry, "a layer")?;
    table.allow("a layer", &["on", "values", "hidden"])?;
    let on = table.optional("on", |on| on.one_of(&On::NAMED))?.unwrap_or(On::Cells);
    let values = table.optional("values", read_range)?.unwrap_or(0..=1);
    let purpose = match table.optional("hidden", DefinitionEntry::flag)? {
        Some(true) => Purpose::Hidden,
        _ => Purpose::Answer,
    };
    Ok(Layer::new(entry.key, on, values, purpose))
}

fn vet_name(entry: &DefinitionEntry, what: &str) -> Result<(), Mistake> {
    if is_name(entry.key) && entry.key != "value" {
        return Ok(());
    }
    let advice = "name it with letters, figures and _, and not `value`";
    Err(entry.site.key().mistake(format!("this cannot name {what}; {advice}")))
}

fn read_range(entry: &DefinitionEntry) -> Result<RangeInclusive<i64>, Mistake> {
    let ends = entry.value.as_array().map(|ends| &ends[..]);
    let Some(&[Value::Integer(low), Value::Integer(high)]) = ends else {
        return Err(entry.must_be("its least and its greatest value, such as [0, 1]"));
    };
    let limit = limits::UNKNOWN_VALUES;
    if low > high {
        Err(entry.must_be("its least value first, then its greatest"))
    } else if high.abs_diff(low) >= limit {
        Err(entry.site.mistake(format!("this range is too large; the limit is {limit} values")))
    } else if low.unsigned_abs().max(high.unsigned_abs()) > limits::MAGNITUDE {
        Err(entry.site.mistake("integer overflow: the limit is 10^18"))
    } else {
        Ok(low..=high)
    }
}
