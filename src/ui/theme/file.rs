//! Theme files.

use std::collections::BTreeMap;

use ratatui::style::{Color, Modifier, Style};
use serde::Deserialize;
use toml::Spanned;

use super::Theme;
use crate::rules::Hue;
use crate::spelling::suggest;

const HUES: [(&str, Hue); 12] = [
    ("grey", Hue::Grey),
    ("red", Hue::Red),
    ("orange", Hue::Orange),
    ("peach", Hue::Peach),
    ("yellow", Hue::Yellow),
    ("green", Hue::Green),
    ("teal", Hue::Teal),
    ("blue", Hue::Blue),
    ("lilac", Hue::Lilac),
    ("purple", Hue::Purple),
    ("pink", Hue::Pink),
    ("brown", Hue::Brown),
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ThemeError {
    pub line: usize,
    pub message: String,
}

type Word = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ThemeFile {
    colours: Option<Vec<Word>>,
    paints: Option<Vec<Word>>,
    styles: BTreeMap<String, Word>,
    hues: BTreeMap<String, Word>,
}

impl Theme {
    /// This theme with whatever a file sets.
    pub(super) fn overlaid(mut self, text: &str) -> Result<Self, ThemeError> {
        let error = |offset: usize, message: String| {
            let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            ThemeError { line, message: message.replace(char::is_control, " ") }
        };
        let blame = |word: &Word| {
            let offset = word.span().start;
            move |message| error(offset, message)
        };
        let file: ThemeFile = toml::from_str(text).map_err(|cause| {
            error(cause.span().map_or(0, |span| span.start), cause.message().to_owned())
        })?;
        for (name, word) in &file.styles {
            let slot = look_up("style", name, self.styles()).map_err(blame(word))?;
            *slot = style(word.get_ref()).map_err(blame(word))?;
        }
        for (name, word) in &file.hues {
            let hue = look_up("hue", name, HUES).map_err(blame(word))?;
            self.hues.retain(|&(known, _)| known != hue);
            self.hues.push((hue, colour(word.get_ref()).map_err(blame(word))?));
        }
        for (list, words) in [(&mut self.colours, file.colours), (&mut self.paints, file.paints)] {
            if let Some(words) = words {
                let read = |word: &Word| colour(word.get_ref()).map_err(blame(word));
                *list = words.iter().map(read).collect::<Result<_, _>>()?;
            }
        }
        Ok(self)
    }

    pub(super) fn styles(&mut self) -> [(&'static str, &mut Style); 27] {
        let board = &mut self.board;
        [
            ("text", &mut self.text),
            ("dim", &mut self.dim),
            ("title", &mut self.title),
            ("accent", &mut self.accent),
            ("key", &mut self.key),
            ("error", &mut self.error),
            ("warning", &mut self.warning),
            ("success", &mut self.success),
            ("selected", &mut self.selected),
            ("bar", &mut self.bar),
            ("border", &mut self.border),
            ("grid", &mut board.grid),
            ("wall", &mut board.wall),
            ("drawn-wall", &mut board.drawn_wall),
            ("stated-wall", &mut board.stated_wall),
            ("given", &mut board.given),
            ("entry", &mut board.entry),
            ("centre-mark", &mut board.centre_mark),
            ("corner-mark", &mut board.corner_mark),
            ("note", &mut board.note),
            ("clue", &mut board.clue),
            ("cage", &mut board.cage),
            ("conflict", &mut board.conflict),
            ("lit", &mut board.lit),
            ("highlight", &mut board.highlight),
            ("cursor", &mut board.cursor),
            ("selection", &mut board.selection),
        ]
    }
}

fn look_up<T, const N: usize>(
    what: &str,
    name: &str,
    table: [(&'static str, T); N],
) -> Result<T, String> {
    let names = table.each_ref().map(|(known, _)| *known);
    let found = table.into_iter().find(|(known, _)| *known == name).map(|(_, item)| item);
    found.ok_or_else(|| format!("there is no {what} `{name}`{}", suggest(name, names)))
}

/// Reads a style such as `bold #ffffff on navy`.
fn style(text: &str) -> Result<Style, String> {
    let mut style = Style::new();
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        style = match word {
            "bold" => style.add_modifier(Modifier::BOLD),
            "dim" => style.add_modifier(Modifier::DIM),
            "italic" => style.add_modifier(Modifier::ITALIC),
            "underlined" => style.add_modifier(Modifier::UNDERLINED),
            "reversed" => style.add_modifier(Modifier::REVERSED),
            "on" => style.bg(colour(words.next().ok_or("`on` needs a colour after it")?)?),
            _ => style.fg(colour(word)?),
        };
    }
    Ok(style)
}

fn colour(text: &str) -> Result<Color, String> {
    let parsed = csscolorparser::parse(text)
        .map_err(|_| format!("`{text}` is not a colour; write one as #80c0ff"))?;
    let [red, green, blue, _] = parsed.to_rgba8();
    Ok(Color::Rgb(red, green, blue))
}
