//! How well a table of links imports.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

#[derive(Debug, thiserror::Error)]
#[error("the table's first line names no `link` column")]
pub struct NoLinkColumn;

#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub links: usize,
}

impl Report {
    /// Imports every link of a tab-separated `table`, giving each search `timeout`. `draw` is
    /// handed each puzzle that opens, and `progress` the rows done and the rows in all.
    pub fn new(
        _table: &str,
        _timeout: Duration,
        _draw: impl Fn(&crate::puzzle::Puzzle),
        _progress: impl FnMut(usize, usize),
    ) -> Result<Self, NoLinkColumn> {
        Err(NoLinkColumn)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} links", self.links)
    }
}
