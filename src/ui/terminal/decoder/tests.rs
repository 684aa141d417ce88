use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::ui::commands::Key;

fn describe(event: Event) -> String {
    match event {
        Event::Input(Raw::Key(key)) => Key::pressed(key).unwrap().to_string(),
        Event::Input(Raw::Mouse(mouse)) => {
            format!("{:?}@{},{}", mouse.kind, mouse.column, mouse.row)
        }
        Event::Input(Raw::Paste(text)) => format!("{text:?}"),
        other => format!("{other:?}"),
    }
}

/// What the pieces come to, with a pause after each that is long for a key and short for a sequence.
fn read<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<String> {
    let (mut decoder, mut events) = (Decoder::default(), Vec::new());
    for piece in pieces {
        events.extend(decoder.feed(piece));
        if decoder.patience() == Some(KEY_PATIENCE) {
            events.extend(decoder.time_out());
        }
    }
    events.into_iter().map(describe).collect()
}

#[track_caller]
fn check(pieces: &[&str], expected: &str) {
    assert_eq!(read(pieces.iter().map(|piece| piece.as_bytes())).join(" "), expected);
}

#[test]
fn keys_are_read_in_the_forms_of_xterm_kitty_and_the_linux_console() {
    check(
        &["a5Zé\r\t\x7f\x08\0\x1a\x1c"],
        "a 5 Z é Enter Tab Backspace Backspace Ctrl+Space Ctrl+Z Ctrl+4",
    );
    check(&["\x1b[A\x1bOD\x1b[1;2C\x1b[1;7B\x1b[Z"], "Up Left Shift+Right Ctrl+Alt+Down Shift+Tab");
    check(&["\x1bOP\x1b[15~\x1b[24;5~\x1b[3~\x1b[[B"], "F1 F5 Ctrl+F12 Delete F2");
    check(&["\x1b[27u\x1b[49;5u\x1b[122;134u"], "Esc Ctrl+1 Ctrl+Shift+Z");
    check(&["\x1b[57400;129u\x1b[57414u\x1b[57417u\x1b[57426u"], "1 Enter Left Delete");
    check(&["\x1b1\x1b\x1b"], "Alt+1 Esc Esc");
}

#[test]
fn a_key_after_esc_is_itself() {
    check(
        &["\x1b", "1", "\x1b", "P", "2", "\x1b", "é", "\x1b", "\x1b[A"],
        "Esc 1 Esc P 2 Esc é Esc Up",
    );
}

#[test]
fn an_unknown_sequence_is_dropped_whole_and_takes_nothing_with_it() {
    for unknown in ["\x1b[E", "\x1b[1;2E", "\x1b[57427u", "\x1b[2$", "\x1b[?1;2x", "\x1b[201~"] {
        check(&[&format!("{unknown}1")], "1");
    }
    assert_eq!(read([&b"\xff\xc31"[..]]), ["1"]);
}

#[test]
fn the_mouse_is_read_even_outside_the_window() {
    check(
        &["\x1b[<0;3;4M\x1b[<34;0;-7M\x1b[<2;9;9m"],
        "Down(Left)@2,3 Drag(Right)@0,0 Up(Right)@8,8",
    );
    check(&["\x1b[<65;1;1M\x1b[<35;1;1M\x1b[M 12"], "ScrollDown@0,0 Moved@0,0 Down(Left)@16,17");
}

#[test]
fn no_sequence_types_a_digit_however_it_is_split() {
    let sequences = "\x1b_Gi=31;OK\x1b\\\x1bP>|XTerm(379)\x1b\\\x1b[6;20;10t\x1b[?1016;2$y\x1b[?62;4c\
                     \x1b[<0;12;13M\x1b[1;5C\x1b[200~123\x1b[201~";
    for size in 1..sequences.len() {
        let events = read(sequences.as_bytes().chunks(size).chain([&b"7"[..]]));
        let digits = events.iter().filter(|event| event.parse::<u8>().is_ok()).collect_vec();
        assert_eq!(digits, ["7"], "{events:?}");
        assert!(events.contains(&"\"123\"".to_owned()), "{events:?}");
    }
}

#[test]
fn a_paste_that_loses_its_end_does_not_swallow_what_is_typed_later() {
    let mut decoder = Decoder::default();
    assert!(decoder.feed(b"\x1b[200~1\x1b[A").is_empty());
    assert_eq!(decoder.patience(), Some(SEQUENCE_PATIENCE));
    let events = decoder.time_out().into_iter().chain(decoder.feed(b"q"));
    assert_eq!(events.map(describe).join(" "), r#""1\u{1b}[A" q"#);
    assert_eq!(decoder.patience(), None);
}

#[test]
fn the_keyboard_works_again_after_any_bytes() {
    let byte = prop_oneof![any::<u8>(), prop::sample::select(&b"\x1b\x1b[[O_GP>]1;<M~u-"[..])];
    let pieces = prop::collection::vec(prop::collection::vec(byte, 0..6), 0..8);
    let outcome = proptest::test_runner::TestRunner::deterministic().run(&pieces, |pieces| {
        let mut decoder = Decoder::default();
        for piece in pieces {
            decoder.feed(&piece);
            decoder.time_out();
        }
        decoder.time_out();
        prop_assert_eq!(decoder.feed(b"q").into_iter().map(describe).join(" "), "q");
        Ok(())
    });
    outcome.unwrap();
}
