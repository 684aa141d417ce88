//! Editing a puzzle file with as few changes as possible. Comments, order and the way that each
//! untouched value was typed all stay.

use itertools::{EitherOrBoth, Itertools};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::write_puzzle;
use crate::puzzle::Draft;

/// Edits `text`, which reads as `old`, so that it reads as `new`.
pub fn rewrite(text: &str, old: &Draft, new: &Draft) -> String {
    let (old, new) = (write_puzzle(old), write_puzzle(new));
    let documents = [text, &old, &new].map(str::parse::<DocumentMut>);
    // Parsing fails only on a file with debris from a web page, which is better written afresh.
    let [Ok(mut own), Ok(before), Ok(after)] = documents else { return new };
    // A `[[rule]]` that names a group stands for many clues, and cannot be changed one at a time.
    if own.contains_key("group") && text_of(before.get("rule")) != text_of(after.get("rule")) {
        for key in ["rule", "group", "drawing", "artwork"] {
            set(&mut own, key, after.get(key));
        }
    } else {
        merge(&mut own, &before, &after);
    }
    own.to_string()
}

/// Applies to `own`, the user's table, the differences between `before` and `after`.
fn merge(own: &mut Table, before: &Table, after: &Table) {
    for key in after.iter().chain(before).map(|(key, _)| key).unique() {
        let (before, after) = (before.get(key), after.get(key));
        if text_of(before) == text_of(after) {
            continue;
        }
        let spelling = spelling(own, key);
        let item = own.get_mut(&spelling).map(|item| {
            *item = spelt_out(std::mem::take(item), after);
            item
        });
        match (item, before, after) {
            (Some(Item::Table(own)), Some(Item::Table(before)), Some(Item::Table(after))) => {
                merge(own, before, after);
            }
            (
                Some(Item::ArrayOfTables(own)),
                Some(Item::ArrayOfTables(before)),
                Some(Item::ArrayOfTables(after)),
            ) if own.len() == before.len() => merge_lists(own, before, after),
            _ => set(own, key, after),
        }
    }
}

/// [`merge`] for a list of tables. The unchanged ones at its start and end are left alone.
fn merge_lists(own: &mut ArrayOfTables, before: &ArrayOfTables, after: &ArrayOfTables) {
    let (before, after) = (before.iter().collect_vec(), after.iter().collect_vec());
    let are_alike = |(a, b): &(&&Table, &&Table)| a.to_string() == b.to_string();
    let head = before.iter().zip(&after).take_while(are_alike).count();
    let tail = before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(are_alike);
    let tail = tail.count();
    let mut tables = std::mem::take(own).into_iter();
    own.extend(tables.by_ref().take(head));
    let changed = before[head..before.len() - tail].iter();
    for pair in changed.zip_longest(&after[head..after.len() - tail]) {
        match pair {
            EitherOrBoth::Both(before, after) => own.extend(tables.next().map(|mut table| {
                merge(&mut table, before, after);
                table
            })),
            EitherOrBoth::Left(_) => _ = tables.next(),
            EitherOrBoth::Right(after) => own.push(unplaced_table(after)),
        }
    }
    own.extend(tables);
}

fn set(own: &mut Table, key: &str, item: Option<&Item>) {
    let key = spelling(own, key);
    let Some(mut item) = item.map(unplaced) else { return drop(own.remove(&key)) };
    if let (Some(Item::Value(old)), Item::Value(new)) = (own.get(&key), &mut item) {
        *new.decor_mut() = old.decor().clone();
    }
    own[&key] = item;
}

/// `key` as `own` spells it, since keys match in any letter case.
fn spelling(own: &Table, key: &str) -> String {
    let mut keys = own.iter().map(|(own, _)| own);
    let folded = keys.find(|own| own.eq_ignore_ascii_case(key));
    folded.filter(|_| !own.contains_key(key)).unwrap_or(key).to_owned()
}

/// Turns an inline table or list of tables into the form with headers, if `model` has that form.
fn spelt_out(item: Item, model: Option<&Item>) -> Item {
    match model {
        Some(Item::Table(_)) => item.into_table().map_or_else(|same| same, Item::Table),
        Some(Item::ArrayOfTables(_)) => {
            item.into_array_of_tables().map_or_else(|same| same, Item::ArrayOfTables)
        }
        _ => item,
    }
}

/// A copy without its position in the source document, so it is written after its new neighbour.
fn unplaced(item: &Item) -> Item {
    match item {
        Item::Table(table) => Item::Table(unplaced_table(table)),
        Item::ArrayOfTables(all) => Item::ArrayOfTables(all.iter().map(unplaced_table).collect()),
        _ => item.clone(),
    }
}

fn unplaced_table(table: &Table) -> Table {
    let mut copy: Table = table.iter().map(|(key, item)| (key, unplaced(item))).collect();
    copy.set_implicit(table.is_implicit());
    copy
}

/// An item's whole content as text, inner tables included, for comparing items.
fn text_of(item: Option<&Item>) -> Option<String> {
    let of_table = |it: &Table| {
        it.iter().map(|(key, item)| format!("{key}{:?}", text_of(Some(item)))).join("")
    };
    Some(match item? {
        Item::Table(table) => of_table(table),
        Item::ArrayOfTables(tables) => tables.iter().map(of_table).join("\n"),
        value => value.to_string(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::native::read_puzzle;
    use crate::rules::Field;

    const FILE: &str = "# From the picture\nsize = 4\nTitle = 'Old' # to be renamed\n\n\
        # First\n[[rule]]\ncells = 'r1c1, r1c2'\nkind = 'cage'\nvalue = 3 # faint\n\n\
        # Second\n[[rule]]\nkind = 'odd'\ncells = 'r4c4'\n\n# Fog last\n[fog]\nlit = 'r1c1'\n";

    fn changed(text: &str, change: impl FnOnce(&mut Draft)) -> String {
        let old = read_puzzle(text, "test").unwrap();
        let mut new = old.draft().clone();
        change(&mut new);
        let text = rewrite(text, &old, &new);
        assert_eq!(write_puzzle(&read_puzzle(&text, "test").unwrap()), write_puzzle(&new));
        text
    }

    #[test]
    fn only_what_changes_is_touched() {
        assert_eq!(changed(FILE, |_| {}), FILE);
        let renamed = changed(FILE, |draft| draft.title = Some("New".into()));
        assert_eq!(renamed, FILE.replace("'Old'", "\"New\""));
        let total =
            |it: &mut Draft| _ = it.clues[0].fields.insert("value".into(), Field::Integer(4));
        assert_eq!(changed(FILE, total), FILE.replace("3 #", "4 #"));
        let second = "\n# Second\n[[rule]]\nkind = 'odd'\ncells = 'r4c4'\n";
        assert_eq!(changed(FILE, |draft| _ = draft.clues.pop()), FILE.replace(second, ""));
    }

    #[test]
    fn a_new_rule_follows_the_last_one() {
        let longer = changed(FILE, |draft| draft.clues.push(draft.clues[1].clone()));
        let added = "\n[[rule]]\nkind = \"odd\"\ncells = \"r4c4\"\n\n# Fog";
        assert_eq!(longer, FILE.replace("\n# Fog", added));
    }

    #[test]
    fn inline_rules_and_groups_can_be_changed() {
        let inline = "size = 4\nrule = [{ kind = 'odd', cells = 'r1c1' }, { kind = 'anti-king' }]";
        let grouped =
            "size = 4\n[group.g]\nmembers = ['r1c1', 'r2c2']\n[[rule]]\nkind = 'odd'\ngroup = 'g'";
        for text in [inline, grouped] {
            assert!(!changed(text, |draft| _ = draft.clues.remove(0)).contains("r1c1"));
        }
    }
}
