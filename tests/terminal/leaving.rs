//! Every way out leaves the game saved and the terminal as it was found.

use rustix::process::Signal;

use crate::desk::{Desk, EMPTY_9X9, TITLE, enter, spot};
use crate::pty::Terminal;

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
