//! The `[define]`, `[unknown]`, `[layer.*]` and `[kind.*]` tables. The rule language checks what
//! they hold.

use itertools::Itertools;
use toml::Value;
use toml::de::DeValue;

use super::document::{TomlItem, TomlTable};
use super::error::Flaw;
use super::writer::{TomlWriter, key, list, quoted};
use crate::rules::language::{Definitions, Mistake, Site, SitePart};

pub(super) const KEYS: [&str; 4] = Definitions::KEYS;

pub(super) fn read(root: TomlTable) -> Result<Definitions, Flaw> {
    parse(read_tables(root)?, root)
}

pub(super) fn read_tables(root: TomlTable) -> Result<toml::Table, Flaw> {
    let present = KEYS.into_iter().filter_map(|key| Some((key, root.get(key)?)));
    present.map(|(key, item)| Ok((key.to_owned(), read_value(item)?))).collect()
}

/// Parses `tables`. `root` is the file that they came from, for locating any mistake.
pub(super) fn parse(tables: toml::Table, root: TomlTable) -> Result<Definitions, Flaw> {
    Definitions::new(tables).map_err(|Mistake { site, message }| locate(root, root, &site, message))
}

fn read_value(item: TomlItem) -> Result<Value, Flaw> {
    match item.value() {
        DeValue::Integer(_) => item.integer().map(Value::Integer),
        DeValue::Boolean(flag) => Ok(Value::Boolean(*flag)),
        DeValue::Array(_) => item.each(read_value).map(Value::Array),
        DeValue::Table(_) => {
            let entry = |item: TomlItem| Ok((item.key.to_owned(), read_value(item)?));
            item.table()?.items().map(entry).try_collect().map(Value::Table)
        }
        _ => item.text().map(Value::from),
    }
}

/// Points at a site in the file's definitions, or in the `rule` that is at fault.
pub(super) fn locate(root: TomlTable, rule: TomlTable, site: &Site, message: String) -> Flaw {
    let item = match &site.path[..] {
        [first, path @ ..] if first == "rule" => find(rule, path),
        path => find(root, path),
    };
    match (item, &site.part) {
        (Some(item), SitePart::Key) => item.key_flaw(message),
        (Some(item), SitePart::Text(bytes)) if item.value().is_str() => {
            item.flaw_in_text(bytes.clone(), message)
        }
        (Some(item), _) => item.flaw(message),
        (None, _) => rule.flaw(message),
    }
}

fn find<'a>(table: TomlTable<'a>, path: &[String]) -> Option<TomlItem<'a>> {
    let (first, rest) = path.split_first()?;
    rest.iter().try_fold(table.get(first)?, |item, step| match item.table() {
        Ok(table) => table.items().find(|item| item.key == step),
        Err(_) => item.list().ok()?.get(step.parse::<usize>().ok()?).copied(),
    })
}

pub(super) fn write(definitions: &Definitions, out: &mut TomlWriter) {
    let mut write_table = |header: String, table: &Value| {
        out.table(&format!("[{header}]"));
        entries(table).for_each(|(name, value)| out.value(name, write_value(value)));
    };
    for (name, table) in KEYS.iter().filter_map(|&key| Some((key, definitions.tables().get(key)?)))
    {
        match name {
            "kind" | "layer" => entries(table)
                .for_each(|(k, inner)| write_table(format!("{name}.{}", key(k)), inner)),
            _ => write_table(name.to_owned(), table),
        }
    }
}

fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_table().into_iter().flatten()
}

fn write_value(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Array(values) => list(values.iter().map(write_value)),
        Value::Table(_) => {
            let entry =
                |(name, value): (&String, _)| format!("{} = {}", key(name), write_value(value));
            format!("{{ {} }}", entries(value).map(entry).join(", "))
        }
        _ => value.to_string(),
    }
}
