//! What the library lists, under which heading, and what a filter leaves of it.

use std::sync::Arc;

use itertools::Itertools;

use crate::coach::generate::RuleSet;
use crate::coach::hint::tutorial::Tutorial;
use crate::english::{capitalised, counted};
use crate::formats::native::read_puzzle;
use crate::game::Game;
use crate::rules::Registry;
use crate::store::{GameProgress, LibraryEntry, OwnEntry, source};
use crate::ui::widgets::clock;

/// The headings of the library, in the order that they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    InProgress,
    Own,
    Tutorials,
    New,
    Solved,
}

impl Shelf {
    pub fn title(self) -> &'static str {
        match self {
            Self::InProgress => "In progress",
            Self::Own => "Your puzzles",
            Self::Tutorials => "Tutorials",
            Self::New => "Not started",
            Self::Solved => "Solved",
        }
    }
}

#[derive(Clone, Debug)]
pub enum BookSource {
    Stored(LibraryEntry),
    Own(OwnEntry),
    /// A tutorial, with its saved game once that is begun.
    Tutorial(Tutorial, Option<LibraryEntry>),
}

impl BookSource {
    pub fn entry(&self) -> Option<&LibraryEntry> {
        match self {
            Self::Stored(entry) => Some(entry),
            Self::Own(_) => None,
            Self::Tutorial(_, entry) => entry.as_ref(),
        }
    }

    /// The game as it stands, without opening it for play.
    pub fn game(&self) -> Result<Game, String> {
        let puzzle = match self {
            Self::Stored(entry) | Self::Tutorial(_, Some(entry)) => {
                return entry.game().map_err(|error| error.to_string());
            }
            Self::Own(own) => source::load(&own.place.to_string_lossy()),
            Self::Tutorial(tutorial, None) => {
                read_puzzle(tutorial.puzzle, tutorial.name).map_err(Into::into)
            }
        };
        puzzle.map(|puzzle| Game::new(Arc::new(puzzle))).map_err(|error| error.to_string())
    }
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
    /// A line on its rules or its idea. This and `details` are shown while the book is chosen.
    pub summary: String,
    pub details: String,
    pub source: BookSource,
}

impl Book {
    /// A book for each entry and each tutorial, by shelf. A tutorial's save gets none of its own.
    pub fn all(
        mut entries: Vec<LibraryEntry>,
        own: Vec<OwnEntry>,
        tutorials: Vec<Tutorial>,
    ) -> Vec<Self> {
        let mut books = own.into_iter().map(Self::of_own).collect_vec();
        for tutorial in tutorials {
            let origin = Some(tutorial.origin());
            let saves = entries.extract_if(.., |entry| entry.origin == origin);
            let latest = saves.max_by_key(|entry| entry.progress.map(|progress| progress.played));
            books.push(Self::of_tutorial(tutorial, latest.filter(|it| it.progress.is_some())));
        }
        books.extend(entries.into_iter().map(Self::of_entry));
        books.sort_by_key(|book| book.shelf);
        books
    }

    pub fn is_solved(&self) -> bool {
        self.source.entry().and_then(|entry| entry.progress?.solved_in).is_some()
    }

    /// Whether every word typed is found in the row, its details or its heading, or in a name
    /// that files and commands have for its rules.
    pub fn matches(&self, filter: &str) -> bool {
        let Self { title, size, rules, grade, details, .. } = self;
        let names = match &self.source {
            BookSource::Stored(LibraryEntry { tags, bundled, .. }) => {
                format!("{} {}", tags.join(" "), bundled.map_or("", |puzzle| puzzle.rules))
            }
            BookSource::Own(_) => String::new(),
            BookSource::Tutorial(tutorial, _) => tutorial.name.to_owned(),
        };
        let text = [title, size, rules, grade, details, &names, self.shelf.title()].join(" ");
        let text = text.to_lowercase();
        filter.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }

    fn of_entry(entry: LibraryEntry) -> Self {
        let (shelf, progress) = match entry.progress {
            None => (Shelf::New, String::new()),
            Some(GameProgress { solved_in: Some(time), .. }) => {
                (Shelf::Solved, format!("✓ {}", clock(time)))
            }
            Some(GameProgress { filled, cells, time, .. }) => {
                (Shelf::InProgress, format!("{filled}/{cells}  {}", clock(time)))
            }
        };
        let set = rule_set(&entry);
        let is_news = |tag: &&String| {
            *tag != "chaos" && set.is_none_or(|set| set.name != *tag || !set.is_told_by(tag))
        };
        let kinds = entry.tags.iter().filter(is_news).map(|tag| noun(tag)).join(", ");
        let size = entry.shape.map_or_else(String::new, |it| format!("{}x{}", it.width, it.height));
        let grade = entry.bundled.map_or_else(String::new, |puzzle| puzzle.grade.to_string());
        let author = entry.author.as_ref().map_or_else(String::new, |name| format!("by {name}"));
        let origin = entry.origin.clone().unwrap_or_default();
        let (rules, summary, kinds) = match set {
            Some(set) => (set.title.to_owned(), format!("{}: {}.", set.title, set.summary), kinds),
            None => (capitalised(&kinds), capitalised(&kinds), String::new()),
        };
        let summary = entry.bundled.and_then(|puzzle| puzzle.idea).map_or(summary, str::to_owned);
        let details = [&size, &grade, &author, &kinds, &origin];
        let details = details.into_iter().filter(|part| !part.is_empty()).join(" · ");
        let (title, source) = (entry.title.clone(), BookSource::Stored(entry));
        Self { shelf, title, size, rules, grade, progress, summary, details, source }
    }

    fn of_own(own: OwnEntry) -> Self {
        Self {
            shelf: Shelf::Own,
            title: own.title.clone(),
            size: own.size.map(|size| format!("{size}x{size}")).unwrap_or_default(),
            rules: String::new(),
            grade: String::new(),
            progress: String::new(),
            summary: "A puzzle of your own. It opens in the editor, and can be played from there."
                .to_owned(),
            details: own.file.as_ref().unwrap_or(&own.place).display().to_string(),
            source: BookSource::Own(own),
        }
    }

    fn of_tutorial(tutorial: Tutorial, save: Option<LibraryEntry>) -> Self {
        let lessons = counted(tutorial.lessons.len(), "lesson");
        let progress = match save.as_ref().and_then(|entry| entry.progress) {
            None => lessons.clone(),
            Some(GameProgress { solved_in: None, .. }) => "begun".to_owned(),
            Some(_) => "✓ done".to_owned(),
        };
        Self {
            shelf: Shelf::Tutorials,
            title: tutorial.title.clone(),
            size: String::new(),
            rules: String::new(),
            grade: String::new(),
            progress,
            summary: tutorial.summary.clone(),
            details: format!("A guided solve in {lessons}"),
            source: BookSource::Tutorial(tutorial, save),
        }
    }
}

/// The rule set that a bundled puzzle is listed under. For any other puzzle, it is guessed from the
/// kinds of rule.
fn rule_set(entry: &LibraryEntry) -> Option<&'static RuleSet> {
    let is_told = |set: &&RuleSet| entry.tags.iter().any(|tag| set.is_told_by(tag));
    let chaos = || RuleSet::named(entry.tags.iter().find(|tag| *tag == "chaos")?).ok();
    match entry.bundled {
        Some(puzzle) => RuleSet::named(puzzle.rules).ok(),
        None => RuleSet::all().iter().find(is_told).or_else(chaos),
    }
}

/// What players call a kind of rule. For a kind that is not built in, its name is used.
fn noun(kind: &str) -> String {
    Registry::built_in().get(kind).map_or_else(|_| kind.replace('-', " "), |kind| kind.noun.clone())
}
