//! Finding the answer in a reply that may have words around it.

use itertools::Itertools;
use toml::de::DeTable;

/// An answer starts with a table or one of these keys.
const FIRST_KEYS: [&str; 3] = ["withdraw", "regions", "format"];
/// The most lines of prose that are dropped after an unfenced answer, since each costs a parse.
const MOST_CLOSING_LINES: usize = 40;

/// The reply with all but its answer blanked, so that an error names the line as it was written.
/// The answer is the last fenced block with a rule in it, or else the lines that are TOML.
pub fn answer_in(reply: &str) -> String {
    let lines = reply.lines().collect_vec();
    let fences = lines.iter().positions(|line| line.trim_start().starts_with("```"));
    let blocks = fences.chain([lines.len()]).tuples().map(|(open, close)| open + 1..close);
    let has_rule = |line: &&str| line.trim().eq_ignore_ascii_case("[[rule]]");
    let fenced = blocks.max_by_key(|block| lines[block.clone()].iter().any(has_rule));
    let kept = fenced.unwrap_or_else(|| {
        let start = lines.iter().position(|line| starts_answer(line)).unwrap_or(0);
        let parses = |&end: &usize| DeTable::parse(&lines[start..end].join("\n")).is_ok();
        let is_words = |end: &usize| lines[*end..].iter().all(|line| !looks_like_toml(line));
        let ends = (start + 1..=lines.len()).rev().take(MOST_CLOSING_LINES);
        start..ends.take_while(is_words).find(parses).unwrap_or(lines.len())
    });
    "\n".repeat(kept.start) + &lines[kept].join("\n") + "\n"
}

fn starts_answer(line: &str) -> bool {
    let key = line.split_once('=').map(|(key, _)| key.trim().to_lowercase());
    line.trim_start().starts_with(['[', '#'])
        || key.is_some_and(|key| FIRST_KEYS.contains(&key.as_str()) || !key.contains(' '))
}

fn looks_like_toml(line: &str) -> bool {
    line.trim_start().starts_with('[')
        || line
            .split_whitespace()
            .next()
            .is_some_and(|first| first.contains('=') || line.split_whitespace().nth(1) == Some("="))
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULE: &str = "[[rule]]\nkind = \"odd\"\n";

    #[test]
    fn finds_the_answer_among_words_and_keeps_its_line_numbers() {
        for (reply, first_line) in [
            (RULE.to_owned(), 0),
            (format!("Here it is:\n\n{RULE}That should do.\n"), 2),
            (format!("```\n[[rule]]\n```\nOr rather:\n```toml\n{RULE}```\nRun:\n```\nls\n```"), 5),
            (format!("Cut short:\n```toml\n{RULE}"), 2),
        ] {
            assert_eq!(answer_in(&reply), "\n".repeat(first_line) + RULE, "{reply}");
        }
    }

    #[test]
    fn a_broken_last_line_is_not_taken_for_words() {
        assert!(answer_in(&format!("{RULE}cells = \"r1c1\n")).contains("cells"));
    }
}
