//! Briefs, and what becomes of answers to them.

use super::{Pad, solution};
use crate::formats::native::{read_puzzle, write_puzzle};
use crate::grid::CellMap;
use crate::puzzle::{Draft, Fog, Puzzle};
use crate::recognition::import;
use crate::recognition::teaching::{Examination, Outcome, Secrecy, answer_in, brief, examine};
use crate::rules::Origin;
use crate::solver::Stop;

/// Two solutions, in which the blue line totals 4 and 5. The setter's is the first.
const GLOOMY: &str = include_str!("../../../tests/gloomy.json");

fn puzzle(link: &str) -> Puzzle {
    Puzzle::new(import(link).unwrap()).unwrap()
}

fn on_blue_lines(require: &str) -> String {
    format!("[kind.gloom]\nrequire = '{require}'\n[[rule]]\nkind = 'gloom'\ngroup = 'blue-lines'\n")
}

fn total_in(totals: &str) -> String {
    on_blue_lines(&format!("sum(digit(c) for c in clue.cells) in {totals}"))
}

fn tried(puzzle: &Puzzle, answer: &str) -> (Examination, String) {
    let examination = examine(puzzle, answer, "a.toml", &Stop::default());
    let problems = examination.problems(Secrecy::KnowsClues).join("\n");
    (examination, problems)
}

#[test]
fn an_answer_is_wrong_partial_or_complete() {
    let unsolved = GLOOMY.replace("\"solution\"", "\"nothing\"");
    for (link, answer, outcome, words) in [
        (GLOOMY, total_in("[4, 9]"), Outcome::Complete, ""),
        (GLOOMY, total_in("[4, 5]"), Outcome::Partial, "differ only at r1c1 r1c2 r3c1 r3c2"),
        (GLOOMY, String::new(), Outcome::Partial, "no rule: `blue-lines`"),
        (GLOOMY, total_in("[5]"), Outcome::Wrong, "breaks rule 1 (`gloom`): on r1c1 r2c1"),
        (GLOOMY, total_in("[4"), Outcome::Wrong, "a.toml:2:"),
        (GLOOMY, total_in("[4]").replace("blue-", "blu-"), Outcome::Wrong, "mean `blue-lines`"),
        (GLOOMY, "givens = '1'".to_owned(), Outcome::Wrong, "an answer has no key `givens`"),
        (GLOOMY, total_in("[4]") + "sentence = 9", Outcome::Wrong, "one of the 2 unchecked"),
        (&unsolved, total_in("[5]"), Outcome::Complete, ""),
        (&unsolved, total_in("[6]"), Outcome::Wrong, "no solution"),
    ] {
        let (examination, problems) = tried(&puzzle(link), &answer);
        assert_eq!(examination.outcome, outcome, "{answer}{problems}");
        assert_eq!(examination.taught.is_some(), outcome != Outcome::Wrong);
        assert!(problems.contains(words), "{answer}{problems}");
    }
}

#[test]
fn an_answer_that_there_was_no_time_to_test_is_not_kept() {
    let stop = Stop::default();
    stop.request();
    let answer = "[[rule]]\nkind = 'yin-yang'";
    let found =
        examine(&puzzle(&Pad::new("Gloom.").solved(&solution()).0.to_string()), answer, "", &stop);
    assert_eq!((found.outcome, found.is_out_of_time), (Outcome::Partial, true));
    assert!(found.taught.is_none());
}

#[test]
fn the_finished_file_says_what_was_taught_and_what_is_left() {
    let file = |answer: &str| {
        let taught = tried(&puzzle(GLOOMY), answer).0.taught.unwrap();
        read_puzzle(&write_puzzle(&taught), "f.toml").unwrap()
    };
    let partial = file(&(total_in("[4, 5]") + "sentence = 1"));
    assert_eq!(partial.clues[0].origin, Origin::Taught);
    assert_eq!(partial.taught[0].sentence, "A blue line is gloomy;");
    assert_eq!(partial.unchecked.len(), 1);
    assert_eq!(partial.drawings.len(), 1, "a kind with no figure leaves the line to be drawn");
    assert!(!file(&(total_in("[4, 5]") + "sentence = [1, 2]")).unchecked.is_empty());
    assert!(file(&total_in("[4]")).unchecked.is_empty());
}

#[test]
fn neither_brief_nor_problems_depend_on_the_solution() {
    let other = puzzle(&GLOOMY.replace("1234341221434321", "2134341212434321"));
    assert_eq!(brief(&puzzle(GLOOMY)), brief(&other));
    let tells = "[kind.t]\nrequire = 'all(digit(c) != 1 for c in grid)'\nfail = '{c} {digit(c)}'\n\
                 [[rule]]\nkind = 't'";
    assert_eq!(tried(&puzzle(GLOOMY), tells).1, tried(&other, tells).1);
    let (wrong, _) = tried(&other, &total_in("[4]"));
    assert_eq!(wrong.problems(Secrecy::UnderFog), ["the solution breaks rule 1 (`gloom`)"]);
}

#[test]
fn the_brief_stands_alone_and_its_examples_load() {
    let pad = Pad::new("Purple lines are renbans. Blue lines are gloomy.");
    let pad = pad.solved(&solution()).line("purple", "r1c1 r1c2").line("blue", "r2c1 r2c2 r2c3");
    let puzzle = puzzle(&pad.0.to_string());
    let brief = brief(&puzzle);
    for words in [
        "1. Blue lines are gloomy.",
        "`renban`, 1 clue, inferred",
        "[group.blue-lines]",
        "\"r2c1 r2c2 r2c3\"",
        "| `near(c, ds)` |",
        "- `cage`: The values in a cage",
    ] {
        assert!(brief.contains(words), "{words}");
    }
    let form = brief.split("## The form of an answer").nth(1).unwrap();
    let examples = form.split("```toml").skip(1).map(|it| answer_in(&format!("```{it}")));
    let stop = Stop::after_work(1);
    let examined = examples.map(|it| examine(&puzzle, &it, "example", &stop));
    let problems: Vec<_> = examined.map(|it| it.problems(Secrecy::KnowsClues).concat()).collect();
    assert!(problems.len() == 2 && !problems.concat().contains("example:"), "{problems:?}");
}

#[test]
fn an_inferred_rule_can_be_withdrawn_but_not_redefined() {
    let pad = Pad::new("Purple lines are renbans.").line("purple", "r1c1 r1c2").solved(&solution());
    let puzzle = puzzle(&pad.0.to_string());
    let taught = tried(&puzzle, "withdraw = 'Renban'").0.taught.unwrap();
    assert!(taught.clues.is_empty() && taught.unchecked[0].ends_with("was withdrawn"));
    assert!(tried(&puzzle, "withdraw = ['renbn']").1.contains("did you mean `renban`"));
    assert!(tried(&puzzle, "[kind.renban]\nrequire = 'True'").1.contains("another name"));
}

#[test]
fn rules_that_pin_digits_or_hold_by_chance_are_warned_of() {
    let pad = Pad::new("Gloom.").line("blue", "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6").solved(&solution());
    let puzzle = puzzle(&pad.0.to_string());
    let said = |require: &str| tried(&puzzle, &on_blue_lines(require)).1;
    assert!(said("[digit(c) for c in clue.cells] == [1, 2, 3, 4, 5, 6]").contains("pins digits"));
    assert!(said("sum(digit(c) for c in clue.cells) < 35").contains("by chance"));
    let rising = "all(digit(a) < digit(b) for a, b in zip(clue.cells, clue.cells[1:]))";
    assert!(!said(rising).contains("warning"));
}

#[test]
fn a_rule_on_a_whole_group_reads_its_members_and_waits_for_the_fog() {
    let pad = Pad::new("Gloom.").line("blue", "r1c1 r1c2").line("blue", "r4c1 r4c2");
    let rule = on_blue_lines("digit(clue.members[0][1]) == digit(clue.members[1][0])");
    let listed =
        "[kind.k]\nrequire = 'digit(clue.a[0][0]) < 9'\n[[rule]]\nkind = 'k'\na = ['r1c1']";
    for answer in [&(rule + "merge = 'all'"), listed] {
        let taught =
            tried(&puzzle(&pad.clone().solved(&solution()).0.to_string()), answer).0.taught;
        let foggy = Puzzle::new(Draft { fog: Some(Fog::default()), ..taught.unwrap() }).unwrap();
        let taught = |it: &Puzzle| it.clues.iter().filter(|it| it.origin == Origin::Taught).count();
        assert_eq!(
            [taught(&foggy), taught(&foggy.as_seen(&CellMap::new(foggy.grid.shape)))],
            [1, 0]
        );
    }
}
