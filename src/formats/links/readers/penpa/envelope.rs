//! From the parameters of an address to the lines of its document.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use regex::Regex;
use serde_json::Value;

use crate::formats::links::readers::json::Lenient;
use crate::formats::links::{LinkError, MAX_UNPACKED};
use crate::formats::text::printable;
use crate::puzzle::Fingerprint;

/// The parameters that matter, still packed.
#[derive(Debug, PartialEq, Eq)]
pub struct Envelope {
    pub puzzle: String,
    pub answer: Option<String>,
    /// Whether its answer layer is a solver's work so far, and not the setter's.
    pub is_progress: bool,
}

/// A document shortens some quoted words to `z` and a code. Each entry here is the code, which is
/// one character, followed by the word.
const ABBREVIATIONS: &str = "9qa Qpu_q Apu_a Ggrid Medit_mode Ssurface Lline ElineE Wwall Ccage \
    Nnumber Ysymbol Pspecial Bboard Rcommand_redo Ucommand_undo 8command_replay 1numberS Ffreeline \
    2freelineE Tthermo 3arrows Ddirection 0squareframe 5polygon 4deletelineE 6killercages \
    7nobulbthermo ___a";

pub(super) struct Document {
    lines: Vec<String>,
    pub fingerprint: Fingerprint,
}

impl Document {
    pub fn unpack(envelope: &Envelope) -> Result<Self, LinkError> {
        let text = expanded(&inflate(&envelope.puzzle)?)?;
        let lines = text.split('\n').map(str::to_owned).collect();
        let document = Self { lines, fingerprint: Fingerprint::of(&text) };
        match document.header(0) {
            "square" | "sudoku" | "kakuro" => Ok(document),
            old if old.starts_with(|it: char| it.is_ascii_digit()) => Err(LinkError::OldPenpa),
            _ if document.lines.len() < 6 => Err(LinkError::Mangled),
            other => Err(LinkError::PenpaGrid(printable(other).chars().take(40).collect())),
        }
    }

    fn line(&self, number: usize) -> &str {
        self.lines.get(number).map_or("", String::as_str)
    }

    fn json(&self, line: usize) -> Value {
        serde_json::from_str(self.line(line)).unwrap_or_default()
    }

    pub fn header(&self, field: usize) -> &str {
        self.line(0).split(',').nth(field).unwrap_or_default()
    }

    fn credit(&self, field: usize, label: &str) -> Option<String> {
        let text = self.header(field);
        Value::from(text.strip_prefix(label).unwrap_or(text).replace("%2C", ",")).text()
    }

    pub fn title(&self) -> Option<String> {
        self.credit(15, "Title:")
    }

    pub fn author(&self) -> Option<String> {
        self.credit(16, "Author:")
    }

    /// The rule text. Its escapes look like percent-encoding, but only `%2C` has the usual meaning.
    pub fn rules(&self) -> Option<String> {
        let escapes = [("%2C", ","), ("%2D", "\n"), ("%2E", "&"), ("%2F", "=")];
        let unescape = |text: String, (code, meaning)| text.replace(code, meaning);
        let html = escapes.into_iter().fold(self.header(18).to_owned(), unescape);
        Value::from(without_markup(&html)).text()
    }

    /// Whether the answer is a list of alternatives.
    pub fn has_alternatives(&self) -> bool {
        self.header(20) == "true"
    }

    pub fn has_background(&self) -> bool {
        let picture = inflate(self.header(21)).ok().and_then(|it| it.parse::<Value>().ok());
        picture.is_some_and(|picture| picture["url"].text().is_some())
    }

    pub fn has_grid_lines(&self) -> bool {
        let mode = self.line(2).split('~').next().and_then(|it| it.parse::<Value>().ok());
        !mode.is_some_and(|mode| mode[0] == "3" || mode["grid"][0] == "3")
    }

    pub fn question(&self) -> Result<Value, LinkError> {
        Some(self.json(3)).filter(Value::is_object).ok_or(LinkError::Mangled)
    }

    /// What the setter entered as a solver would. It is never drawn.
    pub fn answer_layer(&self) -> Value {
        self.json(4)
    }

    /// The lattice number of each cell of the board. The line holds the first, and then
    /// differences.
    pub fn board(&self) -> Option<Vec<i64>> {
        let mut number = 0_i64;
        self.json(5).each(|difference| {
            number = number.checked_add(difference.integer()?)?;
            Some(number)
        })
    }

    pub fn custom_colours(&self) -> Value {
        if self.json(13).is_true() { self.json(14) } else { Value::Null }
    }
}

/// Undoes Base64 and raw deflate. The stream marks its own end, so prose may follow it.
pub(super) fn inflate(payload: &str) -> Result<String, LinkError> {
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new()
            .with_decode_allow_trailing_bits(true)
            .with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    // A space is a plus sign that was lost on the way.
    let letters = payload.bytes().map(|letter| if letter == b' ' { b'+' } else { letter });
    let mut letters: Vec<u8> =
        letters.take_while(|it| it.is_ascii_alphanumeric() || b"+/".contains(it)).collect();
    if letters.len() % 4 == 1 {
        letters.pop();
    }
    let packed = BASE64.decode(letters).map_err(|_| LinkError::Mangled)?;
    let bytes = decompress_to_vec_with_limit(&packed, MAX_UNPACKED).map_err(|error| match error
        .status
    {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        TINFLStatus::FailedCannotMakeProgress => LinkError::CutOff,
        _ => LinkError::Mangled,
    })?;
    String::from_utf8(bytes).map_err(|_| LinkError::Mangled)
}

fn expanded(text: &str) -> Result<String, LinkError> {
    let (mut whole, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('z') {
        let code = after.get(..1).unwrap_or(" ");
        let word = ABBREVIATIONS.split_whitespace().find_map(|it| it.strip_prefix(code));
        let (meaning, length) = match (code, word) {
            ("Z", _) => ("z".to_owned(), 1),
            ("O", _) => ("null".to_owned(), 1),
            (_, Some(word)) => (format!("\"{word}\""), 1),
            // Older links are not abbreviated.
            (_, None) => ("z".to_owned(), 0),
        };
        whole.extend([before, &meaning]);
        rest = &after[length..];
        if whole.len() > MAX_UNPACKED {
            return Err(LinkError::TooLarge);
        }
    }
    Ok(whole + rest)
}

/// Removes HTML tags and entities. Only well-formed tags are removed, so that `a<b` stays.
fn without_markup(html: &str) -> String {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        let names = "br|p|div|li|h[1-6]|a|b|i|u|em|strong|span|font|ul|ol|sub|sup|img|center";
        Regex::new(&format!(r"(?i-u:</?({names}))(?: +[a-z-]+=[^<>]*)? */?>")).unwrap()
    });
    let text = TAG.replace_all(html, |tag: &regex::Captures| {
        let name = tag[1].to_ascii_lowercase();
        if ["br", "p", "div", "li"].contains(&&*name) || name.starts_with('h') { "\n" } else { "" }
    });
    let entities =
        [("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", " "), ("&quot;", "\""), ("&amp;", "&")];
    entities.into_iter().fold(text.into_owned(), |text, (code, letter)| text.replace(code, letter))
}
