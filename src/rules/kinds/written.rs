//! What `assets/kinds` holds: the kinds that are written in the rule language, and every kind's
//! `[recognised.NAME]` table.
//!
//! A kind's table is that of a puzzle file, with more keys so that a clue is vetted as strictly as
//! any other: `shape`, `needs`, and `required` and `optional` for whole-number fields and their
//! meanings.

use std::collections::BTreeMap;
use std::error::Error;

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use serde::Deserialize;

use crate::rules::{Clue, Field, FieldType, Footprint, Kind, Needs, Sketcher, language};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/kinds");

#[derive(Deserialize)]
struct File {
    #[serde(default)]
    kind: BTreeMap<String, Schema>,
    #[serde(default)]
    recognised: BTreeMap<String, toml::Table>,
}

#[derive(Deserialize)]
struct Schema {
    shape: Footprint,
    #[serde(default)]
    needs: Needs,
    #[serde(default)]
    required: BTreeMap<String, String>,
    #[serde(default)]
    optional: BTreeMap<String, String>,
}

/// `kinds`, which are written in Rust, followed by the kinds in `assets/kinds`.
pub fn added_to(mut kinds: Vec<Kind>) -> Vec<Kind> {
    for file in FILES.files().sorted_by_key(|file| file.path()) {
        read(file.contents_utf8().unwrap_or_default(), &mut kinds)
            .unwrap_or_else(|error| panic!("{}: {error}", file.path().display()));
    }
    kinds
}

fn read(text: &str, kinds: &mut Vec<Kind>) -> Result<(), Box<dyn Error>> {
    let mut tables: toml::Table = text.parse()?;
    let File { kind: schemas, recognised } = tables.clone().try_into()?;
    tables.remove("recognised");
    for name in schemas.keys() {
        if let Some(table) = tables["kind"][name].as_table_mut() {
            table.retain(|key, _| !["shape", "needs", "required", "optional"].contains(&key));
        }
    }
    let vetted = |kind: Kind| {
        let Schema { shape, needs, required, optional } = &schemas[&kind.name];
        let kind = Kind { footprint: *shape, needs: *needs, open_fields: false, ..kind }
            .invented(with_any_number);
        let kind = required.iter().fold(kind, |kind, (name, meaning)| {
            kind.required(name, FieldType::Integer).meaning(meaning)
        });
        optional.iter().fold(kind, |kind, (name, meaning)| {
            kind.optional(name, FieldType::Integer).meaning(meaning)
        })
    };
    kinds.extend(language::kinds_in(tables)?.into_iter().map(vetted));
    for (name, table) in recognised {
        let kind = kinds.iter_mut().find(|kind| kind.name == name);
        kind.ok_or_else(|| format!("there is no kind `{name}` to recognise"))?.recognition = table;
    }
    Ok(())
}

/// One clue, or if the kind has a required field, a copy with each of 1 to 45 in that field.
fn with_any_number(sketcher: &mut Sketcher) -> Vec<Clue> {
    let bare = sketcher.bare();
    let Some(field) = sketcher.kind.fields.iter().find(|it| it.required) else { return vec![bare] };
    (1..=45).map(|number| bare.clone().with(&field.name, Field::Integer(number))).collect()
}
