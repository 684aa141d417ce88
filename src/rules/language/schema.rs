//! Reads the `[define]`, `[unknown]`, `[layer.*]` and `[kind.*]` tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use toml::Value;

use super::entry::{Entries, Entry};
use super::kind::{Condition, DefinedRule, Message};
use super::library::Library;
use super::look::{self, Look};
use super::syntax::{Expr, Form, Lambda, Name, Template, parse};
use super::{Mistake, Part, Site, layers, limits};
use crate::rules::{Footprint, Kind};

const KIND_KEYS: [&str; 7] = ["text", "noun", "require", "fail", "value", "show", "defaults"];

pub fn read(tables: &toml::Table) -> Result<(Arc<Library>, Vec<Kind>), Mistake> {
    let root = Entries::of(tables, &Site::at(&[]));
    if let Some(longest) = root.0.iter().max_by_key(|entry| length(entry.value))
        && tables.values().map(length).sum::<usize>() > limits::TOTAL_LENGTH
    {
        let limit = limits::TOTAL_LENGTH;
        let message = format!("the definitions are too long; the limit is {limit} characters");
        return Err(longest.site.key().mistake(message));
    }
    read_all(&root).map_err(|mistake| match (&mistake.site.path[..], &mistake.site.part) {
        ([_, owner, ..], Part::Text(_)) => mistake.clone().in_definition(owner),
        _ => mistake,
    })
}

/// About the characters that a value takes to write.
fn length(value: &Value) -> usize {
    2 + match value {
        Value::String(text) => text.len(),
        Value::Array(values) => values.iter().map(length).sum(),
        Value::Table(table) => table.iter().map(|(key, value)| key.len() + length(value)).sum(),
        _ => 0,
    }
}

fn read_all(root: &Entries) -> Result<(Arc<Library>, Vec<Kind>), Mistake> {
    let library = Arc::new(read_library(root)?);
    let (mut kinds, mut looks) = (Vec::new(), Vec::new());
    for entry in at_most(root.table("kind")?, limits::DEFINITIONS, "kinds")? {
        let table = entry.table()?;
        table.allow("a kind", &[&KIND_KEYS[..], &look::KEYS].concat())?;
        let look = Look::read(entry.key, &table, &looks)?;
        looks.push(look.clone());
        kinds.push(read_kind(&entry, &table, look, &library)?);
    }
    Ok((library, kinds))
}

pub(super) fn at_most<'a>(
    entries: Vec<Entry<'a>>,
    limit: usize,
    what: &str,
) -> Result<Vec<Entry<'a>>, Mistake> {
    match entries.get(limit) {
        Some(extra) => Err(extra.site.key().mistake(format!("the limit is {limit} {what}"))),
        None => Ok(entries),
    }
}

fn read_library(root: &Entries) -> Result<Library, Mistake> {
    let mut library = Library { layers: layers::read(root)?, ..Library::default() };
    for entry in at_most(root.table("define")?, limits::DEFINITIONS, "functions")? {
        let (name, parameters) = read_head(&entry)?;
        if library.layers.contains_key(&name) || library.functions.contains_key(&name) {
            return Err(entry.site.key().mistake(format!("`{name}` is defined twice")));
        }
        let body = parse(entry.text()?, &entry.site)?;
        library.functions.insert(name, Arc::new(Lambda { parameters, body }));
    }
    library.vet()?;
    Ok(library)
}

/// The name and the parameters in a key such as `total(cs)`.
fn read_head(entry: &Entry) -> Result<(Name, Vec<Name>), Mistake> {
    let name_of = |expr: &Expr| match &expr.form {
        Form::Name(name) => Some(Arc::clone(name)),
        _ => None,
    };
    let head = parse(entry.key, &entry.site).ok().and_then(|head| {
        let Form::Call(name, arguments) = &head.form else { return None };
        let plain = arguments.iter().map(|a| name_of(&a.value).filter(|_| a.keyword.is_none()));
        Some((name_of(name)?, plain.collect::<Option<Vec<Name>>>()?))
    });
    let problem = match head {
        None => "write a function's name with its parameters, as in \"total(cs)\"",
        Some((_, parameters)) if !parameters.iter().all_unique() => {
            "two parameters have the same name"
        }
        Some((name, parameters)) if &*name == "value" && parameters.len() != 1 => {
            "`value` takes one cell, as in \"value(c)\""
        }
        Some(head) => return Ok(head),
    };
    Err(entry.site.key().mistake(problem))
}

fn read_kind(
    entry: &Entry,
    table: &Entries,
    look: Look,
    library: &Arc<Library>,
) -> Result<Kind, Mistake> {
    let name = entry.key;
    if !is_short_text(name) {
        return Err(entry.site.key().mistake("a kind's name is 1 to 60 printable characters"));
    }
    let noun = table.optional("noun", |noun| {
        let text = Some(noun.text()?).filter(|text| is_short_text(text));
        text.ok_or_else(|| noun.must_be("1 to 60 printable characters"))
    })?;
    let show = |entry: &Entry| read_message(entry, &["c".into()], library);
    let value = |entry: &Entry| library.expression(entry.text()?, &entry.site, &["c".into()]);
    let rule = DefinedRule {
        library: Arc::clone(library),
        conditions: read_conditions(entry, table, library)?,
        value: table.optional("value", value)?,
        text: read_text(table, library)?,
        source: read_source(table)?,
        show: table.several("show").iter().map(show).try_collect()?,
        defaults: read_defaults(table, library)?,
        look,
    };
    let noun = noun.map_or_else(|| format!("{name} rule"), str::to_owned);
    Ok(Kind { open_fields: true, ..Kind::new(name, &noun, Footprint::Free, rule) })
}

fn is_short_text(text: &str) -> bool {
    (1..=60).contains(&text.chars().count()) && !text.contains(char::is_control)
}

fn read_conditions(
    kind: &Entry,
    table: &Entries,
    library: &Library,
) -> Result<Vec<Condition>, Mistake> {
    let (requires, fails) = (table.several("require"), table.several("fail"));
    if requires.is_empty() && table.get("value").is_none() {
        return Err(kind.site.key().mistake(format!("the kind `{}` needs `require`", kind.key)));
    }
    if let Some(fail) = table.get("fail").filter(|_| fails.len() != requires.len()) {
        return Err(fail.must_be("one message for each expression in `require`"));
    }
    let condition = |(index, require): (usize, &Entry)| {
        let require = library.expression(require.text()?, &require.site, &[])?;
        let loops = require.descendants().filter_map(|expr| match &expr.form {
            Form::Comprehension(loops) => Some(loops.variables()),
            _ => None,
        });
        let variables = loops.flatten().unique().collect_vec();
        let fail = fails.get(index).filter(|fail| fail.value.as_str() != Some(""));
        let fail = fail.map(|fail| read_message(fail, &variables, library));
        Ok(Condition { require, fail: fail.transpose()? })
    };
    requires.iter().enumerate().map(condition).collect()
}

fn read_message(entry: &Entry, variables: &[Name], library: &Library) -> Result<Message, Mistake> {
    let (template, mut needs) = (Template::parse(entry.text()?, &entry.site)?, Vec::new());
    for blank in template.blanks() {
        let mentions = library.mentions(blank, variables)?;
        needs.extend(mentions.into_keys().filter(|name| variables.contains(name)));
    }
    Ok(Message { template, needs })
}

/// Prose may hold braces of its own, so they are blanks only if each is about the clue or the size.
fn read_text(table: &Entries, library: &Library) -> Result<Vec<Template>, Mistake> {
    let is_blank = |blank: &Expr| {
        let mentions = library.mentions(blank, &[]).unwrap_or_default();
        mentions.contains_key("clue") || mentions.contains_key("size")
    };
    let paragraph = |entry: &Entry| {
        let text = entry.text()?;
        let template = Template::parse(text, &entry.site).ok();
        Ok(template
            .filter(|t| t.blanks().all(is_blank))
            .unwrap_or_else(|| Template::literal(text, &entry.site)))
    };
    table.several("text").iter().map(paragraph).collect()
}

fn read_source(table: &Entries) -> Result<String, Mistake> {
    let entries = [table.several("require"), table.several("value")].concat();
    let requires: Vec<&str> = entries.iter().map(Entry::text).try_collect()?;
    Ok(requires.join("; ").replace(char::is_control, " ").split_whitespace().join(" "))
}

fn read_defaults(table: &Entries, library: &Library) -> Result<BTreeMap<Name, Expr>, Mistake> {
    let default = |entry: &Entry| {
        let expr = match entry.value {
            Value::String(text) => library.expression(text, &entry.site, &[])?,
            &Value::Boolean(flag) => Expr { form: Form::Flag(flag), site: entry.site.clone() },
            &Value::Integer(number) if number.unsigned_abs() <= limits::MAGNITUDE => {
                Expr { form: Form::Integer(number), site: entry.site.clone() }
            }
            _ => return Err(entry.must_be("a whole number, true, false or an expression")),
        };
        Ok((entry.key.into(), expr))
    };
    table.table("defaults")?.iter().map(default).collect()
}
