//! Cutting a rule text into sentences, and a sentence into its parts.

use super::words::wildcard;

const ABBREVIATIONS: [(&str, &str); 7] = [
    ("e.g.", "eg"),
    ("e. g.", "eg"),
    ("E.g.", "Eg"),
    ("Eg.", "Eg"),
    ("i.e.", "ie"),
    ("i. e.", "ie"),
    ("I.e.", "Ie"),
];

/// The sentences of a text, without their bullets. A heading stays with the sentence after it.
pub fn split(text: &str) -> Vec<String> {
    let text =
        ABBREVIATIONS.iter().fold(text.to_owned(), |text, (long, short)| text.replace(long, short));
    let text = text
        .replace(" eg.", " eg")
        .replace("(eg.", "(eg")
        .replace(" ie.", " ie")
        .replace("(ie.", "(ie");
    let mut sentences: Vec<String> = Vec::new();
    for piece in text.lines().flat_map(split_line).map(without_bullet) {
        match sentences.last_mut() {
            _ if !piece.contains(char::is_alphabetic) => {}
            Some(last) if last.strip_suffix(':').is_some_and(is_heading) => {
                *last = format!("{last} {piece}");
            }
            _ => sentences.push(piece.to_owned()),
        }
    }
    sentences
}

fn split_line(line: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    let mut previous = ' ';
    for (place, letter) in line.char_indices() {
        let end = place + letter.len_utf8();
        depth = match letter {
            '(' => depth + 1,
            ')' => depth.saturating_sub(1),
            _ => depth,
        };
        // A question mark on its own is a symbol that the text explains, not the end of a sentence,
        // unless a capital follows.
        let is_sign = letter == '?'
            && previous == ' '
            && !line[end..].trim_start().starts_with(char::is_uppercase);
        let stops = ".!?;•".contains(letter) && !is_sign || letter == ')' && previous == '.';
        let runs_on =
            |next: char| !(next.is_whitespace() || next.is_uppercase() && previous.is_lowercase());
        if stops && depth == 0 && !line[end..].starts_with(runs_on) {
            pieces.push(&line[start..end]);
            start = end;
        }
        previous = letter;
    }
    pieces.push(&line[start..]);
    pieces
}

fn without_bullet(piece: &str) -> &str {
    let mut words = piece.split_whitespace();
    let verbs = ["is", "means", "stands", "represents", "replaces"];
    if words.next().and_then(wildcard).is_some()
        && words.next().is_some_and(|it| verbs.contains(&it))
    {
        return piece.trim();
    }
    let piece = piece.trim_start_matches(|it: char| !it.is_alphanumeric() && it != '(').trim_end();
    let is_section =
        |it: &str| it.contains('.') && it.chars().all(|it| it == '.' || it.is_ascii_digit());
    let section = piece.split_once(' ').filter(|(number, _)| is_section(number));
    let piece = section.map_or(piece, |(_, rest)| rest.trim_start());
    let label = piece.trim_start_matches('(').split_once(')').filter(|(label, _)| label.len() <= 2);
    label.map_or(piece, |(_, rest)| rest.trim_start())
}

fn is_heading(text: &str) -> bool {
    text.split_whitespace().count() <= 6 && !text.contains(':')
}

/// A sentence, parted into what states its rule and what only accompanies that.
pub struct Parts {
    pub heading: String,
    pub body: String,
    /// The body without its brackets.
    pub bare: String,
    pub brackets: Vec<String>,
}

impl Parts {
    /// Examples and restatements are left out, since they add no rule.
    pub fn of(sentence: &str) -> Self {
        let is_break = |&(place, mark): &(usize, &str)| {
            !sentence[place + mark.len()..].trim_start().starts_with(|it: char| it.is_ascii_digit())
                || !sentence[..place].trim_end().ends_with(|it: char| it.is_ascii_digit())
        };
        let breaks =
            [":", "- ", "–", "—"].into_iter().flat_map(|mark| sentence.match_indices(mark));
        let split =
            breaks.filter(is_break).min().filter(|&(place, _)| is_heading(&sentence[..place]));
        let (heading, rest) = match split {
            _ if without_example(sentence).trim_matches(['(', ' ']).is_empty() => ("", ""),
            Some((place, mark)) => {
                (&sentence[..place], without_bullet(&sentence[place + mark.len()..]))
            }
            None => ("", sentence),
        };
        let (mut body, mut bare, mut brackets) = (String::new(), String::new(), Vec::new());
        for piece in rest.split_inclusive(')') {
            let (outside, inside) = piece.split_once('(').unwrap_or((piece, ""));
            let (stated, inside) = (without_example(outside), without_example(inside));
            bare += stated;
            body += stated;
            if stated.len() < outside.len() {
                break;
            }
            let is_initials =
                inside.len() <= 4 && inside.chars().all(|it| it.is_ascii_uppercase() || it == ')');
            if !is_initials {
                body += &format!(" , {inside} , ");
                brackets.push(inside.to_owned());
            }
        }
        Self { heading: heading.to_owned(), body, bare, brackets }
    }
}

fn without_example(text: &str) -> &str {
    let lower = text.to_ascii_lowercase();
    let is_apart = |side: Option<char>| side.is_none_or(|letter| !letter.is_alphanumeric());
    let openers = ["eg", "ie", "for example", "i.e", "e.g", "for instance", "such as", "example"];
    let found = openers.into_iter().flat_map(|opener| lower.match_indices(opener));
    let starts = found.filter(|&(place, opener)| {
        is_apart(lower[..place].chars().next_back())
            && is_apart(lower[place + opener.len()..].chars().next())
    });
    starts.min().map_or(text, |(place, _)| &text[..place])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_at_stops_but_not_within_brackets_or_abbreviations() {
        let text = "1. Dots:\n- Halve it, e.g. 4 and 2 (Yes. Always.) b) Stop; go";
        assert_eq!(split(text), ["Dots: Halve it, eg 4 and 2 (Yes. Always.)", "Stop;", "go"]);
    }

    #[test]
    fn parts_a_heading_brackets_and_an_example_from_the_rule() {
        let parts = Parts::of("Dots - a 1:2 ratio (if black), eg 3 and 6");
        assert_eq!((&*parts.heading, parts.bare.trim()), ("Dots ", "a 1:2 ratio ,"));
        assert_eq!(parts.brackets[0], "if black)");
    }
}
