//! Mistakes in definitions, and where they lie.

use std::ops::Range;
use std::sync::Arc;

use crate::rules::{ClueError, CluePart};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Mistake {
    pub site: Site,
    pub message: String,
}

/// A place in a file's definitions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    /// The keys and list indexes that lead to it. A path that starts with `rule` has no index: it
    /// means the `[[rule]]` that the error is reported for.
    pub path: Arc<[String]>,
    pub part: SitePart,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SitePart {
    Key,
    Value,
    /// These bytes of a string.
    Text(Range<usize>),
}

impl Site {
    pub(in crate::rules) fn at(path: &[&str]) -> Self {
        Self { path: path.iter().map(|&key| key.to_owned()).collect(), part: SitePart::Value }
    }

    pub(super) fn child(&self, key: &str) -> Self {
        let path = self.path.iter().cloned().chain([key.to_owned()]).collect();
        Self { path, part: SitePart::Value }
    }

    pub(super) fn key(&self) -> Self {
        Self { path: Arc::clone(&self.path), part: SitePart::Key }
    }

    pub(super) fn bytes(&self, bytes: Range<usize>) -> Self {
        Self { path: Arc::clone(&self.path), part: SitePart::Text(bytes) }
    }

    pub(super) fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake { site: self.clone(), message: message.into() }
    }
}

impl Mistake {
    /// Names the kind or function that was being read or unrolled.
    pub(super) fn in_definition(self, name: &str) -> Self {
        Self { message: format!("in `{name}`: {}", self.message), ..self }
    }
}

impl From<Mistake> for ClueError {
    fn from(mistake: Mistake) -> Self {
        CluePart::Expression(mistake.site).error(mistake.message)
    }
}
