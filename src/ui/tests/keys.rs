//! What keys do to the marks and the selection.

use crossterm::event::{Event as Raw, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::session::{Session, puzzle, start};
use super::{CHAOS, CLASSIC, KILLER, ROLES};
use crate::ui::Event;

#[track_caller]
fn check(puzzle: &str, keys: &str, marks: &str) {
    Session::playing(puzzle).keys(keys).has_marks(marks);
}

#[test]
fn each_mode_has_its_layer() {
    check(CHAOS, "5 l x 1 2 c 3 4 v 2 b 3", "r1c1=5 r1c2^12(34)#2:C");
    check(CHAOS, "Space 1 Space 2 Space 3 Space 4", "r1c1=4^1(2)#3");
    check(CHAOS, "Ctrl+4", "r1c1(4)");
}

#[test]
fn the_cursor_wraps_within_its_row_and_column() {
    check(CHAOS, "Left 1 Up 2 Right 3 Down 4", "r1c1=4 r1c6=1 r6c1=3 r6c6=2");
}

#[test]
fn a_selection_gets_a_mark_unless_all_have_it() {
    check(CHAOS, "c 1 Shift+Right J 1", "r1c1(1) r1c2(1) r2c2(1)");
    check(CHAOS, "c 1 Shift+Right J 1 1", "");
}

#[test]
fn pins_last_until_an_edit_has_used_them() {
    check(CHAOS, "c . l l . j 1 2 j 3", "r1c1(12) r1c3(12) r2c3(12) r3c3(3)");
    check(CHAOS, ". . l 1", "r1c2=1");
    check(CHAOS, ". l Esc 1", "r1c2=1");
}

#[test]
fn selections_by_likeness_and_by_inversion() {
    Session::playing(CLASSIC).keys("h a").has_selected("r1c4 r2c2");
    Session::playing(CLASSIC).keys("L L L J H H H J L L L J A").has_selected("r4c1 r4c2 r4c3");
    Session::playing(CLASSIC).keys("Ctrl+A Esc").has_selected("r1c1");
}

#[test]
fn clearing_takes_one_layer_and_never_falls_through_to_walls() {
    check(CHAOS, "w l x 1 c 2 z 3 Delete", "r1c1^1(2) r1c1|r1c2");
    check(CHAOS, "w l x 1 c 2 x Backspace", "r1c1(2) r1c1|r1c2");
    check(CHAOS, "w l 3 Ctrl+H Delete Delete", "r1c1|r1c2");
}

#[test]
fn zero_begins_a_number_past_nine() {
    let large = "format = 1\nsize = 16";
    check(large, "0 6 l 0 0 l 1", "r1c1=16 r1c2=10 r1c3=1");
    check(CHAOS, "b 0 8", "r1c1:R");
    Session::playing(large).keys("0").shows("second figure").keys("Esc 3").has_marks("r1c1=3");
    Session::playing(CHAOS).keys("0").shows("no digit 0").keys("3").has_marks("r1c1=3");
}

#[test]
fn walls_and_joins_wait_for_a_direction() {
    check(CHAOS, "w Right e j", "r1c1|r1c2 r1c1-r2c1");
    check(CHAOS, "w Right w Right", "");
    check(CHAOS, "w 5", "");
    check(CHAOS, "L o", "r1c1|r2c1 r1c2|r1c3 r1c2|r2c2");
    Session::playing(CHAOS).keys("w").shows("Wall on which side?").keys("Up").shows("rim");
}

#[test]
fn the_brush_stops_at_the_rim_and_is_undone_whole() {
    check(CHAOS, "b 2 Enter h k l j Enter j", "r1c1:B r1c2:B r2c2:B");
    check(CHAOS, "b 2 Enter l j Enter u", "r1c1:B");
    check(CHAOS, "b 1 l Enter l 3 l Esc l", "r1c1:A r1c2:B r1c3:C r1c4:C");
    check(CHAOS, "b Enter l z l 4", "r1c1:A r1c2:A r1c3=4");
}

#[test]
fn filling_merges_paints_or_paints_an_enclosed_area() {
    check(CHAOS, "b 1 l L 2 f 1", "r1c1:A r1c2:A r1c3:A");
    let mut session = Session::playing(CHAOS);
    session.keys("L L L L L o Esc f 4").shows("Region D: complete");
    assert_eq!(session.game().position().paints.filled().count(), 6);
}

#[test]
fn notes_take_letters_that_are_otherwise_commands() {
    let mut session = Session::playing(CHAOS);
    session.keys("t").types("5 or 10 q?").keys("Enter").has_marks("r1c1\"5 or 10 q?\"");
    session.keys("t Ctrl+W Backspace Enter").has_marks("r1c1\"5 or 10\"");
    session.keys("t x Esc").has_marks("r1c1\"5 or 10\"");
    session.keys("t Ctrl+U").paste("a\x1b[2J\nb").keys("Enter").has_marks("r1c1\"a[2J b\"");
}

#[test]
fn notes_on_the_puzzle_survive_quitting_in_the_middle_of_them() {
    let mut session = Session::playing(CHAOS);
    session.keys("T").types("one").keys("Enter").types("two").keys("Up Home").types("> ");
    let session = session.restarted(start(puzzle(CHAOS)));
    assert_eq!(session.game().notepad(), "> one\ntwo");
}

#[test]
fn notes_on_the_puzzle_are_kept_at_each_tick_and_undone_as_one_step() {
    let mut session = Session::playing(CHAOS);
    session.keys("T").types("one").app.handle(Event::Wake);
    assert_eq!(session.game().notepad(), "one");
    session.types(" two").keys("Esc 1 u");
    assert_eq!(session.game().notepad(), "one two");
    assert_eq!(session.keys("u").game().notepad(), "");
}

#[test]
fn a_hidden_choice_of_any_range_can_be_marked() {
    check(ROLES, "g", "bishop(r1c1)=1");
    check(ROLES, "g g", "bishop(r1c1)=0");
    check(ROLES, "g g g", "");
    let two = "format = 1\nsize = 4\n[unknown]\ndoubled = [0, 1]\nweight = [-5, 20]";
    check(two, "g Enter", "doubled(r1c1)=1");
    check(two, "g Down Enter - 3 Enter", "weight(r1c1)=-3");
    Session::playing(two).keys("g Down Enter 2 1 Enter").shows("cannot be 21").has_marks("");
    Session::playing(CHAOS).keys("g").shows("no hidden choice");
}

#[test]
fn undo_and_checkpoints_go_back() {
    check(CHAOS, "1 l 2 u Ctrl+Z U", "r1c1=1");
    check(CHAOS, "1 m l 2 M", "r1c1=1");
    check(CHAOS, "1 m l 2 M u", "r1c1=1 r1c2=2");
    check(CHAOS, "1 m l 2 m l 3 M M", "r1c1=1 r1c2=2");
    check(CHAOS, "1 m l 2 m l 3 M Delete Enter", "r1c1=1");
    Session::playing(CHAOS)
        .keys("1 R")
        .has_marks("")
        .shows("u undoes it")
        .keys("u")
        .has_marks("r1c1=1");
}

#[test]
fn candidates_are_filled_and_cleared_as_one_step() {
    let mut session = Session::playing(CLASSIC);
    session
        .keys("L F")
        .has_marks("r1c1(13) r1c2(23)")
        .keys("Esc 3 X")
        .has_marks("r1c1(1) r1c2=3(23)");
    session.keys("u u u").has_marks("");
    Session::playing(KILLER)
        .keys("=")
        .shows("5 in 2 cells")
        .shows("[1 4] [2 3]")
        .keys("= 1 1 Enter")
        .shows("[5 6]");
}

#[test]
fn the_palette_runs_a_command_by_name() {
    let mut session = Session::playing(CHAOS);
    session.keys("1 :").types("restart").keys("Enter").has_marks("");
    session.keys("Ctrl+P").types("undo").keys("Enter").has_marks("r1c1=1");
}

#[test]
fn a_release_does_nothing_and_alt_is_an_escape_first() {
    let mut session = Session::playing(CHAOS);
    let release =
        KeyEvent::new_with_kind(KeyCode::Char('1'), KeyModifiers::NONE, KeyEventKind::Release);
    session.keys("1").send(Raw::Key(release)).has_marks("r1c1=1");
    session.keys("L Alt+2").has_marks("r1c1=1 r1c2=2");
}

#[test]
fn presets_layouts_and_bindings_come_from_the_settings() {
    let with = |settings| Session::with_settings(settings, start(puzzle(CHAOS)));
    with("preset = \"sudokupad\"").keys("d s @ 3 E a").has_marks("r2c2=3^2 r2c1|r2c2");
    with("keyboard = \"french\"").keys("c é w ( z Right").has_marks("r1c1=5(2) r1c1|r1c2");
    with("keyboard = \"german\"").keys("c y 1").has_marks("r1c1=1");
    with("[keys]\nundo = \"F2\"")
        .keys("1 l 2 u F2")
        .has_marks("r1c1=1")
        .resize(120, 40)
        .shows("F2 undo");
}
