//! A save file: a banner with the format's version, a label, the puzzle, then one move a line.
//!
//! Each line after the banner is a checksum and some JSON, so damage costs only the lines it hits.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::SaveError;
use super::label::Label;
use super::record::{Record, SaveSummary};
use crate::formats::native::{read_puzzle_up_to, write_puzzle};
use crate::formats::text::printable;
use crate::game::{Game, Played};
use crate::puzzle::Puzzle;
use crate::threads::side_by_side;

/// In every version of the format, a save starts with this and the version's number.
const BANNER: &str = "nonomino game, format ";
pub(super) const FORMAT: u64 = 2;

const CHECKSUM_WIDTH: usize = 8;
/// The largest that a save may be: about three million moves.
pub(super) const MAX_BYTES: usize = 256 << 20;
/// How much of either end of a save a listing reads at most.
const MAX_GLANCE: u64 = 1 << 20;

/// The lines that a save starts with.
pub(super) fn head(label: &Label, puzzle: &Puzzle) -> Vec<u8> {
    let mut bytes = format!("{BANNER}{FORMAT}\n").into_bytes();
    write_line(&mut bytes, label);
    write_line(&mut bytes, &write_puzzle(puzzle));
    bytes
}

pub(super) fn write_line(bytes: &mut Vec<u8>, content: &impl Serialize) {
    let json = serde_json::to_vec(content).expect("a save holds only numbers, text and lists");
    bytes.extend(format!("{:08x} ", crc32fast::hash(&json)).bytes().chain(json).chain([b'\n']));
}

/// A line's JSON, if its checksum agrees.
fn verified(line: &[u8]) -> Option<&str> {
    let (checksum, json) = str::from_utf8(line).ok()?.split_at_checked(CHECKSUM_WIDTH)?;
    let json = json.trim_ascii();
    (u32::from_str_radix(checksum, 16) == Ok(crc32fast::hash(json.as_bytes()))).then_some(json)
}

fn parsed<'a, T: Deserialize<'a>>(line: &'a [u8]) -> Option<T> {
    serde_json::from_str(verified(line)?).ok()
}

/// Whether the first line of a save is whole. A newer format is an error.
fn check_banner(line: &[u8], path: &Path) -> Result<bool, SaveError> {
    let number = line.strip_prefix(BANNER.as_bytes()).and_then(|rest| str::from_utf8(rest).ok());
    match number.and_then(|number| number.trim().parse().ok()) {
        Some(format) if format > FORMAT => Err(SaveError::Newer { path: shown(path), format }),
        format => Ok(format.is_some_and(|format| format > 0)),
    }
}

pub(super) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> SaveError {
    move |cause| SaveError::Unreadable { path: shown(path), cause }
}

/// A save as it was read.
pub(super) struct Log {
    bytes: Vec<u8>,
    pub label: Option<Label>,
    puzzle: Option<String>,
    /// The offset at which the moves start, or 0 if the puzzle's line is damaged.
    head: usize,
    is_head_whole: bool,
}

/// The result of replaying a [`Log`].
pub(super) struct Replayed {
    pub game: Game,
    pub summary: SaveSummary,
    /// The lines that could not be used.
    pub lost: Vec<Range<usize>>,
}

impl Log {
    pub fn read(path: &Path) -> Result<Self, SaveError> {
        let read = || {
            let mut file = File::open(path)?;
            if file.metadata()?.len() > MAX_BYTES as u64 {
                return Err(io::Error::other(format!("it is over {} MiB", MAX_BYTES >> 20)));
            }
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).map(|_| bytes)
        };
        Self::new(read().map_err(unreadable(path))?, path)
    }

    fn new(bytes: Vec<u8>, path: &Path) -> Result<Self, SaveError> {
        let top = || lines(&bytes, 0).take(3);
        let has_banner = check_banner(&bytes[top().next().unwrap_or_default()], path)?;
        let label = top().find_map(|line| parsed::<Label>(&bytes[line]));
        let puzzle = top().find_map(|line| Some((line.end, parsed::<String>(&bytes[line])?)));
        let (head, puzzle) = puzzle.unzip();
        let is_head_whole = has_banner && label.is_some() && puzzle.is_some();
        Ok(Self { bytes, label, puzzle, head: head.unwrap_or(0), is_head_whole })
    }

    /// The save's own copy of its puzzle.
    pub fn puzzle(&self, path: &Path) -> Result<Puzzle, SaveError> {
        let text = self.puzzle.as_ref().ok_or_else(|| SaveError::NoPuzzle(shown(path)))?;
        Ok(read_puzzle_up_to(MAX_BYTES, text, &format!("the puzzle in {}", shown(path)))?)
    }

    /// Whether its copy of the puzzle is spelled just as `puzzle` would be.
    pub fn holds(&self, puzzle: &Puzzle) -> bool {
        self.puzzle.as_ref().is_some_and(|text| *text == write_puzzle(puzzle))
    }

    pub fn replay(&self, puzzle: Arc<Puzzle>) -> Replayed {
        let shape = puzzle.grid.shape;
        let (mut game, mut summary, mut lost) = (Game::new(puzzle), SaveSummary::default(), vec![]);
        let read = |part: Range<usize>| {
            lines(&self.bytes[..part.end], part.start).map(|line| {
                let record = parsed::<Record>(&self.bytes[line.clone()]);
                (line, record.and_then(|record| Some((record.1, record.into_played(shape)?))))
            })
        };
        let mut apply = |(line, record): (Range<usize>, Option<(SaveSummary, Played)>)| {
            let applied = record.and_then(|(latest, played)| game.apply(played).then_some(latest));
            match applied {
                Some(latest) => summary = latest,
                None => lost.push(line),
            }
        };
        // Parsing takes most of the time, so another core parses the later moves meanwhile.
        let end = self.bytes.len();
        let third = self.head + (end - self.head) / 3;
        let cut = lines(&self.bytes, third).next().map_or(end, |line| line.end);
        let ((), later) = side_by_side(
            || read(self.head..cut).for_each(&mut apply),
            || read(cut..end).collect_vec(),
        );
        later.into_iter().for_each(apply);
        game.resume();
        Replayed { game, summary, lost }
    }

    /// Whether the player has changed anything, and not just opened the game.
    pub fn is_begun(&self) -> bool {
        let mut lines = self.bytes.rsplit(|&byte| byte == b'\n');
        lines.find_map(parsed::<Record>).is_some_and(|record| record.1.is_begun())
    }

    pub fn is_whole(&self, lost: &[Range<usize>]) -> bool {
        self.is_head_whole && lost.is_empty() && self.bytes.ends_with(b"\n")
    }

    pub fn length(&self) -> usize {
        self.bytes.len()
    }

    pub fn starts_with(&self, head: &[u8]) -> bool {
        self.bytes.starts_with(head)
    }

    /// The save with a new `head`, and without the lines that were `lost`.
    pub fn mended(mut self, head: Vec<u8>, lost: &[Range<usize>]) -> Vec<u8> {
        if self.is_whole(lost) && self.starts_with(&head) {
            return self.bytes;
        }
        let (mut mended, mut from) = (head, self.head);
        for line in lost {
            mended.extend(&self.bytes[from..line.start]);
            from = line.end;
        }
        mended.extend(self.bytes.drain(from..));
        if !mended.ends_with(b"\n") {
            mended.push(b'\n');
        }
        mended
    }
}

/// Where each line lies, with its line break.
fn lines(bytes: &[u8], mut start: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        // `skip_until` scans a machine word at a time, which is faster than a search by bytes.
        let length = (&bytes[start..]).skip_until(b'\n').ok().filter(|&length| length > 0)?;
        start += length;
        Some(start - length..start)
    })
}

/// A save's own copy of its puzzle, without reading its moves.
pub(super) fn puzzle_in(path: &Path) -> Result<Puzzle, SaveError> {
    let read = || {
        let mut file = BufReader::new(File::open(path)?.take(MAX_BYTES as u64));
        let mut top = Vec::new();
        (0..3).try_for_each(|_| file.read_until(b'\n', &mut top).map(drop)).map(|()| top)
    };
    Log::new(read().map_err(unreadable(path))?, path)?.puzzle(path)
}

/// A save's label and latest summary, read from only the start and the end of the file.
pub(super) fn glance(path: &Path) -> Result<(Option<Label>, SaveSummary), SaveError> {
    let mut file = File::open(path).map_err(unreadable(path))?;
    let mut top = BufReader::with_capacity(1024, (&file).take(MAX_GLANCE)).split(b'\n');
    let mut line = || top.next().transpose().map(Option::unwrap_or_default);
    check_banner(&line().map_err(unreadable(path))?, path)?;
    let label = parsed(&line().map_err(unreadable(path))?);
    Ok((label, last_summary(&mut file).map_err(unreadable(path))?))
}

fn last_summary(file: &mut File) -> io::Result<SaveSummary> {
    let length = file.metadata()?.len();
    for reach in [1 << 10, 1 << 15, MAX_GLANCE] {
        let mut tail = Vec::with_capacity(reach.min(length) as usize);
        file.seek(SeekFrom::Start(length.saturating_sub(reach)))?;
        file.take(reach).read_to_end(&mut tail)?;
        if let Some(record) = tail.rsplit(|&byte| byte == b'\n').find_map(parsed::<Record>) {
            return Ok(record.1);
        }
    }
    Ok(SaveSummary::default())
}
