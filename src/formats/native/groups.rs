//! `[group.NAME]` tables.

use itertools::Itertools;

use super::clues::{read_field, write_field};
use super::document::TomlItem;
use super::error::Flaw;
use super::writer::{TomlWriter, key, quoted};
use crate::grid::{Shape, names};
use crate::puzzle::{ClueGroup, Drawing, Member};

const MOST_MEMBERS: usize = 2_000;

/// The groups, without their drawings. Each `[[drawing]]` names the groups that it is part of.
pub(super) fn read(groups: TomlItem, shape: Shape) -> Result<Vec<ClueGroup>, Flaw> {
    let group = |item: TomlItem| {
        let table = item.table()?.called("a group").allow(&["description", "members"])?;
        let members = table.require("members")?;
        if members.list()?.len() > MOST_MEMBERS {
            return Err(members.key_flaw(format!("the limit is {MOST_MEMBERS} members")));
        }
        Ok(ClueGroup {
            name: item.key.to_owned(),
            description: table.optional("description", TomlItem::prose)?.unwrap_or_default(),
            members: members.each(|member| read_member(member, shape))?,
            drawings: Vec::new(),
        })
    };
    groups.table()?.items().map(group).collect()
}

/// A member is written either as its cells alone, or as a table of its cells and fields.
fn read_member(item: TomlItem, shape: Shape) -> Result<Member, Flaw> {
    let Ok(table) = item.table() else {
        return Ok(Member { cells: item.cells(shape)?, ..Member::default() });
    };
    let fields = table.items().filter(|item| !item.key.eq_ignore_ascii_case("cells"));
    Ok(Member {
        cells: table.called("a member").require("cells")?.cells(shape)?,
        fields: fields.map(|item| Ok((item.key.to_owned(), read_field(item)?))).try_collect()?,
    })
}

pub(super) fn write(group: &ClueGroup, out: &mut TomlWriter) {
    let line = |Member { cells, fields }: &Member| {
        let cells = quoted(&names(cells));
        let fields =
            fields.iter().map(|(name, it)| format!(", {} = {}", key(name), write_field(it)));
        match fields.collect::<String>().as_str() {
            "" => format!("    {cells},\n"),
            fields => format!("    {{ cells = {cells}{fields} }},\n"),
        }
    };
    out.table(&format!("[group.{}]", key(&group.name)));
    out.text("description", &group.description);
    out.value("members", format!("[\n{}]", group.members.iter().map(line).join("")));
}

/// Adds to a drawing's table the groups that it is part of.
pub(super) fn write_names(drawing: &Drawing, groups: &[ClueGroup], out: &mut TomlWriter) {
    let own = groups.iter().filter(|group| group.drawings.contains(drawing));
    let names = own.map(|group| &group.name).join(" ");
    if !names.is_empty() {
        out.text("groups", &names);
    }
}
