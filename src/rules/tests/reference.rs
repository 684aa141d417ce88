//! Writes docs/kinds.md from the registry and the examples.

use std::path::Path;
use std::{env, fs};

use itertools::Itertools;

use super::example::{self, Example, FRAMED, conflicts_on, on, position};
use crate::rules::{Footprint, Kind, Needs};

const INTRODUCTION: &str = "\
# Kinds of rule

<!-- Generated. Rewrite it with: UPDATE_DOCS=1 cargo test --lib rules::tests::reference -->

Each `[[rule]]` of a [puzzle file](files.md) names one of these kinds, or [one of its
own](rule-language.md). A cell's *value* is its digit, unless a rule or the file's own `value(c)`
makes it something else. A colour and a letter in brackets say how the clue is drawn.

Any rule may add `reads = \"values\"` to read values wherever its kind reads digits, or `reads =
\"digits\"` for the reverse. A digit that counts off cells (`x-sum`, `numbered-room`, `pointer`) and
the two ends of a `sandwich` stay digits.

The examples are on a 6x6 grid with boxes unless they say otherwise, and numbers that depend on the
size are for that grid. A position is written as its digits from the top left, with `/` between
rows, then its regions as letters, then its marks on a [layer](rule-language.md#layers): `#` is on and
`o` off, a line is its cells joined by `-`, `!` crosses one out, and `only` turns the rest off.

A kind that is about shading brings the layer `shaded` with it, and one about a drawn line the layer
`track`. To read one in a rule of your own, declare it in the file too. Your declaration holds:
with `on = \"steps\"` for `track`, loops, paths and walls allow for diagonal moves.

A *framed* grid has cells around its boxes that the player fills too. This is the one in the examples:
";

fn schema(kind: &Kind) -> String {
    let mut lines = vec![match kind.footprint {
        Footprint::WholeGrid => "- Applies to the whole grid".to_owned(),
        Footprint::Free => "- `cells`: in the order that the rule reads them".to_owned(),
        footprint => format!("- `cells`: {footprint}"),
    }];
    lines.extend(
        kind.fields
            .iter()
            .map(|field| format!("- {}{field}", if field.required { "" } else { "Optional " })),
    );
    lines.extend(match kind.needs {
        Needs::Nothing => None,
        Needs::Regions => Some("- Needs regions, fixed or chaos".to_owned()),
        Needs::FixedRegions => Some("- Needs fixed regions".to_owned()),
    });
    lines.join("\n")
}

fn setting(example: &Example) -> String {
    let size = example.size.map(|size| format!("size = {size}"));
    let regions = example.regions.as_ref().map(|regions| format!("regions = {regions:?}"));
    let framed = example.framed.then(|| "the framed grid".to_owned());
    let others =
        example.with.iter().map(|rule| format!("a `{}` rule", rule["kind"].as_str().unwrap()));
    match size.into_iter().chain(regions).chain(framed).chain(others).join(" and ") {
        setting if setting.is_empty() => setting,
        setting => format!("# With {setting}\n"),
    }
}

fn outcomes(kind: &Kind, example: &Example) -> String {
    let puzzle = example.puzzle(kind);
    let cursor =
        puzzle.clues.last().and_then(|clue| clue.cells.first().copied()).unwrap_or_default();
    let row = |text: &str, said: String| format!("| `{}` | {said} |", text.replace('|', "\\|"));
    let inspected = |text: &str, verdict: &str| {
        let lines = on(&puzzle, &position(&puzzle, text), |e| puzzle.rulebook.readouts(cursor, e));
        row(
            text,
            lines.last().map_or(verdict.to_owned(), |line| {
                format!("{verdict} *{}*", line.trim().replace('*', "\\*"))
            }),
        )
    };
    let broken = example.wrong.iter().map(|text| {
        let found = conflicts_on(&puzzle, &position(&puzzle, text));
        row(text, format!("Conflict: {}", found.iter().map(|found| &found.message).join("; ")))
    });
    let header = "| Position | Verdict, and the inspector's last line |\n|---|---|".to_owned();
    let sound = [inspected(&example.right, "Right."), inspected(&example.open, "Open.")];
    [header].into_iter().chain(sound).chain(broken).join("\n")
}

fn section(kind: &Kind, example: &Example) -> String {
    let puzzle = example.puzzle(kind);
    let text = kind.rule.text(puzzle.clues.last().unwrap(), &puzzle.grid);
    let text = text.iter().map(|paragraph| textwrap::fill(paragraph, 100)).join("\n\n");
    let file = format!("```toml\n{}{}```", setting(example), example.rule_table(kind));
    [format!("## {}", kind.name), text, schema(kind), file, outcomes(kind, example)].join("\n\n")
}

fn page() -> String {
    let mut examples = example::all();
    examples.sort_by_key(|(kind, _)| &kind.name);
    let names = examples.iter().map(|(kind, _)| &kind.name);
    let index = names.map(|name| format!("[{name}](#{name})")).join(" ·\n");
    let sections = examples.iter().map(|(kind, example)| section(kind, example)).join("\n\n");
    format!("{INTRODUCTION}\n```toml\n{FRAMED}```\n\n{index}\n\n{sections}\n")
}

#[test]
fn the_reference_page_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/kinds.md");
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, page()).unwrap();
    }
    let written = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == page(), "docs/kinds.md is stale: run this test with UPDATE_DOCS=1");
}
