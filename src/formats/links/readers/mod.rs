//! One reader for each format. All of them only copy what a link holds into a [`LinkContents`].

mod abbreviated;
mod fpuzzles;
mod json;
mod looks;
pub(super) mod metadata;
pub mod penpa;
pub mod plain;
mod shared;
mod sudokumaker;
pub mod sudokupad;

use serde_json::Value;

use self::json::Lenient;
use super::address::{self, Packed};
use super::contents::LinkContents;
use super::{LinkError, MAX_UNPACKED, lz};
use crate::puzzle::Fingerprint;

pub fn read(packed: Packed) -> Result<LinkContents, LinkError> {
    match packed {
        Packed::Compressed(payload) => document(&lz::decompress(&payload)?),
        Packed::Json(text) => document(text),
        Packed::Pack(payload, number) => one_of_pack(&lz::decompress(&payload)?, number),
        Packed::Penpa(envelope) => penpa::read(&envelope),
        Packed::Compact(text) => plain::codes::compact(&text),
        Packed::Grid(text) => plain::read(&text),
    }
}

fn parse(text: &str) -> Result<Value, LinkError> {
    if text.chars().count() > MAX_UNPACKED {
        return Err(LinkError::TooLarge);
    }
    serde_json::from_str(text)
        .or_else(|_| abbreviated::parse(text))
        .map_err(|rest| if rest.is_empty() { LinkError::CutOff } else { LinkError::Mangled })
}

fn document(text: &str) -> Result<LinkContents, LinkError> {
    let json = parse(text)?;
    let contents = if let Some(puzzle) =
        [&json["puzzle"], &json["sudoku"]].into_iter().find(|it| it.is_object())
    {
        sudokumaker::read(puzzle)
    } else if json["grid"].is_array() {
        fpuzzles::read(&json)
    } else if json["cells"].is_array() {
        sudokupad::read(&json)
    } else {
        Err(LinkError::NoGrid)
    }?;
    Ok(LinkContents { published: Some(Fingerprint::of(text.trim())), ..contents })
}

fn one_of_pack(text: &str, number: usize) -> Result<LinkContents, LinkError> {
    let json = parse(text)?;
    let puzzles = json["puzzles"].items();
    let entry = puzzles.get(number).ok_or(LinkError::NotInPack { number, count: puzzles.len() })?;
    let id = entry["puzzle"].text().ok_or(LinkError::NoGrid)?;
    match address::prefixed(&id, 0) {
        Some(Packed::Pack(..)) => Err(LinkError::NoGrid),
        Some(packed) => read(packed),
        None => Err(LinkError::ShortId(id)),
    }
}
