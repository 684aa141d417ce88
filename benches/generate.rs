//! How long the generator takes, as the median over several seeds.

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

/// The process's peak memory, where the system tells it.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(format!("{} MB", kilobytes / 1024))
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
    println!("peak memory: {} (target 500 MB)", peak_memory().as_deref().unwrap_or("unknown"));
}
