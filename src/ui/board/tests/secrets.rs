//! What must not reach the screen: anything under fog, and anything harmful in a puzzle.

use super::*;
use crate::colour::Colour;
use crate::puzzle::{Arrowhead, Drawing, Point, Rectangle, Text};
use crate::ui::board::legend;
use crate::ui::picture::tests::svg as picture;

/// All that a player can see of a 6x6 whose last three columns are fogged.
fn seen_through_fog(text: &str, cursor: &str) -> (Vec<Buffer>, String, String) {
    let puzzle = puzzle(&format!("format = 1\nsize = 6\n{text}"));
    unmarked(&puzzle, |mut scene| {
        scene.cursor = Some(cell(cursor));
        scene.highlight = Digit::new(5);
        scene.fogged.extend(puzzle.grid.cells().filter(|cell| cell.col >= 3));
        let themes = [Theme::default(), Theme::plain(), Theme::plain().with_ascii(true)];
        let views = Scale::ALL.into_iter().cartesian_product(&themes);
        let frames = views.map(|(scale, theme)| frame(&scene, scale, theme)).collect();
        (frames, legend(&scene, &themes[0]).iter().join("\n"), picture(&scene))
    })
}

const BARE: &str = r#"rule = [
    { kind = "whisper", cells = "r1c2 r1c3 r1c4" },
    { kind = "arrow", cells = "r3c2 r3c3 r3c4" },
    { kind = "cage", cells = "r4c4 r5c3 r5c4", value = 8 },
]"#;

const CROWDED: &str = r#"givens = """
....5.
......
...2..
......
......
......
"""
rule = [
    { kind = "whisper", cells = "r1c2 r1c3 r1c4 r2c4 r2c5" },
    { kind = "arrow", cells = "r3c2 r3c3 r3c4 r4c5" },
    { kind = "cage", cells = "r4c4 r5c3 r5c4 r5c5 r6c5", value = 19 },
    { kind = "cage", cells = "r1c4 r2c4", value = 105 },
    { kind = "renban", cells = "r2c4 r3c4 r4c5" },
    { kind = "thermo", cells = "r6c4 r6c5" },
    { kind = "ratio", cells = "r1c4 r1c5" },
    { kind = "quad", cells = "r2c4 r2c5 r3c4 r3c5", digits = [1, 2, 3, 4] },
    { kind = "odd", cells = "r4c4" },
    { kind = "extra-region", cells = "r1c6 r2c6 r3c6 r4c6 r5c6 r6c6" },
    { kind = "value", cells = "r6c4", value = 3 },
]
drawing = [
    { kind = "text", centre = [2.5, 3.5], text = "a long secret" },
    { kind = "shape", centre = [3.5, 4], width = 1.9, height = 0.9, fill = "red" },
    { kind = "shape", centre = [0.3, 3.2], width = 0.2, height = 0.2, fill = "red" },
    { kind = "line", points = [[0.1, 3.05], [5.9, 3.2]], thickness = 0.3 },
]"#;

#[test]
fn puzzles_that_differ_only_under_the_fog_look_the_same() {
    for cursor in ["r1c2", "r5c3", "r2c4"] {
        let (bare, crowded) = (seen_through_fog(BARE, cursor), seen_through_fog(CROWDED, cursor));
        for (bare, crowded) in bare.0.iter().zip(&crowded.0) {
            assert_eq!(glyphs(bare), glyphs(crowded));
            assert_eq!(bare, crowded);
        }
        assert_eq!((bare.1, bare.2), (crowded.1, crowded.2));
    }
}

#[test]
fn clues_show_as_far_as_the_fog() {
    let (frames, legend, _) = seen_through_fog(CROWDED, "r1c1");
    let roomy_and_plain = &frames[7];
    insta::assert_snapshot!(format!("{}\n\n{legend}", glyphs(roomy_and_plain)));
}

fn with_drawings(drawings: Vec<Drawing>) -> Puzzle {
    let draft = puzzle("format = 1\nsize = 4").draft().clone();
    Puzzle::new(crate::puzzle::Draft { drawings, ..draft }).unwrap()
}

fn drawings_with(number: f32) -> Vec<Drawing> {
    let (odd, fair) = (Point { row: number, col: -number }, Point { row: 1.5, col: 1.5 });
    let colour = Colour::rgb(0xc80000);
    let shape = |it| Drawing::shape(Rectangle { angle: number, ..it }, Some(colour), Some(colour));
    let arrow = |points, thickness| Drawing::arrow(points, colour, thickness, Arrowhead::USUAL);
    vec![
        arrow(vec![fair, odd], 0.2),
        arrow(vec![odd, odd], number),
        arrow(Vec::new(), 0.2),
        shape(Rectangle::circle(odd, 1.0)),
        shape(Rectangle::square(fair, number)),
        Drawing::text(Text::new(odd, "x".repeat(500), number)),
        Drawing::cage(vec![Cell::new(255, 255)], Some("far".to_owned())),
    ]
}

#[test]
fn absurd_drawings_are_left_out() {
    let look = |puzzle: Puzzle| {
        unmarked(&puzzle, |scene| (frame(&scene, ROOMY, &Theme::default()), picture(&scene)))
    };
    for number in [f32::NAN, f32::INFINITY, f32::MAX, -1e9] {
        assert_eq!(look(with_drawings(drawings_with(number))), look(with_drawings(Vec::new())));
    }
}

#[test]
fn distant_drawings_take_a_bounded_margin() {
    for number in [0.0, 4.0, 99.0, -99.0] {
        let puzzle = with_drawings(drawings_with(number));
        let area = unmarked(&puzzle, |scene| frame(&scene, ROOMY, &Theme::default()).area);
        assert!(area.width <= 35 + 2 * 24 && area.height <= 18 + 2 * 8, "{area}");
    }
}

#[test]
fn text_stays_text() {
    let text = "\x1b[2J\u{202e}和\n\u{301}".to_owned();
    let centre = Point { row: -0.5, col: 1.5 };
    let puzzle = with_drawings(vec![
        Drawing::text(Text::new(centre, &text, 0.5)),
        Drawing::cage(vec![cell("r1c1")], Some(text.clone())),
    ]);
    let mut marks = Marks::empty(puzzle.grid.shape);
    marks.notes.insert(cell("r2c2"), text.repeat(9));
    for scale in Scale::ALL {
        let frame = with_scene(&puzzle, &marks, |scene| frame(&scene, scale, &Theme::default()));
        let mut letters = frame.content.iter().flat_map(|cell| cell.symbol().chars());
        assert!(!letters.any(crate::formats::text::is_control));
        assert!(glyphs(&frame).contains('和'));
    }
}
