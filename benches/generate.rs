//! How long the generator takes and how many clues it needs, as medians over nine seeds.
//!
//! `cargo bench --features internals --bench generate -- [RULE SET]...`

mod common;

use std::time::{Duration, Instant};

use nonomino::internals::coach::generate::{Request, RuleSet, generate};
use nonomino::internals::coach::hint::Grade;
use nonomino::internals::solver::Stop;

const SEEDS: usize = 9;
const CAP: Duration = Duration::from_secs(90);

/// The time, and the number of clues and givens unless it was cut off.
fn measure(request: &Request) -> (Duration, Option<usize>) {
    let start = Instant::now();
    let pieces = generate(request, &Stop::after(CAP), &mut |_| {}).ok().map(|draft| {
        let clues = draft.clues.iter().filter(|clue| !clue.cells.is_empty());
        clues.count() + draft.givens.filled().count()
    });
    (start.elapsed(), pieces)
}

fn main() {
    let mut names: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    if names.is_empty() {
        names = vec!["duels".into(), "roles".into()];
    }
    println!("                       median     worst   clues and givens");
    for name in names {
        let rules = RuleSet::named(&name).expect("a rule set");
        for (size, grade) in [(6, Grade::Hard), (9, Grade::Medium)] {
            let request = Request { rules, size, grade, seed: 0 };
            if request.vet().is_err() {
                continue;
            }
            let runs = (1..=SEEDS as u64).map(|seed| measure(&Request { seed, ..request }));
            let (mut times, mut pieces): (Vec<Duration>, Vec<Option<usize>>) = runs.unzip();
            times.sort_unstable();
            pieces.sort_unstable_by_key(|count| count.unwrap_or(usize::MAX));
            let [median, worst] = [SEEDS / 2, SEEDS - 1].map(|index| times[index].as_secs_f64());
            let pieces = pieces[SEEDS / 2].map_or("-".to_owned(), |count| count.to_string());
            let label = format!("{name} {size}x{size} {grade}");
            println!("{label:20} {median:6.1} s  {worst:6.1} s   {pieces}");
        }
    }
    if let Some(peak) = common::peak_megabytes(std::process::id()) {
        println!("peak memory: {peak} MB");
    }
}
