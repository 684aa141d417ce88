//! `[[rule]]` tables. A clue's kind, not this file, knows which fields it may have.

use toml::de::DeValue;

use super::definitions;
use super::document::{TomlItem, TomlTable};
use super::error::Flaw;
use super::writer::{TomlWriter, list, quoted};
use crate::grid::Shape;
use crate::puzzle::{ClueGroup, Merge};
use crate::rules::{Clue, ClueError, CluePart, Field, Kind, Origin, Registry};
use crate::spelling::suggest;

pub(super) const MOST_CLUES: usize = 10_000;

/// The clues of one `[[rule]]`, and the group that it takes them from if it names one.
pub(super) fn read<'g>(
    table: TomlTable,
    registry: &Registry,
    shape: Shape,
    groups: &'g [ClueGroup],
) -> Result<(Vec<Clue>, Option<&'g ClueGroup>), Flaw> {
    let mut clue = read_clue(table, registry, shape)?;
    // Without groups, `group` is a field like any other, which a file's own kind may read.
    let is_own_field = groups.is_empty() && clue.kind.open_fields;
    let Some(item) = table.get("group").filter(|_| !is_own_field) else {
        return Ok((vec![clue], None));
    };
    let name = item.text()?.trim();
    let group = groups.iter().find(|it| it.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let nearest = suggest(name, groups.iter().map(|group| group.name.as_str()));
        item.flaw(format!("there is no group `{name}`{nearest}"))
    })?;
    if let Some(cells) = table.get("cells") {
        return Err(cells.key_flaw("a rule takes `cells` or `group`, not both"));
    }
    let merge = match table.optional("merge", |item| item.word(&["joined", "all"]))? {
        None => Merge::Never,
        Some("joined") => Merge::Joined,
        Some(_) => Merge::All,
    };
    clue.fields.retain(|key, _| !["group", "merge"].contains(&key.to_lowercase().as_str()));
    Ok((group.clues(&clue, merge), Some(group)))
}

fn read_clue(table: TomlTable, registry: &Registry, shape: Shape) -> Result<Clue, Flaw> {
    let name = kind_entry(table)?;
    let typed = name.text()?.trim();
    let kind = registry.get(typed).or_else(|error| {
        let folded = registry.iter().find(|kind| kind.name.eq_ignore_ascii_case(typed));
        folded.ok_or_else(|| name.flaw(error.message))
    })?;
    let mut clue = Clue::new(kind, []);
    for item in table.items() {
        match (item.key.to_ascii_lowercase().as_str(), item.value()) {
            ("kind", _) => {}
            ("cells", _) => clue.cells = item.cells(shape)?,
            ("inferred", DeValue::Boolean(true)) => clue.origin = Origin::Inferred,
            ("was-taught", DeValue::Boolean(true)) => clue.origin = Origin::Taught,
            ("inferred" | "was-taught", DeValue::Boolean(false)) => {}
            ("in-artwork", &DeValue::Boolean(flag)) => clue.is_drawn_by_setter = flag,
            _ if kind.open_fields
                && read_field(item).is_err_and(|_| !item.value().is_integer()) => {}
            _ => clue.fields.extend([named_field(item, kind)?]),
        }
    }
    Ok(clue)
}

fn kind_entry(table: TomlTable) -> Result<TomlItem, Flaw> {
    let misspelt = || {
        let advice = |item: &TomlItem| suggest(item.key, ["kind"]);
        let item = table.items().find(|item| !advice(item).is_empty())?;
        Some(item.key_flaw(format!("a rule has no key `{}`{}", item.key, advice(&item))))
    };
    table.called("a rule").require("kind").map_err(|missing| misspelt().unwrap_or(missing))
}

/// Reads a field. If the kind has one whose name differs only in letter case, that name is used.
fn named_field(item: TomlItem, kind: &Kind) -> Result<(String, Field), Flaw> {
    let field = read_field(item)?;
    let exact = kind.fields.iter().find(|spec| spec.name == item.key);
    let folded = || kind.fields.iter().find(|spec| spec.name.eq_ignore_ascii_case(item.key));
    let Some(spec) = exact.or_else(folded) else { return Ok((item.key.to_owned(), field)) };
    let tidied = match &field {
        Field::Text(text) if !spec.of.admits(&field) => Field::Text(text.trim().to_lowercase()),
        _ => field,
    };
    Ok((spec.name.clone(), tidied))
}

pub(super) fn read_field(item: TomlItem) -> Result<Field, Flaw> {
    match item.value() {
        DeValue::Integer(_) => item.integer().map(Field::Integer),
        DeValue::Boolean(flag) => Ok(Field::Flag(*flag)),
        DeValue::String(_) => item.prose().map(Field::Text),
        DeValue::Array(_) => item.each(read_field).map(Field::List),
        _ => Err(item.must_be("a whole number, true or false, text, or a list of those")),
    }
}

/// Points at the part of `table` that an error is about.
pub(super) fn locate(root: TomlTable, table: TomlTable, error: ClueError) -> Flaw {
    let ClueError { part, message } = error;
    let blamed = match &part {
        CluePart::Expression(site) => return definitions::locate(root, table, site, message),
        CluePart::Cells => table.get("cells"),
        CluePart::Field(name) => table.get(name),
        CluePart::Kind => None,
    };
    match blamed.or(table.get("kind")) {
        Some(item) => item.entry_flaw(message),
        None => table.flaw(message),
    }
}

pub(super) fn write(clue: &Clue, out: &mut TomlWriter) {
    out.table("[[rule]]");
    out.text("kind", &clue.kind.name);
    if !clue.cells.is_empty() {
        out.cells("cells", &clue.cells);
    }
    for (name, field) in &clue.fields {
        out.value(name, write_field(field));
    }
    match clue.origin {
        Origin::Stated => {}
        Origin::Inferred => out.value("inferred", true),
        Origin::Taught => out.value("was-taught", true),
    }
    if clue.is_drawn_by_setter {
        out.value("in-artwork", true);
    }
}

pub(super) fn write_field(field: &Field) -> String {
    match field {
        Field::Integer(number) => number.to_string(),
        Field::Flag(flag) => flag.to_string(),
        Field::Text(text) => quoted(text),
        Field::List(fields) => list(fields.iter().map(write_field)),
    }
}
