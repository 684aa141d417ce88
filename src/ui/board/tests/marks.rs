//! The player's marks, and that none can be taken for another or for a clue.

use super::*;
use crate::grid::{Paint, Step};

fn shown(puzzle: &Puzzle, marks: &Marks, scale: Scale, theme: &Theme) -> Buffer {
    with_scene(puzzle, marks, |scene| frame(&scene, scale, theme))
}

#[test]
fn a_digit_is_larger_than_any_mark() {
    let puzzle = puzzle("format = 1\nsize = 4");
    let mut marks = Marks::empty(puzzle.grid.shape);
    marks.position.digits[cell("r1c1")] = Digit::new(2);
    (marks.position.centre[cell("r1c2")], marks.corner[cell("r1c3")]) = (digits("2"), digits("2"));
    let rows = |scale: Scale| {
        let text = glyphs(&shown(&puzzle, &marks, scale, &in_play()));
        let rows = text.lines().skip(2).take(scale.down as usize - 1);
        rows.map(|row| row.chars().skip(2).take(3 * scale.across as usize).join("")).collect_vec()
    };
    assert_eq!(rows(SMALL), ["┃  2  │  ₂  ┃  ²  "]);
    let roomy =
        ["┃  ╺━┓  │       ┃ ²     ", "┃  ┏━┛  │  ·2·  ┃       ", "┃  ┗━╸  │       ┃       "];
    assert_eq!(rows(ROOMY), roomy);
}

#[test]
fn a_cages_total_has_a_plate_and_a_value_has_none() {
    let rules = "{ kind = 'cage', cells = 'r2c2 r2c3', value = 7 }, { kind = 'value', cells = 'r2c2', value = 3 }";
    let puzzle = puzzle(&format!("format = 1\nsize = 4\nrule = [{rules}]"));
    let frame = shown(&puzzle, &Marks::empty(puzzle.grid.shape), ROOMY, &in_play());
    let [total, value] = [9, 15].map(|x| tile(&frame, Spot { x, y: 5 }));
    assert_eq!((total.symbol(), value.symbol()), ("7", "3"));
    assert!(total.fg != value.fg && total.bg != value.bg && Some(value.bg) == in_play().paper());
}

#[test]
fn the_grid_stays_under_paint_and_the_cursor_keeps_its_tint() {
    let puzzle = sample("duels");
    let mut marks = Marks::empty(puzzle.grid.shape);
    for name in ["r4c1", "r4c2"] {
        marks.position.paints[cell(name)] = Paint::nth(0);
    }
    let frame = with_scene(&puzzle, &marks, |mut scene| {
        (scene.cursor, scene.selection) = (Some(cell("r4c1")), [cell("r4c1")].into());
        frame(&scene, ROOMY, &in_play())
    });
    let [under_cursor, beside] = ["r4c1", "r4c2"].map(|it| tile(&frame, ROOMY.centre(cell(it))).bg);
    let between = tile(&frame, ROOMY.crossing(cell("r4c1"), Step::E));
    assert!(under_cursor == beside && Some(beside) != in_play().paper());
    assert!(between.symbol() == "┊" && between.bg != beside && between.fg != between.bg);
}

#[test]
fn walls_and_joins_show_on_a_box_border() {
    let puzzle = puzzle("format = 1\nsize = 4");
    let mut marks = Marks::empty(puzzle.grid.shape);
    marks.position.walls.insert(edge("r2c1", "r3c1"));
    marks.position.joins.extend([edge("r2c3", "r3c3"), edge("r1c2", "r1c3")]);
    let text = glyphs(&shown(&puzzle, &marks, SMALL, &Theme::plain()));
    for part in ["═════", "━━╫━━", "═╪═"] {
        assert!(text.contains(part), "no {part} in\n{text}");
    }
}

#[test]
fn a_colour_makes_one_area_and_has_its_letter_only_on_request() {
    let (puzzle, mut theme) = (puzzle("format = 1\nsize = 4"), in_play());
    let mut marks = Marks::empty(puzzle.grid.shape);
    for (name, colour) in [("r1c1", "2"), ("r1c2", "2"), ("r2c1", "5")] {
        marks.colours[cell(name)] = digits(colour);
    }
    let (frame, first) = (shown(&puzzle, &marks, ROOMY, &theme), cell("r1c1"));
    let [right, below] = [Step::E, Step::S].map(|it| tile(&frame, ROOMY.crossing(first, it)).bg);
    assert_eq!((right, Some(below)), (tile(&frame, ROOMY.centre(first)).bg, theme.paper()));
    assert!(!glyphs(&frame).contains('b'));
    theme.letters = true;
    assert_eq!(glyphs(&shown(&puzzle, &marks, ROOMY, &theme)).matches('b').count(), 2);
}
