//! Common rules that are not in the catalogue, written in the rule language.

use std::sync::{Arc, LazyLock};

use crate::rules::language::Definitions;
use crate::rules::{Clue, Kind};

static EXTRAS: LazyLock<Definitions> = LazyLock::new(|| {
    let tables = include_str!("extras.toml").parse().expect("a test reads it");
    Definitions::new(tables).expect("a test reads it")
});

pub fn kind(name: &str) -> Option<Arc<Kind>> {
    EXTRAS.kinds().find(|kind| kind.name == name)
}

/// What a puzzle with these clues has to define.
pub fn definitions_for(clues: &[Clue]) -> Definitions {
    let kinds = EXTRAS.tables()["kind"].as_table().into_iter().flatten();
    let used = kinds.filter(|(name, _)| clues.iter().any(|clue| clue.kind.name == **name));
    let used: toml::Table = used.map(|(name, kind)| (name.clone(), kind.clone())).collect();
    if used.is_empty() {
        return Definitions::default();
    }
    let tables = toml::Table::from_iter([("kind".to_owned(), used.into())]);
    Definitions::new(tables).expect("the kinds do not depend on each other")
}
