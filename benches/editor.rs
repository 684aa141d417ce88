//! How long the editor's solver takes to answer an edit, on bundled puzzles with three clues or
//! givens taken away.

#![cfg(feature = "internals")]

use std::time::{Duration, Instant};

use nonomino::internals::coach::diagnosis;
use nonomino::internals::formats::native::{read_puzzle, rewrite};
use nonomino::internals::puzzle::Draft;
use nonomino::internals::solver::Stop;
use nonomino::internals::store::bundled::{self, Bundled};

/// Takes the `turn`th of each third of the clues, or of the givens if there are few clues.
fn thinned(mut draft: Draft, turn: usize) -> Draft {
    for third in [2, 1, 0] {
        let givens: Vec<_> = draft.givens.filled().map(|(cell, _)| cell).collect();
        match draft.clues.len() {
            count @ 2.. if count >= 6 || givens.is_empty() => {
                _ = draft.clues.remove(count - 1 - (third * count / 3 + turn) % (count - 1))
            }
            _ => draft.givens[givens[(third * givens.len() / 3 + turn) % givens.len()]] = None,
        }
    }
    draft
}

/// From the edit to the count, and to the true candidates.
fn time(bundled: Bundled, turn: usize) -> [Duration; 2] {
    let (whole, stop) = (bundled.load().expect("it loads"), &Stop::default());
    let (draft, start) = (thinned(whole.draft().clone(), turn), Instant::now());
    let puzzle = read_puzzle(&rewrite(bundled.text, &whole, &draft), "").expect("it still loads");
    let (found, counted) =
        (diagnosis::count(&puzzle, stop).expect("nothing stops it"), start.elapsed());
    diagnosis::common_ground(&puzzle, &found, stop).expect("it has a solution");
    [counted, start.elapsed()]
}

fn main() {
    for (name, size, is_chaos) in [("6x6 chaos", 6, true), ("9x9 with fixed regions", 9, false)] {
        let suits = |it: &Bundled| {
            it.size == size && it.load().is_ok_and(|it| it.grid.is_chaos() == is_chaos)
        };
        let edits =
            bundled::all().filter(suits).flat_map(|it| [0, 1, 2].map(|turn| time(it, turn)));
        let times: Vec<[Duration; 2]> = edits.collect();
        for (index, what) in ["count", "true candidates"].into_iter().enumerate() {
            let mut times: Vec<Duration> = times.iter().map(|both| both[index]).collect();
            times.sort_unstable();
            let (median, most) = (times[times.len() / 2], times[times.len() - 1]);
            println!("{name}, {what}: {} edits, median {median:.1?}, most {most:.1?}", times.len());
        }
    }
}
