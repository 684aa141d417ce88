//! Messages with expressions in braces, as in Python's f-strings.

use itertools::Itertools;

use super::Expr;
use super::parser::parse_part;
use crate::rules::language::{Mistake, Site};

#[derive(Debug)]
pub struct Template {
    pub pieces: Vec<TemplatePart>,
    pub site: Site,
}

#[derive(Debug)]
pub enum TemplatePart {
    Words(String),
    /// `{expr}`, or with its sign `{expr:+}`.
    Blank {
        expr: Expr,
        signed: bool,
    },
}

impl Template {
    pub fn parse(text: &str, site: &Site) -> Result<Self, Mistake> {
        let (mut pieces, mut at) = (Vec::new(), 0);
        while let Some(brace) = text[at..].find(['{', '}']).map(|offset| at + offset) {
            pieces.push(TemplatePart::words(&text[at..brace]));
            let (sign, rest) = text[brace..].split_at(1);
            if rest.starts_with(sign) {
                pieces.push(TemplatePart::words(sign));
                at = brace + 2;
                continue;
            }
            let Some((inside, _)) = rest.split_once('}').filter(|_| sign == "{") else {
                let message = format!("this brace has no partner; write `{sign}{sign}` to show it");
                return Err(site.bytes(brace..brace + 1).mistake(message));
            };
            let source = inside.strip_suffix(":+").unwrap_or(inside);
            let expr = parse_part(text, brace + 1..brace + 1 + source.len(), site)?;
            pieces.push(TemplatePart::Blank { expr, signed: source != inside });
            at = brace + inside.len() + 2;
        }
        pieces.push(TemplatePart::words(&text[at..]));
        Ok(Self { pieces, site: site.clone() })
    }

    /// The text as it stands, braces and all.
    pub fn literal(text: &str, site: &Site) -> Self {
        Self { pieces: vec![TemplatePart::words(text)], site: site.clone() }
    }

    /// The words, if there are no blanks.
    pub fn plain(&self) -> Option<String> {
        let words = self.pieces.iter().map(|piece| match piece {
            TemplatePart::Words(words) => Some(words.as_str()),
            TemplatePart::Blank { .. } => None,
        });
        Some(words.collect::<Option<String>>()?.split_whitespace().join(" "))
    }

    pub fn blanks(&self) -> impl Iterator<Item = &Expr> {
        self.pieces.iter().filter_map(|piece| match piece {
            TemplatePart::Words(_) => None,
            TemplatePart::Blank { expr, .. } => Some(expr),
        })
    }
}

impl TemplatePart {
    /// Literal text, with line breaks and other control codes replaced by spaces.
    fn words(text: &str) -> Self {
        Self::Words(text.replace(char::is_control, " "))
    }
}
