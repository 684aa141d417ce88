//! Every way out leaves the game saved and the terminal as it was found.

use rustix::process::Signal;

use crate::desk::{Desk, EMPTY_9X9, TITLE, enter, spot};
use crate::pty::{PROGRAM, Terminal, command};

/// A game with a 7 in its first cell.
fn begun(controlling: bool) -> (Desk, Terminal) {
    let desk = Desk::new(EMPTY_9X9);
    let mut terminal = Terminal::run(desk.command("play"), (80, 24), controlling);
    terminal.wait_for_frame_with(TITLE);
    let first = spot(&terminal, 1, 1);
    enter(&mut terminal, first, 7);
    assert!(!terminal.is_as_found());
    (desk, terminal)
}

#[test]
fn quitting_and_signals_restore_the_terminal() {
    let ways: [fn(&mut Terminal); 4] = [
        |terminal| terminal.press("q"),
        |terminal| terminal.press("\x03"),
        |terminal| terminal.signal(Signal::TERM),
        |terminal| terminal.signal(Signal::INT),
    ];
    for (way, leave) in ways.into_iter().enumerate() {
        let (desk, mut terminal) = begun(true);
        leave(&mut terminal);
        terminal.wait_for_exit();
        assert!(terminal.is_as_found() && desk.saved("digits").starts_with('7'), "way {way}");
    }
}

#[test]
fn suspending_hands_the_terminal_back_until_the_program_is_continued() {
    let (_desk, mut terminal) = begun(true);
    let first = spot(&terminal, 1, 1);
    terminal.signal(Signal::TSTP);
    terminal.wait_until("shell", |terminal| terminal.is_stopped() && terminal.is_as_found());
    terminal.signal(Signal::CONT);
    terminal.wait_for(TITLE);
    enter(&mut terminal, first, 8);
    assert!(terminal.quit().success() && terminal.is_as_found());
}

/// A shell in which a game with a 7 in its first cell was stopped by `signal`.
fn stopped_in_a_shell(signal: Signal) -> (Desk, Terminal) {
    let desk = Desk::new(EMPTY_9X9);
    let mut shell = command("bash", desk.home());
    shell.arg("--norc").env("PATH", "/usr/bin:/bin").env("GAME", PROGRAM).current_dir(desk.home());
    let mut terminal = Terminal::run(shell, (80, 24), true);
    terminal.press("$GAME puzzle.toml\n");
    terminal.wait_for_frame_with(TITLE);
    let first = spot(&terminal, 1, 1);
    enter(&mut terminal, first, 7);
    terminal.signal_foreground(signal);
    terminal.wait_for("stopped");
    (desk, terminal)
}

#[test]
fn kill_ends_a_game_that_is_suspended_or_in_the_background() {
    for (signal, first) in [(Signal::TSTP, ""), (Signal::TSTP, "bg; "), (Signal::STOP, "")] {
        let (desk, mut terminal) = stopped_in_a_shell(signal);
        let wait = "while kill -0 %1; do sleep 0.02; jobs >/dev/null; done";
        terminal.press(&format!("{first}kill %1; {wait}; echo gone $((6 * 7))\n"));
        terminal.wait_for("gone 42");
        assert!(!terminal.screen().alternate_screen() && desk.saved("digits").starts_with('7'));
    }
}

#[test]
fn a_game_in_the_background_leaves_the_keys_to_the_shell_and_comes_back() {
    let (desk, mut terminal) = stopped_in_a_shell(Signal::TSTP);
    terminal.press("bg\n");
    terminal.wait_for("puzzle.toml &");
    terminal.press("echo mine $((6 * 7))\n");
    terminal.wait_for("mine 42");
    terminal.press("fg\n");
    terminal.wait_for(TITLE);
    terminal.press("l8");
    desk.wait_for_saved(&mut terminal, "digits", "78.");
}

#[test]
fn the_program_ends_when_its_terminal_goes_with_or_without_a_hang_up_signal() {
    for controlling in [true, false] {
        let (desk, mut terminal) = begun(controlling);
        terminal.close_window();
        let status = terminal.wait_for_exit();
        assert_ne!(status.code(), Some(101), "it panicked");
        assert!(desk.saved("digits").starts_with('7'));
    }
}
