//! Telling what a pasted text is, before anything in it is unpacked.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::address::{self, Packed, Pasted};
use super::readers::plain;
use crate::formats::native::is_puzzle_file;
use crate::formats::text::with_plain_lines;

/// A web address, a site that we know, or a payload with no address before it.
static LINK_START: LazyLock<Regex> = LazyLock::new(|| {
    let sites = address::known_sites().map(regex::escape).join("|");
    let site = format!(r"(?i-u:https?://[a-z0-9.-]*|\b(?:[a-z0-9-]+\.)*(?:{sites}))");
    Regex::new(&format!(r"{site}|(?:^|[ \n])(?:scl|ctc|fpuz|fpuzzles|pack)N4")).unwrap()
});
const MOST_LINKS_READ: usize = 200;

pub fn classify(text: &str) -> Pasted {
    locate(text).map_or_else(
        |other| other,
        |packed| if matches!(packed, Packed::Grid(_)) { Pasted::PlainGrid } else { Pasted::Inline },
    )
}

/// Finds the puzzle in a text, or says what the text is instead.
pub(super) fn locate(text: &str) -> Result<Packed<'_>, Pasted> {
    let trimmed = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}<>\"'".contains(c));
    // Braces may also enclose a C array of digits, which is a plain grid.
    let is_json = |rest: &str| !rest.trim_start().starts_with(|c: char| c == '{' || c.is_numeric());
    if trimmed.strip_prefix('{').is_some_and(is_json) {
        return Ok(Packed::Json(trimmed));
    } else if is_puzzle_file(text) {
        return Err(Pasted::NotALink);
    } else if let Some(reply) = address::reply(trimmed).filter(|_| !trimmed.contains("://")) {
        return Ok(reply);
    }
    let (mut puzzles, others): (Vec<_>, Vec<_>) =
        links(trimmed).into_iter().partition(Link::is_puzzle);
    // A link's caption often repeats the address, or the start of it, and is no second link.
    puzzles.sort_by(|a, b| b.word.cmp(&a.word));
    puzzles.dedup_by(|short, long| short.is_caption_of(long));
    match puzzles.len() {
        0 if plain::is_grid(text) => Ok(Packed::Grid(text.into())),
        0 => others.into_iter().next().map_or(Err(Pasted::NotALink), |link| link.target),
        1 => puzzles.remove(0).target,
        count => Err(Pasted::SeveralLinks(count)),
    }
}

fn links(text: &str) -> Vec<Link> {
    // The header of an .sdk file says where its grid came from.
    let is_header = |line: &&str| line.starts_with("#U") || line.starts_with("#S");
    let text = with_plain_lines(text);
    let lines = text.lines().filter(|line| !line.is_empty() && !is_header(line));
    let text = lines.map(|line| line.trim_start_matches(['>', ' ', '\t']).trim_end()).join("\n");
    let starts = LINK_START.find_iter(&text).map(|it| it.start()).take(MOST_LINKS_READ);
    let spans = starts.chain([text.len()]).tuple_windows();
    spans.map(|(start, end)| Link::read(text[start..end].trim())).collect()
}

struct Link {
    /// The address up to the first space or line break, without its scheme.
    word: String,
    target: Result<Packed<'static>, Pasted>,
}

impl Link {
    /// Reads the link that starts a text. It may be wrapped over lines, and prose may follow.
    fn read(text: &str) -> Self {
        let text = text.replace("&amp;", "&");
        let (word, unwrapped) = (first_word(&text), text.replace('\n', ""));
        let is_alone = !text.contains('\n') && text.contains('*');
        let target = match (address::read(word), address::read(first_word(&unwrapped))) {
            // A payload marks its own end, and its spaces may be plus signs that were lost.
            (_, Ok(Packed::Compressed(_) | Packed::Pack(..) | Packed::Penpa(_))) => {
                address::read(&unwrapped)
            }
            // The title of a compact grid may have spaces.
            (Ok(Packed::Compact(_)), _) if is_alone && text.matches('*').count() > 1 => {
                address::read(&text)
            }
            (Ok(Packed::Compact(start)), whole) if plain::codes::expanded(&start).0.len() < 81 => {
                whole
            }
            (Ok(packed), _) | (_, Ok(packed)) => Ok(packed),
            (Err(Pasted::ShortId(start)), Err(Pasted::ShortId(whole))) => {
                Err(Pasted::ShortId(if is_cut(word, &start, &whole) { whole } else { start }))
            }
            (_, Err(whole @ Pasted::ShortId(_))) => Err(whole),
            (Err(other), _) => Err(other),
        };
        let word = word.split_once("://").map_or(word, |(_, rest)| rest);
        Self { word: word.to_owned(), target }
    }

    fn is_puzzle(&self) -> bool {
        matches!(self.target, Ok(_) | Err(Pasted::ShortId(_)))
    }

    fn is_caption_of(&self, other: &Self) -> bool {
        self.target == other.target || other.target.is_ok() && other.word.starts_with(&self.word)
    }
}

/// A link up to where it must end, without the punctuation of the sentence around it.
fn first_word(text: &str) -> &str {
    let word = text.split(|c: char| c.is_whitespace() || "<>\"[]`|…".contains(c)).next();
    let word = word.unwrap_or_default();
    // Dots may be the last blanks of a grid.
    let ends_in_grid = word.rsplit(['=', '/', '#']).next().is_some_and(plain::codes::is_whole_grid);
    if ends_in_grid {
        return word;
    }
    let is_unopened = |c: char| c == ')' && word.matches('(').count() < word.matches(')').count();
    word.trim_end_matches(|c| ".,;:!?'*".contains(c) || is_unopened(c))
}

/// Whether a short ID is wrapped onto the next line. `start` is the ID up to the line break and
/// `whole` the ID with the lines joined. Those that SudokuPad generates have ten characters.
fn is_cut(word: &str, start: &str, whole: &str) -> bool {
    let is_usual = |id: &str| id.len() == 10 && id.bytes().all(|it| it.is_ascii_alphanumeric());
    word.ends_with('-') || !is_usual(start) && (is_usual(whole) || word.ends_with('/'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_pasted_texts_apart() {
        let short = |id: &str| Pasted::ShortId(id.to_owned());
        let cases = [
            ("https://sudokupad.app/abc123xyz0", short("abc123xyz0")),
            (
                " <sudokupad.app/some-one/first%20try?setting-nogrid=1>\n",
                short("some-one/first try"),
            ),
            ("HTTPS://app.crackingthecryptic.com/sudoku/AbCdEf", short("AbCdEf")),
            ("https://app.crackingthecryptic.com/webapp/?puzzleid=AbC", short("AbC")),
            ("https://sudokupad.app/sclerosis1", short("sclerosis1")),
            ("https://sudokupad.app/sclN4IghiBcCMC+Q===", Pasted::Inline),
            ("https://sudokupad.app/?puzzleid=fpuzzlesN4Ig", Pasted::Inline),
            ("https://www.f-puzzles.com/?load=N4Ig", Pasted::Inline),
            ("https://sudokumaker.app/?puzzle=N4Ig", Pasted::Inline),
            ("fpuzN4IghiBcCMC+Q===", Pasted::Inline),
            ("{id:'x',ce:[[,],[,]]}", Pasted::Inline),
            (&"0".repeat(81), Pasted::PlainGrid),
            ("https://f-puzzles.com/?id=abcd", Pasted::Redirect),
            ("https://tinyurl.com/abcd", Pasted::Redirect),
            (
                "https://logic-masters.de/Raetselportal/Raetsel/zeigen.php?id=1",
                Pasted::LogicMasters,
            ),
            ("https://notsudokupad.app/abc", Pasted::OtherSite("notsudokupad.app".into())),
            ("puzzles/scl.toml", Pasted::NotALink),
            ("first-blood", Pasted::NotALink),
            ("", Pasted::NotALink),
        ];
        for (text, expected) in cases {
            assert_eq!(classify(text), expected, "{text}");
        }
    }
}
