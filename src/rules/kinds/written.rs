//! The kinds that are written in the rule language, in `assets/kinds`.
//!
//! Their tables are those of a puzzle file, with two more keys so that a clue is vetted as strictly
//! as any other: `shape`, and `optional` for whole-number fields and their meanings.

use std::collections::BTreeMap;
use std::error::Error;

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use serde::Deserialize;

use crate::rules::{FieldType, Footprint, Kind, language};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/kinds");

#[derive(Deserialize)]
struct File {
    kind: BTreeMap<String, Schema>,
}

#[derive(Deserialize)]
struct Schema {
    shape: Footprint,
    #[serde(default)]
    optional: BTreeMap<String, String>,
}

pub fn kinds() -> Vec<Kind> {
    let read = |file: &include_dir::File| {
        kinds_in(file.contents_utf8().unwrap_or_default())
            .unwrap_or_else(|error| panic!("{}: {error}", file.path().display()))
    };
    FILES.files().sorted_by_key(|file| file.path()).flat_map(read).collect()
}

fn kinds_in(text: &str) -> Result<Vec<Kind>, Box<dyn Error>> {
    let mut tables: toml::Table = text.parse()?;
    let schemas = tables.clone().try_into::<File>()?.kind;
    for name in schemas.keys() {
        if let Some(table) = tables["kind"][name].as_table_mut() {
            table.retain(|key, _| !["shape", "optional"].contains(&key));
        }
    }
    let vetted = |kind: Kind| {
        let Schema { shape, optional } = &schemas[&kind.name];
        let kind = Kind { footprint: *shape, open_fields: false, ..kind };
        optional.iter().fold(kind, |kind, (name, meaning)| {
            kind.optional(name, FieldType::Integer).meaning(meaning)
        })
    };
    Ok(language::kinds_in(tables)?.into_iter().map(vetted).collect())
}
