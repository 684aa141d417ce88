//! A position as the player would see it: fog over what is hidden, and conflicts marked.

use crate::api::Verdict;
use crate::game::Marks;
use crate::grid::Fragments;
use crate::puzzle::Puzzle;
use crate::solver::Stop;
use crate::ui::board::Scene;

/// The room that a board has when it is not printed to a terminal.
pub const PAGE_WIDTH: u16 = 100;

pub struct Showing<'a> {
    pub puzzle: &'a Puzzle,
    pub rules: Vec<String>,
    pub verdict: Verdict,
    marks: Marks,
    fragments: Fragments,
}

impl<'a> Showing<'a> {
    pub fn new(puzzle: &'a Puzzle, marks: Marks, stop: &Stop) -> Self {
        let position = &marks.position;
        let seen = puzzle.lit(position).map(|lit| puzzle.as_seen(&lit));
        let seen = seen.as_ref().unwrap_or(puzzle);
        Self {
            puzzle,
            rules: seen.rule_texts(),
            verdict: Verdict::of_seen(seen, position, stop),
            fragments: seen.knowledge(position).fragments,
            marks,
        }
    }

    pub fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::new(self.puzzle, &self.marks, &self.fragments);
        scene.conflicts.extend(self.verdict.conflicts().iter().flat_map(|found| &found.0.cells));
        scene
    }
}
