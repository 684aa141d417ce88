//! Telling what a pasted text is, before anything in it is unpacked.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::readers::plain;

/// What a pasted text turns out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pasted {
    /// A link or a server's reply that holds its puzzle, for [`super::import`].
    Inline,
    /// Digits alone, in a line or as an .sdk, .ss or .sdm file, for [`super::import`].
    PlainGrid,
    /// A SudokuPad link that only names its puzzle. The ID is percent-decoded and may hold `/`.
    ShortId(String),
    /// A page of Logic Masters Germany.
    LogicMasters,
    /// A link that only a browser can follow to the real one.
    Redirect,
    /// An address on this site, whose puzzles we cannot read.
    OtherSite(String),
    NotALink,
}

pub fn classify(text: &str) -> Pasted {
    locate(text).map_or_else(
        |other| other,
        |packed| if matches!(packed, Packed::Grid(_)) { Pasted::PlainGrid } else { Pasted::Inline },
    )
}

/// A puzzle as it lies in a pasted text.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Packed<'a> {
    /// An lz-string payload; its keys will tell whose format it is.
    Compressed(Cow<'a, str>),
    /// Several puzzles, and which of them is meant, from 1.
    Pack(Cow<'a, str>, usize),
    Json(&'a str),
    /// SudokuPad's `scf`.
    Compact(Cow<'a, str>),
    Grid(&'a str),
}

const SUDOKUPAD_HOSTS: [&str; 3] =
    ["sudokupad.app", "crackingthecryptic.com", "sudokupad.svencodes.com"];
const REDIRECTING_HOSTS: [&str; 3] = ["tinyurl.com", "tinypuz.com", "bit.ly"];

/// Finds the puzzle in a text, or says what the text is instead.
pub(super) fn locate(text: &str) -> Result<Packed<'_>, Pasted> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}<>\"'".contains(c));
    if text.starts_with('{') {
        return Ok(Packed::Json(text));
    }
    if let Some(address) = Address::parse(text) {
        return address.locate();
    }
    // A reply never looks like a file's name, as a short ID may.
    let reply = (!text.contains('.') || text.starts_with("scf") && text.contains('*'))
        .then(|| prefixed(decode(text), 1))
        .and_then(Result::ok);
    reply.or(plain::is_grid(text).then_some(Packed::Grid(text))).ok_or(Pasted::NotALink)
}

struct Address<'a> {
    host: String,
    path: &'a str,
    query: &'a str,
    fragment: &'a str,
}

impl<'a> Address<'a> {
    /// Without `https://`, only the sites that we know count, since the text may name a file.
    fn parse(text: &'a str) -> Option<Self> {
        let is_web = |scheme: &str| ["http", "https"].contains(&&*scheme.to_ascii_lowercase());
        let after_scheme = text.split_once("://").filter(|(scheme, _)| is_web(scheme));
        let rest = after_scheme.map_or(text, |(_, rest)| rest);
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let address = Self { host: host.to_ascii_lowercase(), path, query, fragment };
        let others = ["f-puzzles.com", "sudokumaker.app", "logic-masters.de"];
        let is_known = address.is_on(&SUDOKUPAD_HOSTS)
            || address.is_on(&REDIRECTING_HOSTS)
            || address.is_on(&others);
        (after_scheme.is_some() || is_known).then_some(address)
    }

    fn is_on(&self, sites: &[&str]) -> bool {
        let mut prefixes = sites.iter().filter_map(|site| self.host.strip_suffix(site));
        prefixes.any(|prefix| prefix.is_empty() || prefix.ends_with('.'))
    }

    fn parameter(&self, name: &str) -> Option<Cow<'a, str>> {
        let mut pairs = self.query.split('&').filter_map(|pair| pair.split_once('='));
        pairs.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| decode(value))
    }

    fn locate(self) -> Result<Packed<'a>, Pasted> {
        if self.is_on(&SUDOKUPAD_HOSTS) {
            return self.locate_in_sudokupad();
        }
        let payload = match () {
            () if self.is_on(&["f-puzzles.com"]) => self.parameter("load"),
            () if self.is_on(&["sudokumaker.app"]) => self.parameter("puzzle"),
            () if self.is_on(&["logic-masters.de"]) => return Err(Pasted::LogicMasters),
            () => None,
        };
        let redirects = self.is_on(&REDIRECTING_HOSTS)
            || self.is_on(&["f-puzzles.com"]) && self.parameter("id").is_some();
        match payload {
            Some(payload) => Ok(Packed::Compressed(payload)),
            None if redirects => Err(Pasted::Redirect),
            None => Err(Pasted::OtherSite(self.host.chars().take(80).collect())),
        }
    }

    fn locate_in_sudokupad(self) -> Result<Packed<'a>, Pasted> {
        let folders = ["sudoku/", "webapp/", "api/puzzle/", "ctclegacy/"];
        let path = folders.iter().find_map(|folder| self.path.strip_prefix(folder));
        let id = self.parameter("puzzleid").unwrap_or_else(|| decode(path.unwrap_or(self.path)));
        let number = self.fragment.strip_prefix("puzzle").and_then(|number| number.parse().ok());
        prefixed(id, number.unwrap_or(1)).map_err(|id| match id.trim_matches('/') {
            "" => Pasted::OtherSite(self.host),
            id => Pasted::ShortId(id.to_owned()),
        })
    }
}

fn decode(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

/// Reads one of SudokuPad's IDs that hold their puzzle; a short ID comes back as it is.
pub(super) fn prefixed(id: Cow<'_, str>, number: usize) -> Result<Packed<'_>, Cow<'_, str>> {
    /// A compact grid needs this many characters to reach its last cell.
    const SHORTEST_COMPACT: usize = 14;
    // Whatever is compressed starts with `{`, which packs to `N4`, `N0` or the like. A short ID
    // that starts with a prefix by chance is short as well.
    let is_payload = |rest: &&str| rest.starts_with("N4") || rest.len() > 60;
    let after = |prefix: &str| id.strip_prefix(prefix);
    let owned = |rest: &str| Cow::Owned(rest.to_owned());
    let mut compressed = ["fpuzzles", "fpuz", "scl", "ctc"].into_iter().filter_map(after);
    if let Some(payload) = compressed.find(is_payload) {
        Ok(Packed::Compressed(owned(payload)))
    } else if let Some(payload) = after("pack").filter(is_payload) {
        Ok(Packed::Pack(owned(payload), number))
    } else if let Some(text) = after("scf").filter(|text| {
        text.bytes().take_while(u8::is_ascii_alphanumeric).count() >= SHORTEST_COMPACT
    }) {
        Ok(Packed::Compact(owned(text)))
    } else {
        Err(id)
    }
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
