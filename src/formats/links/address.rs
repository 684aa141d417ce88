//! What one link holds or points to, going by its address alone.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::readers::penpa::Envelope;
use super::readers::plain::codes;

/// What a pasted text turns out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pasted {
    /// A link or a server's reply that holds the whole puzzle, so [`super::read`] can read it.
    Inline,
    /// A grid of digits alone, as text or in an address, which [`super::read`] can read.
    PlainGrid,
    /// A SudokuPad link that only names its puzzle. The ID is percent-decoded and may hold `/`.
    ShortId(String),
    /// A page of Logic Masters Germany.
    LogicMasters,
    /// A link that only a browser can follow to the real one.
    Redirect,
    /// An address whose puzzle we cannot read, with the name of its host.
    OtherSite(String),
    /// A text with this many different links to puzzles.
    SeveralLinks(usize),
    NotALink,
}

/// A puzzle as it was found in a pasted text, not yet unpacked.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Packed<'a> {
    /// An lz-string payload. Its format is known only from the JSON keys, once it is unpacked.
    Compressed(String),
    /// Several puzzles, and which of them is meant, from 0.
    Pack(String, usize),
    Json(&'a str),
    Penpa(Envelope),
    /// SudokuPad's `scf`.
    Compact(String),
    Grid(Cow<'a, str>),
}

const SUDOKUPAD_HOSTS: [&str; 4] = [
    "sudokupad.app",
    "crackingthecryptic.com",
    "cracking-the-cryptic.web.app",
    "sudokupad.svencodes.com",
];
const REDIRECTING_HOSTS: [&str; 3] = ["tinyurl.com", "tinypuz.com", "bit.ly"];
const OTHER_HOSTS: [&str; 7] = [
    "swaroopg92.github.io",
    "opt-pan.github.io",
    "f-puzzles.com",
    "sudokumaker.app",
    "logic-masters.de",
    "sudokuexchange.com",
    "sudokuwiki.org",
];
/// An address with one of these words is of a variant, so its digits are not the whole puzzle.
const VARIANT_WORDS: [&str; 7] =
    ["killer", "jigsaw", "sudokux", "windoku", "colour", "str8ts", "kenken"];

/// The sites whose addresses are recognised without `https://`. Any other word with a dot in it may
/// be a file's name.
pub(super) fn known_sites() -> impl Iterator<Item = &'static str> {
    SUDOKUPAD_HOSTS.into_iter().chain(REDIRECTING_HOSTS).chain(OTHER_HOSTS)
}

/// Reads one link: an address, or a payload with none.
pub(super) fn read(link: &str) -> Result<Packed<'static>, Pasted> {
    let Some(address) = Address::parse(link) else {
        return prefixed(&decode(link), 0).ok_or(Pasted::NotALink);
    };
    // Video sites and mail filters wrap a link in an address of their own.
    let mut inner = address.values().filter_map(|value| Some(Address::parse(&value)?.locate()));
    match address.locate() {
        Err(Pasted::OtherSite(host)) => inner.next().unwrap_or(Err(Pasted::OtherSite(host))),
        target => target,
    }
}

/// Reads a bare payload, as SudokuPad's server returns for a short ID. A text with a dot is taken
/// for a file's name, unless it is a compact grid with flags, whose title may have one.
pub(super) fn reply(text: &str) -> Option<Packed<'static>> {
    let is_reply = !text.contains('.') || text.starts_with("scf") && text.contains('*');
    is_reply.then(|| prefixed(&decode(text), 0))?
}

struct Address<'a> {
    host: String,
    path: &'a str,
    query: &'a str,
    fragment: &'a str,
}

impl<'a> Address<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let is_web = |scheme: &str| ["http", "https"].contains(&&*scheme.to_ascii_lowercase());
        let after_scheme = text.split_once("://").filter(|(scheme, _)| is_web(scheme));
        let rest = after_scheme.map_or(text, |(_, rest)| rest);
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let address = Self { host: host.to_ascii_lowercase(), path, query, fragment };
        (after_scheme.is_some() || address.is_on(known_sites())).then_some(address)
    }

    fn is_on(&self, sites: impl IntoIterator<Item = &'static str>) -> bool {
        let mut prefixes = sites.into_iter().filter_map(|site| self.host.strip_suffix(site));
        prefixes.any(|prefix| prefix.is_empty() || prefix.ends_with('.'))
    }

    fn parameter(&self, name: &str) -> Option<Cow<'a, str>> {
        let mut pairs = self.query.split('&').filter_map(|pair| pair.split_once('='));
        pairs.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| decode(value))
    }

    /// The values in the query and the fragment, with or without a name.
    fn values(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        let pairs = self.query.split('&').chain(self.fragment.split('&'));
        pairs.map(|pair| decode(pair.split_once('=').map_or(pair, |(_, value)| value)))
    }

    fn locate(&self) -> Result<Packed<'static>, Pasted> {
        if let Some(envelope) = self.penpa_envelope() {
            return Ok(Packed::Penpa(envelope));
        }
        let payload = match () {
            () if self.is_on(SUDOKUPAD_HOSTS) => return self.locate_in_sudokupad(),
            () if self.is_on(["f-puzzles.com"]) => self.parameter("load"),
            () if self.is_on(["sudokumaker.app"]) => self.parameter("puzzle"),
            () if self.is_on(["logic-masters.de"]) => return Err(Pasted::LogicMasters),
            () => None,
        };
        let redirects = self.is_on(REDIRECTING_HOSTS)
            || self.is_on(["f-puzzles.com"]) && self.parameter("id").is_some();
        let payload = payload.map(|payload| Packed::Compressed(payload.into_owned()));
        match payload.or_else(|| self.borrowed_payload()).or_else(|| self.whole_grid()) {
            Some(packed) => Ok(packed),
            None if redirects => Err(Pasted::Redirect),
            None => Err(Pasted::OtherSite(self.host.chars().take(80).collect())),
        }
    }

    /// Many sites host Penpa+. Its parameters are in the fragment, or in older links the query.
    fn penpa_envelope(&self) -> Option<Envelope> {
        self.path.split('/').any(|folder| folder == "penpa-edit").then_some(())?;
        let in_fragment = Self { query: self.fragment, host: String::new(), ..*self };
        let parameter = |name| self.parameter(name).or_else(|| in_fragment.parameter(name));
        Some(Envelope {
            // Penpa+ also accepts another program's link in `p`. `read` unwraps such a link.
            puzzle: parameter("p").filter(|it| !it.starts_with("http"))?.into_owned(),
            answer: parameter("a").filter(|it| !it.is_empty()).map(Cow::into_owned),
            is_progress: parameter("l").is_some_and(|it| it.starts_with("solvedup")),
        })
    }

    fn locate_in_sudokupad(&self) -> Result<Packed<'static>, Pasted> {
        let folders = ["sudoku/", "webapp/", "api/puzzle/", "ctclegacy/"];
        // On SudokuPad's other hosts, `puzzle/` may be a setter's name and so part of the ID.
        let folders = folders.into_iter().chain(self.is_on(["svencodes.com"]).then_some("puzzle/"));
        let path = folders.filter_map(|folder| self.path.strip_prefix(folder)).next();
        let id = self.parameter("puzzleid").unwrap_or_else(|| decode(path.unwrap_or(self.path)));
        let number = self
            .fragment
            .strip_prefix("puzzle")
            .and_then(|rest| rest.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok());
        let packed = prefixed(&id, number.unwrap_or(0)).or_else(|| self.whole_grid());
        packed.ok_or_else(|| match id.trim_matches('/') {
            "" => Pasted::OtherSite(self.host.clone()),
            id => Pasted::ShortId(id.to_owned()),
        })
    }

    /// Other players, such as Sudocle, take SudokuPad's and f-puzzles' payloads as they are.
    fn borrowed_payload(&self) -> Option<Packed<'static>> {
        const MOST_FOLDERS: usize = 4;
        let folders = self.path.match_indices('/').map(|slash| slash.0 + 1).take(MOST_FOLDERS);
        let tails = [0].into_iter().chain(folders).map(|start| decode(&self.path[start..]));
        self.values().chain(tails).find_map(|part| match part.find("N4")? {
            0 if part.starts_with("N4Ig") => Some(Packed::Compressed(part.into_owned())),
            start => prefixed(&part, 0).filter(|_| start <= "fpuzzles".len()),
        })
    }

    fn whole_grid(&self) -> Option<Packed<'static>> {
        let place = format!("{}/{}", self.host, self.path).to_lowercase();
        let is_variant = VARIANT_WORDS.iter().any(|word| place.contains(word));
        let compact = self.parameter("s").filter(|_| self.is_on(["sudokuexchange.com"]));
        let compact = compact.map(|text| Cow::Owned(codes::expanded(&text).0));
        let mut parts = self.values().chain(self.path.rsplit('/').map(decode)).chain(compact);
        // A SudokuWiki code that starts with `X` or `W` names its variant, so no rule is lost.
        let is_plain = |part: &str| !is_variant || part.starts_with(['X', 'W']);
        let may_be_grid = |part: &str| !part.contains(':') || place.contains("solo");
        let grid =
            parts.find(|part| is_plain(part) && may_be_grid(part) && codes::is_whole_grid(part));
        Some(Packed::Grid(grid?.into_owned().into()))
    }
}

fn decode(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

/// Reads a SudokuPad ID that is a format's prefix followed by the puzzle itself. `number` picks a
/// puzzle from a pack.
pub(super) fn prefixed(id: &str, number: usize) -> Option<Packed<'static>> {
    /// A compact grid needs this many characters to reach its last cell.
    const SHORTEST_COMPACT: usize = 14;
    // A short ID may start with a prefix by chance. A real payload is JSON, whose `{` usually packs
    // to `N4`, and is otherwise told by its length.
    let is_payload = |rest: &&str| {
        rest.starts_with("N4") || rest.chars().take_while(|it| !it.is_whitespace()).count() > 60
    };
    let after = |prefix: &str| id.strip_prefix(prefix);
    let mut compressed = ["fpuzzles", "fpuz", "scl", "ctc"].into_iter().filter_map(after);
    if let Some(payload) = compressed.find(is_payload) {
        Some(Packed::Compressed(payload.to_owned()))
    } else if let Some(payload) = after("pack").filter(is_payload) {
        Some(Packed::Pack(payload.to_owned(), number))
    } else {
        let is_grid = |text: &&str| {
            text.bytes().take_while(u8::is_ascii_alphanumeric).count() >= SHORTEST_COMPACT
        };
        after("scf").filter(is_grid).map(|text| Packed::Compact(text.to_owned()))
    }
}
