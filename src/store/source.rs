//! Loading a puzzle from a command's PUZZLE argument, or from what is pasted into the library.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::short_link::{Fetch, FetchError, ShortLinkServer};
use super::{Home, bundled};
use crate::formats::links::{self, LinkError, Pasted};
use crate::formats::native::{FileError, MAX_FILE_BYTES, is_puzzle_file, read_puzzle};
use crate::formats::text::{decode, printable, with_plain_lines};
use crate::puzzle::{Draft, Puzzle};
use crate::recognition;
use crate::rules::RuleError;
use crate::spelling::suggest;

/// The argument that stands for standard input.
pub const STDIN: &str = "-";

const LONGEST_NAME_SHOWN: usize = 200;

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Fetch(#[from] FetchError),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("{name} is larger than the limit of {} MiB", most >> 20)]
    TooLarge { name: String, most: usize },
    #[error("`{name}` is not a file, a bundled puzzle or a link{nearest}")]
    Unknown { name: String, nearest: String },
}

impl SourceError {
    /// The address whose reply a person can paste instead, when we could not fetch it.
    pub fn address_to_open(&self) -> Option<&str> {
        match self {
            Self::Fetch(FetchError::Offline { address, .. }) => Some(address),
            _ => None,
        }
    }
}

/// Loads a file, [`STDIN`], a bundled puzzle by its name, or pasted text: a link, a server's reply,
/// a plain grid or a whole puzzle file. It may wait for the network.
pub fn load(argument: &str) -> Result<Puzzle, SourceError> {
    load_with(argument, Fetch::IfNeeded)
}

/// Like [`load`], saying when a short link is fetched.
pub fn load_with(argument: &str, fetch: Fetch) -> Result<Puzzle, SourceError> {
    let (path, bundled) = (Path::new(argument), bundled::named(argument.trim()));
    if argument == STDIN || path.exists() && !(path.is_dir() && bundled.is_some()) {
        from_text(&read(argument)?, fetch)
    } else if let Some(puzzle) = bundled {
        Ok(puzzle.load()?)
    } else if argument.trim().contains('\n') || links::classify(argument) != Pasted::NotALink {
        from_text(
            &NamedText { name: "the pasted text".to_owned(), text: argument.to_owned() },
            fetch,
        )
    } else {
        let nearest = suggest(argument, bundled::all().map(|puzzle| puzzle.name));
        let name = printable(argument).chars().take(LONGEST_NAME_SHOWN).collect();
        Err(SourceError::Unknown { name, nearest })
    }
}

fn from_text(NamedText { name, text }: &NamedText, fetch: Fetch) -> Result<Puzzle, SourceError> {
    if links::classify(text) == Pasted::NotALink && is_ours(name, text) {
        return Ok(read_puzzle(text, name)?);
    }
    let draft = match recognition::import(text) {
        Err(LinkError::ShortId(id)) => resolve(&id, fetch)?,
        other => other?,
    };
    Ok(Puzzle::new(draft)?)
}

fn resolve(id: &str, fetch: Fetch) -> Result<Draft, FetchError> {
    ShortLinkServer::from_environment(Home::locate().cache_folder().join("links"))
        .resolve(id, fetch)
}

/// Whether a text that is no link or grid is best explained as a puzzle file.
fn is_ours(name: &str, text: &str) -> bool {
    let is_toml = Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
    let first_line = text.lines().map(str::trim).find(|it| !it.is_empty() && !it.starts_with('#'));
    let sets_a_key = |line: &str| line.split_whitespace().nth(1) == Some("=");
    is_toml || is_puzzle_file(text) || first_line.is_none_or(sets_a_key)
}

/// What a file holds, and what messages call it.
pub struct NamedText {
    pub name: String,
    pub text: String,
}

/// Reads a puzzle or position file, or [`STDIN`].
pub fn read(argument: &str) -> Result<NamedText, SourceError> {
    read_up_to(MAX_FILE_BYTES, argument)
}

/// Stops after `most` bytes, so that an endless file is refused too.
pub fn read_up_to(most: usize, argument: &str) -> Result<NamedText, SourceError> {
    let name = if argument == STDIN { "standard input" } else { argument }.to_owned();
    let (mut bytes, enough) = (Vec::new(), most as u64 + 1);
    let outcome = if argument == STDIN {
        io::stdin().take(enough).read_to_end(&mut bytes)
    } else {
        File::open(argument).and_then(|file| file.take(enough).read_to_end(&mut bytes))
    };
    match outcome {
        Ok(length) if length > most => Err(SourceError::TooLarge { name, most }),
        Ok(_) => Ok(NamedText { name, text: with_plain_lines(&decode(&bytes)) }),
        Err(cause) => Err(SourceError::Unreadable { name, cause }),
    }
}
