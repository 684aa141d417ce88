//! Expressions mean what they mean in Python.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{complaints, file, load, puzzle, requiring};
use crate::rules::tests::example::{conflicts_on, position};

const GRID: &str =
    "261345/543261/134652/625413/356124/412536 | AABCCC/AABCCC/AABBDD/EBBFDD/EEFFFD/EEEFFD";

const DEFINE: &str = "[define]
'cs()' = 'clue.cells'
'ds()' = '[digit(c) for c in clue.cells]'
'evens()' = '[d for d in ds() if d % 2 == 0]'
'x()' = 'ds()[0]'
'some(xs)' = 'any(xs)'
'field(k)' = 'k.value'";

fn cases() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("meaning.txt").lines().filter_map(|line| line.split_once(" => "))
}

fn text_requiring(expression: &str) -> String {
    file(&requiring(expression), DEFINE)
}

fn holds(expression: &str) -> bool {
    complaints(&puzzle(&text_requiring(expression)), GRID).is_empty()
}

#[test]
fn a_finished_grid_gives_pythons_answer() {
    for (expression, answer) in cases() {
        if answer == "raises" {
            assert!(!holds(&format!("[{expression}] or True")), "{expression}");
        } else {
            assert!(holds(&format!("({expression}) == {answer}")), "{expression}");
            assert!(!holds(&format!("({expression}) != {answer}")), "{expression}");
        }
    }
}

#[test]
fn splitting_a_requirement_keeps_its_meaning() {
    for (expression, _) in cases() {
        for form in [expression.to_owned(), format!("not ({expression})")] {
            assert_eq!(holds(&form), holds(&format!("False or ({form})")), "{form}");
        }
    }
}

#[test]
fn no_part_of_a_right_grid_raises_a_conflict() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (expression, answer) in cases().filter(|&(_, answer)| answer != "raises") {
        let puzzle = puzzle(&text_requiring(&format!("({expression}) == {answer}")));
        for share in [0.0, 0.3, 0.6, 0.9] {
            let blot =
                |c: char| if c.is_alphanumeric() && !rng.random_bool(share) { '.' } else { c };
            let marks: String = GRID.chars().map(blot).collect();
            assert_eq!(complaints(&puzzle, &marks), [""; 0], "{expression} on {marks}");
        }
    }
}

/// Splices pieces of the cases into one another. A panic anywhere is the failure.
#[test]
fn a_mangled_expression_is_refused_or_judged() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap());
    let pieces = |text: &'static str| text.split_inclusive(|c: char| !c.is_alphanumeric());
    let sources: Vec<Vec<&str>> = cases().map(|(case, _)| pieces(case).collect()).collect();
    let oddities =
        ["999999999999999999", "*", "lambda q: ", "é", "\\", "#", "grid", "[]", "{", "-"];
    let (mut rng, mut loaded) = (ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..rounds {
        let [text, donor] = [(); 2].map(|()| &sources[rng.random_range(..sources.len())]);
        let (mut text, from) = (text.clone(), rng.random_range(..donor.len()));
        let graft = match rng.random_range(0..4) {
            0 => &oddities[rng.random_range(..oddities.len())..][..1],
            _ => &donor[from..donor.len().min(from + rng.random_range(0..4))],
        };
        let at = rng.random_range(..text.len());
        text.splice(at..text.len().min(at + rng.random_range(0..4)), graft.iter().copied());
        let keys = format!("{}\nshow = '''{{{}}}'''", requiring(&text.concat()), text.concat());
        if let Ok(puzzle) = load(&file(&keys, DEFINE)) {
            loaded += 1;
            for marks in ["", GRID] {
                conflicts_on(&puzzle, &position(&puzzle, marks));
            }
        }
    }
    assert!(loaded > rounds / 20, "only {loaded} got past the parser");
}
