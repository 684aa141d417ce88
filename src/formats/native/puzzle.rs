//! A puzzle file as a whole.

use super::document::{TomlItem, TomlTable};
use super::error::{FileError, Flaw};
use super::writer::TomlWriter;
use super::{FORMAT, clues, definitions, drawings, groups, layout, maps, solution, syntax, taught};
use crate::formats::text::with_plain_lines;
use crate::grid::Shape;
use crate::puzzle::{ClueGroup, Draft, Fog, Puzzle, Trigger};
use crate::rules::{Registry, RuleError};

const HEADING_KEYS: [&str; 5] = ["format", "title", "author", "source", "text"];
const BODY_KEYS: [&str; 9] =
    ["givens", "group", "rule", "taught", "solution", "unchecked", "drawing", "artwork", "fog"];

const MOST_TRIGGERS: usize = 10_000;

fn keys() -> Vec<&'static str> {
    [&HEADING_KEYS[..], &layout::KEYS, &BODY_KEYS, &definitions::KEYS].concat()
}

/// Whether a text is meant as a puzzle file, sound or not: a line of it sets one of our keys.
pub fn is_puzzle_file(text: &str) -> bool {
    let keys = keys();
    with_plain_lines(text).lines().map(str::trim).any(|line| {
        let table = line.strip_prefix("[[").and_then(|line| line.strip_suffix("]]"));
        let key = table.or_else(|| Some(line.split_once('=')?.0));
        key.is_some_and(|key| keys.contains(&key.trim_matches([' ', '\t', '"', '\''])))
    })
}

pub fn read_puzzle(text: &str, file_name: &str) -> Result<Puzzle, FileError> {
    read_puzzle_up_to(super::MAX_FILE_BYTES, text, file_name)
}

/// [`read_puzzle`] with another limit on size. What [`write_puzzle`] wrote may be longer than the
/// file or link that it came from.
pub fn read_puzzle_up_to(
    most_bytes: usize,
    text: &str,
    file_name: &str,
) -> Result<Puzzle, FileError> {
    syntax::read(text, file_name, most_bytes, |root| {
        if root.items().next().is_none() {
            return Err(root.flaw("the file is empty; `nonomino template classic` prints a start"));
        }
        let root = root.called("a puzzle").allow(&keys())?;
        let rules = tables(root, "rule", clues::MOST_CLUES)?;
        let (draft, sources) = read_draft(root, &rules)?;
        let mut puzzle = Puzzle::new(draft).map_err(|RuleError { clue, error }| {
            clues::locate(root, sources.get(clue.0).copied().unwrap_or(root), error)
        })?;
        if let Some(item) = root.get("solution") {
            puzzle.set_solution_layers(solution::read_layers(item.table()?, &puzzle)?);
        }
        Ok(puzzle)
    })
}

fn tables<'a>(parent: TomlTable<'a>, key: &str, most: usize) -> Result<Vec<TomlTable<'a>>, Flaw> {
    Ok(parent.optional(key, |item| item.tables(most))?.unwrap_or_default())
}

/// The draft, and the table that each of its clues comes from.
fn read_draft<'a>(
    root: TomlTable,
    rules: &[TomlTable<'a>],
) -> Result<(Draft, Vec<TomlTable<'a>>), Flaw> {
    let mut draft = Draft::new(layout::read(root)?);
    let (grid, shape) = (&draft.grid, draft.grid.shape);
    draft.title = root.optional("title", TomlItem::prose)?;
    draft.author = root.optional("author", TomlItem::prose)?;
    draft.source = root.optional("source", TomlItem::prose)?;
    draft.text = root.optional("text", TomlItem::prose)?;
    if let Some(givens) = root.get("givens") {
        draft.givens = maps::read_digits(givens, grid)?;
    }
    draft.definitions = definitions::read(root)?;
    let registry = Registry::built_in().with(draft.definitions.kinds());
    let groups = root.optional("group", |item| groups::read(item, shape))?.unwrap_or_default();
    let (mut sources, mut used) = (Vec::new(), Vec::new());
    for &rule in rules {
        let (clues, group) = clues::read(rule, &registry, shape, &groups)?;
        // A group's drawings become artwork only if its clues have figures, since the character
        // board shows figures but not artwork.
        let is_drawn = clues.iter().all(|clue| !clue.figures().is_empty());
        draft.clues.extend(clues);
        if draft.clues.len() > clues::MOST_CLUES {
            return Err(rule.flaw(format!("the limit is {} clues", clues::MOST_CLUES)));
        }
        sources.resize(draft.clues.len(), rule);
        used.extend(group.filter(|_| is_drawn).map(|group| group.name.as_str()));
    }
    for key in ["drawing", "artwork"] {
        for table in tables(root, key, drawings::MOST_DRAWINGS)? {
            let names = table.optional("groups", TomlItem::text)?.unwrap_or_default();
            let is_explained = key == "artwork" || names.split(' ').any(|it| used.contains(&it));
            let list = if is_explained { &mut draft.artwork } else { &mut draft.drawings };
            list.push(drawings::read(table, shape)?);
        }
    }
    if let Some(unchecked) = root.get("unchecked") {
        draft.unchecked = unchecked.each(TomlItem::prose)?;
    }
    let taught = tables(root, "taught", clues::MOST_CLUES)?.into_iter().map(taught::read_sentence);
    draft.taught = taught.collect::<Result<_, _>>()?;
    draft.fog = root.optional("fog", |item| read_fog(item.table()?, shape))?;
    draft.solution = root.optional("solution", |item| solution::read(item.table()?, grid))?;
    Ok((draft, sources))
}

fn read_fog(table: TomlTable, shape: Shape) -> Result<Fog, Flaw> {
    let table = table.called("`[fog]`").allow(&["lit", "trigger"])?;
    let mut fog = Fog::default();
    fog.lit.extend(table.optional("lit", |item| item.cells(shape))?.unwrap_or_default());
    for trigger in tables(table, "trigger", MOST_TRIGGERS)? {
        let trigger = trigger.called("a trigger").allow(&["cells", "lights"])?;
        let cells = |key| trigger.require(key)?.cells(shape);
        fog.triggers.push(Trigger { cells: cells("cells")?, lights: cells("lights")? });
    }
    Ok(fog)
}

/// A file that reads back as `draft`. Its solution is sealed, so the file spoils nothing.
pub fn write_puzzle(draft: &Draft) -> String {
    write_puzzle_with_groups(draft, &[])
}

/// Like [`write_puzzle`], with `groups` from which a `[[rule]]` added by hand can take its clues.
pub fn write_puzzle_with_groups(draft: &Draft, groups: &[ClueGroup]) -> String {
    let mut out = TomlWriter::default();
    out.value("format", FORMAT);
    let Draft { title, author, source, text, .. } = draft;
    for (key, words) in [("title", title), ("author", author), ("source", source), ("text", text)] {
        if let Some(words) = words {
            out.text(key, words);
        }
    }
    out.texts("unchecked", &draft.unchecked);
    layout::write(&draft.grid, &mut out);
    if draft.givens.filled().next().is_some() {
        out.text("givens", &maps::write_digits(&draft.givens, &draft.grid));
    }
    definitions::write(&draft.definitions, &mut out);
    draft.clues.iter().for_each(|clue| clues::write(clue, &mut out));
    draft.taught.iter().for_each(|sentence| taught::write_sentence(sentence, &mut out));
    groups.iter().for_each(|group| groups::write(group, &mut out));
    for drawing in &draft.drawings {
        drawings::write("[[drawing]]", drawing, &mut out);
        groups::write_names(drawing, groups, &mut out);
    }
    draft.artwork.iter().for_each(|drawing| drawings::write("[[artwork]]", drawing, &mut out));
    if let Some(fog) = &draft.fog {
        write_fog(fog, &mut out);
    }
    if let Some(solution) = &draft.solution {
        solution::write(solution, &draft.grid, &mut out);
    }
    out.finish()
}

fn write_fog(fog: &Fog, out: &mut TomlWriter) {
    out.table("[fog]");
    out.cells("lit", &fog.lit);
    for trigger in &fog.triggers {
        out.table("[[fog.trigger]]");
        out.cells("cells", &trigger.cells);
        out.cells("lights", &trigger.lights);
    }
}
