//! The page from which somebody who has never met nonomino can write a puzzle's rules.

use itertools::Itertools;

use crate::english::counted;
use crate::formats::native::{write_groups, write_puzzle};
use crate::grid::names;
use crate::puzzle::{Draft, Puzzle};
use crate::recognition::groups;
use crate::rules::{Clue, Origin};

const TASK: &str = include_str!("../../../assets/brief/task.md");
const FORM: &str = include_str!("../../../assets/brief/form.md");
/// The language and the kinds are described once, in the manual.
const LANGUAGE: &str = include_str!("../../../docs/rule-language.md");
const KINDS: &str = include_str!("../../../docs/kinds.md");

/// The most clues of one kind that are listed among the rules already checked.
const MOST_LISTED: usize = 60;

/// The sentences of the rule text that no rule stands for, in the order that a brief numbers them.
pub fn unchecked_sentences(puzzle: &Draft) -> Vec<&str> {
    puzzle.unchecked.iter().filter_map(|part| part.strip_prefix('"')?.strip_suffix('"')).collect()
}

/// The brief, as Markdown. It does not show the givens' digits, since they are part of the
/// solution.
pub fn brief(puzzle: &Puzzle) -> String {
    let text = puzzle.text.as_deref().unwrap_or("(The link has no rule text.)");
    let quoted = text.trim().lines().map(|line| format!("> {line}")).join("\n");
    let (drawn, checked): (Vec<_>, Vec<_>) =
        groups(puzzle).into_iter().partition(|group| !group.is_explained_in(puzzle));
    let toml = |text: String| format!("```toml\n{}\n```", text.trim());
    let sections = [
        ("The setter's rules", quoted),
        ("The grid", format!("{}\n\n{}", toml(bare_grid(puzzle)), givens(puzzle))),
        ("Rules that are checked already", checked_rules(puzzle)),
        ("What is not checked", unchecked(puzzle)),
        ("Groups that no rule accounts for", toml(write_groups(&drawn))),
        ("Groups that the checked rules account for", toml(write_groups(&checked))),
    ];
    let sections = sections.iter().filter(|(_, body)| *body != toml(String::new()));
    let sections = sections.map(|(title, body)| format!("## {title}\n\n{body}\n")).join("\n");
    format!("{TASK}\n{sections}\n{FORM}\n{}\n## Built-in kinds\n\n{}\n", language(), kinds())
}

/// The brief once more, with the answers that were given so far and what came of each.
pub fn brief_again(brief: &str, attempts: &[(String, Vec<String>)]) -> String {
    let attempt = |(answer, problems): &(String, Vec<String>)| {
        let problems = problems.iter().map(|problem| format!("- {problem}")).join("\n");
        format!(
            "\n## An earlier answer\n\n```toml\n{}\n```\n\nIts problems:\n\n{problems}\n",
            answer.trim()
        )
    };
    let again = "\nReply with a whole new answer, which replaces these.\n";
    [brief.to_owned()].into_iter().chain(attempts.iter().map(attempt)).join("")
        + if attempts.is_empty() { "" } else { again }
}

fn bare_grid(puzzle: &Puzzle) -> String {
    let file = write_puzzle(&Draft::new(puzzle.grid.clone()));
    file.lines().filter(|line| !line.starts_with("format")).join("\n")
}

fn givens(puzzle: &Puzzle) -> String {
    let cells = puzzle.givens.filled().map(|(cell, _)| cell).collect_vec();
    let rules = puzzle.rule_texts().swap_remove(0);
    let rules = match puzzle.grid.fixed_regions().iter().all(|it| it.len() == puzzle.grid.size()) {
        true => rules,
        false => format!(
            "{rules} Where the setter has two digits in a cell, `digit(c)` is the one that the solution lists, usually the lesser."
        ),
    };
    match &cells[..] {
        [] => format!("{rules} No digit is given."),
        cells => format!("{rules} Digits are given at {}, and need no rule.", names(cells)),
    }
}

fn checked_rules(puzzle: &Puzzle) -> String {
    let place = |clue: &&Clue| {
        let fields = clue.fields.iter().map(|(name, field)| format!(", {name} = {field}"));
        let cells =
            if clue.cells.is_empty() { "the whole grid".into() } else { names(&clue.cells) };
        format!("  - {cells}{}\n", fields.collect::<String>())
    };
    let sort = |clue: &Clue| (clue.kind.name.clone(), clue.origin == Origin::Inferred);
    let kinds = puzzle.clues.iter().into_group_map_by(|clue| sort(clue));
    let kinds =
        kinds.iter().sorted_by_key(|(sort, _)| *sort).map(|((kind, is_inferred), clues)| {
            let origin = if *is_inferred { "inferred" } else { "named by the link" };
            let text = clues[0].rule_text(&puzzle.grid).join(" ");
            let places: String = clues.iter().take(MOST_LISTED).map(place).collect();
            format!("- `{kind}`, {}, {origin}. {text}\n{places}", counted(clues.len(), "clue"))
        });
    Some(kinds.collect::<String>()).filter(|it| !it.is_empty()).unwrap_or("None.".to_owned())
}

fn unchecked(puzzle: &Puzzle) -> String {
    let sentences = unchecked_sentences(puzzle).into_iter().zip(1..);
    let sentences = sentences.map(|(sentence, number)| format!("{number}. {sentence}"));
    let others = puzzle.unchecked.iter().filter(|part| !part.starts_with('"'));
    let parts = sentences.chain(others.map(|part| format!("- {part}"))).join("\n");
    if parts.is_empty() { "Nothing that nonomino knows of.".to_owned() } else { parts }
}

fn language() -> String {
    let from_names = LANGUAGE.find("### Names").map_or("", |start| &LANGUAGE[start..]);
    let reference = from_names.split("\n## ").next().unwrap_or_default();
    format!("## The language\n\n{reference}")
}

/// Each kind's text and fields on one line, without its examples.
fn kinds() -> String {
    let line = |section: &str| {
        let (name, about) = section.split("```").next()?.split_once('\n')?;
        Some(format!(
            "- `{name}`: {}",
            about.replace(".\n\n- ", ". ").replace("\n- ", "; ").split_whitespace().join(" ")
        ))
    };
    let lines = KINDS.split("\n## ").skip(1).filter_map(line).join("\n");
    format!(
        "The numbers in these texts are those of an example on a 6x6 grid, and not defaults.\n\n{lines}"
    )
}
