//! The commands, as a script sees them: their output, JSON and exit status.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Stdio;
use std::{fs, process, thread};

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_nonomino");

/// Its one solution is `SOLVED`.
const PUZZLE: &str = "title = 'Small'\nsize = 4\ngivens = '''\n1...\n...2\n.1..\n4.2.'''\n\
    [[rule]]\nkind = 'cage'\ncells = 'r1c3 r2c3'\nvalue = 4\n";
const SOLVED: &str = "digits = '''\n1234\n3412\n2143\n4321'''";
/// No search of it ends before it has looked at the clock.
const LARGE: &str = "size = 12\nregions = 'chaos'";

/// A scratch folder that is both the working folder and the program's home. It holds `p.toml`.
struct Desk {
    folder: TempDir,
    /// Stands in for SudokuPad, so that no test can reach the real one.
    site: TcpListener,
}

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }

    #[track_caller]
    fn assert_says(&self, status: i32, words: &str) {
        let said = if status == 2 { &self.err } else { &self.out };
        let Self { out, err, .. } = self;
        assert!(self.status == status && said.contains(words), "{}: {out}{err}", self.status);
    }
}

impl Desk {
    fn new() -> Self {
        let site = TcpListener::bind("127.0.0.1:0").unwrap();
        Self { folder: TempDir::new().unwrap(), site }.with("p.toml", PUZZLE)
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.folder.path().join(name), contents).unwrap();
        self
    }

    fn command(&self, line: &str) -> process::Command {
        let mut command = process::Command::new(PROGRAM);
        let site = format!("http://{}", self.site.local_addr().unwrap());
        command.args(line.split_whitespace()).current_dir(&self.folder);
        command.env("NONOMINO_HOME", self.folder.path()).env("NONOMINO_SUDOKUPAD_URL", site);
        command
    }

    fn run(&self, line: &str) -> Run {
        self.feed(line, "")
    }

    fn feed(&self, line: &str, input: &str) -> Run {
        let output = Command::from(self.command(line)).write_stdin(input).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Run { status: output.status.code().unwrap(), out, err }
    }

    /// Has the site answer the next request, and only that one.
    fn serve(&self, status: u16, body: &'static str) {
        let site = self.site.try_clone().unwrap();
        thread::spawn(move || {
            let (mut stream, _) = site.accept().unwrap();
            BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
            write!(stream, "HTTP/1.1 {status} X\r\nContent-Length: {}\r\n\r\n{body}", body.len())
        });
    }
}

fn first_row(row: &str) -> String {
    format!("digits = '''\n{row}\n....\n....\n....'''")
}

#[test]
fn a_layer_is_solved_for_hinted_and_checked() {
    let rule = "[layer.shaded]\n[kind.fours]\n\
        require = 'all(shaded(c) == (digit(c) == 4) for c in grid)'\n[[rule]]\nkind = 'fours'";
    let text = format!("{PUZZLE}{rule}");
    let desk = Desk::new().with("p.toml", &text);
    let shaded = &desk.run("solve p.toml --json").json()["solutions"][0]["layers"]["shaded"];
    assert_eq!((&shaded["r1c4"], &shaded["r1c1"]), (&json!(1), &json!(0)));
    let printed = desk.run("solve p.toml").out;
    desk.feed("check p.toml -", printed.split_once('\n').unwrap().1).assert_says(0, "Solved");
    desk.feed("check p.toml -", SOLVED).assert_says(0, "Still to mark:");
    let fact =
        json!({"kind": "layer", "cells": ["r1c1"], "digit": null, "layer": "shaded", "value": 0});
    assert_eq!(desk.feed("hint p.toml - --json", SOLVED).json()["fact"], fact);

    let search = text.parse::<nonomino::Puzzle>().unwrap().solve(2, None);
    let value = |cells| search.solutions()[0].layer("shaded", cells);
    assert_eq!([value(&[(1, 4)]), value(&[(1, 1)]), value(&[])], [Some(1), Some(0), None]);
}

#[test]
fn check_gives_each_status_its_exit_code() {
    let vague = format!("unchecked = ['a blue line']\n{PUZZLE}");
    let desk = Desk::new().with("vague.toml", vague).with("large.toml", LARGE);
    let cases = [
        ("p.toml -", String::new(), "open", 0),
        ("p.toml - --deep", first_row(".2.."), "open", 0),
        ("p.toml -", first_row(".3.."), "open", 0),
        ("p.toml - --deep", first_row(".4.."), "dead-end", 1),
        ("p.toml -", first_row("...1"), "conflict", 1),
        ("p.toml -", SOLVED.to_owned(), "solved", 0),
        ("vague.toml -", SOLVED.to_owned(), "unverified", 0),
        ("large.toml - --deep --timeout 0", String::new(), "unknown", 3),
    ];
    for (arguments, position, status, exit) in cases {
        let run = desk.feed(&format!("check {arguments} --json"), &position);
        assert_eq!((&run.json()["status"], run.status), (&json!(status), exit), "{position}");
        let words = desk.feed(&format!("check {arguments}"), &position).out.to_lowercase();
        assert!(words.contains(&status.replace('-', " ")), "{words}");
    }
}

#[test]
fn check_names_each_conflict() {
    let conflict =
        json!({"kind": "row", "cells": ["r1c1", "r1c4"], "message": "1 repeats in row 1"});
    assert_eq!(
        Desk::new().feed("--json check p.toml -", &first_row("...1")).json(),
        json!({"status": "conflict", "unchecked": [], "conflicts": [conflict]})
    );
}

#[test]
fn solve_works_from_the_rules_and_not_from_the_solution() {
    let wrong = format!("{PUZZLE}[solution]\n{}", SOLVED.replace("1234", "4444"));
    let run = Desk::new().feed("solve - --json", &wrong);
    let mut answer = run.json();
    assert!(answer["seconds"].take().is_f64());
    let digits = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]];
    let regions = [[1, 1, 2, 2], [1, 1, 2, 2], [3, 3, 4, 4], [3, 3, 4, 4]];
    let expected = json!({"count": 1, "complete": true, "unchecked": [], "seconds": null,
        "solutions": [{"digits": digits, "regions": regions}]});
    assert_eq!((answer, run.status), (expected, 0));
}

#[test]
fn solve_says_how_many_there_are() {
    let desk = Desk::new().with("empty.toml", "size = 4");
    desk.run("solve empty.toml").assert_says(1, "At least 2 solutions");
    desk.run("solve empty.toml").assert_says(1, "These two differ at r");
    desk.run("solve empty.toml --limit 1000").assert_says(1, "Exactly 288 solutions");
    desk.feed("solve -", &PUZZLE.replace("value = 4", "value = 99")).assert_says(1, "No solution");
    desk.feed("solve - --limit 1000000000 --timeout 0.05", "size = 9")
        .assert_says(3, "Out of time");
    desk.feed("solve -", &format!("unchecked = ['fog']\n{PUZZLE}"))
        .assert_says(0, "going only by the rules that are checked");
}

#[test]
fn counting_shows_no_solution() {
    let desk = Desk::new();
    assert_eq!(desk.run("solve p.toml --count").out, "Exactly 1 solution.\n");
    assert_eq!(desk.run("solve p.toml --count --json").json()["solutions"], json!([]));
}

#[test]
fn bad_input_is_named_with_status_2() {
    let desk = Desk::new().with("big.toml", vec![b' '; (4 << 20) + 1]).with("bad.toml", "sise = 4");
    let cases = [
        ("solve bad.toml --json", "bad.toml:1:1"),
        ("solve absent.toml", "`absent.toml` is not a file, a bundled puzzle or a link"),
        ("solve .", "cannot read ."),
        ("solve big.toml", "big.toml is larger than the limit of 4 MiB"),
        ("check p.toml absent.toml", "cannot read absent.toml"),
        ("check p.toml p.toml", "a position has no key `title`"),
        ("check - -", "cannot both be `-`"),
        ("solve p.toml --limit 0", "--limit"),
        ("solve p.toml --timeout -1", "a number of seconds"),
        ("solve p.toml --timeout nan", "a number of seconds"),
        ("slove p.toml --count", "no command `slove`; did you mean `solve`?"),
        ("pahts", "did you mean `paths`?"),
        ("p.toml", "terminal"),
        ("generate --rules kings --size 6", "come in size 9, not 6"),
        ("generate --rules chess", "duels"),
        ("template duel", "duels"),
        ("report p.toml", "no `link` column"),
        ("import https://logic-masters.de/Raetselportal/Raetsel/zeigen.php?id=1", "SudokuPad"),
    ];
    for (line, words) in cases {
        let run = desk.run(line);
        run.assert_says(2, words);
        assert_eq!(run.out, "", "{line}");
    }
}

#[test]
fn a_file_from_notepad_reads_like_any_other() {
    let text = format!("\u{feff}{}", PUZZLE.replace('\n', "\r\n").replace("Small", "Café"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    Desk::new().with("wide.toml", bytes).run("show wide.toml").assert_says(0, "Café");
}

#[test]
fn show_prints_the_rules_and_conflicts_and_no_control_code() {
    let desk = Desk::new().with("odd.toml", PUZZLE.replace("'Small'", r#""a\u001b[2Jb""#));
    let run = desk.feed("show odd.toml -", &first_row("...1"));
    for words in ["a[2Jb", "cage", "1 repeats in row 1"] {
        run.assert_says(0, words);
    }
    assert!(!run.out.contains('\x1b'));
    assert_eq!(desk.run("show p.toml --json").json()["title"], "Small");
}

#[test]
fn show_follows_the_settings_and_draws_for_paper() {
    let desk = Desk::new().with("settings.toml", "glyphs = 'ascii'");
    let board = desk.run("show p.toml").out;
    assert!(board.is_ascii() && board.contains('|'), "{board}");
    let run = desk.feed("show - --svg", &PUZZLE.replace("Small", "<b> & co"));
    run.assert_says(0, "&lt;b&gt; &amp; co");
    assert!(run.out.ends_with("</svg>\n"));
}

#[test]
fn fog_hides_its_clues_from_show_and_check() {
    let desk = Desk::new().with("fog.toml", format!("{PUZZLE}[fog]\n[solution]\n{SOLVED}"));
    desk.feed("check p.toml -", &first_row("..4.")).assert_says(1, "cage");
    desk.feed("check fog.toml -", &first_row("..4.")).assert_says(0, "Open");
    assert!(!desk.run("show fog.toml").out.contains("cage"));
}

#[test]
fn hint_gives_a_true_digit_or_a_mistake() {
    let desk = Desk::new();
    let run = desk.feed("hint p.toml - --json", &SOLVED.replace("1234", "1.34"));
    let fact = json!({"kind": "digit", "cells": ["r1c2"], "digit": 2});
    assert_eq!((&run.json()["fact"], &run.json()["rules"], run.status), (&fact, &json!([]), 0));
    assert!(run.json()["because"].as_str().unwrap().contains("r1c2"));

    let run = desk.feed("hint p.toml - --json", &first_row("..4."));
    assert_eq!((&run.json()["fact"]["kind"], run.status), (&json!("mistake"), 1));
    assert_eq!(run.json()["rules"], json!([1]));

    assert_eq!(desk.feed("hint p.toml - --json", SOLVED).json()["fact"], Value::Null);
    assert_eq!(desk.feed("hint - --timeout 0", LARGE).status, 3);
}

#[test]
fn a_step_may_be_an_elimination_and_starts_from_the_centre_marks() {
    let puzzle = "size = 4\n[[rule]]\nkind = 'cage'\ncells = 'r1c1 r1c2 r1c3'\nvalue = 6";
    let desk = Desk::new().with("q.toml", puzzle);
    let step = desk.run("hint q.toml --step --json").json();
    let lost = json!({"kind": "eliminate", "cells": ["r1c1", "r1c2", "r1c3"], "digit": null, "digits": [4]});
    assert_eq!(
        (&step["facts"], &step["technique"]),
        (&json!([lost]), &json!("least and greatest"))
    );
    let marks = "centre = { r1c1 = [1, 2, 3], r1c2 = [1, 2, 3], r1c3 = [1, 2, 3] }";
    let step = desk.feed("hint q.toml - --step --json", marks).json();
    assert_eq!(step["facts"], json!([{"kind": "digit", "cells": ["r1c4"], "digit": 4}]));
}

#[test]
fn a_deep_check_names_the_centre_marks_that_leave_out_a_true_digit() {
    let check = |marks: &str| Desk::new().feed("check p.toml - --deep --json", marks).json();
    let wrong = check("centre = { r1c2 = [3, 4], r2c1 = [3, 4] }");
    assert_eq!((&wrong["wrong_marks"], &wrong["status"]), (&json!(["r1c2"]), &check("")["status"]));
    assert_eq!(check("centre = { r1c2 = [2, 4] }")["wrong_marks"], json!([]));
}

#[test]
fn a_walkthrough_proves_each_digit_and_reveals_none() {
    let desk = Desk::new().with("open.toml", "size = 4");
    let whole = desk.run("walkthrough p.toml --json").json();
    let facts =
        whole["steps"].as_array().unwrap().iter().flat_map(|it| it["facts"].as_array().unwrap());
    let digits = facts.filter(|fact| fact["kind"] == "digit").count();
    assert_eq!((&whole["finished"], digits), (&json!(true), 11));
    let run = desk.run("walkthrough open.toml --json");
    assert_eq!((run.json(), run.status), (json!({"finished": false, "steps": []}), 1));
}

#[test]
fn a_diagnosis_names_a_reversed_arrow_and_shows_candidates_only_on_request() {
    let sound = include_str!("../puzzles/ten-paces.toml");
    let desk = Desk::new().with("r.toml", sound.replace("r4c3 r5c3", "r5c3 r4c3"));
    let run = desk.run("diagnose r.toml --json");
    assert_eq!(
        (&run.json()["count"], &run.json()["candidates"], run.status),
        (&json!(0), &Value::Null, 1)
    );
    let arrow = json!({"rule": 12, "cells": ["r5c3", "r4c3"]});
    assert!(run.json()["suspects"].as_array().unwrap().contains(&arrow), "{}", run.out);
    desk.run("solve r.toml").assert_says(1, "nonomino diagnose");

    assert_eq!(
        desk.run("diagnose p.toml --json").json()["candidates"][0],
        json!([[1], [2], [3], [4]])
    );
    assert!(!desk.run("diagnose p.toml").out.contains("1 2 3 4"));
    desk.run("diagnose p.toml --reveal").assert_says(0, "1 2 3 4");
    assert_eq!(desk.feed("diagnose - --timeout 0", LARGE).status, 3);
}

#[test]
fn only_a_puzzle_with_one_solution_has_a_grade() {
    let desk = Desk::new();
    assert_eq!(desk.run("grade p.toml --json").json()["grade"], "easy");
    desk.feed("grade -", "size = 4").assert_says(1, "No grade");
    desk.feed("grade - --timeout 0", LARGE).assert_says(3, "Out of time");
}

#[test]
fn a_seed_gives_the_same_unique_puzzle() {
    let (desk, line) = (Desk::new(), "generate --rules Classic --size 4 --difficulty easy");
    let made = desk.run(&format!("{line} --json")).json();
    let file = desk.run(&format!("{line} --seed {}", made["seed"])).out;
    assert_eq!(made["file"], file);
    desk.feed("solve -", &file).assert_says(0, "Exactly 1 solution");

    let late = desk.run("generate --rules duels --size 9 --timeout 0");
    assert_eq!((late.status, late.out.as_str()), (3, ""));
}

#[test]
fn a_listed_name_opens_its_puzzle() {
    let desk = Desk::new();
    let first = &desk.run("list --json").json()[0];
    let [name, title] = ["name", "title"].map(|key| first[key].as_str().unwrap());
    assert_eq!((&first["status"], &first["bundled"]), (&json!("new"), &json!(true)));
    desk.run("list").assert_says(0, title);
    desk.run(&format!("show {name}")).assert_says(0, title);
    desk.run(&format!("show {name}x")).assert_says(2, &format!("did you mean `{name}`?"));
}

#[test]
fn a_closed_pipe_keeps_the_exit_status() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let desk = Desk::new().with("q.toml", first_row("...1"));
    for (line, status) in [("check p.toml q.toml", 1), ("completions bash", 0), ("show p.toml", 0)]
    {
        let mut command = desk.command(line);
        let output =
            command.stdout(writer.try_clone().unwrap()).stdin(Stdio::null()).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(status), &b""[..]), "{line}");
    }
}

#[test]
fn a_puzzle_without_a_save_has_the_empty_position() {
    let desk = Desk::new();
    let run = desk.run("position p.toml");
    assert!(run.err.contains("no saved game"));
    desk.feed("check p.toml -", &run.out).assert_says(0, "Open");
}

#[test]
fn an_exported_link_imports_as_the_same_puzzle() {
    let desk = Desk::new();
    let link = desk.run("export p.toml").out;
    let imported = desk.run(&format!("import {link}"));
    assert_eq!(imported.out, desk.run("import p.toml").out);
    assert_eq!(desk.feed("import -", &link).out, imported.out);
    assert!(imported.err.contains("cage"), "{}", imported.err);
    let table = format!("title\tlink\nSmall\t{link}");
    assert_eq!(desk.feed("report - --json", &table).json()["links"], 1);
}

#[test]
fn a_short_link_is_fetched_once_or_else_left_to_a_browser() {
    const REPLY: &str = "{id:'x',ce:[[{v:3},,,],[,,,],[,,,],[,,,]]}";
    let (desk, line) = (Desk::new(), "import https://sudokupad.app/abc123");
    desk.serve(503, "");
    let address = format!("http://{}/api/puzzle/abc123", desk.site.local_addr().unwrap());
    desk.run(line).assert_says(2, &address);
    desk.feed("import -", REPLY).assert_says(0, "3...");

    desk.serve(200, REPLY);
    desk.run(line).assert_says(0, "3...");
    desk.run(line).assert_says(0, "3...");
}

#[test]
fn the_program_describes_itself() {
    let desk = Desk::new();
    desk.run("--help").assert_says(0, "Examples:");
    desk.run("man").assert_says(0, ".SS solve");
    desk.run("completions fish").assert_says(0, "timeout");
    desk.run("template kings").assert_says(0, "Killer Joe");
    let games = desk.folder.path().join("games");
    assert_eq!(desk.run("paths --json").json()["games"], json!(games));
}

/// Its blue line totals 4 in the setter's solution, and 5 in the only other.
const GLOOMY: &str = include_str!("gloomy.json");

fn blue_total(total: u8) -> String {
    format!("[[rule]]\nkind = 'cage'\ncells = 'r1c1 r2c1'\nvalue = {total}\n")
}

#[test]
fn taught_rules_are_kept_for_their_link_until_they_are_forgotten() {
    let desk = Desk::new().with("link", GLOOMY);
    let count = |puzzle: &str| desk.run(&format!("solve {puzzle} --json")).json()["count"].clone();
    desk.run("teach link").assert_says(0, "[group.blue-lines]");
    desk.run("teach link missing.toml").assert_says(2, "cannot read missing.toml");
    let wrong = desk.feed("teach link - --json", &blue_total(5));
    assert_eq!((wrong.status, &wrong.json()["verdict"]), (1, &json!("wrong")));
    assert_eq!((&wrong.json()["file"], count("link")), (&Value::Null, json!(2)));

    desk.feed("teach link - --output done.toml", &blue_total(4)).assert_says(0, "Complete");
    assert_eq!([count("link"), count("done.toml")], [1, 1]);
    desk.feed("teach link -", "not rules").assert_says(1, "Wrong");
    assert_eq!(count("link"), 1);
    desk.run("teach link --forget").assert_says(0, "forgotten");
    assert_eq!(count("link"), 2);
}

#[test]
#[cfg(unix)]
fn an_assistant_is_told_its_problems_for_three_rounds() {
    let script = "cat > asked; echo >> rounds; echo 'Try this:'; echo '```toml'\n\
                  if grep -q 'breaks rule 1' asked; then cat second; else cat first; fi; echo '```'";
    let taught = |second: u8, command: &str| {
        let desk = Desk::new().with("link", GLOOMY).with("script", script);
        let desk = desk.with("first", blue_total(5)).with("second", blue_total(second));
        let desk = desk.with("settings.toml", format!("assistant = '{command}'"));
        let run = desk.run("teach link --timeout 2 --with");
        assert!(!desk.folder.path().join("pwned").exists());
        (run, fs::read(desk.folder.path().join("rounds")).map_or(0, |lines| lines.len()))
    };
    for (second, command, status, rounds) in [
        (4, "sh script", 0, 2),
        (6, "sh script", 1, 3),
        (4, "sleep 600", 3, 0),
        (4, "no-such-assistant", 2, 0),
        (4, "yes", 2, 0),
    ] {
        let (run, made) = taught(second, command);
        assert_eq!((run.status, made), (status, rounds), "{command}: {}{}", run.out, run.err);
    }
}
