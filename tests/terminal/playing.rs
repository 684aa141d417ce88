//! Solving by keys and by mouse.

use std::fs;

use crate::desk::{Desk, EMPTY_9X9, EMPTY_CHAOS, TITLE, digit_at, dismiss, drag, enter, spot};
use crate::pty::{Terminal, command};

const DUELS: &str = r#"
size = 5
regions = "chaos"
givens = """
.5...
.....
.....
....2
.....
"""
rule = [
    { kind = "duel-score", cells = "r1c4", value = 2 },
    { kind = "duel-score", cells = "r2c3", value = 4 },
    { kind = "duel-score", cells = "r3c5", value = -1 },
    { kind = "duel-score", cells = "r4c2", value = -2 },
    { kind = "duel-win", cells = "r5c3 r4c3" },
]
"#;
const DIGITS: &str = "15234 24513 43125 51342 32451";
const PAINTS: &str = "11112 31422 34442 33342 55555";

/// The keys that fill in every cell from r1c1, and end up there again.
fn typing(rows: &str) -> String {
    let row = |row: &str| row.chars().flat_map(|key| [key, 'l']).chain(['j']).collect::<String>();
    rows.split(' ').map(row).collect()
}

#[test]
fn a_chaos_puzzle_is_solved_by_keys() {
    let desk = Desk::new(DUELS);
    let mut terminal = desk.play();
    terminal.press("5");
    terminal.wait_for("row 1");
    terminal.press("u");
    terminal.wait_until("end of the conflict", |terminal| !terminal.shows("row 1"));

    terminal.press(&typing(DIGITS));
    desk.wait_for_saved(&mut terminal, "digits", "1.234 24513 43125 5134. 32451");
    assert!(!terminal.shows("solved in"), "the regions are still to find");
    terminal.press(&format!("b{}", typing(PAINTS)));
    terminal.wait_for("solved in");
    terminal.wait_for("1523+4");
    terminal.wait_for("1+245+3");
    assert!(terminal.quit().success());

    let mut library = Terminal::run(command(&desk.program, desk.home()), (120, 40), true);
    library.wait_for_frame_with("quit");
    library.press("/desk");
    library.wait_for(TITLE);
    library.wait_for("solved");
}

#[test]
fn a_fast_drag_paints_every_cell_in_one_step_and_the_right_button_erases() {
    let (left, right) = (0, 2);
    let desk = Desk::new(EMPTY_CHAOS);
    let mut terminal = desk.play();
    let [first, far, below] = [(1, 1), (1, 5), (2, 5)].map(|(row, col)| spot(&terminal, row, col));
    terminal.press("b");
    drag(&mut terminal, left, &[first, far, below]);
    desk.wait_for_saved(&mut terminal, "regions", "AAAAA. ....A. ......");
    drag(&mut terminal, right, &[below]);
    desk.wait_for_saved(&mut terminal, "regions", "AAAAA. ...... ......");
    terminal.press("uu");
    terminal.wait_until("bare grid", |_| !desk.saved("regions").contains('A'));
}

#[test]
fn a_bad_setting_is_named_with_its_line_and_the_others_hold() {
    let desk = Desk::new(EMPTY_9X9);
    fs::write(desk.home().join("settings.toml"), "\nmouse = 3\n[keys]\nundo = '#'").unwrap();
    let mut terminal = desk.play();
    dismiss(&mut terminal, "line 2");
    let first = spot(&terminal, 1, 1);
    enter(&mut terminal, first, 7);
    terminal.press("#");
    terminal.wait_until("undo", |terminal| digit_at(terminal, first).is_none());
}
