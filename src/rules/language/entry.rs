//! A value in the definitions' tables, with the site that an error about it points at.

use itertools::Itertools;
use toml::{Table, Value};

use super::{Mistake, Site};
use crate::spelling::suggest;

#[derive(Clone)]
pub struct DefinitionEntry<'a> {
    /// The key that it, or the list that holds it, stands under.
    pub key: &'a str,
    pub value: &'a Value,
    pub site: Site,
}

/// The entries of one table.
#[derive(Default)]
pub struct DefinitionEntries<'a>(pub Vec<DefinitionEntry<'a>>);

impl<'a> DefinitionEntries<'a> {
    pub fn of(table: &'a Table, site: &Site) -> Self {
        Self(
            table
                .iter()
                .map(|(key, value)| DefinitionEntry { key, value, site: site.child(key) })
                .collect(),
        )
    }

    /// The entry under one of the format's fixed keys, which match in any letter case.
    pub fn get(&self, key: &str) -> Option<&DefinitionEntry<'a>> {
        self.0.iter().find(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    /// What `reader` makes of an entry, if it is there.
    pub fn optional<T>(
        &self,
        key: &str,
        reader: impl FnOnce(&DefinitionEntry<'a>) -> Result<T, Mistake>,
    ) -> Result<Option<T>, Mistake> {
        self.get(key).map(reader).transpose()
    }

    /// The entries of the table under `key`; none if it is absent.
    pub fn table(&self, key: &str) -> Result<Vec<DefinitionEntry<'a>>, Mistake> {
        Ok(self.optional(key, DefinitionEntry::table)?.unwrap_or_default().0)
    }

    /// The items of the list under `key`. A value that is not a list counts as a list of one.
    pub fn several(&self, key: &str) -> Vec<DefinitionEntry<'a>> {
        self.get(key).map(DefinitionEntry::several).unwrap_or_default()
    }

    /// Refuses any other key, and one that is there twice in different letter case.
    pub fn allow(&self, owner: &str, keys: &[&str]) -> Result<(), Mistake> {
        let is_known =
            |entry: &&DefinitionEntry| keys.iter().any(|key| key.eq_ignore_ascii_case(entry.key));
        if let Some(DefinitionEntry { key, site, .. }) =
            self.0.iter().find(|entry| !is_known(entry))
        {
            let nearest = suggest(key, keys.iter().copied());
            return Err(site.key().mistake(format!("{owner} has no key `{key}`{nearest}")));
        }
        match self.0.iter().duplicates_by(|entry| entry.key.to_ascii_lowercase()).next() {
            Some(entry) => Err(entry.site.key().mistake(format!("`{}` is given twice", entry.key))),
            None => Ok(()),
        }
    }
}

impl<'a> DefinitionEntry<'a> {
    pub fn must_be(&self, expected: &str) -> Mistake {
        self.site.mistake(format!("`{}` must be {expected}", self.key))
    }

    pub fn table(&self) -> Result<DefinitionEntries<'a>, Mistake> {
        let table = self.value.as_table().ok_or_else(|| self.must_be("a table"))?;
        Ok(DefinitionEntries::of(table, &self.site))
    }

    pub fn text(&self) -> Result<&'a str, Mistake> {
        self.value.as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn flag(&self) -> Result<bool, Mistake> {
        self.value.as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub fn several(&self) -> Vec<Self> {
        let Some(values) = self.value.as_array() else { return vec![self.clone()] };
        let member = |(index, value): (usize, _)| Self {
            key: self.key,
            value,
            site: self.site.child(&index.to_string()),
        };
        values.iter().enumerate().map(member).collect()
    }

    /// The meaning of whichever of `words` the entry is.
    pub fn one_of<T: Clone>(&self, words: &[(&str, T)]) -> Result<T, Mistake> {
        let typed = self.text()?.trim();
        let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(typed));
        found.map(|(_, meaning)| meaning.clone()).ok_or_else(|| {
            let known = words.iter().map(|&(word, _)| word);
            let nearest = suggest(typed, known.clone());
            self.must_be(&format!("one of {}{nearest}", known.format(", ")))
        })
    }
}

pub fn at_most<'a>(
    entries: Vec<DefinitionEntry<'a>>,
    limit: usize,
    what: &str,
) -> Result<Vec<DefinitionEntry<'a>>, Mistake> {
    match entries.get(limit) {
        Some(extra) => Err(extra.site.key().mistake(format!("the limit is {limit} {what}"))),
        None => Ok(entries),
    }
}
