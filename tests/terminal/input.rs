//! Odd keys, large pastes and pauses leave the program listening.

use crate::desk::{Desk, EMPTY_9X9};
use crate::pty::{PROGRAM, Terminal, command};

#[test]
fn a_resize_is_drawn_after_an_unknown_key_or_half_of_one() {
    for odd in ["\x1b[E", "\x1b[27;5;49~", "\x1b[1;", "\x1b[200~abc"] {
        let desk = Desk::new(EMPTY_9X9);
        // The library has no clock to wake it.
        let mut terminal = Terminal::run(command(PROGRAM, desk.home()), (80, 24), true);
        terminal.wait_for_frame_with("quit");
        for size in [(100, 30), (90, 26)] {
            terminal.press(odd);
            terminal.resize(size);
            terminal.wait_for_frame_with("quit");
        }
    }
}

#[test]
fn a_redraw_loses_nothing_of_a_paste_that_follows_it() {
    let desk = Desk::new(EMPTY_9X9);
    let mut terminal = desk.play();
    let paste = format!("\x0c\x1b[200~{}\x1b[201~", "1234567890".repeat(5000));
    for _ in 0..5 {
        terminal.press(&paste);
    }
    terminal.press("l7");
    desk.wait_for_saved(&mut terminal, "digits", ".7.......");
    let lifted = terminal.count("\x1b[?2004l") + terminal.count("\x1b[?1006l");
    assert_eq!((lifted, terminal.count("1234567890")), (0, 0), "modes were lifted, or echo was on");
}

#[cfg(target_os = "linux")]
#[test]
fn pausing_stops_the_deep_search_and_resuming_starts_it_again() {
    use std::fs;

    let is_at_work = |terminal: &mut Terminal| {
        let threads = fs::read_dir(format!("/proc/{}/task", terminal.pid())).unwrap().flatten();
        let mut states = threads.flat_map(|thread| fs::read_to_string(thread.path().join("stat")));
        states.any(|state| state.contains(") R "))
    };
    let desk = Desk::new("size = 16\nregions = 'chaos'");
    fs::write(desk.home().join("settings.toml"), "checking = 'deep'").unwrap();
    let mut terminal = desk.play();
    terminal.wait_for("solving");
    terminal.press("p");
    terminal.wait_for("paused");
    terminal.wait_until("rest", |terminal| !is_at_work(terminal));
    terminal.press("p");
    terminal.wait_until("board", |terminal| !terminal.shows("paused"));
    terminal.wait_for("solving");
}
