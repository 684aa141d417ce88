//! Boards as they reach the screen.

mod drawings;
mod geometry;
mod looks;
mod marks;
mod secrets;

use itertools::Itertools;
use ratatui::buffer::{self, Buffer};
use ratatui::layout::Rect;

use super::geometry::Numbers;
use super::scale::{Scale, Spot};
use super::{CharacterBoard, Geometry, Scene};
use crate::formats::native::read_puzzle;
use crate::game::Marks;
use crate::grid::{Cell, Digit, DigitSet, Edge};
use crate::puzzle::Puzzle;
use crate::ui::theme::Theme;

const SMALL: Scale = Scale { across: 6, down: 2 };
const ROOMY: Scale = Scale { across: 8, down: 4 };

/// Between them, every way of drawing.
pub const SAMPLES: [(&str, &str); 7] = [
    ("duels", include_str!("puzzles/duels.toml")),
    ("cages", include_str!("puzzles/cages.toml")),
    ("lines", include_str!("puzzles/lines.toml")),
    ("edges", include_str!("puzzles/edges.toml")),
    ("outside", include_str!("puzzles/outside.toml")),
    ("tokens", include_str!("puzzles/tokens.toml")),
    ("drawings", include_str!("puzzles/drawings.toml")),
];

pub fn puzzle(text: &str) -> Puzzle {
    read_puzzle(text, "test.toml").unwrap_or_else(|error| panic!("{error}"))
}

pub fn sample(name: &str) -> Puzzle {
    puzzle(SAMPLES.iter().find(|(known, _)| *known == name).unwrap().1)
}

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn edge(a: &str, b: &str) -> Edge {
    Edge::between(cell(a), cell(b)).unwrap()
}

fn digits(figures: &str) -> DigitSet {
    figures.chars().filter_map(|figure| Digit::new(figure.to_digit(17)?)).collect()
}

/// Lends a scene of these marks.
pub fn with_scene<T>(puzzle: &Puzzle, marks: &Marks, look: impl FnOnce(Scene) -> T) -> T {
    look(Scene::new(puzzle, marks, &puzzle.knowledge(&marks.position).fragments))
}

pub fn unmarked<T>(puzzle: &Puzzle, look: impl FnOnce(Scene) -> T) -> T {
    with_scene(puzzle, &Marks::empty(puzzle.grid.shape), look)
}

fn frame(scene: &Scene, scale: Scale, theme: &Theme) -> Buffer {
    let geometry = CharacterBoard::new(scene.puzzle).whole(scale, Numbers::Both);
    render(scene, &geometry, theme, geometry.area())
}

fn render(scene: &Scene, geometry: &Geometry, theme: &Theme, screen: Rect) -> Buffer {
    let mut buffer = Buffer::empty(screen);
    CharacterBoard::new(scene.puzzle).draw(scene, geometry, theme, &mut buffer);
    theme.adapt(&mut buffer);
    buffer
}

/// The dark theme as it is in play.
fn in_play() -> Theme {
    let mut theme = Theme::default();
    theme.large_digits = true;
    theme
}

/// What a frame shows at a spot of a board that has no margins.
fn tile(frame: &Buffer, Spot { x, y }: Spot) -> &buffer::Cell {
    &frame[(x as u16 + 2, y as u16 + 1)]
}

fn glyphs(frame: &Buffer) -> String {
    let rows = frame.content.chunks(frame.area.width.into());
    rows.map(|row| row.iter().map(|cell| cell.symbol()).join("").trim_end().to_owned()).join("\n")
}
