//! How quickly the player answers: frames, verdicts, saves and the library.
//!
//! `cargo bench --features internals --bench player` measures all of it on a hard 9x9 Chaconopia.
//! With puzzle files after `--`, it measures the verdicts on each of those instead, and with
//! `--pixels` only the pixel board.

#[cfg(target_os = "linux")]
mod common;
#[cfg(target_os = "linux")]
#[path = "../tests/terminal/pty.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod pty;

use std::fs;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use nonomino::internals::coach::worker::{Report, Wake, Worker};
use nonomino::internals::coach::{Level, Prospect};
use nonomino::internals::game::{Edit, Game, Selection};
use nonomino::internals::grid::{Cell, Position, Solution};
use nonomino::internals::puzzle::Puzzle;
use nonomino::internals::solver::{self, Stop};
use nonomino::internals::store::{Home, Opened, source};
use rand::SeedableRng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

const CHACONOPIA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/puzzles/roles-9a.toml");
const MOVES: usize = 500;

fn main() {
    let files: Vec<String> = std::env::args().skip(1).filter(|a| !a.starts_with("--")).collect();
    println!("{:<52}{:>8}{:>13}{:>13}{:>11}", "", "samples", "median", "p99", "target");
    for file in &files {
        let puzzle = load(file);
        let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
        report(name, verdicts(&puzzle, false), Target::P99(10));
    }
    if !files.is_empty() {
        return;
    }
    let puzzle = load(CHACONOPIA);
    #[cfg(target_os = "linux")]
    if std::env::args().any(|argument| argument == "--pixels") {
        return in_a_terminal::measure_pixels(&puzzle);
    }
    report("move to rule verdict", verdicts(&puzzle, false), Target::P99(10));
    report("  during a deep search", verdicts(&puzzle, true), Target::P99(10));
    deep_verdicts(&puzzle);
    saves(&puzzle);
    #[cfg(target_os = "linux")]
    {
        in_a_terminal::measure(&puzzle);
        in_a_terminal::measure_pixels(&puzzle);
    }
}

fn load(file: &str) -> Arc<Puzzle> {
    Arc::new(source::load(file).unwrap_or_else(|error| panic!("{error}")))
}

/// In milliseconds.
enum Target {
    Median(u64),
    P99(u64),
    None,
}

fn report(what: &str, mut times: Vec<Duration>, target: Target) {
    if times.is_empty() {
        return println!("{what:<52}{:>8}", 0);
    }
    times.sort();
    let at = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3;
    let (median, p99) = (at(50), at(99));
    let judged = |figure: f64, most: u64, of: &str| {
        format!("{most:>8} ms {of}{}", if figure < most as f64 { "" } else { "  MISSED" })
    };
    let target = match target {
        Target::Median(most) => judged(median, most, "median"),
        Target::P99(most) => judged(p99, most, "p99"),
        Target::None => String::new(),
    };
    println!("{what:<52}{:>8}{median:>10.3} ms{p99:>10.3} ms{target}", times.len());
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

/// The setter's solution, or else the solver's.
fn solution(puzzle: &Puzzle) -> Option<Solution> {
    let empty = Position::empty(puzzle.grid.shape);
    let search = || solver::solve(puzzle, &empty, 1, &Stop::after(Duration::from_secs(5)));
    puzzle.solution.clone().or_else(|| search().solutions.pop())
}

/// Solves in random orders, clearing the board between them. One digit in five is first guessed.
fn moves(puzzle: &Puzzle) -> Vec<Option<Edit>> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let answer = solution(puzzle).map_or(Position::empty(puzzle.grid.shape), |s| s.position());
    let open = || puzzle.grid.cells().filter(|&cell| puzzle.givens[cell].is_none());
    let mut moves = Vec::new();
    while moves.len() < MOVES {
        let mut solve: Vec<Vec<Edit>> = Vec::new();
        for (index, cell) in open().enumerate() {
            let guess = puzzle.grid.digits.iter().choose(&mut random);
            let guess = guess.filter(|_| index % 5 == 0 || answer.digits[cell].is_none());
            let digits = guess.into_iter().chain(answer.digits[cell]);
            solve.push(digits.map(|digit| Edit::Place(cell, digit)).collect());
        }
        let brush = |(cell, paint)| vec![Edit::Brush(vec![cell], Some(paint))];
        solve.extend(answer.paints.filled().filter(|_| puzzle.grid.is_chaos()).map(brush));
        solve.shuffle(&mut random);
        moves.extend(solve.into_iter().flatten().map(Some).chain([None]));
    }
    moves
}

fn make(game: &mut Game, edit: Option<Edit>) {
    match edit {
        Some(edit) => _ = game.edit(edit).expect("the move is on the grid"),
        None => _ = game.restart(),
    }
}

/// A worker, and the means to wait for it.
struct Coach {
    worker: Worker,
    rung: Receiver<()>,
}

impl Coach {
    fn new(game: &Game) -> Self {
        let (ring, rung) = mpsc::channel();
        let wake: Wake = Arc::new(move || _ = ring.send(()));
        let worker = Worker::new(Arc::clone(game.puzzle()), game.only_solution().cloned(), &wake);
        Self { worker, rung }
    }

    /// The reports up to and including one that is `awaited`.
    fn wait(&mut self, awaited: fn(&Report) -> bool) -> Vec<Report> {
        let mut reports = Vec::new();
        while !reports.iter().any(awaited) {
            self.rung.recv().expect("the worker is alive");
            reports.extend(self.worker.reports());
        }
        reports
    }

    fn check_deeply(&mut self, game: &Game) -> Vec<Report> {
        self.worker.check_deeply(game.position().clone());
        self.wait(|report| matches!(report, Report::Prospect(_)))
    }
}

/// From the edit to the worker's answer. With `searching`, only moves that a search outlasts count.
fn verdicts(puzzle: &Arc<Puzzle>, searching: bool) -> Vec<Duration> {
    let mut game = Game::new(Arc::clone(puzzle));
    let mut coach = Coach::new(&game);
    let verdict = |edit: Option<Edit>| {
        if searching && !coach.worker.is_searching() {
            coach = Coach::new(&game);
            coach.worker.check_deeply(game.position().clone());
        }
        let (time, _) = timed(|| {
            make(&mut game, edit);
            coach.worker.judge(game.seen(), game.position().clone(), Level::Rules);
            coach.wait(|report| matches!(report, Report::Verdict(_)))
        });
        (coach.worker.is_searching() == searching).then_some(time)
    };
    moves(puzzle).into_iter().filter_map(verdict).collect()
}

fn deep_verdicts(puzzle: &Arc<Puzzle>) {
    let folder = tempfile::tempdir().unwrap();
    let open = || Home::at(folder.path()).open(Arc::clone(puzzle), None);
    let play = |game: &mut Game, coach: &mut Coach| {
        let verdict = |edit: Option<Edit>| {
            let (time, reports) = timed(|| {
                make(game, edit);
                coach.check_deeply(game)
            });
            assert!(!reports.contains(&Report::Prospect(Prospect::Unknown)));
            time
        };
        moves(puzzle).into_iter().map(verdict).collect()
    };

    let Opened { mut game, mut saver, .. } = open();
    let mut coach = Coach::new(&game);
    let (time, reports) = timed(|| coach.check_deeply(&game));
    report("first solve", vec![time], Target::None);
    let Report::Proved(solution) = &reports[0] else { panic!("the puzzle has one solution") };
    game.remember_solution(puzzle, solution.clone());
    report("move to deep verdict", play(&mut game, &mut coach), Target::P99(10));
    saver.close(&mut game).unwrap();

    let mut game = open().game;
    let mut coach = Coach::new(&game);
    let times: Vec<Duration> = play(&mut game, &mut coach);
    report("  the first after a restart", vec![times[0]], Target::Median(10));
    report("  all after a restart", times, Target::P99(10));
}

fn saves(puzzle: &Arc<Puzzle>) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let open = || home.open(Arc::clone(puzzle), None);
    let Opened { mut game, mut saver, .. } = open();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let cells: Vec<Cell> = puzzle.grid.cells().filter(|&c| puzzle.givens[c].is_none()).collect();
    let mut step = |number: usize| {
        game.select(Selection::only(cells[number % cells.len()]));
        let digit = puzzle.grid.digits.iter().choose(&mut random).unwrap();
        let edit = [Edit::Centre, Edit::Corner, Edit::Colour][number % 3](digit);
        let (time, ()) = timed(|| {
            assert_eq!(game.edit(edit), Ok(true));
            saver.save(&mut game);
        });
        time
    };
    let times: Vec<Duration> = (0..100_000).map(&mut step).collect();
    report("make and save one of the first 1,000 moves", times[..1000].to_vec(), Target::None);
    report("  one of the last 1,000 of 100,000", times[99_000..].to_vec(), Target::None);
    saver.close(&mut game).unwrap();

    let resume = |_| {
        let (time, opened) = timed(open);
        assert_eq!(opened.game.marks(), game.marks());
        time
    };
    let times = (0..9).map(resume).collect();
    report("resume 100,000 edits and as many cursor moves", times, Target::Median(200));

    let long = home.library().swap_remove(0).save.unwrap();
    let text = fs::read_to_string(&long).unwrap();
    let short: String = text.split_inclusive('\n').take(1000).collect();
    for copy in 1..1000 {
        fs::write(long.with_file_name(format!("{copy}.game")), &short).unwrap();
    }
    let list = |_| {
        let (time, library) = timed(|| home.library());
        assert_eq!(library.iter().filter(|entry| entry.progress.is_some()).count(), 1000);
        time
    };
    report("list a library of 1,000 games", (0..9).map(list).collect(), Target::Median(100));
    #[cfg(target_os = "linux")]
    in_a_terminal::library(folder.path(), puzzle);
}

/// The real program at 120x40. Memory and CPU time are read from `/proc`.
#[cfg(target_os = "linux")]
mod in_a_terminal {
    use std::path::Path;

    use super::pty::{PROGRAM, Terminal, command};
    use super::*;

    const QUIET: Duration = Duration::from_millis(10);
    /// Longer than any frame that meets its target.
    const LONG_QUIET: Duration = Duration::from_millis(30);
    /// More bytes than a frame of text alone has.
    const WHOLE_PICTURE: usize = 50_000;
    const IDLE: Duration = Duration::from_secs(5);
    /// What the screen says while the solver works.
    const BUSY: &str = "solving";

    /// From starting the process to the end of the frame that shows the puzzle's title.
    fn start(home: &Path, arguments: &[&str], puzzle: &Puzzle) -> (Duration, Terminal) {
        let mut command = command(PROGRAM, home);
        command.args(arguments);
        timed(|| {
            let mut terminal = Terminal::run(command, (120, 40), true);
            let title = puzzle.title.as_deref().unwrap();
            terminal.wait_for_frame_with(title);
            terminal
        })
    }

    pub fn library(home: &Path, puzzle: &Puzzle) {
        let times = (0..9).map(|_| start(home, &[], puzzle).0).collect();
        report("  from starting the program to its first frame", times, Target::Median(100));
    }

    pub fn measure(puzzle: &Puzzle) {
        let play = |checking: &str| {
            let home = tempfile::tempdir().unwrap();
            fs::write(home.path().join("settings.toml"), format!("checking = '{checking}'"))
                .unwrap();
            let (time, terminal) = start(home.path(), &[CHACONOPIA], puzzle);
            (time, terminal, home)
        };
        report("first frame", (0..9).map(|_| play("rules").0).collect(), Target::Median(100));

        let (_, mut terminal, _home) = play("rules");
        let times = keys().take(MOVES).map(|key| frame_after(&mut terminal, key)).collect();
        report("key to frame", times, Target::P99(5));
        let idle = idle_share(&mut terminal);

        let (mut times, mut memory) = (Vec::new(), 0);
        for _ in 0..5 {
            let (_, mut terminal, _home) = play("deep");
            terminal.wait_for(BUSY);
            for key in keys() {
                let time = frame_after(&mut terminal, key);
                if !terminal.shows(BUSY) || times.len() == MOVES {
                    break;
                }
                times.push(time);
            }
            memory = memory.max(common::peak_megabytes(terminal.pid()).unwrap());
        }
        report("  during a deep search", times, Target::P99(5));
        println!("peak memory with the solver working: {memory} MB (target 200 MB)");
        println!("CPU while idle, with the clock running: {:.2}%", idle * 100.0);
    }

    /// At 120x40 the grid has 720 pixels a side with the smaller characters, and 1440 with the larger.
    pub fn measure_pixels(puzzle: &Arc<Puzzle>) {
        let terminals = [
            ("kitty, 720 px", "\x1b_Gi=31;OK\x1b\\\x1b[6;20;10t\x1b[?62c", 10),
            ("kitty, 1440 px", "\x1b_Gi=31;OK\x1b\\\x1b[6;40;20t\x1b[?62c", 20),
            ("sixel, 720 px", "\x1b[6;20;10t\x1b[?62;4c", 10),
            ("sixel, 1440 px", "\x1b[6;40;20t\x1b[?62;4c", 20),
        ];
        let answer = solution(puzzle).expect("the puzzle has a solution").position();
        for (name, answers, target) in terminals {
            let home = tempfile::tempdir().unwrap();
            half_solve(home.path(), puzzle, &answer);
            let mut command = command(PROGRAM, home.path());
            command.arg(CHACONOPIA);
            let mut terminal = Terminal::run(command, (120, 40), true);
            terminal.answers = answers;
            terminal.wait_until("picture", |terminal| terminal.printed.len() > WHOLE_PICTURE);

            let walk = (1..=162).map(|step| if step % 9 == 0 { 'j' } else { 'l' });
            let (times, mut bytes): (Vec<_>, Vec<_>) =
                walk.map(|key| output_after(&mut terminal, key)).unzip();
            report(&format!("{name}: cursor move to last byte"), times, Target::Median(target));
            let times = keys().take(162).map(|key| output_after(&mut terminal, key).0).collect();
            report("  digits, marks and paint too", times, Target::Median(target));
            bytes.sort();
            let [median, most] = [bytes.len() / 2, bytes.len() - 1].map(|at| bytes[at] / 1000);
            println!("  a cursor move sends {median} kB, and at most {most} kB (target 60 kB)");
            println!("  CPU while idle: {:.2}%", idle_share(&mut terminal) * 100.0);
        }
    }

    /// Saves a game in which half of the cells have their digit and paint, and the others marks.
    fn half_solve(home: &Path, puzzle: &Arc<Puzzle>, answer: &Position) {
        let Opened { mut game, mut saver, .. } = Home::at(home).open(Arc::clone(puzzle), None);
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (index, (cell, digit)) in answer.digits.filled().enumerate() {
            game.select(Selection::only(cell));
            let others = puzzle.grid.digits.iter().filter(|&other| other != digit);
            let edits = match index % 2 {
                0 => vec![Edit::Place(cell, digit), Edit::Brush(vec![cell], answer.paints[cell])],
                _ => others
                    .sample(&mut random, 2)
                    .into_iter()
                    .chain([digit])
                    .map(Edit::Centre)
                    .collect(),
            };
            // A given's cell takes no digit.
            edits.into_iter().for_each(|edit| _ = game.edit(edit));
        }
        saver.close(&mut game).unwrap();
    }

    /// The time to the last byte that a key brings about, its verdict's too, and how many there are.
    fn output_after(terminal: &mut Terminal, key: char) -> (Duration, usize) {
        while terminal.read(QUIET) {}
        let (start, before) = (Instant::now(), terminal.printed.len());
        terminal.press(&key.to_string());
        terminal.wait_until("output", |terminal| terminal.printed.len() > before);
        let mut time = start.elapsed();
        while terminal.read(LONG_QUIET) {
            time = start.elapsed();
        }
        (time, terminal.printed.len() - before)
    }

    fn idle_share(terminal: &mut Terminal) -> f64 {
        let (before, start) = (cpu_time(terminal), Instant::now());
        terminal.wait_until("rest", |_| start.elapsed() > IDLE);
        (cpu_time(terminal) - before).div_duration_f64(start.elapsed())
    }

    /// Digits, marks and paint along the rows. Each key changes the screen.
    fn keys() -> impl Iterator<Item = char> {
        let cell = |number: usize| {
            let digit = char::from(b'1' + (number * 4 + number / 9) as u8 % 9);
            let onward = if number % 9 == 8 { 'j' } else { 'l' };
            [['c', 'z', 'x', 'b'][number % 4], digit, onward]
        };
        (0..).flat_map(cell)
    }

    fn frame_after(terminal: &mut Terminal, key: char) -> Duration {
        while terminal.read(QUIET) {}
        let start = Instant::now();
        let frames = terminal.frames();
        terminal.press(&key.to_string());
        terminal.wait_until("frame", |terminal| terminal.frames() > frames);
        start.elapsed()
    }

    fn cpu_time(terminal: &Terminal) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", terminal.pid())).unwrap();
        let spent = threads.filter_map(|thread| {
            let statistics = fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
            statistics.split(' ').next()?.parse().ok().map(Duration::from_nanos)
        });
        spent.sum()
    }
}
