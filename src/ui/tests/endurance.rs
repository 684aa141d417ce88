//! Whatever comes, in a window of any size.

use crossterm::event::{KeyModifiers, MouseButton, MouseEventKind};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ratatui::layout::Position;

use super::session::{Session, puzzle, start};
use super::{CLASSIC, KILLER, LAYERED, ROLES};
use crate::ui::Start;
use crate::ui::commands::{Key, ScreenName, entries};

const TEXTS: [&str; 4] = ["", "日本語 e\u{301}\u{200d}", "\x1b[31m\r\n\t", CLASSIC];

fn random_event(session: &mut Session, keys: &[Key], size: &mut (u16, u16), dice: &mut ChaCha8Rng) {
    let button = *[MouseButton::Left, MouseButton::Left, MouseButton::Right].choose(dice).unwrap();
    let kinds = [
        MouseEventKind::Down(button),
        MouseEventKind::Drag(button),
        MouseEventKind::Drag(button),
        MouseEventKind::Up(button),
        MouseEventKind::ScrollDown,
        MouseEventKind::ScrollUp,
    ];
    let mut length = |most: u16| match dice.random_range(0..3) {
        0 => dice.random_range(1..=6),
        _ => dice.random_range(1..=most),
    };
    let new_size = (length(130), length(45));
    let at = Position::new(dice.random_range(0..=size.0), dice.random_range(0..=size.1));
    let held = *[KeyModifiers::NONE, KeyModifiers::NONE, KeyModifiers::ALT].choose(dice).unwrap();
    match dice.random_range(0..100) {
        0..60 => session.press(*keys.choose(dice).unwrap()),
        60..88 => session.mouse(*kinds.choose(dice).unwrap(), at, held),
        88 => session.mouse(kinds[0], Position::new(u16::MAX, u16::MAX), held),
        89 => session.paste(TEXTS.choose(dice).unwrap()),
        _ => {
            *size = new_size;
            session.resize(size.0, size.1)
        }
    };
}

/// `ENDURANCE=100 cargo test endurance` runs a hundred times as many.
#[test]
fn random_keys_clicks_and_resizes_never_panic() {
    let bound =
        entries(ScreenName::Game).chain(entries(ScreenName::Library)).map(|entry| entry.keys);
    let others = ["0 1 2 3 4 5 6 7 8 9 1 2 3 4 y y Enter Enter Esc Esc Home End é Alt+x Ctrl+W"];
    let keys: Vec<Key> =
        bound.chain(others).flat_map(str::split_whitespace).flat_map(str::parse).collect();
    let rounds = std::env::var("ENDURANCE").map_or(1, |rounds| rounds.parse().unwrap());
    let puzzles = [CLASSIC, KILLER, ROLES, LAYERED, "format = 1\nsize = 16"].map(Some);
    let puzzles = [&puzzles[..], &[None]].concat();
    for (seed, text) in (0..6 * rounds).zip(puzzles.into_iter().cycle()) {
        let mut session =
            Session::with_settings("", text.map_or(Start::Library, |it| start(puzzle(it))));
        let (mut dice, mut size) = (ChaCha8Rng::seed_from_u64(seed), (80, 24));
        for _ in 0..600 {
            random_event(&mut session, &keys, &mut size, &mut dice);
            let is_text = |cell: &ratatui::buffer::Cell| !cell.symbol().contains(char::is_control);
            assert!(session.frame().content.iter().all(is_text), "seed {seed}");
        }
        assert_eq!(session.app.close(), None, "seed {seed}");
    }
}

#[test]
fn every_screen_comes_back_whole_from_every_tiny_size() {
    let games = ["b 1", "?", ":", ",", "C", "Tab", "= =", "S", "T", "t", "1 P", "p", "1 l 1"];
    let games = games.map(|keys| (start(puzzle(KILLER)), keys));
    for (start, keys) in
        games.into_iter().chain(["j", "/", "o", "n"].map(|keys| (Start::Library, keys)))
    {
        let mut session = Session::with_settings("", start);
        // The library asks for its preview when it first draws it.
        session.keys(keys).frame();
        let before = session.screen().replace(char::is_numeric, "");
        for (width, height) in itertools::iproduct!((1..8).chain([15, 16, 17, 62]), 1..12) {
            session.resize(width, height).frame();
        }
        // The clock has moved on.
        assert_eq!(session.resize(80, 24).screen().replace(char::is_numeric, ""), before, "{keys}");
    }
}
