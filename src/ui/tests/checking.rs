//! Conflicts, the deep check and finishing.

use super::session::{Session, puzzle, start};
use super::{CLASSIC, CLASSIC_SOLVED, KILLER};
use crate::coach::Level;

#[test]
fn each_level_tells_its_own_share() {
    let mut session = Session::playing(KILLER);
    session.keys("1 l 2 l 2").shows("3 conflicts").shows("2 repeats in row 1");
    session
        .keys("C 2")
        .shows("2 conflicts")
        .hides("totals 3, not 5")
        .keys("C 1")
        .shows("Checking is off")
        .hides("2 repeats");
    let session = session.restarted(start(puzzle(CLASSIC)));
    assert_eq!(session.game().level(), Level::Off);
}

#[test]
fn a_conflict_shows_under_the_board_when_there_is_no_panel() {
    Session::playing(CLASSIC).keys("Tab Tab 4").hides("Tiny").shows("4 repeats in row 1");
}

#[test]
fn the_solver_speaks_only_when_told_to() {
    let mut session = Session::playing(CLASSIC);
    session.keys("l 3 S").shows("gives something away").keys("n").hides("Dead end");
    session.keys("S y").shows("Dead end").keys("u").hides("Dead end");
    session.keys("S S").shows("can still be solved");
    assert!(session.game().only_solution().is_some());
}

#[test]
fn a_dead_end_offers_the_way_back_and_is_kept_as_a_checkpoint() {
    let mut session = Session::playing(CLASSIC);
    session.keys("C 4 1").shows("Still solvable").keys("l 3 j h x 3").shows("Dead end");
    session.keys("B").has_marks("r1c1=1").shows("Went back 2 steps").shows("Still solvable");
    session.keys("M").has_marks("r1c1=1 r1c2=3 r2c1^3");
}

#[test]
fn a_finished_grid_stays_in_view_with_its_codes() {
    let mut session = Session::playing(CLASSIC);
    session
        .keys("C 1")
        .keys(CLASSIC_SOLVED)
        .shows("Solved in")
        .shows("Row 4 4321")
        .shows("Column 2 2413");
    assert!(session.game().solved_in().is_some());
    session.keys("u").hides("Solved in").keys("U").shows("Solved in");
}

#[test]
fn full_digits_point_to_the_undecided_edges() {
    let chaos = "format = 1\nsize = 4\nregions = \"chaos\"\ngivens = \"1234\\n3412\\n2143\\n432.\"";
    let mut session = Session::playing(chaos);
    session.keys("h k 1").shows("24 edges undecided");
    session.keys("K H J o Esc h K H J o Esc k k K L J o Esc").shows("Solved in").shows("34+12");
}

#[test]
fn a_hint_asks_first_and_comes_in_steps() {
    let mut session = Session::playing(CLASSIC);
    session.keys("I").shows("gives something away").keys("n").hides("I more");
    session.keys("I y").shows("I more").keys("Enter").has_marks("");
    session.keys("I").shows("What matters is lit").keys("I").shows("Hint, 1 of");
    session.keys("I I I").shows("Enter apply").keys("Enter").hides("Enter apply");
    assert_eq!((session.game().position().digits.filled().count(), session.game().hints()), (1, 1));
}

#[test]
fn hints_alone_finish_a_puzzle() {
    let mut session = Session::playing(CLASSIC);
    for _ in 0..10 {
        session.keys("I I").settle().keys("I I I I I Enter");
    }
    session.shows("Solved in").shows("with 10 hints");
}

#[test]
fn a_hint_about_a_mistake_goes_with_the_next_move() {
    let mut session = Session::playing(CLASSIC);
    session
        .keys("l 3 I y")
        .settle()
        .keys("I I I I")
        .shows("B go back")
        .keys("u")
        .hides("B go back");
}

/// No digit follows before an elimination.
const CAGED: &str =
    "format = 1\nsize = 4\nrule = [{ kind = 'cage', cells = 'r1c1 r1c2 r1c3', value = 6 }]";

#[test]
fn a_step_is_applied_to_the_pencil_marks_and_the_next_goes_on_from_them() {
    let mut session = Session::playing(CAGED);
    session.keys("I y").settle().keys(">").shows("The next digit is 2 steps away");
    session.keys("I I Enter").has_marks("r1c1(123) r1c2(123) r1c3(123)");
    session.keys("I").settle().keys("I I I").shows("4 can only go in r1c4");
}

#[test]
fn the_player_can_skip_to_the_next_digit() {
    let mut session = Session::playing(CAGED);
    session.keys("I y").settle().keys("> > Enter").settle();
    assert_eq!(session.game().position().digits.filled().count(), 1);
}

#[test]
fn centre_marks_that_leave_out_the_true_digit_are_a_dead_end_unless_they_are_loose() {
    let mut session = Session::playing(CLASSIC);
    session.keys("c 3 l S y").shows("leave out a true digit").hides("r1c1 ");
    session.keys("B").shows("Went back").has_marks("");
    let mut loose = Session::with_settings("loose-marks = true", start(puzzle(CLASSIC)));
    loose.keys("c 3 l S y").shows("can still be solved");
}
