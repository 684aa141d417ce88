//! Short guided solves, for drawing regions, for each founding rule set and for the pen.
//!
//! Each is a puzzle file and a list of lessons in `assets/tutorials`. A lesson lights the cells
//! that its words name, and ends when its goal is on the board.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use super::{Finding, Light};
use crate::grid::{Cell, Digit, Edge, Layer, On, Place, Position, Purpose};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;

#[derive(Clone, Debug)]
pub struct Tutorial {
    pub name: &'static str,
    pub title: String,
    pub summary: String,
    /// An ordinary puzzle file.
    pub puzzle: &'static str,
    pub lessons: Vec<Lesson>,
}

#[derive(Clone, Debug)]
pub struct Lesson {
    pub words: String,
    pub light: Light,
    /// What the player is to mark. If it is empty, the lesson is only to be read.
    pub goal: Vec<Finding>,
    /// Whether the lesson is about marking its goal with the brush.
    pub brush: bool,
}

impl Tutorial {
    /// The origin that is recorded in its saved game.
    pub fn origin(&self) -> String {
        format!("tutorial {}", self.name)
    }
}

impl Lesson {
    /// Whether the board shows the goal, by whatever marks.
    pub fn is_met(&self, puzzle: &Puzzle, position: &Position) -> bool {
        let knowledge = puzzle.knowledge(position);
        self.goal.iter().all(|finding| finding.is_marked(position, &knowledge))
    }
}

macro_rules! sources {
    ($($name:literal),*) => {
        [$((
            $name,
            include_str!(concat!("../../../assets/tutorials/", $name, ".toml")),
            include_str!(concat!("../../../assets/tutorials/", $name, ".lessons.toml")),
        )),*]
    };
}

/// The tutorials, in the order in which to take them.
pub fn all() -> Vec<Tutorial> {
    let read = |(name, puzzle, lessons)| read(name, puzzle, lessons).expect("a test reads each");
    sources!["regions", "duels", "roles", "kings", "pen"].map(read).into()
}

#[derive(Deserialize)]
struct Heading {
    title: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Script {
    summary: String,
    lesson: Vec<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    words: String,
    /// Cells to light beside those that the words name.
    light: String,
    /// The numbers of the clues to light, counted from 1.
    clues: Vec<usize>,
    digits: BTreeMap<String, u8>,
    walls: Vec<String>,
    joins: Vec<String>,
    /// For each layer, the lines to draw, and those to cross off.
    lines: BTreeMap<String, Vec<String>>,
    crosses: BTreeMap<String, Vec<String>>,
    brush: bool,
}

fn read(name: &'static str, puzzle: &'static str, lessons: &str) -> Option<Tutorial> {
    let (Heading { title }, script) = (toml::from_str(puzzle).ok()?, toml::from_str(lessons).ok()?);
    let Script { summary, lesson } = script;
    let lessons = lesson.into_iter().map(Entry::into_lesson).collect::<Option<_>>()?;
    Some(Tutorial { name, title, summary, puzzle, lessons })
}

impl Entry {
    fn into_lesson(self) -> Option<Lesson> {
        let edge =
            |text: &String| cells_in(text).collect_tuple().and_then(|(a, b)| Edge::between(a, b));
        let digit = |(cell, &digit): (&String, &u8)| {
            Some(Finding::Digit(cell.parse().ok()?, Digit::new(digit)?))
        };
        let goal = (self.digits.iter().map(digit))
            .chain(self.walls.iter().map(|text| edge(text).map(Finding::Wall)))
            .chain(self.joins.iter().map(|text| edge(text).map(Finding::Join)))
            .chain(links(&self.lines, 1).chain(links(&self.crosses, Layer::OFF)).map(Some))
            .collect::<Option<_>>()?;
        let light = Light::of_cells(cells_in(&self.words).chain(cells_in(&self.light)))
            .and(&Light::of_clues(self.clues.iter().map(|number| ClueId(number - 1))));
        Some(Lesson { words: self.words, light, goal, brush: self.brush })
    }
}

fn links(lines: &BTreeMap<String, Vec<String>>, value: i64) -> impl Iterator<Item = Finding> {
    lines.iter().flat_map(move |(name, lines)| {
        let layer = Layer::new(name, On::Steps, 0..=1, Purpose::Answer);
        let steps = lines.iter().flat_map(|line| cells_in(line).tuple_windows());
        steps.map(move |(a, b)| Finding::Layer(layer.clone(), Place::pair(a, b), value))
    })
}

fn cells_in(text: &str) -> impl Iterator<Item = Cell> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter_map(|word| word.parse().ok())
}

#[cfg(test)]
mod tests {
    use regex::Regex;

    use super::*;
    use crate::coach::hint::{Grade, rate};
    use crate::coach::{Level, Status, judge};
    use crate::formats::native::read_puzzle;
    use crate::formula::Evaluation;
    use crate::solver::{Stop, solve};

    fn each() -> impl Iterator<Item = (Tutorial, Puzzle)> {
        all().into_iter().map(|tutorial| {
            let puzzle = read_puzzle(tutorial.puzzle, tutorial.name).unwrap();
            (tutorial, puzzle)
        })
    }

    #[test]
    fn the_lessons_lead_one_by_one_to_the_solution_of_an_easy_puzzle() {
        let stop = Stop::default();
        for (tutorial, puzzle) in each() {
            let mut position = Position::empty(puzzle.grid.shape);
            for lesson in &tutorial.lessons {
                let is_read_only = lesson.goal.is_empty();
                assert_eq!(lesson.is_met(&puzzle, &position), is_read_only, "{}", lesson.words);
                lesson.goal.iter().for_each(|finding| finding.mark(&mut position));
                assert!(lesson.is_met(&puzzle, &position), "{}", lesson.words);
                assert!(lesson.light.clues.iter().all(|id| id.0 < puzzle.clues.len()));
                assert!(lesson.light.cells.iter().all(|&cell| puzzle.grid.is_playable(cell)));
            }
            let status = judge(&puzzle, &position, Level::Rules, &stop).status;
            assert_eq!(status, Status::Solved, "{}", tutorial.name);
            assert_eq!(rate(&puzzle, &stop).unwrap().grade, Grade::Easy, "{}", tutorial.name);
        }
    }

    #[test]
    fn the_digits_values_and_sums_in_the_words_are_true() {
        let claim = Regex::new(r"(r\dc\d) is (worth )?(\d+)|(\d)\+(\d) = (\d+)").unwrap();
        for (tutorial, puzzle) in each() {
            let start = Position::empty(puzzle.grid.shape);
            let solution = solve(&puzzle, &start, 1, &Stop::default()).solutions.remove(0);
            let knowledge = puzzle.knowledge(&solution.position());
            let e = Evaluation::new(&puzzle.rulebook.formula, &knowledge);
            let words = tutorial.lessons.iter().map(|lesson| &lesson.words).join(" ");
            assert!(claim.find_iter(&words).count() >= 4, "{}", tutorial.name);
            for found in claim.captures_iter(&words) {
                let number = |group: usize| found[group].parse::<i64>().ok();
                let (said, truth) = match found.get(1).map(|cell| cell.as_str().parse().unwrap()) {
                    None => (number(6), number(4).zip(number(5)).map(|(a, b)| a + b)),
                    Some(cell) if found.get(2).is_none() => {
                        (number(3), e.digit(cell).map(Digit::number))
                    }
                    Some(cell) => {
                        (number(3), e.value(puzzle.rulebook.values.as_ref().unwrap()[cell]))
                    }
                };
                assert_eq!(said, truth, "{}: {}", tutorial.name, &found[0]);
            }
        }
    }
}
