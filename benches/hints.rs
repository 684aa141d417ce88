//! Solves every bundled puzzle by hints alone, checking and timing each hint.

#![cfg(feature = "internals")]

use std::time::{Duration, Instant};

use nonomino::internals::coach::DeepCheck;
use nonomino::internals::coach::hint::{NoHint, hint};
use nonomino::internals::grid::Position;
use nonomino::internals::puzzle::Puzzle;
use nonomino::internals::solver::Stop;
use nonomino::internals::store::bundled;

/// The time of each hint on the way through a puzzle. As in play, it has been solved once already.
fn time_hints(name: &str, puzzle: &Puzzle) -> Vec<Duration> {
    let (mut position, mut deep) = (Position::empty(puzzle.grid.shape), DeepCheck::default());
    deep.prepare(puzzle, &Stop::default());
    let solution = deep.only_solution().expect("a bundled puzzle is unique").clone();
    let mut times = Vec::new();
    loop {
        let start = Instant::now();
        match hint(puzzle, &position, &mut deep, &Stop::after(Duration::from_secs(30))) {
            Ok(hint) => {
                times.push(start.elapsed());
                let before = position.clone();
                hint.finding.mark(&mut position);
                assert!(position != before && solution.extends(&position), "{name}: {hint:?}");
            }
            Err(NoHint::Finished) => return times,
            Err(error) => panic!("{name}, after {} hints: {error}", times.len()),
        }
    }
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    let (count, median, p99, most) = (times.len(), at(50), at(99), at(100));
    println!(
        "{what}: {count} hints, median {median:.1?}, 99th percentile {p99:.1?}, most {most:.1?}"
    );
}

fn main() {
    let (mut large, mut small, mut first) = (Vec::new(), Vec::new(), Vec::new());
    for bundled in bundled::all() {
        let puzzle = bundled.load().expect("a bundled puzzle loads");
        let times = time_hints(bundled.name, &puzzle);
        if puzzle.grid.size() >= 9 {
            first.push(times[0]);
            large.extend(times);
        } else {
            small.extend(times);
        }
    }
    println!("Hints alone finished all {} bundled puzzles.", bundled::all().count());
    report("9x9 (target: median under 300 ms)", large);
    report("9x9, the first hint of each", first);
    report("Smaller grids", small);
}
