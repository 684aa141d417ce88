//! Taught rules: a fragment of a puzzle file that is added to an imported puzzle, and the
//! `[[taught]]` tables in which the finished file says what each rule stands for.

use itertools::Itertools;

use super::document::{TomlItem, TomlTable};
use super::error::{FileError, Flaw};
use super::writer::TomlWriter;
use super::{MAX_FILE_BYTES, clues, definitions, layout, syntax};
use crate::puzzle::{ClueGroup, Draft, Puzzle, TaughtSentence};
use crate::rules::language::Definitions;
use crate::rules::{Clue, Origin, Registry, RuleError};
use crate::spelling::suggest;

const KEYS: [&str; 4] = ["format", "withdraw", "regions", "rule"];

/// A puzzle with taught rules after its own.
pub struct Taught {
    pub puzzle: Puzzle,
    /// For each clue that was taught, the number of its `[[rule]]` from 1.
    pub rule_numbers: Vec<usize>,
    /// The names of the groups that rules took their clues from.
    pub groups: Vec<String>,
    pub withdrawn: Vec<Clue>,
}

/// Adds the rules in `text` to `base`. A rule may take its clues from one of `groups`, and may say
/// which of `sentences` it stands for by their numbers, counted from 1.
pub fn read_taught(
    text: &str,
    file_name: &str,
    base: &Draft,
    groups: &[ClueGroup],
    sentences: &[&str],
) -> Result<Taught, FileError> {
    syntax::read(text, file_name, MAX_FILE_BYTES, |root| {
        let root = root.called("an answer").allow(&[&KEYS[..], &definitions::KEYS].concat())?;
        let mut draft = base.clone();
        if let Some(item) = root.get("regions") {
            draft.grid.regions = layout::read_regions(item, &draft.grid)?;
        }
        let withdrawn = root.optional("withdraw", |item| withdraw(item, &mut draft))?;
        draft.definitions = merged_definitions(root, &draft)?;
        let registry = Registry::built_in().with(draft.definitions.kinds());
        for clue in &mut draft.clues {
            clue.kind = registry.get(&clue.kind.name).unwrap_or(&clue.kind).clone();
        }

        let rules = root.optional("rule", |item| item.tables(clues::MOST_CLUES))?;
        let (rules, own) = (rules.unwrap_or_default(), draft.clues.len());
        let (mut rule_numbers, mut used) = (Vec::new(), Vec::new());
        for (&rule, number) in rules.iter().zip(1..) {
            let (clues, group) = clues::read(rule, &registry, draft.grid.shape, groups)?;
            let stood_for = stood_for(rule, sentences)?;
            for mut clue in clues {
                clue.fields.retain(|key, _| !key.eq_ignore_ascii_case("sentence"));
                draft.taught.extend(stood_for.iter().map(|&sentence| TaughtSentence {
                    sentence: sentence.to_owned(),
                    kind: clue.kind.name.clone(),
                }));
                draft.clues.push(Clue { origin: Origin::Taught, is_drawn_by_setter: true, ..clue });
                rule_numbers.push(number);
            }
            if draft.clues.len() > clues::MOST_CLUES {
                return Err(rule.flaw(format!("the limit is {} clues", clues::MOST_CLUES)));
            }
            used.extend(group.map(|group| group.name.clone()));
        }
        draft.taught = draft.taught.into_iter().unique().collect();

        let puzzle = Puzzle::new(draft).map_err(|RuleError { clue, error }| {
            let number = clue.0.checked_sub(own).and_then(|index| rule_numbers.get(index));
            clues::locate(root, number.map_or(root, |number| rules[number - 1]), error)
        })?;
        Ok(Taught { puzzle, rule_numbers, groups: used, withdrawn: withdrawn.unwrap_or_default() })
    })
}

/// Takes out the inferred clues of the kinds that `item` names.
fn withdraw(item: TomlItem, draft: &mut Draft) -> Result<Vec<Clue>, Flaw> {
    let inferred = draft.clues.iter().filter(|clue| clue.origin == Origin::Inferred);
    let inferred = inferred.map(|clue| clue.kind.name.clone()).unique().collect_vec();
    let kind = |item: TomlItem| {
        let name = item.text()?.trim().to_lowercase();
        let nearest = suggest(&name, inferred.iter().map(String::as_str));
        match inferred.contains(&name) {
            true => Ok(name),
            false => Err(item.flaw(format!("no `{name}` rule was inferred{nearest}"))),
        }
    };
    let kinds: Vec<String> = one_or_many(item).into_iter().map(kind).try_collect()?;
    let is_named = |it: &mut Clue| it.origin == Origin::Inferred && kinds.contains(&it.kind.name);
    Ok(draft.clues.extract_if(.., is_named).collect())
}

fn one_or_many(item: TomlItem) -> Vec<TomlItem> {
    item.list().unwrap_or_else(|_| vec![item])
}

/// The puzzle's definitions with those of the taught file. That may not redefine a kind in use.
fn merged_definitions(root: TomlTable, draft: &Draft) -> Result<Definitions, Flaw> {
    let own_kinds = root.optional("kind", TomlItem::table)?.into_iter().flat_map(TomlTable::items);
    let is_in_use = |item: &TomlItem| draft.clues.iter().any(|clue| clue.kind.name == item.key);
    if let Some(item) = own_kinds.into_iter().find(is_in_use) {
        let name = item.key;
        return Err(item.key_flaw(format!("the puzzle has `{name}` rules; choose another name")));
    }
    let mut tables = draft.definitions.tables().clone();
    for (key, added) in definitions::read_tables(root)? {
        match (tables.get_mut(&key), added) {
            (Some(toml::Value::Table(own)), toml::Value::Table(added)) => own.extend(added),
            (_, added) => _ = tables.insert(key, added),
        }
    }
    definitions::parse(tables, root)
}

/// The sentences that a rule's `sentence` key lists. The key is optional if there is only one.
fn stood_for<'s>(rule: TomlTable, sentences: &[&'s str]) -> Result<Vec<&'s str>, Flaw> {
    let Some(item) = rule.get("sentence") else {
        return Ok(if sentences.len() == 1 { sentences.to_vec() } else { Vec::new() });
    };
    let sentence = |item: TomlItem| {
        let index = usize::try_from(item.integer()?).ok().and_then(|it| it.checked_sub(1));
        index.and_then(|index| sentences.get(index).copied()).ok_or_else(|| {
            item.must_be(&format!("the number of one of the {} unchecked ones", sentences.len()))
        })
    };
    one_or_many(item).into_iter().map(sentence).collect()
}

pub(super) fn read_sentence(table: TomlTable) -> Result<TaughtSentence, Flaw> {
    let table = table.called("`[[taught]]`").allow(&["sentence", "kind"])?;
    let text = |key| table.require(key)?.prose();
    Ok(TaughtSentence { sentence: text("sentence")?, kind: text("kind")? })
}

pub(super) fn write_sentence(taught: &TaughtSentence, out: &mut TomlWriter) {
    out.table("[[taught]]");
    out.text("sentence", &taught.sentence);
    out.text("kind", &taught.kind);
}

/// The `[group.NAME]` tables alone.
pub fn write_groups(groups: &[ClueGroup]) -> String {
    let mut out = TomlWriter::default();
    groups.iter().for_each(|group| super::groups::write(group, &mut out));
    out.finish()
}
