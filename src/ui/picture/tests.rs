use super::page;
use crate::game::Marks;
use crate::grid::{Digit, Paint};
use crate::puzzle::{Draft, Drawing, Puzzle, Text, point};
use crate::ui::board::Scene;
use crate::ui::board::tests::{SAMPLES, cell, puzzle, sample, unmarked, with_scene};

pub fn svg(scene: &Scene) -> String {
    page(scene, "").svg(scene.puzzle.title.as_deref().unwrap_or_default()).unwrap()
}

/// The text of each `<text>` element.
fn texts(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1)).collect()
}

#[test]
fn a_position_shows_its_clues_marks_and_rules() {
    let puzzle = sample("duels");
    let mut marks = Marks::empty(puzzle.grid.shape);
    marks.position.digits[cell("r1c1")] = Digit::new(3);
    marks.position.paints[cell("r1c1")] = Paint::nth(1);
    let svg = with_scene(&puzzle, &marks, |scene| svg(&scene));
    assert_eq!(texts(&svg)[..5], ["-2", "+11", "12", "B", "3"]);
    assert!(texts(&svg).join(" ").contains(&puzzle.rule_texts()[0]));
}

#[test]
fn every_clue_and_drawing_leaves_a_mark() {
    let board = |draft: Draft| {
        let puzzle = Puzzle::new(Draft {
            text: Some(String::new()),
            unchecked: vec![String::new()],
            ..draft
        })
        .unwrap();
        unmarked(&puzzle, |scene| svg(&scene))
    };
    for (name, text) in SAMPLES {
        let whole = puzzle(text).draft().clone();
        for index in 0..whole.clues.len() + whole.drawings.len() {
            let mut fewer = whole.clone();
            match index.checked_sub(whole.clues.len()) {
                Some(index) => drop(fewer.drawings.remove(index)),
                None => drop(fewer.clues.remove(index)),
            }
            assert!(board(fewer).len() < board(whole.clone()).len(), "{name}, item {index}");
        }
    }
}

#[test]
fn text_is_escaped_wherever_it_stands() {
    let text = "</text><a href=\"x\">&\u{1b}\u{ffff}".to_owned();
    let mut draft = sample("edges").draft().clone();
    (draft.title, draft.author) = (Some(text.clone()), Some(text.clone()));
    draft.text = Some(text.clone());
    draft.drawings = vec![
        Drawing::text(Text::new(point(0.5, 0.5), &text, 0.3)),
        Drawing::cage(vec![cell("r2c2")], Some(text)),
    ];
    let svg = unmarked(&Puzzle::new(draft).unwrap(), |scene| svg(&scene));
    assert_eq!(svg.matches("href=&quot;x&quot;&gt;&amp;<").count(), 6);
    assert!(!svg.contains("<a") && !svg.contains(['\u{1b}', '\u{ffff}']));
}
