//! How long the generator takes, as the median over several seeds.

mod common;

use std::time::{Duration, Instant};

use nonomino::internals::coach::generate::{Request, RuleSet, generate};
use nonomino::internals::coach::hint::Grade;
use nonomino::internals::solver::Stop;

/// Size, seeds, and the target for a medium puzzle in seconds.
const SIZES: [(u8, u64, u64); 2] = [(6, 9, 2), (9, 3, 30)];

fn time(request: &Request) -> Duration {
    let start = Instant::now();
    generate(request, &Stop::default(), &mut |_| {}).expect("the request is possible");
    start.elapsed()
}

fn main() {
    println!("medium puzzle   seeds   median    worst   target");
    for (size, seeds, target) in SIZES {
        for rules in RuleSet::all().iter().filter(|rules| rules.sizes.contains(&size)) {
            let timed = |seed| time(&Request { rules, size, grade: Grade::Medium, seed });
            let mut times: Vec<Duration> = (1..=seeds).map(timed).collect();
            times.sort_unstable();
            let [median, worst] =
                [times.len() / 2, times.len() - 1].map(|i| times[i].as_secs_f64());
            let name = rules.name;
            println!("{name:8} {size}x{size} {seeds:8} {median:6.2} s {worst:6.2} s {target:6} s");
        }
    }
    if let Some(peak) = common::peak_megabytes(std::process::id()) {
        println!("peak memory: {peak} MB (target 500 MB)");
    }
}
