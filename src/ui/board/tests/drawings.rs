//! A setter's drawings, and the letters that stand in for colours.

use super::*;
use crate::colour::{Colour, Hue};
use crate::puzzle::{Draft, Drawing, Rectangle, point};
use crate::ui::board::legend;

fn drawn(rules: &str, drawings: Vec<Drawing>) -> Puzzle {
    let draft = puzzle(&format!("format = 1\nsize = 4\nrule = [{rules}]")).draft().clone();
    Puzzle::new(Draft { drawings, ..draft }).unwrap()
}

fn row_line(row: f32, colour: u32) -> Drawing {
    Drawing::line(vec![point(row, 0.5), point(row, 3.5)], Colour::rgb(colour), 0.2)
}

fn shown(puzzle: &Puzzle, theme: &Theme) -> Buffer {
    unmarked(puzzle, |scene| frame(&scene, ROOMY, theme))
}

fn letters(puzzle: &Puzzle, theme: &Theme) -> String {
    glyphs(&shown(puzzle, theme)).chars().filter(char::is_ascii_alphabetic).unique().collect()
}

/// The spots that have Braille dots.
fn dotted(puzzle: &Puzzle) -> Vec<Spot> {
    let frame = shown(puzzle, &in_play());
    let has_dots =
        |spot: &Spot| tile(&frame, *spot).symbol().starts_with(|it| ('⠁'..='⣿').contains(&it));
    Spot::default().through(ROOMY.far_corner(puzzle.grid.shape)).filter(has_dots).collect()
}

#[test]
fn lines_have_letters_only_where_colour_does_not_tell_them_apart() {
    let distinct = drawn("", vec![row_line(0.5, 0x20c020), row_line(1.5, 0xe02020)]);
    let mut lettered = in_play();
    lettered.letters = true;
    let themes = [in_play(), lettered, Theme::plain()];
    assert_eq!(themes.map(|theme| letters(&distinct, &theme)), ["", "GR", "GR"]);

    let greens =
        drawn("", vec![row_line(0.5, 0x006400), row_line(1.5, 0x90ee90), row_line(2.5, 0xe02020)]);
    assert_eq!(letters(&greens, &in_play()), "Gg");
    let key = unmarked(&greens, |scene| legend(&scene, &in_play()).iter().join("\n"));
    assert!(key.contains("G  dark green line") && key.contains("g  light green line"), "{key}");
}

#[test]
fn a_recognised_line_is_drawn_once_in_its_setters_hue() {
    let rules = "{ kind = 'whisper', cells = 'r1c1 r1c2 r1c3 r1c4' },
        { kind = 'renban', cells = 'r1c1 r1c2 r1c3 r1c4' }";
    let mut draft = drawn(rules, Vec::new()).draft().clone();
    draft.clues.iter_mut().for_each(|clue| clue.is_drawn_by_setter = true);
    draft.artwork = vec![row_line(0.5, 0xe02020)];
    let red = shown(&drawn("", draft.artwork.clone()), &in_play());
    assert_eq!(shown(&Puzzle::new(draft).unwrap(), &in_play()), red);
}

#[test]
fn a_shape_without_a_name_is_traced_at_its_size_and_under_its_masks() {
    let bar = Rectangle { width: 1.4, height: 0.1, ..Rectangle::square(point(0.5, 2.0), 1.0) };
    let bar = Drawing::shape(bar, Some(Colour::BLACK), None);
    let columns =
        |drawings| dotted(&drawn("", drawings)).iter().map(|it| (it.x, it.y)).collect_vec();
    assert_eq!(columns(vec![bar.clone()]), (11..=21).map(|x| (x, 2)).collect_vec());

    let mask = Drawing::shape(Rectangle::square(point(0.5, 2.5), 1.0), Some(Colour::WHITE), None);
    assert_eq!(columns(vec![bar, mask]), (11..=16).map(|x| (x, 2)).collect_vec());
}

#[test]
fn a_dot_is_the_same_everywhere_and_no_ring() {
    let circle = |at, size| Drawing::shape(Rectangle::circle(at, size), None, Some(Colour::BLACK));
    let dots = [point(0.5, 0.5), point(1.5, 1.0), point(3.0, 3.0)].map(|at| circle(at, 0.25));
    let puzzle = drawn("", dots.into());
    assert_eq!(glyphs(&shown(&puzzle, &in_play())).matches('○').count(), 3);
    assert_eq!(dotted(&puzzle), []);
    assert!(dotted(&drawn("", vec![circle(point(0.5, 0.5), 0.65)])).len() > 8);
}

#[test]
fn a_white_line_shows_on_shading_and_nowhere_else() {
    let shading = Rectangle::square(point(2.0, 2.0), 4.0);
    let shading = Drawing::shape(shading, Some(Hue::Blue.usual_colour()), None);
    let look = |drawings| shown(&drawn("", drawings), &in_play());
    assert_eq!(look(vec![row_line(0.5, 0xffffff)]), look(Vec::new()));
    assert_ne!(look(vec![shading.clone(), row_line(0.5, 0xffffff)]), look(vec![shading]));
}

#[test]
fn drawings_past_the_limit_are_left_out_and_the_legend_says_so() {
    let corners = [point(0.1, 0.2), point(3.7, 3.9)].into_iter().cycle();
    let key = |count| {
        let scribble = Drawing::line(corners.clone().take(count).collect(), Colour::BLACK, 0.02);
        let puzzle =
            drawn("", vec![scribble, Drawing::cage(vec![cell("r1c4")], Some("77".into()))]);
        assert!(glyphs(&shown(&puzzle, &in_play())).contains("77"));
        unmarked(&puzzle, |scene| legend(&scene, &in_play()).iter().join("\n"))
    };
    assert_eq!([key(20), key(5000)], ["", "… drawings too detailed to show"]);
}

#[test]
fn clues_above_and_below_stand_on_the_rim_before_cells_shrink() {
    let column = |rows: &str| rows.chars().map(|row| format!("r{row}c2")).join(" ");
    let clue =
        |rows, value| format!("{{ kind = 'x-sum', cells = '{}', value = {value} }}", column(rows));
    let clues = [clue("123456789", 27), clue("987654321", 38)];
    for (count, wanted) in [(1, "  27"), (2, "━27━")] {
        let puzzle =
            puzzle(&format!("format = 1\nsize = 9\nrule = [{}]", clues[..count].join(",")));
        let area = Rect::new(0, 0, 97, 38);
        let geometry = CharacterBoard::new(&puzzle).fit(area).unwrap();
        let text = glyphs(&unmarked(&puzzle, |scene| render(&scene, &geometry, &in_play(), area)));
        assert!(geometry.scale == ROOMY && text.contains(wanted), "{text}");
    }
}
