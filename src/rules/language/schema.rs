//! Reads the `[define]`, `[unknown]`, `[layer.*]` and `[kind.*]` tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use toml::Value;

use super::declarations::Declarations;
use super::entry::{DefinitionEntries, DefinitionEntry, at_most};
use super::kind::{DefinedRule, Message, WrittenRequirement};
use super::look::{self, WrittenLook};
use super::syntax::{Expr, ExprForm, Lambda, Name, Template, parse};
use super::{Mistake, Site, SitePart, layers, limits};
use crate::rules::{Footprint, Kind};

const KIND_KEYS: [&str; 7] = ["text", "noun", "require", "fail", "value", "show", "defaults"];

pub fn read(tables: &toml::Table) -> Result<(Arc<Declarations>, Vec<Kind>), Mistake> {
    let root = DefinitionEntries::of(tables, &Site::at(&[]));
    if let Some(longest) = root.0.iter().max_by_key(|entry| length(entry.value))
        && tables.values().map(length).sum::<usize>() > limits::TOTAL_LENGTH
    {
        let limit = limits::TOTAL_LENGTH;
        let message = format!("the definitions are too long; the limit is {limit} characters");
        return Err(longest.site.key().mistake(message));
    }
    read_all(&root).map_err(|mistake| match (&mistake.site.path[..], &mistake.site.part) {
        ([_, owner, ..], SitePart::Text(_)) => mistake.clone().in_definition(owner),
        _ => mistake,
    })
}

/// Roughly how many characters a value takes to write.
fn length(value: &Value) -> usize {
    2 + match value {
        Value::String(text) => text.len(),
        Value::Array(values) => values.iter().map(length).sum(),
        Value::Table(table) => table.iter().map(|(key, value)| key.len() + length(value)).sum(),
        _ => 0,
    }
}

fn read_all(root: &DefinitionEntries) -> Result<(Arc<Declarations>, Vec<Kind>), Mistake> {
    let declarations = Arc::new(read_declarations(root)?);
    let (mut kinds, mut looks) = (Vec::new(), Vec::new());
    for entry in at_most(root.table("kind")?, limits::DEFINITIONS, "kinds")? {
        let table = entry.table()?;
        table.allow("a kind", &[&KIND_KEYS[..], &look::KEYS].concat())?;
        let look = WrittenLook::read(entry.key, &table, &looks)?;
        looks.push(look.clone());
        kinds.push(read_kind(&entry, &table, look, &declarations)?);
    }
    Ok((declarations, kinds))
}

fn read_declarations(root: &DefinitionEntries) -> Result<Declarations, Mistake> {
    let mut declarations = Declarations { layers: layers::read(root)?, ..Declarations::default() };
    for entry in at_most(root.table("define")?, limits::DEFINITIONS, "functions")? {
        let (name, parameters) = read_head(&entry)?;
        if declarations.layers.contains_key(&name) || declarations.functions.contains_key(&name) {
            return Err(entry.site.key().mistake(format!("`{name}` is defined twice")));
        }
        let body = parse(entry.text()?, &entry.site)?;
        declarations.functions.insert(name, Arc::new(Lambda { parameters, body }));
    }
    declarations.vet()?;
    Ok(declarations)
}

/// The name and the parameters in a key such as `total(cs)`.
fn read_head(entry: &DefinitionEntry) -> Result<(Name, Vec<Name>), Mistake> {
    let name_of = |expr: &Expr| match &expr.form {
        ExprForm::Name(name) => Some(Arc::clone(name)),
        _ => None,
    };
    let head = parse(entry.key, &entry.site).ok().and_then(|head| {
        let ExprForm::Call(name, arguments) = &head.form else { return None };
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
    entry: &DefinitionEntry,
    table: &DefinitionEntries,
    look: WrittenLook,
    declarations: &Arc<Declarations>,
) -> Result<Kind, Mistake> {
    let name = entry.key;
    if !is_short_text(name) {
        return Err(entry.site.key().mistake("a kind's name is 1 to 60 printable characters"));
    }
    let noun = table.optional("noun", |noun| {
        let text = Some(noun.text()?).filter(|text| is_short_text(text));
        text.ok_or_else(|| noun.must_be("1 to 60 printable characters"))
    })?;
    let show = |entry: &DefinitionEntry| read_message(entry, &["c".into()], declarations);
    let value = |entry: &DefinitionEntry| {
        declarations.expression(entry.text()?, &entry.site, &["c".into()])
    };
    let rule = DefinedRule {
        declarations: Arc::clone(declarations),
        conditions: read_conditions(entry, table, declarations)?,
        value: table.optional("value", value)?,
        text: read_text(table, declarations)?,
        source: read_source(table)?,
        show: table.several("show").iter().map(show).try_collect()?,
        defaults: read_defaults(table, declarations)?,
        look,
    };
    let noun = noun.map_or_else(|| format!("{name} rule"), str::to_owned);
    Ok(Kind { open_fields: true, ..Kind::new(name, &noun, Footprint::Free, rule) })
}

fn is_short_text(text: &str) -> bool {
    (1..=60).contains(&text.chars().count()) && !text.contains(char::is_control)
}

fn read_conditions(
    kind: &DefinitionEntry,
    table: &DefinitionEntries,
    declarations: &Declarations,
) -> Result<Vec<WrittenRequirement>, Mistake> {
    let (requires, fails) = (table.several("require"), table.several("fail"));
    if requires.is_empty() && table.get("value").is_none() {
        return Err(kind.site.key().mistake(format!("the kind `{}` needs `require`", kind.key)));
    }
    if let Some(fail) = table.get("fail").filter(|_| fails.len() != requires.len()) {
        return Err(fail.must_be("one message for each expression in `require`"));
    }
    let condition = |(index, require): (usize, &DefinitionEntry)| {
        let require = declarations.expression(require.text()?, &require.site, &[])?;
        let loops = require.descendants().filter_map(|expr| match &expr.form {
            ExprForm::Comprehension(loops) => Some(loops.variables()),
            _ => None,
        });
        let variables = loops.flatten().unique().collect_vec();
        let fail = fails.get(index).filter(|fail| fail.value.as_str() != Some(""));
        let fail = fail.map(|fail| read_message(fail, &variables, declarations));
        Ok(WrittenRequirement { require, fail: fail.transpose()? })
    };
    requires.iter().enumerate().map(condition).collect()
}

fn read_message(
    entry: &DefinitionEntry,
    variables: &[Name],
    declarations: &Declarations,
) -> Result<Message, Mistake> {
    let (template, mut needs) = (Template::parse(entry.text()?, &entry.site)?, Vec::new());
    for blank in template.blanks() {
        let mentions = declarations.mentions(blank, variables)?;
        needs.extend(mentions.into_keys().filter(|name| variables.contains(name)));
    }
    Ok(Message { template, needs })
}

/// Reads the paragraphs of `text`. Prose may contain ordinary braces, so a paragraph's braces are
/// blanks only if each of them mentions `clue` or `size`.
fn read_text(
    table: &DefinitionEntries,
    declarations: &Declarations,
) -> Result<Vec<Template>, Mistake> {
    let is_blank = |blank: &Expr| {
        let mentions = declarations.mentions(blank, &[]).unwrap_or_default();
        mentions.contains_key("clue") || mentions.contains_key("size")
    };
    let paragraph = |entry: &DefinitionEntry| {
        let text = entry.text()?;
        let template = Template::parse(text, &entry.site).ok();
        Ok(template
            .filter(|t| t.blanks().all(is_blank))
            .unwrap_or_else(|| Template::literal(text, &entry.site)))
    };
    table.several("text").iter().map(paragraph).collect()
}

fn read_source(table: &DefinitionEntries) -> Result<String, Mistake> {
    let entries = [table.several("require"), table.several("value")].concat();
    let requires: Vec<&str> = entries.iter().map(DefinitionEntry::text).try_collect()?;
    Ok(requires.join("; ").replace(char::is_control, " ").split_whitespace().join(" "))
}

fn read_defaults(
    table: &DefinitionEntries,
    declarations: &Declarations,
) -> Result<BTreeMap<Name, Expr>, Mistake> {
    let default = |entry: &DefinitionEntry| {
        let expr = match entry.value {
            Value::String(text) => declarations.expression(text, &entry.site, &[])?,
            &Value::Boolean(flag) => Expr { form: ExprForm::Flag(flag), site: entry.site.clone() },
            &Value::Integer(number) if number.unsigned_abs() <= limits::MAGNITUDE => {
                Expr { form: ExprForm::Integer(number), site: entry.site.clone() }
            }
            _ => return Err(entry.must_be("a whole number, true, false or an expression")),
        };
        Ok((entry.key.into(), expr))
    };
    table.table("defaults")?.iter().map(default).collect()
}
