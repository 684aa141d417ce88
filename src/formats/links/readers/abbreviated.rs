//! SudokuPad's abbreviated JSON: short bare keys, single quotes, and colours without their `#`.

use serde_json::{Map, Value};

const MAX_DEPTH: usize = 64;

const KEYS: [(&str, &str); 25] = [
    ("a", "arrows"),
    ("c", "color"),
    ("c1", "borderColor"),
    ("c2", "backgroundColor"),
    ("ca", "cages"),
    ("ce", "cells"),
    ("cs", "cellSize"),
    ("ct", "center"),
    ("d", "duration"),
    ("d2", "d"),
    ("fs", "fontSize"),
    ("h", "height"),
    ("hl", "headLength"),
    ("l", "lines"),
    ("o", "overlays"),
    ("r", "rounded"),
    ("re", "regions"),
    ("t", "title"),
    ("te", "text"),
    ("th", "thickness"),
    ("u", "underlays"),
    ("v", "value"),
    ("vd", "videos"),
    ("w", "width"),
    ("wp", "wayPoints"),
];

/// The document with its keys in full. The error is the rest of the text from where parsing failed.
pub fn parse(text: &str) -> Result<Value, &str> {
    let mut parser = Parser { rest: text };
    parser.value("", 0).ok_or(parser.rest)
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.rest = &self.rest[1..];
        }
        found
    }

    fn value(&mut self, key: &str, depth: usize) -> Option<Value> {
        match self.peek()? {
            _ if depth > MAX_DEPTH => None,
            '{' => self.object(depth + 1),
            '[' => self.list(depth + 1),
            '\'' | '"' => self.string().map(Value::String),
            _ => self.word().map(|word| scalar(key, word)),
        }
    }

    fn object(&mut self, depth: usize) -> Option<Value> {
        let mut object = Map::new();
        self.eat('{');
        while !self.eat('}') {
            let is_quoted = matches!(self.peek()?, '\'' | '"');
            let short = if is_quoted { self.string()? } else { self.word()?.to_owned() };
            let key = KEYS.iter().find(|key| key.0 == short).map_or(&*short, |key| key.1);
            self.eat(':').then_some(())?;
            object.insert(key.to_owned(), self.value(key, depth)?);
            self.eat(',');
        }
        Some(Value::Object(object))
    }

    fn list(&mut self, depth: usize) -> Option<Value> {
        let mut items = Vec::new();
        self.eat('[');
        if self.eat(']') {
            return Some(Value::Array(items));
        }
        loop {
            let is_blank = matches!(self.peek()?, ',' | ']');
            items.push(if is_blank { Map::new().into() } else { self.value("", depth)? });
            if !self.eat(',') {
                return self.eat(']').then_some(Value::Array(items));
            }
        }
    }

    fn word(&mut self) -> Option<&'a str> {
        let end = self.rest.find([',', ':', '[', ']', '{', '}']).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        Some(word.trim()).filter(|word| !word.is_empty())
    }

    fn string(&mut self) -> Option<String> {
        let mut letters = std::mem::take(&mut self.rest).chars();
        let quote = letters.next()?;
        // Collected as UTF-16, since a `\u` escape may be half of a surrogate pair.
        let mut units: Vec<u16> = Vec::new();
        loop {
            let letter = match letters.next()? {
                letter if letter == quote => break,
                '\\' => match letters.next()? {
                    'n' => '\n',
                    't' | 'r' | 'b' | 'f' => ' ',
                    'u' => {
                        let hex: String = letters.by_ref().take(4).collect();
                        units.push(u16::from_str_radix(&hex, 16).unwrap_or(0xfffd));
                        continue;
                    }
                    letter => letter,
                },
                letter => letter,
            };
            units.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
        }
        self.rest = letters.as_str();
        Some(String::from_utf16_lossy(&units))
    }
}

/// Numbers are kept as text, since a solution written as one long number would lose figures.
fn scalar(key: &str, word: &str) -> Value {
    let is_hex = word.len() == 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    match word {
        "t" | "true" => true.into(),
        "f" | "false" => false.into(),
        "null" | "undefined" => Value::Null,
        "#0" => "#000000".into(),
        "#F" => "#FFFFFF".into(),
        _ if is_hex && !["", "value", "text", "sum"].contains(&key) => format!("#{word}").into(),
        _ => word.into(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn expands_keys_blanks_and_colours() {
        let text = r"{ce:[[{v:123456},],[]],o:[{c:123e45,c2:#F,r:t,'a-b':'it\'s\n\ud83d\ude00'}]}";
        let overlay = json!({
            "color": "#123e45", "backgroundColor": "#FFFFFF", "rounded": true, "a-b": "it's\n😀"
        });
        let expected = json!({"cells": [[{"value": "123456"}, {}], []], "overlays": [overlay]});
        assert_eq!(parse(text), Ok(expected));
    }

    #[test]
    fn says_where_it_stops() {
        assert_eq!(parse("{ce:[[{v:1},"), Err(""));
        assert_eq!(parse("{t:'open"), Err(""));
        assert_eq!(parse("{ce:[1}"), Err("}"));
        assert!(parse(&"[".repeat(100_000)).is_err());
    }
}
