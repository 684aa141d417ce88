//! What the mouse does.

use crossterm::event::MouseButton::{self, Left, Right};
use crossterm::event::{KeyModifiers, MouseEventKind};
use ratatui::layout::Position;

use super::session::{Session, puzzle, start};
use super::{CHAOS, CLASSIC};

impl Session {
    fn stroke(&mut self, button: MouseButton, held: KeyModifiers, way: &[Position]) -> &mut Self {
        self.mouse(MouseEventKind::Down(button), way[0], held);
        for &at in &way[1..] {
            self.mouse(MouseEventKind::Drag(button), at, held);
        }
        self.mouse(MouseEventKind::Up(button), way[way.len() - 1], held)
    }

    /// Through the centres of cells; with one cell, a click.
    pub fn drag(&mut self, button: MouseButton, held: KeyModifiers, cells: &str) -> &mut Self {
        let way: Vec<Position> = cells.split(' ').map(|cell| self.centre_of(cell)).collect();
        self.stroke(button, held, &way)
    }

    pub fn left(&mut self, cells: &str) -> &mut Self {
        self.drag(Left, KeyModifiers::NONE, cells)
    }

    pub fn along(&mut self, way: &[Position]) -> &mut Self {
        self.stroke(Left, KeyModifiers::NONE, way)
    }

    /// Halfway between two cells: on their edge if they share a side, or on their common corner.
    pub fn between(&mut self, a: &str, b: &str) -> Position {
        let (a, b) = (self.centre_of(a), self.centre_of(b));
        Position::new((a.x + b.x).div_ceil(2), (a.y + b.y) / 2)
    }

    pub fn click_on(&mut self, words: &str) -> &mut Self {
        let at = self.place_of(words);
        self.along(&[at])
    }
}

#[test]
fn clicks_and_drags_select() {
    let mut session = Session::playing(CHAOS);
    session.left("r2c3").has_selected("r2c3");
    session.left("r1c1 r1c4").has_selected("r1c1 r1c2 r1c3 r1c4");
    session.left("r2c2 r4c4").has_selected("r2c2 r3c3 r4c4");
    session.drag(Left, KeyModifiers::ALT, "r6c6").has_selected("r2c2 r3c3 r4c4 r6c6");
    session.drag(Left, KeyModifiers::ALT, "r2c2 r3c3").has_selected("r4c4 r6c6");
    session.along(&[Position::new(u16::MAX, u16::MAX)]).has_selected("r6c6");
}

#[test]
fn a_double_click_selects_alike_cells() {
    let mut session = Session::playing(CLASSIC);
    let at = session.centre_of("r1c4");
    session.along(&[at]).along(&[at]).has_selected("r1c4 r2c2");
}

#[test]
fn a_drag_paints_as_one_step_and_the_right_button_erases() {
    let mut session = Session::playing(CHAOS);
    session.keys("b").left("r1c1 r1c3").left("r3c1 r4c1");
    session.has_marks("r1c1:A r1c2:A r1c3:A r3c1:B r4c1:B");
    session.left("r1c3 r2c3").drag(Right, KeyModifiers::NONE, "r1c1");
    session.has_marks("r1c2:A r1c3:A r2c3:A r3c1:B r4c1:B").keys("u u u u").has_marks("");
    session.left("r6c6").keys("5").left("r5c5 r5c6").has_marks("r5c5:E r5c6:E r6c6:E");
}

#[test]
fn painting_can_draw_walls_too() {
    let mut session = Session::with_settings("paint-walls = true", start(puzzle(CHAOS)));
    session.keys("b").left("r1c1 r1c2").left("r2c2 r2c3");
    session.has_marks("r1c1:A r1c2:A r2c2:B r2c3:B r1c2|r2c2");
}

#[test]
fn a_drag_with_no_press_still_paints() {
    let mut session = Session::playing(CHAOS);
    session.keys("b");
    for cell in ["r2c1", "r2c3"] {
        let at = session.centre_of(cell);
        session.mouse(MouseEventKind::Drag(Left), at, KeyModifiers::NONE);
    }
    session.has_marks("r2c1:A r2c2:A r2c3:A");
}

#[test]
fn edge_mode_draws_along_lines_and_joins_between_cells() {
    let mut session = Session::playing(CHAOS);
    let [first, turn, last] =
        [("r1c1", "r2c2"), ("r1c3", "r2c4"), ("r2c3", "r3c4")].map(|(a, b)| session.between(a, b));
    session.keys("n").along(&[first, turn, last]).has_marks("r1c2|r2c2 r1c3|r2c3 r2c3|r2c4");
    session.along(&[first, turn]).has_marks("r2c3|r2c4").keys("u u").has_marks("");
    session
        .left("r4c1 r4c3")
        .has_marks("r4c1-r4c2 r4c2-r4c3")
        .left("r4c3 r4c2")
        .has_marks("r4c1-r4c2");
    let edge = session.between("r4c1", "r4c2");
    session.along(&[edge]).has_marks("r4c1|r4c2").along(&[edge]).has_marks("");
}

#[test]
fn a_wavering_drag_along_a_line_leaves_no_stray_wall() {
    let mut session = Session::playing(CHAOS);
    let (first, last) = (session.between("r1c1", "r2c2"), session.between("r1c4", "r2c5"));
    let wavering =
        |x: u16| Position::new(x, first.y + u16::from(x > first.x + 1 && x < last.x - 2));
    let way: Vec<Position> = (first.x..=last.x + 1).map(wavering).collect();
    session.keys("n").along(&way).has_marks("r1c2|r2c2 r1c3|r2c3 r1c4|r2c4");
}

#[test]
fn a_drag_that_just_misses_its_corner_leaves_no_stray_wall() {
    let mut session = Session::playing(CHAOS);
    let (first, last) = (session.between("r1c1", "r2c2"), session.between("r1c3", "r2c4"));
    let way = [Position::new(first.x, first.y + 1), Position::new(first.x + 2, first.y), last];
    session.keys("n").along(&way).has_marks("r1c2|r2c2 r1c3|r2c3");
}

#[test]
fn the_keys_in_the_bar_are_buttons() {
    Session::playing(CHAOS).click_on("centre").keys("3").has_marks("r1c1(3)");
}
