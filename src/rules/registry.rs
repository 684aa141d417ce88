//! The kinds that a puzzle may use, by name.

use std::sync::{Arc, LazyLock};

use super::{ClueError, CluePart, Kind, kinds};
use crate::spelling::suggest;

#[derive(Clone, Debug)]
pub struct Registry {
    kinds: Vec<Arc<Kind>>,
}

impl Registry {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Registry> =
            LazyLock::new(|| Registry { kinds: kinds::all().into_iter().map(Arc::new).collect() });
        &BUILT_IN
    }

    /// These kinds and a puzzle's own, which take precedence: a file must keep its meaning when a
    /// later release adds a kind of the same name.
    pub fn with(&self, own: impl IntoIterator<Item = Arc<Kind>>) -> Self {
        Self { kinds: own.into_iter().chain(self.kinds.iter().cloned()).collect() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.kinds.iter()
    }

    pub fn get(&self, name: &str) -> Result<&Arc<Kind>, ClueError> {
        self.iter().find(|kind| kind.name == name).ok_or_else(|| {
            let nearest = suggest(name, self.iter().map(|kind| kind.name.as_str()));
            CluePart::Kind.error(format!("there is no kind `{name}`{nearest}"))
        })
    }
}
