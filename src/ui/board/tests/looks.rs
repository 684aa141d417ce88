use insta::assert_snapshot;

use super::*;
use crate::grid::Paint;
use crate::rules::ClueId;
use crate::ui::board::{ShownFirst, legend, text};
use crate::ui::theme::ColourDepth;

fn both_sizes(scene: &Scene, theme: &Theme) -> String {
    let boards = [SMALL, ROOMY].map(|scale| glyphs(&frame(scene, scale, theme)));
    boards.into_iter().chain([legend(scene, theme).iter().join("\n")]).join("\n\n")
}

/// Something of every layer, on the `duels` sample.
fn busy_marks(puzzle: &Puzzle) -> Marks {
    let mut marks = Marks::empty(puzzle.grid.shape);
    for name in ["r1c1", "r1c2", "r2c2"] {
        marks.position.paints[cell(name)] = Paint::nth(0);
    }
    marks.position.digits[cell("r1c1")] = Digit::new(3);
    marks.position.walls.extend([edge("r2c2", "r2c3"), edge("r2c2", "r3c2")]);
    marks.position.joins.insert(edge("r4c2", "r4c3"));
    marks.position.layers.set("bishop", cell("r1c3"), Some(1));
    marks.position.centre[cell("r2c2")] = digits("124");
    marks.corner[cell("r2c2")] = digits("13");
    marks.position.centre[cell("r2c4")] = digits("2");
    marks.position.centre[cell("r3c2")] = digits("1234");
    marks.corner[cell("r3c2")] = digits("23");
    marks.colours[cell("r4c1")] = digits("27");
    marks.notes.insert(cell("r4c3"), "5 or 10".to_owned());
    marks
}

#[test]
fn every_way_of_drawing_reads_without_colour() {
    for (name, text) in SAMPLES {
        assert_snapshot!(
            name,
            unmarked(&puzzle(text), |scene| both_sizes(&scene, &Theme::plain()))
        );
    }
}

#[test]
fn lines_in_colour_are_bands() {
    assert_snapshot!(unmarked(&sample("lines"), |scene| both_sizes(&scene, &Theme::default())));
}

#[test]
fn marks_walls_and_signs() {
    let (_, duels) = SAMPLES.into_iter().find(|(name, _)| *name == "duels").unwrap();
    let puzzle = puzzle(&format!("{duels}\n[unknown]\nbishop = [0, 1]"));
    assert_snapshot!(with_scene(&puzzle, &busy_marks(&puzzle), |mut scene| {
        scene.cursor = Some(cell("r3c3"));
        scene.conflicts.insert(cell("r1c1"));
        scene.undecided.insert(edge("r3c1", "r4c1"));
        both_sizes(&scene, &Theme::plain())
    }));
}

#[test]
fn the_ascii_set_has_nothing_else() {
    let theme = Theme::default().with_ascii(true);
    assert_snapshot!(unmarked(&sample("cages"), |scene| both_sizes(&scene, &theme)));
    for (name, text) in SAMPLES {
        let puzzle = puzzle(text);
        let shown = with_scene(&puzzle, &busy_marks(&puzzle), |scene| both_sizes(&scene, &theme));
        assert!(shown.replace('和', "").is_ascii(), "{name}:\n{shown}");
    }
}

#[test]
fn a_caged_arrow_cell_shows_five_candidates() {
    let puzzle = sample("cages");
    let mut marks = Marks::empty(puzzle.grid.shape);
    marks.position.centre[cell("r2c2")] = digits("12356");
    marks.position.centre[cell("r4c3")] = digits("12456");
    marks.position.walls.insert(edge("r2c2", "r3c2"));
    let shown = with_scene(&puzzle, &marks, |scene| both_sizes(&scene, &Theme::plain()));
    for part in ["(12356)", "105", "→12456", "┿"] {
        assert!(shown.contains(part), "no {part} in\n{shown}");
    }
    assert_snapshot!(shown);
}

#[test]
fn an_arrow_between_two_full_cells_still_shows() {
    let puzzle = puzzle("format = 1\nsize = 6\nrule = [{ kind = 'arrow', cells = 'r1c1 r1c2' }]");
    let mut marks = Marks::empty(puzzle.grid.shape);
    (marks.position.centre[cell("r1c1")], marks.position.centre[cell("r1c2")]) =
        (digits("23456"), digits("12356"));
    marks.corner[cell("r1c1")] = digits("2");
    let shown = with_scene(&puzzle, &marks, |scene| glyphs(&frame(&scene, SMALL, &Theme::plain())));
    assert!(shown.contains("(23456→12356"), "{shown}");
}

#[test]
fn a_small_cell_shows_the_chosen_layer_and_a_sign_for_the_rest() {
    let puzzle = sample("duels");
    let shown = |shown_first| {
        with_scene(&puzzle, &busy_marks(&puzzle), |scene| {
            glyphs(&frame(&Scene { shown_first, ..scene }, SMALL, &Theme::default()))
        })
    };
    assert!(shown(ShownFirst::Centre).contains("1234…"));
    assert!(shown(ShownFirst::Corner).contains("²³ …"));
    assert!(
        shown(ShownFirst::Centre).contains("¹³124") && !shown(ShownFirst::Paint).contains("124")
    );
}

#[test]
fn candidates_can_keep_their_places() {
    let puzzle = puzzle("format = 1\nsize = 9");
    let mut marks = Marks::empty(puzzle.grid.shape);
    marks.position.centre[cell("r1c1")] = digits("13579");
    let shown = with_scene(&puzzle, &marks, |scene| {
        glyphs(&frame(&Scene { mark_slots: true, ..scene }, ROOMY, &Theme::plain()))
    });
    let rows = shown.lines().skip(2).take(3).map(|row| row.chars().skip(3).take(7).join(""));
    assert_eq!(rows.collect_vec(), [" 1   3 ", "   5   ", " 7   9 "]);
}

#[test]
fn marks_above_nine_stay_apart() {
    let puzzle = puzzle("format = 1\nsize = 16");
    let mut marks = Marks::empty(puzzle.grid.shape);
    marks.position.centre[cell("r1c1")] = digits("12c");
    marks.position.centre[cell("r1c2")] = digits("abcdefg");
    let shown = with_scene(&puzzle, &marks, |scene| glyphs(&frame(&scene, ROOMY, &Theme::plain())));
    assert!(shown.contains("1 2 12") && shown.contains("10-16"), "{shown}");
}

#[test]
fn the_cursor_lights_the_whole_of_its_clue() {
    let (puzzle, theme) = (sample("cages"), Theme::default());
    let head_is_lit = |cursor: &str, lit_clues: &[usize]| {
        let frame = unmarked(&puzzle, |mut scene| {
            scene.cursor = Some(cell(cursor));
            scene.lit_clues.extend(lit_clues.iter().copied().map(ClueId));
            frame(&scene, ROOMY, &theme)
        });
        frame.content.iter().any(|cell| cell.symbol() == "↙" && Some(cell.fg) == theme.board.lit.fg)
    };
    assert!(head_is_lit("r1c6", &[]));
    assert!(!head_is_lit("r1c1", &[]));
    assert!(head_is_lit("r1c1", &[5]));
    assert!(!head_is_lit("r1c6", &[0]));
}

#[test]
fn cursor_and_selection_show_at_every_depth() {
    let puzzle = sample("edges");
    for depth in [ColourDepth::None, ColourDepth::Ansi16, ColourDepth::Ansi256, ColourDepth::True] {
        let looks = unmarked(&puzzle, |mut scene| {
            scene.cursor = Some(cell("r1c1"));
            scene.selection.extend([cell("r1c1"), cell("r1c2")]);
            let frame = frame(&scene, SMALL, &Theme::default().with_depth(depth));
            [5, 11, 17].map(|x| frame[(x, 2)].style())
        });
        assert!(looks.iter().all_unique(), "{depth:?}: {looks:?}");
    }
}

#[test]
fn printed_text_has_escape_codes_only_in_colour() {
    unmarked(&sample("drawings"), |scene| {
        let plain = text(&scene, &Theme::plain(), 80);
        assert!(!plain.contains('\x1b'));
        let coloured = text(&scene, &Theme::default(), 80);
        assert!(coloured.lines().all(|line| line.ends_with("\x1b[0m")));
        assert_eq!(coloured.lines().count(), plain.lines().count());
    });
}
