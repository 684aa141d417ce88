//! A tutorial's lessons, which follow the player's marks.

use itertools::Itertools;

use super::Facts;
use crate::coach::hint::tutorial::Lesson;
use crate::coach::hint::{Finding, Light};
use crate::game::{Game, Mode};
use crate::grid::{Layer, Place};
use crate::ui::commands::Command;
use crate::ui::widgets::WrappedText;

pub struct Course {
    lessons: Vec<Lesson>,
    /// The index of the current lesson, which is past the end once they are all done.
    at: usize,
    /// Whether the lesson's goal was met from the start, so that a key and not a mark ends it.
    is_only_read: bool,
}

impl Course {
    /// Starts after the goals that are on the board already.
    pub fn new(lessons: Vec<Lesson>, game: &Game) -> Self {
        let met = lessons.iter().take_while(|it| it.is_met(game.puzzle(), game.position())).count();
        let last_goal = lessons[..met].iter().rposition(|lesson| !lesson.goal.is_empty());
        let mut course = Self { lessons, at: 0, is_only_read: false };
        course.turn_to(last_goal.map_or(0, |at| at + 1), game);
        course
    }

    /// Moves to the next lesson once the goal is marked, or back if an earlier goal is undone.
    /// Returns whether the lesson changed.
    pub fn catch_up(&mut self, game: &Game) -> bool {
        let is_met = |lesson: &Lesson| lesson.is_met(game.puzzle(), game.position());
        let unmet = self.lessons.iter().take(self.at + 1).position(|lesson| !is_met(lesson));
        match unmet {
            Some(earlier) if earlier < self.at || self.is_only_read => self.turn_to(earlier, game),
            None if !self.is_only_read && self.at < self.lessons.len() => self.go_on(game),
            _ => return false,
        }
        true
    }

    pub fn waits_for_key(&self) -> bool {
        self.is_only_read
    }

    pub fn go_on(&mut self, game: &Game) {
        self.turn_to(self.at + 1, game);
    }

    pub fn light(&self) -> Option<Light> {
        Some(self.lessons.get(self.at)?.light.clone())
    }

    pub fn write(&self, wrapped: &mut WrappedText, facts: &Facts) {
        let theme = wrapped.theme;
        let Some(lesson) = self.lessons.get(self.at) else {
            wrapped.heading("That is all", theme.success);
            wrapped.text("The library has puzzles with these rules, from easy up.", theme.text);
            return wrapped.keys([
                facts.key(Command::Leave, "library"),
                facts.key(Command::Restart, "start again"),
            ]);
        };
        wrapped.heading(&format!("Lesson {} of {}", self.at + 1, self.lessons.len()), theme.key);
        wrapped.text(&lesson.words, theme.text);
        wrapped.gap();
        if self.is_only_read {
            return wrapped.keys([facts.key(Command::Brush, "next")]);
        }
        if lesson.brush {
            return wrapped.keys([
                facts.key(Command::Mode(Mode::Paint), "paint mode"),
                facts.key(Command::Brush, "brush up or down"),
                ("arrows".to_owned(), "move"),
            ]);
        }
        let ways = lesson.goal.iter().flat_map(|finding| ways_to_mark(finding, facts));
        wrapped.keys([("arrows".to_owned(), "move")].into_iter().chain(ways.unique()));
    }

    fn turn_to(&mut self, at: usize, game: &Game) {
        let is_met = |lesson: &Lesson| lesson.is_met(game.puzzle(), game.position());
        (self.at, self.is_only_read) = (at, self.lessons.get(at).is_some_and(is_met));
    }
}

fn ways_to_mark(finding: &Finding, facts: &Facts) -> Vec<(String, &'static str)> {
    let pair = |command, second: &str, action| {
        (format!("{}, {second}:", facts.preferences.keymap.label(command)), action)
    };
    match finding {
        Finding::Digit(..) => vec![pair(Command::Mode(Mode::Digit), "number", "digit")],
        Finding::Wall(_) => vec![pair(Command::Wall, "arrow", "wall")],
        Finding::Join(_) => {
            vec![
                pair(Command::Join, "arrow", "join"),
                pair(Command::Mode(Mode::Paint), "number", "paint"),
            ]
        }
        Finding::Layer(_, Place::Pair(..), Layer::OFF) => vec![pair(Command::Cross, "arrow", "X")],
        Finding::Layer(_, Place::Pair(..), _) => {
            vec![pair(Command::Mode(Mode::Pen), "Shift+arrow", "draw")]
        }
        Finding::Layer(_, Place::Cell(_), _) => {
            vec![pair(Command::Mode(Mode::Layer), "1", "shade")]
        }
        _ => Vec::new(),
    }
}
