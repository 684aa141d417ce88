//! Splits an expression into words, numbers and signs.

use std::ops::Range;

use crate::rules::language::{Mistake, Site, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Integer(i64),
    Name(&'a str),
    /// A sign or a keyword.
    Symbol(&'a str),
    End,
}

const KEYWORDS: [&str; 10] =
    ["and", "or", "not", "in", "if", "else", "for", "lambda", "True", "False"];

/// Longer signs come before those that they start with.
const SIGNS: [&str; 19] = [
    "//", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "%", "(", ")", "[", "]", ",", ":", ".",
    "=",
];

/// What people try that the language lacks, and what to write in its place.
const ABSENT: [(&str, &str); 12] = [
    ("**", "multiply, or use `prod`"),
    ("<<", "multiply"),
    (">>", "divide with `//`"),
    ("/", "divide whole numbers with `//`"),
    ("&", "write `and`"),
    ("|", "write `or`"),
    ("!", "write `not`"),
    ("^", "compare two truths with `!=`"),
    ("{", "write a list in [ ], and count its different members with `distinct`"),
    ("\"", "it has no text"),
    ("'", "it has no text"),
    ("?", "write `a if test else b`"),
];

fn is_word_char(c: char) -> bool {
    c == '_' || c.is_alphanumeric()
}

/// Whether `word` can name a function or a variable.
pub fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_numeric())
        && word.chars().all(is_word_char)
        && !KEYWORDS.contains(&word)
}

/// The tokens in `bytes` of `text`, each with its own bytes. The last is [`Token::End`].
pub fn tokens<'a>(
    text: &'a str,
    bytes: Range<usize>,
    site: &Site,
) -> Result<Vec<(Token<'a>, Range<usize>)>, Mistake> {
    let (mut found, mut rest, mut last_end) = (Vec::new(), &text[bytes.clone()], bytes.start);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\\');
        if rest.starts_with('#') {
            rest = rest.trim_start_matches(|c| c != '\n');
            continue;
        }
        if rest.is_empty() {
            found.push((Token::End, last_end..last_end));
            return Ok(found);
        }
        let (spelling, token) = first_token(rest);
        let start = bytes.end - rest.len();
        last_end = start + spelling.len();
        let token = token.map_err(|message| site.bytes(start..last_end).mistake(message))?;
        found.push((token, start..last_end));
        rest = &rest[spelling.len()..];
    }
}

fn first_token(text: &str) -> (&str, Result<Token<'_>, String>) {
    let run_of = |belongs: fn(char) -> bool| text.split(|c| !belongs(c)).next().unwrap_or(text);
    if text.starts_with(char::is_numeric) {
        let number = run_of(|c| is_word_char(c) || c == '.');
        return (number, integer(number).map(Token::Integer));
    }
    let word = run_of(is_word_char);
    if !word.is_empty() {
        return (word, Ok(if is_name(word) { Token::Name(word) } else { Token::Symbol(word) }));
    }
    let sign = SIGNS.into_iter().find(|sign| text.starts_with(sign)).unwrap_or_default();
    match ABSENT.into_iter().find(|(absent, _)| text.starts_with(absent)) {
        Some((absent, advice)) if absent.len() > sign.len() => {
            (absent, Err(format!("the rule language has no `{absent}`; {advice}")))
        }
        _ if sign.is_empty() => {
            let stray = text.chars().next().unwrap_or_default();
            let message = format!("the rule language has no `{}`", stray.escape_debug());
            (&text[..stray.len_utf8()], Err(message))
        }
        _ => (sign, Ok(Token::Symbol(sign))),
    }
}

fn integer(spelling: &str) -> Result<i64, String> {
    let plain = spelling.replace('_', "").to_ascii_lowercase();
    let prefixed = |(prefix, radix)| Some((plain.strip_prefix(prefix)?, radix));
    let radixes = [("0x", 16), ("0o", 8), ("0b", 2)];
    let (figures, radix) = radixes.into_iter().find_map(prefixed).unwrap_or((&plain, 10));
    if figures.is_empty() || !figures.chars().all(|figure| figure.is_digit(radix)) {
        return Err("this is not a whole number, nor a name".into());
    }
    let number = i64::from_str_radix(figures, radix).ok();
    (number.filter(|number| number.unsigned_abs() <= limits::MAGNITUDE))
        .ok_or_else(|| "integer overflow: this number is too large; the limit is 10^18".into())
}
