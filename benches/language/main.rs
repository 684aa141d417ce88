//! The manual's versions of the founding rules against the built-in kinds, and the cost of
//! refusals.

use std::time::Instant;

use nonomino::internals::formats::native::read_puzzle;
use nonomino::internals::grid::Position;
use nonomino::internals::solver::{Stop, solve};

const MANUAL: &str = include_str!("../../docs/rule-language.md");
const DUELS: [&str; 2] = [include_str!("duels-a.toml"), include_str!("duels-b.toml")];
/// These have no `roles` rule, so that either version of it can be added.
const ROLES: [&str; 2] = [include_str!("roles-a.toml"), include_str!("roles-b.toml")];
const KINGS: [&str; 1] = ["size = 9\n[[rule]]\nkind = 'kings'\n"];

const TOO_LARGE: [&str; 4] = [
    "all(digit(a) + digit(b) != digit(c) * digit(d) for a in grid for b in grid for c in grid for \
     d in grid)",
    "len([[a, b, c, d] for a in grid for b in grid for c in grid for d in grid])",
    "sum(digit(c) * i for c in grid for i in range(9999))",
    "distinct(100 * digit(a) + digit(b) + i for a in grid for b in grid for i in range(3))",
];

/// The definitions under a heading of the manual. A defined kind hides a built-in one of its name.
fn example(heading: &str) -> &'static str {
    let section = MANUAL.split_once(heading).expect("the manual has the heading").1;
    section
        .split("```")
        .nth(1)
        .and_then(|block| block.strip_prefix("toml"))
        .expect("and an example")
}

/// All solutions of the puzzles with `rules` added, and the seconds to read and solve them.
fn count(puzzles: &[&str], rules: &str) -> (u64, f64) {
    let start = Instant::now();
    let solutions = puzzles.iter().map(|text| {
        let puzzle = read_puzzle(&format!("{text}\n{rules}"), "bench").expect("it loads");
        solve(&puzzle, &Position::empty(puzzle.grid.shape), u64::MAX, &Stop::default()).count
    });
    (solutions.sum(), start.elapsed().as_secs_f64())
}

fn seconds_to_refuse(require: &str) -> f64 {
    let text = format!("size = 9\n[kind.k]\nrequire = '{require}'\n[[rule]]\nkind = 'k'");
    let start = Instant::now();
    read_puzzle(&text, "bench").expect_err("it is past the budget");
    start.elapsed().as_secs_f64()
}

fn main() {
    println!(
        "{:<16} {:>9} {:>9} {:>9}  ratio (target: at most 3)",
        "", "solutions", "built in", "language"
    );
    let roles = "[[rule]]\nkind = 'roles'";
    for (name, puzzles, rules) in
        [("Duel scores", &DUELS[..], ""), ("The basic roles", &ROLES, roles), ("Kings", &KINGS, "")]
    {
        let (expected, built_in) = count(puzzles, rules);
        let (solutions, own) = count(puzzles, example(&format!("### {name}")));
        assert_eq!(solutions, expected, "{name}");
        println!("{name:<16} {solutions:>9} {built_in:>7.2} s {own:>7.2} s  {:.2}", own / built_in);
    }
    let slowest = TOO_LARGE.map(seconds_to_refuse).into_iter().fold(0.0, f64::max);
    println!("slowest refusal past the budget: {slowest:.2} s (target: under 1 s)");
}
