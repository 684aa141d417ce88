//! What the library lists, under which heading, and what a filter leaves of it.

use itertools::Itertools;

use crate::coach::hint::tutorial::Tutorial;
use crate::english::counted;
use crate::store::{Entry, Progress};
use crate::ui::widgets::clock;

/// In the order that they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    InProgress,
    Tutorials,
    New,
    Solved,
}

impl Shelf {
    pub fn title(self) -> &'static str {
        match self {
            Self::InProgress => "In progress",
            Self::Tutorials => "Tutorials",
            Self::New => "Not started",
            Self::Solved => "Solved",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Source {
    Stored(Entry),
    Tutorial(Tutorial),
}

/// One row of the library.
#[derive(Clone, Debug)]
pub struct Book {
    pub shelf: Shelf,
    pub title: String,
    pub size: String,
    pub rules: String,
    pub grade: String,
    pub progress: String,
    /// Shown while it is chosen.
    pub details: String,
    pub source: Source,
}

impl Book {
    /// Whether every word typed is found somewhere in the row, its details or its heading.
    pub fn matches(&self, filter: &str) -> bool {
        let Self { title, size, rules, grade, details, .. } = self;
        let text = format!("{title} {size} {rules} {grade} {details} {}", self.shelf.title());
        let text = text.to_lowercase();
        filter.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

impl From<Entry> for Book {
    fn from(entry: Entry) -> Self {
        let (shelf, progress) = match entry.progress {
            None => (Shelf::New, String::new()),
            Some(Progress { solved_in: Some(time), .. }) => {
                (Shelf::Solved, format!("✓ {}", clock(time)))
            }
            Some(Progress { filled, cells, time, .. }) => {
                (Shelf::InProgress, format!("{filled}/{cells}  {}", clock(time)))
            }
        };
        let kinds = entry.tags.join(", ");
        let rules = entry.bundled.map_or(kinds.clone(), |puzzle| puzzle.rules.to_owned());
        let author = entry.author.as_ref().map(|author| format!("by {author}"));
        let details = [author, entry.origin.clone(), Some(kinds)];
        Self {
            shelf,
            title: entry.title.clone(),
            size: entry.shape.map_or_else(String::new, |it| format!("{}x{}", it.width, it.height)),
            rules,
            grade: entry.bundled.map_or_else(String::new, |puzzle| puzzle.grade.to_string()),
            progress,
            details: details.into_iter().flatten().filter(|part| !part.is_empty()).join(" · "),
            source: Source::Stored(entry),
        }
    }
}

impl From<Tutorial> for Book {
    fn from(tutorial: Tutorial) -> Self {
        Self {
            shelf: Shelf::Tutorials,
            title: tutorial.title.clone(),
            size: String::new(),
            rules: tutorial.name.to_owned(),
            grade: String::new(),
            progress: counted(tutorial.lessons.len(), "lesson"),
            details: tutorial.summary.clone(),
            source: Source::Tutorial(tutorial),
        }
    }
}
