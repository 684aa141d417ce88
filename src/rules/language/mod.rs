//! The language in which a puzzle file defines rules of its own.

use std::ops::Range;
use std::sync::Arc;

use super::Kind;

/// A puzzle's `[define]`, `[unknown]` and `[kind.*]` tables.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    tables: toml::Table,
    kinds: Vec<Arc<Kind>>,
}

impl Definitions {
    pub const KEYS: [&str; 3] = ["define", "unknown", "kind"];

    pub fn new(tables: toml::Table) -> Result<Self, Mistake> {
        Ok(Self { tables, kinds: Vec::new() })
    }

    /// The tables as the file held them.
    pub fn tables(&self) -> &toml::Table {
        &self.tables
    }

    pub fn kinds(&self) -> impl Iterator<Item = Arc<Kind>> {
        self.kinds.iter().cloned()
    }
}

/// A place in a file's definitions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    /// The keys and list indexes that lead to it. Under `rule`, the rule at fault is understood.
    pub path: Vec<String>,
    pub part: Part,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Key,
    Value,
    /// These bytes of a string.
    Text(Range<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Mistake {
    pub site: Site,
    pub message: String,
}
