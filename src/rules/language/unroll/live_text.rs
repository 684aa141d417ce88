//! Messages whose blanks are filled in from the position at hand.

use itertools::Itertools;

use super::{Scope, Unrolled, Unroller, Value, wrong_type};
use crate::english::listed;
use crate::formula::{Evaluation, Term, Truth, Values};
use crate::rules::language::Mistake;
use crate::rules::language::syntax::{Template, TemplatePart};

#[derive(Debug)]
pub enum LiveText {
    Words(String),
    Number {
        term: Term,
        signed: bool,
    },
    Truth(Truth),
    /// The phrase whose test holds.
    OneOf(Vec<(Truth, LiveText)>),
    /// The phrases whose tests hold, with spaces between them.
    List(Vec<(Truth, LiveText)>),
    Joined(Vec<LiveText>),
}

impl LiveText {
    pub fn say(&self, e: &Evaluation) -> String {
        self.spell(e).split_whitespace().join(" ")
    }

    fn spell(&self, e: &Evaluation) -> String {
        match self {
            Self::Words(words) => words.clone(),
            Self::Number { term, signed } => match e.value(*term) {
                Some(number) if *signed && number > 0 => format!("+{number}"),
                _ => in_stretches(e.values(*term)),
            },
            Self::Truth(truth) => match e.truth(*truth) {
                Some(true) => "yes".into(),
                Some(false) => "no".into(),
                None => "undecided".into(),
            },
            Self::OneOf(cases) => (cases.iter().find(|(test, _)| e.truth(*test) == Some(true)))
                .map_or_else(|| "?".into(), |(_, phrase)| phrase.spell(e)),
            Self::List(members) => {
                let shown = members.iter().filter_map(|(test, member)| match e.truth(*test) {
                    Some(present) => present.then(|| member.spell(e)),
                    None => Some("…".into()),
                });
                let shown = shown.dedup_by(|a, b| a == "…" && a == b).join(" ");
                if shown.is_empty() { "none".into() } else { shown }
            }
            Self::Joined(parts) => parts.iter().map(|part| part.spell(e)).collect(),
        }
    }
}

/// The values as ranges, "7 to 12, 14 or 16", since a gap may be the very reason for a conflict.
fn in_stretches(values: Values) -> String {
    const MOST_STRETCHES: usize = 5;
    if values.count() <= 5 || values.count() > values.high().abs_diff(values.low()) {
        return values.to_string();
    }
    let all = values.iter().collect_vec();
    let stretches = all.chunk_by(|a, b| a + 1 == *b).flat_map(|stretch| match stretch {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        few => few.iter().map(i64::to_string).collect(),
    });
    let stretches = stretches.collect_vec();
    if stretches.len() <= MOST_STRETCHES { listed(stretches, "or") } else { values.to_string() }
}

impl Unroller<'_> {
    /// A blank that raises an error is shown as "?".
    pub fn phrase(&mut self, template: &Template, scope: &Scope) -> Result<LiveText, Mistake> {
        let mut parts = Vec::new();
        for piece in &template.pieces {
            parts.push(match piece {
                TemplatePart::Words(words) => {
                    self.spend(4 + words.len() / 16).map_err(|r| r.into_mistake(&template.site))?;
                    LiveText::Words(words.clone())
                }
                TemplatePart::Blank { expr, signed } => {
                    let (phrase, raises) = self.apart(expr, |u| {
                        u.eval(expr, scope).and_then(|value| u.describe(&value, *signed))
                    })?;
                    LiveText::OneOf(vec![(!raises, phrase)])
                }
            });
        }
        Ok(LiveText::Joined(parts))
    }

    fn describe(&mut self, value: &Value, signed: bool) -> Unrolled<LiveText> {
        self.spend(2)?;
        let each = |u: &mut Self, parts: Vec<(Truth, Value)>| {
            let described = parts.iter().map(|(test, part)| Ok((*test, u.describe(part, signed)?)));
            described.collect::<Unrolled<Vec<_>>>()
        };
        Ok(match value {
            &Value::Number(term) => LiveText::Number { term, signed },
            &Value::Truth(truth) => LiveText::Truth(truth),
            Value::Cell(cell) => LiveText::Words(cell.to_string()),
            Value::Clue => {
                LiveText::Words(self.clue.map(|s| s.clue.to_string()).unwrap_or_default())
            }
            Value::Cases(cases) => LiveText::OneOf(each(self, cases.to_vec())?),
            Value::List(_) => {
                let items = self.items(value)?.into_iter().map(|item| (item.present, item.value));
                LiveText::List(each(self, items.collect())?)
            }
            Value::Function(_) => return Err(wrong_type("something to show", value)),
        })
    }
}
