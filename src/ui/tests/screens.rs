//! The panel, the overlays and the window.

use ratatui::style::Color;

use super::session::{Session, puzzle, start};
use super::{CHAOS, CLASSIC, KILLER, ROLES};
use crate::ui::{Event, Flow, Start};

#[test]
fn the_inspector_has_what_a_small_cell_hides() {
    let mut session = Session::playing(ROLES);
    session
        .keys("x 1 2 c 3 g b 2 L 2 Esc h")
        .shows("Region B: 2 of 6")
        .shows("Centre 3")
        .shows("Corner 1 2");
    session.shows("Marked bishop").resize(120, 40).shows("Cage 10").shows("Value");
}

#[test]
fn a_selection_shows_its_running_total() {
    let mut session = Session::playing(CHAOS);
    session.keys("1").hides("total").keys("l 3 H").shows("total 4").hides("empty");
    session.keys("J").shows("total 4 + 1 empty").keys("p").hides("total");
}

#[test]
fn the_panel_turns_and_scrolls() {
    let mut session = Session::playing(ROLES);
    session.shows("r1c1").keys("Tab").hides("r1c1").shows("Fill the grid");
    session.keys("PageDown").hides("Fill the grid").keys("PageUp").shows("Fill the grid");
    session.keys("Tab").hides("Rules").keys("Tab").shows("r1c1");
}

#[test]
fn a_narrow_window_still_shows_the_rules() {
    Session::playing(CLASSIC).resize(30, 12).hides("Rules").keys("Tab").shows("Fill the grid");
    Session::playing(CLASSIC).resize(12, 6).shows("too small").resize(80, 24).shows("Tiny");
}

#[test]
fn a_pause_hides_the_board_and_takes_no_moves() {
    let mut session = Session::playing(CLASSIC);
    assert!(
        session.keys("p 1 l").shows("Paused").screen().chars().all(|c| !c.is_numeric() || c == '0')
    );
    assert!(session.game().is_paused());
    session.keys("p").has_marks("").hides("Paused");
}

#[test]
fn a_replay_shows_earlier_boards_and_changes_nothing() {
    let mut session = Session::playing(CHAOS);
    session
        .keys("c 1 2 3 P Right")
        .shows("Step 1 of 3")
        .keys("Right 5")
        .shows("Centre 1 2")
        .hides("1 2 3 Rules");
    session.keys("Esc").hides("Step").has_marks("r1c1(123)");
}

#[test]
fn the_help_lists_the_keys_in_force() {
    let mut session = Session::with_settings("[keys]\nnote = \"F7\"", start(puzzle(CHAOS)));
    session.keys("?").shows("F7 Write a short note").keys("End").shows("double click");
    session.keys("q").hides("Mouse");
    assert_eq!((session.flow, session.keys("q").flow), (Flow::Draw, Flow::Quit));
}

#[test]
fn ctrl_c_and_signals_quit_from_anywhere() {
    for keys in ["t Ctrl+C", "? Ctrl+C", "w Ctrl+C", "p Ctrl+C", ": Ctrl+C"] {
        assert_eq!(Session::playing(CHAOS).keys(keys).flow, Flow::Quit, "{keys}");
    }
    assert_eq!(Session::playing(CHAOS).app.handle(Event::Quit), Flow::Quit);
}

#[test]
fn a_bad_setting_is_named_and_play_goes_on() {
    let settings = "theme = \"drak\"\nkeyboard = \"dvorak\"\n[keys]\nundo = \"Hyper+u\"";
    let mut session = Session::with_settings(settings, start(puzzle(CHAOS)));
    session.shows("line 1: there is no theme `drak`; did you mean `dark`?");
    session.shows("line 2: `dvorak` is not one of").shows("line 4: `Hyper+u` is not a key");
    session.keys("Esc 1 l 2 u").has_marks("r1c1=1");
}

#[test]
fn a_setting_changed_in_play_holds_at_once_and_next_time() {
    let mut session = Session::playing(CHAOS);
    assert!(session.keys(", Down Down Right Esc").screen().is_ascii());
    assert!(session.restarted(Start::Library).screen().is_ascii());
}

#[test]
fn every_screen_honours_the_glyphs_and_colours() {
    let plain = "glyphs = \"ascii\"\ncolours = \"none\"";
    let games = ["b 1 L 1", "v 1", "?", ":", ",", "C", "= 1 l 1", "S", "T", "1 P"];
    let games = games.map(|keys| (start(puzzle(KILLER)), keys));
    for (start, keys) in games.into_iter().chain(["j", "o", "n"].map(|keys| (Start::Library, keys)))
    {
        let mut session = Session::with_settings(plain, start);
        let screen = session.keys(keys).screen();
        assert!(screen.is_ascii(), "{screen}");
        let is_plain =
            |cell: &ratatui::buffer::Cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset);
        assert!(session.frame().content.iter().all(is_plain), "{keys}");
    }
}

#[test]
fn a_puzzles_words_reach_the_screen_without_control_codes() {
    let mut draft = puzzle(CHAOS).draft().clone();
    (draft.title, draft.text) = (Some("a\x1b[2J\u{202e}b".into()), Some("c\x07\u{9b}d".into()));
    let mut session = Session::with_settings("", start(crate::puzzle::Puzzle::new(draft).unwrap()));
    session.shows("a[2Jb").shows("cd");
}
