//! The pixel board, in terminals that answer the probe in different ways.

use std::collections::BTreeMap;
use std::fs;

use rustix::process::Signal;

use crate::desk::{Desk, TITLE, enter, spot};
use crate::images::{self, Place, Rgb, difference};
use crate::pty::Terminal;

const PUZZLE: &str =
    "size = 4\nregions = 'chaos'\nrule = [{ kind = 'cage', cells = 'r2c2 r2c3', value = 5 }]";
const CHARACTER: (usize, usize) = (6, 13);

const KITTY: &str =
    "\x1b_Gi=31;OK\x1b\\\x1bP>|kitty(0.41.1)\x1b\\\x1b[6;13;6t\x1b[?1016;2$y\x1b[?62;c";
const FOOT: &str = "\x1bP>|foot(1.13.1)\x1b\\\x1b[6;13;6t\x1b[?1016;0$y\x1b[?62;4;22c";
const WEZTERM: &str = "\x1b_Gi=31;OK\x1b\\\x1bP>|WezTerm 20240203\x1b\\\x1b[6;13;6t\x1b[?65;4;6c";
const XTERM: &str = "\x1bP>|XTerm(379)\x1b\\\x1b[6;13;6t\x1b[?63;1;2;4;6c";

/// How an image starts, in each protocol.
const IMAGES: [&str; 3] = ["\x1b_Ga=T", "\x1bP0;1q", "\x1b]1337;"];

type Pixels = BTreeMap<Place, Vec<Rgb>>;

fn desk(settings: &str) -> Desk {
    let desk = Desk::new(PUZZLE);
    fs::write(desk.home().join("settings.toml"), format!("large-digits = false\n{settings}"))
        .unwrap();
    desk
}

fn play(desk: &Desk, answers: &'static str) -> Terminal {
    let mut terminal = Terminal::run(desk.command("play"), (80, 24), true);
    terminal.answers = answers;
    terminal.wait_for_frame_with(TITLE);
    terminal
}

/// Waits for a frame after which the images are as wanted.
#[track_caller]
fn wait_for_pixels(terminal: &mut Terminal, are_wanted: impl Fn(&Pixels) -> bool) -> Pixels {
    let mut judged = 0;
    terminal.wait("such pixels", |terminal| {
        let is_new = terminal.is_between_frames()
            && std::mem::replace(&mut judged, terminal.frames()) < terminal.frames();
        let shown = || images::shown(&String::from_utf8_lossy(&terminal.printed), CHARACTER);
        is_new.then(shown).filter(&are_wanted)
    })
}

#[track_caller]
fn board(terminal: &mut Terminal) -> Pixels {
    wait_for_pixels(terminal, |pixels| !pixels.is_empty())
}

/// Soft edges may differ a little with the tiles that they were sent in.
fn are_alike(a: &Pixels, b: &Pixels) -> bool {
    a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| difference(a, b) <= 20)
}

fn protocols_used(terminal: &Terminal) -> [bool; 3] {
    IMAGES.map(|start| terminal.count(start) > 0)
}

#[test]
fn each_terminal_gets_its_best_protocol_and_the_same_picture() {
    let boards = [KITTY, FOOT, WEZTERM].into_iter().enumerate().map(|(best, answers)| {
        let desk = desk("");
        let mut terminal = play(&desk, answers);
        let board = board(&mut terminal);
        assert_eq!(protocols_used(&terminal), [0, 1, 2].map(|protocol| protocol == best));
        board
    });
    let [kitty, sixel, iterm2] = &boards.collect::<Vec<_>>()[..] else { unreachable!() };
    assert!(kitty.len() > 900 && kitty == iterm2 && are_alike(kitty, sixel));
}

#[test]
fn wherever_in_doubt_the_board_is_in_characters() {
    let tmux = "\x1bP>|tmux 3.6a\x1b\\\x1b[6;13;6t\x1b[?1;2;4c";
    let (sizeless, refusal) = ("\x1b[?62;4c", "\x1b_Gi=31;ENOTSUP\x1b\\\x1b[6;13;6t\x1b[?4;1c");
    let cases = [("", "", ""), ("", tmux, ""), ("", sizeless, ""), ("", refusal, "")];
    let unasked = [("graphics = 'off'", KITTY, ""), ("", KITTY, "socket,1,0")];
    for (settings, answers, tmux) in cases.into_iter().chain(unasked) {
        let desk = desk(settings);
        let mut command = desk.command("play");
        command.env("TMUX", tmux);
        let mut terminal = Terminal::run(command, (80, 24), true);
        terminal.answers = answers;
        terminal.wait_for_frame_with(TITLE);
        let first = spot(&terminal, 1, 1);
        enter(&mut terminal, first, 3);
        assert_eq!(protocols_used(&terminal), [false; 3], "{answers:?}");
        assert_eq!(terminal.count("\x1b_G") == 0, answers == KITTY);
    }
}

#[test]
fn the_setting_overrides_the_probe_and_can_be_changed_in_play() {
    let desk = desk("graphics = 'Sixel'");
    let mut terminal = play(&desk, KITTY);
    let whole = board(&mut terminal);
    assert_eq!(protocols_used(&terminal), [false, true, false]);
    terminal.press(",jjjh,");
    wait_for_pixels(&mut terminal, |pixels| are_alike(pixels, &whole));
    terminal.wait_until("kitty's protocol", |terminal| protocols_used(terminal)[0]);
    terminal.press(",jjjh,");
    wait_for_pixels(&mut terminal, Pixels::is_empty);
}

#[test]
fn a_late_answer_enters_no_digit_and_still_counts() {
    let desk = desk("");
    let mut terminal = play(&desk, "");
    // In pieces, as over a slow line.
    for piece in KITTY.split_inclusive(['\x1b', '=', ';']) {
        terminal.press(piece);
        terminal.read(std::time::Duration::from_millis(10));
    }
    board(&mut terminal);
    terminal.press("l2");
    desk.wait_for_saved(&mut terminal, "digits", ".2.. ....");
}

#[test]
fn moves_dialogs_and_pauses_leave_no_trace() {
    for answers in [KITTY, FOOT, WEZTERM, XTERM] {
        let desk = desk("");
        let mut terminal = play(&desk, answers);
        let whole = board(&mut terminal);
        let before = terminal.printed.len();
        terminal.press("l");
        wait_for_pixels(&mut terminal, |pixels| !are_alike(pixels, &whole));
        let again = images::shown(&String::from_utf8_lossy(&terminal.printed[before..]), CHARACTER);
        let (again, all) = (again.len(), whole.len());
        assert!(if answers == XTERM { again == all } else { again < all / 4 }, "{again} of {all}");

        terminal.press("3uh,");
        terminal.wait_for_frame_with("Keyboard layout");
        let around = wait_for_pixels(&mut terminal, |it| (300..whole.len()).contains(&it.len()));
        for &(row, col) in around.keys() {
            let text = terminal.screen().cell(row as u16, col as u16).unwrap().contents();
            assert_eq!(text.trim(), "", "an image covers the dialog");
        }
        terminal.press(",");
        wait_for_pixels(&mut terminal, |pixels| are_alike(pixels, &whole));
        terminal.press("p");
        wait_for_pixels(&mut terminal, Pixels::is_empty);
        terminal.press("p");
        wait_for_pixels(&mut terminal, |pixels| are_alike(pixels, &whole));
    }
}

#[test]
fn resizing_suspending_and_leaving_leave_nothing_behind() {
    let is_clean = |terminal: &mut Terminal| {
        let printed = String::from_utf8_lossy(&terminal.printed);
        terminal.is_as_found()
            && images::shown(&printed, CHARACTER).is_empty()
            && printed.rfind("?1016h") < printed.rfind("?1016l")
    };
    let desk = desk("");
    let mut terminal = play(&desk, KITTY);
    let large = board(&mut terminal);
    terminal.resize((70, 16));
    let small = wait_for_pixels(&mut terminal, |pixels| (1..large.len()).contains(&pixels.len()));
    assert!(small.keys().all(|&(row, _)| row < 14));
    terminal.signal(Signal::TSTP);
    terminal.wait_until("shell", |terminal| terminal.is_stopped() && is_clean(terminal));
    terminal.signal(Signal::CONT);
    wait_for_pixels(&mut terminal, |pixels| *pixels == small);
    assert!(terminal.quit().success() && is_clean(&mut terminal));
}

#[test]
fn the_mouse_selects_cells_and_draws_walls_by_pixel_and_by_character() {
    for (answers, is_by_pixel) in [(KITTY, true), (FOOT, false)] {
        let desk = desk("");
        let mut terminal = play(&desk, answers);
        let pixels = board(&mut terminal);
        assert_eq!(terminal.count("\x1b[?1016h") > 0, is_by_pixel);
        // The grid takes nearly all that the numbers, two columns and a row, leave.
        let (first, last) = (pixels.keys().next().unwrap(), pixels.keys().last().unwrap());
        let between = |first: usize, last: usize, cells: f32, size: usize| {
            let characters = first as f32 + (last + 1 - first) as f32 * (cells + 0.08) / 4.16;
            (characters * if is_by_pixel { size as f32 } else { 1.0 }) as usize + 1
        };
        let click = |row: f32, col: f32| {
            let x = between(first.1 + 2, last.1, col, CHARACTER.0);
            let y = between(first.0 + 1, last.0, row, CHARACTER.1);
            format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")
        };
        terminal.press(&format!("{}4n{}", click(2.5, 1.5), click(0.5, 3.0)));
        desk.wait_for_saved(&mut terminal, "digits", ".... .... .4..");
        terminal.wait_until("wall", |_| desk.position().to_string().contains("r1c3 r1c4"));
    }
}
