//! Solves and proves each puzzle of some folders, as it stands and turned or mirrored.
//!
//! `cargo bench --features internals --bench solver -- [--turns 1..8] [FOLDER]...`

mod common;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use clap::Parser;
use itertools::Itertools;
use nonomino::internals::coach::{Level, Status, judge};
use nonomino::internals::formats::native::read_puzzle;
use nonomino::internals::grid::{Cell, CellMap, Position, Regions, Step};
use nonomino::internals::puzzle::Puzzle;
use nonomino::internals::rules::Field;
use nonomino::internals::solver::{Search, Stop, solve};

const CAP: Duration = Duration::from_secs(20);

#[derive(Parser)]
struct Options {
    #[arg(default_value = "benches/puzzles")]
    folders: Vec<PathBuf>,
    /// How many of the eight symmetries to try
    #[arg(long, default_value_t = 1)]
    turns: u8,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    for folder in &options.folders {
        run(folder, options.turns)?;
    }
    if let Some(peak) = common::peak_megabytes(std::process::id()) {
        println!("peak memory: {peak} MB");
    }
    Ok(())
}

fn run(folder: &Path, turns: u8) -> Result<(), Box<dyn Error>> {
    let (mut times, mut slowest_stop) = (Vec::new(), Duration::ZERO);
    let paths: Vec<PathBuf> = fs::read_dir(folder)?.map_ok(|entry| entry.path()).try_collect()?;
    for path in paths.iter().sorted().filter(|path| path.extension().is_some_and(|e| e == "toml")) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let original = read_puzzle(&fs::read_to_string(path)?, &name)?;
        for (turn, puzzle) in
            (0..turns).filter_map(|turn| Some((turn, Turn(turn).puzzle(&original)?)))
        {
            let start = Instant::now();
            let found = prove(&puzzle, &Stop::after(CAP));
            let time = start.elapsed();
            println!("{name}\t{turn}\t{}\t{:.1} ms", outcome(&puzzle, &found), millis(time));
            if turn == 0 && time > Duration::from_millis(20) {
                let delays = [time / 50, time / 10, time / 2]
                    .map(|delay| delay.min(Duration::from_millis(300)));
                slowest_stop = delays
                    .iter()
                    .map(|&delay| time_to_stop(&puzzle, delay))
                    .fold(slowest_stop, Ord::max);
            }
            times.push(time);
        }
    }
    times.sort();
    println!(
        "{}: {} runs, {:.2} s in all, median {:.1} ms; a cancelled search stops within {:.1} ms",
        folder.display(),
        times.len(),
        times.iter().sum::<Duration>().as_secs_f64(),
        millis(times.get(times.len() / 2).copied().unwrap_or_default()),
        millis(slowest_stop),
    );
    Ok(())
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn prove(puzzle: &Puzzle, stop: &Stop) -> Search {
    solve(puzzle, &Position::empty(puzzle.grid.shape), 2, stop)
}

fn outcome(puzzle: &Puzzle, found: &Search) -> &'static str {
    match (&found.solutions[..], &puzzle.solution) {
        _ if found.stopped => "unfinished",
        ([], None) => "none",
        ([_], None) => "unique",
        ([only], Some(published)) if published.extends(&only.position()) => "unique",
        ([_, _], _) => "several",
        _ => "WRONG",
    }
}

fn time_to_stop(puzzle: &Puzzle, delay: Duration) -> Duration {
    let stop = Stop::default();
    let requested = thread::scope(|scope| {
        scope.spawn(|| prove(puzzle, &stop));
        thread::sleep(delay);
        stop.request();
        Instant::now()
    });
    requested.elapsed()
}

/// A symmetry of the square: its bits mirror the rows, mirror the columns and transpose.
#[derive(Clone, Copy)]
struct Turn(u8);

impl Turn {
    fn step(self, Step { down, right }: Step) -> Step {
        let mirror = |bit: u8, offset: i8| if self.0 & bit == 0 { offset } else { -offset };
        let (down, right) = (mirror(1, down), mirror(2, right));
        if self.0 & 4 == 0 { Step::new(down, right) } else { Step::new(right, down) }
    }

    fn cell(self, Cell { row, col }: Cell, side: u8) -> Cell {
        let mirror = |bit: u8, index: u8| if self.0 & bit == 0 { index } else { side - 1 - index };
        let (row, col) = (mirror(1, row), mirror(2, col));
        if self.0 & 4 == 0 { Cell::new(row, col) } else { Cell::new(col, row) }
    }

    fn map<T: Clone>(self, map: &CellMap<T>) -> CellMap<T> {
        let mut turned = map.clone();
        map.iter()
            .for_each(|(cell, item)| turned[self.cell(cell, map.shape().width)] = item.clone());
        turned
    }

    /// `None` if the rules do not survive the turn, as those that number the rows or boxes do not.
    fn puzzle(self, puzzle: &Puzzle) -> Option<Puzzle> {
        let (mut draft, side) = (puzzle.draft().clone(), puzzle.grid.shape.width);
        if self.0 != 0 && side != puzzle.grid.shape.height {
            return None;
        }
        draft.givens = self.map(&draft.givens);
        if let Regions::Fixed(regions) = &puzzle.grid.regions {
            draft.grid.regions = Regions::fixed(&self.map(regions));
        }
        let word = |word: &str| match (word.parse(), Step::from_compass(word)) {
            (Ok(cell), _) => self.cell(cell, side).to_string(),
            (_, Some(step)) => self.step(step).compass().unwrap_or(word).to_owned(),
            _ => word.to_owned(),
        };
        for clue in &mut draft.clues {
            clue.cells.iter_mut().for_each(|cell| *cell = self.cell(*cell, side));
            for field in clue.fields.values_mut() {
                if let Field::Text(text) = field {
                    *text = text.split(' ').map(word).join(" ");
                }
            }
        }
        if let Some(solution) = &mut draft.solution {
            solution.digits = self.map(&solution.digits);
            solution.regions = solution.regions.as_ref().map(|regions| self.map(regions));
        }
        let turned = Puzzle::new(draft).ok()?;
        let verdict =
            |position: Position| judge(&turned, &position, Level::Rules, &Stop::default()).status;
        let survives =
            turned.solution.as_ref().is_none_or(|s| verdict(s.position()) != Status::Conflict);
        survives.then_some(turned)
    }
}
