//! The fields that a clue carries beside its cells.

use std::fmt;

use itertools::Itertools;

use crate::grid::{Cell, Step, names};

/// A field of a clue, as a file would hold it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Integer(i64),
    Flag(bool),
    Text(String),
    List(Vec<Field>),
}

impl Field {
    pub fn integers(numbers: impl IntoIterator<Item = i64>) -> Self {
        Self::List(numbers.into_iter().map(Self::Integer).collect())
    }

    pub fn cells(cells: &[Cell]) -> Self {
        Self::Text(names(cells))
    }

    pub fn directions(steps: &[Step]) -> Self {
        Self::Text(steps.iter().filter_map(|step| step.compass()).join(" "))
    }

    pub fn as_integer(&self) -> Option<i64> {
        if let Self::Integer(number) = *self { Some(number) } else { None }
    }

    pub fn as_cells(&self) -> Option<Vec<Cell>> {
        self.words()?.map(|word| word.parse().ok()).collect()
    }

    pub fn as_directions(&self) -> Option<Vec<Step>> {
        self.words()?.map(Step::from_compass).collect()
    }

    fn words(&self) -> Option<impl Iterator<Item = &str>> {
        let Self::Text(text) = self else { return None };
        Some(text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()))
    }
}

#[derive(Clone, Debug)]
pub struct FieldSpec {
    pub name: String,
    pub of: FieldType,
    pub required: bool,
    /// What it means, with its default, where the type alone does not say.
    pub meaning: Option<String>,
}

/// "`value`: the total".
impl fmt::Display for FieldSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.meaning {
            Some(meaning) => write!(f, "`{}`: {meaning}", self.name),
            None => write!(f, "`{}`: {}", self.name, self.of),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    Integer,
    Flag,
    Text,
    /// Text in lower case, with no space around it.
    Name,
    OneOf(&'static [&'static str]),
    Integers,
    Cells,
    Directions,
    /// Totals and the wildcards "?" and "*".
    Sums,
}

impl FieldType {
    const LONGEST_LIST: usize = 32;

    pub fn admits(self, field: &Field) -> bool {
        let is_list_of = |admits: fn(&Field) -> bool| {
            matches!(field, Field::List(items)
                if (1..=Self::LONGEST_LIST).contains(&items.len()) && items.iter().all(admits))
        };
        match (self, field) {
            (Self::Integer, Field::Integer(number)) => number.unsigned_abs() <= 1_000_000_000,
            (Self::Flag, Field::Flag(_)) | (Self::Text, Field::Text(_)) => true,
            (Self::Name, Field::Text(name)) => *name == name.trim().to_lowercase(),
            (Self::OneOf(words), Field::Text(word)) => words.contains(&word.as_str()),
            (Self::Integers, _) => is_list_of(|item| Self::Integer.admits(item)),
            (Self::Sums, _) => is_list_of(|item| {
                Self::Integer.admits(item) || Self::OneOf(&["?", "*"]).admits(item)
            }),
            (Self::Cells, _) => field.as_cells().is_some(),
            (Self::Directions, _) => field
                .as_directions()
                .is_some_and(|steps| !steps.is_empty() && steps.iter().all_unique()),
            _ => false,
        }
    }
}

/// A field as a person types it, without quotes or brackets.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(f),
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Text(text) => text.fmt(f),
            Self::List(items) => items.iter().format(" ").fmt(f),
        }
    }
}

impl FieldType {
    /// Parses typed text as a field of this type. Check the result with [`Self::admits`]. If
    /// `are_digits_short`, each character of an `Integers` list is one number: "124" is 1, 2, 4.
    pub fn read(self, typed: &str, are_digits_short: bool) -> Field {
        let typed = typed.trim();
        let item = |word: &str| match (word.parse(), word.to_lowercase().as_str()) {
            (Ok(number), _) => Field::Integer(number),
            (_, "y" | "yes" | "true") => Field::Flag(true),
            (_, "n" | "no" | "false") => Field::Flag(false),
            _ => Field::Text(word.to_owned()),
        };
        let words = typed.split([' ', ',']).filter(|word| !word.is_empty());
        match self {
            Self::Integers if are_digits_short => {
                Field::List(words.flat_map(|it| it.split_inclusive(|_| true)).map(item).collect())
            }
            Self::Integer | Self::Flag if !typed.contains([' ', ',']) => item(typed),
            Self::Integer | Self::Flag | Self::Integers | Self::Sums => {
                Field::List(words.map(item).collect())
            }
            Self::Text => Field::Text(typed.to_owned()),
            _ => Field::Text(typed.to_lowercase()),
        }
    }
}

impl fmt::Display for FieldType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let longest = Self::LONGEST_LIST;
        match self {
            Self::Integer => f.write_str("a whole number of at most nine figures"),
            Self::Flag => f.write_str("true or false"),
            Self::Text => f.write_str("text in quotes"),
            Self::Name => f.write_str("a name in quotes"),
            Self::OneOf(words) => write!(f, "one of \"{}\"", words.join("\", \"")),
            Self::Integers => write!(f, "a list of 1 to {longest} whole numbers, such as [1, 2]"),
            Self::Cells => f.write_str("cells, such as \"r1c1 r1c2\""),
            Self::Directions => write!(f, "some of \"{}\", each once", Step::COMPASS.join(" ")),
            Self::Sums => write!(f, "a list of 1 to {longest} totals, \"?\" or \"*\""),
        }
    }
}
