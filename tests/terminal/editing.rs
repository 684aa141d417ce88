//! Entering a puzzle.

use std::fs;

use rustix::process::Signal;

use crate::desk::{Desk, drag, play, spot};
use crate::pty::Terminal;

fn save(terminal: &mut Terminal, desk: &Desk) -> toml::Table {
    terminal.press("\x13");
    terminal.wait_for("Saved to");
    fs::read_to_string(desk.puzzle()).unwrap().parse().unwrap()
}

fn sorted_rules(file: &toml::Table) -> Vec<String> {
    let mut rules: Vec<_> =
        file["rule"].as_array().unwrap().iter().map(|it| it.to_string()).collect();
    rules.sort();
    rules
}

#[test]
fn ten_paces_is_entered_from_nothing_in_few_keys() {
    let arrows = "lll\rl jj\rk l\rl jhh\rl \rj jh\rl";
    let others = "ctie\r kklll\rh cscore\r hh5\r1\r kkh-2\r kkl-5\r l\r2\r ll-1\r jh-3\r";
    let keys = format!("\r\r{arrows}{others}").replace(' ', "") + "t\rTen Paces\r";
    assert!(keys.len() < 130, "{}", keys.len());
    let desk = Desk::new("");
    fs::remove_file(desk.puzzle()).unwrap();
    let mut terminal = Terminal::run(desk.command("edit"), (80, 24), true);
    terminal.wait_for_frame_with("which rules");
    terminal.press(&keys);
    terminal.wait_for("One solution");
    let (entered, real) =
        (save(&mut terminal, &desk), include_str!("../../puzzles/ten-paces.toml"));
    let real: toml::Table = real.parse().unwrap();
    assert_eq!((&entered["title"], &entered["givens"]), (&real["title"], &real["givens"]));
    assert_eq!(sorted_rules(&entered), sorted_rules(&real));
}

#[test]
fn a_caged_arrow_is_drawn_with_the_mouse() {
    let desk = Desk::new("size = 6");
    let mut terminal = play(desk.command("edit"));
    let spots = [(1, 1), (1, 2), (2, 2)].map(|(row, col)| spot(&terminal, row, col));
    terminal.press("carrow\r");
    drag(&mut terminal, 0, &spots);
    terminal.press("ccage\r");
    drag(&mut terminal, 0, &spots);
    terminal.press("12\r");
    let expected = "rule = [{ kind = 'arrow', cells = 'r1c1 r1c2 r2c2' }, \
        { kind = 'cage', cells = 'r1c1 r1c2 r2c2', value = 12 }]";
    assert_eq!(sorted_rules(&save(&mut terminal, &desk)), sorted_rules(&expected.parse().unwrap()));
}

#[test]
fn changes_that_were_never_saved_survive_a_kill() {
    let desk = Desk::new("size = 6");
    let mut terminal = play(desk.command("edit"));
    terminal.press("5");
    let files = || fs::read_dir(desk.home().join("puzzles")).into_iter().flatten().flatten();
    terminal.wait_until("draft", |_| {
        files().any(|it| it.path().extension().is_some_and(|it| it == "saved-to"))
    });
    terminal.signal(Signal::KILL);
    let mut terminal = play(desk.command("edit"));
    terminal.wait_for("from last time");
    assert!(save(&mut terminal, &desk)["givens"].as_str().unwrap().starts_with('5'));
}

#[test]
fn a_rule_is_written_in_the_users_editor_and_an_error_comes_back_with_its_caret() {
    let desk = Desk::new("size = 6\n");
    let script = "if grep -q dijit \"$1\"; then change='s/dijit/digit/'\n\
        else change='s/^#\\([^ ]\\)/\\1/; s/max(digit/max(dijit/'; fi\n\
        sed \"$change\" \"$1\" > \"$1.new\" && mv \"$1.new\" \"$1\"";
    fs::write(desk.home().join("editor.sh"), script).unwrap();
    let mut command = desk.command("edit");
    command.env("EDITOR", format!("sh '{}'", desk.home().join("editor.sh").display()));
    command.env("PATH", std::env::var_os("PATH").unwrap());
    let mut terminal = play(command);
    terminal.press("o");
    terminal.wait_for_frame_with("^^^^^");
    terminal.press("\r");
    terminal.wait_for_frame_with(" PEAK ");
    terminal.wait_for_frame_with("at its start");
    terminal.press("\rll\r");
    assert_eq!(save(&mut terminal, &desk)["rule"][0]["kind"].as_str(), Some("peak"));
}
