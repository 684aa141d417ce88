//! The pen, shading, letters and the margin.

use crossterm::event::KeyModifiers;
use crossterm::event::MouseButton::Right;
use itertools::Itertools;

use super::session::{Session, puzzle, start};
use super::{CHAOS, CLASSIC, CLASSIC_SOLVED, LAYERED, ROLES};
use crate::game::{PenMark, PenPlace};

impl Session {
    /// The marks that claim nothing. Pen marks are `r1c1-r1c2` between centres, `r1c1|r1c2` along a
    /// side and `r1c1` on a cell, then `x` if crossed, and the pen's number after a colon.
    #[track_caller]
    fn has_drawn(&mut self, expected: &str) -> &mut Self {
        let marks = self.settle().game().marks();
        let strokes = marks.free_pen_marks.iter().map(|(&(at, pen), &mark)| {
            let at = match at {
                PenPlace::Cell(cell) => cell.to_string(),
                PenPlace::Link(a, b) => format!("{a}-{b}"),
                PenPlace::Side(a, b) => format!("{a}|{b}"),
            };
            format!("{at}{}:{}", if mark == PenMark::Crossed { "x" } else { "" }, pen.number())
        });
        let jottings = marks.jottings.iter().map(|(cell, it)| {
            let [corner, centre] = [&it.corner, &it.centre].map(|marks| marks.iter().join(""));
            format!("{cell}={}^{corner}({centre})", it.entry.iter().join(""))
        });
        assert_eq!(strokes.chain(jottings).join(" "), expected);
        self
    }
}

#[test]
fn the_pen_draws_by_keys_on_any_puzzle() {
    let mut session = Session::playing(CHAOS);
    session.keys("d L J").has_drawn("r1c1-r1c2:1 r1c2-r2c2:1").keys("K").has_drawn("r1c1-r1c2:1");
    session.keys("u u u 3 Enter 3 l Enter").has_drawn("r1c1-r2c2:3 r2c2-r2c3:3");
    session.keys("u").has_drawn("").keys("W k N l O").has_drawn("r1c1:3 r1c1-r1c2x:3 r0c1|r1c1:3");
    session.keys("O Delete").has_drawn("").has_marks("");
}

#[test]
fn the_pen_draws_by_mouse() {
    let mut session = Session::playing(CHAOS);
    session.keys("d").left("r1c1 r1c2 r2c3").has_drawn("r1c1-r1c2:1 r1c2-r2c3:1");
    session.drag(Right, KeyModifiers::NONE, "r1c2 r2c3").has_drawn("r1c1-r1c2:1").keys("u u");
    let way = [session.between("r1c1", "r2c2"), session.between("r1c3", "r2c4")];
    session.along(&way).has_drawn("r1c2|r2c2:1 r1c3|r2c3:1").keys("u");
    let side = session.between("r4c1", "r4c2");
    session.along(&[side]).left("r5c5").has_drawn("r5c5:1 r4c1-r4c2x:1");
}

#[test]
fn only_the_pen_that_a_layer_owns_is_checked() {
    let mut session = Session::playing(LAYERED);
    session
        .keys("Tab")
        .shows("track: pen 1")
        .keys("d 2 L L h J")
        .shows("No conflicts")
        .has_marks("");
    session.keys("u u u 1 L L h J").shows("The line branches at r1c2");
    session.keys("Enter 3").shows("does not go diagonally");
}

#[test]
fn shading_is_marked_by_keys_and_mouse_and_checked() {
    let mut session = Session::playing(LAYERED);
    session.keys("s 1 l 2").has_marks("shaded(r1c1)=1 shaded(r1c2)=0").keys("u u");
    session.left("r1c1 r1c2 r2c2 r2c1").shows("is all shaded").keys("u").has_marks("");
    session.drag(Right, KeyModifiers::NONE, "r4c4").has_marks("shaded(r4c4)=0");
    Session::playing(CLASSIC).keys("s").shows("No shading is checked");
}

#[test]
fn a_full_grid_is_solved_once_its_line_is_drawn() {
    let text = format!("{CLASSIC}rule = [{{ kind = \"loop\" }}]");
    let mut session = Session::playing(&text);
    session.keys(CLASSIC_SOLVED).shows("the track is not finished").shows("No conflicts");
    session.keys("d K H J").hides("Solved in").keys("L").shows("Solved in");
}

#[test]
fn letters_and_the_margin_are_written_as_digits_are() {
    let mut session = Session::playing(CHAOS);
    session.keys("/ q l c / a / b").has_drawn("r1c1=Q^() r1c2=^(AB)").keys("u u u z ; 2 7");
    session.has_drawn("r0c1=27^()").shows("27").keys("l x 3").has_drawn("r0c1=27^() r0c2=^3()");
    session.keys("Delete ; z 4").has_drawn("r0c1=27^()").has_marks("r1c2=4");
}

#[test]
fn there_are_eighteen_colours_and_shift_makes_a_corner_mark() {
    Session::playing(CHAOS).keys("v 0 8 z @").has_marks("r1c1^2#18");
}

#[test]
fn a_marked_role_or_value_is_checked() {
    let mut session = Session::playing(ROLES);
    session.keys("V").click_on("value").types("11").keys("Enter").has_marks("value(r1c1)=11");
    session.hides("No conflicts").keys("u").shows("No conflicts");
}

#[test]
fn every_sort_of_mark_is_saved_with_its_history() {
    let mut session = Session::playing(LAYERED);
    let before = session.keys("s 1 d L 2 J W l O z / k ; 5").game().marks().clone();
    let mut session = session.restarted(start(puzzle(LAYERED)));
    assert_eq!(*session.game().marks(), before);
    session.keys("u u u u u u u").has_marks("").has_drawn("");
}
