//! Solves every bundled puzzle by hints alone, and times each step as a player waits for it.
//!
//! Puzzle files or links that are named after `--` are taken instead.

#![cfg(feature = "internals")]

use std::time::{Duration, Instant};

use nonomino::internals::coach::DeepCheck;
use nonomino::internals::coach::hint::{NoHint, Proved, hints};
use nonomino::internals::grid::Position;
use nonomino::internals::puzzle::Puzzle;
use nonomino::internals::solver::Stop;
use nonomino::internals::store::{bundled, source};

/// The wait for each search, and how many steps it gave. As in play, the puzzle has been solved
/// once already, and the steps after the first towards a digit need no search.
fn time_searches(puzzle: &Puzzle) -> (Vec<(Duration, usize)>, NoHint) {
    let (mut position, mut deep) = (Position::empty(puzzle.grid.shape), DeepCheck::default());
    deep.prepare(puzzle, &Stop::default());
    let (mut proved, mut searches) = (Proved::default(), Vec::new());
    loop {
        let (start, stop) = (Instant::now(), Stop::after(Duration::from_secs(20)));
        let found = hints(puzzle, &position, &proved, &mut deep, &stop);
        searches.push((start.elapsed(), found.as_ref().map_or(1, Vec::len)));
        match found {
            Ok(steps) => {
                steps.iter().flat_map(|it| &it.findings).for_each(|it| it.mark(&mut position));
                steps.iter().for_each(|step| proved.add(&step.proof));
            }
            Err(end) => return (searches, end),
        }
    }
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let Some(last) = times.len().checked_sub(1) else { return };
    let [median, p99, most] = [50, 99, 100].map(|percent| times[last * percent / 100]);
    println!(
        "{what}: {}, median {median:.1?}, 99th percentile {p99:.1?}, most {most:.1?}",
        last + 1
    );
}

fn main() {
    let mut names: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    if names.is_empty() {
        names.extend(bundled::all().map(|puzzle| puzzle.name.to_owned()));
    }
    let (mut searches, mut finished) = (Vec::new(), 0);
    for name in &names {
        let (times, end) = time_searches(&source::load(name).expect("the puzzle loads"));
        searches.extend(times);
        finished += usize::from(end == NoHint::Finished);
    }
    println!("Hints alone finished {finished} of {} puzzles.", names.len());
    let waits = |&(time, steps): &(Duration, usize)| {
        [time].into_iter().chain(std::iter::repeat_n(Duration::ZERO, steps - 1))
    };
    report("Steps", searches.iter().flat_map(waits).collect());
    report("Steps that need a search", searches.iter().map(|it| it.0).collect());
}
